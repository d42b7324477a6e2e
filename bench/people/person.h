// Somebody who plays Defender or Uridium over WebSocket, as the page does.
#pragma once

#include "sim/core/rng.h"
#include "tests/http/web_client.h"

typedef struct {
    web_client web;
    const char *game;
    char env[64];
    pf_rng rng;
    double next_key_s;
    int64_t pictures;
} person;

// Claims a name, starts a game, and asks for its pictures.
void person_start(person *one, int http_port, const char *game, int number);

// Presses a key, if one is due: about eight a second.
void person_play(person *one, double now_s);

// Takes one frame from the socket, and says whether it was a picture. A game that ends is reset.
bool person_look(person *one);
