/* One comparison. Machines walk the entry block side by side: the reference, the precise one and, for the criterion
 * `auto`, some that add random errors. Wherever the caller supplied a tensor, it is judged, and then all go on from the
 * supplied values. */
#ifndef NNREF_COMPARE_COMPARATOR_H
#define NNREF_COMPARE_COMPARATOR_H

#include "compare/measure.h"
#include "graph/machine.h"

/* How a sound implementation's value of a tensor may differ from the machines'. */
typedef struct nnref_doubt {
    bool inexact;           /* the machines differ on it */
    bool labels;            /* and it holds labels or truth values */
    bool unsettled;         /* it depends on an inexact parameter or an open choice, which samples do not follow */
    nnref_dtype rounded_to; /* if set, it was supplied in this type, and the device may have kept more bits */
    double folding_error;   /* of a dequantized tensor: the error of a kernel that computes on its integers instead */
    double negligible;      /* as in the bound of the operator that computed its elements */
} nnref_doubt;

/* What the comparison knows of a wire of the entry. */
typedef struct nnref_compared_wire {
    const nnref_tensor *actual;
    const nnref_bound *bound; /* the caller's; NULL for the criteria `auto` and `spec` */
    bool by_spec;
    size_t writer; /* the last node that gives it, or NNREF_NONE */
    nnref_doubt doubt;
    bool is_sampled;   /* a tensor without a bound of the caller's depends on it */
    bool holds_actual; /* the machines hold the supplied values */
    /* NULL, or a tensor that was not supplied and that nnref cannot compute, which this one depends on or is. The
     * machines then hold nothing, or if `is_drawn`, what follows from random numbers of nnref's own. */
    const char *awaits;
    bool is_drawn;
} nnref_compared_wire;

/* The same of a node. */
typedef struct nnref_compared_node {
    size_t place;                      /* in the order of execution */
    size_t visited;                    /* by the search for the span of this comparison, counted from 1 */
    bool blamed;                       /* it lies in the span of a failure */
    bool took_kernels, lacked_kernels; /* as the job noted while it ran */
} nnref_compared_node;

typedef struct nnref_comparator nnref_comparator;

typedef struct nnref_judgement {
    nnref_evidence evidence;
    nnref_score score;
    const nnref_bound *spec; /* NULL, or TOSA's bound, which the tensor was held to as well and has met */
    bool unsettled;          /* a failure proves nothing */
} nnref_judgement;

/* Gives a failed or suspicious comparison its causes and patterns, and `allowed` if the context allows a cause. The
 * reference machine must still hold the inputs of the wire's operator. The actual tensor has the right type; if it has
 * the wrong shape, the evidence needs no more than it and the reference result. */
typedef void nnref_diagnose_fn(nnref_comparator *cmp, size_t wire, const nnref_evidence *evidence,
                               nnref_comparison *comparison);

typedef struct nnref_diagnoser {
    nnref_diagnose_fn *diagnose;
    const char *(*cause_id)(size_t index); /* what the option `allow` may name; NULL past the last */
} nnref_diagnoser;

struct nnref_comparator {
    nnref_job *job;
    nnref_context context; /* the job's: a copy of the caller's, whose `kernels` change from operator to operator */
    int asked_kernels;     /* the caller's */
    struct nnref_kernel_search *kernel_search; /* NULL unless the graph leaves them open */
    const nnref_diagnoser *diagnoser;
    nnref_plan plan;
    nnref_trial trial;
    const nnref_instance *instance;
    const nnref_block *entry;
    nnref_machine reference, precise, samples[NNREF_SAMPLES];
    size_t n_samples; /* all or none */
    nnref_compared_wire *wires;
    nnref_compared_node *nodes;
    nnref_doubt *variable_doubts;
    double diagnosis_work; /* steps, which only what is left of the limit pays for */
    /* NULL, or the operator whose output is under diagnosis, if every implementation has the same inputs for it. */
    struct nnref_results *judging;
    size_t judged_slot;
    /* For the diagnosis: NULL, or each wire's error over bound with a set of shortcuts; infinity unless it passes. */
    double *ratios_with[1 << NNREF_SHORTCUTS];
    nnref_finding *lacking; /* those on what nnref lacks, which are set aside until the end */
    size_t n_lacking;
    const char *lacks_output; /* NULL, or one that neither nnref nor the caller has */
    bool uses_precise;        /* else every criterion goes by the reference result */
    double naming_work;       /* products that were spent on naming built-in arithmetics */
    bool has_identified;
    bool failed;
};

/* Whether the supplied tensor has the type and shape of `value`. If not, that is recorded as a failure. */
bool nnref_comparator_admits(nnref_comparator *cmp, size_t wire, const nnref_array *value, const nnref_doubt *doubt);
/* Records a judgement, with its warnings and, on failure, its span and diagnosis. */
void nnref_comparator_record(nnref_comparator *cmp, size_t wire, nnref_judgement *judgement);
/* The error over bound of the output of `judging` if these causes are allowed; infinity unless it then passes. */
double nnref_comparator_judge_again(nnref_comparator *cmp, size_t wire, const char *allow);
/* Records that a supplied tensor could not be judged. The text must last as long as the result. */
void nnref_comparator_leave_open(nnref_comparator *cmp, size_t wire, const char *why);

/* Takes the findings on what nnref lacks out of the result, or fails the job if it cannot go on without. */
nnref_status nnref_comparator_set_aside(nnref_comparator *cmp);
/* Steps over a node if there is no right answer to judge it by: nnref lacks it or an input, or it is random. */
bool nnref_comparator_pass_over(nnref_comparator *cmp, size_t node);
/* Makes every machine go on from the supplied values. */
void nnref_comparator_adopt(nnref_comparator *cmp, size_t wire, nnref_dtype declared);
/* Gives every machine a value. `samples` may be NULL, for the precise one. */
void nnref_comparator_write(nnref_comparator *cmp, size_t wire, nnref_array *reference, nnref_array *precise,
                            nnref_array *const *samples);

/* Runs a node on every machine, judges those of its outputs that were supplied, and writes its output wires. */
nnref_status nnref_comparator_step(nnref_comparator *cmp, size_t node);
/* Judges a wire by the values that the machines hold for it now, which then go on from the supplied ones. */
void nnref_comparator_judge_held(nnref_comparator *cmp, size_t wire);

static inline nnref_doubt *nnref_doubt_of(nnref_comparator *cmp, size_t wire)
{
    size_t variable = cmp->entry->wires[wire]->variable;

    return variable != NNREF_NONE ? &cmp->variable_doubts[variable] : &cmp->wires[wire].doubt;
}

static inline bool nnref_has_inexact_input(nnref_comparator *cmp, const nnref_vertex *vertex)
{
    for (size_t i = 0; i < vertex->node.n_inputs; i++)
        if (nnref_doubt_of(cmp, vertex->inputs[i])->inexact)
            return true;
    return false;
}

/* The comparisons of <nnref/compare.h>. `diagnoser` may be NULL. */
nnref_status nnref_compare_instance(const nnref_context *context, nnref_instance *instance, const nnref_trial *trial,
                                    bool keep_variables, const nnref_diagnoser *diagnoser, nnref_result **result);
nnref_status nnref_compare_graph(const nnref_context *context, const nnref_graph *graph, const nnref_trial *trial,
                                 const nnref_diagnoser *diagnoser, nnref_result **result);
nnref_status nnref_compare_call(const nnref_context *context, const nnref_call *call, const nnref_criterion *criterion,
                                uint64_t flags, const nnref_diagnoser *diagnoser, nnref_result **result);

#endif
