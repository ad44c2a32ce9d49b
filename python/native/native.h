/* The C module. As in Python's own API, a failure gives NULL or 0 with an exception set. A failure of the session
 * needs none: py_enter() raises it. nnref/_native.pyi describes the functions and their tuples. */
#ifndef NNREF_PYTHON_NATIVE_H
#define NNREF_PYTHON_NATIVE_H

#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include "report/report.h"

/* One call from Python, and all that it holds. It lasts for the call, unless the call returns it as a handle: by
 * itself, since a scope that is in one of its own objects would never be freed. If a call's first argument is a handle,
 * it is taken off: the call starts with that one's options, and with its case set up as a test. */
typedef struct py_scope {
    PyObject *handle; /* the capsule that owns the scope */
    PyObject *kept;   /* a list of the objects that C structs point into */
    const struct py_scope *parent;
    harness_session *session;
    const nnref_case *a_case;
    harness_test test;
    nnref_instance *instance;
    nnref_generator *generator;
    nnref_sample *sample;

    PyThreadState *thread; /* not NULL while the GIL is released */
    bool stopped;          /* a signal handler or a callback has raised an exception */
    double next_poll;
} py_scope;

typedef PyObject *py_fn(py_scope *s, PyObject *args);

/* Calls `function` in a new scope, which is the thread's current one until it returns. */
PyObject *py_enter(py_fn *function, PyObject *args);
py_scope *py_current(void);
/* Sets the exception for a status. `report` is NULL, or JSON with the findings. Returns NULL. */
PyObject *py_raise(nnref_status status, const char *message, PyObject *report);
/* Raises the exception for a test's last call, unless that ended well or with the status that is `tolerated`. */
bool py_succeeded(const harness_test *test, nnref_status tolerated);
/* Messages name a model by its path, which one that was given as bytes lacks. */
const nnref_case *py_with_path(py_scope *s, const nnref_case *a_case, const char *path);

void py_release_gil(py_scope *s);
/* False if the scope was stopped in the meantime. */
bool py_take_gil(py_scope *s);
/* Evaluates an expression between those two. */
#define PY_WITHOUT_GIL(s, expression) (py_release_gil(s), (void)(expression), py_take_gil(s))
/* An nnref_progress_fn that lets Python's signal handlers run, and cancels if one raises an exception. */
bool py_poll_signals(void *user, double done, double total);

typedef struct py_tensor_list {
    nnref_tensor *items;
    size_t count;
} py_tensor_list;

/* Converters for PyArg_ParseTuple()'s O&. What they read lasts as long as the current scope. */
int py_to_text(PyObject *str_or_none, void *text);
int py_to_texts(PyObject *tuple, void *list); /* to a harness_list */
int py_to_tensor(PyObject *tuple, void *tensor);
int py_to_tensors(PyObject *tuple, void *list);
int py_to_call(PyObject *tuple, void *call);
/* For a tuple with an item for each of a test's inputs: a tensor, or None for the case's own. Any more items
 * are values for its variables. */
int py_to_inputs(PyObject *tuple, void *test);

/* Takes over an item. If that is NULL, the tuple becomes NULL. */
void py_set_item(PyObject **tuple, size_t index, PyObject *item);
PyObject *py_text(const char *text);
/* With a copy of the values, if it has any. */
PyObject *py_tensor(const nnref_tensor *tensor);
PyObject *py_tensors(const nnref_tensor *tensors, size_t count);
PyObject *py_call(const nnref_call *call);
/* A JSON document as a string, with a report's text added. It frees both. */
PyObject *py_report(json_object *document, report_writer *out);
/* The outputs of a test's result, which they take over, so that no values are copied. */
PyObject *py_outputs(harness_test *test);
/* Must come before py_outputs(). */
bool py_prepare_outputs(void);

/* clang-format off */
#define PY_FUNCTIONS(X) \
    X(version) X(cpu_level_name) X(dtype_name) X(round) X(op_name) X(argument) X(source_of) X(is_profile) \
    X(options) X(load) X(pick) X(make) X(describe) X(inputs) X(call) X(save) \
    X(validate) X(infer) X(instance) X(run) X(compare) X(describes_dump) X(compare_dump) \
    X(variables) X(proper_name) X(test) X(judge) X(drift) X(identify) X(probe) \
    X(generator) X(suite_size) X(generate) X(shrink) X(extract) X(bisect)
/* clang-format on */

#define PY_DECLARE(name) py_fn native_##name;
PY_FUNCTIONS(PY_DECLARE)

#endif
