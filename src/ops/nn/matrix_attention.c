/* The definition of nn.attention: softmax(scale * Q K^T + mask) V, for each head. */
#include "ops/nn/matrix_definitions.h"
#include "ops/nn/matrix_steps.h"
#include "validate/checks.h"

const nnref_rule nnref_attention_rules[] = {
    {"attention.heads", NNREF_ERROR, "ONNX Attention",
     "Q, K and V have one rank. At rank 3 the numbers of heads are given, and divide the last sizes; at rank 4 they "
     "are "
     "the second sizes. Those of K and V are equal, and divide that of Q."},
    {"attention.shape", NNREF_ERROR, "ONNX Attention",
     "The operands agree on the batch, the number of keys and the sizes of the heads."},
    {"attention.mask", NNREF_ERROR, "ONNX Attention", "The mask broadcasts to [batch, heads of Q, queries, keys]."},
    {"attention.cache", NNREF_ERROR, "ONNX Attention",
     "past_key and past_value are given together, and key_lengths is not given beside them."},
    {"attention.packing", NNREF_ERROR, "ONNX Runtime Attention, MultiHeadAttention and GroupQueryAttention",
     "Each of Q, K and V is given once: by itself, or as a part of another operand."},
    {"attention.total_length", NNREF_ERROR, "ONNX Runtime GroupQueryAttention",
     "total_length is at least the number of new tokens."},
    {0},
};

enum { Q, K, V, MASK, PAST_KEY, PAST_VALUE, KEY_LENGTHS };
enum { OUTPUT, PRESENT_KEY, PRESENT_VALUE, SCORES };

static const nnref_operand *number(nnref_definition *d, nnref_dtype dtype, double value)
{
    return nnref_define_numbers(d, dtype, 1, &value);
}

/* `no` where a flag is false, and `yes` where it is true. */
static const nnref_operand *choose(nnref_definition *d, const nnref_operand *flags, nnref_dtype dtype, double no,
                                   double yes)
{
    return APPLY(d, "nn.where", flags, number(d, dtype, yes), number(d, dtype, no));
}

/* Q, K or V as [batch, heads, length, size]. */
static const nnref_operand *with_heads(nnref_definition *d, size_t slot, const char *attribute, nnref_ints heads)
{
    nnref_validator *v = d->v;
    const nnref_operand *x = nnref_define_input(d, slot);
    int64_t count = heads.count ? heads.at[0] : 0;

    if (x->rank == 4) {
        if (heads.count)
            nnref_fail_unless(v, nnref_is(v, x->dim[NNREF_HEADS], count), "attention.heads", attribute,
                              "%s is %" PRId64 ", but %s is %s", attribute, count, x->name, nnref_shape_text(v, x));
        return x;
    }
    return nnref_step_split_heads(d, x, x->name, attribute, nnref_dim_of(count));
}

/* Compares one size of two operands that have their heads on an axis of their own. */
static void check_size(nnref_validator *v, int32_t axis, size_t slot, const nnref_operand *x, size_t other_slot,
                       const nnref_operand *other)
{
    static const char *const what[] = {"the batch size", "the number of heads", "the number of keys",
                                       "the size of a head"};
    const nnref_operand *given = &v->in[slot];

    if (nnref_fail_unless(v, nnref_eq(v, x->dim[axis], other->dim[axis]),
                          axis == NNREF_HEADS ? "attention.heads" : "attention.shape", given->name,
                          "%s is %s in %s, but %s in %s", what[axis], nnref_dim_text(v, other->dim[axis]),
                          v->in[other_slot].name, nnref_dim_text(v, x->dim[axis]), given->name) &&
        given->rank != 3)
        nnref_suggest_size(v, given, axis, other->dim[axis], NULL);
}

static void check_operands(nnref_validator *v, const nnref_operand *q, const nnref_operand *k,
                           const nnref_operand *values)
{
    nnref_dim heads = k->dim[NNREF_HEADS];

    check_size(v, NNREF_BATCH, K, k, Q, q);
    check_size(v, NNREF_SIZE, K, k, Q, q);
    for (int32_t axis = NNREF_BATCH; axis <= NNREF_LENGTH; axis++)
        check_size(v, axis, V, values, K, k);
    if (nnref_fail_unless(
            v, nnref_both(v, nnref_at_least(v, heads, 1), nnref_is(v, nnref_dim_mod(v, q->dim[NNREF_HEADS], heads), 0)),
            "attention.heads", "K", "Q has %s heads, which is no multiple of K's %s",
            nnref_dim_text(v, q->dim[NNREF_HEADS]), nnref_dim_text(v, heads)) &&
        v->in[Q].rank == 4)
        nnref_suggest_size(v, &v->in[Q], NNREF_HEADS, heads, NULL);
    if (v->in[PAST_KEY].name && v->in[PAST_VALUE].name)
        check_size(v, NNREF_LENGTH, PAST_VALUE, &v->in[PAST_VALUE], PAST_KEY, &v->in[PAST_KEY]);
    if (v->in[KEY_LENGTHS].name)
        check_size(v, NNREF_BATCH, KEY_LENGTHS, &v->in[KEY_LENGTHS], Q, q);
}

/* False after a finding. */
static bool check_arguments(nnref_validator *v)
{
    const nnref_attention_attrs *a = v->attrs;
    bool has_past = v->in[PAST_KEY].name != NULL;

    nnref_fail_if(v, has_past != (v->in[PAST_VALUE].name != NULL), "attention.cache", "past_key",
                  "only one of past_key and past_value is given");
    nnref_fail_if(v, has_past && v->in[KEY_LENGTHS].name, "attention.cache", "key_lengths",
                  "key_lengths is given beside past_key");
    nnref_fail_if(v, a->left_window < -1, "attribute.value", "left_window", "left_window is %" PRId64, a->left_window);
    nnref_fail_if(v, a->right_window < -1, "attribute.value", "right_window", "right_window is %" PRId64,
                  a->right_window);
    nnref_fail_if(v, a->softmax_type && !nnref_may_flush(a->softmax_type), "type.combination", "softmax_type",
                  "softmax_type is %s, not fp16, bf16, fp32 or fp64", nnref_type_text(a->softmax_type));
    return !nnref_fail_if(v, v->in[K].rank != v->in[Q].rank || v->in[V].rank != v->in[Q].rank, "attention.heads", "K",
                          "Q, K and V have ranks %" PRId32 ", %" PRId32 " and %" PRId32, v->in[Q].rank, v->in[K].rank,
                          v->in[V].rank);
}

/* The keys or the values, after those of the past. */
static const nnref_operand *with_past(nnref_definition *d, size_t past_slot, size_t slot, const nnref_operand *x)
{
    const nnref_operand *past = nnref_define_input(d, past_slot);

    if (!past)
        return x;
    for (int32_t axis = NNREF_BATCH; axis <= NNREF_SIZE; axis++)
        if (axis != NNREF_LENGTH)
            check_size(d->v, axis, past_slot, past, slot, x);
    return nnref_step_concat(d, past, x, NNREF_LENGTH);
}

/* Multiplies each head of `x` by its head of `shared`, which has fewer. The heads that share one become more rows. */
static const nnref_operand *multiply_heads(nnref_definition *d, const nnref_operand *x, const nnref_operand *shared)
{
    nnref_validator *v = d->v;
    const nnref_dim *dim = x->dim;

    if (nnref_eq(v, dim[NNREF_HEADS], shared->dim[NNREF_HEADS]).truth == NNREF_TRUE)
        return APPLY(d, "nn.matmul", x, shared);
    nnref_dim rows = nnref_dim_mul(v, nnref_dim_div(v, dim[NNREF_HEADS], shared->dim[NNREF_HEADS]), dim[NNREF_LENGTH]);
    x = nnref_apply_reshape(d, x, 4, (nnref_dim[]){dim[NNREF_BATCH], shared->dim[NNREF_HEADS], rows, dim[NNREF_SIZE]});
    return nnref_apply_reshape(
        d, APPLY(d, "nn.matmul", x, shared), 4,
        (nnref_dim[]){dim[NNREF_BATCH], dim[NNREF_HEADS], dim[NNREF_LENGTH], shared->dim[NNREF_SIZE]});
}

/* Each factor takes the root of the scale, so that a narrow type does not overflow before it is applied. */
static const nnref_operand *scaled_product(nnref_definition *d, const nnref_operand *q, const nnref_operand *k)
{
    const nnref_attention_attrs *a = d->v->attrs;
    double scale = a->scale.count ? a->scale.at[0] : 1 / sqrt(fmax(nnref_dim_or_one(q->dim[NNREF_SIZE]), 1));

    q = nnref_step_times(d, q, copysign(sqrt(fabs(scale)), scale));
    k = nnref_step_times(d, nnref_step_transpose_matrices(d, k), sqrt(fabs(scale)));
    return multiply_heads(d, q, k);
}

static const nnref_operand *either(nnref_definition *d, const nnref_operand *a, const nnref_operand *b)
{
    if (!a || !b)
        return a ? a : b;
    return APPLY(d, "nn.logical_or", a, b);
}

/* Positions, moved by a window. No sequence is as long as the limit, and so the sum stays in its type. */
static const nnref_operand *moved(nnref_definition *d, const nnref_operand *positions, const char *op, int64_t window)
{
    return APPLY(d, op, positions, number(d, NNREF_INT64, fmin((double)window, 0x1p62)));
}

/* Flags the keys that a query may not see, for their positions alone. NULL if it may see all. */
static const nnref_operand *hidden_by_position(nnref_definition *d, const nnref_operand *scores)
{
    const nnref_attention_attrs *a = d->v->attrs;
    const nnref_operand *lengths = nnref_define_input(d, KEY_LENGTHS), *past = nnref_define_input(d, PAST_KEY),
                        *hidden = NULL;
    nnref_dim queries = scores->dim[NNREF_LENGTH], one = nnref_dim_of(1);
    int64_t right = a->is_causal ? 0 : a->right_window;
    bool has_window = right >= 0 || a->left_window >= 0;

    if (!lengths && !has_window)
        return NULL;
    const nnref_operand *keys = nnref_define_positions(d, scores->dim[NNREF_SIZE]);
    const nnref_operand *first_query = nnref_define_sizes(d, 1, past ? &past->dim[NNREF_LENGTH] : &(nnref_dim){0});
    if (lengths) {
        lengths = nnref_apply_reshape(d, lengths, 4, (nnref_dim[]){lengths->dim[0], one, one, one});
        hidden = APPLY(d, "nn.greater_equal", keys, lengths);
        first_query = APPLY(d, "nn.sub", lengths, nnref_define_sizes(d, 1, &queries));
    }
    if (!has_window)
        return hidden;
    const nnref_operand *rows =
        nnref_apply_reshape(d, nnref_define_positions(d, queries), 2, (nnref_dim[]){queries, one});
    const nnref_operand *own = APPLY(d, "nn.add", rows, first_query);
    if (right >= 0)
        hidden = either(d, hidden, APPLY(d, "nn.greater", keys, moved(d, own, "nn.add", right)));
    if (a->left_window >= 0)
        hidden = either(d, hidden, APPLY(d, "nn.less", keys, moved(d, own, "nn.sub", a->left_window)));
    return hidden;
}

void nnref_check_score_shape(nnref_validator *v, const nnref_operand *mask, const nnref_operand *shaped,
                             const nnref_dim scores[4])
{
    if (nnref_fail_unless(v, nnref_broadcasts_to(v, shaped, 4, scores), "attention.mask", mask->name,
                          "%s is %s, but the scores are %s", mask->name, nnref_shape_text(v, mask),
                          nnref_shape_text(v, &(nnref_operand){.rank = 4, .dim = scores})) &&
        shaped->rank == mask->rank && mask->rank <= 4)
        nnref_suggest_shape(v, mask, mask->rank, scores + 4 - mask->rank, NULL);
}

/* The mask as what is added to the scores; NULL if there is none. */
static const nnref_operand *additive_mask(nnref_definition *d, const nnref_operand *scores)
{
    nnref_validator *v = d->v;
    const nnref_operand *mask = nnref_define_input(d, MASK);

    if (!mask)
        return NULL;
    if (mask->dtype == NNREF_BOOL)
        mask = choose(d, mask, scores->dtype, -INFINITY, 0);
    mask = nnref_apply_cast(d, mask, scores->dtype);
    if (((const nnref_attention_attrs *)v->attrs)->pad_mask && mask->rank > 0) {
        nnref_dim lacking = nnref_dim_sub(v, scores->dim[NNREF_SIZE], mask->dim[mask->rank - 1]), pads[2 * 4] = {0};
        pads[2 * mask->rank - 1] = nnref_dim_max(v, lacking, nnref_dim_of(0));
        mask = nnref_apply(d, "nn.pad", NNREF_OPERANDS(mask, nnref_define_sizes(d, 2 * (int64_t)mask->rank, pads)),
                           NNREF_ATTRS(NNREF_FLOATS("value", -INFINITY)));
    }
    nnref_check_score_shape(v, &v->in[MASK], mask, scores->dim);
    return mask;
}

/* Flags the queries that see no key; NULL if there can be none. Only an infinity times 0 is not 0. */
static const nnref_operand *blind_queries(nnref_definition *d, const nnref_operand *mask, const nnref_operand *hidden,
                                          nnref_dim keys)
{
    bool sees_first_key =
        !mask && !d->v->in[KEY_LENGTHS].name && ((const nnref_attention_attrs *)d->v->attrs)->left_window < 0;

    if (sees_first_key || nnref_dim_is(keys, 0))
        return NULL;
    if (mask)
        hidden =
            either(d, hidden, nnref_apply_cast(d, APPLY(d, "nn.mul", mask, number(d, mask->dtype, 0)), NNREF_BOOL));
    return APPLY(d, "nn.reduce_min", hidden, nnref_define_sizes(d, 1, &(nnref_dim){.value = -1}));
}

/* A query that sees no key gets weights of 0, where the softmax alone would give NaN. */
static const nnref_operand *weights_of(nnref_definition *d, const nnref_operand *scores, const nnref_operand *blind)
{
    nnref_dtype dtype = scores->dtype;

    if (blind)
        scores = APPLY(d, "nn.max", scores, choose(d, blind, dtype, -INFINITY, 0));
    scores = nnref_apply_cast(d, scores, ((const nnref_attention_attrs *)d->v->attrs)->softmax_type);
    const nnref_operand *weights = nnref_apply_cast(d, APPLY(d, "nn.softmax", scores), dtype);
    return blind ? APPLY(d, "nn.min", weights, choose(d, blind, dtype, INFINITY, 0)) : weights;
}

void nnref_define_attention(nnref_validator *v)
{
    const nnref_attention_attrs *a = v->attrs;
    nnref_definition *d = nnref_define(v);
    const nnref_operand *stages[NNREF_SCORES_SOFTMAX + 1];

    if (!d || !check_arguments(v) || v->in[Q].rank > 4 || v->in[MASK].rank > 4)
        return;
    const nnref_operand *q = with_heads(d, Q, "q_heads", a->q_heads);
    const nnref_operand *k = with_heads(d, K, "kv_heads", a->kv_heads);
    const nnref_operand *values = with_heads(d, V, "kv_heads", a->kv_heads);
    check_operands(v, q, k, values);
    k = with_past(d, PAST_KEY, K, k);
    values = with_past(d, PAST_VALUE, V, values);

    const nnref_operand *scores = stages[NNREF_SCORES_PRODUCT] = scaled_product(d, q, k);
    if (a->softcap > 0)
        scores = nnref_apply(d, "nn.tanh", NNREF_OPERANDS(scores),
                             NNREF_ATTRS(NNREF_FLOATS("alpha", a->softcap), NNREF_FLOATS("beta", 1 / a->softcap)));
    stages[NNREF_SCORES_CAPPED] = scores;
    const nnref_operand *mask = additive_mask(d, scores), *hidden = hidden_by_position(d, scores);
    if (mask)
        scores = APPLY(d, "nn.add", scores, mask);
    if (hidden)
        scores = APPLY(d, "nn.min", scores, choose(d, hidden, scores->dtype, INFINITY, -INFINITY));
    stages[NNREF_SCORES_MASKED] = scores;
    stages[NNREF_SCORES_SOFTMAX] = weights_of(d, scores, blind_queries(d, mask, hidden, k->dim[NNREF_LENGTH]));

    const nnref_operand *y = multiply_heads(d, stages[NNREF_SCORES_SOFTMAX], nnref_apply_cast(d, values, q->dtype));
    nnref_define_output(d, OUTPUT, v->in[Q].rank == 3 ? nnref_step_merge_heads(d, y) : y);
    nnref_define_output(d, PRESENT_KEY, k);
    nnref_define_output(d, PRESENT_VALUE, values);
    nnref_define_output(d, SCORES, stages[a->scores_stage]);
}
