/* Recipes for the operators whose arguments are lists of sizes, axes or indices. */
#include "generate/sampler.h"

/* Enough for two numbers on each axis of four boxes. */
enum { LONGEST = 8 * NNREF_MAX_RANK };

static nnref_dtype list_type(const nnref_sampler *s)
{
    return nnref_op_is_tosa(s->d.op) ? NNREF_SHAPE : NNREF_INT64;
}

/* Some of the first input's axes, each counted from either end. Returns how many. */
static int64_t draw_axes(nnref_sampler *s, int64_t *axes)
{
    int64_t rank = nnref_first(s)->rank, count = nnref_draw(s, rank > 0, rank);

    nnref_draw_order(s, axes, rank);
    for (int64_t i = 0; i < count; i++)
        axes[i] -= nnref_one_in(s, 3) ? rank : 0;
    return count;
}

static void pad(nnref_sampler *s)
{
    int64_t pads[LONGEST], axes[NNREF_MAX_RANK], count = nnref_first(s)->rank;
    bool is_tosa = nnref_op_is_tosa(s->d.op), crops = !is_tosa && nnref_one_in(s, 4);

    if (!is_tosa && nnref_one_in(s, 4)) {
        count = draw_axes(s, axes);
        nnref_draft_list(&s->d, "axes", NNREF_INT64, axes, count);
    }
    for (int64_t i = 0; i < 2 * count; i++)
        pads[i] = NNREF_PICK(s, 0, 0, 0, 1, 1, 2, 3, -crops);
    nnref_draft_list(&s->d, is_tosa ? "padding" : "pads", list_type(s), pads, 2 * count);
    if (!is_tosa && !nnref_draft_attr(&s->d, "value") && nnref_one_in(s, 2))
        nnref_tensors_add(&s->d.in, "pad_const", nnref_first(s)->dtype, 0, NULL);
}

static void reshape(nnref_sampler *s)
{
    const nnref_tensor *input = nnref_first(s);
    int64_t shape[NNREF_MAX_RANK] = {0}, rest = nnref_tensor_count(input), rank = nnref_draw(s, rest > 1, 5);

    for (int64_t i = 0; i < rank; i++) {
        shape[i] = i + 1 < rank ? nnref_draw(s, 1, nnref_min(rest, 8)) : rest;
        while (shape[i] > 1 && rest % shape[i] != 0)
            shape[i]--;
        rest /= nnref_max(shape[i], 1);
    }
    if (!nnref_op_is_tosa(s->d.op) && rank > 0) {
        if (input->rank > 0 && shape[0] == input->shape[0] && nnref_one_in(s, 2))
            shape[0] = 0;
        if (nnref_one_in(s, 2))
            shape[nnref_draw(s, 0, rank - 1)] = -1;
    }
    nnref_draft_list(&s->d, "shape", list_type(s), shape, rank);
}

static void draw_box(nnref_sampler *s, const nnref_tensor *whole, int64_t *start, int64_t *size)
{
    for (int32_t i = 0; i < whole->rank; i++) {
        size[i] = nnref_one_in(s, 3) ? whole->shape[i] : nnref_draw(s, 1, whole->shape[i]);
        start[i] = nnref_one_in(s, 3) ? whole->shape[i] - size[i] : nnref_draw(s, 0, whole->shape[i] - size[i]);
    }
}

static void slice(nnref_sampler *s)
{
    int64_t start[NNREF_MAX_RANK], size[NNREF_MAX_RANK];

    draw_box(s, nnref_first(s), start, size);
    nnref_draft_list(&s->d, "start", NNREF_SHAPE, start, nnref_first(s)->rank);
    nnref_draft_list(&s->d, "size", NNREF_SHAPE, size, nnref_first(s)->rank);
}

static void splitter(nnref_sampler *s)
{
    int64_t origins[LONGEST], sizes[LONGEST], rank = nnref_first(s)->rank, count = (int64_t)s->d.out.count * rank;

    for (int64_t at = 0; at < count; at += rank)
        draw_box(s, nnref_first(s), origins + at, sizes + at);
    nnref_draft_set_ints(&s->d, "origins", origins, count);
    nnref_draft_set_ints(&s->d, "sizes", sizes, count);
}

/* The boxes follow each other along one axis, now and then with a gap or an overlap. */
static void merger(nnref_sampler *s)
{
    int64_t origins[LONGEST] = {0}, rank = nnref_first(s)->rank, axis = nnref_draw(s, 0, rank - 1), end = 0, at = 0;

    for (size_t i = 0; i < s->d.in.count && !nnref_draft_is_parameter(&s->d, &s->d.in.at[i]); i++, at += rank) {
        origins[at + axis] = nnref_max(end + NNREF_PICK(s, 0, 0, 0, 1, -1), 0);
        end = origins[at + axis] + s->d.in.at[i].shape[axis];
    }
    nnref_draft_set_ints(&s->d, "origins", origins, at);
}

static void split(nnref_sampler *s)
{
    int64_t sizes[LONGEST], parts = (int64_t)s->d.out.count,
                            *whole = &nnref_sizes(nnref_first(s))[nnref_chosen_axis(s)];

    if (nnref_one_in(s, 3)) {
        nnref_draft_set_int(&s->d, "num_outputs", parts);
    } else if (nnref_one_in(s, 2)) {
        *whole = nnref_div_ceil(*whole, parts) * parts;
    } else {
        for (int64_t i = 0, rest = *whole; i < parts; rest -= sizes[i++])
            sizes[i] = i + 1 < parts ? nnref_draw(s, 0, rest) : rest;
        nnref_draft_list(&s->d, "sizes", NNREF_INT64, sizes, parts);
    }
}

static void tile(nnref_sampler *s)
{
    int64_t multiples[NNREF_MAX_RANK];

    for (int32_t i = 0; i < nnref_first(s)->rank; i++)
        multiples[i] = NNREF_PICK(s, 1, 1, 2, 3);
    nnref_draft_list(&s->d, "multiples", NNREF_SHAPE, multiples, nnref_first(s)->rank);
}

static void transpose(nnref_sampler *s)
{
    int64_t perms[NNREF_MAX_RANK];

    nnref_draw_order(s, perms, nnref_first(s)->rank);
    if (!nnref_op_field(s->d.op, "perms")->fallback || !nnref_one_in(s, 6))
        nnref_draft_set_ints(&s->d, "perms", perms, nnref_first(s)->rank);
}

static void mean(nnref_sampler *s)
{
    int64_t axes[NNREF_MAX_RANK], count = draw_axes(s, axes);

    if (s->goal.values != NNREF_NEARLY_EQUAL && !nnref_one_in(s, 6))
        nnref_draft_list(&s->d, "axes", NNREF_INT64, axes, count);
}

static void gather_values(nnref_sampler *s)
{
    nnref_draw_ints(s, nnref_input(s, "indices"), 0, nnref_first(s)->shape[1] - 1);
}

static void scatter(nnref_sampler *s)
{
    nnref_sizes(nnref_input(s, "indices"))[1] = nnref_draw(s, 1, nnref_first(s)->shape[1]);
}

static void scatter_values(nnref_sampler *s)
{
    nnref_view indices = nnref_draft_write(&s->d, nnref_input(s, "indices"));
    int64_t places = nnref_first(s)->shape[1], *order = NNREF_NEW(s->d.arena, int64_t, (size_t)places);

    for (int64_t i = 0; order && i < indices.count; i++) {
        if (i % indices.shape[1] == 0)
            nnref_draw_order(s, order, places);
        nnref_store(&indices, i, nnref_int(order[i % indices.shape[1]]));
    }
}

/* The border makes the last sample land on a whole step. */
static void tosa_resize(nnref_sampler *s)
{
    int64_t *sizes = nnref_sizes(nnref_first(s)), scale[4], offset[2], border[2];

    sizes[0] = nnref_draw(s, 1, 2);
    sizes[3] = nnref_min(sizes[3], 33);
    for (int64_t i = 0; i < 2; i++) {
        int64_t n = NNREF_PICK(s, 1, 2, 2, 3, 4, 4, 6, 16, 2048);
        int64_t d = n > 16               ? nnref_draw(s, 700, 3000)
                    : nnref_one_in(s, 8) ? 16 * n - 1
                                         : nnref_draw(s, 1 + n / 8, n + 3);
        sizes[i + 1] = nnref_one_in(s, 8) ? 1 : 1 + nnref_draw_size(s);
        offset[i] = NNREF_PICK(s, 0, 0, (d - n) / 2, (d - n) / 2, -n, -1, 1, n);
        int64_t span = (sizes[i + 1] - 1) * n - offset[i], reach = nnref_draw(s, -1, n - 1);
        border[i] = nnref_max(nnref_div_floor(span + reach, d), 0) * d - span;
        scale[2 * i] = n;
        scale[2 * i + 1] = d;
    }
    nnref_draft_list(&s->d, "scale", NNREF_SHAPE, scale, 4);
    nnref_draft_list(&s->d, "offset", NNREF_SHAPE, offset, 2);
    nnref_draft_list(&s->d, "border", NNREF_SHAPE, border, 2);
}

/* Each number is a whole number of eighths. */
static void set_eighths(nnref_sampler *s, const char *name, const int64_t *eighths, int64_t count)
{
    nnref_view view = nnref_draft_write(&s->d, nnref_tensors_add(&s->d.in, name, NNREF_FP32, 1, &count));

    for (int64_t i = 0; i < view.count; i++)
        nnref_store(&view, i, nnref_real((double)eighths[i] / 8));
}

/* At these sizes a sample lies exactly between two elements, and fp32 arithmetic puts it just below. */
static void resize_onto_tie(nnref_sampler *s)
{
    static const int64_t pairs[][2] = {{20, 6}, {26, 7}, {28, 2}, {30, 9}};
    const int64_t *pair = pairs[nnref_draw(s, 0, 3)];

    s->d.n_attrs = 0;
    nnref_draft_set_text(&s->d, "nearest_mode", "ROUND_PREFER_CEIL");
    nnref_draft_reshape(&s->d, nnref_first(s), 4, (int64_t[]){1, 1, 1, pair[0]});
    nnref_draft_list(&s->d, "sizes", NNREF_INT64, (int64_t[]){1, 1, 1, pair[1]}, 4);
}

static void nn_resize(nnref_sampler *s)
{
    enum { TF_CROP_AND_RESIZE = 6 };
    const nnref_tensor *input = nnref_first(s);
    int64_t axes[NNREF_MAX_RANK], list[NNREF_MAX_RANK] = {0}, roi[LONGEST] = {0}, count = input->rank;
    bool by_scales = nnref_one_in(s, 2), by_axes = nnref_one_in(s, 4);
    bool plain = nnref_one_in(s, 3); /* with so many attributes, chance would rarely leave all at their defaults */

    if (s->goal.values == NNREF_TIES && nnref_one_in(s, 2)) {
        resize_onto_tie(s);
        return;
    }
    if (plain)
        s->d.n_attrs = 0;
    if (nnref_one_in(s, plain ? 2 : 3))
        nnref_draft_set_text(&s->d, "mode", "LINEAR");
    if (by_axes) {
        count = draw_axes(s, axes);
        nnref_draft_set_ints(&s->d, "axes", axes, count);
    }
    for (int64_t i = 0; i < count; i++) {
        int64_t axis = by_axes ? (axes[i] + input->rank) % input->rank : i, size = input->shape[axis];
        bool kept = axis < input->rank - 2 && (!by_axes || nnref_one_in(s, 2));
        list[i] = by_scales ? (kept ? 8 : NNREF_PICK(s, 4, 6, 10, 12, 12, 16, 20, 24))
                            : (kept ? size : nnref_draw(s, 1, 2 * size + 2));
        roi[i] = kept ? 0 : nnref_draw(s, -1, 3);
        roi[count + i] = kept ? 8 : nnref_draw(s, 5, 9);
    }
    if (nnref_draft_choice(&s->d, "coordinates") == TF_CROP_AND_RESIZE)
        set_eighths(s, "roi", roi, 2 * count);
    if (by_scales)
        set_eighths(s, "scales", list, count);
    else
        nnref_draft_list(&s->d, "sizes", NNREF_INT64, list, count);
}

static void constant(nnref_sampler *s)
{
    nnref_tensor *output = &s->d.out.at[0];
    bool is_shape = output->dtype == NNREF_SHAPE;

    output->rank = is_shape ? 1 : (int32_t)nnref_draw(s, 0, 4);
    for (int32_t i = 0; i < output->rank; i++)
        nnref_sizes(output)[i] = is_shape ? nnref_draw(s, 1, 6) : nnref_draw_size(s);
    nnref_tensor values = *output;
    nnref_draw_tensor(s, &values);
    nnref_draft_set(&s->d, "values", NNREF_ATTR_TENSOR, &values, 1);
}

const nnref_recipe nnref_layout_recipes[] = {
    {{.input = "pad_const"}, pad},
    {{.kind = NNREF_OP_ALIAS, .input = "shape"}, reshape},
    {{.input = "start", .tosa = true}, slice},
    {{.input = "multiples", .tosa = true}, tile},
    {{.attribute = "perms"}, transpose},
    {{.input = "values", .tosa = true}, .values = gather_values},
    {{.input = "values_in", .tosa = true}, scatter, scatter_values},
    {{NNREF_RESIZE, .tosa = true}, tosa_resize, .cases = 300},
    {{NNREF_RESIZE}, nn_resize, .cases = 500},
    {{.input = "sizes", .attribute = "num_outputs"}, split},
    {{.input = "input", .attribute = "origins"}, splitter},
    {{.input = "input1", .attribute = "origins"}, merger},
    {{NNREF_REDUCTION, .input = "axes"}, mean, .cases = 200},
    {{.kind = NNREF_OP_CONSTANT}, constant},
    {{0}},
};
