#include "ui/panels.h"
#include "support/test.h"
#include "ui/hud.h"

#include <string.h>

static orr_panels panels;
static orr_canvas *canvas;
static char common[ORR_MAX_TEXT + 1], own[ORR_MAX_TEXT + 1];

static float graphs; // the width of their column

static orr_value get(const void *holder, orr_node node, const char *name) {
    ck_assert(!holder && !node.id);
    const char *text = strcmp(name, "panel.right") == 0       ? common
                       : strcmp(name, "panel.own.right") == 0 ? own
                                                              : "";
    return (orr_value){*text ? ORR_VALUE_TEXT : ORR_VALUE_NONE, .text = text};
}

static void show(void) {
    if (!canvas)
        canvas = orr_canvas_create(&orr_gpu_create_null()->gpu, NULL, NULL);
    orr_canvas_begin(canvas, (orr_target){0}, 800, 600, 1);
    orr_panels_take(&panels, (orr_property_source){.get = get});
    orr_panels_draw(&panels, canvas, orr_hud_room(canvas, graphs, 580), true);
}

static const char *point_at(orr_rect rect) {
    panels.pointer_x = rect.x + rect.width / 2;
    panels.pointer_y = rect.y + rect.height / 2;
    const orr_panel_row *button;
    return !orr_panels_hit(&panels, &button) ? "the world" : button ? button->message : "the panel";
}

TEST(only_a_button_that_is_shown_can_be_pressed) {
    const orr_panel_row rows[] = {{.text = "Pick"},
                                  {ORR_ROW_BUTTON, "Red", .message = "red"},
                                  {ORR_ROW_BUTTON, "Blue", .message = "blue"}};
    ck_assert(orr_panel_write(&(orr_panel){"Teams", rows, 3}, common, NULL));
    show();
    const orr_rect *drawn = panels.rows[ORR_HUD_RIGHT], blue = drawn[2];
    ck_assert(blue.x > 400 && blue.x + blue.width < 800);
    ck_assert_str_eq(point_at(drawn[0]), "the panel");
    ck_assert_str_eq(point_at(drawn[1]), "red");
    ck_assert_str_eq(point_at(blue), "blue");
    ck_assert_str_eq(point_at((orr_rect){0, 0, 800, 600}), "the world");

    ck_assert(orr_panel_write(&(orr_panel){.title = "You are red"}, own, NULL));
    show();
    ck_assert(!orr_panels_have_buttons(&panels));
    own[0] = '\0';
    orr_panels_take(&panels, (orr_property_source){.get = get}); // as when the HUD is hidden
    ck_assert(orr_panels_have_buttons(&panels));
    ck_assert_str_eq(point_at(blue), "the world");
}

TEST(rows_that_make_no_sense_are_left_out) {
    strcpy(common, "T\0369\037new kind\0362\037no message\0361\037\037\037-5\036\037fine");
    show();
    ck_assert_uint_eq(panels.slots[ORR_HUD_RIGHT].panel.row_count, 1);
    ck_assert_str_eq(panels.slots[ORR_HUD_RIGHT].rows[0].text, "fine");
    memset(common, '\036', ORR_MAX_TEXT);
    show();
    ck_assert_uint_eq(panels.slots[ORR_HUD_RIGHT].panel.row_count, ORR_MAX_PANEL_ROWS);
}

TEST(panels_stand_clear_of_the_graphs_and_of_each_other) {
    graphs = ORR_GRAPH_WIDTH;
    show();
    ck_assert(orr_panel_write(&(orr_panel){.title = "Teams"}, common, NULL));
    for (orr_hud_slot slot = 0; slot < ORR_HUD_SLOT_COUNT; slot++)
        orr_panel_read(&panels.slots[slot], common);
    orr_panels_draw(&panels, canvas, orr_hud_room(canvas, graphs, 580), true);
    for (orr_hud_slot slot = 0; slot < ORR_HUD_SLOT_COUNT; slot++) {
        orr_rect frame = panels.frames[slot];
        ck_assert(frame.x > ORR_MARGIN + ORR_GRAPH_WIDTH && frame.x + frame.width < 800);
        ck_assert_float_lt(frame.y + frame.height, 600);
        for (const orr_rect *other = panels.frames; other < panels.frames + slot; other++)
            ck_assert(frame.y > other->y + other->height || other->y > frame.y + frame.height ||
                      frame.x > other->x + other->width || other->x > frame.x + frame.width);
    }
}
