/* TOSA's own layout operators. RESHAPE needs no kernel: its output shares its input's data. */
#include "reference/layout.h"

/* Each axis becomes two: the repeats, along which the source stands still, and the input's own. */
nnref_status nnref_plain_tile(const nnref_args *x)
{
    nnref_box once = nnref_box_of(&x->in[0], &x->in[0], &x->out[0]), box = {.rank = 2 * once.rank};

    for (int64_t i = 0; i < once.rank; i++) {
        box.size[2 * i] = x->out[0].shape[i] / once.size[i];
        box.to.stride[2 * i] = once.size[i] * once.to.stride[i];
        box.size[2 * i + 1] = once.size[i];
        box.from.stride[2 * i + 1] = once.from.stride[i];
        box.to.stride[2 * i + 1] = once.to.stride[i];
    }
    return nnref_copy_box(x, &box, &x->in[0], &x->out[0]);
}
