// MOVE, WAIT and SKIP. Every instruction takes time, so no list can run longer than a frame.
#include "sim/amiga/copper.h"

enum {
    NEVER = PF_FRAME_LINES * PF_LINE_CLOCKS,
    SAFE_REGISTERS = PF_COP1LC,    // it may write from here up
    DANGER_REGISTERS = PF_BLTCON0, // or from here, with COPCON's leave
};

pf_copper pf_copper_start(const pf_chips *chips) {
    return (pf_copper){.address = chips->reg.copper_list[0],
                       .time = pf_chips_dma(chips, PF_DMA_COPPER) ? 0 : NEVER};
}

static unsigned compared_bits(uint16_t second) {
    return (second & 0x7FFEU) | 0x8000U;
}

static bool has_reached(int line, int clock, uint16_t first, uint16_t second) {
    unsigned beam = (unsigned)((line & 0xFF) << 8 | clock);
    return (beam & compared_bits(second)) >= (first & compared_bits(second));
}

// The first time, from `time` on, at which a WAIT is over.
static int end_of_wait(int time, uint16_t first, uint16_t second) {
    int line = time / PF_LINE_CLOCKS, clock = time % PF_LINE_CLOCKS;
    if (compared_bits(second) == 0xFFFE && line < PF_FRAME_LINES) { // nothing is masked
        int wanted_line = (line & ~0xFF) | first >> 8, wanted_clock = first & 0xFE;
        int wanted = wanted_line * PF_LINE_CLOCKS + (int)pf_min(wanted_clock, PF_LINE_CLOCKS);
        if (wanted_clock < PF_LINE_CLOCKS || first >> 8 != 0xFF)
            return (int)pf_max(time, wanted);
        return NEVER;
    }
    for (; line < PF_FRAME_LINES; line++, clock = 0) {
        if (!has_reached(line, 0xFE, first, second))
            continue;
        for (; clock < PF_LINE_CLOCKS; clock += 2)
            if (has_reached(line, clock, first, second))
                return line * PF_LINE_CLOCKS + clock;
    }
    return NEVER;
}

// Makes a MOVE, unless it is one that must wait for its line to be drawn.
static bool move(pf_copper *copper, pf_chips *chips, unsigned offset, uint16_t value, bool late) {
    pf_registers *reg = &chips->reg;
    if (offset < (reg->copcon & PF_COPPER_DANGER ? DANGER_REGISTERS : SAFE_REGISTERS)) {
        reg->quirks |= PF_QUIRK_COPPER_HALTED;
        copper->time = NEVER;
    } else if (offset == PF_COPJMP1 || offset == PF_COPJMP2) {
        copper->address = reg->copper_list[offset == PF_COPJMP2];
    } else {
        if (offset == PF_DMACON && !(value & PF_DMA_SET) && value & (PF_DMA_MASTER | PF_DMA_COPPER))
            copper->time = NEVER;
        if (late && (offset < PF_COP1LC || offset > PF_COPJMP2))
            return false;
        pf_chips_write(chips, offset, value);
    }
    return true;
}

int pf_copper_run_line(pf_copper *copper, pf_chips *chips, int line,
                       pf_late_write late[PF_MAX_LATE_WRITES]) {
    int count = 0, start = line * PF_LINE_CLOCKS;
    while (copper->time < start + PF_LINE_CLOCKS) {
        uint16_t first = pf_chips_peek(chips, copper->address);
        uint16_t second = pf_chips_peek(chips, copper->address + 2);
        int clock = copper->time - start;
        bool skipped = copper->skipping;
        copper->address += 4;
        copper->skipping = false;
        copper->time += first & 1 ? PF_WAIT_CLOCKS : PF_MOVE_CLOCKS;
        if (!(first & 1)) {
            uint16_t offset = first & 0x1FE;
            if (!skipped && !move(copper, chips, offset, second, clock >= PF_LINE_DRAWN_AT))
                late[count++] = (pf_late_write){(int16_t)pf_copper_column(clock), offset, second};
        } else if (second & 1) {
            copper->skipping = has_reached(copper->time / PF_LINE_CLOCKS,
                                           copper->time % PF_LINE_CLOCKS, first, second);
        } else {
            copper->time = end_of_wait(copper->time, first, second);
        }
    }
    return count;
}
