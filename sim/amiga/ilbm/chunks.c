// An IFF file is a tree. A FORM of a picture's type holds its chunks; CAT, LIST and FORM ANIM hold
// more such groups; and a PROP gives chunks to the FORMs that follow it in its LIST.
#include "sim/amiga/ilbm/chunks.h"

#include <stdio.h>
#include <string.h>

enum { ID_BYTES = 4, CHUNK_HEAD_BYTES = 8, GROUP_HEAD_BYTES = 12, MAX_DEPTH = 16, NAME_SIZE = 64 };

#define PICTURE_TYPES "ILBM, PBM, ACBM and ANIM"

// What a group takes from those around it.
typedef struct {
    pf_iff_chunks properties[PF_IFF_PICTURE_TYPES];
    bool animated;
    int depth;
} scope;

typedef struct {
    const uint8_t *end; // of the file
    pf_iff_chunks *first;
    int count;
    bool bodiless;             // `first` is a FORM with no pixels, for want of a better one
    const uint8_t *other_type; // of the first FORM that is no picture
} search;

static bool is(const uint8_t *at, const char *id) {
    return memcmp(at, id, ID_BYTES) == 0;
}

static bool is_group(const uint8_t *head) {
    return is(head, "FORM") || is(head, "CAT ") || is(head, "LIST");
}

// An id, fit to be quoted.
static const char *printable(const uint8_t *at, char id[ID_BYTES + 1]) {
    for (int i = 0; i < ID_BYTES; i++)
        id[i] = (char)(at[i] >= ' ' && at[i] <= '~' ? at[i] : '?');
    id[ID_BYTES] = 0;
    return id;
}

// A FORM's type, with what it is if that is well known.
static const char *describe(const uint8_t *type, char name[NAME_SIZE]) {
    static const char *const known[][2] = {
        {"8SVX", "a sound"},          {"16SV", "a sound"},
        {"AIFF", "a sound"},          {"AIFC", "a sound"},
        {"SMUS", "a musical score"},  {"FTXT", "text"},
        {"RGBN", "an Impulse image"}, {"RGB8", "an Impulse image"},
        {"DEEP", "a TVPaint image"},  {"TVPP", "a TVPaint project"},
        {"IMAG", "a CD-i image"},     {"RGFX", "a graphics-card image"},
    };
    char id[ID_BYTES + 1];
    snprintf(name, NAME_SIZE, "'%s'", printable(type, id));
    for (size_t i = 0; i < PF_COUNT(known); i++)
        if (is(type, known[i][0]))
            snprintf(name, NAME_SIZE, "'%s' (%s)", known[i][0], known[i][1]);
    return name;
}

static bool find_type(const uint8_t *id, pf_iff_type *type) {
    *type = is(id, "PBM ") ? PF_IFF_PBM : is(id, "ACBM") ? PF_IFF_ACBM : PF_IFF_ILBM;
    return *type != PF_IFF_ILBM || is(id, "ILBM");
}

// The size that a chunk claims, with its head.
static size_t stated_size(const uint8_t *head) {
    return (size_t)pf_iff_u32(head + ID_BYTES) + CHUNK_HEAD_BYTES;
}

static void skip_chunk(pf_iff_span *rest) {
    size_t size = stated_size(rest->bytes);
    pf_iff_skip(rest, size + size % 2);
}

bool pf_iff_take(pf_iff_span *rest, const char *id, pf_iff_span *chunk) {
    if (rest->size < CHUNK_HEAD_BYTES || !is(rest->bytes, id) ||
        stated_size(rest->bytes) > rest->size)
        return false;
    *chunk = (pf_iff_span){rest->bytes + CHUNK_HEAD_BYTES, pf_iff_u32(rest->bytes + ID_BYTES)};
    skip_chunk(rest);
    return true;
}

// The chunks inside the group at the start of `rest`, as far as `rest` goes.
static pf_iff_span contents(pf_iff_span rest) {
    rest.size = (size_t)pf_min((int64_t)rest.size, (int64_t)stated_size(rest.bytes));
    pf_iff_skip(&rest, GROUP_HEAD_BYTES);
    return rest;
}

static pf_status check_whole(const search *at, const uint8_t *group, pf_error *error) {
    char id[ID_BYTES + 1];
    size_t left = (size_t)(at->end - group);
    if (stated_size(group) > left + 1) // some lack the last pad byte
        return PF_IFF_REFUSE("the file is cut off: its %.*s has %zu of its %zu bytes",
                             is(group, "CAT ") ? 3 : 4, printable(group, id), left,
                             stated_size(group));
    return PF_OK;
}

static pf_iff_span *place_for(pf_iff_chunks *chunks, const uint8_t *id) {
    const struct {
        const char *id;
        pf_iff_span *place;
    } places[] = {
        {"BMHD", &chunks->bmhd},
        {"CMAP", &chunks->cmap},
        {"CAMG", &chunks->camg},
        {"DCOL", &chunks->dcol},
        {"SHAM", &chunks->sham},
        {"CTBL", &chunks->ctbl},
        {"BEAM", &chunks->ctbl},
        {"PCHG", &chunks->pchg},
        {chunks->type == PF_IFF_ACBM ? "ABIT" : "BODY", &chunks->body},
    };
    for (size_t i = 0; i < PF_COUNT(places); i++)
        if (is(id, places[i].id))
            return places[i].place;
    return NULL;
}

// Adds the chunks of a FORM or a PROP. Some writers state too small a size for the group, so its
// last chunk may run on past it.
static pf_status collect(const search *at, pf_iff_span group, pf_iff_chunks *chunks,
                         pf_error *error) {
    char id[ID_BYTES + 1];
    PF_TRY(check_whole(at, group.bytes, error));
    for (pf_iff_span rest = contents(group); rest.size >= CHUNK_HEAD_BYTES; skip_chunk(&rest)) {
        pf_iff_span chunk = {rest.bytes + CHUNK_HEAD_BYTES, pf_iff_u32(rest.bytes + ID_BYTES)};
        size_t left = (size_t)(at->end - chunk.bytes);
        if (chunk.size > left)
            return PF_IFF_REFUSE("the file is cut off: its %s chunk has %zu of its %zu bytes",
                                 printable(rest.bytes, id), left, chunk.size);
        pf_iff_span *place = place_for(chunks, rest.bytes);
        if (place && (place != &chunks->camg || chunk.size >= 4))
            *place = chunk;
    }
    return PF_OK;
}

// A FORM with no pixels is only a palette, unless it is a frame.
static pf_status visit_picture(search *at, pf_iff_span form, pf_iff_chunks chunks,
                               pf_error *error) {
    PF_TRY(collect(at, form, &chunks, error));
    if (!at->count) {
        *at->first = chunks;
        at->bodiless = !chunks.body.bytes;
    }
    at->count += chunks.body.bytes || chunks.animated;
    return PF_OK;
}

// Visits the chunk at the start of `rest`. A PROP adds to `outer`.
static pf_status visit(search *at, pf_iff_span rest, scope *outer, pf_error *error) {
    const uint8_t *head = rest.bytes, *id = head + CHUNK_HEAD_BYTES;
    pf_iff_type type;
    if (find_type(id, &type) && (is(head, "FORM") || is(head, "PROP"))) {
        pf_iff_chunks *properties = &outer->properties[type];
        properties->type = type;
        properties->animated = outer->animated;
        return is(head, "PROP") ? collect(at, rest, properties, error)
                                : visit_picture(at, rest, *properties, error);
    }
    if (!is_group(head))
        return PF_OK;
    if (is(head, "FORM") && !is(id, "ANIM")) {
        at->other_type = at->other_type ? at->other_type : id;
        return PF_OK;
    }
    if (outer->depth == MAX_DEPTH)
        return PF_IFF_REFUSE("it has groups inside groups, more than %d deep", MAX_DEPTH);
    scope inner = *outer;
    inner.animated |= is(head, "FORM");
    inner.depth++;
    for (rest = contents(rest); rest.size >= GROUP_HEAD_BYTES; skip_chunk(&rest))
        PF_TRY(visit(at, rest, &inner, error));
    return check_whole(at, head, error);
}

static pf_status refuse_type(const uint8_t *type, pf_error *error) {
    char name[NAME_SIZE];
    return PF_IFF_REFUSE("an IFF file of type %s, and only " PICTURE_TYPES " can be shown",
                         describe(type, name));
}

static pf_status check_start(pf_iff_span file, pf_error *error) {
    static const char *const starts[] = {"FORM", "CAT ", "LIST", "FOR4", "FOR8"};
    if (!file.size)
        return PF_IFF_REFUSE("the file is empty");
    bool known = false;
    for (size_t i = 0; i < PF_COUNT(starts); i++)
        known |= memcmp(file.bytes, starts[i], pf_min((int64_t)file.size, ID_BYTES)) == 0;
    if (file.size >= ID_BYTES && is(file.bytes, "PP20"))
        return PF_IFF_REFUSE("it is packed with PowerPacker, and must be unpacked first");
    if (!known)
        return PF_IFF_REFUSE("not an IFF picture: it does not start with FORM, CAT or LIST");
    if (file.size < GROUP_HEAD_BYTES)
        return PF_IFF_REFUSE("the file is cut off inside its header");
    if (!is_group(file.bytes))
        return PF_IFF_REFUSE("an IFF file of Maya's kind (%.4s), and only " PICTURE_TYPES
                             " can be shown",
                             (const char *)file.bytes);
    return PF_OK;
}

pf_status pf_iff_find(pf_iff_span file, pf_iff_chunks *first, int *count, pf_error *error) {
    PF_TRY(check_start(file, error));
    search at = {.end = file.bytes + file.size, .first = first};
    pf_status status = visit(&at, file, &(scope){0}, error);
    *count = at.count;
    if (at.count) // damage after the first picture does not spoil it
        return PF_OK;
    if (status != PF_OK || at.bodiless)
        return status;
    return at.other_type ? refuse_type(at.other_type, error)
                         : PF_IFF_REFUSE("it is a group of IFF files with nothing in it");
}
