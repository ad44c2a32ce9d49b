/* The reductions. Each output takes its elements in row-major order. */
#include "reference/reduce.h"
#include "reference/elementwise.h"

/* Joins the axis to the last one if it follows it in memory. */
static void add_axis(nnref_axes *a, int64_t size, int64_t stride)
{
    a->count *= size;
    if (a->rank > 0 && a->stride[a->rank - 1] * a->size[a->rank - 1] == stride) {
        a->size[a->rank - 1] *= size;
        return;
    }
    a->size[a->rank] = size;
    a->stride[a->rank++] = stride;
}

nnref_reduction nnref_reduction_of(const nnref_args *x)
{
    const nnref_reduce_attrs *a = x->attrs;
    const nnref_view *input = &x->in[0];
    nnref_reduction r = {.kept.count = 1, .reduced.count = 1};
    int64_t stride = 1;

    for (int32_t i = input->rank - 1; i >= 0; stride *= input->shape[i--])
        if (input->shape[i] != 1)
            add_axis(a->reduced[i] ? &r.reduced : &r.kept, input->shape[i], stride);
    return r;
}

nnref_status nnref_for_each_result(const nnref_args *x, nnref_item_fn *compute)
{
    nnref_reduction r = nnref_reduction_of(x);

    return nnref_for_each(x, r.kept.count, (double)r.reduced.count, compute, &r);
}

nnref_running nnref_running_start(const nnref_args *x)
{
    if (x->function == NNREF_FN_MUL && !nnref_is_float(x->in_t))
        return (nnref_running){nnref_int(1)};
    return (nnref_running){nnref_fold_start(x->in_t, x->function, ((const nnref_reduce_attrs *)x->attrs)->nan_mode)};
}

/* A factor of 0 makes up for an overflow. */
static void multiply(const nnref_args *x, nnref_running *acc, nnref_value value)
{
    if (nnref_is_float(x->acc_t))
        acc->value = nnref_mul(x->acc_t, acc->value, value);
    else if (value.i == 0)
        *acc = (nnref_running){0};
    else
        acc->overflowed |= !nnref_multiply_integers(x->acc_t, &acc->value, value);
}

void nnref_running_take(const nnref_args *x, nnref_running *acc, nnref_value value)
{
    if (x->function == NNREF_FN_ADD)
        acc->overflowed |= !nnref_add(x->acc_t, &acc->value, value);
    else if (x->function == NNREF_FN_MUL)
        multiply(x, acc, value);
    else if (x->function == NNREF_FN_AND)
        acc->value.i &= value.i;
    else if (x->function == NNREF_FN_OR)
        acc->value.i |= value.i;
    else
        acc->value = nnref_extreme(x->in_t, x->function == NNREF_FN_MAXIMUM, acc->value, value,
                                   ((const nnref_reduce_attrs *)x->attrs)->nan_mode);
}

static nnref_running term_of(const nnref_args *x, nnref_term term, nnref_value value)
{
    nnref_running t = {value};

    if (term == NNREF_TERM_SQUARE) {
        multiply(x, &t, value);
    } else if (term == NNREF_TERM_MAGNITUDE && nnref_as_real(x->in_t, value) < 0) {
        t.value = nnref_int(0);
        t.overflowed = !nnref_sub(x->acc_t, &t.value, value);
    }
    return t;
}

static bool overflow(const nnref_args *x, int64_t term, int64_t sum, nnref_fault *fault)
{
    if (nnref_dtypes[x->acc_t].bits == 64) /* `sum` has wrapped */
        return nnref_unpredictable(fault, "sum.overflow", "the sum up to term %" PRId64 " is outside %s", term,
                                   nnref_dtype_name(x->acc_t));
    return nnref_unpredictable(fault, "sum.overflow", "the sum up to term %" PRId64 " is %" PRId64 ", outside %s", term,
                               sum, nnref_dtype_name(x->acc_t));
}

static bool result_overflow(const nnref_args *x, nnref_fault *fault)
{
    return nnref_unpredictable(fault, "reduce.overflow", "the result is outside %s", nnref_dtype_name(x->out_t));
}

bool nnref_fold_result(const nnref_args *x, const nnref_reduction *r, int64_t index, nnref_term term,
                       nnref_value *result, nnref_fault *fault)
{
    int64_t first = nnref_offset_in(&r->kept, index);
    nnref_running acc = nnref_running_start(x);

    for (int64_t i = 0; i < r->reduced.count; i++) {
        nnref_running t = term_of(x, term, nnref_load(&x->in[0], first + nnref_offset_in(&r->reduced, i)));
        nnref_running_take(x, &acc, t.value);
        if (x->function == NNREF_FN_ADD && (t.overflowed || acc.overflowed))
            return overflow(x, i, acc.value.i, fault);
    }
    *result = acc.value;
    return !acc.overflowed || result_overflow(x, fault);
}

bool nnref_store_folded(const nnref_args *x, int64_t index, nnref_running acc, nnref_fault *fault)
{
    if (acc.overflowed || (!nnref_is_float(x->out_t) && x->out_t != x->acc_t && !nnref_fits(x->out_t, acc.value.i)))
        return result_overflow(x, fault);
    nnref_store(&x->out[0], index, acc.value);
    return true;
}

static bool reduce_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    nnref_running acc = {0};

    return nnref_fold_result(x, plan, index, NNREF_TERM_ITSELF, &acc.value, fault) &&
           nnref_store_folded(x, index, acc, fault);
}

/* The tuned kernels take one run of axes, and check an integer sum only against its own type. */
bool nnref_reduce_tuned(const nnref_args *x)
{
    nnref_reduction r = nnref_reduction_of(x);

    if (!x->tuned || r.reduced.rank > 1 || x->in[0].count == 0 || (!nnref_is_float(x->in_t) && x->acc_t != x->in_t))
        return false;
    int64_t right = r.reduced.rank ? r.reduced.stride[0] : 1;
    return x->tuned->reduce(x, &(nnref_split){r.kept.count / right, r.reduced.count, right}, x->function,
                            ((const nnref_reduce_attrs *)x->attrs)->nan_mode);
}

nnref_status nnref_plain_reduce(const nnref_args *x)
{
    return nnref_reduce_tuned(x) ? nnref_job_status(x->job) : nnref_for_each_result(x, reduce_one);
}

/* Any NaN is like any other. */
static bool is_same(const nnref_args *x, nnref_value a, nnref_value b)
{
    return nnref_is_float(x->in_t) ? a.f == b.f || (isnan(a.f) && isnan(b.f)) : a.i == b.i;
}

/* The place of the greatest or the least among the elements of a result. There is at least one. */
static int64_t find_extreme(const nnref_args *x, const nnref_reduction *r, int64_t index, bool greatest)
{
    const nnref_reduce_attrs *a = x->attrs;
    int64_t first = nnref_offset_in(&r->kept, index), place = 0;
    nnref_value best = nnref_load(&x->in[0], first);

    for (int64_t i = 1; i < r->reduced.count; i++) {
        nnref_value value = nnref_load(&x->in[0], first + nnref_offset_in(&r->reduced, i));
        nnref_value winner = nnref_extreme(x->in_t, greatest, value, best, a->nan_mode);
        if (a->last_index ? is_same(x, winner, value) : !is_same(x, winner, best))
            place = i;
        best = winner;
    }
    return place;
}

static bool argmax_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    (void)fault;
    nnref_store(&x->out[0], index, nnref_int(find_extreme(x, plan, index, true)));
    return true;
}

static bool argmin_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    (void)fault;
    nnref_store(&x->out[0], index, nnref_int(find_extreme(x, plan, index, false)));
    return true;
}

static bool hardmax_line(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_reduction *r = plan;
    int64_t first = nnref_offset_in(&r->kept, index), place = find_extreme(x, r, index, true);

    (void)fault;
    for (int64_t i = 0; i < r->reduced.count; i++)
        nnref_store(&x->out[0], first + nnref_offset_in(&r->reduced, i), nnref_real(i == place));
    return true;
}

nnref_status nnref_plain_argmax(const nnref_args *x)
{
    return nnref_for_each_result(x, argmax_one);
}

nnref_status nnref_plain_argmin(const nnref_args *x)
{
    return nnref_for_each_result(x, argmin_one);
}

nnref_status nnref_plain_hardmax(const nnref_args *x)
{
    return nnref_for_each_result(x, hardmax_line);
}
