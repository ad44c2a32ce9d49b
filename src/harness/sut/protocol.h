/* Putting one case to the implementation, and judging its answer. */
#ifndef NNREF_CLI_SUT_ATTEMPT_H
#define NNREF_CLI_SUT_ATTEMPT_H

#include "harness/outcome.h"
#include "harness/sut/call.h"
#include "harness/sut/process.h"

typedef enum sut_protocol { SUT_PLUGIN, SUT_FOLDER, SUT_ARM, SUT_N_PROTOCOLS } sut_protocol;

typedef struct sut_command {
    sut_protocol protocol;
    cli_list words;
    double seconds;
} sut_command;

/* A folder and its process, for one thread at a time. */
typedef struct sut_seat {
    const sut_command *command;
    const char *folder;
    sut_process process;
    struct sut_seat *next;
} sut_seat;

/* Its texts last as long as the subject and `result`. */
typedef struct sut_attempt {
    cli_state state;
    const char *reason;   /* NULL for a pass */
    const char *cause;    /* of a failure: a diagnosis's id, "unexplained", or how it failed to answer */
    const char *detail;   /* what sets apart failures of one cause and operator; may be empty */
    nnref_result *result; /* NULL, or the comparison or the findings; the caller frees it */
    int64_t size;         /* input elements */
} sut_attempt;

/* The subject must have the verdict that its case expects. */
sut_attempt sut_try(sut_seat *seat, cli_subject *subject);

#endif
