/* One tensor under diagnosis. */
#ifndef NNREF_DIAGNOSE_DIAGNOSIS_H
#define NNREF_DIAGNOSE_DIAGNOSIS_H

#include "compare/comparator.h"
#include "diagnose/experiment.h"

#define NNREF_APPROXIMATION_ID "low-precision-approximation"

/* How well a variant reproduces the tensor. */
typedef struct nnref_match {
    const char *id;
    nnref_cause_text text;
    size_t node;
    double explained; /* 0 for no match */
    double error;     /* root mean square */
    double max_ratio;
} nnref_match;

typedef struct nnref_diagnosis {
    nnref_comparator *cmp;
    nnref_comparison *comparison;
    size_t wire;
    nnref_sandbox sandbox;
    nnref_evidence evidence;
    const bool *wrong; /* for each element; all are if the shape is */
    bool wrong_shape;
    nnref_match *matches; /* the best for each id, in the sandbox's arena */
    size_t n_matches;
} nnref_diagnosis;

/* Measures a tensor, and notes which elements are wrong. */
nnref_score nnref_mark_wrong(nnref_evidence e, bool *wrong);

/* Whether a variant could explain the failure or warning. */
bool nnref_is_plausible(const nnref_diagnosis *d, const nnref_variant *variant);

/* Whether the supplied values lie nearer to these than to the right ones, where they are wrong. */
bool nnref_is_promising(const nnref_diagnosis *d, const nnref_view *predicted);
/* Judges the supplied values by a variant's evidence, and keeps the match if there is one. */
void nnref_judge_variant(nnref_diagnosis *d, nnref_evidence variant, nnref_match match);
/* The same from the variant's reference result alone, which is allowed the errors that the right one is. */
void nnref_judge_reference(nnref_diagnosis *d, nnref_view reference, nnref_match match);
void nnref_keep_match(nnref_diagnosis *d, nnref_match match);
bool nnref_is_explained(const nnref_diagnosis *d);

/* Tries the variants on the operators before the one that makes the tensor. */
void nnref_replay_span(nnref_diagnosis *d);
void nnref_check_approximation(nnref_diagnosis *d);
void nnref_describe_patterns(nnref_diagnosis *d);
void nnref_add_pattern(nnref_diagnosis *d, const char *id, const char *format, ...) NNREF_PRINTF(3, 4);
void nnref_suggest_shortcut(nnref_diagnosis *d);

#endif
