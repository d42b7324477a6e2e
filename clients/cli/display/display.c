// `playfield display`: an IFF picture or a scene, through the chips, to a PNG.
#include <stdio.h>
#include <stdlib.h>

#include "clients/cli/display/output.h"
#include "proto/parse.h"
#include "proto/pictures/scene.h"
#include "sim/amiga/ilbm.h"
#include "sim/core/text_file.h"

enum { MAX_FILE_BYTES = 64 * 1024 * 1024, MARK_BYTES = 3 };

static const pf_flag flags[] = {
    {"output", "FILE", "the PNG to write; - is standard output", 'o'},
    {"scale", "N", "enlarge it 1 to 8 times (default: 1)"},
    {"frame", "N", "a scene's Nth frame, up to 8, which starts with what the Copper left"},
    {"budget", NULL, "draw who has each slot of a scene's bus, and print the shares"},
    {"json", NULL, "print as JSON its size, and its notes or what a scene reports"},
    {0},
};

typedef struct {
    uint8_t *rgb;
    int width, height;
    bool is_scene;
    pf_scene_options options;
    pf_scene_report report;
    pf_ilbm_report ilbm;
} picture;

static pf_status allocate(picture *shown, int width, int height, pf_error *error) {
    shown->width = width;
    shown->height = height;
    shown->rgb = malloc(3 * (size_t)width * height);
    return shown->rgb ? PF_OK : PF_FAIL_MEMORY(error);
}

static pf_status show_ilbm(const pf_buffer *bytes, picture *shown, pf_error *error) {
    pf_ilbm ilbm;
    pf_status status = pf_ilbm_read(&ilbm, bytes->data, bytes->size, error);
    if (status == PF_OK)
        status = allocate(shown, ilbm.width, ilbm.height, error);
    if (status == PF_OK)
        status = pf_ilbm_show(&ilbm, pf_chips_best_path(), shown->rgb, &shown->ilbm, error);
    pf_ilbm_free(&ilbm);
    return status;
}

static pf_status show_scene(const pf_buffer *bytes, picture *shown, pf_error *error) {
    pf_buffer text = {0};
    pf_arena arena = {0};
    const cJSON *scene = NULL;
    pf_status status = pf_text_decode(bytes->data, bytes->size, &text, error);
    if (status == PF_OK)
        status = pf_parse(pf_buffer_text(&text), text.size, &arena, &scene, error);
    if (status == PF_OK)
        status = allocate(shown, PF_BUDGET_WIDTH, PF_BUDGET_HEIGHT, error); // the largest;
    if (status == PF_OK)
        status = pf_scene_draw(scene, shown->options, shown->rgb, &shown->report, error);
    shown->width = shown->report.width;
    shown->height = shown->report.height;
    pf_arena_free(&arena);
    pf_buffer_free(&text);
    return status;
}

// A file's first character tells, after any byte order mark and space; failing that, its name.
static bool is_scene(const char *path, const pf_buffer *bytes) {
    for (size_t i = 0; i < bytes->size; i++) {
        char byte = bytes->data[i];
        if (byte == '{' || byte == 'F' || byte == 'C' || byte == 'L') // FORM, CAT or LIST
            return byte == '{';
        if (!strchr(" \t\r\n", byte) && (i >= MARK_BYTES || !strchr("\xEF\xBB\xBF\xFE\xFF", byte)))
            break;
    }
    return bytes->size && pf_output_ends_with(path, ".json");
}

static pf_status show_file(const char *path, picture *shown, pf_error *error) {
    pf_buffer bytes = {0};
    pf_status status = pf_file_read(path, MAX_FILE_BYTES, &bytes, error);
    if (status == PF_OK) {
        shown->is_scene = is_scene(path, &bytes);
        if ((shown->is_scene ? show_scene : show_ilbm)(&bytes, shown, error) != PF_OK)
            status = pf_file_blame(path, error);
    }
    pf_buffer_free(&bytes);
    return status;
}

static void write_ilbm_report(const pf_ilbm_report *report, pf_json *json) {
    pf_json_bool(json, "through_chips", report->through_chips);
    pf_json_array(json, "notes");
    for (int i = 0; i < report->note_count; i++)
        pf_json_string(json, NULL, report->notes[i]);
    pf_json_array_end(json);
}

static void print_json(const picture *shown, pf_output output) {
    pf_buffer text = {0};
    pf_json json = {.out = &text};
    pf_json_object(&json, NULL);
    pf_json_int(&json, "width", shown->width * output.scale);
    pf_json_int(&json, "height", shown->height * output.scale);
    if (shown->is_scene)
        pf_scene_write_report(&shown->report, &json);
    else
        write_ilbm_report(&shown->ilbm, &json);
    pf_json_object_end(&json);
    puts(pf_buffer_text(&text));
    pf_buffer_free(&text);
}

static void print_budget(const pf_budget *budget, FILE *to) {
    fprintf(to, "chip RAM  %6d bytes  %5.1f%%\n", pf_budget_bytes(budget),
            100.0 * pf_budget_bytes(budget) / PF_CHIP_BYTES);
    for (pf_bus_user user = 0; user < PF_BUS_USERS; user++)
        fprintf(to, "%-8s  %6llu slots  %5.1f%%\n", pf_budget_name(user),
                (unsigned long long)pf_budget_slots(budget, user), pf_budget_percent(budget, user));
    fprintf(to, "The blits %s in a fiftieth of a second.\n",
            budget->late_slots ? "do not fit" : "fit");
}

static pf_status run(const pf_args *args, pf_error *error) {
    const char *path = args->words[0];
    bool as_json = pf_args_has(args, "json");
    pf_output output;
    PF_TRY(pf_output_read(&output, args, error));
    if (as_json && strcmp(output.path, "-") == 0)
        return PF_FAIL(error, PF_INVALID, "output", "--json and -o - both need standard output");
    uint64_t frame = 0;
    PF_TRY(pf_args_number(args, "frame", 1, PF_MAX_SCENE_FRAME, &frame, error));
    picture shown = {.options = {pf_chips_best_path(), (int)frame, pf_args_has(args, "budget")}};
    pf_status status = show_file(path, &shown, error);
    if (status == PF_OK && !shown.is_scene && (frame || shown.options.budget))
        status = PF_FAIL(error, PF_INVALID, NULL, "--frame and --budget are for scenes only");
    if (status == PF_OK)
        status = pf_output_png(output, shown.rgb, shown.width, shown.height, error);
    for (int i = 0; status == PF_OK && i < shown.report.warning_count; i++)
        fprintf(stderr, "playfield: warning: %s\n", shown.report.warnings[i]);
    for (int i = 0; status == PF_OK && i < shown.ilbm.note_count; i++)
        fprintf(stderr, "playfield: note: %s\n", shown.ilbm.notes[i]);
    if (status == PF_OK && as_json)
        print_json(&shown, output);
    else if (status == PF_OK && shown.options.budget)
        print_budget(&shown.report.budget, strcmp(output.path, "-") == 0 ? stderr : stdout);
    free(shown.rgb);
    return status;
}

const pf_command pf_command_display = {
    .name = "display",
    .usage = "FILE -o OUT.png",
    .summary = "Show an IFF picture or a chip scene through the Amiga display model",
    .details = "FILE is an IFF picture (ILBM, PBM, ACBM, or an ANIM's first frame), shown at its\n"
               "own size; what the chips cannot show is decoded directly, with a note. Or it is a\n"
               "scene, which is JSON that loads chip RAM and writes registers, shown as the\n"
               "320 by 256 screen, or a larger one in high resolution, interlace or overscan.\n"
               "- is standard input.",
    .example = "playfield display docs/scenes/sunset.json -o sunset.png --scale 2",
    .min_words = 1,
    .max_words = 1,
    .flags = {flags},
    .run = run,
};
