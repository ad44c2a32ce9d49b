/* nnref._native: the table of functions, and those that need no case. */
#include "native.h"

PyObject *native_version(py_scope *s, PyObject *args)
{
    (void)s, (void)args;
    return py_text(nnref_version());
}

PyObject *native_cpu_level_name(py_scope *s, PyObject *args)
{
    long long level = 0;

    (void)s;
    return PyArg_ParseTuple(args, "L", &level) ? py_text(nnref_cpu_level_name(level)) : NULL;
}

PyObject *native_dtype_name(py_scope *s, PyObject *args)
{
    const char *name = NULL;

    (void)s;
    return PyArg_ParseTuple(args, "O&", py_to_text, &name) ? py_text(nnref_dtype_name(nnref_dtype_from_name(name)))
                                                           : NULL;
}

static bool copy_element(const nnref_tensor *from, const nnref_tensor *to, int64_t index)
{
    if (from->dtype == NNREF_FP64)
        return nnref_tensor_set(to, index, nnref_tensor_get(from, index));
    int64_t value = nnref_tensor_get_int(from, index);
    return from->dtype == NNREF_UINT64 ? nnref_tensor_set_uint(to, index, (uint64_t)value)
                                       : nnref_tensor_set_int(to, index, value);
}

/* The source is int64, uint64 or fp64. Gives the bytes of a float type, or the index of a number that it cannot hold.
 */
PyObject *native_round(py_scope *s, PyObject *args)
{
    const char *dtype = NULL;
    nnref_tensor from;

    if (!PyArg_ParseTuple(args, "O&s", py_to_tensor, &from, &dtype))
        return NULL;
    nnref_tensor to = from;
    int64_t count = nnref_tensor_count(&from);
    to.dtype = nnref_dtype_from_name(dtype);
    to.bytes = (size_t)count * nnref_dtype_size(to.dtype);
    to.data = NNREF_NEW(&s->session->arena, char, to.bytes);
    if (!to.data)
        return NULL;
    bool has_blocks = nnref_tensor_quantize(&to, &from);
    for (int64_t i = 0; !has_blocks && i < count; i++)
        if (!copy_element(&from, &to, i))
            return PyLong_FromLongLong(i);
    return PyByteArray_FromStringAndSize(to.data, (Py_ssize_t)to.bytes);
}

PyObject *native_op_name(py_scope *s, PyObject *args)
{
    Py_ssize_t index = 0;

    (void)s;
    if (!PyArg_ParseTuple(args, "n", &index))
        return NULL;
    return py_text(nnref_op_at((size_t)index) ? nnref_op_name(nnref_op_at((size_t)index)) : NULL);
}

PyObject *native_argument(py_scope *s, PyObject *args)
{
    static const char *const roles[] = {
        [NNREF_ROLE_INPUT] = "input", [NNREF_ROLE_ATTRIBUTE] = "attribute", [NNREF_ROLE_OUTPUT] = "output"};
    nnref_argument a = {.size = sizeof a};
    const char *op = NULL;
    Py_ssize_t index = 0;

    (void)s;
    if (!PyArg_ParseTuple(args, "O&n", py_to_text, &op, &index))
        return NULL;
    if (!nnref_op_find(op) || !nnref_op_argument(nnref_op_find(op), (size_t)index, &a))
        return Py_NewRef(Py_None);
    return Py_BuildValue("sssi", roles[a.role], a.name, a.type, a.is_list);
}

#define PY_DEFINE(name)                                                                                                \
    static PyObject *enter_##name(PyObject *module, PyObject *args)                                                    \
    {                                                                                                                  \
        (void)module;                                                                                                  \
        return py_enter(native_##name, args);                                                                          \
    }
PY_FUNCTIONS(PY_DEFINE)

#define PY_ROW(name) {#name, enter_##name, METH_VARARGS},
static PyMethodDef functions[] = {PY_FUNCTIONS(PY_ROW){0}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "nnref._native", NULL, -1, functions};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void)
{
    return py_prepare_outputs() ? PyModule_Create(&definition) : NULL;
}
