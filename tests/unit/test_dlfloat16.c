/* Every cast from dlfloat16, and every rounding boundary of the casts to it. The oracle lists the format's values from
 * its definition, and rounds by searching that list. */
#include <math.h>
#include <string.h>

#include "api_support.h"
#include "vectors.h"

enum { CODES = 1 << 16, SIGN = 0x8000, NINF = 0x7fff };

/* The value of a positive code, as if the lowest and the highest were not special. */
static double magnitude(unsigned code)
{
    return ldexp(1 + (code % 512) / 512.0, (int)(code / 512) - 31);
}

static unsigned slow_encode(double value)
{
    unsigned below = 0, above = NINF;

    while (above - below > 1) {
        unsigned middle = (below + above) / 2;
        *(magnitude(middle) <= fabs(value) ? &below : &above) = middle;
    }
    return (fabs(value) < (magnitude(below) + magnitude(above)) / 2 ? below : above) | (signbit(value) ? SIGN : 0);
}

static void cast(nnref_tensor input, nnref_tensor output)
{
    assert_int_equal(
        nnref_run(NULL, &(nnref_call){sizeof(nnref_call), "nn.cast", NULL, 0, &input, 1, &output, 1}, NULL), NNREF_OK);
}

static void every_code_has_its_value(void **state)
{
    static uint16_t codes[CODES];
    static float values[CODES];

    (void)state;
    for (unsigned code = 0; code < CODES; code++)
        codes[code] = (uint16_t)code;
    cast(*TENSOR("input", NNREF_DLFLOAT16, codes, CODES), *TENSOR("output", NNREF_FP32, values, CODES));
    for (unsigned code = 0; code < CODES; code++) {
        unsigned positive = code % SIGN;
        if (positive == NINF)
            assert_true(isnan(values[code]));
        else
            assert_true(fabs((double)values[code]) == (positive ? magnitude(positive) : 0) &&
                        !signbit(values[code]) == (code < SIGN));
    }
}

/* Rounding reads the top 19 bits of an fp32 value. For each pattern of them, the low 13 are all zeros or all ones. */
static void every_fp32_boundary_rounds_to_the_nearest(void **state)
{
    enum { COUNT = 1 << 20 };
    static float values[COUNT];
    static uint16_t codes[COUNT];

    (void)state;
    for (uint32_t i = 0; i < COUNT; i++)
        memcpy(&values[i], &(uint32_t){i / 2 << 13 | (i % 2 ? 0x1fff : 0)}, sizeof(float));
    cast(*TENSOR("input", NNREF_FP32, values, COUNT), *TENSOR("output", NNREF_DLFLOAT16, codes, COUNT));
    for (uint32_t i = 0; i < COUNT; i++)
        if (codes[i] != (isnan(values[i]) ? NINF | (i < COUNT / 2 ? 0 : SIGN) : slow_encode(values[i])))
            fail_msg("%a gives %#x", (double)values[i], codes[i]);
}

static void every_16_bit_float_rounds_to_the_nearest(void **state)
{
    static const nnref_dtype types[] = {NNREF_FP16, NNREF_BF16};
    static uint16_t bits[CODES], codes[CODES];

    (void)state;
    for (unsigned code = 0; code < CODES; code++)
        bits[code] = (uint16_t)code;
    for (size_t t = 0; t < NNREF_COUNT(types); t++) {
        const nnref_tensor *input = TENSOR("input", types[t], bits, CODES);
        cast(*input, *TENSOR("output", NNREF_DLFLOAT16, codes, CODES));
        for (unsigned i = 0; i < CODES; i++) {
            double value = nnref_tensor_get(input, i);
            assert_int_equal(codes[i], isnan(value) ? NINF | (i & SIGN) : slow_encode(value));
        }
    }
}

/* From onnx-mlir's software converter. */
static void known_values_have_their_codes(void **state)
{
    float values[] = {1, -2, 0.1F, 0x1.004p0F, 1025, 65504, 8577351168.0F, 8577351680.0F, 0x1p-31F, -INFINITY};
    const uint16_t expected[] = {0x3e00, 0xc000, 0x3733, 0x3e01, 0x5201, 0x5e00, 0x7ffe, 0x7fff, 0x0000, 0xffff};
    uint16_t codes[NNREF_COUNT(expected)];

    (void)state;
    cast(*TENSOR("input", NNREF_FP32, values, 10), *TENSOR("output", NNREF_DLFLOAT16, codes, 10));
    assert_memory_equal(codes, expected, sizeof expected);
}

/* Every kernel and bound then runs on rounded operands too. */
static void naming_it_as_the_compute_type_refuses_no_right_result(void **state)
{
    (void)state;
    for (size_t i = 0; vectors_at(i); i++) {
        const nnref_case *c = vectors_at(i);
        nnref_trial trial = {sizeof trial, c->inputs,     c->n_inputs,
                             c->expected,  c->n_expected, .flags = NNREF_TRIAL_PARTIAL};
        nnref_context *context = vectors_context(c);
        bool right = c->n_expected && nnref_graph_compare(context, c->graph, &trial, NULL) == NNREF_OK;
        assert_int_equal(nnref_context_set_string(context, "compute_type", "dlfloat16"), NNREF_OK);
        if (right && nnref_graph_compare(context, c->graph, &trial, NULL) == NNREF_MISMATCH)
            fail_msg("%s: %s", c->path, c->name);
        nnref_context_free(context);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_code_has_its_value),
        cmocka_unit_test(every_fp32_boundary_rounds_to_the_nearest),
        cmocka_unit_test(every_16_bit_float_rounds_to_the_nearest),
        cmocka_unit_test(known_values_have_their_codes),
        cmocka_unit_test(naming_it_as_the_compute_type_refuses_no_right_result),
    };

    return cmocka_run_group_tests(tests, vectors_load, vectors_free);
}
