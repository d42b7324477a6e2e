#include "clients/cli/author/headers.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

pf_status pf_program_path(char path[PATH_MAX], pf_error *error) {
    if (!realpath("/proc/self/exe", path))
        return PF_FAIL(error, PF_IO, NULL, "cannot find this program's file: %s", strerror(errno));
    return PF_OK;
}

pf_status pf_headers_print_folder(pf_error *error) {
    // Beside the program in a build folder, and beside its folder once it is installed.
    // In pip's editable install, it is two folders into the build.
    static const char *const places[] = {"packaging/include", "../include/playfield",
                                         "../../packaging/include"};
    char program[PATH_MAX], folder[PATH_MAX];
    PF_TRY(pf_program_path(program, error));
    *strrchr(program, '/') = '\0';
    bool found = chdir(program) == 0;
    for (size_t i = 0; found && i < PF_COUNT(places); i++) {
        if (realpath(places[i], folder)) {
            puts(folder);
            return PF_OK;
        }
    }
    return PF_FAIL(error, PF_NOT_FOUND, NULL,
                   "the headers are not installed: there is no %s/../include/playfield", program);
}
