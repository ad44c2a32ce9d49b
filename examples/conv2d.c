/* A 2x2 convolution of a 3x3 image. Build it with: cc conv2d.c $(pkg-config --cflags --libs nnref) */
#include <nnref/nnref.h>
#include <stdio.h>

int main(void)
{
    float x[] = {1, 2, 3, 4, 5, 6, 7, 8, 9}, w[] = {1, 0, 0, 1}, b[] = {0.5F}, y[4];
    nnref_attr attrs[] = {NNREF_INTS("pad", 0, 0, 0, 0), NNREF_INTS("stride", 1, 1), NNREF_INTS("dilation", 1, 1),
                          NNREF_STRING("acc_type", "fp32")};
    nnref_tensor inputs[] = {NNREF_TENSOR("input", NNREF_FP32, x, 1, 3, 3, 1),
                             NNREF_TENSOR("weight", NNREF_FP32, w, 1, 2, 2, 1), NNREF_TENSOR("bias", NNREF_FP32, b, 1)};
    nnref_tensor outputs[] = {NNREF_TENSOR("output", NNREF_FP32, y, 1, 2, 2, 1)};
    nnref_call call = NNREF_CALL("tosa.conv2d", attrs, inputs, outputs);
    nnref_result *result;
    nnref_status status = nnref_run(NULL, &call, &result);

    if (status == NNREF_OK)
        printf("%g %g %g %g\n", y[0], y[1], y[2], y[3]);
    else
        fprintf(stderr, "%s\n", nnref_result_message(result));
    nnref_result_free(result);
    return status != NNREF_OK;
}
