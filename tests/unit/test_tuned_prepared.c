/* LiteRT's layers of bytes, on their prepared and vectorized kernels. */
#include "prepared_support.h"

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
    subject_add_litert_attrs(t, &l->s);
    l->s.outputs[l->s.n_outputs++] = (nnref_tensor){"output", dtype, NNREF_UNKNOWN};
    l->s.varies[0] = true;
    prepared_agree(t, &l->s, counts);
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
    subject_add_choice(t, &l->s, "layout", nhwc, 1);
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
    subject_add_choice(t, &l.s, "weight_layout", &layouts[is_depthwise], 1);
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

/* Has work for several threads. */
static void try_large_layer(trial *t, tally *counts)
{
    layer l = {{"nn.fully_connected"}};
    int64_t rows = trial_between(t, 100, 200), inner = 200, outputs = trial_between(t, 120, 150);

    add_input(t, &l, "input", NNREF_INT8, 2, (int64_t[]){rows, inner}, UINT8_MAX);
    add_input(t, &l, "weight", NNREF_INT8, 2, (int64_t[]){outputs, inner}, 2);
    add_scales(t, &l, "weight_scale", outputs, 0);
    finish_layer(t, &l, false, 5, counts);
}

static void try_pool(trial *t, tally *counts)
{
    static const char *const kinds[] = {"AVERAGE", "AVERAGE", "AVERAGE", "MAX"};
    layer l = {{"nn.pool"}};
    int64_t kernel[3];
    int32_t axes = add_windows(t, &l, channel_count(t), trial_one_in(t, 5), kernel);

    add_ints(&l, "kernel", kernel, (size_t)axes);
    subject_add_choice(t, &l.s, "kind", kinds, NNREF_COUNT(kinds));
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
    run_trials(try_large_layer, 2, 1);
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
    const struct CMUnitTest tests[] = {cmocka_unit_test(convolutions_agree),
                                       cmocka_unit_test(fully_connected_layers_agree), cmocka_unit_test(pools_agree),
                                       cmocka_unit_test(sums_agree)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
