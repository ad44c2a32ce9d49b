/* Generated suites: that a seed fixes them, and that they reach every operator and rule. And shrinking. */
#include <math.h>
#include <string.h>

#include "vectors.h"

static nnref_generator *generator_for(const nnref_context *context, const char *op, uint64_t seed)
{
    nnref_generator *generator = NULL;

    assert_int_equal(nnref_generator_new(context, &(nnref_suite){sizeof(nnref_suite), op, seed}, &generator), NNREF_OK);
    return generator;
}

static nnref_sample *sample_at(const nnref_generator *generator, uint64_t index)
{
    nnref_sample *sample = NULL;

    assert_int_equal(nnref_generate(generator, index, &sample), NNREF_OK);
    return sample;
}

/* FNV-1a, of numbers rather than of memory, so that byte order does not count. */
static void feed(uint64_t *hash, uint64_t value)
{
    for (int i = 0; i < 8; i++)
        *hash = (*hash ^ (value >> 8 * i & 0xFF)) * 0x100000001b3U;
}

static void feed_text(uint64_t *hash, const char *text)
{
    for (; *text; text++)
        feed(hash, (unsigned char)*text);
}

static void feed_real(uint64_t *hash, double value)
{
    uint64_t bits = 0;

    memcpy(&bits, &value, sizeof bits);
    feed(hash, isnan(value) ? 1 : bits);
}

static void feed_tensors(uint64_t *hash, const nnref_tensor *tensors, size_t count)
{
    for (const nnref_tensor *t = tensors; t < tensors + count; t++) {
        feed_text(hash, t->name);
        feed(hash, t->dtype);
        for (int32_t axis = 0; axis < t->rank; axis++)
            feed(hash, (uint64_t)t->shape[axis]);
        for (int64_t i = 0, n = t->data ? nnref_tensor_count(t) : 0; i < n; i++)
            feed_real(hash, nnref_tensor_get(t, i));
    }
}

static void feed_call(uint64_t *hash, const nnref_call *call)
{
    for (const nnref_attr *attr = call->attrs; attr < call->attrs + call->n_attrs; attr++) {
        feed_text(hash, attr->name);
        for (size_t i = 0; i < attr->count; i++) {
            if (attr->kind == NNREF_ATTR_STRING)
                feed_text(hash, ((const char *const *)attr->values)[i]);
            else if (attr->kind == NNREF_ATTR_FLOAT)
                feed_real(hash, ((const double *)attr->values)[i]);
            else if (attr->kind == NNREF_ATTR_INT)
                feed(hash, (uint64_t)((const int64_t *)attr->values)[i]);
        }
    }
    feed_tensors(hash, call->inputs, call->n_inputs);
    feed_tensors(hash, call->outputs, call->n_outputs);
}

/* The sum does not depend on the order of the cases. */
static uint64_t digest(const char *op, uint64_t seed, bool backwards)
{
    enum { CASES = 80 };
    nnref_generator *generator = generator_for(NULL, op, seed);
    uint64_t sum = 0;

    for (uint64_t i = 0; i < CASES; i++) {
        nnref_sample *sample = sample_at(generator, backwards ? CASES - 1 - i : i);
        uint64_t hash = 0xcbf29ce484222325U;
        feed_text(&hash, sample->name);
        feed_call(&hash, sample->call);
        sum += hash;
        nnref_sample_free(sample);
    }
    nnref_generator_free(generator);
    return sum;
}

/* These record what the generator gave, so that another compiler or machine must give the same. They change, and may,
 * when the generator or one of these operators' rows does. */
static void a_seed_gives_the_same_cases_everywhere(void **state)
{
    static const struct {
        const char *op;
        uint64_t digest;
    } known[] = {
        {"tosa.conv2d", 0xf5f7dc3a6608eaeaU},  {"tosa.avg_pool2d", 0x0a773f3f4993578fU},
        {"tosa.rescale", 0x3345d4bdba826680U}, {"tosa.resize", 0x1cf2c1a630d10679U},
        {"tosa.cast", 0xb94cba1a548b8e28U},    {"tosa.slice", 0x85ac59a7eb115104U},
        {"nn.conv", 0x66c7a62699a26a20U},      {"nn.softmax", 0xe0a45ef90a7a6d97U},
        {"nn.quantize", 0x3b4f3ac1ad48655eU},  {"tosa.while_loop", 0x17edce984bd6bdecU},
    };
    int changed = 0;

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(known); i++) {
        uint64_t now = digest(known[i].op, 0, false);
        if (now != known[i].digest)
            print_error("{\"%s\", 0x%016llxU},\n", known[i].op, (unsigned long long)now);
        changed += now != known[i].digest;
    }
    assert_int_equal(changed, 0);
    assert_true(digest("tosa.rescale", 0, true) == known[2].digest);
    assert_true(digest("tosa.rescale", 1, false) != known[2].digest);
}

static bool starts_with_any(const char *text, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (strncmp(text, *prefixes, strlen(*prefixes)) == 0)
            return true;
    return false;
}

/* Judges a case afresh, and crosses off the rule that it breaks. */
static void check_sample(const nnref_context *context, const nnref_sample *sample, bool *broken)
{
    nnref_result *result = NULL;
    const nnref_finding *finding;

    if (sample->graph) {
        nnref_request request = {sizeof request, sample->call->inputs, sample->call->n_inputs};
        nnref_graph_run(context, sample->graph, &request, &result);
    } else if (nnref_run(context, sample->call, &result) == NNREF_BAD_ARGUMENT) { /* an input is too large for values */
        nnref_result_free(result);
        nnref_validate(context, sample->call, &result);
    }
    if (nnref_result_verdict(result) != (nnref_verdict)sample->expect ||
        (sample->n_rules > 0) != (sample->expect != NNREF_VALID))
        fail_msg("%s: %s", sample->name, nnref_result_message(result));
    for (size_t i = 0; (finding = nnref_result_finding(result, i)); i++)
        if (strcmp(finding->rule, "custom.unregistered") != 0)
            assert_string_equal(finding->rule, sample->rules[sample->n_rules - 1]);
    for (size_t i = 0; sample->n_rules && nnref_rule_at(i); i++)
        broken[i] |= strcmp(nnref_rule_at(i)->id, sample->rules[sample->n_rules - 1]) == 0;
    for (size_t i = 0; !sample->n_rules && i < sample->call->n_outputs; i++) {
        assert_int_equal(sample->expected[i].bytes, nnref_result_output(result, i)->bytes);
        assert_memory_equal(sample->expected[i].data, nnref_result_output(result, i)->data, sample->expected[i].bytes);
    }
    nnref_result_free(result);
}

static void check_operator(const nnref_context *context, const char *op, bool *broken)
{
    nnref_generator *generator = generator_for(context, op, 0);

    assert_null(nnref_generator_obstacle(generator));
    assert_true(nnref_generator_count(generator) > 0);
    for (size_t i = 0; i < nnref_generator_count(generator) && nnref_generator_rule(generator, i / 5); i++) {
        nnref_sample *sample = sample_at(generator, i);
        if (strcmp(op, "tosa.custom") == 0)
            assert_in_range(sample->n_rules, 1, 2);
        else if (strcmp(op, "nn.random") == 0) /* it has no right result, so only illegal cases */
            assert_int_equal(sample->n_rules, 1);
        else
            assert_int_equal(sample->n_rules, i % 5 == 4);
        check_sample(context, sample, broken);
        nnref_sample_free(sample);
    }
    nnref_generator_free(generator);
}

static void every_operator_has_cases_and_every_rule_is_broken_alone(void **state)
{
    /* Rules of a graph's ports, of callbacks, of files, of older versions and of unknown sizes, and those that say what
     * is accepted rather than what is legal. */
    static const char *const exceptions[] = {"graph.input",
                                             "graph.shape_port",
                                             "custom.unregistered",
                                             "custom.failed",
                                             "op.",
                                             "dim.",
                                             "version.",
                                             "shift.round",
                                             "operand.constant",
                                             "profile.missing",
                                             "extension.missing",
                                             "dropout.training",
                                             NULL};
    nnref_context *unlimited = nnref_context_new(NULL), *newest = nnref_context_new(NULL);
    bool broken[1024] = {false};
    int gaps = 0;

    (void)state;
    nnref_context_set_string(newest, "tosa_version", "1.1");
    for (size_t i = 0; nnref_op_at(i); i++)
        check_operator(nnref_op_versions(nnref_op_at(i)).first ? newest : NULL, nnref_op_name(nnref_op_at(i)), broken);
    check_operator(newest, "tosa.slice", broken); /* which has block-scaled types there */
    check_operator(newest, "tosa.cast", broken);  /* and input_unsigned */
    nnref_context_free(newest);
    nnref_context_set_string(unlimited, "level", "none"); /* at level 8K, argmax.index comes with level.tensor_size */
    check_operator(unlimited, "tosa.argmax", broken);
    nnref_context_free(unlimited);
    for (size_t i = 0; nnref_rule_at(i); i++) {
        if (broken[i] != starts_with_any(nnref_rule_at(i)->id, exceptions))
            continue;
        print_error("%s is %s\n", nnref_rule_at(i)->id, broken[i] ? "no exception" : "never broken alone");
        gaps++;
    }
    assert_int_equal(gaps, 0);
}

static const int64_t *ints_of(const nnref_call *call, const char *name)
{
    for (size_t i = 0; i < call->n_attrs; i++)
        if (strcmp(call->attrs[i].name, name) == 0)
            return call->attrs[i].values;
    fail_msg("there is no %s", name);
    return (const int64_t *)call->attrs->values;
}

static void convolutions_have_every_pad_with_every_stride_and_dilation(void **state)
{
    nnref_generator *generator = generator_for(NULL, "tosa.conv2d", 0);
    bool seen[3][3][3][3] = {{{{false}}}};
    int count = 0;

    (void)state;
    for (size_t i = 0; i < nnref_generator_count(generator); i++) {
        nnref_sample *sample = sample_at(generator, i);
        if (!sample->n_rules) {
            const int64_t *pad = ints_of(sample->call, "pad");
            int64_t stride = *ints_of(sample->call, "stride"), dilation = *ints_of(sample->call, "dilation");
            if (stride <= 3 && dilation <= 3 && pad[0] < 3 && pad[1] < 3) {
                count += !seen[stride - 1][dilation - 1][pad[0]][pad[1]];
                seen[stride - 1][dilation - 1][pad[0]][pad[1]] = true;
            }
        }
        nnref_sample_free(sample);
    }
    nnref_generator_free(generator);
    assert_int_equal(count, 81);
}

/* TOSA 1.0.2, appendix A, step by step. */
static double set_data(uint32_t set, int64_t index)
{
    uint32_t m = (8 * set + 1) * 0x705A5E75U, r = m + 1;

    for (int64_t i = 0; i < index; i++)
        r = r * m + 1;
    return (r >> 31 ? -1.0F : 1.0F) * (float)(r & 0x7FFFFFFFU) / (float)0x7FFFFFFF;
}

static double first_input(uint32_t s, int64_t ks, int64_t k, int64_t i)
{
    double b = 0x1p64 - 0x1p40, root = sqrt((double)ks), even = set_data(3 * s, 2 * i),
           odd = set_data(3 * s, 2 * i + 1);
    double own = set_data(3 * s, i), next = set_data(3 * s + 1, i);
    double values[] = {own < 0 ? 0 : next,
                       b / sqrt((double)ks + 1) * ((even < 0 ? -0.75 : 0.75) + 0.25 * odd),
                       k == 0 ? 1 : own / root,
                       k == 0 ? copysign(16, even) : exp(2 * even) * odd,
                       k == ks / 2 ? copysign(0.5, own) : (own >= 0) * (b / root * next),
                       b / root * own};

    return values[s];
}

static void the_data_sets_are_the_specifications(void **state)
{
    nnref_generator *generator = generator_for(NULL, "tosa.matmul", 0);

    (void)state;
    for (uint32_t s = 0; s < 6; s++) {
        nnref_sample *sample = sample_at(generator, 10 * s + 7);
        const nnref_tensor *a = &sample->call->inputs[0];
        assert_int_equal(a->dtype, NNREF_FP32);
        assert_true(nnref_tensor_count(sample->expected) >= 1000);
        for (int64_t i = 0; i < nnref_tensor_count(a) && i < 200; i++)
            assert_true(nnref_tensor_get(a, i) == (float)first_input(s, a->shape[2], i % a->shape[2], i));
        nnref_sample_free(sample);
    }
    nnref_generator_free(generator);
}

/* A kernel that goes wrong on inputs of more than two channels, wherever one of them is 100 or more. */
static bool has_large_input(void *user, const nnref_sample *sample)
{
    const nnref_tensor *input = &sample->call->inputs[0];
    bool found = false;

    ++*(int *)user;
    assert_int_equal(nnref_run(NULL, sample->call, NULL), NNREF_OK);
    for (int64_t i = 0; i < nnref_tensor_count(input); i++)
        found |= nnref_tensor_get(input, i) >= 100;
    return found && input->rank > 0 && input->shape[input->rank - 1] > 2;
}

static int64_t elements_of(const nnref_call *call)
{
    int64_t sum = 0;

    for (size_t i = 0; i < call->n_inputs; i++)
        sum += nnref_tensor_count(&call->inputs[i]);
    return sum;
}

static void failures_shrink_to_a_few_elements(void **state)
{
    static const char *const ops[] = {"tosa.conv2d", "tosa.depthwise_conv2d", "tosa.avg_pool2d", "tosa.matmul",
                                      "tosa.add",    "tosa.rescale",          "tosa.resize",     "tosa.reshape",
                                      "tosa.slice",  "tosa.concat",           "nn.conv",         "nn.conv_transpose",
                                      "nn.pool",     "nn.quantize",           "nn.softmax",      "nn.batch_norm"};

    (void)state;
    for (size_t k = 0; k < NNREF_COUNT(ops); k++) {
        nnref_generator *generator = generator_for(NULL, ops[k], 0);
        int shrunk = 0, trials = 0;
        for (size_t i = 0; shrunk < 4 && i < nnref_generator_count(generator); i++) {
            nnref_sample *large = sample_at(generator, i), *small = NULL;
            if (!large->n_rules && elements_of(large->call) > 64 && has_large_input(&trials, large)) {
                nnref_shrinking how = {sizeof how, has_large_input, &trials};
                assert_int_equal(nnref_shrink(NULL, large->call, &how, &small), NNREF_OK);
                assert_true(has_large_input(&trials, small));
                if (elements_of(small->call) > 24)
                    fail_msg("%s keeps %d elements", large->name, (int)elements_of(small->call));
                shrunk++;
            }
            nnref_sample_free(small);
            nnref_sample_free(large);
        }
        nnref_generator_free(generator);
        assert_int_equal(shrunk, 4);
    }
}

static bool always(void *user, const nnref_sample *sample)
{
    ++*(int *)user;
    return sample->n_rules == 1;
}

static void an_illegal_call_keeps_its_rule_and_trials_have_a_limit(void **state)
{
    static float x[2 * 9 * 8 * 5];
    nnref_attr attrs[] = {NNREF_INTS("kernel", 2, 2), NNREF_INTS("stride", 2, 2), NNREF_INTS("pad", 0, 0, 0, 0)};
    nnref_tensor input = NNREF_TENSOR(NULL, NNREF_FP32, x, 2, 9, 8, 5);
    nnref_call call = {sizeof call, "tosa.max_pool2d", attrs, 3, &input, 1};
    nnref_sample *small = NULL;
    int trials = 0;

    (void)state;
    assert_int_equal(nnref_shrink(NULL, &call, &(nnref_shrinking){sizeof(nnref_shrinking), always, &trials}, &small),
                     NNREF_OK);
    assert_string_equal(small->rules[0], "window.inexact");
    assert_in_range(elements_of(small->call), 1, 3);
    nnref_sample_free(small);
    trials = 0;
    assert_int_equal(nnref_shrink(NULL, &call, &(nnref_shrinking){sizeof(nnref_shrinking), always, &trials, 1}, &small),
                     NNREF_OK);
    assert_int_equal(trials, 1);
    nnref_sample_free(small);
    assert_int_equal(nnref_shrink(NULL, &call, NULL, &small), NNREF_BAD_ARGUMENT);
    assert_null(small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_the_same_cases_everywhere),
        cmocka_unit_test(every_operator_has_cases_and_every_rule_is_broken_alone),
        cmocka_unit_test(convolutions_have_every_pad_with_every_stride_and_dilation),
        cmocka_unit_test(the_data_sets_are_the_specifications),
        cmocka_unit_test(failures_shrink_to_a_few_elements),
        cmocka_unit_test(an_illegal_call_keeps_its_rule_and_trials_have_a_limit),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
