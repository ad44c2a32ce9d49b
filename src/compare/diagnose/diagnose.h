/* Finding what an implementation computed instead. */
#ifndef NNREF_COMPARE_DIAGNOSE_DIAGNOSE_H
#define NNREF_COMPARE_DIAGNOSE_DIAGNOSE_H

#include "compare/inquiry.h"

/* Gives a failed or suspicious comparison its causes and patterns. The reference machine must still hold the inputs
 * of the wire's operator. The actual tensor has the right type; if it has the wrong shape, the evidence needs no more
 * than it and the reference result. */
void nnref_diagnose(nnref_inquiry *q, size_t wire, const nnref_evidence *evidence, nnref_comparison *comparison);

#endif
