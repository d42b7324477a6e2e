#include "bench/people/person.h"

#include <stdio.h>

#include "bench/support/bench.h"

static const double KEY_S = 0.12;

void person_start(person *one, int http_port, const char *game, int number) {
    *one = (person){.game = game, .rng = pf_rng_seed((uint64_t)number)};
    bench_require(web_open(&one->web, http_port, NULL, "") == 101, "no WebSocket");
    web_request(&one->web, "player.claim", "{'player':'person %d'}", number);
    const char *token = pf_get_string(pf_get(web_reply(&one->web), "result"), "token", "");
    web_request(&one->web, "auth", "{'token':'%s'}", token);
    web_reply(&one->web);
    web_request(&one->web, "env.create", "{'game':'%s','realtime':true,'seed':%d}", game, number);
    snprintf(one->env, sizeof one->env, "%s",
             pf_get_string(pf_get(web_reply(&one->web), "result"), "env", ""));
    web_request(&one->web, "env.show", "{'env':'%s'}", one->env);
    bench_require(pf_get(web_reply(&one->web), "result"), "no pictures");
}

// Mostly at full speed with the gun going, since a scrolling screen costs the most.
void person_play(person *one, double now_s) {
    static const char *const actions[][4] = {
        {"thrust", "thrust_fire", "up_thrust_fire", "down_thrust"},
        {"right", "right_fire", "up_right_fire", "down_right"},
    };
    if (now_s < one->next_key_s)
        return;
    one->next_key_s = now_s + KEY_S;
    const char *action = actions[strcmp(one->game, "uridium") == 0][pf_rng_below(&one->rng, 4)];
    web_request(&one->web, "env.hold", "{'env':'%s','action':'%s','tap':'%s'}", one->env, action,
                action);
}

bool person_look(person *one) {
    int opcode = web_receive(&one->web);
    bench_require(opcode == WEB_TEXT || opcode == WEB_BINARY, "the WebSocket has closed");
    if (opcode == WEB_TEXT)
        return false;
    const cJSON *picture = pf_get(one->web.message, "params");
    one->pictures++;
    if (pf_get_bool(pf_get(picture, "now"), "terminated", false))
        web_request(&one->web, "env.reset", "{'env':'%s'}", one->env);
    return true;
}
