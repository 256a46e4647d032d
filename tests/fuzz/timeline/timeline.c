// Any bytes as a timeline: they are refused, or can be played forward and back.
#include "link/timeline_player.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double times[] = {0, 0.5, 1e5, 2, 1e300};
    orr_timeline_player player = {0};
    orr_error error;
    orr_timeline_player_load(&player, (orr_asset){0}, (orr_bytes){data, size}, &error);
    for (size_t i = 0; i < ORR_COUNT(times); i++) {
        orr_timeline_player_advance(&player, (orr_timeline_clock){.elapsed = times[i]},
                                    (orr_moment){0}, 60);
        orr_timeline_player_shot(&player, &(orr_camera_shot){0});
        for (uint32_t effect = 0; effect < player.effects.count; effect++)
            for (uint32_t j = 0; j < player.timeline.effects.items[effect].setting_count; j++)
                orr_timeline_player_setting(&player, effect, j);
    }
    orr_timeline_player_free(&player);
    return 0;
}
