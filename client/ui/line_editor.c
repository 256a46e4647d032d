#include "ui/line_editor.h"

#include "base/text.h"

#include <SDL_clipboard.h>
#include <stdio.h>
#include <string.h>

static bool is_continuation(char byte) {
    return ((uint8_t)byte & 0xc0) == 0x80;
}

static size_t before(const char *text, size_t at) {
    while (at > 0 && is_continuation(text[--at]))
        continue;
    return at;
}

static size_t after(const char *text, size_t at) {
    while (text[at] && is_continuation(text[++at]))
        continue;
    return at;
}

static void erase(orr_line_editor *line, size_t from, size_t to) {
    memmove(line->text + from, line->text + to, strlen(line->text + to) + 1);
    line->cursor = from;
}

void orr_line_set(orr_line_editor *line, const char *text) {
    erase(line, 0, strlen(line->text));
    orr_line_insert(line, text);
}

void orr_line_insert(orr_line_editor *line, const char *text) {
    size_t limit = line->limit ? line->limit : ORR_LINE_CAPACITY - 1;
    char clean[ORR_LINE_CAPACITY];
    orr_text_clean(clean, limit - strlen(line->text) + 1, text);
    size_t size = strlen(clean);
    char *gap = line->text + line->cursor;
    memcpy(clean + size, gap, strlen(gap) + 1);
    memcpy(gap, clean, strlen(clean) + 1);
    line->cursor += size;
}

static void paste_first_line(orr_line_editor *line) {
    char *text = SDL_GetClipboardText();
    text[strcspn(text, "\r\n")] = '\0';
    orr_line_insert(line, text);
    SDL_free(text);
}

static bool handle_key(orr_line_editor *line, SDL_Keysym key) {
    bool command = key.mod & (KMOD_CTRL | KMOD_GUI);
    if (key.sym == SDLK_BACKSPACE)
        erase(line, before(line->text, line->cursor), line->cursor);
    else if (key.sym == SDLK_DELETE)
        erase(line, line->cursor, after(line->text, line->cursor));
    else if (key.sym == SDLK_LEFT)
        line->cursor = before(line->text, line->cursor);
    else if (key.sym == SDLK_RIGHT)
        line->cursor = after(line->text, line->cursor);
    else if (key.sym == SDLK_HOME)
        line->cursor = 0;
    else if (key.sym == SDLK_END)
        line->cursor = strlen(line->text);
    else if (command && key.sym == SDLK_u)
        erase(line, 0, line->cursor);
    else if (command && key.sym == SDLK_v)
        paste_first_line(line);
    else
        return false;
    return true;
}

bool orr_line_handle(orr_line_editor *line, const SDL_Event *event) {
    if (event->type != SDL_TEXTINPUT)
        return event->type == SDL_KEYDOWN && handle_key(line, event->key.keysym);
    orr_line_insert(line, event->text.text);
    return true;
}

static float width_of(const orr_line_editor *line, orr_canvas *canvas, const orr_text_style *style,
                      size_t from, size_t to) {
    char part[ORR_LINE_CAPACITY];
    snprintf(part, sizeof part, "%.*s", (int)(to - from), line->text + from);
    return orr_canvas_measure(canvas, 0, 0, style, part).width;
}

static orr_line_editor as_stars(const orr_line_editor *line) {
    orr_line_editor stars = {0};
    for (size_t at = 0, count = 0; line->text[at]; at = after(line->text, at)) {
        stars.text[count++] = '*';
        stars.cursor += at < line->cursor;
    }
    return stars;
}

void orr_line_draw(const orr_line_editor *line, orr_canvas *canvas, float x, float y, float width,
                   const orr_text_style *style, bool focused) {
    orr_line_editor stars;
    if (line->secret) {
        stars = as_stars(line);
        line = &stars;
    }
    const char *text = line->text;
    size_t first = line->cursor, end = line->cursor;
    while (first > 0 && (width -= width_of(line, canvas, style, before(text, first), first)) > 0)
        first = before(text, first);
    while (text[end] && (width -= width_of(line, canvas, style, end, after(text, end))) > 0)
        end = after(text, end);

    char shown[ORR_LINE_CAPACITY];
    snprintf(shown, sizeof shown, "%.*s", (int)(end - first), text + first);
    float height = orr_canvas_text(canvas, x, y, style, shown).height;
    float cursor = x + width_of(line, canvas, style, first, line->cursor);
    if (focused)
        orr_canvas_panel(canvas, (orr_rect){cursor, y + 1, 2, height - 2}, 0, ORR_INK_ACCENT);
}
