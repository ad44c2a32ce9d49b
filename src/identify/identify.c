/* Candidates are found on samples, and believed only after a run of the whole operator. */
#include "identify/identify.h"

#include "identify/search.h"

enum { SAMPLES_FOR_BUILTINS = 16, SAMPLES_FOR_A_SEARCH = 1024, MOST_ROUNDS = 3 };
/* Fewer elements agree with too many arithmetics by chance. */
enum { LEAST_TO_MENTION = 16 };
/* Terms that a search may sum: some 15 seconds. */
#define MOST_WORK 4e9

typedef struct texts {
    const char **items;
    size_t count;
} texts;

static nnref_arithmetic arithmetic_of(nnref_samples *s, const char *text)
{
    nnref_device device;

    nnref_device_parse(&s->arena, text, &device);
    return nnref_device_arithmetic(&device, s->recording.types.operand[0], s->recording.types.acc_t);
}

/* Appends each of the first `count` texts once more, with a key after it. */
static void add_variants(nnref_arena *arena, texts *list, size_t count, const char *key, const char *value)
{
    for (size_t i = 0; i < count && !arena->failed; i++) {
        const char *text = nnref_arena_printf(arena, "%s,%s=%s", list->items[i], key, value);
        NNREF_APPEND(arena, list->items, list->count, &text);
    }
}

/* What a kernel chooses, whatever its unit; and the narrower types that fp32 tensors may stand for. */
static texts kernel_choices(nnref_samples *s)
{
    static const nnref_dtype narrow[] = {NNREF_FP8E4M3, NNREF_FP8E5M2, NNREF_BF16, NNREF_FP16};
    static const int groups[] = {1, 16, 32, 64};
    const nnref_recording *r = &s->recording;
    texts list = {0};

    NNREF_APPEND(&s->arena, list.items, list.count, &(const char *){""});
    for (size_t i = 0; i < NNREF_COUNT(narrow) && r->types.operand[0] == NNREF_FP32; i++)
        if (nnref_operands_fit(s, narrow[i]))
            add_variants(&s->arena, &list, 1, "operands", nnref_dtype_name(narrow[i]));
    size_t count = list.count;
    for (size_t i = 0; i < NNREF_COUNT(narrow) && s->output == NNREF_FP32; i++)
        if (nnref_is_wide_float(narrow[i]) && nnref_results_fit(s, narrow[i]))
            add_variants(&s->arena, &list, count, "result", nnref_dtype_name(narrow[i]));
    if (nnref_results_fit(s, NNREF_FP16))
        add_variants(&s->arena, &list, count, "accumulator", r->types.acc_t == NNREF_FP16 ? "fp32" : "fp16");
    if (r->types.operand[0] == NNREF_FP32) {
        add_variants(&s->arena, &list, 1, "operand_rounding", "nearest-even");
        add_variants(&s->arena, &list, 1, "operand_rounding", "nearest-away");
    }
    count = r->has_bias ? list.count : 0;
    add_variants(&s->arena, &list, count, "bias", "first");
    add_variants(&s->arena, &list, count, "bias", "after-rounding");
    count = r->taps > 1 ? list.count : 0;
    for (size_t i = 0; i < NNREF_COUNT(groups) && groups[i] < r->channels; i++)
        add_variants(&s->arena, &list, count, "channel_group", nnref_arena_printf(&s->arena, "%d", groups[i]));
    return list;
}

/* The built-in arithmetics that give every sample, each with the first choices that it does so with. */
static texts matching_builtins(nnref_samples *s)
{
    texts choices = kernel_choices(s), found = {0};
    uint64_t matched = 0;

    for (size_t k = 0; k < choices.count; k++) {
        for (size_t i = 0; nnref_arithmetic_builtin(i); i++) {
            const char *text = nnref_arena_printf(&s->arena, "%s%s", nnref_arithmetic_builtin(i), choices.items[k]);
            nnref_arithmetic a = arithmetic_of(s, text);
            if (matched >> i & 1 || s->arena.failed || !a.block || nnref_missed_sample(s, &a) < s->count)
                continue;
            matched |= UINT64_C(1) << i;
            NNREF_APPEND(&s->arena, found.items, found.count, &text);
        }
    }
    return found;
}

int64_t nnref_count_same(const nnref_view *a, const nnref_view *b)
{
    int64_t count = 0;

    for (int64_t i = 0; i < a->count; i++)
        count += nnref_same_element(a, b, i);
    return count;
}

bool nnref_all_same(const nnref_view *a, const nnref_view *b)
{
    int64_t i = 0;

    if (a->count && a->dtype == b->dtype && memcmp(a->data, b->data, nnref_view_bytes(a)) == 0)
        return true;
    while (i < a->count && nnref_same_element(a, b, i))
        i++;
    return i == a->count;
}

static nnref_array *run_with(const nnref_observation *o, const char *text)
{
    nnref_device device;

    nnref_device_parse(&o->v->job->scratch, text, &device);
    return nnref_run_again(o, &device, NULL);
}

static bool gives_all(const nnref_observation *o, const char *text)
{
    nnref_array *output = run_with(o, text);
    bool is_same = output && nnref_all_same(&output->view, &o->actual);

    nnref_array_drop(o->v->job, output);
    return is_same;
}

static double list_builtins(const nnref_observation *o, nnref_samples *s, double budget, nnref_comparison *c)
{
    nnref_arena *arena = &s->job->result->arena;
    texts found = matching_builtins(s), named = {0};
    double work = (double)o->actual.count * (double)s->terms, spent = 0;
    nnref_arithmetic last = {0};
    bool is_exact = false;

    for (size_t i = 0; i < found.count; i++) {
        nnref_arithmetic a = arithmetic_of(s, found.items[i]);
        if (memcmp(&a, &last, sizeof a) != 0) {
            if (spent + work > budget)
                break;
            spent += work;
            is_exact = gives_all(o, found.items[i]);
        }
        last = a;
        if (is_exact)
            NNREF_APPEND(arena, named.items, named.count, &(const char *){nnref_arena_text(arena, found.items[i])});
    }
    c->arithmetics = named.items;
    c->n_arithmetics = named.count;
    return spent;
}

double nnref_name_builtins(const nnref_observation *o, double budget, nnref_comparison *c)
{
    nnref_job *job = o->v->job;
    const char *message = job->result->message;
    nnref_samples s;

    if (o->actual.count < LEAST_TO_MENTION || nnref_op_steps(o->op, o->v) > budget ||
        nnref_all_same(&o->actual, &o->reference))
        return 0;
    nnref_samples_take(&s, o, &o->reference, SAMPLES_FOR_BUILTINS);
    double spent = s.count ? list_builtins(o, &s, budget, c) : 0;
    nnref_samples_free(&s);
    if (job->status == NNREF_LIMIT) {
        job->status = NNREF_OK;
        job->result->message = message;
    }
    return spent;
}

static const nnref_arithmetic_key *key_at(size_t offset)
{
    const nnref_arithmetic_key *key = nnref_arithmetic_keys;

    while (key->offset != offset)
        key++;
    return key;
}

static const char *with_item(nnref_arena *arena, const char *list, const char *item)
{
    return nnref_arena_printf(arena, "%s%s%s", list, *list ? ", " : "", item);
}

/* Whether a candidate with one value changed is worth a mention, and gives every sample too. */
static bool is_alternative(nnref_samples *s, const nnref_clues *clues, const nnref_arithmetic *found,
                           const nnref_arithmetic *a)
{
    enum { MOST_COST = 2 };

    return nnref_cost_of_change(clues, found, a) <= MOST_COST && nnref_missed_sample(s, a) == s->count;
}

/* Such as "4, 26 to 30"; "" if there are none. */
static const char *other_values(nnref_samples *s, const nnref_clues *clues, const nnref_searched_key *key,
                                const nnref_arithmetic *found)
{
    nnref_arithmetic a = *found;
    const nnref_arithmetic_key *about = key_at(key->offset);
    int *value = nnref_arithmetic_member(&a, key->offset), own = *value, run = 0;
    const char *text = "";

    for (*value = key->first; *value <= key->last + 1; ++*value) {
        bool is_other = *value <= key->last && *value != own && is_alternative(s, clues, found, &a);
        if (!is_other && run > 1)
            text = nnref_arena_printf(&s->arena, "%s to %d", text, *value - 1);
        if (is_other && !run)
            text = with_item(&s->arena, text, nnref_arithmetic_value_text(&s->arena, about, *value));
        run = is_other && about->most && *value ? run + 1 : 0;
    }
    return text;
}

static void leave_open(nnref_samples *s, const char *key, const char *others, nnref_identification *id)
{
    nnref_arena *arena = &s->job->result->arena;
    nnref_open_key *open = (nnref_open_key *)id->undecided;

    if (*others)
        NNREF_APPEND(arena, open, id->n_undecided, (&(nnref_open_key){key, nnref_arena_text(arena, others)}));
    id->undecided = open;
}

/* The first of them, if there are any, is what was found. */
static void note_builtins(nnref_samples *s, const texts *builtins, nnref_identification *id)
{
    const char *others = "";

    id->is_telling = true;
    for (size_t i = 1; i < builtins->count; i++) {
        others = nnref_arena_printf(&s->arena, "%s%s%s", others, i > 1 ? " or " : "", builtins->items[i]);
        id->is_telling &= arithmetic_of(s, builtins->items[i]).block == arithmetic_of(s, id->arithmetic).block;
    }
    leave_open(s, "built-in", others, id);
}

static void find_undecided(nnref_samples *s, const nnref_clues *clues, const texts *builtins, nnref_identification *id)
{
    nnref_arithmetic a = arithmetic_of(s, id->arithmetic);

    note_builtins(s, builtins, id);
    for (const nnref_searched_key *key = nnref_searched_keys; key->cost && !s->arena.failed; key++) {
        const char *others = other_values(s, clues, key, &a);
        id->is_telling &= !*others || key->offset != offsetof(nnref_arithmetic, block);
        leave_open(s, key_at(key->offset)->name, others, id);
    }
}

/* Notes a candidate if it gives more of the output than any before. Returns its output. */
static nnref_array *verify(const nnref_observation *o, nnref_samples *s, const char *text, nnref_identification *id)
{
    nnref_arena *arena = &s->job->result->arena;
    nnref_array *output = s->arena.failed ? NULL : run_with(o, text);
    int64_t same = output ? nnref_count_same(&output->view, &o->actual) : 0;

    if (same <= id->reproduced || 2 * same <= o->actual.count)
        return output;
    nnref_arithmetic a = arithmetic_of(s, text);
    id->reproduced = same;
    id->keys = nnref_arithmetic_text(arena, &a, s->recording.types.acc_t);
    id->closest = same < o->actual.count ? nnref_arena_text(arena, text) : NULL;
    id->arithmetic = id->closest ? NULL : nnref_arena_text(arena, text);
    return output;
}

static bool is_plain_sum(const nnref_observation *o, nnref_samples *s)
{
    nnref_arithmetic a = arithmetic_of(s, "fma");
    nnref_array *output = run_with(o, "fma");
    bool is_plain = output && nnref_samples_are_elements(s, &a, &output->view);

    nnref_array_drop(s->job, output);
    return is_plain;
}

/* Where samples tell nothing, there is time only for the built-in arithmetics. */
static void try_whole_runs(const nnref_observation *o, nnref_samples *s, nnref_identification *id)
{
    texts found = {0};

    id->problem = "no built-in arithmetic gives every element, and only those are tried on an operator that does more "
                  "than sum products and add a bias";
    for (size_t i = 0; nnref_arithmetic_builtin(i); i++) {
        const char *name = nnref_arithmetic_builtin(i);
        if (arithmetic_of(s, name).block && !s->arena.failed && gives_all(o, name))
            NNREF_APPEND(&s->arena, found.items, found.count, &name);
    }
    if (!found.count)
        return;
    nnref_array_drop(s->job, verify(o, s, found.items[0], id));
    if (id->arithmetic)
        note_builtins(s, &found, id);
}

/* From the context's arithmetic, if it has one; else among all. */
static nnref_candidate best_candidate(nnref_samples *s, const nnref_clues *clues, double most_work)
{
    const nnref_device *start = &s->job->context->device;
    const nnref_sum_types *types = &s->recording.types;

    if (start->name)
        return nnref_refine(s, clues, nnref_device_arithmetic(start, types->operand[0], types->acc_t), most_work);
    return clues->is_junk ? (nnref_candidate){0} : nnref_search(s, *clues, most_work);
}

/* Returns the output of a candidate that gives every sample but not every element, for the next round; else NULL. */
static nnref_array *one_round(const nnref_observation *o, nnref_samples *s, double most_work, nnref_identification *id)
{
    texts builtins = matching_builtins(s);

    if (!builtins.count && !is_plain_sum(o, s)) {
        try_whole_runs(o, s, id);
        return NULL;
    }
    nnref_clues clues = nnref_clues_of(s);
    nnref_candidate best = builtins.count ? (nnref_candidate){.given = s->count} : best_candidate(s, &clues, most_work);

    if (clues.is_junk)
        id->problem = "it is too far from the exact result for any rounding";
    if (!best.given)
        return NULL;
    nnref_array *output = verify(
        o, s, builtins.count ? builtins.items[0] : nnref_arithmetic_text(&s->arena, &best.a, s->recording.types.acc_t),
        id);
    if (id->arithmetic)
        find_undecided(s, &clues, &builtins, id);
    if (!id->arithmetic && best.given == s->count)
        return output;
    nnref_array_drop(s->job, output);
    return NULL;
}

const nnref_identification *nnref_identify_output(const nnref_observation *o)
{
    nnref_job *job = o->v->job;
    nnref_identification id = {.problem = "no description that was tried gives every element"};
    nnref_array *last = NULL;
    double work = 0;

    for (int round = 0; round < MOST_ROUNDS && (round == 0 || last); round++) {
        nnref_samples s;
        nnref_samples_take(&s, o, last ? &last->view : &o->reference, SAMPLES_FOR_A_SEARCH);
        nnref_array_drop(job, last);
        last = s.count ? one_round(o, &s, MOST_WORK - work, &id) : NULL;
        work += s.work;
        id.terms = s.terms;
        id.candidates += s.candidates;
        nnref_samples_free(&s);
    }
    nnref_array_drop(job, last);
    if (!id.candidates || nnref_job_status(job))
        return NULL;
    id.problem = id.arithmetic ? NULL : id.problem;
    return nnref_arena_copy(&job->result->arena, &id, 1, sizeof id);
}
