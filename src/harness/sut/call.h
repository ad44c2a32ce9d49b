/* A case as the one call that an implementation is given. */
#ifndef NNREF_CLI_SUT_CALL_H
#define NNREF_CLI_SUT_CALL_H

#include <nnref/plugin.h>

#include "harness/test.h"

/* The graph's only operator besides constants, or NULL. */
const nnref_node *sut_only_node(const cli_subject *subject);
/* Fills `call` as <nnref/plugin.h> promises, in the subject's arena; the outputs have no buffers. An illegal case
 * gets zeros for missing values. Returns NULL, or why the case cannot be put to an implementation. */
const char *sut_make_call(cli_subject *subject, bool legal, nnref_call *call);
/* The node's attributes, with the table's defaults, kinds and spelling. */
void sut_settle_attrs(nnref_arena *arena, const nnref_node *node, nnref_call *call);
/* The elements of all inputs. */
int64_t sut_call_size(const nnref_call *call);

#endif
