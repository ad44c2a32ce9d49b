/* TOSA's CONST and CONST_SHAPE. */
#include "validate/checks.h"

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
    }
    for (size_t i = 0; tensor.data && i < numbers.count; i++)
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

static void check_constant(nnref_validator *v, nnref_operand like)
{
    nnref_operand values = nnref_check_literal(v, "values", &((const nnref_const_attrs *)v->attrs)->values, &like);

    v->out[0].constant = true;
    if (values.poisoned || nnref_fail_if(v, like.dtype && values.dtype != like.dtype, "const.values", "values",
                                         "values are %s, but the output is %s", nnref_type_text(values.dtype),
                                         nnref_type_text(like.dtype)))
        return;
    nnref_infer(v, 0, values.rank, values.dim);
    v->out[0].dtype = values.dtype;
    v->out[0].values = values.values;
}

void nnref_check_const(nnref_validator *v)
{
    check_constant(v, v->declared[0]);
}

void nnref_check_const_shape(nnref_validator *v)
{
    check_constant(v, (nnref_operand){.dtype = NNREF_SHAPE, .rank = NNREF_UNKNOWN});
}
