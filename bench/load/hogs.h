// How long a stranger waits while four clients send the costliest requests that they may.
#pragma once

void hogs_measure(void);
