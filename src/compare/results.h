/* One operator during a comparison. */
#ifndef NNREF_COMPARE_RESULTS_H
#define NNREF_COMPARE_RESULTS_H

#include "compare/comparator.h"
#include "ops/simulate.h"

/* Its inputs and results, each list in the validator's order and computed only when it is needed. */
typedef struct nnref_results {
    const nnref_op *op;
    const nnref_vertex *vertex;
    nnref_step step;
    nnref_doubt doubt; /* of all its inputs together */
    nnref_array **in, **precise_in, **flushed_in;
    nnref_array **reference, **exact, **low, **bounds, **flushed;
    nnref_choice choice;
    nnref_bound bound;
    bool has_bound;
    nnref_expectation expectation;          /* for the samples */
    nnref_expectation judged;               /* for the outputs that are judged by their errors, which uses those up */
    nnref_array *(*samples)[NNREF_SAMPLES]; /* for each output */
} nnref_results;

/* Sizes and other parameters come from the reference alone, since the operator was checked against them. */
static inline bool nnref_input_may_vary(const nnref_op *op, size_t slot)
{
    return nnref_op_takes_data(op, slot) || nnref_port_at(op->signature.inputs, slot)->flags & NNREF_PORT_QUANT;
}

static inline double nnref_results_negligible(const nnref_results *r)
{
    return r->op->moves_elements || r->op->kind == NNREF_OP_ALIAS ? r->doubt.negligible : r->bound.negligible;
}

/* Fills in `samples`, unless that is done. False with the job failed. */
bool nnref_results_sample(nnref_comparator *cmp, nnref_results *r);
/* Gives up the expectations and the samples. */
void nnref_results_forget_errors(nnref_results *r);

/* Whether the context's compute type takes the place of a type of its data or results. */
bool nnref_results_use_compute_type(const nnref_results *r);
/* Whether an output's elements are labels, or truth values. */
bool nnref_results_are_labels(const nnref_results *r, size_t slot);

/* The `folding_error` of its result's doubt. */
double nnref_results_folding_error(const nnref_comparator *cmp, const nnref_results *r);

/* Judges the supplied values of an output, which have its type and shape. */
void nnref_judge_output(nnref_comparator *cmp, nnref_results *r, size_t wire, size_t slot);
/* Adds what a device's arithmetic has to do with the output that was judged last. */
void nnref_note_arithmetic(nnref_comparator *cmp, const nnref_results *r, const nnref_evidence *e);
/* Adds to it the roundings that give it exactly, if it has passed on an interval. */
void nnref_name_roundings(nnref_comparator *cmp, const nnref_results *r, const nnref_evidence *e);
/* Whether the context has an arithmetic, and the supplied values are exactly what that gives. */
bool nnref_has_device_bits(const nnref_job *job, const nnref_evidence *e);
/* Judges a wire by the values that the machines hold for it. If it has their type and shape, that sets `holds_actual`.
 */
void nnref_judge_held(nnref_comparator *cmp, size_t wire);

/* Changed inputs may break a REQUIRE that the case's own do not, which says nothing of the case. Given the result as it
 * was before they ran, this undoes such a failure. */
static inline void nnref_forgive(nnref_job *job, const nnref_result *before)
{
    if (job->status != NNREF_ILLEGAL)
        return;
    job->status = NNREF_OK;
    job->result->n_findings = before->n_findings;
    job->result->verdict = before->verdict;
    job->result->message = before->message;
}

#endif
