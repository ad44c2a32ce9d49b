/* Rules on axes, lists and single values, which several families of operators have. */
#include "validate/checks.h"

void nnref_check_unary(nnref_validator *v)
{
    nnref_infer(v, 0, v->in[0].rank, v->in[0].dim);
}

void nnref_check_zero_point(nnref_validator *v, const nnref_operand *zero_point)
{
    const nnref_view *values = &zero_point->values;

    nnref_fail_if(v, values->data && zero_point->dtype != NNREF_INT8 && nnref_load_real(values, 0) != 0,
                  "zero_point.nonzero", zero_point->name, "%s is %g, but must be 0 for %s", zero_point->name,
                  nnref_load_real(values, 0), nnref_type_text(zero_point->dtype));
}

nnref_dim nnref_check_agree(nnref_validator *v, const char *rule, const char *what, const nnref_operand *other,
                            int32_t other_axis, const nnref_operand *operand, int32_t axis)
{
    nnref_dim a = other->dim[other_axis], b = operand->dim[axis];

    if (!nnref_fail_unless(v, nnref_eq(v, a, b), rule, operand->name, "%s is %s in %s, but %s in %s", what,
                           nnref_dim_text(v, a), other->name, nnref_dim_text(v, b), operand->name))
        return nnref_dim_known(b) ? b : a;
    nnref_suggest_size(v, operand, axis, a, NULL);
    return nnref_dim_poison();
}

bool nnref_check_shape_is(nnref_validator *v, const char *rule, const nnref_operand *operand, int32_t rank,
                          const nnref_dim *shape)
{
    const nnref_operand wanted = {.rank = rank, .dim = shape};

    if (!operand->name ||
        !nnref_fail_unless(v, nnref_same_dims(v, operand, &wanted), rule, operand->name, "%s has shape %s, not %s",
                           operand->name, nnref_shape_text(v, operand), nnref_shape_text(v, &wanted)))
        return true;
    nnref_suggest_shape(v, operand, rank, shape, NULL);
    return false;
}

bool nnref_check_axis(nnref_validator *v, int64_t axis, int64_t least)
{
    return !nnref_fail_if(v, axis < least || axis >= v->in[0].rank, "axis.range", "axis",
                          "axis is %" PRId64 ", but %s has rank %" PRId32, axis, v->in[0].name, v->in[0].rank);
}

bool nnref_check_length(nnref_validator *v, const nnref_operand *list, int64_t length)
{
    return !nnref_fail_unless(v, nnref_is(v, list->dim[0], length), "layout.length", list->name,
                              "%s has %s values, not %" PRId64, list->name, nnref_dim_text(v, list->dim[0]), length);
}

nnref_dim nnref_check_entry(nnref_validator *v, const nnref_operand *list, int64_t index, int64_t least,
                            const char *rule)
{
    nnref_dim entry = nnref_operand_dim(v, list, index);

    if (nnref_fail_unless(v, nnref_at_least(v, entry, least), rule, list->name, "%s[%" PRId64 "] is %s, below %" PRId64,
                          list->name, index, nnref_dim_text(v, entry), least))
        return nnref_dim_poison();
    return entry;
}

void nnref_infer_as_declared(nnref_validator *v, size_t slot, const nnref_operand *source)
{
    const nnref_operand *from = v->declared[slot].rank >= 0 ? &v->declared[slot] : source;
    nnref_dim *out = nnref_infer(v, slot, from->rank, from->dim);

    for (int32_t i = 0; i < from->rank; i++) {
        if (nnref_dim_is_poison(out[i]) && source->rank == from->rank)
            out[i] = source->dim[i];
        if (nnref_dim_is_poison(out[i]))
            out[i] = nnref_dim_fresh(v->job, NULL, i, 1);
    }
}

bool nnref_resolve_axis(nnref_validator *v, int64_t *axis)
{
    if (!nnref_check_axis(v, *axis, -v->in[0].rank))
        return false;
    *axis += *axis < 0 ? v->in[0].rank : 0;
    return true;
}

bool nnref_resolve_axes(nnref_validator *v, nnref_ints list, int32_t rank, int32_t axes[NNREF_MAX_RANK])
{
    bool used[NNREF_MAX_RANK] = {false};

    for (int32_t i = 0; i < rank; i++)
        axes[i] = i;
    for (size_t i = 0; list.at && i < list.count; i++) {
        if (nnref_fail_if(v, list.at[i] < -rank || list.at[i] >= rank, "axis.range", "axes",
                          "axes holds %" PRId64 ", but %s has rank %" PRId32, list.at[i],
                          rank == v->in[0].rank ? v->in[0].name : "the output", rank))
            return false;
        int32_t axis = (int32_t)(list.at[i] + (list.at[i] < 0 ? rank : 0));
        if (nnref_fail_if(v, used[axis], "axis.repeated", "axes", "axes %s has axis %" PRId32 " twice",
                          nnref_list_text(v, list), axis))
            return false;
        used[axis] = true;
        axes[i] = axis;
    }
    return true;
}

bool nnref_operand_ints(nnref_validator *v, const nnref_operand *operand, nnref_ints *list)
{
    const nnref_view *values = &operand->values;

    *list = (nnref_ints){0};
    if (operand->rank == 1 && nnref_dim_is(operand->dim[0], 0))
        return true;
    if (!values->data || nnref_is_float(values->dtype))
        return false;
    int64_t *at = NNREF_NEW(&v->job->scratch, int64_t, (size_t)values->count);
    for (int64_t i = 0; at && i < values->count; i++)
        at[i] = nnref_load(values, i).i;
    *list = (nnref_ints){at ? (size_t)values->count : 0, at};
    return at != NULL;
}

void nnref_infer_unknown(nnref_validator *v, int32_t rank, const char *rule, const char *argument, const char *what)
{
    nnref_dim *out = nnref_infer(v, 0, rank, NULL);

    nnref_job_condition(v->job, rule, argument, nnref_text(v, "the values of %s suit the input", what));
    for (int32_t i = 0; i < rank; i++)
        out[i] = nnref_dim_fresh(v->job, NULL, i, 0);
}

nnref_dim nnref_dims_product(nnref_validator *v, const nnref_operand *operand, int32_t begin, int32_t end)
{
    return nnref_operand_count(v, &(nnref_operand){.rank = end - begin, .dim = operand->dim + begin});
}

void nnref_check_one_element(nnref_validator *v, const nnref_operand *operand, const char *rule)
{
    if (operand->name)
        nnref_fail_unless(v, nnref_is(v, nnref_operand_count(v, operand), 1), rule, operand->name,
                          "%s has shape %s, not one element", operand->name, nnref_shape_text(v, operand));
}

void nnref_narrow_attr(nnref_validator *v, const char *name, nnref_dtype dtype, double *value)
{
    nnref_tensor element = {.dtype = dtype, .data = &(int64_t){0}};

    if (nnref_is_float(dtype))
        *value = nnref_round(dtype, *value);
    else
        nnref_fail_if(v, dtype && !nnref_tensor_set(&element, 0, *value), "attribute.value", name,
                      "%s is %g, which is not a value of type %s", name, *value, nnref_type_text(dtype));
}

nnref_operand nnref_check_literal(nnref_validator *v, const char *name, const nnref_literal *literal,
                                  const nnref_operand *like)
{
    nnref_arena *scratch = &v->job->scratch;
    nnref_floats numbers = literal->numbers;
    nnref_tensor tensor = literal->tensor ? *literal->tensor : nnref_operand_tensor(scratch, like, name);

    if (!literal->tensor) {
        if (tensor.rank < 0 || tensor.dtype == NNREF_SHAPE) {
            tensor.rank = 1;
            tensor.shape = nnref_arena_copy(scratch, &(int64_t){(int64_t)numbers.count}, 1, sizeof(int64_t));
        }
        if (nnref_fail_if(v, !tensor.dtype, "type.undecided", name, "%s is a plain list, so the output needs a type",
                          name) ||
            nnref_fail_if(v, nnref_tensor_count(&tensor) != (int64_t)numbers.count, "const.values", name,
                          "%s has %zu numbers for shape %s", name, numbers.count, nnref_shape_text(v, like)))
            return (nnref_operand){.rank = NNREF_UNKNOWN, .poisoned = true};
        tensor.data = nnref_arena_alloc(scratch, numbers.count, nnref_dtype_size(tensor.dtype));
        tensor.bytes = numbers.count * nnref_dtype_size(tensor.dtype);
    }
    nnref_tensor reals = {
        name, NNREF_FP64, tensor.rank, tensor.shape, NULL, (void *)numbers.at, numbers.count * sizeof(double)};
    bool has_blocks = !literal->tensor && nnref_tensor_quantize(&tensor, &reals);
    for (size_t i = 0; tensor.data && !has_blocks && i < numbers.count; i++)
        nnref_fail_if(v, !nnref_tensor_set(&tensor, (int64_t)i, numbers.at[i]), "const.values", name,
                      "%s[%zu] is %.17g, which is not a value of type %s", name, i, numbers.at[i],
                      nnref_type_text(tensor.dtype));
    nnref_operand operand = nnref_operand_of(v->job, scratch, &tensor);
    nnref_fail_if(v, literal->tensor && !tensor.data && nnref_tensor_count(&tensor) != 0, "const.values", name,
                  "%s has no data", name);
    v->literal = nnref_view_of(&tensor);
    operand.name = name;
    return operand;
}

bool nnref_check_index_type(nnref_validator *v, const nnref_operand *operand)
{
    nnref_dtype dtype = operand->dtype;

    return !nnref_fail_if(v, dtype && dtype != NNREF_INT64 && dtype != NNREF_INT32, "type.combination", operand->name,
                          "%s is %s, not int64 or int32", operand->name, nnref_type_text(dtype));
}

void nnref_check_one_or_each(nnref_validator *v, const nnref_operand *parameter, nnref_dim count, const char *what)
{
    if (parameter->rank != 1)
        return;
    nnref_dim given = parameter->dim[0];
    if (nnref_fail_unless(v, nnref_either(v, nnref_is(v, given, 1), nnref_eq(v, given, count)), "quant.shape",
                          parameter->name, "%s has %s elements for %s %s", parameter->name, nnref_dim_text(v, given),
                          nnref_dim_text(v, count), what))
        nnref_suggest_size(v, parameter, 0, count, NULL);
}

void nnref_check_inner_size(nnref_validator *v, int32_t a_axis, int32_t b_axis)
{
    nnref_dim inner = nnref_check_agree(v, "matmul.inner", "the inner size", &v->in[0], a_axis, &v->in[1], b_axis);

    v->steps = fmax(nnref_dim_or_one(inner), 1);
}
