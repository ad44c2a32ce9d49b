#ifndef NNREF_FORMATS_CASE_RUN_H
#define NNREF_FORMATS_CASE_RUN_H

#include <nnref/formats.h>

#include "base/arena.h"

/* Puts the settings that a case has, such as its level and target, in the place of the context's. */
nnref_status nnref_case_apply_settings(nnref_context *context, const nnref_case *a_case);
/* How a result fails the case's `says` or `omits`; NULL if it does not. */
const char *nnref_case_report_flaw(nnref_arena *arena, const nnref_case *a_case, const nnref_result *result);

#endif
