#include "formulas.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    const char *at;
    const assignment *names;
    bool failed;
} reader;

static int64_t choice(reader *r);

static bool take(reader *r, const char *word)
{
    bool found = strncmp(r->at, word, strlen(word)) == 0;

    r->at += found ? strlen(word) : 0;
    return found;
}

static int64_t closed_by(reader *r, const char *end)
{
    int64_t value = choice(r);

    r->failed |= !take(r, end);
    return value;
}

static int64_t name(reader *r)
{
    const char *start = r->at;

    while (isalnum((unsigned char)*r->at) || (*r->at && strchr("_.[]#", *r->at)))
        r->at++;
    size_t length = (size_t)(r->at - start);
    for (size_t i = 0; i < r->names->count; i++)
        if (strlen(r->names->name[i]) == length && strncmp(r->names->name[i], start, length) == 0)
            return r->names->value[i];
    r->failed = true;
    return 1;
}

static int64_t factor(reader *r)
{
    bool greatest = take(r, "max(");
    char *end = NULL;

    if (greatest || take(r, "min(")) {
        int64_t a = closed_by(r, ", "), b = closed_by(r, ")");
        return (a > b) == greatest ? a : b;
    }
    if (take(r, "("))
        return closed_by(r, ")");
    if (!isdigit((unsigned char)r->at[*r->at == '-']))
        return take(r, "-") ? (int64_t)(0 - (uint64_t)factor(r)) : name(r);
    errno = 0;
    int64_t number = strtoll(r->at, &end, 10);
    r->failed |= errno != 0;
    r->at = end;
    return number;
}

static int64_t product(reader *r)
{
    for (int64_t value = factor(r);;) {
        bool quotient = take(r, "/");
        if (quotient || take(r, " % ")) {
            int64_t divisor = factor(r);
            r->failed |= divisor < 1;
            if (!r->failed)
                value = quotient ? value / divisor - (value % divisor < 0)
                                 : value % divisor + (value % divisor < 0 ? divisor : 0);
        } else if (take(r, "*")) {
            int64_t other = factor(r);
            r->failed |= __builtin_mul_overflow(value, other, &value);
        } else {
            return value;
        }
    }
}

static int64_t sum(reader *r)
{
    for (int64_t value = product(r);;) {
        bool plus = take(r, " + ");
        if (!plus && !take(r, " - "))
            return value;
        int64_t other = product(r);
        r->failed |= plus ? __builtin_add_overflow(value, other, &value) : __builtin_sub_overflow(value, other, &value);
    }
}

static int64_t comparison(reader *r)
{
    int64_t left = sum(r);

    if (take(r, " is a power of two"))
        return left > 0 && __builtin_popcountll((uint64_t)left) == 1;
    if (take(r, " == "))
        return left == sum(r);
    if (take(r, " <= "))
        return left <= sum(r);
    return take(r, " >= ") ? left >= sum(r) : left;
}

static int64_t conjunction(reader *r)
{
    int64_t value = comparison(r);

    while (take(r, " and "))
        value &= comparison(r);
    return value;
}

static int64_t choice(reader *r)
{
    int64_t value = conjunction(r);

    while (take(r, " or "))
        value |= conjunction(r);
    return value;
}

bool formula_value(const char *text, const assignment *names, int64_t *value)
{
    reader r = {text, names};

    *value = choice(&r);
    return !r.failed && *r.at == '\0';
}

int64_t formula_draw(uint64_t *seed, int64_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int64_t)(*seed >> 33) % limit;
}
