/* The rows of the frameworks' recurrent layers. */
#include "families/recurrent.h"
#include "ops/nn/rows.h"

/* clang-format off */
#define FIELD(member, kind) NNREF_FIELD(nnref_lstm_attrs, member, kind)
#define CLIP(member, what) {FIELD(member, FLOAT), "the greatest magnitude of " what "; 0 for any", "0"}
#define COMMON_FIELDS \
    {FIELD(coupling, ENUM), "which of the input and forget gates is 1 less the other", "NONE", \
     CHOICES("NONE", "INPUT_FROM_FORGET", "FORGET_FROM_INPUT")}, \
    {FIELD(activations, ENUMS), "of the gates, the candidate and the readout, for each direction; else SIGMOID, TANH, TANH", "", \
     CHOICES("SIGMOID", "TANH", "RELU", "RELU6", "LINEAR", "LEAKY_RELU", "THRESHOLDED_RELU", "HARD_SIGMOID", "ELU", \
             "SOFTSIGN", "SOFTPLUS")}, \
    {FIELD(alphas, FLOATS), "each activation's alpha; else its operator's default", ""}, \
    {FIELD(betas, FLOATS), "each activation's beta; else its operator's default", ""}, \
    CLIP(gate_clip, "what the gates' and the candidate's activations take"), CLIP(cell_clip, "the cell state"), \
    CLIP(readout_clip, "what the readout's activation takes")

static const nnref_schema sequence = SCHEMA(nnref_lstm_attrs,
    {FIELD(direction, ENUM), "the order of the steps", "FORWARD", CHOICES("FORWARD", "REVERSE", "BIDIRECTIONAL")},
    {FIELD(batch_first, BOOL), "the batch is the first axis of the input, the states and the outputs", "false"},
    {FIELD(hidden_size, INTS), "the number of cells, which the weights must then have", "", .length = 1}, COMMON_FIELDS);
static const nnref_schema cell = SCHEMA(nnref_lstm_attrs, COMMON_FIELDS, CLIP(projection_clip, "the projection"));

static const nnref_types types = {{"in_out_t"}, ROWS(NN_FLOAT_ROWS)};

#define NEEDED(name, rank) {name, 1, RANK(rank)}
#define MAYBE(name, rank) {name, 1, RANK(rank), NNREF_PORT_OPTIONAL}
#define MATRICES(name) MAYBE(name "_i", 2), NEEDED(name "_o", 2), MAYBE(name "_f", 2), NEEDED(name "_c", 2)
#define VECTORS(name) MAYBE(name "_i", 1), MAYBE(name "_o", 1), MAYBE(name "_f", 1)

const nnref_op nnref_nn_recurrent_ops[] = {
    {.name = "nn.lstm",
     .summary = "An LSTM over [steps, batch, size] sequences, with the gates' weights packed in the order i, o, f, c.",
     .signature = {.inputs = PORTS(NEEDED("input", 3), NEEDED("weight", 3), NEEDED("recurrence", 3), MAYBE("bias", 2),
                       MAYBE("hidden", 3), MAYBE("cell", 3), MAYBE("peephole", 2),
                       {"lengths", 0, RANK(1), OPTIONAL_PARAMETER, NNREF_INT32}),
                   .outputs = PORTS(MAYBE("output", 4), MAYBE("hidden_out", 3), MAYBE("cell_out", 3)), .schema = &sequence,
                   .types = &types, .check = nnref_check_lstm},
     .plain = nnref_plain_lstm, .accuracy = &nnref_lstm_accuracy, .traits = NNREF_BIASED},
    {.name = "nn.lstm_cell", .summary = "One step of an LSTM, with operands for each gate and an optional projection.",
     .signature = {.inputs = PORTS(NEEDED("input", 2), NEEDED("hidden", 2), NEEDED("cell", 2), MATRICES("weight"),
                       MATRICES("recurrence"), VECTORS("bias"), MAYBE("bias_c", 1), VECTORS("peephole"),
                       MAYBE("projection", 2), MAYBE("projection_bias", 1)),
                   .outputs = PORTS(NEEDED("output", 2), NEEDED("cell_out", 2)), .schema = &cell, .types = &types,
                   .check = nnref_check_lstm_cell},
     .plain = nnref_plain_lstm_cell, .accuracy = &nnref_lstm_cell_accuracy, .traits = NNREF_BIASED},
    {0},
};
/* clang-format on */
