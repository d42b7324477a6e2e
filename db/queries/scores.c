// score.top and score.tables.
#include "db/queries/queries.h"

#include <stdio.h>

#include "db/calendar.h"
#include "db/scores.h"
#include "proto/game.h"
#include "sim/core/setup.h"

enum { USUAL_ROWS = 10, MAX_ROWS = 1000 };
enum { BEST, MEAN };

// In the order of pf_period, and then another name for the day.
static const char *const periods[] = {"all_time", "today", "week", "month", "day", NULL};
static const char *const orders[] = {"best", "mean", NULL};

#define DATE_FIELD                                                                                 \
    {                                                                                              \
        "date", PF_FIELD_STRING,                                                                   \
            "A day in the period, as in 2026-03-01; the present one by default."                   \
    }

const pf_field pf_score_top_fields[] = {
    {"seat", PF_FIELD_INT, "The players' seat; 0 by default.", .max = PF_MAX_SEATS - 1},
    {"opponent", PF_FIELD_STRING,
     "Who had the other seat: a policy, \"unverified\" for imported replays, or \"me\". The "
     "game's default policy by default."},
    {"opponent_version", PF_FIELD_INT, "That policy's version; the present one by default.",
     .min = 1, .max = INT32_MAX},
    {"period", PF_FIELD_CHOICE,
     "All time, the default but on the daily board; or a UTC day, week from Monday, or month.",
     .choices = periods},
    DATE_FIELD,
    {"max_steps", PF_FIELD_INT,
     "The table of episodes that were cut off at this step; the game's own cap by default.",
     .min = 1, .max = PF_MAX_RECORDED_TICKS},
    {"realtime", PF_FIELD_BOOL, "The table of episodes that were played in real time."},
    {"cursor", PF_FIELD_INT, "The rows to pass over, as the `next` of the page before.",
     .max = PF_MAX_JSON_INT},
    {"around", PF_FIELD_STRING, "Give this player's `rank`, and the rows around it."},
    {"board", PF_FIELD_CHOICE, "ranked by default.", .choices = pf_board_choices},
    {"by", PF_FIELD_CHOICE,
     "The best score, the default, or a cautious mean return over 30 or more "
     "ranked episodes.",
     .choices = orders},
    {"limit", PF_FIELD_INT, "The most rows to give; 10 by default.", .min = 1, .max = MAX_ROWS},
    {0},
};

const pf_field pf_score_tables_fields[] = {
    {"game", PF_FIELD_STRING, "Only this game's tables."},
    {"rules", PF_FIELD_INT, "Only those of this rules version.", .min = 1, .max = INT32_MAX},
    {"options", PF_FIELD_OBJECT, "Only those with exactly these options; needs `game`."},
    {"seat", PF_FIELD_INT, "Only those of this seat.", .max = PF_MAX_SEATS - 1},
    {"opponent", PF_FIELD_STRING, "Only those against this opponent."},
    {"period", PF_FIELD_CHOICE, "Only those entered in this period.", .choices = periods},
    DATE_FIELD,
    {"board", PF_FIELD_CHOICE, "Only those of this board.", .choices = pf_board_choices},
    {"limit", PF_FIELD_INT, "The most to give; 1000 by default.", .min = 1, .max = MAX_ROWS},
    {"cursor", PF_FIELD_INT, "The `next` of the page before.", .min = 1, .max = PF_MAX_JSON_INT},
    {0},
};

// Gives an opponent its one spelling, and its present version.
static pf_status spell_opponent(pf_score_table *table, const char *spec, pf_error *error) {
    if (strcmp(spec, PF_OPPONENT_UNVERIFIED) == 0 || strcmp(spec, PF_OPPONENT_SELF) == 0) {
        snprintf(table->opponent, sizeof table->opponent, "%s", spec);
        return PF_OK;
    }
    pf_policy policy;
    PF_TRY(pf_blame(pf_policy_parse(&policy, table->game, NULL, spec, error), "opponent", error));
    return pf_score_table_oppose(table, &policy, error);
}

static pf_status read_table(const cJSON *params, pf_score_table *table, pf_error *error) {
    PF_TRY(pf_read_game(params, &table->game, &table->options, error));
    pf_setup setup;
    PF_TRY(pf_setup_init(&setup, table->game, &table->options, error));
    table->board = PF_BOARD_RANKED + pf_get_choice(params, "board", pf_board_choices, 0);
    table->seat = (int)pf_get_int(params, "seat", 0);
    table->realtime = pf_get_bool(params, "realtime", false);
    table->max_steps = (uint32_t)pf_get_int(params, "max_steps", 0);
    table->max_steps *= table->max_steps != setup.terms.max_steps;
    const char *opponent = pf_get_string(params, "opponent", NULL);
    if (setup.terms.seats > 1) {
        PF_TRY(spell_opponent(table, opponent ? opponent : setup.terms.policy, error));
        table->opponent_version =
            (int)pf_get_int(params, "opponent_version", table->opponent_version);
        return PF_OK;
    }
    if (table->seat > 0)
        return PF_FAIL(error, PF_INVALID, "seat", "%s has only seat 0 with these options",
                       table->game->name);
    // With no opponent to doubt, imported replays share the open table with played ones.
    if (opponent && strcmp(opponent, PF_OPPONENT_UNVERIFIED) != 0)
        return PF_FAIL(error, PF_INVALID, "opponent", "%s has no opponent with these options",
                       table->game->name);
    return PF_OK;
}

static pf_status read_period(const cJSON *params, pf_period usual, pf_period *period,
                             int64_t *at_ms, pf_error *error) {
    const char *date = pf_get_string(params, "date", NULL);
    int choice = pf_get_choice(params, "period", periods, date ? PF_DAY : (int)usual);
    *period = choice == PF_PERIODS ? PF_DAY : (pf_period)choice;
    *at_ms = pf_time_now_ms();
    if (date &&
        (!pf_time_parse(date, at_ms) || *at_ms < PF_DAY_MS || *at_ms / PF_DAY_MS >= PF_FIRST_WEEK))
        return pf_field_fail(pf_get(params, "date"), "date", "a date such as \"2026-03-01\"",
                             error);
    if (date && *period == PF_ALL_TIME)
        return PF_FAIL(error, PF_INVALID, "date", "all time has no 'date'");
    return PF_OK;
}

pf_status pf_query_score_top(pf_sql *sql, const cJSON *params, pf_json *result, pf_error *error) {
    const pf_field *const lists[PF_MAX_FIELD_LISTS] = {pf_game_fields, pf_score_top_fields};
    PF_TRY(pf_fields_check_lists(params, lists, "parameter", error));
    pf_score_query query = {
        .offset = pf_get_int(params, "cursor", 0),
        .around = pf_get_string(params, "around", NULL),
        .by_mean = pf_get_choice(params, "by", orders, BEST) == MEAN,
        .limit = (int)pf_get_int(params, "limit", USUAL_ROWS),
    };
    PF_TRY(read_table(params, &query.table, error));
    PF_TRY(read_period(params, query.table.board == PF_BOARD_DAILY ? PF_DAY : PF_ALL_TIME,
                       &query.period, &query.at_ms, error));
    if (query.around && pf_get(params, "cursor"))
        return PF_FAIL(error, PF_INVALID, "cursor", "give 'around' or 'cursor', not both");
    if (query.by_mean && query.table.board == PF_BOARD_OPEN)
        return PF_FAIL(error, PF_INVALID, "by",
                       "only the ranked board ranks by mean: on the open board, players choose "
                       "their seeds and which episodes to finish");
    pf_json_string(result, "period",
                   pf_get(params, "date") && query.period == PF_DAY ? "day"
                                                                    : periods[query.period]);
    return pf_scores_top(sql, &query, result, error);
}

// Spells the filters that depend on the game as its tables do.
static pf_status read_game_filters(const cJSON *params, pf_score_table *table, pf_buffer *options,
                                   pf_score_filter *filter, pf_error *error) {
    if (!filter->game && pf_get(params, "options"))
        return PF_FAIL(error, PF_INVALID, "options", "'options' needs a 'game'");
    if (!filter->game)
        return PF_OK;
    PF_TRY(pf_read_game(params, &table->game, &table->options, error));
    if (filter->opponent) {
        PF_TRY(spell_opponent(table, filter->opponent, error));
        filter->opponent = table->opponent;
    }
    if (pf_get(params, "options")) {
        pf_options_write(table->game->options, &table->options, &(pf_json){.out = options}, NULL);
        filter->options = pf_buffer_text(options);
    }
    return options->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

pf_status pf_query_score_tables(pf_sql *sql, const cJSON *params, pf_json *result,
                                pf_error *error) {
    PF_TRY(pf_fields_check(params, pf_score_tables_fields, "parameter", error));
    pf_period period = PF_ALL_TIME;
    int64_t at_ms = 0;
    PF_TRY(read_period(params, PF_ALL_TIME, &period, &at_ms, error));
    pf_score_filter filter = {
        .game = pf_get_string(params, "game", NULL),
        .opponent = pf_get_string(params, "opponent", NULL),
        .rules = (int)pf_get_int(params, "rules", 0),
        .seats = pf_get(params, "seat") ? 1U << pf_get_int(params, "seat", 0) : 0,
        .board = PF_BOARD_RANKED + pf_get_choice(params, "board", pf_board_choices, -1),
        .period = pf_period_number(period, at_ms),
        .after = pf_get_int(params, "cursor", 0),
        .limit = (int)pf_get_int(params, "limit", MAX_ROWS),
    };
    pf_score_table table = {0};
    pf_buffer options = {0};
    pf_status status = read_game_filters(params, &table, &options, &filter, error);
    if (status == PF_OK)
        status = pf_scores_tables(sql, &filter, result, error);
    pf_buffer_free(&options);
    return status;
}
