/* Describing operators. */
#include "base/words.h"
#include "ops/op.h"

const nnref_op *nnref_op_nearest(const char *name)
{
    nnref_guess guess = {.word = name ? name : ""};
    const nnref_op *nearest = NULL, *op;
    bool bare = !strchr(guess.word, '.');

    for (size_t i = 0; (op = nnref_op_at(i)) != NULL; i++) {
        const char *candidate = bare ? strchr(op->name, '.') + 1 : op->name;
        nnref_guess_offer(&guess, candidate);
        nearest = guess.best == candidate ? op : nearest;
    }
    return nearest;
}

bool nnref_op_is_tosa(const nnref_op *op)
{
    return nnref_after_word(op->name, "tosa.") != NULL;
}

bool nnref_op_was_removed(const char *name)
{
    return nnref_is_among(name, (const char *[]){"tosa.cast_to_block_scaled", "tosa.cast_from_block_scaled",
                                                 "tosa.conv2d_block_scaled", "tosa.matmul_t_block_scaled",
                                                 "tosa.reshape_block_scaled", "tosa.row_gather_block_scaled", NULL});
}

const char *nnref_op_name(const nnref_op *op)
{
    return op->name;
}

const char *nnref_op_summary(const nnref_op *op)
{
    return op->summary;
}

const char *nnref_op_accuracy(const nnref_op *op)
{
    if (op->kind == NNREF_OP_DEFINED)
        return "that of the steps of its definition";
    return op->accuracy ? op->accuracy->summary : "that of the operators in its blocks";
}

nnref_versions nnref_op_versions(const nnref_op *op)
{
    return op->signature.versions;
}

static const char *fallback_of(const nnref_port *port)
{
    if (!(port->flags & NNREF_PORT_OPTIONAL))
        return NULL;
    if (!(port->flags & NNREF_PORT_SINGLE))
        return "";
    return port->flags & NNREF_PORT_ONE ? "1" : "0";
}

static nnref_argument describe_port(const nnref_op *op, const nnref_port *port, nnref_role role)
{
    const char *fixed = port->dtype ? nnref_dtype_name(port->dtype) : "any";

    return (nnref_argument){
        .name = port->name,
        .type = port->column ? op->signature.types->columns[port->column - 1] : fixed,
        .fallback = fallback_of(port),
        .role = role,
        .min_rank = port->min_rank,
        .max_rank = port->max_rank,
        .is_list = (port->flags & NNREF_PORT_LIST) != 0,
        .is_constant = (port->flags & NNREF_PORT_CONSTANT) != 0,
        .versions = port->versions,
    };
}

static nnref_argument describe_field(const nnref_field *field)
{
    static const char *const kinds[] = {
        [NNREF_FIELD_INT] = "int",     [NNREF_FIELD_BOOL] = "bool",      [NNREF_FIELD_FLOAT] = "float",
        [NNREF_FIELD_INTS] = "ints",   [NNREF_FIELD_FLOATS] = "floats",  [NNREF_FIELD_ENUM] = "enum",
        [NNREF_FIELD_TYPE] = "type",   [NNREF_FIELD_STRING] = "string",  [NNREF_FIELD_BLOCK] = "block",
        [NNREF_FIELD_BYTES] = "bytes", [NNREF_FIELD_LITERAL] = "tensor", [NNREF_FIELD_ENUMS] = "enums",
    };

    return (nnref_argument){.name = field->name,
                            .type = kinds[field->kind],
                            .fallback = field->fallback,
                            .choices = field->choices,
                            .summary = field->summary,
                            .role = NNREF_ROLE_ATTRIBUTE,
                            .length = (int32_t)field->length,
                            .versions = field->versions};
}

static nnref_argument describe(const nnref_op *op, size_t index)
{
    const nnref_signature *s = &op->signature;

    for (const nnref_port *port = s->inputs; port->name; port++)
        if (index-- == 0)
            return describe_port(op, port, NNREF_ROLE_INPUT);
    for (const nnref_field *field = s->schema ? s->schema->fields : NULL; field && field->name; field++)
        if (index-- == 0)
            return describe_field(field);
    for (const nnref_port *port = s->outputs; port->name; port++)
        if (index-- == 0)
            return describe_port(op, port, NNREF_ROLE_OUTPUT);
    return (nnref_argument){0};
}

bool nnref_op_argument(const nnref_op *op, size_t index, nnref_argument *argument)
{
    nnref_argument described = op ? describe(op, index) : (nnref_argument){0};

    if (!described.name || !argument || argument->size < sizeof argument->size)
        return false;
    described.size = argument->size;
    memcpy(argument, &described, described.size < sizeof described ? described.size : sizeof described);
    return true;
}

const char *nnref_op_type_column(const nnref_op *op, size_t column)
{
    return op->signature.types && column < NNREF_COLUMNS ? op->signature.types->columns[column] : NULL;
}

static const nnref_type_row *row_at(const nnref_op *op, size_t index)
{
    for (const nnref_type_row *row = op->signature.types ? op->signature.types->rows : NULL; row && row->types[0];
         row++)
        if (index-- == 0)
            return row;
    return NULL;
}

nnref_dtype nnref_op_type(const nnref_op *op, size_t row, size_t column)
{
    const nnref_type_row *found = row_at(op, row);

    return found && column < NNREF_COLUMNS ? found->types[column] : NNREF_NO_TYPE;
}

const char *nnref_op_type_needs(const nnref_op *op, size_t row, size_t index)
{
    const nnref_type_row *found = row_at(op, row);

    return found ? nnref_feature_name(found->needs, index) : NULL;
}

nnref_versions nnref_op_type_versions(const nnref_op *op, size_t row)
{
    const nnref_type_row *found = row_at(op, row);

    return found ? found->versions : (nnref_versions){0};
}
