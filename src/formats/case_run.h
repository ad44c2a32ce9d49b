#ifndef NNREF_FORMATS_CASE_RUN_H
#define NNREF_FORMATS_CASE_RUN_H

#include <nnref/formats.h>

/* Puts the settings that a case has, such as its level and target, in the place of the context's. */
nnref_status nnref_case_apply_settings(nnref_context *context, const nnref_case *a_case);

#endif
