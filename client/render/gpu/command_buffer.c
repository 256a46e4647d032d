#include "render/gpu/command_buffer.h"

const char *orr_phase_name(orr_phase phase) {
    static const char *const names[] = {"Setup", "Process", "Draw", "Commit", "Composition"};
    return names[phase];
}

static orr_operation *append(orr_command_buffer *buffer, orr_operation_kind kind) {
    orr_array_push(&buffer->operations, (orr_operation){.kind = kind});
    return &buffer->operations.items[buffer->operations.count - 1];
}

void orr_record_begin_phase(orr_command_buffer *buffer, orr_phase phase) {
    append(buffer, ORR_OPERATION_BEGIN_PHASE)->phase = phase;
}

void orr_record_end_phase(orr_command_buffer *buffer, orr_phase phase) {
    append(buffer, ORR_OPERATION_END_PHASE)->phase = phase;
}

void orr_record_buffer_upload(orr_command_buffer *buffer, orr_buffer_upload upload) {
    append(buffer, ORR_OPERATION_UPLOAD_BUFFER)->buffer_upload = upload;
}

void orr_record_texture_upload(orr_command_buffer *buffer, orr_texture_upload upload) {
    append(buffer, ORR_OPERATION_UPLOAD_TEXTURE)->texture_upload = upload;
}

void orr_record_pass(orr_command_buffer *buffer, orr_pass pass) {
    append(buffer, ORR_OPERATION_PASS)->pass = pass;
}

void orr_record_draw(orr_command_buffer *buffer, orr_draw draw) {
    append(buffer, ORR_OPERATION_DRAW)->draw = draw;
}

void orr_record_resolve(orr_command_buffer *buffer, orr_resolve resolve) {
    append(buffer, ORR_OPERATION_RESOLVE)->resolve = resolve;
}
