/* Recipes for the convolutions and pools. */
#include "families/window.h"
#include "generate/sampler.h"

typedef struct geometry {
    int32_t axes;
    bool is_tosa, is_pool, transposed, channels_last;
    int64_t in[NNREF_AXES], kernel[NNREF_AXES], stride[NNREF_AXES], dilation[NNREF_AXES], pad[2 * NNREF_AXES];
} geometry;

/* Half of the cases walk, on one axis, through every stride and dilation up to 3 with every two pads up to 2. They come
 * in runs of eight, so that each kind of type row has its share. */
static bool is_on_grid(const nnref_sampler *s)
{
    return s->goal.number / 8 % 2 == 0;
}

static void draw_steps(nnref_sampler *s, geometry *g, int64_t axis)
{
    enum { GRID = 81 };
    uint64_t number = s->goal.number / 16 * 8 + s->goal.number % 8;
    int64_t point = (int64_t)(number * 37 % GRID); /* a step that changes every digit, for short suites */
    bool on_grid = is_on_grid(s) && (int64_t)(number / GRID % (uint64_t)g->axes) == axis;

    g->kernel[axis] = g->axes == 3 ? nnref_draw(s, 1, 3) : NNREF_PICK(s, 1, 2, 2, 2, 3, 3, 3, 4, 5);
    g->stride[axis] = on_grid ? 1 + point % 3 : NNREF_PICK(s, 1, 1, 1, 2, 2, 2, 3, 4);
    g->dilation[axis] = on_grid ? 1 + point / 3 % 3 : NNREF_PICK(s, 1, 1, 1, 1, 1, 2, 2, 3);
    g->pad[2 * axis] = on_grid ? point / 9 % 3 : NNREF_PICK(s, 0, 0, 0, 1, 1, 2, 3);
    g->pad[2 * axis + 1] = on_grid ? point / 27 : NNREF_PICK(s, 0, 0, g->pad[2 * axis], g->pad[2 * axis], 1, 2);
    if (!nnref_op_field(s->d.op, "dilation"))
        g->dilation[axis] = 1;
}

static void draw_axis(nnref_sampler *s, geometry *g, int64_t axis)
{
    int64_t *pad = &g->pad[2 * axis], count = nnref_draw_size(s);

    draw_steps(s, g, axis);
    if (g->is_pool && s->long_axis)
        g->kernel[axis] = nnref_draw_depth(s);
    if (g->is_pool && (g->is_tosa || !nnref_one_in(s, 8)))
        g->kernel[axis] = nnref_max(g->kernel[axis], nnref_max(pad[0], pad[1]) + 1);
    for (int side = 0; g->transposed && g->is_tosa && side < 2; side++) /* a negative out_pad crops */
        pad[side] = pad[side] % 2 ? -nnref_min(pad[side], g->kernel[axis] - 1) : pad[side] / 2;
    int64_t spare = g->is_tosa ? 0 : nnref_draw(s, 0, g->stride[axis] - 1);
    int64_t in =
        (count - 1) * g->stride[axis] + (g->kernel[axis] - 1) * g->dilation[axis] + 1 - pad[0] - pad[1] + spare;
    while (in < 1)
        in += g->stride[axis];
    g->in[axis] = g->transposed ? count : in;
}

/* TOSA 1.1 has pools that take their lists as inputs. */
static void set_list(nnref_sampler *s, const char *name, const int64_t *values, int64_t count)
{
    if (nnref_input(s, name))
        nnref_draft_list(&s->d, name, NNREF_SHAPE, values, count);
    else
        nnref_draft_set_ints(&s->d, name, values, count);
}

static void set_pads(nnref_sampler *s, const geometry *g)
{
    if (nnref_op_field(s->d.op, "pad_mode") && !is_on_grid(s) && nnref_one_in(s, 3))
        nnref_draft_set_text(&s->d, "pad_mode", nnref_one_in(s, 2) ? "SAME_UPPER" : "SAME_LOWER");
    else if (is_on_grid(s))
        nnref_draft_unset(&s->d, "pad_mode");
    if (nnref_draft_choice(&s->d, "pad_mode") == NNREF_PADS_EXPLICIT)
        set_list(s, g->transposed && g->is_tosa ? "out_pad" : "pad", g->pad, INT64_C(2) * g->axes);
}

static geometry draw_geometry(nnref_sampler *s)
{
    geometry g = {.is_tosa = nnref_op_is_tosa(s->d.op), .is_pool = nnref_op_is(s->d.op, NNREF_POOL)};

    g.transposed = nnref_op_is(s->d.op, NNREF_TRANSPOSED);
    g.axes = g.is_tosa ? nnref_first(s)->rank - 2 : (int32_t)NNREF_PICK(s, 1, 2, 2, 2, 2, 3);
    g.channels_last = g.is_tosa || nnref_draft_choice(&s->d, "layout") == NNREF_CHANNELS_LAST;
    for (int32_t axis = 0; axis < g.axes; axis++)
        draw_axis(s, &g, axis);
    set_list(s, "stride", g.stride, g.axes);
    if (nnref_op_field(s->d.op, "dilation"))
        nnref_draft_set_ints(&s->d, "dilation", g.dilation, g.axes);
    set_pads(s, &g);
    return g;
}

static void shape_input(nnref_sampler *s, const geometry *g, int64_t channels)
{
    nnref_tensor *input = nnref_first(s);
    int64_t *sizes = nnref_sizes(input);

    input->rank = g->axes + 2;
    sizes[0] = NNREF_PICK(s, 1, 1, 2);
    sizes[g->channels_last ? g->axes + 1 : 1] = channels;
    memcpy(sizes + (g->channels_last ? 1 : 2), g->in, (size_t)g->axes * sizeof *sizes);
}

static void vary_nn_pool(nnref_sampler *s)
{
    nnref_draft *d = &s->d;

    if (nnref_one_in(s, 2)) /* the two that every library has */
        nnref_draft_set_text(d, "kind", nnref_one_in(s, 3) ? "MAX" : "AVERAGE");
    if (nnref_one_in(s, 4))
        nnref_draft_set_int(d, "ceil_mode", 1);
    if (nnref_draft_choice(d, "kind") == NNREF_POOL_AVERAGE && nnref_one_in(s, 3))
        nnref_draft_set_text(d, "divisor", "INCLUDE_PAD");
    if (nnref_draft_choice(d, "kind") != NNREF_POOL_MAX)
        nnref_tensors_remove(&d->out, nnref_tensors_find(&d->out, "indices"));
    nnref_draft_unset(d, "global");
    if (is_on_grid(s) || !nnref_one_in(s, 6))
        return;
    nnref_draft_set_int(d, "global", 1);
    for (const char *const *name = (const char *[]){"kernel", "stride", "dilation", "pad", "pad_mode", NULL}; *name;
         name++)
        nnref_draft_unset(d, *name);
}

static void pool(nnref_sampler *s)
{
    geometry g = draw_geometry(s);

    set_list(s, "kernel", g.kernel, g.axes);
    shape_input(s, &g, nnref_draw_depth(s));
    if (!g.is_tosa)
        vary_nn_pool(s);
}

static void vary_nn_transposed(nnref_sampler *s, const geometry *g)
{
    int64_t extra[NNREF_AXES], size[NNREF_AXES];

    for (int32_t i = 0; i < g->axes; i++) {
        extra[i] = nnref_draw(s, 0, g->stride[i] - 1);
        size[i] = (g->in[i] - 1) * g->stride[i] + (g->kernel[i] - 1) * g->dilation[i] + 1 - nnref_draw(s, 0, 3);
    }
    if (nnref_one_in(s, 3))
        nnref_draft_set_ints(&s->d, "output_pad", extra, g->axes);
    if (!is_on_grid(s) && nnref_one_in(s, 4)) {
        nnref_draft_set_ints(&s->d, "output_size", size, g->axes);
        nnref_draft_unset(&s->d, "pad");
    }
}

static void convolution(nnref_sampler *s)
{
    bool is_tosa = nnref_op_is_tosa(s->d.op);
    int tosa_layout = nnref_op_is(s->d.op, NNREF_GROUPED) ? NNREF_HWIM : NNREF_OHWI;
    int layout = is_tosa ? tosa_layout : nnref_draft_choice(&s->d, "weight_layout");
    bool depthwise = layout >= NNREF_MIHW || (!is_tosa && nnref_one_in(s, 6));
    s->long_axis &= !depthwise;
    int64_t depth = nnref_draw_depth(s), in = depthwise ? 1 : depth;
    int64_t groups = depthwise ? depth : 1;
    if (!depthwise && !is_tosa)
        groups = NNREF_PICK(s, 1, 1, 1, 2, 3);
    int64_t out = depthwise ? NNREF_PICK(s, 1, 1, 2, 3) : nnref_draw_depth(s);
    geometry g = draw_geometry(s);
    nnref_weight_axes at = nnref_weight_axes_of(layout, g.axes + 2);
    nnref_tensor *weight = nnref_input(s, "weight"), *bias = nnref_input(s, "bias");

    shape_input(s, &g, in * groups);
    weight->rank = g.axes + 2;
    nnref_sizes(weight)[at.in] = at.groups_in ? in * groups : in;
    nnref_sizes(weight)[at.out] = at.groups_in ? out : out * groups;
    memcpy(nnref_sizes(weight) + at.kernel, g.kernel, (size_t)g.axes * sizeof *g.kernel);
    if (bias)
        nnref_sizes(bias)[0] = is_tosa && nnref_one_in(s, 6) ? 1 : out * groups;
    if (is_tosa)
        return;
    nnref_draft_set_int(&s->d, "groups", groups);
    if (nnref_one_in(s, 8))
        nnref_draft_set_ints(&s->d, "kernel", g.kernel, g.axes);
    if (g.transposed)
        vary_nn_transposed(s, &g);
}

static void fused_convolution(nnref_sampler *s)
{
    static const double slope[] = {0.125, 0.5}, bounds[] = {-0.5, 6};
    int activation = nnref_draft_choice(&s->d, "activation");

    convolution(s);
    if (activation == NNREF_CONV_LEAKY_RELU || activation == NNREF_CONV_HARD_SIGMOID)
        nnref_draft_set(&s->d, "activation_params", NNREF_ATTR_FLOAT, slope,
                        activation == NNREF_CONV_LEAKY_RELU ? 1 : 2);
    if (activation == NNREF_CONV_CLIP)
        nnref_draft_set(&s->d, "activation_params", NNREF_ATTR_FLOAT, bounds, 2);
}

/* Repair gives the offset and the mask their shapes. */
static void deformation(nnref_sampler *s)
{
    geometry g = draw_geometry(s);
    int64_t groups = nnref_draw(s, 1, 2), offset_groups = nnref_draw(s, 1, 2), in = offset_groups * nnref_draw(s, 1, 2);
    nnref_tensor *weight = nnref_input(s, "weight");

    shape_input(s, &g, groups * in);
    nnref_draft_set_int(&s->d, "offset_groups", offset_groups);
    if (!weight) {
        nnref_draft_list(&s->d, "block_shape", NNREF_INT64, g.kernel, g.axes);
        return;
    }
    nnref_draft_set_int(&s->d, "groups", groups);
    weight->rank = g.axes + 2;
    nnref_sizes(weight)[0] = groups * nnref_draw(s, 1, 3);
    nnref_sizes(weight)[1] = in;
    memcpy(nnref_sizes(weight) + 2, g.kernel, (size_t)g.axes * sizeof *g.kernel);
}

/* Whatever the other values are like, most taps stay in the image. */
static void small_offsets(nnref_sampler *s)
{
    nnref_view offset = nnref_draft_write(&s->d, nnref_input(s, "offset"));

    for (int64_t i = 0; i < offset.count; i++)
        nnref_store(&offset, i, nnref_real((double)nnref_draw(s, -96, 96) / 64));
}

static void causal_convolution(nnref_sampler *s)
{
    nnref_draft_set_int(&s->d, "dilation", NNREF_PICK(s, 1, 1, 2, 3));
    nnref_sizes(nnref_input(s, "weight"))[2] = nnref_draw(s, 1, 4);
}

/* Repair gives the input a column for each block. */
static void col2im(nnref_sampler *s)
{
    geometry g = draw_geometry(s);
    int64_t *sizes = nnref_sizes(nnref_first(s));

    sizes[0] = nnref_draw(s, 1, 2);
    sizes[1] = nnref_draw(s, 1, 3);
    for (int32_t i = 0; i < g.axes; i++)
        sizes[1] *= g.kernel[i];
    nnref_draft_list(&s->d, "image_shape", NNREF_INT64, g.in, g.axes);
    nnref_draft_list(&s->d, "block_shape", NNREF_INT64, g.kernel, g.axes);
}

static void unpool(nnref_sampler *s)
{
    geometry g = draw_geometry(s);
    int64_t shape[NNREF_AXES + 2];

    nnref_draft_set_ints(&s->d, "kernel", g.kernel, g.axes);
    shape_input(s, &g, nnref_draw_size(s));
    for (int32_t i = 0; i < g.axes + 2; i++)
        shape[i] = nnref_first(s)->shape[i] + (i < 2 ? 0 : nnref_draw(s, 0, 3));
    if (nnref_one_in(s, 3))
        nnref_draft_list(&s->d, "output_shape", NNREF_INT64, shape, g.axes + 2);
}

/* The indices rise, and are spread over the output. */
static void unpool_indices(nnref_sampler *s)
{
    nnref_view indices = nnref_draft_write(&s->d, nnref_input(s, "indices"));

    if (nnref_draft_check(&s->d, false))
        return;
    int64_t places = nnref_tensor_count(nnref_result_output(s->d.result, 0));
    for (int64_t i = 0; i < indices.count; i++)
        nnref_store(&indices, i,
                    nnref_int((i * places + nnref_draw(s, 0, nnref_max(places - indices.count, 0))) / indices.count));
}

static void pool_data_set(nnref_sampler *s)
{
    const nnref_tensor *input = nnref_input(s, "kernel");
    const int64_t *kernel = input ? input->data : nnref_draft_attr(&s->d, "kernel")->values;

    nnref_fill_data_set(s, 0, 0, kernel[0] * kernel[1], (int64_t[]){1, kernel[0], kernel[1], nnref_first(s)->shape[3]},
                        0);
}

static void conv_data_set(nnref_sampler *s)
{
    const nnref_tensor *weight = &s->d.in.at[1];
    const int64_t *w = weight->shape;
    int64_t period[NNREF_MAX_RANK];

    if (nnref_op_is(s->d.op, NNREF_GROUPED)) {
        nnref_fill_data_set(s, 0, 0, w[0] * w[1], (int64_t[]){1, w[0], w[1], 1}, 0);
        nnref_fill_data_set(s, 1, 1, w[0] * w[1], (int64_t[]){w[0], w[1], 1, 1}, 0);
        nnref_fill_data_set(s, 2, 2, w[0] * w[1], NULL, 0);
        return;
    }
    memcpy(period, w, sizeof period);
    period[0] = 1;
    for (uint32_t p = 0; p < 3; p++)
        nnref_fill_data_set(s, p, p, nnref_tensor_count(weight) / w[0], p < 2 ? period : NULL, 0);
}

const nnref_recipe nnref_window_recipes[] = {
    {{NNREF_POOL | NNREF_SUM, .tosa = true}, pool, .cases = 300, .data_set = pool_data_set},
    {{NNREF_POOL, .tosa = true}, pool, .cases = 300},
    {{NNREF_POOL}, pool, .cases = 800},
    {{NNREF_CONVOLUTION, .tosa = true}, convolution, .cases = 300, .data_set = conv_data_set},
    {{NNREF_CONVOLUTION}, convolution, .cases = 600},
    {{.input = "residual", .attribute = "groups"}, fused_convolution, .cases = 300},
    {{.attribute = "offset_groups"}, deformation, small_offsets},
    {{.input = "past_state", .attribute = "dilation"}, causal_convolution},
    {{.input = "image_shape"}, col2im},
    {{.input = "output_shape", .attribute = "kernel"}, unpool, unpool_indices},
    {{0}},
};
