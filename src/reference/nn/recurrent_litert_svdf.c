/* LiteRT's SVDF on integers. */
#include "families/recurrent.h"
#include "reference/litert.h"

enum { INPUT, WEIGHT, RECURRENCE, STATE, BIAS };
enum { OUTPUT, STATE_OUT };

/* Row `row` of the matrix in slot `k`, times as many elements of a vector from `first` on. */
static int64_t dot(const nnref_args *x, size_t k, int64_t row, const nnref_view *vector, int64_t first, int64_t zp)
{
    int64_t length = x->in[k].shape[1], sum = 0;
    int64_t weight_zp = (int64_t)nnref_zp_at(&x->in_quant[k], 0);

    for (int64_t i = 0; i < length; i++)
        sum += (nnref_load(&x->in[k], row * length + i).i - weight_zp) * (nnref_load(vector, first + i).i - zp);
    return sum;
}

static double svdf_factor(const nnref_args *x, size_t a, size_t b, float result)
{
    return (double)nnref_in_scale(x, a) * nnref_in_scale(x, b) / result;
}

/* Each filter's memory moves on by one element, and is weighed over time. An output sums `rank` filters. */
static bool svdf_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    int64_t rank = ((const nnref_quantized_recurrent_attrs *)x->attrs)->rank, units = x->out[OUTPUT].shape[1];
    int64_t memory = x->in[RECURRENCE].shape[1], zp = nnref_in_zp(x, STATE), unit = index % units;
    int64_t sum = x->in[BIAS].dtype ? nnref_load(&x->in[BIAS], unit).i : 0;
    const nnref_view *state = &x->out[STATE_OUT];

    (void)plan;
    (void)fault;
    for (int64_t k = 0; k < rank && memory > 0; k++) {
        int64_t first = (index * rank + k) * memory;
        int64_t feature =
            dot(x, WEIGHT, unit * rank + k, x->in, index / units * x->in->shape[1], nnref_in_zp(x, INPUT));
        feature = nnref_fixed_times(feature, svdf_factor(x, INPUT, WEIGHT, nnref_in_scale(x, STATE)));
        feature = nnref_int_wrap(state->dtype, (uint64_t)(nnref_saturate(state->dtype, (double)feature) + zp));
        for (int64_t i = 0; i < memory; i++)
            nnref_store(state, first + i,
                        i + 1 < memory ? nnref_load(&x->in[STATE], first + i + 1) : nnref_int(feature));
        sum += dot(x, RECURRENCE, unit * rank + k, state, first, zp);
    }
    sum = nnref_fixed_times(nnref_int_wrap(NNREF_INT32, (uint64_t)sum),
                            svdf_factor(x, STATE, RECURRENCE, nnref_out_scale(x)));
    nnref_store(&x->out[OUTPUT], index, nnref_out_steps(x, (double)sum));
    return true;
}

nnref_status nnref_plain_quantized_svdf(const nnref_args *x)
{
    return nnref_for_each(x, x->out[OUTPUT].count, (double)x->in[WEIGHT].shape[1], svdf_one, NULL);
}
