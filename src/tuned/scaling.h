/* The constants of RESCALE, and of the requantization of sums, as the loops take them. */
#ifndef NNREF_TUNED_SCALING_H
#define NNREF_TUNED_SCALING_H

#include "tuned/drivers.h"

/* Element i has channel i / stride % count. */
typedef struct nnref_channels {
    int64_t count, stride;
} nnref_channels;

nnref_channels nnref_scaler_channels(const nnref_scaler *scaler);
/* All but the period. The channels' constants repeat for `more` places. False to decline. */
bool nnref_scaling_of(const nnref_scaler *scaler, int64_t more, nnref_scaling *scaling);
/* Narrows the range of the results. */
void nnref_scaling_limit(nnref_scaling *scaling, nnref_limits limits);

/* The type that RESCALE takes an operand for; no type if the loops lack it. */
nnref_dtype nnref_rescaled_type(nnref_dtype dtype, bool is_unsigned);
int32_t nnref_rescaled_zero_point(const nnref_view *zp, nnref_dtype dtype);

#endif
