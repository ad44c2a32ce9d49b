/* GATHER, ROW_GATHER and SCATTER. They move rows of C elements. */
#include "families/index.h"

/* The first of the rows of the [N, K, C] operand that entry `entry` of the indices stands for, or -1 after a finding.
 */
static int64_t indexed_row(const nnref_args *x, int64_t entry, int64_t row_count)
{
    int64_t K = x->in[0].shape[1], W = x->in[1].shape[1], k = nnref_load(&x->in[1], entry).i;

    if (k >= 0 && k <= K - row_count)
        return entry / W * K + k;
    nnref_job_report(x->job, "index.range", "indices",
                     "indices[%" PRId64 ", %" PRId64 "] is %" PRId64 ", outside 0 to %" PRId64, entry / W, entry % W, k,
                     K - row_count);
    return -1;
}

static void copy_rows(const nnref_view *to, int64_t to_row, const nnref_view *from, int64_t from_row, int64_t count)
{
    size_t bytes = (size_t)to->shape[2] * nnref_dtypes[to->dtype].size;

    memcpy((char *)to->data + (size_t)to_row * bytes, (const char *)from->data + (size_t)from_row * bytes,
           (size_t)count * bytes);
}

nnref_status nnref_plain_gather(const nnref_args *x)
{
    int64_t row_count = x->out[0].shape[1] / x->in[1].shape[1];

    for (int64_t entry = 0; entry < x->in[1].count; entry++) {
        int64_t row = indexed_row(x, entry, row_count);
        if (row < 0)
            break;
        copy_rows(&x->out[0], entry * row_count, &x->in[0], row, row_count);
    }
    return nnref_job_require_legal(x->job);
}

nnref_status nnref_plain_scatter(const nnref_args *x)
{
    int64_t K = x->in[0].shape[1], W = x->in[1].shape[1], rows = x->in[0].shape[0] * K;
    bool *modified = nnref_temporary(x->job, rows, sizeof *modified);

    if (!modified)
        return nnref_job_status(x->job);
    memset(modified, 0, (size_t)rows * sizeof *modified);
    memcpy(x->out[0].data, x->in[0].data, nnref_view_bytes(&x->in[0]));
    for (int64_t entry = 0; entry < x->in[1].count; entry++) {
        int64_t row = indexed_row(x, entry, 1);
        if (row < 0)
            break;
        if (modified[row]) {
            nnref_job_report(x->job, "scatter.repeated", "indices",
                             "indices[%" PRId64 ", %" PRId64 "] repeats %" PRId64, entry / W, entry % W, row % K);
            break;
        }
        modified[row] = true;
        copy_rows(&x->out[0], row, &x->in[2], entry, 1);
    }
    return nnref_job_require_legal(x->job);
}
