// How a part of a model looks, in the terms of an instance.
#pragma once

#include "render/batches.h"

orr_rgba orr_material_color(const orr_model_part *part);
orr_finish orr_material_finish(const orr_model_part *part);

// The sRGB byte for an amount of light from 0 to 1.
uint8_t orr_srgb_of(float light);
