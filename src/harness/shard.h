/* Which cases belong to the part that --shard names. That depends on names alone, so it is the same on every machine,
 * and a new case moves no other. */
#ifndef NNREF_CLI_SHARD_H
#define NNREF_CLI_SHARD_H

#include "cli/commands/options.h"

/* False if none of a source's cases does, which spares loading it. */
bool cli_shard_wants_source(const cli_settings *settings, const char *path);
bool cli_shard_wants_case(const cli_settings *settings, const char *path, const char *name);

#endif
