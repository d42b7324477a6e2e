// Time for those who measure work. No game reads it.
#pragma once

// Seconds since some fixed moment; never goes back.
double pf_clock_s(void);

// The processor time that this thread has used, in seconds.
double pf_clock_thread_s(void);
