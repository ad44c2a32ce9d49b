/* Elementwise operators: a chunk of each operand is widened to fp32, fp64 or int32, computed, and narrowed. */
#include "families/elementwise.h"
#include "tuned/broadcast.h"

enum { MOST_OPERANDS = 3, BYTE_VALUES = 256 };

typedef struct plan plan;

/* Computes a chunk of the output, at `to`, from rows of the operands. False to decline. */
typedef bool method(const nnref_args *x, const plan *p, const char *const *rows, char *to, int64_t count);

struct plan {
    method *run;
    nnref_row_op op;
    nnref_broadcast operands[MOST_OPERANDS];
    nnref_dtype row_t[MOST_OPERANDS];
    uint64_t table[BYTE_VALUES]; /* the output for each byte of input */
};

static bool by_vectors(const nnref_args *x, const plan *p, const char *const *rows, char *to, int64_t count)
{
    const nnref_loops *loops = nnref_loops_of(x);
    nnref_dtype out_t = x->out[0].dtype, row_t = nnref_row_type(out_t);
    nnref_buffer result;

    if (out_t == row_t && count % NNREF_MAX_LANES == 0)
        return loops->apply(&p->op, rows, to, count);
    if (!loops->apply(&p->op, rows, result.bytes, count))
        return false;
    loops->narrow(row_t, result.bytes, out_t, to, count);
    return true;
}

/* An int32 goes to fp32 by way of fp64, so that it is rounded once. */
static bool by_conversion(const nnref_args *x, const plan *p, const char *const *rows, char *to, int64_t count)
{
    const nnref_loops *loops = nnref_loops_of(x);
    nnref_dtype out_t = x->out[0].dtype;
    const nnref_format *out = &nnref_dtypes[out_t];
    nnref_buffer result;

    if (p->row_t[0] == NNREF_FP32 && !nnref_is_float(out_t)) {
        if (!loops->round(rows[0], result.bytes, count, (int32_t)out->min, (int32_t)out->max))
            return false;
        loops->narrow(NNREF_INT32, result.bytes, out_t, to, count);
    } else if (p->row_t[0] == NNREF_FP64 && out->size < 4) {
        loops->narrow(NNREF_FP64, rows[0], NNREF_FP32, result.bytes, count);
        loops->narrow(NNREF_FP32, result.bytes, out_t, to, count);
    } else {
        loops->narrow(p->row_t[0], rows[0], out_t, to, count);
    }
    return true;
}

static bool by_table(const nnref_args *x, const plan *p, const char *const *rows, char *to, int64_t count)
{
    const uint8_t *restrict bytes = (const uint8_t *)rows[0];
    size_t size = (size_t)nnref_size_of(x->out[0].dtype);

    if (size == 1)
#pragma GCC unroll 8
        for (int64_t i = 0; i < count; i++)
            to[i] = (char)p->table[bytes[i]];
    else
        for (int64_t i = 0; i < count; i++)
            nnref_store_bits(to, size, i, p->table[bytes[i]]);
    return true;
}

static bool by_estimate(const nnref_args *x, const plan *p, const char *const *rows, char *to, int64_t count)
{
    nnref_buffer result;
    const nnref_f32 *estimates = (const nnref_f32 *)result.bytes;
    bool is_settled = nnref_loops_of(x)->estimate(p->op.function, rows[0], result.bytes, count);

    memcpy(to, estimates, (size_t)count * sizeof(float));
    for (int64_t i = 0; !is_settled && i < count; i++) {
        nnref_value in = nnref_real(((const nnref_f32 *)rows[0])[i]), out;
        nnref_fault fault;
        if (isnan(estimates[i]) && x->scalar(x, &in, &out, &fault))
            nnref_store(&(nnref_view){NNREF_FP32, .data = to}, i, out);
    }
    return true;
}

/* The square of an fp32 number is exact in fp64, and so it is what pow() gives. */
static bool by_squaring(const nnref_args *x, const plan *p, const char *const *rows, char *to, int64_t count)
{
    return by_vectors(x, p, (const char *[]){rows[0], rows[0]}, to, count);
}

/* Only the walk, the loads and the stores are faster than the plain kernel's. */
static bool by_calls(const nnref_args *x, const plan *p, const char *const *rows, char *to, int64_t count)
{
    nnref_view output = {x->out[0].dtype, .data = to};
    nnref_value in[MOST_OPERANDS], out[NNREF_CHUNK];
    nnref_fault fault;

    for (int64_t i = 0; i < count; i++) {
        for (size_t k = 0; k < x->n_data; k++)
            in[k] = p->row_t[k] == NNREF_INT32  ? nnref_int(((const nnref_i32 *)rows[k])[i])
                    : p->row_t[k] == NNREF_FP32 ? nnref_real(((const nnref_f32 *)rows[k])[i])
                                                : nnref_real(((const nnref_f64 *)rows[k])[i]);
        if (!x->scalar(x, in, &out[i], &fault))
            return false;
    }
    if (output.dtype == NNREF_FP32 || output.dtype == NNREF_FP64)
        nnref_loops_of(x)->narrow(NNREF_FP64, out, output.dtype, to, count);
    else
        for (int64_t i = 0; i < count; i++)
            nnref_store(&output, i, out[i]);
    return true;
}

/* False if some byte has a fault, whether or not the input holds it. */
static bool fill_table(const nnref_args *x, plan *p)
{
    for (int i = 0; i < BYTE_VALUES; i++) {
        uint8_t byte[sizeof(uint64_t)] = {(uint8_t)i};
        uint64_t cell = 0;
        nnref_value in = nnref_load(&(nnref_view){x->in[0].dtype, .data = byte}, 0), out;
        nnref_fault fault;
        if (!x->scalar(x, &in, &out, &fault))
            return false;
        nnref_store(&(nnref_view){x->out[0].dtype, .data = &cell}, 0, out);
        p->table[i] = nnref_load_bits(&cell, (size_t)nnref_size_of(x->out[0].dtype), 0);
    }
    p->row_t[0] = NNREF_NO_TYPE;
    return true;
}

static bool cast_is_direct(const nnref_args *x, plan *p)
{
    nnref_dtype in_t = x->in[0].dtype, out_t = x->out[0].dtype;

    if (out_t == NNREF_BOOL || !nnref_row_type(out_t) || (in_t == NNREF_FP64 && nnref_row_type(out_t) != NNREF_FP64))
        return false;
    if (nnref_is_float(out_t) && in_t == NNREF_INT32 && nnref_size_of(out_t) < 4)
        return false;
    if (out_t == NNREF_FP64 || (nnref_is_float(out_t) && !nnref_is_float(in_t)))
        p->row_t[0] = NNREF_FP64;
    return true;
}

static bool clamp_fits(const nnref_map_attrs *a, nnref_row_op *op)
{
    if (op->dtype == NNREF_INT32) {
        if (!(fabs(a->min_val) <= INT32_MAX && fabs(a->max_val) <= INT32_MAX))
            return false;
        op->low = nnref_int((int64_t)a->min_val);
        op->high = nnref_int((int64_t)a->max_val);
        return true;
    }
    op->low = nnref_real(a->min_val);
    op->high = nnref_real(a->max_val);
    return nnref_round(op->dtype, a->min_val) == a->min_val && nnref_round(op->dtype, a->max_val) == a->max_val;
}

/* A precise run may leave an operand in its own type. */
static nnref_dtype computed_in(const nnref_args *x, size_t slot)
{
    nnref_dtype dtype = x->in[slot].dtype;

    return x->out[0].dtype == NNREF_FP64 && x->function != NNREF_FN_CAST && nnref_row_type(dtype) == NNREF_FP32
               ? NNREF_FP64
               : dtype;
}

/* A sum, product or quotient of narrower floats may be taken in fp32 and rounded again: fp32 has more than twice their
 * bits. */
static bool suits_vectors(const nnref_args *x, plan *p)
{
    nnref_function function = p->op.function;
    nnref_dtype in_t = computed_in(x, x->n_data - 1), out_t = x->out[0].dtype;
    bool is_float = nnref_is_float(in_t);

    p->op.dtype = nnref_row_type(in_t);
    if (x->n_data > 1 && computed_in(x, x->n_data - 2) != in_t)
        return false;
    if (function == NNREF_FN_MUL && x->n_in > 2 && nnref_load_single(&x->in[2]).i != 0)
        return false;
    if (function == NNREF_FN_ADD || function == NNREF_FN_SUB || function == NNREF_FN_MUL || function == NNREF_FN_ABS ||
        (function == NNREF_FN_DIV && is_float))
        return x->acc_t == out_t && out_t == (is_float ? in_t : NNREF_INT32);
    if (function == NNREF_FN_EQUAL || function == NNREF_FN_GREATER || function == NNREF_FN_GREATER_EQUAL ||
        function == NNREF_FN_IS_NAN)
        return in_t != NNREF_FP64 && out_t == NNREF_BOOL;
    if (in_t != out_t)
        return false;
    if (function == NNREF_FN_MAXIMUM || function == NNREF_FN_MINIMUM || function == NNREF_FN_CLAMP) {
        p->op.nan_mode = is_float ? ((const nnref_map_attrs *)x->attrs)->nan_mode : NNREF_PROPAGATE;
        return function != NNREF_FN_CLAMP || clamp_fits(x->attrs, &p->op);
    }
    if (function == NNREF_FN_SELECT)
        return in_t != NNREF_FP64 && p->row_t[0] == NNREF_INT32;
    return !is_float && (function == NNREF_FN_AND || function == NNREF_FN_OR || function == NNREF_FN_XOR);
}

static bool has_estimate(const nnref_args *x, plan *p)
{
    const nnref_elementwise_attrs *a = x->attrs;
    nnref_function function = p->op.function;

    if (p->row_t[0] != NNREF_FP32 || x->out[0].dtype != NNREF_FP32)
        return false;
    if (function == NNREF_FN_GELU && a->approximate != NNREF_GELU_ERF)
        p->op.function = NNREF_FN_GELU_TANH;
    return function == NNREF_FN_EXP || function == NNREF_FN_SIGMOID || function == NNREF_FN_ERF ||
           function == NNREF_FN_GELU || (function == NNREF_FN_SILU && a->alpha == 1);
}

static bool is_square(const nnref_args *x, const plan *p)
{
    return p->op.function == NNREF_FN_POW && nnref_row_type(x->in[0].dtype) == NNREF_FP32 &&
           x->out[0].dtype == computed_in(x, 0) && x->in[1].count == 1 && nnref_load_real(&x->in[1], 0) == 2;
}

static method *choose_method(const nnref_args *x, plan *p)
{
    nnref_function function = p->op.function;

    if (function == NNREF_FN_CAST ? cast_is_direct(x, p) : suits_vectors(x, p))
        return function == NNREF_FN_CAST ? by_conversion : by_vectors;
    if (x->n_data == 1 && nnref_size_of(x->in[0].dtype) == 1 && x->in[0].dtype != NNREF_INT4 &&
        x->out[0].count > BYTE_VALUES && fill_table(x, p))
        return by_table;
    if (is_square(x, p)) {
        p->op = (nnref_row_op){NNREF_FN_MUL, p->row_t[0]};
        return by_squaring;
    }
    return has_estimate(x, p) ? by_estimate : by_calls;
}

/* An item is a chunk. An operand that is the same in each is read only when the chunk's length changes. */
static bool run_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const plan *p = data;
    nnref_buffer gathered[MOST_OPERANDS], widened[MOST_OPERANDS];
    const char *rows[MOST_OPERANDS] = {0};
    bool repeats[MOST_OPERANDS] = {0};

    (void)thread;
    for (size_t k = 0; k < x->n_data; k++)
        repeats[k] = nnref_broadcast_repeats(&p->operands[k], NNREF_CHUNK);
    for (int64_t chunk = begin; chunk < end; chunk++) {
        int64_t first = chunk * NNREF_CHUNK, count = nnref_min(x->out[0].count - first, NNREF_CHUNK);
        for (size_t k = 0; k < x->n_data; k++) {
            if (repeats[k] && chunk > begin && count == NNREF_CHUNK)
                continue;
            rows[k] = nnref_broadcast_read(&p->operands[k], first, count, gathered[k].bytes);
            if (p->row_t[k])
                rows[k] =
                    nnref_row_read(nnref_loops_of(x), x->in[k].dtype, rows[k], p->row_t[k], count, 0, widened[k].bytes);
        }
        if (!p->run(x, p, rows, nnref_address(&x->out[0], first), count))
            return false;
    }
    return true;
}

bool nnref_tuned_map(const nnref_args *x, nnref_function function)
{
    plan p;

    if (x->n_data == 0 || x->n_data > MOST_OPERANDS || x->out[0].count == 0)
        return false;
    if (x->in_t == NNREF_DLFLOAT16 || x->out_t == NNREF_DLFLOAT16) /* the loops know only IEEE 754's layout */
        return false;
    for (size_t k = 0; k < x->n_data; k++) {
        p.row_t[k] = nnref_row_type(computed_in(x, k));
        if (!p.row_t[k])
            return false;
        nnref_broadcast_begin(&p.operands[k], &x->in[k], &x->out[0]);
    }
    bool as_declared = nnref_is_float(x->in_t) == nnref_is_float(x->in[0].dtype) &&
                       (x->out_t == x->out[0].dtype || (nnref_is_float(x->out_t) && nnref_is_float(x->out[0].dtype)));
    p.op = (nnref_row_op){as_declared ? function : NNREF_FN_OTHER};
    p.run = choose_method(x, &p);
    int64_t chunks = nnref_div_ceil(x->out[0].count, NNREF_CHUNK);
    return nnref_try_ranges(x, chunks, (double)x->out[0].count / (double)chunks, run_range, &p);
}
