// The life of a paintwork and of its sheets.
#include <string.h>

#include "base/log.h"
#include "base/math.h"
#include "render/paint/state.h"

orr_paintwork *orr_paintwork_create(orr_gpu *gpu, orr_loader *loader, orr_error *error) {
    orr_paint_pipelines pipelines;
    if (!orr_paint_pipelines_init(&pipelines, gpu, error))
        return NULL;
    orr_paintwork *work = ORR_NEW(orr_paintwork);
    work->gpu = gpu;
    work->loader = loader;
    work->pipelines = pipelines;
    work->word_count = 1;
    orr_texture_desc scratch = {ORR_TEXTURE_RED, ORR_SCRATCH_SIDE, .height = ORR_SCRATCH_SIDE};
    orr_texture_desc words = {ORR_TEXTURE_RGBA, ORR_WORDS_ACROSS,
                              .height = ORR_MAX_WORDS / ORR_WORDS_ACROSS};
    orr_surface_remake(&work->scratch, gpu, &scratch, NULL);
    work->word_texture = gpu->create_texture(gpu, &words);
    work->quad_buffer = gpu->create_buffer(gpu, NULL, 0);
    return work;
}

void orr_paintwork_destroy(orr_paintwork *work) {
    if (!work)
        return;
    orr_paintwork_match(work, &(orr_coats){0});
    orr_surface_free(&work->scratch, work->gpu);
    work->gpu->destroy_texture(work->gpu, work->word_texture);
    work->gpu->destroy_buffer(work->gpu, work->quad_buffer);
    orr_paint_pipelines_free(&work->pipelines, work->gpu);
    orr_array_free(&work->sheets);
    orr_array_free(&work->quads);
    orr_array_free(&work->uploads);
    orr_map_free(&work->by_node);
    free(work);
}

// Without a model, the surface is the plan's box.
static void make_chart(orr_charting *charting, const orr_model *model, orr_error *fault) {
    const orr_paint_plan *plan = &charting->plan;
    orr_chart *chart = &charting->chart;
    if (orr_chart_init(chart, plan, model, fault) &&
        (chart->width != plan->width || chart->height != plan->height))
        orr_fail(fault, "its size is not the daemon's");
}

static void chart_model(void *charting, orr_bytes bytes, orr_error *fault) {
    orr_model *model = orr_model_decode(bytes.data, bytes.size, fault);
    if (model)
        make_chart(charting, model, fault);
    orr_model_destroy(model);
}

static orr_charting *begin_charting(orr_loader *loader, const orr_paint_plan *plan) {
    orr_charting *charting = ORR_NEW(orr_charting);
    *charting = (orr_charting){{charting, plan->model, .decode = chart_model}, .plan = *plan};
    if (orr_asset_is_none(&plan->model))
        make_chart(charting, NULL, &charting->load.fault);
    else
        orr_loader_begin(loader, &charting->load);
    return charting;
}

static void free_charting(void *charting) {
    orr_chart_free(&((orr_charting *)charting)->chart);
    free(charting);
}

static orr_sheet make_sheet(const orr_paintwork *work, const orr_coat *coat) {
    orr_gpu *gpu = work->gpu;
    uint32_t layers = coat->plan.desc.layer_count + ORR_OWN_LAYERS;
    orr_sheet sheet = {coat->node,
                       coat->serial,
                       .plan = coat->plan,
                       .is_new = true,
                       .restyles = coat->restyles - 1,
                       .charting = begin_charting(work->loader, &coat->plan)};
    orr_texture_desc desc = {ORR_TEXTURE_RGBA, (int)coat->plan.width,
                             .height = (int)coat->plan.height};
    orr_surface_remake(&sheet.color, gpu, &desc, NULL);
    orr_surface_remake(&sheet.finish, gpu, &desc, NULL);
    orr_surface_remake(&sheet.flow, gpu, &desc, NULL);
    desc.height *= (int)layers;
    orr_surface_remake(&sheet.layers, gpu, &desc, NULL);
    orr_surface_remake(&sheet.spare, gpu, &desc, NULL);
    sheet.tile_count = coat->tile_count / coat->plan.desc.layer_count * layers;
    sheet.tiles = ORR_NEW_ARRAY(orr_sheet_tile, sheet.tile_count);
    return sheet;
}

static void free_sheet(const orr_paintwork *work, orr_sheet *sheet) {
    orr_gpu *gpu = work->gpu;
    if (sheet->charting)
        orr_loader_cancel(work->loader, &sheet->charting->load, free_charting);
    orr_surface *surfaces[] = {&sheet->layers, &sheet->spare, &sheet->color, &sheet->finish,
                               &sheet->flow};
    for (size_t i = 0; i < ORR_COUNT(surfaces); i++)
        orr_surface_free(surfaces[i], gpu);
    gpu->destroy_buffer(gpu, sheet->vertices);
    orr_chart_free(&sheet->chart);
    free(sheet->tiles);
}

// A new coat always comes last.
void orr_paintwork_match(orr_paintwork *work, const orr_coats *coats) {
    uint32_t kept = 0;
    ORR_EACH (sheet, &work->sheets) {
        if (orr_coats_find_serial(coats, sheet->serial))
            work->sheets.items[kept++] = *sheet;
        else
            free_sheet(work, sheet);
    }
    if (kept == work->sheets.count && kept == coats->all.count)
        return;
    work->sheets.count = kept;
    for (uint32_t i = kept; i < coats->all.count; i++)
        orr_array_push(&work->sheets, make_sheet(work, coats->all.items[i]));
    orr_map_clear(&work->by_node);
    for (uint32_t i = 0; i < work->sheets.count; i++)
        orr_map_set(&work->by_node, work->sheets.items[i].node.id, i);
}

static void find_chart(orr_gpu *gpu, orr_sheet *sheet) {
    orr_charting *charting = sheet->charting;
    if (!charting || charting->load.state != ORR_LOAD_IDLE)
        return;
    if (charting->load.fault.text[0]) {
        orr_log_warning(NULL, "a surface's paint cannot be shown: %s", charting->load.fault.text);
    } else {
        sheet->chart = charting->chart;
        charting->chart = (orr_chart){0};
        sheet->vertices = gpu->create_buffer(gpu, sheet->chart.corners.items,
                                             sheet->chart.corners.count * sizeof(orr_model_vertex));
    }
    free_charting(charting);
    sheet->charting = NULL;
}

void orr_paintwork_place(orr_paintwork *work, orr_node node, const orr_pose *pose) {
    uint32_t index = orr_map_get(&work->by_node, node.id);
    if (index == ORR_MAP_NONE)
        return;
    orr_sheet *sheet = &work->sheets.items[index];
    find_chart(work->gpu, sheet);
    sheet->pose = *pose;
    sheet->placed = sheet->vertices.id != 0;
}

void orr_paintwork_show(const orr_paintwork *work, orr_picture *picture) {
    ORR_EACH (sheet, &work->sheets) {
        orr_pose offset = sheet->plan.offset;
        bool is_centred = orr_vec3_length(offset.position) == 0 &&
                          orr_vec3_length(orr_quat_imaginary(offset.rotation)) == 0;
        if (sheet->placed && sheet->used)
            orr_picture_add_decal(
                picture, &(orr_decal){sheet->vertices, sheet->chart.corners.count,
                                      sheet->color.color, sheet->finish.color, sheet->pose,
                                      orr_vec3_scale(sheet->plan.box, is_centred ? 0.5f : 0),
                                      orr_sheet_is_simple(sheet)});
    }
}

orr_texel_rect orr_sheet_tile_rect(const orr_sheet *sheet, uint32_t tile) {
    uint32_t across = sheet->plan.width / ORR_TILE;
    int32_t left = (int32_t)(tile % across * ORR_TILE), top = (int32_t)(tile / across * ORR_TILE);
    return (orr_texel_rect){left, top, left + ORR_TILE, top + ORR_TILE};
}

uint32_t orr_sheet_first_color(const orr_sheet *sheet) {
    for (uint32_t i = 0; i < sheet->plan.desc.layer_count; i++)
        if (sheet->styles[i].channel == ORR_CHANNEL_COLOR)
            return i;
    return ORR_MAX_PAINT_LAYERS;
}
