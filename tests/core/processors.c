// The count of usable processors, under affinity masks and the control groups of several systems.
#include <ftw.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <sys/stat.h>

#include "sim/core/processors.h"
#include "tests/support/test.h"

#define V2_MOUNT "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define V1_MOUNTS(top)                                                                             \
    "21 1 8:1 / / rw - ext4 /dev/sda1 rw\n"                                                        \
    "33 25 0:28 " top " /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"                      \
    "34 25 0:29 " top " /sys/fs/cgroup/cpu rw shared:9 - cgroup cgroup rw,cpuacct,cpu\n"

typedef struct {
    const char *about;
    int quota;
    const char *mounts, *groups;
    const char *files[4][2]; // a path below sys/fs/cgroup, and its text
} layout;

static const layout layouts[] = {
    {"v2, no limit", INT_MAX, V2_MOUNT, "0::/a\n", {{"a/cpu.max", "max 100000\n"}}},
    {"v2, a container", 3, V2_MOUNT, "0::/\n", {{"cpu.max", "250000 100000\n"}}},
    {"v2, under one", 1, V2_MOUNT, "0::/\n", {{"cpu.max", "1000 100000\n"}}},
    {"v2, a tighter ancestor",
     2,
     V2_MOUNT,
     "0::/pods/a:b/task\n",
     {{"pods/cpu.max", "100000 50000\n"},
      {"pods/a:b/cpu.max", "max 100000\n"},
      {"pods/a:b/task/cpu.max", "800000 100000\n"},
      {"pods/other/cpu.max", "100000 100000\n"}}},
    {"v2, outside its namespace", INT_MAX, V2_MOUNT, "0::/../b\n", {{"cpu.max", "1 1\n"}}},
    {"v2, a space in the mount point",
     5,
     "30 24 0:26 / /sys/fs/cgroup/a\\040b rw - cgroup2 none rw\n",
     "0::/\n",
     {{"a b/cpu.max", "5 1\n"}}},
    {"v1, a tighter ancestor, beside an empty v2",
     4,
     V1_MOUNTS("/") "35 25 0:30 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n",
     "5:cpuset:/other\n4:cpuacct,cpu:/job/step\n0::/\n",
     {{"cpu/job/cpu.cfs_quota_us", "400000\n"},
      {"cpu/job/cpu.cfs_period_us", "100000\n"},
      {"cpu/job/step/cpu.cfs_quota_us", "-1\n"},
      {"cpu/job/step/cpu.cfs_period_us", "100000\n"}}},
    {"v1, a container that sees its own group as the top",
     2,
     V1_MOUNTS("/docker/1f"),
     "4:cpuacct,cpu:/docker/1f\n",
     {{"cpu/cpu.cfs_quota_us", "150000\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}},
    {"v1, the mount of another group",
     INT_MAX,
     V1_MOUNTS("/docker/1f"),
     "4:cpuacct,cpu:/docker/1f2\n",
     {{"cpu/cpu.cfs_quota_us", "150000\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}},
    {"damaged files", INT_MAX, "\n - \n1 2 - cgroup\n" V2_MOUNT, "\n0\n0::/\n", {{"cpu.max", "7"}}},
};

static void put(const char *root, const char *folder, const char *name, const char *text) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s/%s", root, folder, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    assert_that(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

static int remove_one(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

TEST(the_tightest_quota_counts) {
    for (const layout *each = layouts; each < layouts + PF_COUNT(layouts); each++) {
        char root[] = "/tmp/playfield-cgroups-XXXXXX";
        assert_non_null(mkdtemp(root));
        assert_int_equal(pf_processors_quota(root), INT_MAX);
        put(root, "proc/self", "mountinfo", each->mounts);
        put(root, "proc/self", "cgroup", each->groups);
        for (size_t i = 0; i < PF_COUNT(each->files) && each->files[i][0]; i++)
            put(root, "sys/fs/cgroup", each->files[i][0], each->files[i][1]);
        int quota = pf_processors_quota(root);
        assert_int_equal(nftw(root, remove_one, 8, FTW_DEPTH | FTW_PHYS), 0);
        assert_that(quota == each->quota, "%s: %d, not %d", each->about, quota, each->quota);
    }
}

TEST(the_affinity_mask_counts) {
    cpu_set_t all, one;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    assert_int_equal(pf_processors(),
                     pf_min(pf_min(CPU_COUNT(&all), pf_processors_quota("")), PF_MAX_THREADS));
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(pf_processors(), 1);
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_quota_counts),
        cmocka_unit_test(the_affinity_mask_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
