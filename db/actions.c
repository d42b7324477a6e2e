#include "db/actions.h"

#include "proto/base64.h"

// Compressing a short tape would take a sixth of the writer's time, to save a few dozen bytes. So
// it is stored as a frame of one raw block (RFC 8878), and compressed when it is asked for.
enum { MOST_RAW_BYTES = 64, ONE_SEGMENT = 0x20, LAST_BLOCK = 1, BLOCK_SIZE_SHIFT = 3 };

typedef struct {
    uint8_t magic[4], flags, content_size, block[3];
} raw_header;

static raw_header header_for(size_t size) {
    size_t block = size << BLOCK_SIZE_SHIFT | LAST_BLOCK;
    return (raw_header){{0x28, 0xB5, 0x2F, 0xFD},
                        ONE_SEGMENT,
                        (uint8_t)size,
                        {(uint8_t)block, (uint8_t)(block >> 8)}};
}

pf_status pf_db_actions_pack(const pf_replay *replay, pf_buffer *out, pf_error *error) {
    const pf_buffer *tape = &replay->tape.bytes;
    if (tape->size > MOST_RAW_BYTES)
        return pf_replay_pack(replay, out, error);
    raw_header header = header_for(tape->size);
    pf_buffer_add(out, &header, sizeof header);
    pf_buffer_add(out, tape->data, tape->size);
    return out->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

static bool is_raw(const void *column, size_t size) {
    raw_header header = header_for(size - sizeof header);
    return size > sizeof header && size <= sizeof header + MOST_RAW_BYTES &&
           memcmp(column, &header, sizeof header) == 0;
}

pf_status pf_db_actions_write(const void *column, size_t size, pf_json *json, pf_error *error) {
    if (!is_raw(column, size)) {
        pf_base64_write(json, "actions", column, size);
        return PF_OK;
    }
    char tape[MOST_RAW_BYTES];
    size -= sizeof(raw_header);
    memcpy(tape, (const raw_header *)column + 1, size);
    pf_buffer packed = {0};
    pf_status status = pf_replay_pack(&(pf_replay){.tape.bytes = {tape, size}}, &packed, error);
    if (status == PF_OK)
        pf_base64_write(json, "actions", packed.data, packed.size);
    pf_buffer_free(&packed);
    return status;
}
