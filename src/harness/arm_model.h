/* Running a TOSA graph on files as Arm's reference model does. */
#ifndef NNREF_HARNESS_ARM_MODEL_H
#define NNREF_HARNESS_ARM_MODEL_H

#include "harness/test.h"

/* Tensors and their files. */
typedef struct harness_file_list {
    harness_list names, paths;
} harness_file_list;

/* What the flags ask for. Where one of the paths or lists is missing, the descriptor's is taken. */
typedef struct harness_arm_flags {
    const char *descriptor, *graph, *input_folder, *output_folder;
    harness_file_list inputs, outputs, variables;
    bool read_inputs, evaluate, write, precise, read_variables;
    nnref_observe_fn *observe; /* may be NULL */
    void *user;
} harness_arm_flags;

/* Opens `test`. False with no failure recorded means that the graph is not legal; the test's result
 * says why. */
bool harness_run_as_arm(harness_session *session, const harness_arm_flags *flags, harness_test *test);

#endif
