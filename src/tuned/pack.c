/* Packing a convolution's operands: a strided copy in the operand's own type, then one dense conversion. */
#include "tuned/drivers.h"
#include "tuned/move.h"
#include "tuned/scheme.h"

/* Has zeros after the elements, as far as a tile reads past the last channel. */
static char *padded_temporary(const nnref_args *x, double count, nnref_dtype dtype)
{
    double bytes = count * (double)nnref_size_of(dtype);
    char *data = nnref_try_temporary(x, bytes + NNREF_MAX_PANEL, 1);

    if (data)
        memset(data + (int64_t)bytes, 0, NNREF_MAX_PANEL);
    return data;
}

static bool input_is_in_order(const nnref_scheme *s)
{
    const nnref_conv *c = s->conv;

    return s->lanewise ? c->out_channels == 1 && c->input_at.group == 1
                       : c->in_channels == 1 || c->input_at.channel == 1;
}

/* To channels last; for a lanewise scheme, to [pixel, channel, group, copy]. */
static nnref_view reorder_input(const nnref_args *x, const nnref_scheme *s, nnref_layout *at)
{
    const nnref_conv *c = s->conv;
    int64_t copies = s->lanewise ? c->out_channels : 1;
    nnref_view view = {c->input.dtype};
    nnref_move move;

    *at = nnref_channels_last(c->groups, c->in_channels * copies, c->axis[0].in, c->axis[1].in, c->axis[2].in);
    if (s->lanewise) {
        at->group = copies;
        at->channel = s->lanes;
    }
    view.data = padded_temporary(x, (double)c->batch * (double)at->batch, view.dtype);
    if (!view.data)
        return view;
    view.count = c->batch * at->batch;
    nnref_move_begin(&move, view.dtype);
    nnref_move_add(&move, c->batch, c->input_at.batch, at->batch);
    for (int i = 0; i < NNREF_AXES; i++)
        nnref_move_add(&move, c->axis[i].in, c->input_at.axis[i], at->axis[i]);
    nnref_move_add(&move, c->groups, c->input_at.group, at->group);
    nnref_move_add(&move, c->in_channels, c->input_at.channel, at->channel);
    nnref_move_add(&move, copies, 0, 1);
    nnref_move_run(s->loops, &move, c->input.data, view.data);
    return view;
}

typedef struct widening {
    const nnref_scheme *s;
    const nnref_view *from;
    char *to;
} widening;

static bool widen_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const widening *w = data;
    const nnref_scheme *s = w->s;

    (void)x;
    (void)thread;
    s->loops->widen(w->from->dtype, nnref_address(w->from, begin), s->operand_t,
                    w->to + begin * nnref_size_of(s->operand_t), end - begin, (int32_t)s->conv->input_zp);
    return true;
}

const char *nnref_pack_input(const nnref_args *x, const nnref_scheme *s, nnref_layout *at)
{
    const nnref_conv *c = s->conv;
    bool in_order = input_is_in_order(s), reads_past = in_order && s->lanewise && s->lanes % s->width != 0;

    *at = c->input_at;
    nnref_view view = in_order ? c->input : reorder_input(x, s, at);
    if (!view.data || (view.dtype == s->operand_t && !reads_past))
        return view.data;
    char *wide = padded_temporary(x, (double)view.count, s->operand_t);
    if (wide)
        nnref_try_ranges(x, view.count, 1, widen_range, &(widening){s, &view, wide});
    return wide;
}

const char *nnref_pack_bias(const nnref_args *x, const nnref_scheme *s)
{
    const nnref_view *bias = &s->conv->bias;
    int64_t count = s->groups * s->lanes, size = nnref_size_of(s->sum_t);
    char *wide = padded_temporary(x, (double)count, s->sum_t);

    if (!wide)
        return NULL;
    if (!bias->dtype) /* a sum that starts at +0 is never -0, so adding +0 changes nothing */
        return memset(wide, 0, (size_t)(count * size));
    s->loops->widen(bias->dtype, bias->data, s->sum_t, wide, bias->count, 0);
    for (int64_t i = bias->count; i < count; i++)
        memcpy(wide + i * size, wide, (size_t)size);
    return wide;
}

static int64_t packed_bytes(const nnref_scheme *s)
{
    return s->block_lanes / s->width * s->taps * s->block_steps * s->loops->panel_width;
}

int64_t nnref_packing_bytes(const nnref_scheme *s)
{
    return packed_bytes(s) * (s->conv->weight.dtype == s->operand_t ? 1 : 2);
}

/* Moves `panels` panels of `width` lanes into the order [panel, tap, step, lane, channel of the step]. */
static void gather_panels(const nnref_scheme *s, const nnref_block *b, int64_t panels, int64_t width, const char *from,
                          char *to)
{
    const nnref_conv *c = s->conv;
    int64_t size = nnref_size_of(c->weight.dtype), step = s->width * s->depth;
    int64_t channels = nnref_min(b->steps * s->depth, c->in_channels - b->first_step * s->depth);

    for (int64_t channel = 0; channel < channels;) { /* the whole steps, then any odd channels */
        int64_t depth = nnref_min(s->depth, channels - channel), steps = (channels - channel) / depth;
        int64_t stride = b->steps * step;
        nnref_move move;
        nnref_move_begin(&move, c->weight.dtype);
        nnref_move_add(&move, depth, c->weight_at.channel, 1);
        nnref_move_add(&move, width, s->weight_lane, s->depth);
        nnref_move_add(&move, steps, s->depth * c->weight_at.channel, step);
        for (int i = NNREF_AXES - 1; i >= 0; stride *= c->axis[i--].kernel)
            nnref_move_add(&move, c->axis[i].kernel, c->weight_at.axis[i], stride);
        nnref_move_add(&move, panels, s->width * s->weight_lane, stride);
        nnref_move_run(s->loops, &move, from + channel * c->weight_at.channel * size,
                       to + channel / s->depth * step * size);
        channel += steps * depth;
    }
}

/* Puts a block in the tiles' order, still in the weights' own type. */
static void gather_weights(const nnref_scheme *s, const nnref_block *b, char *to)
{
    const nnref_conv *c = s->conv;
    int64_t size = nnref_size_of(c->weight.dtype), panel = s->taps * b->steps * s->width * s->depth;
    int64_t whole = b->lanes / s->width, rest = b->lanes % s->width;
    int64_t first = b->group * c->weight_at.group + b->first_lane * s->weight_lane +
                    b->first_step * s->depth * c->weight_at.channel;
    int64_t filled = c->in_channels % s->depth ? 0 : whole * panel;

    /* An odd channel's partner must come out as zero. Spare lanes need only be harmless. */
    memset(to + filled * size, (int)c->weight_zp & 0xff, (size_t)((nnref_block_count(s, b) - filled) * size));
    gather_panels(s, b, whole, s->width, nnref_address(&c->weight, first), to);
    if (rest)
        gather_panels(s, b, 1, rest, nnref_address(&c->weight, first + whole * s->width * s->weight_lane),
                      to + whole * panel * size);
}

void nnref_pack_weights(const nnref_scheme *s, const nnref_block *b, char *to)
{
    const nnref_conv *c = s->conv;
    char *gathered = c->weight.dtype == s->operand_t ? to : to + packed_bytes(s);

    gather_weights(s, b, gathered);
    if (gathered != to)
        s->loops->widen(c->weight.dtype, gathered, s->operand_t, to, nnref_block_count(s, b), (int32_t)c->weight_zp);
}
