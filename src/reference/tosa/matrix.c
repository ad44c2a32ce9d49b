/* TOSA's MATMUL. */
#include "families/matrix.h"
#include "families/window.h"

/* [N, H, C] by [N, C, W] is N groups, each a 1x1 convolution of H pixels from C channels to W. */
nnref_status nnref_plain_matmul(const nnref_args *x)
{
    int64_t H = x->in[0].shape[1], C = x->in[0].shape[2], W = x->in[1].shape[2];
    nnref_conv c = {.axis = {NNREF_UNIT_AXIS, NNREF_UNIT_AXIS, NNREF_UNIT_AXIS},
                    .batch = 1,
                    .groups = x->in[0].shape[0],
                    .in_channels = C,
                    .out_channels = W,
                    .input = x->in[0],
                    .weight = x->in[1],
                    .output = x->out[0],
                    .input_at = {.group = H * C, .channel = 1, .axis = {0, 0, C}},
                    .weight_at = {.group = C * W, .channel = W, .batch = 1},
                    .output_at = {.group = H * W, .channel = 1, .axis = {0, 0, W}},
                    .input_zp = nnref_zero_point(&x->in[2]),
                    .weight_zp = nnref_zero_point(&x->in[3]),
                    .acc_t = x->acc_t};

    c.axis[2].in = c.axis[2].out = H;
    return nnref_convolve(x, &c);
}
