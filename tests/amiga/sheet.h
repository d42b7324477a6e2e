// Contact sheets of a game's frames, for its author to look at. A test draws them, which checks
// that the drawing has no fault, and they are written only when PLAYFIELD_PICTURES names a folder.
#pragma once

#include "sim/amiga/renderer.h"

typedef struct test_sheet test_sheet;

// A sheet with room for columns x rows frames, each enlarged `scale` times.
test_sheet *test_sheet_create(int columns, int rows, int scale);

// Draws a view in the next place, if there is one. Fails the test on a drawing fault.
void test_sheet_add(test_sheet *sheet, const pf_game *game, const void *view);

// The same for the gray picture, stretched to the same size.
void test_sheet_add_gray(test_sheet *sheet, const pf_game *game, const void *view);

// Writes $PLAYFIELD_PICTURES/NAME.png, if that is set, and releases the sheet.
void test_sheet_finish(test_sheet *sheet, const char *name);

// A sheet of one frame, at its own size.
void test_picture(const pf_game *game, const void *view, const char *name);
