/* A device multiplies matrices, so each output is a row of inputs times a row of weights. The row of inputs has a zero
 * for each tap that meets a pad, and those take their places in the blocks. */
#include "reference/window_device.h"

#include "core/strips.h"
#include "core/tuned.h"

typedef struct plan {
    const nnref_conv *conv;
    nnref_sum_types types;
    nnref_unit unit; /* all zeros while recording */
    int64_t taps, terms;
    double *weights; /* a row for each output channel */
    double *inputs;  /* converted, in the tensor's order; NULL to convert each as it is read */
    double *rows;    /* one for each thread */
} plan;

typedef struct place {
    int64_t batch, group, channel, at[NNREF_AXES];
} place;

bool nnref_runs_on_device(const nnref_args *x, const nnref_conv *conv)
{
    const nnref_context *context = x->job->context;

    return (context->device.name || context->recording) && x->mode == NNREF_MODE_REFERENCE && !x->on_magnitudes &&
           nnref_is_float(x->in_t) && nnref_is_float(conv->acc_t);
}

/* A kernel may hold an operand in a wider type than its declared one. */
static double factor_at(const plan *p, int k, int64_t index)
{
    const nnref_view *view = k ? &p->conv->weight : &p->conv->input;
    double value = nnref_load(view, index).f;

    return nnref_unit_operand(&p->unit, k, view->dtype == NNREF_FP64 ? nnref_round(p->types.operand[k], value) : value);
}

static int64_t place_of_term(const plan *p, int64_t tap, int64_t channel)
{
    return nnref_term_place(p->unit.a.channel_group, p->taps, p->conv->in_channels, tap, channel);
}

static void gather_weights(const plan *p, int64_t group, int64_t channel, double *row)
{
    const nnref_conv *c = p->conv;

    for (int64_t tap = 0; tap < p->taps; tap++) {
        int64_t at = group * c->weight_at.group + channel * c->weight_at.batch, rest = tap;
        for (int i = NNREF_AXES - 1; i >= 0; rest /= c->axis[i--].kernel)
            at += rest % c->axis[i].kernel * c->weight_at.axis[i];
        for (int64_t ic = 0; ic < c->in_channels; ic++)
            row[place_of_term(p, tap, ic)] = factor_at(p, 1, at + ic * c->weight_at.channel);
    }
}

static void gather_taps(const plan *p, const nnref_taps *taps, int axis, int64_t tap, int64_t at, double *row)
{
    const nnref_conv *c = p->conv;

    for (int64_t ic = 0; axis == NNREF_AXES && ic < c->in_channels; ic++, at += c->input_at.channel)
        row[place_of_term(p, tap, ic)] = p->inputs ? p->inputs[at] : factor_at(p, 0, at);
    for (int64_t j = 0; axis < NNREF_AXES && j < taps[axis].count; j++)
        gather_taps(p, taps, axis + 1, tap * c->axis[axis].kernel + taps[axis].tap + j * taps[axis].tap_step,
                    at + (taps[axis].in + j * taps[axis].in_step) * c->input_at.axis[axis], row);
}

static void gather_inputs(const plan *p, const place *o, double *row)
{
    const nnref_conv *c = p->conv;
    nnref_taps taps[NNREF_AXES];

    for (int i = 0; i < NNREF_AXES; i++)
        taps[i] = nnref_taps_at(&c->axis[i], o->at[i]);
    memset(row, 0, (size_t)p->terms * sizeof *row);
    if (p->terms)
        gather_taps(p, taps, 0, 0, o->batch * c->input_at.batch + o->group * c->input_at.group, row);
}

static double bias_of(const nnref_conv *c, const place *o)
{
    return c->bias.dtype ? nnref_load(&c->bias, c->bias.count == 1 ? 0 : o->group * c->out_channels + o->channel).f : 0;
}

static void store(const plan *p, const place *o, double value)
{
    const nnref_conv *c = p->conv;
    const nnref_format *t = &nnref_dtypes[c->output.dtype];
    int64_t index = o->batch * c->output_at.batch + o->group * c->output_at.group + o->channel * c->output_at.channel;

    for (int i = 0; i < NNREF_AXES; i++)
        index += o->at[i] * c->output_at.axis[i];
    if (isnan(value) && p->unit.a.nan == NNREF_ALL_ONES_NAN)
        nnref_store_bits(c->output.data, t->size, index, (UINT64_C(1) << (t->bits - 1)) - 1);
    else
        nnref_store(&c->output, index, nnref_real(value));
}

/* Items are outputs with their channels innermost, so that neighbours share a row of inputs. */
static int64_t sum_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread,
                         nnref_fault *fault)
{
    const plan *p = data;
    const nnref_conv *c = p->conv;
    double *row = p->rows + thread * p->terms;

    (void)x, (void)fault;
    for (int64_t item = begin; item < end;) {
        int64_t rest = item / c->out_channels;
        place o = {.channel = item % c->out_channels};
        for (int i = NNREF_AXES - 1; i >= 0; rest /= c->axis[i--].out)
            o.at[i] = rest % c->axis[i].out;
        o.group = rest % c->groups;
        o.batch = rest / c->groups;
        gather_inputs(p, &o, row);
        for (; o.channel < c->out_channels && item < end; o.channel++, item++) {
            double bias = bias_of(c, &o), *weights = p->weights + (o.group * c->out_channels + o.channel) * p->terms;
            store(p, &o,
                  nnref_unit_sum(&p->unit,
                                 &(nnref_terms){{row, weights}, p->terms, p->terms, c->bias.dtype ? &bias : NULL}));
        }
    }
    return end;
}

/* The tuned kernel leaves out pads and loses the sign of a zero. Neither shows if the weights are finite, and no
 * product has a digit below fp32's least. */
static bool suits_fused_kernel(const nnref_args *x, const plan *p)
{
    const nnref_conv *c = p->conv;
    nnref_arithmetic fma = NNREF_DEFAULT_ARITHMETIC;

    fma = nnref_device_arithmetic(&(nnref_device){"fma", {fma, fma, fma, fma, fma}}, x->in_t, NNREF_FP32);
    if (!x->tuned || x->weight_change || c->output.dtype != NNREF_FP32 || memcmp(&p->unit.a, &fma, sizeof fma) != 0)
        return false;
    nnref_magnitudes weights = nnref_magnitudes_of(&c->weight);
    return isfinite(weights.greatest) && weights.least * nnref_magnitudes_of(&c->input).least >= 0x1p-100;
}

static nnref_status compute(const nnref_args *x, plan *p)
{
    const nnref_conv *c = p->conv;
    double steps =
        nnref_most_taps(c->axis) * (double)c->in_channels; /* that the operator was charged, for each output */

    if (nnref_job_charge(x->job, ((double)p->terms - steps) * (double)c->output.count) ||
        (suits_fused_kernel(x, p) && x->tuned->fused_conv(x, c)))
        return nnref_job_status(x->job);
    p->weights = nnref_temporary(x->job, c->groups * c->out_channels * p->terms, sizeof(double));
    p->inputs = nnref_temporary(x->job, c->input.count, sizeof(double));
    p->rows = nnref_temporary(x->job, nnref_thread_count(x) * p->terms, sizeof(double));
    if (nnref_job_status(x->job))
        return nnref_job_status(x->job);
    for (int64_t i = 0; i < c->groups * c->out_channels; i++)
        gather_weights(p, i / c->out_channels, i % c->out_channels, p->weights + i * p->terms);
    for (int64_t i = 0; i < c->input.count; i++)
        p->inputs[i] = factor_at(p, 0, i);
    return nnref_for_ranges(x, c->output.count, steps, sum_range, p);
}

static void record_sum(const plan *p, nnref_recording *r, int64_t index)
{
    const nnref_conv *c = p->conv;
    place o = {nnref_coordinate(index, c->output_at.batch, c->batch),
               nnref_coordinate(index, c->output_at.group, c->groups),
               nnref_coordinate(index, c->output_at.channel, c->out_channels)};
    double *factors = NNREF_NEW(r->arena, double, 2 * (size_t)p->terms);

    if (!factors)
        return;
    for (int i = 0; i < NNREF_AXES; i++)
        o.at[i] = nnref_coordinate(index, c->output_at.axis[i], c->axis[i].out);
    gather_inputs(p, &o, factors);
    gather_weights(p, o.group, o.channel, factors + p->terms);
    NNREF_APPEND(r->arena, r->sums, r->n_sums,
                 (&(nnref_recorded_sum){index, {factors, factors + p->terms}, bias_of(c, &o)}));
}

static void record(const plan *p, nnref_recording *r)
{
    const nnref_conv *c = p->conv;

    memset(c->output.data, 0, nnref_view_bytes(&c->output));
    if (r->is_done)
        return;
    r->is_done = true;
    r->types = p->types;
    r->taps = p->taps;
    r->channels = c->in_channels;
    r->has_bias = c->bias.dtype != NNREF_NO_TYPE;
    for (size_t i = 0; i < r->n_wanted && 2 * (double)r->n_sums * (double)p->terms < r->most_factors; i++)
        if (r->wanted[i] < c->output.count)
            record_sum(p, r, r->wanted[i]);
}

nnref_status nnref_convolve_on_device(const nnref_args *x, const nnref_conv *conv)
{
    const nnref_context *context = x->job->context;
    nnref_dtype second = x->n_in > 1 && nnref_is_float(x->in_quant[1].dtype) ? x->in_quant[1].dtype : x->in_t;
    plan p = {conv, {{x->in_t, second}, x->declared_acc_t, conv->output.dtype}};

    if (nnref_is_block_scaled(x->in_t) || nnref_is_block_scaled(second))
        return nnref_job_fail(x->job, NNREF_BAD_ARGUMENT, "no arithmetic describes products of block-scaled types");
    if (conv->output.count == 0)
        return nnref_job_status(x->job);
    if (conv->in_channels) /* else the kernel's sizes may be of any magnitude */
        p.taps = conv->axis[0].kernel * conv->axis[1].kernel * conv->axis[2].kernel;
    p.terms = p.taps * conv->in_channels;
    if (context->recording) {
        record(&p, context->recording);
        return nnref_job_status(x->job);
    }
    nnref_arithmetic a = nnref_device_arithmetic(&context->device, x->in_t, x->declared_acc_t);
    if (!a.block)
        return nnref_job_fail(x->job, NNREF_BAD_ARGUMENT, "the arithmetic %s does not describe products of %s",
                              context->device.name,
                              nnref_dtype_name(a.operands ? nnref_arithmetic_dtype(a.operands) : x->in_t));
    p.unit = nnref_unit_of(&a, &p.types);
    return compute(x, &p);
}
