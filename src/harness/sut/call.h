/* A case as the one call that an implementation is given, and the judging of its answer. Plug-ins, commands and
 * Python functions all come this way. */
#ifndef NNREF_HARNESS_SUT_CALL_H
#define NNREF_HARNESS_SUT_CALL_H

#include <nnref/plugin.h>

#include "harness/outcome.h"

/* The one operator of a graph that has no other blocks and no variables, or NULL. */
const nnref_node *harness_call_node(const harness_test *test);
/* Fills `call` as <nnref/plugin.h> promises, though with the attributes' defaults only if `defaults`; the outputs have
 * no buffers. An illegal case gets zeros for missing values. It fails if the case cannot be put as one call. */
bool harness_make_call(harness_test *test, bool defaults, nnref_call *call);
/* A node's call on these tensors. Its attributes get the table's kinds and spelling, and the defaults follow them. */
nnref_call harness_call_of(nnref_arena *arena, const nnref_node *node, nnref_tensor *inputs, nnref_tensor *outputs);
/* The elements of some inputs. */
int64_t harness_count_elements(const nnref_tensor *inputs, size_t count);

/* nnref/_sut.py has these numbers too. */
typedef enum harness_answer_kind {
    HARNESS_COMPUTED,
    HARNESS_REFUSED,
    HARNESS_UNSUPPORTED,
    HARNESS_NO_OUTPUT, /* it claims a result, which cannot be read */
    HARNESS_CRASHED,
    HARNESS_TIMED_OUT
} harness_answer_kind;

typedef struct harness_answer {
    harness_answer_kind kind;
    const char *message;         /* what went wrong or, if it refused or is unsupported, its own words; may be "" */
    const char *detail;          /* NULL, or what sets this crash apart from others */
    const nnref_tensor *outputs; /* under the case's names */
    size_t n_outputs;
} harness_answer;

/* As the functions of outcome.h. A failure gets a cause and a detail. */
bool harness_judge_answer(harness_test *test, const harness_answer *answer);

#endif
