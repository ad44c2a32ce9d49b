/* Reducing failures, and writing cases that replay them. */
#ifndef NNREF_CLI_SUT_SHRINK_H
#define NNREF_CLI_SUT_SHRINK_H

#include "harness/sut/groups.h"

/* Shrinks each group's smallest case into the folder of --out. */
bool sut_shrink_groups(cli_app *app, const cli_settings *settings, sut_seat *seat, sut_groups *groups);

#endif
