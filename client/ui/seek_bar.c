#include "ui/seek_bar.h"

orr_rect orr_seek_bar_draw(const orr_seek_bar *shown, orr_canvas *canvas) {
    orr_rect screen = orr_canvas_bounds(canvas);
    orr_rect panel = {ORR_MARGIN, screen.height - ORR_MARGIN - ORR_SEEK_BAR_HEIGHT,
                      screen.width - 2 * ORR_MARGIN, ORR_SEEK_BAR_HEIGHT};
    orr_canvas_panel(canvas, panel, ORR_ROUNDING, ORR_GLASS_DARK);

    orr_text_style style = {.size = 13, .face = ORR_FACE_MONO, .color = ORR_INK};
    int tenths = (int)(shown->seconds * 10), length = (int)shown->length;
    orr_rect clock =
        orr_canvas_print(canvas, panel.x + 12, panel.y + 8, &style, "%d:%02d.%d / %d:%02d",
                         tenths / 600, tenths / 10 % 60, tenths % 10, length / 60, length % 60);
    style.align = ORR_ALIGN_RIGHT;
    style.color = ORR_INK_ACCENT;
    float right = panel.x + panel.width - 12, left = clock.x + clock.width + 16;
    if (shown->paused)
        orr_canvas_text(canvas, right, clock.y, &style, "paused");
    else
        orr_canvas_print(canvas, right, clock.y, &style, "%g×", shown->speed);

    orr_rect bar = {left, panel.y + 14, right - 66 - left, 6};
    orr_draw_bar(canvas, bar, (float)(shown->seconds / shown->length), ORR_INK_ACCENT);
    return orr_rect_grow(bar, 0, 14);
}
