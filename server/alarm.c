// A libuv timer that frees itself once it has closed.
#include "server/alarm.h"

#include <stdlib.h>

struct pf_alarm {
    uv_timer_t timer;
    void (*ring)(void *context);
};

static void on_timer(uv_timer_t *timer) {
    ((pf_alarm *)timer)->ring(timer->data);
}

static void on_close(uv_handle_t *handle) {
    free(handle);
}

bool pf_alarm_set(pf_alarm **alarm, pf_server *server, uint64_t delay_ms,
                  void (*ring)(void *context), void *context) {
    if (!*alarm) {
        *alarm = malloc(sizeof **alarm);
        if (!*alarm)
            return false;
        uv_timer_init(pf_server_loop(server), &(*alarm)->timer);
    }
    (*alarm)->ring = ring;
    (*alarm)->timer.data = context;
    // Never 0: libuv 1.44 would not poll between the rings of an alarm that keeps setting itself.
    uv_timer_start(&(*alarm)->timer, on_timer, delay_ms ? delay_ms : 1, 0);
    return true;
}

bool pf_alarm_is_set(const pf_alarm *alarm) {
    return alarm && uv_is_active((const uv_handle_t *)&alarm->timer);
}

void pf_alarm_stop(pf_alarm *alarm) {
    if (alarm)
        uv_timer_stop(&alarm->timer);
}

void pf_alarm_clear(pf_alarm **alarm) {
    if (*alarm)
        uv_close((uv_handle_t *)&(*alarm)->timer, on_close);
    *alarm = NULL;
}
