/* Test support: seeded operands, and running a tuned kernel against the plain one. */
#ifndef NNREF_TESTS_TUNED_SUPPORT_H
#define NNREF_TESTS_TUNED_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/tuned.h"

/* Under an emulator, a test runs only a share of its seeded trials. */
#ifndef TRIAL_DIVISOR
#define TRIAL_DIVISOR 1
#endif
#define TRIAL_COUNT(n) (((n) + TRIAL_DIVISOR - 1) / TRIAL_DIVISOR)

enum { TRIAL_LARGE = 170000 }; /* elements */

/* One seeded case. Its tensors last until trial_agree() or trial_end(). */
typedef struct trial {
    uint64_t seed, state;
    bool special; /* whether values include infinities, NaN, subnormals and the ends of a type */
    bool large;   /* whether the case should have work for five threads */
    void *blocks[16];
    size_t n_blocks;
} trial;

trial trial_begin(uint64_t seed);
void trial_end(trial *t);
/* From `low` to `high`, both included. */
int64_t trial_between(trial *t, int64_t low, int64_t high);
bool trial_one_in(trial *t, int64_t n);
#define TRIAL_PICK(t, ...) ((int64_t[]){__VA_ARGS__}[trial_between(t, 0, NNREF_COUNT((int64_t[]){__VA_ARGS__}) - 1)])

/* Random values at an odd address. Integers keep within `most` of zero unless the trial is special. */
nnref_view trial_input(trial *t, nnref_dtype dtype, int64_t count, int64_t most);
/* Has guard bytes on both sides. */
nnref_view trial_output(trial *t, nnref_dtype dtype, int64_t count);

/* A random axis, plain or transposed, with up to `most` inputs. */
nnref_axis trial_axis(trial *t, int64_t most, bool transposed);

/* What the plain kernels make of the sums. */
void trial_requantize(const nnref_args *x, const nnref_requantizer *r);

/* Whether two runs have the same status, message, number of warnings and outputs, bit for bit. */
bool trial_same_results(const nnref_result *first, const nnref_result *again);

/* Runs the plain kernel if x->tuned is NULL. Otherwise it offers the work to the tuned one, and says if that took it.
 */
typedef bool trial_fn(const nnref_args *x, const void *subject);

typedef struct trial_counts {
    int taken, faulty, declined; /* `declined` counts only trials without a fault */
} trial_counts;

/* Asserts that at each CPU level and at 1, 2 and 5 threads, the tuned kernel either declines or has the plain one's
 * bits, whatever the caller's floating-point environment; and that it declines whatever the plain one finds a fault
 * in. `x` needs no job. */
void trial_agree(trial *t, nnref_args x, const nnref_view *output, trial_fn *run, const void *subject,
                 trial_counts *counts);

#endif
