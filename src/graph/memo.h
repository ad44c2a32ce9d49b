/* What an instance keeps, so that a further run repeats only the work that depends on its inputs' values: the plan, the
 * checked operators, the tensors that are computed from constants, and what kernels derive from constants.
 *
 * Keeping starts with the second run. So a single run needs no more memory, and the first has shown how much is left.
 */
#ifndef NNREF_GRAPH_MEMO_H
#define NNREF_GRAPH_MEMO_H

#include "core/kept.h"
#include "graph/plan.h"

typedef struct nnref_prepared_node nnref_prepared_node;

/* Of an operator of the entry. */
typedef struct nnref_node_memo {
    nnref_step *step;              /* NULL, or as it was checked under the kept plan */
    nnref_prepared_node *prepared; /* NULL, or the short way to run that step */
    uint64_t runs;                 /* of that step */
    nnref_kept kept;
    bool is_folded; /* all its outputs are among the memo's constants */
} nnref_node_memo;

/* All zeros is an empty one. */
typedef struct nnref_memo {
    nnref_job job; /* of the present run. It lies here because a kept plan and its steps point to it */
    nnref_plan plan;

    bool has_run;          /* in this context: */
    nnref_context context; /* a copy, since its owner may change it between runs */
    double room;           /* bytes */
    nnref_arena arena;
    nnref_node_memo *nodes;  /* NULL while nothing is kept */
    nnref_array **constants; /* for each wire of the entry: NULL, or its value in every run */

    nnref_arena plan_arena; /* has the plan, the steps, the prepared nodes and these: */
    nnref_tensor *inputs;   /* NULL if no plan is kept. For each of the entry's: what the plan depends on */
    double total, prepared_bytes;
    unsigned needs;
} nnref_memo;

/* Whether a run with this request may use the memo, and add to it. The job has begun. A request that
 * cannot be used is NULL. */
bool nnref_memo_open(nnref_memo *memo, const nnref_graph *graph, const nnref_request *request);
/* Takes up the kept plan for the job, if it suits the request. */
bool nnref_memo_recall_plan(nnref_memo *memo, const nnref_request *request);
/* Keeps the plan that has just been made, unless a run could still tell validation something about sizes. */
void nnref_memo_keep_plan(nnref_memo *memo);
/* Notes what the run has shown. Nothing is kept of one that failed. */
void nnref_memo_close(nnref_memo *memo, const nnref_graph *graph);
void nnref_memo_forget(nnref_memo *memo, const nnref_graph *graph);
/* Lets the plan's arena stand in for the job's scratch one, until the next call. */
void nnref_memo_swap_arenas(nnref_memo *memo);

/* Whether a wire of the entry has the same value in every run. */
bool nnref_memo_is_constant(const nnref_memo *memo, size_t wire);
/* Whether checking a node of the entry comes to the same in every run under the kept plan. */
bool nnref_memo_can_keep_step(const nnref_memo *memo, size_t node);
/* Whether a node of the entry gives the same outputs in every run. */
bool nnref_memo_can_fold(const nnref_memo *memo, size_t node);
/* Keeps those outputs if there is room. `wires` has the entry's values. */
void nnref_memo_fold(nnref_memo *memo, size_t node, nnref_array *const *wires);

#endif
