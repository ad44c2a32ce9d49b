/* Drawing arguments from an operator's ports, attributes and type row. Sizes need not agree: repair sees to that. */
#include "generate/sampler.h"

static int64_t small_size(nnref_sampler *s)
{
    int64_t most = s->goal.minimal ? 3 : 4;

    return nnref_draw(s, 1, s->goal.values == NNREF_NEARLY_EQUAL ? 2 : most);
}

static int64_t wide_size(nnref_sampler *s)
{
    int64_t width = NNREF_PICK(s, 8, 8, 16, 16, 16, 32, 32, 64, 128);

    s->wide_sizes--;
    return width + nnref_draw(s, -1, 1);
}

int64_t nnref_draw_size(nnref_sampler *s)
{
    return s->wide_sizes > 0 && nnref_one_in(s, 6) ? wide_size(s) : small_size(s);
}

int64_t nnref_draw_depth(nnref_sampler *s)
{
    if (!s->long_axis)
        return s->wide_sizes > 0 && !nnref_one_in(s, 3) ? wide_size(s) : small_size(s);
    s->long_axis = false;
    return NNREF_PICK(s, 257, 600, 1025, 2500);
}

void nnref_draw_order(nnref_sampler *s, int64_t *order, int64_t among)
{
    for (int64_t i = 0; i < among; i++) {
        int64_t other = nnref_draw(s, 0, i);
        order[i] = other == i ? i : order[other];
        order[other] = i;
    }
}

int64_t nnref_draw_axes(nnref_sampler *s, int64_t *axes)
{
    int64_t rank = nnref_first(s)->rank, count = nnref_draw(s, rank > 0, rank);

    nnref_draw_order(s, axes, rank);
    for (int64_t i = 0; i < count; i++)
        axes[i] -= nnref_one_in(s, 3) ? rank : 0;
    return count;
}

void nnref_limit_sizes(nnref_sampler *s, int64_t most)
{
    for (nnref_tensor *input = s->d.in.at; input < s->d.in.at + s->d.in.count; input++)
        for (int32_t axis = 0; axis < input->rank; axis++)
            nnref_sizes(input)[axis] = nnref_min(input->shape[axis], most);
}

int32_t nnref_chosen_axis(const nnref_sampler *s)
{
    int32_t rank = nnref_first(s)->rank;
    int32_t axis = nnref_draft_attr(&s->d, "axis") ? (int32_t)nnref_draft_int(&s->d, "axis") : -1;

    return axis < 0 ? axis + rank : axis;
}

static nnref_dtype type_of(const nnref_sampler *s, const nnref_port *port)
{
    return nnref_port_type(port, s->goal.row);
}

/* Data whose type is left to the rules are indices, or else a mask. */
static nnref_dtype input_type(nnref_sampler *s, const nnref_port *port)
{
    if (type_of(s, port) || port->flags & NNREF_PORT_PARAMETER)
        return type_of(s, port);
    if (port->flags & NNREF_PORT_INDICES)
        return nnref_one_in(s, 2) ? NNREF_INT32 : NNREF_INT64;
    return nnref_one_in(s, 2) ? NNREF_BOOL : nnref_first(s)->dtype;
}

static int32_t draw_rank(nnref_sampler *s, const nnref_port *port)
{
    int64_t rank = NNREF_PICK(s, 0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 6);

    return (int32_t)nnref_clip(rank, port->min_rank, port->max_rank);
}

static void draw_shape(nnref_sampler *s, nnref_tensor *tensor, int32_t main_axis)
{
    int64_t *sizes = nnref_sizes(tensor);

    if (main_axis >= 0)
        sizes[main_axis] = nnref_draw_depth(s);
    for (int32_t i = 0; i < tensor->rank; i++)
        if (i != main_axis)
            sizes[i] = tensor->rank > 4 && nnref_one_in(s, 2) ? 1 : nnref_draw_size(s);
}

static void broadcast(nnref_sampler *s, nnref_tensor *tensor)
{
    int32_t dropped = nnref_op_is_tosa(s->d.op) || nnref_one_in(s, 2) ? 0 : (int32_t)nnref_draw(s, 0, tensor->rank);
    bool single = nnref_one_in(s, 4);

    tensor->rank -= dropped;
    for (int32_t i = 0; i < tensor->rank; i++)
        nnref_sizes(tensor)[i] = single || nnref_one_in(s, 2) ? 1 : tensor->shape[i + dropped];
}

static void draw_first_input(nnref_sampler *s, const nnref_port *port)
{
    const nnref_field *axis = nnref_op_field(s->d.op, "axis");
    nnref_tensor *input = nnref_tensors_add(&s->d.in, port->name, type_of(s, port), draw_rank(s, port), NULL);

    if (axis && axis->kind == NNREF_FIELD_INT && input->rank > 0)
        nnref_draft_set_int(&s->d, "axis",
                            nnref_draw(s, nnref_op_is_tosa(s->d.op) ? 0 : -input->rank, input->rank - 1));
    draw_shape(s, input, nnref_chosen_axis(s));
}

static void draw_later_input(nnref_sampler *s, const nnref_port *port)
{
    const nnref_tensor *first = nnref_first(s);
    bool fits = port->min_rank <= first->rank && first->rank <= port->max_rank;

    if (s->d.op->scalar && !(port->flags & NNREF_PORT_PARAMETER)) {
        nnref_tensors_add(&s->d.in, port->name, type_of(s, port), first->rank, first->shape);
        return;
    }
    int32_t rank = fits && !nnref_one_in(s, 4) ? first->rank : draw_rank(s, port);
    nnref_tensor *input = nnref_tensors_add(&s->d.in, port->name, input_type(s, port), rank, NULL);
    if (!(port->flags & NNREF_PORT_SINGLE))
        draw_shape(s, input, rank - 1);
}

static bool is_per_axis(const nnref_port *port)
{
    return port->flags & NNREF_PORT_PARAMETER && port->flags & (NNREF_PORT_AXES | NNREF_PORT_INDICES);
}

/* A list of axes, and the lists that have an entry for each of them. */
static void draw_per_axis(nnref_sampler *s)
{
    int64_t axes[NNREF_MAX_RANK] = {0}, places[NNREF_MAX_RANK], count = -1;

    for (const nnref_port *port = s->d.op->signature.inputs; port->name; port++) {
        if (!is_per_axis(port) || (port->flags & NNREF_PORT_OPTIONAL && nnref_one_in(s, 3)))
            continue;
        if (count < 0)
            count = nnref_draw_axes(s, axes);
        for (int64_t i = 0; i < count; i++)
            places[i] = NNREF_PICK(s, 0, 0, 1, 1, 2, 3, 5, -1, -1, -2, -4, INT64_MAX, INT64_MAX, INT64_MIN);
        nnref_draft_list(&s->d, port->name, NNREF_INT64, port->flags & NNREF_PORT_AXES ? axes : places, count);
    }
}

/* Optional parameters are left to the recipes, unless they are TOSA's, whose files must give most. */
static int64_t draw_count(nnref_sampler *s, const nnref_port *port)
{
    if (port->flags & NNREF_PORT_QUANT || is_per_axis(port) ||
        !nnref_versions_have(port->versions, s->d.context->tosa_version))
        return 0;
    if (port->flags & NNREF_PORT_ONE)
        return nnref_one_in(s, 3);
    if (port->flags & NNREF_PORT_LIST)
        return port->flags & NNREF_PORT_OPTIONAL ? NNREF_PICK(s, 0, 1, 1, 1, 1, 1, 2, 3) : NNREF_PICK(s, 1, 2, 2, 3, 4);
    if (!(port->flags & NNREF_PORT_OPTIONAL) || port->flags & NNREF_PORT_SINGLE)
        return 1;
    return !(port->flags & NNREF_PORT_PARAMETER) && !nnref_one_in(s, 4);
}

static void draw_inputs(nnref_sampler *s)
{
    for (const nnref_port *port = s->d.op->signature.inputs; port->name; port++)
        for (int64_t left = draw_count(s, port); left > 0; left--)
            (s->d.in.count ? draw_later_input : draw_first_input)(s, nnref_port_in(port, s->d.context->tosa_version));
    if (!s->d.op->scalar || s->d.in.count < 2 || nnref_one_in(s, 3))
        return;
    for (size_t i = 0; i < s->d.in.count; i++)
        if (!nnref_draft_is_parameter(&s->d, &s->d.in.at[i]) && nnref_one_in(s, 4) == (i == 0))
            broadcast(s, &s->d.in.at[i]);
}

static void draw_outputs(nnref_sampler *s)
{
    for (const nnref_port *port = s->d.op->signature.outputs; port->name; port++) {
        int64_t count = 1;
        if (port->flags & NNREF_PORT_LIST)
            count = nnref_draw(s, 1, 3);
        else if (port->flags & NNREF_PORT_OPTIONAL && s->d.out.count)
            count = nnref_one_in(s, 3);
        for (; count > 0; count--)
            nnref_tensors_add(&s->d.out, port->name, type_of(s, port), NNREF_UNKNOWN, NULL);
    }
}

/* The operand that a scale or zero point belongs to, or NULL. */
static const nnref_tensor *owner_of(const nnref_sampler *s, const nnref_port *port)
{
    const char *name = nnref_arena_printf(s->d.arena, "%.*s", (int)(strrchr(port->name, '_') - port->name), port->name);
    const nnref_tensor *input = nnref_input(s, name);

    return input ? input : nnref_tensors_find(&s->d.out, name);
}

static bool is_narrow_integer(const nnref_tensor *tensor)
{
    return tensor && !nnref_is_float(tensor->dtype) && tensor->dtype != NNREF_BOOL &&
           nnref_dtype_size(tensor->dtype) <= 2;
}

static void draw_quantization(nnref_sampler *s)
{
    bool scaled = s->d.out.count && is_narrow_integer(&s->d.out.at[0]) && !nnref_one_in(s, 4), per_channel = false;

    for (const nnref_port *port = s->d.op->signature.inputs; port->name; port++) {
        if (!(port->flags & NNREF_PORT_QUANT))
            continue;
        bool converts = port->flags & NNREF_PORT_ANY_VALUE, allowed = is_narrow_integer(owner_of(s, port));
        scaled |= converts;
        if (port->flags & NNREF_PORT_SCALE) {
            per_channel = port->flags & NNREF_PORT_SHAPED && nnref_one_in(s, 2);
            if (converts || (scaled && allowed))
                nnref_tensors_add(&s->d.in, port->name, NNREF_FP32, per_channel, (int64_t[]){2});
        } else if (allowed && (scaled || port->flags & NNREF_PORT_OR_PLAIN) && !nnref_one_in(s, 5)) {
            nnref_tensors_add(&s->d.in, port->name, type_of(s, port), per_channel, (int64_t[]){2});
        }
    }
}

const char *nnref_draw_choice(nnref_sampler *s, const nnref_field *field)
{
    int64_t count = 0;

    while (field->choices[count])
        count++;
    return field->choices[nnref_draw(s, 0, count - 1)];
}

/* Lists and integers mean something different in each operator, so they are left to the recipes. */
static void draw_attribute(nnref_sampler *s, const nnref_field *field, int64_t rarity)
{
    const nnref_type_row *row = s->goal.row;

    if (field->kind == NNREF_FIELD_TYPE && field->column && field->column != s->d.op->signature.outputs->column)
        nnref_draft_set_text(&s->d, field->name, nnref_dtype_name(row->types[field->column - 1]));
    else if (field->picks_rows && row->when)
        nnref_draft_set_text(&s->d, field->name, field->choices[row->when - 1]);
    else if (field->fallback && !nnref_one_in(s, rarity))
        return;
    else if (field->kind == NNREF_FIELD_ENUM)
        nnref_draft_set_text(&s->d, field->name, nnref_draw_choice(s, field));
    else if (field->kind == NNREF_FIELD_BOOL)
        nnref_draft_set_int(&s->d, field->name, field->fallback ? *field->fallback == 'f' : nnref_one_in(s, 2));
    else if (field->kind == NNREF_FIELD_FLOAT)
        nnref_draft_set_real(&s->d, field->name, NNREF_PICK_REAL(s, 0.125, 0.5, 0.75, 1, 1.5, 2, 3, -0.5));
}

int64_t nnref_block_size(const nnref_sampler *s)
{
    int64_t size = 1;

    for (size_t i = 0; s->goal.row && i < NNREF_COLUMNS; i++)
        size = nnref_max(size, nnref_dtypes[s->goal.row->types[i]].blocks.size);
    return size;
}

void nnref_fill_blocks(const nnref_sampler *s, nnref_tensor *tensor)
{
    int64_t block = nnref_block_size(s), *last = tensor->rank > 0 ? &nnref_sizes(tensor)[tensor->rank - 1] : NULL;

    if (last && *last % block != 0)
        *last = block * (*last > 8 * block ? *last / block : 1 + *last % 4 / 3);
}

void nnref_fill_input_blocks(const nnref_sampler *s)
{
    size_t factors = nnref_op_is(s->d.op, NNREF_DOT_PRODUCT) ? 2 : 1;

    for (size_t i = 0; i < s->d.in.count; i++)
        if (i < factors || nnref_is_block_scaled(s->d.in.at[i].dtype))
            nnref_fill_blocks(s, &s->d.in.at[i]);
}

void nnref_draw_arguments(nnref_sampler *s)
{
    int64_t rarity = NNREF_PICK(s, 2, 2, 6); /* of departures from the defaults, which few libraries have all of */

    for (const nnref_field *field = nnref_fields_of(s->d.op->signature.schema); field->name; field++)
        if (!field->of_litert && nnref_versions_have(field->versions, s->d.context->tosa_version))
            draw_attribute(s, field, rarity);
    draw_inputs(s);
    nnref_fill_input_blocks(s);
    draw_per_axis(s);
    draw_outputs(s);
    draw_quantization(s);
}
