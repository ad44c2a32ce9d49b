/* An operator's name, its attributes and the names of its arguments. */
#include <string.h>

#include "base/words.h"
#include "files/yaml/number.h"
#include "formats/yaml/case.h"

bool nnref_yaml_find_argument(const nnref_op *op, nnref_role role, const char *name, nnref_argument *argument)
{
    *argument = (nnref_argument){.size = sizeof *argument};
    for (size_t i = 0; op && nnref_op_argument(op, i, argument); i++)
        if (argument->role == role && strcmp(argument->name, name) == 0)
            return true;
    return false;
}

static bool unknown_argument(nnref_yaml *yaml, const nnref_op *op, nnref_role role, const nnref_yaml_node *key)
{
    static const char *const nouns[] = {
        [NNREF_ROLE_INPUT] = "input", [NNREF_ROLE_ATTRIBUTE] = "attribute", [NNREF_ROLE_OUTPUT] = "output"};
    nnref_argument argument = {.size = sizeof argument};
    nnref_guess guess = {.word = key->text};

    for (size_t i = 0; nnref_op_argument(op, i, &argument); i++) {
        if (strcmp(argument.name, key->text) == 0)
            return nnref_yaml_fail(yaml, key, "'%s' is an %s of %s, not an %s", key->text, nouns[argument.role],
                                   nnref_op_name(op), nouns[role]);
        if (argument.role == role)
            nnref_guess_offer(&guess, argument.name);
    }
    return nnref_yaml_unknown(yaml, key, nnref_arena_printf(&yaml->scratch, "%s %s", nnref_op_name(op), nouns[role]),
                              guess.best);
}

/* The tables list the arguments from TOSA 1.0 on, so those of an older version are left to the validator. */
static bool is_old_attribute(const nnref_yaml_case *c, nnref_role role, const char *name)
{
    static const char *const names[] = {"input_zp", "weight_zp", "output_zp", "out_shape", NULL};

    return c->made.tosa_version && nnref_after_word(c->made.tosa_version, "0.") && role == NNREF_ROLE_ATTRIBUTE &&
           nnref_is_among(name, names);
}

bool nnref_yaml_take_argument(nnref_yaml_case *c, const nnref_yaml_operator *read, nnref_role role,
                              const nnref_yaml_node *key)
{
    nnref_argument argument;

    nnref_note_place(&c->yaml->loader->arena, &read->places->arguments, key->text, key->place);
    return !read->op || c->made.expect == NNREF_ERROR || is_old_attribute(c, role, key->text) ||
           nnref_yaml_find_argument(read->op, role, key->text, &argument) ||
           unknown_argument(c->yaml, read->op, role, key);
}

static bool add_tensor(nnref_yaml *yaml, const nnref_yaml_node *item, nnref_attr *attr)
{
    nnref_yaml_tensor tensor;

    attr->kind = NNREF_ATTR_TENSOR;
    return nnref_yaml_read_tensor(yaml, item, attr->name, NNREF_YAML_NEEDS_VALUES, &tensor) &&
           NNREF_APPEND(&yaml->scratch, attr->values, attr->count, &tensor.value);
}

static bool add_string(nnref_yaml *yaml, const nnref_yaml_node *item, nnref_attr *attr)
{
    if (nnref_yaml_number_of(item).kind != NNREF_YAML_NO_NUMBER)
        return nnref_yaml_expected(yaml, item, "a string, like the first item");
    const char *text = nnref_yaml_text(yaml, item, "a number or a string");
    attr->kind = NNREF_ATTR_STRING;
    return text && NNREF_APPEND(&yaml->scratch, attr->values, attr->count, &text);
}

static bool read_numbers(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_attr *attr)
{
    attr->count = nnref_yaml_count(node);
    int64_t *ints = NNREF_NEW(&yaml->scratch, int64_t, attr->count);
    double *floats = NNREF_NEW(&yaml->scratch, double, attr->count);
    bool whole = true;

    if (!ints || !floats)
        return false;
    for (size_t i = 0; i < attr->count; i++) {
        const nnref_yaml_node *item = nnref_yaml_item(node, i);
        nnref_yaml_number number = nnref_yaml_number_of(item);
        if (number.kind == NNREF_YAML_NO_NUMBER)
            return nnref_yaml_expected(yaml, item, "a number, like the first item");
        if (number.kind == NNREF_YAML_OVERFLOW)
            return nnref_yaml_expected(yaml, item, "a number that fp64 holds");
        whole = whole && nnref_yaml_number_to_int(&number, &ints[i]);
        floats[i] = nnref_yaml_number_to_double(&number);
    }
    attr->kind = whole ? NNREF_ATTR_INT : NNREF_ATTR_FLOAT;
    attr->values = whole ? (const void *)ints : floats;
    return true;
}

/* The first item decides the kind. */
static bool read_attr(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_attr *attr)
{
    const nnref_yaml_node *first = nnref_yaml_count(node) ? nnref_yaml_item(node, 0) : NULL;

    if (!first || nnref_yaml_number_of(first).kind != NNREF_YAML_NO_NUMBER)
        return read_numbers(yaml, node, attr);
    for (size_t i = 0; i < nnref_yaml_count(node); i++)
        if (!(first->kind == NNREF_YAML_MAPPING ? add_tensor : add_string)(yaml, nnref_yaml_item(node, i), attr))
            return false;
    return true;
}

static bool read_attrs(nnref_yaml_case *c, const nnref_yaml_node *node, nnref_yaml_operator *read)
{
    const nnref_yaml_node *mapping = nnref_yaml_get_mapping(c->yaml, node, "attrs");

    for (size_t i = 0; mapping && i < mapping->count; i++) {
        nnref_attr attr = {nnref_yaml_key(mapping, i)->text};
        if (!nnref_yaml_take_argument(c, read, NNREF_ROLE_ATTRIBUTE, nnref_yaml_key(mapping, i)) ||
            !read_attr(c->yaml, nnref_yaml_value(mapping, i), &attr) ||
            !NNREF_APPEND(&c->yaml->scratch, read->attrs, read->n_attrs, &attr))
            return false;
    }
    return mapping != NULL;
}

bool nnref_yaml_read_operator(nnref_yaml_case *c, const nnref_yaml_node *node, nnref_yaml_operator *read)
{
    const nnref_yaml_node *op = nnref_yaml_get(node, "op");

    if (!op)
        return nnref_yaml_fail(c->yaml, node, "the key 'op' is missing");
    read->places->op = op->place;
    read->name = nnref_yaml_text(c->yaml, op, "an operator's name");
    if (!read->name)
        return false;
    read->op = nnref_op_find(read->name);
    if (!read->op && c->made.expect != NNREF_UNSUPPORTED &&
        !nnref_has_suffix(read->name, "_block_scaled")) /* the validator says that TOSA has removed those */
        return nnref_yaml_unknown(c->yaml, op, "operator", nnref_op_name(nnref_op_nearest(read->name)));
    return read_attrs(c, node, read);
}
