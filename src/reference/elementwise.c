/* The broadcast walk of every elementwise operator. */
#include "reference/elementwise.h"

typedef struct walk {
    int32_t rank;
    const int64_t *shape;
    int64_t (*stride)[NNREF_MAX_RANK]; /* for each data operand; 0 along an axis that it is broadcast on */
    int64_t *offsets;                  /* for each thread and operand */
    nnref_value *values;
    size_t spacing; /* between the threads' parts, which must not share a cache line */
} walk;

static int64_t map_range(const nnref_args *x, const void *plan, int64_t begin, int64_t end, int thread,
                         nnref_fault *fault)
{
    const walk *w = plan;
    int64_t at[NNREF_MAX_RANK] = {0}, *offset = w->offsets + (size_t)thread * w->spacing, rest = begin;
    nnref_value *in = w->values + (size_t)thread * w->spacing, out;

    memset(offset, 0, x->n_data * sizeof *offset);
    for (int32_t axis = w->rank - 1; axis >= 0; rest /= w->shape[axis--]) {
        at[axis] = rest % w->shape[axis];
        for (size_t k = 0; k < x->n_data; k++)
            offset[k] += at[axis] * w->stride[k][axis];
    }
    for (int64_t index = begin; index < end; index++) {
        for (size_t k = 0; k < x->n_data; k++)
            in[k] = nnref_load(&x->in[k], offset[k]);
        if (!x->scalar(x, in, &out, fault))
            return index;
        nnref_store(&x->out[0], index, out);
        for (int32_t axis = w->rank - 1; axis >= 0; axis--) {
            int64_t move = at[axis] + 1 < w->shape[axis] ? 1 : -at[axis];
            at[axis] += move;
            for (size_t k = 0; k < x->n_data; k++)
                offset[k] += move * w->stride[k][axis];
            if (move > 0)
                break;
        }
    }
    return end;
}

nnref_status nnref_plain_map(const nnref_args *x)
{
    if (x->tuned && x->tuned->map(x, x->function))
        return nnref_job_status(x->job);
    nnref_arena *scratch = &x->job->scratch;
    size_t spacing = x->n_data + 8, slots = spacing * (size_t)nnref_thread_count(x);
    walk w = {x->out[0].rank,
              x->out[0].shape,
              nnref_arena_alloc(scratch, x->n_data, sizeof *w.stride),
              NNREF_NEW(scratch, int64_t, slots),
              NNREF_NEW(scratch, nnref_value, slots),
              spacing};

    if (nnref_job_status(x->job))
        return x->job->status;
    for (size_t k = 0; k < x->n_data; k++) {
        const nnref_view *in = &x->in[k];
        int64_t stride = 1;
        for (int32_t axis = in->rank - 1; axis >= 0; stride *= in->shape[axis--])
            w.stride[k][axis + w.rank - in->rank] = in->shape[axis] == 1 ? 0 : stride;
    }
    return nnref_for_ranges(x, x->out[0].count, 1, map_range, &w);
}

nnref_status nnref_map_over(const nnref_args *x, const nnref_view *in, size_t count, nnref_scalar_fn *scalar)
{
    nnref_args map = *x;

    map.in = in;
    map.n_in = map.n_data = count;
    return nnref_map_with(&map, nnref_plain_map, scalar);
}

nnref_view nnref_with_unit_axes(const nnref_args *x, const nnref_view *view, int32_t count)
{
    nnref_view longer = *view;
    int64_t *shape = NNREF_NEW(&x->job->scratch, int64_t, NNREF_MAX_RANK);

    longer.rank = shape ? view->rank + count : 0;
    longer.shape = shape;
    for (int32_t i = 0; i < longer.rank; i++)
        shape[i] = i < view->rank ? view->shape[i] : 1;
    return longer;
}
