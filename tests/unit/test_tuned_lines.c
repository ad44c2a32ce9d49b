/* The tuned pools, reductions, normalizations, Fourier transforms and copies against the plain ones. */
#include "core/tensor.h"
#include "families/norm.h"
#include "families/reduce.h"
#include "families/transform.h"
#include "families/window.h"
#include "reference/layout.h"
#include "tuned_support.h"

typedef struct types {
    nnref_dtype data, acc;
} types;

static const types rows[] = {{NNREF_FP32, NNREF_FP32},   {NNREF_FP64, NNREF_FP64},    {NNREF_FP16, NNREF_FP16},
                             {NNREF_FP16, NNREF_FP32},   {NNREF_BF16, NNREF_FP32},    {NNREF_INT8, NNREF_INT32},
                             {NNREF_UINT8, NNREF_INT32}, {NNREF_FP8E4M3, NNREF_FP16}, {NNREF_FP8E5M2, NNREF_FP16},
                             {NNREF_INT16, NNREF_INT32}};

static bool pool(const nnref_args *x, const void *subject)
{
    return x->tuned ? x->tuned->pool(x, subject) : nnref_pool_windows(x, subject) == NNREF_OK;
}

/* Every window of a pool meets the input. */
static nnref_axis pool_axis(trial *t, int64_t most)
{
    for (;;) {
        nnref_axis axis = trial_axis(t, most, false);
        int64_t out = 0;
        while (out < axis.out && nnref_taps_at(&axis, out).count)
            out++;
        if (out == axis.out)
            return axis;
    }
}

static nnref_layout layout(bool channels_last, int64_t channels, int64_t d, int64_t h, int64_t w)
{
    return channels_last ? nnref_channels_last(1, channels, d, h, w)
                         : (nnref_layout){channels * d * h * w, 0, d * h * w, {h * w, w, 1}};
}

static void every_pool(void **state)
{
    trial_counts counts = {0};

    (void)state;
    for (uint64_t seed = 0; seed < TRIAL_COUNT(60) * NNREF_COUNT(rows); seed++) {
        trial t = trial_begin(seed);
        const types *row = &rows[seed % NNREF_COUNT(rows)];
        const nnref_format *traits = &nnref_dtypes[row->data];
        bool last = !trial_one_in(&t, 3);
        nnref_pool p = {.kind = trial_one_in(&t, 2) ? NNREF_POOL_MAX : NNREF_POOL_AVERAGE,
                        .batch = trial_between(&t, 1, 2),
                        .channels = TRIAL_PICK(&t, 1, 3, 8, 21, 64, seed % 5 ? 16 : 530),
                        .acc_t = row->acc,
                        .nan_mode = (int)trial_between(&t, 0, 1)};
        for (int i = 0; i < NNREF_AXES; i++)
            p.axis[i] = pool_axis(&t, i ? INT64_C(4) * i : TRIAL_PICK(&t, 1, 1, 2));
        p.input_at = layout(last, p.channels, p.axis[0].in, p.axis[1].in, p.axis[2].in);
        p.output_at = layout(last, p.channels, p.axis[0].out, p.axis[1].out, p.axis[2].out);
        p.input = trial_input(&t, row->data, p.batch * p.input_at.batch, INT16_MAX);
        p.output = trial_output(&t, row->data, p.batch * p.output_at.batch);
        p.input_zp = trial_between(&t, traits->min, traits->max);
        p.output_zp = trial_between(&t, traits->min, traits->max);
        trial_agree(&t, (nnref_args){0}, &p.output, pool, &p, &counts);
    }
    assert_int_equal(counts.declined + counts.faulty, 0);
}

typedef struct line_op {
    nnref_kernel *plain;
    nnref_function function; /* NNREF_FN_OTHER for a softmax */
    nnref_dtype types[8];
} line_op;

#define FLOATS NNREF_FP16, NNREF_BF16, NNREF_FP32, NNREF_FP64

static const line_op line_ops[] = {
    {nnref_plain_reduce, NNREF_FN_AND, {NNREF_BOOL}},
    {nnref_plain_reduce, NNREF_FN_OR, {NNREF_BOOL}},
    {nnref_plain_reduce, NNREF_FN_MAXIMUM, {FLOATS, NNREF_INT8, NNREF_INT16, NNREF_INT32}},
    {nnref_plain_reduce, NNREF_FN_MINIMUM, {FLOATS, NNREF_INT8, NNREF_INT16, NNREF_INT32}},
    {nnref_plain_reduce, NNREF_FN_MUL, {FLOATS}},
    {nnref_plain_reduce, NNREF_FN_ADD, {FLOATS, NNREF_INT32}},
    {nnref_plain_softmax, NNREF_FN_OTHER, {FLOATS}},
    {nnref_plain_log_softmax, NNREF_FN_OTHER, {FLOATS}},
};

static bool along_lines(const nnref_args *x, const void *subject)
{
    const line_op *op = subject;
    const nnref_softmax_attrs *softmax = x->attrs;
    const nnref_reduce_attrs *a = x->attrs;
    nnref_split split = nnref_split_at(&x->in[0], op->function == NNREF_FN_OTHER ? softmax->axis : a->axis);

    if (!x->tuned)
        return op->plain(x) == NNREF_OK;
    if (op->function == NNREF_FN_OTHER)
        return x->tuned->softmax(x, &split, softmax->beta, op->plain == nnref_plain_log_softmax);
    return x->tuned->reduce(x, &split, op->function, a->nan_mode);
}

static void try_lines(uint64_t seed, const line_op *op, nnref_dtype dtype, trial_counts *counts)
{
    trial t = trial_begin(seed);
    int64_t shape[] = {TRIAL_PICK(&t, 1, 2, 9, 40), TRIAL_PICK(&t, 1, 2, 5, 33), TRIAL_PICK(&t, 1, 1, 3, 16, 21)};
    nnref_softmax_attrs softmax = {trial_between(&t, 0, 2), (double)trial_between(&t, -2, 4) / 2};
    nnref_reduce_attrs a = {softmax.axis, (int)trial_between(&t, 0, 1)};
    a.reduced[a.axis] = true;
    shape[0] = t.large ? TRIAL_LARGE / shape[1] / shape[2] : shape[0];
    nnref_view in = trial_input(&t, dtype, shape[0] * shape[1] * shape[2], 1 << 24);
    nnref_view out = trial_output(&t, dtype, in.count / (op->function == NNREF_FN_OTHER ? 1 : shape[a.axis]));

    in.rank = 3;
    in.shape = shape;
    nnref_dtype acc_t = dtype == NNREF_BF16 || (dtype == NNREF_FP16 && trial_one_in(&t, 2)) ? NNREF_FP32 : dtype;
    trial_agree(&t,
                (nnref_args){.attrs = op->function == NNREF_FN_OTHER ? (void *)&softmax : &a,
                             .function = op->function,
                             .in = &in,
                             .out = &out,
                             .in_t = dtype,
                             .out_t = dtype,
                             .acc_t = acc_t},
                &out, along_lines, op, counts);
}

static void every_reduction_and_softmax(void **state)
{
    trial_counts counts = {0};
    uint64_t seed = 0;

    (void)state;
    for (const line_op *op = line_ops; op < line_ops + NNREF_COUNT(line_ops); op++)
        for (const nnref_dtype *dtype = op->types; *dtype; dtype++)
            for (int i = 0; i < TRIAL_COUNT(30); i++)
                try_lines(seed++, op, *dtype, &counts);
    assert_int_equal(counts.declined, 0);
    assert_true(counts.faulty > 0);
}

/* Enough elements that some lie too near a rounding boundary for the estimate. */
static void long_lines_of_softmax(void **state)
{
    trial_counts counts = {0};

    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++) {
        trial t = trial_begin(seed);
        int64_t shape[] = {16, 8000 + (int64_t)seed};
        nnref_view in = trial_output(&t, NNREF_FP32, shape[0] * shape[1]), out = trial_output(&t, NNREF_FP32, in.count);
        for (int64_t i = 0; i < in.count; i++)
            nnref_store(&in, i, nnref_real((double)trial_between(&t, -1000000, 1000000) / (seed % 2 ? 1e4 : 1e6)));
        in.rank = 2;
        in.shape = shape;
        trial_agree(&t, (nnref_args){.attrs = &(nnref_softmax_attrs){1, 1}, .in = &in, .out = &out}, &out, along_lines,
                    &(line_op){nnref_plain_softmax}, &counts);
    }
    assert_int_equal(counts.declined + counts.faulty, 0);
}

static bool standardize(const nnref_args *x, const void *subject)
{
    const nnref_norm_attrs *a = subject;

    return x->tuned ? x->tuned->standardize(x, a->epsilon) : nnref_plain_layer_norm(x) == NNREF_OK;
}

static void every_layer_norm(void **state)
{
    trial_counts counts = {0};

    (void)state;
    for (uint64_t seed = 0; seed < 120; seed++) {
        trial t = trial_begin(seed);
        nnref_dtype dtype = (nnref_dtype)TRIAL_PICK(&t, FLOATS);
        int64_t shape[] = {TRIAL_PICK(&t, 1, 3, 4, 9), TRIAL_PICK(&t, 1, 5, 64, 131)};
        shape[0] = t.large ? TRIAL_LARGE / 4 / shape[1] : shape[0];
        int64_t count = shape[0] * shape[1], per_row[] = {shape[0], 1};
        nnref_view all = trial_output(&t, dtype, count + 2 * shape[0]), out[3] = {{dtype, 2, shape, count, all.data}};
        nnref_view in[3] = {{dtype, 2, shape, count, trial_input(&t, dtype, count, 0).data}};
        for (int k = 1; k < 3; k++) {
            char *place = (char *)all.data + (count + (k - 1) * shape[0]) * nnref_dtypes[dtype].size;
            out[k] = (nnref_view){dtype, 2, per_row, shape[0], place};
            if (!trial_one_in(&t, 4))
                in[k] = (nnref_view){dtype, 1, &shape[1], shape[1], trial_input(&t, dtype, shape[1], 0).data};
        }
        nnref_norm_attrs a = {.epsilon = trial_one_in(&t, 3) ? 0 : 1e-5};
        trial_agree(&t, (nnref_args){.attrs = &a, .in = in, .out = out}, &all, standardize, &a, &counts);
    }
    assert_int_equal(counts.declined + counts.faulty, 0);
}

/* Only the plain kernel has the coefficients, so it makes the offer; a stand-in notes the answer. */
typedef struct watched {
    nnref_tuned hooks;
    const nnref_tuned *real;
    bool *taken;
} watched;

static bool watch_fft(const nnref_args *x, const double *cosines, const double *sines)
{
    const watched *w = (const watched *)x->tuned;
    nnref_args passed = *x;

    passed.tuned = w->real;
    *w->taken = w->real->fft(&passed, cosines, sines);
    return *w->taken;
}

static bool transform(const nnref_args *x, const void *subject)
{
    bool taken = !x->tuned;
    watched w = {{.fft = watch_fft}, x->tuned, &taken};
    nnref_args offered = *x;

    (void)subject;
    offered.tuned = x->tuned ? &w.hooks : NULL;
    return (x->n_in == 1 ? nnref_plain_rfft2d : nnref_plain_fft2d)(&offered) == NNREF_OK && taken;
}

static void every_fourier_transform(void **state)
{
    trial_counts counts = {0};

    (void)state;
    for (uint64_t seed = 0; seed < TRIAL_COUNT(300); seed++) {
        trial t = trial_begin(seed);
        nnref_mode mode = (nnref_mode)(seed % 3);
        nnref_dtype dtype = mode == NNREF_MODE_REFERENCE ? NNREF_FP32 : NNREF_FP64;
        size_t n_in = (size_t)trial_between(&t, 1, 2);
        int64_t shape[] = {trial_between(&t, 1, 3), TRIAL_PICK(&t, 1, 2, 4, 16), TRIAL_PICK(&t, 1, 2, 8, 16)};
        int64_t out_shape[] = {shape[0], shape[1], n_in == 1 ? shape[2] / 2 + 1 : shape[2]};
        int64_t count = shape[0] * shape[1] * shape[2], out_count = shape[0] * shape[1] * out_shape[2];
        nnref_view both = trial_output(&t, dtype, 2 * out_count), in[2], out[2];
        for (int k = 0; k < 2; k++) {
            in[k] = (nnref_view){dtype, 3, shape, count, trial_input(&t, dtype, count, 0).data};
            out[k] = (nnref_view){dtype, 3, out_shape, out_count, (char *)both.data + k * nnref_view_bytes(&both) / 2};
        }
        nnref_fft_attrs a = {n_in == 2 && trial_one_in(&t, 2)};
        trial_agree(&t,
                    (nnref_args){.attrs = &a,
                                 .in = in,
                                 .out = out,
                                 .n_in = n_in,
                                 .acc_t = dtype,
                                 .on_magnitudes = mode == NNREF_MODE_BOUNDS},
                    &both, transform, NULL, &counts);
    }
    assert_int_equal(counts.declined + counts.faulty, 0);
}

static bool copy(const nnref_args *x, const void *subject)
{
    nnref_box box = *(const nnref_box *)subject;

    return x->tuned ? x->tuned->copy(x, &box, x->in, x->out) : nnref_copy_box(x, &box, x->in, x->out) == NNREF_OK;
}

/* Strides for the box's axes in any order, with gaps, and in a source reversed or standing still. Returns the size. */
static int64_t lay_out(trial *t, const nnref_box *box, bool is_source, int64_t *stride, int64_t *offset)
{
    int64_t order[] = {0, 1, 2, 3}, count = 1;

    for (int32_t i = box->rank - 1; i >= 0; i--) {
        int64_t place = is_source ? trial_between(t, 0, i) : i, axis = order[place];
        int64_t direction = is_source ? TRIAL_PICK(t, 1, 1, 1, 1, 1, 1, -1, 0) : 1;
        order[place] = order[i];
        stride[axis] = direction * count;
        *offset += direction < 0 ? (box->size[axis] - 1) * count : 0;
        count *= box->size[axis] + trial_one_in(t, 5);
    }
    return count;
}

static void every_copy(void **state)
{
    trial_counts counts = {0};

    (void)state;
    for (uint64_t seed = 0; seed < TRIAL_COUNT(600); seed++) {
        trial t = trial_begin(seed);
        nnref_dtype dtype = (nnref_dtype)TRIAL_PICK(&t, NNREF_INT8, NNREF_INT16, NNREF_FP32, NNREF_FP64);
        nnref_box box = {.rank = (int32_t)trial_between(&t, 1, 4)};
        int64_t count = 1;
        for (int32_t i = 0; i < box.rank; count *= box.size[i++])
            box.size[i] = count > 500 ? trial_between(&t, 1, 3) : TRIAL_PICK(&t, i ? 1 : 2, 2, 3, 4, 16, 37, 70);
        box.size[0] *= t.large ? 1 + TRIAL_LARGE / count : 1;
        nnref_view in = trial_input(&t, dtype, lay_out(&t, &box, true, box.from.stride, &box.from.offset), INT16_MAX);
        nnref_view out = trial_output(&t, dtype, lay_out(&t, &box, false, box.to.stride, &box.to.offset));
        trial_agree(&t, (nnref_args){.in = &in, .out = &out}, &out, copy, &box, &counts);
    }
    assert_int_equal(counts.declined + counts.faulty, 0);
}

static bool convert(const nnref_args *x, const void *subject)
{
    (void)subject;
    if (x->tuned)
        return x->tuned->convert(x, x->in, x->out);
    nnref_convert(x->in, x->out);
    return true;
}

static void every_float_to_fp64(void **state)
{
    trial_counts counts = {0};

    (void)state;
    for (uint64_t seed = 0; seed < TRIAL_COUNT(100); seed++) {
        trial t = trial_begin(seed);
        nnref_dtype dtype = (nnref_dtype)trial_between(&t, NNREF_FP8E4M3, NNREF_FP32);
        nnref_view in = trial_input(&t, dtype, trial_between(&t, 1, 1500), 0);
        nnref_view out = trial_output(&t, NNREF_FP64, in.count);
        trial_agree(&t, (nnref_args){.in = &in, .out = &out}, &out, convert, NULL, &counts);
    }
    assert_int_equal(counts.declined + counts.faulty, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pool),
        cmocka_unit_test(every_reduction_and_softmax),
        cmocka_unit_test(long_lines_of_softmax),
        cmocka_unit_test(every_layer_norm),
        cmocka_unit_test(every_fourier_transform),
        cmocka_unit_test(every_copy),
        cmocka_unit_test(every_float_to_fp64),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
