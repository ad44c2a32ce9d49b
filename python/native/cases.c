/* Options, and the cases that they apply to: from a file, or from one call. */
#include "native.h" /* first, for Python.h */

#include "harness/files.h"
#include "harness/search.h"
#include "harness/sut/call.h"

PyObject *native_source_of(py_scope *s, PyObject *args)
{
    const char *file = NULL;
    int named = 0;

    if (!PyArg_ParseTuple(args, "yp", &file, &named))
        return NULL;
    return Py_BuildValue("y", harness_source_of(&s->session->arena, file, named));
}

PyObject *native_is_profile(py_scope *s, PyObject *args)
{
    const char *file = NULL;

    (void)s;
    return PyArg_ParseTuple(args, "y", &file) ? PyBool_FromLong(harness_is_profile(file)) : NULL;
}

PyObject *native_options(py_scope *s, PyObject *args)
{
    nnref_context_set_progress(s->session->options.context, py_poll_signals, NULL);
    for (Py_ssize_t i = 0; i < PyTuple_Size(args); i++) {
        const char *name = NULL, *value = NULL;
        if (!PyArg_ParseTuple(PyTuple_GetItem(args, i), "sO&", &name, py_to_text, &value))
            return NULL;
        const char *quote = nnref_context_get_int(NULL, name) < 0 ? "'" : "";
        if (!harness_set_option(s->session, name, value))
            harness_fail(s->session, "%s cannot be %s%s%s", name, quote, value, quote);
    }
    return Py_NewRef(s->handle);
}

PyObject *native_load(py_scope *s, PyObject *args)
{
    harness_session *session = s->session;
    const char *path = NULL;

    if (!PyArg_ParseTuple(args, "y", &path))
        return NULL;
    return PY_WITHOUT_GIL(s, harness_check(session, nnref_cases_load(session->options.context, path, &session->cases,
                                                                     &session->error)))
               ? Py_NewRef(s->handle)
               : NULL;
}

PyObject *native_pick(py_scope *s, PyObject *args)
{
    Py_ssize_t index = 0;
    int keep_path = 0;

    if (!PyArg_ParseTuple(args, "np", &index, &keep_path))
        return NULL;
    s->a_case = nnref_cases_at(s->parent->session->cases, (size_t)index);
    nnref_case *copy =
        s->a_case && !keep_path ? nnref_arena_copy(&s->session->arena, s->a_case, 1, sizeof *copy) : NULL;
    if (copy) {
        copy->path = NULL;
        s->a_case = copy;
    }
    return Py_NewRef(s->a_case ? s->handle : Py_None);
}

PyObject *native_make(py_scope *s, PyObject *args)
{
    const char *name = NULL;
    nnref_call call;
    int expect = 0;

    if (!PyArg_ParseTuple(args, "O&O&i", py_to_text, &name, py_to_call, &call, &expect))
        return NULL;
    s->a_case = harness_case_of_call(s->session, name, &call, (nnref_verdict)expect, s->a_case);
    return s->a_case ? Py_NewRef(s->handle) : NULL;
}

static PyObject *declared(const nnref_block *entry, const nnref_tensor *(*at)(const nnref_block *, size_t))
{
    size_t count = 0;

    while (at(entry, count))
        count++;
    PyObject *tensors = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; tensors && i < count; i++) {
        nnref_tensor bare = *at(entry, i);
        bare.data = NULL;
        py_set_item(&tensors, i, py_tensor(&bare));
    }
    return tensors;
}

PyObject *native_describe(py_scope *s, PyObject *args)
{
    const nnref_case *a_case = s->a_case;
    const nnref_node *node = harness_only_node(&s->test);
    const char *name = node ? node->op : NULL;
    const nnref_op *op = name ? nnref_op_find(name) : NULL;

    (void)args;
    return Py_BuildValue("NyNsNNi", py_text(a_case->name), a_case->path, py_text(op ? nnref_op_name(op) : name),
                         nnref_verdict_name(a_case->expect), declared(s->test.entry, nnref_block_input),
                         declared(s->test.entry, nnref_block_output), nnref_graph_variable(a_case->graph, 0) != NULL);
}

PyObject *native_inputs(py_scope *s, PyObject *args)
{
    (void)args;
    return py_tensors(s->test.inputs, s->a_case->n_inputs);
}

PyObject *native_call(py_scope *s, PyObject *args)
{
    nnref_call call;

    (void)args;
    if (!harness_make_call(&s->test, true, &call))
        return NULL;
    PyObject *tensors = PyTuple_New((Py_ssize_t)call.n_outputs);
    for (size_t i = 0; tensors && i < call.n_outputs; i++)
        py_set_item(&tensors, i, py_text(harness_call_node(&s->test)->outputs[i].tensor));
    return Py_BuildValue("NN", py_call(&call), tensors);
}

PyObject *native_save(py_scope *s, PyObject *args)
{
    const char *folder = NULL;

    if (!PyArg_ParseTuple(args, "y", &folder))
        return NULL;
    return PY_WITHOUT_GIL(s, harness_save(&s->test, folder)) ? Py_NewRef(Py_None) : NULL;
}
