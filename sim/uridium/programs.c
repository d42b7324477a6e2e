// Every enemy's behaviour, as data. Speeds are in quarters of a pixel a tick, and turns in 256ths
// of a circle. A flight plan is written for a ship that heads right; positive turns are downwards.
#include "sim/uridium/programs.h"

#include "sim/uridium/actors.h"
#include "sim/uridium/motion.h"

// clang-format off
#define COAST(ticks)               {UR_OP_COAST, ticks, 0, 0}
#define FLY(ticks)                 {UR_OP_FLY, ticks, 0, 0}
#define CURVE(ticks, turn)         {UR_OP_FLY, ticks, turn, 0}
#define ENTER                      {UR_OP_ENTER, 255, 0, 0}
#define RISE(ticks, height, speed) {UR_OP_RISE, ticks, height, speed}
#define LURK(pixels)               {UR_OP_LURK, pixels, 0, 0}
#define DAWDLE(ticks)              {UR_OP_DAWDLE, ticks, 0, 0}
#define CHASE(ticks)               {UR_OP_CHASE, ticks, 0, 0}
#define TAIL(ticks)                {UR_OP_TAIL, ticks, 0, 0}
#define HOME(ticks)                {UR_OP_HOME, ticks, 0, 0}
#define SEEK(ticks, per_level)     {UR_OP_SEEK, ticks, per_level, 0}
#define HOVER(ticks, ahead, below) {UR_OP_HOVER, ticks, ahead, below}
#define ORBIT(ticks, turn, radius) {UR_OP_ORBIT, ticks, turn, radius}
#define SPEED(speed)               {UR_OP_SPEED, 0, speed, 0}
#define TWIST(turn)                {UR_OP_TWIST, 0, turn, 0}
#define AIM                        {UR_OP_AIM, 0, 0, 0}
#define FIRE(kind, speed)          {UR_OP_FIRE, 0, speed, kind}
#define SNIPE(speed, off)          {UR_OP_SNIPE, 0, speed, off}
#define LAUNCH(kind)               {UR_OP_LAUNCH, 0, kind, 0}
#define MAYBE(chance)              {UR_OP_MAYBE, 0, chance, 0}
#define TAKE_OFF                   {UR_OP_TAKE_OFF, 0, 0, 0}
#define REPEAT(passes, back)       {UR_OP_REPEAT, 0, passes, back}
#define JUMP(to)                   {UR_OP_JUMP, 0, to, 0}
#define BURST                      {UR_OP_BURST, 0, 0, 0}
#define VANISH                     {UR_OP_VANISH, 0, 0, 0}

#define POT_SHOT MAYBE(6), FIRE(UR_BULLET, 8)
#define LEAVE    RISE(16, 0, 1), FLY(255), VANISH

static const ur_instruction PASS[] = {
    SPEED(7), ENTER, FLY(12), POT_SHOT, FLY(50), LEAVE};

static const ur_instruction WEAVE[] = {
    SPEED(8), ENTER, CURVE(10, 4),
    CURVE(20, -4), CURVE(10, 4), POT_SHOT, CURVE(10, 4), REPEAT(2, 5),
    CURVE(10, -4), LEAVE};

static const ur_instruction CROSS[] = {
    SPEED(9), ENTER, POT_SHOT, CURVE(8, 4), FLY(30), CURVE(8, -4), POT_SHOT, FLY(24), LEAVE};

static const ur_instruction HOOK[] = {
    SPEED(9), ENTER, FLY(14), POT_SHOT, FLY(10), CURVE(32, 4), FLY(20), MAYBE(4), SNIPE(8, 0),
    LEAVE};

static const ur_instruction LOOP[] = {
    SPEED(10), ENTER, FLY(12), CURVE(64, 4), POT_SHOT, FLY(20), POT_SHOT, LEAVE};

static const ur_instruction STAIRS[] = {
    SPEED(10), ENTER,
    POT_SHOT, FLY(8), CURVE(4, 16), FLY(6), CURVE(4, -16), REPEAT(3, 6),
    LEAVE};

static const ur_instruction AMBUSH[] = {
    SPEED(14), ENTER, RISE(12, 0, -1), FLY(20), MAYBE(8), SNIPE(10, 0), FLY(16),
    RISE(8, 0, 1), CURVE(8, 2), LEAVE};

static const ur_instruction EIGHT[] = {
    SPEED(12), ENTER, FLY(8), CURVE(32, 8), MAYBE(2), SNIPE(10, 0), CURVE(32, -8), POT_SHOT, LEAVE};

static const ur_instruction CHASER[] = {
    CHASE(150), FIRE(UR_BONIO, 12), TAIL(45), REPEAT(3, 3),
    SPEED(8), FLY(90), LEAVE};

static const ur_instruction GIANT[] = {
    HOVER(60, 104, 0),
    HOVER(50, 104, -44), SNIPE(9, -14), SNIPE(9, 0), SNIPE(9, 14),
    HOVER(70, 104, 44), SNIPE(9, -14), SNIPE(9, 0), SNIPE(9, 14),
    HOVER(50, 120, 0), AIM, LAUNCH(UR_MISSILE), REPEAT(6, 11),
    HOVER(20, 104, -127), COAST(100), VANISH};

static const ur_instruction BUNKER[] = {
    DAWDLE(16), LURK(150), AIM, COAST(12), SNIPE(8, 0), COAST(70), JUMP(0)};

static const ur_instruction SILO[] = {
    DAWDLE(12), LURK(140), RISE(16, 1, 0), AIM, LAUNCH(UR_MISSILE), RISE(16, -1, 0), COAST(160),
    JUMP(0)};

static const ur_instruction TOWER[] = {
    LURK(140), RISE(16, 1, 0),
    FIRE(UR_SPARK, 6), TWIST(32), COAST(3), REPEAT(8, 3),
    COAST(10), RISE(16, -1, 0), COAST(50), DAWDLE(16), JUMP(0)};

static const ur_instruction PORT[] = {
    DAWDLE(60), LURK(150), RISE(16, 1, 0), LAUNCH(UR_MINE), RISE(16, -1, 0), COAST(120), JUMP(0)};

static const ur_instruction CARGO[] = {
    LURK(130), TAKE_OFF,
    RISE(1, 0, 1), FLY(4), REPEAT(8, 2),
    RISE(1, 2, 1), FLY(3), REPEAT(8, 2),
    FLY(60), MAYBE(0), SNIPE(8, 0), LEAVE};

static const ur_instruction CORE[] = {
    COAST(110), DAWDLE(20),
    FIRE(UR_SPARK, 4), TWIST(43), REPEAT(6, 2),
    TWIST(19), JUMP(0)};

static const ur_instruction SHIELD[] = {
    ORBIT(200, 2, 32), ORBIT(120, -3, 32), JUMP(0)};

static const ur_instruction SENTRY[] = {
    COAST(60), DAWDLE(60), AIM, COAST(12), SNIPE(6, 0), JUMP(0)};

static const ur_instruction SHOT[] = {COAST(200), VANISH};
static const ur_instruction MISSILE[] = {
    SPEED(UR_ENEMY_MISSILE_SPEED - 10), RISE(10, 1, 1), HOME(140), BURST};
static const ur_instruction MINE[] = {SEEK(128, 4), BURST};
static const ur_instruction ICON[] = {COAST(250), COAST(150), VANISH};

#define PROGRAM(name, code) {name, code, PF_COUNT(code)}
// clang-format on

const ur_program pf_uridium_programs[UR_PROGRAMS] = {
    [UR_PLAN_PASS] = PROGRAM("pass", PASS),
    [UR_PLAN_WEAVE] = PROGRAM("weave", WEAVE),
    [UR_PLAN_CROSS] = PROGRAM("cross", CROSS),
    [UR_PLAN_HOOK] = PROGRAM("hook", HOOK),
    [UR_PLAN_LOOP] = PROGRAM("loop", LOOP),
    [UR_PLAN_STAIRS] = PROGRAM("stairs", STAIRS),
    [UR_PLAN_AMBUSH] = PROGRAM("ambush", AMBUSH),
    [UR_PLAN_EIGHT] = PROGRAM("eight", EIGHT),
    [UR_PROGRAM_CHASER] = PROGRAM("chaser", CHASER),
    [UR_PROGRAM_GIANT] = PROGRAM("giant", GIANT),
    [UR_PROGRAM_BUNKER] = PROGRAM("bunker", BUNKER),
    [UR_PROGRAM_SILO] = PROGRAM("silo", SILO),
    [UR_PROGRAM_TOWER] = PROGRAM("tower", TOWER),
    [UR_PROGRAM_PORT] = PROGRAM("port", PORT),
    [UR_PROGRAM_CARGO] = PROGRAM("cargo", CARGO),
    [UR_PROGRAM_CORE] = PROGRAM("core", CORE),
    [UR_PROGRAM_SHIELD] = PROGRAM("shield", SHIELD),
    [UR_PROGRAM_SENTRY] = PROGRAM("sentry", SENTRY),
    [UR_PROGRAM_SHOT] = PROGRAM("shot", SHOT),
    [UR_PROGRAM_MISSILE] = PROGRAM("missile", MISSILE),
    [UR_PROGRAM_MINE] = PROGRAM("mine", MINE),
    [UR_PROGRAM_ICON] = PROGRAM("icon", ICON),
};
