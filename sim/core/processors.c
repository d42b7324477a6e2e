#include "sim/core/processors.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/core/base.h"

enum { MOST_AFFINITY_BITS = 8192 }; // the most processors that Linux can be built for

// A mounted hierarchy of control groups that may limit processor time.
typedef struct {
    bool v2;
    const char *top;   // the group that appears at the mount point
    const char *point; // the mount point
} hierarchy;

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
}

// Reads a file that begins with up to two numbers. What is missing, such as "max", reads as 0.
static void read_numbers(const char *folder, const char *name, int64_t *first, int64_t *second) {
    char line[64] = "", *rest;
    FILE *file = open_in(folder, name);
    if (file) {
        if (!fgets(line, sizeof line, file))
            line[0] = 0;
        fclose(file);
    }
    *first = strtoll(line, &rest, 10);
    if (second)
        *second = strtoll(rest, NULL, 10);
}

static int group_quota(const char *folder, bool v2) {
    int64_t quota_us, period_us;
    if (v2) {
        read_numbers(folder, "cpu.max", &quota_us, &period_us);
    } else {
        read_numbers(folder, "cpu.cfs_quota_us", &quota_us, NULL);
        read_numbers(folder, "cpu.cfs_period_us", &period_us, NULL);
    }
    if (quota_us <= 0 || period_us <= 0)
        return INT_MAX;
    return (int)pf_min((quota_us - 1) / period_us + 1, INT_MAX);
}

static bool lists_cpu(char *names) {
    for (const char *name; (name = strsep(&names, ","));)
        if (strcmp(name, "cpu") == 0)
            return true;
    return false;
}

// The kernel writes a space in a path as \040, and a few other bytes likewise.
static const char *unescape(char *path) {
    char *to = path;
    for (const char *from = path; *from; from++) {
        if (from[0] == '\\' && strspn(from + 1, "01234567") >= 3) {
            *to++ = (char)((from[1] - '0') << 6 | (from[2] - '0') << 3 | (from[3] - '0'));
            from += 3;
        } else {
            *to++ = *from;
        }
    }
    *to = 0;
    return path;
}

// Reads a line of mountinfo: "ID PARENT DEVICE TOP POINT OPTIONS... - TYPE SOURCE CONTROLLERS".
static bool parse_mount(char *line, hierarchy *mount) {
    char *tail = strstr(line, " - "), *fields[5];
    if (!tail)
        return false;
    *tail = 0;
    tail += strlen(" - ");
    for (size_t i = 0; i < PF_COUNT(fields); i++)
        if (!(fields[i] = strsep(&line, " ")))
            return false;
    const char *type = strsep(&tail, " ");
    strsep(&tail, " ");
    *mount = (hierarchy){strcmp(type, "cgroup2") == 0, unescape(fields[3]), unescape(fields[4])};
    return mount->v2 || (strcmp(type, "cgroup") == 0 && lists_cpu(strsep(&tail, "\n")));
}

// Finds this process's group among the lines "ID:CONTROLLERS:GROUP". Version 2 names no controller.
static bool find_group(const char *root, bool v2, char group[PATH_MAX]) {
    FILE *file = open_in(root, "proc/self/cgroup");
    if (!file)
        return false;
    bool found = false;
    for (char line[PATH_MAX]; !found && fgets(line, sizeof line, file);) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        found = rest && (v2 ? !*controllers : lists_cpu(controllers));
        if (found)
            snprintf(group, PATH_MAX, "%s", strsep(&rest, "\n"));
    }
    fclose(file);
    return found;
}

static int hierarchy_quota(const char *root, const hierarchy *mount) {
    char group[PATH_MAX], folder[PATH_MAX];
    if (!find_group(root, mount->v2, group))
        return INT_MAX;
    // A container is often shown its own group as the top. A group outside the mount is not seen.
    size_t shared = strcmp(mount->top, "/") == 0 ? 0 : strlen(mount->top);
    if (strncmp(group, mount->top, shared) != 0 || (group[shared] && group[shared] != '/') ||
        strncmp(group + shared, "/../", strlen("/../")) == 0)
        return INT_MAX;
    if (snprintf(folder, sizeof folder, "%s%s%s", root, mount->point, group + shared) >= PATH_MAX)
        return INT_MAX;

    char *below_top = folder + strlen(root) + strlen(mount->point);
    int quota = group_quota(folder, mount->v2);
    for (char *slash; (slash = strrchr(below_top, '/'));) {
        *slash = 0;
        quota = (int)pf_min(quota, group_quota(folder, mount->v2));
    }
    return quota;
}

int pf_processors_quota(const char *root) {
    int quota = INT_MAX;
    FILE *mounts = open_in(root, "proc/self/mountinfo");
    if (!mounts)
        return quota;
    char *line = NULL;
    hierarchy mount;
    for (size_t room = 0; getline(&line, &room, mounts) > 0;)
        if (parse_mount(line, &mount))
            quota = (int)pf_min(quota, hierarchy_quota(root, &mount));
    free(line);
    fclose(mounts);
    return quota;
}

int pf_processors(void) {
    cpu_set_t allowed[MOST_AFFINITY_BITS / CPU_SETSIZE];
    if (sched_getaffinity(0, sizeof allowed, allowed) != 0)
        return 1;
    int64_t usable = pf_min(CPU_COUNT_S(sizeof allowed, allowed), pf_processors_quota(""));
    return (int)pf_clamp(usable, 1, PF_MAX_THREADS);
}
