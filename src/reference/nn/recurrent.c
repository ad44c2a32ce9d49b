/* Long short-term memory: computed in fp64, and rounded once at the outputs. */
#include "families/recurrent.h"
#include "reference/elementwise.h"

/* Any of these may be absent. */
typedef struct gate {
    nnref_view weight, recurrence, bias, recurrent_bias, peephole;
} gate;

typedef struct layer {
    const nnref_args *x;
    const nnref_lstm_arithmetic *arithmetic;
    const nnref_activation *functions;
    int64_t inputs, cells, outputs;
    gate gates[NNREF_GATES];
    nnref_view projection, projection_bias;
} layer;

/* One sequence's. `readout` is the hidden state before its projection. */
typedef struct state {
    double *hidden, *cell, *readout;
} state;

/* The elements from `first` on. */
static nnref_view from(const nnref_view *view, int64_t first)
{
    nnref_view rest = *view;

    if (view->count)
        rest.data = (char *)view->data + (size_t)first * nnref_dtypes[view->dtype].size;
    return rest;
}

/* A clip of 0 is none, and NaN stays NaN. */
static double clipped(double value, double clip)
{
    return clip != 0 && fabs(value) > clip ? copysign(clip, value) : value;
}

typedef struct total {
    double sum, squares;
    int64_t terms;
} total;

static void add(total *t, double term)
{
    t->sum += term;
    t->squares += term * term;
    t->terms++;
}

static double summed(const layer *l, const total *t)
{
    return l->arithmetic ? l->arithmetic->sum(l->x, t->sum, t->squares, t->terms) : t->sum;
}

static double activated(const layer *l, int which, double input)
{
    double value = nnref_activate(&l->functions[which], input);

    return l->arithmetic ? l->arithmetic->activation(l->x, &l->functions[which], input, value) : value;
}

static double rounded(const layer *l, double value)
{
    return l->arithmetic ? l->arithmetic->rounding(l->x, value) : value;
}

static const nnref_lstm_attrs *attrs_of(const layer *l)
{
    return l->x->attrs;
}

static double gate_value(const layer *l, int which, const nnref_view *input, const state *s, int64_t cell)
{
    const gate *g = &l->gates[which];
    total t = {0};

    for (int64_t i = 0; i < l->inputs; i++)
        add(&t, nnref_load(input, i).f * nnref_load(&g->weight, cell * l->inputs + i).f);
    for (int64_t i = 0; i < l->outputs; i++)
        add(&t, s->hidden[i] * nnref_load(&g->recurrence, cell * l->outputs + i).f);
    if (g->peephole.dtype)
        add(&t, s->cell[cell] * nnref_load(&g->peephole, cell).f);
    add(&t, nnref_load_or(&g->bias, cell, 0));
    add(&t, nnref_load_or(&g->recurrent_bias, cell, 0));
    return activated(l, which == NNREF_GATE_C, clipped(summed(l, &t), attrs_of(l)->gate_clip));
}

static void update_cell(const layer *l, const nnref_view *input, const state *s, int64_t cell)
{
    const nnref_lstm_attrs *a = attrs_of(l);
    double i, f;

    if (a->coupling == NNREF_INPUT_FROM_FORGET) {
        f = gate_value(l, NNREF_GATE_F, input, s, cell);
        i = 1 - f;
    } else {
        i = gate_value(l, NNREF_GATE_I, input, s, cell);
        f = a->coupling == NNREF_FORGET_FROM_INPUT ? 1 - i : gate_value(l, NNREF_GATE_F, input, s, cell);
    }
    double kept = rounded(l, f * s->cell[cell]), added = rounded(l, i * gate_value(l, NNREF_GATE_C, input, s, cell));
    s->cell[cell] = clipped(rounded(l, kept + added), a->cell_clip);
    double readout = activated(l, 2, clipped(s->cell[cell], a->readout_clip));
    s->readout[cell] = rounded(l, gate_value(l, NNREF_GATE_O, input, s, cell) * readout);
}

static double project(const layer *l, const state *s, int64_t output)
{
    total t = {0};

    for (int64_t i = 0; i < l->cells; i++)
        add(&t, s->readout[i] * nnref_load(&l->projection, output * l->cells + i).f);
    add(&t, nnref_load_or(&l->projection_bias, output, 0));
    return clipped(summed(l, &t), attrs_of(l)->projection_clip);
}

static void step(const layer *l, nnref_view input, const state *s)
{
    for (int64_t i = 0; i < l->cells; i++)
        update_cell(l, &input, s, i);
    for (int64_t i = 0; i < l->outputs; i++)
        s->hidden[i] = l->projection.dtype ? project(l, s, i) : s->readout[i];
}

/* The layer of each direction, and room for the states of all sequences. */
typedef struct run {
    layer layers[2];
    double *states;
} run;

/* Sequence `item`'s state, from that row of the two operands. */
static state first_state(const run *r, int64_t item, const nnref_view *hidden, const nnref_view *cell)
{
    const layer *l = r->layers;
    double *room = r->states + item * (l->outputs + 2 * l->cells);
    state s = {room, room + l->outputs, room + l->outputs + l->cells};

    for (int64_t i = 0; i < l->outputs; i++)
        s.hidden[i] = nnref_load_or(hidden, item * l->outputs + i, 0);
    for (int64_t i = 0; i < l->cells; i++)
        s.cell[i] = nnref_load_or(cell, item * l->cells + i, 0);
    return s;
}

static void store_row(const nnref_args *x, size_t slot, int64_t row, const double *values)
{
    int64_t length = x->out[slot].shape[x->out[slot].rank - 1];

    for (int64_t i = 0; i < length; i++)
        nnref_store(&x->out[slot], row * length + i, nnref_real(values[i]));
}

static nnref_status run_items(const nnref_args *x, run *r, int64_t items, double steps, nnref_item_fn *run_item)
{
    const layer *l = r->layers;

    r->states = nnref_temporary(x->job, items, (size_t)(l->outputs + 2 * l->cells) * sizeof *r->states);
    return nnref_for_each(x, items, steps * NNREF_GATES * (double)l->cells * (double)(l->inputs + l->outputs), run_item,
                          r);
}

static bool run_cell(const nnref_args *x, const void *plan, int64_t item, nnref_fault *fault)
{
    const run *r = plan;
    state s = first_state(r, item, &x->in[NNREF_CELL_HIDDEN], &x->in[NNREF_CELL_CELL]);

    (void)fault;
    step(r->layers, from(&x->in[NNREF_CELL_INPUT], item * r->layers->inputs), &s);
    store_row(x, 0, item, s.hidden);
    store_row(x, 1, item, s.cell);
    return true;
}

nnref_status nnref_run_lstm_cell(const nnref_args *x, const nnref_lstm_arithmetic *arithmetic)
{
    const nnref_lstm_attrs *a = x->attrs;
    const nnref_view *in = x->in;
    run r = {{{x, arithmetic, a->functions[0], in[NNREF_CELL_INPUT].shape[1], x->out[1].shape[1], x->out[0].shape[1],
               .projection = in[NNREF_CELL_PROJECTION], .projection_bias = in[NNREF_CELL_PROJECTION_BIAS]}}};

    for (int g = 0; g < NNREF_GATES; g++)
        r.layers->gates[g] =
            (gate){in[NNREF_CELL_WEIGHTS + g], in[NNREF_CELL_RECURRENCES + g], in[NNREF_CELL_BIASES + g],
                   .peephole = g == NNREF_GATE_C ? (nnref_view){0} : in[NNREF_CELL_PEEPHOLES + g]};
    return run_items(x, &r, x->out[0].shape[0], 1, run_cell);
}

/* One direction of one sequence; `item` is its row in the states. */
static bool run_sequence(const nnref_args *x, const void *plan, int64_t item, nnref_fault *fault)
{
    const run *r = plan;
    const nnref_lstm_attrs *a = x->attrs;
    const nnref_view *input = &x->in[NNREF_LSTM_INPUT], *lengths = &x->in[NNREF_LSTM_LENGTHS];
    int64_t steps = input->shape[a->batch_first], batch = input->shape[!a->batch_first];
    int64_t directions = x->in[NNREF_LSTM_WEIGHT].shape[0];
    int64_t d = a->batch_first ? item % directions : item / batch,
            b = a->batch_first ? item / directions : item % batch;
    int64_t length = lengths->dtype ? nnref_load(lengths, b).i : steps;
    state s = first_state(r, item, &x->in[NNREF_LSTM_HIDDEN], &x->in[NNREF_LSTM_CELL]);

    (void)fault;
    for (int64_t i = 0; i < length; i++) {
        int64_t t = d == 1 || a->direction == NNREF_REVERSE ? length - 1 - i : i;
        int64_t row = a->batch_first ? b * steps + t : t * batch + b;
        step(&r->layers[d], from(input, row * input->shape[2]), &s);
        store_row(x, 0, a->batch_first ? row * directions + d : t * directions * batch + item, s.hidden);
    }
    store_row(x, 1, item, s.hidden);
    store_row(x, 2, item, s.cell);
    return true;
}

static layer unpack(const nnref_args *x, const nnref_lstm_arithmetic *arithmetic, int64_t direction)
{
    const nnref_lstm_attrs *a = x->attrs;
    const nnref_view *in = x->in;
    int64_t inputs = in[NNREF_LSTM_INPUT].shape[2], cells = x->out[1].shape[2], rows = NNREF_GATES * cells;
    layer l = {x, arithmetic, a->functions[direction], inputs, cells, cells};

    for (int64_t g = 0; g < NNREF_GATES; g++) {
        int64_t row = direction * rows + g * cells;
        l.gates[g] = (gate){from(&in[NNREF_LSTM_WEIGHT], row * inputs), from(&in[NNREF_LSTM_RECURRENCE], row * cells),
                            from(&in[NNREF_LSTM_BIAS], row + direction * rows),
                            from(&in[NNREF_LSTM_BIAS], row + (direction + 1) * rows)};
        if (g != NNREF_GATE_C)
            l.gates[g].peephole = from(&in[NNREF_LSTM_PEEPHOLE], row - direction * cells);
    }
    return l;
}

nnref_status nnref_run_lstm(const nnref_args *x, const nnref_lstm_arithmetic *arithmetic)
{
    bool batch_first = ((const nnref_lstm_attrs *)x->attrs)->batch_first;
    run r = {{unpack(x, arithmetic, 0), unpack(x, arithmetic, x->in[NNREF_LSTM_WEIGHT].shape[0] - 1)}};

    memset(x->out[0].data, 0, nnref_view_bytes(&x->out[0])); /* for the steps past a sequence's length */
    return run_items(x, &r, x->out[1].shape[0] * x->out[1].shape[1], (double)x->out[0].shape[batch_first],
                     run_sequence);
}

nnref_status nnref_plain_lstm(const nnref_args *x)
{
    return nnref_run_lstm(x, NULL);
}

nnref_status nnref_plain_lstm_cell(const nnref_args *x)
{
    return nnref_run_lstm_cell(x, NULL);
}
