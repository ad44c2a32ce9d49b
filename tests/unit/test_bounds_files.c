/* Where the bounds mode follows Arm's bounds files, and a comparison by the specification follows its text. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <nnref/nnref.h>

static double first_bound(nnref_call call, size_t output)
{
    nnref_result *result = NULL;

    call.n_outputs = 0;
    call.mode = NNREF_MODE_BOUNDS;
    assert_int_equal(nnref_run(NULL, &call, &result), NNREF_OK);
    double bound = nnref_tensor_get(nnref_result_output(result, output), 0);
    nnref_result_free(result);
    return bound;
}

static void each_part_of_a_complex_input_has_its_own_greatest(void **state)
{
    float real[] = {2}, imag[] = {1}, off[] = {1 + 3 * 0x1p-23F};
    nnref_attr attrs[] = {NNREF_INTS("inverse", 0)};
    nnref_tensor inputs[] = {NNREF_TENSOR("input_real", NNREF_FP32, real, 1, 1, 1),
                             NNREF_TENSOR("input_imag", NNREF_FP32, imag, 1, 1, 1)};
    nnref_tensor outputs[] = {NNREF_TENSOR("output_real", NNREF_FP32, real, 1, 1, 1),
                              NNREF_TENSOR("output_imag", NNREF_FP32, off, 1, 1, 1)};
    nnref_call call = NNREF_CALL("tosa.fft2d", attrs, inputs, outputs);

    (void)state;
    assert_true(first_bound(call, 0) == 2 && first_bound(call, 1) == 1);
    /* Two terms allow 4 * bnd * 2^-24. The error is 6 * 2^-24, so it passes only with the text's bnd of 2. */
    assert_int_equal(nnref_compare(NULL, &call, NULL, 0, NULL), NNREF_OK);
}

static void a_bias_is_raised_to_the_outputs_smallest_normal(void **state)
{
    uint8_t one[] = {0x38};
    uint16_t zero[] = {0};
    nnref_attr attrs[] = {NNREF_INTS("pad", 0, 0, 0, 0), NNREF_INTS("stride", 1, 1), NNREF_INTS("dilation", 1, 1),
                          NNREF_STRING("acc_type", "fp16")};
    nnref_tensor inputs[] = {NNREF_TENSOR("input", NNREF_FP8E4M3, one, 1, 1, 1, 1),
                             NNREF_TENSOR("weight", NNREF_FP8E4M3, one, 1, 1, 1, 1),
                             NNREF_TENSOR("bias", NNREF_FP16, zero, 1)};

    (void)state;
    assert_true(first_bound((nnref_call)NNREF_CALL("tosa.conv2d", attrs, inputs, inputs), 0) == 1 + 0x1p-14);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_of_a_complex_input_has_its_own_greatest),
        cmocka_unit_test(a_bias_is_raised_to_the_outputs_smallest_normal),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
