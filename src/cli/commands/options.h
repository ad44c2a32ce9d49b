/* The options of the nnref program, and the settings that they make. */
#ifndef NNREF_CLI_OPTIONS_H
#define NNREF_CLI_OPTIONS_H

#include "cli/arguments.h"
#include "cli/commands/report_files.h"

enum {
    CMD_TEST = 1,
    CMD_VALIDATE = 2,
    CMD_RUN = 4,
    CMD_COMPARE = 8,
    CMD_EXTRACT = 16,
    CMD_OPS = 32,
    CMD_RULES = 64,
    CMD_TARGETS = 128,
    CMD_GENERATE = 256,
};

enum {
    OPT_CASE,
    OPT_INPUT,
    OPT_TENSOR,
    OPT_OP,
    OPT_OUT,
    OPT_COUNT,
    OPT_SEED,
    OPT_DTYPE,
    OPT_FORMAT,
    OPT_PRECISE,
    OPT_DUMP,
    OPT_TOLERANCE,
    OPT_STRICT,
    OPT_SUT,
    OPT_SUT_PROTOCOL,
    OPT_TIMEOUT,
    OPT_SHRINK,
    OPT_LEVEL,
    OPT_PROFILE,
    OPT_EXTENSION,
    OPT_TARGET,
    OPT_DYNAMIC,
    OPT_DIM_PARAMS,
    OPT_THREADS,
    OPT_PLAIN,
    OPT_MAX_MEMORY,
    OPT_MAX_WORK,
    OPT_MAX_ITERATIONS,
    OPT_SHARD,
    OPT_VERBOSE,
    OPT_QUIET,
    OPT_JUNIT,
    OPT_HTML,
    OPT_JSON,
    OPT_HELP,
    N_OPTIONS
};

extern const cli_option cli_options[N_OPTIONS];

/* What the options say about cases. A member that is not NULL takes the place of the case's own. */
typedef struct cli_settings {
    const char *level, *profiles, *extensions;
    const nnref_criterion *tolerance;
    bool strict;
    const char *dim_params;
    bool dynamic;
    const nnref_target *target;
    size_t shard, n_shards; /* K, from 1, and N of --shard; zeros without it */
    cli_report *report;     /* NULL without --junit and --html */
    bool charts;
    struct cli_sut *sut; /* NULL, or the implementation that is tested in place of nnref */
} cli_settings;

/* Checks the options' values. Threads and limits go into the app's context. */
bool cli_read_settings(cli_app *app, cli_settings *settings);
/* Checks that an option was given a value. */
bool cli_require(cli_app *app, size_t option);

#endif
