// The registers' names.
#include "sim/amiga/registers.h"

#include <ctype.h>
#include <stdio.h>

#include "sim/core/text.h"

// One register, or `count` of them whose numbers stand between `name` and `suffix`.
typedef struct {
    const char *name;
    unsigned offset;
    bool is_pointer;
    const char *suffix;
    int first, count, step, digits;
} family;

#define WORD(name)                                                                                 \
    { #name, PF_##name }
#define POINTER(name)                                                                              \
    { #name, PF_##name, true }

static const family families[] = {
    WORD(DMACON),
    WORD(BPLCON0),
    WORD(BPLCON1),
    WORD(BPLCON2),
    WORD(DIWSTRT),
    WORD(DIWSTOP),
    WORD(DDFSTRT),
    WORD(DDFSTOP),
    WORD(BPL1MOD),
    WORD(BPL2MOD),
    POINTER(COP1LC),
    POINTER(COP2LC),
    WORD(COPJMP1),
    WORD(COPJMP2),
    WORD(COPCON),
    WORD(CLXCON),
    WORD(BLTCON0),
    WORD(BLTCON1),
    WORD(BLTAFWM),
    WORD(BLTALWM),
    POINTER(BLTAPT),
    POINTER(BLTBPT),
    POINTER(BLTCPT),
    POINTER(BLTDPT),
    WORD(BLTAMOD),
    WORD(BLTBMOD),
    WORD(BLTCMOD),
    WORD(BLTDMOD),
    WORD(BLTADAT),
    WORD(BLTBDAT),
    WORD(BLTCDAT),
    WORD(BLTSIZE),
    {"BPL", PF_BPL1PT, true, "PT", 1, 6, 4, 1},
    {"BPL", PF_BPL1DAT, false, "DAT", 1, 6, 2, 1},
    {"SPR", PF_SPR0PT, true, "PT", 0, 8, 4, 1},
    {"SPR", PF_SPR0POS, false, "POS", 0, 8, 8, 1},
    {"SPR", PF_SPR0CTL, false, "CTL", 0, 8, 8, 1},
    {"SPR", PF_SPR0DATA, false, "DATA", 0, 8, 8, 1},
    {"SPR", PF_SPR0DATB, false, "DATB", 0, 8, 8, 1},
    {"COLOR", PF_COLOR00, false, "", 0, 32, 2, 2},
};

static const char *name_of(const family *kind, int index, char room[PF_NAME_SIZE]) {
    if (!kind->count)
        return kind->name;
    snprintf(room, PF_NAME_SIZE, "%s%0*d%s", kind->name, kind->digits, kind->first + index,
             kind->suffix);
    return room;
}

// A pointer's halves are its name with H or L.
static bool matches(const family *kind, int index, const char *name, pf_register *found) {
    char room[PF_NAME_SIZE];
    const char *known = name_of(kind, index, room);
    if (strncmp(name, known, strlen(known)) != 0)
        return false;
    const char *rest = name + strlen(known);
    *found = (pf_register){kind->offset + index * kind->step + (*rest == 'L' ? 2 : 0),
                           kind->is_pointer && !*rest};
    return !*rest || (kind->is_pointer && (strcmp(rest, "H") == 0 || strcmp(rest, "L") == 0));
}

pf_status pf_register_find(const char *name, pf_register *found, pf_error *error) {
    char upper[PF_NAME_SIZE] = {0}, room[PF_NAME_SIZE];
    for (size_t i = 0; name[i] && i + 1 < sizeof upper; i++)
        upper[i] = (char)toupper((unsigned char)name[i]);
    const family *end = families + PF_COUNT(families);
    for (const family *kind = families; kind < end; kind++)
        if (strncmp(upper, kind->name, strlen(kind->name)) == 0)
            for (int index = 0; index < pf_max(kind->count, 1); index++)
                if (matches(kind, index, upper, found))
                    return PF_OK;
    if (strcmp(upper, "DMACONR") == 0 || strcmp(upper, "CLXDAT") == 0)
        return PF_FAIL(error, PF_INVALID, NULL, "%s can only be read", upper);
    pf_guess guess = {.given = upper};
    for (const family *kind = families; kind < end; kind++)
        for (int index = 0; index < pf_max(kind->count, 1); index++)
            pf_guess_offer(&guess, name_of(kind, index, room));
    return pf_guess_fail(&guess, "register", NULL, error);
}
