/* One comparison. Two machines walk the entry block side by side, the reference and the precise one; wherever the
 * caller supplied a tensor, it is judged, and then both go on from the supplied values. */
#ifndef NNREF_COMPARE_COMPARATOR_H
#define NNREF_COMPARE_COMPARATOR_H

#include "compare/measure.h"
#include "graph/machine.h"

/* What the comparison knows of a wire of the entry. */
typedef struct nnref_compared_wire {
    const nnref_tensor *actual;
    const nnref_bound *bound; /* the caller's; NULL for the specification's */
    size_t writer;            /* the last node that gives it, or NNREF_NONE */
    bool inexact;             /* a right implementation may have other values here than the machines have */
    bool holds_actual;        /* both machines hold the supplied values */
} nnref_compared_wire;

/* The same of a node. */
typedef struct nnref_compared_node {
    size_t place;   /* in the order of execution */
    size_t visited; /* by the search for the span of this comparison, counted from 1 */
    bool blamed;    /* it lies in the span of a failure */
} nnref_compared_node;

typedef struct nnref_comparator nnref_comparator;

/* Gives a failed or suspicious comparison its causes and patterns. The reference machine must still hold the inputs
 * of the wire's operator. The actual tensor has the right type; if it has the wrong shape, the evidence needs no more
 * than it and the reference result. */
typedef void nnref_diagnose_fn(nnref_comparator *cmp, size_t wire, const nnref_evidence *evidence,
                               nnref_comparison *comparison);

struct nnref_comparator {
    nnref_job *job;
    nnref_diagnose_fn *diagnose;
    nnref_plan plan;
    nnref_trial trial;
    const nnref_instance *instance;
    const nnref_block *entry;
    nnref_machine reference, precise;
    nnref_compared_wire *wires;
    nnref_compared_node *nodes;
    bool *inexact_variables;
    double diagnosis_work; /* steps, which only what is left of the limit pays for */
    bool uses_precise;     /* else every criterion goes by the reference result */
    bool has_criteria;     /* the caller's, which take the place of the compute type's bounds too */
    bool failed;
};

/* Whether the supplied tensor has the type and shape of `value`. If not, that is recorded as a failure. */
bool nnref_comparator_admits(nnref_comparator *cmp, size_t wire, const nnref_array *value);
/* Records a judgement, with its warnings and, on failure, its span and diagnosis. */
void nnref_comparator_record(nnref_comparator *cmp, size_t wire, const nnref_evidence *evidence,
                             const nnref_score *score);

/* Runs a node on both machines, judges those of its outputs that were supplied, and writes its output wires. */
nnref_status nnref_comparator_step(nnref_comparator *cmp, size_t node);
/* Judges a wire by the values that the machines hold for it now, which then go on from the supplied ones. */
void nnref_comparator_judge_held(nnref_comparator *cmp, size_t wire);

/* Where it is kept whether a wire is inexact. */
static inline bool *nnref_inexact_flag(nnref_comparator *cmp, size_t wire)
{
    size_t variable = cmp->entry->wires[wire]->variable;

    return variable != NNREF_NONE ? &cmp->inexact_variables[variable] : &cmp->wires[wire].inexact;
}

static inline bool nnref_has_inexact_input(nnref_comparator *cmp, const nnref_vertex *vertex)
{
    bool inexact = vertex->op->kind == NNREF_OP_VARIABLE_READ && cmp->inexact_variables[vertex->variable];

    for (size_t i = 0; i < vertex->node.n_inputs; i++)
        inexact |= *nnref_inexact_flag(cmp, vertex->inputs[i]);
    return inexact;
}

/* The comparisons of <nnref/compare.h>. `diagnose` may be NULL. */
nnref_status nnref_compare_instance(const nnref_context *context, nnref_instance *instance, const nnref_trial *trial,
                                    bool keep_variables, nnref_diagnose_fn *diagnose, nnref_result **result);
nnref_status nnref_compare_graph(const nnref_context *context, const nnref_graph *graph, const nnref_trial *trial,
                                 nnref_diagnose_fn *diagnose, nnref_result **result);
nnref_status nnref_compare_call(const nnref_context *context, const nnref_call *call, const nnref_criterion *criterion,
                                uint64_t flags, nnref_diagnose_fn *diagnose, nnref_result **result);

#endif
