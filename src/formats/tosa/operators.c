/* One operator: its edges and attributes. What is wrong with these is left for the validator to say. */
#include <inttypes.h>
#include <string.h>

#include "base/words.h"
#include "formats/tosa/builder.h"

enum { DEEPEST_NESTING = 256 };

static void set_op(const nnref_tosa_builder *b, nnref_node *node, int64_t op)
{
    nnref_arena *scratch = &b->document->scratch;
    const char *name = nnref_recase(scratch, nnref_tosa_spec_name(NNREF_TOSA_ENUM_OP, op), NNREF_LOWER_CASE);

    node->op = nnref_arena_printf(scratch, "tosa.%s", name);
}

/* The values are borrowed. If memory is short, the scratch arena says so. */
static void add_list(const nnref_tosa_builder *b, nnref_node *node, const char *name, nnref_attr_kind kind,
                     const void *values, size_t count)
{
    NNREF_APPEND(&b->document->scratch, node->attrs, node->n_attrs, &(nnref_attr){name, kind, count, values});
}

static void add_single(const nnref_tosa_builder *b, nnref_node *node, const char *name, nnref_attr_kind kind,
                       const void *value)
{
    add_list(b, node, name, kind, nnref_arena_copy(&b->document->scratch, value, 1, nnref_attr_item_size(kind)), 1);
}

static void add_text(const nnref_tosa_builder *b, nnref_node *node, const char *name, const char *text)
{
    add_single(b, node, name, NNREF_ATTR_STRING, (const void *)&text);
}

/* There is room for one more edge. */
static nnref_edge *edges_of(const nnref_tosa_builder *b, nnref_node *node, nnref_flat_list list)
{
    const char *const *names = list.items;
    nnref_edge *edges = nnref_flat_alloc(b->document, list.count + 1, sizeof *edges);

    for (size_t i = 0; edges && i < list.count; i++) {
        const nnref_tosa_symbol *symbol = nnref_tosa_find_symbol(b, names[i]);
        edges[i].tensor = names[i];
        if (symbol && !node->unsupported)
            node->unsupported = symbol->feature;
    }
    return edges;
}

/* CLAMP's limits. Without a type or bytes the attribute is left out, and the validator says so. */
static bool add_element(const nnref_tosa_builder *b, nnref_node *node, const char *name, nnref_flat_list bytes)
{
    const nnref_tosa_symbol *input = node->n_inputs ? nnref_tosa_find_symbol(b, node->inputs[0].tensor) : NULL;

    if (!input || !bytes.count)
        return true;
    nnref_tensor element = {name, input->tensor.dtype};
    if (!nnref_tosa_unpack(b, bytes, &element))
        return false;
    if (nnref_dtype_is_float(element.dtype))
        add_single(b, node, name, NNREF_ATTR_FLOAT, &(double){nnref_tensor_get(&element, 0)});
    else
        add_single(b, node, name, NNREF_ATTR_INT, &(int64_t){nnref_tensor_get_int(&element, 0)});
    return true;
}

static bool add_bytes(const nnref_tosa_builder *b, nnref_node *node, const char *name, nnref_flat_list bytes)
{
    int64_t *values = nnref_flat_alloc(b->document, bytes.count, sizeof *values);

    for (size_t i = 0; values && i < bytes.count; i++)
        values[i] = ((const unsigned char *)bytes.items)[i];
    add_list(b, node, name, NNREF_ATTR_INT, values, bytes.count);
    return values != NULL;
}

/* Also lists the block to be built next, if it may use the tensors of this one. */
static const char *block_name(const nnref_tosa_builder *b, const char *name)
{
    size_t at = nnref_names_find(&b->scope_names, name);

    if (at == NNREF_NOT_FOUND)
        return name;
    nnref_tosa_scope *inner = &b->scopes[at];
    if (b->may_capture && !inner->is_listed && b->scope->depth < DEEPEST_NESTING) {
        inner->is_listed = true;
        inner->outer = b->scope;
        inner->depth = b->scope->depth + 1;
        inner->next = b->scope->next;
        b->scope->next = inner;
    }
    return inner->name;
}

static bool add_attribute(const nnref_tosa_builder *b, nnref_node *node, const nnref_flat_field *field,
                          const nnref_flat_value *value)
{
    if (field->meaning == NNREF_TOSA_ELEMENT)
        return add_element(b, node, field->name, value->list);
    if (field->kind == NNREF_FLAT_BYTES)
        return add_bytes(b, node, field->name, value->list);
    if (field->meaning == NNREF_TOSA_LATER_FLAG && !value->number)
        return true;
    if (field->meaning == NNREF_TOSA_GRAPH_NAME) {
        add_text(b, node, field->name, block_name(b, value->text));
    } else if (field->kind == NNREF_FLAT_TEXT) {
        add_text(b, node, field->name, value->text);
    } else if (field->is_vector) {
        add_list(b, node, field->name, NNREF_ATTR_INT, value->list.items, value->list.count);
    } else if (field->choices) {
        add_text(b, node, field->name, nnref_tosa_spec_name(field->choices, value->number));
    } else {
        add_list(b, node, field->name, NNREF_ATTR_INT, &value->number, 1);
    }
    return true;
}

static bool add_attributes(const nnref_tosa_builder *b, nnref_node *node, const nnref_tosa_operator *op, size_t index)
{
    const nnref_flat_table *table = nnref_tosa_attribute_table(op->op);
    const nnref_flat_value *values = op->attribute.items;

    if (!values || op->attribute_type != op->op) {
        bool needed = table->n_fields && table->fields[0].meaning != NNREF_TOSA_LATER_FLAG;
        return !needed || nnref_tosa_refuse(b, "operator %zu, %s, has no %s", index, node->op, table->name);
    }
    for (size_t i = 0; i < table->n_fields; i++)
        if (!add_attribute(b, node, &table->fields[i], &values[i]))
            return false;
    return true;
}

static bool add_values(const nnref_tosa_builder *b, nnref_node *node, const nnref_tosa_symbol *constant)
{
    nnref_tensor values = constant->tensor;

    if (nnref_tensor_count(&values) < 0)
        return true;
    if (!nnref_tosa_unpack_symbol(b, constant, &values))
        return false;
    add_single(b, node, "values", NNREF_ATTR_TENSOR, &values);
    return true;
}

/* Removes the first edge if it leads to a variable, and returns the variable's name. */
static const char *take_variable(const nnref_tosa_builder *b, const nnref_edge **edges, size_t *count)
{
    const nnref_tosa_symbol *symbol = *count ? nnref_tosa_find_symbol(b, (*edges)->tensor) : NULL;

    if (!symbol || !symbol->variable)
        return NULL;
    ++*edges;
    --*count;
    return symbol->variable;
}

/* The attribute tables of the variable operators are empty, so an edge to a variable tensor gives the name. Arm's
 * tools write a read or a write as an IDENTITY that has the variable operator's table. Returns the operator that this
 * is, if it names a variable; else 0. */
static int64_t name_variable(const nnref_tosa_builder *b, nnref_node *node, const nnref_tosa_operator *op)
{
    int64_t meant = op->op == NNREF_TOSA_OP_IDENTITY ? op->attribute_type : op->op;
    const char *name = NULL;

    if (meant == NNREF_TOSA_OP_VARIABLE_READ)
        name = take_variable(b, &node->inputs, &node->n_inputs);
    else if (meant == NNREF_TOSA_OP_VARIABLE_WRITE || op->op == NNREF_TOSA_OP_VARIABLE)
        name = take_variable(b, &node->outputs, &node->n_outputs);
    if (!name)
        return 0;
    set_op(b, node, meant);
    add_text(b, node, "name", name);
    return meant;
}

static const char *feature_of(nnref_flat_document *d, int64_t op)
{
    return nnref_tosa_enum_name(NNREF_TOSA_ENUM_OP, op) ? NULL : nnref_flat_note(d, "operator number %" PRId64, op);
}

/* The C API lets zero points and the like default to 0, but a TOSA file must give them. An edge to a tensor that
 * nothing makes has the validator say so. */
static void mark_missing_input(const nnref_tosa_builder *b, nnref_node *node, nnref_edge *inputs)
{
    const nnref_op *op = nnref_op_find(node->op);
    nnref_argument next = {.size = sizeof next};

    if (op && nnref_op_argument(op, node->n_inputs, &next) && next.role == NNREF_ROLE_INPUT && next.fallback &&
        strcmp(next.fallback, "0") == 0)
        inputs[node->n_inputs++].tensor = nnref_arena_printf(&b->document->scratch, "<missing %s>", next.name);
}

static bool start_node(const nnref_tosa_builder *b, nnref_node *node, const nnref_tosa_operator *op)
{
    const nnref_tosa_location *location = op->location.items;

    *node = (nnref_node){
        .size = sizeof *node,
        .n_inputs = op->inputs.count,
        .n_outputs = op->outputs.count,
        .location = location && *location->text ? location->text : NULL,
        .unsupported = feature_of(b->document, op->op),
    };
    set_op(b, node, op->op);
    nnref_edge *inputs = edges_of(b, node, op->inputs);
    node->inputs = inputs;
    node->outputs = edges_of(b, node, op->outputs);
    if (!inputs || !node->outputs)
        return false;
    if (!node->unsupported)
        mark_missing_input(b, node, inputs);
    return true;
}

bool nnref_tosa_add_operator(nnref_tosa_builder *b, const nnref_tosa_operator *op, size_t index)
{
    const nnref_tosa_symbol *constant = nnref_tosa_constant_of(b, op);
    nnref_node node;

    if (!op->op)
        return nnref_tosa_refuse(b, "operator %zu has no \"op\"", index);
    if (constant && constant->is_input) /* generated lazily: the values come from a file */
        return true;
    if (!start_node(b, &node, op))
        return false;
    if (name_variable(b, &node, op) == NNREF_TOSA_OP_VARIABLE) /* its tensor has declared it */
        return true;
    if (!node.unsupported && !(constant ? add_values(b, &node, constant) : add_attributes(b, &node, op, index)))
        return false;
    b->reported |= b->scope == b->entry && node.unsupported;
    return nnref_tosa_check(b, nnref_block_add_node(b->scope->block, &node));
}
