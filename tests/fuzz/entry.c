// libFuzzer's entry points. PLAYFIELD_FUZZ names the target, so that one program serves for all.
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static fuzz_function *target;
    if (!target) {
        const char *name = getenv("PLAYFIELD_FUZZ");
        target = name ? fuzz_find(name) : NULL;
    }
    if (!target) {
        fputs("set PLAYFIELD_FUZZ to the name of a folder in tests/fuzz/seeds\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    target((pf_span){(const char *)data, size});
    return 0;
}
