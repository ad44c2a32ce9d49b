/* Judging another implementation's results. */
#ifndef NNREF_COMPARE_H
#define NNREF_COMPARE_H

#include <nnref/arithmetic.h>
#include <nnref/graph.h>

/** How a tensor is judged. Frozen.
 *
 *  mode                parameters
 *  auto                none. As close to the exact result as the declared arithmetic comes; the default
 *  spec                none. TOSA's own bound; where that has none, the same as auto
 *  exact               none. The reference's bits, except that any NaN matches any other
 *  tolerance           ulp, atol, rtol. |error| <= their sum, measured from the reference result
 *
 *  The others are the compliance modes of Arm's TOSA tests, with the parameters of their `*_info` objects:
 *  tosa.exact, tosa.ulp, tosa.dot_product, tosa.fp_special, tosa.abs_error, tosa.precomputed, tosa.reduce_product,
 *  tosa.max_relative, tosa.from_block and tosa.rescale_inexact. Any letter case is accepted. */
typedef struct nnref_criterion {
    const char *tensor; /**< NULL for every tensor without a criterion of its own */
    const char *mode;
    const nnref_attr *params;
    size_t n_params;
} nnref_criterion;

/** What to judge, and how. */
typedef struct nnref_trial {
    size_t size;                /**< sizeof(nnref_trial) */
    const nnref_tensor *inputs; /**< the graph's inputs, bound as in nnref_request */
    size_t n_inputs;
    const nnref_tensor *actual; /**< the results, by name: any outputs and intermediates of the entry block */
    size_t n_actual;
    const nnref_criterion *criteria;
    size_t n_criteria;
    uint64_t flags; /**< NNREF_TRIAL_* */
    /** The files of a dump that stand for no tensor. Each gets a warning, and if they outnumber `actual`, the
     *  comparison is inconclusive at best. */
    const char *const *unused_files;
    size_t n_unused_files;
} nnref_trial;

/** A warning fails the comparison. */
#define NNREF_TRIAL_STRICT 1U
/** Outputs may be absent from `actual`. Without this flag, a missing output fails. */
#define NNREF_TRIAL_PARTIAL 2U
/** Each comparison gets a histogram and heat maps. That takes one more pass over the tensor, and under 13 KiB. */
#define NNREF_TRIAL_SUMMARY 4U
/** Searches for the arithmetic of the first supplied tensor that a convolution or matrix product of floats makes, for
 * up to about half a minute. If the context has an arithmetic, it starts from that. Failures get no diagnosis. */
#define NNREF_TRIAL_IDENTIFY 8U

/** One element of a compared tensor. Frozen. */
typedef struct nnref_element {
    int64_t index; /**< row-major */
    double actual, expected;
    double ratio; /**< error over bound: above 1 is wrong, and infinity where no error is allowed */
} nnref_element;

/** A known fault or another convention that reproduces a tensor's values. Frozen. */
typedef struct nnref_cause {
    const char *id;         /**< stable, such as "avg-pad-count-flipped"; docs/reference/diagnosis.md lists them */
    const char *message;    /**< what was computed instead */
    const char *convention; /**< NULL, or who computes it that way by design */
    const char *attribute;  /**< NULL, or what selects that way in nnref, such as "divisor: INCLUDE_PAD" */
    const char *op;         /**< the operator that has the fault */
    int64_t node;           /**< its index in the entry block */
    double explained;       /**< 1: a cause accounts for every element, and anything less is a pattern */
} nnref_cause;

/** Where or how a tensor is wrong. It describes, and names no cause. Frozen. */
typedef struct nnref_pattern {
    const char *id; /**< stable, such as "borders-only" */
    const char *message;
} nnref_pattern;

/** The number of bins for error over bound. Bin 0 is no error, and the last is infinity. Any other bin B holds the
 *  ratios above half of 2^(B - NNREF_BIN_OF_BOUND) and up to it; the outermost two also hold all beyond them. */
#define NNREF_BINS 64
/** The bin of ratio 1. Elements in later bins are wrong. */
#define NNREF_BIN_OF_BOUND 16
/** The most rows or columns of a heat map. */
#define NNREF_MAP_SIDE 64

/** The rows or the columns of a heat map. Frozen. */
typedef struct nnref_map_side {
    int32_t axis; /**< of the tensor; -1 for the one row of a tensor with a single axis longer than 1 */
    int32_t count;
    int64_t step; /**< the indices that each stands for; the last may have fewer */
} nnref_map_side;

/** The greatest error over bound, seen along two axes. Frozen. */
typedef struct nnref_heat_map {
    nnref_map_side rows, columns;
    const uint8_t *cells; /**< row-major: the greatest bin among a cell's elements, at any index of the other axes */
} nnref_heat_map;

/** A way to round a quantized result, as values of the attributes of these names. Frozen. */
typedef struct nnref_named_rounding {
    const char *requantize; /**< NULL for an operator without that attribute */
    const char *ties;
} nnref_named_rounding;

/** The judgement of one tensor. */
typedef struct nnref_comparison {
    nnref_tensor tensor; /**< name, and the right type and shape; no data */
    bool pass;
    bool heuristic;         /**< the errors to expect come from a simulation, as they do for a span */
    const char *criterion;  /**< in words, such as "0.5 ulp" */
    const char *problem;    /**< NULL, or what is amiss with the whole tensor: its type, its shape, a statistic */
    const char *op;         /**< the operator that makes the tensor; NULL for a graph input */
    int64_t node;           /**< its index in the entry block, or -1 */
    const char *location;   /**< its recorded source location, or NULL */
    int64_t count, wrong;   /**< elements */
    double max_ratio;       /**< the greatest error over bound */
    double error;           /**< root mean square of actual minus precise, over finite elements; NaN if not measured */
    double reference_error; /**< the same for nnref's reference result */
    const nnref_element *worst; /**< the wrong elements with the greatest ratios, greatest first; at most 10 */
    size_t n_worst;
    const int64_t *span; /**< on failure, the suspects in execution order: `node`, and the operators before it back */
    size_t n_span;       /**< to the nearest supplied tensors */
    bool follows;        /**< it also depends on an earlier failure's suspects, so it may be no more than their echo */
    const nnref_cause *causes; /**< of a failure, or of a pass with a warning; best first, and each id once */
    size_t n_causes;
    const nnref_pattern *patterns; /**< of a failure that no cause explains in full */
    size_t n_patterns;
    const int64_t *histogram; /**< elements in each of NNREF_BINS; NULL without NNREF_TRIAL_SUMMARY, or if unmeasured */
    const nnref_heat_map *maps; /**< with it: one for each pair of neighbours among the last four axes longer than 1 */
    size_t n_maps;
    bool inconclusive;   /**< it neither passes nor is shown to be wrong; `problem` says why, and what would help */
    bool within_spec;    /**< it does not pass auto, but meets TOSA's own bound */
    const char *allowed; /**< NULL, or the id of the cause that it passes by, under the context option `allow` */
    /** The built-in arithmetics that give every element, if the reference does not and the context has none. */
    const char *const *arithmetics;
    size_t n_arithmetics;
    const nnref_identification *identification; /**< NULL, or what NNREF_TRIAL_IDENTIFY found */
    /** NULL unless it depends on the context option `kernels`. Else the sets that give it, whichever were accepted. */
    const char *const *kernels;
    size_t n_kernels;
    const char *const *unmodelled_kernels; /**< the sets that nnref cannot compute it for */
    size_t n_unmodelled_kernels;
    /** NULL unless it has passed on an interval of roundings. Else those that give every element. */
    const nnref_named_rounding *roundings;
    size_t n_roundings;
} nnref_comparison;

/** A result that is legal but suspicious. */
typedef struct nnref_warning {
    const char *id;     /**< stable, such as "bound-too-wide" or "unused-file" */
    const char *tensor; /**< NULL if it is about none */
    const char *message;
} nnref_warning;

/** Judges the values in the call's outputs. `criterion` may be NULL for "auto"; `flags` are NNREF_TRIAL_*. */
NNREF_API nnref_status nnref_compare(const nnref_context *context, const nnref_call *call,
                                     const nnref_criterion *criterion, uint64_t flags, nnref_result **result);

/** Judges tensors of a graph. Each operator is given the supplied values of its inputs in place of the reference's,
 *  so an error is charged to the operator that made it and to none after it. An operator that nnref lacks is passed
 *  over with all that cannot be computed without it, and the status is then NNREF_INCONCLUSIVE at best. */
NNREF_API nnref_status nnref_graph_compare(const nnref_context *context, const nnref_graph *graph,
                                           const nnref_trial *trial, nnref_result **result);
/** As nnref_graph_compare(), from the instance's variables, which then move on as in nnref_instance_run().
 *  Name the context's `kernels` for this: several sets may give one output, and yet leave different variables. */
NNREF_API nnref_status nnref_instance_compare(nnref_instance *instance, const nnref_trial *trial,
                                              nnref_result **result);

/** A judged tensor, in execution order; NULL past the last. */
NNREF_API const nnref_comparison *nnref_result_comparison(const nnref_result *result, size_t index);
/** A warning; NULL past the last. */
NNREF_API const nnref_warning *nnref_result_warning(const nnref_result *result, size_t index);

#endif
