// Loading assets, and how long they stay.
#include <stdio.h>

#include "sim/core/asset_table.h"
#include "sim/core/plugin.h"
#include "tests/support/test.h"

static pf_status load_bytes(const char *content, size_t size, pf_buffer *loaded,
                            pf_buffer *canonical, pf_error *error) {
    (void)canonical;
    pf_buffer_add(loaded, content, size);
    return size ? PF_OK : PF_FAIL(error, PF_INVALID, NULL, "it is empty");
}

static const pf_asset_type script = {sizeof script, "script", "actions", 64, true, load_bytes};

static uint16_t follow(const pf_turn *turn) {
    return *(const uint8_t *)pf_asset_get(turn->policy->parameters.values[0])->loaded;
}

static const pf_option parameters[] = {{"file", "what to play", PF_OPTION_ASSET, .asset = &script}};
static const pf_policy_kind follower = {"follower", "Follows a file.", .version = 1,
                                        .parameters = {parameters, 1}, .act = follow};

static const pf_asset *load(uint32_t content) {
    const pf_asset *asset;
    assert_ok(pf_asset_load(&script, &content, sizeof content, &asset, &test_error));
    return asset;
}

static void crowd_out(void) {
    static uint32_t next = 1000;
    for (int i = 0; i < PF_MAX_LOADED_ASSETS; i++)
        pf_asset_release(load(next++));
}

// Python: hashlib.blake2b(b"script\0abc", digest_size=32).hexdigest()
TEST(the_hash_is_blake2b_of_the_type_and_the_content) {
    const pf_asset *asset, *again;
    assert_ok(pf_asset_load(&script, "abc", 3, &asset, &test_error));
    assert_ok(pf_asset_load(&script, "abc", 3, &again, &test_error));
    assert_string_equal(asset->hash,
                        "4aeb2cf83a7a23ef6fd7d7c6cf59f855a54392195f11f0ff405d08aa04f9f479");
    assert_ptr_equal(asset, again);
    pf_asset_release(asset);
    pf_asset_release(again);
    assert_fails(pf_asset_load(&script, "", 0, &asset, &test_error), PF_INVALID, "it is empty");
    assert_fails(pf_asset_load(&script, (char[65]){0}, 65, &asset, &test_error), PF_INVALID,
                 "at most 64 bytes");
}

TEST(a_prepared_setup_keeps_its_assets_and_the_rest_make_room) {
    assert_ok(
        pf_plugin_add(&(pf_plugin){PF_PLUGIN_INTERFACE, PF_POLICIES(&follower)}, &test_error));
    const pf_asset *asset = load(1);
    int32_t id = asset->id;
    char spec[128];
    snprintf(spec, sizeof spec, "follower:file=%s", asset->hash);
    pf_setup setup = test_setup("breakout", "", spec, NULL);
    pf_asset_release(asset);

    crowd_out();
    assert_ptr_equal(pf_asset_get(id), asset);
    free(test_episode(&setup, 1));
    pf_setup_release(&setup);
    crowd_out();
    assert_null(pf_asset_get(id));
    assert_fails(pf_setup_prepare(&setup, &test_error), PF_NOT_FOUND,
                 "not a script that is loaded");
    assert_fails(pf_setup_seat(&setup, 0, spec, &test_error), PF_NOT_FOUND, "asset.put");
    pf_asset_release(load(1));
    assert_ok(pf_setup_prepare(&setup, &test_error));
    pf_setup_release(&setup);
}

TEST(there_is_a_limit_to_the_assets_in_use) {
    static const pf_asset *held[PF_MAX_LOADED_ASSETS];
    for (uint32_t i = 0; i < PF_COUNT(held); i++)
        held[i] = load(i);
    const pf_asset *more;
    assert_fails(pf_asset_load(&script, "more", 4, &more, &test_error), PF_LIMIT, "in use at once");
    for (uint32_t i = 0; i < PF_COUNT(held); i++) {
        assert_ptr_equal(pf_asset_get(held[i]->id), held[i]);
        pf_asset_release(held[i]);
    }
}

static pf_status load_carelessly(const char *text, size_t size, pf_buffer *loaded,
                                 pf_buffer *canonical, pf_error *error) {
    pf_buffer_printf(canonical, "%s!", text);
    return load_bytes(text, size, loaded, canonical, error);
}

TEST(a_loader_whose_canonical_form_drifts_is_caught) {
    const pf_asset_type careless = {sizeof careless, "careless", "text", 64,
                                    .load = load_carelessly};
    const pf_asset *asset;
    assert_fails(pf_asset_load(&careless, "a", 1, &asset, &test_error), PF_INVALID, "is at fault");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_blake2b_of_the_type_and_the_content),
        cmocka_unit_test(a_prepared_setup_keeps_its_assets_and_the_rest_make_room),
        cmocka_unit_test(there_is_a_limit_to_the_assets_in_use),
        cmocka_unit_test(a_loader_whose_canonical_form_drifts_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
