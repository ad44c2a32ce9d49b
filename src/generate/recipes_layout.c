/* Recipes for constants and the layout operators. */
#include "generate/sampler.h"

/* Enough for two numbers on each axis of four boxes. */
enum { LONGEST = 8 * NNREF_MAX_RANK };

static nnref_dtype list_type(const nnref_sampler *s)
{
    return nnref_op_is_tosa(s->d.op) ? NNREF_SHAPE : NNREF_INT64;
}

static void pad(nnref_sampler *s)
{
    int64_t pads[LONGEST], axes[NNREF_MAX_RANK], count = nnref_first(s)->rank;
    bool is_tosa = nnref_op_is_tosa(s->d.op), crops = !is_tosa && nnref_one_in(s, 4);

    if (!is_tosa && nnref_one_in(s, 4)) {
        count = nnref_draw_axes(s, axes);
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
    int64_t block = nnref_block_size(s), rest = nnref_tensor_count(input) / block;
    int64_t shape[NNREF_MAX_RANK] = {0}, rank = nnref_draw(s, rest > 1 || block > 1, 5);

    for (int64_t i = 0; i < rank; i++) {
        shape[i] = i + 1 < rank ? nnref_draw(s, 1, nnref_min(rest, 8)) : rest;
        while (shape[i] > 1 && rest % shape[i] != 0)
            shape[i]--;
        rest /= nnref_max(shape[i], 1);
        shape[i] *= i + 1 < rank ? 1 : block;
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
        int64_t unit = i == whole->rank - 1 ? nnref_block_size(s) : 1, units = whole->shape[i] / unit;
        int64_t taken = nnref_one_in(s, 3) ? units : nnref_draw(s, 1, units);
        size[i] = unit * taken;
        start[i] = unit * (nnref_one_in(s, 3) ? units - taken : nnref_draw(s, 0, units - taken));
    }
}

static void slice(nnref_sampler *s)
{
    int64_t start[NNREF_MAX_RANK], size[NNREF_MAX_RANK];

    draw_box(s, nnref_first(s), start, size);
    if (s->goal.minimal && nnref_block_size(s) > 1) /* room for a start that is wrong only in being inside a block */
        nnref_sizes(nnref_first(s))[nnref_first(s)->rank - 1] += nnref_block_size(s);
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
    int64_t sizes[LONGEST], parts = (int64_t)s->d.out.count;
    int64_t *whole = &nnref_sizes(nnref_first(s))[nnref_chosen_axis(s)];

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
        multiples[i] = !nnref_op_is_tosa(s->d.op) && nnref_one_in(s, 30) ? 0 : NNREF_PICK(s, 1, 1, 2, 3);
    nnref_draft_list(&s->d, "multiples", list_type(s), multiples, nnref_first(s)->rank);
}

static void transpose(nnref_sampler *s)
{
    int64_t perms[NNREF_MAX_RANK], rank = nnref_first(s)->rank;

    nnref_draw_order(s, perms, nnref_block_size(s) > 1 ? rank - 1 : rank);
    if (nnref_block_size(s) > 1)
        perms[rank - 1] = rank - 1;
    if (!nnref_op_field(s->d.op, "perms")->fallback || !nnref_one_in(s, 6))
        nnref_draft_set_ints(&s->d, "perms", perms, nnref_first(s)->rank);
}

static void constant(nnref_sampler *s)
{
    nnref_tensor *output = &s->d.out.at[0];
    bool is_shape = output->dtype == NNREF_SHAPE;

    output->rank = is_shape ? 1 : (int32_t)nnref_draw(s, 0, 4);
    for (int32_t i = 0; i < output->rank; i++)
        nnref_sizes(output)[i] = is_shape ? nnref_draw(s, 1, 6) : nnref_draw_size(s);
    nnref_fill_blocks(s, output);
    nnref_tensor values = *output;
    nnref_draw_tensor(s, &values);
    nnref_draft_set(&s->d, "values", NNREF_ATTR_TENSOR, &values, 1);
}

/* Each size comes from the input, from the shape or from both. */
static void expand(nnref_sampler *s)
{
    nnref_tensor *input = nnref_first(s);
    int64_t shape[NNREF_MAX_RANK], rank = nnref_max(input->rank + NNREF_PICK(s, 0, 0, 1, 2, -1), 0);

    for (int64_t i = 0, axis = input->rank - rank; i < rank; i++, axis++) {
        shape[i] = axis < 0 ? nnref_draw_size(s) : input->shape[axis];
        if (axis >= 0 && nnref_one_in(s, 2))
            nnref_sizes(input)[axis] = 1;
        else if (nnref_one_in(s, 3))
            shape[i] = 1;
    }
    nnref_draft_list(&s->d, "shape", NNREF_INT64, shape, rank);
}

/* The limit lies half a step or more past the last float, so that no rounding decides the length. */
static void range(nnref_sampler *s)
{
    nnref_dtype dtype = nnref_first(s)->dtype;
    bool is_float = nnref_is_float(dtype);
    double delta = is_float ? NNREF_PICK_REAL(s, 1, -1, 0.25, 3, 0.1, -0.7) : NNREF_PICK_REAL(s, 1, 1, -1, 2, -3, 7);
    double start = (double)nnref_draw(s, -8, 8), steps = nnref_one_in(s, 10) ? -1 : (double)nnref_draw_depth(s) - 0.5;
    double limit = start + steps * delta;

    nnref_draft_scalar(&s->d, "start", dtype, start);
    nnref_draft_scalar(&s->d, "limit", dtype, is_float ? limit : delta > 0 ? ceil(limit) : floor(limit));
    nnref_draft_scalar(&s->d, "delta", dtype, delta);
}

static int64_t draw_diagonal(nnref_sampler *s)
{
    const nnref_tensor *input = nnref_first(s);

    return nnref_draw(s, -input->shape[input->rank - 2], input->shape[input->rank - 1]);
}

static void eye_like(nnref_sampler *s)
{
    if (!nnref_one_in(s, 3))
        nnref_draft_set_int(&s->d, "k", draw_diagonal(s));
    if (nnref_one_in(s, 3))
        nnref_draft_set_text(
            &s->d, "output_type",
            nnref_dtype_name((nnref_dtype)NNREF_PICK(s, NNREF_FP32, NNREF_FP16, NNREF_INT32, NNREF_BOOL)));
}

static void trilu(nnref_sampler *s)
{
    if (!nnref_one_in(s, 3))
        nnref_draft_scalar(&s->d, "k", NNREF_INT64, (double)draw_diagonal(s));
}

/* The sizes suit either direction. */
static void blocks(nnref_sampler *s)
{
    int64_t side = NNREF_PICK(s, 1, 2, 2, 2, 3), *sizes = nnref_sizes(nnref_first(s));

    nnref_limit_sizes(s, 3);
    nnref_draft_set_int(&s->d, "blocksize", side);
    sizes[1] *= side * side;
    sizes[2] *= side;
    sizes[3] *= side;
}

static void center_crop_pad(nnref_sampler *s)
{
    int64_t axes[NNREF_MAX_RANK], shape[NNREF_MAX_RANK], count = nnref_first(s)->rank;

    if (count > 0 && nnref_one_in(s, 2)) {
        count = nnref_draw_axes(s, axes);
        nnref_draft_set_ints(&s->d, "axes", axes, count);
    }
    for (int64_t i = 0; i < count; i++)
        shape[i] = nnref_draw(s, 1, 6);
    nnref_draft_list(&s->d, "shape", nnref_one_in(s, 3) ? NNREF_INT32 : NNREF_INT64, shape, count);
}

static void reverse_sequence(nnref_sampler *s)
{
    int64_t time_axis = nnref_draw(s, 0, 1);

    nnref_draft_set_int(&s->d, "time_axis", time_axis);
    nnref_draft_set_int(&s->d, "batch_axis", 1 - time_axis);
}

static void sequence_lengths(nnref_sampler *s)
{
    nnref_draw_ints(s, nnref_input(s, "lengths"), 0, nnref_first(s)->shape[nnref_draft_int(&s->d, "time_axis")]);
}

static void qlinear_concat(nnref_sampler *s)
{
    nnref_dtype dtype = s->goal.row->types[0];
    int32_t rank = (int32_t)nnref_draw(s, 1, 4);
    int64_t shape[4], axis = nnref_draw(s, 0, rank - 1);

    while (nnref_input(s, "triples"))
        nnref_tensors_remove(&s->d.in, nnref_input(s, "triples"));
    nnref_input(s, "output_scale")->rank = nnref_input(s, "output_zp")->rank = 0;
    for (int32_t i = 0; i < rank; i++)
        shape[i] = nnref_draw_size(s);
    for (int64_t left = nnref_draw(s, 1, 3); left > 0; left--) {
        shape[axis] = nnref_draw_size(s);
        nnref_tensors_add(&s->d.in, "triples", dtype, rank, shape);
        nnref_tensors_add(&s->d.in, "triples", NNREF_FP32, 0, NULL);
        nnref_tensors_add(&s->d.in, "triples", dtype, 0, NULL);
    }
    nnref_draft_set_int(&s->d, "axis", nnref_one_in(s, 2) ? axis : axis - rank);
}

/* Near the output's, so that few results saturate. */
static void scales_of_triples(nnref_sampler *s)
{
    double scale = nnref_tensor_get(nnref_input(s, "output_scale"), 0);

    for (nnref_tensor *input = nnref_input(s, "triples"); input < s->d.in.at + s->d.in.count; input++)
        if (input->dtype == NNREF_FP32 && nnref_draft_write(&s->d, input).data)
            nnref_tensor_set(input, 0, scale * NNREF_PICK_REAL(s, 1, 0.5, 0.3, 0.77, 1.25));
}

const nnref_recipe nnref_layout_recipes[] = {
    {{.input = "pad_const"}, pad},
    {{.kind = NNREF_OP_ALIAS, .input = "shape"}, reshape},
    {{.input = "start", .tosa = true}, slice},
    {{.input = "multiples"}, tile},
    {{.attribute = "perms"}, transpose},
    {{.input = "sizes", .attribute = "num_outputs"}, split},
    {{.input = "input", .attribute = "origins"}, splitter},
    {{.input = "input1", .attribute = "origins"}, merger},
    {{.kind = NNREF_OP_CONSTANT}, constant},
    {{.input = "shape", .attribute = "axes"}, center_crop_pad},
    {{.input = "shape"}, expand},
    {{.input = "limit", .attribute = "stash_type"}, range},
    {{.input = "input", .attribute = "k"}, eye_like},
    {{.input = "k", .attribute = "upper"}, trilu},
    {{.attribute = "blocksize"}, blocks},
    {{.attribute = "time_axis"}, reverse_sequence, sequence_lengths},
    {{.input = "triples"}, qlinear_concat, scales_of_triples},
    {{0}},
};
