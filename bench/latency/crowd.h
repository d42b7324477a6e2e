// Browsers that watch live games through the web page's stream, on a thread of their own.
#pragma once

enum { CROWD_SIZE = 128 }; // all the streams that the daemon allows

// Spreads the crowd over the games with these public ids.
void crowd_gather(int http_port, const int *ids, int id_count);

// Sends it home, and gives the bytes that it read.
double crowd_disperse(void);
