/* The steps of nnref_op_execute() that a prepared operator takes too. */
#ifndef NNREF_OPS_EXECUTE_H
#define NNREF_OPS_EXECUTE_H

#include "ops/op.h"

/* The arguments, with the inputs as they are held and the outputs without data. False if memory is short. */
bool nnref_op_describe(const nnref_op *op, const nnref_validator *v, nnref_mode mode, nnref_array *const *in,
                       nnref_args *x);
/* Runs the kernel that the arguments choose from the row, without the fused activation. */
nnref_status nnref_op_compute(const nnref_op *op, const nnref_args *x);
/* The output of an NNREF_OP_ALIAS. */
nnref_array *nnref_op_alias(const nnref_args *x, nnref_array *input);

#endif
