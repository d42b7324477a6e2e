// Manoeuvre programs: the instruction set, and the programs that the actors run.
#pragma once

#include "sim/uridium/state.h"

typedef enum {
    // These take time. Each ends after `ticks`, or sooner when it says so.
    UR_OP_COAST,  // keep the present velocity
    UR_OP_FLY,    // fly along the heading, turning by `a` each tick
    UR_OP_ENTER,  // fly straight until on the screen
    UR_OP_RISE,   // fly straight, changing height by `a` and speed by `b` each tick
    UR_OP_LURK,   // wait for as long as no ship is within `ticks` pixels
    UR_OP_DAWDLE, // wait about `ticks` times 32 / (level + lives + 6)
    UR_OP_CHASE,  // line up behind a ship, until lined up
    UR_OP_TAIL,   // stay lined up
    UR_OP_HOME,   // steer like a missile
    UR_OP_SEEK,   // be pulled like a mine, for `a` more ticks each level
    UR_OP_HOVER,  // glide to `a` pixels ahead of the screen's centre and `b` below it
    UR_OP_ORBIT,  // circle the reactor core at radius `b`, by `a` each tick
    // These are done at once.
    UR_OP_SPEED,    // set the speed to `a`
    UR_OP_TWIST,    // turn by `a`
    UR_OP_AIM,      // head for the nearest ship
    UR_OP_FIRE,     // shoot a `b` along the heading at speed `a`, plus the actor's own across
    UR_OP_SNIPE,    // shoot at the nearest ship at speed `a`, and `b` off the true bearing
    UR_OP_LAUNCH,   // release an actor of kind `a`
    UR_OP_MAYBE,    // skip the next instruction, unless a chance of (`a` + level) in 24 comes up
    UR_OP_TAKE_OFF, // leave the surface
    UR_OP_REPEAT,   // go back `b` instructions, until `a` passes are made
    UR_OP_JUMP,     // go to instruction `a`
    UR_OP_BURST,    // explode
    UR_OP_VANISH,
} ur_op;

typedef struct {
    uint8_t op, ticks;
    int8_t a, b;
} ur_instruction;

typedef enum {
    // The fighters' flight plans, from the gentlest to the worst.
    UR_PLAN_PASS,
    UR_PLAN_WEAVE,
    UR_PLAN_CROSS,
    UR_PLAN_HOOK,
    UR_PLAN_LOOP,
    UR_PLAN_STAIRS,
    UR_PLAN_AMBUSH,
    UR_PLAN_EIGHT,
    UR_PLANS,

    UR_PROGRAM_CHASER = UR_PLANS,
    UR_PROGRAM_GIANT,
    UR_PROGRAM_BUNKER,
    UR_PROGRAM_SILO,
    UR_PROGRAM_TOWER,
    UR_PROGRAM_PORT,
    UR_PROGRAM_CARGO,
    UR_PROGRAM_CORE,
    UR_PROGRAM_SHIELD,
    UR_PROGRAM_SENTRY,
    UR_PROGRAM_SHOT,
    UR_PROGRAM_MISSILE,
    UR_PROGRAM_MINE,
    UR_PROGRAM_ICON,
    UR_PROGRAMS,
} ur_program_id;

typedef struct {
    const char *name;
    const ur_instruction *code;
    size_t length;
} ur_program;

extern const ur_program pf_uridium_programs[UR_PROGRAMS];

// The instruction that an actor is carrying out.
static inline ur_instruction ur_instruction_of(const ur_actor *actor) {
    return pf_uridium_programs[actor->program].code[actor->at];
}
