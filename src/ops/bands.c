#include "ops/bands.h"

#include "families/norm.h"
#include "ops/traits.h"

static int64_t size_from_end(const nnref_operand *operand, int32_t back)
{
    return back <= operand->rank ? operand->dim[operand->rank - back].value : 1;
}

/* Integers overflow, the narrowest floats lack values for a cast to give, and TOSA's POW has REQUIREs. */
static bool may_fail(const nnref_op *op, nnref_dtype out_t)
{
    if (nnref_op_is(op, NNREF_POWER) && nnref_op_is_tosa(op))
        return true;
    return out_t != NNREF_BOOL && !nnref_is_wide_float(out_t);
}

/* An elementwise operator's `axis` lays one input on other axes than the last. */
static bool has_axis(const nnref_op *op, const nnref_validator *v)
{
    const nnref_field *axis = nnref_op_field(op, "axis");

    return axis && ((const nnref_ints *)((const char *)v->attrs + axis->offset))->count > 0;
}

static bool reduces_rows(const nnref_validator *v)
{
    for (int32_t back = 2; back <= v->in[0].rank; back++)
        if (size_from_end(&v->in[0], back) != size_from_end(&v->out[0], back))
            return false;
    return v->in[0].rank == v->out[0].rank;
}

bool nnref_works_by_rows(const nnref_op *op, const nnref_validator *v)
{
    if (v->n_out != 1 || v->out[0].rank < 2 || v->definition || may_fail(op, v->out[0].dtype))
        return false;
    if (op->kind == NNREF_OP_ALIAS)
        return size_from_end(&v->in[0], 1) == size_from_end(&v->out[0], 1);
    for (size_t i = 0; i < v->n_in; i++)
        if (v->in[i].name && !nnref_op_takes_data(op, i) && nnref_known_count(&v->in[i]) > 1)
            return false;
    if (nnref_op_is(op, NNREF_MATRIX_PRODUCT))
        return v->in[0].rank >= 2 && v->in[1].rank >= 2;
    if (nnref_op_is(op, NNREF_SOFTMAX))
        return ((const nnref_softmax_attrs *)v->attrs)->axis == v->in[0].rank - 1;
    if (nnref_op_is(op, NNREF_REDUCTION))
        return reduces_rows(v);
    /* The second input of nn.cast_like gives only a type, and has any shape. */
    return op->scalar && !has_axis(op, v) && !(nnref_op_is(op, NNREF_CAST) && v->n_in > 1);
}

bool nnref_takes_by_rows(const nnref_op *op, size_t slot)
{
    return nnref_op_takes_data(op, slot) && !(slot == 1 && nnref_op_is(op, NNREF_MATRIX_PRODUCT));
}

/* The number of the input's matrix that is broadcast to one of the output's. */
static int64_t matrix_of_input(const nnref_view *input, const nnref_view *output, int64_t matrix)
{
    int64_t found = 0, stride = 1;

    for (int32_t back = 3; back <= input->rank; back++) {
        int64_t size = input->shape[input->rank - back], wide = output->shape[output->rank - back];
        found += size > 1 ? matrix % wide * stride : 0;
        matrix /= wide;
        stride *= size;
    }
    return found;
}

nnref_band nnref_band_of_input(const nnref_op *op, size_t slot, const nnref_view *input, const nnref_view *output,
                               nnref_band band)
{
    int64_t rows = nnref_rows(input);

    if (op->kind == NNREF_OP_ALIAS)
        return band;
    int64_t first = matrix_of_input(input, output, band.first / nnref_rows(output)) * rows;
    if (rows == 1 || !nnref_takes_by_rows(op, slot))
        return (nnref_band){first, rows};
    return (nnref_band){first + band.first % rows, band.count};
}

nnref_array *nnref_band_share(nnref_job *job, nnref_array *whole, nnref_band band)
{
    nnref_view view = whole->view;
    int64_t shape[NNREF_MAX_RANK], columns = nnref_columns(&view);

    for (int32_t i = 0; i < view.rank; i++)
        shape[i] = i == view.rank - 1 ? columns : i == view.rank - 2 ? band.count : 1;
    view.shape = shape;
    view.count = band.count * columns;
    view.data = (char *)view.data + band.first * columns * nnref_dtypes[view.dtype].size;
    nnref_array *shared = nnref_array_share(job, &view, whole);
    if (shared)
        shared->declared = whole->declared;
    return shared;
}

nnref_status nnref_band_run(const nnref_op *op, const nnref_validator *v, nnref_mode mode, int64_t rows,
                            nnref_array *const *in, nnref_array **out)
{
    nnref_validator banded = *v;
    nnref_operand output = v->out[0];
    nnref_dim dim[NNREF_MAX_RANK];

    for (int32_t i = 0; i < output.rank; i++)
        dim[i] = i == output.rank - 1 ? output.dim[i] : nnref_dim_of(i == output.rank - 2 ? rows : 1);
    output.dim = dim;
    banded.out = &output;
    return nnref_op_execute(op, &banded, mode, in, out);
}
