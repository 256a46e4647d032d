// A small world for the tests of this folder.
#pragma once

#include "support/process.h"
#include "support/test.h"

#define YARD                                                                                       \
    "name: yard\n"                                                                                 \
    "player: {spawn: [0, 1, 0], spread: 10}\n"                                                     \
    "bodies:\n"                                                                                    \
    "  - {name: ground, box: [400, 1, 400], position: [0, -0.5, 0], motion: static}\n"             \
    "  - {name: ball, sphere: 0.5, position: [20, 5, 0]}\n"                                        \
    "  - {capsule: {radius: 0.3, length: 0.8}, position: [0.2, 6, 0]}\n"                           \
    "  - {box: [1, 1, 1], density: 50, position: [0, 0.6, 0],\n"                                   \
    "     repeat: {count: [3, 4, 3], step: [1.1, 1.1, 1.1]}}\n"

enum {
    YARD_BODIES = 3 + 3 * 4 * 3
};

static inline const char *yard(void) {
    return test_file("yard.yaml", YARD);
}
