#include "validate/validator.h"

void nnref_suggest(nnref_validator *v, const nnref_edit *edits, size_t n_edits, const char *format, ...)
{
    nnref_result *result = v->job->result;
    nnref_arena *arena = &result->arena;
    va_list values;

    if (nnref_job_status(v->job))
        return;
    nnref_finding *finding = &result->findings[result->n_findings - 1];
    nnref_edit *copies = nnref_arena_copy(arena, edits, n_edits, sizeof *edits);
    for (size_t i = 0; copies && i < n_edits; i++)
        copies[i].values = nnref_arena_copy(arena, edits[i].values, edits[i].count, sizeof(int64_t));
    va_start(values, format);
    nnref_fix fix = {nnref_arena_vprintf(arena, format, values), n_edits, copies};
    va_end(values);
    NNREF_APPEND(arena, finding->fixes, finding->n_fixes, &fix);
}

void nnref_suggest_attr(nnref_validator *v, const char *name, const int64_t *values, size_t count, const char *effect)
{
    nnref_edit edit = {NNREF_EDIT_ATTR, .name = name, .count = count, .values = values};

    for (size_t i = 0; i < v->n_in; i++) /* no edit changes the values of an input that stands for an attribute */
        if (v->in[i].dtype == NNREF_SHAPE && v->in[i].name && strcmp(v->in[i].name, name) == 0)
            return;
    nnref_suggest(v, &edit, 1, "%s %s%s", name, nnref_list_text(v, (nnref_ints){count, values}), effect);
}

void nnref_suggest_shape(nnref_validator *v, const nnref_operand *operand, int32_t rank, const nnref_dim *dim,
                         const char *text)
{
    int64_t shape[NNREF_MAX_RANK];
    nnref_edit edit = {NNREF_EDIT_SHAPE, .name = operand->name, .item = operand->item, (size_t)rank, shape};

    for (int32_t i = 0; i < rank; i++) {
        if (!nnref_dim_known(dim[i]))
            return;
        shape[i] = dim[i].value;
    }
    if (text)
        nnref_suggest(v, &edit, 1, "%s", text);
    else
        nnref_suggest(v, &edit, 1, "%s of shape %s", operand->name,
                      nnref_list_text(v, (nnref_ints){edit.count, shape}));
}

void nnref_suggest_size(nnref_validator *v, const nnref_operand *operand, int32_t axis, nnref_dim size,
                        const char *text)
{
    nnref_dim dim[NNREF_MAX_RANK];

    for (int32_t i = 0; i < operand->rank; i++)
        dim[i] = i == axis ? size : operand->dim[i];
    nnref_suggest_shape(v, operand, operand->rank, dim, text);
}

bool nnref_check_version(nnref_validator *v, nnref_versions versions, const char *rule, const char *argument,
                         const char *what)
{
    nnref_tosa_version version = nnref_job_version(v->job);

    return !nnref_fail_if(v, !nnref_versions_have(versions, version), rule, argument,
                          "TOSA %s does not have %s; tosa_version %s does", nnref_tosa_version_name(version), what,
                          nnref_tosa_version_name(versions.first ? versions.first : versions.last));
}

void nnref_need(nnref_validator *v, unsigned needs, const char *argument, const char *what)
{
    unsigned accepted = v->job->context->accepted, profiles = nnref_profiles_for(needs);
    unsigned missing = needs & NNREF_EXTENSIONS & ~accepted;

    v->job->result->needs |= (needs & NNREF_EXTENSIONS) | (profiles == NNREF_PROFILES ? 0 : profiles);
    nnref_fail_if(v, !(profiles & accepted), "profile.missing", argument, "%s needs the profile %s", what,
                  nnref_feature_name(profiles, 0));
    for (size_t i = 0; nnref_feature_name(missing, i); i++)
        nnref_job_report(v->job, "extension.missing", argument, "%s needs %s", what, nnref_feature_name(missing, i));
}

nnref_dim *nnref_infer(nnref_validator *v, size_t slot, int32_t rank, const nnref_dim *from)
{
    nnref_dim *dim = (nnref_dim *)v->out[slot].dim; /* every output has room for the highest rank */

    for (int32_t i = 0; i < rank; i++)
        dim[i] = from ? from[i] : nnref_dim_poison();
    v->out[slot].rank = rank;
    v->out[slot].poisoned = false;
    return dim;
}

nnref_operand nnref_operand_outline(nnref_arena *arena, const nnref_tensor *tensor)
{
    nnref_dim *dim = NNREF_NEW(arena, nnref_dim, (size_t)nnref_max(tensor->rank, 0));
    nnref_operand operand = {.dtype = tensor->dtype, .rank = dim ? tensor->rank : NNREF_UNKNOWN, .dim = dim};

    for (int32_t i = 0; i < operand.rank; i++)
        dim[i] = tensor->shape[i] == NNREF_UNKNOWN ? nnref_dim_poison() : nnref_dim_of(tensor->shape[i]);
    if (tensor->data)
        operand.values = nnref_view_of(tensor);
    return operand;
}

const char *nnref_size_name(const nnref_tensor *tensor, int32_t axis)
{
    const char *name = tensor->dim_names ? tensor->dim_names[axis] : NULL;

    return name && *name && strcmp(name, "?") != 0 ? name : NULL;
}

nnref_operand nnref_operand_of(nnref_job *job, nnref_arena *arena, const nnref_tensor *tensor)
{
    nnref_operand operand = nnref_operand_outline(arena, tensor);
    nnref_dim *dim = (nnref_dim *)operand.dim;

    for (int32_t i = 0; i < operand.rank; i++) {
        const char *name = nnref_size_name(tensor, i);
        if (!nnref_dim_known(dim[i]))
            dim[i] = name ? nnref_dim_named(job, name) : nnref_dim_fresh(job, tensor->name, i, 1);
    }
    return operand;
}

nnref_tensor nnref_operand_tensor(nnref_arena *arena, const nnref_operand *operand, const char *name)
{
    size_t rank = (size_t)nnref_max(operand->rank, 0);
    int64_t *shape = NNREF_NEW(arena, int64_t, rank);
    const char **names = NNREF_NEW(arena, const char *, rank);
    nnref_tensor tensor = {nnref_arena_text(arena, name), operand->dtype, NNREF_UNKNOWN};

    if (!shape || !names)
        return tensor;
    for (size_t i = 0; i < rank; i++) {
        shape[i] = nnref_dim_known(operand->dim[i]) ? operand->dim[i].value : NNREF_UNKNOWN;
        names[i] = nnref_arena_text(arena, nnref_dim_name(operand->dim[i]));
        if (names[i])
            tensor.dim_names = names;
    }
    tensor.rank = operand->rank;
    tensor.shape = shape;
    return tensor;
}

double nnref_known_count(const nnref_operand *operand)
{
    double count = 1;

    for (int32_t i = 0; i < operand->rank; i++)
        count *= nnref_dim_or_one(operand->dim[i]);
    return count;
}

void nnref_operand_set_elements(nnref_arena *arena, nnref_operand *operand, const nnref_dim *elements)
{
    nnref_tensor tensor = nnref_operand_tensor(arena, operand, NULL);
    int64_t count = nnref_tensor_count(&tensor);

    tensor.data = count < 0 ? NULL : nnref_arena_alloc(arena, (size_t)count, nnref_dtype_size(tensor.dtype));
    if (!tensor.data)
        return;
    for (int64_t i = 0; i < count; i++) {
        if (!nnref_dim_known(elements[i])) {
            operand->elements = nnref_arena_copy(arena, elements, (size_t)count, sizeof *elements);
            return;
        }
        if (!nnref_tensor_set_int(&tensor, i, elements[i].value))
            return;
    }
    operand->values = nnref_view_of(&tensor);
}

nnref_dim nnref_operand_dim(nnref_validator *v, const nnref_operand *operand, int64_t index)
{
    int64_t count = operand->elements ? (int64_t)nnref_known_count(operand) : operand->values.count;

    if ((operand->elements || operand->values.data) && index >= count)
        return nnref_dim_poison();
    if (operand->elements)
        return operand->elements[index];
    if (!operand->values.data && (operand->poisoned || !operand->name))
        return nnref_dim_poison();
    if (!operand->values.data)
        return nnref_dim_element(v->job, operand->tensor ? operand->tensor : operand->name, index, operand->steady);
    if (nnref_is_float(operand->values.dtype))
        return nnref_dim_poison();
    return nnref_dim_of(nnref_load(&operand->values, index).i);
}

nnref_dim nnref_operand_count(nnref_validator *v, const nnref_operand *operand)
{
    nnref_dim count = nnref_dim_of(1);

    if (operand->rank < 0)
        return operand->poisoned ? nnref_dim_poison() : nnref_dim_named(v->job, NULL);
    for (int32_t i = 0; i < operand->rank; i++)
        count = nnref_dim_mul(v, count, operand->dim[i]);
    return count;
}

nnref_claim nnref_same_dims(nnref_validator *v, const nnref_operand *a, const nnref_operand *b)
{
    nnref_claim same = nnref_claim_of(a->rank == b->rank || a->rank < 0 || b->rank < 0);

    for (int32_t i = 0; a->rank == b->rank && i < a->rank; i++)
        same = nnref_both(v, same, nnref_eq(v, a->dim[i], b->dim[i]));
    return same;
}

const char *nnref_shape_text(nnref_validator *v, const nnref_operand *operand)
{
    const char *text = "";

    for (int32_t i = 0; i < operand->rank; i++)
        text = nnref_text(v, "%s%s%s", text, i ? ", " : "", nnref_dim_text(v, operand->dim[i]));
    return operand->rank < 0 ? "[...]" : nnref_text(v, "[%s]", text);
}

const char *nnref_type_text(nnref_dtype dtype)
{
    return dtype ? nnref_dtype_name(dtype) : "untyped";
}

const char *nnref_list_text(nnref_validator *v, nnref_ints list)
{
    return nnref_ints_text(&v->job->scratch, list.at, list.count);
}
