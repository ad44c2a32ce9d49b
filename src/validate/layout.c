/* TOSA's data layout operators. */
#include "validate/checks.h"

void nnref_check_concat(nnref_validator *v)
{
    const nnref_operand *first = &v->in[0];
    int64_t axis = ((const nnref_axis_attrs *)v->attrs)->axis;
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

/* Element `index` of a list, or poison if it is below `least`. */
static nnref_dim entry_at_least(nnref_validator *v, const nnref_operand *list, int64_t index, int64_t least,
                                const char *rule)
{
    nnref_dim entry = nnref_operand_dim(v, list, index);

    if (nnref_fail_unless(v, nnref_at_least(v, entry, least), rule, list->name, "%s[%" PRId64 "] is %s, below %" PRId64,
                          list->name, index, nnref_dim_text(v, entry), least))
        return nnref_dim_poison();
    return entry;
}

void nnref_check_pad(nnref_validator *v)
{
    const nnref_operand *input = &v->in[0], *padding = &v->in[1];
    nnref_dim *out = nnref_infer(v, 0, input->rank, NULL);

    if (!nnref_check_length(v, padding, 2 * (int64_t)input->rank))
        return;
    for (int64_t i = 0; i < input->rank; i++) {
        nnref_dim before = entry_at_least(v, padding, 2 * i, 0, "pad.negative");
        nnref_dim after = entry_at_least(v, padding, 2 * i + 1, 0, "pad.negative");
        out[i] = nnref_dim_add(v, nnref_dim_add(v, input->dim[i], before), after);
    }
}

void nnref_check_reshape(nnref_validator *v)
{
    const nnref_operand *input = &v->in[0], *shape = &v->in[1];
    nnref_dim rank = shape->dim[0];

    if (!nnref_dim_known(rank)) {
        v->out[0].poisoned = nnref_dim_is_poison(rank);
        if (!v->out[0].poisoned)
            nnref_job_condition(v->job, "reshape.size", "shape", "the values of shape suit the input");
        return;
    }
    if (nnref_fail_if(v, rank.value > NNREF_MAX_RANK, "layout.length", "shape",
                      "shape has %" PRId64 " values, above %d", rank.value, NNREF_MAX_RANK))
        return;
    nnref_dim *out = nnref_infer(v, 0, (int32_t)rank.value, NULL);
    for (int64_t i = 0; i < rank.value; i++)
        out[i] = entry_at_least(v, shape, i, 1, "reshape.size");
    nnref_dim before = nnref_operand_count(v, input), after = nnref_operand_count(v, &v->out[0]);
    nnref_fail_unless(v, nnref_eq(v, before, after), "reshape.size", "shape", "%s has %s elements, but %s has %s",
                      nnref_shape_text(v, input), nnref_dim_text(v, before), nnref_shape_text(v, &v->out[0]),
                      nnref_dim_text(v, after));
}

void nnref_check_reverse(nnref_validator *v)
{
    nnref_check_axis(v, ((const nnref_axis_attrs *)v->attrs)->axis, 0);
    nnref_check_unary(v);
}

void nnref_check_slice(nnref_validator *v)
{
    const nnref_operand *input = &v->in[0];
    nnref_dim *out = nnref_infer(v, 0, input->rank, NULL);
    bool has_starts = nnref_check_length(v, &v->in[1], input->rank);

    if (!nnref_check_length(v, &v->in[2], input->rank) || !has_starts)
        return;
    for (int32_t i = 0; i < input->rank; i++) {
        nnref_dim start = entry_at_least(v, &v->in[1], i, 0, "slice.start");
        out[i] = entry_at_least(v, &v->in[2], i, 1, "slice.size");
        nnref_fail_unless(v, nnref_le(v, out[i], nnref_dim_sub(v, input->dim[i], start)), "slice.bounds", "size",
                          "start %s + size %s is past the input's size %s on axis %" PRId32, nnref_dim_text(v, start),
                          nnref_dim_text(v, out[i]), nnref_dim_text(v, input->dim[i]), i);
    }
}

void nnref_check_tile(nnref_validator *v)
{
    const nnref_operand *input = &v->in[0];
    nnref_dim *out = nnref_infer(v, 0, input->rank, NULL);

    if (!nnref_check_length(v, &v->in[1], input->rank))
        return;
    for (int32_t i = 0; i < input->rank; i++)
        out[i] = nnref_dim_mul(v, input->dim[i], entry_at_least(v, &v->in[1], i, 1, "tile.multiple"));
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
    }
}
