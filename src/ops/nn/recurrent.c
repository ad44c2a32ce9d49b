/* The rows of the frameworks' recurrent layers. */
#include "families/recurrent.h"
#include "ops/nn/rows.h"

/* clang-format off */
#define FIELD(member, kind) NNREF_FIELD(nnref_recurrent_attrs, member, kind)
#define CLIP(member, what) {FIELD(member, FLOAT), "the greatest magnitude of " what "; 0 for any", "0"}
#define ACTIVATIONS(summary) \
    {FIELD(activations, ENUMS), summary, "", \
     CHOICES("SIGMOID", "TANH", "RELU", "RELU6", "LINEAR", "LEAKY_RELU", "THRESHOLDED_RELU", "HARD_SIGMOID", "ELU", \
             "SOFTSIGN", "SOFTPLUS")}, \
    {FIELD(alphas, FLOATS), "each activation's alpha; else its operator's default", ""}, \
    {FIELD(betas, FLOATS), "each activation's beta; else its operator's default", ""}
#define GATE_CLIP CLIP(gate_clip, "what the gates' and the candidate's activations take")
#define LSTM_FIELDS \
    {FIELD(coupling, ENUM), "which of the input and forget gates is 1 less the other", "NONE", \
     CHOICES("NONE", "INPUT_FROM_FORGET", "FORGET_FROM_INPUT")}, \
    ACTIVATIONS("of the gates, the candidate and the readout, for each direction; else SIGMOID, TANH, TANH"), \
    GATE_CLIP, CLIP(cell_clip, "the cell state"), CLIP(readout_clip, "what the readout's activation takes")
#define SEQUENCE_FIELDS \
    {FIELD(direction, ENUM), "the order of the steps", "FORWARD", CHOICES("FORWARD", "REVERSE", "BIDIRECTIONAL")}, \
    {FIELD(batch_first, BOOL), "the batch is the first axis of the input, the states and the outputs", "false"}, \
    {FIELD(hidden_size, INTS), "the number of cells, which the weights must then have", "", .length = 1}

static const nnref_schema lstm = SCHEMA(nnref_recurrent_attrs, SEQUENCE_FIELDS, LSTM_FIELDS);
static const nnref_schema cell = SCHEMA(nnref_recurrent_attrs, LSTM_FIELDS, CLIP(projection_clip, "the projection"));
static const nnref_schema gru = SCHEMA(nnref_recurrent_attrs, SEQUENCE_FIELDS,
    {FIELD(linear_before_reset, BOOL), "the reset gate scales the candidate's recurrent sum, not the state in it", "false"},
    ACTIVATIONS("of the gates and the candidate, for each direction; else SIGMOID, TANH"), GATE_CLIP);
static const nnref_schema rnn = SCHEMA(nnref_recurrent_attrs, SEQUENCE_FIELDS,
    ACTIVATIONS("one for each direction; else TANH"), CLIP(gate_clip, "what the activation takes"));

#define INTEGER_FIELD(member, kind) NNREF_FIELD(nnref_quantized_recurrent_attrs, member, kind)
static const nnref_schema integer_lstm = SCHEMA(nnref_quantized_recurrent_attrs,
    {INTEGER_FIELD(batch_first, BOOL), "the batch is the first axis of the input and the output", "false"},
    {INTEGER_FIELD(cell_exponent, INT), "the cell state's scale is 2 to this power, from -15 to -9", "-11"},
    {INTEGER_FIELD(cell_clip, FLOAT), "the greatest magnitude of the cell state; 0 for any", "0"}, KERNELS);
static const nnref_schema integer_svdf = SCHEMA(nnref_quantized_recurrent_attrs,
    {INTEGER_FIELD(rank, INT), "how many filters are summed into each output", "1"}, KERNELS);

static const nnref_types integer_lstm_types = {{"in_out_t", "weight_t", "bias_t"},
    ROWS({{NNREF_INT8, NNREF_INT8, NNREF_INT32}}, {{NNREF_INT16, NNREF_INT8, NNREF_INT64}})};
static const nnref_types integer_svdf_types = {{"in_out_t", "state_t"}, ROWS({{NNREF_INT8, NNREF_INT16}}, {{NNREF_INT8, NNREF_INT8}})};
static const nnref_types types = {{"in_out_t"}, ROWS(NN_FLOAT_ROWS)};
static const nnref_types quantized_types = {{"in_out_t", "weight_t"}, ROWS({{NNREF_FP32, NNREF_INT8}}, {{NNREF_FP32, NNREF_UINT8}})};

#define NEEDED(name, rank) {name, 1, RANK(rank)}
#define MAYBE(name, rank) {name, 1, RANK(rank), NNREF_PORT_OPTIONAL}
#define MATRICES(name) MAYBE(name "_i", 2), NEEDED(name "_o", 2), MAYBE(name "_f", 2), NEEDED(name "_c", 2)
#define VECTORS(name) MAYBE(name "_i", 1), MAYBE(name "_o", 1), MAYBE(name "_f", 1)
#define SEQUENCE_INPUTS(weight_column) NEEDED("input", 3), {"weight", weight_column, RANK(3)}, \
    {"recurrence", weight_column, RANK(3)}, MAYBE("bias", 2), MAYBE("hidden", 3)
#define LENGTHS {"lengths", 0, RANK(1), OPTIONAL_PARAMETER, NNREF_INT32}
#define LSTM_INPUTS(weight_column) SEQUENCE_INPUTS(weight_column), MAYBE("cell", 3), MAYBE("peephole", 2), LENGTHS
#define WEIGHT_PARAMETERS(name) \
    {name "_scale", 0, 1, 2, OPTIONAL_PARAMETER | NNREF_PORT_SCALE | NNREF_PORT_SHAPED | NNREF_PORT_ANY_VALUE}, \
    {name "_zp", 2, 1, 2, OPTIONAL_PARAMETER | NNREF_PORT_ZERO_POINT | NNREF_PORT_SHAPED}
#define OVER_SEQUENCES .plain = nnref_plain_sequences, .accuracy = &nnref_sequences_accuracy, .traits = NNREF_BIASED

static const nnref_port inputs[] = {SEQUENCE_INPUTS(1), LENGTHS, {0}};
static const nnref_port outputs[] = {MAYBE("output", 4), MAYBE("hidden_out", 3), {0}};
static const nnref_port lstm_outputs[] = {MAYBE("output", 4), MAYBE("hidden_out", 3), MAYBE("cell_out", 3), {0}};

const nnref_op nnref_nn_recurrent_ops[] = {
    {.name = "nn.lstm",
     .summary = "An LSTM over [steps, batch, size] sequences, with the gates' weights packed in the order i, o, f, c.",
     .signature = {.inputs = PORTS(LSTM_INPUTS(1)), .outputs = lstm_outputs, .schema = &lstm, .types = &types,
                   .check = nnref_check_lstm},
     OVER_SEQUENCES},
    {.name = "nn.lstm_cell", .summary = "One step of an LSTM, with operands for each gate and an optional projection.",
     .signature = {.inputs = PORTS(NEEDED("input", 2), NEEDED("hidden", 2), NEEDED("cell", 2), MATRICES("weight"),
                       MATRICES("recurrence"), VECTORS("bias"), MAYBE("bias_c", 1), VECTORS("peephole"),
                       MAYBE("projection", 2), MAYBE("projection_bias", 1)),
                   .outputs = PORTS(NEEDED("output", 2), NEEDED("cell_out", 2)), .schema = &cell, .types = &types,
                   .check = nnref_check_lstm_cell},
     .plain = nnref_plain_lstm_cell, .accuracy = &nnref_lstm_cell_accuracy, .traits = NNREF_BIASED},
    {.name = "nn.dynamic_quantize_lstm",
     .summary = "nn.lstm with transposed byte weights, which quantizes the input and each state before it multiplies them.",
     .signature = {.inputs = PORTS(LSTM_INPUTS(2), WEIGHT_PARAMETERS("weight"), WEIGHT_PARAMETERS("recurrence")),
                   .outputs = lstm_outputs, .schema = &lstm, .types = &quantized_types, .check = nnref_check_quantized_lstm},
     OVER_SEQUENCES},
    {.name = "nn.gru",
     .summary = "A GRU over [steps, batch, size] sequences, with the gates' weights packed in the order z, r, h.",
     .signature = {.inputs = inputs, .outputs = outputs, .schema = &gru, .types = &types, .check = nnref_check_gru},
     OVER_SEQUENCES},
    {.name = "nn.rnn", .summary = "A simple recurrent layer over [steps, batch, size] sequences.",
     .signature = {.inputs = inputs, .outputs = outputs, .schema = &rnn, .types = &types, .check = nnref_check_rnn},
     OVER_SEQUENCES},
    {.name = "nn.quantized_lstm", .summary = "LiteRT's LSTM on integers alone, with the gates' weights packed in the order i, o, f, c.",
     .signature = {.inputs = PORTS(NEEDED("input", 3), {"weight", 2, RANK(2)}, {"recurrence", 2, RANK(2)}, NEEDED("hidden", 2),
                       {"cell", 0, RANK(2), 0, NNREF_INT16}, {"bias", 3, RANK(1), NNREF_PORT_OPTIONAL}, QUANTIZED("input", 1),
                       QUANT_PORTS("weight", 2, 1, NNREF_PORT_SHAPED, NNREF_PORT_SHAPED),
                       QUANT_PORTS("recurrence", 2, 1, NNREF_PORT_SHAPED, NNREF_PORT_SHAPED),
                       QUANTIZED("hidden", 1), QUANTIZED("output", 1)),
                   .outputs = PORTS(NEEDED("output", 3), MAYBE("hidden_out", 2), {"cell_out", 0, RANK(2), NNREF_PORT_OPTIONAL, NNREF_INT16}),
                   .schema = &integer_lstm, .types = &integer_lstm_types, .check = nnref_check_integer_lstm},
     .plain = nnref_plain_quantized_lstm, .accuracy = &nnref_exact, .prepare = nnref_prepare_quantized_lstm},
    {.name = "nn.quantized_svdf", .summary = "LiteRT's SVDF on integers: filters over the features, each weighed over its last results.",
     .signature = {.inputs = PORTS(NEEDED("input", 2), NEEDED("weight", 2), {"time_weight", 2, RANK(2)}, {"state", 2, RANK(2)},
                       {"bias", 0, RANK(1), NNREF_PORT_OPTIONAL, NNREF_INT32}, QUANTIZED("input", 1), QUANTIZED("weight", 1),
                       QUANTIZED("time_weight", 2), QUANTIZED("state", 2), QUANTIZED("output", 1)),
                   .outputs = PORTS(NEEDED("output", 2), {"state_out", 2, RANK(2), NNREF_PORT_OPTIONAL}),
                   .schema = &integer_svdf, .types = &integer_svdf_types, .check = nnref_check_integer_svdf},
     .plain = nnref_plain_quantized_svdf, .accuracy = &nnref_exact},
    {0},
};
/* clang-format on */
