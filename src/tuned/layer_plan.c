/* Preparing a layer of bytes: its offsets, and each column's weights, bias and scaling. */
#include "tuned/layer.h"
#include "tuned/scaling.h"
#include "tuned/scheme.h"

/* Products with pads are wasted. So many cost less than the set-up that they spare; more may be a small share of all.
 */
#define FEW_WASTED 0x1p20
#define MOST_WASTE 0.125
#define MOST_GROWTH 16 /* of an input by its pads */

/* So many products count as one step. Else a thread would be started for a model that takes less time than that does.
 */
enum { SHARED_PER_STEP = 32, LANEWISE_PER_STEP = 8 };

/* One product in each sum. */
typedef struct term {
    int64_t weight;      /* its index, for the first output channel */
    int64_t step, place; /* a step takes a few neighbouring elements of the input at once */
} term;

typedef struct preparation {
    const nnref_args *x;
    nnref_scheme s;
    int64_t channels;       /* of the input */
    nnref_layout padded_at; /* in elements */
    term *terms;
    int64_t n_terms, steps;
    int32_t *step_at;
} preparation;

/* Whether the strides are those of nnref_channels_last(), on the axes that have several elements. */
static bool has_channels_last(const nnref_conv *c, bool of_input)
{
    const nnref_layout *at = of_input ? &c->input_at : &c->output_at;
    int64_t channels = of_input ? c->in_channels : c->out_channels, stride = c->groups * channels;

    if ((channels > 1 && at->channel != 1) || (c->groups > 1 && at->group != channels))
        return false;
    for (int i = NNREF_AXES - 1; i >= 0; i--) {
        int64_t size = of_input ? c->axis[i].in : c->axis[i].out;
        if (size > 1 && at->axis[i] != stride)
            return false;
        stride *= size;
    }
    return c->batch == 1 || at->batch == stride;
}

static double padded_size(const nnref_axis *a)
{
    return fmax((double)a->pad + (double)a->in,
                (double)(a->out - 1) * (double)a->stride + (double)(a->kernel - 1) * (double)a->dilation + 1);
}

static bool has_modest_pads(const nnref_conv *c)
{
    double bytes = (double)c->input.count * sizeof(int16_t), growth = 1;
    double all = (double)(c->batch * c->groups * c->out_channels) * (double)c->in_channels, needed = all;

    for (const nnref_axis *a = c->axis; a < c->axis + NNREF_AXES; a++) {
        double taps = 0;
        if (a->spread != 1 || a->dilation < 1 || a->pad < 0)
            return false;
        for (int64_t out = 0; out < a->out; out++)
            taps += (double)nnref_taps_at(a, out).count;
        needed *= taps;
        all *= (double)a->out * (double)a->kernel;
        growth *= padded_size(a) / (double)a->in;
    }
    return growth <= MOST_GROWTH && bytes * growth < INT32_MAX / 2 &&
           all - needed <= fmax(FEW_WASTED, all * MOST_WASTE);
}

static bool suits(const nnref_scheme *s)
{
    const nnref_conv *c = s->conv;
    bool is_depthwise = c->in_channels == 1 && c->out_channels == 1;

    return s->sum_t == NNREF_INT32 && (s->lanewise ? is_depthwise : c->groups == 1) && has_channels_last(c, true) &&
           has_channels_last(c, false) && has_modest_pads(c);
}

/* The offset in bytes of each point of a grid in the padded input, with the last axis the fastest. */
static int32_t *offsets_of(const preparation *p, const int64_t count[NNREF_AXES], const int64_t first[NNREF_AXES],
                           const int64_t step[NNREF_AXES])
{
    const nnref_layout *at = &p->padded_at;
    int64_t points = p->s.conv->batch * count[0] * count[1] * count[2];
    int32_t *offsets = nnref_prepared_memory(p->x, (double)points, sizeof *offsets);

    for (int64_t point = 0; offsets && point < points; point++) {
        int64_t offset = 0, rest = point;
        for (int i = NNREF_AXES - 1; i >= 0; rest /= count[i--])
            offset += (first[i] + rest % count[i] * step[i]) * at->axis[i];
        offsets[point] = (int32_t)((offset + rest * at->batch) * nnref_size_of(p->s.input_t));
    }
    return offsets;
}

static bool lay_out_input(preparation *p, nnref_byte_layer *l)
{
    const nnref_conv *c = p->s.conv;
    int64_t size[NNREF_AXES], rows[NNREF_AXES], pad[NNREF_AXES], out[NNREF_AXES], stride[NNREF_AXES];
    bool is_unbroken = true;

    for (int i = NNREF_AXES - 1; i >= 0; i--) {
        size[i] = (int64_t)padded_size(&c->axis[i]);
        rows[i] = is_unbroken ? 1 : c->axis[i].in;
        is_unbroken &= size[i] == c->axis[i].in;
        pad[i] = c->axis[i].pad;
        out[i] = c->axis[i].out;
        stride[i] = c->axis[i].stride;
    }
    p->padded_at = nnref_channels_last(1, p->channels, size[0], size[1], size[2]);
    l->input = (nnref_padded){.dtype = p->s.input_t,
                              .shift = (int32_t)(c->input_zp - p->s.packed_zp),
                              .fill = (int)p->s.packed_zp & 0xff,
                              .bytes = c->batch * p->padded_at.batch * nnref_size_of(p->s.input_t) + NNREF_MAX_LANES,
                              .rows = c->batch * rows[0] * rows[1] * rows[2],
                              .row_at = offsets_of(p, rows, pad, (int64_t[]){1, 1, 1})};
    l->input.row_length = c->input.count / l->input.rows;
    l->pixel_at = offsets_of(p, out, (int64_t[]){0, 0, 0}, stride);
    return l->input.row_at && l->pixel_at;
}

/* A term joins the step before if its input is near enough. So a layer with few channels takes several taps at once. */
static bool list_terms(preparation *p)
{
    const nnref_conv *c = p->s.conv;
    int64_t step_begins = 0;

    p->n_terms = p->s.taps * c->in_channels;
    p->terms = nnref_try_temporary(p->x, (double)p->n_terms, sizeof *p->terms);
    p->step_at = nnref_prepared_memory(p->x, (double)(p->s.taps * p->s.steps), sizeof *p->step_at);
    for (int64_t n = 0; p->terms && p->step_at && n < p->n_terms; n++) {
        int64_t input = n % c->in_channels, weight = input * c->weight_at.channel, tap = n / c->in_channels;
        for (int i = NNREF_AXES - 1; i >= 0; tap /= c->axis[i--].kernel) {
            input += tap % c->axis[i].kernel * c->axis[i].dilation * p->padded_at.axis[i];
            weight += tap % c->axis[i].kernel * c->weight_at.axis[i];
        }
        if (n == 0 || input >= step_begins + p->s.depth) {
            step_begins = input;
            p->step_at[p->steps++] = (int32_t)(input * nnref_size_of(p->s.input_t));
        }
        p->terms[n] = (term){weight, p->steps - 1, input - step_begins};
    }
    return p->terms && p->step_at;
}

/* Returns the bias, less the share of the zero point that the padded input has. */
static int32_t pack_channel(const preparation *p, int64_t channel, int64_t lanes, char *weights)
{
    const nnref_scheme *s = &p->s;
    const nnref_conv *c = s->conv;
    int64_t bias = c->bias.dtype ? nnref_load(&c->bias, c->bias.count == 1 ? 0 : channel).i : 0;

    for (const term *t = p->terms; t < p->terms + p->n_terms; t++) {
        int64_t weight = nnref_load(&c->weight, channel * s->weight_lane + t->weight).i - c->weight_zp;
        nnref_store_bits(weights, (size_t)nnref_size_of(s->weight_t), t->step * lanes * s->depth + t->place,
                         (uint64_t)weight);
        bias -= weight * s->packed_zp;
    }
    return (int32_t)bias;
}

static bool pack_column(const preparation *p, const nnref_scaling *scaling, int64_t first, nnref_column *column)
{
    int64_t channels = nnref_min(p->s.lanes - first, p->s.loops->column_lanes), vector = p->s.width / 2;
    int64_t lanes = nnref_div_ceil(channels, vector) * vector;
    int32_t *bias = nnref_prepared_memory(p->x, (double)(3 + p->steps) * (double)lanes, sizeof *bias);

    if (!bias)
        return false;
    *column = (nnref_column){(char *)(bias + 3 * lanes), bias, p->step_at, p->steps, channels, *scaling};
    column->scaling.multiplier = memcpy(bias + lanes, scaling->multiplier + first, (size_t)lanes * sizeof *bias);
    column->scaling.shift = memcpy(bias + 2 * lanes, scaling->shift + first, (size_t)lanes * sizeof *bias);
    column->scaling.period = lanes;
    for (int64_t i = 0; i < channels; i++)
        bias[i] = pack_channel(p, first + i, lanes, (char *)(bias + 3 * lanes + i));
    return true;
}

static bool choose_scaling(const preparation *p, const nnref_requantizer *r, nnref_limits limits, nnref_scaling *s)
{
    if (nnref_dtypes[p->x->out[0].dtype].bits != 8 ||
        (r->channels > 1 && (r->channels != p->s.lanes || r->stride != 1)) ||
        !nnref_scaling_of(&(nnref_scaler){p->x, r}, p->s.lanes + NNREF_MAX_LANES, s))
        return false;
    nnref_scaling_limit(s, limits);
    return true;
}

nnref_prepared nnref_tuned_prepare_layer(const nnref_args *x, const nnref_conv *conv, const nnref_requantizer *r,
                                         nnref_limits limits)
{
    preparation p = {x, .channels = conv->groups * conv->in_channels};
    nnref_scaling scaling;

    if (!nnref_scheme_choose(x, conv, &p.s) || !suits(&p.s) || !choose_scaling(&p, r, limits, &scaling))
        return (nnref_prepared){0};
    const nnref_loops *loops = p.s.loops;
    nnref_byte_layer l = {.run = loops->column[p.s.sum],
                          .lanewise = p.s.lanewise,
                          .pixels = conv->output.count / p.s.lanes,
                          .channels = p.s.lanes,
                          .n_columns = nnref_div_ceil(p.s.lanes, loops->column_lanes),
                          .work = (double)conv->output.count * (double)(p.s.taps * conv->in_channels) /
                                  (p.s.lanewise ? LANEWISE_PER_STEP : SHARED_PER_STEP)};
    l.columns = nnref_prepared_memory(x, (double)l.n_columns, sizeof *l.columns);
    bool is_ready = l.columns && lay_out_input(&p, &l) && list_terms(&p);
    for (int64_t i = 0; is_ready && i < l.n_columns; i++)
        is_ready = pack_column(&p, &scaling, i * loops->column_lanes, &l.columns[i]);
    const void *plan = is_ready ? nnref_arena_copy(&x->job->scratch, &l, 1, sizeof l) : NULL;
    return (nnref_prepared){plan ? nnref_run_byte_layer : NULL, plan};
}
