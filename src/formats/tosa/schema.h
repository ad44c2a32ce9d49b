/* Arm's tosa.fbs (tosa-tools 2026.11.0) as C structs, and the tables that tie each field to its member. */
#ifndef NNREF_FORMATS_TOSA_SCHEMA_H
#define NNREF_FORMATS_TOSA_SCHEMA_H

#include "formats/flatbuffer/flatbuffer.h"

/* The release of tosa-tools whose schema this is. */
#define NNREF_TOSA_SCHEMA_YEAR 2026
#define NNREF_TOSA_SCHEMA_MONTH 11

/* A field's `choices`. */
enum {
    NNREF_TOSA_NO_ENUM,
    NNREF_TOSA_ENUM_OP,
    NNREF_TOSA_ENUM_ATTRIBUTE,
    NNREF_TOSA_ENUM_DTYPE,
    NNREF_TOSA_ENUM_RESIZE_MODE,
    NNREF_TOSA_ENUM_NAN_MODE,
    NNREF_TOSA_ENUM_ROUNDING_MODE,
    NNREF_TOSA_ENUM_BLOCK_SHAPE,
    NNREF_TOSA_ENUM_FEATURE
};

/* What an attribute's field means, where its kind does not say. */
enum {
    NNREF_TOSA_PLAIN,
    NNREF_TOSA_ELEMENT,    /* one element of the input's type */
    NNREF_TOSA_GRAPH_NAME, /* a region or block */
    NNREF_TOSA_LATER_FLAG  /* added after 1.0.2, which is what false means */
};

/* The version that a file says it has. */
typedef struct nnref_tosa_mark {
    int64_t major, minor, patch, draft;
} nnref_tosa_mark;

typedef struct nnref_tosa_software {
    int64_t major, minor, micro;
    const char *modifier;
} nnref_tosa_software;

typedef struct nnref_tosa_compatibility {
    nnref_flat_list min_reader_version; /* nnref_tosa_software */
    int64_t features;                   /* a bit for each value of NNREF_TOSA_ENUM_FEATURE */
} nnref_tosa_compatibility;

typedef struct nnref_tosa_tensor {
    const char *name, *variable_name;
    nnref_flat_list shape, data, scale_data;
    int64_t type, variable, is_unranked, offset, size, scale_type, block_shape, scale_offset, scale_size;
} nnref_tosa_tensor;

typedef struct nnref_tosa_shape {
    const char *name;
    int64_t rank;
    nnref_flat_list data;
} nnref_tosa_shape;

typedef struct nnref_tosa_location {
    const char *text;
} nnref_tosa_location;

typedef struct nnref_tosa_operator {
    int64_t op, attribute_type;
    nnref_flat_list attribute, inputs, outputs, location;
} nnref_tosa_operator;

typedef struct nnref_tosa_block {
    const char *name;
    nnref_flat_list operators, tensors, inputs, outputs, shapes;
} nnref_tosa_block;

typedef struct nnref_tosa_region {
    const char *name;
    nnref_flat_list blocks;
} nnref_tosa_region;

typedef struct nnref_tosa_graph {
    nnref_flat_list version, regions, software_version, compatibility;
} nnref_tosa_graph;

extern const nnref_flat_schema nnref_tosa_schema;
/* The root, and the part of it that every version of TOSA has in common: `version` alone. */
extern const nnref_flat_table nnref_tosa_graph_table, nnref_tosa_header_table;

static inline bool nnref_tosa_is_binary(const nnref_file *file)
{
    return nnref_flat_has_identifier(file, &nnref_tosa_schema);
}

/* The numbers that code refers to. An operator's number is also the tag of its attribute table. */
enum {
    NNREF_TOSA_OP_CONST = 67,
    NNREF_TOSA_OP_IDENTITY = 68,
    NNREF_TOSA_OP_CUSTOM = 69,
    NNREF_TOSA_OP_VARIABLE = 72,
    NNREF_TOSA_OP_VARIABLE_WRITE = 73,
    NNREF_TOSA_OP_VARIABLE_READ = 74,
    NNREF_TOSA_OP_CONST_SHAPE = 75
};

/* The most fields that an attribute table has. */
#define NNREF_TOSA_MAX_ATTRIBUTES 5

/* The table that a union's tag stands for, whose struct is an array of nnref_flat_value. It reads nothing if nnref
 * lacks the operator. */
const nnref_flat_table *nnref_tosa_attribute_table(int64_t tag);
/* A value's name in the schema, or NULL. */
const char *nnref_tosa_enum_name(int choices, int64_t value);
/* A value's name in the specification; "UNKNOWN" if it has none. */
const char *nnref_tosa_spec_name(int choices, int64_t value);
/* The element type of a DType; NNREF_NO_TYPE if nnref has none such. */
nnref_dtype nnref_tosa_dtype(int64_t type);
/* The bits that an element takes in `data`. */
size_t nnref_tosa_packed_bits(nnref_dtype dtype);

#endif
