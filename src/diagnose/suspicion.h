/* One tensor under diagnosis. */
#ifndef NNREF_DIAGNOSE_SUSPICION_H
#define NNREF_DIAGNOSE_SUSPICION_H

#include "compare/comparator.h"
#include "diagnose/lab.h"

/* How well a variant reproduces the tensor. */
typedef struct nnref_match {
    const char *id;
    nnref_account account;
    size_t node;
    double explained; /* 0 for no match */
    double error;     /* root mean square */
} nnref_match;

typedef struct nnref_suspicion {
    nnref_comparator *cmp;
    nnref_comparison *comparison;
    size_t wire;
    nnref_lab lab;
    nnref_evidence evidence;
    const bool *wrong; /* for each element, unless the tensor is misshapen */
    bool misshapen;
    nnref_match *matches; /* the best for each id, in the lab's arena */
    size_t n_matches;
} nnref_suspicion;

/* The tensor that errors are measured from. */
const nnref_view *nnref_expected(const nnref_evidence *e);

/* Measures a tensor, and notes which elements are wrong. */
nnref_score nnref_mark_wrong(nnref_evidence e, bool *wrong);

static inline bool nnref_is_wrong(const nnref_suspicion *s, int64_t index)
{
    return s->misshapen || s->wrong[index];
}

/* The variants, most telling first; NULL past the last. */
const nnref_variant *nnref_variant_at(size_t index);
/* Whether a variant could account for what is amiss. */
bool nnref_is_plausible(const nnref_suspicion *s, const nnref_variant *variant);

/* Whether the supplied values lie nearer to these than to the right ones, where they are wrong. */
bool nnref_is_promising(const nnref_suspicion *s, const nnref_view *predicted);
/* Judges the supplied values by a variant's evidence, and keeps the match if there is one. */
void nnref_weigh(nnref_suspicion *s, nnref_evidence variant, nnref_match match);
/* The same from the variant's reference result alone, which is allowed the errors that the right one is. */
void nnref_weigh_reference(nnref_suspicion *s, const nnref_view *reference, nnref_match match);
void nnref_keep_match(nnref_suspicion *s, nnref_match match);
bool nnref_is_explained(const nnref_suspicion *s);

/* Tries the variants on the operators before the one that makes the tensor. */
void nnref_replay_span(nnref_suspicion *s);
void nnref_check_approximation(nnref_suspicion *s);
void nnref_describe_patterns(nnref_suspicion *s);

#endif
