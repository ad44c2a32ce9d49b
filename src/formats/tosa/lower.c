/* From a call or a graph to the structs of a TOSA graph. A call's data become the graph's inputs, and compile-time
 * constants CONST or CONST_SHAPE operators. */
#include <nnref/tables.h>
#include <string.h>

#include "base/words.h"
#include "formats/tensors/blocks.h"
#include "formats/tensors/elements.h"
#include "formats/tosa/encode.h"

#define APPEND(b, list, ...) NNREF_APPEND((b)->arena, (list).items, (list).count, __VA_ARGS__)

static const char no_memory[] = "out of memory";
static const char odd_tensors[] = "a TOSA file cannot have such a list of inputs or outputs";
static const char odd_attribute[] = "a TOSA file cannot have such an attribute";

/* An operator's table of attributes is there even when it has no fields. */
static const nnref_flat_value no_attributes[1];

typedef struct builder {
    nnref_arena *arena;
    const nnref_call *call;
    nnref_tosa_lowered *made;
    /* For a graph. `call` then stands for the node, with the declarations of its tensors. */
    const nnref_block *block;
    const nnref_node *node;
    nnref_names declared;
} builder;

static int64_t enum_number(int choices, const char *name)
{
    for (int64_t i = 1; name && i < NNREF_FLAT_ENUM_LIMIT; i++)
        if (nnref_tosa_enum_name(choices, i) && nnref_same_word(name, nnref_tosa_spec_name(choices, i)))
            return i;
    return 0;
}

/* 0 unless both nnref and the file format have the operator. */
static int64_t op_number(const char *name)
{
    static const char *const earlier_names[][2] = {{"tosa.avg_pool2d_v2", "tosa.avg_pool2d_adaptive"},
                                                   {"tosa.max_pool2d_v2", "tosa.max_pool2d_adaptive"}};

    if (!nnref_op_find(name))
        return 0;
    for (size_t i = 0; i < NNREF_COUNT(earlier_names); i++)
        name = nnref_same_word(name, earlier_names[i][0]) ? earlier_names[i][1] : name;
    return enum_number(NNREF_TOSA_ENUM_OP, nnref_after_word(name, "tosa."));
}

int64_t nnref_tosa_type_number(nnref_dtype dtype)
{
    nnref_dtype own = nnref_dtype_blocks(dtype).size ? nnref_dtype_blocks(dtype).value_type : dtype;

    for (int64_t i = 1; own && nnref_tosa_enum_name(NNREF_TOSA_ENUM_DTYPE, i); i++)
        if (nnref_tosa_dtype(i) == own)
            return i;
    return 0;
}

static nnref_flat_list pack(const builder *b, const nnref_tensor *tensor, size_t least)
{
    size_t count = (size_t)nnref_tensor_count(tensor), bits = nnref_tosa_packed_bits(tensor->dtype);
    size_t size = (count * bits + 7) / 8;
    unsigned char *bytes = nnref_arena_alloc(b->arena, size > least ? size : least, 1);

    if (bytes)
        nnref_pack_elements(tensor, bits, bytes);
    return (nnref_flat_list){bytes, size > least ? size : least};
}

static bool has_data(const nnref_tensor *tensor)
{
    return tensor->data && nnref_has_values(tensor);
}

static bool is_declarable(const nnref_tensor *tensor)
{
    bool fits = nnref_tosa_type_number(tensor->dtype) && nnref_tensor_count(tensor) >= 0;

    for (int32_t i = 0; fits && i < tensor->rank; i++)
        fits = tensor->shape[i] <= INT32_MAX && (tensor->shape[i] > 0 || tensor->dtype == NNREF_SHAPE);
    return fits && (tensor->dtype != NNREF_SHAPE || tensor->rank == 1);
}

static void declare(const builder *b, const char *name, const nnref_tensor *tensor, const nnref_tensor *values)
{
    nnref_tosa_block *block = &b->made->block;
    nnref_blocks blocks = nnref_dtype_blocks(tensor->dtype);
    nnref_block_parts parts = values && blocks.size ? nnref_block_parts_of(b->arena, values) : (nnref_block_parts){0};

    if (b->arena->failed)
        return;
    nnref_flat_list data = values ? pack(b, blocks.size ? &parts.values : values, 0) : (nnref_flat_list){0};
    nnref_tosa_tensor entry = {.name = name,
                               .shape = {tensor->shape, (size_t)tensor->rank},
                               .data = data,
                               .type = nnref_tosa_type_number(tensor->dtype),
                               .scale_type = nnref_tosa_type_number(blocks.scale_type),
                               .scale_data = {parts.scales.data, parts.scales.bytes},
                               .block_shape = blocks.size};
    if (tensor->dtype == NNREF_SHAPE)
        APPEND(b, block->shapes, &(nnref_tosa_shape){name, tensor->shape[0], data});
    else
        APPEND(b, block->tensors, &entry);
}

static void add_constant(const builder *b, const char *name, const nnref_tensor *tensor)
{
    int64_t op = tensor->dtype == NNREF_SHAPE ? NNREF_TOSA_OP_CONST_SHAPE : NNREF_TOSA_OP_CONST;
    nnref_tosa_operator constant = {op, op, {no_attributes, 1}};

    declare(b, name, tensor, tensor);
    APPEND(b, constant.outputs, &name);
    APPEND(b, b->made->block.operators, &constant);
}

static const char *add_input(const builder *b, nnref_tosa_operator *op, const nnref_argument *port,
                             const nnref_tensor *tensor)
{
    nnref_tosa_block *block = &b->made->block;
    const char *name =
        port->is_list ? nnref_arena_printf(b->arena, "%s_%zu", port->name, op->inputs.count) : port->name;

    if (!is_declarable(tensor) || !has_data(tensor))
        return "a TOSA test needs the values of every input, in a type and shape that its file can declare";
    APPEND(b, op->inputs, &name);
    if (port->is_constant || tensor->dtype == NNREF_SHAPE) {
        add_constant(b, name, tensor);
        return NULL;
    }
    declare(b, name, tensor, NULL);
    b->made->inputs[block->inputs.count] = tensor;
    APPEND(b, block->inputs, &name);
    return NULL;
}

static const nnref_attr *attr_of(const builder *b, const char *name)
{
    return nnref_find_attr(b->call->attrs, b->call->n_attrs, name);
}

/* A constant's values belong to its output. */
static const char *add_output(const builder *b, nnref_tosa_operator *op, const nnref_argument *port,
                              const nnref_tensor *tensor)
{
    const nnref_attr *attr = attr_of(b, "values");
    const nnref_tensor *values = attr && attr->kind == NNREF_ATTR_TENSOR && attr->count == 1 ? attr->values : NULL;

    if (tensor->dtype == NNREF_SHAPE)
        return "a TOSA graph cannot have a shape as its output";
    if (!is_declarable(tensor))
        return "a TOSA test needs a type and a shape for every output";
    if (op->op == NNREF_TOSA_OP_CONST &&
        (!values || values->dtype != tensor->dtype || values->rank != tensor->rank ||
         nnref_tensor_count(values) != nnref_tensor_count(tensor) || !has_data(values)))
        return odd_attribute;
    declare(b, port->name, tensor, op->op == NNREF_TOSA_OP_CONST ? values : NULL);
    APPEND(b, op->outputs, &port->name);
    APPEND(b, b->made->block.outputs, &port->name);
    return NULL;
}

/* Lists a tensor, and declares it at its first mention. */
static const char *mention(builder *b, nnref_flat_list *list, const char *name)
{
    const nnref_tensor *tensor = nnref_block_tensor(b->block, name);

    APPEND(b, *list, &name);
    if (!nnref_names_add(&b->declared, b->arena, name, 0))
        return NULL;
    if (!is_declarable(tensor) || nnref_block_variable_of(b->block, name))
        return "a TOSA file needs a type and a shape for every tensor of a graph";
    if (has_data(tensor) && list != &b->made->block.inputs)
        add_constant(b, name, tensor);
    else
        declare(b, name, tensor, NULL);
    return NULL;
}

/* A file gives tensors by position, so they go in the order of the arguments, and each of those must have its own. */
static const char *add_tensors(builder *b, nnref_tosa_operator *op, const nnref_argument *port)
{
    bool is_input = port->role == NNREF_ROLE_INPUT;
    const nnref_tensor *tensors = is_input ? b->call->inputs : b->call->outputs;
    const char *obstacle = NULL;
    size_t found = 0;

    for (size_t i = 0; !obstacle && i < (is_input ? b->call->n_inputs : b->call->n_outputs); i++) {
        if (!tensors[i].name || strcmp(tensors[i].name, port->name) != 0)
            continue;
        found++;
        if (b->node)
            obstacle = mention(b, is_input ? &op->inputs : &op->outputs,
                               (is_input ? b->node->inputs : b->node->outputs)[i].tensor);
        else
            obstacle = (is_input ? add_input : add_output)(b, op, port, &tensors[i]);
    }
    if (obstacle || found == 1 || (!found && port->versions.first)) /* an input that a later version added */
        return obstacle;
    return port->is_list && (b->node || (found && is_input)) ? NULL : odd_tensors;
}

/* One of CLAMP's limits, padded to 8 bytes as Arm's tools do. */
static bool set_element(const builder *b, const nnref_attr *attr, nnref_flat_value *value)
{
    nnref_tensor element = {.dtype = b->call->inputs[0].dtype, .data = &(int64_t){0}};
    bool fits = attr->kind == NNREF_ATTR_FLOAT
                    ? nnref_tensor_set(&element, 0, *(const double *)attr->values)
                    : attr->kind == NNREF_ATTR_INT && nnref_tensor_set_int(&element, 0, *(const int64_t *)attr->values);

    value->list = pack(b, &element, 8);
    return fits;
}

static bool set_attribute(const builder *b, const nnref_flat_field *field, const nnref_argument *argument,
                          nnref_flat_value *value)
{
    const nnref_attr *attr = attr_of(b, field->name);

    if (!attr) { /* the only defaults are an enum's, and false */
        value->number = field->choices ? enum_number(field->choices, argument->fallback) : 0;
        return argument->fallback != NULL;
    }
    if (!field->is_vector && attr->count != 1)
        return false;
    if (field->meaning == NNREF_TOSA_ELEMENT)
        return set_element(b, attr, value);
    if (field->kind == NNREF_FLAT_TEXT)
        return attr->kind == NNREF_ATTR_STRING && (value->text = *(const char *const *)attr->values) != NULL;
    if (field->kind == NNREF_FLAT_BYTES)
        return false;
    if (field->choices)
        return attr->kind == NNREF_ATTR_STRING &&
               (value->number = enum_number(field->choices, *(const char *const *)attr->values)) != 0;
    const int64_t *ints = attr->values;
    for (size_t i = 0; attr->kind == NNREF_ATTR_INT && i < attr->count; i++)
        if (field->kind == NNREF_FLAT_BOOL ? ints[i] < 0 || ints[i] > 1 : ints[i] < INT32_MIN || ints[i] > INT32_MAX)
            return false;
    if (attr->kind == NNREF_ATTR_INT && field->is_vector)
        value->list = (nnref_flat_list){ints, attr->count};
    else if (attr->kind == NNREF_ATTR_INT)
        value->number = ints[0];
    return attr->kind == NNREF_ATTR_INT;
}

static const char *add_attribute(const builder *b, const nnref_tosa_operator *op, const nnref_argument *argument)
{
    const nnref_flat_table *table = nnref_tosa_attribute_table(op->op);

    for (size_t i = 0; i < table->n_fields; i++)
        if (strcmp(table->fields[i].name, argument->name) == 0 &&
            !set_attribute(b, &table->fields[i], argument, (nnref_flat_value *)op->attribute.items + i))
            return odd_attribute;
    return NULL;
}

static const char *variable_tensor(const builder *b)
{
    const char *name = nnref_find_text(b->call->attrs, b->call->n_attrs, "name");

    return name ? nnref_arena_printf(b->arena, "variable:%s", name) : NULL;
}

/* A file declares a variable with a tensor, and has no operator for that. */
static const char *add_variable(builder *b)
{
    const nnref_attr *shape = attr_of(b, "var_shape"), *first = attr_of(b, "initial_value");
    const char *name = variable_tensor(b), *type = nnref_find_text(b->call->attrs, b->call->n_attrs, "type");

    if (!name || !shape || shape->kind != NNREF_ATTR_INT || !type ||
        (first && (first->kind != NNREF_ATTR_TENSOR || first->count != 1)))
        return odd_attribute;
    nnref_tensor tensor = {name, nnref_dtype_from_name(type), (int32_t)shape->count, shape->values};
    if (!is_declarable(&tensor) || tensor.dtype == NNREF_SHAPE || (first && !has_data(first->values)))
        return odd_attribute;
    nnref_tosa_tensor entry = {.name = name,
                               .variable_name = strchr(name, ':') + 1,
                               .shape = {tensor.shape, shape->count},
                               .data = first ? pack(b, first->values, 0) : (nnref_flat_list){0},
                               .type = nnref_tosa_type_number(tensor.dtype),
                               .variable = true};
    APPEND(b, b->made->block.tensors, &entry);
    nnref_names_put(&b->declared, b->arena, name, 0);
    return NULL;
}

/* As Arm's tools write a read or a write: an IDENTITY with that operator's table. */
static const char *reach_variable(builder *b, nnref_tosa_operator *op)
{
    const char *name = variable_tensor(b);

    if (!name || nnref_names_find(&b->declared, name) == NNREF_NOT_FOUND)
        return "a variable must be declared in the block that uses it";
    nnref_flat_list *side = op->op == NNREF_TOSA_OP_VARIABLE_READ ? &op->inputs : &op->outputs;
    APPEND(b, *side, &name);
    op->op = NNREF_TOSA_OP_IDENTITY;
    return NULL;
}

static const char *add_operator(builder *b, int64_t number)
{
    nnref_flat_value *values = NNREF_NEW(b->arena, nnref_flat_value, NNREF_TOSA_MAX_ATTRIBUTES);
    nnref_tosa_operator op = {number, number, {values, 1}};
    const nnref_op *row = nnref_op_find(b->call->op);
    nnref_argument argument = {.size = sizeof argument};
    const char *obstacle = values ? NULL : no_memory;
    size_t known = 0;

    for (size_t i = 0; !obstacle && nnref_op_argument(row, i, &argument); i++) {
        bool is_attribute = argument.role == NNREF_ROLE_ATTRIBUTE;
        known += is_attribute && attr_of(b, argument.name);
        obstacle = is_attribute ? add_attribute(b, &op, &argument) : add_tensors(b, &op, &argument);
    }
    if (obstacle || b->arena->failed)
        return obstacle ? obstacle : no_memory;
    if (op.inputs.count != b->call->n_inputs || op.outputs.count != b->call->n_outputs)
        return odd_tensors;
    if (number == NNREF_TOSA_OP_VARIABLE_READ || number == NNREF_TOSA_OP_VARIABLE_WRITE)
        obstacle = reach_variable(b, &op);
    APPEND(b, b->made->block.operators, &op);
    return known == b->call->n_attrs ? obstacle : odd_attribute;
}

const char *nnref_tosa_lower(nnref_arena *arena, const nnref_call *call, nnref_tosa_lowered *lowered)
{
    builder b = {arena, call, lowered};
    nnref_tosa_region *region = NNREF_NEW(arena, nnref_tosa_region, 1);

    *lowered = (nnref_tosa_lowered){.graph = {.regions = {region, 1}},
                                    .block = {"main"},
                                    .op = op_number(call->op),
                                    .inputs = NNREF_NEW(arena, const nnref_tensor *, call->n_inputs)};
    if (!lowered->op || (lowered->op >= NNREF_TOSA_OP_CUSTOM && lowered->op <= NNREF_TOSA_OP_CONST_SHAPE) ||
        !call->n_outputs)
        return "a TOSA graph cannot have this operator alone";
    if (!region || !lowered->inputs)
        return no_memory;
    *region = (nnref_tosa_region){"main", {&lowered->block, 1}};
    return add_operator(&b, lowered->op);
}

/* Named after their arguments, as in a call. */
static const nnref_tensor *declarations(const builder *b, const nnref_edge *edges, size_t count)
{
    nnref_tensor *tensors = NNREF_NEW(b->arena, nnref_tensor, count + 1); /* CLAMP's limits look at the first */

    for (size_t i = 0; tensors && i < count; i++) {
        tensors[i] = *nnref_block_tensor(b->block, edges[i].tensor);
        tensors[i].name = edges[i].argument;
    }
    return tensors;
}

static const char *add_node(builder *b, const nnref_node *node)
{
    int64_t number = op_number(node->op);
    nnref_call call = {sizeof call,
                       node->op,
                       node->attrs,
                       node->n_attrs,
                       declarations(b, node->inputs, node->n_inputs),
                       node->n_inputs,
                       declarations(b, node->outputs, node->n_outputs),
                       node->n_outputs};

    b->node = node;
    b->call = nnref_arena_copy(b->arena, &call, 1, sizeof call);
    if (b->arena->failed)
        return no_memory;
    if (!number || number == NNREF_TOSA_OP_CONST || number == NNREF_TOSA_OP_CONST_SHAPE)
        return "only TOSA's operators can be written, with constants as tensors that have values";
    return number == NNREF_TOSA_OP_VARIABLE ? add_variable(b) : add_operator(b, number);
}

static const char *add_block(builder *b)
{
    nnref_tosa_block *made = &b->made->block;
    const char *obstacle = NULL;

    for (size_t i = 0; !obstacle && nnref_block_input(b->block, i); i++)
        obstacle = mention(b, &made->inputs, nnref_block_input(b->block, i)->name);
    for (size_t i = 0; !obstacle && nnref_block_node(b->block, i); i++)
        obstacle = add_node(b, nnref_block_node(b->block, i));
    for (size_t i = 0; !obstacle && nnref_block_output(b->block, i); i++)
        obstacle = mention(b, &made->outputs, nnref_block_output(b->block, i)->name);
    return obstacle;
}

/* Each block is a region of its own, as Arm's model wants. */
const char *nnref_tosa_lower_graph(nnref_arena *arena, const nnref_graph *graph, const nnref_call *call,
                                   nnref_tosa_lowered *lowered)
{
    const char *obstacle = nnref_graph_variable(graph, 0) ? "variables must be declared by tosa.variable" : NULL;
    const nnref_block *block;

    *lowered = (nnref_tosa_lowered){.op = op_number(call->op),
                                    .inputs = NNREF_NEW(arena, const nnref_tensor *, call->n_inputs)};
    for (size_t i = 0; !obstacle && (block = nnref_graph_block(graph, i)); i++) {
        builder b = {.arena = arena, .made = i ? NNREF_NEW(arena, nnref_tosa_lowered, 1) : lowered, .block = block};
        if (arena->failed)
            return no_memory;
        nnref_tosa_region region = {i ? nnref_block_name(block) : "main", {&b.made->block, 1}};
        b.made->block.name = region.name;
        APPEND(&b, lowered->graph.regions, &region);
        obstacle = add_block(&b);
    }
    for (size_t i = 0; !obstacle && i < call->n_inputs; i++) {
        lowered->inputs[i] = &call->inputs[i];
        if (!is_declarable(&call->inputs[i]) || !has_data(&call->inputs[i]))
            return "a TOSA test needs the values of every input";
    }
    return obstacle || (lowered->op && lowered->block.inputs.count == call->n_inputs) ? obstacle : odd_tensors;
}
