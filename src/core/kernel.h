/* What a kernel receives, and the loop that spreads its outputs over threads. Kernels trust validation. */
#ifndef NNREF_CORE_KERNEL_H
#define NNREF_CORE_KERNEL_H

#include "core/array.h"
#include "core/quant.h"

typedef struct nnref_args nnref_args;

typedef nnref_status nnref_kernel(const nnref_args *x);

/* Fills in the sizes that depend on data. `shapes` has NNREF_MAX_RANK sizes for each output in turn. */
typedef void nnref_data_sizes_fn(const nnref_args *x, int64_t *shapes);

/* Where an operator's text allows several results, as in an order that it leaves open, a comparison shows the kernel
 * what the device gave. The kernel then makes the same choices, as far as they are allowed. */
typedef struct nnref_choice {
    const nnref_view *given; /* for each output: no type, or a tensor of its rank and kind of number, with any sizes */
    bool is_open;            /* the kernel had a choice that it could not follow, so a difference proves nothing */
} nnref_choice;

/* A REQUIRE that failed on data. */
typedef struct nnref_fault {
    const char *rule;
    char text[200];
} nnref_fault;

/* Fills in a fault, and returns false. */
bool nnref_unpredictable(nnref_fault *fault, const char *rule, const char *format, ...) NNREF_PRINTF(3, 4);

/* One element of an elementwise operator, from the elements of its data operands. False after a fault. */
typedef bool nnref_scalar_fn(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault);

/* The functions of elements that tuned kernels know. Each means what the plain nnref_scalar_NAME does. */
typedef enum nnref_function {
    NNREF_FN_OTHER, /* only x->scalar knows */
    NNREF_FN_ADD,
    NNREF_FN_SUB,
    NNREF_FN_MUL,
    NNREF_FN_MAXIMUM,
    NNREF_FN_MINIMUM,
    NNREF_FN_CLAMP,
    NNREF_FN_ABS,
    NNREF_FN_AND,
    NNREF_FN_OR,
    NNREF_FN_XOR,
    NNREF_FN_EQUAL,
    NNREF_FN_GREATER,
    NNREF_FN_GREATER_EQUAL,
    NNREF_FN_SELECT,
    NNREF_FN_CAST,
    NNREF_FN_EXP,
    NNREF_FN_SIGMOID,
    NNREF_FN_ERF,
    NNREF_FN_GELU,
    NNREF_FN_GELU_TANH, /* the form that its attribute `approximate` chooses */
    NNREF_FN_SILU,
    NNREF_FN_DIV,
    NNREF_FN_POW,
    NNREF_FN_IS_NAN
} nnref_function;

/* Where a reduction with the function starts. */
static inline nnref_value nnref_fold_start(nnref_dtype dtype, nnref_function function, int nan_mode)
{
    if (function == NNREF_FN_MAXIMUM || function == NNREF_FN_MINIMUM)
        return nnref_extreme_start(dtype, function == NNREF_FN_MAXIMUM, nan_mode);
    return function == NNREF_FN_MUL ? nnref_real(1) : nnref_int(function == NNREF_FN_AND);
}

/* Has a product of floats use other weights than it is given, without a copy of them. `apply` changes some in place,
 * each by its value alone, once they have the type of the sums. That must be fp32 or fp64. */
typedef struct nnref_weight_change {
    void (*apply)(const void *how, const nnref_view *weights);
    const void *how;
} nnref_weight_change;

struct nnref_args {
    nnref_job *job;
    const void *attrs;
    const nnref_view *in, *out; /* in the row's order. In a precise run, floats are fp64, but see convert_inputs() */
    size_t n_in, n_out;
    const nnref_quant *in_quant, *out_quant; /* for each of those; scales and zero points are not among `in` */
    nnref_rounding rounding;
    size_t n_data;           /* how many of the first inputs are data, as against zero points and the like */
    nnref_dtype in_t, out_t; /* the declared types of the first input and output */
    nnref_dtype declared_acc_t;
    nnref_dtype acc_t; /* the type to sum in: the declared one, or fp64 in a precise run */
    nnref_mode mode;
    nnref_kernel *plain; /* the row's kernel, for accuracy bounds that run it on other values */
    nnref_scalar_fn *scalar;
    nnref_function function; /* what `scalar` is, or what a reduction folds with */
    /* The operands are magnitudes, as for TOSA's bound on a dot product. The kernel's own coefficients are too, and
     * pads are multiplied like any other input (tosa_extra_multiplies). */
    bool on_magnitudes;
    const nnref_weight_change *weight_change; /* NULL, or for nnref_convolve() */
    struct nnref_scaler *scaler;              /* NULL, or what alone reads the first output */
    const nnref_view *precise;                /* NULL, or the first output in fp64, which bounds need not find again */
    nnref_choice *choice;                     /* NULL outside a comparison */
    const struct nnref_tuned *tuned;          /* NULL if only plain kernels may run */
};

/* Computes items `begin` to `end`, in order, and returns `end`; or stops at the item that has a fault. `thread` is
 * below nnref_thread_count(), and no two tasks have the same one at once. */
typedef int64_t nnref_range_fn(const nnref_args *x, const void *plan, int64_t begin, int64_t end, int thread,
                               nnref_fault *fault);
/* Computes one item. False after a fault. */
typedef bool nnref_item_fn(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault);

int nnref_thread_count(const nnref_args *x);

/* Runs `count` items of about `steps` steps each. The fault of the lowest item is reported, whatever the threads. If
 * there are as many items as elements in the first output, the finding names that element. */
nnref_status nnref_for_ranges(const nnref_args *x, int64_t count, double steps, nnref_range_fn *run, const void *plan);
nnref_status nnref_for_each(const nnref_args *x, int64_t count, double steps, nnref_item_fn *run, const void *plan);

/* A shape as [left, length, right] around one axis. */
typedef struct nnref_split {
    int64_t left, length, right;
} nnref_split;

nnref_split nnref_split_at(const nnref_view *view, int64_t axis);

/* The first element of line `line`, of left * right lines along the axis. The next is `right` further. */
static inline int64_t nnref_line_start(const nnref_split *split, int64_t line)
{
    return line / split->right * split->length * split->right + line % split->right;
}

#endif
