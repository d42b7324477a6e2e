#include "db/names.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "sim/core/text.h"

enum { BRAILLE_BLANK = 0x2800, MAX_GIVEN_BYTES = 1024 };

static bool is_blank(uint32_t character) {
    return character == BRAILLE_BLANK ||
           utf8proc_category((utf8proc_int32_t)character) == UTF8PROC_CATEGORY_ZS;
}

static pf_status copy_words(const char *text, char name[PF_PLAYER_SIZE], pf_error *error) {
    size_t count = 0, size = 0;
    bool spaced = false;
    for (size_t width = 0; *text; text += width) {
        uint32_t character = 0;
        width = pf_utf8_decode(text, strnlen(text, 4), &character);
        if (pf_utf8_is_control(character))
            return PF_FAIL(error, PF_INVALID, "player",
                           "a player's name may not hold the control character U+%04X", character);
        if (is_blank(character)) {
            spaced = count > 0;
            continue;
        }
        count += 1 + spaced;
        if (count <= PF_MAX_PLAYER_CHARACTERS) {
            name[size] = ' ';
            size += spaced;
            memcpy(name + size, text, width);
            size += width;
        }
        spaced = false;
    }
    name[size] = '\0';
    if (count < 1 || count > PF_MAX_PLAYER_CHARACTERS)
        return PF_FAIL(error, PF_INVALID, "player",
                       "a player's name has 1 to %d characters that can be seen, not %zu",
                       PF_MAX_PLAYER_CHARACTERS, count);
    return PF_OK;
}

pf_status pf_player_spell(const char *given, char name[PF_PLAYER_SIZE], pf_error *error) {
    if (strnlen(given, MAX_GIVEN_BYTES) == MAX_GIVEN_BYTES)
        return PF_FAIL(error, PF_INVALID, "player", "a player's name has 1 to %d characters",
                       PF_MAX_PLAYER_CHARACTERS);
    utf8proc_uint8_t *normal = NULL;
    utf8proc_ssize_t size = utf8proc_map((const utf8proc_uint8_t *)given, 0, &normal,
                                         UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPAT |
                                             UTF8PROC_COMPOSE | UTF8PROC_IGNORE);
    if (size == UTF8PROC_ERROR_NOMEM)
        return PF_FAIL_MEMORY(error);
    if (size < 0)
        return PF_FAIL(error, PF_INVALID, "player", "a player's name must be UTF-8");
    pf_status status = copy_words((const char *)normal, name, error);
    free(normal);
    return status;
}
