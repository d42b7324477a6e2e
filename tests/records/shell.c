// Runs a command line as a person would type it.
#include "tests/records/shell.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static pf_buffer out, err;
static pf_arena arena;

static void take_contents(FILE *file, pf_buffer *text) {
    char block[4096];
    text->size = 0;
    rewind(file);
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        pf_buffer_add(text, block, size);
    fclose(file);
}

test_output shell_in(const char *folder, int status, const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    FILE *out_file = tmpfile(), *err_file = tmpfile();
    assert_that(out_file && err_file, "cannot make a temporary file");
    pid_t child = fork();
    if (child == 0) {
        dup2(fileno(out_file), STDOUT_FILENO);
        dup2(fileno(err_file), STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", "cd \"$1\" && PATH=\"${2%/*}:$PATH\" && eval \"$3\"", "sh",
              folder, TEST_PROGRAM, line, NULL);
        _exit(127);
    }
    int how = 0;
    assert_int_equal(waitpid(child, &how, 0), child);
    take_contents(out_file, &out);
    take_contents(err_file, &err);
    test_output output = {WIFEXITED(how) ? WEXITSTATUS(how) : -1, pf_buffer_text(&out),
                          pf_buffer_text(&err)};
    assert_that(output.status == status, "`%s` ended with %d, not %d: %s", line, output.status,
                status, output.err);
    return output;
}

const cJSON *shell_json(void) {
    pf_arena_free(&arena);
    const cJSON *root = NULL;
    assert_ok(pf_parse(out.data, out.size, &arena, &root, &test_error));
    return root;
}
