// The bundled models, as docs/models.md lists them. The caller frees each figure.
#pragma once

#include "figure.h"

orr_figure orr_make_knight(void);
orr_figure orr_make_sword(void);
orr_figure orr_make_planets(void);

extern const orr_painting orr_emblem;
