// Headless Chromium, driven through its DevTools pipe, on the page of the daemon in `served`.
// In scripts, `$(selector)` is the first match, and `$$(selector)` joins all their texts with "|".
#pragma once

#include "tests/http/visitor.h"

// Start and end the browser, for a group of tests.
int browser_start(void **state);
int browser_finish(void **state);

// Loads the page at an address such as "#/scores", in a window of a width.
void browser_open(int width, const char *address);

// Goes to another address of the open page, as a link does, and waits until it is shown.
void browser_go(const char *address);

// Leaves the page, and fails if it has thrown an error or broken its security policy.
void browser_leave(void);

// The value of an expression, as a string that is good until the next call.
const char *browser_eval(const char *expression, ...) PF_PRINTF(1, 2);

// Waits until an expression, which may throw meanwhile, has a value.
void browser_await(const char *wanted, const char *expression, ...) PF_PRINTF(2, 3);

// Clicks with the mouse on an element, once it is there: `across` is 0 at its left, 1 at its right.
void browser_click(const char *selector, double across);

// Presses a key, named as KeyboardEvent.key does.
void browser_press(const char *key);
