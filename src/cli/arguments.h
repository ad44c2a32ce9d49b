/* Reading the command line by a table of options. */
#ifndef NNREF_CLI_ARGUMENTS_H
#define NNREF_CLI_ARGUMENTS_H

#include "cli/app.h"

typedef struct cli_option {
    const char *name;
    const char *value; /* what the help calls its value, in brackets if that is optional; NULL if it takes none */
    const char *help;
    unsigned commands; /* a bit for each command that takes it; 0 for all */
    char letter;
} cli_option;

/* The options of one command. */
typedef struct cli_syntax {
    const char *name; /* as typed, such as "nnref run" */
    const cli_option *options;
    size_t n_options;
    unsigned command; /* its bit */
} cli_syntax;

/* Fills the app's `options` and `operands` from all arguments but the first. */
bool cli_parse(cli_app *app, const cli_syntax *syntax, int argc, char **argv);
/* The last value of an option: "" if it has none, and NULL if it was not given. */
const char *cli_value(const cli_app *app, size_t option);
void cli_print_options(cli_app *app, const cli_syntax *syntax);

#endif
