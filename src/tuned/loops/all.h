/* Every inner loop, and the initializer of a level's table. */
#ifndef NNREF_TUNED_LOOPS_ALL_H
#define NNREF_TUNED_LOOPS_ALL_H

#include "tuned/drivers.h"
#include "tuned/loops/apply.h"
#include "tuned/loops/convert.h"
#include "tuned/loops/estimate.h"
#include "tuned/loops/fold.h"
#include "tuned/loops/fourier.h"
#include "tuned/loops/scale.h"
#include "tuned/loops/tile.h"
#include "tuned/loops/transpose.h"

#define LOOPS                                                                                                          \
    {                                                                                                                  \
        .drivers = NNREF_DRIVERS, .panel_width = INT64_C(2) * VECTOR_BYTES,                                            \
        .shared = {shared_fp32, shared_fp16, shared_fp64, NULL, shared_pairs},                                         \
        .lanewise = {lanewise_fp32, lanewise_fp16, lanewise_fp64, lanewise_int32}, .widen = widen, .narrow = narrow,   \
        .transpose = transpose, .fourier = fourier, .fold = fold, .apply = apply, .scale = scale,                      \
        .round = round_to_int32, .estimate = estimate                                                                  \
    }

#endif
