// A double-buffered window and the device that draws in it. Main thread only.
#pragma once

#include "render/gpu/gpu.h"

#include <SDL.h>

typedef enum orr_vsync {
    ORR_VSYNC_ON,
    ORR_VSYNC_OFF,
    ORR_VSYNC_ADAPTIVE
} orr_vsync;

typedef struct orr_window {
    SDL_Window *handle;
    SDL_GLContext context;
    orr_gpu *gpu;
    bool synchronised; // whether flips wait for the retrace
} orr_window;

// Starts SDL's video. With `debug`, the driver checks every call, and the device counts and logs
// what it finds. On failure nothing is left to close.
bool orr_window_open(orr_window *window, int width, int height, bool debug, orr_error *error);
// Accepts a window of all zeros.
void orr_window_close(orr_window *window);

// Adaptive falls back to on where the driver lacks it. Returns the mode that took effect.
orr_vsync orr_window_set_vsync(orr_window *window, orr_vsync vsync);

// The time between retraces, or zero if flips do not wait for them.
orr_time orr_window_refresh(const orr_window *window);

// In pixels, of which a dense display has several to each of the window's own units. Never empty.
orr_region orr_window_area(const orr_window *window);

void orr_window_flip(orr_window *window);

// Writes the frame that has been drawn but not yet flipped as a PNG file.
bool orr_window_save_picture(const orr_window *window, const char *path, orr_error *error);
