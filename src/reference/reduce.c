/* ARGMAX and the reductions. */
#include "reference/kernels.h"

typedef enum reduction { ALL, ANY, MAXIMUM, MINIMUM, PRODUCT, SUM, ARGMAX } reduction;

typedef struct lines {
    nnref_split split;
    reduction kind;
    int nan_mode;
} lines;

static nnref_value start(const nnref_args *x, const lines *l)
{
    switch (l->kind) {
    case ALL:
        return nnref_int(true);
    case PRODUCT:
        return nnref_real(1);
    case ANY:
    case SUM:
        return nnref_int(0);
    default:
        return nnref_extreme_start(x->in_t, l->kind != MINIMUM, l->nan_mode);
    }
}

static bool reduce_line(const nnref_args *x, const void *plan, int64_t line, nnref_fault *fault)
{
    const lines *l = plan;
    int64_t first = nnref_line_start(&l->split, line);
    nnref_value acc = start(x, l);

    for (int64_t i = 0; i < l->split.length; i++) {
        nnref_value value = nnref_load(&x->in[0], first + i * l->split.right);
        if (l->kind == ALL || l->kind == ANY)
            acc.i = l->kind == ALL ? acc.i && value.i : acc.i || value.i;
        else if (l->kind == PRODUCT)
            acc = nnref_mul(x->acc_t, acc, value);
        else if (l->kind != SUM)
            acc = nnref_extreme(x->in_t, l->kind == MAXIMUM, acc, value, l->nan_mode);
        else if (!nnref_add(x->acc_t, &acc, value))
            return nnref_unpredictable(fault, "sum.overflow",
                                       "the sum up to term %" PRId64 " is %" PRId64 ", outside %s", i, acc.i,
                                       nnref_dtype_name(x->acc_t));
    }
    nnref_store(&x->out[0], line, acc);
    return true;
}

static bool argmax_line(const nnref_args *x, const void *plan, int64_t line, nnref_fault *fault)
{
    const lines *l = plan;
    int64_t first = nnref_line_start(&l->split, line), max_index = 0;
    nnref_value max_value = start(x, l);

    (void)fault;
    for (int64_t i = 0; i < l->split.length; i++) {
        nnref_value value = nnref_load(&x->in[0], first + i * l->split.right);
        nnref_value result = nnref_extreme(x->in_t, true, value, max_value, l->nan_mode);
        if (nnref_is_float(x->in_t) ? result.f != max_value.f && !(isnan(result.f) && isnan(max_value.f))
                                    : result.i != max_value.i) {
            max_value = result;
            max_index = i;
        }
    }
    nnref_store(&x->out[0], line, nnref_int(max_index));
    return true;
}

static nnref_status reduce(const nnref_args *x, reduction kind)
{
    static const nnref_function functions[] = {
        [ALL] = NNREF_FN_AND,     [ANY] = NNREF_FN_OR,  [MAXIMUM] = NNREF_FN_MAXIMUM, [MINIMUM] = NNREF_FN_MINIMUM,
        [PRODUCT] = NNREF_FN_MUL, [SUM] = NNREF_FN_ADD, [ARGMAX] = NNREF_FN_OTHER};
    const nnref_axis_attrs *a = x->attrs;
    lines l = {nnref_split_at(&x->in[0], a->axis), kind, a->nan_mode};

    if (x->tuned && x->tuned->reduce(x, &l.split, functions[kind], l.nan_mode))
        return nnref_job_status(x->job);
    return nnref_for_each(x, x->out[0].count, (double)l.split.length, kind == ARGMAX ? argmax_line : reduce_line, &l);
}

nnref_status nnref_plain_argmax(const nnref_args *x)
{
    return reduce(x, ARGMAX);
}

nnref_status nnref_plain_reduce_all(const nnref_args *x)
{
    return reduce(x, ALL);
}

nnref_status nnref_plain_reduce_any(const nnref_args *x)
{
    return reduce(x, ANY);
}

nnref_status nnref_plain_reduce_max(const nnref_args *x)
{
    return reduce(x, MAXIMUM);
}

nnref_status nnref_plain_reduce_min(const nnref_args *x)
{
    return reduce(x, MINIMUM);
}

nnref_status nnref_plain_reduce_product(const nnref_args *x)
{
    return reduce(x, PRODUCT);
}

nnref_status nnref_plain_reduce_sum(const nnref_args *x)
{
    return reduce(x, SUM);
}
