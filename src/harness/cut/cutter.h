/* How the operators of a model depend on each other, for choosing some of them as a part. */
#ifndef NNREF_HARNESS_CUT_CUTTER_H
#define NNREF_HARNESS_CUT_CUTTER_H

#include "harness/dump.h"

typedef struct harness_operator {
    const nnref_node *node;
    size_t index;   /* in the entry block */
    bool is_static; /* it depends on constants alone */
    bool lacks;     /* nnref cannot compute it */
} harness_operator;

typedef struct harness_cutter {
    harness_test *test;
    harness_operator *operators; /* in execution order. An operator's number here is its *place* */
    size_t count;
    nnref_names makers;  /* for each tensor, the place of the first operator that gives it */
    nnref_names inputs;  /* for each of the test's, its number */
    harness_dump device; /* values that take the place of nnref's own */
    bool is_onnx;
    struct nnref_onnx_source *onnx; /* NULL until a part is written */
} harness_cutter;

/* A choice of operators has a *section* for each place. A tensor that leaves its section is an output of the part.
 * The sections are numbered from 1, and 0 leaves an operator out. */
#define HARNESS_FEEDS SIZE_MAX /* it is chosen only because others need it, and gives no output */

/* Opens the dump, if `paths` has any, or else validates. A model may have operators that nnref lacks; for any other
 * fault it returns false with no failure recorded. The cutter must be closed in either case. */
bool harness_cutter_open(harness_cutter *c, harness_test *test, const harness_list *paths);
void harness_cutter_close(harness_cutter *c);

/* The place of a tensor's operator, or NNREF_NOT_FOUND. A tensor that stands for a variable has none. */
size_t harness_maker_of(const harness_cutter *c, const char *tensor);
/* NULL, or the device's values of a tensor that is no constant. */
const nnref_tensor *harness_device_tensor(const harness_cutter *c, const char *tensor);
/* Whether a tensor is one of TOSA's shapes. No graph has one as an input or output, so a part takes it as a constant.
 */
bool harness_is_shape(const harness_cutter *c, const char *tensor);
/* Whether an operator works on more than its own tensors: on other blocks, or on the graph's variables. */
bool harness_needs_graph(const nnref_node *node);

typedef enum harness_reach {
    HARNESS_STATIC,        /* the operators that depend on constants alone */
    HARNESS_TO_DEVICE,     /* all but constants, back to the device's tensors */
    HARNESS_WITH_CONSTANTS /* the same, and the constants */
} harness_reach;

/* Also chooses what the chosen operators depend on. Returns how many that adds. */
size_t harness_choose_feeders(const harness_cutter *c, size_t *sections, harness_reach reach);
/* The model's outputs among the chosen operators', the tensors that leave a section, and those that pass between an
 * operator that nnref lacks and one that it has. With `only_ends`, a tensor that is used in its own section is not
 * listed for leaving it. */
harness_list harness_list_outputs(const harness_cutter *c, nnref_arena *arena, const size_t *sections, bool only_ends);

#endif
