/* The operator table. One row ties an operator's arguments, types, rules, kernel and accuracy together. */
#ifndef NNREF_OPS_OP_H
#define NNREF_OPS_OP_H

#include <nnref/tables.h>

#include "core/accuracy.h"
#include "core/prepared.h"
#include "validate/signature.h"

/* Where an operator's outputs come from. */
typedef enum nnref_op_kind {
    NNREF_OP_KERNEL,
    NNREF_OP_DEFINED, /* the steps that its rules record; see definition.h */
    NNREF_OP_FOREIGN, /* a kernel that has no precise form */
    NNREF_OP_ALIAS,   /* the first input's data, under the output's shape */
    NNREF_OP_CONSTANT,
    NNREF_OP_COND_IF,
    NNREF_OP_WHILE_LOOP,
    NNREF_OP_LOOP,
    NNREF_OP_SCAN,
    NNREF_OP_RANDOM, /* a kernel whose result is one of many right ones */
    NNREF_OP_VARIABLE,
    NNREF_OP_VARIABLE_WRITE,
    NNREF_OP_VARIABLE_READ
} nnref_op_kind;

struct nnref_op {
    const char *name, *summary;
    nnref_signature signature;
    nnref_kernel *plain;
    const nnref_accuracy *accuracy; /* NULL if there is no bound */
    nnref_scalar_fn *scalar;        /* for nnref_plain_map() */
    nnref_function function;        /* what that is to the tuned kernels, or what a reduction folds with */
    nnref_op_kind kind;
    unsigned traits; /* of ops/traits.h */
    /* How unknown sizes pass through it as elements. Known values need neither: the kernel gives those. */
    bool moves_elements;      /* each output element is one of an input in the output's column of the type rows */
    nnref_sizes_fn *on_sizes; /* of an elementwise operator, or of a reduction */
    /* NULL, unless the outputs' sizes depend on data. It gives them just before the outputs are allocated. */
    nnref_data_sizes_fn *sizes_from_data;
    const nnref_rule *rules;   /* NULL, or the ids that only its definition reports */
    bool dequantizes;          /* if the first output has a scale, nnref_run_quantized() runs `plain` */
    nnref_kernel *fixed_point; /* for nnref_run_quantized() */
    nnref_kernel *litert;      /* takes the place of both if the first output has a scale, and `kernels` is set */
    nnref_prepare_fn *prepare; /* NULL, or a quicker way than any of these for an instance's later runs */
};

extern const nnref_tables nnref_all_tables;

/* Whether the operator runs blocks. */
static inline bool nnref_op_is_control(const nnref_op *op)
{
    return op->kind == NNREF_OP_COND_IF || op->kind == NNREF_OP_WHILE_LOOP || op->kind == NNREF_OP_LOOP ||
           op->kind == NNREF_OP_SCAN;
}

/* Whether it declares, writes or reads a variable. */
static inline bool nnref_op_is_variable(const nnref_op *op)
{
    return op->kind == NNREF_OP_VARIABLE || op->kind == NNREF_OP_VARIABLE_WRITE || op->kind == NNREF_OP_VARIABLE_READ;
}

/* Whether an input is data, as against a scale, a size or another parameter. */
static inline bool nnref_op_takes_data(const nnref_op *op, size_t slot)
{
    return !(nnref_port_at(op->signature.inputs, slot)->flags & NNREF_PORT_PARAMETER);
}

/* Whether TOSA's levels and its rule against empty tensors apply. */
bool nnref_op_is_tosa(const nnref_op *op);
/* Whether the draft of TOSA 1.1 had an operator of this name, which files may still hold. */
bool nnref_op_was_removed(const char *name);

/* Runs a validated operator, unless it is control flow or of a variable. `in` and `out` are in the validator's order;
 * on success, each entry of `out` holds a reference, but for a definition's outputs that nobody asked for.
 * NNREF_MODE_BOUNDS gives the precise result for an operator without bounds. */
nnref_status nnref_op_run(const nnref_op *op, const nnref_validator *v, nnref_mode mode, nnref_array *const *in,
                          nnref_array **out);

/* The same for one that has no definition. An entry of `out` that is not NULL is filled, in place of a new one. */
nnref_status nnref_op_execute(const nnref_op *op, const nnref_validator *v, nnref_mode mode, nnref_array *const *in,
                              nnref_array **out);
/* An output as a run holds it, without data. It lasts until the next operator. */
nnref_view nnref_op_output_view(const nnref_validator *v, size_t slot, bool precise);

/* The specification's bound for a validated operator on these inputs. False if it has none. */
bool nnref_op_bound(const nnref_op *op, const nnref_validator *v, nnref_array *const *in, nnref_bound *bound);

/* The arguments of a kernel, on these outputs. False with the job failed. */
bool nnref_op_arguments(const nnref_op *op, const nnref_validator *v, nnref_mode mode, nnref_array *const *in,
                        nnref_array *const *out, nnref_args *x);

/* The work of a validated operator, as far as its sizes are known. */
double nnref_op_steps(const nnref_op *op, const nnref_validator *v);

#endif
