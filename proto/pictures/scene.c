// Reads a scene into the chips. An error says where it is, as in "writes[3]: ...".
#include "proto/pictures/scene.h"

#include <ctype.h>
#include <stdlib.h>

#include "proto/base64.h"
#include "proto/fields.h"

#define REFUSE(...) PF_FAIL(error, PF_INVALID, NULL, __VA_ARGS__)

typedef struct {
    pf_chips *chips;
    pf_budget *budget;
    uint64_t blit_slots;
} loader;

static const pf_field scene_fields[] = {
    {"memory", PF_FIELD_ARRAY, "Blocks to load into chip RAM."},
    {"writes", PF_FIELD_ARRAY, "Pairs of a register's name and a value, in order."},
    {"overscan", PF_FIELD_BOOL, "Whether to show the border round the standard screen too."},
    {"blit_slots", PF_FIELD_INT,
     "For the budget: the slots of blits whose results are in `memory`.", .max = UINT32_MAX},
    {"note", PF_FIELD_STRING, "A comment."},
    {0},
};

static const pf_field block_fields[] = {
    {"at", PF_FIELD_ANY, "The address of its first byte.", .required = true},
    {"words", PF_FIELD_ARRAY, "Its 16-bit words."},
    {"base64", PF_FIELD_STRING, "Or its bytes."},
    {"note", PF_FIELD_STRING, "A comment."},
    {0},
};

// Reads "$2C81", "0x2C81", "%0110" or "-40", as an assembler would.
static bool read_spelt_number(const char *text, int64_t *number) {
    bool negative = *text == '-';
    text += negative;
    bool c_style = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    int base = *text == '$' || c_style ? 16 : *text == '%' ? 2 : 10;
    text += c_style ? 2 : base != 10;
    if (!*text)
        return false;
    for (*number = 0; *text; text++) {
        int mark = tolower((unsigned char)*text);
        int digit = isdigit(mark) ? mark - '0' : isxdigit(mark) ? mark - 'a' + 10 : base;
        if (digit >= base)
            return false;
        *number = pf_min(*number * base + digit, PF_MAX_JSON_INT);
    }
    *number *= negative ? -1 : 1;
    return true;
}

static pf_status read_number(const cJSON *value, const char *name, int64_t min, int64_t max,
                             int64_t *number, pf_error *error) {
    if (!cJSON_IsString(value))
        return pf_read_int(value, name, min, max, number, error);
    if (!read_spelt_number(value->valuestring, number))
        return pf_field_fail(value, name, "a number such as 11393, \"$2C81\" or \"0x2C81\"", error);
    if (*number < min || *number > max)
        return REFUSE("'%s' must be from %lld to %lld, not %.40s", name, (long long)min,
                      (long long)max, value->valuestring);
    return PF_OK;
}

typedef pf_status item_reader(const cJSON *item, void *context, pf_error *error);

static pf_status read_each(const cJSON *object, const char *name, item_reader *read, void *context,
                           pf_error *error) {
    const cJSON *list = pf_get(object, name), *item;
    int index = 0;
    cJSON_ArrayForEach (item, list) {
        pf_status status = read(item, context, error);
        if (status != PF_OK)
            return PF_FAIL(error, status, NULL, "%s[%d]: %s", name, index, error->message);
        index++;
    }
    return PF_OK;
}

static pf_status add_word(const cJSON *item, void *bytes, pf_error *error) {
    int64_t word = 0;
    PF_TRY(read_number(item, "word", INT16_MIN, UINT16_MAX, &word, error));
    pf_buffer_add(bytes, (uint8_t[]){(uint8_t)((uint64_t)word >> 8), (uint8_t)word}, 2);
    return PF_OK;
}

static pf_status read_block(const cJSON *block, int64_t *at, pf_buffer *bytes, pf_error *error) {
    if (!cJSON_IsObject(block))
        return pf_field_fail(block, "block", "an object with 'at' and 'words'", error);
    PF_TRY(pf_fields_check(block, block_fields, "field", error));
    PF_TRY(read_number(pf_get(block, "at"), "at", 0, PF_CHIP_BYTES - 1, at, error));
    const char *base64 = pf_get_string(block, "base64", NULL);
    if (!base64 == !pf_get(block, "words"))
        return REFUSE("a block needs either 'words' or 'base64'");
    if (!base64 && *at % 2)
        return REFUSE("'at' is %d, and words need an even address", (int)*at);
    PF_TRY(base64 ? pf_base64_read(base64, "base64", bytes, error)
                  : read_each(block, "words", add_word, bytes, error));
    if (bytes->failed)
        return PF_FAIL_MEMORY(error);
    if (bytes->size > (size_t)(PF_CHIP_BYTES - *at))
        return REFUSE("its %zu bytes from %d run past the end of chip RAM, at %d", bytes->size,
                      (int)*at, PF_CHIP_BYTES);
    return PF_OK;
}

static pf_status load_block(const cJSON *block, void *context, pf_error *error) {
    loader *into = context;
    pf_buffer bytes = {0};
    int64_t at = 0;
    pf_status status = read_block(block, &at, &bytes, error);
    if (status == PF_OK && bytes.size)
        memcpy(into->chips->ram + at, bytes.data, bytes.size);
    for (size_t byte = 0; status == PF_OK && byte < bytes.size; byte++)
        pf_budget_touch(into->budget, (uint32_t)(at + byte));
    pf_buffer_free(&bytes);
    return status;
}

static pf_status check_defined(const pf_chips *chips, const char *by, pf_error *error) {
    if (chips->reg.quirks & PF_QUIRK_SEVEN_PLANES)
        return REFUSE("%sBPLCON0 asks for 7 planes, and the chips have 0 to 6", by);
    if (chips->reg.quirks & PF_QUIRK_PRIORITY)
        return REFUSE("%sBPLCON2 has a priority code of 5 to 7, and only 0 to 4 are defined", by);
    return PF_OK;
}

static pf_status make_write(const cJSON *pair, void *context, pf_error *error) {
    if (!cJSON_IsArray(pair) || cJSON_GetArraySize(pair) != 2 || !cJSON_IsString(pair->child))
        return REFUSE("a write is a register's name and a value, as in [\"COLOR00\", \"$F80\"]");
    const char *name = pair->child->valuestring;
    pf_register target;
    int64_t value = 0;
    PF_TRY(pf_register_find(name, &target, error));
    PF_TRY(read_number(pair->child->next, name, target.is_pointer ? INT32_MIN : INT16_MIN,
                       target.is_pointer ? UINT32_MAX : UINT16_MAX, &value, error));
    loader *into = context;
    const pf_blitter *blitter = &into->chips->reg.blitter;
    uint32_t blitted = blitter->words;
    if (target.is_pointer)
        pf_chips_write_pointer(into->chips, target.offset, (uint32_t)value);
    else
        pf_chips_write(into->chips, target.offset, (uint16_t)value);
    if (blitter->words != blitted)
        into->blit_slots += pf_blitter_slots(blitter);
    return check_defined(into->chips, "", error);
}

static pf_status load(const cJSON *scene, loader *into, pf_error *error) {
    if (!cJSON_IsObject(scene))
        return pf_field_fail(scene, "scene", "an object with 'memory' and 'writes'", error);
    PF_TRY(pf_fields_check(scene, scene_fields, "field", error));
    into->blit_slots = (uint64_t)pf_get_int(scene, "blit_slots", 0);
    PF_TRY(read_each(scene, "memory", load_block, into, error));
    return read_each(scene, "writes", make_write, into, error);
}

// Whether the window, as the frame left it, shows planes outside the standard screen.
static bool overscans(const pf_registers *reg) {
    return reg->dmacon & PF_DMA_PLANES && reg->diwstrt &&
           (pf_window_first_x(reg) < PF_SCREEN_FIRST_X ||
            pf_window_end_x(reg) > PF_SCREEN_FIRST_X + PF_SCREEN_WIDTH ||
            pf_window_first_line(reg) < PF_SCREEN_FIRST_LINE ||
            pf_window_end_line(reg) > PF_SCREEN_FIRST_LINE + PF_SCREEN_HEIGHT);
}

static void make_report(pf_chips *chips, pf_frame_format format, pf_scene_report *report) {
    const pf_registers *reg = &chips->reg;
    const struct {
        bool applies;
        const char *text;
    } warnings[PF_MAX_SCENE_WARNINGS] = {
        {reg->blitter.dropped, "blits past 4 million words were dropped"},
        {reg->blitter.waiting, "a blit never ran: set DMACON's bits $8240 before BLTSIZE"},
        {reg->quirks & PF_QUIRK_COPPER_HALTED,
         "the Copper halted at a MOVE to a register that it may not write"},
        {reg->quirks & PF_QUIRK_BUSY_BLITTER,
         "the Copper wrote to the blitter during a blit, which is not modelled exactly: WAIT for "
         "it first, with bit 15 of the second word clear"},
        {reg->quirks & PF_QUIRK_FETCH_LIMITS,
         "a fetch that starts before $18 or outlasts its line is not modelled, and was cut short"},
        {reg->quirks & PF_QUIRK_PLANE_DATA, "writes to BPLnDAT are not modelled exactly: the "
                                            "Copper's may show a word late, and others do nothing"},
        {reg->quirks & PF_QUIRK_BROKEN_FETCH, "the planes' DMA or resolution was switched in the "
                                              "middle of a fetch, which is not modelled exactly"},
        {reg->quirks & PF_QUIRK_SHIFTED_DATA,
         "a shift of BLTBDAT, with channel B off, is not modelled exactly"},
        {reg->quirks & PF_QUIRK_HIRES_PLANES,
         "high resolution has at most 4 planes, so none were shown"},
        {reg->quirks & PF_QUIRK_HAM_AND_DUAL,
         "HAM with dual playfields is not modelled, so its bit was ignored"},
        {!format.overscan && overscans(reg),
         "the window is larger than the standard screen: \"overscan\": true shows the rest"},
    };
    report->collisions = pf_chips_read(chips, PF_CLXDAT);
    report->dropped_blits = reg->blitter.dropped;
    for (size_t i = 0; i < PF_COUNT(warnings); i++)
        if (warnings[i].applies)
            report->warnings[report->warning_count++] = warnings[i].text;
}

// Only running a Copper list tells its modes, so a frame that turns out larger is run again.
static pf_frame_format run(pf_chips *chips, pf_chips *spare, bool overscan, uint8_t *rgb,
                           pf_budget *budget) {
    *spare = *chips;
    pf_frame_format format = {.overscan = overscan};
    pf_frame_draw(chips, format, rgb, budget);
    format.hires = chips->reg.quirks & PF_QUIRK_HIRES;
    format.interlaced = chips->reg.quirks & PF_QUIRK_INTERLACE;
    if (format.hires || format.interlaced) {
        *chips = *spare;
        pf_frame_draw(chips, format, rgb, budget);
    }
    return format;
}

static pf_status draw(const cJSON *scene, pf_scene_options options, pf_chips *chips,
                      pf_chips *spare, uint8_t *rgb, pf_scene_report *report, pf_error *error) {
    loader into = {chips, &report->budget};
    PF_TRY(load(scene, &into, error));
    chips->detect_collisions = true;
    pf_frame_format format = {.overscan = pf_get_bool(scene, "overscan", false)};
    for (int frame = 0; frame < pf_max(options.frame, 1); frame++)
        format = run(chips, spare, format.overscan, rgb, &report->budget);
    for (uint32_t address = 0; address < PF_CHIP_BYTES; address += 2)
        if (pf_chips_peek(chips, address)) // such as what blits left
            pf_budget_touch(&report->budget, address);
    pf_budget_add_blits(&report->budget, into.blit_slots);
    if (options.budget)
        pf_budget_draw(&report->budget, rgb);
    report->width = options.budget ? PF_BUDGET_WIDTH : pf_frame_width(format);
    report->height = options.budget ? PF_BUDGET_HEIGHT : pf_frame_height(format);
    make_report(chips, format, report);
    return check_defined(chips, "in the Copper list, ", error);
}

pf_status pf_scene_draw(const cJSON *scene, pf_scene_options options, uint8_t *rgb,
                        pf_scene_report *report, pf_error *error) {
    *report = (pf_scene_report){0};
    pf_chips *chips = pf_chips_create(options.path), *spare = pf_chips_create(options.path);
    pf_status status = chips && spare ? draw(scene, options, chips, spare, rgb, report, error)
                                      : PF_FAIL_MEMORY(error);
    free(chips);
    free(spare);
    return status == PF_INVALID ? PF_FAIL(error, status, "scene", "%s", error->message) : status;
}

void pf_scene_write_report(const pf_scene_report *report, pf_json *json) {
    pf_json_int(json, "collisions", report->collisions);
    pf_json_int(json, "dropped_blits", report->dropped_blits);
    pf_json_array(json, "warnings");
    for (int i = 0; i < report->warning_count; i++)
        pf_json_string(json, NULL, report->warnings[i]);
    pf_json_array_end(json);
    pf_json_object(json, "budget");
    pf_json_int(json, "chip_bytes", pf_budget_bytes(&report->budget));
    pf_json_bool(json, "fits", !report->budget.late_slots);
    pf_json_object(json, "slots");
    for (pf_bus_user user = 0; user < PF_BUS_USERS; user++)
        pf_json_int(json, pf_budget_name(user), (int64_t)pf_budget_slots(&report->budget, user));
    pf_json_object_end(json);
    pf_json_object_end(json);
}
