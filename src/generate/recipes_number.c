/* Recipes for the operators that need certain values: shifts, multipliers, bounds and statistics. */
#include "base/words.h"
#include "generate/sampler.h"

/* Special values keep their signs, unless a REQUIRE forbids that. */
static void make_positive(nnref_sampler *s, nnref_tensor *tensor)
{
    if (!nnref_is_float(tensor->dtype) || (s->goal.values == NNREF_SPECIAL && !s->backoff))
        return;
    nnref_view view = nnref_draft_write(&s->d, tensor);
    for (int64_t i = 0; i < view.count; i++)
        nnref_store(&view, i, nnref_real(fabs(nnref_load(&view, i).f)));
}

static void positive_input(nnref_sampler *s)
{
    make_positive(s, nnref_first(s));
}

static void power_values(nnref_sampler *s)
{
    make_positive(s, nnref_first(s));
    if (!nnref_is_float(s->d.in.at[1].dtype))
        nnref_draw_ints(s, &s->d.in.at[1], 0, 5);
}

static void shift_values(nnref_sampler *s)
{
    nnref_draw_ints(s, &s->d.in.at[1], 0, nnref_dtypes[nnref_first(s)->dtype].bits - 1);
}

static void mul(nnref_sampler *s)
{
    int64_t shift = nnref_first(s)->dtype == NNREF_INT32 ? NNREF_PICK(s, 0, 0, 1, 2, 15, 31, 32, 63) : 0;

    nnref_draft_list(&s->d, "shift", NNREF_INT8, &shift, 1);
}

static void clamp(nnref_sampler *s)
{
    int64_t cells[2];
    nnref_tensor bounds = {"bounds", nnref_first(s)->dtype, 1, (int64_t[]){2}, NULL, cells, sizeof cells};

    nnref_draw_tensor(s, &bounds);
    if (!bounds.data)
        return;
    double a = nnref_tensor_get(&bounds, 0), b = nnref_tensor_get(&bounds, 1);
    nnref_draft_set_real(&s->d, "min_val", a < b ? a : b);
    nnref_draft_set_real(&s->d, "max_val", a < b ? b : a);
}

/* Independent bounds are the wrong way round half of the time, which implementations treat differently. */
static void clip(nnref_sampler *s)
{
    static const char *const names[][2] = {{"min", "min_val"}, {"max", "max_val"}};
    bool operands = !nnref_input(s, "input_scale") && nnref_one_in(s, 2);

    for (size_t i = 0; i < 2; i++) {
        nnref_draft_unset(&s->d, names[i][1]);
        if (nnref_one_in(s, 6))
            continue;
        if (operands)
            nnref_tensors_add(&s->d.in, names[i][0], nnref_first(s)->dtype, 0, NULL);
        else
            nnref_draft_set_real(&s->d, names[i][1],
                                 (double)(i ? NNREF_PICK(s, -1, 1, 2, 6) : NNREF_PICK(s, -3, -1, 0, 3)));
    }
}

static void rescale(nnref_sampler *s)
{
    nnref_draft *d = &s->d;
    nnref_dtype in_t = nnref_first(s)->dtype;
    bool narrow = nnref_dtypes[in_t].bits <= 16 && nnref_dtypes[d->out.at[0].dtype].bits <= 16;
    bool scale32 = in_t != NNREF_INT48 && !nnref_one_in(s, 4);
    int64_t unsigned_side = narrow ? NNREF_PICK(s, 0, 1, 1, 2) : 0;

    nnref_draft_set_int(d, "scale32", scale32);
    nnref_draft_set_int(d, "input_unsigned", unsigned_side == 1);
    nnref_draft_set_int(d, "output_unsigned", unsigned_side == 2);
    nnref_input(s, "multiplier")->dtype = scale32 ? NNREF_INT32 : NNREF_INT16;
}

/* The bits of the greatest magnitude that the input has around its zero point. */
static int64_t input_bits(const nnref_sampler *s)
{
    nnref_view input = nnref_view_of(nnref_first(s));
    int width = nnref_draft_int(&s->d, "input_unsigned") ? nnref_dtypes[input.dtype].bits : 64;
    int64_t zero_point = (int64_t)nnref_zero_extend(nnref_tensor_get_int(nnref_input(s, "input_zp"), 0), width),
            bits = 0;

    for (int64_t i = 0; i < input.count; i++) {
        int64_t value = (int64_t)nnref_zero_extend(nnref_load(&input, i).i, width) - zero_point;
        while ((value < 0 ? -value : value) >> bits)
            bits++;
    }
    return bits;
}

static void draw_uint16_zero_point(nnref_sampler *s, const char *name, const char *flag)
{
    if (nnref_input(s, name)->dtype == NNREF_INT16 && nnref_draft_int(&s->d, flag) && nnref_one_in(s, 2))
        nnref_draft_list(&s->d, name, NNREF_INT16, (int64_t[]){INT16_MIN}, 1);
}

/* The gain spreads the input over the output's range. For ties it is 1/2 to 1/8, where double rounding shows too. */
static void rescale_values(nnref_sampler *s)
{
    draw_uint16_zero_point(s, "input_zp", "input_unsigned");
    draw_uint16_zero_point(s, "output_zp", "output_unsigned");
    nnref_view multipliers = nnref_draft_write(&s->d, nnref_input(s, "multiplier"));
    nnref_view shifts = nnref_draft_write(&s->d, nnref_input(s, "shift"));
    if (s->d.arena->failed)
        return;
    bool ties = s->goal.values == NNREF_TIES || s->goal.values == NNREF_SMALL;
    int64_t width = nnref_dtypes[multipliers.dtype].bits - 1, half = INT64_C(1) << (width - 1), bits = input_bits(s);
    int64_t fitting = width + bits + 1 - nnref_dtypes[s->d.out.at[0].dtype].bits;
    for (int64_t c = 0; c < shifts.count; c++) {
        int64_t multiplier = ties ? half : nnref_draw(s, half, 2 * half - 1);
        int64_t shift = ties ? width + nnref_draw(s, 0, 2) : fitting + nnref_draw(s, -!s->backoff, 2);
        if (s->goal.values == NNREF_SPECIAL) {
            multiplier = NNREF_PICK(s, 0, 1, 2 * half - 1, multiplier);
            shift = NNREF_PICK(s, shift, shift, 31, 32, 62, s->backoff ? 62 : 2);
        }
        nnref_store(&multipliers, c, nnref_int(multiplier));
        nnref_store(&shifts, c, nnref_int(nnref_clip(shift, width > 16 ? nnref_max(bits + 1, 2) : 2, 62)));
    }
}

/* Unless the rule for ties is named, any is right. */
static void scaling(nnref_sampler *s)
{
    if (s->goal.values == NNREF_TIES && nnref_op_field(s->d.op, "ties") && !nnref_one_in(s, 3))
        nnref_draft_set_text(&s->d, "ties", "EVEN");
    if (nnref_first(s)->rank > 0 && nnref_one_in(s, 3))
        nnref_draft_set_int(&s->d, "block_size", nnref_draw(s, 1, 4));
    if (!nnref_op_is(s->d.op, NNREF_QUANTIZE))
        s->d.out.at[0].dtype = NNREF_PICK_AS(nnref_dtype, s, NNREF_FP32, NNREF_FP32, NNREF_FP16, NNREF_BF16);
}

static void batch_norm(nnref_sampler *s)
{
    for (size_t i = 1; i <= 4; i++)
        nnref_draft_reshape(&s->d, &s->d.in.at[i], 1, &nnref_first(s)->shape[nnref_chosen_axis(s)]);
}

static void batch_norm_values(nnref_sampler *s)
{
    make_positive(s, nnref_input(s, "variance"));
}

static void layer_norm(nnref_sampler *s)
{
    int32_t axis = nnref_chosen_axis(s);

    for (size_t i = 1; i < s->d.in.count; i++)
        nnref_draft_reshape(&s->d, &s->d.in.at[i], nnref_first(s)->rank - axis, nnref_first(s)->shape + axis);
}

static void lp_norm(nnref_sampler *s)
{
    nnref_draft_set_int(&s->d, "p", nnref_draw(s, 1, 2));
}

/* For the operators whose elements are dear, and whose sums a longer axis would not test any better. */
static void limit_sizes(nnref_sampler *s, int64_t most)
{
    for (nnref_tensor *input = s->d.in.at; input < s->d.in.at + s->d.in.count; input++)
        for (int32_t axis = 0; axis < input->rank; axis++)
            nnref_sizes(input)[axis] = nnref_min(input->shape[axis], most);
}

/* With the default alpha, the neighbours would hardly count. */
static void lrn(nnref_sampler *s)
{
    nnref_tensor *input = nnref_first(s);

    limit_sizes(s, 33);
    for (; input->rank < 4 && !nnref_one_in(s, 4); input->rank++)
        nnref_sizes(input)[input->rank] = nnref_draw(s, 1, 3);
    nnref_draft_set_int(&s->d, "size", NNREF_PICK(s, 1, 2, 3, 3, 4, 5, 5));
    nnref_draft_set_real(&s->d, "alpha", NNREF_PICK_REAL(s, 0x1p-13, 0.125, 0.5, 1));
}

static void draw_activations(nnref_sampler *s, size_t count)
{
    const char *const *choices = nnref_op_field(s->d.op, "activations")->choices;
    const char *names[6];
    int64_t n_choices = 0;

    while (choices[n_choices])
        n_choices++;
    for (size_t i = 0; i < count; i++)
        names[i] = choices[nnref_draw(s, 0, n_choices - 1)];
    if (nnref_one_in(s, 4))
        nnref_draft_set(&s->d, "activations", NNREF_ATTR_STRING, (const void *)names, count);
}

static void lstm(nnref_sampler *s)
{
    enum { BIDIRECTIONAL = 2 };
    const int64_t *shape = nnref_first(s)->shape;
    int64_t batch_first = nnref_draft_int(&s->d, "batch_first");

    limit_sizes(s, 17);
    draw_activations(s, nnref_draft_choice(&s->d, "direction") == BIDIRECTIONAL ? 6 : 3);
    if (nnref_one_in(s, 3))
        nnref_draw_ints(s, nnref_tensors_add(&s->d.in, "lengths", NNREF_INT32, 1, &shape[!batch_first]), 0,
                        shape[batch_first]);
}

/* Repair would find these sizes too, but slowly with so many operands. */
static void fit_gates(nnref_sampler *s)
{
    int64_t batch = nnref_first(s)->shape[0], inputs = nnref_first(s)->shape[1];
    int64_t cells = nnref_input(s, "cell")->shape[1];
    int64_t outputs = nnref_input(s, "projection") ? nnref_input(s, "hidden")->shape[1] : cells;
    const struct {
        const char *start;
        int64_t sizes[2];
    } shapes[] = {{"hidden", {batch, outputs}},     {"cell", {batch, cells}}, {"weight", {cells, inputs}},
                  {"recurrence", {cells, outputs}}, {"bias", {cells}},        {"peephole", {cells}},
                  {"projection", {outputs, cells}}};

    for (nnref_tensor *input = s->d.in.at; input < s->d.in.at + s->d.in.count; input++)
        for (size_t k = 0; k < NNREF_COUNT(shapes); k++)
            if (nnref_after_word(input->name, shapes[k].start))
                memcpy(nnref_sizes(input), shapes[k].sizes, sizeof shapes[k].sizes);
}

/* A gate has all of its matrices or, if it is coupled, no operand at all. */
static void lstm_cell(nnref_sampler *s)
{
    static const char *const matrices[] = {"weight_i", "recurrence_i", "weight_f", "recurrence_f"};
    const char *coupled = (const char *[]){"none", "_i", "_f"}[nnref_draft_choice(&s->d, "coupling")];
    bool basic = !nnref_one_in(s, 3); /* as most libraries have it, without peepholes or a projection */

    limit_sizes(s, 9);
    draw_activations(s, 3);
    for (size_t i = 0; i < NNREF_COUNT(matrices); i++)
        if (!nnref_input(s, matrices[i]))
            nnref_tensors_add(&s->d.in, matrices[i], nnref_first(s)->dtype, 2, NULL);
    for (size_t i = s->d.in.count; i-- > 0;) {
        const char *name = s->d.in.at[i].name, *ending = strrchr(name, '_');
        bool extra = nnref_after_word(name, "peephole") || nnref_after_word(name, "projection");
        if ((ending && strcmp(ending, coupled) == 0) || (basic && extra))
            nnref_tensors_remove(&s->d.in, &s->d.in.at[i]);
    }
    if (!nnref_input(s, "projection"))
        nnref_tensors_remove(&s->d.in, nnref_input(s, "projection_bias"));
    if (nnref_input(s, "hidden") && nnref_input(s, "cell"))
        fit_gates(s);
}

const nnref_recipe nnref_number_recipes[] = {
    {{NNREF_POWER}, .values = power_values},
    {{NNREF_POSITIVE_DOMAIN}, .values = positive_input},
    {{NNREF_SHIFT}, .values = shift_values},
    {{NNREF_QUOTIENT, .input = "shift"}, mul},
    {{.attribute = "min_val", .tosa = true}, clamp},
    {{.input = "min", .attribute = "min_val"}, clip},
    {{NNREF_EXTREMUM, .is_not = NNREF_REDUCTION}, .cases = 300},
    {{NNREF_CAST}, .cases = 500},
    {{NNREF_SCALING, .tosa = true}, rescale, rescale_values, .cases = 400},
    {{NNREF_SCALING}, scaling, .cases = 400},
    {{NNREF_SOFTMAX}, .cases = 300},
    {{NNREF_NORMALIZATION, .input = "variance"}, batch_norm, batch_norm_values},
    {{NNREF_NORMALIZATION, .input = "gamma"}, layer_norm},
    {{NNREF_NORMALIZATION, .attribute = "p"}, lp_norm},
    {{NNREF_NORMALIZATION, .attribute = "size"}, lrn},
    {{.input = "peephole"}, lstm, .cases = 200},
    {{.input = "peephole_i"}, lstm_cell, .cases = 400},
    {{0}},
};
