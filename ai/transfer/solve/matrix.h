// The value of a small zero-sum game in which both players move at once.
#pragma once

#include "sim/core/base.h"

enum { PF_MATRIX_SIDE = 4 };

// The row player's chances of winning.
typedef struct {
    int rows, columns;
    double at[PF_MATRIX_SIDE][PF_MATRIX_SIDE];
} pf_matrix_game;

// Gives the value by the simplex method, and an optimal mixture for the rows and for the columns.
double pf_matrix_game_solve(const pf_matrix_game *game, double mixtures[2][PF_MATRIX_SIDE]);
