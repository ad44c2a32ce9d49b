/* The limits of the criterion `auto`, from the errors that sound implementations make. docs/concepts/criterion.md gives
 * the reason for each. */
#ifndef NNREF_COMPARE_NOISE_H
#define NNREF_COMPARE_NOISE_H

#include "compare/evidence.h"

/* These fill in the noise of evidence that has its tensors. The first turns `errors->own` into its deviations, unless
 * nnref_survey_stream() has done that. The second has them in one of the job's temporaries. */
void nnref_noise_from_errors(nnref_job *job, nnref_evidence *e, const nnref_errors *errors);
void nnref_noise_from_samples(nnref_job *job, nnref_evidence *e, nnref_array *const *samples, bool labels);
/* Finds the statistics again, for other supplied or exact values. */
void nnref_noise_observe(nnref_evidence *e);
/* Makes the noise serve for other exact and reference results of the same kind: a wrong variant's. */
void nnref_noise_adapt(nnref_evidence *e);

/* How far an element may be from its exact value. Infinity if it cannot be judged. */
double nnref_noise_allowed(const nnref_evidence *e, int64_t index, double exact);
/* The same for a strip, which has these exact and reference values. */
void nnref_noise_allowed_in_strip(const nnref_evidence *e, int64_t first, int length, const double *exact,
                                  const double *reference, double *allowed);
/* Whether a sound implementation may give this label. */
bool nnref_noise_has_label(const nnref_evidence *e, int64_t index, double label);

/* The statistic of the supplied tensor that is furthest above its limit, in words; NULL if none is. */
const char *nnref_noise_refutation(const nnref_evidence *e, double *ratio);

#endif
