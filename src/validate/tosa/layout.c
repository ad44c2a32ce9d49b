/* TOSA's data layout operators. */
#include "families/layout.h"
#include "validate/checks.h"

const nnref_rule nnref_tosa_layout_rules[] = {
    {"concat.rank", NNREF_ERROR, "TOSA 1.0.2 CONCAT", "The inputs have one rank."},
    {"concat.size", NNREF_ERROR, "TOSA 1.0.2 CONCAT", "The inputs have equal sizes along every other axis."},
    {"layout.length", NNREF_ERROR, "TOSA 1.0.2 PAD, RESHAPE, SLICE, TILE, TRANSPOSE, RESIZE",
     "A list of pads, starts, sizes, multiples, axes or scales has the length that the input's rank gives."},
    {"pad.negative", NNREF_ERROR, "TOSA 1.0.2 PAD", "No padding is negative."},
    {"reshape.size", NNREF_ERROR, "TOSA 1.0.2 RESHAPE",
     "The new shape has positive sizes, and as many elements as the input."},
    {"slice.start", NNREF_ERROR, "TOSA 1.0.2 SLICE", "No start is negative."},
    {"slice.size", NNREF_ERROR, "TOSA 1.0.2 SLICE", "Each size is at least 1."},
    {"slice.bounds", NNREF_ERROR, "TOSA 1.0.2 SLICE", "The slice ends inside the input."},
    {"tile.multiple", NNREF_ERROR, "TOSA 1.0.2 TILE", "Each multiple is at least 1."},
    {"transpose.range", NNREF_ERROR, "TOSA 1.0.2 TRANSPOSE", "Each entry of perms is an axis of the input."},
    {"transpose.repeated", NNREF_ERROR, "TOSA 1.0.2 TRANSPOSE", "No axis is in perms twice."},
    {"block.split", NNREF_ERROR, "TOSA 1.1 SLICE, TRANSPOSE",
     "A slice of a block-scaled tensor starts on a block, and its transposition leaves the last axis last.",
     NNREF_SINCE(1_1)},
    {"const.values", NNREF_ERROR, "TOSA 1.0.2 CONST, CONST_SHAPE",
     "The values fit the output's type, and there is one for each element."},
    {0},
};

void nnref_check_pad(nnref_validator *v)
{
    const nnref_operand *input = &v->in[0], *padding = &v->in[1];
    nnref_dim *out = nnref_infer(v, 0, input->rank, NULL);

    if (!nnref_check_length(v, padding, 2 * (int64_t)input->rank))
        return;
    for (int64_t i = 0; i < input->rank; i++) {
        nnref_dim before = nnref_check_entry(v, padding, 2 * i, 0, "pad.negative");
        nnref_dim after = nnref_check_entry(v, padding, 2 * i + 1, 0, "pad.negative");
        out[i] = nnref_pad_axis(v, (int32_t)i, before, after);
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
        out[i] = nnref_check_entry(v, shape, i, 1, "reshape.size");
    nnref_dim before = nnref_operand_count(v, input), after = nnref_operand_count(v, &v->out[0]);
    nnref_fail_unless(v, nnref_eq(v, before, after), "reshape.size", "shape", "%s has %s elements, but %s has %s",
                      nnref_shape_text(v, input), nnref_dim_text(v, before), nnref_shape_text(v, &v->out[0]),
                      nnref_dim_text(v, after));
}

void nnref_check_reverse(nnref_validator *v)
{
    nnref_slice_attrs *a = v->attrs;

    nnref_check_axis(v, a->axis, 0);
    nnref_check_unary(v);
    for (int32_t i = 0; i < v->in[0].rank; i++) {
        a->start[i] = i == a->axis ? v->in[0].dim[i].value - 1 : 0;
        a->step[i] = i == a->axis ? -1 : 1;
    }
}

void nnref_check_slice(nnref_validator *v)
{
    nnref_slice_attrs *a = v->attrs;
    const nnref_operand *input = &v->in[0];
    nnref_dim *out = nnref_infer(v, 0, input->rank, NULL);
    int64_t block = nnref_dtypes[input->dtype].blocks.size;
    bool has_starts = nnref_check_length(v, &v->in[1], input->rank);

    if (!nnref_check_length(v, &v->in[2], input->rank) || !has_starts)
        return;
    for (int32_t i = 0; i < input->rank; i++) {
        nnref_dim start = nnref_check_entry(v, &v->in[1], i, 0, "slice.start");
        a->start[i] = start.value;
        a->step[i] = 1;
        if (block && i == input->rank - 1)
            nnref_fail_unless(v, nnref_is(v, nnref_dim_mod(v, start, nnref_dim_of(block)), 0), "block.split", "start",
                              "start %s on the last axis is inside a block of %" PRId64, nnref_dim_text(v, start),
                              block);
        out[i] = nnref_check_entry(v, &v->in[2], i, 1, "slice.size");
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
        out[i] = nnref_dim_mul(v, input->dim[i], nnref_check_entry(v, &v->in[1], i, 1, "tile.multiple"));
}
