/* Single calls through the C API, with their contexts and results. Expected values are worked out in the comments. */
#include <fenv.h>
#include <math.h>
#include <pthread.h>
#include <string.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "api_support.h"

/* tosa.add of two int32 [2]. It points into itself, so it is never copied. */
typedef struct addition {
    int32_t a[2], b[2], sum[2];
    int64_t shape[1];
    nnref_tensor in[2], out;
    nnref_call call;
} addition;

enum { UNTOUCHED = -7 };

static void make_addition(addition *x)
{
    *x = (addition){{1, 2},
                    {10, 20},
                    {UNTOUCHED, UNTOUCHED},
                    {2},
                    {{"input1", NNREF_INT32, 1, x->shape, NULL, x->a, sizeof x->a},
                     {"input2", NNREF_INT32, 1, x->shape, NULL, x->b, sizeof x->b}},
                    {"output", NNREF_INT32, 1, x->shape, NULL, x->sum, sizeof x->sum},
                    {sizeof(nnref_call), "tosa.add", NO_ATTRS, x->in, 2, &x->out, 1}};
}

static void expect_run(const nnref_context *context, addition *x, nnref_status status, const char *rules)
{
    nnref_result *result;

    api_expect(nnref_run(context, &x->call, &result), &result, status, rules);
    assert_int_equal(x->sum[0], status ? UNTOUCHED : 11);
    assert_int_equal(x->sum[1], status ? UNTOUCHED : 22);
    make_addition(x);
}

static void test_a_result_owns_the_outputs(void **state)
{
    api_heap heap = {0};
    nnref_context *context = api_context(&heap);
    nnref_result *result;
    addition x;

    (void)state;
    make_addition(&x);
    x.call.op = "TOSA.Identity";
    x.call.n_inputs = 1;
    x.call.n_outputs = 0;
    assert_int_equal(nnref_run(context, &x.call, &result), NNREF_OK);
    nnref_context_free(context);
    memset(&x, 0, sizeof x);

    const nnref_tensor *output = nnref_result_output(result, 0);
    assert_int_equal(nnref_result_output_count(result), 1);
    assert_null(nnref_result_output(result, 1));
    assert_string_equal(output->name, "output");
    assert_true(output->dtype == NNREF_INT32 && output->rank == 1 && output->shape[0] == 2 && output->bytes == 8);
    assert_memory_equal(output->data, ((int32_t[]){1, 2}), 8);
    assert_true(heap.live_blocks > 0);
    nnref_result_free(result);
    assert_int_equal(heap.live_blocks, 0);
}

static void test_tensors_bind_by_name_or_place(void **state)
{
    addition x;

    (void)state;
    make_addition(&x);
    x.call.op = "tosa.sub";
    x.in[0].name = "input2";
    x.in[1].name = "input1";
    assert_int_equal(nnref_run(NULL, &x.call, NULL), NNREF_OK);
    assert_int_equal(x.sum[1], 20 - 2);
    x.in[0].name = x.in[1].name = x.out.name = NULL;
    assert_int_equal(nnref_run(NULL, &x.call, NULL), NNREF_OK);
    assert_int_equal(x.sum[1], 2 - 20);
}

static void test_a_repeated_name_forms_a_list(void **state)
{
    int32_t joined[4];
    addition x;

    (void)state;
    make_addition(&x);
    x.in[1].name = "input1";
    nnref_call call = {
        sizeof call, "tosa.concat", ATTRS(NNREF_INTS("axis", 0)), x.in, 2, TENSOR("output", NNREF_INT32, joined, 4), 1};
    assert_int_equal(nnref_run(NULL, &call, NULL), NNREF_OK);
    assert_memory_equal(joined, ((int32_t[]){1, 2, 10, 20}), sizeof joined);
}

static void test_buffers_may_be_unaligned_or_shared(void **state)
{
    _Alignas(8) unsigned char bytes[9];
    addition x;

    (void)state;
    make_addition(&x);
    x.in[0].data = x.out.data = memcpy(bytes + 1, x.a, sizeof x.a);
    assert_int_equal(nnref_run(NULL, &x.call, NULL), NNREF_OK);
    assert_memory_equal(bytes + 1, ((int32_t[]){11, 22}), 8);
}

static void test_a_finding_describes_the_fault(void **state)
{
    nnref_tensor input = {"input", NNREF_FP32, SHAPE(1, 5, 4, 1)};
    nnref_call call = {sizeof call, "tosa.max_pool2d",
                       ATTRS(NNREF_INTS("kernel", 2, 2), NNREF_INTS("stride", 2, 2), NNREF_INTS("pad", 0, 0, 0, 0)),
                       &input, 1};
    nnref_result *result;

    (void)state;
    nnref_status status = nnref_validate(NULL, &call, &result);
    const nnref_finding *finding = nnref_result_finding(result, 0);
    assert_null(nnref_result_finding(result, 1));
    assert_true(nnref_result_verdict(result) == NNREF_ERROR && finding->verdict == NNREF_ERROR);
    assert_string_equal(finding->op, "tosa.max_pool2d");
    assert_string_equal(finding->source, "TOSA 1.0.2 MAX_POOL2D");
    assert_null(finding->block);
    assert_string_equal(finding->fixes[0].edits[0].name, "pad");
    assert_memory_equal(finding->fixes[0].edits[0].values, ((int64_t[]){0, 1, 0, 0}), 32);
    api_expect(status, &result, NNREF_ILLEGAL, "window.inexact");

    input.shape = (int64_t[]){1, 6, 4, 1};
    status = nnref_validate(NULL, &call, &result);
    assert_memory_equal(nnref_result_output(result, 0)->shape, ((int64_t[]){1, 3, 2, 1}), 32);
    assert_null(nnref_result_output(result, 0)->data);
    assert_string_equal(nnref_result_profile(result, 0), "PRO-FP");
    assert_null(nnref_result_extension(result, 0));
    api_expect(status, &result, NNREF_OK, "");
}

static void test_outputs_are_untouched_unless_all_is_well(void **state)
{
    addition x;

    (void)state;
    make_addition(&x);
    x.a[1] = INT32_MAX;
    assert_int_equal(nnref_validate(NULL, &x.call, NULL), NNREF_OK);
    expect_run(NULL, &x, NNREF_ILLEGAL, "integer.overflow");
    x.call.op = "tosa.ad";
    expect_run(NULL, &x, NNREF_ILLEGAL, "op.unknown");
    x.in[1].dtype = NNREF_FP32;
    expect_run(NULL, &x, NNREF_ILLEGAL, "type.combination");
    x.out.shape = (int64_t[]){1};
    expect_run(NULL, &x, NNREF_ILLEGAL, "output.shape");
    x.call.n_inputs = 1;
    expect_run(NULL, &x, NNREF_ILLEGAL, "argument.missing");
    expect_run(NULL, &x, NNREF_OK, "");
}

static void test_misuse_is_refused(void **state)
{
    static const nnref_attr bad_attrs[] = {{NULL, NNREF_ATTR_INT},
                                           {"axis", NNREF_ATTR_INT, 1, NULL},
                                           {"axis", (nnref_attr_kind)9},
                                           {"axis", NNREF_ATTR_STRING, 1, &bad_attrs[0].name}};
    nnref_result *result;
    addition x;

    (void)state;
    api_expect(nnref_run(NULL, NULL, &result), &result, NNREF_BAD_ARGUMENT, "");
    api_expect(nnref_validate(NULL, NULL, &result), &result, NNREF_BAD_ARGUMENT, "");
    api_expect(nnref_compare(NULL, NULL, NULL, 0, &result), &result, NNREF_BAD_ARGUMENT, "");
    make_addition(&x);
#define REFUSED(change) ((change), expect_run(NULL, &x, NNREF_BAD_ARGUMENT, ""))
    REFUSED(x.call.op = NULL);
    REFUSED(x.call.inputs = NULL);
    REFUSED(x.call.outputs = NULL);
    REFUSED(x.call.n_attrs = 1);
    REFUSED(x.call.mode = 3);
    REFUSED(x.call.mode = -1);
    REFUSED(x.in[0].data = NULL);
    REFUSED(x.in[0].bytes = 7);
    REFUSED(x.in[0].shape = NULL);
    REFUSED(x.in[0].rank = -2);
    REFUSED(x.in[0].dtype = (nnref_dtype)99);
    REFUSED(x.in[0].dtype = NNREF_NO_TYPE);
    REFUSED(x.shape[0] = NNREF_UNKNOWN);
    REFUSED(x.shape[0] = INT64_MAX);
    REFUSED(x.out.bytes = 7);
    for (size_t i = 0; i < NNREF_COUNT(bad_attrs); i++)
        REFUSED((x.call.attrs = &bad_attrs[i], x.call.n_attrs = 1));
    x.in[0].rank = NNREF_MAX_RANK + 1;
    expect_run(NULL, &x, NNREF_LIMIT, "");
}

static void test_a_null_result_reads_as_no_memory(void **state)
{
    (void)state;
    assert_int_equal(nnref_result_status(NULL), NNREF_NO_MEMORY);
    assert_int_not_equal(nnref_result_verdict(NULL), NNREF_VALID);
    assert_string_equal(nnref_result_message(NULL), "out of memory");
    assert_int_equal(nnref_result_finding_count(NULL) + nnref_result_output_count(NULL), 0);
    assert_true(!nnref_result_finding(NULL, 0) && !nnref_result_output(NULL, 0) && !nnref_result_profile(NULL, 0));
    assert_true(!nnref_result_extension(NULL, 0) && !nnref_result_comparison(NULL, 0) &&
                !nnref_result_warning(NULL, 0));
    nnref_result_free(NULL);
}

static void test_a_struct_may_be_newer_but_not_smaller(void **state)
{
    struct {
        nnref_call call;
        int64_t later;
    } newer;
    addition x;

    (void)state;
    make_addition(&x);
    newer.call = x.call;
    newer.call.size = sizeof newer;
    newer.later = 1;
    assert_int_equal(nnref_run(NULL, &newer.call, NULL), NNREF_BAD_ARGUMENT);
    newer.later = 0;
    assert_int_equal(nnref_run(NULL, &newer.call, NULL), NNREF_OK);
    make_addition(&x);
    REFUSED(x.call.size = 0);
    REFUSED(x.call.size = offsetof(nnref_call, mode));
    REFUSED(x.call.size = SIZE_MAX);
}

static void test_options(void **state)
{
    nnref_context *context = nnref_context_new(NULL);

    (void)state;
    assert_int_equal(nnref_context_get_int(NULL, "max_work"), INT64_C(10000000000000));
    assert_int_equal(nnref_context_get_int(NULL, "max_iterations"), 1000000);
    assert_true(nnref_context_get_int(NULL, "max_memory") > 1 << 20);
    assert_int_equal(nnref_context_get_int(context, "colour"), -1);
    assert_int_equal(nnref_context_set_int(context, "threads", 1024), NNREF_OK);
    assert_int_equal(nnref_context_set_int(context, "threads", 1025), NNREF_BAD_ARGUMENT);
    assert_int_equal(nnref_context_set_int(context, "threads", -1), NNREF_BAD_ARGUMENT);
    assert_int_equal(nnref_context_set_int(context, NULL, 1), NNREF_BAD_ARGUMENT);
    assert_int_equal(nnref_context_set_int(NULL, "threads", 1), NNREF_BAD_ARGUMENT);
    assert_int_equal(nnref_context_set_string(context, "level", "4K"), NNREF_BAD_ARGUMENT);
    assert_int_equal(nnref_context_set_string(context, "profiles", "EXT-BF16"), NNREF_BAD_ARGUMENT);
    assert_int_equal(nnref_context_set_string(context, "Level", "NONE"), NNREF_OK);

    nnref_context *copy = nnref_context_new(context);
    nnref_context_free(context);
    assert_int_equal(nnref_context_get_int(copy, "threads"), 1024);
    nnref_context_free(copy);
    nnref_context_free(NULL);
}

static void test_profiles_and_extensions(void **state)
{
    nnref_context *context = nnref_context_new(NULL);
    nnref_call call = {sizeof call, "tosa.abs", NO_ATTRS, &(nnref_tensor){NULL, NNREF_BF16, SHAPE(2)}, 1};
    nnref_result *result;

    (void)state;
    nnref_context_set_string(context, "extensions", "none");
    api_expect(nnref_validate(context, &call, &result), &result, NNREF_ILLEGAL, "extension.missing");
    nnref_context_set_string(context, "extensions", "int16,tosa-ext-bf16");
    api_expect(nnref_validate(context, &call, &result), &result, NNREF_OK, "");
    nnref_context_set_string(context, "profiles", "PRO-INT");
    call.inputs = &(nnref_tensor){NULL, NNREF_FP32, SHAPE(2)};
    api_expect(nnref_validate(context, &call, &result), &result, NNREF_ILLEGAL, "profile.missing");
    nnref_context_free(context);
}

static void test_limits(void **state)
{
    api_heap heap = {0};
    nnref_context *context = api_context(&heap);
    addition x;

    (void)state;
    make_addition(&x);
    nnref_context_set_int(context, "max_memory", sizeof x.sum - 1);
    expect_run(context, &x, NNREF_LIMIT, "");
    nnref_context_set_int(context, "max_memory", sizeof x.sum);
    expect_run(context, &x, NNREF_OK, "");
    nnref_context_set_int(context, "max_work", 1);
    expect_run(context, &x, NNREF_LIMIT, "");
    assert_int_equal(nnref_validate(context, &x.call, NULL), NNREF_OK);

    /* An output of 1 GiB is refused before it is allocated. */
    static int32_t row[1 << 14];
    nnref_tensor in[] = {NNREF_TENSOR(NULL, NNREF_INT32, row, 1, 1 << 14),
                         NNREF_TENSOR(NULL, NNREF_INT32, row, 1 << 14, 1)};
    nnref_context_set_int(context, "max_work", INT64_MAX);
    nnref_context_set_int(context, "max_memory", 1 << 29);
    assert_int_equal(nnref_run(context, &(nnref_call){sizeof(nnref_call), "tosa.add", NO_ATTRS, in, 2}, NULL),
                     NNREF_LIMIT);
    assert_true(heap.peak_bytes < 1 << 20);
    assert_int_equal(heap.live_blocks, 0);
    nnref_context_free(context);
}

enum { SIDE = 64, ELEMENTS = SIDE * SIDE };

/* A product that is large enough for threads, and so small in value that every term is subnormal. */
static nnref_status multiply(const nnref_context *context, const float *a, uint32_t *product)
{
    const int64_t shape[] = {1, SIDE, SIDE};
    nnref_tensor in = {NULL, NNREF_FP32, 3, shape, NULL, (void *)a, ELEMENTS * sizeof *a}, out = in;

    out.data = product;
    return nnref_run(context,
                     &(nnref_call){sizeof(nnref_call), "tosa.matmul", NO_ATTRS, (nnref_tensor[]){in, in}, 2, &out, 1},
                     NULL);
}

static void make_product(float *a, uint32_t *expected)
{
    assert_true(nnref_tensor_fill_random(
        &(nnref_tensor){"a", NNREF_FP32, SHAPE(ELEMENTS), NULL, a, ELEMENTS * sizeof *a}, 1, -0x1p-65, 0x1p-65));
    for (size_t i = 0; i < ELEMENTS; i++) {
        float sum = 0;
        for (size_t k = 0; k < SIDE; k++)
            sum += a[i / SIDE * SIDE + k] * a[k * SIDE + i % SIDE];
        memcpy(&expected[i], &sum, sizeof sum);
    }
}

/* Flush-to-zero and denormals-are-zero, where this test knows how to set them. */
static unsigned swap_flushing(unsigned bits)
{
#ifdef __SSE__
    unsigned before = _mm_getcsr();
    _mm_setcsr((before & ~0x8040U) | bits);
    return before & 0x8040U;
#else
    static unsigned pretended;
    unsigned before = pretended;
    pretended = bits;
    return before;
#endif
}

static void test_the_callers_float_environment_is_ignored_and_kept(void **state)
{
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    static float a[ELEMENTS];
    static uint32_t expected[ELEMENTS], product[ELEMENTS];
    nnref_context *context = nnref_context_new(NULL);

    (void)state;
    make_product(a, expected);
    for (int i = 0; i < 16; i++) {
        nnref_context_set_int(context, "threads", i & 4 ? 1 : 3);
        nnref_context_set_int(context, "plain", i / 8);
        feclearexcept(FE_ALL_EXCEPT);
        fesetround(modes[i % 4]);
        swap_flushing(0x8040);
        nnref_status status = multiply(context, a, product);
        int mode = fegetround(), raised = fetestexcept(FE_ALL_EXCEPT);
        unsigned flushing = swap_flushing(0);
        fesetround(FE_TONEAREST);
        assert_true(status == NNREF_OK && mode == modes[i % 4] && flushing == 0x8040 && !raised);
        assert_memory_equal(product, expected, sizeof product);
    }
    nnref_context_free(context);
}

static void test_elements_ignore_the_float_environment(void **state)
{
    uint32_t bits[] = {1, 0};
    double doubles[3], expected[3];
    const nnref_tensor *singles = TENSOR("x", NNREF_FP32, bits, 2);

    (void)state;
    nnref_tensor_fill_random(TENSOR("x", NNREF_FP64, expected, 3), 5, 0.1, 0.7);
    fesetround(FE_UPWARD);
    swap_flushing(0x8040);
    double least = nnref_tensor_get(singles, 0);
    nnref_tensor_set(singles, 1, 0x1.4p-148); /* two and a half times the least subnormal */
    nnref_tensor_fill_random(TENSOR("x", NNREF_FP64, doubles, 3), 5, 0.1, 0.7);
    swap_flushing(0);
    fesetround(FE_TONEAREST);
    assert_true(least == 0x1p-149);
    assert_int_equal(bits[1], 2);
    assert_memory_equal(doubles, expected, sizeof doubles);
}

typedef struct worker {
    pthread_t thread;
    const nnref_context *context;
    const float *a;
    uint32_t product[ELEMENTS];
} worker;

static void *work(void *user)
{
    worker *w = user;

    return multiply(w->context, w->a, w->product) == NNREF_OK ? w : NULL;
}

static void test_threads_may_share_a_context(void **state)
{
    static float a[ELEMENTS];
    static uint32_t expected[ELEMENTS];
    static worker workers[4];
    nnref_context *context = nnref_context_new(NULL);

    (void)state;
    make_product(a, expected);
    for (worker *w = workers; w < workers + NNREF_COUNT(workers); w++) {
        *w = (worker){.context = context, .a = a};
        assert_int_equal(pthread_create(&w->thread, NULL, work, w), 0);
    }
    for (worker *w = workers; w < workers + NNREF_COUNT(workers); w++) {
        void *succeeded = NULL;
        pthread_join(w->thread, &succeeded);
        assert_non_null(succeeded);
        assert_memory_equal(w->product, expected, sizeof expected);
    }
    nnref_context_free(context);
}

typedef struct listener {
    pthread_t caller;
    int calls, cancel_at;
    double done, total;
} listener;

static bool listen(void *user, double done, double total)
{
    listener *l = user;

    assert_true(pthread_equal(l->caller, pthread_self()));
    assert_true(l->done <= done && done <= total);
    l->done = done;
    l->total = total;
    return ++l->calls != l->cancel_at;
}

static void test_progress_and_cancellation(void **state)
{
    static float a[ELEMENTS];
    static uint32_t expected[ELEMENTS], product[ELEMENTS], zeros[ELEMENTS];
    api_heap heap = {0};
    nnref_context *context = api_context(&heap);
    listener l = {pthread_self()};

    (void)state;
    make_product(a, expected);
    nnref_context_set_progress(context, listen, &l);
    assert_int_equal(multiply(context, a, product), NNREF_OK);
    assert_true(l.total >= ELEMENTS * SIDE && l.done > 0.99 * l.total);
    memset(product, 0, sizeof product);
    for (int turn = l.calls; turn > 0; turn--) {
        l = (listener){pthread_self(), .cancel_at = turn};
        assert_int_equal(multiply(context, a, product), NNREF_CANCELLED);
        assert_int_equal(l.calls, turn);
        assert_memory_equal(product, zeros, sizeof product);
        assert_int_equal(heap.live_blocks, 0);
    }
    l = (listener){pthread_self(), .cancel_at = 1};
    nnref_context_set_progress(context, NULL, NULL);
    nnref_context_set_allocator(context, NULL, NULL, NULL);
    heap.requests = 0;
    assert_int_equal(multiply(context, a, product), NNREF_OK);
    assert_int_equal(heap.requests, 0);
    nnref_context_free(context);
}

/* SplitMix64's output number `index`, from its closed form. */
static uint64_t splitmix64(uint64_t seed, uint64_t index)
{
    uint64_t x = seed + (index + 1) * UINT64_C(11400714819323198485);

    x ^= x / (UINT64_C(1) << 30);
    x *= UINT64_C(13787848793156543929);
    x ^= x / (UINT64_C(1) << 27);
    x *= UINT64_C(10723151780598845931);
    return x ^ x / (UINT64_C(1) << 31);
}

/* The formulas are those of docs/reference/case-files.md. */
static void test_random_values_are_fixed(void **state)
{
    static const uint64_t seeds[] = {0, 1234567, UINT64_MAX};
    int8_t bytes[50];
    int64_t longs[50];
    float singles[50];

    (void)state;
    assert_int_equal(splitmix64(1234567, 0), UINT64_C(6457827717110365317)); /* the generator's published check */
    assert_int_equal(splitmix64(1234567, 1), UINT64_C(3203168211198807973));
    for (size_t s = 0; s < NNREF_COUNT(seeds); s++) {
        assert_true(nnref_tensor_fill_random(TENSOR("x", NNREF_INT8, bytes, 5, 10), seeds[s], -3.5, 100));
        assert_true(nnref_tensor_fill_random(TENSOR("x", NNREF_INT48, longs, 50), seeds[s], -0x1p47, 0x1p47 - 1));
        assert_true(nnref_tensor_fill_random(TENSOR("x", NNREF_FP32, singles, 50), seeds[s], -2, 5));
        for (size_t i = 0; i < 50; i++) {
            uint64_t z = splitmix64(seeds[s], i);
            double u = ldexp((double)(z >> 11), -53);
            assert_true(bytes[i] == (int)(z % 104) - 3);
            assert_true(longs[i] == (int64_t)(z % (UINT64_C(1) << 48)) - (INT64_C(1) << 47));
            assert_true(singles[i] == (float)(-2 * (1 - u) + 5 * u));
        }
    }
}

static void test_values_outside_a_type_are_not_stored(void **state)
{
    int8_t byte[] = {42};
    const nnref_tensor *int8 = TENSOR("x", NNREF_INT8, byte, 1), *fp8 = TENSOR("x", NNREF_FP8E4M3, byte, 1);

    (void)state;
    assert_false(nnref_tensor_set(int8, 0, 128) || nnref_tensor_set(int8, 0, 0.5) || nnref_tensor_set(int8, 0, NAN));
    assert_false(nnref_tensor_set_int(int8, 0, -129) || nnref_tensor_set_int(TENSOR("x", NNREF_INT4, byte, 1), 0, 8));
    assert_false(nnref_tensor_fill_random(int8, 0, 0, 128) || nnref_tensor_fill_random(int8, 0, 0.2, 0.8));
    assert_false(nnref_tensor_fill_random(fp8, 0, 0, 500) || nnref_tensor_fill_random(fp8, 0, 0, NAN));
    assert_false(nnref_tensor_fill_random(fp8, 0, 1, 0));
    assert_int_equal(byte[0], 42);
    assert_true(nnref_tensor_set(int8, 0, -128) && nnref_tensor_get_int(int8, 0) == -128);
}

static void test_types_and_counts(void **state)
{
    (void)state;
    for (nnref_dtype dtype = NNREF_BOOL; dtype <= NNREF_SHAPE; dtype++) {
        assert_int_equal(nnref_dtype_from_name(nnref_dtype_name(dtype)), dtype);
        assert_int_equal(nnref_dtype_is_float(dtype), dtype >= NNREF_FP8E4M3 && dtype <= NNREF_FP64);
    }
    assert_int_equal(nnref_dtype_from_name("Float32"), NNREF_FP32);
    assert_true(!nnref_dtype_from_name("fp128") && !nnref_dtype_from_name(NULL) && !nnref_dtype_name((nnref_dtype)99));
    assert_true(nnref_dtype_size(NNREF_INT4) == 1 && nnref_dtype_size(NNREF_INT48) == 8);
    assert_int_equal(nnref_tensor_count(&(nnref_tensor){"x", NNREF_FP32, 0}), 1);
    assert_int_equal(nnref_tensor_count(&(nnref_tensor){"x", NNREF_FP32, SHAPE(3, 0)}), 0);
    assert_int_equal(nnref_tensor_count(&(nnref_tensor){"x", NNREF_FP32, SHAPE(3, NNREF_UNKNOWN)}), -1);
    assert_int_equal(nnref_tensor_count(&(nnref_tensor){"x", NNREF_FP32, SHAPE(INT64_C(1) << 31, 1 << 30)}), -1);
    assert_string_equal(nnref_version(), NNREF_VERSION);
    assert_string_equal(nnref_status_name(NNREF_NO_MEMORY), "no memory");
    assert_null(nnref_verdict_name((nnref_verdict)5));
}

static void test_the_tables_are_whole(void **state)
{
    size_t tosa = 0;

    (void)state;
    for (size_t i = 0; nnref_op_at(i); i++) {
        const nnref_op *op = nnref_op_at(i);
        nnref_argument argument = {sizeof argument};
        nnref_role last = NNREF_ROLE_INPUT;
        assert_ptr_equal(nnref_op_find(nnref_op_name(op)), op);
        assert_true(*nnref_op_summary(op) && *nnref_op_accuracy(op));
        for (size_t k = 0; nnref_op_argument(op, k, &argument); k++) {
            assert_true(*argument.name && *argument.type && argument.role >= last);
            assert_int_equal(argument.choices != NULL,
                             strcmp(argument.type, "enum") == 0 || strcmp(argument.type, "enums") == 0);
            last = argument.role;
        }
        tosa += strncmp(nnref_op_name(op), "tosa.", 5) == 0 && !nnref_op_versions(op).first;
    }
    assert_int_equal(tosa, 75);
    assert_non_null(nnref_rule_at(0));
    for (size_t i = 0; nnref_rule_at(i); i++) {
        const nnref_rule *rule = nnref_rule_at(i);
        assert_ptr_equal(nnref_rule_find(rule->id), rule);
        assert_true(*rule->source && *rule->summary);
        assert_int_equal(rule->verdict == NNREF_VALID, strcmp(rule->id, "version.carry") == 0); /* the one note */
    }
    assert_true(!nnref_op_find("conv9d") && !nnref_op_find(NULL) && !nnref_rule_find("no.such"));
}

static void test_an_operator_describes_itself(void **state)
{
    static const char *const names[] = {"input",  "weight",   "bias",     "input_zp",    "weight_zp", "pad",
                                        "stride", "dilation", "acc_type", "local_bound", "output"};
    const nnref_op *op = nnref_op_nearest("tosa.conv_2d");
    nnref_argument argument = {sizeof argument};

    (void)state;
    assert_string_equal(nnref_op_name(op), "tosa.conv2d");
    for (size_t i = 0; i < NNREF_COUNT(names); i++) {
        assert_true(nnref_op_argument(op, i, &argument));
        assert_string_equal(argument.name, names[i]);
    }
    assert_true(argument.role == NNREF_ROLE_OUTPUT && argument.min_rank == 4 && argument.max_rank == 4);
    assert_false(nnref_op_argument(op, NNREF_COUNT(names), &argument));
    assert_false(nnref_op_argument(op, 0, &(nnref_argument){0}));
    assert_string_equal(nnref_op_type_column(op, 0), "in_t");
    assert_int_equal(nnref_op_type(op, 0, 0), NNREF_INT8);
    assert_string_equal(nnref_op_type_needs(op, 0, 0), "PRO-INT");
    assert_true(!nnref_op_type(op, 999, 0) && !nnref_op_type(op, 0, 999) && !nnref_op_type_column(op, 999));
    assert_null(nnref_op_type_needs(op, 999, 0));
    assert_int_equal(nnref_level_limit("8K", "MAX_KERNEL"), 8192);
    assert_int_equal(nnref_level_limit("8K", "MAX_COLOUR"), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_result_owns_the_outputs),
        cmocka_unit_test(test_tensors_bind_by_name_or_place),
        cmocka_unit_test(test_a_repeated_name_forms_a_list),
        cmocka_unit_test(test_buffers_may_be_unaligned_or_shared),
        cmocka_unit_test(test_a_finding_describes_the_fault),
        cmocka_unit_test(test_outputs_are_untouched_unless_all_is_well),
        cmocka_unit_test(test_misuse_is_refused),
        cmocka_unit_test(test_a_null_result_reads_as_no_memory),
        cmocka_unit_test(test_a_struct_may_be_newer_but_not_smaller),
        cmocka_unit_test(test_options),
        cmocka_unit_test(test_profiles_and_extensions),
        cmocka_unit_test(test_limits),
        cmocka_unit_test(test_the_callers_float_environment_is_ignored_and_kept),
        cmocka_unit_test(test_elements_ignore_the_float_environment),
        cmocka_unit_test(test_threads_may_share_a_context),
        cmocka_unit_test(test_progress_and_cancellation),
        cmocka_unit_test(test_random_values_are_fixed),
        cmocka_unit_test(test_values_outside_a_type_are_not_stored),
        cmocka_unit_test(test_types_and_counts),
        cmocka_unit_test(test_the_tables_are_whole),
        cmocka_unit_test(test_an_operator_describes_itself),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
