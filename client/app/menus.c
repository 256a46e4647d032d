#include "app/menus.h"

#include "app/interface.h"
#include "app/playing.h"
#include "base/text.h"

#define WIDTH 440.0f
#define VALUE_WIDTH 230.0f
#define PLAIN 0xffffff01u // a background that does not show

void orr_app_open_menu(orr_app *app, orr_page page) {
    orr_menus *menus = &app->menus;
    if (menus->page == ORR_PAGE_NONE) {
        menus->typed = app->source.destination;
        menus->typed.password[0] = '\0';
    }
    menus->page = page;
    menus->rebinding = NULL;
    app->escaped = false;
    orr_ui_free(&menus->ui);
}

void orr_app_leave_menu(orr_app *app) {
    if (app->menus.rebinding)
        app->menus.rebinding = NULL;
    else
        orr_app_open_menu(app, app->menus.page == ORR_PAGE_MAIN ? ORR_PAGE_NONE : ORR_PAGE_MAIN);
}

void orr_app_handle_menu(orr_app *app, const SDL_Event *event) {
    orr_menus *menus = &app->menus;
    if (!menus->rebinding) {
        orr_ui_handle(&menus->ui, event, orr_app_pixels_per_unit(app));
    } else if ((event->type == SDL_KEYDOWN && !event->key.repeat) ||
               event->type == SDL_MOUSEBUTTONDOWN) {
        orr_error error;
        if (!orr_controls_rebind(&app->controls, menus->rebinding->id, orr_button_of(event),
                                 &error))
            orr_app_notify(app, ORR_INK_BAD, "%s", error.text);
        menus->rebinding = NULL;
    }
}

// The password that is in use is never shown. It holds for its own server until another is typed.
static orr_page connect_as_typed(orr_app *app) {
    const orr_destination *typed = &app->menus.typed, *present = &app->source.destination;
    bool keep = !typed->password[0] && strcmp(typed->address, present->address) == 0;
    orr_error error;
    if (!orr_app_connect(app, typed->address, typed->name, (keep ? present : typed)->password,
                         &error)) {
        orr_app_notify(app, ORR_INK_BAD, "%s", error.text);
        return ORR_PAGE_MAIN;
    }
    json_object_set_new(app->profile.settings, "address", json_string(typed->address));
    json_object_set_new(app->profile.settings, "name", json_string(typed->name));
    return ORR_PAGE_NONE;
}

static void add_label(orr_elements *menu, const char *text) {
    orr_elements_add(menu,
                     &(orr_element){ORR_ELEMENT_TEXT, text, .align = ORR_TO_LEFT, .grow = true});
}

static const orr_answer *open_button(orr_elements *menu, const char *label, bool steps) {
    const orr_answer *answer =
        orr_elements_open(menu, &(orr_element){ORR_ELEMENT_BUTTON, .name = label,
                                               .background = PLAIN, .steps = steps});
    add_label(menu, label);
    return answer;
}

// Whether it was pressed. `detail` stands on the right.
static bool button(orr_elements *menu, const char *label, const char *detail) {
    bool pressed = open_button(menu, label, false)->pressed;
    orr_elements_add(menu, &(orr_element){ORR_ELEMENT_TEXT, detail, .color = ORR_DIM});
    orr_elements_close(menu);
    return pressed;
}

// Which way the value should go: -1, 0 or 1. A click on its left arrow, or before it, goes back.
static int stepper(orr_elements *menu, const char *label, const char *value) {
    const orr_answer *answer = open_button(menu, label, true);
    orr_elements_add(menu, &(orr_element){ORR_ELEMENT_TEXT, "‹", .color = ORR_DIM});
    orr_elements_add(menu,
                     &(orr_element){ORR_ELEMENT_TEXT, value, .width = 150, .color = ORR_ACCENT});
    orr_elements_add(menu, &(orr_element){ORR_ELEMENT_TEXT, "›", .color = ORR_DIM});
    orr_elements_close(menu);
    if (answer->pressed)
        return answer->across < 0.65f ? -1 : 1;
    return (answer->step > 0) - (answer->step < 0);
}

// Whether Enter was pressed in it.
static bool field(orr_elements *menu, const char *label, char *text, uint32_t capacity,
                  bool secret) {
    orr_elements_open(menu, &(orr_element){.kind = ORR_ELEMENT_ROW});
    orr_elements_add(menu, &(orr_element){ORR_ELEMENT_COLUMN, .width = 4.5f});
    add_label(menu, label);
    const orr_answer *answer =
        orr_elements_add(menu, &(orr_element){ORR_ELEMENT_FIELD, text, label, .width = VALUE_WIDTH,
                                              .limit = capacity - 1, .secret = secret});
    orr_elements_close(menu);
    if (answer->edited)
        orr_text_copy(text, capacity, answer->text);
    return answer->pressed;
}

// Each page gives the one to show next.
static orr_page main_page(orr_app *app, orr_elements *menu) {
    orr_destination *typed = &app->menus.typed;
    bool can_resume = app->source.uplink || app->source.playback;
    orr_page next = can_resume && button(menu, "Resume", "Esc") ? ORR_PAGE_NONE : ORR_PAGE_MAIN;
    bool entered = field(menu, "Server", typed->address, sizeof typed->address, false);
    entered |= field(menu, "Name", typed->name, sizeof typed->name, false);
    entered |= field(menu, "Password", typed->password, sizeof typed->password, true);
    app->menus.connecting |= button(menu, "Connect", "") || entered;
    if (button(menu, "Settings", "›"))
        next = ORR_PAGE_SETTINGS;
    if (button(menu, "Keys", "›"))
        next = ORR_PAGE_KEYS;
    app->quitting |= button(menu, "Quit", "");
    return next;
}

static orr_page settings_page(orr_app *app, orr_elements *menu) {
    const orr_setting *setting;
    for (size_t i = 0; (setting = orr_setting_at(i)) && setting->label; i++) {
        char text[ORR_SETTING_TEXT_SIZE];
        int step = stepper(menu, setting->label, orr_setting_format(setting, &app->settings, text));
        if (step)
            orr_setting_step(setting, &app->settings, step);
    }
    return button(menu, "Back", "Esc") ? ORR_PAGE_MAIN : ORR_PAGE_SETTINGS;
}

static orr_page keys_page(orr_app *app, orr_elements *menu) {
    const orr_controls *controls = &app->controls;
    // The world's actions come first, as they are what a player is most likely to be here for.
    for (uint32_t i = 0; i < controls->binding_count; i++) {
        const orr_binding *binding =
            &controls->bindings[(ORR_CONTROL_FIRST_ACTION + i) % controls->binding_count];
        bool waiting = binding == app->menus.rebinding;
        if (button(menu, binding->id,
                   waiting ? "press a key…" : orr_button_label(binding->button).text))
            app->menus.rebinding = binding;
    }
    return button(menu, "Back", "Esc") ? ORR_PAGE_MAIN : ORR_PAGE_KEYS;
}

void orr_app_draw_menu(orr_app *app) {
    static const struct {
        const char *title;
        orr_page (*add_rows)(orr_app *, orr_elements *);
    } pages[] = {[ORR_PAGE_MAIN] = {NULL, main_page},
                 [ORR_PAGE_SETTINGS] = {"Settings", settings_page},
                 [ORR_PAGE_KEYS] = {"Keys", keys_page}};
    orr_page page = app->menus.page;
    if (page == ORR_PAGE_NONE)
        return;
    const char *title = page == ORR_PAGE_MAIN ? app->game.title : pages[page].title;
    orr_elements *menu = &app->menus.ui.elements;
    orr_elements_begin(menu);
    orr_element card = {.anchor = ORR_ANCHOR_CENTER,
                        .width = WIDTH,
                        .panel = true,
                        .size = 15,
                        .role = ORR_ROOT_MENU,
                        .closes = true};
    bool left = orr_elements_open(menu, &card)->pressed;
    orr_elements_add(menu, &(orr_element){ORR_ELEMENT_TEXT, title, .align = ORR_TO_CENTER,
                                          .color = ORR_ACCENT, .size = 22, .bold = true});
    orr_elements_open(menu, &(orr_element){ORR_ELEMENT_LIST, .gap = ORR_SET(2)});
    orr_page next = pages[page].add_rows(app, menu);
    orr_elements_close(menu);
    orr_elements_close(menu);

    orr_ui_frame frame = orr_app_ui_frame(app);
    orr_ui_draw(&app->menus.ui, &frame);
    if (left)
        orr_app_leave_menu(app);
    else if (next != page)
        orr_app_open_menu(app, next);
}

void orr_app_obey_menu(orr_app *app) {
    if (app->menus.connecting)
        app->menus.page = connect_as_typed(app);
    app->menus.connecting = false;
}
