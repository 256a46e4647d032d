// The models and geometry that a world needs: from the cache folder if they are there, and else
// from the daemon. A file is named by its hash alone, so a daemon never chooses a path.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/map.h"
#include "physics/collision/geometry.h"
#include "proto/messages.h"

#define ORR_MAX_ASSET_TOTAL (UINT64_C(2) << 30) // bytes, for one world

typedef struct orr_stored_asset {
    orr_asset asset;
    uint32_t size;
    orr_writer bytes; // as many as have come
    bool offered;     // by the present world
    bool is_geometry;
    orr_geometry *geometry;
} orr_stored_asset;

// All zeros is empty. Set the first two before the first offer.
typedef struct orr_downloads {
    const char *folder;   // borrowed; may be NULL
    bool builds_geometry; // to predict with

    ORR_ARRAY(orr_stored_asset) stored;
    orr_map indices;
    uint64_t offered_bytes;
    uint64_t download_done, download_total;
    uint32_t geometry_missing;
} orr_downloads;

typedef enum orr_asset_progress {
    ORR_ASSET_INVALID, // the error says why
    ORR_ASSET_PARTIAL,
    ORR_ASSET_COMPLETE,
} orr_asset_progress;

// Call when a world is announced, and the second once it has offered all that it has. What both
// worlds use is kept, whole or in part.
void orr_downloads_begin_world(orr_downloads *assets);
void orr_downloads_drop_unused(orr_downloads *assets);

// If the result is ORR_ASSET_PARTIAL, request the asset from `*offset` on.
orr_asset_progress orr_downloads_offer(orr_downloads *assets, const orr_asset_part *offer,
                                       uint32_t *offset, orr_error *error);
orr_asset_progress orr_downloads_receive(orr_downloads *assets, const orr_asset_part *part,
                                         orr_error *error);

// NULL unless all of it is here.
const orr_stored_asset *orr_downloads_find(const orr_downloads *assets, orr_asset asset);

void orr_downloads_free(orr_downloads *assets);
