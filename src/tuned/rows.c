/* What the tuned kernels share: threads, and reading rows. */
#include <stdatomic.h>

#include "tuned/drivers.h"

typedef struct attempt {
    nnref_try_fn *run;
    const void *plan;
    atomic_bool *declined;
} attempt;

static int64_t try_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread,
                         nnref_fault *fault)
{
    const attempt *a = data;

    (void)fault;
    if (!atomic_load(a->declined) && !a->run(x, a->plan, begin, end, thread))
        atomic_store(a->declined, true);
    return end;
}

bool nnref_try_ranges(const nnref_args *x, int64_t count, double steps, nnref_try_fn *run, const void *plan)
{
    atomic_bool declined = false;

    nnref_for_ranges(x, count, steps, try_range, &(attempt){run, plan, &declined});
    return !atomic_load(&declined);
}

nnref_dtype nnref_row_type(nnref_dtype dtype)
{
    if (!nnref_is_float(dtype))
        return dtype && nnref_dtypes[dtype].max <= INT32_MAX ? NNREF_INT32 : NNREF_NO_TYPE;
    if (nnref_dtypes[dtype].nan != NNREF_NAN_TOP_EXPONENT && dtype != NNREF_FP8E4M3)
        return NNREF_NO_TYPE;
    return dtype == NNREF_FP64 ? NNREF_FP64 : NNREF_FP32;
}

const char *nnref_row_read(const nnref_loops *loops, nnref_dtype dtype, const char *from, nnref_dtype row_t,
                           int64_t count, int32_t zp, char *buffer)
{
    int64_t size = nnref_size_of(row_t), spare = -count & (NNREF_MAX_LANES - 1);

    if (dtype == row_t && zp == 0 && spare == 0)
        return from;
    loops->widen(dtype, from, row_t, buffer, count, zp);
    if (spare)
        memset(buffer + count * size, 0, (size_t)(spare * size));
    return buffer;
}

void nnref_row_store(const nnref_loops *loops, const double *values, const nnref_view *to, int64_t first, int64_t count)
{
    if (nnref_size_of(to->dtype) >= 4)
        loops->narrow(NNREF_FP64, values, to->dtype, nnref_address(to, first), count);
    else
        for (int64_t i = 0; i < count; i++)
            nnref_store(to, first + i, nnref_real(values[i]));
}

static inline void fill_sized(size_t size, uint64_t bits, char *to, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        nnref_store_bits(to, size, i, bits);
}

void nnref_row_fill(const char *element, int64_t size, char *to, int64_t count)
{
    uint64_t bits = nnref_load_bits(element, (size_t)size, 0);

    if (size == 1)
        fill_sized(1, bits, to, count);
    else if (size == 2)
        fill_sized(2, bits, to, count);
    else if (size == 4)
        fill_sized(4, bits, to, count);
    else
        fill_sized(8, bits, to, count);
}
