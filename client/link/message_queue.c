#include "link/message_queue.h"

#include <string.h>

typedef struct entry_head {
    size_t size; // with this head
    orr_tick tick;
} entry_head;

static entry_head oldest(const orr_message_queue *queue) {
    entry_head head;
    memcpy(&head, queue->bytes.data + queue->head, sizeof head);
    return head;
}

void orr_message_queue_push(orr_message_queue *queue, const orr_message *message) {
    size_t start = queue->bytes.size;
    orr_write_space(&queue->bytes, sizeof(entry_head));
    orr_message_write(&queue->bytes, message);
    entry_head head = {queue->bytes.size - start, message->tick};
    memcpy(queue->bytes.data + start, &head, sizeof head);
    queue->count++;
}

orr_tick orr_message_queue_next_tick(const orr_message_queue *queue) {
    return oldest(queue).tick;
}

void orr_message_queue_take(orr_message_queue *queue, orr_message *message) {
    orr_reader reader = orr_reader_of(queue->bytes.data + queue->head + sizeof(entry_head),
                                      oldest(queue).size - sizeof(entry_head));
    orr_arena_reset(&queue->arena);
    orr_message_read(&reader, message, &queue->arena);
    orr_message_queue_drop(queue);
}

void orr_message_queue_drop(orr_message_queue *queue) {
    queue->head += oldest(queue).size;
    queue->count--;
    size_t left = queue->bytes.size - queue->head;
    if (queue->head < left)
        return;
    memmove(queue->bytes.data, queue->bytes.data + queue->head, left);
    queue->bytes.size = left;
    queue->head = 0;
}

void orr_message_queue_free(orr_message_queue *queue) {
    orr_writer_free(&queue->bytes);
    orr_arena_free(&queue->arena);
}
