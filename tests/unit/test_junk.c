/* Every operator with a float result, at a small size and at large ones: the reference passes, and junk does not. The
 * cases come from the generator, so a new operator needs nothing here. */
#include <stdlib.h>

#include "compare/comparator.h"
#include "core/random.h"
#include "generate/sampler.h"
#include "vectors.h"

enum {
    FIRST_CASES = 12, /* of which one gives floats, if any does */
    CASES_TRIED = 400,
    LONG_AXIS = 4096,      /* as long as a language model's sums */
    MOST_ELEMENTS = 70000, /* of the inputs, and of a result */
    MOST_WORK = 2000000    /* of one run */
};

typedef enum junk { ZEROS, NANS, NEGATED, SHUFFLED, KINDS } junk;
static const char *const junk_names[KINDS] = {"zeros", "NaNs", "negation", "shuffle"};

/* For each kind, how many results it has been tried in place of. */
typedef struct tally {
    size_t of[KINDS];
} tally;

/* The first limits the work of a run. Both have one thread, since other tests run beside this one. */
static nnref_context *context, *unlimited;

static void spoil(const nnref_tensor *right, const nnref_tensor *to, junk kind)
{
    int64_t count = nnref_tensor_count(right);
    uint64_t state = 1;

    for (int64_t i = 0; i < count; i++) {
        double value = nnref_tensor_get(right, i);
        nnref_tensor_set(to, i, kind == ZEROS ? 0 : kind == NANS ? NAN : kind == NEGATED ? -value : value);
    }
    for (int64_t i = count - 1; kind == SHUFFLED && i > 0; i--) {
        int64_t other = (int64_t)(nnref_random_next(&state) % (uint64_t)i);
        double value = nnref_tensor_get(to, i);
        nnref_tensor_set(to, i, nnref_tensor_get(to, other));
        nnref_tensor_set(to, other, value);
    }
}

/* Zeros are no junk where the result is zero, nor is a shuffle where its elements are nearly equal. */
static bool is_junk(const nnref_tensor *right, const nnref_tensor *spoilt)
{
    double values = 0, differences = 0;

    for (int64_t i = 0; i < nnref_tensor_count(right); i++) {
        double value = nnref_tensor_get(right, i), other = nnref_tensor_get(spoilt, i);
        if (isfinite(value) && isnan(other))
            return true;
        if (isfinite(value) && fabs(value) >= nnref_normal_min(right->dtype)) {
            values = hypot(values, value);
            differences = hypot(differences, other - value);
        }
    }
    return differences > values / 8;
}

static nnref_status compare(const nnref_call *call)
{
    return nnref_compare_call(unlimited, call, NULL, 0, NULL, NULL);
}

static void try_junk(const nnref_call *call, nnref_tensor *output, tally *tried)
{
    nnref_tensor right = *output;

    output->data = malloc(right.bytes + 1);
    assert_non_null(output->data);
    for (junk kind = 0; kind < KINDS; kind++) {
        spoil(&right, output, kind);
        if (!is_junk(&right, output))
            continue;
        nnref_status status = compare(call);
        if (status != NNREF_MISMATCH)
            fail_msg("%s, %s: %s in place of %" PRId64 " elements of %s: %s", call->op, nnref_dtype_name(right.dtype),
                     junk_names[kind], nnref_tensor_count(&right), right.name, nnref_status_name(status));
        tried->of[kind]++;
    }
    free(output->data);
    *output = right;
}

/* A case that is illegal, too large or inconclusive counts for nothing. */
static void try_case(nnref_call call, tally *tried)
{
    nnref_result *result = NULL;
    nnref_status status = nnref_run(context, &call, &result);
    size_t count = nnref_result_output_count(result);
    nnref_tensor *outputs = calloc(count + 1, sizeof *outputs);

    assert_non_null(outputs);
    for (size_t i = 0; i < count; i++) {
        outputs[i] = *nnref_result_output(result, i);
        outputs[i].name = i < call.n_outputs ? call.outputs[i].name : outputs[i].name;
        status = nnref_tensor_count(&outputs[i]) > MOST_ELEMENTS ? NNREF_LIMIT : status;
    }
    call.outputs = outputs;
    call.n_outputs = count;
    status = status ? status : compare(&call);
    if (status == NNREF_MISMATCH)
        fail_msg("%s: the reference's own result fails", call.op);
    for (size_t i = 0; !status && i < count; i++)
        if (nnref_is_float(outputs[i].dtype))
            try_junk(&call, &outputs[i], tried);
    free(outputs);
    nnref_result_free(result);
}

/* New values in the range of the old ones, which keeps a variance or a logarithm's operand positive. */
static void refill(nnref_draft *d, nnref_tensor *tensor, const nnref_tensor *old)
{
    double low = INFINITY, high = -INFINITY;

    for (int64_t i = 0; i < nnref_tensor_count(old); i++) {
        low = fmin(low, nnref_tensor_get(old, i));
        high = fmax(high, nnref_tensor_get(old, i));
    }
    nnref_draft_write(d, tensor);
    if (nnref_is_float(tensor->dtype))
        nnref_tensor_fill_random(tensor, (uint64_t)(tensor - d->in.at), low < 0 ? -1 : low, low < 0 ? 1 : high);
}

/* Makes every axis of this size long, and mends what that breaks. A list of sizes, such as a reshape's, may have to
 * grow too. False if no legal case comes of it. */
static bool try_with_long_axes(const nnref_call *call, int64_t size, bool grows_lists, tally *tried)
{
    int64_t factor = nnref_div_ceil(LONG_AXIS, nnref_max(size, 1));
    nnref_arena arena = {.allocator = context->allocator};
    nnref_draft d = {context, &arena};

    assert_true(nnref_draft_start(&d, call, 8));
    for (size_t i = 0; i < call->n_inputs; i++) {
        nnref_tensor *input = &d.in.at[i];
        for (int32_t axis = 0; !nnref_draft_is_parameter(&d, input) && axis < input->rank; axis++)
            if (input->shape[axis] == size)
                nnref_draft_resize(&d, input, axis, size * factor);
        if (grows_lists && nnref_draft_is_parameter(&d, input) && nnref_tensor_count(input) > 0 &&
            nnref_draft_write(&d, input).data)
            nnref_tensor_set(input, 0, nnref_tensor_get(input, 0) * (double)factor);
    }
    nnref_draft_forget_shapes(&d);
    bool is_usable = nnref_draft_elements(&d) <= MOST_ELEMENTS && !nnref_draft_repair(&d, &(nnref_rule_set){0}, 0) &&
                     nnref_draft_elements(&d) <= MOST_ELEMENTS && nnref_tensor_count(&d.in.at[0]) >= LONG_AXIS;
    for (size_t i = 0; is_usable && i < call->n_inputs && i < d.in.count; i++)
        if (!nnref_draft_is_parameter(&d, &d.in.at[i]) && !nnref_same_shape(&d.in.at[i], &call->inputs[i]))
            refill(&d, &d.in.at[i], &call->inputs[i]);
    if (is_usable)
        try_case(nnref_draft_call(&d), tried);
    nnref_result_free(d.result);
    nnref_arena_free(&arena);
    return is_usable;
}

/* A range has no axis among its inputs: it gets long by a far limit. */
static void try_with_far_limit(const nnref_call *call, tally *tried)
{
    nnref_arena arena = {.allocator = context->allocator};
    nnref_draft d = {context, &arena};

    assert_true(nnref_draft_start(&d, call, 8));
    const nnref_tensor *start = nnref_tensors_find(&d.in, "start"), *delta = nnref_tensors_find(&d.in, "delta");
    if (start && delta) {
        nnref_draft_scalar(&d, "limit", start->dtype,
                           nnref_tensor_get(start, 0) + LONG_AXIS * nnref_tensor_get(delta, 0));
        nnref_draft_forget_shapes(&d);
        try_case(nnref_draft_call(&d), tried);
    }
    nnref_arena_free(&arena);
}

/* A window, or a matrix of mel weights, gets long by one scalar. */
static void try_with_great_length(const nnref_call *call, tally *tried)
{
    nnref_arena arena = {.allocator = context->allocator};
    nnref_draft d = {context, &arena};

    assert_true(nnref_draft_start(&d, call, 8));
    const char *name = nnref_tensors_find(&d.in, "sample_rate") ? "dft_length" : "size";
    const nnref_tensor *length = nnref_tensors_find(&d.in, name);
    if (length && length->rank == 0) {
        nnref_draft_scalar(&d, name, length->dtype, LONG_AXIS);
        nnref_draft_forget_shapes(&d);
        try_case(nnref_draft_call(&d), tried);
    }
    nnref_arena_free(&arena);
}

/* Packed blocks get many by the attribute that says what shape they make. */
static void try_with_great_shape(const nnref_call *call, tally *tried)
{
    nnref_arena arena = {.allocator = context->allocator};
    nnref_draft d = {context, &arena};

    assert_true(nnref_draft_start(&d, call, 8));
    if (nnref_draft_attr(&d, "shape") && nnref_draft_attr(&d, "format")) {
        nnref_draft_set_int(&d, "shape", LONG_AXIS);
        nnref_draft_forget_shapes(&d);
        if (!nnref_draft_repair(&d, &(nnref_rule_set){0}, 0))
            try_case(nnref_draft_call(&d), tried);
    }
    nnref_result_free(d.result);
    nnref_arena_free(&arena);
}

static bool has_all(const tally *tried)
{
    for (junk kind = 0; kind < KINDS; kind++)
        if (tried->of[kind] == 0)
            return false;
    return true;
}

static bool gives_floats(const nnref_sample *sample)
{
    return sample->expected && !sample->graph && sample->call->n_inputs && nnref_is_float(sample->expected[0].dtype);
}

/* False if the operator has no float result for the type. */
static bool try_operator(const nnref_op *op, nnref_dtype dtype)
{
    nnref_generator *generator = NULL;
    tally small = {0}, large = {0};
    bool any = false;

    assert_int_equal(
        nnref_generator_new(context, &(nnref_suite){sizeof(nnref_suite), op->name, 0, &dtype, 1}, &generator),
        NNREF_OK);
    for (uint64_t i = 0; i < (any ? CASES_TRIED : FIRST_CASES) && !nnref_generator_obstacle(generator); i++) {
        nnref_sample *sample = NULL;
        assert_int_equal(nnref_generate(generator, i, &sample), NNREF_OK);
        any |= gives_floats(sample);
        if (gives_floats(sample) && strcmp(sample->description, nnref_value_kind_name(NNREF_UNIFORM)) == 0) {
            const nnref_tensor *first = &sample->call->inputs[0];
            try_case(*sample->call, &small);
            try_with_far_limit(sample->call, &large);
            try_with_great_length(sample->call, &large);
            try_with_great_shape(sample->call, &large);
            for (int32_t axis = 0; axis < first->rank && !has_all(&large); axis++)
                if (!try_with_long_axes(sample->call, first->shape[axis], false, &large))
                    try_with_long_axes(sample->call, first->shape[axis], true, &large);
        }
        nnref_sample_free(sample);
        if (has_all(&small) && has_all(&large))
            break;
    }
    nnref_generator_free(generator);
    if (any && !(has_all(&small) && has_all(&large)))
        fail_msg("%s, %s: some junk was not tried at a %s size", op->name, nnref_dtype_name(dtype),
                 has_all(&small) ? "large" : "small");
    return any;
}

static void junk_fails_for_every_float_operator(void **state)
{
    static const nnref_dtype types[] = {NNREF_FP32, NNREF_FP16, NNREF_BF16, NNREF_INT8};
    const nnref_op *op = NULL;
    size_t count = 0;

    (void)state;
    for (size_t i = 0; (op = nnref_op_at(i)) != NULL; i++) {
        const char *version = nnref_op_versions(op).first ? "1.1" : "1.0.2";
        nnref_context_set_string(context, "tosa_version", version);
        nnref_context_set_string(unlimited, "tosa_version", version);
        bool tried = false;
        bool is_simulated = op->accuracy && op->accuracy->simulate; /* too slow for more than fp32 */
        for (size_t k = 0; k < (is_simulated ? 1 : NNREF_COUNT(types)); k++)
            tried |= try_operator(op, types[k]);
        count += tried;
        if (!tried)
            print_message("skipped %s, which computes no floats from inputs of its own\n", op->name);
    }
    print_message("%zu operators were tried\n", count);
    assert_true(count > 90);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(junk_fails_for_every_float_operator)};

    unlimited = nnref_context_new(NULL);
    nnref_context_set_int(unlimited, "threads", 1);
    context = nnref_context_new(unlimited);
    nnref_context_set_int(context, "max_work", MOST_WORK);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    nnref_context_free(context);
    nnref_context_free(unlimited);
    return failed;
}
