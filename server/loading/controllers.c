#include "loading/descriptors.h"

#include <string.h>

static const char *const controller_words[] = {"ball", "character", "vehicle", NULL};

#define PARAMETER(kind, member) ORR_KEY(#member, kind, orr_controller_desc, member)

const orr_key_rule orr_controller_keys[] = {
    {ORR_KEY("controller", WORD, orr_controller_desc, kind), .words = controller_words},
    {PARAMETER(FLOAT, speed), .range = ORR_RANGE_POSITIVE(200)},
    {PARAMETER(FLOAT, acceleration), .range = ORR_RANGE_POSITIVE(1000)},
    {PARAMETER(OPTIONAL, jump), .range = ORR_RANGE(0, 100)},
    {PARAMETER(OPTIONAL, air_control), .range = ORR_RANGE(0, 1)},
    {PARAMETER(FLOAT, mass), .range = ORR_RANGE_POSITIVE(1e6)},
    {PARAMETER(FLOAT, radius), .range = ORR_RANGE(0.02, 100)},
    {PARAMETER(FLOAT, height), .range = ORR_RANGE(0.02, 100)},
    {PARAMETER(OPTIONAL, step_height), .range = ORR_RANGE(0, 100)},
    {PARAMETER(FLOAT, max_slope), .range = ORR_RANGE_ANGLE(0.01, 1.4)},
    {PARAMETER(VECTOR, size), .range = ORR_RANGE(0.05, 100)},
    {PARAMETER(FLOAT, suspension), .range = ORR_RANGE_POSITIVE(10)},
    {PARAMETER(FLOAT, steering), .range = ORR_RANGE_ANGLE(0.01, 1.4)},
    {PARAMETER(FLOAT, grip), .range = ORR_RANGE_POSITIVE(10)},
    {0},
};

const orr_key_rule orr_controller_draft_keys[] = {
    {ORR_KEYS_OF(orr_controller_draft, desc, orr_controller_keys)},
    {ORR_KEY("dashes", TREE, orr_controller_draft, dashes)},
    {0},
};

const orr_key_rule orr_dash_keys[] = {
    {ORR_KEY("impulse", VECTOR, orr_dash, impulse), .range = ORR_RANGE_AROUND(1e8),
     .required = true},
    {ORR_KEY("cooldown", FLOAT, orr_dash, cooldown), .range = ORR_RANGE(0, 600)},
    {0},
};

typedef struct dash_list {
    const orr_world_settings *settings;
    orr_dash *next;
} dash_list;

static bool take_dash(orr_reading *reading, const char *action, const orr_tree *tree,
                      void *context) {
    dash_list *list = context;
    for (uint32_t bit = 0; bit < list->settings->action_count; bit++) {
        if (strcmp(list->settings->actions[bit].name, action) == 0) {
            list->next->action = UINT32_C(1) << bit;
            return orr_keys_read(reading, tree, "a dash", orr_dash_keys, list->next++);
        }
    }
    return orr_refuse(reading, tree->place,
                      "a dash is named after its action, and the player's actions have no \"%s\"",
                      action);
}

bool orr_controller_draft_finish(orr_reading *reading, const orr_world_settings *settings,
                                 orr_controller_draft *controller) {
    if (!controller->dashes)
        return true;
    memset(controller->desc.dashes, 0, sizeof controller->desc.dashes);
    dash_list list = {settings, controller->desc.dashes};
    return orr_tree_each_entry(reading, controller->dashes, "dashes", ORR_MAX_DASHES, take_dash,
                               &list);
}
