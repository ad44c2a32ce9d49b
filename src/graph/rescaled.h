/* An integer product and the RESCALE after it, run as one. The sums then never lie in memory. */
#ifndef NNREF_GRAPH_RESCALED_H
#define NNREF_GRAPH_RESCALED_H

#include "graph/machine.h"

/* Whether the operator at this place in the entry's order is of a kind that can do a RESCALE's work. */
bool nnref_may_precede_rescale(const nnref_plan *plan, size_t at);
/* Runs the checked node at place `at` in the entry's order. If it has also done the work of a later one, it returns
 * that node; else NNREF_NONE. */
size_t nnref_run_with_rescale(nnref_machine *m, const nnref_memo *memo, size_t at, const nnref_step *step,
                              nnref_array *const *in);

#endif
