/* Layers with a state that goes from step to step. */
#ifndef NNREF_FAMILIES_RECURRENT_H
#define NNREF_FAMILIES_RECURRENT_H

#include "families/elementwise.h"

typedef enum nnref_direction { NNREF_FORWARD, NNREF_REVERSE, NNREF_BIDIRECTIONAL } nnref_direction;

typedef enum nnref_coupling { NNREF_UNCOUPLED, NNREF_INPUT_FROM_FORGET, NNREF_FORGET_FROM_INPUT } nnref_coupling;

typedef struct nnref_lstm_attrs {
    int direction, coupling;
    bool batch_first;
    nnref_ints hidden_size, activations;
    nnref_floats alphas, betas;
    double gate_clip, cell_clip, readout_clip, projection_clip;

    nnref_activation functions[2][3]; /* for each direction: of the gates, the candidate and the readout */
} nnref_lstm_attrs;

/* The inputs of nn.lstm. */
enum {
    NNREF_LSTM_INPUT,
    NNREF_LSTM_WEIGHT,
    NNREF_LSTM_RECURRENCE,
    NNREF_LSTM_BIAS,
    NNREF_LSTM_HIDDEN,
    NNREF_LSTM_CELL,
    NNREF_LSTM_PEEPHOLE,
    NNREF_LSTM_LENGTHS
};

/* The gates, in the order that nn.lstm packs them. The candidate has no peephole. */
enum { NNREF_GATE_I, NNREF_GATE_O, NNREF_GATE_F, NNREF_GATE_C, NNREF_GATES };

/* The inputs of nn.lstm_cell. Each group has one for each gate. */
enum {
    NNREF_CELL_INPUT,
    NNREF_CELL_HIDDEN,
    NNREF_CELL_CELL,
    NNREF_CELL_WEIGHTS,
    NNREF_CELL_RECURRENCES = NNREF_CELL_WEIGHTS + NNREF_GATES,
    NNREF_CELL_BIASES = NNREF_CELL_RECURRENCES + NNREF_GATES,
    NNREF_CELL_PEEPHOLES = NNREF_CELL_BIASES + NNREF_GATES,
    NNREF_CELL_PROJECTION = NNREF_CELL_PEEPHOLES + NNREF_GATE_C,
    NNREF_CELL_PROJECTION_BIAS
};

nnref_check_fn nnref_check_lstm, nnref_check_lstm_cell;

nnref_kernel nnref_plain_lstm, nnref_plain_lstm_cell;

/* What an implementation makes of the exact result of each step. The kernels themselves change nothing. */
typedef struct nnref_lstm_arithmetic {
    double (*sum)(const nnref_args *x, double sum, double squares, int64_t terms);
    double (*activation)(const nnref_args *x, const nnref_activation *f, double input, double value);
    double (*rounding)(const nnref_args *x, double value);
} nnref_lstm_arithmetic;

/* The kernels, with an arithmetic that may be NULL. */
nnref_status nnref_run_lstm(const nnref_args *x, const nnref_lstm_arithmetic *arithmetic);
nnref_status nnref_run_lstm_cell(const nnref_args *x, const nnref_lstm_arithmetic *arithmetic);

extern const nnref_accuracy nnref_lstm_accuracy, nnref_lstm_cell_accuracy;

#endif
