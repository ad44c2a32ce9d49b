/* The rules on layout that both operator sets have. */
#include "families/layout.h"
#include "validate/checks.h"

void nnref_check_concat(nnref_validator *v)
{
    const nnref_operand *first = &v->in[0];
    int64_t axis = ((const nnref_layout_attrs *)v->attrs)->axis;
    bool has_axis = nnref_check_axis(v, axis, 0);
    nnref_dim *out = nnref_infer(v, 0, first->rank, has_axis ? first->dim : NULL);

    for (size_t i = 1; i < v->n_in; i++) {
        const nnref_operand *input = &v->in[i];
        if (nnref_fail_if(v, input->rank != first->rank, "concat.rank", input->name,
                          "tensor %zu is %s, but tensor 0 is %s", i, nnref_shape_text(v, input),
                          nnref_shape_text(v, first))) {
            out[has_axis ? axis : 0] = nnref_dim_poison();
            continue;
        }
        for (int32_t d = 0; has_axis && d < first->rank; d++) {
            if (d == axis)
                out[d] = nnref_dim_add(v, out[d], input->dim[d]);
            else if (nnref_fail_unless(v, nnref_eq(v, input->dim[d], first->dim[d]), "concat.size", input->name,
                                       "tensor %zu is %s, but tensor 0 is %s: they differ on axis %" PRId32, i,
                                       nnref_shape_text(v, input), nnref_shape_text(v, first), d))
                nnref_suggest_size(v, input, d, first->dim[d], NULL);
        }
    }
}

void nnref_check_transpose(nnref_validator *v)
{
    const nnref_operand *input = &v->in[0];
    nnref_ints perms = ((const nnref_transpose_attrs *)v->attrs)->perms;
    nnref_dim *out = nnref_infer(v, 0, input->rank, NULL);
    bool used[NNREF_MAX_RANK] = {false};

    if (nnref_fail_if(v, perms.count != (size_t)input->rank, "layout.length", "perms",
                      "perms has %zu values, not %" PRId32, perms.count, input->rank))
        return;
    for (size_t i = 0; i < perms.count; i++) {
        int64_t axis = perms.at[i];
        if (nnref_fail_if(v, axis < 0 || axis >= input->rank, "transpose.range", "perms",
                          "perms[%zu] is %" PRId64 ", but the input has rank %" PRId32, i, axis, input->rank) ||
            nnref_fail_if(v, used[axis], "transpose.repeated", "perms", "perms %s repeats %" PRId64,
                          nnref_list_text(v, perms), axis))
            continue;
        used[axis] = true;
        out[i] = input->dim[axis];
        nnref_fail_if(v, nnref_is_block_scaled(input->dtype) && i == perms.count - 1 && axis != (int64_t)i,
                      "block.split", "perms", "perms %s moves the last axis, which holds the blocks",
                      nnref_list_text(v, perms));
    }
}

static void check_constant(nnref_validator *v, nnref_operand like)
{
    nnref_operand values = nnref_check_literal(v, "values", &((const nnref_const_attrs *)v->attrs)->values, &like);

    v->out[0].constant = true;
    if (values.poisoned || nnref_fail_if(v, like.dtype && values.dtype != like.dtype, "const.values", "values",
                                         "values are %s, but the output is %s", nnref_type_text(values.dtype),
                                         nnref_type_text(like.dtype)))
        return;
    nnref_infer(v, 0, values.rank, values.dim);
    v->out[0].dtype = values.dtype;
    v->out[0].values = values.values;
}

void nnref_check_const(nnref_validator *v)
{
    check_constant(v, v->declared[0]);
}

void nnref_check_const_shape(nnref_validator *v)
{
    check_constant(v, (nnref_operand){.dtype = NNREF_SHAPE, .rank = NNREF_UNKNOWN});
}

nnref_dim nnref_pad_axis(nnref_validator *v, int32_t axis, nnref_dim before, nnref_dim after)
{
    nnref_pad_attrs *a = v->attrs;

    a->before[axis] = before.value;
    a->after[axis] = after.value;
    return nnref_dim_add(v, nnref_dim_add(v, v->in[0].dim[axis], before), after);
}
