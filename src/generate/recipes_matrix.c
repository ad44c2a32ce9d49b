/* Recipes for the matrix products. */
#include "generate/recipes_matrix.h"

static void matmul_data_set(nnref_sampler *s)
{
    int64_t c = nnref_first(s)->shape[nnref_first(s)->rank - 1], period[NNREF_MAX_RANK];

    for (uint32_t p = 0; p < 2; p++) {
        int32_t summed = s->d.in.at[p].rank - (p == 1 && !nnref_op_is(s->d.op, NNREF_TRANSPOSED) ? 2 : 1);
        for (int32_t axis = 0; axis < NNREF_MAX_RANK; axis++)
            period[axis] = axis == summed ? c : 1;
        nnref_fill_data_set(s, p, p, c, period, 0);
    }
}

/* Shapes A and B as a stack of matrices and one matrix. Gives the number of columns. */
static int64_t draw_factors(nnref_sampler *s)
{
    int64_t batch = nnref_draw(s, 1, 3), rows = nnref_draw_size(s), inner = nnref_draw_depth(s);
    int64_t columns = nnref_draw_size(s), rank = nnref_draw(s, 2, 3);
    bool transpose_a = nnref_draft_int(&s->d, "transpose_a"), transpose_b = nnref_draft_int(&s->d, "transpose_b");
    int64_t shape[] = {batch, transpose_a ? inner : rows, transpose_a ? rows : inner};

    nnref_shape_input(s, "A", (int32_t)rank, shape + 3 - rank);
    nnref_shape_input(s, "B", SHAPE(transpose_b ? columns : inner, transpose_b ? inner : columns));
    return columns;
}

static void fused_gemm(nnref_sampler *s)
{
    if (!nnref_is_float(nnref_first(s)->dtype))
        nnref_draft_unset(&s->d, "activation");
    draw_factors(s);
}

static void shape_stack(nnref_sampler *s, const char *name, int64_t batch, const char *attribute)
{
    const nnref_tensor *input = nnref_input(s, name);
    int64_t rows = input->shape[input->rank - 2], columns = input->shape[input->rank - 1];
    bool is_moved = nnref_draft_int(&s->d, attribute);

    nnref_shape_input(s, name, SHAPE(is_moved ? rows : batch, is_moved ? batch : rows, columns));
}

static void fused_matmul(nnref_sampler *s)
{
    int64_t batch = nnref_draw(s, 1, 3);

    draw_factors(s);
    if (nnref_draft_int(&s->d, "transpose_batch_a") || nnref_draft_int(&s->d, "transpose_batch_b")) {
        shape_stack(s, "A", batch, "transpose_batch_a");
        shape_stack(s, "B", batch, "transpose_batch_b");
    }
}

static void set_type(nnref_sampler *s, const char *name, nnref_dtype dtype)
{
    if (nnref_input(s, name))
        nnref_draft_retype(&s->d, nnref_input(s, name), dtype);
}

static void draw_column_parameters(nnref_sampler *s, int64_t columns)
{
    int32_t per_column = nnref_one_in(s, 2);

    nnref_shape_input(s, "B_scale", per_column, &columns);
    nnref_shape_input(s, "B_zp", per_column, &columns);
    nnref_shape_input(s, "bias", 1, &columns);
}

static void dynamic_quantize_matmul(nnref_sampler *s)
{
    draw_column_parameters(s, draw_factors(s));
}

static void scaled_matmul(nnref_sampler *s)
{
    static const char *const floats[] = {"A_scale", "B_scale", "bias", "output_scale"};
    static const char *const singles[] = {"A_scale", "A_zp", "output_scale", "output_zp"};
    int64_t columns = draw_factors(s);
    nnref_dtype a_type = nnref_first(s)->dtype, b_type = nnref_one_in(s, 3) ? NNREF_INT8 : a_type;
    bool is_quantized = nnref_one_in(s, 2);

    draw_column_parameters(s, columns);
    nnref_keep_input(s, "output_scale", is_quantized);
    nnref_keep_input(s, "output_zp", is_quantized);
    for (size_t i = 0; i < NNREF_COUNT(floats); i++) {
        set_type(s, floats[i], NNREF_FP32);
        nnref_shape_input(s, singles[i], 0, &columns);
    }
    set_type(s, "B", b_type);
    set_type(s, "B_zp", b_type);
    set_type(s, "output_zp", a_type);
    if (nnref_shape_input(s, "C", 1, &columns))
        nnref_draw_ints(s, nnref_input(s, "C"), -5000, 5000);
}

/* Scales of a model's size, under which a quantized result is seldom saturated. */
static void draw_scales(nnref_sampler *s)
{
    static const char *const names[] = {"A_scale", "B_scale", "output_scale"};

    for (size_t k = 0; k < NNREF_COUNT(names); k++) {
        nnref_tensor *scale = nnref_input(s, names[k]);
        nnref_view view = scale ? nnref_draft_write(&s->d, scale) : (nnref_view){0};
        for (int64_t i = 0; i < view.count; i++)
            nnref_store(&view, i, nnref_real((1 + nnref_draw_unit(s)) / 64));
    }
}

static void matmul_nbits(nnref_sampler *s)
{
    int64_t bits = NNREF_PICK(s, 2, 4, 4, 8), block_size = NNREF_PICK(s, 16, 16, 32, 64);
    int64_t inner = nnref_draw_depth(s), columns = nnref_draw_size(s), blocks = nnref_div_ceil(inner, block_size);
    bool is_packed = !nnref_one_in(s, 3);

    nnref_draft_set_int(&s->d, "bits", bits);
    nnref_draft_set_int(&s->d, "block_size", block_size);
    nnref_draft_set_int(&s->d, "inner_size", inner);
    nnref_draft_set_int(&s->d, "columns", columns);
    nnref_shape_input(s, "B", SHAPE(columns, blocks, block_size * bits / 8));
    nnref_shape_input(s, "scales", SHAPE(columns, blocks));
    set_type(s, "zero_points", is_packed ? NNREF_UINT8 : nnref_first(s)->dtype);
    nnref_shape_input(s, "zero_points", SHAPE(columns, is_packed ? nnref_div_ceil(blocks * bits, 8) : blocks));
    if (!nnref_one_in(s, 4))
        nnref_keep_input(s, "blocks", false);
    if (nnref_shape_input(s, "blocks", 1, &inner))
        nnref_draw_ints(s, nnref_input(s, "blocks"), 0, blocks - 1);
}

static void grouped_matmul(nnref_sampler *s)
{
    int64_t chosen = nnref_draw(s, 1, 3);

    set_type(s, "groups", nnref_one_in(s, 2) ? NNREF_INT32 : NNREF_INT64);
    nnref_draw_ints(s, nnref_shape_input(s, "groups", SHAPE(nnref_first(s)->shape[0], chosen)), 0,
                    nnref_input(s, "weight")->shape[0] - 1);
}

/* Writes a term, and gives the input its shape. Each letter that is used is noted. */
static char *draw_term(nnref_sampler *s, nnref_tensor *input, const int64_t *sizes, bool *used, char *text)
{
    int64_t shape[3];
    int32_t rank = (int32_t)NNREF_PICK(s, 1, 2, 2, 2, 3, 3);

    for (int32_t axis = 0; axis < rank; axis++) {
        int64_t letter = nnref_draw(s, 0, 3);
        shape[axis] = sizes[letter];
        used[letter] = true;
        *text++ = (char)('i' + letter);
    }
    nnref_draft_reshape(&s->d, input, rank, shape);
    return text;
}

static void einsum(nnref_sampler *s)
{
    int64_t sizes[4], order[4];
    bool used[4] = {false};
    char equation[32] = "", *text = equation;

    for (size_t i = 0; i < NNREF_COUNT(sizes); i++)
        sizes[i] = nnref_draw_size(s);
    for (size_t i = 0; i < s->d.in.count; i++) {
        if (i > 0)
            *text++ = ',';
        text = draw_term(s, &s->d.in.at[i], sizes, used, text);
    }
    if (!nnref_one_in(s, 4)) {
        *text++ = '-';
        *text++ = '>';
        nnref_draw_order(s, order, 4);
        for (size_t i = 0; i < NNREF_COUNT(order); i++)
            if (used[order[i]] && !nnref_one_in(s, 3))
                *text++ = (char)('i' + order[i]);
    }
    nnref_draft_set_text(&s->d, "equation", nnref_arena_printf(s->d.arena, "%s", equation));
}

const nnref_recipe nnref_matrix_recipes[] = {
    {{.input = "weight_scale", .attribute = "heads"}, nnref_draw_quantized_self_attention, nnref_scale_self_attention},
    {{.input = "key_mask", .attribute = "sizes"}, nnref_draw_self_attention},
    {{.input = "key_mask"}, nnref_draw_multi_head_attention},
    {{.input = "last_keys"}, nnref_draw_group_query_attention},
    {{.attribute = "rotated_size"}, nnref_draw_rotary_embedding},
    {{.attribute = "v_heads"}, nnref_draw_linear_attention, nnref_tame_linear_attention},
    {{.attribute = "activation_gamma"}, fused_gemm},
    {{.attribute = "transpose_batch_a"}, fused_matmul},
    {{.input = "A_scale", .kind = NNREF_OP_DEFINED, .attribute = "transpose_a"}, scaled_matmul, draw_scales},
    {{.input = "B_scale", .kind = NNREF_OP_DEFINED}, dynamic_quantize_matmul, draw_scales},
    {{.attribute = "inner_size"}, matmul_nbits},
    {{.input = "groups", .attribute = "transpose_b"}, grouped_matmul},
    {{.attribute = "equation"}, einsum},
    {{NNREF_DOT_PRODUCT, .tosa = true}, .cases = 200, .data_set = matmul_data_set},
    {{NNREF_DOT_PRODUCT}, .cases = 200},
    {{0}},
};
