/* Comparing and reading ASCII words without regard to letter case or locale. */
#ifndef NNREF_BASE_WORDS_H
#define NNREF_BASE_WORDS_H

#include "base/arena.h"

static inline int nnref_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

static inline bool nnref_is_letter(char c)
{
    return nnref_lower(c) >= 'a' && nnref_lower(c) <= 'z';
}

/* The rest of `text` if it starts with `prefix`, else NULL. */
const char *nnref_after_word(const char *text, const char *prefix);
bool nnref_same_word(const char *a, const char *b);
bool nnref_has_suffix(const char *path, const char *suffix);

/* A list has commas or spaces between its items. These give where its first item starts, and its next; or NULL. */
const char *nnref_list_item(const char *list);
const char *nnref_next_list_item(const char *item);
size_t nnref_list_item_length(const char *item);
bool nnref_list_item_is(const char *item, const char *word);

/* Finds the known word that is most like a misspelt one: set `word`, offer each candidate, then read `best`. */
typedef struct nnref_guess {
    const char *word;
    const char *best;
    size_t distance;
} nnref_guess;

void nnref_guess_offer(nnref_guess *guess, const char *candidate);

/* An attribute's default, such as "-1", "0.75" or "1e-5". strtod would depend on the caller's locale. */
double nnref_read_default(const char *text);

typedef enum nnref_letter_case { NNREF_LOWER_CASE, NNREF_UPPER_CASE } nnref_letter_case;

/* A copy of a text; "" if memory is short. */
const char *nnref_recase(nnref_arena *arena, const char *text, nnref_letter_case letter_case);

#endif
