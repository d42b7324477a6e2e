// A relay on loopback that delays every byte, each way, as a long line does.
#pragma once

// Starts a thread that relays one connection to a port, and gives the port to connect to.
int slow_line_open(int port, double delay_s);
