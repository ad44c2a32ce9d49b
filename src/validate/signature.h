/* An operator's arguments and types as data, and the checks that follow from them alone. */
#ifndef NNREF_VALIDATE_SIGNATURE_H
#define NNREF_VALIDATE_SIGNATURE_H

#include "validate/validator.h"

enum {
    NNREF_PORT_LIST = 1,            /* any number of tensors; only the last port can be one */
    NNREF_PORT_OPTIONAL = 2,        /* may be left out; a list, empty */
    NNREF_PORT_PARAMETER = 4,       /* not data: the rules may read its values. Parameters follow the data */
    NNREF_PORT_CONSTANT = 8,        /* a compile-time constant, unless EXT-DYNAMIC is accepted */
    NNREF_PORT_SINGLE = 16,         /* has shape [1] */
    NNREF_PORT_AXES = 32,           /* a list of axes. This and the next tell the generator what to draw */
    NNREF_PORT_INDICES = 64,        /* places along the attribute `axis`; as a parameter, one for each listed axis */
    NNREF_PORT_LABELS = 128,        /* an output that names places, so that 7 is no nearer to 8 than to 900 */
    NNREF_PORT_SCALE = 1 << 8,      /* NAME_scale, of the input or output NAME */
    NNREF_PORT_ZERO_POINT = 1 << 9, /* NAME_zp. These flags qualify the two: */
    NNREF_PORT_SHAPED = 1 << 10,    /* need not be one number; the operator's rules check its shape */
    NNREF_PORT_OR_PLAIN = 1 << 11,  /* a scale that integers may lack; a zero point that needs no scale */
    NNREF_PORT_ANY_VALUE = 1 << 12, /* a scale that need not be positive */
    NNREF_PORT_ONE = 1 << 13,       /* an optional single number that is 1, not 0, if it is left out */
    NNREF_PORT_UNRANKED = 1 << 20,  /* the rules run even if its rank is unknown */
    NNREF_PORT_QUANT = NNREF_PORT_SCALE | NNREF_PORT_ZERO_POINT
};

/* An input or output. A list of ports ends with one that has no name. */
typedef struct nnref_port {
    const char *name;
    int column; /* of the type rows, from 1; or 0 for `dtype` */
    int32_t min_rank, max_rank;
    unsigned flags;
    nnref_dtype dtype;       /* if there is neither a column nor this, the operator's rules check or infer the type */
    nnref_versions versions; /* of an optional input that not every version has */
    const struct nnref_port *revised; /* NULL, or the port with other ranks, for the versions that that one names */
} nnref_port;

static inline const nnref_port *nnref_port_in(const nnref_port *port, nnref_tosa_version version)
{
    return port->revised && nnref_versions_have(port->revised->versions, version) ? port->revised : port;
}

/* The member that an attribute is stored in. */
typedef enum nnref_field_kind {
    NNREF_FIELD_INT,     /* int64_t */
    NNREF_FIELD_BOOL,    /* bool */
    NNREF_FIELD_FLOAT,   /* double */
    NNREF_FIELD_INTS,    /* nnref_ints */
    NNREF_FIELD_FLOATS,  /* nnref_floats */
    NNREF_FIELD_ENUM,    /* int: an index into `choices` */
    NNREF_FIELD_TYPE,    /* nnref_dtype */
    NNREF_FIELD_STRING,  /* const char * */
    NNREF_FIELD_BLOCK,   /* const char *: the name of a block */
    NNREF_FIELD_BYTES,   /* nnref_ints, from a list or a string */
    NNREF_FIELD_LITERAL, /* nnref_literal */
    NNREF_FIELD_ENUMS,   /* nnref_ints: indices into `choices` */
} nnref_field_kind;

/* An attribute. A list of fields ends with one that has no name. Integers must fit int32 unless `wide`. */
typedef struct nnref_field {
    const char *name;
    size_t offset;
    nnref_field_kind kind;
    const char *summary;
    const char *fallback;       /* the default, as text; "" leaves the member zero; NULL makes it required */
    const char *const *choices; /* ends with NULL */
    size_t length;              /* of a list, or 0 for any */
    int column;                 /* of the type rows, for a type */
    bool picks_rows;            /* an enum that the type rows' `when` refers to */
    bool wide;
    uint8_t per_axis,
        filler;              /* a list that is left out has `per_axis` of `filler` for each spatial axis of the input */
    bool is_rounding;        /* lies in v->rounding */
    bool of_litert;          /* only LiteRT has it, so generated cases, which are for any library, leave it out */
    nnref_versions versions; /* of a flag that not every version has; in the others it can only be false */
} nnref_field;

/* The start of a field's initializer. */
#define NNREF_FIELD(attrs, member, kind) #member, offsetof(attrs, member), NNREF_FIELD_##kind

typedef struct nnref_schema {
    size_t size; /* of the struct that the fields lie in */
    const nnref_field *fields;
    nnref_versions versions; /* of a signature's `former` one */
} nnref_schema;

/* An empty list for NULL. */
static inline const nnref_field *nnref_fields_of(const nnref_schema *schema)
{
    static const nnref_field none[] = {{0}};

    return schema ? schema->fields : none;
}

enum { NNREF_COLUMNS = 5 };

/* A list of rows ends with one that has no types. */
typedef struct nnref_type_row {
    nnref_dtype types[NNREF_COLUMNS];
    unsigned needs;  /* profiles and extensions */
    int when;        /* 0, or 1 + the value that the `picks_rows` attribute must have */
    bool on_request; /* it gives way to an earlier row that fits, where that would else leave the output's type
                        undecided */
    nnref_versions versions;
} nnref_type_row;

/* The type that a row gives a port. The zero point of a block-scaled operand is fp32: TOSA's access_elem_type. */
static inline nnref_dtype nnref_port_type(const nnref_port *port, const nnref_type_row *row)
{
    nnref_dtype dtype = port->column ? row->types[port->column - 1] : port->dtype;

    return nnref_is_block_scaled(dtype) && port->flags & NNREF_PORT_PARAMETER ? NNREF_FP32 : dtype;
}

typedef struct nnref_types {
    const char *columns[NNREF_COLUMNS];
    const nnref_type_row *rows;
    int acc_column; /* of the accumulator's type; 0 if that is the first output's */
} nnref_types;

typedef struct nnref_signature {
    const nnref_port *inputs, *outputs;
    const nnref_schema *schema; /* may be NULL */
    const nnref_types *types;   /* may be NULL */
    nnref_check_fn *check;      /* runs once attributes, arity and ranks allow; it infers the output shapes */
    const nnref_schema *former; /* NULL, or the attributes in versions before 1.0, if the rules know those too */
    nnref_versions versions;    /* that have the operator */
} nnref_signature;

/* An operator's arguments as the caller gave them. An operand without a name takes the next port. */
typedef struct nnref_arguments {
    const nnref_attr *attrs;
    const nnref_operand *inputs, *outputs;
    size_t n_attrs, n_inputs, n_outputs;
    size_t *input_slots, *output_slots; /* set to each one's index in v->in or v->out, or to SIZE_MAX */
} nnref_arguments;

/* Checks every rule. `v` comes with its job, level and scope; the rest is set, in the job's scratch arena. */
void nnref_validate_operator(nnref_validator *v, const nnref_signature *signature, const nnref_arguments *arguments);

/* The port that a name, or else the one after `previous`, stands for; NULL if there is none. */
const nnref_port *nnref_port_find(const nnref_port *ports, const char *name, const nnref_port *previous);
/* The port of a slot. */
const nnref_port *nnref_port_at(const nnref_port *ports, size_t slot);

/* The slot of an operand's NNREF_PORT_SCALE or NNREF_PORT_ZERO_POINT; SIZE_MAX if it has no such port. */
size_t nnref_quant_slot(const nnref_port *inputs, const char *operand, unsigned flag);

/* The steps of nnref_validate_operator(). */

/* Fills v->attrs. False if a member could not be given a value. */
bool nnref_bind_attrs(nnref_validator *v, const nnref_schema *schema, const nnref_attr *attrs, size_t count);
/* Chooses the type row, and gives the outputs and v->acc_t their types. */
void nnref_check_types(nnref_validator *v, const nnref_signature *signature);
void nnref_check_quantization(nnref_validator *v, const nnref_signature *signature);

#endif
