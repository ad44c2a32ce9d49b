/* What the bounds of quantized layers and of pools accept, and what they refuse. */
#include <math.h>

#include "vectors.h"

#define SCALE(name, value) NNREF_TENSOR(name, NNREF_FP32, ((float[]){value}), 1)

/* Whether `output`, the one output of a call, passes the operator's own bound. */
static bool accepts(const nnref_call *call, const nnref_tensor *output)
{
    nnref_trial trial = {sizeof trial, call->inputs, call->n_inputs, output, 1};
    nnref_graph *graph = NULL;

    assert_int_equal(nnref_graph_from_call(NULL, call, &graph), NNREF_OK);
    nnref_status status = nnref_graph_compare(NULL, graph, &trial, NULL);
    nnref_graph_free(graph);
    assert_true(status == NNREF_OK || status == NNREF_MISMATCH);
    return status == NNREF_OK;
}

/* The call's one int8 output element may be anything from `low` to `high`, and nothing next to them. */
static void expect_interval(const nnref_call *call, int low, int high)
{
    for (int value = low - 1; value <= high + 1; value++) {
        int8_t y[] = {(int8_t)value};
        nnref_tensor output = NNREF_TENSOR("output", NNREF_INT8, y, 1, 1, 1);
        assert_int_equal(accepts(call, &output), value >= low && value <= high);
    }
}

static void expect_product(const char *requantize, int8_t sum, float multiplier, int low, int high)
{
    int8_t x[] = {sum}, one[] = {1};
    nnref_attr attrs[] = {NNREF_STRING("requantize", requantize), NNREF_STRING("output_type", "int8")};
    nnref_tensor inputs[] = {NNREF_TENSOR("input", NNREF_INT8, x, 1, 1, 1),
                             NNREF_TENSOR("weight", NNREF_INT8, one, 1, 1, 1), SCALE("input_scale", multiplier),
                             SCALE("weight_scale", 1), SCALE("output_scale", 1)};

    expect_interval(&(nnref_call){sizeof(nnref_call), "nn.conv", attrs, 2, inputs, NNREF_COUNT(inputs)}, low, high);
}

static void a_product_may_round_either_way_only_near_a_tie(void **state)
{
    (void)state;
    expect_product("ANY", 32, 0x1p-6F, 0, 1);
    expect_product("ANY", 30, 0x1p-6F, 0, 0);
    expect_product("ANY", 33, 0x1p-6F, 1, 1);
    expect_product("ANY", -34, 0x1p-6F, -1, -1);
    expect_product("ANY", 1, 0.25F, 0, 1); /* 1 by double rounding */
    expect_product("FLOAT", 32, 0x1p-6F, 0, 0);
    expect_product("SINGLE_ROUND", 32, 0x1p-6F, 1, 1);
}

static void expect_average(const char *ties, int8_t sum, float output_scale, int low, int high)
{
    int8_t x[] = {sum, 0, 0, 0};
    nnref_attr attrs[] = {NNREF_STRING("kind", "AVERAGE"), NNREF_INTS("kernel", 4), NNREF_STRING("ties", ties)};
    nnref_tensor inputs[] = {NNREF_TENSOR("input", NNREF_INT8, x, 1, 1, 4), SCALE("input_scale", 0.1F),
                             SCALE("output_scale", output_scale)};

    expect_interval(&(nnref_call){sizeof(nnref_call), "nn.pool", attrs, 3, inputs, NNREF_COUNT(inputs)}, low, high);
}

static void a_dequantized_operator_has_the_same_freedom(void **state)
{
    (void)state;
    expect_average("ANY", 126, 0.1F, 31, 32);
    expect_average("ANY", 125, 0.1F, 31, 31);
    expect_average("ANY", 127, 0.1F, 32, 32);
    expect_average("ANY", 3, 0.025F, 3, 4); /* 4 by double rounding */
    expect_average("AWAY", -2, 0.1F, -1, -1);
}

static void expect_quantized(float value, int low, int high)
{
    float x[] = {value};
    nnref_attr type = NNREF_STRING("output_type", "int8");
    nnref_tensor inputs[] = {NNREF_TENSOR("input", NNREF_FP32, x, 1, 1, 1), SCALE("output_scale", 2)};

    expect_interval(&(nnref_call){sizeof(nnref_call), "nn.quantize", &type, 1, inputs, 2}, low, high);
}

static void a_quotient_is_open_only_within_its_error(void **state)
{
    (void)state;
    expect_quantized(5, 2, 3);
    expect_quantized(nextafterf(5, 6), 2, 3);
    expect_quantized(5.0001F, 3, 3);
    expect_quantized(4.9999F, 2, 2);
}

static void a_float_pool_is_held_to_its_last_places(void **state)
{
    const struct {
        const char *kind;
        float result;
    } pools[] = {{"AVERAGE", 3}, {"L2", 3.5355339F}, {"LP", 6}};
    float x[] = {3, 4, 5, 0}, y[1];
    nnref_tensor input = NNREF_TENSOR("input", NNREF_FP32, x, 1, 1, 4);
    nnref_tensor output = NNREF_TENSOR("output", NNREF_FP32, y, 1, 1, 1);

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(pools); i++) {
        nnref_attr attrs[] = {NNREF_STRING("kind", pools[i].kind), NNREF_INTS("kernel", 4), NNREF_INTS("p", 3)};
        nnref_call call = {sizeof call, "nn.pool", attrs, 3, &input, 1};
        y[0] = nextafterf(pools[i].result, 0);
        assert_true(accepts(&call, &output));
        y[0] = pools[i].result * 1.00001F;
        assert_false(accepts(&call, &output));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_product_may_round_either_way_only_near_a_tie),
        cmocka_unit_test(a_dequantized_operator_has_the_same_freedom),
        cmocka_unit_test(a_quotient_is_open_only_within_its_error),
        cmocka_unit_test(a_float_pool_is_held_to_its_last_places),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
