/* TOSA's operators on shapes. */
#include "families/shape.h"
#include "validate/checks.h"

const nnref_rule nnref_tosa_shape_rules[] = {
    {"shape.length", NNREF_ERROR, "TOSA 1.1 the shape operators", "The two shapes have one length.", NNREF_SINCE(1_1)},
    {"shape.empty", NNREF_ERROR, "TOSA 1.1 CONCAT_SHAPE", "No shape in the list is empty.", NNREF_SINCE(1_1)},
    {"shape.unequal", NNREF_ERROR, "TOSA 1.1 ASSERT_EQUAL_SHAPE",
     "The two shapes have equal sizes or, with allow_broadcast, one of them has 1.", NNREF_SINCE(1_1)},
    {"shape.division", NNREF_UNPREDICTABLE, "TOSA 1.1 DIV_CEIL_SHAPE, DIV_FLOOR_SHAPE, MOD_SHAPE",
     "No dividend is negative, and each divisor is at least 1; or, for a quotient, both are negative.",
     NNREF_SINCE(1_1)},
    {"shape.exponent", NNREF_UNPREDICTABLE, "TOSA 1.1 EXP2_SHAPE", "Each exponent is from 0 to MAX_LOG2_SIZE - 1.",
     NNREF_SINCE(1_1)},
    {"shape.logarithm", NNREF_UNPREDICTABLE, "TOSA 1.1 LOG2_CEIL_SHAPE, LOG2_FLOOR_SHAPE", "Each size is at least 1.",
     NNREF_SINCE(1_1)},
    {"level.shape_length", NNREF_UNPREDICTABLE, "TOSA 1.1 Levels",
     "A shape that a shape operator takes or gives has at most MAX_SHAPE_LEN sizes.", NNREF_SINCE(1_1)},
    {0},
};

/* Element `index` of the output, from those of the inputs. */
typedef nnref_dim element_fn(nnref_validator *v, int64_t index);

/* Whether a shape's elements can be looked at, one by one. */
static bool is_readable(nnref_validator *v, const nnref_operand *shape, nnref_dim length)
{
    return !nnref_fail_unless(v, nnref_at_most(v, length, v->level->max_shape_len), "level.shape_length", shape->name,
                              "%s has %s sizes; level %s allows %" PRId64, shape->name, nnref_dim_text(v, length),
                              v->level->name, v->level->max_shape_len) &&
           nnref_dim_known(length) && shape->dtype == NNREF_SHAPE;
}

/* Gives the output a length, and its elements unless `element` is NULL. */
static void give(nnref_validator *v, nnref_dim length, element_fn *element)
{
    nnref_tosa_shape_attrs *a = v->attrs;
    nnref_dim result[NNREF_LONGEST_SHAPE];

    nnref_infer(v, 0, 1, &length);
    v->out[0].constant = true;
    if (!element || !nnref_dim_known(length) || v->out[0].dtype != NNREF_SHAPE)
        return;
    for (int64_t i = 0; i < length.value; i++) {
        result[i] = element(v, i);
        a->result[i] = result[i].value;
    }
    nnref_operand_set_elements(&v->job->scratch, &v->out[0], result);
}

static nnref_dim size_on_axis(nnref_validator *v, int64_t index)
{
    (void)index;
    return v->in[0].dim[((const nnref_tosa_shape_attrs *)v->attrs)->axis];
}

void nnref_check_dim(nnref_validator *v)
{
    bool has_axis = nnref_check_axis(v, ((const nnref_tosa_shape_attrs *)v->attrs)->axis, 0);

    give(v, nnref_dim_of(1), has_axis ? size_on_axis : NULL);
}

static nnref_dim joined(nnref_validator *v, int64_t index)
{
    const nnref_operand *input = v->in;

    for (; index >= input->dim[0].value; input++)
        index -= input->dim[0].value;
    return nnref_operand_dim(v, input, index);
}

void nnref_check_concat_shape(nnref_validator *v)
{
    nnref_dim length = nnref_dim_of(0);
    bool known = true;

    for (size_t i = 0; i < v->n_in; i++) {
        nnref_fail_unless(v, nnref_at_least(v, v->in[i].dim[0], 1), "shape.empty", "input", "shape %zu is empty", i);
        length = nnref_dim_add(v, length, v->in[i].dim[0]);
        known &= nnref_dim_known(v->in[i].dim[0]);
    }
    give(v, length, is_readable(v, &v->out[0], length) && known ? joined : NULL);
}

static nnref_dim sliced(nnref_validator *v, int64_t index)
{
    return nnref_operand_dim(v, &v->in[0], nnref_operand_dim(v, &v->in[1], 0).value + index);
}

void nnref_check_slice_shape(nnref_validator *v)
{
    const nnref_operand *input = &v->in[0];
    nnref_dim start = nnref_check_entry(v, &v->in[1], 0, 0, "slice.start");
    nnref_dim size = nnref_check_entry(v, &v->in[2], 0, 1, "slice.size");
    bool readable = is_readable(v, input, input->dim[0]);

    if (nnref_fail_unless(v, nnref_le(v, size, nnref_dim_sub(v, input->dim[0], start)), "slice.bounds", "size",
                          "start %s + size %s is past the input's length %s", nnref_dim_text(v, start),
                          nnref_dim_text(v, size), nnref_dim_text(v, input->dim[0])))
        size = nnref_dim_poison();
    give(v, size, readable && nnref_dim_known(start) ? sliced : NULL);
}

/* Gives the length of the one or two inputs, and whether their elements can be read. If the length is unknown,
 * their `rule`, which may be NULL, stays a condition. */
static bool check_lengths(nnref_validator *v, const char *rule, nnref_dim *length)
{
    bool readable = true, is_open = false;

    *length =
        v->n_in > 1 ? nnref_check_agree(v, "shape.length", "the length", &v->in[0], 0, &v->in[1], 0) : v->in[0].dim[0];
    for (size_t i = 0; i < v->n_in; i++) {
        readable &= is_readable(v, &v->in[i], v->in[i].dim[0]);
        is_open |= !nnref_dim_known(v->in[i].dim[0]);
    }
    if (rule && is_open && !nnref_dim_is_poison(*length))
        nnref_job_condition(v->job, rule, v->in[0].name, "the sizes in the shapes suit the operator");
    return readable && nnref_dim_known(*length);
}

void nnref_check_assert_equal_shape(nnref_validator *v)
{
    bool broadcasts = ((const nnref_tosa_shape_attrs *)v->attrs)->allow_broadcast;
    nnref_dim length;

    if (!check_lengths(v, "shape.unequal", &length))
        return;
    for (int64_t i = 0; i < length.value; i++) {
        nnref_dim a = nnref_operand_dim(v, &v->in[0], i), b = nnref_operand_dim(v, &v->in[1], i);
        nnref_claim claim = nnref_eq(v, a, b);
        if (broadcasts)
            claim = nnref_either(v, claim, nnref_either(v, nnref_is(v, a, 1), nnref_is(v, b, 1)));
        nnref_fail_unless(v, claim, "shape.unequal", "input2",
                          "input1[%" PRId64 "] is %s, but input2[%" PRId64 "] is %s", i, nnref_dim_text(v, a), i,
                          nnref_dim_text(v, b));
    }
}

/* The elementwise operators. */

typedef nnref_dim operation(nnref_validator *v, nnref_dim a, nnref_dim b);

static nnref_dim combined(nnref_validator *v, int64_t index, operation *combine)
{
    nnref_dim a = nnref_operand_dim(v, &v->in[0], index);

    return combine(v, a, nnref_operand_dim(v, &v->in[1], index));
}

/* For what no expression can say of an unknown size, such as its logarithm. */
static nnref_dim new_unknown(nnref_validator *v, nnref_dim from, int64_t index, int64_t least)
{
    return nnref_dim_is_poison(from) ? from : nnref_dim_fresh(v->job, NULL, (int32_t)index, least);
}

static nnref_dim modulo(nnref_validator *v, int64_t index)
{
    nnref_dim a = nnref_check_entry(v, &v->in[0], index, 0, "shape.division");

    return nnref_dim_mod(v, a, nnref_check_entry(v, &v->in[1], index, 1, "shape.division"));
}

/* The text has the same rule as for a remainder, but the conformance tests also divide one negative size by another. */
static nnref_dim quotient(nnref_validator *v, int64_t index, operation *divide)
{
    nnref_dim a = nnref_operand_dim(v, &v->in[0], index), b = nnref_operand_dim(v, &v->in[1], index);
    nnref_claim usual = nnref_both(v, nnref_at_least(v, a, 0), nnref_at_least(v, b, 1));
    nnref_claim negative = nnref_both(v, nnref_at_most(v, a, -1), nnref_at_most(v, b, -1));

    if (nnref_fail_unless(v, nnref_either(v, usual, negative), "shape.division", "input2",
                          "input1[%" PRId64 "] is %s, and input2[%" PRId64 "] is %s", index, nnref_dim_text(v, a),
                          index, nnref_dim_text(v, b)))
        return nnref_dim_poison();
    if (negative.truth == NNREF_FALSE)
        return divide(v, a, b);
    if (usual.truth != NNREF_FALSE)
        return new_unknown(v, nnref_dim_is_poison(b) ? b : a, index, 0);
    a = nnref_dim_affine(v, a, -1, 0);
    return divide(v, a, nnref_dim_affine(v, b, -1, 0));
}

static nnref_dim power_of_two(nnref_validator *v, int64_t index)
{
    nnref_dim exponent = nnref_check_entry(v, &v->in[0], index, 0, "shape.exponent");
    int64_t most = v->level->max_log2_size - 1;

    if (nnref_fail_unless(v, nnref_at_most(v, exponent, most), "shape.exponent", "input",
                          "input[%" PRId64 "] is %s; level %s allows %" PRId64, index, nnref_dim_text(v, exponent),
                          v->level->name, most))
        return nnref_dim_poison();
    return nnref_dim_known(exponent) ? nnref_dim_of(INT64_C(1) << exponent.value) : new_unknown(v, exponent, index, 1);
}

static nnref_dim logarithm(nnref_validator *v, int64_t index, bool rounds_up)
{
    nnref_dim size = nnref_check_entry(v, &v->in[0], index, 1, "shape.logarithm");
    int64_t log = 0;

    if (!nnref_dim_known(size))
        return new_unknown(v, size, index, 0);
    while (size.value >> (log + 1))
        log++;
    return nnref_dim_of(log + (rounds_up && size.value != INT64_C(1) << log));
}

/* Defines nnref_check_NAME_shape(), from an expression in `v` and `index`. */
#define ELEMENTWISE(name, rule, element)                                                                               \
    static nnref_dim name##_element(nnref_validator *v, int64_t index)                                                 \
    {                                                                                                                  \
        return element;                                                                                                \
    }                                                                                                                  \
    void nnref_check_##name##_shape(nnref_validator *v)                                                                \
    {                                                                                                                  \
        nnref_dim length;                                                                                              \
        bool readable = check_lengths(v, rule, &length);                                                               \
        give(v, length, readable ? name##_element : NULL);                                                             \
    }

ELEMENTWISE(add, NULL, combined(v, index, nnref_dim_add))
ELEMENTWISE(sub, NULL, combined(v, index, nnref_dim_sub))
ELEMENTWISE(mul, NULL, combined(v, index, nnref_dim_mul))
ELEMENTWISE(max, NULL, combined(v, index, nnref_dim_max))
ELEMENTWISE(min, NULL, combined(v, index, nnref_dim_min))
ELEMENTWISE(div_floor, "shape.division", quotient(v, index, nnref_dim_div))
ELEMENTWISE(div_ceil, "shape.division", quotient(v, index, nnref_dim_div_up_by_dim))
ELEMENTWISE(mod, "shape.division", modulo(v, index))
ELEMENTWISE(exp2, "shape.exponent", power_of_two(v, index))
ELEMENTWISE(log2_floor, "shape.logarithm", logarithm(v, index, false))
ELEMENTWISE(log2_ceil, "shape.logarithm", logarithm(v, index, true))
