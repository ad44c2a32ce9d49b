/* Test support: an instance's later runs, which take prepared operators, against single runs of the plain kernels. */
#ifndef NNREF_TESTS_PREPARED_SUPPORT_H
#define NNREF_TESTS_PREPARED_SUPPORT_H

#include "tuned_support.h"

enum { MOST_TENSORS = 64, MOST_ATTRS = 32 };

/* One operator, whose inputs are constants unless they vary. */
typedef struct subject {
    const char *op;
    nnref_attr attrs[MOST_ATTRS];
    nnref_tensor inputs[MOST_TENSORS], outputs[MOST_TENSORS]; /* under the names of their arguments */
    bool varies[MOST_TENSORS];
    size_t n_attrs, n_inputs, n_outputs;
} subject;

typedef struct tally {
    int legal, with_kernel; /* the second had a prepared kernel at every level */
} tally;

/* An attribute with one of these values, which must outlast the subject. */
void subject_add_choice(trial *t, subject *s, const char *name, const char *const *choices, int64_t count);
/* Those of `kernels` and `fused_activation` that the operator has. */
void subject_add_litert_attrs(trial *t, subject *s);

/* Asserts that at each CPU level, each run has the plain kernels' status, message and bits. It ends the trial. */
void prepared_agree(trial *t, const subject *s, tally *counts);

#endif
