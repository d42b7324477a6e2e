#include "sim/amiga/beam.h"

void pf_beam_start_frame(pf_beam *beam, int lines) {
    pf_chips *chips = beam->chips;
    bool runs = pf_chips_dma(chips, PF_DMA_COPPER);
    beam->line = 0;
    beam->lines = lines;
    beam->rows_open = false;
    beam->copper = (pf_copper){runs ? PF_COPPER_JUMPING : PF_COPPER_STOPPED, .first = PF_COPJMP1};
    if (chips->reg.blitter.waiting)
        beam->blit = pf_blit_begin(&chips->reg.blitter);
}

void pf_beam_write(pf_beam *beam, unsigned offset, uint16_t value) {
    unsigned channel = (offset - PF_SPR0POS) / 8;
    bool follows = channel < PF_SPRITE_CHANNELS && pf_beam_has_sprites(beam);
    if (follows)
        pf_beam_follow_sprite(beam, (int)channel);
    pf_registers_write(&beam->chips->reg, offset, value);
    if (follows)
        pf_beam_follow_sprite(beam, (int)channel);
}

void pf_beam_run_line(pf_beam *beam, pf_line_colours colours) {
    const pf_registers before = beam->chips->reg;
    pf_line_events events;
    pf_bus_run_line(beam, &events);
    beam->chips->reg.clxdat |= pf_pixels_run_line(beam, &before, &events, colours);
    beam->line++;
}
