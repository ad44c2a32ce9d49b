/* A tensor's errors in a size that does not depend on the tensor's: heat maps and a histogram. */
#ifndef NNREF_COMPARE_SUMMARY_H
#define NNREF_COMPARE_SUMMARY_H

#include "compare/measure.h"

/* Measures the tensor again, and gives the comparison its histogram and maps. A lack of memory stays in the arena. */
void nnref_summarize(nnref_arena *arena, const nnref_evidence *evidence, nnref_comparison *c);

#endif
