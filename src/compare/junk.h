/* Whether a pass means anything. */
#ifndef NNREF_COMPARE_JUNK_H
#define NNREF_COMPARE_JUNK_H

#include "compare/measure.h"

/* NULL if the evidence would have refused junk. Else why the pass proves nothing, and what would help. */
const char *nnref_why_inconclusive(nnref_job *job, const nnref_evidence *evidence, const nnref_score *score);

#endif
