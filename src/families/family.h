/* What the headers beside this one are made of. There is one for each family of operators, and their names are those of
 * the family's files in ops, validate, reference, accuracy and specs.
 *
 * A family's header has its attribute structs, and declares the rules, kernels and accuracies that its rows name. A
 * row's schema fills the struct. Members after a blank line are worked out by the rules, for the kernel. */
#ifndef NNREF_FAMILIES_FAMILY_H
#define NNREF_FAMILIES_FAMILY_H

#include "core/accuracy.h"
#include "core/tuned.h"

typedef struct nnref_ints {
    size_t count;
    const int64_t *at;
} nnref_ints;

typedef struct nnref_floats {
    size_t count;
    const double *at;
} nnref_floats;

/* A tensor; or, if that is NULL, numbers that take their type and shape from elsewhere. */
typedef struct nnref_literal {
    const nnref_tensor *tensor;
    nnref_floats numbers;
} nnref_literal;

typedef enum nnref_channel_order { NNREF_CHANNELS_FIRST, NNREF_CHANNELS_LAST } nnref_channel_order;

static inline int32_t nnref_channel_axis(int layout, int32_t rank)
{
    return layout == NNREF_CHANNELS_LAST ? rank - 1 : 1;
}

static inline int32_t nnref_first_spatial_axis(int layout)
{
    return layout == NNREF_CHANNELS_LAST ? 1 : 2;
}

/* The value of one of TOSA's zero points; that of a float is 0. */
static inline int64_t nnref_zero_point(const nnref_view *view)
{
    return nnref_is_float(view->dtype) ? 0 : nnref_load_single(view).i;
}

/* An operator's own rules. */
struct nnref_validator;
typedef void nnref_check_fn(struct nnref_validator *v);

/* What an elementwise operator makes of integers that may be unknown sizes; poison if it cannot say. */
struct nnref_dim;
typedef struct nnref_dim nnref_sizes_fn(struct nnref_validator *v, const struct nnref_dim *in, size_t count);

/* The output has the first input's shape. */
nnref_check_fn nnref_check_unary;

extern const nnref_accuracy nnref_exact, nnref_unchanged, nnref_half_ulp, nnref_one_ulp, nnref_five_ulps;

#endif
