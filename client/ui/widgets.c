#include "ui/widgets.h"

#include "base/math.h"

orr_rect orr_draw_label(orr_canvas *canvas, float x, float y, const orr_text_style *style,
                        const char *text) {
    orr_rect panel = orr_rect_grow(orr_canvas_measure(canvas, x, y, style, text),
                                   0.6f * style->size, 0.22f * style->size);
    orr_canvas_panel(canvas, panel, ORR_ROUNDING,
                     orr_rgba_fade(ORR_GLASS, (float)style->color.alpha / UINT8_MAX));
    orr_canvas_text(canvas, x, y, style, text);
    return panel;
}

void orr_draw_bar(orr_canvas *canvas, orr_rect track, float share, orr_rgba color) {
    orr_canvas_panel(canvas, track, track.height / 2, ORR_GLASS_LIGHT);
    track.width *= orr_clamp(share, 0, 1);
    orr_canvas_panel(canvas, track, track.height / 2, color);
}

void orr_history_add(orr_history *history, float value) {
    history->values[history->next] = value;
    history->next = (history->next + 1) % ORR_HISTORY_LENGTH;
}

float orr_history_at(const orr_history *history, uint32_t age) {
    return history->values[(history->next + ORR_HISTORY_LENGTH - 1 - age) % ORR_HISTORY_LENGTH];
}

float orr_history_peak(const orr_history *history) {
    float peak = 0;
    for (uint32_t i = 0; i < ORR_HISTORY_LENGTH; i++)
        peak = orr_max(peak, history->values[i]);
    return peak;
}

void orr_draw_history(orr_canvas *canvas, orr_rect area, const orr_history *history, float top,
                      orr_rgba color) {
    float step = area.width / ORR_HISTORY_LENGTH;
    for (uint32_t age = 0; age < ORR_HISTORY_LENGTH; age++) {
        float height = area.height * orr_clamp(orr_history_at(history, age) / top, 0, 1);
        orr_rect column = {area.x + area.width - step * (float)(age + 1),
                           area.y + area.height - height, step, height};
        orr_canvas_panel(canvas, column, 0, color);
    }
}
