/* Drawing one case.
 *
 * A seed must give the same case everywhere. So numbers come only from integers and from exactly rounded operations,
 * and no expression draws twice unless C fixes the order: it does for `?:` and `&&`, but not for operands, arguments
 * or initializers. */
#ifndef NNREF_GENERATE_SAMPLER_H
#define NNREF_GENERATE_SAMPLER_H

#include "core/random.h"
#include "generate/draft.h"

/* What the values of a case are like. */
typedef enum nnref_value_kind {
    NNREF_UNIFORM,      /* all of an integer type; floats near 1, with every bit in use */
    NNREF_SPECIAL,      /* NaN, infinities, zeros, subnormals and the ends of types, among ordinary values */
    NNREF_TIES,         /* quarters, and scales that are powers of two */
    NNREF_WIDE,         /* magnitudes from 2^-8 to 2^9 */
    NNREF_NEGATIVE,     /* below 0, so that a pad of 0 shows */
    NNREF_SMALL,        /* whole numbers, whose sums are exact */
    NNREF_EXTREME,      /* integers at the ends of their type; floats of any exponent */
    NNREF_NEARLY_EQUAL, /* along one very long axis, so that a narrow sum stalls or overflows */
    NNREF_TINY,         /* subnormal floats; integers from -1 to 1 */
    NNREF_VALUE_KINDS
} nnref_value_kind;

/* What is decided before anything is drawn. */
typedef struct nnref_goal {
    const nnref_type_row *row; /* NULL if the operator has no rows */
    nnref_value_kind values;
    int data_set;
    uint64_t number; /* the case's number among the legal ones, for what is to be covered in full */
    bool minimal;    /* only a base for illegal cases */
} nnref_goal;

typedef struct nnref_sampler {
    nnref_draft d;
    nnref_goal goal;
    uint64_t rng;
    int wide_sizes; /* how many more sizes may lie around a vector width */
    bool long_axis; /* the next depth is very long */
    int backoff;    /* after a REQUIRE failed: bits that integers give up. Zeros and non-finite values go too */
} nnref_sampler;

/* What an operator needs beyond its row. Any member but `ops` may be zero. */
typedef struct nnref_recipe {
    nnref_op_filter ops;
    void (*shape)(nnref_sampler *s);    /* changes the arguments that were drawn from the row, before their repair */
    void (*values)(nnref_sampler *s);   /* changes the values that were drawn */
    size_t cases;                       /* in the default suite, at least */
    void (*data_set)(nnref_sampler *s); /* fills the inputs with one of TOSA's dot-product data sets */
} nnref_recipe;

/* From `low` to `high`, both included. */
static inline int64_t nnref_draw(nnref_sampler *s, int64_t low, int64_t high)
{
    uint64_t z = nnref_random_next(&s->rng), choices = (uint64_t)high - (uint64_t)low + 1;

    return (int64_t)((uint64_t)low + (choices ? z % choices : z));
}

static inline bool nnref_one_in(nnref_sampler *s, int64_t n)
{
    return nnref_draw(s, 1, n) == 1;
}

/* From 0 up to 1. */
static inline double nnref_draw_unit(nnref_sampler *s)
{
    return (double)(nnref_random_next(&s->rng) >> 11) * 0x1p-53;
}

#define NNREF_PICK_AS(type, s, ...)                                                                                    \
    ((const type[]){__VA_ARGS__}[nnref_draw(s, 0, (int64_t)NNREF_COUNT((const type[]){__VA_ARGS__}) - 1)])
#define NNREF_PICK(s, ...) NNREF_PICK_AS(int64_t, s, __VA_ARGS__)
#define NNREF_PICK_REAL(s, ...) NNREF_PICK_AS(double, s, __VA_ARGS__)

static inline nnref_tensor *nnref_input(const nnref_sampler *s, const char *name)
{
    return nnref_tensors_find(&s->d.in, name);
}

/* The first input that is data. */
static inline nnref_tensor *nnref_first(const nnref_sampler *s)
{
    return &s->d.in.at[0];
}

/* arguments.c */

/* A small size or, now and then, one around a vector width. */
int64_t nnref_draw_size(nnref_sampler *s);
/* The size of an axis that is summed, or that kernels put in vectors. */
int64_t nnref_draw_depth(nnref_sampler *s);
/* One of an enum's values. */
const char *nnref_draw_choice(nnref_sampler *s, const nnref_field *field);
/* The numbers below `among`, in a random order. */
void nnref_draw_order(nnref_sampler *s, int64_t *order, int64_t among);
/* Some of the first input's axes, each counted from either end. Returns how many. */
int64_t nnref_draw_axes(nnref_sampler *s, int64_t *axes);
/* For operators whose elements are slow to compute, and whose sums a longer axis would not test any better. */
void nnref_limit_sizes(nnref_sampler *s, int64_t most);
/* The draft's `axis`, counted from the start; the last axis if it has none. */
int32_t nnref_chosen_axis(const nnref_sampler *s);
/* The size of the blocks in the goal's type row; 1 if it has none. */
int64_t nnref_block_size(const nnref_sampler *s);
/* Makes the last axis of a tensor without values hold whole blocks: mostly one or two. */
void nnref_fill_blocks(const nnref_sampler *s, nnref_tensor *tensor);
/* The same for the inputs that have blocks, or share their last axis with an operand that has. */
void nnref_fill_input_blocks(const nnref_sampler *s);
/* Draws every argument that the operator's row describes well enough. */
void nnref_draw_arguments(nnref_sampler *s);

/* values.c */

const char *nnref_value_kind_name(nnref_value_kind values);
/* Gives a tensor values of the goal's kind. */
void nnref_draw_tensor(nnref_sampler *s, nnref_tensor *tensor);
void nnref_draw_ints(nnref_sampler *s, nnref_tensor *tensor, int64_t low, int64_t high);
/* Special values keep their signs, unless a REQUIRE forbids that. */
void nnref_make_positive(nnref_sampler *s, nnref_tensor *tensor);
/* Gives values to every input that has none. */
void nnref_draw_values(nnref_sampler *s);

/* data_sets.c */

/* Fills an input as operand `p` of dot products of `ks` terms. An element's place among the terms is its index along
 * each axis, modulo that axis's period, taken in row-major order. `first` is the number of the tensor's first element.
 */
void nnref_fill_data_set(nnref_sampler *s, size_t slot, uint32_t p, int64_t ks, const int64_t *period, int64_t first);

/* legal.c */

const nnref_recipe *nnref_recipe_for(const nnref_op *op);
/* Draws cases from `seed` until one is legal, at most `attempts` times. NNREF_ILLEGAL if none was. */
nnref_status nnref_make_legal(const nnref_context *context, const nnref_op *op, nnref_goal goal, uint64_t seed,
                              int attempts, nnref_sample **sample);

/* graphs.c */

/* Whether the operator's cases are graphs. */
bool nnref_needs_graph(const nnref_op *op);
/* The operator whose type rows its cases go through: itself, if it has any. */
const nnref_op *nnref_typed_like(const nnref_op *op);
/* A rule that the operator's graphs may be able to break; NULL past the last. */
const char *nnref_graph_rule(const nnref_op *op, size_t index);
/* As nnref_make_legal(); or with a rule, a case that breaks it. */
nnref_status nnref_make_graph(const nnref_context *context, const nnref_op *op, nnref_goal goal, const char *rule,
                              uint64_t seed, int attempts, nnref_sample **sample);

#endif
