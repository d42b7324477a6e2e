// With 1 added to every entry, the columns' mixture over the value is the y that makes sum(y)
// greatest while Ay <= 1. The rows' is the dual of that.
#include "ai/transfer/solve/matrix.h"

enum { SIDE = PF_MATRIX_SIDE, LIMIT = 2 * SIDE, OBJECTIVE = SIDE, MAX_PIVOTS = 100 };
static const double rounding = 1e-12;

typedef struct {
    double at[SIDE + 1][2 * SIDE + 1]; // the columns, a slack for each row, and the limit
    int basis[SIDE];
} tableau;

static void pivot(tableau *table, int row, int column) {
    double scale = table->at[row][column];
    for (int j = 0; j <= LIMIT; j++)
        table->at[row][j] /= scale;
    for (int i = 0; i <= OBJECTIVE; i++) {
        double factor = i == row ? 0 : table->at[i][column];
        for (int j = 0; j <= LIMIT; j++)
            table->at[i][j] -= factor * table->at[row][j];
    }
    table->basis[row] = column;
}

// Bland's rule, which cannot cycle: the first column that gains, and of the tightest rows the one
// with the first variable.
static bool improve(tableau *table, int rows) {
    int column = 0, row = -1;
    while (column < LIMIT && table->at[OBJECTIVE][column] > -rounding)
        column++;
    double least = 0;
    for (int i = 0; column < LIMIT && i < rows; i++) {
        if (table->at[i][column] <= rounding)
            continue;
        double ratio = table->at[i][LIMIT] / table->at[i][column];
        if (row < 0 || ratio < least - rounding ||
            (ratio < least + rounding && table->basis[i] < table->basis[row])) {
            row = i;
            least = ratio;
        }
    }
    if (row >= 0)
        pivot(table, row, column);
    return row >= 0;
}

double pf_matrix_game_solve(const pf_matrix_game *game, double mixtures[2][PF_MATRIX_SIDE]) {
    tableau table = {0};
    for (int i = 0; i < game->rows; i++) {
        for (int j = 0; j < game->columns; j++) {
            table.at[i][j] = game->at[i][j] + 1;
            table.at[OBJECTIVE][j] = -1;
        }
        table.at[i][table.basis[i] = SIDE + i] = table.at[i][LIMIT] = 1;
    }
    for (int pivots = 0; pivots < MAX_PIVOTS && improve(&table, game->rows); pivots++)
        continue;
    double value = 1 / table.at[OBJECTIVE][LIMIT];
    for (int i = 0; i < SIDE; i++) {
        mixtures[0][i] =
            table.at[OBJECTIVE][SIDE + i] > rounding ? table.at[OBJECTIVE][SIDE + i] * value : 0;
        mixtures[1][i] = 0;
    }
    for (int i = 0; i < game->rows; i++)
        if (table.basis[i] < SIDE && table.at[i][LIMIT] > rounding)
            mixtures[1][table.basis[i]] = table.at[i][LIMIT] * value;
    return value - 1;
}
