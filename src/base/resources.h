/* What this process may use of its machine, within the limits of any container. */
#ifndef NNREF_BASE_RESOURCES_H
#define NNREF_BASE_RESOURCES_H

#include <stddef.h>
#include <stdint.h>

/* OMP_NUM_THREADS if that is set; else the cores that the thread may run on, within a quota of processor time. */
int nnref_default_threads(void);
/* Bytes. */
int64_t nnref_usable_memory(void);
/* For new memory that is about to be filled. Asking for its pages together takes less time than a fault for each. */
void nnref_ask_for_pages(void *memory, size_t bytes);

typedef struct nnref_container_limits {
    int64_t memory, cores; /* INT64_MAX for no limit */
} nnref_container_limits;

/* The tightest limits of the control groups that the file `membership` names, and of their ancestors. The two
 * functions above ask once, with /proc/self/cgroup and /sys/fs/cgroup. */
nnref_container_limits nnref_read_container_limits(const char *membership, const char *root);

#endif
