// From a terminal's bytes to actions, and from a view to a page.
#include "clients/cli/play/page.h"
#include "clients/cli/play/stick.h"
#include "clients/cli/play/terminal.h"
#include "sim/core/registry.h"
#include "tests/support/test.h"

static const pf_game *game_named(const char *name) {
    const pf_game *game = NULL;
    assert_ok(pf_registry_find(name, 0, &game, &test_error));
    return game;
}

// The bytes must make one event, with their last.
static void check_decoding(pf_key_decoder *decoder, const char *bytes, int key,
                           pf_key_motion motion) {
    for (; bytes[1]; bytes++)
        assert_int_equal(pf_key_decode(decoder, *bytes).key, PF_KEY_NONE);
    pf_key_event event = pf_key_decode(decoder, *bytes);
    assert_int_equal(event.key, key);
    assert_int_equal(event.motion, motion);
}

TEST(characters_and_escape_sequences_become_keys) {
    pf_key_decoder decoder = {0};
    check_decoding(&decoder, "W", 'w', PF_KEY_TYPED);
    check_decoding(&decoder, "\n", PF_KEY_ENTER, PF_KEY_TYPED);
    check_decoding(&decoder, "\033[A", PF_KEY_UP, PF_KEY_TYPED);
    check_decoding(&decoder, "\033OD", PF_KEY_LEFT, PF_KEY_TYPED);
    check_decoding(&decoder, "\033[1;5C", PF_KEY_RIGHT, PF_KEY_TYPED);
    check_decoding(&decoder, "\033\033[B", PF_KEY_DOWN, PF_KEY_TYPED);
    check_decoding(&decoder, "\033s", 's', PF_KEY_TYPED);
    check_decoding(&decoder, "\033[15~", PF_KEY_OTHER, PF_KEY_TYPED);
    check_decoding(&decoder, "\xC3", PF_KEY_OTHER, PF_KEY_TYPED);
    check_decoding(&decoder, "\033[99999999999999999999999999999999999999999999u", PF_KEY_OTHER,
                   PF_KEY_TYPED);
}

TEST(releases_are_believed_once_the_terminal_has_promised_them) {
    pf_key_decoder decoder = {0};
    check_decoding(&decoder, "\033[119u", 'w', PF_KEY_TYPED);
    check_decoding(&decoder, "\033[?11u\033[119u", 'w', PF_KEY_PRESSED);
    check_decoding(&decoder, "\033[32;1:2u", ' ', PF_KEY_REPEATED);
    check_decoding(&decoder, "\033[1;1:3A", PF_KEY_UP, PF_KEY_RELEASED);
    check_decoding(&decoder, "\033[99;5u", PF_KEY_INTERRUPT, PF_KEY_PRESSED);
}

static const char *keys_of(const pf_keymap *keymap, int seat) {
    static pf_buffer text;
    text.size = 0;
    pf_keymap_print(keymap, seat, &text);
    return pf_buffer_text(&text);
}

TEST(every_default_key_has_a_name_and_one_meaning) {
    for (size_t i = 0; i < pf_registry_count(); i++) {
        const pf_game *game = pf_registry_at(i);
        pf_keymap keymap;
        pf_keymap_init(&keymap, game, false);
        int named = 0, bound = 0;
        for (int action = 0; action < game->minimal_actions; action++)
            for (const char *keys = game->actions[action].keys; keys; keys = strchr(keys + 1, ' '))
                named++;
        for (int key = 0; key < PF_KEYS; key++)
            bound += keymap.keys[key].bound;
        assert_that(bound > 0 && bound == named, "%s binds %d of %d keys", game->name, bound,
                    named);
    }
}

TEST(chosen_keys_replace_an_actions_defaults) {
    pf_keymap keymap;
    pf_keymap_init(&keymap, game_named("pong"), false);
    assert_ok(pf_keymap_choose(&keymap, 0, "up=K, up = Tab,knob_96=s,fire==", &test_error));
    assert_string_equal(keys_of(&keymap, 0), "up: k/tab\tdown: down\tfire: =\tknob_96: s\t");
    assert_fails(pf_keymap_choose(&keymap, 0, "down=k", &test_error), PF_INVALID, "given twice");
    assert_fails(pf_keymap_choose(&keymap, 0, "dwn=j", &test_error), PF_INVALID, "'down'");
    assert_fails(pf_keymap_choose(&keymap, 0, "down=spcae", &test_error), PF_INVALID, "'space'");
    assert_fails(pf_keymap_choose(&keymap, 0, "down=", &test_error), PF_INVALID, "unknown key");
    assert_fails(pf_keymap_choose(&keymap, 0, "down", &test_error), PF_INVALID, "ACTION=KEY");
}

TEST(two_people_split_the_keyboard) {
    pf_keymap keymap;
    pf_keymap_init(&keymap, game_named("pong"), true);
    assert_ok(pf_keymap_choose(&keymap, 1, "down=m", &test_error));
    assert_string_equal(keys_of(&keymap, 0), "up: w\tdown: s\tfire: space\t");
    assert_string_equal(keys_of(&keymap, 1), "up: up\tdown: m\tfire: enter\t");
}

static pf_stick stick_for(const char *game) {
    pf_stick stick;
    pf_stick_init(&stick, game_named(game));
    return stick;
}

static void move(pf_stick *stick, const char *name, pf_key_motion motion, int at_ms) {
    uint16_t action = 0;
    assert_ok(pf_game_find_action(stick->game, name, &action, &test_error));
    pf_stick_move(stick, action, motion, at_ms / 1000.0);
}

// The terminal's repeat of a key that is held down, with a tick after each.
static void repeat(pf_stick *stick, const char *name, int from_ms, int to_ms) {
    for (int at_ms = from_ms; at_ms <= to_ms; at_ms += 30) {
        move(stick, name, PF_KEY_TYPED, at_ms);
        pf_stick_read(stick, at_ms / 1000.0);
    }
}

#define assert_plays(stick, at_ms, wanted)                                                         \
    assert_string_equal((stick).game->actions[pf_stick_read(&(stick), (at_ms) / 1000.0)].name,     \
                        wanted)

TEST(a_keystroke_is_one_tick_and_repeats_do_not_pile_up) {
    pf_stick stick = stick_for("pong");
    move(&stick, "up", PF_KEY_TYPED, 0);
    move(&stick, "fire", PF_KEY_TYPED, 10);
    assert_plays(stick, 20, "up");
    assert_plays(stick, 30, "fire");
    assert_plays(stick, 40, "noop");
    for (int at_ms = 1000; at_ms <= 1120; at_ms += 30)
        move(&stick, "down", PF_KEY_TYPED, at_ms);
    assert_plays(stick, 1125, "down");
    assert_plays(stick, 1250, "noop");
}

TEST(a_key_that_is_known_to_be_down_repeats_until_it_is_let_go) {
    pf_stick stick = stick_for("pong");
    move(&stick, "up", PF_KEY_PRESSED, 0);
    assert_plays(stick, 10, "up");
    assert_plays(stick, 135, "noop");
    assert_plays(stick, 260, "up");
    assert_plays(stick, 5000, "up");
    move(&stick, "up", PF_KEY_RELEASED, 5010);
    assert_plays(stick, 5125, "noop");
}

TEST(held_parts_combine_by_name_and_lapse) {
    pf_stick stick = stick_for("defender");
    move(&stick, "fire", PF_KEY_TYPED, 0);
    move(&stick, "thrust", PF_KEY_TYPED, 20);
    move(&stick, "up", PF_KEY_TYPED, 40);
    assert_plays(stick, 50, "up_thrust_fire");
    assert_plays(stick, 130, "up_thrust");
    assert_plays(stick, 200, "noop");
    move(&stick, "up", PF_KEY_TYPED, 1000);
    move(&stick, "down", PF_KEY_TYPED, 1010);
    assert_plays(stick, 1020, "down");
    move(&stick, "bomb", PF_KEY_TYPED, 2000);
    assert_plays(stick, 3000, "bomb"); // however late the tick
    assert_plays(stick, 3020, "noop");
}

TEST(a_repeating_key_outlasts_another_that_cuts_in_but_not_its_opposite) {
    pf_stick stick = stick_for("uridium");
    repeat(&stick, "right", 0, 300);
    move(&stick, "fire", PF_KEY_TYPED, 320);
    assert_plays(stick, 330, "right_fire");
    assert_plays(stick, 800, "right");
    repeat(&stick, "fire", 820, 2000);
    assert_plays(stick, 2020, "right_fire");
    move(&stick, "left", PF_KEY_TYPED, 2030);
    assert_plays(stick, 2040, "left_fire");
    assert_plays(stick, 2200, "fire");
    assert_plays(stick, 2700, "noop");
}

TEST(real_releases_end_parts_one_by_one) {
    pf_stick stick = stick_for("uridium");
    move(&stick, "left", PF_KEY_PRESSED, 0);
    move(&stick, "fire", PF_KEY_PRESSED, 1);
    move(&stick, "fire", PF_KEY_RELEASED, 2);
    assert_plays(stick, 20, "left_fire");
    move(&stick, "right", PF_KEY_PRESSED, 3000);
    assert_plays(stick, 3020, "right");
    move(&stick, "right", PF_KEY_RELEASED, 3030);
    assert_plays(stick, 3040, "left");
}

static void check_page(const char *notice, int columns, int rows, const char *wanted) {
    pf_keymap keymap;
    pf_keymap_init(&keymap, game_named("pong"), false);
    pf_buffer page = {0};
    pf_play_page_write("one\ntwo\nthree\n", &keymap, notice, columns, rows, &page);
    assert_string_equal(pf_buffer_text(&page), wanted);
    pf_buffer_free(&page);
}

TEST(a_page_keeps_the_view_whole_unless_the_game_stands_still) {
#define KEYS "up: up/w   down: down/s   fire: space   pause: p   quit: q\n"
    check_page(NULL, 80, 24, "one\ntwo\nthree\n\n" KEYS);
    check_page(NULL, 80, 3, "one\ntwo\nthree\n");
    check_page("Paused", 80, 3, "one\n" KEYS "Paused\n");
    check_page(NULL, 40, 5,
               "one\ntwo\nthree\nup: up/w   down: down/s   fire: space\npause: p   quit: q\n");
    check_page("Paused", 80, 2, "Enlarge the window to 5 by 3.\nPaused\n");
    check_page(NULL, 4, 3, "one\ntwo\nthre\n");
}

TEST(text_from_a_daemon_cannot_steer_the_terminal) {
    pf_buffer out = {0};
    pf_terminal_quote("Zoë\033[2J\xC2\x9B\xFF\r\n機", &out);
    assert_string_equal(pf_buffer_text(&out), "Zoë?[2J???\n機");
    pf_buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_and_escape_sequences_become_keys),
        cmocka_unit_test(releases_are_believed_once_the_terminal_has_promised_them),
        cmocka_unit_test(every_default_key_has_a_name_and_one_meaning),
        cmocka_unit_test(chosen_keys_replace_an_actions_defaults),
        cmocka_unit_test(two_people_split_the_keyboard),
        cmocka_unit_test(a_keystroke_is_one_tick_and_repeats_do_not_pile_up),
        cmocka_unit_test(a_key_that_is_known_to_be_down_repeats_until_it_is_let_go),
        cmocka_unit_test(held_parts_combine_by_name_and_lapse),
        cmocka_unit_test(a_repeating_key_outlasts_another_that_cuts_in_but_not_its_opposite),
        cmocka_unit_test(real_releases_end_parts_one_by_one),
        cmocka_unit_test(a_page_keeps_the_view_whole_unless_the_game_stands_still),
        cmocka_unit_test(text_from_a_daemon_cannot_steer_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
