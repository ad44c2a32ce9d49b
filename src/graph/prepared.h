/* The short way through an operator of the entry, once an instance has run it under the kept plan. */
#ifndef NNREF_GRAPH_PREPARED_H
#define NNREF_GRAPH_PREPARED_H

#include "graph/machine.h"

/* Whether a node runs by a prepared kernel, as against its usual one. */
bool nnref_has_prepared_kernel(const nnref_node_memo *own);
/* Sets the node's `prepared`, if it suits. It is at place `at` in the order, has a kept step, and has been
 * offered its constants. */
void nnref_prepare_node(nnref_machine *m, nnref_memo *memo, size_t at, nnref_array *const *in);
/* Runs a prepared node, whose inputs have their data, and writes its output wires. */
void nnref_run_prepared_node(nnref_machine *m, nnref_node_memo *own);
/* As nnref_machine_sweep(), but it leaves the constants, which the memo holds anyway. */
void nnref_sweep_prepared_node(nnref_machine *m, const nnref_node_memo *own);

#endif
