/* An operator that is set up once, to run many times in the reference mode on inputs of the same types and shapes. It
 * keeps its kernel's arguments, and has a prepared kernel if its row can make one. */
#ifndef NNREF_OPS_PREPARED_H
#define NNREF_OPS_PREPARED_H

#include "ops/op.h"

typedef struct nnref_prepared_op nnref_prepared_op;

/* `in` and `is_constant` are in the validator's order. The constants, and the job's scratch arena, must outlast the
 * result. NULL if the operator has to be set up in every run. */
nnref_prepared_op *nnref_op_prepare(const nnref_op *op, const nnref_validator *v, nnref_array *const *in,
                                    const bool *is_constant);
bool nnref_op_has_prepared_kernel(const nnref_prepared_op *p);
/* As nnref_op_execute(), with NULL in each entry of `out`. It does not read the constants in `in`. */
nnref_status nnref_op_run_prepared(nnref_prepared_op *p, nnref_array *const *in, nnref_array **out);

#endif
