/* A probe runs an operator on inputs that no sample has, and adds what it finds to the samples. This is what those for
 * steps, in samples.c, and those for poles share. */
#ifndef NNREF_COMPARE_PROBES_H
#define NNREF_COMPARE_PROBES_H

#include "compare/results.h"

/* A few samples miss a step that is several standard deviations away: a tie, a threshold, a second-best label. So the
 * operator also runs on inputs whose errors are this many times greater, in both directions. */
#define NNREF_STRETCH 6.0

/* Whether stretching explains that a probe has `moved` an element from its exact value: some sample is a good part of
 * the way. The sample to start with is the likeliest. */
bool nnref_samples_reach(nnref_array *const *samples, size_t first, int64_t index, double exact, double moved);
/* Deals values out among the samples, with equal ones together. */
size_t nnref_sample_for(double value);
/* Changes one element, in a copy if the sample is shared. */
void nnref_change_sample(nnref_job *job, nnref_array **sample, int64_t index, nnref_value value);

/* Adds to the first output's samples what the operator gives near its poles, and the ends of its domain. */
void nnref_probe_poles(nnref_comparator *cmp, nnref_results *r);

#endif
