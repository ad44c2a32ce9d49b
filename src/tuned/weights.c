#include "tuned/weights.h"

#include "core/kept.h"
#include "tuned/move.h"

enum {
    MOST_PADDING = 4,          /* times their own size, that kept weights may take */
    MOST_KEPT_WIDE = 256 << 10 /* bytes. More take longer to fetch than to widen */
};

static int64_t packed_bytes(const nnref_scheme *s)
{
    return s->block_lanes / s->width * s->taps * s->block_steps * s->loops->panel_width;
}

static bool is_converted(const nnref_scheme *s)
{
    return s->conv->weight.dtype != s->weight_t || s->conv->weight_zp || s->weight_change;
}

static int64_t first_weight(const nnref_scheme *s, const nnref_block *b)
{
    const nnref_layout *at = &s->conv->weight_at;

    return b->group * at->group + b->first_lane * s->weight_lane + b->first_step * s->depth * at->channel;
}

int64_t nnref_packing_bytes(const nnref_scheme *s)
{
    return packed_bytes(s) * (is_converted(s) ? 2 : 1);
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
    int64_t first = first_weight(s, b);
    int64_t filled = c->in_channels % s->depth ? 0 : whole * panel;

    /* The partners of odd channels must come out as zero. Spare lanes need only be harmless. */
    memset(to + filled * size, (int)c->weight_zp & 0xff, (size_t)((nnref_block_count(s, b) - filled) * size));
    gather_panels(s, b, whole, s->width, nnref_address(&c->weight, first), to);
    if (rest)
        gather_panels(s, b, 1, rest, nnref_address(&c->weight, first + whole * s->width * s->weight_lane),
                      to + whole * panel * size);
}

static nnref_panels changed(const nnref_scheme *s, const nnref_block *b, char *room, int64_t panel_bytes,
                            int64_t step_bytes)
{
    if (s->weight_change)
        s->weight_change->apply(s->weight_change->how,
                                &(nnref_view){s->weight_t, .count = nnref_block_count(s, b), .data = room});
    return (nnref_panels){room, panel_bytes, step_bytes};
}

/* Each step's lanes follow each other in the weights already. They stay there, unless they must be widened or do not
 * fill their panels. */
static nnref_panels in_rows(const nnref_scheme *s, const nnref_block *b, char *room)
{
    const nnref_conv *c = s->conv;
    int64_t size = nnref_size_of(s->weight_t), row_bytes = nnref_block_width(s, b), first = first_weight(s, b);

    if (!is_converted(s) && b->lanes * size == row_bytes)
        return (nnref_panels){nnref_address(&c->weight, first), s->loops->panel_width, c->weight_at.channel * size};
    for (int64_t i = 0; i < b->steps; i++) {
        s->loops->widen(c->weight.dtype, nnref_address(&c->weight, first + i * c->weight_at.channel), s->weight_t,
                        room + i * row_bytes, b->lanes, (int32_t)c->weight_zp);
        memset(room + i * row_bytes + b->lanes * size, 0, (size_t)(row_bytes - b->lanes * size));
    }
    return changed(s, b, room, s->loops->panel_width, row_bytes);
}

static bool is_kept_wide(const nnref_scheme *s)
{
    return is_converted(s) && !s->weight_change &&
           (double)s->columns * (double)s->slices * (double)packed_bytes(s) <= MOST_KEPT_WIDE;
}

/* Of a block. */
static int64_t kept_bytes(const nnref_scheme *s)
{
    return is_kept_wide(s) ? packed_bytes(s)
                           : packed_bytes(s) / nnref_size_of(s->weight_t) * nnref_size_of(s->conv->weight.dtype);
}

static void widen_block(const nnref_scheme *s, const nnref_block *b, const char *from, char *to)
{
    s->loops->widen(s->conv->weight.dtype, from, s->weight_t, to, nnref_block_count(s, b), (int32_t)s->conv->weight_zp);
}

static bool gather_all(const nnref_args *x, const void *scheme, char *to)
{
    const nnref_scheme *s = scheme;
    char *narrow = is_kept_wide(s) ? nnref_try_temporary(x, (double)packed_bytes(s), 1) : NULL;

    if (is_kept_wide(s) && !narrow)
        return false;
    for (int64_t i = 0; i < s->columns * s->slices; i++, to += kept_bytes(s)) {
        nnref_block b = nnref_block_at(s, i / s->slices, i % s->slices);
        gather_weights(s, &b, narrow ? narrow : to);
        if (narrow)
            widen_block(s, &b, narrow, to);
    }
    return true;
}

const char *nnref_keep_weights(const nnref_args *x, const nnref_scheme *s)
{
    const nnref_conv *c = s->conv;
    const nnref_layout *at = &c->weight_at;
    const int64_t key[] = {c->weight.dtype,
                           c->weight_zp,
                           c->in_channels,
                           c->axis[0].kernel,
                           c->axis[1].kernel,
                           c->axis[2].kernel,
                           at->group,
                           at->channel,
                           at->axis[0],
                           at->axis[1],
                           at->axis[2],
                           s->weight_lane,
                           s->groups,
                           s->lanes,
                           s->width,
                           s->depth,
                           s->block_lanes,
                           s->block_steps,
                           is_kept_wide(s) ? s->weight_t : NNREF_NO_TYPE};
    double bytes = (double)s->columns * (double)s->slices * (double)kept_bytes(s);

    if (s->in_rows || bytes > fmax(MOST_PADDING * (double)nnref_view_bytes(&c->weight), MOST_KEPT_WIDE))
        return NULL;
    return nnref_derive_once(x, &c->weight, key, sizeof key, (int64_t)bytes, gather_all, s);
}

nnref_panels nnref_pack_weights(const nnref_scheme *s, const nnref_block *b, const char *kept, char *room)
{
    if (s->in_rows)
        return in_rows(s, b, room);
    int64_t step_bytes = s->loops->panel_width, panel_bytes = s->taps * b->steps * step_bytes;
    char *fresh = is_converted(s) ? room + packed_bytes(s) : room;
    const char *gathered = kept ? kept + b->number * kept_bytes(s) : fresh;
    if (!kept)
        gather_weights(s, b, fresh);
    if (!is_converted(s) || (kept && is_kept_wide(s)))
        return (nnref_panels){gathered, panel_bytes, step_bytes};
    widen_block(s, b, gathered, room);
    return changed(s, b, room, panel_bytes, step_bytes);
}
