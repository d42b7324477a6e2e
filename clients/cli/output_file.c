#include "clients/cli/output_file.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static pf_status cannot_write(const char *path, int cause, pf_error *error) {
    return PF_FAIL(error, PF_IO, NULL, "cannot write %s: %s",
                   strcmp(path, "-") ? path : "the output", strerror(cause));
}

pf_status pf_file_check_writable(const char *path, pf_error *error) {
    struct stat about;
    bool exists = stat(path, &about) == 0;
    if (exists && S_ISDIR(about.st_mode))
        return cannot_write(path, EISDIR, error);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    if (strcmp(path, "-") != 0 && access(exists ? path : dirname(folder), W_OK) != 0)
        return cannot_write(path, errno, error);
    return PF_OK;
}

pf_status pf_file_write(const char *path, const void *bytes, size_t size, pf_error *error) {
    bool standard = strcmp(path, "-") == 0;
    FILE *file = standard ? stdout : fopen(path, "wbe");
    if (!file)
        return cannot_write(path, errno, error);
    int cause = size && fwrite(bytes, 1, size, file) != size ? errno : 0;
    if ((standard ? fflush(file) : fclose(file)) != 0)
        cause = errno;
    return cause ? cannot_write(path, cause, error) : PF_OK;
}
