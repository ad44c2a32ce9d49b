/* Cases for the operators that need a graph around them. Their blocks only count and move elements, so every result is
 * exact in every type, and shows which blocks ran and how often. */
#include "core/context.h"
#include "generate/sampler.h"

enum { MOST_DATA = 3, MOST_EDGES = MOST_DATA + 3, MOST_ELEMENTS = 600, DEEPEST = 6, SPARE_TENSORS = 3 * MOST_DATA };

/* Tensors of one block, by name. */
typedef struct tensors {
    const char *at[MOST_EDGES];
    size_t count;
} tensors;

typedef struct builder {
    nnref_sampler s; /* its draft has the entry's inputs and outputs */
    nnref_graph *graph;
    nnref_block *block; /* being built */
    const char *rule;   /* to break; NULL for none, and once that is done */
    nnref_tensor data;  /* the type and shape of what is moved */
    nnref_tensor count; /* of a loop's counters */
    nnref_tensor flag;  /* of a condition */
    int64_t sizes[NNREF_MAX_RANK];
    size_t n_data, n_names;
} builder;

#define TEXT_ATTR(name, text) ((nnref_attr){name, NNREF_ATTR_STRING, 1, (const char *[]){text}})

static const int64_t ones[] = {1, 1, 1, 1, 1, 1, 1};

/* True once, at the place that is to break the rule. */
static bool breaks(builder *b, const char *rule)
{
    bool now = b->rule && strcmp(b->rule, rule) == 0;

    b->rule = now ? NULL : b->rule;
    return now;
}

/* The same for a rule that has a later place too. */
static bool may_break(builder *b, const char *rule)
{
    return b->rule && nnref_one_in(&b->s, 2) && breaks(b, rule);
}

static const char *new_name(builder *b, const char *stem)
{
    return nnref_arena_printf(b->s.d.arena, "%s%zu", stem, b->n_names++);
}

static void push(tensors *to, const char *name)
{
    to->at[to->count++] = name;
}

static tensors with_first(const char *first, tensors rest)
{
    tensors all = {{first}, 1};

    for (size_t i = 0; i < rest.count; i++)
        push(&all, rest.at[i]);
    return all;
}

static const char *declare(builder *b, const char *stem, nnref_tensor like)
{
    like.name = new_name(b, stem);
    nnref_block_add_tensor(b->block, &like);
    return like.name;
}

static tensors declare_data(builder *b)
{
    tensors made = {0};

    while (made.count < b->n_data)
        push(&made, declare(b, "t", b->data));
    return made;
}

static nnref_tensor filled(builder *b, nnref_tensor like, int64_t low, int64_t high)
{
    nnref_draw_ints(&b->s, &like, low, high);
    return like;
}

/* The data's type and shape, but for one of them. */
static nnref_tensor unlike_data(builder *b, bool by_type)
{
    if (by_type)
        return (nnref_tensor){NULL, b->data.dtype == NNREF_INT8 ? NNREF_FP16 : NNREF_INT8, b->data.rank, b->sizes};
    return (nnref_tensor){NULL, b->data.dtype, b->data.rank == 1 ? 2 : 1, ones};
}

static nnref_tensor with_values(builder *b, nnref_tensor like)
{
    like.name = "values";
    nnref_draw_tensor(&b->s, &like);
    return like;
}

static void add_node(builder *b, const char *op, const nnref_attr *attrs, size_t n_attrs, tensors in, tensors out)
{
    nnref_edge edges[2][MOST_EDGES];

    for (size_t i = 0; i < MOST_EDGES; i++) {
        edges[0][i] = (nnref_edge){NULL, in.at[i]};
        edges[1][i] = (nnref_edge){NULL, out.at[i]};
    }
    nnref_block_add_node(
        b->block, &(nnref_node){sizeof(nnref_node), op, attrs, n_attrs, edges[0], in.count, edges[1], out.count});
}

static const char *compute(builder *b, const char *op, tensors in, nnref_tensor result)
{
    const char *out = declare(b, "t", result);

    add_node(b, op, NULL, 0, in, (tensors){{out}, 1});
    return out;
}

static const char *reverse(builder *b, const char *in)
{
    const char *out = declare(b, "t", b->data);
    int64_t axis = b->data.rank ? nnref_draw(&b->s, 0, b->data.rank - 1) : 0;

    if (breaks(b, "graph.undefined"))
        in = declare(b, "t", b->data);
    else if (breaks(b, "graph.cycle"))
        in = out;
    for (int times = 1 + breaks(b, "graph.redefined"); times > 0; times--)
        add_node(b, b->data.rank ? "tosa.reverse" : "tosa.identity", &(nnref_attr){"axis", NNREF_ATTR_INT, 1, &axis},
                 b->data.rank > 0, (tensors){{in}, 1}, (tensors){{out}, 1});
    return out;
}

/* Each tensor is reversed, and moves up one place. */
static tensors reverse_each(builder *b, tensors in)
{
    tensors out = {0};

    for (size_t i = 0; i < in.count; i++)
        push(&out, reverse(b, in.at[(i + 1) % in.count]));
    return out;
}

static const char *take(builder *b, nnref_tensor like)
{
    const char *name = declare(b, "in", like);

    nnref_block_add_input(b->block, name);
    return name;
}

static tensors take_data(builder *b)
{
    tensors in = {0};

    while (in.count < b->n_data)
        push(&in, take(b, b->data));
    if (may_break(b, "control.inputs"))
        take(b, b->data);
    return in;
}

static void give(builder *b, tensors out)
{
    if (may_break(b, "control.outputs")) {
        bool by_type = nnref_one_in(&b->s, 2);
        out.at[out.count - 1] = declare(b, "c", with_values(b, unlike_data(b, by_type)));
    }
    for (size_t i = 0; i < out.count; i++)
        nnref_block_add_output(b->block, out.at[i]);
}

static void add_control(builder *b, bool loops, const char *first, const char *second, tensors in, tensors out)
{
    const char *other = breaks(b, "graph.unknown_block") ? "missing" : second;
    nnref_attr attrs[] = {TEXT_ATTR(loops ? "cond_graph" : "then_graph", first),
                          TEXT_ATTR(loops ? "body_graph" : "else_graph", other)};

    add_node(b, loops ? "tosa.while_loop" : "tosa.cond_if", attrs, 2, in, out);
}

static tensors nest(builder *b, tensors in, int64_t depth);

/* One branch reverses the data and goes deeper. The other gives a constant in place of the first tensor. */
static tensors add_branches(builder *b, const char *condition, bool holds, tensors in, int64_t depth)
{
    nnref_block *outer = b->block;
    const char *names[] = {new_name(b, "then"), NULL};
    /* An implementation may only find a broken rule where it runs. */
    int64_t deeper = holds == (!b->s.goal.minimal && nnref_one_in(&b->s, 5));

    names[1] = new_name(b, "else");
    for (int64_t i = 0; i < 2; i++) {
        b->block = nnref_graph_add_block(b->graph, names[i]);
        tensors out = reverse_each(b, take_data(b));
        if (i == deeper)
            out = nest(b, out, depth - 1);
        else
            out.at[0] = declare(b, "c", with_values(b, b->data));
        give(b, out);
    }
    b->block = outer;
    tensors out = declare_data(b);
    add_control(b, false, names[0], names[1], with_first(condition, in), out);
    return out;
}

static tensors nest(builder *b, tensors in, int64_t depth)
{
    bool holds = nnref_one_in(&b->s, 2);

    return depth ? add_branches(b, declare(b, "c", filled(b, b->flag, holds, holds)), holds, in, depth) : in;
}

static const char *feed(builder *b, nnref_tensor values)
{
    const char *name = take(b, (nnref_tensor){NULL, values.dtype, values.rank, values.shape});

    values.name = name;
    *nnref_tensors_add(&b->s.d.in, name, values.dtype, 0, NULL) = values;
    return name;
}

static tensors feed_data(builder *b)
{
    tensors in = {0};

    while (in.count < b->n_data)
        push(&in, feed(b, with_values(b, b->data)));
    return in;
}

static void add_outputs(builder *b, tensors out)
{
    for (size_t i = 0; i < out.count; i++) {
        const nnref_tensor *tensor = nnref_block_tensor(b->block, out.at[i]);
        nnref_block_add_output(b->block, out.at[i]);
        if (tensor)
            nnref_tensors_add(&b->s.d.out, out.at[i], tensor->dtype, tensor->rank, tensor->shape);
    }
}

static int64_t draw_nesting(builder *b)
{
    if (breaks(b, "control.nesting"))
        return DEEPEST + 1;
    return b->s.goal.minimal ? 1 : NNREF_PICK(&b->s, 1, 1, 1, 1, 2, 2, 3, DEEPEST);
}

/* Two elements, or an integer. */
static nnref_tensor false_condition(builder *b)
{
    static const int64_t two[] = {2};

    return filled(b, nnref_one_in(&b->s, 2) ? (nnref_tensor){NULL, NNREF_BOOL, 1, two} : b->count, 0, 0);
}

static void build_cond_if(builder *b)
{
    bool holds = nnref_one_in(&b->s, 2);
    const char *condition =
        feed(b, breaks(b, "control.condition") ? false_condition(b) : filled(b, b->flag, holds, holds));
    tensors in = feed_data(b);

    add_outputs(b, add_branches(b, condition, holds, in, draw_nesting(b)));
}

static void add_loop_condition(builder *b)
{
    const char *left = take(b, b->count);

    take(b, b->count);
    take_data(b);
    tensors compared = {{left, declare(b, "c", filled(b, b->count, 0, 0))}, 2};
    nnref_block_add_output(b->block, breaks(b, "control.condition") ? declare(b, "c", false_condition(b))
                                                                    : compute(b, "tosa.greater", compared, b->flag));
}

/* The first counter goes down to 0, and the second adds up its values. */
static void add_loop_body(builder *b)
{
    const char *left = take(b, b->count), *sum = take(b, b->count);
    tensors data = reverse_each(b, take_data(b));
    const char *one = declare(b, "c", filled(b, b->count, 1, 1));

    data = nest(b, data, draw_nesting(b) - 1);
    data = with_first(compute(b, "tosa.add", (tensors){{sum, left}, 2}, b->count), data);
    give(b, with_first(compute(b, "tosa.sub", (tensors){{left, one}, 2}, b->count), data));
}

static void build_while_loop(builder *b)
{
    const char *turns = feed(b, filled(b, b->count, b->s.goal.minimal ? 1 : -1, 5)),
               *sum = feed(b, filled(b, b->count, -9, 9));
    tensors in = with_first(turns, with_first(sum, feed_data(b))), out = declare_data(b);

    for (int i = 0; i < 2; i++)
        out = with_first(declare(b, "t", b->count), out);
    nnref_block *outer = b->block;
    b->block = nnref_graph_add_block(b->graph, "cond");
    add_loop_condition(b);
    b->block = nnref_graph_add_block(b->graph, "body");
    add_loop_body(b);
    b->block = outer;
    add_control(b, true, "cond", "body", in, out);
    add_outputs(b, out);
}

static const char *read_variable(builder *b, const char *name)
{
    const char *out = declare(b, "t", b->data);

    add_node(b, "tosa.variable_read", &TEXT_ATTR("name", name), 1, (tensors){0}, (tensors){{out}, 1});
    return out;
}

/* Returns whether it has a first value. */
static bool add_variable(builder *b, const char *name)
{
    nnref_tensor first = with_values(b, b->data);
    bool unwritten = breaks(b, "variable.unwritten"), starts = !unwritten && !nnref_one_in(&b->s, 3);
    nnref_attr attrs[] = {TEXT_ATTR("name", name),
                          {"var_shape", NNREF_ATTR_INT, (size_t)b->data.rank, b->sizes},
                          TEXT_ATTR("type", nnref_dtype_name(b->data.dtype)),
                          {"initial_value", NNREF_ATTR_TENSOR, 1, &first}};

    for (int times = 1 + breaks(b, "variable.redeclared") - breaks(b, "variable.undeclared"); times > 0; times--)
        add_node(b, "tosa.variable", attrs, 3 + starts, (tensors){0}, (tensors){0});
    return starts || unwritten;
}

/* Each variable is read, if it has a first value, and then written and read again. */
static void build_variables(builder *b)
{
    if (breaks(b, "type.combination"))
        b->data.dtype = NNREF_PICK_AS(nnref_dtype, &b->s, NNREF_BOOL, NNREF_INT16, NNREF_INT32, NNREF_BF16);
    tensors in = feed_data(b), names = {0};
    if (breaks(b, "variable.type"))
        in.at[0] = feed(b, with_values(b, unlike_data(b, true)));
    if (breaks(b, "variable.shape"))
        in.at[0] = feed(b, with_values(b, unlike_data(b, false)));
    for (size_t i = 0; i < b->n_data; i++) {
        push(&names, new_name(b, "v"));
        tensors before = {0};
        if (add_variable(b, names.at[i]))
            push(&before, read_variable(b, names.at[i]));
        add_outputs(b, before);
        add_node(b, "tosa.variable_write", &TEXT_ATTR("name", names.at[i]), 1, (tensors){{in.at[i]}, 1}, (tensors){0});
    }
    for (size_t i = 0; i < b->n_data; i++)
        add_outputs(b, (tensors){{reverse(b, read_variable(b, names.at[i]))}, 1});
}

static void build_custom(builder *b)
{
    tensors in = feed_data(b);
    int64_t byte = breaks(b, "attribute.value") ? NNREF_PICK(&b->s, -1, 256) : nnref_draw(&b->s, 0, 255);
    nnref_attr attrs[] = {{"implementation_attrs", NNREF_ATTR_INT, 1, &byte},
                          TEXT_ATTR("operator_name", "generated"),
                          TEXT_ATTR("domain_name", "nnref")};

    if (breaks(b, "attribute.kind"))
        attrs[1] = (nnref_attr){"operator_name", NNREF_ATTR_INT, 1, &byte};
    b->data.dtype = breaks(b, "custom.output") ? NNREF_NO_TYPE : b->data.dtype;
    tensors out = declare_data(b);
    add_node(b, "tosa.custom", attrs, 3 - breaks(b, "argument.missing"), in, out);
    add_outputs(b, out);
}

typedef struct graph_recipe {
    void (*build)(builder *b);
    const char *const *rules;
} graph_recipe;

static graph_recipe recipe_for(const nnref_op *op)
{
    static const char *const control[] = {"control.condition", "control.inputs",      "control.outputs",
                                          "control.nesting",   "graph.unknown_block", "graph.undefined",
                                          "graph.redefined",   "graph.cycle",         NULL};
    static const char *const custom[] = {"custom.output", "attribute.value", "attribute.kind", "argument.missing",
                                         NULL};
    static const char *const variable[] = {"variable.redeclared",
                                           "variable.undeclared",
                                           "variable.unwritten",
                                           "variable.type",
                                           "variable.shape",
                                           "type.combination",
                                           NULL};

    if (nnref_op_is_control(op))
        return (graph_recipe){op->kind == NNREF_OP_COND_IF ? build_cond_if : build_while_loop, control};
    return nnref_op_is_variable(op) ? (graph_recipe){build_variables, variable} : (graph_recipe){build_custom, custom};
}

bool nnref_needs_graph(const nnref_op *op)
{
    return op->kind == NNREF_OP_FOREIGN || nnref_op_is_control(op) || nnref_op_is_variable(op);
}

const nnref_op *nnref_typed_like(const nnref_op *op)
{
    if (!nnref_needs_graph(op))
        return op;
    return nnref_op_find(op->signature.types ? "tosa.variable_write" : "tosa.reverse");
}

const char *nnref_graph_rule(const nnref_op *op, size_t index)
{
    return recipe_for(op).rules[index];
}

static void draw_data(builder *b)
{
    nnref_sampler *s = &b->s;
    int32_t rank = (int32_t)NNREF_PICK(s, 0, 1, 1, 2, 2, 3, 4, 6), ranks_of_one = (int32_t)NNREF_PICK(s, 0, 0, 1, 1, 3);

    s->wide_sizes = !s->goal.minimal;
    b->data = (nnref_tensor){NULL, s->goal.row->types[0], rank, b->sizes};
    for (int64_t i = 0, count = 1; i < rank; count *= b->sizes[i++]) {
        int64_t size = nnref_draw_size(s);
        b->sizes[i] = count * size > MOST_ELEMENTS ? 1 : size;
    }
    b->count = (nnref_tensor){NULL, NNREF_INT32, ranks_of_one, ones};
    b->flag = (nnref_tensor){NULL, NNREF_BOOL, ranks_of_one, ones};
    b->n_data = (size_t)NNREF_PICK(s, 1, 1, 2, MOST_DATA);
}

/* No callback is registered for a custom operator, so that finding may come with any other. */
static bool breaks_only(const nnref_result *result, const char *rule)
{
    nnref_rule_set broken = nnref_broken_rules(result);

    if (!rule)
        return broken.count == 0;
    return nnref_rule_set_has(&broken, rule) && broken.count == 1U + nnref_rule_set_has(&broken, "custom.unregistered");
}

static nnref_status attempt(const nnref_op *op, builder *b, nnref_sample *sample)
{
    const char *rule = b->rule;
    nnref_draft *d = &b->s.d;
    nnref_arena *arena = d->arena = nnref_sample_arena(sample);
    nnref_result *result = NULL;

    sample->graph = b->graph = nnref_graph_new(d->context);
    if (!b->graph || !nnref_draft_start(d, &(nnref_call){.op = op->name}, SPARE_TENSORS))
        return NNREF_NO_MEMORY;
    draw_data(b);
    b->block = nnref_graph_add_block(b->graph, "main");
    recipe_for(op).build(b);
    if (arena->failed)
        return NNREF_NO_MEMORY;
    nnref_request request = {sizeof request, d->in.at, d->in.count};
    nnref_status status = nnref_graph_run(d->context, b->graph, &request, &result);
    if (status <= NNREF_ILLEGAL)
        status = breaks_only(result, rule) ? nnref_sample_fill(sample, d, result) : NNREF_ILLEGAL;
    nnref_result_free(result);
    sample->description = rule ? nnref_arena_printf(arena, "breaks %s", rule) : nnref_value_kind_name(b->s.goal.values);
    if (!rule)
        sample->criterion = nnref_compliance_of(arena, &(nnref_bound){NNREF_MEASURE_EXACT}, NNREF_NO_DATA_SET);
    return arena->failed ? NNREF_NO_MEMORY : status;
}

nnref_status nnref_make_graph(const nnref_context *context, const nnref_op *op, nnref_goal goal, const char *rule,
                              uint64_t seed, int attempts, nnref_sample **sample)
{
    nnref_status status = NNREF_ILLEGAL;

    goal.values = goal.values == NNREF_NEARLY_EQUAL ? NNREF_UNIFORM : goal.values; /* nothing is summed */
    for (int i = 0; status && !nnref_is_fatal(status) && i < attempts; i++) {
        builder b = {{{context}, goal, nnref_random_next(&seed)}, .rule = rule};
        *sample = nnref_sample_new(context);
        status = *sample ? nnref_sample_keep(attempt(op, &b, *sample), sample) : NNREF_NO_MEMORY;
    }
    return status && !nnref_is_fatal(status) ? NNREF_ILLEGAL : status;
}
