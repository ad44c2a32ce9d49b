/* Layers with a state that goes from step to step. */
#ifndef NNREF_FAMILIES_RECURRENT_H
#define NNREF_FAMILIES_RECURRENT_H

#include "families/elementwise.h"

typedef enum nnref_direction { NNREF_FORWARD, NNREF_REVERSE, NNREF_BIDIRECTIONAL } nnref_direction;

typedef enum nnref_coupling { NNREF_UNCOUPLED, NNREF_INPUT_FROM_FORGET, NNREF_FORGET_FROM_INPUT } nnref_coupling;

typedef enum nnref_cell_kind { NNREF_LSTM, NNREF_GRU, NNREF_RNN } nnref_cell_kind;

typedef struct nnref_recurrent_attrs {
    int direction, coupling;
    bool batch_first, linear_before_reset;
    nnref_ints hidden_size, activations;
    nnref_floats alphas, betas;
    double gate_clip, cell_clip, readout_clip, projection_clip;

    nnref_cell_kind kind;
    bool quantized; /* the weights are bytes and transposed, and what they multiply is quantized too */
    nnref_activation functions[2][3]; /* for each direction: of the gates, the candidate and the readout */
} nnref_recurrent_attrs;

/* The inputs of a layer that runs over sequences. Only an LSTM has a cell state and peepholes. */
enum {
    NNREF_SEQUENCE_INPUT,
    NNREF_SEQUENCE_WEIGHT,
    NNREF_SEQUENCE_RECURRENCE,
    NNREF_SEQUENCE_BIAS,
    NNREF_SEQUENCE_HIDDEN,
    NNREF_SEQUENCE_CELL,
    NNREF_SEQUENCE_PEEPHOLE
};

/* The lengths follow those. */
static inline size_t nnref_lengths_slot(nnref_cell_kind kind)
{
    return 1 + (kind == NNREF_LSTM ? NNREF_SEQUENCE_PEEPHOLE : NNREF_SEQUENCE_HIDDEN);
}

/* The gates, in the order that they are packed in. An LSTM's candidate has no peephole. */
enum { NNREF_GATE_I, NNREF_GATE_O, NNREF_GATE_F, NNREF_GATE_C, NNREF_GATES };
enum { NNREF_GATE_Z, NNREF_GATE_R, NNREF_GATE_H, NNREF_GRU_GATES };

static inline int nnref_gate_count(nnref_cell_kind kind)
{
    return (const int[]){[NNREF_LSTM] = NNREF_GATES, [NNREF_GRU] = NNREF_GRU_GATES, [NNREF_RNN] = 1}[kind];
}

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

nnref_check_fn nnref_check_lstm, nnref_check_quantized_lstm, nnref_check_gru, nnref_check_rnn, nnref_check_lstm_cell;

nnref_kernel nnref_plain_sequences, nnref_plain_lstm_cell;

/* What an implementation makes of the exact result of each step. The kernels themselves change nothing. */
typedef struct nnref_recurrent_arithmetic {
    double (*sum)(const nnref_args *x, double sum, double squares, int64_t terms);
    double (*activation)(const nnref_args *x, const nnref_activation *f, double input, double value);
    double (*rounding)(const nnref_args *x, double value);
    double (*quantization)(const nnref_args *x, double value, double scale); /* in place of rounding to a multiple */
} nnref_recurrent_arithmetic;

/* The kernels, with an arithmetic that may be NULL. */
nnref_status nnref_run_sequences(const nnref_args *x, const nnref_recurrent_arithmetic *arithmetic);
nnref_status nnref_run_lstm_cell(const nnref_args *x, const nnref_recurrent_arithmetic *arithmetic);

/* nn.quantized_lstm and nn.quantized_svdf. */
typedef struct nnref_quantized_recurrent_attrs {
    int64_t cell_exponent, rank;
    double cell_clip;
    bool batch_first;
} nnref_quantized_recurrent_attrs;

nnref_check_fn nnref_check_integer_lstm, nnref_check_integer_svdf;
nnref_kernel nnref_plain_quantized_lstm, nnref_plain_quantized_svdf;
nnref_prepare_fn nnref_prepare_quantized_lstm;

extern const nnref_accuracy nnref_sequences_accuracy, nnref_lstm_cell_accuracy;

#endif
