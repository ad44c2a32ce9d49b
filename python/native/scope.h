/* One call from Python, and all that it holds. A failure sets a Python exception and jumps back to py_enter(), so no
 * function here returns an error. */
#ifndef NNREF_PYTHON_SCOPE_H
#define NNREF_PYTHON_SCOPE_H

#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include <nnref/generate.h>
#include <setjmp.h>

#include "harness/test.h"

/* It lasts for the call, unless the call returns it as a handle: by itself, since a scope that is in one of its own
 * objects would never be freed. */
typedef struct py_scope {
    PyObject *handle; /* the capsule that owns the scope */
    PyObject *kept;   /* a list of the arguments, and of every object that was made */
    Py_buffer **views;
    size_t n_views;
    nnref_arena arena;

    jmp_buf exit;
    PyThreadState *thread; /* not NULL while the GIL is released */
    bool stopped;          /* a signal handler or a callback has raised an exception */
    double next_poll;

    /* Each is freed with the scope. */
    nnref_context *context;
    nnref_target *target;
    nnref_cases *cases;
    nnref_graph *graph;
    cli_subject subject;
    nnref_instance *instance;
    nnref_generator *generator;
    nnref_sample *sample;
    nnref_result *result;
    nnref_batch *batch;
    json_object *json;
    cli_out out;
    char *text;
    size_t text_size;

    cli_settings settings;
    const nnref_case *a_case; /* of a case's handle */
} py_scope;

/* Returns a borrowed reference. */
typedef PyObject *py_fn(py_scope *s, PyObject *args);

/* Calls `function` in a new scope. Returns a new reference, or NULL with an exception. */
PyObject *py_enter(py_fn *function, PyObject *args);
/* The scope behind a handle. */
py_scope *py_scope_of(PyObject *handle);

/* Leaves the thread's innermost scope, with MemoryError unless an exception is set. */
_Noreturn void py_leave(void);
void py_check(bool well);
/* Raises the exception for a status. `report` is NULL, or JSON with the findings. */
_Noreturn void py_raise(py_scope *s, nnref_status status, const char *message, PyObject *report);
/* Takes over a new reference, which may be NULL after a failure, and returns it as a borrowed one. */
PyObject *py_keep(py_scope *s, PyObject *object);
const Py_buffer *py_view(py_scope *s, PyObject *object);

void py_release_gil(py_scope *s);
/* Leaves the scope if it was stopped in the meantime. */
void py_take_gil(py_scope *s);
/* An nnref_progress_fn that lets Python's signal handlers run, and cancels if one raises an exception. */
bool py_poll_signals(void *user, double done, double total);

#endif
