/* LiteRT's recurrent layers on integers alone. */
#include "core/tensor.h"
#include "families/recurrent.h"
#include "reference/litert.h"

enum { INPUT, WEIGHT, RECURRENCE, STATE, CELL, LSTM_BIAS, SVDF_BIAS = CELL };
enum { OUTPUT, STATE_OUT, CELL_OUT };
enum { GATE_I, GATE_O, GATE_F, GATE_C, GATES };

static int64_t in_int16(int64_t value)
{
    return nnref_clip(value, INT16_MIN, INT16_MAX);
}

/* The quantized operands of a gate's sum over the input, or over the state. */
typedef struct factors {
    const int32_t *weights; /* less their zero points */
    int64_t length, zp;     /* of the vector */
    nnref_multiplier multipliers[GATES];
} factors;

typedef struct lstm {
    factors direct, fed_back;
    nnref_multiplier output;
    int64_t output_zp, cell_limit;
    int32_t *vectors; /* for each thread: a step's input and state, less their zero points */
} lstm;

/* LiteRT has no LSTM on int16. */
static bool is_micro(const nnref_args *x)
{
    return nnref_litert_is(x, NNREF_MICRO) || x->in_t == NNREF_INT16;
}

static factors factors_of(const nnref_args *x, size_t from, size_t slot)
{
    const nnref_view *matrix = &x->in[slot];
    int32_t *weights = nnref_temporary(x->job, matrix->count, sizeof *weights);
    factors f = {weights, matrix->shape[1], nnref_in_zp(x, from)};

    for (int64_t gate = 0, each = matrix->count / GATES; weights && gate < GATES; gate++) {
        double scale = nnref_in_scale(x, from) * nnref_scale_at(&x->in_quant[slot], gate);
        int64_t zp = (int64_t)nnref_zp_at(&x->in_quant[slot], gate);
        f.multipliers[gate] = nnref_multiplier_of(ldexp(is_micro(x) ? scale : (float)scale, 12));
        for (int64_t i = gate * each; i < (gate + 1) * each; i++)
            weights[i] = (int32_t)(nnref_load(matrix, i).i - zp);
    }
    return f;
}

static void read_vector(const factors *f, const nnref_view *from, int64_t row, int32_t *vector)
{
    for (int64_t i = 0; i < f->length; i++)
        vector[i] = (int32_t)(nnref_load(from, row * f->length + i).i - f->zp);
}

/* A gate's sum over the input or the state, with 3 whole bits. */
static int64_t gate_part(const nnref_args *x, const factors *f, int gate, int64_t row, const int32_t *vector,
                         int64_t sum)
{
    for (int64_t i = 0; i < f->length; i++)
        sum += (int64_t)f->weights[row * f->length + i] * vector[i];
    if (x->in_t == NNREF_INT16)
        return in_int16(nnref_fixed_rescale_wide(sum, f->multipliers[gate]));
    sum = nnref_fixed_rescale(sum, f->multipliers[gate]);
    return is_micro(x) ? in_int16(sum) : sum;
}

static int64_t squashed(const nnref_args *x, int64_t value, int exponent)
{
    int shift = exponent + 12;

    if (!is_micro(x))
        return nnref_fixed_tanh(value, 15 + exponent, 16);
    return nnref_tabled_tanh(shift >= 0 ? value * (3 << shift) : (value * 3 + (1 << (-shift - 1))) >> -shift);
}

static int64_t gate_value(const nnref_args *x, const lstm *l, int gate, int64_t unit, const int32_t *vectors)
{
    int64_t row = gate * x->in[CELL].shape[1] + unit;
    int64_t bias = x->in[LSTM_BIAS].dtype ? nnref_load(&x->in[LSTM_BIAS], row).i : 0;
    int64_t direct = gate_part(x, &l->direct, gate, row, vectors, nnref_clip(bias, -(1LL << 47), 1LL << 47));
    int64_t sum = in_int16(in_int16(direct) + gate_part(x, &l->fed_back, gate, row, vectors + l->direct.length, 0));

    if (gate == GATE_C)
        return squashed(x, sum, -12);
    return is_micro(x) ? nnref_tabled_sigmoid(3 * sum) : nnref_fixed_sigmoid(sum, 3, 16);
}

/* Micro multiplies by 1/2 and then shifts, which rounds twice. */
static int64_t shifted(const nnref_args *x, int64_t product, int shift)
{
    return in_int16(is_micro(x) ? nnref_fixed_times(product, ldexp(1, shift)) : nnref_fixed_shift(product, shift, 32));
}

/* Moves one cell on, and gives its output. */
static int64_t step_cell(const nnref_args *x, const lstm *l, const int64_t *gates, int64_t at)
{
    const nnref_quantized_recurrent_attrs *a = x->attrs;
    int exponent = (int)a->cell_exponent;
    int64_t cell = in_int16(shifted(x, gates[GATE_F] * nnref_load(&x->out[CELL_OUT], at).i, -15) +
                            shifted(x, gates[GATE_I] * gates[GATE_C], -30 - exponent));

    cell = a->cell_clip > 0 ? nnref_clip(cell, -l->cell_limit, l->cell_limit) : cell;
    nnref_store(&x->out[CELL_OUT], at, nnref_int(cell));
    int64_t value = nnref_fixed_rescale(gates[GATE_O] * squashed(x, cell, exponent), l->output) + l->output_zp;
    return nnref_saturate(x->out_t, (double)value);
}

static int64_t run_sequences(const nnref_args *x, const void *plan, int64_t begin, int64_t end, int thread,
                             nnref_fault *fault)
{
    const lstm *l = plan;
    bool batch_first = ((const nnref_quantized_recurrent_attrs *)x->attrs)->batch_first;
    const int64_t *shape = x->in[INPUT].shape;
    int64_t cells = x->in[CELL].shape[1], gates[GATES];
    int32_t *vectors = l->vectors + thread * (l->direct.length + l->fed_back.length);

    (void)fault;
    for (int64_t item = begin; item < end; item++) {
        for (int64_t step = 0; step < shape[batch_first]; step++) {
            int64_t at = batch_first ? item * shape[1] + step : step * shape[1] + item;
            read_vector(&l->direct, &x->in[INPUT], at, vectors);
            read_vector(&l->fed_back, &x->out[STATE_OUT], item, vectors + l->direct.length);
            for (int64_t unit = 0; unit < cells; unit++) {
                for (int gate = 0; gate < GATES; gate++)
                    gates[gate] = gate_value(x, l, gate, unit, vectors);
                nnref_value value = nnref_int(step_cell(x, l, gates, item * cells + unit));
                nnref_store(&x->out[OUTPUT], at * cells + unit, value);
                nnref_store(&x->out[STATE_OUT], item * cells + unit, value);
            }
        }
    }
    return end;
}

/* Micro quantizes the output as the state is. */
nnref_status nnref_plain_quantized_lstm(const nnref_args *x)
{
    const nnref_quantized_recurrent_attrs *a = x->attrs;
    lstm l = {factors_of(x, INPUT, WEIGHT), factors_of(x, STATE, RECURRENCE),
              nnref_multiplier_of(is_micro(x) ? 0x1p-30 / nnref_in_scale(x, STATE) : 0x1p-30F / nnref_out_scale(x)),
              is_micro(x) ? nnref_in_zp(x, STATE) : nnref_out_zp(x),
              nnref_saturate(NNREF_INT16, trunc(ldexp(a->cell_clip, -(int)a->cell_exponent)))};

    l.vectors = nnref_temporary(x->job, nnref_thread_count(x) * (l.direct.length + l.fed_back.length), sizeof(int32_t));
    nnref_convert(&x->in[STATE], &x->out[STATE_OUT]);
    nnref_convert(&x->in[CELL], &x->out[CELL_OUT]);
    return nnref_for_ranges(x, x->in[CELL].shape[0], (double)x->in[WEIGHT].count, run_sequences, &l);
}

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
    int64_t sum = x->in[SVDF_BIAS].dtype ? nnref_load(&x->in[SVDF_BIAS], unit).i : 0;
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
