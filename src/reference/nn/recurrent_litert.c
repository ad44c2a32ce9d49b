/* LiteRT's LSTM on integers alone. */
#include "core/strips.h"
#include "core/tensor.h"
#include "families/recurrent.h"
#include "reference/litert.h"

enum { INPUT, WEIGHT, RECURRENCE, STATE, CELL, BIAS };
enum { OUTPUT, STATE_OUT, CELL_OUT };
enum { GATE_I, GATE_O, GATE_F, GATE_C, GATES };

/* The functions of int16. */
typedef enum curve { SIGMOID, TANH, TANH_OF_CELL, CURVES } curve;

/* The quantized operands of the gates' sums over the input, or over the state. */
typedef struct factors {
    const int16_t *weights; /* less their zero points: for each element of the vector, those of all gates and cells */
    int64_t length, zp;     /* of the vector */
    nnref_multiplier multipliers[GATES];
} factors;

typedef struct lstm {
    factors direct, fed_back;
    bool is_micro, is_int16;
    int exponent; /* of the cell's scale */
    nnref_multiplier forget, update, output;
    int64_t cells, output_zp, cell_limit;
    int16_t (*tables)[UINT16_MAX + 1]; /* NULL, or each curve's values */
    int64_t *sums;                     /* for each thread, those of both factors */
} lstm;

static int64_t in_int16(int64_t value)
{
    return nnref_clip(value, INT16_MIN, INT16_MAX);
}

/* LiteRT has no LSTM on int16. */
static bool is_micro(const nnref_args *x)
{
    return nnref_litert_is(x, NNREF_MICRO) || x->in_t == NNREF_INT16;
}

static factors factors_of(const nnref_args *x, size_t from, size_t slot, int16_t *weights)
{
    const nnref_view *matrix = &x->in[slot];
    int64_t cells = x->in[CELL].shape[1];
    factors f = {weights, matrix->shape[1], nnref_in_zp(x, from)};

    for (int64_t gate = 0; gate < GATES; gate++) {
        double scale = nnref_in_scale(x, from) * nnref_scale_at(&x->in_quant[slot], gate);
        int64_t zp = (int64_t)nnref_zp_at(&x->in_quant[slot], gate);
        f.multipliers[gate] = nnref_multiplier_of(ldexp(is_micro(x) ? scale : (float)scale, 12));
        for (int64_t row = gate * cells; row < (gate + 1) * cells; row++)
            for (int64_t i = 0; i < f.length; i++)
                weights[i * GATES * cells + row] = (int16_t)(nnref_load(matrix, row * f.length + i).i - zp);
    }
    return f;
}

/* `weights` has room for both matrices. Micro quantizes the output as the state is. */
static lstm lstm_of(const nnref_args *x, int16_t *weights)
{
    const nnref_quantized_recurrent_attrs *a = x->attrs;
    int exponent = (int)a->cell_exponent;

    return (lstm){
        .direct = factors_of(x, INPUT, WEIGHT, weights),
        .fed_back = factors_of(x, STATE, RECURRENCE, weights + x->in[WEIGHT].count),
        .is_micro = is_micro(x),
        .is_int16 = x->in_t == NNREF_INT16,
        .exponent = exponent,
        .forget = nnref_multiplier_of(0x1p-15),
        .update = nnref_multiplier_of(ldexp(1, -30 - exponent)),
        .output = nnref_multiplier_of(is_micro(x) ? 0x1p-30 / nnref_in_scale(x, STATE) : 0x1p-30F / nnref_out_scale(x)),
        .cells = x->in[CELL].shape[1],
        .output_zp = is_micro(x) ? nnref_in_zp(x, STATE) : nnref_out_zp(x),
        .cell_limit =
            a->cell_clip > 0 ? nnref_saturate(NNREF_INT16, trunc(ldexp(a->cell_clip, -exponent))) : INT32_MAX};
}

static int64_t computed(const lstm *l, curve function, int64_t value)
{
    int exponent = function == TANH_OF_CELL ? l->exponent : -12, shift = exponent + 12;

    if (function == SIGMOID)
        return l->is_micro ? nnref_tabled_sigmoid(3 * value) : nnref_fixed_sigmoid(value, 3, 16);
    if (!l->is_micro)
        return nnref_fixed_tanh(value, 15 + exponent, 16);
    return nnref_tabled_tanh(shift >= 0 ? value * (3 << shift) : (value * 3 + (1 << (-shift - 1))) >> -shift);
}

static inline int64_t squashed(const lstm *l, curve function, int64_t value)
{
    return l->tables ? l->tables[function][value - INT16_MIN] : computed(l, function, value);
}

/* Adds the weights times row `row` of a tensor to the sums of all gates and cells. */
NNREF_VECTORIZED void add_products(const factors *f, const nnref_view *from, int64_t row, int64_t count,
                                   int64_t *restrict sums)
{
    for (int64_t i = 0; i < f->length; i++) {
        const int16_t *weights = f->weights + i * count;
        int32_t value = (int32_t)(nnref_load(from, row * f->length + i).i - f->zp);
        for (int64_t k = 0; k < count; k++)
            sums[k] += (int32_t)(weights[k] * value);
    }
}

/* A gate's sum over the input or the state, with 3 whole bits. */
static inline int64_t gate_part(const lstm *l, nnref_multiplier multiplier, int64_t sum)
{
    sum = l->is_int16 ? nnref_fixed_rescale_wide(sum, multiplier) : nnref_fixed_rescale(sum, multiplier);
    return l->is_micro ? in_int16(sum) : sum;
}

/* Leaves the gates' values in place of the sums over the input. */
static void compute_gates(const nnref_args *x, const lstm *l, int64_t input_row, int64_t state_row, int64_t *direct)
{
    int64_t count = GATES * l->cells, *fed_back = direct + count;

    memset(direct, 0, (size_t)(2 * count) * sizeof *direct);
    for (int64_t k = 0; x->in[BIAS].dtype && k < count; k++)
        direct[k] = nnref_clip(nnref_load(&x->in[BIAS], k).i, -(1LL << 47), 1LL << 47);
    add_products(&l->direct, &x->in[INPUT], input_row, count, direct);
    add_products(&l->fed_back, &x->out[STATE_OUT], state_row, count, fed_back);
    for (int gate = 0; gate < GATES; gate++) {
        nnref_multiplier first = l->direct.multipliers[gate], second = l->fed_back.multipliers[gate];
        for (int64_t k = gate * l->cells; k < (gate + 1) * l->cells; k++) {
            int64_t sum = in_int16(gate_part(l, first, direct[k])) + gate_part(l, second, fed_back[k]);
            direct[k] = squashed(l, gate == GATE_C ? TANH : SIGMOID, in_int16(sum));
        }
    }
}

/* Times a power of two. Micro multiplies by 1/2 and then shifts, which rounds twice. */
static inline int64_t shifted(const lstm *l, int64_t product, nnref_multiplier power)
{
    return in_int16(l->is_micro ? nnref_fixed_rescale(product, power)
                                : nnref_fixed_shift(product, power.shift - 1, 32));
}

/* Moves one cell on, and gives its output. Its gates lie a row of cells apart. */
static int64_t step_cell(const nnref_args *x, const lstm *l, const int64_t *gates, int64_t at)
{
    int64_t cell = in_int16(shifted(l, gates[GATE_F * l->cells] * nnref_load(&x->out[CELL_OUT], at).i, l->forget) +
                            shifted(l, gates[GATE_I * l->cells] * gates[GATE_C * l->cells], l->update));

    cell = nnref_clip(cell, -l->cell_limit, l->cell_limit);
    nnref_store(&x->out[CELL_OUT], at, nnref_int(cell));
    int64_t value = nnref_fixed_rescale(gates[GATE_O * l->cells] * squashed(l, TANH_OF_CELL, cell), l->output);
    return nnref_clip(value + l->output_zp, nnref_dtypes[x->out_t].min, nnref_dtypes[x->out_t].max);
}

static int64_t run_sequences(const nnref_args *x, const void *plan, int64_t begin, int64_t end, int thread,
                             nnref_fault *fault)
{
    const lstm *l = plan;
    bool batch_first = ((const nnref_quantized_recurrent_attrs *)x->attrs)->batch_first;
    const int64_t *shape = x->in[INPUT].shape;
    int64_t *gates = l->sums + l->cells * GATES * 2 * thread;

    (void)fault;
    for (int64_t item = begin; item < end; item++) {
        for (int64_t step = 0; step < shape[batch_first]; step++) {
            int64_t at = batch_first ? item * shape[1] + step : step * shape[1] + item;
            compute_gates(x, l, at, item, gates);
            for (int64_t unit = 0; unit < l->cells; unit++) {
                nnref_value value = nnref_int(step_cell(x, l, gates + unit, item * l->cells + unit));
                nnref_store(&x->out[OUTPUT], at * l->cells + unit, value);
                nnref_store(&x->out[STATE_OUT], item * l->cells + unit, value);
            }
        }
    }
    return end;
}

static nnref_status run(const nnref_args *x, lstm l)
{
    l.sums = nnref_temporary(x->job, l.cells * GATES * 2 * nnref_thread_count(x), sizeof *l.sums);
    nnref_convert(&x->in[STATE], &x->out[STATE_OUT]);
    nnref_convert(&x->in[CELL], &x->out[CELL_OUT]);
    return nnref_for_ranges(x, x->in[CELL].shape[0], (double)x->in[WEIGHT].count, run_sequences, &l);
}

nnref_status nnref_plain_quantized_lstm(const nnref_args *x)
{
    int16_t *weights = nnref_temporary(x->job, x->in[WEIGHT].count + x->in[RECURRENCE].count, sizeof *weights);

    return weights ? run(x, lstm_of(x, weights)) : nnref_job_status(x->job);
}

static bool run_prepared(const nnref_args *x, const void *plan)
{
    run(x, *(const lstm *)plan);
    return true;
}

nnref_prepared nnref_prepare_quantized_lstm(const nnref_args *x)
{
    if (!nnref_is_known(&x->in[WEIGHT]) || !nnref_is_known(&x->in[RECURRENCE]))
        return (nnref_prepared){0};
    int16_t *weights =
        nnref_prepared_memory(x, (double)(x->in[WEIGHT].count + x->in[RECURRENCE].count), sizeof *weights);
    lstm *l = NNREF_NEW(&x->job->scratch, lstm, 1);
    if (!weights || !l)
        return (nnref_prepared){0};
    *l = lstm_of(x, weights);
    l->tables = nnref_prepared_memory(x, CURVES, sizeof *l->tables);
    for (curve function = 0; l->tables && function < CURVES; function++)
        for (int64_t value = INT16_MIN; value <= INT16_MAX; value++)
            l->tables[function][value - INT16_MIN] = (int16_t)computed(l, function, value);
    return (nnref_prepared){run_prepared, l};
}
