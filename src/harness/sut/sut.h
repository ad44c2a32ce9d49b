/* nnref test --sut: putting cases to another implementation, the system under test. */
#ifndef NNREF_CLI_SUT_H
#define NNREF_CLI_SUT_H

#include "harness/outcome.h"

/* The first argument with which nnref starts itself to hold a plug-in. */
#define CLI_SUT_WORKER "--plugin-worker"

typedef struct cli_sut cli_sut;

/* Reads the options. Without --sut, `*sut` is NULL. */
bool cli_sut_open(cli_app *app, cli_sut **sut);
/* As cli_test_case(), for the implementation. Any thread may call it. */
cli_outcome cli_sut_test(cli_sut *sut, cli_subject *subject);
/* Shrinks, reports the failures by cause, and frees everything. NULL is allowed. */
bool cli_sut_close(cli_sut *sut, const cli_settings *settings);

/* The worker's main(). Without a folder it only checks that the library is a plug-in. */
int cli_sut_worker(const char *library, const char *folder);

#endif
