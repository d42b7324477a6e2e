#include "db/seeds.h"

#include <endian.h>
#include <sodium.h>

enum { FREE_BITS = 56, BUCKET_DRAWS = 8192 };

static const uint64_t FREE_MASK = (UINT64_C(1) << FREE_BITS) - 1;

// One round of a Feistel cipher over SipHash, which is its own inverse.
static uint64_t mask_top(const pf_seed_key *key, uint64_t bits) {
    _Static_assert(sizeof key->bytes == crypto_shorthash_siphash24_KEYBYTES, "a key of SipHash");
    uint64_t free_bits = htole64(bits & FREE_MASK), hash;
    crypto_shorthash_siphash24((uint8_t *)&hash, (uint8_t *)&free_bits, sizeof free_bits,
                               key->bytes);
    return bits ^ le64toh(hash) << FREE_BITS;
}

uint64_t pf_seed_bucket(const pf_seed_key *key, uint64_t seed) {
    return mask_top(key, seed) >> FREE_BITS;
}

uint64_t pf_seed_place(const pf_seed_key *key, uint64_t draw, uint64_t random) {
    return mask_top(key, draw / BUCKET_DRAWS << FREE_BITS | (random & FREE_MASK));
}
