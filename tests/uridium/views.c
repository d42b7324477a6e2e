// What the state, vector and text views say about a scene that the test has set up.
#include <cjson/cJSON.h>

#include "sim/uridium/observe.h"
#include "tests/uridium/rig.h"

// A wall two tiles up and 96 pixels on, a pod below it, two fighters and a bullet.
static ur_state scene(void) {
    ur_state state = rig_flight("");
    rig_put(&state, RIG_X + 96, RIG_Y - 32, UR_TILE_WALL);
    rig_put(&state, RIG_X + 96, RIG_Y + 32, UR_TILE_POD);
    rig_dummy(&state, UR_FIGHTER, RIG_X + 128, RIG_Y + 64);
    rig_dummy(&state, UR_FIGHTER, RIG_X - 64, RIG_Y - 32);
    rig_dummy(&state, UR_BULLET, RIG_X + 32, RIG_Y + 16)->body.vx = -UR_FINE;
    return state;
}

static float entry(const ur_state *state, int seat, const char *wanted) {
    float vector[UR_VECTOR_SIZE];
    pf_game_uridium.write_vector(state, seat, vector);
    for (size_t i = 0; i < UR_VECTOR_SIZE; i++) {
        char name[PF_NAME_SIZE];
        pf_game_uridium.name_vector(i, name);
        if (strcmp(name, wanted) == 0)
            return vector[i];
    }
    assert_that(false, "the vector has no %s", wanted);
}

TEST(the_vector_has_the_nearest_walls_and_objects_relative_to_the_ship) {
    static const struct {
        const char *name;
        double value;
    } WANTED[] = {
        {"flying", 1},
        {"vx", 3 / 8.0},
        {"wall_right.above_2", 1 - 96 / 256.0},
        {"wall_left.above_2", 0},
        {"wall_right.level_0", 0},
        {"enemy_0.dx", -0.25},
        {"enemy_0.dy", -0.125},
        {"enemy_1.dx", 0.5},
        {"enemy_2.present", 0},
        {"hazard_0.dy", 1 / 16.0},
        {"hazard_0.vx", -4 / 16.0},
        {"part_0.dx", 104 / 256.0},
        {"part_0.dy", 40 / 256.0},
        {"part_1.present", 0},
        {"icon_0.present", 0},
    };
    ur_state state = scene();
    for (size_t i = 0; i < PF_COUNT(WANTED); i++)
        assert_that(entry(&state, 0, WANTED[i].name) == WANTED[i].value, "%s is %g", WANTED[i].name,
                    entry(&state, 0, WANTED[i].name));
}

TEST(each_seat_sees_from_its_own_manta) {
    ur_state state = rig_flight("players=2,mode=together");
    ur_point wing = ur_ship_place(&state.view, 1);
    rig_dummy(&state, UR_FIGHTER, wing.x + 64, wing.y);
    assert_near(entry(&state, 1, "enemy_0.dx"), 0.25, 0);
    assert_near(entry(&state, 0, "enemy_0.dx"), 24 / 256.0, 0);
    assert_near(entry(&state, 0, "partner_dx"), -40 / 256.0, 0);
    assert_near(entry(&state, 1, "partner_dx"), 40 / 256.0, 0);
    assert_near(entry(&state, 1, "leads"), 0, 0);
}

static cJSON *read_state(const ur_state *state) {
    pf_buffer out = {0};
    pf_json json = {.out = &out};
    pf_json_object(&json, NULL);
    pf_game_uridium.write_state(state, 0, &json);
    pf_json_object_end(&json);
    cJSON *read = cJSON_Parse(pf_buffer_text(&out));
    pf_buffer_free(&out);
    return read;
}

static double number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static const char *string_at(const cJSON *object, const char *key, int index) {
    const char *text =
        cJSON_GetStringValue(cJSON_GetArrayItem(cJSON_GetObjectItem(object, key), index));
    assert_that(text, "%s[%d] is not a string", key, index);
    return text;
}

TEST(the_state_has_the_map_and_every_object) {
    ur_state state = scene();
    cJSON *read = read_state(&state);
    const cJSON *hull = cJSON_GetObjectItem(read, "dreadnought");
    int column = (RIG_X + 96 - (int)number(hull, "map_x")) / UR_TILE;
    assert_int_equal(string_at(hull, "map", 3)[column], '#');
    assert_int_equal(string_at(hull, "map", 7)[column], 's');
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(read, "enemies")), 2);
    const cJSON *bullet = cJSON_GetArrayItem(cJSON_GetObjectItem(read, "hazards"), 0);
    assert_near(number(bullet, "x"), RIG_X + 32, 0);
    assert_near(number(bullet, "vx"), -1, 0);
    assert_near(number(cJSON_GetObjectItem(read, "course"), "velocity"), 3, 0);
    cJSON_Delete(read);
}

TEST(the_state_lists_the_sounds_of_its_tick) {
    ur_state state = rig_flight("");
    rig_shoot(&state, 0);
    rig_hold(&state, "fire", 1);
    cJSON *read = read_state(&state);
    assert_string_equal(string_at(read, "sounds", 0), "bolt");
    assert_string_equal(string_at(read, "sounds", 1), "explosion");
    assert_string_equal(string_at(read, "sounds", 2), "crash");
    cJSON_Delete(read);
    rig_hold(&state, "noop", 1);
    read = read_state(&state);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(read, "sounds")), 0);
    cJSON_Delete(read);
}

// Checks what the text shows at a row and column, and that it fits a terminal of 24 rows.
static void assert_shows(const ur_state *state, int row, int column, const char *wanted) {
    pf_buffer out = {0};
    pf_game_uridium.write_text(state, 0, &out);
    const char *line = pf_buffer_text(&out);
    int rows = 0;
    for (; *line; line = strchr(line, '\n') + 1, rows++)
        assert_that(rows != row || strncmp(line + column, wanted, strlen(wanted)) == 0,
                    "'%s' is not at %d, %d:\n%s", wanted, row, column, out.data);
    assert_int_equal(rows, 23);
    pf_buffer_free(&out);
}

TEST(the_text_shows_the_scene_to_scale) {
    ur_state state = scene();
    assert_shows(&state, 12, 38, "==1=>");
    assert_shows(&state, 8, 64, "####");
    assert_shows(&state, 8, 23, "<F>");
    assert_shows(&state, 14, 48, "*");
    state.view.hulls[0].waves = 8;
    assert_shows(&state, 1, 24, "LAND NOW!");
    rig_land(&state);
    assert_shows(&state, 12, 36, "((CORE))");
}

TEST(the_text_shows_both_scores_and_marks_who_is_in_control) {
    ur_state state = rig_flight("players=2");
    state.view.players[1].score = 250;
    assert_shows(&state, 0, 0, "[1UP] 000000 x3    2up  000250 x3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_vector_has_the_nearest_walls_and_objects_relative_to_the_ship),
        cmocka_unit_test(each_seat_sees_from_its_own_manta),
        cmocka_unit_test(the_state_has_the_map_and_every_object),
        cmocka_unit_test(the_state_lists_the_sounds_of_its_tick),
        cmocka_unit_test(the_text_shows_the_scene_to_scale),
        cmocka_unit_test(the_text_shows_both_scores_and_marks_who_is_in_control),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
