/* Fusion: neighbours that work row by row run together, on a band of rows at a time.
 *
 * Such an operator with a large output is put off. Its output is then a tensor without data, until something else needs
 * it. By then it is known which intermediates nobody holds any more, and those only ever exist as bands. So attention's
 * scores pass from one product through the mask and the softmax into the other. Each band is computed by the operator's
 * own kernel, which gives the same bits. Only operators that cannot have a finding are put off. */
#ifndef NNREF_OPS_FUSION_H
#define NNREF_OPS_FUSION_H

#include "ops/op.h"

enum { NNREF_MOST_FUSED = 32 };

typedef struct nnref_deferred {
    const nnref_op *op;
    nnref_validator v;
    nnref_site site;
    nnref_array **in, *out; /* references; `out` is NULL once it is over */
    nnref_array *band;      /* NULL, or the rows of the output that were computed last */
    int64_t first_row;
} nnref_deferred;

/* While `count` is not 0, the job's scratch arena must be left as it is. */
typedef struct nnref_fusion {
    nnref_job *job;
    nnref_mode mode;
    size_t count;
    nnref_deferred steps[NNREF_MOST_FUSED];
} nnref_fusion;

/* Puts off a validated operator, and gives `out` a reference to its one output. If it returns false, the caller runs
 * the operator, and the inputs have their data unless the job has failed. */
bool nnref_fusion_defer(nnref_fusion *f, const nnref_op *op, const nnref_validator *v, nnref_array *const *in,
                        nnref_array **out);
/* Gives these tensors their data. Any may be NULL. */
void nnref_fusion_complete(nnref_fusion *f, nnref_array *const *arrays, size_t count);
/* The same for all that are still held. It is due even on failure. */
void nnref_fusion_end(nnref_fusion *f);

#endif
