#include "tests/support/network.h"

#include <stdio.h>

#include "tests/support/test.h"

void test_network(const char *game, int favourite, uint64_t seed, pf_buffer *file) {
    pf_setup setup = test_setup(game, "", "me", NULL);
    int inputs = (int)setup.game->vector_size, outputs = (int)setup.game->minimal_actions;
    pf_setup_release(&setup);
    char header[256];
    uint64_t size = (uint64_t)snprintf(
        header, sizeof header,
        "{\"0.bias\":{\"dtype\":\"F32\",\"shape\":[%d],\"data_offsets\":[0,%d]},"
        "\"0.weight\":{\"dtype\":\"F32\",\"shape\":[%d,%d],\"data_offsets\":[%d,%d]}}",
        outputs, 4 * outputs, outputs, inputs, 4 * outputs, 4 * outputs * (1 + inputs));
    pf_buffer_add(file, &size, sizeof size);
    pf_buffer_add(file, header, size);
    pf_rng rng = pf_rng_seed(seed);
    for (int i = 0; i < outputs * (1 + inputs); i++) {
        float value = i == favourite ? 1 : (float)pf_rng_between(&rng, -100, 100) / 1e5F;
        pf_buffer_add(file, &value, sizeof value);
    }
}

const char *test_network_policy(const char *game, int favourite, uint64_t seed) {
    static char spec[128];
    pf_buffer file = {0};
    const pf_asset *asset;
    test_network(game, favourite, seed, &file);
    assert_ok(pf_asset_load(&pf_net_file, file.data, file.size, &asset, &test_error));
    pf_buffer_free(&file);
    snprintf(spec, sizeof spec, "net:file=%s", asset->hash);
    return spec;
}
