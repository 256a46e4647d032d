#include "ui/terminal.h"

#include "base/math.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define DROP_SECONDS 0.12f
enum {
    MAX_COMPLETIONS = 64,
    PAGE_ROWS = 8
};

void orr_terminal_print(orr_terminal *terminal, orr_rgba color, const char *text) {
    while (*text) {
        orr_terminal_row *row = &terminal->rows[terminal->rows_written++ % ORR_TERMINAL_ROWS];
        size_t size = ORR_MIN(strcspn(text, "\n"), sizeof row->text - 1);
        while (size > 1 && ((uint8_t)text[size] & 0xc0) == 0x80)
            size--;
        snprintf(row->text, sizeof row->text, "%.*s", (int)size, text);
        row->color = color;
        text += size + (text[size] == '\n');
    }
}

const orr_terminal_row *orr_terminal_row_at(const orr_terminal *terminal, uint32_t age) {
    if (age >= ORR_MIN(terminal->rows_written, ORR_TERMINAL_ROWS))
        return NULL;
    return &terminal->rows[(terminal->rows_written - 1 - age) % ORR_TERMINAL_ROWS];
}

static void print_answer(void *terminal, bool succeeded, const char *text) {
    orr_terminal_print(terminal, succeeded ? ORR_INK : ORR_INK_BAD, text);
}

static char *history_at(orr_terminal *terminal, uint32_t back) {
    return back ? terminal->history[(terminal->lines_entered - back) % ORR_TERMINAL_HISTORY]
                : terminal->draft;
}

static void enter(orr_terminal *terminal) {
    const char *text = terminal->line.text;
    if (!text[0])
        return;
    char echo[ORR_LINE_CAPACITY + 2];
    snprintf(echo, sizeof echo, "> %s", text);
    orr_terminal_print(terminal, ORR_INK_ACCENT, echo);

    orr_error error;
    if (!orr_console_submit(terminal->console, text, print_answer, terminal, &error))
        print_answer(terminal, false, error.text);
    if (!terminal->lines_entered || strcmp(history_at(terminal, 1), text) != 0) {
        terminal->lines_entered++;
        orr_text_copy(history_at(terminal, 1), ORR_LINE_CAPACITY, text);
    }
    terminal->recalled = terminal->scrolled = 0;
    orr_line_set(&terminal->line, "");
}

static void recall(orr_terminal *terminal, int step) {
    uint32_t back = terminal->recalled + (uint32_t)step;
    if (back > ORR_MIN(terminal->lines_entered, ORR_TERMINAL_HISTORY))
        return;
    if (!terminal->recalled)
        orr_text_copy(terminal->draft, sizeof terminal->draft, terminal->line.text);
    terminal->recalled = back;
    orr_line_set(&terminal->line, history_at(terminal, back));
}

static void list_words(orr_terminal *terminal, const char **words, size_t count) {
    char list[ORR_LINE_CAPACITY] = "";
    for (size_t i = 0, size = 0; i < count && size < sizeof list; i++)
        size += (size_t)snprintf(list + size, sizeof list - size, "%s  ", words[i]);
    orr_terminal_print(terminal, ORR_INK_DIM, list);
}

// Extends the last word as far as all of its candidates agree, and lists them if they differ.
static void complete(orr_terminal *terminal) {
    const char *words[MAX_COMPLETIONS], *text = terminal->line.text;
    size_t count = orr_console_complete(terminal->console, text, words, MAX_COMPLETIONS);
    if (count == 0)
        return;
    if (count > 1)
        list_words(terminal, words, ORR_MIN(count, MAX_COMPLETIONS));
    if (count > MAX_COMPLETIONS)
        return;
    int agreed = 0;
    while (words[0][agreed] && words[0][agreed] == words[count - 1][agreed])
        agreed++;
    const char *space = strrchr(text, ' ');
    char whole[2 * ORR_LINE_CAPACITY];
    snprintf(whole, sizeof whole, "%.*s%.*s%s", space ? (int)(space + 1 - text) : 0, text, agreed,
             words[0], count == 1 ? " " : "");
    orr_line_set(&terminal->line, whole);
}

static void scroll(orr_terminal *terminal, int rows) {
    int kept = (int)ORR_MIN(terminal->rows_written, ORR_TERMINAL_ROWS);
    int wanted = ORR_MIN((int)terminal->scrolled + rows, kept - 1);
    terminal->scrolled = (uint32_t)ORR_MAX(wanted, 0);
}

void orr_terminal_handle(orr_terminal *terminal, const SDL_Event *event) {
    if (event->type == SDL_MOUSEWHEEL)
        scroll(terminal, 3 * event->wheel.y);
    if (orr_line_handle(&terminal->line, event) || event->type != SDL_KEYDOWN)
        return;
    SDL_Keycode key = event->key.keysym.sym;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        enter(terminal);
    else if (key == SDLK_TAB)
        complete(terminal);
    else if (key == SDLK_UP || key == SDLK_DOWN)
        recall(terminal, key == SDLK_UP ? 1 : -1);
    else if (key == SDLK_PAGEUP || key == SDLK_PAGEDOWN)
        scroll(terminal, key == SDLK_PAGEUP ? PAGE_ROWS : -PAGE_ROWS);
    else if (key == SDLK_ESCAPE)
        terminal->open = false;
}

void orr_terminal_draw(orr_terminal *terminal, orr_canvas *canvas, float elapsed) {
    terminal->drop =
        orr_clamp(terminal->drop + (terminal->open ? elapsed : -elapsed) / DROP_SECONDS, 0, 1);
    if (terminal->drop == 0)
        return;
    orr_rect screen = orr_canvas_bounds(canvas);
    float bottom = 0.55f * screen.height * terminal->drop * (2 - terminal->drop);
    orr_canvas_panel(canvas, (orr_rect){0, 0, screen.width, bottom}, 0, ORR_GLASS_DARK);
    orr_canvas_panel(canvas, (orr_rect){0, bottom, screen.width, 2}, 0, ORR_INK_ACCENT);

    orr_text_style style = {.size = 13, .face = ORR_FACE_MONO, .color = ORR_INK};
    float y = bottom - 26, width = screen.width - 2 * ORR_MARGIN;
    float prompt = orr_canvas_text(canvas, ORR_MARGIN, y, &style, "> ").width;
    orr_line_draw(&terminal->line, canvas, ORR_MARGIN + prompt, y, width - prompt, &style, true);

    style.wrap = width;
    y -= 6;
    const orr_terminal_row *row;
    for (uint32_t age = terminal->scrolled; y > 0 && (row = orr_terminal_row_at(terminal, age));
         age++) {
        style.color = row->color;
        y -= orr_canvas_measure(canvas, 0, 0, &style, row->text).height;
        orr_canvas_text(canvas, ORR_MARGIN, y, &style, row->text);
    }
}
