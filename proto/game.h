// Reads the JSON values whose meaning depends on a game: its name, options and actions.
#pragma once

#include "proto/fields.h"
#include "sim/core/game.h"

// The fields `game` (required), `rules` and `options`.
extern const pf_field pf_game_fields[];

// Reads those fields from a checked object. Options that it does not name get their defaults.
pf_status pf_read_game(const cJSON *object, const pf_game **game, pf_options *options,
                       pf_error *error);

// Sets the options that an object names; NULL names none. On an error nothing changes.
pf_status pf_read_options(const cJSON *object, const pf_game *game, pf_options *options,
                          pf_error *error);

// The same with another parser, such as the one that takes paths.
pf_status pf_read_options_with(pf_option_parser *parse, const cJSON *object, const pf_game *game,
                               pf_options *options, pf_error *error);

// Reads an action's name or number. Errors call it `name`.
pf_status pf_read_action(const cJSON *value, const char *name, const pf_game *game,
                         uint16_t *action, pf_error *error);

// Writes the list that game.list gives.
void pf_write_games(pf_json *json, const char *key);

// Writes what game.describe gives for pf_game_fields, into an open object.
pf_status pf_write_game(const cJSON *params, pf_json *json, pf_error *error);

// Names the parameter at fault, if `status` is a failure, and returns `status`.
pf_status pf_blame(pf_status status, const char *field, pf_error *error);
