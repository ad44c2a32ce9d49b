/* SplitMix64. Case files depend on its sequence, so it never changes. */
#ifndef NNREF_CORE_RANDOM_H
#define NNREF_CORE_RANDOM_H

#include "core/tensor.h"

uint64_t nnref_random_next(uint64_t *state);
/* A random number with mean 0 and variance 1, which depends on nothing but its arguments. */
double nnref_random_error(uint64_t seed, uint64_t key);

/* The chance that two elements other than 0 have one magnitude: any two, or two neighbours if that is more. It is
 * estimated from a sample. */
double nnref_repeat_chance(nnref_arena *arena, const nnref_view *view);

#endif
