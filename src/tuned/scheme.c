#include "tuned/scheme.h"

#include "core/strips.h"
#include "tuned/scaling.h"

enum {
    SLICE_STEPS = 512, /* leave a tile's input in the first cache, and a block room for several panels */
    BAND_PIXELS = 528, /* share the cost of packing a slice */
    FEW_PIXELS = 12,   /* take less time than it takes to fetch their weights from memory */
    MOST_COPIES = 4    /* of the input, which a lanewise scheme makes for each output channel of a group */
};

/* A float type whose values the tiles can read as `operand_t`. */
static bool widens_to(nnref_dtype dtype, nnref_dtype operand_t)
{
    return nnref_is_float(dtype) && (nnref_row_type(dtype) || nnref_dtypes[dtype].nan == NNREF_NAN_MINUS_ZERO) &&
           nnref_size_of(dtype) <= nnref_size_of(operand_t);
}

static bool choose_float_sum(const nnref_conv *c, nnref_scheme *s)
{
    nnref_dtype out_t = c->output.dtype;

    if (!widens_to(c->input.dtype, c->acc_t) || !widens_to(c->weight.dtype, c->acc_t) || !nnref_is_float(out_t) ||
        !nnref_row_type(out_t))
        return false;
    if (c->bias.dtype && c->bias.dtype != out_t && !(out_t == NNREF_FP64 && widens_to(c->bias.dtype, out_t)))
        return false;
    s->sum = c->acc_t == NNREF_FP64 ? NNREF_SUM_FP64 : c->acc_t == NNREF_FP32 ? NNREF_SUM_FP32 : NNREF_SUM_FP16;
    s->input_t = s->weight_t = s->sum_t = c->acc_t == NNREF_FP64 ? NNREF_FP64 : NNREF_FP32;
    if (c->acc_t == NNREF_FP64)
        return nnref_size_of(out_t) >= 4;
    if (c->acc_t == NNREF_BF16) {
        s->sum = NNREF_SUM_BF16;
        return out_t != NNREF_FP64 && c->input.dtype != NNREF_FP16 && c->weight.dtype != NNREF_FP16;
    }
    return out_t != NNREF_FP64 && (c->acc_t == NNREF_FP32 || c->acc_t == NNREF_FP16);
}

/* The greatest magnitude of an element less the zero point; infinite for a type that the tiles do not take. */
static double reach(nnref_dtype dtype, int64_t zp)
{
    const nnref_format *t = &nnref_dtypes[dtype];

    if (t->kind != NNREF_INTEGER || t->size > 2 || !nnref_fits(dtype, zp))
        return INFINITY;
    return (double)nnref_max(t->max - zp, zp - t->min);
}

/* Moves the input into the range of a type of bytes. */
static void read_bytes(const nnref_conv *c, nnref_scheme *s, nnref_dtype input_t)
{
    s->input_t = input_t;
    s->packed_zp = c->input_zp - nnref_dtypes[c->input.dtype].min + nnref_dtypes[input_t].min;
}

/* Quads need weights that fit int8 once their zero point is taken off. */
static void choose_byte_sum(const nnref_conv *c, nnref_scheme *s)
{
    const nnref_format *weight = &nnref_dtypes[c->weight.dtype];
    bool fits = weight->min - c->weight_zp >= INT8_MIN && weight->max - c->weight_zp <= INT8_MAX;

    s->sum_t = NNREF_INT32;
    if (s->lanewise) {
        s->sum = NNREF_SUM_BYTES;
        s->weight_t = NNREF_INT32;
        read_bytes(c, s, NNREF_INT8);
    } else if (fits && s->loops->shared[NNREF_SUM_QUADS]) {
        s->sum = NNREF_SUM_QUADS;
        s->weight_t = NNREF_INT8;
        read_bytes(c, s, s->loops->quad_t);
    } else {
        s->sum = NNREF_SUM_PAIRS;
        s->input_t = s->weight_t = NNREF_INT16;
    }
}

/* fp64 holds the sums that int32 may not, exactly; those are checked once they have their bias. */
static bool choose_integer_sum(const nnref_conv *c, nnref_scheme *s)
{
    if (nnref_is_float(c->output.dtype) || nnref_is_float(c->bias.dtype))
        return false;
    double partial = reach(c->input.dtype, c->input_zp) * reach(c->weight.dtype, c->weight_zp) *
                     nnref_most_taps(c->axis) * (double)c->in_channels;
    double total = partial + nnref_greatest_integer(&c->bias);
    bool in_int32 = nnref_size_of(c->input.dtype) == 1 && nnref_size_of(c->weight.dtype) == 1 &&
                    c->output.dtype == NNREF_INT32 && nnref_size_of(c->bias.dtype) <= 4 && total <= INT32_MAX;

    s->sum = NNREF_SUM_FP64;
    s->input_t = s->weight_t = s->sum_t = NNREF_FP64;
    if (in_int32)
        choose_byte_sum(c, s);
    return partial <= (double)nnref_dtypes[c->acc_t].max && total < 0x1p53 &&
           (c->bias.dtype || c->output.dtype == c->acc_t);
}

static bool suits_lanewise(const nnref_conv *c)
{
    int64_t m = c->out_channels;

    return c->groups >= MOST_COPIES && m <= MOST_COPIES &&
           (m == 1 || (c->weight_at.group == m * c->weight_at.batch && c->output_at.group == m * c->output_at.channel));
}

static nnref_sum exact_sum(const nnref_scheme *s)
{
    if (s->lanewise)
        return s->sum;
    return s->sum == NNREF_SUM_FP32 ? NNREF_SUM_FP32_EXACT : s->sum == NNREF_SUM_FP64 ? NNREF_SUM_FP64_EXACT : s->sum;
}

/* The size of the equal parts of `whole` that are no larger than `most`. */
static int64_t equal_part(int64_t whole, int64_t most)
{
    return nnref_div_ceil(whole, nnref_div_ceil(whole, most));
}

/* Of weights, which stay in the second cache while the pixels go by. It is larger where the vectors are. */
static int64_t block_bytes(const nnref_loops *loops)
{
    return loops->panel_width > 64 ? 256 << 10 : 128 << 10;
}

/* With few pixels, fetching the weights takes the time, so a block is long in the direction in which they follow each
 * other in memory. */
static void choose_blocks(nnref_scheme *s, int64_t pixels)
{
    int64_t panel_width = s->loops->panel_width, most_panels = NNREF_BLOCK_WIDTH / panel_width;
    int64_t panels = nnref_div_ceil(s->lanes, s->width), steps = s->steps;
    bool is_product = s->taps == 1 && !s->lanewise;

    s->in_rows = is_product && pixels <= FEW_PIXELS && s->weight_lane == 1 && s->depth == 1;
    if (is_product && pixels <= FEW_PIXELS)
        steps = block_bytes(s->loops) / panel_width / (s->weight_lane == 1 ? equal_part(panels, most_panels) : 1);
    else if (is_product && steps > INT64_C(2) * SLICE_STEPS)
        steps = SLICE_STEPS;
    s->block_steps = nnref_min(steps, s->steps);
    s->slices = nnref_div_ceil(s->steps, s->block_steps);
    most_panels = nnref_clip(block_bytes(s->loops) / (s->taps * s->block_steps * panel_width), 1, most_panels);
    s->block_lanes = equal_part(panels, most_panels) * s->width;
    s->columns = s->groups * nnref_div_ceil(s->lanes, s->block_lanes);
    s->band = s->slices > 1 ? equal_part(nnref_div_ceil(pixels, NNREF_TILE_ROWS), BAND_PIXELS / NNREF_TILE_ROWS) : 1;
    s->band *= NNREF_TILE_ROWS;
}

bool nnref_scheme_choose(const nnref_args *x, const nnref_conv *c, nnref_scheme *s)
{
    if (c->input.count == 0 || c->weight.count == 0 || c->output.count == 0)
        return false;
    *s = (nnref_scheme){.conv = c,
                        .loops = nnref_loops_of(x),
                        .weight_change = x->weight_change,
                        .lanewise = suits_lanewise(c),
                        .output = c->output};
    if (!(nnref_is_float(c->acc_t) ? choose_float_sum(c, s) : choose_integer_sum(c, s)))
        return false;
    bool lane_is_group = s->lanewise && c->out_channels == 1;
    s->groups = s->lanewise ? 1 : c->groups;
    s->lanes = c->groups * c->out_channels / s->groups;
    s->weight_lane = lane_is_group ? c->weight_at.group : c->weight_at.batch;
    s->output_lane = lane_is_group ? c->output_at.group : c->output_at.channel;
    s->width = s->loops->panel_width / nnref_size_of(s->sum_t);
    s->depth = nnref_size_of(s->sum_t) / nnref_size_of(s->weight_t);
    s->steps = nnref_div_ceil(c->in_channels, s->depth);
    s->taps = c->axis[0].kernel * c->axis[1].kernel * c->axis[2].kernel;
    s->exact_sum = exact_sum(s);
    choose_blocks(s, c->batch * c->axis[0].out * c->axis[1].out * c->axis[2].out);
    return true;
}

/* Either all groups have the same channels, as a batch of matrices has, or each has the next ones. */
static bool lanes_are_channels(const nnref_scheme *s, nnref_channels channels)
{
    int64_t group = s->conv->output_at.group;

    if (channels.count == 1)
        return true;
    if (s->output_lane != channels.stride)
        return false;
    if (channels.count == s->lanes)
        return s->groups == 1 || group % (s->lanes * s->output_lane) == 0;
    return channels.count == s->groups * s->lanes && group == s->lanes * s->output_lane;
}

bool nnref_scheme_add_scaling(const nnref_args *x, nnref_scheme *s)
{
    if (!x->scaler || s->sum_t != NNREF_INT32 || s->output.data != x->out[0].data || s->output.count != x->out[0].count)
        return false;
    nnref_channels channels = nnref_scaler_channels(x->scaler);
    nnref_scaling scaling;
    if (!lanes_are_channels(s, channels) || !nnref_scaling_of(x->scaler, s->block_lanes, &scaling))
        return false;
    s->scaling = scaling;
    s->scaling.period = channels.count;
    s->output = x->scaler->x->out[0];
    return true;
}

nnref_block nnref_block_at(const nnref_scheme *s, int64_t column, int64_t slice)
{
    int64_t each = s->columns / s->groups, lane = column % each * s->block_lanes, step = slice * s->block_steps;

    return (nnref_block){column * s->slices + slice,
                         column / each,
                         lane,
                         nnref_min(s->lanes - lane, s->block_lanes),
                         step,
                         nnref_min(s->steps - step, s->block_steps)};
}

/* A type of half the size is short, but for bf16, which has all of fp32's exponents. Other operands are measured, if
 * there are enough pixels to pay for that. Most that are not short show it in their first values. */
bool nnref_is_short(const nnref_scheme *s, nnref_dtype dtype, const char *packed, int64_t count)
{
    const nnref_conv *c = s->conv;
    int64_t size = nnref_size_of(s->sum_t);
    nnref_buffer buffer;

    if (nnref_size_of(dtype) < size && !(dtype == NNREF_BF16 && s->sum_t == NNREF_FP32))
        return true;
    if (s->in_rows || c->output.count <= FEW_PIXELS * s->groups * s->lanes)
        return false;
    for (int64_t i = 0; i < count; i += NNREF_CHUNK) {
        int64_t n = nnref_min(count - i, NNREF_CHUNK);
        const char *row = nnref_row_read(s->loops, s->sum_t, packed + i * size, s->sum_t, n, 0, buffer.bytes);
        if (!s->loops->are_short(s->sum_t, row, n))
            return false;
    }
    return true;
}
