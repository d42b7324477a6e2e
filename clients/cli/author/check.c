// `playfield check`: runs each check in a process of its own, so that a crash or an endless loop
// in a game is one more failure with a place.
#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ai/check/check.h"
#include "clients/cli/settings.h"
#include "clients/cli/table.h"
#include "sim/core/text.h"

enum { MOST_ROUNDS = 100000, USUAL_SECONDS = 60, MOST_SECONDS = 86400 };

// Shared with the process that runs the check.
typedef struct {
    pf_check_place place;
    pf_error failure;
    bool finished;
} verdict;

typedef struct {
    pf_check_desc desc;
    uint64_t seconds;
    verdict *verdict;
    pf_json *json; // or NULL
    int run, failed;
    pf_setup setup; // it holds the policy of `desc`
} checker;

static pf_status run_apart(const checker *self, const pf_check *check, pf_error *error) {
    verdict *found = self->verdict;
    *found = (verdict){.place.options = self->desc.options};
    fflush(stdout);
    pid_t child = fork();
    if (child < 0)
        return PF_FAIL(error, PF_IO, NULL, "cannot start a process: %s", strerror(errno));
    if (child == 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO); // what a game prints stays out of the report
        alarm((unsigned)self->seconds);
        found->failure.status = pf_check_run(check, &self->desc, &found->place, &found->failure);
        found->finished = true;
        fflush(stdout);
        _exit(0);
    }
    int ending = 0;
    while (waitpid(child, &ending, 0) < 0 && errno == EINTR)
        continue;
    if (WIFSIGNALED(ending) && WTERMSIG(ending) == SIGALRM)
        pf_error_set(&found->failure, PF_STOPPED, NULL,
                     "it was still running after %" PRIu64
                     " s; look for an endless loop, or raise --seconds",
                     self->seconds);
    else if (!found->finished)
        pf_error_set(&found->failure, PF_STOPPED, NULL, "it crashed: %s",
                     WIFSIGNALED(ending) ? strsignal(WTERMSIG(ending)) : "something called exit");
    return PF_OK;
}

static const char *advice_for(const pf_check *check, const verdict *found) {
    return found->finished ? check->advice
                           : "A debugger shows the line: gdb -ex 'set follow-fork-mode child' "
                             "--args playfield check ... --only CHECK";
}

static void write_verdict(const checker *self, const pf_check *check, pf_json *json) {
    const verdict *found = self->verdict;
    pf_json_object(json, NULL);
    pf_json_string(json, "check", check->name);
    pf_json_int(json, "rules", self->desc.game->rules);
    pf_json_bool(json, "passed", found->failure.status == PF_OK);
    if (found->failure.status != PF_OK) {
        pf_json_string(json, "failure", found->failure.message);
        pf_options_write(self->desc.game->options, &found->place.options, json, "options");
        pf_json_seed(json, "seed", found->place.seed);
        pf_json_int(json, "tick", found->place.tick);
        pf_json_string(json, "policy", found->place.policy[0] ? found->place.policy : NULL);
        pf_json_string(json, "advice", advice_for(check, found));
    }
    pf_json_object_end(json);
}

static void print_verdict(const checker *self, const pf_check *check) {
    const verdict *found = self->verdict;
    bool passed = found->failure.status == PF_OK;
    printf("%-6s  %-11s  %s\n", passed ? "ok" : "FAILED", check->name, check->promise);
    if (passed)
        return;
    pf_buffer options = {0};
    pf_options_print(self->desc.game->options, &found->place.options, &options);
    printf("        what:  %s\n", found->failure.message);
    printf("        where: seed %" PRIu64 ", tick %" PRIu32 ", %s%s%s\n", found->place.seed,
           found->place.tick, options.size ? pf_buffer_text(&options) : "the default options",
           found->place.policy[0] ? ", policy " : "", found->place.policy);
    printf("        try:   %s\n", advice_for(check, found));
    pf_buffer_free(&options);
}

static pf_status check_version(checker *self, const pf_args *args, pf_error *error) {
    pf_setup *setup = &self->setup;
    PF_TRY(pf_setup_init(setup, self->desc.game, &self->desc.options, error));
    self->desc.policy = pf_args_has(args, "policy") ? &setup->policies[0] : NULL;
    if (self->desc.policy)
        PF_TRY(pf_policy_parse_local(&setup->policies[0], setup->game,
                                     pf_args_text(args, "policy", ""), error));
    if (!self->json)
        printf("%s, rules version %d\n", self->desc.game->name, self->desc.game->rules);
    const pf_check *check = NULL;
    for (size_t i = 0; (check = pf_check_at(i)); i++) {
        if (strcmp(check->name, pf_args_text(args, "only", check->name)) != 0)
            continue;
        PF_TRY(run_apart(self, check, error));
        self->run++;
        self->failed += self->verdict->failure.status != PF_OK;
        if (self->json)
            write_verdict(self, check, self->json);
        else
            print_verdict(self, check);
    }
    return PF_OK;
}

static pf_status check_versions(checker *self, const pf_args *args, pf_error *error) {
    PF_TRY(check_version(self, args, error));
    bool chosen = pf_args_has(args, "rules") || pf_args_has(args, "set") ||
                  pf_args_has(args, "options") || pf_args_has(args, "policy");
    while (!chosen && (self->desc.game = self->desc.game->previous)) {
        self->desc.options = pf_options_default(self->desc.game->options);
        PF_TRY(check_version(self, args, error));
    }
    return PF_OK;
}

static pf_status find_check(const char *name, pf_error *error) {
    pf_guess guess = {.given = name};
    for (size_t i = 0; pf_check_at(i); i++) {
        if (!name || strcmp(pf_check_at(i)->name, name) == 0)
            return PF_OK;
        pf_guess_offer(&guess, pf_check_at(i)->name);
    }
    return pf_guess_fail(&guess, "check", "only", error);
}

static pf_status run(const pf_args *args, pf_error *error) {
    pf_buffer out = {0};
    pf_json json = {.out = &out};
    checker self = {.desc.rounds = PF_CHECK_ROUNDS,
                    USUAL_SECONDS,
                    .json = pf_args_has(args, "json") ? &json : NULL};
    PF_TRY(pf_settings_read(args, args->words[0], &self.desc.game, &self.desc.options, error));
    PF_TRY(pf_args_number(args, "rounds", 1, MOST_ROUNDS, &self.desc.rounds, error));
    PF_TRY(pf_args_number(args, "seconds", 1, MOST_SECONDS, &self.seconds, error));
    PF_TRY(find_check(pf_args_text(args, "only", NULL), error));
    self.verdict =
        mmap(NULL, sizeof(verdict), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (self.verdict == MAP_FAILED)
        return PF_FAIL_MEMORY(error);
    pf_json_object(&json, NULL);
    pf_json_string(&json, "game", self.desc.game->name);
    pf_json_array(&json, "checks");
    pf_status status = check_versions(&self, args, error);
    munmap(self.verdict, sizeof(verdict));
    pf_json_array_end(&json);
    pf_json_bool(&json, "passed", !self.failed);
    pf_json_object_end(&json);
    if (status == PF_OK && self.json)
        status = pf_print_line(&out, error);
    pf_buffer_free(&out);
    PF_TRY(status);
    return self.failed
               ? PF_FAIL(error, PF_REFUSED, NULL, "%d of %d checks failed", self.failed, self.run)
               : PF_OK;
}

static const pf_flag flags[] = {
    {"only", "CHECK", "run one check, such as determinism"},
    {"policy", "POLICY", "check this policy alone (default: all but the slow ones)"},
    {"rounds", "N", "how many seeds and sets of options each check tries (default: 12)"},
    {"seconds", "N", "how long a check may take (default: 60)"},
    {"json", NULL, "print JSON"},
    {0},
};

const pf_command pf_command_check = {
    .name = "check",
    .usage = "GAME",
    .summary = "Test that a game is deterministic, keeps its secrets and has sound views",
    .details = "It plays seeded episodes under random options, for each rules version, and exits\n"
               "with 1 if a check fails.",
    .example = "playfield check starfall --plugin starfall/starfall.so",
    .min_words = 1,
    .max_words = 1,
    .flags = {pf_settings_flags, flags},
    .run = run,
};
