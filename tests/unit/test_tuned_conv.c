/* The tuned convolution against the plain one, over every layout and type that the shared geometry allows. */
#include "core/kept.h"
#include "families/window.h"
#include "tuned_support.h"

typedef struct types {
    nnref_dtype input, weight, acc, output;
} types;

static const types rows[] = {
    {NNREF_FP32, NNREF_FP32, NNREF_FP32, NNREF_FP32},
    {NNREF_FP64, NNREF_FP64, NNREF_FP64, NNREF_FP64},
    {NNREF_FP16, NNREF_FP16, NNREF_FP16, NNREF_FP16},
    {NNREF_FP16, NNREF_FP16, NNREF_FP32, NNREF_FP16},
    {NNREF_FP16, NNREF_FP16, NNREF_FP32, NNREF_FP32},
    {NNREF_BF16, NNREF_BF16, NNREF_FP32, NNREF_BF16},
    {NNREF_BF16, NNREF_BF16, NNREF_BF16, NNREF_BF16},
    {NNREF_FP8E5M2, NNREF_BF16, NNREF_BF16, NNREF_BF16},
    {NNREF_FP8E4M3, NNREF_FP8E4M3, NNREF_FP16, NNREF_FP16},
    {NNREF_FP8E5M2, NNREF_FP8E5M2, NNREF_FP16, NNREF_FP16},
    {NNREF_FP32, NNREF_FP32, NNREF_FP64, NNREF_FP32},
    {NNREF_INT8, NNREF_INT8, NNREF_INT32, NNREF_INT32},
    {NNREF_INT8, NNREF_INT4, NNREF_INT32, NNREF_INT32},
    {NNREF_UINT8, NNREF_INT8, NNREF_INT32, NNREF_INT32},
    {NNREF_UINT8, NNREF_UINT8, NNREF_INT32, NNREF_INT32},
    {NNREF_INT16, NNREF_INT8, NNREF_INT48, NNREF_INT48},
    {NNREF_INT16, NNREF_INT16, NNREF_INT48, NNREF_INT48},
    {NNREF_BF16, NNREF_BF16, NNREF_FP64, NNREF_FP64},
    {NNREF_FP32, NNREF_FP16, NNREF_FP64, NNREF_FP64},
    {NNREF_FP8E4M3FNUZ, NNREF_FP8E5M2FNUZ, NNREF_FP32, NNREF_FP32},
};

static bool convolve(const nnref_args *x, const void *conv)
{
    return x->tuned ? x->tuned->conv(x, conv) : nnref_convolve(x, conv) == NNREF_OK;
}

/* Lays out the axes that `order` names, outermost first: n batch, g group, c channel, s the spatial ones. */
static int64_t lay_out(nnref_layout *at, const char *order, int64_t n, int64_t g, int64_t c, const int64_t *sizes)
{
    int64_t count = 1;

    for (size_t i = strlen(order); i-- > 0;) {
        for (int axis = NNREF_AXES - 1; order[i] == 's' && axis >= 0; count *= sizes[axis--])
            at->axis[axis] = count;
        if (order[i] != 's')
            *(order[i] == 'n' ? &at->batch : order[i] == 'g' ? &at->group : &at->channel) = count;
        count *= order[i] == 'n' ? n : order[i] == 'g' ? g : order[i] == 'c' ? c : 1;
    }
    return count;
}

static int64_t zero_point(trial *t, nnref_dtype dtype)
{
    return trial_between(t, nnref_dtypes[dtype].min, nnref_dtypes[dtype].max);
}

static void add_operands(trial *t, nnref_conv *c, const types *row)
{
    static const char *const data_orders[] = {"nsgc", "nsgc", "ngcs", "gnsc"};
    static const char *const weight_orders[] = {"gnsc", "scgn", "gncs", "gscn", "gcns"};
    int64_t in[NNREF_AXES], out[NNREF_AXES], kernel[NNREF_AXES];

    for (int i = 0; i < NNREF_AXES; i++) {
        in[i] = c->axis[i].in;
        out[i] = c->axis[i].out;
        kernel[i] = c->axis[i].kernel;
    }
    int64_t count = lay_out(&c->input_at, data_orders[trial_between(t, 0, 3)], c->batch, c->groups, c->in_channels, in);
    c->input = trial_input(t, row->input, count, INT16_MAX);
    count = lay_out(&c->weight_at, weight_orders[trial_between(t, 0, 4)], c->out_channels, c->groups, c->in_channels,
                    kernel);
    c->weight = trial_input(t, row->weight, count, INT16_MAX);
    count = lay_out(&c->output_at, data_orders[trial_between(t, 0, 3)], c->batch, c->groups, c->out_channels, out);
    c->output = trial_output(t, row->output, count);
    if (!trial_one_in(t, 4))
        c->bias = trial_input(t, row->output, trial_one_in(t, 4) ? 1 : c->groups * c->out_channels, 1 << 20);
    c->input_zp = zero_point(t, row->input);
    c->weight_zp = trial_one_in(t, 3) ? zero_point(t, row->weight) : row->weight == NNREF_UINT8 ? 128 : 0;
    c->acc_t = row->acc;
}

static nnref_conv random_conv(trial *t)
{
    nnref_conv c = {.batch = TRIAL_PICK(t, 1, 1, 2), .groups = TRIAL_PICK(t, 1, 1, 1, 2, 5, 16, 35)};
    bool transposed = trial_one_in(t, 3);

    c.in_channels = c.groups > 4 ? TRIAL_PICK(t, 1, 1, 1, 2, 3) : TRIAL_PICK(t, 1, 2, 3, 8, 19);
    c.out_channels = c.groups > 4 ? TRIAL_PICK(t, 1, 1, 1, 2, 3, 5) : TRIAL_PICK(t, 1, 3, 8, 16, 37);
    c.axis[0] = trial_axis(t, TRIAL_PICK(t, 1, 1, 1, 2), transposed);
    c.axis[1] = trial_axis(t, TRIAL_PICK(t, 1, 4), transposed);
    c.axis[2] = trial_axis(t, 11, transposed);
    return c;
}

static void agree(trial *t, const nnref_conv *c, trial_counts *counts)
{
    trial_agree(t, (nnref_args){0}, &c->output, convolve, c, counts);
}

static void every_geometry_and_type(void **state)
{
    trial_counts counts = {0};

    (void)state;
    for (uint64_t seed = 0; seed < TRIAL_COUNT(100) * NNREF_COUNT(rows); seed++) {
        trial t = trial_begin(seed);
        nnref_conv c = random_conv(&t);
        add_operands(&t, &c, &rows[seed % NNREF_COUNT(rows)]);
        agree(&t, &c, &counts);
    }
    assert_int_equal(counts.declined, 0);
    assert_true(counts.faulty > 0); /* a bias at the end of its type */
}

static bool convolve_with_fma(const nnref_args *x, const void *conv)
{
    nnref_context *context = nnref_context_new(x->job->context);
    const nnref_context *usual = x->job->context;

    assert_int_equal(nnref_context_set_string(context, "arithmetic", "fma"), NNREF_OK);
    x->job->context = context;
    nnref_status status = nnref_convolve(x, conv);
    x->job->context = usual;
    nnref_context_free(context);
    return status == NNREF_OK;
}

/* The plain kernel is here the model of a device. Special values make the tuned one stand back. */
static void the_arithmetic_fma(void **state)
{
    trial_counts counts = {0};

    (void)state;
    for (uint64_t seed = 0; seed < TRIAL_COUNT(300); seed++) {
        trial t = trial_begin(seed);
        nnref_dtype in_t = (nnref_dtype)TRIAL_PICK(&t, NNREF_FP32, NNREF_FP32, NNREF_BF16);
        nnref_conv c = random_conv(&t);
        add_operands(&t, &c, &(types){in_t, in_t, NNREF_FP32, NNREF_FP32});
        for (int k = 0; k < 2 && seed % 8 == 0; k++) { /* sums that underflow to -0 */
            const nnref_view *operand = k ? &c.weight : &c.input;
            for (int64_t i = 0; i < operand->count; i++)
                nnref_store(operand, i, nnref_real(ldexp(nnref_load(operand, i).f, -90)));
        }
        trial_agree(&t, (nnref_args){.in_t = in_t, .declared_acc_t = NNREF_FP32}, &c.output, convolve_with_fma, &c,
                    &counts);
    }
    assert_int_equal(counts.declined, 0);
}

static nnref_conv product(int64_t pixels, int64_t in_channels, int64_t out_channels)
{
    nnref_conv c = {{NNREF_UNIT_AXIS, NNREF_UNIT_AXIS, NNREF_UNIT_AXIS}, 1, 1, in_channels, out_channels};

    c.axis[2].in = c.axis[2].out = pixels;
    return c;
}

static void several_blocks_of_weights(void **state)
{
    trial_counts counts = {0};

    (void)state;
    for (uint64_t seed = 0; seed < TRIAL_COUNT(3) * NNREF_COUNT(rows); seed++) {
        trial t = trial_begin(seed);
        nnref_conv c = product(TRIAL_PICK(&t, 1, 2, 8, 13), trial_between(&t, 1100, 1110), trial_between(&t, 70, 140));
        c.axis[2].pad = trial_one_in(&t, 4);
        add_operands(&t, &c, &rows[seed % NNREF_COUNT(rows)]);
        agree(&t, &c, &counts);
    }
    assert_int_equal(counts.declined, 0);
}

typedef struct scaled_conv {
    nnref_conv conv;
    nnref_requantizer requantizer;
    int *as_one; /* counts the runs in which the sums were scaled on the way */
} scaled_conv;

static bool convolve_and_scale(const nnref_args *x, const void *subject)
{
    const scaled_conv *c = subject;
    nnref_scaler scaler = {x, &c->requantizer};
    nnref_args summing = {x->job, .out = &c->conv.output, .n_out = 1, .scaler = &scaler, .tuned = x->tuned};

    if (!convolve(&summing, &c->conv))
        return false;
    *c->as_one += scaler.is_done;
    if (!scaler.is_done)
        trial_requantize(x, &c->requantizer);
    return true;
}

/* The channels are all of the convolution's, or those of a group, or there is only one. */
static void sums_that_are_scaled_on_the_way(void **state)
{
    static const nnref_rounding roundings[] = {{NNREF_REQUANTIZE_FLOAT},
                                               {NNREF_REQUANTIZE_SINGLE},
                                               {NNREF_REQUANTIZE_DOUBLE},
                                               {NNREF_REQUANTIZE_DOUBLE, NNREF_TIES_UP}};
    trial_counts counts = {0};
    double multipliers[35 * 37];
    int as_one = 0;

    (void)state;
    for (uint64_t seed = 0; seed < TRIAL_COUNT(400); seed++) {
        trial t = trial_begin(seed);
        nnref_dtype out_t = (nnref_dtype)TRIAL_PICK(&t, NNREF_INT8, NNREF_INT8, NNREF_UINT8, NNREF_INT16, NNREF_INT4);
        scaled_conv c = {seed % 16 ? random_conv(&t) : product(13, 1100, 160), .as_one = &as_one};
        add_operands(&t, &c.conv, &(types){NNREF_INT8, NNREF_INT8, NNREF_INT32, NNREF_INT32});
        int64_t each = c.conv.out_channels, stride = c.conv.output_at.channel;
        int64_t all = c.conv.output_at.group == each * stride ? c.conv.groups * each : each;
        c.requantizer = (nnref_requantizer){c.conv.output,
                                            multipliers,
                                            TRIAL_PICK(&t, 1, each, all, all),
                                            stride,
                                            roundings[trial_between(&t, 0, 3)],
                                            trial_one_in(&t, 5)};
        int exponent = (int)TRIAL_PICK(&t, -2, -9, -12, -12);
        for (int64_t i = 0; i < c.requantizer.channels; i++)
            multipliers[i] = ldexp((double)TRIAL_PICK(&t, 256, 384, trial_between(&t, 1, 511)), exponent - 8);
        nnref_quant q = {.zp = trial_input(&t, out_t, 1, 128)};
        nnref_view out = trial_output(&t, out_t, c.conv.output.count);
        trial_agree(&t, (nnref_args){.out = &out, .n_out = 1, .out_quant = &q}, &out, convolve_and_scale, &c, &counts);
    }
    assert_int_equal(counts.declined, 0);
    assert_true(as_one > counts.taken / 2);
}

/* The second run has only the weights that the first one kept. */
static bool convolve_twice(const nnref_args *x, const void *conv)
{
    const nnref_view *weight = &((const nnref_conv *)conv)->weight;
    double room = 1e9;
    nnref_kept kept = {weight, 1, &room};
    char *bytes = weight->data;

    if (!x->tuned)
        return convolve(x, conv);
    x->job->kept = &kept;
    bool taken = convolve(x, conv);
    assert_non_null(kept.latest);
    for (int turn = 0; turn < 2; turn++) {
        for (size_t i = 0; i < nnref_view_bytes(weight); i++)
            bytes[i] ^= 1;
        taken = taken && (turn > 0 || convolve(x, conv));
    }
    x->job->kept = NULL;
    nnref_kept_free(&kept, &x->job->context->allocator);
    return taken;
}

static void kept_weights(void **state)
{
    trial_counts counts = {0};

    (void)state;
    for (uint64_t seed = 0; seed < NNREF_COUNT(rows); seed++) {
        trial t = trial_begin(seed);
        nnref_conv c = product(13, seed % 2 ? 1030 : 9, trial_between(&t, 33, 70));
        c.axis[2].kernel = seed % 2 ? 1 : 3;
        c.groups = seed % 2 ? 1 : 2;
        add_operands(&t, &c, &rows[seed]);
        trial_agree(&t, (nnref_args){0}, &c.output, convolve_twice, &c, &counts);
    }
    assert_int_equal(counts.declined, 0);
}

/* Weights of shape [K, N] are read in place, if their type and their number suit. */
static void few_rows_of_wide_weights(void **state)
{
    trial_counts counts = {0};

    (void)state;
    for (uint64_t seed = 0; seed < NNREF_COUNT(rows); seed++) {
        trial t = trial_begin(seed);
        nnref_conv c = product(TRIAL_PICK(&t, 1, 2, 5), 19, seed % 3 ? 4160 : 4161);
        add_operands(&t, &c, &rows[seed]);
        c.weight_at = (nnref_layout){.batch = 1, .channel = c.out_channels};
        agree(&t, &c, &counts);
    }
    assert_int_equal(counts.declined, 0);
}

static void several_bands_of_pixels(void **state)
{
    trial_counts counts = {0};
    trial t = trial_begin(1);
    nnref_conv c = product(545, 1030, 1);

    (void)state;
    add_operands(&t, &c, &rows[0]);
    agree(&t, &c, &counts);
    assert_int_equal(counts.taken, 1);
}

/* Each output is first[0] * first[1] + a * b. A fused multiply-add would give another result in every row here, since a
 * * b has one digit too many, overflows, or is rounded to a subnormal. Only the last pixel and the last channel meet
 * them. */
static void products_that_are_not_exact(void **state)
{
    static const struct {
        nnref_dtype operand_t, acc_t;
        double first[2], a, b;
    } cases[] = {
        {NNREF_FP32, NNREF_FP32, {-1, 2}, 0x1.fffp0, 0x1.ffep0},
        {NNREF_BF16, NNREF_FP32, {-0x1p63, 0x1.8p63}, 0x1.8p64, 0x1.8p63},
        {NNREF_BF16, NNREF_FP32, {0x1p-63, 0x1p-86}, 0x1p-63, 0x1p-87},
        {NNREF_FP64, NNREF_FP64, {-1, 2}, 0x1.ffffffcp0, 0x1.ffffffcp0},
        {NNREF_FP64, NNREF_FP64, {-0x1p511, 0x1.8p511}, 0x1.8p512, 0x1.8p511},
        {NNREF_FP64, NNREF_FP64, {0x1p-511, 0x1p-563}, 0x1p-511, 0x1p-564},
    };
    enum { PIXELS = 21, CHANNELS = 19 };
    trial_counts counts = {0};

    (void)state;
    for (size_t i = 0; i < 2 * NNREF_COUNT(cases); i++) {
        const double *first = cases[i / 2].first, last[] = {cases[i / 2].a, cases[i / 2].b};
        nnref_dtype operand_t = cases[i / 2].operand_t, acc_t = cases[i / 2].acc_t;
        double sum = first[0] * first[1];
        assert_true(nnref_round(acc_t, fma(last[0], last[1], sum)) !=
                    nnref_round(acc_t, sum + nnref_round(acc_t, last[0] * last[1])));
        trial t = trial_begin(i);
        nnref_conv c = product(PIXELS, 2, CHANNELS);
        const nnref_view operands[] = {trial_input(&t, operand_t, INT64_C(2) * PIXELS, 0),
                                       trial_input(&t, operand_t, INT64_C(2) * CHANNELS, 0)};
        c.input = operands[0];
        c.weight = operands[1];
        c.output = trial_output(&t, acc_t, (int64_t)PIXELS * CHANNELS);
        c.input_at = nnref_channels_last(1, 2, 1, 1, PIXELS);
        c.weight_at = (nnref_layout){.batch = 2, .channel = 1};
        c.output_at = nnref_channels_last(1, CHANNELS, 1, 1, PIXELS);
        c.acc_t = acc_t;
        for (size_t k = 0; k < 2; k++) {
            const nnref_view *operand = &operands[k != i % 2];
            for (int64_t j = 0; j < operand->count - 2; j++)
                nnref_store(operand, j, nnref_real(1));
            nnref_store(operand, operand->count - 2, nnref_real(first[k]));
            nnref_store(operand, operand->count - 1, nnref_real(last[k]));
        }
        agree(&t, &c, &counts);
    }
    assert_int_equal(counts.declined, 0);
}

/* 33,026 products of 255 * 255 pass int32. The bias brings the sum back, so only a partial sum overflows. */
static void a_partial_sum_that_overflows(void **state)
{
    static const int64_t lengths[] = {33025, 33026};
    trial_counts counts = {0};

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(lengths); i++) {
        trial t = trial_begin(i);
        nnref_conv c = product(1, lengths[i], 1);
        add_operands(&t, &c, &(types){NNREF_INT8, NNREF_INT8, NNREF_INT32, NNREF_INT32});
        nnref_view bias = trial_input(&t, NNREF_INT32, 1, 0);
        nnref_store(&bias, 0, nnref_int(-100000));
        c.bias = bias;
        c.input_zp = c.weight_zp = -128;
        /* NOLINTBEGIN(clang-analyzer-core.NonNullParamChecker): it misses that add_operands() set these */
        memset(c.input.data, 127, (size_t)lengths[i]);
        memset(c.weight.data, 127, (size_t)lengths[i]);
        /* NOLINTEND(clang-analyzer-core.NonNullParamChecker) */
        agree(&t, &c, &counts);
    }
    assert_int_equal(counts.taken, 1);
    assert_int_equal(counts.faulty, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_geometry_and_type),
        cmocka_unit_test(several_blocks_of_weights),
        cmocka_unit_test(sums_that_are_scaled_on_the_way),
        cmocka_unit_test(the_arithmetic_fma),
        cmocka_unit_test(kept_weights),
        cmocka_unit_test(few_rows_of_wide_weights),
        cmocka_unit_test(several_bands_of_pixels),
        cmocka_unit_test(products_that_are_not_exact),
        cmocka_unit_test(a_partial_sum_that_overflows),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
