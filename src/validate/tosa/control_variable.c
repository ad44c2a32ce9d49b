/* TOSA's variable operators. Whether a variable is declared twice, or read too early, shows only in a run. */
#include "families/control.h"
#include "validate/checks.h"

void nnref_check_variable_value(nnref_validator *v, const char *name, const nnref_operand *variable,
                                const nnref_operand *value)
{
    nnref_fail_if(v, value->dtype && variable->dtype && value->dtype != variable->dtype, "variable.type", value->name,
                  "the value is %s, but variable %s is %s", nnref_type_text(value->dtype), name,
                  nnref_type_text(variable->dtype));
    nnref_fail_unless(v, nnref_same_dims(v, variable, value), "variable.shape", value->name,
                      "the value has shape %s, but variable %s has %s", nnref_shape_text(v, value), name,
                      nnref_shape_text(v, variable));
}

void nnref_check_variable(nnref_validator *v)
{
    const nnref_variable_attrs *a = v->attrs;
    const nnref_operand *earlier = v->scope->variable(v->scope, a->name);
    nnref_tensor declared = {a->name, a->type, (int32_t)a->var_shape.count, a->var_shape.at};

    if (nnref_fail_if(v, a->var_shape.count > (size_t)v->level->max_rank, "operand.rank", "var_shape",
                      "var_shape has rank %zu, above %" PRId64, a->var_shape.count, v->level->max_rank) ||
        nnref_fail_if(v, nnref_tensor_count(&declared) < 1, "tensor.empty", "var_shape", "var_shape is %s",
                      nnref_list_text(v, a->var_shape)))
        return;
    nnref_operand variable = nnref_operand_of(v->job, &v->job->scratch, &declared);
    variable.name = "var_shape";
    nnref_check_sizes(v, &variable);
    if (earlier)
        nnref_check_variable_value(v, a->name, earlier, &variable);
    v->literal = nnref_view_of(&declared);
    if (a->type && (a->initial_value.tensor || a->initial_value.numbers.count)) {
        nnref_operand first = nnref_check_literal(v, "initial_value", &a->initial_value, &variable);
        nnref_check_variable_value(v, a->name, &variable, &first);
    }
}

static const nnref_operand *check_access(nnref_validator *v, const nnref_operand *value)
{
    const char *name = ((const nnref_variable_attrs *)v->attrs)->name;
    const nnref_operand *variable = v->scope->variable(v->scope, name);

    nnref_fail_if(v, !variable, "variable.undeclared", "name", "variable %s is not declared", name);
    if (variable)
        nnref_check_variable_value(v, name, variable, value);
    return variable;
}

void nnref_check_variable_write(nnref_validator *v)
{
    check_access(v, &v->in[0]);
}

void nnref_check_variable_read(nnref_validator *v)
{
    const nnref_operand *variable = check_access(v, &v->declared[0]);

    if (!variable)
        return;
    v->out[0].dtype = variable->dtype;
    nnref_infer_as_declared(v, 0, variable);
}
