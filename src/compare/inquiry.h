/* One comparison. Two machines walk the entry block side by side, the reference and the precise one; wherever the
 * caller supplied a tensor, it is judged, and then both go on from the supplied values. */
#ifndef NNREF_COMPARE_INQUIRY_H
#define NNREF_COMPARE_INQUIRY_H

#include "compare/measure.h"
#include "graph/machine.h"

/* What the comparison knows of a wire of the entry. */
typedef struct nnref_lead {
    const nnref_tensor *actual;
    const nnref_bound *bound; /* the caller's; NULL for the specification's */
    size_t writer;            /* the last node that gives it, or NNREF_NONE */
    bool loose;               /* a right implementation may have other values here than the machines have */
    bool anchored;            /* both machines hold the supplied values */
} nnref_lead;

/* The same of a node. */
typedef struct nnref_suspect {
    size_t place;   /* in the order of execution */
    size_t visited; /* by the search for the span of this comparison, counted from 1 */
    bool blamed;    /* it lies in the span of a failure */
} nnref_suspect;

typedef struct nnref_inquiry {
    nnref_job *job;
    nnref_plan plan;
    nnref_trial trial;
    const nnref_instance *instance;
    const nnref_block *entry;
    nnref_machine reference, precise;
    nnref_lead *leads;
    nnref_suspect *suspects;
    bool *loose_variables;
    double diagnosis_work; /* steps, which only what is left of the limit pays for */
    bool uses_precise;     /* else every criterion goes by the reference result */
    bool has_criteria;     /* the caller's, which take the place of the compute type's bounds too */
    bool failed;
} nnref_inquiry;

/* Whether the supplied tensor has the type and shape of `value`. If not, that is recorded as a failure. */
bool nnref_inquiry_admits(nnref_inquiry *q, size_t wire, const nnref_array *value);
/* Records a judgement, with its warnings and, on failure, its span and diagnosis. */
void nnref_inquiry_record(nnref_inquiry *q, size_t wire, const nnref_evidence *evidence, const nnref_score *score);

/* Runs a node on both machines, judges those of its outputs that were supplied, and writes its output wires. */
nnref_status nnref_inquiry_step(nnref_inquiry *q, size_t node);
/* Judges a wire by the values that the machines hold for it now, and then anchors it. */
void nnref_inquiry_judge_held(nnref_inquiry *q, size_t wire);

/* Where it is kept whether a wire is loose. */
bool *nnref_inquiry_loose(nnref_inquiry *q, size_t wire);

#endif
