/* Judging the scales of a block-scaled tensor. */
#ifndef NNREF_COMPARE_SCALES_H
#define NNREF_COMPARE_SCALES_H

#include "compare/evidence.h"

/* Whether the criterion judges scales and values apart. The others look only at their products. */
bool nnref_judges_scales(const nnref_evidence *e);
double nnref_reference_scale(const nnref_evidence *e, int64_t index);
/* Whether a scale may stand where the reference has `right`. */
bool nnref_scale_is_allowed(const nnref_evidence *e, double scale, double right);
/* NULL, or how many blocks have a wrong scale, and which is the first. */
const char *nnref_scale_problem(nnref_arena *arena, const nnref_evidence *e);

#endif
