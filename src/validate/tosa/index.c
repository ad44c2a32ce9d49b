/* TOSA's GATHER and SCATTER. */
#include "families/index.h"
#include "validate/checks.h"

const nnref_rule nnref_tosa_index_rules[] = {
    {"index.shape", NNREF_ERROR, "TOSA 1.0.2 GATHER, SCATTER",
     "The inputs agree on the batch size, the number of indices and the channels."},
    {"index.range", NNREF_UNPREDICTABLE, "TOSA 1.0.2 GATHER, SCATTER", "Each index is from 0 to K - 1."},
    {"scatter.repeated", NNREF_UNPREDICTABLE, "TOSA 1.0.2 SCATTER", "No index occurs twice in a batch."},
    {0},
};

void nnref_check_gather(nnref_validator *v)
{
    nnref_dim *out = nnref_infer(v, 0, 3, v->in[0].dim);

    out[0] = nnref_check_agree(v, "index.shape", "the batch size", &v->in[0], 0, &v->in[1], 0);
    out[1] = v->in[1].dim[1];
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
