/* Prepared kernels for the layout operators that only copy boxes: each box becomes some rows of bytes. */
#include "core/tensor.h"
#include "reference/layout.h"

enum { LARGEST_OUTPUT = 32 << 10 }; /* bytes. For more, the set-up does not matter, and threads may help */

/* All distances are in bytes. */
typedef struct rows {
    const nnref_view *from, *to;
    int64_t from_offset, to_offset, length;
    int64_t count, from_stride, to_stride;
} rows;

/* Takes the place of the tuned kernels while the operator's own kernel runs, and notes its copies. */
typedef struct recorder {
    nnref_tuned tuned;
    rows *copies;
    size_t count;
    bool has_failed;
} recorder;

static bool record(const nnref_args *x, const nnref_box *box, const nnref_view *from, const nnref_view *to)
{
    recorder *r = (recorder *)x->tuned;
    int64_t size = nnref_dtypes[to->dtype].size;
    rows copy = {from, to, box->from.offset * size, box->to.offset * size, size, 1};

    for (int32_t i = box->rank - 1; i >= 0; i--) {
        int64_t count = box->size[i], from_stride = box->from.stride[i] * size, to_stride = box->to.stride[i] * size;
        if (count == 1)
            continue;
        if (copy.count == 1 && from_stride == copy.length && to_stride == copy.length)
            copy.length *= count;
        else if (copy.count == 1)
            copy = (rows){from, to, copy.from_offset, copy.to_offset, copy.length, count, from_stride, to_stride};
        else if (from_stride == copy.count * copy.from_stride && to_stride == copy.count * copy.to_stride)
            copy.count *= count;
        else
            r->has_failed = true;
    }
    r->has_failed |=
        (copy.length == size && copy.count > 1) || !NNREF_APPEND(&x->job->scratch, r->copies, r->count, &copy);
    return true;
}

static bool copy_rows(const nnref_args *x, const void *plan)
{
    const recorder *r = plan;

    (void)x;
    for (const rows *c = r->copies; c < r->copies + r->count; c++)
        for (int64_t i = 0; i < c->count; i++)
            memcpy((char *)c->to->data + c->to_offset + i * c->to_stride,
                   (const char *)c->from->data + c->from_offset + i * c->from_stride, (size_t)c->length);
    return true;
}

nnref_prepared nnref_prepare_copies(const nnref_args *x)
{
    recorder *r = NNREF_NEW(&x->job->scratch, recorder, 1);
    nnref_args recording = *x;

    if (!r || x->out_quant[0].scale.dtype || nnref_view_bytes(&x->out[0]) > LARGEST_OUTPUT)
        return (nnref_prepared){0};
    r->tuned.copy = record;
    recording.tuned = &r->tuned;
    x->plain(&recording);
    return (nnref_prepared){r->has_failed ? NULL : copy_rows, r};
}
