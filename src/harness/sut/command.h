/* What --sut, --sut-protocol and --timeout say. */
#ifndef NNREF_CLI_SUT_COMMAND_H
#define NNREF_CLI_SUT_COMMAND_H

#include "harness/sut/protocol.h"

/* Also checks that the program exists, or that the plug-in loads. */
bool sut_read_command(cli_app *app, sut_command *command);

#endif
