/* Running wrong variants of an operator. They run in a job of their own, so that one which is illegal or passes a
 * limit is only skipped. */
#ifndef NNREF_DIAGNOSE_EXPERIMENT_H
#define NNREF_DIAGNOSE_EXPERIMENT_H

#include "families/convert.h"
#include "graph/machine.h"
#include "ops/traits.h"

typedef struct nnref_experiment nnref_experiment;

typedef struct nnref_sandbox {
    nnref_job job; /* first, so that a kernel can find the sandbox */
    nnref_context context;
    nnref_job *parent;
    nnref_experiment *running;
} nnref_sandbox;

/* What a report says of a variant. The texts last as long as the sandbox. */
typedef struct nnref_cause_text {
    const char *message, *convention, *attribute;
} nnref_cause_text;

/* A known way to be wrong. A list of them ends with one that has no id. */
typedef struct nnref_variant {
    const char *id;
    nnref_op_filter ops;
    /* NULL, or changes the experiment into form `e->option`. False if the fault cannot show in this case. */
    bool (*prepare)(nnref_experiment *e);
    const char *message, *convention;
    nnref_kernel *kernel; /* NULL, or runs in place of the row's */
    int last_option;      /* the first is 0 */
    int slow_options;     /* how many of the last are too slow for a whole network */
    bool can_pass;        /* it can stay within the bound */
} nnref_variant;

/* The variants, the most specific first; NULL past the last. */
const nnref_variant *nnref_variant_at(size_t index);

/* One validated operator, and the changes to it. It lasts until nnref_sandbox_reset(). */
struct nnref_experiment {
    nnref_job *job; /* the sandbox's */
    const nnref_block *block;
    const nnref_vertex *vertex;
    nnref_node node; /* a copy, whose attributes may be replaced */
    nnref_op op;     /* a copy, whose kernel or scalar may be replaced */
    nnref_validator v;
    nnref_array **edges; /* the node's inputs */
    nnref_array **in;    /* the same in the validator's order; NULL where left out */
    size_t *output_slots;
    int option;
    nnref_cause_text text;
    const nnref_view *wrong_shape; /* the supplied tensor, if it has the wrong shape */
    const nnref_view *supplied;    /* the same if it has the right one, and this operator makes it */
    nnref_mode mode;
    /* Does the work of each convolution that the kernel asks for. */
    void (*convolve)(const nnref_args *x, const nnref_conv *conv);
    /* Changes a copy of an output, which has the type and elements of `from`, and may permute its shape. */
    void (*change_output)(nnref_experiment *e, const nnref_view *from, nnref_array *to);
    void *state; /* the variant's own */
};

/* A progress callback whose `user` is a job. Its caller sees no progress during a diagnosis, but can cancel it. */
bool nnref_keep_going(void *user, double done, double total);
/* nnref_sandbox_end() is due even if this is false. `work` is what the parent has claimed of the limit. */
bool nnref_sandbox_begin(nnref_sandbox *sandbox, nnref_job *parent, double work);
/* Passes a lack of memory on to the parent. */
void nnref_sandbox_end(nnref_sandbox *sandbox);
/* Ends an experiment, and forgets its refusal. False if no more can be made. */
bool nnref_sandbox_reset(nnref_sandbox *sandbox);

/* Variables and control flow have a state that an experiment lacks. */
static inline bool nnref_can_vary(const nnref_op *op)
{
    return op->kind == NNREF_OP_KERNEL || op->kind == NNREF_OP_DEFINED || op->kind == NNREF_OP_ALIAS;
}

/* Validates a node on the values that a machine holds for its inputs. */
bool nnref_experiment_begin(nnref_experiment *e, nnref_sandbox *sandbox, nnref_machine *m, size_t node);
bool nnref_experiment_vary(nnref_experiment *e, const nnref_variant *variant, int option);
/* Gives a reference to the value of each output edge, or NULL. */
nnref_array **nnref_experiment_run(nnref_experiment *e, nnref_mode mode);

/* The rest is for variants. */

static inline nnref_experiment *nnref_experiment_of(const nnref_args *x)
{
    return ((nnref_sandbox *)x->job)->running;
}

/* The kernel of the operator's row, for one that stands in its place. */
static inline nnref_status nnref_run_own_kernel(const nnref_args *x)
{
    return nnref_experiment_of(x)->vertex->op->plain(x);
}

static inline void nnref_vary_scalar(nnref_experiment *e, nnref_scalar_fn *scalar)
{
    e->op.scalar = scalar;
    e->op.function = NNREF_FN_OTHER;
}

/* An input's values; without a type if it was left out. */
static inline nnref_view nnref_input_at(const nnref_experiment *e, size_t slot)
{
    return slot < e->v.n_in && e->in[slot] ? e->in[slot]->view : (nnref_view){0};
}

/* That of the first input; none where a list's scales stand first. */
static inline nnref_dtype nnref_input_type(const nnref_experiment *e)
{
    bool is_data = !(e->op.signature.inputs->flags & NNREF_PORT_PARAMETER);

    return is_data && nnref_input_at(e, 0).dtype ? e->in[0]->declared : NNREF_NO_TYPE;
}

/* NULL unless the operator is TOSA's RESCALE. */
static inline const nnref_rescale_attrs *nnref_as_rescale(const nnref_experiment *e)
{
    return nnref_op_is(&e->op, NNREF_SCALING) && nnref_op_is_tosa(&e->op) ? e->v.attrs : NULL;
}

/* The input of this name, as nnref_input_at() gives it. */
nnref_view nnref_input_named(const nnref_experiment *e, const char *name);
/* Sets a choice, or with "true" or "false" a flag, and validates again. False if the operator lacks or refuses it. */
bool nnref_vary_attr(nnref_experiment *e, const char *name, const char *choice);
/* Puts a view in the place of an input. Unless it has data, it gets zeros. NULL if that fails. */
const nnref_view *nnref_vary_input(nnref_experiment *e, size_t slot, nnref_view view);
/* Replaces an input with zeros of its type and shape. */
const nnref_view *nnref_zero_input(nnref_experiment *e, size_t slot);
void nnref_copy_element(const nnref_view *to, int64_t at, const nnref_view *from, int64_t index);
/* Copies a stack of [rows, columns] matrices, transposing each. */
void nnref_copy_transposed(const nnref_view *to, const nnref_view *from, int64_t rows, int64_t columns);
/* Rounds to the view's type; an integer saturates. */
void nnref_store_real(const nnref_view *view, int64_t index, double value);

#endif
