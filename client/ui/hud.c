#include "ui/hud.h"

#include "base/clock.h"
#include "base/math.h"

#include <stdio.h>

#define TAG_REACH 45.0f
#define LEAST_ROOM 280.0f
enum {
    MAX_TAGS = 16
};

typedef struct figure {
    char value[ORR_MAX_NAME + 1];
    const char *unit;
    orr_rgba color;
} figure;

static figure number(double value, const char *unit, orr_rgba color) {
    figure made = {.unit = unit, .color = color};
    snprintf(made.value, sizeof made.value, "%.0f", value);
    return made;
}

typedef orr_rect text_function(orr_canvas *, float, float, const orr_text_style *, const char *);

// Measures or draws a row of figures, and gives its right edge.
static float set_figures(orr_canvas *canvas, text_function *set, const figure *figures,
                         size_t count) {
    float x = ORR_MARGIN + 12, y = ORR_MARGIN + 6;
    for (const figure *shown = figures; shown < figures + count; shown++) {
        orr_text_style value = {.size = 13, .face = ORR_FACE_BOLD, .color = shown->color};
        orr_text_style unit = {.size = 13, .color = ORR_INK_DIM};
        if (shown->value[0])
            x += set(canvas, x, y, &value, shown->value).width + 4;
        x += set(canvas, x, y, &unit, shown->unit).width + 12;
    }
    return x;
}

orr_rect orr_hud_draw_figures(orr_canvas *canvas, const char *world, float frames_per_second,
                              const orr_link_stats *stats, const char *smoothing) {
    figure figures[5] = {{.unit = "", .color = ORR_INK_ACCENT},
                         number(frames_per_second, "fps", ORR_INK)};
    snprintf(figures[0].value, sizeof figures[0].value, "%s", world[0] ? world : "Orrery");
    size_t count = 2;
    if (stats) {
        double trip = orr_time_to_milliseconds(stats->round_trip);
        figures[count++] = number(trip, "ms",
                                  trip < 100   ? ORR_INK_GOOD
                                  : trip < 250 ? ORR_INK_ACCENT
                                               : ORR_INK_BAD);
        figures[count++] = number(stats->kbit_down, "kbit/s", ORR_INK);
        figures[count++] = (figure){.unit = smoothing};
    }
    float right = set_figures(canvas, orr_canvas_measure, figures, count);
    orr_rect panel = {ORR_MARGIN, ORR_MARGIN, right - ORR_MARGIN, 30};
    orr_canvas_panel(canvas, panel, ORR_ROUNDING, ORR_GLASS);
    set_figures(canvas, orr_canvas_text, figures, count);
    return panel;
}

orr_rect orr_hud_room(const orr_canvas *canvas, float column, float bottom) {
    float width = orr_canvas_bounds(canvas).width;
    float left = column > 0 ? orr_max(orr_min(ORR_MARGIN + column, width - LEAST_ROOM), 0) : 0;
    return (orr_rect){left, 0, width - left, bottom};
}

void orr_hud_draw_texts(orr_canvas *canvas, const char *const texts[ORR_HUD_SLOT_COUNT],
                        const orr_rect panels[ORR_HUD_SLOT_COUNT], orr_rect room) {
    orr_rect screen = orr_canvas_bounds(canvas);
    const float inset = ORR_MARGIN + 9, middle = room.x + room.width / 2;
    const struct {
        float x, y, size;
        orr_align align;
        float rise; // the share of its height that lies above `y`
    } slots[ORR_HUD_SLOT_COUNT] = {
        [ORR_HUD_TOP] = {middle, 58, 20, ORR_ALIGN_CENTER, 0},
        [ORR_HUD_CENTER] = {middle, screen.height * 0.33f, 30, ORR_ALIGN_CENTER, 0.5f},
        [ORR_HUD_BOTTOM] = {middle, room.height - 12, 15, ORR_ALIGN_CENTER, 1},
        [ORR_HUD_LEFT] = {room.x + inset, screen.height * 0.4f, 14, ORR_ALIGN_LEFT, 0.5f},
        [ORR_HUD_RIGHT] = {screen.width - inset, screen.height * 0.4f, 14, ORR_ALIGN_RIGHT, 0.5f},
    };
    for (orr_hud_slot slot = 0; slot < ORR_HUD_SLOT_COUNT; slot++) {
        if (!texts[slot] || !texts[slot][0])
            continue;
        bool centred = slots[slot].align == ORR_ALIGN_CENTER;
        orr_text_style style = {.size = slots[slot].size,
                                .color = ORR_INK,
                                .face = slots[slot].size > 16 ? ORR_FACE_BOLD : ORR_FACE_REGULAR,
                                .align = slots[slot].align,
                                .wrap = room.width * (centred ? 0.8f : 0.3f)};
        float height = orr_canvas_measure(canvas, 0, 0, &style, texts[slot]).height;
        float y = slots[slot].y - height * slots[slot].rise;
        orr_rect panel = panels[slot];
        if (panel.height > 0)
            y = slot == ORR_HUD_BOTTOM ? panel.y - height - 12 : panel.y + panel.height + 12;
        orr_draw_label(canvas, slots[slot].x, y, &style, texts[slot]);
    }
}

void orr_hud_draw_crosshair(orr_canvas *canvas) {
    orr_rect screen = orr_canvas_bounds(canvas);
    orr_rect middle = {screen.width / 2, screen.height / 2, 0, 0};
    orr_canvas_panel(canvas, orr_rect_grow(middle, 4, 4), 4, ORR_GLASS);
    orr_canvas_panel(canvas, orr_rect_grow(middle, 2, 2), 2, ORR_INK);
}

typedef struct tag {
    const char *name;
    float pixel[2], depth;
} tag;

// Keeps the tags sorted from near to far, and drops the farthest when there are too many.
static void keep_nearest(tag tags[MAX_TAGS + 1], size_t *count, tag added) {
    size_t place = *count;
    for (; place > 0 && tags[place - 1].depth > added.depth; place--)
        tags[place] = tags[place - 1];
    tags[place] = added;
    *count += *count < MAX_TAGS;
}

void orr_hud_draw_name_tags(orr_canvas *canvas, const orr_view *view, const orr_lens *lens,
                            float pixels_per_point) {
    tag tags[MAX_TAGS + 1];
    size_t count = 0;
    for (const orr_view_node *node = view->nodes; node < view->nodes + view->node_count; node++) {
        if (!node->player || node == view->own || node->description->form.invisible)
            continue;
        const orr_shape_desc *shape = node->description->form.shapes;
        orr_vec3 above = node->pose.position;
        above.y += 0.3f + (node->description->form.shape_count
                               ? shape->radius + shape->length / 2 + shape->size.y
                               : 0);
        tag added = {.name = node->player->name};
        added.depth = orr_lens_project(lens, above, added.pixel);
        orr_rect screen = {0, 0, lens->width, lens->height};
        if (added.depth > 1 && added.depth < TAG_REACH && added.name[0] &&
            orr_rect_contains(screen, added.pixel[0], added.pixel[1]))
            keep_nearest(tags, &count, added);
    }
    while (count-- > 0) {
        float opacity = orr_clamp((TAG_REACH - tags[count].depth) / 20, 0, 1);
        orr_text_style style = {
            .size = 11, .color = orr_rgba_fade(ORR_INK, opacity), .align = ORR_ALIGN_CENTER};
        orr_draw_label(canvas, tags[count].pixel[0] / pixels_per_point,
                       tags[count].pixel[1] / pixels_per_point - 16, &style, tags[count].name);
    }
}

static const orr_text_style hint_key = {12, {255, 200, 87, 255}, .face = ORR_FACE_BOLD};
static const orr_text_style hint_action = {.size = 12, .color = {244, 246, 250, 255}};

static float set_hint(orr_canvas *canvas, text_function *set, float x, float y, orr_hint hint) {
    float width = set(canvas, x, y, &hint_key, hint.key).width + 6;
    return width + set(canvas, x + width, y, &hint_action, hint.action).width + 16;
}

float orr_hud_draw_hints(orr_canvas *canvas, const orr_hint *hints, size_t count, float bottom) {
    float screen_width = orr_canvas_bounds(canvas).width;
    while (count) {
        size_t first = count;
        float width = 0;
        for (; first > 0; first--) {
            float more = set_hint(canvas, orr_canvas_measure, 0, 0, hints[first - 1]);
            if (first < count && width + more > screen_width - 3 * ORR_MARGIN)
                break;
            width += more;
        }
        orr_rect row = {(screen_width - width - 8) / 2, bottom - 26, width + 8, 26};
        orr_canvas_panel(canvas, row, ORR_ROUNDING, ORR_GLASS);
        float x = row.x + 12;
        for (size_t i = first; i < count; i++)
            x += set_hint(canvas, orr_canvas_text, x, row.y + 5, hints[i]);
        bottom = row.y - 4;
        count = first;
    }
    return bottom;
}
