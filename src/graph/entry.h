#ifndef NNREF_GRAPH_ENTRY_H
#define NNREF_GRAPH_ENTRY_H

#include "graph/machine.h"

/* Is called once a node has written its output wires. They have data only if the request has an observer. */
typedef void nnref_after_node_fn(nnref_machine *m, size_t node);

/* Runs all the entry's operators. `memo` is NULL if nothing may be kept, and `after` may be NULL. */
nnref_status nnref_run_entry(nnref_machine *m, nnref_memo *memo, nnref_after_node_fn *after);

#endif
