/* The vectors under specs/ hold, and leave no rule, operator or type row out. */
#include <glob.h>
#include <regex.h>
#include <stdio.h>
#include <string.h>

#include "ops/nn/rows.h"
#include "vector_checks.h"

enum { MOST_RULES = 1024, MOST_OPS = 1024, MOST_ROWS = 1024, MOST_TENSORS = 256 };

static void custom_runs_its_callback(void **state);
static void what_a_reader_flags_is_reported(void **state);
static void random_numbers_are_not_judged(void **state);

/* What a case file cannot express, and the test that covers it instead. */
static const struct {
    const char *name; /* of a rule or an operator */
    CMUnitTestFunction test;
} beyond_yaml[] = {
    {"tosa.custom", custom_runs_its_callback},         {"custom.failed", custom_runs_its_callback},
    {"custom.unregistered", custom_runs_its_callback}, {"op.feature", what_a_reader_flags_is_reported},
    {"op.malformed", what_a_reader_flags_is_reported}, {"nn.random", random_numbers_are_not_judged},
};

static bool is_beyond_yaml(const char *name)
{
    for (size_t i = 0; i < NNREF_COUNT(beyond_yaml); i++)
        if (strcmp(beyond_yaml[i].name, name) == 0)
            return true;
    return false;
}

static void every_vector_holds(void **state)
{
    int flawed = 0;

    (void)state;
    for (size_t i = 0; vectors_at(i); i++)
        flawed += !vector_holds(vectors_at(i)) + !vector_reports_as_it_says(vectors_at(i));
    assert_int_equal(flawed, 0);
}

static void declared_shapes_are_also_inferred(void **state)
{
    (void)state;
    for (size_t i = 0; vectors_at(i); i++)
        assert_true(vector_shapes_are_inferred(vectors_at(i)));
}

static void every_rule_is_broken_and_approached(void **state)
{
    int gaps = 0;

    (void)state;
    for (size_t r = 0; nnref_rule_at(r); r++) {
        const nnref_rule *rule = nnref_rule_at(r);
        bool broken = is_beyond_yaml(rule->id), approached = broken;
        for (size_t i = 0; vectors_at(i) && !(broken && approached); i++) {
            const nnref_case *c = vectors_at(i);
            broken |= c->expect == rule->verdict && has_id(c->rules, c->n_rules, rule->id);
            approached |= has_id(c->inside, c->n_inside, rule->id);
        }
        if (!broken)
            print_error("no vector gets its verdict by breaking %s\n", rule->id);
        if (!approached)
            print_error("no vector is just inside %s\n", rule->id);
        gaps += !broken + !approached;
    }
    assert_int_equal(gaps, 0);
}

/* The types that validation infers in a case's entry block. */
typedef struct inferred {
    const nnref_block *block;
    const nnref_tensor *declared[MOST_TENSORS];
    nnref_dtype dtype[MOST_TENSORS];
    size_t count;
    nnref_tosa_version version;
} inferred;

static bool note_type(void *user, size_t node, const nnref_tensor *tensor)
{
    inferred *types = user;

    (void)node;
    assert_true(types->count < MOST_TENSORS);
    types->declared[types->count] = nnref_block_tensor(types->block, tensor->name);
    types->dtype[types->count++] = tensor->dtype;
    return true;
}

static nnref_dtype type_of(const inferred *types, const nnref_edge *edges, size_t count, const char *argument)
{
    for (size_t e = 0; e < count; e++) {
        if (strcmp(edges[e].argument, argument) != 0)
            continue;
        const nnref_tensor *declared = nnref_block_tensor(types->block, edges[e].tensor);
        for (size_t i = 0; i < types->count; i++)
            if (types->declared[i] == declared)
                return types->dtype[i];
        return declared->dtype;
    }
    return NNREF_NO_TYPE;
}

/* The type that a node gives a column: by a tensor, or else by an attribute such as acc_type. None if it follows from
 * the others. */
static nnref_dtype column_type(const inferred *types, const nnref_node *node, size_t column)
{
    const nnref_op *op = nnref_op_find(node->op);
    nnref_argument a = {.size = sizeof a};
    nnref_dtype dtype = NNREF_NO_TYPE;

    for (size_t i = 0; !dtype && nnref_op_argument(op, i, &a); i++)
        if (strcmp(a.type, nnref_op_type_column(op, column)) == 0)
            dtype = a.role == NNREF_ROLE_INPUT ? type_of(types, node->inputs, node->n_inputs, a.name)
                                               : type_of(types, node->outputs, node->n_outputs, a.name);
    for (size_t k = 0; !dtype && k < node->n_attrs; k++) {
        const nnref_field *field = nnref_op_field(op, node->attrs[k].name);
        if (field && field->column == (int)column + 1)
            dtype = nnref_dtype_from_name(*(const char *const *)node->attrs[k].values);
    }
    return dtype;
}

/* The row that a node uses: the first that fits. An operator without rows counts as having one. */
static size_t row_of(const inferred *types, const nnref_node *node)
{
    const nnref_op *op = nnref_op_find(node->op);
    size_t row = 0;

    for (bool fits = false; !fits && nnref_op_type(op, row, 0); row += !fits) {
        fits = nnref_versions_have(nnref_op_type_versions(op, row), types->version);
        for (size_t column = 0; nnref_op_type_column(op, column); column++) {
            nnref_dtype dtype = column_type(types, node, column);
            fits &= !dtype || dtype == nnref_op_type(op, row, column);
        }
    }
    return row;
}

/* A framework operator that only moves data does not look at its type. A cast has hundreds of rows, which the peers
 * check. */
static bool one_vector_will_do(const nnref_op *op)
{
    bool moves = op->moves_elements || op->kind == NNREF_OP_ALIAS || op->signature.types == &nnref_any_types;

    return !nnref_op_is_tosa(op) && (moves || nnref_op_is(op, NNREF_CAST) || nnref_op_field(op, "out_type"));
}

static bool has_block_scaled(const nnref_op *op, size_t row)
{
    for (size_t column = 0; nnref_op_type(op, row, column); column++)
        if (nnref_is_block_scaled(nnref_op_type(op, row, column)))
            return true;
    return false;
}

/* TOSA 1.1 gives some rows as sets of types. One vector will do for them all: test_block_scaled.c computes each row
 * that has arithmetic in it. Returns the first row that stands with this one. */
static size_t first_of_its_kind(const nnref_op *op, size_t row)
{
    bool is_mixed =
        nnref_op_is(op, NNREF_CONVOLUTION) && !nnref_op_is(op, NNREF_GROUPED) && nnref_op_type_versions(op, row).first;

    if (one_vector_will_do(op))
        return 0;
    for (size_t first = 0; is_mixed || has_block_scaled(op, row); first++)
        if (has_block_scaled(op, first))
            return first;
    return row;
}

static void mark_rows(const nnref_case *c, bool used[][MOST_ROWS])
{
    nnref_context *context = vectors_context(c);
    inferred types = {nnref_graph_block(c->graph, 0), .version = context->tosa_version};
    nnref_request request = {sizeof request, c->inputs, c->n_inputs, .observe = note_type, .user = &types};

    assert_int_equal(nnref_graph_validate(context, c->graph, &request, NULL), NNREF_OK);
    for (size_t i = 0; nnref_block_node(types.block, i); i++) {
        const nnref_node *node = nnref_block_node(types.block, i);
        size_t op = 0, row = row_of(&types, node);
        while (nnref_op_at(op) != nnref_op_find(node->op))
            op++;
        assert_true(op < MOST_OPS && row < MOST_ROWS);
        used[op][first_of_its_kind(nnref_op_at(op), row)] = true;
    }
    nnref_context_free(context);
}

static void every_type_row_has_expected_values(void **state)
{
    static bool used[MOST_OPS][MOST_ROWS];
    int gaps = 0;

    (void)state;
    for (size_t i = 0; vectors_at(i); i++)
        if (vectors_at(i)->n_expected)
            mark_rows(vectors_at(i), used);
    for (size_t i = 0; nnref_op_at(i); i++) {
        const nnref_op *op = nnref_op_at(i);
        for (size_t row = 0; row == 0 || nnref_op_type(op, row, 0); row++) {
            assert_true(i < MOST_OPS && row < MOST_ROWS);
            if (used[i][first_of_its_kind(op, row)] || is_beyond_yaml(nnref_op_name(op)))
                continue;
            print_error("no vector has expected values for %s", nnref_op_name(op));
            for (size_t column = 0; nnref_op_type(op, row, column); column++)
                print_error(" %s", nnref_dtype_name(nnref_op_type(op, row, column)));
            print_error("\n");
            gaps++;
        }
    }
    assert_int_equal(gaps, 0);
}

/* Marks the rules whose ids are strings in a source file. Returns how many such strings are no rule's id. */
static int scan_source(const char *path, const regex_t *dotted, bool *used)
{
    FILE *file = fopen(path, "r");
    char line[1024];
    int strangers = 0;
    regmatch_t match;

    assert_non_null(file);
    while (fgets(line, sizeof line, file)) {
        for (char *at = line; *line != '#' && regexec(dotted, at, 1, &match, 0) == 0; at += match.rm_eo) {
            const char *id = at + match.rm_so + 1;
            size_t rule = 0;
            at[match.rm_eo - 1] = '\0';
            while (nnref_rule_at(rule) && strcmp(nnref_rule_at(rule)->id, id) != 0)
                rule++;
            assert_true(rule < MOST_RULES);
            used[rule] = true;
            if (nnref_rule_at(rule) || strstr(id, "tosa.") == id || strstr(id, "nn.") == id)
                continue;
            print_error("%s: no table has the rule %s\n", path, id);
            strangers++;
        }
    }
    assert_int_equal(fclose(file), 0);
    return strangers;
}

/* Findings are made in libnnref alone. There, a string of two words with a dot between is a rule's id, unless it names
 * an operator, a compliance mode, or a file of a container's limits. */
static void the_sources_and_the_tables_have_the_same_ids(void **state)
{
    bool used[MOST_RULES] = {false};
    regex_t dotted;
    glob_t sources;
    int faults = 0;

    (void)state;
    assert_int_equal(regcomp(&dotted, "\"[a-z][a-z0-9_]*\\.[a-z][a-z0-9_]*\"", REG_EXTENDED), 0);
    assert_int_equal(glob(NNREF_SOURCE_DIR "/src/*/*.[ch]", 0, NULL, &sources), 0);
    (void)glob(NNREF_SOURCE_DIR "/src/*/*/*.[ch]", GLOB_APPEND, NULL, &sources);
    for (size_t i = 0; i < sources.gl_pathc; i++) {
        const char *path = sources.gl_pathv[i], *layer = path + strlen(NNREF_SOURCE_DIR "/src");
        if (!strstr(layer, "/formats/") && !strstr(layer, "/cli/") && !strstr(layer, "/harness/") &&
            !strstr(layer, "/report/") && !strstr(layer, "/core/rules") && !strstr(layer, "/base/resources"))
            faults += scan_source(path, &dotted, used);
    }
    for (size_t rule = 0; nnref_rule_at(rule); rule++) {
        if (!used[rule])
            print_error("nothing reports %s\n", nnref_rule_at(rule)->id);
        if (nnref_rule_find(nnref_rule_at(rule)->id) != nnref_rule_at(rule))
            fail_msg("two rules are called %s", nnref_rule_at(rule)->id);
        faults += !used[rule];
    }
    globfree(&sources);
    regfree(&dotted);
    assert_int_equal(faults, 0);
}

/* Frees a result that must have exactly one finding, or none if `rule` is NULL. */
static void expect_only(nnref_result *result, nnref_verdict verdict, const char *rule)
{
    assert_int_equal(nnref_result_status(result), rule ? NNREF_ILLEGAL : NNREF_OK);
    assert_int_equal(nnref_result_verdict(result), verdict);
    assert_int_equal(nnref_result_finding_count(result), rule != NULL);
    assert_true(!rule || has_finding(result, rule));
    nnref_result_free(result);
}

static const char *multiply(void *user, const nnref_custom_call *call)
{
    (void)user;
    for (int64_t i = 0; i < nnref_tensor_count(call->inputs); i++)
        if (!nnref_tensor_set(call->outputs, i, nnref_tensor_get(call->inputs, i) * call->implementation_attrs[0]))
            return "the product is too large";
    return NULL;
}

static void custom_runs_its_callback(void **state)
{
    int8_t x[] = {-64, 63}, y[2] = {0};
    nnref_attr attrs[] = {NNREF_STRING("domain_name", "example"), NNREF_STRING("operator_name", "multiply"),
                          NNREF_INTS("implementation_attrs", 2)};
    nnref_tensor inputs[] = {NNREF_TENSOR("input_list", NNREF_INT8, x, 2)};
    nnref_tensor outputs[] = {NNREF_TENSOR("output_list", NNREF_INT8, y, 2)};
    nnref_call call = NNREF_CALL("tosa.custom", attrs, inputs, outputs);
    nnref_context *context = nnref_context_new(NULL);
    nnref_result *result = NULL;

    (void)state;
    assert_int_equal(nnref_context_add_custom(context, "another", "multiply", multiply, NULL), NNREF_OK);
    assert_int_equal(nnref_context_add_custom(context, "example", "divide", multiply, NULL), NNREF_OK);
    nnref_run(context, &call, &result);
    expect_only(result, NNREF_UNSUPPORTED, "custom.unregistered");

    assert_int_equal(nnref_context_add_custom(context, "example", "multiply", multiply, NULL), NNREF_OK);
    nnref_run(context, &call, &result);
    expect_only(result, NNREF_VALID, NULL);
    assert_memory_equal(y, ((int8_t[]){-128, 126}), sizeof y);

    x[1] = 64;
    nnref_run(context, &call, &result);
    expect_only(result, NNREF_UNPREDICTABLE, "custom.failed");
    nnref_context_free(context);
}

static nnref_result *validate_flagged(const char *unsupported, const char *malformed)
{
    nnref_graph *graph = nnref_graph_new(NULL);
    nnref_block *block = nnref_graph_add_block(graph, "main");
    nnref_edge in = {NULL, "x"}, out = {NULL, "y"};
    nnref_result *result = NULL;

    nnref_block_add_tensor(block, &(nnref_tensor){"x", NNREF_FP32});
    nnref_block_add_input(block, "x");
    nnref_block_add_output(block, "y");
    nnref_block_add_node(
        block, &(nnref_node){sizeof(nnref_node), "tosa.abs", NULL, 0, &in, 1, &out, 1, NULL, unsupported, malformed});
    nnref_graph_validate(NULL, graph, NULL, &result);
    nnref_graph_free(graph);
    return result;
}

static void what_a_reader_flags_is_reported(void **state)
{
    (void)state;
    expect_only(validate_flagged("block scaling", NULL), NNREF_UNSUPPORTED, "op.feature");
    expect_only(validate_flagged(NULL, "two types"), NNREF_ERROR, "op.malformed");
    expect_only(validate_flagged(NULL, NULL), NNREF_VALID, NULL);
}

/* The validator reads no data, and the YAML reader refuses such a value, so only a caller's buffer can hold one. */
static void int48_cells_are_checked_in_a_run(void **state)
{
    const int64_t limit = INT64_C(1) << 47, values[] = {limit - 1, -limit, limit, -limit - 1};
    nnref_result *result = NULL;

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(values); i++) {
        int64_t x[] = {0, values[i]};
        nnref_tensor input = NNREF_TENSOR("input1", NNREF_INT48, x, 2);
        nnref_run(NULL, &(nnref_call){sizeof(nnref_call), "tosa.identity", NULL, 0, &input, 1}, &result);
        expect_only(result, i < 2 ? NNREF_VALID : NNREF_UNPREDICTABLE, i < 2 ? NULL : "tensor.value_range");
    }
}

static void random_numbers_are_not_judged(void **state)
{
    nnref_attr shape = NNREF_INTS("shape", 2);
    nnref_tensor output = {
        NULL, NNREF_FP32, 1, (int64_t[]){2}, .data = (float[]){0.5F, -1}, .bytes = 2 * sizeof(float)};
    nnref_call call = {sizeof call, "nn.random", &shape, 1, NULL, 0, &output, 1};
    nnref_result *result = NULL;

    (void)state;
    assert_int_equal(nnref_compare(NULL, &call, NULL, 0, &result), NNREF_INCONCLUSIVE);
    assert_string_equal(nnref_result_warning(result, 0)->id, "random");
    nnref_result_free(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_vector_holds),
        cmocka_unit_test(declared_shapes_are_also_inferred),
        cmocka_unit_test(every_rule_is_broken_and_approached),
        cmocka_unit_test(every_type_row_has_expected_values),
        cmocka_unit_test(the_sources_and_the_tables_have_the_same_ids),
        cmocka_unit_test(custom_runs_its_callback),
        cmocka_unit_test(what_a_reader_flags_is_reported),
        cmocka_unit_test(random_numbers_are_not_judged),
        cmocka_unit_test(int48_cells_are_checked_in_a_run),
    };

    return cmocka_run_group_tests(tests, vectors_load, vectors_free);
}
