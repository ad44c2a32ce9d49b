/* Cases that break one rule. They are found by making every small change to some legal calls, the bases. */
#ifndef NNREF_GENERATE_ILLEGAL_H
#define NNREF_GENERATE_ILLEGAL_H

#include "generate/sampler.h"

enum { NNREF_MOST_BASES = 48, NNREF_MOST_VIOLATIONS = 64 };

/* A changed base. */
typedef struct nnref_mutant {
    size_t base, change;
    size_t n_equal; /* other changes to the same base that would do */
} nnref_mutant;

/* A rule, and the mutants that break it alone. */
typedef struct nnref_violation {
    const nnref_rule *rule;
    int size_class; /* only the smallest mutants are kept */
    nnref_mutant mutants[NNREF_MOST_BASES];
    size_t n_mutants;
} nnref_violation;

typedef struct nnref_violations {
    nnref_context *context; /* without a target, and with every profile and extension */
    nnref_sample *bases[NNREF_MOST_BASES];
    size_t n_bases;
    nnref_violation at[NNREF_MOST_VIOLATIONS];
    size_t count;
    uint64_t rng;
} nnref_violations;

/* Takes over a small legal case, and tries every change on it. */
nnref_status nnref_find_violations(nnref_violations *all, nnref_sample *base);
/* Makes the illegal case of this number. The rules take turns. */
nnref_status nnref_make_illegal(const nnref_violations *all, uint64_t number, uint64_t seed, nnref_sample **sample);

#endif
