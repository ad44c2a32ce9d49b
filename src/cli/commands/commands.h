/* The commands of the nnref program, and their options. */
#ifndef NNREF_CLI_COMMANDS_COMMANDS_H
#define NNREF_CLI_COMMANDS_COMMANDS_H

#include "cli/app.h"
#include "harness/sut/sut.h"

enum { EXIT_FAILED = 1, EXIT_TROUBLE = 2 };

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
    CMD_DRIFT = 512,
    CMD_IDENTIFY = 1024,
    CMD_BISECT = 2048,
};

enum {
    OPT_CASE,
    OPT_INPUT,
    OPT_TENSOR,
    OPT_FIRST,
    OPT_FROM,
    OPT_OP,
    OPT_OUT,
    OPT_COUNT,
    OPT_SEED,
    OPT_DTYPE,
    OPT_FORMAT,
    OPT_PRECISE,
    OPT_DUMP,
    OPT_STATE,
    OPT_SAVE_STATE,
    OPT_TOLERANCE,
    OPT_ALLOW,
    OPT_COMPUTE_TYPE,
    OPT_KERNELS,
    OPT_ARITHMETIC,
    OPT_LAYOUT,
    OPT_PAD_TO,
    OPT_MATCH,
    OPT_MAP,
    OPT_SAVE_MAP,
    OPT_STRICT,
    OPT_SUT,
    OPT_SUT_PROTOCOL,
    OPT_TIMEOUT,
    OPT_SHRINK,
    OPT_TOSA_VERSION,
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
    OPT_OVERLAY,
    OPT_JSON,
    OPT_HELP,
    N_OPTIONS
};

extern const cli_option cli_options[N_OPTIONS];

/* Gives the options' values to the session. */
bool cli_read_options(cli_app *app);
/* Checks that an option was given a value. */
bool cli_require(cli_app *app, size_t option);
/* Opens the app's test, with the files of --input: on a case, or on the only one of the first operand. */
bool cli_open_test(cli_app *app, const nnref_case *a_case);
bool cli_open_only_test(cli_app *app);
/* Says that the test has no result, unless something else has failed. `obstacle` may be NULL. Always false. */
bool cli_report_illegal(cli_app *app, const char *obstacle);

/* Gives the file that an option names for writing, if it was given and is not named like an input. */
bool cli_choose_file(cli_app *app, size_t option, const char **chosen);
/* Checks the options that go with --sut, and starts the implementation if there is one. */
bool cli_check_sut_options(cli_app *app);
bool cli_open_sut(cli_app *app, harness_sut **sut);

/* Checks that the files of --junit and --html can be written, before any work is done, and opens the app's summary. */
bool cli_open_report_files(cli_app *app);
/* Writes both, or neither. */
bool cli_write_report_files(cli_app *app);

/* Each returns whether all is well. Without a recorded failure, false means that a case failed or is not legal. */
bool cli_test(cli_app *app);
bool cli_validate(cli_app *app);
bool cli_run(cli_app *app);
bool cli_compare(cli_app *app);
bool cli_drift(cli_app *app);
bool cli_extract(cli_app *app);
bool cli_identify(cli_app *app);
bool cli_bisect(cli_app *app);
bool cli_generate(cli_app *app);
bool cli_ops(cli_app *app);
bool cli_rules(cli_app *app);
bool cli_targets(cli_app *app);

#endif
