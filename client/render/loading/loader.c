#include "render/loading/loader.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/profiler.h"
#include "base/task.h"

#include <assert.h>
#include <stdatomic.h>

#define BUDGET ORR_MILLISECOND
#define READ_SLICE (256u << 10)

typedef struct scrap {
    void (*destroy)(void *thing);
    void *thing;
} scrap;

typedef ORR_ARRAY(scrap) bin;

struct orr_loader {
    orr_loader_host host;
    ORR_ARRAY(orr_load *) loads;
    uint32_t turn;
    _Atomic uint64_t reserved;

    // The worker takes all that are queued at once, or a level of many hulls would take a frame for
    // each. It gives them back one by one.
    orr_task *worker;
    ORR_ARRAY(orr_load *) batch;
    atomic_uint decoded;
    uint32_t collected;
    bin filling, emptying; // the second is the worker's
};

// The first slice makes room for all, since growing could copy what is there.
orr_asset_progress orr_asset_copy_slice(orr_bytes whole, size_t size, orr_writer *into) {
    size_t done = into->size, left = whole.size - done;
    memcpy(orr_write_space(into, left), whole.data + done, ORR_MIN(size, left));
    into->size = done + ORR_MIN(size, left);
    return size < left ? ORR_ASSET_PARTLY_READ : ORR_ASSET_READ;
}

orr_loader *orr_loader_create(const orr_loader_host *host) {
    orr_loader *loader = ORR_NEW(orr_loader);
    loader->host = *host;
    return loader;
}

void orr_loader_dispose(orr_loader *loader, void (*destroy)(void *thing), void *thing) {
    orr_array_push(&loader->filling, (scrap){destroy, thing});
}

static void empty(bin *scraps) {
    ORR_EACH (each, scraps)
        each->destroy(each->thing);
    scraps->count = 0;
}

void orr_loader_destroy(orr_loader *loader) {
    if (!loader)
        return;
    assert(!loader->loads.count);
    orr_loader_join(loader);
    orr_task_destroy(loader->worker);
    empty(&loader->filling);
    orr_array_free(&loader->filling);
    orr_array_free(&loader->emptying);
    orr_array_free(&loader->loads);
    orr_array_free(&loader->batch);
    free(loader);
}

void orr_loader_begin(orr_loader *loader, orr_load *load) {
    assert(load->state == ORR_LOAD_IDLE);
    load->state = !orr_asset_is_none(&load->asset) ? ORR_LOAD_READING
                  : load->decode                   ? ORR_LOAD_QUEUED
                                                   : ORR_LOAD_UPLOADING;
    orr_array_push(&loader->loads, load);
}

bool orr_loader_reserve(orr_loader *loader, orr_load *load, uint64_t size, orr_error *error) {
    if (atomic_fetch_add(&loader->reserved, size) + size <= ORR_LOADING_ROOM) {
        load->reserved += size;
        return true;
    }
    atomic_fetch_sub(&loader->reserved, size);
    return orr_fail(error, "the world's models and effects would take more than %d GiB",
                    (int)(ORR_LOADING_ROOM >> 30));
}

static void forget(orr_loader *loader, const orr_load *load) {
    for (uint32_t i = loader->loads.count; i-- > 0;)
        if (loader->loads.items[i] == load)
            orr_array_remove_swap(&loader->loads, i);
}

void orr_loader_cancel(orr_loader *loader, orr_load *load, void (*discard)(void *owner)) {
    if (load->state != ORR_LOAD_IDLE)
        forget(loader, load);
    if (load->state == ORR_LOAD_DECODING) {
        load->discard = discard;
        return;
    }
    load->state = ORR_LOAD_IDLE;
    atomic_fetch_sub(&loader->reserved, load->reserved);
    load->reserved = 0;
    if (load->bytes.data)
        orr_loader_dispose(loader, free, load->bytes.data);
    load->bytes = (orr_writer){0};
    discard(load->owner);
}

static void work(void *context) {
    orr_loader *loader = context;
    empty(&loader->emptying);
    for (uint32_t i = 0, count = loader->batch.count; i < count; i++) {
        orr_load *load = loader->batch.items[i];
        if (load->decode)
            load->decode(load->owner, orr_writer_bytes(&load->bytes), &load->fault);
        orr_writer_free(&load->bytes);
        atomic_store(&loader->decoded, i + 1);
    }
}

static void collect_decoded(orr_loader *loader) {
    while (loader->collected < atomic_load(&loader->decoded)) {
        orr_load *load = loader->batch.items[loader->collected++];
        load->state = ORR_LOAD_UPLOADING;
        if (load->discard)
            orr_loader_cancel(loader, load, load->discard);
    }
}

void orr_loader_join(orr_loader *loader) {
    if (loader->worker)
        orr_task_join(loader->worker);
    collect_decoded(loader);
}

static void hand_to_worker(orr_loader *loader) {
    if (loader->worker && orr_task_busy(loader->worker))
        return;
    collect_decoded(loader);
    loader->batch.count = loader->collected = 0;
    atomic_store(&loader->decoded, 0);
    ORR_EACH (load, &loader->loads) {
        if ((*load)->state == ORR_LOAD_QUEUED) {
            (*load)->state = ORR_LOAD_DECODING;
            orr_array_push(&loader->batch, *load);
        }
    }
    if (!loader->batch.count && !loader->filling.count)
        return;
    bin emptied = loader->emptying;
    loader->emptying = loader->filling;
    loader->filling = emptied;
    if (!loader->worker)
        loader->worker = orr_task_create("loading");
    orr_task_start(loader->worker, work, loader);
}

static void read_slice(const orr_loader_host *host, orr_load *load) {
    static const orr_load_state next[] = {[ORR_ASSET_ABSENT] = ORR_LOAD_AWAITING,
                                          [ORR_ASSET_PARTLY_READ] = ORR_LOAD_READING,
                                          [ORR_ASSET_READ] = ORR_LOAD_QUEUED};
    load->state = next[host->read_asset(host->context, load->asset, READ_SLICE, &load->bytes)];
}

static void upload_slice(orr_loader *loader, orr_load *load) {
    if (load->upload && !load->fault.text[0] && !load->upload(load->owner))
        return;
    forget(loader, load);
    load->state = ORR_LOAD_IDLE;
    if (load->finish)
        load->finish(load->owner);
}

// Says whether it did anything.
static bool do_slice(orr_loader *loader, orr_load *load) {
    switch (load->state) {
    case ORR_LOAD_READING:
    case ORR_LOAD_AWAITING:
        read_slice(&loader->host, load);
        return load->state != ORR_LOAD_AWAITING;
    case ORR_LOAD_UPLOADING:
        upload_slice(loader, load);
        return true;
    default:
        return false;
    }
}

static bool do_next_slice(orr_loader *loader) {
    for (uint32_t tried = 0; tried < loader->loads.count; tried++)
        if (do_slice(loader, loader->loads.items[loader->turn++ % loader->loads.count]))
            return true;
    return false;
}

void orr_loader_update(orr_loader *loader) {
    collect_decoded(loader);
    if (!loader->loads.count && !loader->filling.count)
        return;
    orr_span_begin("Loading");
    const orr_loader_host *host = &loader->host;
    orr_time deadline = host->clock(host->context) + BUDGET;
    while (do_next_slice(loader) && host->clock(host->context) < deadline)
        continue;
    hand_to_worker(loader);
    orr_span_end();
}
