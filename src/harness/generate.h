/* Writing seeded cases, each in a folder of its own. */
#ifndef NNREF_HARNESS_GENERATE_H
#define NNREF_HARNESS_GENERATE_H

#include "harness/session.h"

/* What became of one operator's cases. */
typedef struct harness_op_cases {
    const char *op;
    size_t legal, illegal;
    harness_list rules;   /* that the written cases break */
    const char *obstacle; /* to all of its cases */
    harness_list skipped, reasons;
} harness_op_cases;

typedef struct harness_suite {
    nnref_suite series; /* the seed and the types */
    uint64_t count;     /* 0 for each operator's default */
    nnref_case_format format;
    harness_op_cases *ops;
    size_t n_ops;
} harness_suite;

/* Fills `ops` with the operators that match any of some patterns. */
bool harness_choose_ops(harness_session *session, const harness_list *patterns, harness_suite *suite);
bool harness_generate(harness_session *session, const char *folder, harness_suite *suite);

#endif
