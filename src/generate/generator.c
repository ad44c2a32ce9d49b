/* The series of cases for one operator: what each number aims at. */
#include <fenv.h>

#include "core/context.h"
#include "generate/illegal.h"

enum {
    LEAST_CASES = 100,
    MOST_GOALS = 320,
    MOST_DATA_SET_ROWS = 24,
    ATTEMPTS = 400,
    ROW_ATTEMPTS = 100,
    MOST_STEPS = 1 << 20
};

typedef enum category { ANY_ROW, FP32_ROW, BYTE_ROW, DATA_SET, ILLEGAL, CATEGORIES } category;

/* Every library has fp32 or 8-bit kernels, so those rows get more than their share. */
static const category schedule[] = {ANY_ROW, FP32_ROW, BYTE_ROW, ANY_ROW, ILLEGAL,
                                    ANY_ROW, FP32_ROW, DATA_SET, ANY_ROW, ILLEGAL};

typedef struct rows {
    const nnref_type_row **at;
    size_t count;
} rows;

struct nnref_generator {
    nnref_arena arena;
    nnref_context *context;
    const nnref_op *op;
    uint64_t seed;
    const char *obstacle;
    rows rows[ILLEGAL];
    nnref_violations violations;
};

/* The streams that one seed gives. */
enum { FOR_CASES, FOR_ROWS, FOR_BASES, FOR_VIOLATIONS };

static uint64_t mix(uint64_t state, uint64_t value)
{
    state = nnref_random_next(&state) ^ value;
    return nnref_random_next(&state);
}

static uint64_t seed_for(const nnref_generator *g, uint64_t purpose, uint64_t number)
{
    return mix(mix(g->seed, purpose), number);
}

/* The type of the first operand that the rows speak of. */
static nnref_dtype main_type(const nnref_op *op, const nnref_type_row *row)
{
    const nnref_port *port = op->signature.inputs;

    while (port->name && !port->column)
        port++;
    port = port->name ? port : op->signature.outputs;
    return row ? row->types[port->column - 1] : port->dtype;
}

static bool is_wanted(const nnref_suite *suite, nnref_dtype dtype)
{
    for (size_t i = 0; i < suite->n_dtypes; i++)
        if (suite->dtypes[i] == dtype)
            return true;
    return suite->n_dtypes == 0;
}

static void add_row(nnref_generator *g, category k, const nnref_type_row *row)
{
    NNREF_APPEND(&g->arena, g->rows[k].at, g->rows[k].count, &row);
}

static nnref_status make_minimal(const nnref_generator *g, const nnref_type_row *row, uint64_t seed,
                                 nnref_sample **sample)
{
    return nnref_make_legal(g->context, g->op, (nnref_goal){row, NNREF_SMALL, NNREF_NO_DATA_SET, seed, true}, seed,
                            ROW_ATTEMPTS, sample);
}

/* What a custom operator computes is known only to its vendor, and a random one has no right result. */
static bool has_legal_cases(const nnref_generator *g)
{
    return g->op->kind != NNREF_OP_FOREIGN && g->op->kind != NNREF_OP_RANDOM;
}

static nnref_status try_row(nnref_generator *g, const nnref_type_row *row, nnref_dtype dtype, uint64_t number)
{
    nnref_sample *sample = NULL;
    nnref_status status = has_legal_cases(g) ? make_minimal(g, row, seed_for(g, FOR_ROWS, number), &sample) : NNREF_OK;

    nnref_sample_free(sample);
    if (status)
        return status == NNREF_ILLEGAL ? NNREF_OK : status;
    add_row(g, ANY_ROW, row);
    if (dtype == NNREF_FP32 || dtype == NNREF_INT8 || dtype == NNREF_UINT8)
        add_row(g, dtype == NNREF_FP32 ? FP32_ROW : BYTE_ROW, row);
    if (nnref_is_float(dtype) && nnref_recipe_for(g->op)->data_set)
        add_row(g, DATA_SET, row);
    return g->arena.failed ? NNREF_NO_MEMORY : NNREF_OK;
}

static nnref_status find_rows(nnref_generator *g, const nnref_suite *suite)
{
    const nnref_op *op = nnref_typed_like(g->op);
    const nnref_types *types = op->signature.types;
    nnref_status status = NNREF_OK;
    bool any_wanted = false;
    uint64_t number = 0; /* among the version's rows, so that another version's leave a seed's cases alone */

    for (size_t i = 0; !status && (types ? types->rows[i].types[0] != NNREF_NO_TYPE : i == 0); i++) {
        const nnref_type_row *row = types ? &types->rows[i] : NULL;
        if (row && !nnref_versions_have(row->versions, g->context->tosa_version))
            continue;
        number++;
        if (!is_wanted(suite, main_type(op, row)))
            continue;
        any_wanted = true;
        status = try_row(g, row, main_type(op, row), number - 1);
    }
    if (!g->rows[ANY_ROW].count)
        g->obstacle = any_wanted ? "the target, profiles or extensions took none of the cases that were tried"
                                 : "it does not take the chosen types";
    return status;
}

/* The rules that are the operator's own come first, for short suites. They are the later ones in the table. */
static void order_violations(nnref_violations *all)
{
    const nnref_rule *rule;
    size_t end = all->count;

    for (size_t i = 0; (rule = nnref_rule_at(i)); i++) {
        for (size_t k = 0; k < end; k++) {
            if (all->at[k].rule != rule)
                continue;
            nnref_violation found = all->at[k];
            all->at[k] = all->at[--end];
            all->at[end] = found;
        }
    }
}

/* An operator with more to cover gets more bases, unless each has as many inputs to change as an LSTM's cell. */
static size_t count_bases(const nnref_op *op)
{
    size_t operands = 0;

    for (const nnref_port *port = op->signature.inputs; port->name; port++)
        operands += !(port->flags & NNREF_PORT_QUANT);
    return operands > 16 ? 9 : (size_t)nnref_clip((int64_t)nnref_recipe_for(op)->cases / 16, 12, 24);
}

static nnref_status find_violations(nnref_generator *g)
{
    const rows *all = &g->rows[ANY_ROW];
    size_t bases = count_bases(g->op);
    nnref_status status = NNREF_OK;

    g->violations.rng = seed_for(g, FOR_VIOLATIONS, 0);
    for (size_t i = 0; !nnref_is_fatal(status) && i < bases; i++) {
        nnref_sample *base;
        status = make_minimal(g, all->at[all->count > bases ? i * all->count / bases : i % all->count],
                              seed_for(g, FOR_BASES, i), &base);
        status = status ? status : nnref_find_violations(&g->violations, base);
    }
    order_violations(&g->violations);
    return nnref_is_fatal(status) ? status : NNREF_OK;
}

static nnref_status break_graph(const nnref_generator *g, const char *rule, uint64_t number, uint64_t seed,
                                nnref_sample **sample)
{
    const rows *all = &g->rows[ANY_ROW];
    nnref_goal goal = {all->at[number % all->count], NNREF_SMALL, NNREF_NO_DATA_SET, number, true};

    return nnref_make_graph(g->violations.context, g->op, goal, rule, seed, ROW_ATTEMPTS, sample);
}

/* The level decides which of the rules can be broken. */
static nnref_status find_graph_violations(nnref_generator *g)
{
    nnref_status status = NNREF_OK;
    const char *rule;

    for (size_t i = 0; !nnref_is_fatal(status) && (rule = nnref_graph_rule(g->op, i)); i++) {
        nnref_sample *sample;
        status = break_graph(g, rule, 0, seed_for(g, FOR_VIOLATIONS, i), &sample);
        nnref_sample_free(sample);
        if (!status)
            g->violations.at[g->violations.count++].rule = nnref_rule_find(rule);
    }
    return nnref_is_fatal(status) ? status : NNREF_OK;
}

/* The cases are too small for threads, and must not depend on the caller's limits. */
static nnref_context *derive_context(const nnref_context *base, bool any_device)
{
    nnref_context *context = nnref_context_new(base);

    if (!context)
        return NULL;
    context->threads = 1;
    context->max_work = MOST_STEPS;
    context->max_memory = INT32_MAX;
    context->dynamic = 0;
    context->compute_type = NNREF_NO_TYPE;
    context->progress = NULL;
    if (any_device) {
        context->accepted = nnref_context_or_default(NULL)->accepted;
        nnref_context_set_reviewer(context, NULL, NULL, NULL);
    }
    return context;
}

static nnref_status prepare(nnref_generator *g, const nnref_context *context, const nnref_suite *suite)
{
    g->seed = suite->seed;
    for (const char *c = g->op->name; *c; c++)
        g->seed = mix(g->seed, (unsigned char)*c);
    g->context = derive_context(context, false);
    g->violations.context = derive_context(context, true);
    if (!g->context || !g->violations.context)
        return NNREF_NO_MEMORY;
    nnref_versions versions = g->op->signature.versions;
    if (!nnref_versions_have(versions, g->context->tosa_version)) {
        g->obstacle =
            nnref_arena_printf(&g->arena, "it needs tosa_version %s", nnref_tosa_version_name(versions.first));
        return g->arena.failed ? NNREF_NO_MEMORY : NNREF_OK;
    }
    nnref_status status = find_rows(g, suite);
    if (status || g->obstacle)
        return status;
    return nnref_needs_graph(g->op) ? find_graph_violations(g) : find_violations(g);
}

nnref_status nnref_generator_new(const nnref_context *context, const nnref_suite *suite, nnref_generator **generator)
{
    nnref_arena arena = {.allocator = nnref_context_or_default(context)->allocator};
    nnref_suite own;
    fenv_t callers;

    if (generator)
        *generator = NULL;
    if (!generator || !nnref_import(&own, sizeof own, suite, offsetof(nnref_suite, n_dtypes) + sizeof own.n_dtypes) ||
        !nnref_op_find(own.op) || (own.n_dtypes && !own.dtypes))
        return NNREF_BAD_ARGUMENT;
    nnref_generator *g = NNREF_NEW(&arena, nnref_generator, 1);
    if (!g)
        return NNREF_NO_MEMORY;
    g->arena = arena;
    g->op = nnref_op_find(own.op);
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    nnref_status status = prepare(g, context, &own);
    fesetenv(&callers);
    if (status)
        nnref_generator_free(g);
    else
        *generator = g;
    return status;
}

void nnref_generator_free(nnref_generator *generator)
{
    if (!generator)
        return;
    for (size_t i = 0; i < generator->violations.n_bases; i++)
        nnref_sample_free(generator->violations.bases[i]);
    nnref_context_free(generator->violations.context);
    nnref_context_free(generator->context);
    nnref_arena_free(&generator->arena);
}

const char *nnref_generator_obstacle(const nnref_generator *generator)
{
    return generator->obstacle;
}

/* Each row has every kind of values, unless there are as many rows as a cast has. */
size_t nnref_generator_count(const nnref_generator *generator)
{
    int64_t n_rows = (int64_t)generator->rows[ANY_ROW].count;
    size_t wanted[CATEGORIES] = {
        [ANY_ROW] = (size_t)nnref_max(n_rows, nnref_min(n_rows * NNREF_VALUE_KINDS, MOST_GOALS)),
        [DATA_SET] = NNREF_DATA_SETS * (size_t)nnref_min((int64_t)generator->rows[DATA_SET].count, MOST_DATA_SET_ROWS),
        [ILLEGAL] = generator->violations.count};
    size_t count = 0, least = nnref_recipe_for(generator->op)->cases;

    if (generator->obstacle)
        return 0;
    if (!has_legal_cases(generator))
        return generator->violations.count * (size_t)n_rows;
    for (; wanted[ANY_ROW] || wanted[DATA_SET] || wanted[ILLEGAL]; count += NNREF_COUNT(schedule))
        for (size_t i = 0; i < NNREF_COUNT(schedule); i++)
            wanted[schedule[i]] -= wanted[schedule[i]] > 0;
    least = least ? least : LEAST_CASES;
    return count > least ? count : least;
}

const nnref_rule *nnref_generator_rule(const nnref_generator *generator, size_t index)
{
    return index < generator->violations.count ? generator->violations.at[index].rule : NULL;
}

/* How many cases before `index` are in category `k`. */
static uint64_t earlier(uint64_t index, category k)
{
    uint64_t count = 0;

    for (size_t i = 0; i < NNREF_COUNT(schedule); i++)
        count += schedule[i] == k ? index / NNREF_COUNT(schedule) + (i < index % NNREF_COUNT(schedule)) : 0;
    return count;
}

/* Each row has the kinds of values in turn. A category without rows gives its place to the others. */
static nnref_goal goal_at(const nnref_generator *g, uint64_t index)
{
    category k = schedule[index % NNREF_COUNT(schedule)];
    uint64_t number = earlier(index, k), legal = index - earlier(index, ILLEGAL);

    if (k == DATA_SET && g->rows[k].count) {
        const rows *list = &g->rows[k]; /* the tables end with the widest type */
        uint64_t step = (uint64_t)nnref_div_ceil((int64_t)list->count, MOST_DATA_SET_ROWS);
        return (nnref_goal){list->at[list->count - 1 - number / NNREF_DATA_SETS * step % list->count], NNREF_UNIFORM,
                            (int)(number % NNREF_DATA_SETS), legal};
    }
    category used = k == DATA_SET ? BYTE_ROW : k;
    if (k == ILLEGAL || !g->rows[used].count)
        used = ANY_ROW;
    const rows *list = &g->rows[used];
    uint64_t values = number / list->count + number % list->count + (k == FP32_ROW ? 0 : 2 * (uint64_t)k);
    return (nnref_goal){list->at[number % list->count], (nnref_value_kind)(values % NNREF_VALUE_KINDS),
                        NNREF_NO_DATA_SET, legal};
}

static nnref_status make_illegal(const nnref_generator *g, uint64_t number, uint64_t seed, nnref_sample **sample)
{
    const nnref_violations *all = &g->violations;

    if (!nnref_needs_graph(g->op))
        return nnref_make_illegal(all, number, seed, sample);
    if (!all->count)
        return NNREF_ILLEGAL;
    return break_graph(g, all->at[number % all->count].rule->id, number / all->count, seed, sample);
}

static nnref_status make_case(const nnref_generator *g, uint64_t index, nnref_sample **sample)
{
    uint64_t seed = seed_for(g, FOR_CASES, index);
    nnref_goal goal = goal_at(g, index);

    if (!has_legal_cases(g))
        return make_illegal(g, index, seed, sample);
    if (schedule[index % NNREF_COUNT(schedule)] == ILLEGAL && g->violations.count)
        return make_illegal(g, earlier(index, ILLEGAL), seed, sample);
    nnref_status status = nnref_make_legal(g->context, g->op, goal, seed, ATTEMPTS, sample);
    if (status != NNREF_ILLEGAL)
        return status;
    goal.data_set = NNREF_NO_DATA_SET; /* a target may take nothing so large */
    goal.minimal = true;
    return nnref_make_legal(g->context, g->op, goal, seed, 4 * ATTEMPTS, sample);
}

nnref_status nnref_generate(const nnref_generator *generator, uint64_t index, nnref_sample **sample)
{
    fenv_t callers;

    if (sample)
        *sample = NULL;
    if (!generator || !sample)
        return NNREF_BAD_ARGUMENT;
    if (generator->obstacle)
        return NNREF_ILLEGAL;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    nnref_status status = make_case(generator, index, sample);
    fesetenv(&callers);
    if (status)
        return status;
    nnref_arena *arena = nnref_sample_arena(*sample);
    (*sample)->name = nnref_arena_printf(arena, "%s-%05" PRIu64, generator->op->name, index);
    return nnref_sample_keep(arena->failed ? NNREF_NO_MEMORY : NNREF_OK, sample);
}
