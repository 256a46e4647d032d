// Reliable packets that ENet has yet to be given. It walks all that it holds for a peer whenever it
// sends to any, so a large backlog for many peers would stall it. All zeros is an empty queue.
#pragma once

#include <enet/enet.h>

typedef struct orr_send_queue {
    ENetPacket *first, *last; // linked by their `userData`
    size_t bytes;
} orr_send_queue;

static inline void orr_send_queue_push(orr_send_queue *queue, ENetPacket *packet) {
    packet->userData = NULL;
    if (queue->first)
        queue->last->userData = packet;
    else
        queue->first = packet;
    queue->last = packet;
    queue->bytes += packet->dataLength;
}

// The queue must not be empty.
static inline ENetPacket *orr_send_queue_pop(orr_send_queue *queue) {
    ENetPacket *packet = queue->first;
    queue->first = packet->userData;
    queue->bytes -= packet->dataLength;
    return packet;
}
