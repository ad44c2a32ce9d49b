#include "tuned_support.h"
#include "ops/op.h"

#include <stdlib.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "core/tensor.h"
#include "reference/quantized.h"
#include "tuned/select.h"

enum { GUARD = 67, FILL = 0xa5 };

static uint64_t next(trial *t)
{
    t->state = t->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (t->state ^ t->state >> 29) * UINT64_C(0x9e3779b97f4a7c15);
}

trial trial_begin(uint64_t seed)
{
    trial t = {seed, seed};

    t.special = trial_one_in(&t, 3);
    t.large = trial_one_in(&t, 60);
    return t;
}

void trial_end(trial *t)
{
    while (t->n_blocks)
        free(t->blocks[--t->n_blocks]);
}

int64_t trial_between(trial *t, int64_t low, int64_t high)
{
    return low + (int64_t)((next(t) >> 8) % (uint64_t)(high - low + 1));
}

bool trial_one_in(trial *t, int64_t n)
{
    return trial_between(t, 1, n) == 1;
}

static char *new_block(trial *t, size_t bytes)
{
    assert_true(t->n_blocks < NNREF_COUNT(t->blocks));
    t->blocks[t->n_blocks] = malloc(bytes);
    assert_non_null(t->blocks[t->n_blocks]);
    return t->blocks[t->n_blocks++];
}

static void set_float(trial *t, const nnref_view *view, int64_t i, bool special)
{
    double least = nnref_normal_min(view->dtype), greatest = nnref_normal_max(view->dtype);
    double values[] = {0, 0, INFINITY, least, least / 4, greatest, sqrt(least) / 8, sqrt(greatest), 1, 0.5, 2.5};
    double value = ldexp((double)trial_between(t, 1, INT64_C(1) << 53), (int)trial_between(t, -56, -50));
    size_t size = nnref_dtypes[view->dtype].size;

    if (special)
        value = values[trial_between(t, 0, NNREF_COUNT(values) - 1)];
    nnref_store(view, i, nnref_real(trial_one_in(t, 2) ? value : -value));
    if (special && trial_one_in(t, 4)) /* any bits, or a NaN that is not the canonical one */
        nnref_store_bits(view->data, size, i, trial_one_in(t, 2) ? next(t) >> (64 - 8 * size) : UINT64_MAX);
}

static void set_integer(trial *t, const nnref_view *view, int64_t i, int64_t most, bool special)
{
    const nnref_format *traits = &nnref_dtypes[view->dtype];
    int64_t value = trial_between(t, nnref_max(traits->min, -most), nnref_min(traits->max, most));

    if (special)
        value = view->dtype == NNREF_BOOL ? 0x82 : TRIAL_PICK(t, traits->min, traits->max, 0);
    nnref_store(view, i, nnref_int(value));
}

nnref_view trial_input(trial *t, nnref_dtype dtype, int64_t count, int64_t most)
{
    nnref_view view = {dtype, .count = count};
    int64_t rarity = TRIAL_PICK(t, 1, 8, count + 1, count + 1);

    view.data = new_block(t, nnref_view_bytes(&view) + 1) + 1;
    for (int64_t i = 0; i < count; i++)
        if (nnref_is_float(dtype))
            set_float(t, &view, i, t->special && trial_one_in(t, rarity));
        else
            set_integer(t, &view, i, most, t->special && trial_one_in(t, rarity));
    return view;
}

nnref_view trial_output(trial *t, nnref_dtype dtype, int64_t count)
{
    nnref_view view = {dtype, .count = count};

    view.data = new_block(t, nnref_view_bytes(&view) + 2 * (size_t)GUARD) + GUARD;
    return view;
}

nnref_axis trial_axis(trial *t, int64_t most, bool transposed)
{
    nnref_axis axis = NNREF_UNIT_AXIS;

    if (most == 1)
        return axis;
    axis.in = trial_between(t, 1, most);
    axis.kernel = TRIAL_PICK(t, 1, 1, 2, 3, 3, 5);
    axis.stride = TRIAL_PICK(t, 1, 1, 1, 2, 3);
    axis.dilation = TRIAL_PICK(t, 1, 1, 1, 2, 3) * (transposed ? -1 : 1);
    axis.spread = transposed ? trial_between(t, 1, 4) : 1;
    axis.pad = trial_between(t, transposed ? -2 : 0, 3);
    axis.out = nnref_max(1, axis.in * axis.spread / axis.stride + trial_between(t, -2, 2));
    return axis;
}

void trial_requantize(const nnref_args *x, const nnref_requantizer *r)
{
    for (int64_t i = 0; i < r->sums.count; i++) {
        int64_t sum = nnref_load(&r->sums, i).i;
        double multiplier = r->multipliers[i / r->stride % r->channels];
        nnref_store_quantized(
            x, 0, i, 0, r->in_fp64 ? round((double)sum * multiplier) : nnref_requantize(sum, multiplier, r->rounding));
    }
}

#ifdef __SSE__
enum { FLUSHING = 0x8040 }; /* of results and of operands */
#endif

static void disturb_environment(void)
{
    fesetround(FE_UPWARD);
#ifdef __SSE__
    _mm_setcsr(_mm_getcsr() | FLUSHING);
#endif
}

static void expect_disturbed_environment(void)
{
    bool kept = fegetround() == FE_UPWARD;

#ifdef __SSE__
    kept = kept && (_mm_getcsr() & FLUSHING) == FLUSHING;
#endif
    fesetenv(FE_DFL_ENV);
    assert_true(kept);
}

/* True if the kernel took the work and ended well. */
static bool run_once(nnref_context *context, nnref_args x, const nnref_view *output, trial_fn *run, const void *subject)
{
    nnref_job job;

    memset((char *)output->data - GUARD, FILL, nnref_view_bytes(output) + 2 * (size_t)GUARD);
    if (!context->plain)
        disturb_environment();
    assert_int_equal(nnref_job_begin(&job, context, &nnref_all_tables), NNREF_OK);
    x.job = &job;
    x.tuned = nnref_tuned_select(context);
    bool taken = run(&x, subject);
    nnref_job_tidy(&job);
    nnref_status status = nnref_job_end(&job, NULL);
    if (!context->plain)
        expect_disturbed_environment();
    assert_true(status == NNREF_OK || (!x.tuned && status == NNREF_ILLEGAL));
    return taken && status == NNREF_OK;
}

static void expect_bits(const trial *t, const nnref_context *context, const nnref_view *output, const char *expected)
{
    const char *actual = (const char *)output->data - GUARD;

    for (size_t i = 0; i < nnref_view_bytes(output) + 2 * (size_t)GUARD; i++)
        if (actual[i] != expected[i])
            fail_msg("seed %" PRIu64 ", level %" PRId64 ", %" PRId64
                     " threads: byte %td of %s output is %02x, not %02x",
                     t->seed, context->cpu_level, context->threads, (ptrdiff_t)i - GUARD,
                     nnref_dtype_name(output->dtype), actual[i] & 0xff, expected[i] & 0xff);
}

/* Bochs 2.7 does not round ties to even in VCVTPS2PH. */
static bool can_compare(nnref_dtype dtype)
{
#ifdef TRIAL_UNDER_BOCHS
    return dtype != NNREF_FP16;
#else
    (void)dtype;
    return true;
#endif
}

bool trial_same_results(const nnref_result *first, const nnref_result *again)
{
    bool same = nnref_result_status(first) == nnref_result_status(again) && first->needs == again->needs &&
                strcmp(nnref_result_message(first), nnref_result_message(again)) == 0 &&
                first->n_warnings == again->n_warnings && first->n_outputs == again->n_outputs;

    for (size_t i = 0; same && !nnref_result_status(first) && i < first->n_outputs; i++) {
        const nnref_tensor *a = nnref_result_output(first, i), *b = nnref_result_output(again, i);
        same = strcmp(a->name, b->name) == 0 && a->dtype == b->dtype && nnref_same_shape(a, b) &&
               (!a->bytes || !can_compare(a->dtype) || memcmp(a->data, b->data, a->bytes) == 0);
    }
    return same;
}

void trial_agree(trial *t, nnref_args x, const nnref_view *output, trial_fn *run, const void *subject,
                 trial_counts *counts)
{
    static const int threads[] = {1, 2, 5};
    size_t bytes = nnref_view_bytes(output) + 2 * (size_t)GUARD;
    char *expected = new_block(t, bytes);
    nnref_context *context = nnref_context_new(NULL);
    bool taken = true;
    size_t levels = 1;

    while (nnref_cpu_level_name((int64_t)levels))
        levels++;
    nnref_context_set_int(context, "plain", 1);
    nnref_context_set_int(context, "threads", 1);
    bool legal = run_once(context, x, output, run, subject);
    memcpy(expected, (char *)output->data - GUARD, bytes);
    nnref_context_set_int(context, "plain", 0);
    /* Under an emulator, only the two highest levels run, on one thread. */
    size_t runs = TRIAL_DIVISOR > 1 ? levels : levels * NNREF_COUNT(threads);
    for (size_t i = TRIAL_DIVISOR > 1 && levels > 2 ? levels - 2 : 0; i < runs; i++) {
        assert_int_equal(nnref_context_set_int(context, "cpu_level", (int64_t)(i % levels)), NNREF_OK);
        nnref_context_set_int(context, "threads", threads[i / levels]);
        if (!run_once(context, x, output, run, subject))
            taken = false;
        else if (legal && can_compare(output->dtype))
            expect_bits(t, context, output, expected);
        else if (!legal)
            fail_msg("seed %" PRIu64 ": the tuned kernel missed a fault", t->seed);
    }
    counts->taken += taken;
    counts->faulty += !legal;
    counts->declined += legal && !taken;
    nnref_context_free(context);
    trial_end(t);
}
