/* The operators and rules, read from the tables that drive the library. Everything here is static. */
#ifndef NNREF_TABLES_H
#define NNREF_TABLES_H

#include <nnref/tensor.h>

/** The versions of TOSA that nnref knows, in their order. 1.0 stands for 1.0.2, and 1.1 for its draft. */
typedef enum nnref_tosa_version { NNREF_TOSA_0_30 = 30, NNREF_TOSA_1_0 = 100, NNREF_TOSA_1_1 = 110 } nnref_tosa_version;

/** The versions that something holds for: from `first` to `last`. Each is an nnref_tosa_version, or 0 for no limit.
 *  Frozen. */
typedef struct nnref_versions {
    int32_t first, last;
} nnref_versions;

/** A version as the option `tosa_version` spells it: "0.30", "1.0.2" or "1.1". NULL for any other number. */
NNREF_API const char *nnref_tosa_version_name(int32_t version);

/** A rule of the validator, or a REQUIRE on data. */
typedef struct nnref_rule {
    const char *id;
    nnref_verdict verdict; /**< of whatever breaks it */
    const char *source;
    const char *summary; /**< what must hold */
    nnref_versions versions;
} nnref_rule;

/** A rule; NULL past the last. */
NNREF_API const nnref_rule *nnref_rule_at(size_t index);
/** The rule with this id, or NULL. */
NNREF_API const nnref_rule *nnref_rule_find(const char *id);

/** An operator. */
typedef struct nnref_op nnref_op;

/** An operator; NULL past the last. */
NNREF_API const nnref_op *nnref_op_at(size_t index);
/** The operator with this name, in any letter case, or NULL. */
NNREF_API const nnref_op *nnref_op_find(const char *name);
/** The operator whose name is most like `name`, for a "did you mean". */
NNREF_API const nnref_op *nnref_op_nearest(const char *name);
/** Its name, such as "tosa.conv2d". */
NNREF_API const char *nnref_op_name(const nnref_op *op);
/** What it does, in a line. */
NNREF_API const char *nnref_op_summary(const nnref_op *op);
/** How accurate a float result must be, in a line. */
NNREF_API const char *nnref_op_accuracy(const nnref_op *op);
/** The versions of TOSA that have it. */
NNREF_API nnref_versions nnref_op_versions(const nnref_op *op);

/** What an argument is to its operator. */
typedef enum nnref_role { NNREF_ROLE_INPUT = 1, NNREF_ROLE_ATTRIBUTE = 2, NNREF_ROLE_OUTPUT = 3 } nnref_role;

/** An input, attribute or output. */
typedef struct nnref_argument {
    size_t size; /**< sizeof(nnref_argument), set by the caller */
    const char *name;
    const char *type;     /**< tensors: a column of the type rows ("in_t"), a type's name, or "any". Attributes: "int",
                               "bool", "float", "block", "ints", "floats", "enum", "enums", "type", "string", "bytes",
                               "tensor" */
    const char *fallback; /**< the default, as text; "" if it may simply be left out; NULL if it is required */
    const char *const *choices; /**< an enum's values, ending with NULL; else NULL */
    const char *summary;        /**< an attribute's meaning; may be NULL */
    nnref_role role;
    int32_t min_rank, max_rank; /**< tensors; NNREF_MAX_RANK stands for the level's limit */
    int32_t length;             /**< attributes that are lists: the fixed length, or 0 for any */
    int32_t is_list;            /**< a list of tensors */
    int32_t is_constant;        /**< a compile-time constant, unless EXT-DYNAMIC is accepted */
    nnref_versions versions;    /**< that have it, among those that have the operator */
} nnref_argument;

/** Describes an argument: first the inputs, then attributes, then outputs. False past the last. */
NNREF_API bool nnref_op_argument(const nnref_op *op, size_t index, nnref_argument *argument);

/** The name of a column of the operator's type rows, such as "acc_t"; NULL past the last. */
NNREF_API const char *nnref_op_type_column(const nnref_op *op, size_t column);
/** An entry in the operator's type rows; NNREF_NO_TYPE past the last row or column. */
NNREF_API nnref_dtype nnref_op_type(const nnref_op *op, size_t row, size_t column);
/** What a type row needs: TOSA profiles, of which any one will do, then extensions; NULL past the last. */
NNREF_API const char *nnref_op_type_needs(const nnref_op *op, size_t row, size_t index);
/** The versions of TOSA that have a type row, among those that have the operator. */
NNREF_API nnref_versions nnref_op_type_versions(const nnref_op *op, size_t row);

/** A limit of a TOSA level ("8K", "none") by the specification's name ("MAX_KERNEL"); -1 if either is unknown. */
NNREF_API int64_t nnref_level_limit(const char *level, const char *limit);

#endif
