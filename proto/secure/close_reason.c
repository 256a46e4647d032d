#include "proto/secure/close_reason.h"

static const struct {
    const char *label;
    bool is_transient;
    const char *sentence;
} reasons[] = {
#define ROW(constant, label, is_transient, sentence) {label, is_transient, sentence},
    ORR_CLOSE_REASONS(ROW)
#undef ROW
};

const char *orr_close_reason_label(orr_close_reason reason) {
    return reasons[reason].label;
}

const char *orr_close_reason_sentence(orr_close_reason reason) {
    return reasons[reason].sentence;
}

bool orr_close_reason_is_transient(orr_close_reason reason) {
    return reasons[reason].is_transient;
}
