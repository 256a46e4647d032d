// The kinds of effect that client modules bring, and take away again when they are reloaded.
#include "effects/state.h"

#include <stdio.h>
#include <string.h>

static void add_kind(orr_stage *stage, const orr_custom_kind *kind) {
    orr_array_push(&stage->custom_kinds, *kind);
    ORR_EACH (each, &stage->effects)
        if ((*each)->readiness == ORR_EFFECT_UNBOUND && strcmp((*each)->kind, kind->name) == 0)
            orr_effect_bind(*each, &kind->type);
    if (kind->type.desc.layer)
        orr_stage_run(stage, kind->name, &kind->type, kind->type.desc.layer);
}

void orr_stage_add_module(orr_stage *stage, const orr_module *module, void *state) {
    const char *prefix = module->name ? module->name : "module";
    for (const orr_effect_desc *desc = module->effects; desc && desc->name; desc++) {
        orr_custom_kind kind = {.type = {.desc = *desc, .module = state, .deep = true}};
        int length = snprintf(kind.name, sizeof kind.name, "%s.%s", prefix, desc->name);
        if (length < (int)sizeof kind.name)
            add_kind(stage, &kind);
        else
            orr_log_warning(stage->host.log, "the effect %s.%s needs a name of at most %u bytes",
                            prefix, desc->name, ORR_MAX_EFFECT_NAME);
    }
}

void orr_stage_remove_module(orr_stage *stage, const void *state) {
    orr_loader_join(stage->loader);
    for (uint32_t i = stage->effects.count; i-- > 0;) {
        orr_effect *effect = stage->effects.items[i];
        if (effect->type.module == state && effect->standing)
            orr_stage_remove(stage, effect);
        else if (effect->type.module == state)
            orr_effect_unbind(effect);
    }
    for (uint32_t i = stage->custom_kinds.count; i-- > 0;)
        if (stage->custom_kinds.items[i].type.module == state)
            orr_array_remove_swap(&stage->custom_kinds, i);
    orr_stage_drop_shaders(stage, state);
}
