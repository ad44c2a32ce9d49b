/* nn.mean: a sum in row-major order, in the accumulator's type, over the number of terms. */
#include "reference/accuracies.h"
#include "reference/layers.h"

/* Some of the input's axes, innermost first. */
typedef struct axes {
    int32_t rank;
    int64_t count, size[NNREF_MAX_RANK], stride[NNREF_MAX_RANK];
} axes;

typedef struct reduction {
    axes kept, reduced;
} reduction;

/* Joins the axis to the last one if it follows it in memory. */
static void add_axis(axes *a, int64_t size, int64_t stride)
{
    a->count *= size;
    if (a->rank > 0 && a->stride[a->rank - 1] * a->size[a->rank - 1] == stride) {
        a->size[a->rank - 1] *= size;
        return;
    }
    a->size[a->rank] = size;
    a->stride[a->rank++] = stride;
}

static int64_t offset_of(const axes *a, int64_t index)
{
    int64_t offset = 0;

    for (int32_t i = 0; i < a->rank - 1; index /= a->size[i++])
        offset += index % a->size[i] * a->stride[i];
    return a->rank ? offset + index * a->stride[a->rank - 1] : 0;
}

static bool mean_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const reduction *r = plan;
    int64_t first = offset_of(&r->kept, index), terms = r->reduced.count;
    nnref_value acc = nnref_int(0);

    for (int64_t i = 0; i < terms; i++)
        if (!nnref_add(x->acc_t, &acc, nnref_load(&x->in[0], first + offset_of(&r->reduced, i))))
            return nnref_unpredictable(fault, "sum.overflow", "the sum up to term %" PRId64 " is outside %s", i,
                                       nnref_dtype_name(x->acc_t));
    if (nnref_is_float(x->acc_t))
        acc.f = nnref_round(x->acc_t, acc.f / (double)terms);
    else if (terms == 0)
        return nnref_unpredictable(fault, "intdiv.zero", "it is the mean of no integers");
    else
        acc.i /= terms;
    nnref_store(&x->out[0], index, acc);
    return true;
}

nnref_status nnref_plain_mean(const nnref_args *x)
{
    const nnref_view *input = &x->in[0];
    reduction r = {.kept.count = 1, .reduced.count = 1};
    int64_t stride = 1;

    for (int32_t i = input->rank - 1; i >= 0; stride *= input->shape[i--])
        add_axis(((const nnref_mean_attrs *)x->attrs)->reduced[i] ? &r.reduced : &r.kept, input->shape[i], stride);
    return nnref_for_each(x, x->out[0].count, (double)r.reduced.count, mean_one, &r);
}

static void count_terms(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_dot_bound(x, bound, (double)x->in[0].count / fmax((double)x->out[0].count, 1), true);
}

static nnref_status mean_bounds(const nnref_args *x)
{
    return nnref_run_on_magnitudes(x, 1, true);
}

const nnref_accuracy nnref_mean_accuracy = {
    "a dot product of the reduced terms, and one rounding more", {NNREF_MEASURE_DOT_PRODUCT}, count_terms, mean_bounds};
