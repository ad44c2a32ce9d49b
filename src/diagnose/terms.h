/* The terms of a step's sums: those of any convolution or matrix product, and of a sum or mean along some axes. */
#ifndef NNREF_DIAGNOSE_TERMS_H
#define NNREF_DIAGNOSE_TERMS_H

#include "diagnose/search.h"

/* A sum has its terms in the order depth, height, width, channel. All but a convolution have only channels. */
typedef struct nnref_term_shape {
    int64_t kernel[NNREF_AXES], channels, count;
} nnref_term_shape;

/* A way to number the terms: term k is at k / stride % size; or with `taps` set, at its place with channels first. */
typedef struct nnref_term_axis {
    const char *name;
    int64_t stride, size, taps;
    bool is_period;
} nnref_term_axis;

static inline int64_t nnref_term_position(const nnref_term_axis *axis, int64_t k)
{
    int64_t channels = axis->taps ? axis->size / axis->taps : 0;

    return axis->taps ? k % channels * axis->taps + k / channels : k / axis->stride % axis->size;
}

/* The options of NNREF_SOME_TERMS. In a weighted mean, the other weights may grow to make up for those that are left
 * out. */
enum { NNREF_TERMS_MISSING, NNREF_TERMS_TWICE, NNREF_TERMS_NEGATED, NNREF_TERMS_UNWEIGHTED };

/* How many times such a term is added, beyond once. */
static inline double nnref_term_excess(int option)
{
    return option == NNREF_TERMS_TWICE ? 1 : option == NNREF_TERMS_NEGATED ? -2 : -1;
}

/* Its `detail`: the terms at some positions. */
typedef struct nnref_term_set {
    nnref_term_axis axis;
    const bool *has;
} nnref_term_set;

/* The `detail` of NNREF_NUDGED_SUMS: some of a step's sums, in order. Its first run notes their terms. */
typedef struct nnref_sums {
    size_t count;
    int64_t *index;
    double *nudge; /* is added to each */
    nnref_term_shape shape;
    nnref_array *noted; /* for each sum its terms, and then for each sum their first factors */
    nnref_dtype operand_type;
} nnref_sums;

static inline double *nnref_noted_terms(const nnref_sums *sums, size_t i)
{
    return (double *)sums->noted->view.data + (int64_t)i * sums->shape.count;
}

/* The `detail` of NNREF_BLOCK_SUMS: each block of terms is added exactly, and the running sum is rounded. */
typedef struct nnref_term_blocks {
    int64_t size;
    nnref_dtype dtype;
    bool rounds_blocks; /* so is each block's sum, before it is added */
} nnref_term_blocks;

double nnref_sum_in_blocks(const nnref_term_blocks *blocks, const double *terms, int64_t count);

/* Places in nnref_term_variants. NNREF_SOME_TERMS is followed by a row for each further option. */
enum { NNREF_SOME_TERMS, NNREF_BLOCK_SUMS = 4, NNREF_NUDGED_SUMS };

/* Whether the step has sums that these variants know. */
bool nnref_has_terms(const nnref_op *op);

enum { NNREF_MOST_SUMS = 128 };

/* What is known of one sum's error. */
typedef struct nnref_sum_error {
    double error, sigma;
    double sum, size; /* of its terms, and their root sum of squares */
    double shared;    /* the square of an error of its result that no number of probes averages out, in those units */
    double squares;   /* of what its probes are still off by, in standard deviations */
} nnref_sum_error;

/* Some sums of one step, and their errors. */
typedef struct nnref_sum_fit {
    nnref_search *s;
    nnref_candidate nudged;
    nnref_sums sums;
    int *sum_of;     /* for each probe, its place among the sums, or -1 */
    double *reached; /* for each probe, its value with the sums' errors so far */
    nnref_sum_error of[NNREF_MOST_SUMS];
    size_t known[NNREF_MOST_SUMS], n_known; /* the sums whose errors were found */
} nnref_sum_fit;

/* Offers the terms that would give those errors, if they were missing, doubled or negated. */
void nnref_offer_terms(const nnref_sum_fit *f, bool is_window);

#endif
