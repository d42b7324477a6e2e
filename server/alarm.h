// A one-shot timer that costs its owner a pointer, which starts as NULL, and that can be dropped at
// once. Clear it before its owner is freed.
#pragma once

#include "server/context.h"

typedef struct pf_alarm pf_alarm;

// Sets or resets the alarm. False means no memory, which cannot happen once it has been set.
bool pf_alarm_set(pf_alarm **alarm, pf_server *server, uint64_t delay_ms,
                  void (*ring)(void *context), void *context);

// Whether it is yet to ring.
bool pf_alarm_is_set(const pf_alarm *alarm);

// Keeps it from ringing.
void pf_alarm_stop(pf_alarm *alarm);

// Stops and releases it, and leaves NULL.
void pf_alarm_clear(pf_alarm **alarm);
