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

// Waits until the page's screen has the very pixels that a handle's player sees.
void browser_await_screen(test_word env);

// Clicks with the mouse on an element, once it is there: `across` is 0 at its left, 1 at its right.
void browser_click(const char *selector, double across);

// Presses a key, named as KeyboardEvent.key does, and lets it go; or does one of the two.
void browser_press(const char *key);
void browser_key(const char *key, bool down);

// Types text where the focus is.
void browser_type(const char *text);

// A place on an element: 0 is its left or top edge, and 1 its right or bottom one.
typedef struct {
    const char *selector;
    double across, down;
} browser_place;

// Moves the mouse.
void browser_point(browser_place place);

// Has just these fingers on the screen, in a window of a phone's width.
void browser_touch(const browser_place *places, int count);

// Turns to window 0 or 1. They share nothing, and browser_leave forgets what they have stored.
void browser_turn_to(int window);

// Saves a screenshot, if PLAYFIELD_SCREENSHOTS names a folder for them.
void browser_shoot(const char *name);
