#include "ops/fusion.h"

#include "ops/bands.h"
#include "ops/traits.h"

enum {
    LARGE_OUTPUT = 1 << 20, /* bytes; a smaller one stays in the caches anyway */
    LEAST_BAND = 32 << 10,  /* bytes for each thread, below which starting a kernel costs more than fusion saves */
    USUAL_BAND = 128 << 10,
    /* A product packs its second operand again for each band. So it takes many rows at once, and is put off only if
     * that operand is thin, as attention's are. */
    PRODUCT_ROWS = 256,
    THIN_OPERAND = 256,
    /* The inputs of operators that are put off stay in memory, up to this many times the largest output. */
    MOST_HELD = 3
};

/* NULL if the tensor has its data. */
static nnref_deferred *producer(nnref_fusion *f, const nnref_array *array)
{
    for (size_t i = 0; array && !array->view.data && i < f->count; i++)
        if (f->steps[i].out == array)
            return &f->steps[i];
    return NULL;
}

/* Lets go of the operators that are done, and of those whose outputs nobody holds. */
static void release_finished(nnref_fusion *f)
{
    for (size_t i = f->count; i-- > 0;) {
        nnref_deferred *s = &f->steps[i];
        nnref_arrays_drop(f->job, &s->band, 1);
        if (s->out && (s->out->view.data || s->out->references == 1 || f->job->status)) {
            nnref_arrays_drop(f->job, s->in, s->v.n_in);
            nnref_arrays_drop(f->job, &s->out, 1);
        }
    }
}

static void close_gaps(nnref_fusion *f)
{
    size_t count = 0;

    release_finished(f);
    for (size_t i = 0; i < f->count; i++)
        if (f->steps[i].out)
            f->steps[count++] = f->steps[i];
    f->count = count;
}

/* Runs the operator on `rows` rows, or with 0 on all. A kernel's temporaries go at once. */
static void run(const nnref_fusion *f, const nnref_deferred *s, int64_t rows, nnref_array *const *in, nnref_array **out)
{
    nnref_job *job = f->job;
    nnref_array *callers = job->temporaries;
    nnref_site site = job->site;

    if (nnref_job_status(job))
        return;
    job->site = s->site;
    job->temporaries = NULL;
    if (rows)
        nnref_band_run(s->op, &s->v, f->mode, rows, in, out);
    else
        nnref_op_execute(s->op, &s->v, f->mode, in, out);
    nnref_drop_temporaries(job);
    job->temporaries = callers;
    job->site = site;
}

/* Leaves a band of the output in s->band. If that is set already, it is filled. */
static void compute_band(nnref_fusion *f, nnref_deferred *s, nnref_band band)
{
    nnref_array **in = NNREF_NEW(&f->job->scratch, nnref_array *, s->v.n_in);

    for (size_t i = 0; i < s->v.n_in && !nnref_job_status(f->job); i++) {
        if (!s->in[i] || !nnref_op_takes_data(s->op, i)) {
            in[i] = nnref_array_hold(s->in[i]);
            continue;
        }
        nnref_band part = nnref_band_of_input(s->op, i, &s->in[i]->view, &s->out->view, band);
        nnref_deferred *source = producer(f, s->in[i]);
        if (source && (!source->band || source->first_row != part.first)) {
            nnref_arrays_drop(f->job, &source->band, 1);
            compute_band(f, source, part);
        }
        in[i] = source ? nnref_array_hold(source->band) : nnref_band_share(f->job, s->in[i], part);
    }
    s->first_row = band.first;
    run(f, s, band.count, in, &s->band);
    nnref_arrays_drop(f->job, in, s->v.n_in);
}

/* What the operators that run together need of their bands. */
typedef struct layout {
    int64_t period; /* no band may cross a multiple of this many rows, where a matrix of theirs ends */
    int64_t row_bytes;
    bool has_product;
} layout;

static void add_to_layout(layout *l, const nnref_deferred *s, bool is_broadcast)
{
    const nnref_view *out = &s->out->view;

    if (!is_broadcast)
        l->period = nnref_gcd(l->period, nnref_rows(out));
    l->row_bytes = nnref_max(l->row_bytes, nnref_columns(out) * nnref_dtypes[out->dtype].size);
    l->has_product |= nnref_op_is(s->op, NNREF_MATRIX_PRODUCT);
}

static int64_t threads_of(const nnref_fusion *f)
{
    return nnref_thread_count(&(nnref_args){f->job});
}

/* The same rows of every matrix follow each other, so what is broadcast to them all is computed once. */
static nnref_array *compute_in_bands(nnref_fusion *f, nnref_deferred *s, const layout *l)
{
    nnref_array *whole = nnref_array_new(f->job, &s->out->view);
    int64_t rows = s->out->view.count / nnref_columns(&s->out->view);
    int64_t height = nnref_max(USUAL_BAND * threads_of(f) / l->row_bytes, l->has_product ? PRODUCT_ROWS : 1);

    height = nnref_div_ceil(l->period, nnref_max(l->period / height, 1));
    for (int64_t top = 0; top < l->period; top += height) {
        for (int64_t first = top; first < rows && !nnref_job_status(f->job); first += l->period) {
            nnref_band band = {first, nnref_min(height, l->period - top)};
            s->band = nnref_band_share(f->job, whole, band);
            compute_band(f, s, band);
            nnref_arrays_drop(f->job, &s->band, 1);
        }
    }
    return whole;
}

static void compute(nnref_fusion *f, nnref_deferred *last);

/* Follows the operators that lead to `last`. Those whose outputs something else holds too are computed whole. */
static layout separate_shared(nnref_fusion *f, nnref_deferred *last)
{
    size_t uses[NNREF_MOST_FUSED] = {0};
    bool is_reshaped[NNREF_MOST_FUSED] = {0}, is_shared[NNREF_MOST_FUSED] = {0};
    size_t end = (size_t)(last - f->steps) + 1;
    layout l = {nnref_rows(&last->out->view)};

    for (size_t i = end; i-- > 0;) {
        nnref_deferred *s = &f->steps[i];
        is_shared[i] = uses[i] && s->out->references > 1 + uses[i];
        if (s != last && (!uses[i] || is_shared[i]))
            continue;
        add_to_layout(&l, s, nnref_rows(&s->out->view) == 1 && !is_reshaped[i]);
        for (size_t k = 0; k < s->v.n_in; k++) {
            const nnref_deferred *source = producer(f, s->in[k]);
            if (source) {
                uses[source - f->steps]++;
                is_reshaped[source - f->steps] |= s->op->kind == NNREF_OP_ALIAS;
            }
        }
    }
    for (size_t i = 0; i < end; i++)
        if (is_shared[i])
            compute(f, &f->steps[i]);
    return l;
}

static void compute(nnref_fusion *f, nnref_deferred *last)
{
    nnref_array *result = NULL;
    bool fuses = false;

    if (!last->out || nnref_job_status(f->job))
        return;
    layout l = last->op->kind == NNREF_OP_ALIAS ? (layout){0} : separate_shared(f, last);
    bool is_worthwhile = l.period * l.row_bytes >= LEAST_BAND * threads_of(f);
    for (size_t i = 0; last->out && i < last->v.n_in; i++) {
        nnref_deferred *source = producer(f, last->in[i]);
        if (source && !is_worthwhile)
            compute(f, source);
        fuses |= source && is_worthwhile;
    }
    if (nnref_job_status(f->job))
        return;
    if (fuses)
        result = compute_in_bands(f, last, &l);
    else
        run(f, last, 0, last->in, &result);
    if (!nnref_job_status(f->job))
        nnref_array_adopt(last->out, result);
    nnref_array_drop(f->job, result);
    release_finished(f);
}

void nnref_fusion_complete(nnref_fusion *f, nnref_array *const *arrays, size_t count)
{
    release_finished(f);
    for (size_t i = 0; i < count; i++) {
        nnref_deferred *source = producer(f, arrays[i]);
        if (source)
            compute(f, source);
    }
    close_gaps(f);
}

void nnref_fusion_end(nnref_fusion *f)
{
    release_finished(f);
    for (size_t i = f->count; i-- > 0;)
        compute(f, &f->steps[i]);
    close_gaps(f);
}

static bool holds_too_much(const nnref_fusion *f)
{
    double held = 0, largest = 0;

    for (const nnref_deferred *s = f->steps; s < f->steps + f->count; s++) {
        largest = fmax(largest, (double)nnref_view_bytes(&s->out->view));
        for (size_t i = 0; i < s->v.n_in; i++) {
            const nnref_array *owner = s->in[i] && s->in[i]->owner ? s->in[i]->owner : s->in[i];
            held += owner ? (double)owner->bytes / (double)s->in[i]->references : 0;
        }
    }
    return held > MOST_HELD * largest;
}

static bool is_worth_deferring(nnref_fusion *f, const nnref_op *op, const nnref_validator *v, nnref_array *const *in)
{
    const nnref_operand *out = &v->out[0];
    double count = nnref_known_count(out);
    bool continues = false;

    for (size_t i = 0; i < v->n_in; i++)
        continues |= nnref_takes_by_rows(op, i) && producer(f, in[i]);
    if (!continues && (op->kind == NNREF_OP_ALIAS || count * nnref_dtypes[out->dtype].size < LARGE_OUTPUT))
        return false;
    if (count == 0 || !nnref_works_by_rows(op, v))
        return false;
    if (nnref_op_is(op, NNREF_MATRIX_PRODUCT) &&
        nnref_min(nnref_rows(&in[1]->view), nnref_columns(&in[1]->view)) > THIN_OPERAND)
        return false;
    /* A value outside its type is a finding, which names the element. TOSA's int4 has a narrower range of its own. */
    for (size_t i = 0; i < v->n_in; i++)
        if (in[i] && (in[i]->view.count == 0 || in[i]->view.dtype == NNREF_INT4 ||
                      (in[i]->view.data && nnref_find_stray(&in[i]->view) >= 0)))
            return false;
    return true;
}

bool nnref_fusion_defer(nnref_fusion *f, const nnref_op *op, const nnref_validator *v, nnref_array *const *in,
                        nnref_array **out)
{
    nnref_job *job = f->job;

    close_gaps(f);
    if (f->count == NNREF_MOST_FUSED || holds_too_much(f))
        nnref_fusion_end(f);
    if (v->n_out != 1 || job->context->plain || nnref_job_status(job) || !is_worth_deferring(f, op, v, in)) {
        nnref_fusion_complete(f, in, v->n_in);
        return false;
    }
    for (size_t i = 0; i < v->n_in; i++)
        if (!nnref_takes_by_rows(op, i))
            nnref_fusion_complete(f, &in[i], 1);
    nnref_array **held = NNREF_NEW(&job->scratch, nnref_array *, v->n_in);
    nnref_view view = nnref_op_output_view(v, 0, f->mode != NNREF_MODE_REFERENCE);
    if (op->kind == NNREF_OP_ALIAS)
        view.dtype = in[0]->view.dtype;
    if (nnref_job_status(job) || !(*out = nnref_array_share(job, &view, NULL)))
        return false;
    (*out)->declared = v->out[0].dtype;
    for (size_t i = 0; i < v->n_in; i++)
        held[i] = nnref_array_hold(in[i]);
    f->steps[f->count++] = (nnref_deferred){op, *v, job->site, held, nnref_array_hold(*out)};
    return true;
}
