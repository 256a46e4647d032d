// Sounds that logic plays. orrery.h gives the common rules.
#pragma once

#include <orrery/world.h>

typedef struct orr_sound_desc {
    const char *name;         // a bundled sound, or one that the world file names
    orr_optional volume;      // from 0 to 1; 1 unless given
    const orr_vec3 *position; // NULL to be heard alike everywhere
} orr_sound_desc;

// Plays a sound once for `player`, or for everyone if that is zero. In a client's module it plays
// there, and only bundled sounds are known.
ORR_API bool orr_sound_play(orr_world *world, orr_player player, const orr_sound_desc *desc);
