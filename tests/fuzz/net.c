// Fuzzes networks: reading their files, and running those that load at every SIMD level.
#include "ai/net/net.h"

#include <math.h>

#include "tests/fuzz/fuzz.h"

static void check_runs(const pf_net *net) {
    static float inputs[PF_NET_MAX_WIDTH], rooms[2][2 * (PF_NET_MAX_WIDTH + PF_NET_PADDING)];
    for (size_t i = 0; i < PF_COUNT(inputs); i++)
        inputs[i] = (float)(i % 5) / 2 - 1;
    const float *plain = PF_SIMD_CHOOSE(pf_net_forward, PF_SIMD_PORTABLE)(net, inputs, 1, rooms[0]);
    for (pf_simd_level level = PF_SIMD_PORTABLE; level <= pf_simd_chosen(); level++) {
        const float *fast = PF_SIMD_CHOOSE(pf_net_forward, level)(net, inputs, 1, rooms[1]);
        for (size_t i = 0; i < net->layers[net->layer_count - 1].outputs; i++)
            REQUIRE(plain[i] == fast[i] || (isnan(plain[i]) && isnan(fast[i])));
    }
}

bool fuzz_net(pf_span input) {
    pf_buffer loaded = {0}, canonical = {0};
    pf_error error;
    bool good =
        fuzz_ok(pf_net_file.load(input.data, input.size, &loaded, &canonical, &error), &error);
    if (good)
        check_runs((const pf_net *)loaded.data);
    pf_buffer_free(&loaded);
    pf_buffer_free(&canonical);
    return good;
}
