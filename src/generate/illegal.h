/* Cases that break one rule. A survey makes every small change to some legal calls, and notes which rule each broke. */
#ifndef NNREF_GENERATE_ILLEGAL_H
#define NNREF_GENERATE_ILLEGAL_H

#include "generate/maker.h"

enum { NNREF_MOST_STARTS = 48, NNREF_MOST_BREACHES = 64 };

/* One way to break a rule. */
typedef struct nnref_way {
    size_t start, change;
    size_t rivals; /* other changes to the same start that would do */
} nnref_way;

typedef struct nnref_breach {
    const nnref_rule *rule;
    int bulk; /* how unwieldy the ways are; only the handiest are kept */
    nnref_way ways[NNREF_MOST_STARTS];
    size_t n_ways;
} nnref_breach;

typedef struct nnref_survey {
    nnref_context *context; /* without a target, and with every profile and extension */
    nnref_sample *starts[NNREF_MOST_STARTS];
    size_t n_starts;
    nnref_breach breaches[NNREF_MOST_BREACHES];
    size_t n_breaches;
    uint64_t dice;
} nnref_survey;

/* Takes over a small legal case, and tries every change on it. */
nnref_status nnref_survey_add(nnref_survey *survey, nnref_sample *start);
/* Makes the illegal case of this number. The rules take turns. */
nnref_status nnref_make_illegal(const nnref_survey *survey, uint64_t number, uint64_t seed, nnref_sample **sample);

#endif
