#ifndef NNREF_CORE_RESULT_H
#define NNREF_CORE_RESULT_H

#include <nnref/compare.h>
#include <nnref/review.h>

#include "base/arena.h"

struct nnref_result {
    nnref_arena arena;
    nnref_status status;
    nnref_verdict verdict;
    const char *message;
    unsigned needs; /* profiles and extensions */
    nnref_finding *findings;
    nnref_placement *placements;
    size_t n_placements;
    nnref_tensor *outputs;
    void **blocks; /* allocations that hold the outputs' values, one for each output or NULL */
    nnref_comparison *comparisons;
    const struct nnref_bound *bound; /* that the last compared tensor was judged by */
    unsigned shortcuts;              /* a bit for each nnref_shortcut that an operator of the comparison could take */
    nnref_warning *warnings;
    size_t n_findings, n_outputs, n_comparisons, n_warnings;
};

nnref_result *nnref_result_new(const nnref_allocator *allocator);
/* The worst verdict among the findings from `first` on. */
nnref_verdict nnref_worst_since(const nnref_result *result, size_t first);

#endif
