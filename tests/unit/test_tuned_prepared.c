/* An instance's later runs, which take prepared operators and kernels, against single runs of the plain kernels. */
#include <stdio.h>
#include <stdlib.h>

#include <nnref/generate.h>

#include "graph/prepared.h"
#include "ops/traits.h"
#include "tuned_support.h"

enum { RUNS = 4, MOST_TENSORS = 64, MOST_ATTRS = 32 }; /* the third run prepares, and the fourth only uses that */

/* One operator, whose inputs are constants unless they vary. */
typedef struct subject {
    const char *op;
    nnref_attr attrs[MOST_ATTRS];
    nnref_tensor inputs[MOST_TENSORS], outputs[MOST_TENSORS]; /* under the names of their arguments */
    bool varies[MOST_TENSORS];
    size_t n_attrs, n_inputs, n_outputs;
} subject;

typedef struct tally {
    int legal, with_kernel; /* the second had a prepared kernel at every level */
} tally;

static nnref_graph *graph_of(const subject *s)
{
    nnref_graph *graph = nnref_graph_new(NULL);
    nnref_block *block = nnref_graph_add_block(graph, "main");
    nnref_edge edges[2 * MOST_TENSORS];
    char names[2 * MOST_TENSORS][24];

    for (size_t i = 0; i < s->n_inputs + s->n_outputs; i++) {
        bool is_output = i >= s->n_inputs;
        nnref_tensor tensor = is_output ? s->outputs[i - s->n_inputs] : s->inputs[i];
        (void)snprintf(names[i], sizeof names[i], "t%zu", i);
        edges[i] = (nnref_edge){tensor.name, names[i]};
        tensor.name = names[i];
        tensor.data = is_output || s->varies[i] ? NULL : tensor.data;
        nnref_block_add_tensor(block, &tensor);
        if (is_output)
            nnref_block_add_output(block, names[i]);
        else if (s->varies[i])
            nnref_block_add_input(block, names[i]);
    }
    nnref_block_add_node(block, &(nnref_node){sizeof(nnref_node), s->op, s->attrs, s->n_attrs, edges, s->n_inputs,
                                              edges + s->n_inputs, s->n_outputs});
    return graph;
}

/* Each run has the elements in another order, and at another address. */
static nnref_result *run(const subject *s, nnref_instance *instance, size_t number)
{
    nnref_tensor inputs[MOST_TENSORS];
    nnref_request request = {sizeof request, inputs};
    nnref_result *result;

    for (size_t i = 0; i < s->n_inputs; i++) {
        if (!s->varies[i])
            continue;
        nnref_tensor *input = &inputs[request.n_inputs++];
        *input = s->inputs[i];
        size_t count = (size_t)nnref_tensor_count(input), size = nnref_dtype_size(input->dtype);
        size_t cut = count ? number % count * size : 0, rest = count * size - cut;
        input->name = NULL;
        input->data = malloc(count * size + (count == 0));
        assert_non_null(input->data);
        if (count) {
            memcpy(input->data, (char *)s->inputs[i].data + cut, rest);
            memcpy((char *)input->data + rest, s->inputs[i].data, cut);
        }
    }
    nnref_instance_run(instance, &request, &result);
    for (size_t i = 0; i < request.n_inputs; i++)
        free(inputs[i].data);
    return result;
}

static bool are_same(const nnref_result *a, const nnref_result *b)
{
    bool same = a->status == b->status && strcmp(a->message, b->message) == 0 && a->n_warnings == b->n_warnings;

    for (size_t i = 0; same && !a->status && i < a->n_outputs; i++) {
        const nnref_tensor *x = &a->outputs[i], *y = &b->outputs[i];
        same = x->dtype == y->dtype && nnref_same_shape(x, y) &&
               (!x->bytes || !trial_can_compare(x->dtype) || memcmp(x->data, y->data, x->bytes) == 0);
    }
    return same;
}

static void expect_plain_results(trial *t, const subject *s, tally *counts)
{
    nnref_graph *graph = graph_of(s);
    nnref_context *context = nnref_context_new(NULL);
    nnref_result *expected[RUNS];
    bool has_kernel = true;

    nnref_context_set_int(context, "plain", 1);
    for (size_t i = 0; i < RUNS; i++) {
        nnref_instance *fresh = nnref_instance_new(context, graph);
        expected[i] = run(s, fresh, i);
        nnref_instance_free(fresh);
    }
    nnref_context_set_int(context, "plain", 0);
    for (int64_t level = 0; nnref_cpu_level_name(level); level++) {
        nnref_context_set_int(context, "cpu_level", level);
        nnref_context_set_int(context, "threads", TRIAL_PICK(t, 1, 2, 5));
        nnref_instance *instance = nnref_instance_new(context, graph);
        for (size_t i = 0; i < RUNS; i++) {
            nnref_result *actual = run(s, instance, i);
            if (!are_same(expected[i], actual))
                fail_msg("%s, seed %" PRIu64 ", level %" PRId64 ": run %zu differs", s->op, t->seed, level, i + 1);
            nnref_result_free(actual);
        }
        has_kernel &= instance->memo.nodes && nnref_has_prepared_kernel(&instance->memo.nodes[0]);
        nnref_instance_free(instance);
    }
    counts->legal += expected[RUNS - 1]->status == NNREF_OK;
    counts->with_kernel += has_kernel;
    for (size_t i = 0; i < RUNS; i++)
        nnref_result_free(expected[i]);
    nnref_context_free(context);
    nnref_graph_free(graph);
    trial_end(t);
}

static void add_choice(trial *t, subject *s, const char *name, const char *const *choices, int64_t count)
{
    s->attrs[s->n_attrs++] = (nnref_attr){name, NNREF_ATTR_STRING, 1, &choices[trial_between(t, 0, count - 1)]};
}

/* The generator leaves these attributes out. */
static void add_litert_attrs(trial *t, subject *s)
{
    static const char *const kernels[] = {"REFERENCE", "OPTIMIZED", "XNNPACK", "MICRO"};
    static const char *const activations[] = {"NONE", "RELU", "RELU_N1_TO_1", "RELU6"};

    if (nnref_op_field(nnref_op_find(s->op), "kernels"))
        add_choice(t, s, "kernels", kernels, NNREF_COUNT(kernels));
    if (nnref_op_field(nnref_op_find(s->op), "fused_activation"))
        add_choice(t, s, "fused_activation", activations, NNREF_COUNT(activations));
}

static bool take_call(trial *t, const nnref_call *call, subject *s)
{
    const nnref_port *ports = nnref_op_find(call->op)->signature.inputs, *port = NULL;

    if (call->n_inputs > MOST_TENSORS || call->n_outputs > MOST_TENSORS || call->n_attrs + 2 > MOST_ATTRS)
        return false;
    *s = (subject){call->op, .n_attrs = call->n_attrs, .n_inputs = call->n_inputs, .n_outputs = call->n_outputs};
    for (size_t i = 0; i < call->n_attrs; i++)
        s->attrs[i] = call->attrs[i];
    for (size_t i = 0; i < call->n_outputs; i++)
        s->outputs[i] = call->outputs[i];
    for (size_t i = 0; i < call->n_inputs; i++) {
        s->inputs[i] = call->inputs[i];
        port = nnref_port_find(ports, call->inputs[i].name, port);
        s->varies[i] = i == 0 || trial_one_in(t, port && port->flags & NNREF_PORT_PARAMETER ? 30 : 4);
    }
    if (trial_one_in(t, 2))
        add_litert_attrs(t, s);
    return true;
}

static tally try_generated(const nnref_op *op, uint64_t count)
{
    nnref_generator *generator = NULL;
    tally counts = {0};
    subject s;

    assert_int_equal(nnref_generator_new(NULL, &(nnref_suite){sizeof(nnref_suite), op->name}, &generator), NNREF_OK);
    for (uint64_t i = 0; i < count && !nnref_generator_obstacle(generator); i++) {
        nnref_sample *sample = NULL;
        trial t = trial_begin(i);
        nnref_generate(generator, i, &sample);
        if (sample && sample->call && sample->expect == NNREF_VALID && take_call(&t, sample->call, &s))
            expect_plain_results(&t, &s, &counts);
        nnref_sample_free(sample);
    }
    nnref_generator_free(generator);
    return counts;
}

/* The generator's layers are mostly floats with the channels first, so those have trials of their own. */
static void generated_cases_agree(void **state)
{
    const nnref_op *op = NULL;
    int legal = 0;

    (void)state;
    for (size_t i = 0; (op = nnref_op_at(i)) != NULL; i++) {
        bool needs_kernel = op->prepare && !nnref_op_is(op, NNREF_SUM);
        tally counts = try_generated(op, needs_kernel ? 20 : TRIAL_COUNT(4));
        if (needs_kernel && !counts.with_kernel)
            fail_msg("%s is never prepared", op->name);
        legal += counts.legal;
    }
    assert_true(legal > TRIAL_COUNT(500));
}

/* The values that a layer's tensors and attributes point to. */
typedef struct layer {
    subject s;
    int64_t shapes[16][5], ints[8][6];
    size_t n_shapes, n_ints;
} layer;

static nnref_tensor *add_input(trial *t, layer *l, const char *name, nnref_dtype dtype, int32_t rank,
                               const int64_t *shape, int64_t most)
{
    nnref_tensor *tensor = &l->s.inputs[l->s.n_inputs++];

    *tensor = (nnref_tensor){name, dtype, rank, memcpy(l->shapes[l->n_shapes++], shape, (size_t)rank * sizeof *shape)};
    nnref_view values = trial_input(t, dtype, nnref_tensor_count(tensor), most);
    tensor->data = values.data;
    tensor->bytes = nnref_view_bytes(&values);
    return tensor;
}

static void add_ints(layer *l, const char *name, const int64_t *values, size_t count)
{
    l->s.attrs[l->s.n_attrs++] =
        (nnref_attr){name, NNREF_ATTR_INT, count, memcpy(l->ints[l->n_ints++], values, count * sizeof *values)};
}

/* Powers of two give ties. */
static void add_scales(trial *t, layer *l, const char *name, int64_t count, int exponent)
{
    nnref_tensor *scales = add_input(t, l, name, NNREF_FP32, 1, &count, 0);
    bool are_powers = trial_one_in(t, 2);

    for (int64_t i = 0; i < count; i++)
        nnref_tensor_set(scales, i, ldexp(are_powers ? 1 : (double)trial_between(t, 500, 2000) / 1000, exponent));
}

static void add_zp(trial *t, layer *l, const char *name, nnref_dtype dtype)
{
    nnref_tensor *zp = add_input(t, l, name, dtype, 1, &(int64_t){1}, UINT8_MAX);

    if (trial_one_in(t, 2))
        nnref_tensor_set_int(zp, 0, TRIAL_PICK(t, 0, nnref_dtypes[dtype].min));
}

/* `gain` is about the exponent of the results over the first input's scale. */
static void finish_layer(trial *t, layer *l, bool is_add, int gain, tally *counts)
{
    nnref_dtype dtype = l->s.inputs[0].dtype;

    add_scales(t, l, is_add ? "input1_scale" : "input_scale", 1, -4);
    add_zp(t, l, is_add ? "input1_zp" : "input_zp", dtype);
    add_scales(t, l, "output_scale", 1, gain - 4);
    add_zp(t, l, "output_zp", dtype);
    add_litert_attrs(t, &l->s);
    l->s.outputs[l->s.n_outputs++] = (nnref_tensor){"output", dtype, NNREF_UNKNOWN};
    l->s.varies[0] = true;
    expect_plain_results(t, &l->s, counts);
}

/* Small sums may be scaled up, and large ones may be too large for that. */
static void finish_product(trial *t, layer *l, int64_t channels, tally *counts)
{
    nnref_dtype dtype = l->s.inputs[0].dtype;

    if (!trial_one_in(t, 4))
        add_input(t, l, "bias", NNREF_INT32, 1, &channels, TRIAL_PICK(t, 100, 10000, 10000, 1 << 30));
    add_scales(t, l, "weight_scale", trial_one_in(t, 3) ? 1 : channels, 0);
    if (trial_one_in(t, 20))
        add_input(t, l, "weight_zp", dtype, 1, &channels, 1);
    else if (dtype == NNREF_UINT8 || trial_one_in(t, 5))
        add_zp(t, l, "weight_zp", dtype);
    if (trial_one_in(t, 10))
        l->s.varies[trial_between(t, 1, (int64_t)l->s.n_inputs - 1)] = true;
    finish_layer(t, l, false, (int)trial_between(t, -2, 12), counts);
}

static nnref_dtype byte_type(trial *t)
{
    return trial_one_in(t, 4) ? NNREF_UINT8 : NNREF_INT8;
}

static int64_t channel_count(trial *t)
{
    return trial_one_in(t, 3) ? TRIAL_PICK(t, 1, 3, 16, 32, 64) : trial_between(t, 1, t->large ? 150 : 70);
}

/* Adds the input and its windows, and gives the kernel's sizes. Returns the number of spatial axes. */
static int32_t add_windows(trial *t, layer *l, int64_t channels, bool has_pads, int64_t *kernel)
{
    int32_t axes = (int32_t)TRIAL_PICK(t, 1, 2, 2, 2, 3);
    int64_t shape[5] = {TRIAL_PICK(t, 1, 1, 2)}, stride[3], dilation[3], pad[3][2];
    static const char *const nhwc[] = {"NHWC"};

    for (int32_t i = 0; i < axes; i++) {
        kernel[i] = trial_between(t, 1, axes == 1 ? 10 : 5 - axes);
        stride[i] = TRIAL_PICK(t, 1, 1, 2, 3);
        dilation[i] = TRIAL_PICK(t, 1, 1, 1, 2);
        pad[i][0] = has_pads ? trial_between(t, 0, 2) : 0;
        pad[i][1] = has_pads ? trial_between(t, 0, 2) : 0;
        shape[i + 1] = nnref_max((kernel[i] - 1) * dilation[i] + 1 - pad[i][0] - pad[i][1], 1) +
                       trial_between(t, 0, (t->large ? 40 : 12) / axes / axes + 1);
    }
    shape[axes + 1] = channels;
    add_input(t, l, "input", byte_type(t), axes + 2, shape, TRIAL_PICK(t, 3, UINT8_MAX));
    add_choice(t, &l->s, "layout", nhwc, 1);
    add_ints(l, "stride", stride, (size_t)axes);
    add_ints(l, "dilation", dilation, (size_t)axes);
    add_ints(l, "pad", (const int64_t *)pad, 2 * (size_t)axes);
    return axes;
}

static void try_conv(trial *t, tally *counts)
{
    static const char *const layouts[] = {"OHWI", "IHWO"};
    layer l = {{"nn.conv"}};
    bool is_depthwise = trial_one_in(t, 3);
    int64_t channels = is_depthwise || trial_one_in(t, 3) ? channel_count(t) : trial_between(t, 1, 9), shape[5];
    int64_t outputs = is_depthwise && channels > 1 ? channels * TRIAL_PICK(t, 1, 1, 1, 1, 2) : channel_count(t);
    int32_t axes = add_windows(t, &l, channels, !trial_one_in(t, 3), shape + 1);

    shape[0] = is_depthwise ? 1 : outputs;
    shape[axes + 1] = is_depthwise ? outputs : channels;
    add_input(t, &l, "weight", l.s.inputs[0].dtype, axes + 2, shape, TRIAL_PICK(t, 2, UINT8_MAX));
    add_choice(t, &l.s, "weight_layout", &layouts[is_depthwise], 1);
    add_ints(&l, "groups", &(int64_t){is_depthwise ? channels : 1}, 1);
    finish_product(t, &l, outputs, counts);
}

static void try_fully_connected(trial *t, tally *counts)
{
    layer l = {{"nn.fully_connected"}};
    int64_t rows = trial_one_in(t, 2) ? 1 : trial_between(t, 2, 60), inner = channel_count(t),
            outputs = channel_count(t);

    add_input(t, &l, "input", byte_type(t), 2, (int64_t[]){rows, inner}, TRIAL_PICK(t, 3, UINT8_MAX));
    add_input(t, &l, "weight", l.s.inputs[0].dtype, 2, (int64_t[]){outputs, inner}, TRIAL_PICK(t, 2, UINT8_MAX));
    finish_product(t, &l, outputs, counts);
}

static void try_pool(trial *t, tally *counts)
{
    static const char *const kinds[] = {"AVERAGE", "AVERAGE", "AVERAGE", "MAX"};
    layer l = {{"nn.pool"}};
    int64_t kernel[3];
    int32_t axes = add_windows(t, &l, channel_count(t), trial_one_in(t, 5), kernel);

    add_ints(&l, "kernel", kernel, (size_t)axes);
    add_choice(t, &l.s, "kind", kinds, NNREF_COUNT(kinds));
    finish_layer(t, &l, false, 0, counts);
}

/* In fp64, 49 times the reciprocal of 98 is below one half. */
static void try_tied_average(trial *t, tally *counts)
{
    layer l = {{"nn.pool",
                {NNREF_STRING("kind", "AVERAGE"), NNREF_STRING("layout", "NHWC"), NNREF_INTS("global", true)},
                .n_attrs = 3}};

    add_input(t, &l, "input", NNREF_UINT8, 4, (int64_t[]){1, 7, 14, 64}, 1);
    finish_layer(t, &l, false, 0, counts);
}

/* A term's own roundings show in a very fine output: if the other term is 0, or nearly cancels it. */
static void try_fine_sum(trial *t, tally *counts)
{
    layer l = {{"nn.sub", .varies = {true, true}}};
    int64_t count = 256;
    bool cancels = trial_one_in(t, 2);
    const nnref_tensor *first = add_input(t, &l, "input1", NNREF_INT8, 1, &count, cancels ? INT8_MAX : 0);
    nnref_tensor *second = add_input(t, &l, "input2", NNREF_INT8, 1, &count, INT8_MAX);

    add_scales(t, &l, "input2_scale", 1, (int)trial_between(t, -26, -18));
    if (cancels) {
        second->data = first->data;
        nnref_tensor_set(second + 1, 0, 0x1p-4 - ldexp((double)trial_between(t, 1, 31), -28));
    }
    finish_layer(t, &l, true, -19, counts);
}

static void try_sum(trial *t, tally *counts)
{
    layer l = {{trial_one_in(t, 2) ? "nn.add" : "nn.sub"}};
    int64_t count = trial_between(t, 1, 700);
    nnref_dtype dtype = byte_type(t);
    int exponent = (int)(trial_one_in(t, 4) ? trial_between(t, -35, 35) : trial_between(t, -3, 3));

    add_input(t, &l, "input1", dtype, 1, &count, UINT8_MAX);
    add_input(t, &l, "input2", dtype, 1, &count, UINT8_MAX);
    add_scales(t, &l, "input2_scale", 1, exponent - 4);
    add_zp(t, &l, "input2_zp", dtype);
    l.s.varies[1] = trial_one_in(t, 2);
    finish_layer(t, &l, true, (int)(nnref_max(exponent, 0) + trial_between(t, -18, 2) / TRIAL_PICK(t, 1, 8)), counts);
}

static void run_trials(void (*try_one)(trial *t, tally *counts), int count, double least_prepared)
{
    tally counts = {0};

    count = TRIAL_COUNT(count);
    for (int seed = 0; seed < count; seed++) {
        trial t = trial_begin((uint64_t)seed);
        try_one(&t, &counts);
    }
    if (counts.legal < count * 0.7 || counts.with_kernel < count * least_prepared)
        fail_msg("of %d trials, %d are legal and %d prepared", count, counts.legal, counts.with_kernel);
}

static void convolutions_agree(void **state)
{
    (void)state;
    run_trials(try_conv, 600, 0.4);
}

static void fully_connected_layers_agree(void **state)
{
    (void)state;
    run_trials(try_fully_connected, 300, 0.5);
}

static void pools_agree(void **state)
{
    (void)state;
    run_trials(try_pool, 300, 0.3);
    run_trials(try_tied_average, 10, 1);
}

static void sums_agree(void **state)
{
    (void)state;
    run_trials(try_sum, 300, 0);
    run_trials(try_fine_sum, 200, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(generated_cases_agree), cmocka_unit_test(convolutions_agree),
                                       cmocka_unit_test(fully_connected_layers_agree), cmocka_unit_test(pools_agree),
                                       cmocka_unit_test(sums_agree)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
