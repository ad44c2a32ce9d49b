/* The product of each row with matrices that it chooses: the rows that choose one are a fully connected layer. */
#include <stdlib.h>

#include "reference/matrix_product.h"

typedef struct choice {
    int64_t group, place; /* in `groups`, and so among the output's rows */
} choice;

static int by_group(const void *first, const void *second)
{
    const choice *a = first, *b = second;

    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

static bool read_choice(const nnref_args *x, const void *choices, int64_t place, nnref_fault *fault)
{
    int64_t group = nnref_load(&x->in[NNREF_GROUPED_GROUPS], place).i, count = x->in[NNREF_GROUPED_WEIGHT].shape[0];

    ((choice *)choices)[place] = (choice){group, place};
    if (group < 0 || group >= count)
        return nnref_unpredictable(fault, "grouped.index", "groups holds %" PRId64 ", but there are %" PRId64, group,
                                   count);
    return true;
}

static void *row_of(const nnref_view *view, int64_t row, int64_t length)
{
    return (char *)view->data + row * length * nnref_dtypes[view->dtype].size;
}

/* The choices are all of one group. The two views are room for the rows of any group, and for their results. */
static void multiply_group(const nnref_args *x, const choice *choices, int64_t count, const nnref_view *rows,
                           const nnref_view *results)
{
    const nnref_view *input = &x->in[NNREF_GROUPED_INPUT], *bias = &x->in[NNREF_GROUPED_BIAS], *out = &x->out[0];
    int64_t inner = input->shape[1], columns = out->shape[2], group = choices->group;
    size_t size = nnref_dtypes[out->dtype].size;
    nnref_layer layer;

    nnref_layer_init(&layer, x, count, inner, columns,
                     ((const nnref_matrix_attrs *)x->attrs)->transpose_b ? NNREF_OI : NNREF_IO);
    layer.in[NNREF_SLOT_INPUT].data = rows->data;
    layer.out.data = results->data;
    if (inner > 0)
        layer.in[NNREF_SLOT_WEIGHT].data = row_of(&x->in[NNREF_GROUPED_WEIGHT], group, inner * columns);
    if (bias->dtype)
        layer.in[NNREF_SLOT_BIAS] =
            (nnref_view){bias->dtype, 1, &bias->shape[1], columns, row_of(bias, group, columns)};
    for (int64_t i = 0; inner > 0 && i < count; i++)
        memcpy(row_of(rows, i, inner), row_of(input, choices[i].place / out->shape[1], inner), (size_t)inner * size);
    if (nnref_plain_nn_fully_connected(&layer.args))
        return;
    for (int64_t i = 0; i < count; i++)
        memcpy(row_of(out, choices[i].place, columns), row_of(results, i, columns), (size_t)columns * size);
}

nnref_status nnref_plain_grouped_matmul(const nnref_args *x)
{
    const nnref_view *input = &x->in[NNREF_GROUPED_INPUT];
    int64_t count = x->in[NNREF_GROUPED_GROUPS].count, most = input->shape[0];
    choice *choices = nnref_temporary(x->job, count, sizeof *choices);
    nnref_view rows = nnref_temporary_like(x->job, input, input->dtype);
    nnref_view results = nnref_temporary_like(x->job, &x->out[0], x->out[0].dtype);

    if (nnref_job_status(x->job) || nnref_for_each(x, count, 1, read_choice, choices))
        return x->job->status;
    qsort(choices, (size_t)count, sizeof *choices, by_group);
    for (int64_t begin = 0, end = 0; begin < count && !nnref_job_status(x->job); begin = end) {
        while (end < count && end - begin < most && choices[end].group == choices[begin].group)
            end++;
        multiply_group(x, choices + begin, end - begin, &rows, &results);
    }
    return nnref_job_status(x->job);
}
