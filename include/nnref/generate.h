/* Making test cases for an operator, and cutting a failing one down. */
#ifndef NNREF_GENERATE_H
#define NNREF_GENERATE_H

#include <nnref/compare.h>
#include <nnref/tables.h>

/** One operator with its inputs, and what is expected of it. Callers may fill one too, in order to write it. */
typedef struct nnref_sample {
    size_t size;             /**< sizeof(nnref_sample) */
    const char *name;        /**< such as "tosa.conv2d-00012"; may be NULL */
    const char *description; /**< what it aims at, such as "special values"; may be NULL */
    /** Every tensor is named. The outputs have no values; in an illegal case they may lack a shape, and an input too
     *  large to hold has no values. */
    const nnref_call *call;
    const nnref_tensor *expected; /**< NULL, or the reference's result for each of the call's outputs */
    const char *const *rules;     /**< NULL, or exactly the rules that it breaks */
    size_t n_rules;
    const char *level; /**< NULL for the default, or a value for nnref_context_set_string() */
    /** NULL, or the bound of a legal tosa.* case as one of Arm's compliance modes; for YAML, "exact" or "tolerance". */
    const nnref_criterion *criterion;
    int64_t expect; /**< an nnref_verdict */
    /** NULL, or the graph that the case runs, for an operator that cannot stand alone. The call then has that
     *  operator's name, no attributes, and the inputs and outputs of the graph's entry. */
    const nnref_graph *graph;
    const char *note;         /**< NULL, or the `note` of a YAML case */
    const char *tosa_version; /**< NULL for the default, or a value for nnref_context_set_string() */
} nnref_sample;

/** Frees a sample that the library made. NULL is allowed. */
NNREF_API void nnref_sample_free(nnref_sample *sample);

/** Which cases to make. */
typedef struct nnref_suite {
    size_t size;    /**< sizeof(nnref_suite) */
    const char *op; /**< in any letter case */
    uint64_t seed;
    const nnref_dtype *dtypes; /**< the types that the first operand in the type rows may have; none for any */
    size_t n_dtypes;
} nnref_suite;

/** An endless, numbered series of cases for one operator. It never changes, so threads may share it. */
typedef struct nnref_generator nnref_generator;

/** Finds the type rows that have legal cases, and the rules that can be broken alone. Legal cases are valid under the
 *  context, with its TOSA version, level, profiles, extensions and target; illegal ones break their rule under its
 *  version and level alone. The
 *  context, which may be NULL, must outlive the generator. NNREF_BAD_ARGUMENT for an unknown operator. */
NNREF_API nnref_status nnref_generator_new(const nnref_context *context, const nnref_suite *suite,
                                           nnref_generator **generator);
/** Frees a generator; its samples live on. NULL is allowed. */
NNREF_API void nnref_generator_free(nnref_generator *generator);
/** NULL, or why the generator has no cases, such as that the operator takes none of the types. */
NNREF_API const char *nnref_generator_obstacle(const nnref_generator *generator);
/** The number of cases in the default suite, which has every type row, kind of values, data set and rule. */
NNREF_API size_t nnref_generator_count(const nnref_generator *generator);
/** A rule that some of the cases break; NULL past the last. */
NNREF_API const nnref_rule *nnref_generator_rule(const nnref_generator *generator, size_t index);

/** Makes case `index`, which the caller frees. It depends on the suite, the context's settings and the library's
 *  version, but not on the machine or on other calls. NNREF_ILLEGAL if the generator has an obstacle, or if a target
 *  refused every attempt. */
NNREF_API nnref_status nnref_generate(const nnref_generator *generator, uint64_t index, nnref_sample **sample);

/** Whether an implementation fails on a smaller case as it did on the first. The sample lasts for the callback. */
typedef bool nnref_same_failure_fn(void *user, const nnref_sample *candidate);

/** How to shrink. */
typedef struct nnref_shrinking {
    size_t size; /**< sizeof(nnref_shrinking) */
    nnref_same_failure_fn *same_failure;
    void *user;
    int64_t max_trials; /**< calls of `same_failure`; 0 for 2,000 */
} nnref_shrinking;

/** Reduces the sizes, arguments and values of a call that an implementation fails on. Each candidate is legal if the
 *  call is, and otherwise breaks the same rules. The call's output values are ignored, and it is not itself offered to
 *  the callback. Gives the smallest case that still failed, or else the call as it is; the caller frees it. */
NNREF_API nnref_status nnref_shrink(const nnref_context *context, const nnref_call *call,
                                    const nnref_shrinking *shrinking, nnref_sample **sample);

#endif
