#include "core/random.h"

#include <fenv.h>

#include "core/blocks.h"
#include "core/quant.h"

uint64_t nnref_random_next(uint64_t *state)
{
    uint64_t z = *state += UINT64_C(0x9e3779b97f4a7c15);

    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

static void fill_floats(const nnref_view *view, uint64_t state, double low, double high)
{
    double block[NNREF_BLOCK_SIZE];
    fenv_t callers;

    feholdexcept(&callers);
    fesetenv(FE_DFL_ENV);
    for (int64_t i = 0; i < view->count; i++) {
        double u = (double)(nnref_random_next(&state) >> 11) * 0x1p-53;
        double value = low * (1 - u) + high * u;
        int64_t place = i % NNREF_BLOCK_SIZE;
        /* fmin() and fmax() may give either of two zeros, and processors differ in which. */
        block[place] = value < low ? low : value > high ? high : value;
        if (!nnref_is_block_scaled(view->dtype))
            nnref_store(view, i, nnref_real(block[place]));
        else if (place == NNREF_BLOCK_SIZE - 1 || i == view->count - 1)
            nnref_store_block(view, i - place, block);
    }
    fesetenv(&callers);
}

static void fill_ints(const nnref_view *view, uint64_t state, int64_t low, int64_t high)
{
    uint64_t choices = (uint64_t)high - (uint64_t)low + 1; /* a double below the type's end leaves room for the 1 */

    for (int64_t i = 0; i < view->count; i++)
        nnref_store(view, i, nnref_int((int64_t)((uint64_t)low + nnref_random_next(&state) % choices)));
}

double nnref_random_error(uint64_t seed, uint64_t key)
{
    const double root_three = 1.7320508075688772;
    uint64_t state = nnref_random_next(&seed) ^ key;

    state = nnref_random_next(&state);
    return (double)(int64_t)nnref_random_next(&state) * 0x1p-63 * root_three;
}

bool nnref_tensor_fill_random(const nnref_tensor *tensor, uint64_t seed, double low, double high)
{
    nnref_view view = nnref_view_of(tensor);
    nnref_tensor probe = {.dtype = nnref_dtype_blocks(view.dtype).size ? NNREF_FP32 : view.dtype,
                          .data = &(int64_t){0}};
    bool is_float = nnref_dtype_is_float(view.dtype);

    if (!is_float) {
        low = ceil(low);
        high = floor(high);
    }
    if (view.count < 0 || !isfinite(low) || !isfinite(high) || low > high || !nnref_tensor_set(&probe, 0, low) ||
        !nnref_tensor_set(&probe, 0, high))
        return false;
    if (is_float)
        fill_floats(&view, seed, low, high);
    else
        fill_ints(&view, seed, nnref_saturate(view.dtype, low), nnref_saturate(view.dtype, high));
    return true;
}

enum { MOST_LOOKS = 2048 };

/* A magnitude other than 0, and how often it has been met. */
typedef struct tally {
    double size;
    int64_t count;
} tally;

/* The table has room for twice as many as are put in. */
static tally *find_tally(tally *table, size_t room, double size)
{
    size_t at = (size_t)(nnref_random_next(&(uint64_t){(uint64_t)nnref_real(size).i}) % room);

    while (table[at].count && table[at].size != size)
        at = at + 1 < room ? at + 1 : 0;
    table[at].size = size;
    return &table[at];
}

/* The sizes are fetched before any is counted, so that the processor can wait for many at once. */
double nnref_repeat_chance(nnref_arena *arena, const nnref_view *view)
{
    int64_t looks = nnref_min(view->count, MOST_LOOKS), stride = view->count / nnref_max(looks, 1), pairs = 0,
            neighbours = 0;
    tally *table = NNREF_NEW(arena, tally, 2 * (size_t)looks);
    int64_t *places = NNREF_NEW(arena, int64_t, (size_t)looks);
    size_t count = 0;
    uint64_t state = 0;

    if (!table || !places)
        return 0;
    for (int64_t i = 0; i < looks; i++) {
        places[i] = i * stride + (int64_t)(nnref_random_next(&state) % (uint64_t)stride);
        __builtin_prefetch((const char *)view->data + places[i] * nnref_dtypes[view->dtype].size);
    }
    for (int64_t i = 0; i < looks; i++) {
        double size = fabs(nnref_load_real(view, places[i]));
        if (size == 0 || !isfinite(size))
            continue;
        count++;
        pairs += find_tally(table, 2 * (size_t)looks, size)->count++;
        neighbours += places[i] > 0 && fabs(nnref_load_real(view, places[i] - 1)) == size;
    }
    if (count < 2)
        return 0;
    return fmax(2 * (double)pairs / (double)(count * (count - 1)), (double)neighbours / (double)count);
}
