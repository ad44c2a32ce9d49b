#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity, madvise and mincore
#include "base/resources.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#if defined(__unix__) || defined(__APPLE__)
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#include "base/integers.h"

enum { MOST_THREADS = 1024, PATH_SIZE = 4096 };

/* Number `place` of a group's file. 0 if it is missing, or is "max" or -1, which mean no limit. */
static int64_t read_number(const char *group, const char *name, int place)
{
    char path[PATH_SIZE + 32], line[64] = "", *next = line;
    int64_t number = 0;

    (void)snprintf(path, sizeof path, "%s/%s", group, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    if (fgets(line, sizeof line, file))
        for (int i = 0; i <= place; i++)
            number = strtoll(next, &next, 10);
    (void)fclose(file);
    return nnref_max(number, 0);
}

static bool lists(const char *controllers, const char *name)
{
    const char *at = strstr(controllers, name);

    while (at && at[strlen(name)] != ',' && at[strlen(name)] != '\0')
        at = strstr(at + 1, name);
    return at != NULL;
}

/* Version 2 has no controllers, and other files than version 1. */
static void tighten(nnref_container_limits *limits, const char *controllers, const char *group)
{
    int64_t memory = 0, quota = 0, period = 0;

    if (!*controllers) {
        memory = read_number(group, "memory.max", 0);
        quota = read_number(group, "cpu.max", 0);
    }
    if (lists(controllers, "memory"))
        memory = read_number(group, "memory.limit_in_bytes", 0);
    if (lists(controllers, "cpu"))
        quota = read_number(group, "cpu.cfs_quota_us", 0);
    if (quota)
        period = *controllers ? read_number(group, "cpu.cfs_period_us", 0) : read_number(group, "cpu.max", 1);
    if (memory)
        limits->memory = nnref_min(limits->memory, memory);
    if (period)
        limits->cores = nnref_min(limits->cores, nnref_div_ceil(quota, period));
}

nnref_container_limits nnref_read_container_limits(const char *membership, const char *root)
{
    nnref_container_limits limits = {INT64_MAX, INT64_MAX};
    char line[PATH_SIZE], group[PATH_SIZE];
    FILE *file = fopen(membership, "re");

    /* A line is ID:CONTROLLERS:PATH. In version 1 the controllers name a folder; in version 2 there are none. */
    while (file && fgets(line, sizeof line, file)) {
        char *controllers = strchr(line, ':'), *path = controllers ? strchr(++controllers, ':') : NULL;
        if (!path)
            continue;
        *path++ = '\0';
        if (*controllers && !lists(controllers, "cpu") && !lists(controllers, "memory"))
            continue;
        int length = (int)strcspn(path, "\n");
        (void)snprintf(group, sizeof group, "%s%s%s%.*s/", root, *controllers ? "/" : "", controllers,
                       length > 1 ? length : 0, path);
        /* A container may see its own group at the top, whatever the path says. */
        for (char *end = strrchr(group, '/'); end && end >= group + strlen(root); end = strrchr(group, '/')) {
            *end = '\0';
            tighten(&limits, controllers, group);
        }
    }
    if (file)
        (void)fclose(file);
    return limits;
}

static int64_t physical_memory(void)
{
#ifdef _SC_PHYS_PAGES
    long pages = sysconf(_SC_PHYS_PAGES), size = sysconf(_SC_PAGESIZE);
    if (pages > 0 && size > 0)
        return (int64_t)pages * size;
#endif
    return INT64_MAX;
}

/* The container's, with no more memory than the machine has. Reading them takes longer than a small call does. Threads
 * that race here store the same numbers. */
static nnref_container_limits machine_limits(void)
{
    static _Atomic size_t memory, cores;

    if (!cores) {
        nnref_container_limits read = nnref_read_container_limits("/proc/self/cgroup", "/sys/fs/cgroup");
        memory = (size_t)nnref_min(nnref_min(read.memory, physical_memory()), PTRDIFF_MAX);
        cores = (size_t)nnref_min(read.cores, MOST_THREADS);
    }
    return (nnref_container_limits){(int64_t)memory, (int64_t)cores};
}

static int64_t allowed_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
#ifdef _SC_NPROCESSORS_ONLN
    return nnref_max(sysconf(_SC_NPROCESSORS_ONLN), 1);
#else
    return 1;
#endif
}

int nnref_default_threads(void)
{
    const char *setting = getenv("OMP_NUM_THREADS");
    long chosen = setting ? strtol(setting, NULL, 10) : 0;

    if (chosen > 0)
        return (int)nnref_min(chosen, MOST_THREADS);
    return (int)nnref_min(allowed_cores(), machine_limits().cores);
}

int64_t nnref_usable_memory(void)
{
    return machine_limits().memory;
}

/* A small block has few pages, and a large one may get huge pages. One that malloc has used before has them already,
 * which its middle shows in less time than the request takes. */
void nnref_ask_for_pages(void *memory, size_t bytes)
{
#ifdef MADV_POPULATE_WRITE
    enum { LEAST = 32 << 10, MOST = 2 << 20 };

    if (!memory || bytes < LEAST || bytes >= MOST)
        return;
    size_t page = (size_t)sysconf(_SC_PAGESIZE), before = (uintptr_t)memory % page;
    char *first = (char *)memory - before;
    unsigned char middle = 0;
    if (mincore(first + bytes / 2 / page * page, 1, &middle) == 0 && middle % 2 == 0)
        (void)madvise(first, before + bytes, MADV_POPULATE_WRITE);
#else
    (void)memory, (void)bytes;
#endif
}
