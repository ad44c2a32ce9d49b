/* SplitMix64. Case files depend on its sequence, so it never changes. */
#ifndef NNREF_CORE_RANDOM_H
#define NNREF_CORE_RANDOM_H

#include <stdint.h>

uint64_t nnref_random_next(uint64_t *state);

#endif
