/* The commands of the nnref program. Each returns the exit status. */
#ifndef NNREF_CLI_COMMANDS_H
#define NNREF_CLI_COMMANDS_H

#include "cli/commands/options.h"

enum { EXIT_WELL = 0, EXIT_FAILED = 1, EXIT_TROUBLE = 2 };

static inline int cli_exit_status(nnref_status status)
{
    if (status == NNREF_OK)
        return EXIT_WELL;
    return cli_has_verdict(status) ? EXIT_FAILED : EXIT_TROUBLE;
}

int cli_test(cli_app *app, const cli_settings *settings);
int cli_validate(cli_app *app, const cli_settings *settings);
int cli_run(cli_app *app, const cli_settings *settings);
int cli_compare(cli_app *app, const cli_settings *settings);
int cli_extract(cli_app *app, const cli_settings *settings);
int cli_generate(cli_app *app, const cli_settings *settings);
int cli_ops(cli_app *app, const cli_settings *settings);
int cli_rules(cli_app *app, const cli_settings *settings);
int cli_targets(cli_app *app, const cli_settings *settings);

#endif
