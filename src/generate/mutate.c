/* The small changes that may make a legal call illegal. They know nothing of any rule: the validator says which one a
 * change broke. */
#include "generate/draft.h"

/* Just past the limits of TOSA's RESIZE and of its level 8K. */
enum { PAST_SHIFT = 64, MOST_NUMERATOR = 2048, PAST_KERNEL = 8193, PAST_IMAGE = 16384, PAST_LIST = 65, PAST_RANK = 7 };
enum { INT_CHANGES = 8, LONGEST = 64 };

static int64_t changed_int(int64_t value, size_t change)
{
    int64_t near = nnref_clip(value, INT32_MIN, INT32_MAX);

    return (int64_t[INT_CHANGES]){
        0, -1, near + 1, near - 1, PAST_SHIFT, -PAST_SHIFT, MOST_NUMERATOR, PAST_KERNEL}[change];
}

static double changed_real(size_t change)
{
    return (double[INT_CHANGES]){0, -1, 0.5, 1, 100, -100, NAN, INFINITY}[change];
}

static void change_rank(nnref_walk *w, nnref_tensor *tensor, int32_t rank)
{
    int64_t shape[NNREF_MAX_RANK];

    for (int32_t i = 0; i < rank; i++)
        shape[i] = i < rank - tensor->rank ? 1 : tensor->shape[i - rank + tensor->rank];
    nnref_draft_reshape(w->d, tensor, rank, shape);
}

static void change_shape(nnref_walk *w, nnref_tensor *tensor, bool is_main)
{
    for (int32_t axis = 0; axis < tensor->rank; axis++) {
        int64_t size = tensor->shape[axis];
        int64_t sizes[] = {size + 1,        size - 1, 0, size + 2, PAST_KERNEL, PAST_IMAGE, (INT64_C(1) << 31) + 1,
                           INT64_C(1) << 62};
        if (nnref_among(w, is_main ? NNREF_COUNT(sizes) : 2)) {
            if (!nnref_draft_is_parameter(w->d, tensor))
                tensor->data = NULL; /* it gets values only if the case is used */
            nnref_draft_resize(w->d, tensor, axis, sizes[w->left]);
        }
    }
    int32_t ranks[] = {tensor->rank + 1, tensor->rank ? tensor->rank - 1 : 2, 0, PAST_RANK};
    if (nnref_among(w, is_main ? NNREF_COUNT(ranks) : 2))
        change_rank(w, tensor, ranks[w->left]);
    if (tensor->rank == 0 && nnref_among(w, 1))
        nnref_draft_reshape(w->d, tensor, 1, (int64_t[]){2});
}

static void change_parameter(nnref_walk *w, nnref_tensor *tensor)
{
    int64_t count = nnref_tensor_count(tensor);

    if (count == 0 || count > LONGEST)
        return;
    for (int64_t i = 0; i < nnref_min(count, 2); i++) {
        if (!nnref_among(w, INT_CHANGES) || !nnref_draft_write(w->d, tensor).data)
            continue;
        if (nnref_is_float(tensor->dtype))
            nnref_tensor_set(tensor, i, changed_real(w->left));
        else
            nnref_tensor_set_int(tensor, i, changed_int(nnref_tensor_get_int(tensor, i), w->left));
    }
    if (tensor->dtype != NNREF_SHAPE || !nnref_among(w, 1))
        return;
    nnref_view view = nnref_draft_write(w->d, tensor); /* ratios stay as they are */
    for (int64_t i = 0; i < view.count; i++)
        nnref_store(&view, i, nnref_int(nnref_load(&view, i).i % INT32_MAX * (MOST_NUMERATOR + 1)));
}

/* The last element, or all of them, become an end of the type or another value that a REQUIRE may forbid. */
static void change_data(nnref_walk *w, nnref_tensor *tensor)
{
    enum { VALUES = 4, ALTERNATING = 2 * VALUES };
    const nnref_format *t = &nnref_dtypes[tensor->dtype];
    /* -8 is no int4 of TOSA's, so as a zero point it would be wrong in two ways. */
    int64_t least = tensor->dtype == NNREF_INT4 && nnref_draft_is_parameter(w->d, tensor) ? -7 : t->min;
    int64_t ints[VALUES] = {least, t->max, 0, t->is_signed ? -1 : 1};
    double reals[VALUES] = {NAN, t->has_infinity ? INFINITY : 1, 0, -1};

    if (tensor->dtype == NNREF_BOOL || tensor->dtype == NNREF_SHAPE || !nnref_among(w, ALTERNATING + 1))
        return;
    nnref_view view = nnref_draft_write(w->d, tensor);
    w->on_data = true;
    for (int64_t i = w->left < VALUES ? nnref_max(view.count - 1, 0) : 0; i < view.count; i++) {
        size_t which = w->left == ALTERNATING ? (size_t)i % 2 : w->left % VALUES;
        nnref_store(&view, i, t->kind == NNREF_FLOATING ? nnref_real(reals[which]) : nnref_int(ints[which]));
    }
}

static void change_input(nnref_walk *w, nnref_tensor *tensor)
{
    static const nnref_dtype types[] = {NNREF_INT8, NNREF_INT16, NNREF_FP32, NNREF_BOOL};
    bool is_parameter = nnref_draft_is_parameter(w->d, tensor);

    change_shape(w, tensor, !is_parameter && tensor - w->d->in.at < 2);
    if (is_parameter)
        change_parameter(w, tensor);
    if (!is_parameter || nnref_op_is_tosa(w->d->op))
        change_data(w, tensor);
    if (nnref_among(w, NNREF_COUNT(types)))
        nnref_draft_retype(w->d, tensor, types[w->left]);
    if (nnref_among(w, 1))
        nnref_tensors_remove(&w->d->in, tensor);
}

static void add_input(nnref_walk *w, const nnref_port *port)
{
    nnref_draft *d = w->d;
    const nnref_tensor *present = nnref_tensors_find(&d->in, port->name);

    if (!present && nnref_among(w, 1)) {
        nnref_dtype dtype = port->dtype ? port->dtype : port->column ? d->in.at[0].dtype : NNREF_FP32;
        nnref_tensor *added = nnref_tensors_add(&d->in, port->name, dtype, port->min_rank, NULL);
        if (nnref_draft_write(d, added).data)
            nnref_tensor_set(added, 0, 1);
    }
    if (!present || !(port->flags & NNREF_PORT_LIST) || !nnref_op_is_tosa(d->op) || !nnref_among(w, 1))
        return;
    nnref_call call = nnref_draft_call(d);
    if (!nnref_draft_start(d, &call, PAST_LIST))
        return;
    while (d->in.count < PAST_LIST)
        nnref_tensors_add(&d->in, port->name, present->dtype, present->rank, present->shape);
}

static void change_outputs(nnref_walk *w, const nnref_call *legal)
{
    nnref_tensors *out = &w->d->out;
    const nnref_tensor *first = &legal->outputs[0];

    for (int32_t axis = 0; axis < first->rank; axis++) {
        if (nnref_among(w, 1)) {
            nnref_draft_reshape(w->d, &out->at[0], first->rank, first->shape);
            nnref_sizes(&out->at[0])[axis]++;
        }
    }
    if (nnref_among(w, 3))
        out->at[0].dtype = (nnref_dtype[]){NNREF_NO_TYPE, NNREF_INT16, NNREF_FP32}[w->left];
    for (const nnref_port *port = w->d->op->signature.outputs; port->name; port++)
        if ((port->flags & NNREF_PORT_LIST || !nnref_tensors_find(out, port->name)) && nnref_among(w, 1))
            nnref_tensors_add(out, port->name, NNREF_NO_TYPE, NNREF_UNKNOWN, NULL);
}

/* A list that is left out starts as a 1 for each spatial axis. */
static void change_ints(nnref_walk *w, const nnref_field *field, const nnref_attr *given)
{
    int64_t values[LONGEST + 1], count = 1;

    if (given)
        count = nnref_min((int64_t)given->count, LONGEST);
    else if (field->kind == NNREF_FIELD_INTS && !field->length && w->d->in.count)
        count = nnref_max(w->d->in.at[0].rank - 2, 1);
    for (int64_t i = 0; i <= count; i++)
        values[i] = given && i < count ? ((const int64_t *)given->values)[i] : 1;
    for (int64_t i = 0; i < count; i += nnref_max(count - 1, 1)) {
        if (nnref_among(w, INT_CHANGES)) {
            values[i] = changed_int(values[i], w->left);
            nnref_draft_set_ints(w->d, field->name, values, count);
        }
    }
    if (field->kind == NNREF_FIELD_INTS && nnref_among(w, 2))
        nnref_draft_set_ints(w->d, field->name, values, w->left || count == 0 ? count + 1 : count - 1);
}

static void change_attribute(nnref_walk *w, const nnref_field *field)
{
    nnref_draft *d = w->d;
    const nnref_attr *given = nnref_draft_attr(d, field->name);

    if (field->kind == NNREF_FIELD_INT || field->kind == NNREF_FIELD_INTS)
        change_ints(w, field, given);
    if (field->kind == NNREF_FIELD_BOOL && nnref_among(w, 1))
        nnref_draft_set_int(d, field->name, !nnref_draft_int(d, field->name));
    if (field->kind == NNREF_FIELD_FLOAT && nnref_among(w, INT_CHANGES))
        nnref_draft_set_real(d, field->name, changed_real(w->left));
    if ((field->kind == NNREF_FIELD_FLOATS || field->kind == NNREF_FIELD_LITERAL) && nnref_among(w, 1))
        nnref_draft_set(d, field->name, NNREF_ATTR_FLOAT, (double[]){0.5, 0.5}, 2);
    if (field->kind == NNREF_FIELD_TYPE && nnref_among(w, 2))
        nnref_draft_set_text(d, field->name, w->left ? "int16" : "fp16");
    for (size_t i = 0; field->choices && field->choices[i]; i++)
        if (nnref_among(w, 1))
            nnref_draft_set_text(d, field->name, field->choices[i]);
    if (given && nnref_among(w, 1))
        nnref_draft_set_text(d, field->name, "UNKNOWN");
    if (!field->fallback && nnref_among(w, 1))
        nnref_draft_unset(d, field->name);
}

bool nnref_mutate(nnref_walk *w, const nnref_call *legal)
{
    nnref_draft *d = w->d;
    const nnref_signature *s = &d->op->signature;

    if (d->in.count) /* else the declaration is what gives a constant its shape */
        nnref_draft_forget_shapes(d);
    for (const nnref_field *field = nnref_fields_of(s->schema); !w->made && field->name; field++)
        if (!field->of_litert && nnref_versions_have(field->versions, d->context->tosa_version))
            change_attribute(w, field);
    for (size_t i = 0; !w->made && i < d->in.count; i++)
        change_input(w, &d->in.at[i]);
    for (const nnref_port *port = s->inputs; !w->made && port->name; port++)
        if (nnref_versions_have(port->versions, d->context->tosa_version))
            add_input(w, port);
    if (legal->n_outputs)
        change_outputs(w, legal);
    if (nnref_among(w, 1))
        nnref_draft_set_int(d, "unknown", 1);
    return w->made;
}
