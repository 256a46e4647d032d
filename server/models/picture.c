#include "picture.h"

#include "base/math.h"

#include <stb_image_write.h>

enum {
    CHANNELS = 4
};

static void append(void *into, void *data, int size) {
    orr_write_raw(into, data, (size_t)size);
}

void orr_painting_write(const orr_painting *painting, orr_writer *into) {
    orr_writer pixels = {0};
    for (int y = 0; y < painting->height; y++) {
        for (int x = 0; x < painting->width; x++) {
            orr_pigment pigment = painting->at(((float)x + 0.5f) / (float)painting->width,
                                               ((float)y + 0.5f) / (float)painting->height);
            const float channels[] = {pigment.color.x, pigment.color.y, pigment.color.z,
                                      pigment.alpha};
            for (size_t i = 0; i < CHANNELS; i++)
                orr_write_u8(&pixels, (uint8_t)lrintf(255 * orr_clamp(channels[i], 0, 1)));
        }
    }
    stbi_write_png_to_func(append, into, painting->width, painting->height, CHANNELS, pixels.data,
                           0);
    orr_writer_free(&pixels);
}
