// `playfield odds`, `solve`, `arena`, `exploit` and `merge`.
#include "clients/cli/remote/remote.h"
#include "clients/cli/settings.h"
#include "clients/cli/study/agent.h"
#include "clients/cli/study/study.h"
#include "proto/documents/json_file.h"

static const pf_flag study_flags[] = {
    {"policy", "SPEC", "NAME or NAME:KEY=VALUE,...; once for each seat or entrant",
     .repeats = true},
    {"sweep", "KEY=A,B,C", "a row for each value of an option or policy parameter; also LOW..HIGH",
     .repeats = true},
    {"max-steps", "N", "cut episodes off after this many steps (default: the game's cap)"},
    {"threads", "N", "default: one for each usable processor; results do not depend on it"},
    {0},
};

static const pf_flag sample_flags[] = {
    {"episodes", "N", "default: 10,000; the paired seeds of arena, 1,000, or exploit, 200"},
    {"seed", "S", "default: 1"},
    {"shard", "I/N", "play part I of N, and print JSON for 'playfield merge'"},
    {0},
};

static const pf_flag condition_flags[] = {
    {"repeat", "N", "hold each action for so many steps"},
    {"sticky", "CHANCE", "on each step, repeat the last action instead with this chance"},
    {"seats", "0|1|both",
     "whom those two bind (default: seat 0, or @ policies; in an arena, both)"},
    {"replay", "FILE", "start from a position in this replay, with its options and fresh luck"},
    {"step", "N", "the step of that position"},
    {0},
};

static const pf_flag odds_flags[] = {
    {"precision", "HALF_WIDTH", "stop once the 95% interval is this tight"},
    {"metric", "NAME", "the metric that --precision and the report's convergence are about"},
    {"histogram", NULL, "also print a histogram of the scores"},
    {"rows", "FILE", "also write a line of CSV for each episode, as it is played"},
    {"save-episode", "INDEX", "print that episode of the batch, from 0, as a replay instead"},
    {"output", "FILE", "write the replay there", .letter = 'o'},
    {0},
};

static const pf_flag solve_flags[] = {
    {"horizon", "PULLS", "give the bankroll after so many pulls; may be repeated", .repeats = true},
    {"target", "NAME=VALUE",
     "find the machines nearest to this, or to VALUE+-TOLERANCE; may be repeated", .repeats = true},
    {"vary", "KEY=LOW..HIGH",
     "an option, or a design's counts or pays, to search over; may be repeated", .repeats = true},
    {"output", "FILE", "write the machine's design there, or the one that the search found",
     .letter = 'o'},
    {"shard", "I/N",
     "count part I of N of a machine's stops, and print JSON for 'playfield merge'"},
    {0},
};

static pf_status run_odds(const pf_args *args, pf_error *error) {
    return pf_cli_study_command(args, "odds", error);
}

const pf_command pf_command_odds = {
    .name = "odds",
    .usage = "GAME",
    .summary = "Estimate a game's odds by playing many episodes",
    .details = "Policies take the seats in order; a seat without one gets the game's default.\n"
               "Ctrl-C prints the result so far, marked as partial.",
    .example = "playfield odds transfer --policy c64 --policy c64 --episodes 1e6 --seed 1",
    .min_words = 1,
    .max_words = 1,
    .flags = {pf_settings_flags, study_flags, sample_flags, condition_flags, odds_flags,
              pf_format_flags, pf_report_flags, pf_remote_flags, pf_agent_flags},
    .run = run_odds,
};

static pf_status run_solve(const pf_args *args, pf_error *error) {
    return pf_cli_study_command(args, "solve", error);
}

const pf_command pf_command_solve = {
    .name = "solve",
    .usage = "GAME",
    .summary = "Work out a slot game's or a small duel's exact values, with no sampling",
    .details = "Without --policy, both seats of a contest play optimally.",
    .example = "playfield solve slots --set odds=2 --target rtp=0.95 --vary stake=1..9 --vary "
               "pay_bar=1..4",
    .min_words = 1,
    .max_words = 1,
    .flags = {pf_settings_flags, study_flags, solve_flags, pf_format_flags, pf_report_flags,
              pf_remote_flags},
    .run = run_solve,
};

static pf_status run_arena(const pf_args *args, pf_error *error) {
    return pf_cli_study_command(args, "arena", error);
}

const pf_command pf_command_arena = {
    .name = "arena",
    .usage = "GAME",
    .summary = "Rank policies in a round robin on paired seeds",
    .details = "In a contest, each pair meets twice on every seed, once from each seat.\n"
               "In other games, policies rank by their return on the same seeds.",
    .example = "playfield arena transfer --policy random --policy c64 --policy p90 --policy late",
    .min_words = 1,
    .max_words = 1,
    .flags = {pf_settings_flags, study_flags, sample_flags, condition_flags, pf_format_flags,
              pf_report_flags, pf_remote_flags, pf_agent_flags},
    .run = run_arena,
};

static const pf_flag exploit_flags[] = {
    {"method", "best|exact|search", "default: best, which is exact where a solver can be"},
    {"effort", "N", "have a search do N times its usual work (default: 1)"},
    {"replays", "FOLDER", "write some episodes that the response won there"},
    {0},
};

static pf_status run_exploit(const pf_args *args, pf_error *error) {
    return pf_cli_study_command(args, "exploit", error);
}

const pf_command pf_command_exploit = {
    .name = "exploit",
    .usage = "GAME",
    .summary = "Measure how much a best response takes from a policy",
    .details =
        "The response plays each seed from both seats, so a perfect policy concedes 0.5. It\n"
        "knows the policy's code, but sees neither its luck nor a secret.\n"
        "A second --policy has the search improve on that one, by rollouts.",
    .example =
        "playfield exploit transfer --set player_droid=516 --policy planner --report planner.html",
    .min_words = 1,
    .max_words = 1,
    .flags = {pf_settings_flags, study_flags, sample_flags, exploit_flags, pf_format_flags,
              pf_report_flags, pf_remote_flags},
    .run = run_exploit,
};

static pf_status run_merge(const pf_args *args, pf_error *error) {
    static const cJSON *shards[PF_MAX_ARGUMENTS];
    pf_arena arena = {0};
    pf_buffer result = {0};
    pf_status status = pf_cli_study_check_output(args, error);
    for (size_t i = 0; status == PF_OK && i < args->word_count; i++)
        status = pf_json_file_read(args->words[i], &arena, &shards[i], error);
    if (status == PF_OK)
        status = pf_study_merge(shards, args->words, args->word_count,
                                pf_cli_study_wants_detail(args), &result, error);
    if (status == PF_OK)
        status = pf_cli_study_output(args, &result, error);
    pf_buffer_free(&result);
    pf_arena_free(&arena);
    return status;
}

const pf_command pf_command_merge = {
    .name = "merge",
    .usage = "SHARD.json...",
    .summary = "Add up the shards of one run of odds, arena, exploit or solve",
    .details = "Missing, repeated, unfinished and mismatched shards are refused.",
    .example = "playfield merge shard-*.json --report odds.html",
    .min_words = 1,
    .max_words = PF_MAX_ARGUMENTS,
    .flags = {pf_format_flags, pf_report_flags},
    .run = run_merge,
};
