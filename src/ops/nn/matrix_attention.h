/* What the row of nn.attention needs of its definition. */
#ifndef NNREF_OPS_NN_MATRIX_ATTENTION_H
#define NNREF_OPS_NN_MATRIX_ATTENTION_H

#include "ops/op.h"

/* Which stage of the scores the fourth output shows. */
typedef enum nnref_scores_stage {
    NNREF_SCORES_PRODUCT,
    NNREF_SCORES_CAPPED,
    NNREF_SCORES_MASKED,
    NNREF_SCORES_SOFTMAX
} nnref_scores_stage;

typedef struct nnref_attention_attrs {
    nnref_floats scale;
    double softcap;
    bool is_causal, pad_mask;
    int64_t left_window, right_window;
    nnref_ints q_heads, kv_heads;
    nnref_dtype softmax_type;
    int scores_stage;
} nnref_attention_attrs;

nnref_check_fn nnref_define_attention;
extern const nnref_rule nnref_attention_rules[];

#endif
