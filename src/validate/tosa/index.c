/* TOSA's GATHER, ROW_GATHER and SCATTER. */
#include "families/index.h"
#include "validate/checks.h"

const nnref_rule nnref_tosa_index_rules[] = {
    {"index.shape", NNREF_ERROR, "TOSA 1.0.2 GATHER, SCATTER",
     "The inputs agree on the batch size, the number of indices and the channels."},
    {"index.range", NNREF_UNPREDICTABLE, "TOSA 1.0.2 GATHER, SCATTER",
     "Each index is from 0 to K - 1, or to K - row_count."},
    {"scatter.repeated", NNREF_UNPREDICTABLE, "TOSA 1.0.2 SCATTER", "No index occurs twice in a batch."},
    {"gather.row_count", NNREF_ERROR, "TOSA 1.1 GATHER, ROW_GATHER", "row_count is at least 1.", NNREF_SINCE(1_1)},
    {0},
};

/* 1 if it is left out. */
static nnref_dim check_row_count(nnref_validator *v)
{
    if (!v->in[2].name)
        return nnref_dim_of(1);
    nnref_dim count = nnref_operand_dim(v, &v->in[2], 0), rows = v->in[0].dim[1];
    if (nnref_fail_unless(v, nnref_at_least(v, count, 1), "gather.row_count", "row_count", "row_count is %s, below 1",
                          nnref_dim_text(v, count)))
        return nnref_dim_poison();
    nnref_fail_unless(v, nnref_le(v, count, rows), "index.range", "row_count",
                      "row_count is %s, but values has %s rows", nnref_dim_text(v, count), nnref_dim_text(v, rows));
    return count;
}

void nnref_check_gather(nnref_validator *v)
{
    nnref_dim *out = nnref_infer(v, 0, 3, v->in[0].dim);

    out[0] = nnref_check_agree(v, "index.shape", "the batch size", &v->in[0], 0, &v->in[1], 0);
    out[1] = nnref_dim_mul(v, v->in[1].dim[1], check_row_count(v));
}

void nnref_check_scatter(nnref_validator *v)
{
    const nnref_operand *values = &v->in[0], *indices = &v->in[1], *input = &v->in[2];

    nnref_check_agree(v, "index.shape", "the batch size", values, 0, indices, 0);
    nnref_check_agree(v, "index.shape", "the batch size", values, 0, input, 0);
    nnref_check_agree(v, "index.shape", "the channel count", values, 2, input, 2);
    nnref_dim updates = nnref_check_agree(v, "index.shape", "the number of indices", indices, 1, input, 1);
    nnref_fail_unless(v, nnref_le(v, updates, values->dim[1]), "scatter.repeated", "indices",
                      "%s indices into %s places cannot all differ", nnref_dim_text(v, updates),
                      nnref_dim_text(v, values->dim[1]));
    nnref_check_unary(v);
}
