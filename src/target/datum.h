/* The values of the rule language, and arithmetic and logic on them. A value that depends on an unknown size or rank
 * is open: it carries its own formula, and two open values are equal if their formulas are. */
#ifndef NNREF_TARGET_DATUM_H
#define NNREF_TARGET_DATUM_H

#include <nnref/tensor.h>

#include "base/arena.h"

typedef enum nnref_datum_kind {
    NNREF_DATUM_FAULT, /* `text` says why there is no value; every operation hands it on */
    NNREF_DATUM_BOOL,
    NNREF_DATUM_INT,
    NNREF_DATUM_REAL,
    NNREF_DATUM_WORD,
    NNREF_DATUM_LIST,
    NNREF_DATUM_TENSOR,
    NNREF_DATUM_OPEN
} nnref_datum_kind;

/* How tightly a formula binds, loosest first. */
typedef enum nnref_grip {
    NNREF_GRIP_IF,
    NNREF_GRIP_OR,
    NNREF_GRIP_AND,
    NNREF_GRIP_NOT,
    NNREF_GRIP_COMPARE,
    NNREF_GRIP_SUM,
    NNREF_GRIP_PRODUCT,
    NNREF_GRIP_ATOM
} nnref_grip;

typedef struct nnref_datum {
    nnref_datum_kind kind;
    nnref_grip grip;  /* of an open value */
    const char *text; /* a word, a formula, a tensor's argument, or a fault */
    union {
        int64_t number; /* a boolean too */
        double real;
        const struct nnref_datum *items;
        const nnref_tensor *tensor;
        const char *ties; /* NULL, or the open sizes that an open claim needs to be equal: "A and B, C and D" */
    };
    size_t count; /* a list's items, a tensor's traits, or the pairs in `ties` */
} nnref_datum;

typedef enum nnref_sign {
    NNREF_SIGN_OR,
    NNREF_SIGN_AND,
    NNREF_SIGN_EQ,
    NNREF_SIGN_NE,
    NNREF_SIGN_LE,
    NNREF_SIGN_GE,
    NNREF_SIGN_LT,
    NNREF_SIGN_GT,
    NNREF_SIGN_IN,
    NNREF_SIGN_ADD,
    NNREF_SIGN_SUB,
    NNREF_SIGN_MUL,
    NNREF_SIGN_DIV,
    NNREF_SIGN_MOD,
    NNREF_SIGN_MIN,
    NNREF_SIGN_MAX,
    NNREF_N_SIGNS
} nnref_sign;

extern const struct nnref_sign_row {
    const char *text;
    nnref_grip grip; /* NNREF_GRIP_ATOM for a function */
} nnref_signs[NNREF_N_SIGNS];

/* The memory and the steps for judging one operator. Once either is spent, results are faults. */
typedef struct nnref_reckoner {
    nnref_arena arena;
    int64_t steps; /* left */
} nnref_reckoner;

bool nnref_reckoner_spend(nnref_reckoner *r, size_t steps);
bool nnref_reckoner_spent(const nnref_reckoner *r);
const char *nnref_reckoner_format(nnref_reckoner *r, const char *format, ...) NNREF_PRINTF(2, 3);

static inline nnref_datum nnref_datum_bool(bool value)
{
    return (nnref_datum){NNREF_DATUM_BOOL, .number = value};
}

static inline nnref_datum nnref_datum_int(int64_t value)
{
    return (nnref_datum){NNREF_DATUM_INT, .number = value};
}

static inline nnref_datum nnref_datum_word(const char *text)
{
    return (nnref_datum){NNREF_DATUM_WORD, .text = text};
}

static inline nnref_datum nnref_datum_fault(const char *why)
{
    return (nnref_datum){NNREF_DATUM_FAULT, .text = why};
}

static inline bool nnref_datum_is(nnref_datum datum, bool truth)
{
    return datum.kind == NNREF_DATUM_BOOL && datum.number == truth;
}

nnref_datum nnref_datum_open(nnref_reckoner *r, nnref_grip grip, const char *format, ...) NNREF_PRINTF(3, 4);
/* A list whose `*items` are still to be filled in; or a fault, with `*items` NULL. */
nnref_datum nnref_datum_list(nnref_reckoner *r, size_t count, nnref_datum **items);

/* As a message shows it, in parentheses if it binds less tightly than `grip`. */
const char *nnref_datum_text(nnref_reckoner *r, nnref_datum datum, nnref_grip grip);
/* Whether no part of it is open. */
bool nnref_datum_known(nnref_reckoner *r, nnref_datum datum);
/* Whether both are open, and equal. */
bool nnref_datum_same_formula(nnref_reckoner *r, nnref_datum a, nnref_datum b);
/* The operands have the sorts that the sign takes, or are open, or are faults. */
nnref_datum nnref_datum_apply(nnref_reckoner *r, nnref_sign sign, nnref_datum a, nnref_datum b);
nnref_datum nnref_datum_not(nnref_reckoner *r, nnref_datum a);

#endif
