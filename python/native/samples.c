/* Generating cases, and shrinking one with a Python function as the judge. */
#include "native.h" /* first, for Python.h */

#include "harness/sut/call.h"

static PyObject *sample_tuple(const nnref_sample *sample)
{
    return Py_BuildValue("NNL", py_text(sample->name), py_call(sample->call), (long long)sample->expect);
}

static bool open_generator(py_scope *s, const nnref_suite *suite)
{
    harness_session *session = s->session;

    if (!nnref_op_find(suite->op))
        return harness_fail(session, "no operator is called '%s'; the nearest is '%s'", suite->op,
                            nnref_op_name(nnref_op_nearest(suite->op)));
    nnref_context_set_target(session->options.context, session->options.target);
    nnref_status status = nnref_generator_new(session->options.context, suite, &s->generator);
    if (status != NNREF_OK)
        return harness_require_ok(session, status, nnref_status_name(status));
    if (nnref_generator_obstacle(s->generator))
        return harness_fail(session, "%s has no cases: %s", suite->op, nnref_generator_obstacle(s->generator));
    if (nnref_generate(s->generator, 0, &s->sample) == NNREF_OK && s->sample->graph)
        return harness_fail(session,
                            "%s has no cases of one call. The command `nnref generate` writes its graphs, and "
                            "load_all() reads them",
                            suite->op);
    return true;
}

PyObject *native_generator(py_scope *s, PyObject *args)
{
    nnref_suite suite = {.size = sizeof suite};
    unsigned long long seed = 0;
    py_tensor_list typed = {0};

    if (!PyArg_ParseTuple(args, "O&KO&", py_to_text, &suite.op, &seed, py_to_tensors, &typed))
        return NULL;
    nnref_dtype *dtypes = NNREF_NEW(&s->session->arena, nnref_dtype, typed.count);
    if (!dtypes)
        return NULL;
    for (size_t i = 0; i < typed.count; i++)
        dtypes[i] = typed.items[i].dtype;
    suite.seed = seed;
    suite.dtypes = dtypes;
    suite.n_dtypes = typed.count;
    return PY_WITHOUT_GIL(s, open_generator(s, &suite)) ? Py_NewRef(s->handle) : NULL;
}

PyObject *native_suite_size(py_scope *s, PyObject *args)
{
    (void)args;
    return PyLong_FromSize_t(nnref_generator_count(s->parent->generator));
}

PyObject *native_generate(py_scope *s, PyObject *args)
{
    long long index = 0;

    if (!PyArg_ParseTuple(args, "L", &index))
        return NULL;
    py_release_gil(s);
    nnref_status status = nnref_generate(s->parent->generator, (uint64_t)index, &s->sample);
    if (!py_take_gil(s))
        return NULL;
    if (status == NNREF_ILLEGAL)
        return Py_NewRef(Py_None);
    return status == NNREF_OK ? sample_tuple(s->sample) : py_raise(status, nnref_status_name(status), NULL);
}

/* After an exception the judge is not asked again. */
static bool same_failure(void *judge, const nnref_sample *candidate)
{
    py_scope *s = py_current();

    if (s->stopped)
        return false;
    py_take_gil(s);
    PyObject *answer = PyObject_CallFunction(judge, "(N)", sample_tuple(candidate));
    bool alike = answer == Py_True;
    s->stopped = !answer;
    Py_XDECREF(answer);
    py_release_gil(s);
    return alike;
}

PyObject *native_shrink(py_scope *s, PyObject *args)
{
    nnref_shrinking how = {.size = sizeof how, .same_failure = same_failure, .user = PyTuple_GetItem(args, 0)};
    nnref_call call;

    if (!how.user || !harness_make_call(&s->test, false, &call))
        return NULL;
    py_release_gil(s);
    nnref_status status = nnref_shrink(s->test.context, &call, &how, &s->sample);
    if (!py_take_gil(s))
        return NULL;
    return status == NNREF_OK ? sample_tuple(s->sample) : py_raise(status, nnref_status_name(status), NULL);
}
