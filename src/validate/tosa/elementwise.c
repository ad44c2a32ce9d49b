/* TOSA's activation functions, elementwise operators and comparisons. */
#include "families/elementwise.h"
#include "validate/checks.h"

const nnref_rule nnref_tosa_elementwise_rules[] = {
    {"clamp.order", NNREF_ERROR, "TOSA 1.0.2 CLAMP", "min_val is at most max_val."},
    {"clamp.nan", NNREF_ERROR, "TOSA 1.0.2 CLAMP", "Neither min_val nor max_val is NaN."},
    {"integer.overflow", NNREF_UNPREDICTABLE, "TOSA 1.0.2 apply_add_s, apply_sub_s, apply_intdiv_s, MUL",
     "The result of an elementwise operator fits the integer type."},
    {"shift.range", NNREF_UNPREDICTABLE, "TOSA 1.0.2 the shift operators",
     "A shift is from 0 to one less than the type's width."},
    {"intdiv.zero", NNREF_UNPREDICTABLE, "TOSA 1.0.2 INTDIV", "The divisor is not 0."},
    {"mul.shift_range", NNREF_UNPREDICTABLE, "TOSA 1.0.2 MUL", "The shift is from 0 to 63."},
    {"mul.shift_type", NNREF_UNPREDICTABLE, "TOSA 1.0.2 MUL", "The shift is 0 unless the inputs are int32."},
    {"pow.negative", NNREF_UNPREDICTABLE, "TOSA 1.0.2 POW", "The base is not negative."},
    {"pow.zero", NNREF_UNPREDICTABLE, "TOSA 1.0.2 POW", "If the base is 0, the exponent is positive."},
    {"pow.finite", NNREF_UNPREDICTABLE, "TOSA 1.0.2 POW", "The base and the exponent are neither NaN nor infinite."},
    {"table.length", NNREF_UNPREDICTABLE, "TOSA 1.0.2 TABLE", "The table has 256 entries for int8, and 513 for int16."},
    {"table.slope", NNREF_UNPREDICTABLE, "TOSA 1.0.2 apply_lookup_s",
     "The two entries around the input differ by a value that fits int16."},
    {"shift.round", NNREF_ERROR, "TOSA 1.1 ARITHMETIC_RIGHT_SHIFT", "With round, PRO-INT is accepted.",
     NNREF_SINCE(1_1)},
    {0},
};

static void check_equal_ranks(nnref_validator *v, size_t count)
{
    const nnref_operand *highest = &v->in[0];
    bool equal = true;

    for (size_t i = 1; i < count; i++)
        highest = v->in[i].rank > highest->rank ? &v->in[i] : highest;
    for (size_t i = 0; i < count; i++) {
        const nnref_operand *input = &v->in[i];
        nnref_dim padded[NNREF_MAX_RANK];
        int32_t extra = highest->rank - input->rank;
        if (!nnref_fail_if(v, extra > 0, "broadcast.rank", input->name,
                           "%s is %s, but %s is %s: the ranks must be equal", input->name, nnref_shape_text(v, input),
                           highest->name, nnref_shape_text(v, highest)))
            continue;
        for (int32_t axis = 0; axis < highest->rank; axis++)
            padded[axis] = axis < extra ? nnref_dim_of(1) : input->dim[axis - extra];
        nnref_suggest_shape(v, input, highest->rank, padded, NULL);
        equal = false;
    }
    if (equal)
        nnref_check_broadcast(v, v->in, count);
}

void nnref_check_nary(nnref_validator *v)
{
    check_equal_ranks(v, v->n_in);
}

void nnref_check_arithmetic_right_shift(nnref_validator *v)
{
    if (((const nnref_map_attrs *)v->attrs)->round) {
        v->job->result->needs |= NNREF_PRO_INT;
        nnref_fail_if(v, !(v->job->context->accepted & NNREF_PRO_INT), "shift.round", "round",
                      "round needs the profile PRO-INT");
    }
    nnref_check_nary(v);
}

/* Gives a bound the input's type. */
static void narrow_bound(nnref_validator *v, const char *name, double *bound)
{
    nnref_tensor element = {.dtype = v->out[0].dtype, .data = &(int64_t){0}};

    if (!element.dtype || nnref_fail_if(v, isnan(*bound), "clamp.nan", name, "%s is NaN", name) ||
        nnref_fail_if(v, !nnref_tensor_set(&element, 0, *bound), "attribute.value", name,
                      "%s is %g, which is not an %s value", name, *bound, nnref_type_text(element.dtype)))
        return;
    *bound = nnref_tensor_get(&element, 0);
}

void nnref_check_clamp(nnref_validator *v)
{
    nnref_map_attrs *a = v->attrs;

    narrow_bound(v, "min_val", &a->min_val);
    narrow_bound(v, "max_val", &a->max_val);
    nnref_fail_if(v, a->max_val < a->min_val, "clamp.order", "min_val", "min_val %.9g is above max_val %.9g",
                  a->min_val, a->max_val);
    nnref_check_unary(v);
}

void nnref_check_mul(nnref_validator *v)
{
    nnref_dtype dtype = v->in[0].dtype;

    if (v->in[2].values.data) {
        double shift = nnref_load_real(&v->in[2].values, 0);
        nnref_fail_if(v, shift < 0 || shift > 63, "mul.shift_range", "shift", "shift is %g, outside 0 to 63", shift);
        nnref_fail_if(v, shift != 0 && dtype && dtype != NNREF_INT32, "mul.shift_type", "shift",
                      "shift is %g, but must be 0 for %s", shift, nnref_type_text(dtype));
    }
    check_equal_ranks(v, 2);
}

void nnref_check_negate(nnref_validator *v)
{
    nnref_check_zero_point(v, &v->in[1]);
    nnref_check_zero_point(v, &v->in[2]);
    nnref_check_unary(v);
}

void nnref_check_table(nnref_validator *v)
{
    const nnref_operand *table = &v->in[1];
    nnref_dtype dtype = v->in[0].dtype;
    int64_t length = dtype == NNREF_INT8 ? 256 : 513;

    if ((dtype == NNREF_INT8 || dtype == NNREF_INT16) &&
        nnref_fail_unless(v, nnref_is(v, table->dim[0], length), "table.length", "table",
                          "table has %s entries, but %s needs %" PRId64, nnref_dim_text(v, table->dim[0]),
                          nnref_type_text(dtype), length))
        nnref_suggest_size(v, table, 0, nnref_dim_of(length), NULL);
    nnref_check_unary(v);
}
