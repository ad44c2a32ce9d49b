/* Operators that read or give the places of elements. */
#ifndef NNREF_FAMILIES_INDEX_H
#define NNREF_FAMILIES_INDEX_H

#include "families/family.h"

nnref_check_fn nnref_check_gather, nnref_check_scatter;

nnref_kernel nnref_plain_gather, nnref_plain_scatter;

#endif
