/* The report of `nnref test`. */
#ifndef NNREF_REPORT_SUITE_H
#define NNREF_REPORT_SUITE_H

#include "harness/workers.h"
#include "report/summary.h"

typedef struct report_suite {
    report_writer *out;
    json_object *json; /* NULL, or the document that takes the place of the text */
    report_summary *summary;
    bool verbose, quiet;
    bool has_sut;
    json_object *cases; /* this and what follows start as zeros */
    size_t warned;
} report_suite;

/* Starts the report. The listener writes each case's part, and counts it in the summary. */
harness_listener report_suite_listener(report_suite *suite);
/* An implementation's failures by cause. */
void report_suite_groups(const report_suite *suite, const nnref_table *groups);
void report_suite_totals(const report_suite *suite);
/* A case's place, name and reason, and the details of a failure or a warning. */
void report_test(report_writer *out, const harness_test *test);

#endif
