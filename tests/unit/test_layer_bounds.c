/* The functions' bounds are as wide as docs/reference/bounds.md derives them, and no wider. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <nnref/nnref.h>

typedef struct example {
    const char *op;
    nnref_dtype dtype;
    double input[2];
    double units; /* the bound on output element 1, in units of 2^-fraction bits */
    nnref_attr attr;
} example;

static void check_bound(nnref_call call, double expected)
{
    nnref_result *result = NULL;

    call.size = sizeof call;
    call.mode = NNREF_MODE_BOUNDS;
    assert_int_equal(nnref_run(NULL, &call, &result), NNREF_OK);
    double ratio = nnref_tensor_get(nnref_result_output(result, 0), 1) / expected;
    nnref_result_free(result);
    if (!(fabs(ratio - 1) < 0.001))
        fail_msg("%s's bound is %g times the derived one", call.op, ratio);
}

static void bounds_of_one_input(void **state)
{
    const example examples[] = {
        {"nn.sqrt", NNREF_FP32, {1, 4}, 2.5 * 2},
        {"nn.sqrt", NNREF_FP16, {1, 4}, 2.5 * 2},
        {"nn.sqrt", NNREF_FP64, {1, 4}, 2 * 2.5 * 2},
        {"nn.sigmoid", NNREF_FP32, {0, 4}, 2 * (1 + 4) * 0.98201},
        {"nn.sigmoid", NNREF_FP32, {0, -20}, 2},
        {"nn.tanh", NNREF_FP32, {0, 1}, 4 * (3 + 2) * 0.76159},
        {"nn.leaky_relu", NNREF_FP32, {0, -3}, 0.5 * 0.75, NNREF_FLOATS("alpha", 0.25)},
        /* erf, its sum with 1, and the product. */
        {"nn.gelu", NNREF_FP32, {0, 0x1p-20}, (10 + 0.5 + 0.5) * 0x1p-21},
        /* EXP's 3 at a slope of 1/2, ADD, and LOG. */
        {"nn.softplus", NNREF_FP32, {0, 0}, 3 * 0.5 + 0.5 + 5 * 0.69315},
    };

    (void)state;
    for (const example *e = examples; e < examples + NNREF_COUNT(examples); e++) {
        double room[2];
        nnref_tensor input = {"input", e->dtype, 1, (int64_t[]){2}, .data = room, .bytes = sizeof room};
        int fraction_bits = e->dtype == NNREF_FP16 ? 10 : e->dtype == NNREF_FP32 ? 23 : 52;
        assert_true(nnref_tensor_set(&input, 0, e->input[0]) && nnref_tensor_set(&input, 1, e->input[1]));
        check_bound(
            (nnref_call){
                .op = e->op, .attrs = &e->attr, .n_attrs = e->attr.name != NULL, .inputs = &input, .n_inputs = 1},
            ldexp(e->units, -fraction_bits));
    }
}

/* LOG's 5 and MUL's 1/2 on the exponent ln 16, and EXP's 3 + 2 ln 16. One exponent for all takes another way. */
static void bounds_of_powers(void **state)
{
    (void)state;
    for (int64_t count = 1; count <= 2; count++) {
        const nnref_tensor inputs[] = {
            {"input1", NNREF_FP32, 1, (int64_t[]){2}, .data = (float[]){0, -4}, .bytes = 2 * sizeof(float)},
            {"input2", NNREF_FP32, 1, &count, .data = (float[]){2, 2}, .bytes = (size_t)count * sizeof(float)},
        };
        check_bound((nnref_call){.op = "nn.pow", .inputs = inputs, .n_inputs = 2},
                    ldexp(16 * (3 + 7.5 * log(16)), -23));
    }
}

/* Halfway from 0 to 10: a weight is off by 2 * 1.5 + 1, and the two terms and the weights' own rounding add 2.5. */
static void bound_of_interpolation(void **state)
{
    const nnref_attr attrs[] = {NNREF_STRING("mode", "LINEAR"), NNREF_STRING("coordinates", "ASYMMETRIC")};
    const nnref_tensor inputs[] = {
        {"input", NNREF_FP32, 1, (int64_t[]){2}, .data = (float[]){0, 10}, .bytes = 2 * sizeof(float)},
        {"sizes", NNREF_INT64, 1, (int64_t[]){1}, .data = (int64_t[]){4}, .bytes = sizeof(int64_t)},
    };

    (void)state;
    check_bound((nnref_call){.op = "nn.resize", .attrs = attrs, .n_attrs = 2, .inputs = inputs, .n_inputs = 2},
                ldexp(4 * 10 + 2.5 * 5, -23));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(bounds_of_one_input), cmocka_unit_test(bounds_of_powers),
                                       cmocka_unit_test(bound_of_interpolation)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
