/* The layout operators, and the conversions of a precise run. */
#include "tuned/drivers.h"
#include "tuned/move.h"

enum { BAND = 32 }; /* the threads share the first axis in bands, so that a transposition keeps whole squares */

typedef struct plan {
    const nnref_box *box;
    const nnref_view *from, *to;
    int32_t axis;
    int64_t band;
} plan;

static bool copy_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const plan *p = data;
    const nnref_box *box = p->box;
    int64_t first = begin * p->band, last = nnref_min(end * p->band, box->size[p->axis]);
    nnref_move move;

    (void)thread;
    nnref_move_begin(&move, p->to->dtype);
    for (int32_t i = 0; i < box->rank; i++)
        nnref_move_add(&move, i == p->axis ? last - first : box->size[i], box->from.stride[i], box->to.stride[i]);
    nnref_move_run(nnref_loops_of(x), &move,
                   nnref_address(p->from, box->from.offset + first * box->from.stride[p->axis]),
                   nnref_address(p->to, box->to.offset + first * box->to.stride[p->axis]));
    return true;
}

bool nnref_tuned_copy(const nnref_args *x, const nnref_box *box, const nnref_view *from, const nnref_view *to)
{
    plan p = {box, from, to};
    double count = 1;

    for (int32_t i = box->rank - 1; i >= 0; i--) {
        count *= (double)box->size[i];
        p.axis = box->size[i] > 1 ? i : p.axis;
    }
    if (count <= 1)
        return false;
    p.band = box->from.stride[p.axis] == 1 ? BAND : 1;
    int64_t bands = nnref_div_ceil(box->size[p.axis], p.band);
    return nnref_try_ranges(x, bands, count / (double)bands, copy_range, &p);
}

/* fp32 holds a value times its scale exactly, or it overflows every narrower type too. */
static void convert_blocks(const nnref_loops *loops, const nnref_view *from, const nnref_view *to)
{
    nnref_blocks blocks = nnref_dtypes[from->dtype].blocks;
    double values[UINT8_MAX + 1], wide[NNREF_CHUNK];
    float singles[NNREF_CHUNK];

    for (uint32_t code = 0; code <= UINT8_MAX; code++)
        values[code] = nnref_float_decode(blocks.value_type, code);
    for (int64_t first = 0; first < to->count; first += NNREF_CHUNK) {
        const nnref_u16 *cells = (const nnref_u16 *)nnref_address(from, first);
        int64_t count = nnref_min(to->count - first, NNREF_CHUNK);
        for (int64_t block = 0; block < count; block += blocks.size) {
            double scale = nnref_float_decode(blocks.scale_type, nnref_scale_code(cells[block]));
            for (int64_t i = block, end = nnref_min(block + blocks.size, count); i < end; i++)
                wide[i] = values[nnref_value_code(cells[i])] * scale;
        }
        bool is_wide = nnref_size_of(to->dtype) >= 4;
        loops->narrow(NNREF_FP64, wide, is_wide ? to->dtype : NNREF_FP32,
                      is_wide ? nnref_address(to, first) : (char *)singles, count);
        if (!is_wide)
            loops->narrow(NNREF_FP32, singles, to->dtype, nnref_address(to, first), count);
    }
}

bool nnref_tuned_convert(const nnref_args *x, const nnref_view *from, const nnref_view *to)
{
    const nnref_loops *loops = nnref_loops_of(x);
    nnref_buffer wide;

    if (nnref_is_block_scaled(from->dtype) && nnref_is_float(to->dtype) && nnref_row_type(to->dtype)) {
        convert_blocks(loops, from, to);
        return true;
    }
    if (!nnref_is_float(from->dtype) || !nnref_row_type(from->dtype) || to->dtype != NNREF_FP64)
        return false;
    for (int64_t first = 0; first < to->count; first += NNREF_CHUNK) {
        int64_t count = nnref_min(to->count - first, NNREF_CHUNK);
        loops->widen(from->dtype, nnref_address(from, first), NNREF_FP64, wide.bytes, count, 0);
        loops->narrow(NNREF_FP64, wide.bytes, NNREF_FP64, nnref_address(to, first), count);
    }
    return true;
}
