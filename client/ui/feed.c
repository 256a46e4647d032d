#include "ui/feed.h"

#include "base/math.h"
#include "base/text.h"
#include "ui/widgets.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define LINE_SECONDS 9.0f
#define WIDTH 420.0f

void orr_feed_add(orr_feed *feed, orr_rgba color, const char *format, ...) {
    char text[sizeof feed->lines->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    memmove(feed->lines + 1, feed->lines, (ORR_FEED_LINES - 1) * sizeof *feed->lines);
    feed->lines[0] = (orr_feed_line){.color = color};
    orr_text_clean(feed->lines[0].text, sizeof text, text);
}

bool orr_feed_handle(orr_feed *feed, const SDL_Event *event) {
    if (orr_line_handle(&feed->line, event) || event->type != SDL_KEYDOWN || event->key.repeat)
        return false;
    SDL_Keycode key = event->key.keysym.sym;
    bool entered = key == SDLK_RETURN || key == SDLK_KP_ENTER;
    if (entered || key == SDLK_ESCAPE)
        feed->typing = false;
    return entered && feed->line.text[0];
}

void orr_feed_draw(orr_feed *feed, orr_canvas *canvas, float bottom, float elapsed) {
    const float left = ORR_MARGIN + 8;
    orr_text_style style = {.size = 14, .color = ORR_INK};
    if (feed->typing) {
        orr_rect box = {ORR_MARGIN, bottom - 28, WIDTH + 16, 28};
        orr_canvas_panel(canvas, box, ORR_ROUNDING, ORR_GLASS_DARK);
        orr_line_draw(&feed->line, canvas, left, box.y + 4, WIDTH, &style, true);
        bottom = box.y - 4;
    }
    style.wrap = WIDTH;
    for (orr_feed_line *line = feed->lines; line < feed->lines + ORR_FEED_LINES; line++) {
        line->age += elapsed;
        float opacity = feed->typing ? 1 : orr_clamp(LINE_SECONDS - line->age, 0, 1);
        if (!line->text[0] || opacity == 0)
            continue;
        style.color = orr_rgba_fade(line->color, opacity);
        float top = bottom - 4 - orr_canvas_measure(canvas, 0, 0, &style, line->text).height;
        bottom = orr_draw_label(canvas, left, top, &style, line->text).y - 2;
    }
}
