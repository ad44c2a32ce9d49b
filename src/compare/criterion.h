/* A caller's criterion as a bound, and a bound in words. */
#ifndef NNREF_COMPARE_CRITERION_H
#define NNREF_COMPARE_CRITERION_H

#include "core/accuracy.h"

/* Gives NULL for "auto" and "spec", and on failure, which it leaves in the job. */
const nnref_bound *nnref_criterion_bound(nnref_job *job, const nnref_criterion *criterion);
const char *nnref_bound_text(nnref_arena *arena, const nnref_bound *bound);

#endif
