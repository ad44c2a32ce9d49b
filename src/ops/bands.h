/* Running an operator on a band: some rows of one matrix of its output. A row is a line along the last axis. */
#ifndef NNREF_OPS_BANDS_H
#define NNREF_OPS_BANDS_H

#include "ops/op.h"

/* Rows are numbered through all of a tensor's matrices. */
typedef struct nnref_band {
    int64_t first, count;
} nnref_band;

static inline int64_t nnref_columns(const nnref_view *view)
{
    return view->rank > 0 ? view->shape[view->rank - 1] : 1;
}

/* Of one matrix. */
static inline int64_t nnref_rows(const nnref_view *view)
{
    return view->rank > 1 ? view->shape[view->rank - 2] : 1;
}

/* Whether a validated operator works row by row, and can have no finding on the way. */
bool nnref_works_by_rows(const nnref_op *op, const nnref_validator *v);
/* Whether each row of the output needs only a row of this input. */
bool nnref_takes_by_rows(const nnref_op *op, size_t slot);
/* The rows of a data input that a band of the output needs. */
nnref_band nnref_band_of_input(const nnref_op *op, size_t slot, const nnref_view *input, const nnref_view *output,
                               nnref_band band);
/* A band of a tensor, of the same rank. NULL with the job failed. */
nnref_array *nnref_band_share(nnref_job *job, nnref_array *whole, nnref_band band);
/* As nnref_op_execute(), on bands of the inputs, for `rows` rows of the output. */
nnref_status nnref_band_run(const nnref_op *op, const nnref_validator *v, nnref_mode mode, int64_t rows,
                            nnref_array *const *in, nnref_array **out);

#endif
