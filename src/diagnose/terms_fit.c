/* Finding the error of each of some sums: they are nudged until the output is the supplied one. That sees through
 * whatever follows a sum, such as a requantization or a division by its root. */
#include <stdlib.h>

#include "diagnose/terms.h"

enum { MOST_NUDGES = 14 };
/* A row that is divided by its sum has the few fp32 roundings of that divisor in every element. */
#define SHARED_ERROR 0x1p-23

/* The sum that an element of the output comes from: by broadcasting if the shapes allow, or else in order. */
static int64_t sum_for(const nnref_view *sums, const nnref_view *output, int64_t index)
{
    int64_t at = 0, stride = 1, rest = index;
    bool broadcasts = sums->rank == output->rank;

    for (int32_t axis = output->rank - 1; broadcasts && axis >= 0; stride *= sums->shape[axis--]) {
        broadcasts = sums->shape[axis] == 1 || sums->shape[axis] == output->shape[axis];
        at += sums->shape[axis] == 1 ? 0 : rest % output->shape[axis] * stride;
        rest /= output->shape[axis];
    }
    return broadcasts ? at : index / (output->count / sums->count);
}

static int by_value(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static void choose_sums(nnref_sum_fit *f, const nnref_view *result)
{
    const nnref_search *s = f->s;
    int64_t *all = NNREF_NEW(&s->job->arena, int64_t, s->n_probes);
    size_t count = 0, distinct = 0;

    for (size_t i = 0; all && i < s->n_probes; i++)
        if (s->probes[i].is_wrong && isfinite(s->probes[i].actual - s->probes[i].right))
            all[count++] = sum_for(result, &s->smooth.actual, s->probes[i].cropped_index);
    if (count)
        qsort(all, count, sizeof *all, by_value);
    for (size_t i = 0; i < count; i++)
        if (distinct == 0 || all[i] != all[distinct - 1])
            all[distinct++] = all[i];
    f->sums = (nnref_sums){distinct < NNREF_MOST_SUMS ? distinct : NNREF_MOST_SUMS, all,
                           NNREF_NEW(&s->job->arena, double, NNREF_MOST_SUMS)};
    for (size_t i = 0; i < f->sums.count; i++)
        all[i] = all[i * distinct / f->sums.count];
}

static bool note_terms(nnref_sum_fit *f, const nnref_view *result)
{
    nnref_search *s = f->s;

    f->sum_of = NNREF_NEW(&s->job->arena, int, s->n_probes);
    f->reached = NNREF_NEW(&s->job->arena, double, s->n_probes);
    if (!f->sums.count || nnref_job_status(s->job))
        return false;
    nnref_predict(s, &f->nudged); /* which changes nothing yet */
    if (!f->sums.noted || nnref_job_status(s->job))
        return false;
    for (size_t i = 0; i < s->n_probes; i++) {
        const nnref_probe *p = &s->probes[i];
        int64_t index = sum_for(result, &s->smooth.actual, p->cropped_index);
        const int64_t *found = bsearch(&index, f->sums.index, f->sums.count, sizeof index, by_value);
        f->reached[i] = nnref_load_real(&s->smooth.right_result->view, p->cropped_index);
        double off = (p->actual - f->reached[i]) / p->sigma;
        f->sum_of[i] = found && isfinite(off) ? (int)(found - f->sums.index) : -1;
        if (f->sum_of[i] < 0)
            continue;
        f->of[f->sum_of[i]].squares += off * off;
        f->of[f->sum_of[i]].shared += pow(SHARED_ERROR * p->actual / p->sigma, 2);
    }
    for (size_t j = 0; j < f->sums.count; j++) {
        for (int64_t k = 0; k < f->sums.shape.count; k++) {
            f->of[j].sum += nnref_noted_terms(&f->sums, j)[k];
            f->of[j].size += nnref_noted_terms(&f->sums, j)[k] * nnref_noted_terms(&f->sums, j)[k];
        }
        f->of[j].size = sqrt(f->of[j].size);
    }
    return true;
}

/* A step of the secant method for each sum, by least squares over its probes. A step that makes things worse is halved,
 * but for the first, which only finds the slope. True while any estimate moves. */
static bool improve(nnref_sum_fit *f, bool is_first)
{
    const nnref_search *s = f->s;
    double slopes[NNREF_MOST_SUMS] = {0}, products[NNREF_MOST_SUMS] = {0}, squares[NNREF_MOST_SUMS] = {0};
    bool moves = false;

    for (size_t i = 0; i < s->n_probes; i++) {
        int j = f->sum_of[i];
        if (j < 0)
            continue;
        double change = (s->predicted[i] - f->reached[i]) / s->probes[i].sigma;
        double off = (s->probes[i].actual - s->predicted[i]) / s->probes[i].sigma;
        slopes[j] += change * change;
        products[j] += change * off;
        squares[j] += off * off;
    }
    for (size_t i = 0; i < s->n_probes; i++)
        if (f->sum_of[i] >= 0 && squares[f->sum_of[i]] < f->of[f->sum_of[i]].squares)
            f->reached[i] = s->predicted[i];
    for (size_t j = 0; j < f->sums.count; j++) {
        nnref_sum_error *e = &f->of[j];
        double *nudge = &f->sums.nudge[j], step = *nudge - e->error, tried = *nudge;
        if (slopes[j] > 0 && isfinite(slopes[j]) && (is_first || squares[j] < e->squares)) {
            e->sigma = fabs(step) / sqrt(slopes[j]);
            *nudge += step * products[j] / slopes[j];
        } else {
            *nudge -= step / 2;
        }
        if (squares[j] < e->squares) {
            e->error = tried;
            e->squares = squares[j];
        }
        moves |= e->sigma > 0 && fabs(*nudge - e->error) > e->sigma / 4;
    }
    return moves;
}

/* Integers move in steps, so they get one large nudge, towards the middle of their range. */
static void find_errors(nnref_sum_fit *f)
{
    const double slope_error = 0.03;
    bool is_smooth = f->s->smooth.is_smooth, moves = true;

    for (size_t j = 0; j < f->sums.count; j++)
        f->sums.nudge[j] = is_smooth ? f->of[j].size / 1024 : -copysign(ceil(f->of[j].size / 2), f->of[j].sum);
    f->nudged.option = 1;
    for (int turn = 0; moves && turn < (is_smooth ? MOST_NUDGES : 1) && nnref_predict(f->s, &f->nudged); turn++)
        moves = improve(f, turn == 0);
    for (size_t j = 0; j < f->sums.count; j++) {
        nnref_sum_error *e = &f->of[j];
        e->error = f->sums.nudge[j];
        e->sigma *= is_smooth && f->sums.count < f->s->n_probes / 4 ? sqrt(1 + e->shared) : 1;
        if (!is_smooth && e->sigma > 1)
            e->sigma = hypot(e->sigma, slope_error * e->error);
        if (e->sigma > 0 && isfinite(e->error) && isfinite(e->size))
            f->known[f->n_known++] = j;
    }
}

static double misfit_of_blocks(const nnref_sum_fit *f, const nnref_term_blocks *blocks, size_t count)
{
    double bits = 0;

    for (size_t j = 0; j < count; j++) {
        const nnref_sum_error *e = &f->of[f->known[j]];
        double sum = nnref_sum_in_blocks(blocks, nnref_noted_terms(&f->sums, f->known[j]), f->sums.shape.count);
        bits += nnref_misfit(e->sum + e->error, sum, e->sigma);
    }
    return bits;
}

static void offer_blocks(const nnref_sum_fit *f)
{
    enum { TRIED = 24, BITS = 6, BLOCK_SIZES = 9 };
    size_t count = f->n_known < TRIED ? f->n_known : TRIED;
    nnref_term_blocks best = {0};
    double least = 0;

    if (f->sums.operand_type != NNREF_FP16 && f->sums.operand_type != NNREF_BF16)
        return;
    for (size_t j = 0; j < count; j++)
        least += nnref_misfit(f->of[f->known[j]].error, 0, f->of[f->known[j]].sigma) / 4;
    for (int i = 0; i < 2 * BLOCK_SIZES && 1 << i / 2 < f->sums.shape.count; i++) {
        nnref_term_blocks blocks = {1 << i / 2, f->sums.operand_type, i % 2};
        double bits = misfit_of_blocks(f, &blocks, count);
        best = bits < least ? blocks : best;
        least = fmin(least, bits);
    }
    nnref_candidate c = f->nudged;
    c.variant = &nnref_term_variants[NNREF_BLOCK_SUMS];
    c.detail = nnref_arena_copy(&f->s->job->arena, &best, 1, sizeof best);
    c.bits = BITS;
    if (best.size && c.detail)
        nnref_offer(f->s, &c);
}

void nnref_infer_terms(nnref_search *s, size_t place)
{
    const nnref_step_log *log = &s->smooth.logs[place];

    for (size_t step = log->count; step > 0 && nnref_has_time(s); step--) {
        const nnref_op *op = log->steps[step - 1].op;
        const nnref_view *result = &log->steps[step - 1].result->view;
        if (!nnref_has_terms(op) || !result->count || s->smooth.actual.count % result->count != 0)
            continue;
        nnref_sum_fit f = {s, {&nnref_term_variants[NNREF_NUDGED_SUMS], 0, place, place, step, .bits = 1}};
        f.nudged.detail = &f.sums;
        choose_sums(&f, result);
        if (note_terms(&f, result))
            find_errors(&f);
        if (f.n_known)
            nnref_offer_terms(&f, nnref_op_is(op, NNREF_WINDOW));
        if (f.n_known && !nnref_op_is(op, NNREF_REDUCTION))
            offer_blocks(&f);
        nnref_array_drop(s->job, f.sums.noted);
    }
}
