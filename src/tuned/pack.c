/* Packing a convolution's input and bias: a strided copy in the operand's own type, then one dense conversion. */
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
    s->loops->widen(w->from->dtype, nnref_address(w->from, begin), s->input_t,
                    w->to + begin * nnref_size_of(s->input_t), end - begin,
                    (int32_t)(s->conv->input_zp - s->packed_zp));
    return true;
}

const char *nnref_pack_input(const nnref_args *x, const nnref_scheme *s, nnref_layout *at)
{
    const nnref_conv *c = s->conv;
    bool in_order = input_is_in_order(s), reads_past = s->lanewise ? s->lanes % s->width : c->in_channels % s->depth;

    *at = c->input_at;
    nnref_view view = in_order ? c->input : reorder_input(x, s, at);
    if (!view.data || (view.dtype == s->input_t && !(in_order && reads_past)))
        return view.data;
    char *wide = padded_temporary(x, (double)view.count, s->input_t);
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
