/* What an operator's rules see, and how they report. Rules never run anything. */
#ifndef NNREF_VALIDATE_VALIDATOR_H
#define NNREF_VALIDATE_VALIDATOR_H

#include "core/job.h"
#include "core/quant.h"
#include "core/tensor.h"
#include "families/family.h"
#include "validate/dim.h"

/* What is known of a tensor. */
typedef struct nnref_operand {
    const char *name; /* of the argument; NULL if the operand was left out */
    size_t item;      /* its place, if the argument is a list */
    nnref_dtype dtype;
    int32_t rank; /* or NNREF_UNKNOWN */
    const nnref_dim *dim;
    nnref_view values;         /* without data if they are unknown */
    const nnref_dim *elements; /* NULL, or the values of a short integer tensor, of which some are unknown sizes */
    bool constant;             /* the output of a constant operator */
    bool poisoned;             /* an earlier finding left its type or rank unknown, so there is nothing more to say */
    const char *tensor;        /* NULL, or its name in the graph, which its unknown sizes and values are called after */
    bool steady;               /* its values are the same wherever that name is used */
} nnref_operand;

/* A block's inputs and outputs. */
typedef struct nnref_interface {
    const nnref_operand *in, *out;
    size_t n_in, n_out;
} nnref_interface;

/* What control flow and variables need to know of the graph around them. */
typedef struct nnref_scope {
    /* NULL, with a finding made, if the block cannot be run. */
    const nnref_interface *(*block)(const struct nnref_scope *scope, const char *name);
    /* NULL if the variable is not declared so far. */
    const nnref_operand *(*variable)(const struct nnref_scope *scope, const char *name);
    /* Validates a block for these arguments, as the frameworks do: its inputs need no declaration. `runs` says whether
     * it is sure to run, or sure not to. NULL, with a finding made, if it cannot be run. */
    const nnref_interface *(*call)(const struct nnref_scope *scope, const char *name, const nnref_operand *arguments,
                                   size_t count, nnref_truth runs);
} nnref_scope;

typedef struct nnref_validator {
    nnref_job *job;
    const nnref_level *level; /* NULL for operators that TOSA's levels do not cover */
    const nnref_scope *scope;
    void *attrs;
    nnref_rounding rounding;
    nnref_operand *in;       /* in the row's order; a list, which comes last, takes the rest */
    nnref_operand *declared; /* the outputs, as far as the caller gave them */
    nnref_operand *out;      /* the outputs, as inferred */
    size_t n_in, n_out;
    nnref_dtype acc_t;
    nnref_view literal;      /* a constant's values, or a variable's first */
    const char *stride_hint; /* NULL, or what takes the operator if a stride that does not divide is its only fault */
    double steps;            /* of work for each element of the first output */
    size_t first_finding;    /* the operator's own start here, among the result's */
    struct nnref_definition *definition; /* of an operator that is built from others */
    struct nnref_choice *choice;         /* NULL, or what a comparison has for the kernel's argument of that name */
    const struct nnref_weight_change *weight_change; /* NULL, or for its kernel */
    const nnref_view *precise;                       /* likewise */
} nnref_validator;

static inline bool nnref_noted(bool broken)
{
    return broken;
}

/* If `broken`, and the version has the rule, makes a finding with the rule's verdict and a printf-style message.
 * Returns whether it did. */
#define nnref_fail_if(v, broken, rule, argument, ...)                                                                  \
    nnref_noted((broken) && nnref_job_has_rule((v)->job, rule) &&                                                      \
                (nnref_job_report((v)->job, rule, argument, __VA_ARGS__), true))

/* The same for a claim on sizes, which must hold. One that depends on unknown sizes becomes a condition. */
#define nnref_fail_unless(v, claim, rule, argument, ...)                                                               \
    nnref_fail_if(v, nnref_refuted(v, claim, rule, argument), rule, argument, __VA_ARGS__)

bool nnref_refuted(nnref_validator *v, nnref_claim claim, const char *rule, const char *argument);
/* Notes a claim that follows from the conditions so far, so that it is not listed as one. */
void nnref_assume(nnref_validator *v, nnref_claim claim);

/* Adds a legal form to the newest finding. The edits are copied. */
void nnref_suggest(nnref_validator *v, const nnref_edit *edits, size_t n_edits, const char *format, ...)
    NNREF_PRINTF(4, 5);
/* Suggests an attribute's new values. `effect` is "" or a remark such as " (output height 3)". */
void nnref_suggest_attr(nnref_validator *v, const char *name, const int64_t *values, size_t count, const char *effect);
/* Suggests an operand's new shape, or one new size in it. Nothing is said if a size is unknown. `text` may be NULL. */
void nnref_suggest_shape(nnref_validator *v, const nnref_operand *operand, int32_t rank, const nnref_dim *dim,
                         const char *text);
void nnref_suggest_size(nnref_validator *v, const nnref_operand *operand, int32_t axis, nnref_dim size,
                        const char *text);

/* Reports `what`, such as "the operator", under `rule` unless the version in force is among `versions`. */
bool nnref_check_version(nnref_validator *v, nnref_versions versions, const char *rule, const char *argument,
                         const char *what);
/* Notes that the operator needs these profiles and extensions, and checks that they are accepted. */
void nnref_need(nnref_validator *v, unsigned needs, const char *argument, const char *what);

/* Gives output `slot` a rank, and returns its sizes to be filled in; they start as poison. `from`, which may be NULL,
 * is copied into them. Shared code then checks the declared output. An output left alone is poison. */
nnref_dim *nnref_infer(nnref_validator *v, size_t slot, int32_t rank, const nnref_dim *from);

/* Gives an integer operand of known shape these elements, which are copied. If all are known, they are its `values`. */
void nnref_operand_set_elements(nnref_arena *arena, nnref_operand *operand, const nnref_dim *elements);

/* The operand for a caller's tensor, with its sizes in `arena`. */
nnref_operand nnref_operand_of(nnref_job *job, nnref_arena *arena, const nnref_tensor *tensor);
/* The same with poison, which suits any size, for those that are unknown. */
nnref_operand nnref_operand_outline(nnref_arena *arena, const nnref_tensor *tensor);
/* The name of a caller's size, or NULL. */
const char *nnref_size_name(const nnref_tensor *tensor, int32_t axis);
/* An operand as a description without data. */
nnref_tensor nnref_operand_tensor(nnref_arena *arena, const nnref_operand *operand, const char *name);

/* Element `index` of an integer operand, as a size: unknown if the values are. */
nnref_dim nnref_operand_dim(nnref_validator *v, const nnref_operand *operand, int64_t index);
nnref_dim nnref_operand_count(nnref_validator *v, const nnref_operand *operand);
/* The elements of an operand, as far as its sizes are known. */
double nnref_known_count(const nnref_operand *operand);
/* Whether both have one shape, as far as their ranks are known. */
nnref_claim nnref_same_dims(nnref_validator *v, const nnref_operand *a, const nnref_operand *b);

/* These last until the next operator. */
const char *nnref_shape_text(nnref_validator *v, const nnref_operand *operand);
const char *nnref_type_text(nnref_dtype dtype);
const char *nnref_list_text(nnref_validator *v, nnref_ints list);
#define nnref_text(v, ...) nnref_arena_printf(&(v)->job->scratch, __VA_ARGS__)

#endif
