// Time for those who measure work. No game reads it.
#pragma once

// Seconds since some fixed moment; never goes back.
double pf_clock_s(void);
