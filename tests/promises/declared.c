// All that the released headers declared. It is compiled against each installed header alone, with
// HEADER as its path and a macro such as SIM_CORE_GAME_H to choose the sections; and linked once.
#ifndef HEADER
#define HEADER "sim/playfield.h"
#define PLAYFIELD_H 1
#endif
#include HEADER

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define SAME(a, b) __builtin_types_compatible_p(__typeof__(a) *, __typeof__(b) *)
#define OBJECT(name, type)                                                                         \
    _Static_assert(SAME(name, type), #name " was " #type);                                         \
    __typeof__(name) *const linked_##name = &name;
#define FUNCTION(name, type) OBJECT(name, type)
#define MEMBER(of, name, type)                                                                     \
    _Static_assert(SAME(((of *)0)->name, type), #of "." #name " was " #type);
#define TYPE(name, type) _Static_assert(SAME(name, type), #name " was " #type);
#define ENUM(name) _Static_assert(sizeof(name) == sizeof(int), #name " was an enum");
#define VALUE(name, value) _Static_assert(name == value, #name " was " #value);
#define AT_LEAST(name, value)                                                                      \
    _Static_assert(name >= value, #name " was " #value ", and may only grow");
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off

#ifdef SIM_CORE_TEXT_H // sim/core/text.h
#define SIM_CORE_BUFFER_H 1
#define SIM_CORE_ERROR_H 1
FUNCTION(pf_utf8_decode, size_t (const char *, size_t, uint32_t *))
FUNCTION(pf_utf8_is_control, bool (uint32_t))
FUNCTION(pf_text_to_u64, bool (const char *, uint64_t *))
FUNCTION(pf_text_to_i64, bool (const char *, int64_t *))
MEMBER(pf_guess, given, const char *)
MEMBER(pf_guess, nearest, char[PF_NAME_SIZE])
MEMBER(pf_guess, distance, size_t)
MEMBER(pf_guess, known, char[240])
MEMBER(pf_guess, more, bool)
FUNCTION(pf_guess_offer, void (pf_guess *, const char *))
FUNCTION(pf_guess_explain, void (const pf_guess *, const char *, const char *, pf_error *))
FUNCTION(pf_guess_fail, pf_status (const pf_guess *, const char *, const char *, pf_error *))
#endif

#ifdef PLAYFIELD_H // playfield.h
#define SIM_CORE_DESCRIBE_H 1
#define SIM_CORE_OBSERVE_H 1
#define SIM_CORE_REGISTRY_H 1
#define SIM_CORE_REPLAY_H 1
#define SIM_VEC_VEC_H 1
#endif

#ifdef SIM_VEC_VEC_H // sim/vec/vec.h
#define SIM_CORE_OBSERVE_H 1
ENUM(pf_autoreset)
MEMBER(pf_vec_desc, setup, const pf_setup *)
MEMBER(pf_vec_desc, count, size_t)
MEMBER(pf_vec_desc, autoreset, pf_autoreset)
MEMBER(pf_vec_desc, record, bool)
MEMBER(pf_vec_views, obs, void *[PF_OBSERVE_KINDS])
MEMBER(pf_vec_views, score, int64_t *)
MEMBER(pf_vec_arrays, now, pf_vec_views)
MEMBER(pf_vec_arrays, final, pf_vec_views)
MEMBER(pf_vec_arrays, reward, float *)
MEMBER(pf_vec_arrays, acting, uint8_t *)
MEMBER(pf_vec_arrays, terminated, uint8_t *)
MEMBER(pf_vec_arrays, truncated, uint8_t *)
MEMBER(pf_vec_range, first, size_t)
MEMBER(pf_vec_range, count, size_t)
MEMBER(pf_vec_range, renderer, pf_renderer *)
MEMBER(pf_vec_range, keep, void (*)(void *, size_t, const pf_episode *, const pf_tape *))
MEMBER(pf_vec_range, context, void *)
MEMBER(pf_vec_start, seeds, const uint64_t *)
MEMBER(pf_vec_start, seed, const uint64_t *)
MEMBER(pf_vec_start, mask, const uint8_t *)
MEMBER(pf_vec_start, from_setup, const pf_setup *)
MEMBER(pf_vec_start, from, const pf_episode *)
TYPE(pf_vec, struct pf_vec)
FUNCTION(pf_autoreset_name, const char *(pf_autoreset))
FUNCTION(pf_autoreset_find, pf_status (const char *, pf_autoreset *, pf_error *))
FUNCTION(pf_vec_bytes, size_t (const pf_vec_desc *))
FUNCTION(pf_vec_create, pf_status (const pf_vec_desc *, pf_vec **, pf_error *))
FUNCTION(pf_vec_free, void (pf_vec *))
FUNCTION(pf_vec_seats, size_t (const pf_vec *))
FUNCTION(pf_vec_reset, void (pf_vec *, const pf_vec_range *, const pf_vec_start *, const pf_vec_arrays *))
FUNCTION(pf_vec_check, pf_status (const pf_vec *, const uint16_t *, pf_error *))
FUNCTION(pf_vec_step, void (pf_vec *, const pf_vec_range *, const uint16_t *, const pf_vec_arrays *))
FUNCTION(pf_vec_abandon, void (pf_vec *, const pf_vec_range *))
FUNCTION(pf_vec_episode, const pf_episode *(const pf_vec *, size_t))
FUNCTION(pf_vec_tape_bytes, size_t (const pf_vec *))
AT_LEAST(PF_VEC_MAX_COUNT, 65536)
VALUE(PF_AUTORESET_NEXT_STEP, 0)
VALUE(PF_AUTORESET_SAME_STEP, 1)
VALUE(PF_AUTORESET_DISABLED, 2)
AT_LEAST(PF_AUTORESET_MODES, 3)
#endif

#ifdef SIM_CORE_REPLAY_H // sim/core/replay.h
#define SIM_CORE_EPISODE_H 1
MEMBER(pf_replay, game, const pf_game *)
MEMBER(pf_replay, options, pf_options)
MEMBER(pf_replay, seats, int)
MEMBER(pf_replay, seed, uint64_t)
MEMBER(pf_replay, ticks, uint32_t)
MEMBER(pf_replay, terminated, bool)
MEMBER(pf_replay, truncated, bool)
MEMBER(pf_replay, scores, int64_t[PF_MAX_SEATS])
MEMBER(pf_replay, hash, uint64_t)
MEMBER(pf_replay, checksum, uint64_t)
MEMBER(pf_replay, tape, pf_tape)
FUNCTION(pf_replay_record, pf_status (pf_replay *, const pf_setup *, const pf_episode *, const pf_tape *, pf_error *))
FUNCTION(pf_replay_free, void (pf_replay *))
FUNCTION(pf_replay_pack, pf_status (const pf_replay *, pf_buffer *, pf_error *))
FUNCTION(pf_replay_unpack, pf_status (pf_replay *, const void *, size_t, pf_error *))
FUNCTION(pf_replay_setup, pf_status (const pf_replay *, pf_setup *, pf_error *))
FUNCTION(pf_replay_play, pf_status (const pf_replay *, const pf_setup *, pf_episode *, uint32_t, pf_tape *, pf_error *))
FUNCTION(pf_replay_verify, pf_status (const pf_replay *, pf_episode **, pf_error *))
AT_LEAST(PF_REPLAY_FORMAT, 1)
#endif

#ifdef SIM_CORE_REGISTRY_H // sim/core/registry.h
#define SIM_CORE_GAME_H 1
FUNCTION(pf_registry_count, size_t (void))
FUNCTION(pf_registry_at, const pf_game *(size_t))
FUNCTION(pf_registry_find, pf_status (const char *, int, const pf_game **, pf_error *))
#endif

#ifdef SIM_CORE_OBSERVE_H // sim/core/observe.h
#define SIM_AMIGA_RENDERER_H 1
#define SIM_CORE_EPISODE_H 1
ENUM(pf_observation)
MEMBER(pf_layout, dtype, const char *)
MEMBER(pf_layout, dimensions, size_t)
MEMBER(pf_layout, shape, size_t[3])
MEMBER(pf_layout, bytes, size_t)
FUNCTION(pf_observe_name, const char *(pf_observation))
FUNCTION(pf_observe_help, const char *(pf_observation))
FUNCTION(pf_observe_find, pf_status (const char *, pf_observation *, pf_error *))
FUNCTION(pf_observe_layout, pf_layout (const pf_game *, pf_observation))
FUNCTION(pf_observe_array, void (const pf_setup *, const pf_episode *, int, pf_observation, pf_renderer *, void *))
VALUE(PF_OBSERVE_STATE, 0)
VALUE(PF_OBSERVE_VECTOR, 1)
VALUE(PF_OBSERVE_TEXT, 2)
VALUE(PF_OBSERVE_RGB, 3)
VALUE(PF_OBSERVE_GRAY, 4)
VALUE(PF_OBSERVE_MASK, 5)
VALUE(PF_OBSERVE_HASH, 6)
AT_LEAST(PF_OBSERVE_KINDS, 7)
#endif

#ifdef SIM_CORE_EPISODE_H // sim/core/episode.h
#define SIM_CORE_SETUP_H 1
#define SIM_CORE_TAPE_H 1
MEMBER(pf_episode, seed, uint64_t)
MEMBER(pf_episode, returns, int64_t[PF_MAX_SEATS])
MEMBER(pf_episode, ticks, uint32_t)
MEMBER(pf_episode, last, uint16_t[PF_MAX_SEATS])
MEMBER(pf_episode, streams, pf_rng[PF_MAX_SEATS])
MEMBER(pf_episode, acting, uint8_t)
MEMBER(pf_episode, terminated, bool)
MEMBER(pf_episode, truncated, bool)
MEMBER(pf_episode, data, uint64_t[])
MEMBER(pf_outcome, ticks, uint32_t)
MEMBER(pf_outcome, truncated, bool)
MEMBER(pf_outcome, returns, int64_t[PF_MAX_SEATS])
MEMBER(pf_outcome, scores, int64_t[PF_MAX_SEATS])
MEMBER(pf_outcome, samples, pf_sample[PF_MAX_METRICS])
FUNCTION(pf_episode_stream, pf_rng (uint64_t, int))
FUNCTION(pf_episode_next_seed, uint64_t (uint64_t))
FUNCTION(pf_episode_over, bool (const pf_episode *))
FUNCTION(pf_episode_alloc, pf_episode *(const pf_setup *))
FUNCTION(pf_episode_start, void (const pf_setup *, pf_episode *, uint64_t))
FUNCTION(pf_episode_advance, void (const pf_setup *, pf_episode *, pf_tape *))
FUNCTION(pf_episode_reset, void (const pf_setup *, pf_episode *, uint64_t, pf_tape *))
FUNCTION(pf_episode_tick, void (const pf_setup *, pf_episode *, const uint16_t *, pf_tape *))
FUNCTION(pf_episode_step, void (const pf_setup *, pf_episode *, const uint16_t *, pf_tape *))
FUNCTION(pf_episode_force, void (const pf_setup *, pf_episode *, const uint16_t *, pf_tape *))
FUNCTION(pf_episode_copy, void (const pf_setup *, pf_episode *, const pf_setup *, const pf_episode *))
FUNCTION(pf_episode_redraw, void (const pf_setup *, pf_episode *, uint64_t))
FUNCTION(pf_episode_legal, uint64_t (const pf_setup *, const pf_episode *, int))
FUNCTION(pf_episode_outcome, pf_outcome (const pf_setup *, const pf_episode *))
#endif

#ifdef SIM_CORE_TAPE_H // sim/core/tape.h
#define SIM_CORE_BUFFER_H 1
MEMBER(pf_tape, bytes, pf_buffer)
FUNCTION(pf_tape_add, void (pf_tape *, const uint16_t *, int))
FUNCTION(pf_tape_get, void (const pf_tape *, size_t, uint16_t *, int))
AT_LEAST(PF_MAX_RECORDED_TICKS, 500000)
#endif

#ifdef SIM_CORE_SETUP_H // sim/core/setup.h
#define SIM_CORE_POLICY_H 1
MEMBER(pf_setup, game, const pf_game *)
MEMBER(pf_setup, options, pf_options)
MEMBER(pf_setup, terms, pf_terms)
MEMBER(pf_setup, max_steps, uint32_t)
MEMBER(pf_setup, repeat, uint32_t)
MEMBER(pf_setup, sticky, uint64_t)
MEMBER(pf_setup, policies, pf_policy[PF_MAX_SEATS])
MEMBER(pf_setup, held, unsigned int)
MEMBER(pf_setup, prepared, unsigned int)
MEMBER(pf_setup, episode_size, size_t)
MEMBER(pf_setup, memory_at, size_t[PF_MAX_SEATS])
FUNCTION(pf_setup_init, pf_status (pf_setup *, const pf_game *, const pf_options *, pf_error *))
FUNCTION(pf_setup_set_sticky, pf_status (pf_setup *, double, pf_error *))
FUNCTION(pf_setup_is_slow, bool (const pf_setup *))
FUNCTION(pf_setup_prepare, pf_status (pf_setup *, pf_error *))
FUNCTION(pf_setup_release, void (pf_setup *))
AT_LEAST(PF_MAX_REPEAT, 1000)
#endif

#ifdef SIM_AMIGA_RENDERER_H // sim/amiga/renderer.h
#define SIM_AMIGA_CHIPS_H 1
#define SIM_CORE_GAME_H 1
TYPE(pf_renderer, struct pf_renderer)
FUNCTION(pf_renderer_create, pf_renderer *(void))
FUNCTION(pf_renderer_create_on, pf_renderer *(pf_path))
FUNCTION(pf_renderer_free, void (pf_renderer *))
FUNCTION(pf_renderer_rgb, void (pf_renderer *, const pf_game *, const void *, uint8_t *))
FUNCTION(pf_renderer_gray, void (pf_renderer *, const pf_game *, const void *, uint8_t *))
FUNCTION(pf_renderer_fault, const char *(const pf_renderer *))
FUNCTION(pf_renderer_dropped_sprites, int (const pf_renderer *))
VALUE(PF_SCREEN_WIDTH, 320)
VALUE(PF_SCREEN_HEIGHT, 256)
VALUE(PF_RGB_BYTES, 245760)
VALUE(PF_GRAY_SIDE, 84)
VALUE(PF_GRAY_BYTES, 7056)
#endif

#ifdef SIM_AMIGA_CHIPS_H // sim/amiga/chips.h
#define SIM_AMIGA_REGISTERS_H 1
ENUM(pf_path)
MEMBER(pf_blitter, con0, uint16_t)
MEMBER(pf_blitter, con1, uint16_t)
MEMBER(pf_blitter, first_mask, uint16_t)
MEMBER(pf_blitter, last_mask, uint16_t)
MEMBER(pf_blitter, size, uint16_t)
MEMBER(pf_blitter, pointer, uint32_t[PF_BLITTER_CHANNELS])
MEMBER(pf_blitter, modulo, int16_t[PF_BLITTER_CHANNELS])
MEMBER(pf_blitter, data, uint16_t[PF_CHANNEL_D])
MEMBER(pf_blitter, waiting, bool)
MEMBER(pf_blitter, zero, bool)
MEMBER(pf_blitter, words, uint32_t)
MEMBER(pf_blitter, dropped, uint32_t)
MEMBER(pf_sprite_channel, pointer, uint32_t)
MEMBER(pf_sprite_channel, pos, uint16_t)
MEMBER(pf_sprite_channel, ctl, uint16_t)
MEMBER(pf_sprite_channel, data, uint16_t)
MEMBER(pf_sprite_channel, datb, uint16_t)
MEMBER(pf_registers, dmacon, uint16_t)
MEMBER(pf_registers, copcon, uint16_t)
MEMBER(pf_registers, diwstrt, uint16_t)
MEMBER(pf_registers, diwstop, uint16_t)
MEMBER(pf_registers, ddfstrt, uint16_t)
MEMBER(pf_registers, ddfstop, uint16_t)
MEMBER(pf_registers, clxcon, uint16_t)
MEMBER(pf_registers, clxdat, uint16_t)
MEMBER(pf_registers, bplcon0, uint16_t)
MEMBER(pf_registers, bplcon1, uint16_t)
MEMBER(pf_registers, bplcon2, uint16_t)
MEMBER(pf_registers, plane_modulo, int16_t[2])
MEMBER(pf_registers, plane, uint32_t[PF_MAX_PLANES])
MEMBER(pf_registers, copper_list, uint32_t[2])
MEMBER(pf_registers, colour, uint16_t[PF_COLOUR_REGISTERS])
MEMBER(pf_registers, new_colours, uint32_t)
MEMBER(pf_registers, sprite, pf_sprite_channel[PF_SPRITE_CHANNELS])
MEMBER(pf_registers, armed, unsigned int)
MEMBER(pf_registers, blitter, pf_blitter)
MEMBER(pf_registers, quirks, unsigned int)
MEMBER(pf_chips, path, pf_path)
MEMBER(pf_chips, detect_collisions, bool)
MEMBER(pf_chips, reg, pf_registers)
MEMBER(pf_chips, ram, uint8_t[PF_CHIP_BYTES])
FUNCTION(pf_chips_best_path, pf_path (void))
FUNCTION(pf_chips_create, pf_chips *(pf_path))
FUNCTION(pf_chips_reset, void (pf_chips *))
FUNCTION(pf_chips_write, void (pf_chips *, unsigned int, uint16_t))
FUNCTION(pf_chips_write_pointer, void (pf_chips *, unsigned int, uint32_t))
FUNCTION(pf_chips_read, uint16_t (pf_chips *, unsigned int))
FUNCTION(pf_chips_dma, bool (const pf_chips *, unsigned int))
FUNCTION(pf_chips_peek, uint16_t (const pf_chips *, uint32_t))
FUNCTION(pf_chips_poke, void (pf_chips *, uint32_t, uint16_t))
VALUE(PF_CHIP_BYTES, 524288)
VALUE(PF_ADDRESS_MASK, 524286)
VALUE(PF_MAX_PLANES, 6)
VALUE(PF_SPRITE_CHANNELS, 8)
VALUE(PF_COLOUR_REGISTERS, 32)
VALUE(PF_PATH_PLAIN, 0)
VALUE(PF_PATH_PORTABLE, 1)
VALUE(PF_PATH_AVX2, 2)
VALUE(PF_QUIRK_SEVEN_PLANES, 1)
VALUE(PF_QUIRK_PRIORITY, 2)
VALUE(PF_QUIRK_HIRES, 4)
VALUE(PF_QUIRK_INTERLACE, 8)
VALUE(PF_QUIRK_COPPER_HALTED, 16)
VALUE(PF_CHANNEL_C, 0)
VALUE(PF_CHANNEL_B, 1)
VALUE(PF_CHANNEL_A, 2)
VALUE(PF_CHANNEL_D, 3)
VALUE(PF_BLITTER_CHANNELS, 4)
#endif

#ifdef SIM_AMIGA_REGISTERS_H // sim/amiga/registers.h
#define SIM_CORE_ERROR_H 1
MEMBER(pf_register, offset, unsigned int)
MEMBER(pf_register, is_pointer, bool)
FUNCTION(pf_register_find, pf_status (const char *, pf_register *, pf_error *))
VALUE(PF_DMACONR, 2)
VALUE(PF_CLXDAT, 14)
VALUE(PF_COPCON, 46)
VALUE(PF_BLTCON0, 64)
VALUE(PF_BLTCON1, 66)
VALUE(PF_BLTAFWM, 68)
VALUE(PF_BLTALWM, 70)
VALUE(PF_BLTCPT, 72)
VALUE(PF_BLTBPT, 76)
VALUE(PF_BLTAPT, 80)
VALUE(PF_BLTDPT, 84)
VALUE(PF_BLTSIZE, 88)
VALUE(PF_BLTCMOD, 96)
VALUE(PF_BLTBMOD, 98)
VALUE(PF_BLTAMOD, 100)
VALUE(PF_BLTDMOD, 102)
VALUE(PF_BLTCDAT, 112)
VALUE(PF_BLTBDAT, 114)
VALUE(PF_BLTADAT, 116)
VALUE(PF_COP1LC, 128)
VALUE(PF_COP2LC, 132)
VALUE(PF_COPJMP1, 136)
VALUE(PF_COPJMP2, 138)
VALUE(PF_DIWSTRT, 142)
VALUE(PF_DIWSTOP, 144)
VALUE(PF_DDFSTRT, 146)
VALUE(PF_DDFSTOP, 148)
VALUE(PF_DMACON, 150)
VALUE(PF_CLXCON, 152)
VALUE(PF_BPL1PT, 224)
VALUE(PF_BPLCON0, 256)
VALUE(PF_BPLCON1, 258)
VALUE(PF_BPLCON2, 260)
VALUE(PF_BPL1MOD, 264)
VALUE(PF_BPL2MOD, 266)
VALUE(PF_BPL1DAT, 272)
VALUE(PF_SPR0PT, 288)
VALUE(PF_SPR0POS, 320)
VALUE(PF_SPR0CTL, 322)
VALUE(PF_SPR0DATA, 324)
VALUE(PF_SPR0DATB, 326)
VALUE(PF_COLOR00, 384)
VALUE(PF_REGISTERS_END, 448)
VALUE(PF_DMA_SET, 32768)
VALUE(PF_DMA_BLIT_BUSY, 16384)
VALUE(PF_DMA_BLIT_ZERO, 8192)
VALUE(PF_DMA_MASTER, 512)
VALUE(PF_DMA_PLANES, 256)
VALUE(PF_DMA_COPPER, 128)
VALUE(PF_DMA_BLITTER, 64)
VALUE(PF_DMA_SPRITES, 32)
VALUE(PF_DMA_ALL, 992)
VALUE(PF_BPL_HIRES, 32768)
VALUE(PF_BPL_COUNT_SHIFT, 12)
VALUE(PF_BPL_HAM, 2048)
VALUE(PF_BPL_DUAL, 1024)
VALUE(PF_BPL_INTERLACE, 4)
VALUE(PF_BPL_PF2PRI, 64)
VALUE(PF_BPL_BEHIND_SPRITES, 4)
VALUE(PF_BLIT_SHIFT, 12)
VALUE(PF_BLIT_USE_A, 2048)
VALUE(PF_BLIT_USE_B, 1024)
VALUE(PF_BLIT_USE_C, 512)
VALUE(PF_BLIT_USE_D, 256)
VALUE(PF_BLIT_FILL_EXCLUSIVE, 16)
VALUE(PF_BLIT_FILL_INCLUSIVE, 8)
VALUE(PF_BLIT_FILL_CARRY, 4)
VALUE(PF_BLIT_DESCENDING, 2)
VALUE(PF_BLIT_LINE, 1)
VALUE(PF_LINE_NEGATIVE, 64)
VALUE(PF_LINE_X_IS_LONG, 16)
VALUE(PF_LINE_SHORT_DECREASES, 8)
VALUE(PF_LINE_LONG_DECREASES, 4)
VALUE(PF_LINE_ONE_DOT, 2)
VALUE(PF_MINTERM_CLEAR, 0)
VALUE(PF_MINTERM_C_NOT_A, 10)
VALUE(PF_MINTERM_COOKIE_CUT, 202)
VALUE(PF_MINTERM_COPY_A, 240)
VALUE(PF_MINTERM_A_OR_C, 250)
VALUE(PF_COPPER_DANGER, 2)
VALUE(PF_SPRITE_ATTACH, 128)
VALUE(PF_STANDARD_DIWSTRT, 11393)
VALUE(PF_STANDARD_DIWSTOP, 11457)
VALUE(PF_STANDARD_DDFSTRT, 56)
VALUE(PF_STANDARD_DDFSTOP, 208)
VALUE(PF_SCROLLING_DDFSTRT, 48)
VALUE(PF_SCREEN_FIRST_LINE, 44)
VALUE(PF_SCREEN_FIRST_X, 129)
#endif

#ifdef SIM_CORE_DESCRIBE_H // sim/core/describe.h
#define SIM_CORE_POLICY_H 1
FUNCTION(pf_describe_summary, void (const pf_game *, pf_json *))
FUNCTION(pf_describe_game, void (const pf_game *, const pf_policy_kind *const *, pf_json *))
#endif

#ifdef SIM_CORE_POLICY_H // sim/core/policy.h
#define SIM_CORE_GAME_H 1
TYPE(pf_policy, struct pf_policy)
MEMBER(pf_turn, policy, const pf_policy *)
MEMBER(pf_turn, view, const void *)
MEMBER(pf_turn, seat, int)
MEMBER(pf_turn, rng, pf_rng *)
MEMBER(pf_turn, memory, void *)
MEMBER(pf_policy_kind, name, const char *)
MEMBER(pf_policy_kind, help, const char *)
MEMBER(pf_policy_kind, game, const char *)
MEMBER(pf_policy_kind, version, int)
MEMBER(pf_policy_kind, parameters, pf_option_list)
MEMBER(pf_policy_kind, memory_size, size_t)
MEMBER(pf_policy_kind, slow, bool)
MEMBER(pf_policy_kind, prepare, pf_status (*)(pf_policy *, const pf_options *, int, pf_error *))
MEMBER(pf_policy_kind, release, void (*)(const void *))
MEMBER(pf_policy_kind, act, uint16_t (*)(const pf_turn *))
MEMBER(pf_policy, kind, const pf_policy_kind *)
MEMBER(pf_policy, game, const pf_game *)
MEMBER(pf_policy, parameters, pf_options)
MEMBER(pf_policy, table, const void *)
OBJECT(pf_policy_random, const pf_policy_kind)
OBJECT(pf_policy_idle, const pf_policy_kind)
FUNCTION(pf_policy_at, const pf_policy_kind *(const pf_game *, const pf_policy_kind *const *, size_t))
FUNCTION(pf_policy_parse, pf_status (pf_policy *, const pf_game *, const pf_policy_kind *const *, const char *, pf_error *))
FUNCTION(pf_policy_print, void (const pf_policy *, pf_buffer *))
AT_LEAST(PF_MAX_POLICY_MEMORY, 1024)
#endif

#ifdef SIM_CORE_GAME_H // sim/core/game.h
#define SIM_CORE_HASH_H 1
#define SIM_CORE_OPTIONS_H 1
TYPE(pf_canvas, struct pf_canvas)
TYPE(pf_policy_kind, struct pf_policy_kind)
MEMBER(pf_action, name, const char *)
MEMBER(pf_action, help, const char *)
MEMBER(pf_action, keys, const char *)
MEMBER(pf_metric, name, const char *)
MEMBER(pf_metric, help, const char *)
MEMBER(pf_metric, is_rate, bool)
MEMBER(pf_metric, applies, bool (*)(const pf_options *))
MEMBER(pf_metric, otherwise, const char *)
MEMBER(pf_sample, value, int64_t)
MEMBER(pf_sample, count, int64_t)
MEMBER(pf_terms, seats, int)
MEMBER(pf_terms, max_steps, uint32_t)
MEMBER(pf_terms, worst_return, int64_t)
MEMBER(pf_terms, policy, const char *)
TYPE(pf_game, struct pf_game)
MEMBER(pf_game, name, const char *)
MEMBER(pf_game, title, const char *)
MEMBER(pf_game, summary, const char *)
MEMBER(pf_game, description, const char *)
MEMBER(pf_game, rules, int)
MEMBER(pf_game, previous, const pf_game *)
MEMBER(pf_game, terms, pf_terms)
MEMBER(pf_game, contest, bool)
MEMBER(pf_game, ticks_per_second, int)
MEMBER(pf_game, state_size, size_t)
MEMBER(pf_game, view_size, size_t)
MEMBER(pf_game, options, pf_option_list)
MEMBER(pf_game, actions, const pf_action *)
MEMBER(pf_game, minimal_actions, uint16_t)
MEMBER(pf_game, action_count, uint16_t)
MEMBER(pf_game, vector_size, size_t)
MEMBER(pf_game, metrics, const pf_metric *)
MEMBER(pf_game, metric_count, size_t)
MEMBER(pf_game, opponents, const pf_policy_kind *const *)
MEMBER(pf_game, configure, pf_status (*)(const pf_options *, pf_terms *, pf_error *))
MEMBER(pf_game, reset, void (*)(void *, const pf_options *, uint64_t))
MEMBER(pf_game, step, bool (*)(void *, const uint16_t *, int32_t *))
MEMBER(pf_game, hash, void (*)(const void *, pf_hasher *))
MEMBER(pf_game, redraw_secrets, void (*)(void *, uint64_t))
MEMBER(pf_game, acting, unsigned int (*)(const void *))
MEMBER(pf_game, legal, uint64_t (*)(const void *, int))
MEMBER(pf_game, score, int64_t (*)(const void *, int))
MEMBER(pf_game, measure, void (*)(const void *, pf_sample *))
MEMBER(pf_game, entered_name, bool (*)(const void *, int, char *))
MEMBER(pf_game, name_action, void (*)(uint16_t, char *))
MEMBER(pf_game, write_state, void (*)(const void *, int, pf_json *))
MEMBER(pf_game, write_vector, void (*)(const void *, int, float *))
MEMBER(pf_game, name_vector, void (*)(size_t, char *))
MEMBER(pf_game, write_text, void (*)(const void *, int, pf_buffer *))
MEMBER(pf_game, draw, void (*)(const void *, pf_canvas *))
FUNCTION(pf_game_action_name, const char *(const pf_game *, uint16_t, char *))
FUNCTION(pf_game_find_action, pf_status (const pf_game *, const char *, uint16_t *, pf_error *))
FUNCTION(pf_game_check_action, pf_status (const pf_game *, int64_t, pf_error *))
FUNCTION(pf_game_hash, uint64_t (const pf_game *, const void *))
AT_LEAST(PF_MAX_SEATS, 2)
AT_LEAST(PF_MAX_METRICS, 8)
AT_LEAST(PF_MAX_MINIMAL_ACTIONS, 64)
AT_LEAST(PF_MAX_STATE_SIZE, 8192)
#endif

#ifdef SIM_CORE_OPTIONS_H // sim/core/options.h
#define SIM_CORE_ERROR_H 1
#define SIM_CORE_JSON_H 1
ENUM(pf_option_type)
MEMBER(pf_option, name, const char *)
MEMBER(pf_option, help, const char *)
MEMBER(pf_option, type, pf_option_type)
MEMBER(pf_option, initial, int32_t)
MEMBER(pf_option, min, int32_t)
MEMBER(pf_option, max, int32_t)
MEMBER(pf_option, only, const int32_t *)
MEMBER(pf_option, only_count, size_t)
MEMBER(pf_option, choices, const char *const *)
MEMBER(pf_option_list, items, const pf_option *)
MEMBER(pf_option_list, count, size_t)
MEMBER(pf_options, values, int32_t[PF_MAX_OPTIONS])
FUNCTION(pf_options_default, pf_options (pf_option_list))
FUNCTION(pf_options_find, pf_status (pf_option_list, const char *, const char *, size_t *, pf_error *))
FUNCTION(pf_option_parse, pf_status (const pf_option *, const char *, int32_t *, pf_error *))
FUNCTION(pf_options_set, pf_status (pf_option_list, pf_options *, const char *, const char *, pf_error *))
FUNCTION(pf_option_print, void (const pf_option *, int32_t, pf_buffer *))
FUNCTION(pf_option_print_range, void (const pf_option *, pf_buffer *))
FUNCTION(pf_options_print, void (pf_option_list, const pf_options *, pf_buffer *))
FUNCTION(pf_option_write, void (const pf_option *, int32_t, pf_json *, const char *))
FUNCTION(pf_options_write, void (pf_option_list, const pf_options *, pf_json *, const char *))
AT_LEAST(PF_MAX_OPTIONS, 32)
VALUE(PF_OPTION_INT, 0)
VALUE(PF_OPTION_BOOL, 1)
VALUE(PF_OPTION_CHOICE, 2)
#endif

#ifdef SIM_CORE_JSON_H // sim/core/json.h
#define SIM_CORE_BUFFER_H 1
MEMBER(pf_json, out, pf_buffer *)
MEMBER(pf_json, comma, bool)
FUNCTION(pf_json_raw, void (pf_json *, const char *, const char *, size_t))
FUNCTION(pf_json_object, void (pf_json *, const char *))
FUNCTION(pf_json_object_end, void (pf_json *))
FUNCTION(pf_json_array, void (pf_json *, const char *))
FUNCTION(pf_json_array_end, void (pf_json *))
FUNCTION(pf_json_key, void (pf_json *, const char *))
FUNCTION(pf_json_null, void (pf_json *, const char *))
FUNCTION(pf_json_bool, void (pf_json *, const char *, bool))
FUNCTION(pf_json_put_int, void (pf_json *, int64_t))
FUNCTION(pf_json_int, void (pf_json *, const char *, int64_t))
FUNCTION(pf_json_double, void (pf_json *, const char *, double))
FUNCTION(pf_json_float, void (pf_json *, const char *, float))
FUNCTION(pf_json_string, void (pf_json *, const char *, const char *))
FUNCTION(pf_json_text, void (pf_json *, const char *, const char *, size_t))
FUNCTION(pf_json_seed, void (pf_json *, const char *, uint64_t))
FUNCTION(pf_json_hash, void (pf_json *, const char *, uint64_t))
#endif

#ifdef SIM_CORE_BUFFER_H // sim/core/buffer.h
#define SIM_CORE_BASE_H 1
MEMBER(pf_buffer, data, char *)
MEMBER(pf_buffer, size, size_t)
MEMBER(pf_buffer, capacity, size_t)
MEMBER(pf_buffer, failed, bool)
FUNCTION(pf_buffer_grow, char *(pf_buffer *, size_t))
FUNCTION(pf_buffer_reserve, char *(pf_buffer *, size_t))
FUNCTION(pf_buffer_add, void (pf_buffer *, const void *, size_t))
FUNCTION(pf_buffer_puts, void (pf_buffer *, const char *))
FUNCTION(pf_buffer_putc, void (pf_buffer *, char))
FUNCTION(pf_buffer_fill, void (pf_buffer *, char, size_t))
FUNCTION(pf_buffer_printf, void (pf_buffer *, const char *, ...))
FUNCTION(pf_buffer_vprintf, void (pf_buffer *, const char *, va_list))
FUNCTION(pf_buffer_text, const char *(pf_buffer *))
FUNCTION(pf_buffer_free, void (pf_buffer *))
#endif

#ifdef SIM_CORE_ERROR_H // sim/core/error.h
#define SIM_CORE_BASE_H 1
#ifndef PF_FAIL
#error "the macro PF_FAIL is gone"
#endif
#ifndef PF_FAIL_MEMORY
#error "the macro PF_FAIL_MEMORY is gone"
#endif
#ifndef PF_TRY
#error "the macro PF_TRY is gone"
#endif
ENUM(pf_status)
MEMBER(pf_error, status, pf_status)
MEMBER(pf_error, field, char[PF_NAME_SIZE])
MEMBER(pf_error, message, char[400])
FUNCTION(pf_error_set, void (pf_error *, pf_status, const char *, const char *, ...))
VALUE(PF_OK, 0)
VALUE(PF_INVALID, 1)
VALUE(PF_NOT_FOUND, 2)
VALUE(PF_REFUSED, 3)
VALUE(PF_DENIED, 4)
VALUE(PF_LIMIT, 5)
VALUE(PF_NO_MEMORY, 6)
VALUE(PF_IO, 7)
VALUE(PF_STOPPED, 8)
#endif

#ifdef SIM_CORE_HASH_H // sim/core/hash.h
#define SIM_CORE_RNG_H 1
#ifndef PF_HASH
#error "the macro PF_HASH is gone"
#endif
#ifndef PF_HASH_ARRAY
#error "the macro PF_HASH_ARRAY is gone"
#endif
MEMBER(pf_hasher, chained, uint64_t)
MEMBER(pf_hasher, size, size_t)
MEMBER(pf_hasher, block, uint8_t[512])
FUNCTION(pf_hasher_start, void (pf_hasher *))
FUNCTION(pf_hasher_add, void (pf_hasher *, uint64_t, size_t))
FUNCTION(pf_hasher_add_array, void (pf_hasher *, const void *, size_t, size_t))
FUNCTION(pf_hasher_add_text, void (pf_hasher *, const char *))
FUNCTION(pf_hasher_finish, uint64_t (const pf_hasher *))
#endif

#ifdef SIM_CORE_RNG_H // sim/core/rng.h
#define SIM_CORE_BASE_H 1
MEMBER(pf_rng, s, uint32_t[4])
FUNCTION(pf_splitmix64, uint64_t (uint64_t *))
FUNCTION(pf_seed_derive, uint64_t (uint64_t, uint64_t))
FUNCTION(pf_rng_seed, pf_rng (uint64_t))
FUNCTION(pf_rng_next, uint32_t (pf_rng *))
FUNCTION(pf_rng_below, uint32_t (pf_rng *, uint32_t))
FUNCTION(pf_rng_between, int32_t (pf_rng *, int32_t, int32_t))
FUNCTION(pf_rng_one_in, bool (pf_rng *, uint32_t))
#endif

#ifdef SIM_CORE_BASE_H // sim/core/base.h
#ifndef PF_COUNT
#error "the macro PF_COUNT is gone"
#endif
#ifndef PF_PRINTF
#error "the macro PF_PRINTF is gone"
#endif
FUNCTION(pf_min, int64_t (int64_t, int64_t))
FUNCTION(pf_max, int64_t (int64_t, int64_t))
FUNCTION(pf_clamp, int64_t (int64_t, int64_t, int64_t))
FUNCTION(pf_sign, int (int64_t))
AT_LEAST(PF_NAME_SIZE, 48)
#endif
