/* Arithmetic and claims on unknown sizes, against the same steps on numbers. */
#include <string.h>

#include "formulas.h"
#include "ops/op.h"
#include "validate/validator.h"
#include "vectors.h"

enum { PROGRAMS = 1500, STEPS = 14, CLAIMS = 4, NAMES = 3, SAMPLES = 40, LARGEST = 1 << 24 };

/* A size, with its value in each sample. */
typedef struct traced {
    nnref_dim dim;
    int64_t value[SAMPLES];
} traced;

typedef struct program {
    nnref_job job;
    nnref_validator v;
    assignment sample[SAMPLES];
    traced size[NAMES + STEPS];
    size_t count;
    uint64_t seed;
} program;

static void begin(program *p)
{
    assert_int_equal(nnref_job_begin(&p->job, NULL, &nnref_all_tables), NNREF_OK);
    p->v = (nnref_validator){&p->job};
    for (p->count = 0; p->count < NAMES; p->count++) {
        const char name[] = {"HWC"[p->count], '\0'};
        p->size[p->count].dim = nnref_dim_named(&p->job, name);
        for (int s = 0; s < SAMPLES; s++) {
            memcpy(p->sample[s].name[p->count], name, sizeof name);
            p->sample[s].value[p->count] = p->size[p->count].value[s] = 1 + formula_draw(&p->seed, s % 2 ? 4 : 24);
            p->sample[s].count = NAMES;
        }
    }
}

static traced number(int64_t value)
{
    traced t = {nnref_dim_of(value)};

    for (int s = 0; s < SAMPLES; s++)
        t.value[s] = value;
    return t;
}

static traced any_size(program *p)
{
    return p->size[formula_draw(&p->seed, (int64_t)p->count)];
}

static traced any_operand(program *p)
{
    return formula_draw(&p->seed, 2) ? any_size(p) : number(formula_draw(&p->seed, 10) - 2);
}

static int64_t on_numbers(char op, int64_t a, int64_t b)
{
    int64_t rest = b > 0 ? (a % b + b) % b : 0;

    switch (op) {
    case '+':
    case '-':
        return op == '+' ? a + b : a - b;
    case '*':
        return a * b;
    case '/':
    case '%':
        return b < 1 ? INT64_MAX : op == '%' ? rest : (a - rest) / b;
    default:
        return (a > b) == (op == '>') ? a : b;
    }
}

static const char signs[] = "+-*/%></+";
static nnref_dim (*const functions[])(nnref_validator *, nnref_dim, nnref_dim) = {
    nnref_dim_add, nnref_dim_sub, nnref_dim_mul, nnref_dim_div, nnref_dim_mod,
    nnref_dim_max, nnref_dim_min, nnref_dim_div, nnref_dim_add};

static void add_step(program *p)
{
    int64_t op = formula_draw(&p->seed, NNREF_COUNT(functions));
    traced a = any_size(p), b = any_operand(p), *result = &p->size[p->count];

    for (int s = 0; s < SAMPLES; s++) {
        result->value[s] = on_numbers(signs[op], a.value[s], b.value[s]);
        if (result->value[s] > LARGEST || result->value[s] < -LARGEST)
            return;
    }
    result->dim = functions[op](&p->v, a.dim, b.dim);
    p->count++;
}

static void expressions_have_the_values_of_their_steps(void **state)
{
    static program p = {.seed = 1};
    int opaque = 0;

    (void)state;
    for (int i = 0; i < PROGRAMS; i++) {
        begin(&p);
        for (int step = 0; step < STEPS; step++)
            add_step(&p);
        for (size_t k = 0; k < p.count * SAMPLES; k++) {
            const traced *t = &p.size[k / SAMPLES];
            const char *text = nnref_dim_text(&p.v, t->dim);
            int64_t value = 0;
            if (strstr(text, "size"))
                opaque++;
            else if (!formula_value(text, &p.sample[k % SAMPLES], &value) || value != t->value[k % SAMPLES])
                fail_msg("program %d: %s is not %" PRId64, i, text, t->value[k % SAMPLES]);
        }
        assert_int_equal(nnref_job_end(&p.job, NULL), NNREF_OK);
    }
    assert_true(opaque < PROGRAMS * SAMPLES / 10);
}

static nnref_claim any_claim(program *p, bool holds[SAMPLES], int depth)
{
    int64_t kind = formula_draw(&p->seed, depth ? 6 : 4);
    traced a = any_size(p), b = any_operand(p);
    bool other[SAMPLES];

    if (kind >= 4) {
        nnref_claim first = any_claim(p, holds, depth - 1), second = any_claim(p, other, depth - 1);
        for (int s = 0; s < SAMPLES; s++)
            holds[s] = kind == 4 ? holds[s] || other[s] : holds[s] && other[s];
        return kind == 4 ? nnref_either(&p->v, first, second) : nnref_both(&p->v, first, second);
    }
    for (int s = 0; s < SAMPLES; s++)
        holds[s] = kind == 0   ? a.value[s] == b.value[s]
                   : kind == 1 ? a.value[s] <= b.value[s]
                               : a.value[s] >= b.value[s];
    return kind == 0   ? nnref_eq(&p->v, a.dim, b.dim)
           : kind == 1 ? nnref_le(&p->v, a.dim, b.dim)
                       : nnref_le(&p->v, b.dim, a.dim);
}

/* Whether the conditions hold in a sample; `otherwise` if one has an opaque size. */
static bool conditions_hold(const program *p, int s, bool otherwise)
{
    for (size_t i = 0; i < p->job.result->n_findings; i++) {
        const char *text = p->job.result->findings[i].message;
        int64_t value = 0;
        if (strstr(text, "size"))
            return otherwise;
        assert_true(formula_value(text, &p->sample[s], &value));
        if (!value)
            return false;
    }
    return true;
}

static void conditions_hold_exactly_when_the_claims_do(void **state)
{
    static program p = {.seed = 2};
    int legal = 0;

    (void)state;
    for (int i = 0; i < PROGRAMS; i++) {
        bool broken[SAMPLES] = {false}, holds[SAMPLES], refuted = false;
        begin(&p);
        for (int k = 0; k < CLAIMS && !refuted; k++) {
            for (int step = 0; step < STEPS / CLAIMS; step++)
                add_step(&p);
            refuted = nnref_refuted(&p.v, any_claim(&p, holds, 2), "window.inexact", NULL);
            for (int s = 0; s < SAMPLES; s++) {
                broken[s] |= !holds[s];
                legal += !broken[s];
                if (broken[s] != (refuted || !conditions_hold(&p, s, !broken[s])))
                    fail_msg("program %d, claim %d, sample %d", i, k, s);
            }
        }
        assert_int_equal(nnref_job_end(&p.job, NULL), NNREF_OK);
    }
    assert_true(legal > PROGRAMS * SAMPLES / 4);
}

static nnref_dim windows(nnref_validator *v, nnref_dim size, int64_t span, int64_t stride)
{
    return nnref_dim_affine(v, nnref_dim_div(v, nnref_dim_affine(v, size, 1, span), nnref_dim_of(stride)), 1, 1);
}

static void equal_sizes_print_alike(void **state)
{
    static program p;
    nnref_validator *v = &p.v;

    (void)state;
    begin(&p);
    nnref_dim h = p.size[0].dim, w = p.size[1].dim, c = p.size[2].dim, area = nnref_dim_mul(v, w, h);
    const struct {
        const char *text;
        nnref_dim one, other;
    } pairs[] = {
        {"(H - 1)/2 + 1", windows(v, h, -1, 2), windows(v, nnref_dim_affine(v, h, 3, 0), -3, 6)},
        {"(H - 1)/4 + 1", windows(v, h, -1, 4), windows(v, windows(v, h, -1, 2), -1, 2)},
        {"H", h, windows(v, nnref_dim_affine(v, h, 2, 0), -1, 2)},
        {"H*W", area, nnref_dim_div(v, nnref_dim_mul(v, c, area), c)},
        {"5 - H", nnref_dim_sub(v, nnref_dim_of(5), h), nnref_dim_affine(v, h, -1, 5)},
        {"2*(H/2)", nnref_dim_affine(v, windows(v, h, -2, 2), 2, 0), nnref_dim_affine(v, windows(v, h, 0, 2), 2, -2)},
        {"max(max(H, W), C)", nnref_dim_max(v, c, nnref_dim_max(v, w, h)),
         nnref_dim_max(v, nnref_dim_max(v, w, c), nnref_dim_max(v, h, nnref_dim_of(1)))},
        {"H", nnref_dim_max(v, h, windows(v, h, -1, 2)), nnref_dim_min(v, h, nnref_dim_of(INT64_MAX))},
    };
    for (size_t i = 0; i < NNREF_COUNT(pairs); i++) {
        assert_string_equal(nnref_dim_name(pairs[i].one), pairs[i].text);
        assert_string_equal(nnref_dim_name(pairs[i].other), pairs[i].text);
    }
    nnref_dim odd = nnref_dim_named(&p.job, "H + 1");
    assert_string_equal(nnref_dim_name(nnref_dim_add(v, odd, h)), "H + 'H + 1'");
    assert_int_equal(nnref_eq(v, odd, nnref_dim_affine(v, h, 1, 1)).truth, NNREF_OPEN);
    nnref_job_end(&p.job, NULL);
}

static void sizes_stay_short_however_they_grow(void **state)
{
    enum { LONGEST = 400, ROUNDS = 300 };
    static program p;
    nnref_validator *v = &p.v;

    (void)state;
    begin(&p);
    nnref_dim size = p.size[0].dim, scaled = size;
    for (int i = 0; i < ROUNDS; i++) {
        size = nnref_dim_add(v, nnref_dim_mul(v, size, windows(v, size, i, 3)), p.size[1 + i % 2].dim);
        scaled = nnref_dim_affine(v, scaled, INT32_MAX, INT64_MAX / 3);
        assert_true(strlen(nnref_dim_name(size)) <= LONGEST && strlen(nnref_dim_name(scaled)) <= LONGEST);
        assert_int_equal(nnref_at_least(v, size, 1).truth, NNREF_TRUE);
        assert_int_equal(nnref_at_least(v, scaled, 1).truth, NNREF_TRUE);
    }
    assert_int_equal(nnref_job_end(&p.job, NULL), NNREF_OK);
}

/* Whatever is printed must still be right, where it can be evaluated at all. The sanitizers watch the rest. */
static void extreme_numbers_give_no_wrong_answer(void **state)
{
    static const int64_t extremes[] = {INT64_MAX, INT64_MIN, INT64_MAX / 2, INT64_MAX / 2 + 2, -INT64_MAX, INT32_MAX,
                                       3,         -1};
    static program p = {.seed = 3};

    (void)state;
    for (int i = 0; i < PROGRAMS; i++) {
        begin(&p);
        for (; p.count < NAMES + CLAIMS; p.count++) {
            nnref_dim a = any_size(&p).dim, b = nnref_dim_of(extremes[formula_draw(&p.seed, NNREF_COUNT(extremes))]);
            nnref_dim size = functions[formula_draw(&p.seed, NNREF_COUNT(functions))](&p.v, a, b);
            nnref_truth below = nnref_le(&p.v, size, b).truth, equal = nnref_eq(&p.v, b, size).truth;
            int64_t value = 0;
            p.size[p.count].dim = size;
            if (formula_value(nnref_dim_text(&p.v, size), p.sample, &value) &&
                (below == (value <= b.value ? NNREF_FALSE : NNREF_TRUE) ||
                 equal == (value == b.value ? NNREF_FALSE : NNREF_TRUE)))
                fail_msg("%s, which is %" PRId64 ", against %" PRId64, nnref_dim_text(&p.v, size), value, b.value);
        }
        nnref_job_end(&p.job, NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_have_the_values_of_their_steps),
        cmocka_unit_test(conditions_hold_exactly_when_the_claims_do),
        cmocka_unit_test(equal_sizes_print_alike),
        cmocka_unit_test(sizes_stay_short_however_they_grow),
        cmocka_unit_test(extreme_numbers_give_no_wrong_answer),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
