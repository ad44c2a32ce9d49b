/* Many edits keep a call legal, such as changing one size wherever it occurs. Others misuse the API outright. */
#include "edits.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MOST_ELEMENTS = 1 << 13, MOST_EDITS = 24, LONGEST_LIST = 40 };

size_t take(editor *e, size_t bound)
{
    return e->bytes < e->end && bound ? *e->bytes++ % bound : 0;
}

int64_t take_int(editor *e)
{
    size_t kind = take(e, 256);

    if (kind < 192)
        return kind < 128 ? (int64_t)kind % 8 : (int64_t)kind - 136;
    uint64_t near = (UINT64_C(1) << (kind - 192)) + take(e, 4) - 2;
    return (int64_t)(take(e, 4) == 3 ? 0 - near : near);
}

double take_real(editor *e)
{
    static const double special[] = {NAN, INFINITY, -INFINITY, -0.0, FLT_MAX, DBL_MAX, FLT_TRUE_MIN, DBL_TRUE_MIN};
    size_t kind = take(e, 4);

    if (kind == 3)
        return TAKE_ONE(e, special);
    double integer = (double)take_int(e);
    return kind == 2 ? ldexp(integer, (int)take(e, 256) - 160) : kind ? integer / 8 : integer;
}

static nnref_dtype take_dtype(editor *e)
{
    return (nnref_dtype)take(e, NNREF_BS32_MXINT8 + 1);
}

static void *new_memory(editor *e, size_t count, size_t size)
{
    void *memory = nnref_arena_alloc(&e->arena, count, size);

    DEMAND(memory);
    return memory;
}

void refill(editor *e, nnref_tensor *tensor, nnref_tensor from)
{
    int64_t count = nnref_tensor_count(tensor), known = from.data ? nnref_tensor_count(&from) : 0;
    size_t size = nnref_dtype_size(tensor->dtype);

    tensor->data = NULL;
    if (count < 0 || count > MOST_ELEMENTS || !size)
        return;
    tensor->bytes = (size_t)count * size;
    tensor->data = (char *)new_memory(e, tensor->bytes + 1, 1) + 1; /* elements need no alignment */
    if (known <= 0)
        nnref_tensor_fill_random(tensor, 1, tensor->dtype == NNREF_BOOL ? 0 : 1, tensor->dtype == NNREF_BOOL ? 1 : 7);
    for (int64_t i = 0; known > 0 && i < count; i++) {
        if (from.dtype == tensor->dtype)
            memcpy((char *)tensor->data + (size_t)i * size, (char *)from.data + (size_t)(i % known) * size, size);
        else
            nnref_tensor_set(tensor, i, nnref_tensor_get(&from, i % known));
    }
}

void edit_values(editor *e, nnref_tensor *tensor)
{
    refill(e, tensor, *tensor);
    if (!tensor->data || !tensor->bytes)
        return;
    size_t kind = take(e, 5), at = take(e, tensor->bytes), size = nnref_dtype_size(tensor->dtype);
    if (kind == 0) {
        nnref_tensor_set_int(tensor, (int64_t)(at % (tensor->bytes / size)), take_int(e));
    } else if (kind == 1) {
        nnref_tensor_set(tensor, (int64_t)(at % (tensor->bytes / size)), take_real(e));
    } else if (kind == 2) {
        double a = take_real(e), b = take_real(e);
        nnref_tensor_fill_random(tensor, at, fmin(a, b), fmax(a, b));
    } else if (kind == 3) {
        memset((char *)tensor->data + at, (int)take(e, 256), 1 + take(e, tensor->bytes - at));
    } else {
        nnref_tensor_fill_random(
            &(nnref_tensor){"", NNREF_UINT8, 1, (int64_t[]){(int64_t)tensor->bytes}, NULL, tensor->data, tensor->bytes},
            at, 0, UINT8_MAX);
    }
}

static nnref_tensor *tensor_at(draft *d, size_t index)
{
    if (index < d->n_inputs)
        return &d->inputs[index];
    return index - d->n_inputs < d->n_outputs ? &d->outputs[index - d->n_inputs] : NULL;
}

/* Without tensors, the edit goes to a place that is not in use. */
static nnref_tensor *take_tensor(editor *e)
{
    nnref_tensor *tensor = tensor_at(&e->draft, take(e, e->draft.n_inputs + e->draft.n_outputs));

    return tensor ? tensor : e->draft.inputs;
}

static nnref_attr *take_attr(editor *e)
{
    return &e->draft.attrs[take(e, e->draft.n_attrs)];
}

static void replace(editor *e, nnref_tensor *tensor, nnref_tensor changed)
{
    if (tensor < e->draft.outputs)
        refill(e, &changed, *tensor);
    *tensor = changed;
}

/* Takes `removed` sizes out at an axis, and puts `added` in. */
static void splice_shape(editor *e, nnref_tensor *tensor, int32_t axis, int32_t removed, int32_t added, int64_t size)
{
    nnref_tensor changed = *tensor;

    changed.rank += added - removed;
    if (axis + removed > tensor->rank || changed.rank > NNREF_MAX_RANK)
        return;
    int64_t *shape = new_memory(e, (size_t)changed.rank, sizeof *shape);
    for (int32_t i = 0; i < changed.rank; i++)
        shape[i] = i < axis ? tensor->shape[i] : i < axis + added ? size : tensor->shape[i - added + removed];
    changed.shape = shape;
    changed.dim_names = added == removed ? tensor->dim_names : NULL;
    replace(e, tensor, changed);
}

static int32_t take_axis(editor *e, const nnref_tensor *tensor)
{
    return (int32_t)take(e, tensor->rank > 0 ? (size_t)tensor->rank : 0);
}

static void set_size(editor *e)
{
    nnref_tensor *tensor = take_tensor(e);
    int32_t axis = take_axis(e, tensor);

    splice_shape(e, tensor, axis, 1, 1, take_int(e));
}

static void set_equal_sizes(editor *e)
{
    nnref_tensor *tensor = take_tensor(e);
    int32_t axis = take_axis(e, tensor), everywhere = (int32_t)take(e, 2);
    int64_t old = tensor->rank > 0 ? tensor->shape[axis] : 0, size = take_int(e);

    for (size_t i = 0; (tensor = tensor_at(&e->draft, i)); i++)
        for (int32_t k = 0; k < tensor->rank; k++)
            if (tensor->shape[k] == old && (everywhere || k == axis))
                splice_shape(e, tensor, k, 1, 1, size);
}

static void set_rank(editor *e)
{
    nnref_tensor *chosen = take_tensor(e), *tensor;
    int32_t axis = take_axis(e, chosen), rank = chosen->rank, added = (int32_t)take(e, 4), all = (int32_t)take(e, 2);

    for (size_t i = 0; (tensor = tensor_at(&e->draft, i)); i++)
        if (tensor == chosen || (all && tensor->rank == rank))
            splice_shape(e, tensor, axis, !added, added == 3 ? NNREF_MAX_RANK - rank : added, added == 2 ? 2 : 1);
}

static void set_unknown(editor *e)
{
    static const char *const choices[] = {NULL, "N", "M", "", "?"};
    nnref_tensor *tensor = take_tensor(e);

    if (tensor->rank <= 0 || take(e, 8) == 7) {
        *tensor = (nnref_tensor){tensor->name, tensor->dtype, NNREF_UNKNOWN};
        return;
    }
    const char **names = new_memory(e, (size_t)tensor->rank, sizeof *names);
    int32_t axis = take_axis(e, tensor);
    for (int32_t i = 0; tensor->dim_names && i < tensor->rank; i++)
        names[i] = tensor->dim_names[i];
    names[axis] = TAKE_ONE(e, choices);
    tensor->dim_names = names;
    splice_shape(e, tensor, axis, 1, 1, NNREF_UNKNOWN);
}

static void set_dtype(editor *e)
{
    nnref_tensor *chosen = take_tensor(e), *tensor;
    nnref_dtype old = chosen->dtype, dtype = take_dtype(e);
    bool all = take(e, 4) < 3;

    for (size_t i = 0; (tensor = tensor_at(&e->draft, i)); i++) {
        nnref_tensor changed = *tensor;
        changed.dtype = dtype;
        if (tensor == chosen || (all && tensor->dtype == old))
            replace(e, tensor, changed);
    }
}

static void set_values(editor *e)
{
    edit_values(e, &e->draft.inputs[take(e, e->draft.n_inputs)]);
}

static size_t value_size(const nnref_attr *attr)
{
    return attr->kind == NNREF_ATTR_TENSOR   ? sizeof(nnref_tensor)
           : attr->kind == NNREF_ATTR_STRING ? sizeof(const char *)
                                             : sizeof(int64_t);
}

static void *resize_attr(editor *e, nnref_attr *attr, size_t count)
{
    size_t size = value_size(attr);
    char *values = new_memory(e, count, size);

    for (size_t i = 0; attr->count && i < count; i++)
        memcpy(values + i * size, (const char *)attr->values + i % attr->count * size, size);
    attr->count = count;
    attr->values = values;
    return values;
}

static void set_attr_length(editor *e)
{
    nnref_attr *attr = take_attr(e);

    resize_attr(e, attr, take(e, LONGEST_LIST));
}

static void set_attr_number(editor *e)
{
    nnref_attr *attr = take_attr(e);
    size_t at = take(e, attr->count);
    void *values = resize_attr(e, attr, attr->count);

    if (attr->count && attr->kind == NNREF_ATTR_INT)
        ((int64_t *)values)[at] = take_int(e);
    else if (attr->count && attr->kind == NNREF_ATTR_FLOAT)
        ((double *)values)[at] = take_real(e);
}

static const char *take_word(editor *e, const nnref_argument *argument)
{
    size_t count = 0;

    while (argument->choices && argument->choices[count])
        count++;
    return count ? argument->choices[take(e, count)] : nnref_dtype_name(take_dtype(e));
}

static void add_attr(editor *e, const nnref_argument *argument)
{
    draft *d = &e->draft;
    const char *type = argument->type;
    nnref_attr attr = {argument->name, NNREF_ATTR_STRING};
    size_t at = 0;

    if (strstr(type, "int") || strstr("bool bytes", type))
        attr.kind = NNREF_ATTR_INT;
    else if (strstr(type, "float"))
        attr.kind = NNREF_ATTR_FLOAT;
    size_t count = argument->length ? (size_t)argument->length : type[strlen(type) - 1] == 's' ? take(e, 7) : 1;
    void *values = resize_attr(e, &attr, count);
    for (size_t i = 0; i < count; i++) {
        if (attr.kind == NNREF_ATTR_INT)
            ((int64_t *)values)[i] = strcmp(type, "bool") == 0 ? (int64_t)take(e, 2) : take_int(e);
        else if (attr.kind == NNREF_ATTR_FLOAT)
            ((double *)values)[i] = take_real(e);
        else
            ((const char **)values)[i] = take_word(e, argument);
    }
    while (at < d->n_attrs && strcmp(d->attrs[at].name, attr.name) != 0)
        at++;
    if (at == DRAFT_ATTRS)
        return;
    d->attrs[at] = attr;
    d->n_attrs += at == d->n_attrs;
}

/* A tensor is like one that is there, or has one element of its type. */
static void add_argument(editor *e)
{
    static const int64_t one = 1;
    draft *d = &e->draft;
    const nnref_op *op = nnref_op_find(d->op);
    nnref_argument argument = {sizeof argument};
    size_t count = 0;

    while (op && nnref_op_argument(op, count, &argument))
        count++;
    if (!count || !nnref_op_argument(op, take(e, count), &argument))
        return;
    if (argument.role == NNREF_ROLE_ATTRIBUTE) {
        add_attr(e, &argument);
    } else if (argument.role == NNREF_ROLE_OUTPUT && d->n_outputs < DRAFT_TENSORS) {
        d->outputs[d->n_outputs++] = (nnref_tensor){argument.name, take_dtype(e), NNREF_UNKNOWN};
    } else if (argument.role == NNREF_ROLE_INPUT && d->n_inputs < DRAFT_TENSORS) {
        nnref_tensor like = *take_tensor(e), *input = &d->inputs[d->n_inputs++];
        *input = take(e, 2) ? like : (nnref_tensor){NULL, like.dtype, (int32_t)take(e, 2), &one};
        input->name = argument.name;
        refill(e, input, like);
    }
}

static void remove_argument(editor *e)
{
    draft *d = &e->draft;
    size_t kind = take(e, 3);

    if (kind == 0 && d->n_attrs) {
        nnref_attr *attr = take_attr(e);
        *attr = d->attrs[--d->n_attrs];
    } else if (kind == 1 && d->n_inputs) {
        size_t at = take(e, d->n_inputs);
        d->inputs[at] = d->inputs[--d->n_inputs];
    } else if (d->n_outputs) {
        d->n_outputs--;
    }
}

/* The tensors lose their names, and so fit the new operator by their places. */
static void set_op(editor *e)
{
    const nnref_op *op = nnref_op_at(take(e, 256));
    nnref_tensor *tensor;

    e->draft.op = op ? nnref_op_name(op) : "no.such";
    for (size_t i = 0; (tensor = tensor_at(&e->draft, i)); i++)
        tensor->name = NULL;
}

static void set_option(editor *e)
{
    static const char *const texts[][2] = {
        {"level", "none"},        {"tosa_version", "0.30"},     {"profiles", "PRO-INT"},
        {"extensions", "none"},   {"compute_type", "bf16"},     {"compute_type", "dlfloat16"},
        {"compute_type", "fp16"}, {"dim_params", "-1:0=N,1=M"}, {"tosa_version", "1.1"}};
    size_t at = take(e, NNREF_COUNT(texts) + 2);

    if (at < NNREF_COUNT(texts))
        DEMAND(nnref_context_set_string(e->context, texts[at][0], texts[at][1]) == NNREF_OK);
    else if (at == NNREF_COUNT(texts))
        DEMAND(nnref_context_set_int(e->context, "cpu_level", 0) == NNREF_OK);
    else
        DEMAND(nnref_context_set_int(e->context, "max_memory", 16 * (int64_t)take(e, 256) + 1) == NNREF_OK);
}

/* This comes last, since the other edits trust the draft. */
static void misuse(editor *e)
{
    nnref_tensor *tensor = take_tensor(e);
    nnref_attr *attr = take_attr(e);
    size_t count = 0, kind = take(e, 13);

    tensor->name = kind == count++ ? take_tensor(e)->name : tensor->name;
    tensor->shape = kind == count++ ? NULL : tensor->shape;
    tensor->data = kind == count++ ? NULL : tensor->data;
    tensor->bytes = kind == count++ ? take(e, tensor->bytes) : tensor->bytes;
    tensor->dtype = kind == count++ ? (nnref_dtype)(NNREF_BS32_MXINT8 + 1 + take(e, 256)) : tensor->dtype;
    tensor->rank = kind == count++ ? (take(e, 2) ? NNREF_MAX_RANK + 1 : -2) : tensor->rank;
    attr->name = kind == count++ ? e->draft.attrs[take(e, e->draft.n_attrs + 1) % DRAFT_ATTRS].name : attr->name;
    attr->values = kind == count++ ? NULL : attr->values;
    attr->kind = kind == count++ ? (nnref_attr_kind)(take(e, 4) * 5 / 3) : attr->kind;
    e->call.op = kind == count++ ? NULL : e->call.op;
    e->call.inputs = kind == count++ ? NULL : e->call.inputs;
    e->call.size = kind == count++ ? take(e, sizeof e->call) : e->call.size;
    e->call.mode = kind == count ? take_int(e) : e->call.mode;
    if (attr->kind == NNREF_ATTR_STRING && kind == 8) /* numbers are no pointers */
        attr->count = 0;
}

void edit_call(editor *e)
{
    static void (*const edits[])(editor *) = {set_size,        set_equal_sizes, set_rank,        set_unknown,
                                              set_dtype,       set_values,      set_attr_length, set_attr_number,
                                              add_argument,    remove_argument, set_op,          set_option,
                                              set_equal_sizes, set_values,      set_attr_number, add_argument};
    draft *d = &e->draft;
    size_t next = 0;

    for (size_t i = 0; i < d->n_inputs; i++)
        refill(e, &d->inputs[i], d->inputs[i]);
    for (int turn = 0; turn < MOST_EDITS && (next = take(e, 256)) != 0 && next < UINT8_MAX; turn++)
        edits[next % NNREF_COUNT(edits)](e);
    e->call =
        (nnref_call){sizeof e->call, d->op, d->attrs, d->n_attrs, d->inputs, d->n_inputs, d->outputs, d->n_outputs};
    if (next == UINT8_MAX)
        misuse(e);
}
