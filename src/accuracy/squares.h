/* The sums of the squares of a sum's terms, which its expected errors come from. */
#ifndef NNREF_ACCURACY_SQUARES_H
#define NNREF_ACCURACY_SQUARES_H

#include "core/kernel.h"

typedef struct nnref_term_squares {
    const nnref_view *sums; /* one for each output; NULL if there are none */
    double units[2];        /* that a sum's root is to be multiplied by */
    double least_trusted;   /* a smaller sum may lack terms that count */
} nnref_term_squares;

/* In fp64, for the first `count` inputs. There are none if the job fails. */
nnref_term_squares nnref_square_terms(const nnref_args *x, size_t count, bool multiplied);
/* The same for a product of `terms` terms, in half the time and to about 6 digits. Nor are there any if its operands
 * are out of range. The weights must not be held in fp64. They go into `room` if that is of fp32. */
nnref_term_squares nnref_square_products_in_fp32(const nnref_args *x, double terms, const nnref_view *room);
/* The roots of the first kind of sums. */
const nnref_view *nnref_term_norms(const nnref_args *x, size_t count, bool multiplied);

#endif
