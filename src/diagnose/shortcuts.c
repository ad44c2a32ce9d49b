/* Less accurate arithmetic that no one variant could reproduce, since its result hangs on the order of its steps. It is
 * known by the size of its errors: the tensor is judged again, with each shortcut allowed. */
#include "diagnose/diagnosis.h"

/* No shortcut that can be allowed gives errors of this share of the values. */
#define GROSS_SHARE 0.25
/* Nor does one spoil fewer than one in so many elements of a tensor that is not small. */
enum { FEW_IN = 4096, SMALL_COUNT = 65536 };
enum { MANY_QUANTIZATIONS = 6 };

static const char *const descriptions[NNREF_SHORTCUTS] = {
    [NNREF_TF32_OPERANDS] = "operands that keep 10 fraction bits (TF32)",
    [NNREF_NARROW_ACCUMULATOR] = "sums that are kept in 16 bits",
    [NNREF_ONE_PASS_VARIANCE] = "a variance that is taken in one pass, as mean(x^2) - mean(x)^2",
    [NNREF_WINOGRAD] = "a convolution by Winograd's method"};

/* The context's allowed causes, and the shortcuts whose bits are set. */
static const char *allowing(nnref_comparator *cmp, unsigned shortcuts)
{
    const char *allow = cmp->context.allow;

    for (nnref_shortcut s = 0; s < NNREF_SHORTCUTS; s++)
        if (shortcuts >> s & 1)
            allow = nnref_arena_printf(&cmp->job->arena, "%s,%s", nnref_shortcut_ids[s], allow ? allow : "");
    return allow;
}

/* The whole comparison. NULL if it could not be made. */
static double *compare_with(nnref_comparator *cmp, unsigned shortcuts)
{
    nnref_context context = *cmp->job->context;
    nnref_trial trial = cmp->trial;
    nnref_result *result = NULL;
    double *ratios = NNREF_NEW(&cmp->job->arena, double, cmp->entry->n_wires);

    context.allow = allowing(cmp, shortcuts);
    context.progress = nnref_keep_going;
    context.progress_user = cmp->job;
    context.max_memory = nnref_max(cmp->job->max_memory - cmp->job->memory, 1);
    trial.flags = NNREF_TRIAL_PARTIAL;
    trial.n_unused_files = 0;
    if (nnref_job_status(cmp->job))
        return NULL;
    nnref_status status =
        nnref_compare_instance(&context, (nnref_instance *)cmp->instance, &trial, false, NULL, &result);
    if (status == NNREF_NO_MEMORY)
        cmp->job->arena.failed = true;
    for (size_t i = 0; i < cmp->entry->n_wires; i++)
        ratios[i] = INFINITY;
    const nnref_comparison *c = NULL;
    for (size_t i = 0; (c = nnref_result_comparison(result, i)) != NULL; i++)
        if (c->pass)
            ratios[nnref_plan_match(&cmp->plan, &(nnref_tensor){c->tensor.name}, 0, NULL, 0)] = c->max_ratio;
    nnref_result_free(result);
    return ratios;
}

static bool is_gross(const nnref_diagnosis *d)
{
    double squares = 0;

    for (int64_t i = 0; i < d->evidence.precise.count; i++) {
        double exact = nnref_load_real(&d->evidence.precise, i);
        squares += isfinite(exact) ? exact * exact : 0;
    }
    return !(d->comparison->error < GROSS_SHARE * sqrt(squares / (double)d->evidence.precise.count));
}

/* After several quantizations, any error at all has grown to whole steps, which the criterion has allowed for. */
static bool is_quantized_often(const nnref_diagnosis *d)
{
    int count = 0;

    for (size_t place = 0; place < d->comparison->n_span; place++)
        count += nnref_op_is(d->cmp->entry->nodes[d->comparison->span[place]]->op, NNREF_QUANTIZE);
    return count >= MANY_QUANTIZATIONS;
}

/* The error over its bound with these shortcuts; infinity unless the tensor then passes. */
static double ratio_with(const nnref_diagnosis *d, unsigned shortcuts)
{
    double **ratios = &d->cmp->ratios_with[shortcuts];

    if (d->cmp->judging && d->comparison->n_span == 1)
        return nnref_comparator_judge_again(d->cmp, d->wire, allowing(d->cmp, shortcuts));
    *ratios = *ratios ? *ratios : compare_with(d->cmp, shortcuts);
    return *ratios ? (*ratios)[d->wire] : INFINITY;
}

static unsigned possible_shortcuts(const nnref_diagnosis *d)
{
    const nnref_comparison *c = d->comparison;
    unsigned shortcuts = d->cmp->job->result->shortcuts;

    if ((c->count > SMALL_COUNT && c->wrong < c->count / FEW_IN) || is_gross(d) || is_quantized_often(d))
        return 0;
    if (d->place.id && d->n_wrong < c->count / 8) /* no other keeps to some rows */
        shortcuts &= 1U << NNREF_ONE_PASS_VARIANCE;
    if (d->unlike_tf32 == NNREF_TF32_ROUNDINGS)
        shortcuts &= ~(1U << NNREF_TF32_OPERANDS);
    for (nnref_shortcut s = 0; s < NNREF_SHORTCUTS; s++)
        if (nnref_context_allows(d->cmp->job->context, nnref_shortcut_ids[s]))
            shortcuts &= ~(1U << s);
    return shortcuts;
}

/* Of several that would pass the tensor, the one that allows least. Most failures need only the one try with all. */
void nnref_suggest_shortcut(nnref_diagnosis *d)
{
    unsigned possible = possible_shortcuts(d);
    nnref_shortcut best = NNREF_SHORTCUTS;
    double with_all = possible ? ratio_with(d, possible) : INFINITY, greatest = -1;

    for (nnref_shortcut s = 0; s < NNREF_SHORTCUTS && !isinf(with_all); s++) {
        double ratio = possible == 1U << s ? with_all : possible >> s & 1 ? ratio_with(d, 1U << s) : INFINITY;
        if (!isinf(ratio) && ratio > greatest) {
            best = s;
            greatest = ratio;
        }
    }
    if (best != NNREF_SHORTCUTS)
        nnref_add_pattern(
            d, nnref_shortcut_ids[best],
            "the errors are no greater than those of %s; if the device works that way, --allow %s accepts it",
            descriptions[best], nnref_shortcut_ids[best]);
}
