/* Test support: evaluates the sizes and conditions that nnref prints, from their text alone. */
#ifndef NNREF_TESTS_FORMULAS_H
#define NNREF_TESTS_FORMULAS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_NAMES = 128, LONGEST_NAME = 48 };

typedef struct assignment {
    char name[MOST_NAMES][LONGEST_NAME];
    int64_t value[MOST_NAMES];
    size_t count;
} assignment;

/* The value of a size, or 0 or 1 for a condition. False if the text is prose, has a name without a value, divides by
 * less than 1, or overflows. */
bool formula_value(const char *text, const assignment *names, int64_t *value);

/* A seeded number from 0 to below `limit`. */
int64_t formula_draw(uint64_t *seed, int64_t limit);

#endif
