// The art that is written out pixel by pixel. Light falls from the top left.
#pragma once

#include "sim/uridium/draw/inks.h"
#include "sim/uridium/hull.h"

// Things that turn or roll. Each faces right, and gains a black outline when it is posed.
typedef enum {
    UR_MODEL_MANTA,
    UR_MODEL_MANTA_SIDE,
    UR_MODEL_HALF_ROBOT,
    UR_MODEL_ROBOT,
    UR_MODEL_DART,
    UR_MODEL_CRESCENT,
    UR_MODEL_TRIDENT,
    UR_MODEL_CHASER,
    UR_MODEL_TURRET,
    UR_MODEL_MISSILE,
    UR_MODELS,
} ur_model;

typedef enum {
    UR_PIECE_CARGO,
    UR_PIECE_TOWER,
    UR_PIECE_SILO_OPEN,
    UR_PIECE_PORT_GLOW,
    UR_PIECE_LAMPS,
    UR_PIECE_BOLT,
    UR_PIECE_ROBOT_BOLT,
    UR_PIECE_PASTE,
    UR_PIECE_BULLET,
    UR_PIECE_BONIO,
    UR_PIECE_SPARK,
    UR_PIECE_MINE,
    UR_PIECE_FLAME,
    UR_PIECE_ICON_DOUBLER,
    UR_PIECE_ICON_MISSILES,
    UR_PIECE_ICON_LASER,
    UR_PIECE_FIGHTER_SHADOW,
    UR_PIECE_CARGO_SHADOW,
    UR_PIECE_MANTA_SHADOW,
    UR_PIECES,
} ur_piece;

enum { UR_PLATES = 6 };

extern const pf_art pf_uridium_models[UR_MODELS];
extern const pf_art pf_uridium_pieces[UR_PIECES];

// The deck's plating, and what stands on it or covers it for each tile.
extern const pf_art pf_uridium_plates[UR_PLATES];
extern const pf_art pf_uridium_fittings[UR_TILES];
