// A world with just enough in it to stand on.
#pragma once

#include "support/process.h"
#include "support/test.h"

static inline const char *plain_world(void) {
    return test_file("plain.yaml",
                     "bodies: [{box: [200, 1, 200], position: [0, -0.5, 0], motion: static}]\n");
}
