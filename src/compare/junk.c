#include "compare/junk.h"

#include "compare/noise.h"
#include "core/random.h"

/* Values that differ from the right ones by less than so many last places, or than this share of them, are no junk. */
#define JUNK_LAST_PLACES 16.0
#define JUNK_SHARE 0x1p-10
/* An exact result that is this far below the expected error is what fp64 made of a zero. */
#define ZERO_SHARE 0x1p-20

static bool passes(nnref_evidence e, const nnref_view *values)
{
    e.actual = *values;
    e.first_only = true;
    e.watch = NULL;
    nnref_noise_observe(&e);
    nnref_score score = nnref_measure_tensor(&e);
    return nnref_score_passes(&score);
}

/* The root mean square of the differences, as a share of that of the right values; for integers, in steps. */
static double distance(const nnref_view *right, const nnref_view *junk)
{
    double differences = 0, values = 0;

    for (int64_t i = 0; i < right->count; i++) {
        double value = nnref_load_real(right, i), difference = nnref_load_real(junk, i) - value;
        differences = isfinite(difference) ? hypot(differences, difference) : differences;
        values = isfinite(difference) ? hypot(values, value) : values;
    }
    if (!nnref_is_float(right->dtype))
        return differences / sqrt((double)right->count);
    return values > 0 ? differences / values : 0;
}

static bool is_junk(const nnref_evidence *e, const nnref_view *values)
{
    if (!nnref_is_float(values->dtype))
        return distance(&e->actual, values) > 1;
    double last_place = nnref_last_place(nnref_coarser_type(e), 1);
    return distance(&e->actual, values) > fmin(fmax(JUNK_LAST_PLACES * last_place, JUNK_SHARE), 0.5);
}

/* Whether zeros are the right answer, or as good as it. */
static bool is_zero(const nnref_evidence *e)
{
    bool has_noise = e->bound->measure == NNREF_MEASURE_EXPECTED;

    if (!nnref_is_float(e->actual.dtype))
        return false;
    for (int64_t i = 0; i < e->precise.count; i++) {
        double exact = nnref_load_real(&e->precise, i),
               deviation = has_noise ? nnref_load(&e->noise.deviations, i).f : 0;
        if (nnref_round(e->actual.dtype, exact) != 0 && !(fabs(exact) <= e->negligible) &&
            !(isfinite(deviation) && fabs(exact) < ZERO_SHARE * deviation))
            return false;
    }
    return true;
}

/* Junk nearly always fails in the first few elements that are looked at, which spares the work of making it. */
enum { FEW = 64 };

static bool refutes_zeros(nnref_evidence e)
{
    int64_t count = e.actual.count, step = nnref_div_ceil(count, FEW) | 1;

    e.actual.data = &(uint64_t){0};
    for (int64_t i = count - 1; i >= 0; i -= step)
        if (!nnref_element_passes(&e, i, 0))
            return true;
    return false;
}

static int64_t partner_of(int64_t index, uint64_t *state)
{
    return (int64_t)(nnref_random_next(state) % (uint64_t)index);
}

/* Each step of the shuffle settles one element, from the last one down. */
static bool refutes_shuffle(const nnref_evidence *e)
{
    int64_t last = e->actual.count - 1, partners[FEW];
    uint64_t state = 0;

    for (int64_t k = 0; k < nnref_min(last, FEW); k++) {
        int64_t from = partners[k] = partner_of(last - k, &state);
        for (int64_t earlier = k; earlier-- > 0;)
            from = from == partners[earlier] ? last - earlier : from;
        if (!nnref_element_passes(e, last - k, from))
            return true;
    }
    return false;
}

static bool admits_zeros(const nnref_evidence *e, const nnref_view *room)
{
    memset(room->data, 0, nnref_view_bytes(room));
    if (!passes(*e, room) || is_zero(e))
        return false;
    return nnref_is_float(room->dtype) || is_junk(e, room);
}

/* Sattolo's shuffle, which leaves no element in its place. */
static bool admits_shuffle(const nnref_evidence *e, const nnref_view *room)
{
    size_t size = nnref_dtypes[room->dtype].size;
    uint64_t state = 0;

    memcpy(room->data, e->actual.data, nnref_view_bytes(room));
    for (int64_t i = room->count - 1; i > 0; i--) {
        int64_t other = partner_of(i, &state);
        uint64_t bits = nnref_load_bits(room->data, size, i);
        nnref_store_bits(room->data, size, i, nnref_load_bits(room->data, size, other));
        nnref_store_bits(room->data, size, other, bits);
    }
    return passes(*e, room) && !is_zero(e) && is_junk(e, room);
}

static const char *advice(const nnref_evidence *e)
{
    if (e->noise.samples)
        return "supply tensors from further along the way to it, or use inputs that give larger and more varied "
               "results";
    return "use inputs that give larger and more varied results, or state a tolerance";
}

const char *nnref_why_inconclusive(nnref_job *job, const nnref_evidence *evidence, const nnref_score *score)
{
    nnref_arena *arena = &job->result->arena;
    const nnref_view *actual = &evidence->actual;

    if (2 * score->unjudged > actual->count && evidence->noise.labels)
        return "most of its labels are too close to call; supply the scores that they are chosen from";
    if (2 * score->unjudged > actual->count)
        return nnref_arena_printf(arena,
                                  "the declared arithmetic may overflow or break down on the way to %" PRId64
                                  " of its %" PRId64 " elements; use smaller inputs, or a wider type",
                                  score->unjudged, actual->count);
    if (!actual->count || evidence->noise.labels || evidence->bound->measure == NNREF_MEASURE_EXACT)
        return NULL;
    bool tries_zeros = !refutes_zeros(*evidence), tries_shuffle = !refutes_shuffle(evidence);
    if (!tries_zeros && !tries_shuffle)
        return NULL;
    nnref_view room = nnref_temporary_like(job, actual, actual->dtype);
    if (room.data && tries_zeros && admits_zeros(evidence, &room))
        return nnref_arena_printf(arena, "all zeros would pass too; %s", advice(evidence));
    if (room.data && tries_shuffle && admits_shuffle(evidence, &room))
        return nnref_arena_printf(arena, "the same values in any order would pass too; %s", advice(evidence));
    return NULL;
}
