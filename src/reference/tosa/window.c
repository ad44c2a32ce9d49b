/* TOSA's convolutions and pools, put in terms of the shared geometry. */
#include "families/window.h"

/* The axes of an NHWC or NDHWC operator. */
static void describe_axes(const nnref_args *x, const int64_t *kernel, nnref_axis axis[NNREF_AXES])
{
    const nnref_tosa_window_attrs *a = x->attrs;
    int64_t axes = x->in[0].rank - 2;

    axis[0] = NNREF_UNIT_AXIS;
    for (int64_t i = 0; i < axes; i++)
        axis[NNREF_AXES - axes + i] = (nnref_axis){.in = x->in[0].shape[i + 1],
                                                   .out = x->out[0].shape[i + 1],
                                                   .kernel = kernel[i],
                                                   .stride = a->stride.at[i],
                                                   .dilation = a->dilation.count ? a->dilation.at[i] : 1,
                                                   .pad = a->pad.at[2 * i],
                                                   .spread = 1};
}

/* A window's zero points follow its data or, in TOSA 0.30, attributes. */
static int64_t window_zero_point(const nnref_args *x, size_t which)
{
    nnref_ints attribute = ((const nnref_tosa_window_attrs *)x->attrs)->zero_points[which];

    return attribute.count ? attribute.at[0] : nnref_zero_point(&x->in[x->n_data + which]);
}

static nnref_conv describe_conv(const nnref_args *x, const int64_t *kernel, int64_t groups)
{
    int32_t last = x->in[0].rank - 1;
    nnref_conv c = {.batch = x->in[0].shape[0],
                    .groups = groups,
                    .in_channels = x->in[0].shape[last] / groups,
                    .out_channels = x->out[0].shape[last] / groups,
                    .input = x->in[0],
                    .weight = x->in[1],
                    .bias = x->in[2],
                    .output = x->out[0],
                    .input_zp = window_zero_point(x, 0),
                    .weight_zp = window_zero_point(x, 1),
                    .acc_t = x->acc_t};

    describe_axes(x, kernel, c.axis);
    c.input_at = nnref_channels_last(groups, c.in_channels, c.axis[0].in, c.axis[1].in, c.axis[2].in);
    c.output_at = nnref_channels_last(groups, c.out_channels, c.axis[0].out, c.axis[1].out, c.axis[2].out);
    c.weight_at = nnref_channels_last(1, c.in_channels, c.axis[0].kernel, c.axis[1].kernel, c.axis[2].kernel);
    return c;
}

nnref_view nnref_tosa_factor(const nnref_args *x, const nnref_view *view)
{
    bool is_rounded = view->dtype == NNREF_FP16 && x->out_t == NNREF_BF16;

    return nnref_is_block_scaled(view->dtype) || is_rounded ? nnref_converted(x, view, x->acc_t) : *view;
}

static nnref_status convolve(const nnref_args *x, nnref_conv *c)
{
    c->input = nnref_tosa_factor(x, &c->input);
    c->weight = nnref_tosa_factor(x, &c->weight);
    return nnref_job_status(x->job) ? x->job->status : nnref_convolve(x, c);
}

nnref_status nnref_plain_conv(const nnref_args *x)
{
    nnref_conv c = describe_conv(x, x->in[1].shape + 1, 1);

    return convolve(x, &c);
}

nnref_status nnref_plain_depthwise_conv2d(const nnref_args *x)
{
    nnref_conv c = describe_conv(x, x->in[1].shape, x->in[1].shape[2]);

    c.weight_at = nnref_channels_last(c.groups, c.out_channels, 1, c.axis[1].kernel, c.axis[2].kernel);
    c.weight_at.batch = 1; /* [KH, KW, C, M] has the output channel last */
    return convolve(x, &c);
}

nnref_status nnref_plain_transpose_conv2d(const nnref_args *x)
{
    nnref_conv c = describe_conv(x, x->in[1].shape + 1, 1);

    for (int i = 1; i < NNREF_AXES; i++) {
        c.axis[i].spread = c.axis[i].stride;
        c.axis[i].stride = 1;
        c.axis[i].dilation = -1;
    }
    return convolve(x, &c);
}

static nnref_pool describe_pool(const nnref_args *x, nnref_pool_kind kind)
{
    const nnref_tosa_window_attrs *a = x->attrs;
    nnref_pool p = {.kind = kind,
                    .batch = x->in[0].shape[0],
                    .channels = x->in[0].shape[3],
                    .input = x->in[0],
                    .output = x->out[0],
                    .acc_t = x->acc_t,
                    .nan_mode = a->nan_mode};

    describe_axes(x, a->kernel.at, p.axis);
    p.input_at = nnref_channels_last(1, p.channels, 1, p.axis[1].in, p.axis[2].in);
    p.output_at = nnref_channels_last(1, p.channels, 1, p.axis[1].out, p.axis[2].out);
    return p;
}

nnref_status nnref_plain_avg_pool2d(const nnref_args *x)
{
    nnref_pool p = describe_pool(x, NNREF_POOL_AVERAGE);

    p.rounds_count = nnref_job_version(x->job) >= NNREF_TOSA_1_1;
    p.input_zp = window_zero_point(x, 0);
    p.output_zp = window_zero_point(x, 1);
    return nnref_pool_windows(x, &p);
}

nnref_status nnref_plain_max_pool2d(const nnref_args *x)
{
    nnref_pool p = describe_pool(x, NNREF_POOL_MAX);

    return nnref_pool_windows(x, &p);
}
