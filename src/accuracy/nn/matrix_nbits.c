/* The errors of a product with weights of a few bits. docs/reference/bounds.md derives them. */
#include "accuracy/accuracy.h"
#include "accuracy/squares.h"
#include "reference/matrix_product.h"

#define INT8_STEPS 127.0
#define ROOT_OF_12 3.4641016151377544

/* For each element of A, what holding it and its weight in coarser types does to it. */
typedef struct coarsening {
    nnref_view deviations; /* of any such rounding */
    nnref_view changes;    /* by the usual one */
} coarsening;

static void coarsen_block(const nnref_args *x, const coarsening *c, int64_t begin, int64_t end)
{
    int precision = ((const nnref_nbits_attrs *)x->attrs)->precision;
    nnref_dtype held = precision == NNREF_A_FP16 ? NNREF_FP16 : precision == NNREF_A_BF16 ? NNREF_BF16 : x->in_t;
    const double *a = x->in[NNREF_NBITS_A].data;
    double step = 0, relative = fmax(nnref_relative_rounding(held), nnref_relative_rounding(x->in_t));

    for (int64_t i = begin; precision == NNREF_A_INT8 && i < end; i++)
        step = fmax(step, fabs(a[i]) / INT8_STEPS);
    for (int64_t i = begin; i < end; i++) {
        double rounded = step > 0 ? step * nnref_round_whole(a[i] / step, NNREF_TIES_EVEN) : nnref_round(held, a[i]);
        double of_a = precision == NNREF_A_INT8 ? step / ROOT_OF_12
                      : held == x->in_t         ? 0
                                                : nnref_rounding_error(held, a[i]);
        ((double *)c->deviations.data)[i] = hypot(fmin(of_a, fabs(a[i])), relative * a[i]);
        ((double *)c->changes.data)[i] = rounded - a[i];
    }
}

/* The columns see the same errors of A, so where they are alike, so are their errors. */
static nnref_status add_coarsening(const nnref_args *x, nnref_layer *layer, const nnref_errors *errors)
{
    const nnref_nbits_attrs *a = x->attrs;
    const nnref_view *input = &layer->in[NNREF_SLOT_INPUT];
    coarsening c = {nnref_temporary_like(x->job, input, NNREF_FP64), nnref_temporary_like(x->job, input, NNREF_FP64)};

    layer->out = nnref_temporary_like(x->job, &layer->out, NNREF_FP64);
    if (nnref_job_status(x->job))
        return x->job->status;
    for (int64_t row = 0; row < input->count; row += a->inner_size)
        for (int64_t k = 0; k < a->inner_size; k += a->block_size)
            coarsen_block(x, &c, row + k, row + nnref_min(k + a->block_size, a->inner_size));
    layer->in[NNREF_SLOT_BIAS] = (nnref_view){0};
    layer->in[NNREF_SLOT_INPUT] = c.deviations;
    const nnref_view *norms = nnref_term_norms(&layer->args, 2, true);
    layer->in[NNREF_SLOT_INPUT] = c.changes;
    if (!norms || nnref_plain_nn_fully_connected(&layer->args))
        return nnref_job_status(x->job);
    for (int64_t i = 0; i < norms->count; i++) {
        ((double *)errors->own.data)[i] = hypot(nnref_load(&errors->own, i).f, nnref_load(norms, i).f);
        ((double *)errors->shared.data)[i] += fabs(nnref_load(&layer->out, i).f) / 2;
    }
    return NNREF_OK;
}

static void band_errors(const nnref_args *x, nnref_nbits_band *band, const void *user)
{
    const nnref_errors *whole = user;
    bool is_coarse = ((const nnref_nbits_attrs *)x->attrs)->precision || x->in_t != NNREF_FP32;
    nnref_layer *layer = &band->layer;
    nnref_errors part = {nnref_temporary_like(x->job, &layer->out, NNREF_FP64),
                         nnref_temporary_like(x->job, &layer->out, NNREF_FP64), whole->is_rough};

    if (nnref_job_status(x->job))
        return;
    nnref_nbits_take(band, &x->out[0], &layer->out);
    if (nnref_nn_fully_connected_accuracy.errors(&layer->args, &part) || (is_coarse && add_coarsening(x, layer, &part)))
        return;
    nnref_nbits_put(band, &part.own, &whole->own);
    nnref_nbits_put(band, &part.shared, &whole->shared);
}

static nnref_status nbits_errors(const nnref_args *x, const nnref_errors *errors)
{
    return nnref_for_each_nbits_band(x, errors, band_errors);
}

const nnref_accuracy nnref_matmul_nbits_accuracy = {
    .summary = "the expected error of a dot product, and of holding A in the type that `precision` names",
    .bound = {NNREF_MEASURE_EXPECTED},
    .errors = nbits_errors};
