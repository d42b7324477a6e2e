// The lanes, eight at a time, in whatever vectors the compiler has for any such processor.
#include "ai/transfer/lanes/play.h"
#include "ai/transfer/lanes/rehearse.h"

void pf_lanes_play_portable(pf_lanes *lanes) {
    for (int first = 0; first < PF_LANES; first += WIDTH)
        play_boards(lanes, first);
}

void pf_rehearse_portable(pf_rehearsal *rehearsal) {
    for (int first = 0; first < PF_LANES; first += WIDTH)
        rehearse(rehearsal, first);
}
