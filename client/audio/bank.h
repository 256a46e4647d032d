// A world's sounds as clips, made one at a time on a thread of the bank's. Main thread only.
#pragma once

#include "audio/clip.h"
#include "base/log.h"

typedef struct orr_bank orr_bank;

typedef struct orr_sound_source {
    void *context;
    // Appends about `size` more bytes of an asset, if it has arrived, to those that `into` has of
    // it. Says whether `into` now has them all.
    bool (*read_asset)(void *context, orr_asset asset, size_t size, orr_writer *into);
    const orr_log *log; // may be NULL
    size_t room;        // bytes for the samples of all files; 0 for 1 GiB
} orr_sound_source;

orr_bank *orr_bank_create(const orr_sound_source *source);
// Waits for the clip that is being made, and frees them all.
void orr_bank_destroy(orr_bank *bank);

// Where the sound's clip is, or will be: it is empty until it has been loaded, which this begins.
// A missing or broken sound is logged once, and becomes the placeholder.
const orr_clip *orr_bank_find(orr_bank *bank, orr_sound sound);

// Once a frame.
void orr_bank_update(orr_bank *bank);
