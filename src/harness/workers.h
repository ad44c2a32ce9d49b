/* Threads that load sources and test their cases, while the main thread takes the outcomes in order. */
#ifndef NNREF_CLI_POOL_H
#define NNREF_CLI_POOL_H

#include "harness/search.h"
#include "harness/outcome.h"

/* Hears of each source in turn, on the calling thread, and takes over the outcomes' text and JSON. */
typedef void cli_source_fn(void *user, const char *path, const cli_outcome *outcomes, size_t count);

bool cli_test_sources(cli_app *app, const cli_settings *settings, const cli_source *sources, size_t count,
                      cli_source_fn *report, void *user);

#endif
