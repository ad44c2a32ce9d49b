/* The tuned elementwise operators, RESCALE and quantization against the plain ones. */
#include "families/convert.h"
#include "families/elementwise.h"
#include "ops/op.h"
#include "reference/quantized.h"
#include "tuned_support.h"

enum { MOST_AXES = 4, TRIALS = TRIAL_COUNT(24) };

#define FLOATS NNREF_FP16, NNREF_BF16, NNREF_FP32, NNREF_FP64
#define INTEGERS NNREF_INT8, NNREF_INT16, NNREF_INT32

typedef struct function {
    nnref_scalar_fn *scalar;
    size_t n_data;
    nnref_dtype types[12];
    nnref_dtype out_t; /* if not the input's */
} function;

static const function functions[] = {
    {nnref_scalar_add, 2, {FLOATS, INTEGERS}},
    {nnref_scalar_sub, 2, {FLOATS, NNREF_INT32}},
    {nnref_scalar_mul, 2, {FLOATS}},
    {nnref_scalar_mul, 2, {INTEGERS}, NNREF_INT32},
    {nnref_scalar_maximum, 2, {FLOATS, INTEGERS, NNREF_UINT8}},
    {nnref_scalar_minimum, 2, {FLOATS, INTEGERS, NNREF_UINT16}},
    {nnref_scalar_clamp, 1, {FLOATS, INTEGERS}},
    {nnref_scalar_abs, 1, {FLOATS, INTEGERS}},
    {nnref_scalar_and, 2, {INTEGERS, NNREF_BOOL}},
    {nnref_scalar_or, 2, {INTEGERS, NNREF_BOOL}},
    {nnref_scalar_xor, 2, {INTEGERS, NNREF_BOOL}},
    {nnref_scalar_equal, 2, {FLOATS, NNREF_INT32}, NNREF_BOOL},
    {nnref_scalar_greater, 2, {FLOATS, NNREF_INT32}, NNREF_BOOL},
    {nnref_scalar_greater_equal, 2, {FLOATS, NNREF_INT32}, NNREF_BOOL},
    {nnref_scalar_select, 3, {FLOATS, INTEGERS, NNREF_BOOL}},
    {nnref_scalar_exp, 1, {FLOATS}},
    {nnref_scalar_sigmoid, 1, {FLOATS}},
    {nnref_scalar_erf, 1, {FLOATS}},
    {nnref_scalar_gelu, 1, {NNREF_FP32, NNREF_FP32, NNREF_FP16}},
    {nnref_scalar_silu, 1, {NNREF_FP32, NNREF_BF16}},
    {nnref_scalar_nn_div, 2, {FLOATS}},
    {nnref_scalar_nn_pow, 2, {FLOATS}},
    {nnref_scalar_is_nan, 1, {FLOATS, NNREF_FP8E4M3}, NNREF_BOOL},
    {nnref_scalar_rsqrt, 1, {FLOATS, NNREF_FP8E4M3}},
    {nnref_scalar_intdiv, 2, {NNREF_INT32}},
    {nnref_scalar_table, 1, {NNREF_INT8}},
    {nnref_scalar_table, 1, {NNREF_INT16}, NNREF_INT32},
};

static const nnref_dtype cast_types[] = {FLOATS,        INTEGERS,    NNREF_BOOL,  NNREF_FP8E4M3,
                                         NNREF_FP8E5M2, NNREF_UINT8, NNREF_UINT16};

/* What the rows tell the tuned kernels of a function. */
static nnref_function function_of(nnref_scalar_fn *scalar)
{
    for (size_t i = 0; nnref_op_at(i); i++)
        if (nnref_op_at(i)->scalar == scalar)
            return nnref_op_at(i)->function;
    return NNREF_FN_OTHER;
}

static bool map(const nnref_args *x, const void *subject)
{
    (void)subject;
    return x->tuned ? x->tuned->map(x, function_of(x->scalar)) : nnref_plain_map(x) == NNREF_OK;
}

static nnref_view shaped(nnref_view view, int32_t rank, const int64_t *shape)
{
    view.rank = rank;
    view.shape = shape;
    return view;
}

static int64_t count_of(const int64_t *shape, int32_t rank)
{
    return rank > 0 ? shape[0] * count_of(shape + 1, rank - 1) : 1;
}

static void map_agrees(trial *t, nnref_view *in, size_t n_data, const nnref_view *out, nnref_scalar_fn *scalar,
                       trial_counts *counts)
{
    nnref_elementwise_attrs attrs = {{(double)TRIAL_PICK(t, -100, -1, 0), (double)TRIAL_PICK(t, 0, 1, 100),
                                      .nan_mode = (int)TRIAL_PICK(t, NNREF_PROPAGATE, NNREF_IGNORE)},
                                     .alpha = t->seed % 7 == 3 ? 1.702 : 1,
                                     .approximate = (int)(t->seed % 2)};

    if (nnref_is_float(out->dtype) && trial_one_in(t, 3))
        attrs.map.min_val = trial_one_in(t, 2) ? -0.0 : -1e-60;
    trial_agree(t,
                (nnref_args){.attrs = &attrs,
                             .in = in,
                             .out = out,
                             .n_in = 3,
                             .n_out = 1,
                             .n_data = n_data,
                             .in_t = in[0].dtype,
                             .out_t = out->dtype,
                             .acc_t = out->dtype,
                             .scalar = scalar},
                out, map, NULL, counts);
}

static void try_function(uint64_t seed, const function *f, nnref_dtype in_t, nnref_dtype out_t, trial_counts *counts)
{
    trial t = trial_begin(seed);
    int32_t rank = (int32_t)trial_between(&t, 0, MOST_AXES);
    int64_t shape[MOST_AXES], shapes[3][MOST_AXES];
    nnref_view in[3] = {{0}};

    for (int32_t i = 0; i < rank; i++)
        shape[i] = i + 1 < rank ? TRIAL_PICK(&t, 1, 2, 3) : TRIAL_PICK(&t, 1, 3, 64, 131, rank < 3 ? 1100 : 8);
    if (t.large && rank > 1)
        shape[0] = TRIAL_LARGE / count_of(shape + 1, rank - 1);
    for (size_t k = 0; k < f->n_data; k++) {
        int32_t dropped = f->n_data > 1 && trial_one_in(&t, 4) ? (int32_t)trial_between(&t, 0, rank) : 0;
        for (int32_t i = dropped; i < rank; i++)
            shapes[k][i - dropped] = f->n_data > 1 && trial_one_in(&t, 4) ? 1 : shape[i];
        nnref_dtype dtype = f->n_data == 3 && k == 0 ? NNREF_BOOL : in_t;
        in[k] = shaped(trial_input(&t, dtype, count_of(shapes[k], rank - dropped), TRIAL_PICK(&t, 3, 50, 1 << 29)),
                       rank - dropped, shapes[k]);
    }
    if (f->scalar == nnref_scalar_nn_pow && trial_one_in(&t, 2)) {
        in[1] = trial_input(&t, in_t, 1, 0);
        nnref_store(&in[1], 0, nnref_real(2));
    }
    if (f->scalar == nnref_scalar_table)
        in[1] = trial_input(&t, in_t, 513, 10000);
    if (f->scalar == nnref_scalar_mul && in_t == NNREF_INT32)
        in[2] = trial_input(&t, NNREF_INT8, 1, 0);
    if (f->scalar == nnref_scalar_mul && in_t == NNREF_INT32)
        nnref_store(&in[2], 0, nnref_int(TRIAL_PICK(&t, 0, 31)));
    nnref_view out = shaped(trial_output(&t, out_t, count_of(shape, rank)), rank, shape);
    map_agrees(&t, in, f->n_data, &out, f->scalar, counts);
}

static void every_function_and_broadcast(void **state)
{
    trial_counts counts = {0};
    uint64_t seed = 0;

    (void)state;
    for (const function *f = functions; f < functions + NNREF_COUNT(functions); f++)
        for (const nnref_dtype *dtype = f->types; *dtype; dtype++)
            for (int i = 0; i < TRIALS; i++)
                try_function(seed++, f, *dtype, f->out_t ? f->out_t : *dtype, &counts);
    assert_int_equal(counts.declined, 0);
    assert_true(counts.faulty > 0);
}

static void every_cast(void **state)
{
    trial_counts counts = {0};
    uint64_t seed = 0;

    (void)state;
    for (size_t from = 0; from < NNREF_COUNT(cast_types); from++)
        for (size_t to = 0; to < NNREF_COUNT(cast_types); to++)
            for (int i = 0; i < TRIALS / 2; i++)
                try_function(seed++, &(function){nnref_scalar_cast, 1}, cast_types[from], cast_types[to], &counts);
    assert_int_equal(counts.declined, 0);
    assert_true(counts.faulty > 0);
}

/* Every pattern of the top 16 bits, or of all 8, with `low` under it. For an integer result, NaN becomes zero. */
static void sweep(nnref_scalar_fn *scalar, nnref_dtype in_t, nnref_dtype out_t, uint32_t low, trial_counts *counts)
{
    trial t = trial_begin(low);
    size_t size = nnref_dtypes[in_t].size;
    int64_t count = size == 1 ? 1 << 8 : 1 << 16;
    nnref_view input = shaped(trial_output(&t, in_t, count), 1, &count);
    nnref_view out = shaped(trial_output(&t, out_t, count), 1, &count);

    for (int64_t i = 0; i < count; i++) {
        nnref_store_bits(input.data, size, i, size == 4 ? (uint64_t)i << 16 | low : (uint64_t)i);
        if (!nnref_is_float(out_t) && isnan(nnref_load(&input, i).f))
            nnref_store_bits(input.data, size, i, 0);
    }
    map_agrees(&t, (nnref_view[3]){input}, 1, &out, scalar, counts);
}

static void every_exponent_and_tie(void **state)
{
    static const nnref_dtype narrow[] = {NNREF_FP16, NNREF_BF16, NNREF_FP8E4M3, NNREF_FP8E5M2};
    static const uint32_t lows[] = {0, 1, 0x1000, 0x3000, 0x8000, 0xefff, 0xf000, 0xffff};
    trial_counts counts = {0};

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(narrow); i++) {
        sweep(nnref_scalar_cast, narrow[i], NNREF_FP32, 0, &counts);
        for (size_t j = 0; j < NNREF_COUNT(lows); j++)
            sweep(nnref_scalar_cast, NNREF_FP32, narrow[i], lows[j], &counts);
    }
    for (size_t j = 0; j < NNREF_COUNT(lows); j++) {
        sweep(nnref_scalar_cast, NNREF_FP32, j % 2 ? NNREF_INT16 : NNREF_INT32, lows[j], &counts);
        sweep(nnref_scalar_exp, NNREF_FP32, NNREF_FP32, lows[j], &counts);
        sweep(nnref_scalar_sigmoid, NNREF_FP32, NNREF_FP32, lows[j], &counts);
        sweep(nnref_scalar_erf, NNREF_FP32, NNREF_FP32, lows[j], &counts);
        sweep(j < 6 ? nnref_scalar_gelu : nnref_scalar_silu, NNREF_FP32, NNREF_FP32, lows[j], &counts);
    }
    assert_int_equal(counts.declined + counts.faulty, 0);
}

static bool rescale(const nnref_args *x, const void *subject)
{
    (void)subject;
    return x->tuned ? x->tuned->rescale(x) : nnref_plain_rescale(x) == NNREF_OK;
}

static void try_rescale(uint64_t seed, bool scale32, trial_counts *counts)
{
    trial t = trial_begin(seed);
    nnref_dtype in_t = (nnref_dtype)TRIAL_PICK(&t, INTEGERS), out_t = (nnref_dtype)TRIAL_PICK(&t, INTEGERS);
    nnref_rescale_attrs a = {scale32, trial_one_in(&t, 2), in_t != NNREF_INT32 && trial_one_in(&t, 3),
                             out_t != NNREF_INT32 && trial_one_in(&t, 3), (int)trial_between(&t, 0, 2)};
    int64_t channels = TRIAL_PICK(&t, 1, 3, 8, 20, 64, 2500), scales = a.per_channel ? channels : 1;
    int64_t count = channels * trial_between(&t, 1, 1 + (t.large ? 2 * TRIAL_LARGE : 5000) / channels),
            least_shift = trial_between(&t, 2, 40);
    nnref_view in[] = {trial_input(&t, in_t, count, INT64_C(1) << (least_shift - 2)),
                       trial_output(&t, scale32 ? NNREF_INT32 : NNREF_INT16, scales),
                       trial_output(&t, NNREF_INT8, scales),
                       in_t == NNREF_INT32 ? (nnref_view){0} : trial_input(&t, in_t, 1, 128),
                       out_t == NNREF_INT32 ? (nnref_view){0} : trial_input(&t, out_t, 1, 128)};
    nnref_view out = shaped(trial_output(&t, out_t, count), 1, &count);

    for (int64_t i = 0; i < scales; i++) {
        int64_t most = nnref_dtypes[in[1].dtype].max;
        nnref_store(&in[1], i, nnref_int(TRIAL_PICK(&t, most, most / 2 + 1, trial_between(&t, 0, most))));
        nnref_store(&in[2], i, nnref_int(least_shift + TRIAL_PICK(&t, 0, 0, 1, 7, 22)));
    }
    trial_agree(&t,
                (nnref_args){.attrs = &a, .in = in, .out = &out, .n_in = 5, .n_out = 1, .in_t = in_t, .out_t = out_t},
                &out, rescale, NULL, counts);
}

static void every_rescale(void **state)
{
    trial_counts wide = {0}, narrow = {0};

    (void)state;
    for (uint64_t seed = 0; seed < TRIAL_COUNT(1000); seed++)
        try_rescale(seed, seed % 4, seed % 4 ? &wide : &narrow);
    assert_int_equal(wide.declined, 0);
    assert_true(wide.faulty > 0 && wide.taken > wide.faulty && narrow.taken > narrow.declined);
}

static bool requantize(const nnref_args *x, const void *subject)
{
    const nnref_requantizer *r = subject;

    if (x->tuned)
        return x->tuned->requantize(x, r);
    trial_requantize(x, r);
    return true;
}

/* Multipliers of few bits make ties common. */
static void every_requantization(void **state)
{
    static const nnref_rounding roundings[] = {{NNREF_REQUANTIZE_FLOAT},
                                               {NNREF_REQUANTIZE_SINGLE},
                                               {NNREF_REQUANTIZE_DOUBLE},
                                               {NNREF_REQUANTIZE_DOUBLE, NNREF_TIES_UP}};
    trial_counts usual = {0}, special = {0}; /* a sum too large for its shift is left to the plain kernel */
    double multipliers[40];

    (void)state;
    for (uint64_t seed = 0; seed < TRIAL_COUNT(400); seed++) {
        trial t = trial_begin(seed);
        nnref_dtype out_t = (nnref_dtype)TRIAL_PICK(&t, NNREF_INT8, NNREF_UINT8, NNREF_INT16);
        int bits = (int)trial_between(&t, 4, 28);
        nnref_requantizer r = {.multipliers = multipliers,
                               .channels = TRIAL_PICK(&t, 1, 3, 16, 40),
                               .stride = TRIAL_PICK(&t, 1, 1, 49, 2100),
                               .rounding = roundings[seed % 4],
                               .in_fp64 = seed % 5 == 4};
        int64_t count = r.channels * r.stride * trial_between(&t, 1, 1 + 5000 / r.channels / r.stride);
        for (int64_t i = 0; i < r.channels; i++) {
            int64_t mantissa = TRIAL_PICK(&t, INT64_C(1) << 39, INT64_C(3) << 38, (INT64_C(1) << 40) - 1,
                                          trial_between(&t, 0, INT64_C(1) << 40));
            multipliers[i] = ldexp((double)mantissa, (int)TRIAL_PICK(&t, 7, 7, 8, 16, -9) - 40 - bits);
        }
        r.sums = trial_input(&t, NNREF_INT32, count, INT64_C(1) << bits);
        nnref_quant q = {.zp = trial_input(&t, out_t, 1, 128)};
        nnref_view out = trial_output(&t, out_t, count);
        trial_agree(&t, (nnref_args){.out = &out, .n_out = 1, .out_quant = &q}, &out, requantize, &r,
                    t.special ? &special : &usual);
    }
    assert_int_equal(usual.declined, 0);
    assert_true(special.taken > 0);
}

static bool affine(const nnref_args *x, const void *subject)
{
    const nnref_quant *q = subject;
    nnref_split split = nnref_split_at(&x->in[0], ((const nnref_scaling_attrs *)x->attrs)->axis);

    if (x->tuned)
        return x->tuned->affine(x, q, &split);
    return (x->in_t == NNREF_FP32 ? nnref_plain_nn_quantize : nnref_plain_nn_dequantize)(x) == NNREF_OK;
}

static void every_quantization(void **state)
{
    trial_counts usual = {0}, special = {0}; /* a NaN quotient is left to the plain kernel */

    (void)state;
    for (uint64_t seed = 0; seed < TRIAL_COUNT(400); seed++) {
        trial t = trial_begin(seed);
        nnref_dtype dtype = (nnref_dtype)TRIAL_PICK(&t, NNREF_INT4, NNREF_INT8, NNREF_UINT8, NNREF_INT16, NNREF_UINT16);
        nnref_dtype in_t = seed % 2 ? dtype : NNREF_FP32, out_t = seed % 2 ? NNREF_FP32 : dtype;
        int64_t shape[] = {t.large ? 500 : TRIAL_PICK(&t, 1, 2, 9), TRIAL_PICK(&t, 1, 3, 16), TRIAL_PICK(&t, 1, 7, 40)};
        nnref_scaling_attrs a = {trial_between(&t, 0, 2), .precision = NNREF_FP32};
        int64_t scales = trial_one_in(&t, 2) ? 1 : shape[a.axis];
        nnref_quant none = {{0}}, q = {trial_input(&t, NNREF_FP32, scales, 0)};
        if (!trial_one_in(&t, 4))
            q.zp = trial_input(&t, dtype, scales, UINT16_MAX);
        nnref_view in = shaped(trial_input(&t, in_t, count_of(shape, 3), UINT16_MAX), 3, shape);
        nnref_view out = trial_output(&t, out_t, in.count);
        trial_agree(&t,
                    (nnref_args){.attrs = &a,
                                 .in = &in,
                                 .out = &out,
                                 .in_t = in_t,
                                 .out_t = out_t,
                                 .in_quant = seed % 2 ? &q : &none,
                                 .out_quant = seed % 2 ? &none : &q},
                    &out, affine, &q, t.special ? &special : &usual);
    }
    assert_int_equal(usual.declined + usual.faulty + special.faulty, 0);
    assert_true(special.taken > special.declined);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_and_broadcast), cmocka_unit_test(every_cast),
        cmocka_unit_test(every_exponent_and_tie),       cmocka_unit_test(every_rescale),
        cmocka_unit_test(every_requantization),         cmocka_unit_test(every_quantization),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
