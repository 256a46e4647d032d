// Images that are given by a formula.
#pragma once

#include "base/bytes.h"

typedef struct orr_pigment {
    orr_vec3 color; // sRGB, from 0 to 1
    float alpha;
} orr_pigment;

typedef struct orr_painting {
    int width, height;
    orr_pigment (*at)(float u, float v); // each from 0 to 1, from the top left
} orr_painting;

// Appends it as a PNG file.
void orr_painting_write(const orr_painting *painting, orr_writer *into);
