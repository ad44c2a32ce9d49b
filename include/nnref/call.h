/* Validating and running one operator. */
#ifndef NNREF_CALL_H
#define NNREF_CALL_H

#include <nnref/context.h>
#include <nnref/result.h>

/** Which result a run computes. */
typedef enum nnref_mode {
    NNREF_MODE_REFERENCE = 0, /**< the specification's order of operations, rounded to the declared types */
    NNREF_MODE_PRECISE = 1,   /**< the same in fp64; float outputs are fp64. INEXACT_ROUND gives its lowest value */
    NNREF_MODE_BOUNDS = 2     /**< as precise, but an operator that makes a graph output gives the tensor that its
                                   accuracy bound is built on, if it has one: what Arm's bounds files hold */
} nnref_mode;

/** An operator with its arguments.
 *
 *  Tensors bind by name, and a repeated name forms a list; one without a name takes the operator's next place.
 *  Outputs may be left out, or leave their type (NNREF_NO_TYPE) or rank (NNREF_UNKNOWN) to be inferred. */
typedef struct nnref_call {
    size_t size;    /**< sizeof(nnref_call) */
    const char *op; /**< such as "tosa.conv2d", in any letter case */
    const nnref_attr *attrs;
    size_t n_attrs;
    const nnref_tensor *inputs;
    size_t n_inputs;
    const nnref_tensor *outputs;
    size_t n_outputs;
    int64_t mode; /**< an nnref_mode */
} nnref_call;

#ifndef __cplusplus
/** Initializes an nnref_call from three arrays (not pointers). */
#define NNREF_CALL(op, attrs, inputs, outputs)                                                                         \
    {                                                                                                                  \
        sizeof(nnref_call), op, attrs, NNREF_COUNT(attrs), inputs, NNREF_COUNT(inputs), outputs, NNREF_COUNT(outputs), \
            0                                                                                                          \
    }
#endif

/** Checks every rule and infers the outputs, without running anything. Of the inputs' values it reads only those
 *  that decide shapes or legality, such as zero points, and only if they are there.
 *
 *  Here and everywhere, `result` may be NULL; if not, it is always set, and the caller frees it. */
NNREF_API nnref_status nnref_validate(const nnref_context *context, const nnref_call *call, nnref_result **result);

/** Validates, then computes the outputs. The result holds them, and each is also copied to the call's output of the
 *  same name if that has `data`. The caller's buffers are untouched unless the status is NNREF_OK. */
NNREF_API nnref_status nnref_run(const nnref_context *context, const nnref_call *call, nnref_result **result);

#endif
