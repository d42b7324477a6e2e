#include "clients/cli/output_file.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static pf_status cannot_write(const char *path, int cause, pf_error *error) {
    return PF_FAIL(error, PF_IO, NULL, "cannot write %s: %s",
                   strcmp(path, "-") ? path : "the output", strerror(cause));
}

// A slip of the shell's completion must not cost a server its scores.
static pf_status spare_database(const char *path, pf_error *error) {
    static const char database[] = "SQLite format 3", its_log[] = "\x37\x7F\x06";
    char start[sizeof database] = "";
    struct stat about;
    FILE *file = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return PF_OK;
    bool whole = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    if (whole && (memcmp(start, database, sizeof database) == 0 ||
                  memcmp(start, its_log, strlen(its_log)) == 0))
        return PF_FAIL(error, PF_INVALID, NULL, "%s holds a database, and is not overwritten",
                       path);
    return PF_OK;
}

pf_status pf_file_check_writable(const char *path, pf_error *error) {
    if (strcmp(path, "-") == 0)
        return PF_OK;
    if (!*path)
        return PF_FAIL(error, PF_INVALID, NULL, "the name of the file to write is empty");
    struct stat about;
    bool exists = stat(path, &about) == 0;
    if (path[strlen(path) - 1] == '/' || (exists && S_ISDIR(about.st_mode)))
        return cannot_write(path, EISDIR, error);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    if (access(exists ? path : dirname(folder), W_OK) != 0)
        return cannot_write(path, errno, error);
    return spare_database(path, error);
}

pf_status pf_file_create(const char *path, FILE **file, pf_error *error) {
    PF_TRY(pf_file_check_writable(path, error));
    *file = strcmp(path, "-") == 0 ? stdout : fopen(path, "wbe");
    return *file ? PF_OK : cannot_write(path, errno, error);
}

pf_status pf_file_write(const char *path, const void *bytes, size_t size, pf_error *error) {
    FILE *file = NULL;
    PF_TRY(pf_file_create(path, &file, error));
    int cause = size && fwrite(bytes, 1, size, file) != size ? errno : 0;
    if ((file == stdout ? fflush(file) : fclose(file)) != 0)
        cause = errno;
    return cause ? cannot_write(path, cause, error) : PF_OK;
}
