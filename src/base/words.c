#include "base/words.h"

#include <math.h>
#include <string.h>

enum { LONGEST_WORD = 64 };

const char *nnref_after_word(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (nnref_lower(*text) != nnref_lower(*prefix))
            return NULL;
    return text;
}

bool nnref_has_suffix(const char *path, const char *suffix)
{
    size_t length = strlen(path), wanted = strlen(suffix);

    return length >= wanted && nnref_same_word(path + length - wanted, suffix);
}

bool nnref_same_word(const char *a, const char *b)
{
    const char *rest = nnref_after_word(a, b);

    return rest && !*rest;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Levenshtein's distance between the words' beginnings. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = least(strlen(a), LONGEST_WORD), columns = least(strlen(b), LONGEST_WORD);
    size_t row[LONGEST_WORD + 1];

    for (size_t j = 0; j <= LONGEST_WORD; j++)
        row[j] = j;
    for (size_t i = 1; i <= rows; i++) {
        size_t diagonal = row[0];
        row[0] = i;
        for (size_t j = 1; j <= columns; j++) {
            size_t replaced = diagonal + (nnref_lower(a[i - 1]) != nnref_lower(b[j - 1]));
            diagonal = row[j];
            row[j] = least(replaced, least(row[j], row[j - 1]) + 1);
        }
    }
    return row[columns];
}

const char *nnref_list_item(const char *list)
{
    const char *item = list ? list + strspn(list, ", ") : "";

    return *item ? item : NULL;
}

size_t nnref_list_item_length(const char *item)
{
    return strcspn(item, ", ");
}

const char *nnref_next_list_item(const char *item)
{
    return nnref_list_item(item + nnref_list_item_length(item));
}

bool nnref_list_item_is(const char *item, const char *word)
{
    return nnref_after_word(item, word) == item + nnref_list_item_length(item);
}

void nnref_guess_offer(nnref_guess *guess, const char *candidate)
{
    size_t distance = edit_distance(guess->word, candidate);

    if (!guess->best || distance < guess->distance) {
        guess->best = candidate;
        guess->distance = distance;
    }
}

double nnref_read_default(const char *text)
{
    double sign = *text == '-' ? -1 : 1, digits = 0, divisor = 1;
    bool fraction = false;

    for (text += *text == '-'; *text && *text != 'e'; text++) {
        if (*text == 'i')
            return sign * INFINITY;
        if (*text != '.') {
            digits = 10 * digits + (*text - '0');
            divisor *= fraction ? 10 : 1;
        }
        fraction |= *text == '.';
    }
    for (int places = *text ? (int)-nnref_read_default(text + 1) : 0; places > 0; places--)
        divisor *= 10;
    return sign * digits / divisor;
}

const char *nnref_recase(nnref_arena *arena, const char *text, nnref_letter_case letter_case)
{
    char *copy = (char *)nnref_arena_text(arena, text);

    for (char *c = copy; *c; c++)
        if (nnref_is_letter(*c))
            *c = (char)(nnref_lower(*c) - 'a' + (letter_case == NNREF_UPPER_CASE ? 'A' : 'a'));
    return copy;
}
