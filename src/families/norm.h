/* Softmax and the normalizations. */
#ifndef NNREF_FAMILIES_NORM_H
#define NNREF_FAMILIES_NORM_H

#include "families/family.h"

typedef struct nnref_softmax_attrs {
    int64_t axis;
    double beta;
    bool flatten;
} nnref_softmax_attrs;

typedef enum nnref_zero_norm { NNREF_ZERO_NORM_IS_ZERO, NNREF_ZERO_NORM_IS_NAN } nnref_zero_norm;

/* Batch, layer and Lp normalization. */
typedef struct nnref_norm_attrs {
    int64_t axis, p;
    double epsilon;
    nnref_dtype acc_type;
    int zero_norm;
} nnref_norm_attrs;

typedef enum nnref_even_size { NNREF_EVEN_AFTER, NNREF_EVEN_BEFORE, NNREF_EVEN_BOTH } nnref_even_size;

typedef struct nnref_lrn_attrs {
    int64_t size;
    double alpha, beta, bias;
    bool within_channel, divide_alpha;
    int layout, even_size;
} nnref_lrn_attrs;

nnref_check_fn nnref_check_softmax, nnref_check_batch_norm, nnref_check_layer_norm, nnref_check_lp_norm,
    nnref_check_lrn;

nnref_kernel nnref_plain_softmax, nnref_plain_log_softmax, nnref_plain_batch_norm, nnref_plain_layer_norm,
    nnref_plain_lp_norm, nnref_plain_lrn;

extern const nnref_accuracy nnref_softmax_accuracy, nnref_log_softmax_accuracy, nnref_batch_norm_accuracy,
    nnref_layer_norm_accuracy, nnref_lp_norm_accuracy, nnref_lrn_accuracy;

#endif
