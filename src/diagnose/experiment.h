/* Running wrong variants of an operator. They run in a job of their own, so that one which is illegal or passes a
 * limit is only skipped. */
#ifndef NNREF_DIAGNOSE_EXPERIMENT_H
#define NNREF_DIAGNOSE_EXPERIMENT_H

#include "families/convert.h"
#include "graph/machine.h"
#include "ops/definition.h"
#include "ops/traits.h"

/* The time of a step of a kernel, unless it is a tuned product. */
#define NNREF_STEP_TIME 6.0

/* To nearest with ties away or to even, and towards zero. */
enum { NNREF_TF32_ROUNDINGS = 3 };

typedef struct nnref_experiment nnref_experiment;

typedef struct nnref_sandbox {
    nnref_job job; /* first, so that a kernel can find the sandbox */
    nnref_context context;
    nnref_job *parent;
    nnref_experiment *running;
    /* Time is reckoned from sizes, so that results do not depend on the machine. Its unit is about a nanosecond. */
    double time, deadline;
} nnref_sandbox;

/* What a report says of a variant. The texts last as long as the sandbox. */
typedef struct nnref_cause_text {
    const char *message, *convention, *attribute;
} nnref_cause_text;

/* An operator that a kernel computes: a node, or a part of its definition. */
typedef struct nnref_leaf {
    const nnref_op *op;
    const nnref_validator *v;
    nnref_array **in; /* a copy of the list, so its entries may be replaced */
    nnref_array **out;
    const char *name; /* of its result, in words */
} nnref_leaf;

/* A way to be wrong. A list of them ends with one that has no id. */
typedef struct nnref_variant {
    const char *id;
    nnref_op_filter ops; /* of the node; with `change_step`, of the step */
    /* NULL, or changes the experiment into form `e->option`. False if the fault cannot show in this case. */
    bool (*prepare)(nnref_experiment *e);
    const char *message, *convention;
    nnref_kernel *kernel; /* NULL, or runs in place of the row's */
    /* NULL, or takes the place of nnref_run_leaf() in the candidate's step. False if the fault cannot show there. */
    bool (*change_step)(nnref_experiment *e, const nnref_leaf *step);
    const char *attribute, *value; /* NULL, or all that it changes */
    int last_option;               /* the first is 0 */
    int slow_options;              /* how many of the last are too slow for a whole network */
    bool is_slow;                  /* every option is, so where a run is long it comes last */
    bool can_pass;                 /* it can stay within the bound */
    bool by_position; /* it depends on where an element lies, so that no part of the case can stand for the whole */
    enum { NNREF_GROSS, NNREF_SLIGHT, NNREF_ANY_SIZE } size; /* of its errors, as a rule */
    bool is_loose; /* it takes so much from the supplied values that any other cause is better */
} nnref_variant;

/* A variant with all that it leaves open, and its place. */
typedef struct nnref_candidate {
    const nnref_variant *variant; /* NULL for the right result */
    int option;
    size_t first, last; /* places in the span */
    size_t step;        /* counted from 1; or 0 for every one that the variant's filter picks */
    double number;
    const void *detail;
    bool by_position; /* as of a variant */
    double bits;      /* that it takes to say all this: the less likely the candidate, the more */
} nnref_candidate;

/* What a step of the right result was. */
typedef struct nnref_logged_step {
    const nnref_op *op;
    nnref_array *result; /* a reference */
    double added;        /* if not 0, all that the step did was to add this */
} nnref_logged_step;

typedef struct nnref_step_log {
    nnref_logged_step *steps;
    size_t count;
} nnref_step_log;

/* The catalogue of known faults, the most specific first; NULL past the last. */
const nnref_variant *nnref_variant_at(size_t index);

/* One validated operator, and the changes to it. It lasts until nnref_sandbox_reset(). */
struct nnref_experiment {
    nnref_job *job; /* the sandbox's */
    const nnref_block *block;
    const nnref_vertex *vertex;
    nnref_node node; /* a copy, whose attributes may be replaced */
    nnref_op op;     /* a copy, whose kernel or scalar may be replaced */
    nnref_validator v;
    nnref_array *const *values; /* of the block's wires; NULL for most */
    nnref_array **edges;        /* the node's inputs */
    nnref_array **in;           /* the same in the validator's order; NULL where left out */
    size_t *input_slots, *output_slots;
    const nnref_candidate *candidate;
    int option; /* the candidate's */
    nnref_cause_text text;
    const nnref_view *wrong_shape; /* the supplied tensor, if it has the wrong shape */
    const nnref_view *supplied;    /* the same if it has the right one, and this operator makes it */
    nnref_mode mode;
    bool is_smooth;      /* in a precise run, integers are the reference's and not the low ends of intervals */
    double slowness;     /* 0, or the time of each of the kernel's steps */
    nnref_step_log *log; /* NULL, or is written by a run without a variant; one with it skips what it finds there */
    size_t steps_run;
    bool has_one_step, has_changed;
    const char *last_name; /* of the step before */
    nnref_kernel *intercepted;
    /* Does the work of each convolution that the kernel asks for. */
    void (*convolve)(const nnref_args *x, const nnref_conv *conv);
    /* Changes a copy of an output, which has the type and elements of `from`, and may permute its shape. */
    void (*change_output)(nnref_experiment *e, const nnref_view *from, nnref_array *to);
    void *state; /* the variant's own */
};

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

/* Validates a node of the block. `values` has one for each wire. */
bool nnref_experiment_begin(nnref_experiment *e, nnref_sandbox *sandbox, const nnref_block *block, size_t node,
                            nnref_array *const *values);
/* False if the candidate does not apply. */
bool nnref_experiment_vary(nnref_experiment *e, const nnref_candidate *candidate);
/* Gives a softmax or a layer normalization the steps of its formula, in place of its kernel. */
void nnref_experiment_spell_out(nnref_experiment *e);
/* How long a run takes. */
double nnref_experiment_time(const nnref_experiment *e);
/* Gives a reference to the value of each output edge, or NULL. */
nnref_array **nnref_experiment_run(nnref_experiment *e, nnref_mode mode);

/* The rest is for variants. */

/* Counts some time as used. False, and the experiment fails, if there is not so much left. */
bool nnref_spend(nnref_experiment *e, double time);
/* The same for copying an operand. A large copy is not made if there would be no time left to run the operator. */
bool nnref_spend_on_copy(nnref_experiment *e, double time);
/* Runs a step on the inputs that it has now. False if that fails. */
bool nnref_run_leaf(nnref_experiment *e, const nnref_leaf *step);
/* Puts a copy in the place of an input or an output of a step, for the caller to change. NULL if that fails. */
const nnref_view *nnref_copy_operand(nnref_experiment *e, const nnref_leaf *step, size_t slot);
const nnref_view *nnref_copy_result(nnref_experiment *e, const nnref_leaf *step);
/* Sets the message. */
void nnref_say(nnref_experiment *e, const char *format, ...) NNREF_PRINTF(2, 3);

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
/* If an input comes straight from a dequantization, that one's integers, scale or zero point: `part` 0, 1 or 2. Without
 * a type if it does not, or if that is not among the suspects. */
nnref_view nnref_dequantized_from(const nnref_experiment *e, size_t slot, size_t part);
/* Sets a choice, or with "true" or "false" a flag, and validates again. False if the operator lacks or refuses it. */
bool nnref_vary_attr(nnref_experiment *e, const char *name, const char *choice);
/* The same for any value, which must outlast the experiment. `text` spells it. */
bool nnref_set_attr(nnref_experiment *e, nnref_attr attr, const char *text);
/* Puts another operator in its place, with those of the attributes that it has too. */
bool nnref_set_operator(nnref_experiment *e, const nnref_op *op);
/* Validates again, with the value that an input now has. */
bool nnref_validate_again(nnref_experiment *e, size_t slot);
/* Puts a view in the place of an input. Unless it has data, it gets zeros. NULL if that fails. */
const nnref_view *nnref_vary_input(nnref_experiment *e, size_t slot, nnref_view view);
/* Replaces an input with zeros of its type and shape. */
const nnref_view *nnref_zero_input(nnref_experiment *e, size_t slot);
void nnref_copy_element(const nnref_view *to, int64_t at, const nnref_view *from, int64_t index);
/* Copies a stack of [rows, columns] matrices, transposing each. */
void nnref_copy_transposed(const nnref_view *to, const nnref_view *from, int64_t rows, int64_t columns);
/* Rounds to the view's type; an integer saturates. */
void nnref_store_real(const nnref_view *view, int64_t index, double value);

/* What the methods that infer do, for the known faults that are special cases of them. */

/* Index i of the split's middle axis is read as i % period. False if that fails. */
bool nnref_repeat_input(nnref_experiment *e, size_t slot, nnref_split split, int64_t period);
void nnref_exchange_inputs(nnref_experiment *e, size_t a, size_t b);
/* Rounds an operand of a step to so many significant bits; a subnormal has fewer. */
void nnref_keep_bits(nnref_experiment *e, const nnref_leaf *step, size_t slot, int bits, double (*to_whole)(double));

#endif
