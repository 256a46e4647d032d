#include "ui/link_status.h"

#include <math.h>
#include <string.h>

// Three planets about a sun: the wait has something to show for itself.
static void draw_orrery(orr_canvas *canvas, float x, float y, float seconds) {
    const orr_rgba colors[] = {ORR_INK_BAD, ORR_INK_COOL, ORR_INK_GOOD};
    orr_canvas_panel(canvas, orr_rect_grow((orr_rect){x, y, 0, 0}, 7, 7), 7, ORR_INK_ACCENT);
    for (size_t i = 0; i < ORR_COUNT(colors); i++) {
        float orbit = 15 + 8 * (float)i, angle = seconds * 230 / powf(orbit, 1.5f) + 2 * (float)i;
        orr_rect planet = {x + orbit * cosf(angle), y + 0.6f * orbit * sinf(angle), 0, 0};
        orr_canvas_panel(canvas, orr_rect_grow(planet, 3, 3), 3, colors[i]);
    }
}

static void draw_download(orr_canvas *canvas, const orr_link_status *status) {
    orr_rect screen = orr_canvas_bounds(canvas);
    orr_rect body = {screen.width / 2 - 150, screen.height * 0.7f, 300, 30};
    orr_canvas_panel(canvas, orr_rect_grow(body, 14, 10), ORR_ROUNDING, ORR_GLASS_DARK);
    double done = (double)status->download_done / 1e6, total = (double)status->download_total / 1e6;
    orr_text_style style = {.size = 13, .color = ORR_INK, .align = ORR_ALIGN_CENTER};
    orr_canvas_print(canvas, screen.width / 2, body.y, &style, "Downloading: %.2f of %.2f MB", done,
                     total);
    orr_draw_bar(canvas, (orr_rect){body.x, body.y + 24, body.width, 6}, (float)(done / total),
                 ORR_INK_ACCENT);
}

void orr_link_status_draw(orr_canvas *canvas, const orr_link_status *status, const char *address,
                          float seconds) {
    bool closed = status->state == ORR_LINK_CLOSED;
    if (!closed && status->download_done < status->download_total)
        draw_download(canvas, status);
    if (status->state == ORR_LINK_PLAYING)
        return;
    orr_rect screen = orr_canvas_bounds(canvas);
    if (strstr(status->sentence, address))
        address = "";
    float middle = screen.width / 2;
    orr_text_style sentence = {15, closed ? ORR_INK_BAD : ORR_INK, .align = ORR_ALIGN_CENTER,
                               .wrap = 400};
    orr_text_style footnote = {12, ORR_INK_DIM, .align = ORR_ALIGN_CENTER, .wrap = 400};
    float height = 124 + orr_canvas_measure(canvas, 0, 0, &sentence, status->sentence).height;
    orr_rect card = {middle - 224, screen.height * 0.42f - height / 2, 448, height};
    orr_canvas_panel(canvas, card, 14, ORR_GLASS_DARK);
    draw_orrery(canvas, middle, card.y + 42, closed ? 0 : seconds);
    orr_canvas_text(canvas, middle, card.y + 80, &sentence, status->sentence);
    orr_canvas_print(canvas, middle, card.y + height - 34, &footnote, "%.40s%sEsc for the menu",
                     address, address[0] ? "  ·  " : "");
}
