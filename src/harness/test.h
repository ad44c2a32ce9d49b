/* A test: a case that is set up with the options and its inputs, and what has come of it so far. */
#ifndef NNREF_HARNESS_TEST_H
#define NNREF_HARNESS_TEST_H

#include "harness/session.h"

typedef enum harness_outcome {
    HARNESS_PASSED,
    HARNESS_FAILED,
    HARNESS_SKIPPED,
    HARNESS_ERROR, /* it could not be tested: it is unreadable, or passes a limit */
    HARNESS_N_OUTCOMES
} harness_outcome;

typedef struct harness_pair {
    const char *tensor, *file; /* the file's path in the dump, or its name in an archive */
    bool is_by_name;
} harness_pair;

/* What came of a dump, besides the comparison. */
typedef struct harness_remarks {
    harness_list notes;
    nnref_table pairs;       /* of harness_pair, by tensor, in execution order */
    const char *last_tensor; /* NULL, or where it ends before an output */
    const char *doubt;       /* NULL, or why it cannot pass though nothing is wrong */
    const char *hint;        /* NULL, or the flags under which all of it, or nearly all, would be right */
    size_t wrong_with_hint;  /* tensors */
} harness_remarks;

typedef struct harness_test {
    harness_session *session;
    nnref_arena *arena; /* the session's, as are the options */
    const harness_options *options;
    const nnref_case *a_case;
    const nnref_block *entry;
    const char *level, *tosa_version; /* the options' or the case's, as is the target; NULL if neither has one */
    const nnref_target *target;
    nnref_dtype compute_type; /* the options' or the target's */
    const char *arithmetic;   /* likewise; NULL if neither has one */
    nnref_context *context;
    nnref_tensor *inputs; /* at first, one for each of the case's */
    size_t n_inputs;
    nnref_table state;         /* of nnref_tensor: values that variables start each call from */
    nnref_instance *instance;  /* NULL, or the variables as the last call with a state left them */
    nnref_names outputs;       /* the place of each output; the last, if it is listed twice */
    nnref_table tensors;       /* of nnref_tensor, from harness_infer(): the outputs and the intermediates */
    harness_list unused_files; /* of the dump that is compared */
    harness_remarks remarks;   /* likewise */
    nnref_result *result;      /* of the last call */
    bool compared_expected;    /* the last comparison was of the case's own expected values */
    /* From harness_run_to_folder(), of nnref_tensor. */
    nnref_table written_outputs, written_intermediates, written_variables;
    /* From the functions of outcome.h. */
    harness_outcome outcome;
    const char *reason;
    const char *verdict;        /* NULL, or the name of the case's verdict */
    bool verdict_only;          /* it passed with no values to compare */
    const char *cause, *detail; /* NULL, or how an implementation failed, and what sets such failures apart */
} harness_test;

bool harness_test_open(harness_test *test, harness_session *session, const nnref_case *a_case);
/* All zeros is allowed, and is what it leaves. */
void harness_test_close(harness_test *test);
/* A case of one call, in the session. It has the settings and any tolerance of `parent`, which may be NULL. */
nnref_case *harness_case_of_call(harness_session *session, const char *name, const nnref_call *call,
                                 nnref_verdict expect, const nnref_case *parent);
/* Splits NAME=FILE at the first '=' that follows a known name, since both may hold one. Returns FILE, or NULL. */
const char *harness_split_binding(nnref_arena *arena, const nnref_names *names, const char *text, size_t *number);
/* Loads a tensor of the type that is declared for it or, failing that, of the compute type. */
const nnref_tensor *harness_load_computed(const harness_test *test, const char *path, const nnref_tensor *declared);
/* Whether a tensor of the declared type may come in the compute type. */
bool harness_is_computed_in(nnref_dtype compute_type, nnref_dtype declared);
nnref_tensor harness_converted(nnref_arena *arena, const nnref_tensor *tensor, nnref_dtype dtype);
/* A tensor of the compute type, converted to the type that is declared for it. Any other comes back as it is. */
nnref_tensor harness_as_declared(const harness_test *test, const nnref_tensor *tensor, nnref_dtype dtype);
void harness_note(harness_test *test, const char *format, ...) NNREF_PRINTF(2, 3);
/* Gives a variable its value for each later call. The data must outlive the test. */
bool harness_set_state(harness_test *test, const nnref_tensor *value);
/* Makes `instance` a new one, whose variables have the test's state. */
bool harness_start_instance(harness_test *test);
/* The name of the tensor that an alias stands for, such as the index of one in a .tflite file. Else `name` itself. */
const char *harness_proper_name(const harness_test *test, const char *name);
/* The name of an input that has no values, or NULL. */
const char *harness_missing_input(const harness_test *test);
bool harness_require_inputs(const harness_test *test);

/* These calls of libnnref replace `result`, and record no failure. */
nnref_status harness_validate(harness_test *test);
/* Validates for a run, and fills `tensors`. */
nnref_status harness_infer(harness_test *test);
/* `request` needs no size and no inputs. `instance` may be NULL. */
nnref_status harness_run(harness_test *test, nnref_request request, nnref_instance *instance);
nnref_status harness_compare(harness_test *test, const nnref_tensor *actual, size_t n_actual, uint64_t flags);
/* The case's own expected values, by its own criteria. */
nnref_status harness_compare_expected(harness_test *test);
void harness_drop_result(harness_test *test);
/* Whether the last call got as far as a verdict. If not, that is recorded as a failure. */
bool harness_require_verdict(const harness_test *test);
/* A device's outputs exist wherever its operators ran, so a comparison keeps only the target's compute type. */
void harness_ignore_target_rules(const harness_test *test);

/* As harness_fail(), for a name that harness_infer() did not see. */
bool harness_fail_no_tensor(const harness_test *test, const char *name);
/* Adds a tensor's type and shape without its values, unless the table has its name. */
void harness_add_tensor(nnref_arena *arena, nnref_table *tensors, const nnref_tensor *tensor);
/* A copy of a tensor and of all that it points to. */
nnref_tensor harness_copy_tensor(nnref_arena *arena, const nnref_tensor *tensor);

bool harness_is_constant(const nnref_node *node);
/* The entry block's only operator besides constants, or NULL. */
const nnref_node *harness_only_node(const harness_test *test);
/* The tolerance that goes with a case when it is written anew, or NULL. */
const nnref_criterion *harness_tolerance(const harness_test *test);

static inline bool harness_has_verdict(nnref_status status)
{
    return status == NNREF_OK || status == NNREF_ILLEGAL || status == NNREF_MISMATCH || status == NNREF_INCONCLUSIVE;
}

/* For the status of the last call: as harness_require_verdict(), but also false, with no failure, if it is illegal. */
static inline bool harness_require_legal(const harness_test *test, nnref_status status)
{
    return harness_require_verdict(test) && status == NNREF_OK;
}

static inline bool harness_expects_legal(const harness_test *test)
{
    return test->a_case->expect <= NNREF_CONDITIONAL;
}

#endif
