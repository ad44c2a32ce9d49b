/* Drawing arguments from an operator's ports, attributes and type row. Sizes need not agree: repair sees to that. */
#include "generate/maker.h"

static int64_t small_size(nnref_maker *m)
{
    return nnref_draw(m, 1, m->aim.flavour == NNREF_LEVEL ? 2 : m->aim.tiny ? 3 : 4);
}

static int64_t wide_size(nnref_maker *m)
{
    int64_t width = NNREF_PICK(m, 8, 8, 16, 16, 16, 32, 32, 64, 128);

    m->wide_sizes--;
    return width + nnref_draw(m, -1, 1);
}

int64_t nnref_draw_size(nnref_maker *m)
{
    return m->wide_sizes > 0 && nnref_one_in(m, 6) ? wide_size(m) : small_size(m);
}

int64_t nnref_draw_depth(nnref_maker *m)
{
    if (!m->deep)
        return m->wide_sizes > 0 && !nnref_one_in(m, 3) ? wide_size(m) : small_size(m);
    m->deep = false;
    return NNREF_PICK(m, 257, 600, 1025, 2500);
}

void nnref_draw_order(nnref_maker *m, int64_t *order, int64_t among)
{
    for (int64_t i = 0; i < among; i++) {
        int64_t other = nnref_draw(m, 0, i);
        order[i] = other == i ? i : order[other];
        order[other] = i;
    }
}

int32_t nnref_chosen_axis(const nnref_maker *m)
{
    int32_t rank = nnref_first(m)->rank;
    int32_t axis = nnref_draft_attr(&m->d, "axis") ? (int32_t)nnref_draft_int(&m->d, "axis") : -1;

    return axis < 0 ? axis + rank : axis;
}

static nnref_dtype type_of(const nnref_maker *m, const nnref_port *port)
{
    return port->column ? m->aim.row->types[port->column - 1] : port->dtype;
}

static int32_t draw_rank(nnref_maker *m, const nnref_port *port)
{
    int64_t rank = NNREF_PICK(m, 0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 6);

    return (int32_t)nnref_clip(rank, port->min_rank, port->max_rank);
}

static void draw_shape(nnref_maker *m, nnref_tensor *tensor, int32_t main_axis)
{
    int64_t *sizes = nnref_sizes(tensor);

    if (main_axis >= 0)
        sizes[main_axis] = nnref_draw_depth(m);
    for (int32_t i = 0; i < tensor->rank; i++)
        if (i != main_axis)
            sizes[i] = tensor->rank > 4 && nnref_one_in(m, 2) ? 1 : nnref_draw_size(m);
}

static void broadcast(nnref_maker *m, nnref_tensor *tensor)
{
    int32_t dropped = nnref_op_is_tosa(m->d.op) || nnref_one_in(m, 2) ? 0 : (int32_t)nnref_draw(m, 0, tensor->rank);
    bool single = nnref_one_in(m, 4);

    tensor->rank -= dropped;
    for (int32_t i = 0; i < tensor->rank; i++)
        nnref_sizes(tensor)[i] = single || nnref_one_in(m, 2) ? 1 : tensor->shape[i + dropped];
}

static void draw_first_input(nnref_maker *m, const nnref_port *port)
{
    const nnref_field *axis = nnref_op_field(m->d.op, "axis");
    nnref_tensor *input = nnref_tensors_add(&m->d.in, port->name, type_of(m, port), draw_rank(m, port), NULL);

    if (axis && axis->kind == NNREF_FIELD_INT && input->rank > 0)
        nnref_draft_set_int(&m->d, "axis",
                            nnref_draw(m, nnref_op_is_tosa(m->d.op) ? 0 : -input->rank, input->rank - 1));
    draw_shape(m, input, nnref_chosen_axis(m));
}

static void draw_later_input(nnref_maker *m, const nnref_port *port)
{
    const nnref_tensor *first = nnref_first(m);
    bool fits = port->min_rank <= first->rank && first->rank <= port->max_rank;

    if (m->d.op->scalar && !(port->flags & NNREF_PORT_PARAMETER)) {
        nnref_tensors_add(&m->d.in, port->name, type_of(m, port), first->rank, first->shape);
        return;
    }
    int32_t rank = fits && !nnref_one_in(m, 4) ? first->rank : draw_rank(m, port);
    nnref_tensor *input = nnref_tensors_add(&m->d.in, port->name, type_of(m, port), rank, NULL);
    if (!(port->flags & NNREF_PORT_SINGLE))
        draw_shape(m, input, rank - 1);
}

/* Optional parameters are left to the recipes, unless they are TOSA's, whose files must give them. */
static int64_t draw_count(nnref_maker *m, const nnref_port *port)
{
    if (port->flags & NNREF_PORT_QUANT)
        return 0;
    if (port->flags & NNREF_PORT_LIST)
        return port->flags & NNREF_PORT_OPTIONAL ? NNREF_PICK(m, 0, 1, 1, 1, 1, 1, 2, 3) : NNREF_PICK(m, 1, 2, 2, 3, 4);
    if (!(port->flags & NNREF_PORT_OPTIONAL) || port->flags & NNREF_PORT_SINGLE)
        return 1;
    return !(port->flags & NNREF_PORT_PARAMETER) && !nnref_one_in(m, 4);
}

static void draw_inputs(nnref_maker *m)
{
    for (const nnref_port *port = m->d.op->signature.inputs; port->name; port++)
        for (int64_t left = draw_count(m, port); left > 0; left--)
            (m->d.in.count ? draw_later_input : draw_first_input)(m, port);
    if (!m->d.op->scalar || m->d.in.count < 2 || nnref_one_in(m, 3))
        return;
    for (size_t i = 0; i < m->d.in.count; i++)
        if (!nnref_draft_is_parameter(&m->d, &m->d.in.at[i]) && nnref_one_in(m, 4) == (i == 0))
            broadcast(m, &m->d.in.at[i]);
}

static void draw_outputs(nnref_maker *m)
{
    for (const nnref_port *port = m->d.op->signature.outputs; port->name; port++)
        for (int64_t left = port->flags & NNREF_PORT_LIST                         ? nnref_draw(m, 1, 3)
                            : port->flags & NNREF_PORT_OPTIONAL && m->d.out.count ? nnref_one_in(m, 3)
                                                                                  : 1;
             left > 0; left--)
            nnref_tensors_add(&m->d.out, port->name, type_of(m, port), NNREF_UNKNOWN, NULL);
}

/* The operand that a scale or zero point belongs to, or NULL. */
static const nnref_tensor *owner_of(const nnref_maker *m, const nnref_port *port)
{
    size_t length = (size_t)(strrchr(port->name, '_') - port->name);

    for (size_t i = 0; i < m->d.in.count + m->d.out.count; i++) {
        const nnref_tensor *tensor = i < m->d.in.count ? &m->d.in.at[i] : &m->d.out.at[i - m->d.in.count];
        if (strlen(tensor->name) == length && strncmp(tensor->name, port->name, length) == 0)
            return tensor;
    }
    return NULL;
}

static bool is_narrow_integer(const nnref_tensor *tensor)
{
    return tensor && !nnref_is_float(tensor->dtype) && tensor->dtype != NNREF_BOOL &&
           nnref_dtype_size(tensor->dtype) <= 2;
}

static void draw_quantization(nnref_maker *m)
{
    bool scaled = m->d.out.count && is_narrow_integer(&m->d.out.at[0]) && !nnref_one_in(m, 4), per_channel = false;

    for (const nnref_port *port = m->d.op->signature.inputs; port->name; port++) {
        if (!(port->flags & NNREF_PORT_QUANT))
            continue;
        bool is_scale = port->flags & NNREF_PORT_SCALE, converts = port->flags & NNREF_PORT_ANY_VALUE;
        bool allowed = is_narrow_integer(owner_of(m, port));
        scaled |= converts;
        if (is_scale)
            per_channel = port->flags & NNREF_PORT_SHAPED && nnref_one_in(m, 2);
        if (is_scale ? converts || (scaled && allowed)
                     : allowed && (scaled || port->flags & NNREF_PORT_OR_PLAIN) && !nnref_one_in(m, 5))
            nnref_tensors_add(&m->d.in, port->name, is_scale ? NNREF_FP32 : type_of(m, port), per_channel,
                              (int64_t[]){2});
    }
}

static int64_t count_choices(const nnref_field *field)
{
    int64_t count = 0;

    while (field->choices[count])
        count++;
    return count;
}

/* Lists and integers mean something different in each operator, so they are left to the recipes. */
static void draw_attribute(nnref_maker *m, const nnref_field *field, int64_t rarity)
{
    const nnref_type_row *row = m->aim.row;

    if (field->kind == NNREF_FIELD_TYPE && field->column && field->column != m->d.op->signature.outputs->column)
        nnref_draft_set_text(&m->d, field->name, nnref_dtype_name(row->types[field->column - 1]));
    else if (field->picks_rows && row->when)
        nnref_draft_set_text(&m->d, field->name, field->choices[row->when - 1]);
    else if (field->fallback && !nnref_one_in(m, rarity))
        return;
    else if (field->kind == NNREF_FIELD_ENUM)
        nnref_draft_set_text(&m->d, field->name, field->choices[nnref_draw(m, 0, count_choices(field) - 1)]);
    else if (field->kind == NNREF_FIELD_BOOL)
        nnref_draft_set_int(&m->d, field->name, field->fallback ? *field->fallback == 'f' : nnref_one_in(m, 2));
    else if (field->kind == NNREF_FIELD_FLOAT)
        nnref_draft_set_real(&m->d, field->name, NNREF_PICK_REAL(m, 0.125, 0.5, 0.75, 1, 1.5, 2, 3, -0.5));
}

void nnref_draw_arguments(nnref_maker *m)
{
    const nnref_schema *schema = m->d.op->signature.schema;
    int64_t rarity = NNREF_PICK(m, 2, 2, 6); /* of departures from the defaults, which few libraries have all of */

    for (const nnref_field *field = schema ? schema->fields : NULL; field && field->name; field++)
        draw_attribute(m, field, rarity);
    draw_inputs(m);
    draw_outputs(m);
    draw_quantization(m);
}
