/* Testing one case against what it expects of itself. Any thread may do so. */
#ifndef NNREF_CLI_OUTCOME_H
#define NNREF_CLI_OUTCOME_H

#include "harness/test.h"

typedef enum cli_state {
    CLI_PASSED,
    CLI_PASSED_ON_VERDICT, /* it has no expected values */
    CLI_SKIPPED,
    CLI_FAILED,
    CLI_UNTESTED, /* it is unreadable, or passes a limit; that counts as a failure too */
    CLI_N_STATES
} cli_state;

/* How a case went, and its part of the report as text, as JSON or both. */
typedef struct cli_outcome {
    cli_state state;
    char *text;
    json_object *json;
    bool warned; /* it passed, with a warning */
} cli_outcome;

cli_outcome cli_test_case(const cli_app *app, cli_subject *subject);
/* Its two halves. `reason` is NULL for a pass, and `result` may be NULL. */
cli_state cli_check_case(cli_subject *subject, const char **reason);
cli_outcome cli_outcome_of(const cli_app *app, cli_subject *subject, const nnref_result *result, cli_state state,
                           const char *reason);
cli_outcome cli_unreadable(const cli_app *app, const char *path, const char *message);

#endif
