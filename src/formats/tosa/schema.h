/* Arm's tosa.fbs (tosa-tools 2026.11.0) as C structs, and the tables that tie each field to its member. The binary and
 * the JSON spelling are both decoded into these structs by walking the tables. */
#ifndef NNREF_FORMATS_TOSA_SCHEMA_H
#define NNREF_FORMATS_TOSA_SCHEMA_H

#include <nnref/tensor.h>

#define NNREF_TOSA_IDENTIFIER "TOSA"
/* The release of tosa-tools whose schema this is. */
#define NNREF_TOSA_SCHEMA_YEAR 2026
#define NNREF_TOSA_SCHEMA_MONTH 11

/* A vector. */
typedef struct nnref_tosa_list {
    const void *items;
    size_t count;
} nnref_tosa_list;

/* How a field is stored, and the type of its member. */
typedef enum nnref_tosa_kind {
    NNREF_TOSA_BOOL,  /* int64_t, as are all scalars */
    NNREF_TOSA_UINT8, /* a union's tag */
    NNREF_TOSA_INT32,
    NNREF_TOSA_UINT32,
    NNREF_TOSA_UINT64, /* the same bits */
    NNREF_TOSA_TEXT,   /* const char *; "" if absent */
    NNREF_TOSA_BYTES,  /* a list of unsigned char */
    NNREF_TOSA_INTS,   /* a list of int64_t, stored as int32 */
    NNREF_TOSA_TEXTS,  /* a list of const char * */
    NNREF_TOSA_TABLES, /* a list of the table's struct */
    NNREF_TOSA_TABLE,  /* a list of none or one */
    NNREF_TOSA_UNION   /* likewise; the tag is the field before, and the struct is an array of nnref_tosa_value */
} nnref_tosa_kind;

typedef union nnref_tosa_value {
    int64_t number;
    const char *text;
    nnref_tosa_list list;
} nnref_tosa_value;

typedef enum nnref_tosa_enum {
    NNREF_TOSA_NO_ENUM,
    NNREF_TOSA_ENUM_OP,
    NNREF_TOSA_ENUM_ATTRIBUTE,
    NNREF_TOSA_ENUM_DTYPE,
    NNREF_TOSA_ENUM_RESIZE_MODE,
    NNREF_TOSA_ENUM_NAN_MODE,
    NNREF_TOSA_ENUM_ROUNDING_MODE,
    NNREF_TOSA_ENUM_BLOCK_SHAPE,
    NNREF_TOSA_ENUM_FEATURE
} nnref_tosa_enum;

/* Every enum's values lie below this. */
#define NNREF_TOSA_ENUM_LIMIT 128

/* What an attribute's field means, where its kind does not say. */
typedef enum nnref_tosa_meaning {
    NNREF_TOSA_PLAIN,
    NNREF_TOSA_ELEMENT,    /* one element of the input's type */
    NNREF_TOSA_GRAPH_NAME, /* a region or block */
    NNREF_TOSA_DRAFT       /* added after 1.0.2, which is what zero means */
} nnref_tosa_meaning;

typedef struct nnref_tosa_field {
    const char *name;
    size_t offset; /* of the member */
    nnref_tosa_kind kind;
    nnref_tosa_enum choices;
    nnref_tosa_meaning meaning;
    const struct nnref_tosa_table *table;
    int64_t fallback; /* of an absent scalar */
} nnref_tosa_field;

typedef struct nnref_tosa_table {
    const char *name;
    size_t size;                    /* of the struct */
    const nnref_tosa_field *fields; /* in the order of their slots */
    size_t n_fields;
    bool partial; /* there may be more fields, which are not read */
} nnref_tosa_table;

typedef struct nnref_tosa_version {
    int64_t major, minor, patch, draft;
} nnref_tosa_version;

typedef struct nnref_tosa_software {
    int64_t major, minor, micro;
    const char *modifier;
} nnref_tosa_software;

typedef struct nnref_tosa_compatibility {
    nnref_tosa_list min_reader_version; /* nnref_tosa_software */
    int64_t features;                   /* a bit for each value of NNREF_TOSA_ENUM_FEATURE */
} nnref_tosa_compatibility;

typedef struct nnref_tosa_tensor {
    const char *name, *variable_name;
    nnref_tosa_list shape, data, scale_data;
    int64_t type, variable, is_unranked, offset, size, scale_type, block_shape, scale_offset, scale_size;
} nnref_tosa_tensor;

typedef struct nnref_tosa_shape {
    const char *name;
    int64_t rank;
    nnref_tosa_list data;
} nnref_tosa_shape;

typedef struct nnref_tosa_location {
    const char *text;
} nnref_tosa_location;

typedef struct nnref_tosa_operator {
    int64_t op, attribute_type;
    nnref_tosa_list attribute, inputs, outputs, location;
} nnref_tosa_operator;

typedef struct nnref_tosa_block {
    const char *name;
    nnref_tosa_list operators, tensors, inputs, outputs, shapes;
} nnref_tosa_block;

typedef struct nnref_tosa_region {
    const char *name;
    nnref_tosa_list blocks;
} nnref_tosa_region;

typedef struct nnref_tosa_graph {
    nnref_tosa_list version, regions, software_version, compatibility;
} nnref_tosa_graph;

/* The root, and the part of it that every version of TOSA has in common: `version` alone. */
extern const nnref_tosa_table nnref_tosa_graph_table, nnref_tosa_header_table;

/* The numbers that code refers to. An operator's number is also the tag of its attribute table. */
enum {
    NNREF_TOSA_OP_CONST = 67,
    NNREF_TOSA_OP_IDENTITY = 68,
    NNREF_TOSA_OP_COND_IF = 70,
    NNREF_TOSA_OP_WHILE_LOOP = 71,
    NNREF_TOSA_OP_VARIABLE = 72,
    NNREF_TOSA_OP_VARIABLE_WRITE = 73,
    NNREF_TOSA_OP_VARIABLE_READ = 74,
    NNREF_TOSA_OP_CONST_SHAPE = 75,
    NNREF_TOSA_LAST_OP = 75 /* of 1.0.2 */
};

/* The most fields that an attribute table has. */
#define NNREF_TOSA_MAX_ATTRIBUTES 5

/* The table that a union's tag stands for; one that reads nothing if the tag is not 1.0.2's. */
const nnref_tosa_table *nnref_tosa_attribute_table(int64_t tag);
/* A value's name in the schema, or NULL. */
const char *nnref_tosa_enum_name(nnref_tosa_enum choices, int64_t value);
/* A value's name in the specification; "UNKNOWN" if it has none. */
const char *nnref_tosa_spec_name(nnref_tosa_enum choices, int64_t value);
/* The element type of a DType; NNREF_NO_TYPE if nnref has none such. */
nnref_dtype nnref_tosa_dtype(int64_t type);
/* The bits that an element takes in `data`. */
size_t nnref_tosa_packed_bits(nnref_dtype dtype);

#endif
