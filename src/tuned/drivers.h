/* The tuned kernels. They are compiled once, and reach their CPU level's inner loops through x->tuned. */
#ifndef NNREF_TUNED_DRIVERS_H
#define NNREF_TUNED_DRIVERS_H

#include "families/convert.h"
#include "tuned/level.h"

bool nnref_tuned_conv(const nnref_args *x, const nnref_conv *conv);
bool nnref_tuned_fused_conv(const nnref_args *x, const nnref_conv *conv);
bool nnref_tuned_pool(const nnref_args *x, const nnref_pool *pool);
bool nnref_tuned_map(const nnref_args *x, nnref_function function);
bool nnref_tuned_reduce(const nnref_args *x, const nnref_split *split, nnref_function function, int nan_mode);
bool nnref_tuned_softmax(const nnref_args *x, const nnref_split *split, double beta, bool logarithm);
bool nnref_tuned_standardize(const nnref_args *x, double epsilon);
bool nnref_tuned_rescale(const nnref_args *x);
bool nnref_tuned_requantize(const nnref_args *x, const nnref_requantizer *requantizer);
bool nnref_tuned_affine(const nnref_args *x, const nnref_quant *q, const nnref_split *split);
bool nnref_tuned_fft(const nnref_args *x, const double *cosines, const double *sines);
bool nnref_tuned_copy(const nnref_args *x, const nnref_box *box, const nnref_view *from, const nnref_view *to);
bool nnref_tuned_convert(const nnref_args *x, const nnref_view *from, const nnref_view *to);
nnref_prepared nnref_tuned_prepare_layer(const nnref_args *x, const nnref_conv *conv,
                                         const nnref_requantizer *requantizer, nnref_limits limits);

#define NNREF_DRIVERS                                                                                                  \
    {                                                                                                                  \
        nnref_tuned_conv, nnref_tuned_fused_conv, nnref_tuned_pool, nnref_tuned_map, nnref_tuned_reduce,               \
            nnref_tuned_softmax, nnref_tuned_standardize, nnref_tuned_rescale, nnref_tuned_requantize,                 \
            nnref_tuned_affine, nnref_tuned_fft, nnref_tuned_copy, nnref_tuned_convert, nnref_tuned_prepare_layer      \
    }

/* As nnref_for_ranges(), but a range may return false to decline the whole operator, and nothing is reported. */
typedef bool nnref_try_fn(const nnref_args *x, const void *plan, int64_t begin, int64_t end, int thread);
bool nnref_try_ranges(const nnref_args *x, int64_t count, double steps, nnref_try_fn *run, const void *plan);

/* Room for a chunk of any type. */
typedef struct nnref_buffer {
    _Alignas(64) char bytes[NNREF_CHUNK * 8];
} nnref_buffer;

/* fp32, fp64 or int32, whichever is the narrowest that holds the type; no type for the wider integers, nor for
 * floats other than IEEE 754's and fp8e4m3: the loops do not know their layout. */
nnref_dtype nnref_row_type(nnref_dtype dtype);
/* `count` dense elements as whole vectors of `row_t`: in place if they are that already, else in the buffer. */
const char *nnref_row_read(const nnref_loops *loops, nnref_dtype dtype, const char *from, nnref_dtype row_t,
                           int64_t count, int32_t zp, char *buffer);
/* Rounds `count` values once, into a float view from element `first` on. */
void nnref_row_store(const nnref_loops *loops, const double *values, const nnref_view *to, int64_t first,
                     int64_t count);
/* Repeats one element of `size` bytes. */
void nnref_row_fill(const char *element, int64_t size, char *to, int64_t count);

#endif
