// Plays a replay again, and draws the steps that were asked for.
#include "clients/cli/display/render.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "clients/cli/display/output.h"
#include "clients/cli/output_file.h"
#include "clients/cli/progress.h"
#include "proto/pictures/frame_scene.h"
#include "proto/pictures/gif.h"
#include "proto/pictures/y4m.h"
#include "sim/amiga/renderer.h"
#include "sim/core/playback.h"

enum { STEP_DIGITS = 6, MAX_DIGITS = 20, MAX_FPS = 1000, TURNS_PER_SECOND = 2 };
enum { AS_SEEN_LEAST_MS = 40 };  // 25 pictures a second look smooth, in half the bytes
enum { LAST_PICTURE_MS = 1500 }; // a GIF rests on the end of a game before it starts again

typedef enum { PNG, GIF, Y4M, SCENE, FORMATS } render_format;
static const char *const format_names[FORMATS] = {"png", "gif", "y4m", "scene"};

#define REFUSE(flag, ...) PF_FAIL(error, PF_INVALID, flag, __VA_ARGS__)

const pf_flag pf_render_flags[] = {
    {"from", "N", "render: the first step of a range (default: 0)"},
    {"to", "N", "render: its last step (default: the last)"},
    {"every", "N", "render: only each Nth step of it"},
    {"format", "FORMAT", "render: png, gif, y4m or scene (default: by the name of --output)"},
    {"fps", "N", "render: the steps a second of a GIF or video (default: the game's own speed)"},
    {"scale", "N", "render: enlarge 1 to 8 times (default: 1)"},
    {0},
};

// Numbered files are named: prefix, the step in `digits` digits, suffix.
typedef struct {
    char prefix[PATH_MAX];
    int digits;
    const char *suffix;
} numbering;

typedef struct {
    pf_output output;
    uint64_t from, to, every, fps;
    render_format format;
    bool numbered;
    bool as_seen; // with the pictures between the steps, each for its own time
    numbering names;
    FILE *stream; // a GIF's or a video's
    pf_buffer pending;
    pf_gif *gif;
    pf_renderer *renderer;
    pf_progress progress;
    pf_playback playback;
    pf_picture picture;
    uint8_t rgb[PF_RGB_BYTES];
} render_plan;

// Finds a place for the number that is written as printf's, such as %05d.
static bool read_pattern(numbering *names, const char *path) {
    for (const char *mark = strchr(path, '%'); mark; mark = strchr(mark + 1, '%')) {
        const char *end = mark + 1 + strspn(mark + 1, "0123456789");
        if (*end == 'd') {
            snprintf(names->prefix, sizeof names->prefix, "%.*s", (int)(mark - path), path);
            names->digits = (int)pf_min(strtol(mark + 1, NULL, 10), MAX_DIGITS);
            names->suffix = end + 1;
            return true;
        }
    }
    return false;
}

static bool is_folder(const char *path) {
    struct stat found;
    return pf_output_ends_with(path, "/") || (stat(path, &found) == 0 && S_ISDIR(found.st_mode));
}

// NAME.png becomes NAME-000012.png, and anything else is a folder for 000012.png.
static pf_status plan_names(numbering *names, const char *path, const char *suffix,
                            pf_error *error) {
    if (read_pattern(names, path))
        return PF_OK;
    *names = (numbering){.digits = STEP_DIGITS, .suffix = suffix};
    if (pf_output_ends_with(path, suffix)) {
        snprintf(names->prefix, sizeof names->prefix, "%.*s-", (int)(strlen(path) - strlen(suffix)),
                 path);
        return PF_OK;
    }
    snprintf(names->prefix, sizeof names->prefix, "%s/", path);
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        return PF_FAIL(error, PF_IO, NULL, "cannot make the folder %s: %s", path, strerror(errno));
    return PF_OK;
}

// Whether all the steps go into one file.
static bool is_moving(const render_plan *plan) {
    return plan->format == GIF || plan->format == Y4M;
}

static pf_status read_format(render_plan *plan, const pf_args *args, bool ranged, pf_error *error) {
    const char *path = plan->output.path;
    bool piped = strcmp(path, "-") == 0;
    static const char *const others[] = {".mp4", ".mkv", ".webm", ".avi", ".mov", ".jpg"};
    for (size_t i = 0; i < PF_COUNT(others); i++)
        if (pf_output_ends_with(path, others[i]))
            return REFUSE("output",
                          "only PNG, GIF and Y4M are written; for %s, use "
                          "`--format y4m -o - | ffmpeg -i - -vf " PF_Y4M_FFMPEG_TAGS " %s`",
                          others[i], path);
    bool looks_like_video = pf_output_ends_with(path, ".y4m") || (piped && ranged);
    render_format usual = pf_output_ends_with(path, ".gif")    ? GIF
                          : pf_output_ends_with(path, ".json") ? SCENE
                          : looks_like_video                   ? Y4M
                                                               : PNG;
    const char *format = pf_args_text(args, "format", format_names[usual]);
    while (plan->format < FORMATS && strcmp(format, format_names[plan->format]) != 0)
        plan->format++;
    if (plan->format == FORMATS)
        return REFUSE("format", "--format must be png, gif, y4m or scene, not '%s'", format);
    if (plan->format == SCENE && pf_args_has(args, "scale"))
        return REFUSE("scale", "a scene has no scale: give --scale to `playfield display`");
    if (!is_moving(plan) && pf_args_has(args, "fps"))
        return REFUSE("fps", "--fps is for video: name the output NAME.gif or NAME.y4m");
    plan->numbered =
        !is_moving(plan) && (ranged || is_folder(path) || read_pattern(&plan->names, path));
    if (plan->numbered && piped)
        return REFUSE("output", "numbered files need a name or a folder, not standard output");
    return pf_args_number(args, "fps", 1, MAX_FPS, &plan->fps, error);
}

static pf_status read_plan(render_plan *plan, const pf_replay *replay, const pf_args *args,
                           pf_error *error) {
    bool ranged =
        pf_args_has(args, "from") || pf_args_has(args, "to") || pf_args_has(args, "every");
    bool single = pf_args_has(args, "step");
    if (ranged && single)
        return REFUSE("step", "give --step for one picture, or --from and --to for a range");
    PF_TRY(pf_output_read(&plan->output, args, error));
    PF_TRY(read_format(plan, args, ranged, error));
    plan->to = replay->ticks;
    plan->every = 1;
    PF_TRY(pf_args_number(args, single ? "step" : "to", 0, replay->ticks, &plan->to, error));
    PF_TRY(pf_args_number(args, "from", 0, plan->to, &plan->from, error));
    PF_TRY(pf_args_number(args, "every", 1, PF_MAX_RECORDED_TICKS, &plan->every, error));
    if (single || (!is_moving(plan) && !plan->numbered))
        plan->from = plan->to;
    plan->as_seen = plan->format == GIF && plan->every == 1 && !plan->fps;
    return PF_OK;
}

static pf_status cannot_write(const render_plan *plan, pf_error *error) {
    return PF_FAIL(error, PF_IO, NULL, "cannot write %s: %s", plan->output.path, strerror(errno));
}

static int steps_per_second(const pf_game *game) {
    return game->ticks_per_second ? game->ticks_per_second : TURNS_PER_SECOND;
}

static pf_status open_stream(render_plan *plan, const pf_game *game, pf_error *error) {
    int width = PF_SCREEN_WIDTH * plan->output.scale,
        height = PF_SCREEN_HEIGHT * plan->output.scale;
    if (plan->format == Y4M)
        pf_y4m_start(&plan->pending, width, height,
                     plan->fps ? (int)plan->fps : steps_per_second(game),
                     plan->fps ? 1 : (int)plan->every);
    else if (!(plan->gif = pf_gif_open(&plan->pending, width, height,
                                       plan->as_seen ? AS_SEEN_LEAST_MS : PF_GIF_LEAST_MS)))
        return PF_FAIL_MEMORY(error);
    return pf_file_create(plan->output.path, &plan->stream, error);
}

static pf_status write_pending(render_plan *plan, pf_error *error) {
    if (plan->pending.failed)
        return PF_FAIL_MEMORY(error);
    size_t size = plan->pending.size;
    plan->pending.size = 0;
    bool written = fwrite(plan->pending.data, 1, size, plan->stream) == size;
    return written && fflush(plan->stream) == 0 ? PF_OK : cannot_write(plan, error);
}

// Only a GIF's frames differ in length.
static pf_status stream_frame(render_plan *plan, double hold_ms, pf_error *error) {
    int scale = plan->output.scale;
    uint8_t *large = pf_output_enlarge(plan->rgb, PF_SCREEN_WIDTH, PF_SCREEN_HEIGHT, scale);
    pf_status status = large ? PF_OK : PF_FAIL_MEMORY(error);
    if (large && plan->format == GIF)
        status = pf_gif_add(plan->gif, large, hold_ms, error);
    else if (large)
        pf_y4m_add(&plan->pending, large, PF_SCREEN_WIDTH * scale, PF_SCREEN_HEIGHT * scale);
    free(large);
    return status == PF_OK ? write_pending(plan, error) : status;
}

static pf_status write_still(render_plan *plan, const pf_game *game, const void *view,
                             uint64_t step, pf_error *error) {
    char name[2 * PATH_MAX];
    pf_output output = plan->output;
    if (plan->numbered) {
        snprintf(name, sizeof name, "%s%0*d%s", plan->names.prefix, plan->names.digits, (int)step,
                 plan->names.suffix);
        output.path = name;
    }
    if (plan->format == PNG)
        return pf_output_png(output, plan->rgb, PF_SCREEN_WIDTH, PF_SCREEN_HEIGHT, error);
    plan->pending.size = 0;
    PF_TRY(pf_frame_scene_write(game, view, &plan->pending, error));
    return pf_file_write(output.path, plan->pending.data, plan->pending.size, error);
}

static void show_progress(render_plan *plan, uint64_t step) {
    pf_progress_show(&plan->progress,
                     (double)(step - plan->from + 1) / (double)(plan->to - plan->from + 1));
}

// Draws each step that was asked for, at an even pace.
static pf_status draw_steps(render_plan *plan, const pf_replay *replay, const pf_setup *setup,
                            pf_episode *episode, pf_error *error) {
    double hold_ms = plan->fps ? 1000.0 / (double)plan->fps
                               : 1000.0 * (double)plan->every / steps_per_second(replay->game);
    for (uint64_t step = plan->from; step <= plan->to; step += plan->every) {
        PF_TRY(pf_replay_play(replay, setup, episode, (uint32_t)step, NULL, error));
        pf_renderer_rgb(plan->renderer, replay->game, episode->data, plan->rgb);
        PF_TRY(is_moving(plan) ? stream_frame(plan, hold_ms, error)
                               : write_still(plan, replay->game, episode->data, step, error));
        show_progress(plan, step);
    }
    return PF_OK;
}

// Draws all that a person would have seen, with the pictures between the steps.
static pf_status draw_playback(render_plan *plan, const pf_replay *replay, const pf_setup *setup,
                               pf_episode *episode, pf_error *error) {
    const pf_picture *picture = &plan->picture;
    PF_TRY(pf_replay_play(replay, setup, episode, (uint32_t)plan->from, NULL, error));
    pf_renderer_rgb(plan->renderer, replay->game, episode->data, plan->rgb);
    PF_TRY(stream_frame(plan, 1000.0 / steps_per_second(replay->game), error));
    pf_playback_start(&plan->playback, setup, episode, 0);
    PF_TRY(pf_playback_add(&plan->playback, &replay->tape, plan->from, error));
    while (pf_playback_next(&plan->playback, &plan->picture) && picture->ticks <= plan->to) {
        bool last = picture->ticks == replay->ticks && !picture->pose;
        pf_renderer_rgb(plan->renderer, &picture->game, picture->view, plan->rgb);
        PF_TRY(stream_frame(plan, last ? LAST_PICTURE_MS : picture->hold_ms, error));
        show_progress(plan, picture->ticks);
    }
    return PF_OK;
}

static pf_status play(render_plan *plan, const pf_replay *replay, const pf_setup *setup,
                      pf_error *error) {
    pf_episode *episode = pf_episode_alloc(setup);
    plan->renderer = pf_renderer_create();
    plan->progress = pf_progress_start("drawing");
    pf_status status = episode && plan->renderer ? PF_OK : PF_FAIL_MEMORY(error);
    if (status == PF_OK) {
        pf_episode_start(setup, episode, replay->seed);
        status = (plan->as_seen ? draw_playback : draw_steps)(plan, replay, setup, episode, error);
    }
    pf_progress_end(&plan->progress);
    pf_playback_free(&plan->playback);
    pf_renderer_free(plan->renderer);
    free(episode);
    return status;
}

static pf_status make(render_plan *plan, const pf_replay *replay, const pf_args *args,
                      pf_error *error) {
    PF_TRY(read_plan(plan, replay, args, error));
    PF_TRY(pf_replay_verify(replay, NULL, error));
    if (is_moving(plan))
        PF_TRY(open_stream(plan, replay->game, error));
    if (plan->numbered)
        PF_TRY(plan_names(&plan->names, plan->output.path, plan->format == SCENE ? ".json" : ".png",
                          error));
    pf_setup setup;
    PF_TRY(pf_replay_setup(replay, &setup, error));
    pf_status status = play(plan, replay, &setup, error);
    pf_setup_release(&setup);
    return status;
}

pf_status pf_replay_render(const pf_replay *replay, const pf_args *args, pf_error *error) {
    render_plan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return PF_FAIL_MEMORY(error);
    pf_status status = make(plan, replay, args, error);
    pf_status closed = pf_gif_close(plan->gif, status == PF_OK ? error : NULL);
    if (status == PF_OK && plan->format == GIF)
        status = closed == PF_OK ? write_pending(plan, error) : closed;
    if (plan->stream && plan->stream != stdout && fclose(plan->stream) != 0 && status == PF_OK)
        status = cannot_write(plan, error);
    pf_buffer_free(&plan->pending);
    free(plan);
    return status;
}
