// The bundled models, as docs/reference/models.md lists them. The caller frees what each returns.
#pragma once

#include "figure.h"
#include "level.h"

orr_figure orr_make_knight(void);
orr_figure orr_make_sword(void);
orr_figure orr_make_planets(void);

orr_level_plan orr_make_day_course(void);
orr_level_plan orr_make_night_course(void);

extern const orr_painting orr_emblem;
