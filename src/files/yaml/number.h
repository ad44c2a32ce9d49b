/* The numbers and booleans of YAML 1.2's core schema, and C's hexadecimal floats. They are read and written
 * between nnref_yaml_enter() and nnref_yaml_leave(). */
#ifndef NNREF_FILES_YAML_NUMBER_H
#define NNREF_FILES_YAML_NUMBER_H

#include <fenv.h>
#include <locale.h>

#include "files/yaml/tree.h"

/* What the calling thread had set, and would change the meaning of a number's text. */
typedef struct nnref_yaml_environment {
    locale_t locale;
    fenv_t floats;
} nnref_yaml_environment;

/* Switches to the C locale and the default rounding. False, with nothing changed, if memory is short. */
bool nnref_yaml_enter(nnref_yaml_environment *callers);
void nnref_yaml_leave(const nnref_yaml_environment *callers);

typedef enum nnref_yaml_number_kind {
    NNREF_YAML_NO_NUMBER,
    NNREF_YAML_BOOL,
    NNREF_YAML_INT, /* of at most 64 bits and a sign; a larger one is a float */
    NNREF_YAML_FLOAT,
    NNREF_YAML_OVERFLOW /* finite, but beyond fp64 */
} nnref_yaml_number_kind;

typedef struct nnref_yaml_number {
    nnref_yaml_number_kind kind;
    bool negative;
    uint64_t magnitude; /* of a boolean or an integer */
    double value;       /* the nearest double */
    const char *text;
} nnref_yaml_number;

nnref_yaml_number nnref_yaml_number_of(const nnref_yaml_node *node);
/* False unless the number is an integer or a boolean that int64_t holds. */
bool nnref_yaml_number_to_int(const nnref_yaml_number *number, int64_t *value);
/* For a number whose type is not known yet: the nearest double, moved off a tie between two fp32 values that the
 * text misses. */
double nnref_yaml_number_to_double(const nnref_yaml_number *number);
/* Stores the number, rounded once. False if it lies outside the tensor's type. */
bool nnref_yaml_number_store(const nnref_yaml_number *number, const nnref_tensor *tensor, int64_t index);

/* Checks the key `version` of a document, if it has one. `format` is like "case". */
bool nnref_yaml_check_version(nnref_yaml *yaml, const nnref_yaml_node *root, const char *format, int newest);

#endif
