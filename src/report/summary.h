/* Counts by operator and by cause, and the few cases that the page shows. Its size does not grow with the suite's. */
#ifndef NNREF_CLI_REPORT_TALLY_H
#define NNREF_CLI_REPORT_TALLY_H

#include "report/case.h"

/* The cases of one operator, or the failures of one cause. */
typedef struct report_group {
    const char *name;
    size_t counts[REPORT_N_STATUSES];
    cli_list partners; /* an operator's causes, or a cause's operators: the first few */
    bool more_partners;
    const char *message; /* a cause's, from its first case */
    size_t example;      /* a cause's first case in `shown`, from 1; 0 for none */
    const char *shrunk;  /* NULL, or a cause's first file from --shrink */
} report_group;

typedef struct report_groups {
    report_group *items;
    size_t count;
    nnref_names names;
} report_groups;

/* All zeros is an empty tally. */
typedef struct report_tally {
    nnref_arena arena;
    report_group total;
    size_t untested, verdict_only; /* of those that failed, and of those that passed */
    report_groups ops, causes;
    report_groups warnings;  /* of the cases that passed; one with a cause goes by that too */
    json_object *comparison; /* from `nnref compare`; else NULL */
    json_object *shown;      /* failures in full */
    json_object *listed;     /* the first failures and skipped cases, with only their names and reasons */
    size_t n_listed[REPORT_N_STATUSES];
    nnref_names kinds; /* for an operator and a cause, how many are shown */
} report_tally;

/* The id of a failure's best cause or, if it has none, of its kind; docs/reports.md lists those. */
const char *report_cause_of(json_object *a_case, bool untested);
void report_count(report_tally *t, json_object *a_case, bool untested);
/* Keeps a case that was counted, if the page has room for it. */
void report_keep(report_tally *t, json_object *a_case, bool untested);
void report_tally_free(report_tally *t);

#endif
