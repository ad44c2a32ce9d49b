/* Failures, grouped by cause and operator. */
#ifndef NNREF_CLI_SUT_GROUPS_H
#define NNREF_CLI_SUT_GROUPS_H

#include "harness/sut/protocol.h"

typedef struct sut_group {
    const char *cause, *op, *detail;
    size_t count;
    /* Its case with the fewest input elements; the first by path and name among equals. */
    const char *path, *name;
    nnref_place place;
    int64_t size;
    /* After --shrink: the file and its input elements, or why there is none. */
    const char *shrunk, *not_shrunk;
    int64_t shrunk_size;
} sut_group;

/* All zeros is none. */
typedef struct sut_groups {
    nnref_arena arena;
    nnref_names keys;
    sut_group *items;
    size_t count;
} sut_groups;

void sut_groups_add(sut_groups *groups, const cli_subject *subject, const sut_attempt *failure);
/* By cause, operator and detail. No more may be added. */
void sut_groups_sort(sut_groups *groups);
void sut_groups_report(cli_app *app, const sut_groups *groups);

#endif
