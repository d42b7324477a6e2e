// The DevTools protocol is JSON, with a NUL after each message, on descriptors 3 and 4.
#include "tests/http/browser.h"
#include "proto/base64.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 60000, POLL_MS = 20, HEIGHT = 900, PHONE_WIDTH = 500 };

static const char helpers[] =
    "const $ = (s) => document.querySelector(s),"
    "  $$ = (s) => [...document.querySelectorAll(s)].map((e) => e.textContent).join('|');";

static struct {
    pid_t pid;
    FILE *pipe;
    test_daemon files; // only for its temporary folder
    test_word session, windows[2];
    int width;
    int last_id;
    pf_arena arena;
    pf_buffer faults; // what the page has thrown, or been refused
} browser;

static const cJSON *next_devtools_message(void) {
    char *text = NULL;
    size_t room = 0;
    ssize_t size = getdelim(&text, &room, '\0', browser.pipe);
    assert_that(size > 0, "Chromium has ended, or is silent");
    const cJSON *message = NULL;
    pf_arena_free(&browser.arena);
    assert_ok(pf_parse(text, (size_t)size - 1, &browser.arena, &message, &test_error));
    if (strstr(text, "\"Runtime.exceptionThrown\"") || strstr(text, "\"source\":\"security\""))
        pf_buffer_printf(&browser.faults, "%s\n", text);
    free(text);
    return message;
}

// Gives the reply, with its `result` or `error`.
static PF_PRINTF(2, 3) const cJSON *command(const char *method, const char *params, ...) {
    int fd = fileno(browser.pipe);
    dprintf(fd, "{\"id\":%d,\"method\":\"%s\",", ++browser.last_id, method);
    if (browser.session.text[0])
        dprintf(fd, "\"sessionId\":\"%s\",", browser.session.text);
    dprintf(fd, "\"params\":{");
    va_list arguments;
    va_start(arguments, params);
    vdprintf(fd, params, arguments);
    va_end(arguments);
    dprintf(fd, "}}%c", '\0');
    for (;;) {
        const cJSON *message = next_devtools_message();
        if (pf_get_int(message, "id", 0) == browser.last_id)
            return message;
    }
}

static _Noreturn void become_chromium(int socket) {
    char profile[96];
    snprintf(profile, sizeof profile, "--user-data-dir=%s", browser.files.folder);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    int spare = fcntl(socket, F_DUPFD_CLOEXEC, 10);
    dup2(open(browser.files.log, O_WRONLY | O_CREAT | O_CLOEXEC, 0600), STDERR_FILENO);
    dup2(spare, 3);
    dup2(spare, 4);
    execlp("chromium", "chromium", "--headless", "--no-sandbox", "--disable-gpu",
           "--disable-background-networking", "--disable-dev-shm-usage", "--no-proxy-server",
           "--no-zygote", "--remote-debugging-pipe", profile, "about:blank", NULL);
    _exit(127);
}

void browser_turn_to(int window) {
    browser.session = browser.windows[window];
    if (browser.session.text[0])
        return;
    test_word context =
        word_at(command("Target.createBrowserContext", " "), "result.browserContextId");
    test_word target =
        word_at(command("Target.createTarget",
                        "\"url\":\"about:blank\",\"browserContextId\":\"%s\"", context.text),
                "result.targetId");
    browser.session = browser.windows[window] = word_at(
        command("Target.attachToTarget", "\"targetId\":\"%s\",\"flatten\":true", target.text),
        "result.sessionId");
    command("Runtime.enable", " ");
    command("Log.enable", " ");
    command("Emulation.setFocusEmulationEnabled", "\"enabled\":true");
}

int browser_start(__attribute__((unused)) void **state) {
    int ends[2];
    signal(SIGPIPE, SIG_IGN);
    assert_ok(launch_prepare(&browser.files, &test_error));
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    if ((browser.pid = fork()) == 0)
        become_chromium(ends[1]);
    close(ends[1]);
    struct timeval patience = {PATIENCE_MS / 1000};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    browser.pipe = fdopen(ends[0], "r");
    assert_that(browser.pid > 0 && browser.pipe, "cannot start Chromium");
    browser_turn_to(0);
    return 0;
}

int browser_finish(__attribute__((unused)) void **state) {
    fclose(browser.pipe); // Chromium ends with its pipe
    waitpid(browser.pid, NULL, 0);
    launch_remove(&browser.files);
    pf_arena_free(&browser.arena);
    pf_buffer_free(&browser.faults);
    return 0;
}

// An expression that throws gives its error's text, and one that is cut off by a load gives "".
static PF_PRINTF(1, 0) const char *evaluate(const char *format, va_list arguments) {
    char *expression = NULL;
    assert_that(vasprintf(&expression, format, arguments) >= 0, "out of memory");
    pf_buffer script = {0}, quoted = {0};
    pf_buffer_printf(&script, "(async () => { %s return String(%s); })().catch(String)", helpers,
                     expression);
    pf_json_string(&(pf_json){.out = &quoted}, NULL, pf_buffer_text(&script));
    const cJSON *reply = command("Runtime.evaluate", "\"expression\":%s,\"awaitPromise\":true",
                                 pf_buffer_text(&quoted));
    assert_that(!json_at(reply, "result.exceptionDetails"), "%s does not parse", expression);
    free(expression);
    pf_buffer_free(&script);
    pf_buffer_free(&quoted);
    return pf_get_string(json_at(reply, "result.result"), "value", "");
}

const char *browser_eval(const char *expression, ...) {
    va_list arguments;
    va_start(arguments, expression);
    const char *value = evaluate(expression, arguments);
    va_end(arguments);
    return value;
}

void browser_await(const char *wanted, const char *expression, ...) {
    for (int waited_ms = 0;; waited_ms += POLL_MS) {
        va_list arguments;
        va_start(arguments, expression);
        const char *value = evaluate(expression, arguments);
        va_end(arguments);
        if (strcmp(value, wanted) == 0)
            return;
        assert_that(waited_ms < PATIENCE_MS / 2, "%.200s stays '%s', not '%s'", expression, value,
                    wanted);
        usleep(POLL_MS * 1000);
    }
}

void browser_await_screen(test_word env) {
    const cJSON *screen = ask(&client, "env.render", "{'env':'%s'}", env.text);
    browser_await(
        "true",
        "await (async (canvas) => {"
        "  const png = Uint8Array.from(atob('%s'), (c) => c.charCodeAt(0));"
        "  canvas.getContext('2d').drawImage(await createImageBitmap(new Blob([png])), 0, 0);"
        "  return canvas.toDataURL() === $('canvas').toDataURL();"
        "})($('canvas').cloneNode())",
        text_at(screen, "data"));
}

void browser_leave(void) {
    for (int window = browser.windows[1].text[0] ? 1 : 0; window >= 0; window--) {
        browser_turn_to(window);
        browser_eval("(localStorage.clear(), sessionStorage.clear())");
        command("Page.navigate", "\"url\":\"about:blank\"");
        browser_await("about:blank", "location.href");
    }
    size_t size = browser.faults.size;
    pf_buffer_text(&browser.faults);
    browser.faults.size = 0;
    assert_that(size == 0, "the page failed: %s", browser.faults.data);
}

void browser_open(int width, const char *address) {
    command("Emulation.setDeviceMetricsOverride",
            "\"width\":%d,\"height\":%d,\"deviceScaleFactor\":1,\"mobile\":%s", width, HEIGHT,
            width < PHONE_WIDTH ? "true" : "false");
    command("Emulation.setTouchEmulationEnabled", "\"enabled\":%s,\"maxTouchPoints\":2",
            width < PHONE_WIDTH ? "true" : "false");
    browser.width = width;
    command("Page.navigate", "\"url\":\"http://127.0.0.1:%d/%s\"", served.http_port, address);
    browser_await("false", "$('main').getAttribute('aria-busy')");
}

void browser_go(const char *address) {
    browser_eval("await new Promise((changed) => {"
                 "  addEventListener('hashchange', changed, {once: true});"
                 "  location.hash = '%s';"
                 "})",
                 address);
    browser_await("false", "$('main').getAttribute('aria-busy')");
}

// The place's "x" and "y", once its element is there.
static test_word find_place(browser_place place) {
    browser_await("true", "$(`%s`).offsetWidth > 0", place.selector);
    test_word found;
    snprintf(found.text, sizeof found.text, "%s",
             browser_eval("(($(`%s`).scrollIntoView({block: 'nearest'}), (box) =>"
                          " `\"x\":${box.x + box.width * %f},\"y\":${box.y + box.height * %f}`))"
                          "($(`%s`).getBoundingClientRect())",
                          place.selector, place.across, place.down, place.selector));
    return found;
}

void browser_click(const char *selector, double across) {
    test_word place = find_place((browser_place){selector, across, 0.5});
    for (const char *const *type = FLAGS("mousePressed", "mouseReleased"); *type; type++)
        assert_null(json_at(command("Input.dispatchMouseEvent",
                                    "\"type\":\"%s\",%s,\"button\":\"left\",\"clickCount\":1",
                                    *type, place.text),
                            "error"));
}

void browser_point(browser_place place) {
    test_word found = find_place(place);
    assert_null(json_at(
        command("Input.dispatchMouseEvent", "\"type\":\"mouseMoved\",%s", found.text), "error"));
}

void browser_touch(const browser_place *places, int count) {
    pf_buffer points = {0};
    for (int i = 0; i < count; i++)
        pf_buffer_printf(&points, "%s{\"id\":%d,%s}", i ? "," : "", i, find_place(places[i]).text);
    assert_null(json_at(command("Input.dispatchTouchEvent", "\"type\":\"%s\",\"touchPoints\":[%s]",
                                count ? "touchStart" : "touchEnd", pf_buffer_text(&points)),
                        "error"));
    pf_buffer_free(&points);
}

// The browser itself acts on a key only if it has its text, or its old number.
void browser_key(const char *key, bool down) {
    bool enter = strcmp(key, "Enter") == 0, tab = strcmp(key, "Tab") == 0;
    char letter[] = {'K', 'e', 'y', (char)toupper(key[0]), '\0'};
    const char *code = key[0] == ' ' ? "Space" : key[1] ? key : letter;
    const char *text = enter ? "\\r" : key[1] ? "" : key;
    command("Input.dispatchKeyEvent",
            "\"type\":\"%s\",\"key\":\"%s\",\"code\":\"%s\",\"text\":\"%s\","
            "\"windowsVirtualKeyCode\":%d",
            down ? "keyDown" : "keyUp", key, code, text,
            enter ? '\r'
            : tab ? '\t'
                  : 0);
}

void browser_press(const char *key) {
    browser_key(key, true);
    browser_key(key, false);
}

void browser_type(const char *text) {
    command("Input.insertText", "\"text\":\"%s\"", text);
}

void browser_shoot(const char *name) {
    const char *folder = getenv("PLAYFIELD_SCREENSHOTS");
    if (!folder)
        return;
    browser_await("true", "[...document.images].every((i) => i.complete || i.y > innerHeight)");
    char path[512];
    snprintf(path, sizeof path, "%s/%s-%d.png", folder, name, browser.width);
    pf_buffer png = {0};
    const cJSON *reply = command("Page.captureScreenshot", " ");
    assert_ok(pf_base64_read(text_at(reply, "result.data"), "data", &png, &test_error));
    FILE *file = fopen(path, "wb");
    assert_that(file && fwrite(png.data, png.size, 1, file) == 1 && fclose(file) == 0,
                "cannot write %s", path);
    pf_buffer_free(&png);
}
