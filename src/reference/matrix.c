/* Matrices, and stacks of them that broadcast, in terms of the shared geometry. */
#include "reference/matrix_product.h"

/* [rows, inner] by [inner, columns] is a 1x1 convolution of `rows` pixels. */
nnref_product nnref_matrix_product(int64_t rows, int64_t inner, int64_t columns, bool transpose_a, bool transpose_b)
{
    nnref_product p = {
        .conv = {.axis = {NNREF_UNIT_AXIS, NNREF_UNIT_AXIS, NNREF_UNIT_AXIS},
                 .batch = 1,
                 .groups = 1,
                 .in_channels = inner,
                 .out_channels = columns,
                 .input_at = {.channel = transpose_a ? rows : 1, .axis = {0, 0, transpose_a ? 1 : inner}},
                 .weight_at = {.channel = transpose_b ? 1 : columns, .batch = transpose_b ? inner : 1},
                 .output_at = {.group = rows * columns, .channel = 1, .axis = {0, 0, columns}}},
        .terms = (double)inner};

    p.conv.axis[2].in = p.conv.axis[2].out = rows;
    return p;
}

/* Size `back` from the end, where the last is 1. A shape goes on with 1s before its start. */
static int64_t size_from_end(const nnref_view *view, int32_t back)
{
    return back <= view->rank ? view->shape[view->rank - back] : 1;
}

nnref_selector nnref_broadcast_selector(const nnref_view *parameter, const nnref_view *whole, bool per_row)
{
    nnref_selector selector = {0};
    int32_t shift = per_row && parameter->rank == 1;

    for (int32_t back = parameter->rank; back > 0; back--)
        if (size_from_end(parameter, back) > 1)
            nnref_select_axis(&selector, nnref_split_at(whole, whole->rank - back - shift).right,
                              size_from_end(parameter, back));
    return selector;
}

/* Takes the innermost batch axes into the one convolution, for as long as they broadcast alike: as more rows where B
 * is shared, and else as groups. Gives the number of axes from the end that it covers. */
static int32_t fold_batch(const nnref_args *x, const nnref_view *out, nnref_product *p)
{
    nnref_conv *c = &p->conv;
    int64_t count[2] = {1, 1}, folded = 1;
    int32_t back = 2;

    for (; back < out->rank; back++) {
        int64_t size = size_from_end(out, back + 1);
        int64_t a = count[0] * size_from_end(&x->in[0], back + 1), b = count[1] * size_from_end(&x->in[1], back + 1);
        if ((a != 1 && a != folded * size) || (b != 1 && b != folded * size))
            break;
        count[0] = a;
        count[1] = b;
        folded *= size;
    }
    p->slice_count[0] = count[0] * c->axis[2].in * c->in_channels;
    p->slice_count[1] = count[1] * c->in_channels * c->out_channels;
    p->slices = out->count / (folded * c->output_at.group);
    if (count[1] == 1) {
        c->axis[2].in = c->axis[2].out *= folded;
    } else {
        c->groups = folded;
        c->input_at.group = count[0] > 1 ? p->slice_count[0] / folded : 0;
        c->weight_at.group = p->slice_count[1] / folded;
    }
    return back;
}

nnref_product nnref_matmul_product(const nnref_args *x, bool transpose_b)
{
    const nnref_view *a = &x->in[0], *b = &x->in[1];
    int64_t shape[NNREF_MAX_RANK];
    nnref_view out = {.rank = (int32_t)nnref_max(nnref_max(a->rank, b->rank), 2), shape, x->out[0].count};

    for (int32_t back = 3; back <= out.rank; back++) /* the output with both its matrix axes */
        shape[out.rank - back] = nnref_max(size_from_end(a, back), size_from_end(b, back));
    int64_t rows = shape[out.rank - 2] = size_from_end(a, 2);
    int64_t columns = shape[out.rank - 1] = b->rank > 1 ? size_from_end(b, 1 + transpose_b) : 1;
    nnref_product p = nnref_matrix_product(rows, size_from_end(a, 1), columns, false, transpose_b);
    int32_t inside = fold_batch(x, &out, &p);
    nnref_view outer = {.rank = out.rank - inside, shape};
    for (size_t k = 0; k < 2; k++) {
        nnref_view own = {.rank = (int32_t)nnref_max(x->in[k].rank - inside, 0), x->in[k].shape};
        p.slice[k] = nnref_broadcast_selector(&own, &outer, false);
        p.zp[k] = nnref_broadcast_selector(&x->in_quant[k].zp, &x->in[k], k == 0);
        p.scale[k] = nnref_broadcast_selector(&x->in_quant[k].scale, &out, k == 0);
    }
    return p;
}
