/* What a call found: the verdict, the broken rules and the outputs. */
#ifndef NNREF_RESULT_H
#define NNREF_RESULT_H

#include <nnref/tensor.h>

/** The outcome of a call. It owns all that it hands out. Every function here accepts NULL, which is what a call
 *  leaves when even the result could not be allocated. */
typedef struct nnref_result nnref_result;

/** What an edit changes. */
typedef enum nnref_edit_kind {
    NNREF_EDIT_ATTR = 1,      /**< attribute `name` becomes `values` */
    NNREF_EDIT_ATTR_TYPE = 2, /**< attribute `name` becomes the name of `dtype` */
    NNREF_EDIT_SHAPE = 3,     /**< the shape of input or output `name` becomes `values` */
    NNREF_EDIT_TYPE = 4       /**< the type of input or output `name` becomes `dtype` */
} nnref_edit_kind;

/** One change to an operator's arguments. Frozen. */
typedef struct nnref_edit {
    nnref_edit_kind kind;
    nnref_dtype dtype;
    const char *name; /**< the argument, as the operator calls it */
    size_t item;      /**< which tensor, where the argument is a list; else 0 */
    size_t count;
    const int64_t *values;
} nnref_edit;

/** A nearby legal form: after all of its edits, the finding is gone. Frozen. */
typedef struct nnref_fix {
    const char *text; /**< such as "pad [0, 1, 0, 0] (output height 3)" */
    size_t n_edits;
    const nnref_edit *edits;
} nnref_fix;

/** A broken rule, or a condition that unknown dimensions must meet. Members that do not apply are NULL or -1. */
typedef struct nnref_finding {
    const char *rule;      /**< the stable id, such as "window.inexact" */
    nnref_verdict verdict; /**< NNREF_CONDITIONAL for a condition; NNREF_VALID for a note */
    const char *message;   /**< the offending values, or the condition */
    const char *source;    /**< where the rule comes from, such as "TOSA 1.0.2 MAX_POOL2D" */
    const char *op;
    const char *argument; /**< the attribute, input or output most to blame */
    const char *block;    /**< the graph's block; NULL for a single call */
    int64_t node;         /**< the operator's index in its block, in the order of adding */
    const char *tensor;   /**< the operator's first output; for a malformed graph, the tensor at fault */
    const char *location; /**< the operator's recorded source location */
    size_t n_fixes;
    const nnref_fix *fixes;
    const char *target; /**< the device whose rule this is; NULL for a rule of the operator itself */
    const char *hint;   /**< what would change the verdict, in words */
} nnref_finding;

/** Frees a result. */
NNREF_API void nnref_result_free(nnref_result *result);
/** The status that the call returned. */
NNREF_API nnref_status nnref_result_status(const nnref_result *result);
/** The worst verdict among the findings. */
NNREF_API nnref_verdict nnref_result_verdict(const nnref_result *result);
/** One line on why the status is not NNREF_OK; otherwise empty. Never NULL. */
NNREF_API const char *nnref_result_message(const nnref_result *result);

/** The number of findings. */
NNREF_API size_t nnref_result_finding_count(const nnref_result *result);
/** A finding, in execution order; NULL past the last. */
NNREF_API const nnref_finding *nnref_result_finding(const nnref_result *result, size_t index);

/** The number of outputs. */
NNREF_API size_t nnref_result_output_count(const nnref_result *result);
/** An output, as far as it could be inferred; after a successful run, with its values. NULL past the last. */
NNREF_API const nnref_tensor *nnref_result_output(const nnref_result *result, size_t index);

/** The TOSA profiles that the operators need ("PRO-INT"); NULL past the last. None means that either will do. */
NNREF_API const char *nnref_result_profile(const nnref_result *result, size_t index);
/** The TOSA extensions that the operators need ("EXT-INT16"); NULL past the last. */
NNREF_API const char *nnref_result_extension(const nnref_result *result, size_t index);

#endif
