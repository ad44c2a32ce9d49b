/* ONNX's operators without a window, apart from Resize and LSTM. */
#include <float.h>

#include "formats/onnx/mapping.h"

static void pass_int(nnref_onnx_node *node, const char *from, const char *to, int64_t fallback)
{
    nnref_onnx_set_int(node, to, nnref_onnx_int(node, from, fallback));
}

static void pass_float(nnref_onnx_node *node, const char *name, float fallback)
{
    nnref_onnx_set_float(node, name, nnref_onnx_float(node, name, fallback));
}

/* A list that later opsets take as an input. */
static void pass_as_operand(nnref_onnx_node *node, const char *from, const char *to)
{
    size_t count;
    const int64_t *values = nnref_onnx_ints(node, from, &count);
    nnref_tensor list = {.dtype = NNREF_INT64, .rank = 1, .shape = &(int64_t){(int64_t)count}};

    list.data = (void *)values;
    list.bytes = count * sizeof *values;
    if (values)
        nnref_onnx_connect_constant(node, to, &list);
}

static void map_opset6_broadcast(nnref_onnx_node *node)
{
    int64_t axis = nnref_onnx_int(node, "axis", -1);
    bool broadcast = nnref_onnx_int(node, "broadcast", 0) != 0;

    nnref_onnx_set_string(node, "broadcast", broadcast ? "INPUT2" : "NONE");
    if (broadcast && axis != -1) /* the axis only says how to broadcast */
        nnref_onnx_set_int(node, "axis", axis);
}

static void map_softmax(nnref_onnx_node *node)
{
    pass_int(node, "axis", "axis", node->opset < 13 ? 1 : -1);
    if (node->opset < 13)
        nnref_onnx_set_int(node, "flatten", true);
}

static void map_leaky_relu(nnref_onnx_node *node)
{
    pass_float(node, "alpha", 0.01F);
}

static void map_elu(nnref_onnx_node *node)
{
    pass_float(node, "alpha", 1);
}

static void map_hard_sigmoid(nnref_onnx_node *node)
{
    pass_float(node, "alpha", 0.2F);
    pass_float(node, "beta", 0.5F);
}

static void map_gelu(nnref_onnx_node *node)
{
    nnref_onnx_set_string(node, "approximate",
                          nnref_onnx_choice(node, "approximate", ARGUMENTS("none", "tanh")) ? "TANH" : "NONE");
}

static void map_opset6_clip(nnref_onnx_node *node)
{
    nnref_onnx_set_float(node, "min_val", nnref_onnx_float(node, "min", -FLT_MAX));
    nnref_onnx_set_float(node, "max_val", nnref_onnx_float(node, "max", FLT_MAX));
}

static bool is_training(nnref_onnx_node *node)
{
    if (node->opset == 6)
        return !nnref_onnx_int(node, "is_test", 0);
    if (node->opset >= 14)
        return nnref_onnx_int(node, "training_mode", 0) != 0;
    for (size_t i = 1; i < node->n_outputs; i++)
        if (nnref_onnx_output(node, i))
            return true;
    return false;
}

/* momentum concerns only training. `spatial` tells how many axes the parameters have, which they show themselves. */
static void map_batch_norm(nnref_onnx_node *node)
{
    const nnref_tensor *scale = nnref_onnx_input(node, 1);
    bool spatial = node->opset >= 9 || nnref_onnx_int(node, "spatial", 1);

    pass_float(node, "epsilon", 1e-5F);
    nnref_onnx_float(node, "momentum", 0.9F);
    if (is_training(node))
        nnref_onnx_lack(node, "BatchNormalization in training mode");
    if (spatial && scale && scale->rank > 1)
        nnref_onnx_reject(node, "scale has rank %d, not 1", (int)scale->rank);
}

static void map_layer_norm(nnref_onnx_node *node)
{
    nnref_dtype stash = nnref_onnx_type(node, "stash_type", NNREF_FP32);

    pass_int(node, "axis", "axis", -1);
    pass_float(node, "epsilon", 1e-5F);
    if (stash)
        nnref_onnx_set_string(node, "acc_type", nnref_dtype_name(stash));
    if (!nnref_onnx_input(node, 1))
        nnref_onnx_reject(node, "input Scale is missing");
}

static void map_lp_norm(nnref_onnx_node *node)
{
    pass_int(node, "axis", "axis", -1);
    pass_int(node, "p", "p", 2);
}

static void map_lrn(nnref_onnx_node *node)
{
    nnref_onnx_pass(node, "size", "size");
    pass_float(node, "alpha", 1e-4F);
    pass_float(node, "beta", 0.75F);
    pass_float(node, "bias", 1);
}

static void map_mean(nnref_onnx_node *node)
{
    nnref_onnx_pass_flag(node, "keepdims", "keep_dims", true);
    if (node->opset < 18)
        pass_as_operand(node, "axes", "axes");
    else if (nnref_onnx_int(node, "noop_with_empty_axes", 0))
        nnref_onnx_set_string(node, "empty_axes", "NONE");
}

static void map_axis(nnref_onnx_node *node)
{
    nnref_onnx_pass(node, "axis", "axis");
}

static void map_split(nnref_onnx_node *node)
{
    map_axis(node);
    if (node->opset < 13)
        pass_as_operand(node, "split", "sizes");
    if (node->opset >= 18 && !nnref_onnx_pass(node, "num_outputs", "num_outputs") && !nnref_onnx_input(node, 1))
        nnref_onnx_reject(node, "neither split nor num_outputs is given");
    for (size_t i = 0; i < node->n_outputs; i++)
        if (!nnref_onnx_output(node, i))
            nnref_onnx_lack(node, "Split with an output left out");
}

static void map_reshape(nnref_onnx_node *node)
{
    if (node->opset >= 14)
        nnref_onnx_pass_flag(node, "allowzero", "allow_zero", false);
}

static void map_transpose(nnref_onnx_node *node)
{
    nnref_onnx_pass(node, "perm", "perms");
}

static void map_pad(nnref_onnx_node *node)
{
    const char *const *modes =
        node->opset < 19 ? ARGUMENTS("constant", "reflect", "edge") : ARGUMENTS("constant", "reflect", "edge", "wrap");

    nnref_onnx_set_string(node, "mode", modes[nnref_onnx_choice(node, "mode", modes)]);
    if (node->opset >= 11)
        return;
    pass_as_operand(node, "pads", "pads");
    pass_float(node, "value", 0);
}

/* Sets the constant from `count` numbers of attribute value_float, value_floats, value_int or value_ints. */
static void set_numbers(nnref_onnx_node *node, const double *floats, const int64_t *ints, size_t count, int32_t rank)
{
    nnref_tensor tensor = {.dtype = floats ? NNREF_FP32 : NNREF_INT64, .rank = rank};
    float *singles = floats ? NNREF_NEW(node->arena, float, count) : NULL;

    for (size_t i = 0; singles && i < count; i++)
        singles[i] = (float)floats[i];
    tensor.shape = nnref_arena_copy(node->arena, &(int64_t){(int64_t)count}, 1, sizeof(int64_t));
    tensor.data = floats ? (void *)singles : nnref_arena_copy(node->arena, ints, count, sizeof *ints);
    tensor.bytes = count * nnref_dtype_size(tensor.dtype);
    nnref_onnx_set(node, (nnref_attr){"values", NNREF_ATTR_TENSOR, 1, &tensor});
}

/* Gives how many of the four attributes the node has. */
static int map_numbers(nnref_onnx_node *node)
{
    bool has_float = nnref_onnx_has(node, "value_float"), has_int = nnref_onnx_has(node, "value_int");
    size_t n_floats, n_ints;
    const double *floats = nnref_onnx_floats(node, "value_floats", &n_floats);
    const int64_t *ints = nnref_onnx_ints(node, "value_ints", &n_ints);

    if (has_float)
        set_numbers(node, &(double){nnref_onnx_float(node, "value_float", 0)}, NULL, 1, 0);
    if (has_int)
        set_numbers(node, NULL, &(int64_t){nnref_onnx_int(node, "value_int", 0)}, 1, 0);
    if (floats)
        set_numbers(node, floats, NULL, n_floats, 1);
    if (ints)
        set_numbers(node, NULL, ints, n_ints, 1);
    return has_float + has_int + (floats != NULL) + (ints != NULL);
}

/* Strings and sparse tensors are left over, and so unsupported. */
static void map_constant(nnref_onnx_node *node)
{
    const nnref_tensor *value = nnref_onnx_tensor(node, "value");
    int given = (value != NULL) + (node->opset >= 12 ? map_numbers(node) : 0);

    if (value)
        nnref_onnx_set(node, (nnref_attr){"values", NNREF_ATTR_TENSOR, 1, value});
    if (given > 1)
        nnref_onnx_reject(node, "the value is given %d times", given);
}

/* Out of range, a float has no defined integer. It saturates, except that ONNX's own tests have int4 wrap. */
static void map_cast(nnref_onnx_node *node)
{
    nnref_dtype to = nnref_onnx_type(node, "to", NNREF_NO_TYPE);

    if (to)
        nnref_onnx_set_string(node, "out_type", nnref_dtype_name(to));
    else
        nnref_onnx_reject(node, "attribute to is missing");
    if (to == NNREF_INT4)
        nnref_onnx_set_string(node, "overflow", "WRAP");
    if (node->opset >= 19)
        nnref_onnx_pass_flag(node, "saturate", "saturate", true);
    if (node->opset >= 24) /* it concerns only float8e8m0, which nnref lacks */
        nnref_onnx_choice(node, "round_mode", ARGUMENTS("up", "down", "nearest"));
}

static void map_shape(nnref_onnx_node *node)
{
    nnref_onnx_pass(node, "start", "start");
    nnref_onnx_pass(node, "end", "end");
}

/* Older opsets have these lists as attributes. */
static void map_axes(nnref_onnx_node *node)
{
    pass_as_operand(node, "axes", "axes");
}

static void map_slice(nnref_onnx_node *node)
{
    pass_as_operand(node, "starts", "starts");
    pass_as_operand(node, "ends", "ends");
    map_axes(node);
}

static void map_attention(nnref_onnx_node *node)
{
    static const char *const stages[] = {"PRODUCT", "CAPPED", "MASKED", "SOFTMAX"};
    int64_t stage = nnref_onnx_int(node, "qk_matmul_output_mode", 0);
    nnref_dtype softmax_type = nnref_onnx_type(node, "softmax_precision", NNREF_NO_TYPE);

    nnref_onnx_pass(node, "scale", "scale");
    nnref_onnx_pass(node, "softcap", "softcap");
    nnref_onnx_pass(node, "q_num_heads", "q_heads");
    nnref_onnx_pass(node, "kv_num_heads", "kv_heads");
    nnref_onnx_pass_flag(node, "is_causal", "is_causal", false);
    nnref_onnx_set_int(node, "pad_mask", node->opset >= 24);
    if (softmax_type)
        nnref_onnx_set_string(node, "softmax_type", nnref_dtype_name(softmax_type));
    if (stage >= 0 && stage < (int64_t)NNREF_COUNT(stages))
        nnref_onnx_set_string(node, "scores_stage", stages[stage]);
    else
        nnref_onnx_reject(node, "qk_matmul_output_mode is %lld, outside 0 to 3", (long long)stage);
    if (node->opset >= 25) {
        pass_int(node, "left_window_size", "left_window", -1);
        pass_int(node, "right_window_size", "right_window", -1);
    }
}

/* clang-format off */
#define ON NNREF_ONNX_NEWEST
#define OUTPUT ARGUMENTS("output")
#define UNARY(type, first, op, map) {type, first, ON, op, ARGUMENTS("input"), OUTPUT, map}
#define BINARY(type, op) \
    {type, 6, 6, op, ARGUMENTS("input1", "input2"), OUTPUT, map_opset6_broadcast}, \
    {type, 7, ON, op, ARGUMENTS("input1", "input2"), OUTPUT}
#define EXTREME(type, op) \
    {type, 6, 7, op, ARGUMENTS("input1", "input2", "..."), OUTPUT, NULL, WITH(NNREF_STRING("broadcast", "NONE"))}, \
    {type, 8, ON, op, ARGUMENTS("input1", "input2", "..."), OUTPUT}

const nnref_onnx_row nnref_onnx_layer_rows[] = {
    BINARY("Add", "nn.add"), BINARY("Sub", "nn.sub"), BINARY("Mul", "nn.mul"), BINARY("Div", "nn.div"),
    BINARY("Pow", "nn.pow"), EXTREME("Max", "nn.max"), EXTREME("Min", "nn.min"),

    UNARY("Abs", 6, "nn.abs", NULL),
    UNARY("Neg", 6, "nn.negate", NULL),
    UNARY("Floor", 6, "nn.floor", NULL),
    UNARY("Ceil", 6, "nn.ceil", NULL),
    UNARY("Sqrt", 6, "nn.sqrt", NULL),
    UNARY("Exp", 6, "nn.exp", NULL),
    UNARY("Log", 6, "nn.log", NULL),
    UNARY("Reciprocal", 6, "nn.reciprocal", NULL),
    UNARY("Erf", 9, "nn.erf", NULL),
    UNARY("Tanh", 6, "nn.tanh", NULL),
    UNARY("Sigmoid", 6, "nn.sigmoid", NULL),
    UNARY("Relu", 6, "nn.relu", NULL),
    UNARY("LeakyRelu", 6, "nn.leaky_relu", map_leaky_relu),
    UNARY("Elu", 6, "nn.elu", map_elu),
    UNARY("Softplus", 6, "nn.softplus", NULL),
    UNARY("HardSigmoid", 6, "nn.hard_sigmoid", map_hard_sigmoid),
    UNARY("HardSwish", 14, "nn.hard_swish", NULL),
    UNARY("Gelu", 20, "nn.gelu", map_gelu),
    UNARY("Cast", 6, "nn.cast", map_cast),
    {"PRelu", 6, 6, "nn.prelu", ARGUMENTS("input", "slope"), OUTPUT, NULL, WITH(NNREF_INTS("axis", 1))},
    {"PRelu", 7, ON, "nn.prelu", ARGUMENTS("input", "slope"), OUTPUT},
    {"Clip", 6, 10, "nn.clip", ARGUMENTS("input"), OUTPUT, map_opset6_clip},
    {"Clip", 11, ON, "nn.clip", ARGUMENTS("input", "min", "max"), OUTPUT, NULL, WITH(NNREF_INTS("finite", 1))},

    UNARY("Softmax", 6, "nn.softmax", map_softmax),
    UNARY("LogSoftmax", 6, "nn.log_softmax", map_softmax),
    {"BatchNormalization", 6, ON, "nn.batch_norm", ARGUMENTS("input", "gamma", "beta", "mean", "variance"), OUTPUT,
     map_batch_norm},
    {"LayerNormalization", 17, ON, "nn.layer_norm", ARGUMENTS("input", "gamma", "beta"),
     ARGUMENTS("output", "mean", "inv_std_dev"), map_layer_norm},
    UNARY("LpNormalization", 6, "nn.lp_norm", map_lp_norm),
    UNARY("LRN", 6, "nn.lrn", map_lrn),
    {"ReduceMean", 6, 17, "nn.mean", ARGUMENTS("input"), OUTPUT, map_mean},
    {"ReduceMean", 18, ON, "nn.mean", ARGUMENTS("input", "axes"), OUTPUT, map_mean},

    {"Constant", 6, ON, "nn.constant", NULL, OUTPUT, map_constant},
    UNARY("Identity", 6, "nn.identity", NULL),
    UNARY("Flatten", 6, "nn.flatten", map_axis),
    UNARY("Transpose", 6, "nn.transpose", map_transpose),
    {"Reshape", 6, ON, "nn.reshape", ARGUMENTS("input", "shape"), OUTPUT, map_reshape},
    {"Concat", 6, ON, "nn.concat", ARGUMENTS("input1", "..."), OUTPUT, map_axis},
    {"Split", 6, 12, "nn.split", ARGUMENTS("input"), ARGUMENTS("output", "..."), map_split},
    {"Split", 13, ON, "nn.split", ARGUMENTS("input", "sizes"), ARGUMENTS("output", "..."), map_split},
    {"Pad", 6, 10, "nn.pad", ARGUMENTS("input"), OUTPUT, map_pad},
    {"Pad", 11, 17, "nn.pad", ARGUMENTS("input", "pads", "pad_const"), OUTPUT, map_pad},
    {"Pad", 18, ON, "nn.pad", ARGUMENTS("input", "pads", "pad_const", "axes"), OUTPUT, map_pad},
    {"Shape", 6, 14, "nn.shape", ARGUMENTS("input"), OUTPUT},
    UNARY("Shape", 15, "nn.shape", map_shape),
    {"Unsqueeze", 6, 12, "nn.unsqueeze", ARGUMENTS("input"), OUTPUT, map_axes},
    {"Unsqueeze", 13, ON, "nn.unsqueeze", ARGUMENTS("input", "axes"), OUTPUT},
    {"Slice", 6, 9, "nn.slice", ARGUMENTS("input"), OUTPUT, map_slice},
    {"Slice", 10, ON, "nn.slice", ARGUMENTS("input", "starts", "ends", "axes", "steps"), OUTPUT},
    {"Gather", 6, ON, "nn.gather", ARGUMENTS("input", "indices"), OUTPUT, map_axis},
    UNARY("NonZero", 9, "nn.nonzero", NULL),
    {"RMSNormalization", 23, ON, "nn.rms_norm", ARGUMENTS("input", "gamma"), OUTPUT, map_layer_norm},
    {"Attention", 23, 23, "nn.attention", ARGUMENTS("Q", "K", "V", "mask", "past_key", "past_value"),
     ARGUMENTS("output", "present_key", "present_value", "scores"), map_attention},
    {"Attention", 24, ON, "nn.attention", ARGUMENTS("Q", "K", "V", "mask", "past_key", "past_value", "key_lengths"),
     ARGUMENTS("output", "present_key", "present_value", "scores"), map_attention},
    {0},
};
/* clang-format on */
