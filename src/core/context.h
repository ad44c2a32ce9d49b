#ifndef NNREF_CORE_CONTEXT_H
#define NNREF_CORE_CONTEXT_H

#include <nnref/review.h>

#include "base/arena.h"
#include "core/arithmetic.h"
#include "core/dim_params.h"
#include "core/profile.h"

typedef struct nnref_custom {
    struct nnref_custom *next; /* an older one */
    const char *domain_name, *operator_name;
    nnref_custom_fn *run;
    void *user;
} nnref_custom;

/* Arithmetic that is less accurate than the declared one, and that a comparison may be told to expect. */
typedef enum nnref_shortcut {
    NNREF_TF32_OPERANDS,
    NNREF_NARROW_ACCUMULATOR,
    NNREF_ONE_PASS_VARIANCE,
    NNREF_WINOGRAD,
    NNREF_SHORTCUTS
} nnref_shortcut;

/* As the option `allow` spells them. */
extern const char *const nnref_shortcut_ids[NNREF_SHORTCUTS];

struct nnref_context {
    const char *allow;                                            /* NULL, or the ids of causes, with commas between */
    int64_t threads, plain, max_memory, max_work, max_iterations; /* a max_memory of 0 is the physical memory */
    int64_t cpu_level;
    int64_t dynamic;
    nnref_dim_params dim_params;
    nnref_tosa_version tosa_version;
    nnref_dtype compute_type;          /* that a compared implementation holds its floats in, if not their own */
    int kernels;                       /* of nnref_kernels: none, or from ANY on */
    nnref_device device;               /* the option `arithmetic` */
    struct nnref_recording *recording; /* NULL, except while sums are sampled */
    const nnref_level *level;
    unsigned accepted; /* profiles and extensions */
    nnref_allocator allocator;
    nnref_progress_fn *progress;
    void *progress_user;
    const char *target; /* the reviewer's name */
    nnref_review_fn *reviewer;
    void *reviewer_user;
    nnref_custom *customs;
    nnref_arena arena;
};

const nnref_context *nnref_context_or_default(const nnref_context *context);
bool nnref_context_allows(const nnref_context *context, const char *id);
const nnref_custom *nnref_context_custom(const nnref_context *context, const char *domain, const char *name);

#endif
