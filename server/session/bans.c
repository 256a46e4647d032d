// The file is {"version": 1, "bans": [{"name", "key", "subject", "reason"}, …]}.
#include "session/bans.h"

#include <jansson.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    VERSION = 1,
    LARGEST_FILE = 32 << 20
};

struct orr_bans {
    char *path;
    json_t *list;
};

static bool unpack(json_t *entry, orr_ban *ban) {
    *ban = (orr_ban){"", "", "", ""};
    return entry && json_unpack(entry, "{s?s,s?s,s?s,s?s}", "name", &ban->name, "key", &ban->key,
                                "subject", &ban->subject, "reason", &ban->reason) == 0;
}

static bool adopt(orr_bans *bans, json_t *root, orr_error *error) {
    json_t *list = json_object_get(root, "bans");
    if (json_integer_value(json_object_get(root, "version")) != VERSION || !json_is_array(list))
        return orr_fail(error, "%s: expected \"version\": %d and a list of \"bans\"", bans->path,
                        VERSION);
    if (json_array_size(list) > ORR_MAX_BANS)
        return orr_fail(error, "%s: more than %d bans", bans->path, ORR_MAX_BANS);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!unpack(json_array_get(list, i), &(orr_ban){0}))
            return orr_fail(error, "%s: ban %zu is not an object of texts", bans->path, i + 1);
    return json_array_extend(bans->list, list) == 0;
}

static bool load(orr_bans *bans, orr_error *error) {
    orr_writer text = {0};
    bool loaded = orr_file_read(bans->path, LARGEST_FILE, &text, error);
    if (loaded) {
        size_t mark = orr_text_mark_size(text.data, text.size);
        json_error_t fault;
        json_t *root = json_loadb((const char *)text.data + mark, text.size - mark, 0, &fault);
        loaded = root ? adopt(bans, root, error)
                      : orr_fail(error, "%s:%d:%d: %s", bans->path, fault.line, fault.column,
                                 fault.text);
        json_decref(root);
    }
    orr_writer_free(&text);
    return loaded;
}

// Takes ownership of `list`, and makes it the present one once it is safely written.
static bool replace(orr_bans *bans, json_t *list, orr_error *error) {
    json_t *root = json_pack("{si,sO}", "version", VERSION, "bans", list);
    char *text = json_dumps(root, JSON_INDENT(2));
    orr_bytes contents = {(const uint8_t *)text, strlen(text)};
    bool written = !bans->path || orr_file_replace(bans->path, contents, 0600, error);
    free(text);
    json_decref(root);
    json_decref(written ? bans->list : list);
    if (written)
        bans->list = list;
    return written;
}

orr_bans *orr_bans_open(const char *path, orr_error *error) {
    orr_bans *bans = ORR_NEW(orr_bans);
    *bans = (orr_bans){orr_text_duplicate(path), json_array()};
    if (!path || !orr_file_exists(path) || load(bans, error))
        return bans;
    orr_bans_close(bans);
    return NULL;
}

void orr_bans_close(orr_bans *bans) {
    if (!bans)
        return;
    json_decref(bans->list);
    free(bans->path);
    free(bans);
}

bool orr_bans_at(const orr_bans *bans, size_t index, orr_ban *ban) {
    return unpack(json_array_get(bans->list, index), ban);
}

static bool names(const char *field, const char *who) {
    return *field && strcmp(field, who) == 0;
}

const char *orr_bans_reason(const orr_bans *bans, const orr_identity *identity) {
    orr_ban ban;
    for (size_t i = 0; orr_bans_at(bans, i, &ban); i++)
        if (names(ban.key, identity->key) || names(ban.subject, identity->subject))
            return ban.reason;
    return NULL;
}

bool orr_bans_add(orr_bans *bans, const orr_identity *identity, const char *reason,
                  orr_error *error) {
    if (json_array_size(bans->list) >= ORR_MAX_BANS)
        return orr_fail(error, "there are %d bans already", ORR_MAX_BANS);
    char clean[200];
    orr_text_clean(clean, sizeof clean, reason);
    json_t *list = json_copy(bans->list);
    json_array_append_new(list,
                          json_pack("{ss,ss,ss,ss}", "name", identity->name, "key", identity->key,
                                    "subject", identity->subject, "reason", clean));
    return replace(bans, list, error);
}

bool orr_bans_remove(orr_bans *bans, const char *who, orr_error *error) {
    json_t *list = json_array();
    orr_ban ban;
    for (size_t i = 0; orr_bans_at(bans, i, &ban); i++)
        if (!names(ban.key, who) && !names(ban.subject, who) && !names(ban.name, who))
            json_array_append(list, json_array_get(bans->list, i));
    if (json_array_size(list) < json_array_size(bans->list))
        return replace(bans, list, error);
    json_decref(list);
    return orr_fail(error, "nobody with the key, subject or name \"%s\" is banned", who);
}
