/* Rules on operands that are broadcast. */
#include "validate/checks.h"

/* The same words whichever size comes first, so that the condition is listed once. */
static nnref_claim can_broadcast(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    if (a.expr && b.expr && strcmp(nnref_dim_text(v, a), nnref_dim_text(v, b)) > 0)
        return can_broadcast(v, b, a);
    return nnref_either(v, nnref_eq(v, a, b), nnref_either(v, nnref_is(v, a, 1), nnref_is(v, b, 1)));
}

/* Of two unknown sizes that can be broadcast. The greater one wins, except that 0 wins over 1. */
static nnref_dim broadcast_size(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    nnref_dim least = nnref_dim_min(v, a, b), size = nnref_dim_max(v, a, b);

    if (nnref_eq(v, a, b).truth == NNREF_TRUE)
        return a;
    if (nnref_at_least(v, least, 1).truth != NNREF_TRUE)
        size = nnref_dim_mul(v, size, nnref_dim_min(v, least, nnref_dim_of(1)));
    nnref_assume(v, can_broadcast(v, a, size));
    nnref_assume(v, can_broadcast(v, b, size));
    return size;
}

nnref_dim nnref_broadcast_axis(nnref_validator *v, nnref_dim size, const nnref_operand *operand, int32_t axis)
{
    nnref_dim own = operand->dim[axis];

    if (nnref_dim_is(size, 1) || nnref_dim_is(own, 1))
        return nnref_dim_is(size, 1) ? own : size;
    if (nnref_fail_unless(v, can_broadcast(v, own, size), "broadcast.size", operand->name,
                          "%s %s has size %s on axis %" PRId32 ", where an earlier input has %s", operand->name,
                          nnref_shape_text(v, operand), nnref_dim_text(v, own), axis, nnref_dim_text(v, size))) {
        nnref_suggest_size(v, operand, axis, size, NULL);
        nnref_suggest_size(v, operand, axis, nnref_dim_of(1), NULL);
        return nnref_dim_poison();
    }
    if (nnref_dim_is_poison(size) || nnref_dim_is_poison(own))
        return nnref_dim_poison();
    return nnref_dim_known(size) ? size : nnref_dim_known(own) ? own : broadcast_size(v, size, own);
}

void nnref_check_broadcast(nnref_validator *v, const nnref_operand *in, size_t count)
{
    int32_t rank = 0;

    for (size_t i = 0; i < count; i++)
        rank = (int32_t)nnref_max(rank, in[i].rank);
    nnref_dim *dim = nnref_infer(v, 0, rank, NULL);
    for (int32_t axis = 0; axis < rank; axis++) {
        dim[axis] = nnref_dim_of(1);
        for (size_t i = 0; i < count; i++)
            if (axis >= rank - in[i].rank)
                dim[axis] = nnref_broadcast_axis(v, dim[axis], &in[i], axis - (rank - in[i].rank));
    }
}

/* As those of an elementwise operator whose matrices are single elements. */
void nnref_check_batch_axes(nnref_validator *v)
{
    nnref_dim dim[2][NNREF_MAX_RANK];
    nnref_operand stacks[2] = {v->in[0], v->in[1]};

    for (int k = 0; k < 2; k++) {
        for (int32_t i = 0; i < stacks[k].rank; i++)
            dim[k][i] = i < stacks[k].rank - 2 ? stacks[k].dim[i] : nnref_dim_of(1);
        stacks[k].dim = dim[k];
    }
    nnref_check_broadcast(v, stacks, 2);
}

nnref_claim nnref_broadcasts_to(nnref_validator *v, const nnref_operand *from, int32_t rank, const nnref_dim *to)
{
    nnref_claim claim = nnref_claim_of(from->rank <= rank);

    for (int32_t i = 0; from->rank <= rank && i < from->rank; i++)
        claim = nnref_both(
            v, claim,
            nnref_either(v, nnref_eq(v, from->dim[i], to[rank - from->rank + i]), nnref_is(v, from->dim[i], 1)));
    return claim;
}

void nnref_check_onto_first(nnref_validator *v, const nnref_operand *operand)
{
    const nnref_operand *first = &v->in[0];

    nnref_fail_unless(v, nnref_broadcasts_to(v, operand, first->rank, first->dim), "broadcast.limit", operand->name,
                      "%s %s cannot be broadcast to %s %s", operand->name, nnref_shape_text(v, operand), first->name,
                      nnref_shape_text(v, first));
}
