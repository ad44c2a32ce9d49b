/* One run of a program: its arguments, its streams, what it has loaded and how it ends. */
#ifndef NNREF_CLI_APP_H
#define NNREF_CLI_APP_H

#include <nnref/target.h>

#include "harness/json.h"
#include "report/writer.h"

typedef struct cli_app {
    const char *program;
    int trouble; /* the exit status for wrong usage, unreadable input or a limit */
    cli_out out, err;
    json_object *json; /* the document for standard output; NULL without --json */
    cli_list *options; /* the values of each option, in the order of the program's table */
    cli_list operands;
    /* These last until cli_finish(). Only the main thread may change them. */
    nnref_arena arena;
    nnref_context *context;
    nnref_cases *cases;
    nnref_target *target;
    nnref_tensor **tensors;
    size_t n_tensors;
    cli_list sources; /* the files that were read */
    nnref_batch *batch;
} cli_app;

cli_app *cli_start(const char *program, int trouble);
/* Discards unfinished files, prints the JSON document and frees everything. Returns the exit status. */
int cli_finish(cli_app *app, int status);
_Noreturn void cli_out_of_memory(void);
/* For the Python module, which must not end its process. `escape` does not return. */
void cli_escape_when_out_of_memory(void (*escape)(void));

/* Says why the program cannot go on. Here and in every function that returns a bool, false means that was done. */
bool cli_fail(cli_app *app, const char *format, ...) NNREF_PRINTF(2, 3);
/* As cli_fail(), for a call that ended without a verdict. */
bool cli_fail_call(cli_app *app, const char *path, const nnref_result *result);
/* Whether a call got as far as a verdict. */
bool cli_has_verdict(nnref_status status);

bool cli_load_cases(cli_app *app, const char *path);
/* Replaces the app's target. */
bool cli_load_target(cli_app *app, const char *name_or_path);
/* NULL after a failure. */
const nnref_tensor *cli_load_tensor(cli_app *app, const char *path, const nnref_tensor *like);

/* Starts the program's one batch of files, none of which may replace a source. */
bool cli_open_batch(cli_app *app, const char *folder);
bool cli_commit_batch(cli_app *app);

#endif
