/* The matrix products of frameworks, put in terms of the shared geometry. */
#include "reference/matrix_product.h"

typedef struct gemm {
    nnref_view sums;
    nnref_selector addend;
} gemm;

static int64_t features(const nnref_args *x)
{
    return x->in[1].shape[((const nnref_matrix_attrs *)x->attrs)->weight_layout == NNREF_OI];
}

nnref_product nnref_fully_connected_product(const nnref_args *x)
{
    const nnref_matrix_attrs *a = x->attrs;
    nnref_split out = nnref_split_at(&x->out[0], a->axis);
    nnref_product p = nnref_matrix_product(out.left, features(x), out.length, false, a->weight_layout == NNREF_OI);

    p.conv.bias = x->in[2];
    nnref_select_axis(&p.zp[1], p.conv.weight_at.batch, out.length);
    nnref_select_axis(&p.scale[1], 1, out.length);
    return p;
}

nnref_status nnref_plain_nn_fully_connected(const nnref_args *x)
{
    nnref_product p = nnref_fully_connected_product(x);

    return nnref_run_product(x, &p);
}

void nnref_layer_init(nnref_layer *layer, const nnref_args *x, int64_t rows, int64_t inner, int64_t columns,
                      nnref_matrix_layout layout)
{
    bool is_oi = layout == NNREF_OI;

    *layer =
        (nnref_layer){.args = *x,
                      .attrs = {.axis = 1, .weight_layout = (int)layout},
                      .in = {{x->in[0].dtype, 2, layer->shapes[0], rows * inner},
                             {x->in[0].dtype, 2, layer->shapes[1], inner * columns}},
                      .out = {x->out[0].dtype, 2, layer->shapes[2], rows * columns},
                      .shapes = {{rows, inner}, {is_oi ? columns : inner, is_oi ? inner : columns}, {rows, columns}}};
    layer->args.attrs = &layer->attrs;
    layer->args.in = layer->in;
    layer->args.out = &layer->out;
    layer->args.in_quant = layer->args.out_quant = layer->quant;
    layer->args.n_in = layer->args.n_data = NNREF_COUNT(layer->in);
    layer->args.plain = nnref_plain_nn_fully_connected;
}

nnref_status nnref_plain_nn_matmul(const nnref_args *x)
{
    nnref_product p = nnref_matmul_product(x, false);

    return nnref_run_product(x, &p);
}

/* Adds `factor` times a value. False if an integer overflows. */
static bool add_multiple(const nnref_args *x, nnref_value *acc, double factor, nnref_value value)
{
    if (nnref_is_float(x->acc_t)) {
        factor = nnref_round(x->acc_t, x->on_magnitudes ? fabs(factor) : factor);
        value = nnref_mul(x->acc_t, nnref_real(factor), value);
    } else if (x->acc_t == NNREF_UINT64
                   ? __builtin_mul_overflow((uint64_t)value.i, (uint64_t)factor, (uint64_t *)&value.i)
                   : __builtin_mul_overflow(value.i, (int64_t)factor, &value.i)) {
        return false;
    }
    return nnref_add(x->acc_t, acc, value);
}

static bool finish_gemm(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_matrix_attrs *a = x->attrs;
    const gemm *g = plan;
    bool is_float = nnref_is_float(x->out_t);
    nnref_value acc = is_float ? nnref_real(-0.0) : nnref_int(0);

    if (!add_multiple(x, &acc, a->alpha, nnref_load(&g->sums, index)) ||
        (x->in[2].dtype && !add_multiple(x, &acc, a->beta, nnref_load(&x->in[2], nnref_select(&g->addend, index)))) ||
        (!is_float && x->out_t != x->acc_t && !nnref_fits(x->out_t, acc.i)))
        return nnref_unpredictable(fault, "sum.overflow", "the result is outside %s", nnref_dtype_name(x->out_t));
    nnref_store(&x->out[0], index, acc);
    return true;
}

static int64_t gemm_inner(const nnref_args *x)
{
    return x->in[0].shape[!((const nnref_matrix_attrs *)x->attrs)->transpose_a];
}

nnref_status nnref_plain_nn_gemm(const nnref_args *x)
{
    const nnref_matrix_attrs *a = x->attrs;
    const nnref_view *out = &x->out[0];
    nnref_product p = nnref_matrix_product(out->shape[0], gemm_inner(x), out->shape[1], a->transpose_a, a->transpose_b);
    gemm g = {nnref_temporary_like(x->job, out, x->acc_t), nnref_broadcast_selector(&x->in[2], out, false)};

    nnref_sum_products(x, &p, &g.sums);
    return nnref_for_each(x, out->count, 4, finish_gemm, &g);
}
