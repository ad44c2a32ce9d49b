/* Working out an expression that has been checked for the operator at hand. */
#include <inttypes.h>
#include <string.h>

#include "target/term.h"

enum { MOST_COMPARED = 64 };

static bool is_fault(nnref_datum datum)
{
    return datum.kind == NNREF_DATUM_FAULT;
}

static const char *text_of(nnref_evaluator *e, nnref_datum datum)
{
    return nnref_datum_text(&e->reckoner, datum, NNREF_GRIP_IF);
}

static const nnref_binding *find(const nnref_binding *binding, const char *name)
{
    while (binding && strcmp(binding->name, name) != 0)
        binding = binding->next;
    return binding;
}

static nnref_datum evaluate_use(nnref_evaluator *e, const nnref_term *term, const nnref_binding *locals)
{
    const nnref_definition *definition = nnref_glossary_find(e->glossary, term->name);
    nnref_binding parameters[NNREF_MOST_PARAMETERS];

    if (!definition)
        return term->value;
    for (size_t i = 0; i < term->count; i++)
        parameters[i] = (nnref_binding){definition->parameters[i], nnref_term_evaluate(e, term->parts[i], locals),
                                        i ? &parameters[i - 1] : NULL};
    return nnref_term_evaluate(e, definition->body, term->count ? &parameters[term->count - 1] : NULL);
}

static nnref_datum evaluate_name(nnref_evaluator *e, const nnref_term *term, const nnref_binding *locals)
{
    const nnref_binding *binding = find(locals, term->name);

    if (!binding)
        binding = find(e->arguments, term->name);
    return binding ? binding->value : evaluate_use(e, term, locals);
}

static nnref_datum evaluate_list(nnref_evaluator *e, const nnref_term *term, const nnref_binding *locals)
{
    nnref_datum *items = NULL, list = nnref_datum_list(&e->reckoner, term->count, &items);

    for (size_t i = 0; items && i < term->count; i++) {
        items[i] = nnref_term_evaluate(e, term->parts[i], locals);
        if (is_fault(items[i]))
            return items[i];
    }
    return list;
}

/* Over a list of unknown length, the formula shows the item once, with a name of its own for the variable. */
static nnref_datum evaluate_open_for(nnref_evaluator *e, const nnref_term *term, nnref_datum source,
                                     const nnref_binding *locals)
{
    nnref_binding variable = {term->name, nnref_datum_open(&e->reckoner, NNREF_GRIP_ATOM, "each of %s", source.text),
                              locals};
    nnref_datum item = nnref_term_evaluate(e, term->parts[0], &variable);

    return is_fault(item) ? item : nnref_datum_open(&e->reckoner, NNREF_GRIP_ATOM, "[%s]", text_of(e, item));
}

static nnref_datum evaluate_for(nnref_evaluator *e, const nnref_term *term, const nnref_binding *locals)
{
    nnref_datum source = nnref_term_evaluate(e, term->parts[1], locals), *items = NULL;

    if (source.kind != NNREF_DATUM_LIST)
        return is_fault(source) ? source : evaluate_open_for(e, term, source, locals);
    nnref_datum list = nnref_datum_list(&e->reckoner, source.count, &items);
    for (size_t i = 0; items && i < source.count; i++) {
        items[i] = nnref_term_evaluate(e, term->parts[0], &(nnref_binding){term->name, source.items[i], locals});
        if (is_fault(items[i]))
            return items[i];
    }
    return list;
}

static nnref_datum evaluate_if(nnref_evaluator *e, const nnref_term *term, const nnref_binding *locals)
{
    nnref_reckoner *r = &e->reckoner;
    nnref_datum condition = nnref_term_evaluate(e, term->parts[1], locals);

    if (condition.kind != NNREF_DATUM_OPEN)
        return is_fault(condition) ? condition : nnref_term_evaluate(e, term->parts[condition.number ? 0 : 2], locals);
    nnref_datum then = nnref_term_evaluate(e, term->parts[0], locals),
                otherwise = nnref_term_evaluate(e, term->parts[2], locals);
    if (is_fault(then) || is_fault(otherwise))
        return is_fault(then) ? then : otherwise;
    if (nnref_datum_is(nnref_datum_apply(r, NNREF_SIGN_EQ, then, otherwise), true))
        return then;
    return nnref_datum_open(r, NNREF_GRIP_IF, "%s if %s else %s", nnref_datum_text(r, then, NNREF_GRIP_OR),
                            nnref_datum_text(r, condition, NNREF_GRIP_OR), text_of(e, otherwise));
}

static nnref_datum evaluate_sign(nnref_evaluator *e, const nnref_term *term, const nnref_binding *locals)
{
    nnref_datum left = nnref_term_evaluate(e, term->parts[0], locals);

    if (is_fault(left) || (term->sign <= NNREF_SIGN_AND && nnref_datum_is(left, term->sign == NNREF_SIGN_OR)))
        return left;
    return nnref_datum_apply(&e->reckoner, term->sign, left, nnref_term_evaluate(e, term->parts[1], locals));
}

static nnref_datum evaluate_text(nnref_evaluator *e, const nnref_term *term, const nnref_binding *locals)
{
    const char *text = "";

    for (size_t i = 0; i < term->count; i++) {
        nnref_datum part = nnref_term_evaluate(e, term->parts[i], locals);
        if (is_fault(part))
            return part;
        text = nnref_reckoner_format(&e->reckoner, "%s%s", text, text_of(e, part));
    }
    return nnref_datum_word(text);
}

static nnref_datum evaluate_given(nnref_evaluator *e, const nnref_term *term, const nnref_binding *locals)
{
    const nnref_term *culprit = e->culprit;
    nnref_datum value = nnref_term_evaluate(e, term->parts[0], locals);

    e->culprit = culprit;
    return nnref_datum_bool(!is_fault(value) && (value.kind != NNREF_DATUM_LIST || value.count > 0));
}

/* Whether an open condition is also an earlier item. */
static bool repeats(nnref_evaluator *e, nnref_datum list, size_t index)
{
    for (size_t i = 0; list.items[index].kind == NNREF_DATUM_OPEN && i < index && i < MOST_COMPARED; i++)
        if (nnref_datum_same_formula(&e->reckoner, list.items[i], list.items[index]))
            return true;
    return false;
}

static nnref_datum fold(nnref_evaluator *e, const nnref_term *term, nnref_datum list)
{
    if (!list.count && term->sign >= NNREF_SIGN_MIN)
        return nnref_datum_fault("an empty list has no min or max");
    if (!list.count)
        return term->sign <= NNREF_SIGN_AND ? nnref_datum_bool(term->sign == NNREF_SIGN_AND)
                                            : nnref_datum_int(term->sign == NNREF_SIGN_MUL);
    nnref_datum result = list.items[0];
    for (size_t i = 1; i < list.count && !is_fault(result); i++)
        if (term->sign > NNREF_SIGN_AND || !repeats(e, list, i))
            result = nnref_datum_apply(&e->reckoner, term->sign, result, list.items[i]);
    return result;
}

static nnref_datum index_into(nnref_evaluator *e, nnref_datum list, int64_t index)
{
    int64_t count = (int64_t)list.count;

    if (index < -count || index >= count)
        return nnref_datum_fault(
            nnref_reckoner_format(&e->reckoner, "%s has no item %" PRId64, text_of(e, list), index));
    return list.items[index < 0 ? index + count : index];
}

static size_t clamp_index(int64_t index, size_t count)
{
    int64_t from_start = index < 0 ? index + (int64_t)count : index;

    return from_start < 0 ? 0 : (uint64_t)from_start > count ? count : (size_t)from_start;
}

static nnref_datum slice(nnref_datum list, int64_t start, int64_t end)
{
    size_t first = clamp_index(start, list.count), past = clamp_index(end, list.count);

    return past > first ? (nnref_datum){NNREF_DATUM_LIST, .items = list.items + first, .count = past - first}
                        : (nnref_datum){NNREF_DATUM_LIST};
}

static nnref_datum range(nnref_evaluator *e, int64_t start, int64_t end)
{
    uint64_t count = end > start ? (uint64_t)end - (uint64_t)start : 0;
    nnref_datum *items = NULL,
                list = nnref_datum_list(&e->reckoner, count > INT32_MAX ? INT32_MAX : (size_t)count, &items);

    for (size_t i = 0; items && i < list.count; i++)
        items[i] = nnref_datum_int(start + (int64_t)i);
    return list;
}

static nnref_datum open_function(nnref_evaluator *e, const nnref_term *term, const nnref_datum *parts)
{
    nnref_reckoner *r = &e->reckoner;
    const char *first = nnref_datum_text(r, parts[0], term->name ? NNREF_GRIP_IF : NNREF_GRIP_ATOM);
    const char *second = term->count > 1 ? text_of(e, parts[1]) : "";

    if (term->name)
        return nnref_datum_open(r, NNREF_GRIP_ATOM, "%s(%s%s%s)", term->name, first, *second ? ", " : "", second);
    bool to_end = term->count < 3 || (parts[2].kind == NNREF_DATUM_INT && parts[2].number == INT64_MAX);
    return nnref_datum_open(r, NNREF_GRIP_ATOM, "%s[%s%s%s]", first, second, term->count > 2 ? ":" : "",
                            to_end ? "" : text_of(e, parts[2]));
}

/* The terms that need all of their parts, of which they have at most three. */
static nnref_datum evaluate_function(nnref_evaluator *e, const nnref_term *term, const nnref_binding *locals)
{
    nnref_datum parts[3] = {0};
    bool open = false, fraction = false;

    for (size_t i = 0; i < term->count; i++) {
        parts[i] = nnref_term_evaluate(e, term->parts[i], locals);
        if (is_fault(parts[i]))
            return parts[i];
        open |= parts[i].kind == NNREF_DATUM_OPEN;
        fraction |= parts[i].kind == NNREF_DATUM_REAL;
    }
    if (term->kind == NNREF_TERM_NOT)
        return nnref_datum_not(&e->reckoner, parts[0]);
    if (term->kind == NNREF_TERM_KNOWN)
        return nnref_datum_bool(nnref_datum_known(&e->reckoner, parts[0]));
    if (term->kind == NNREF_TERM_MEMBER)
        return nnref_tensor_member(&e->reckoner, parts[0], term);
    if (open || fraction)
        return open ? open_function(e, term, parts) : nnref_datum_fault("an index or a range needs whole numbers");
    switch (term->kind) {
    case NNREF_TERM_FOLD:
        return fold(e, term, parts[0]);
    case NNREF_TERM_INDEX:
        return index_into(e, parts[0], parts[1].number);
    case NNREF_TERM_SLICE:
        return slice(parts[0], parts[1].number, parts[2].number);
    case NNREF_TERM_RANGE:
        return range(e, parts[0].number, parts[1].number);
    default:
        return nnref_datum_int((int64_t)parts[0].count);
    }
}

static nnref_datum evaluate_kind(nnref_evaluator *e, const nnref_term *term, const nnref_binding *locals)
{
    switch (term->kind) {
    case NNREF_TERM_VALUE:
        return term->value;
    case NNREF_TERM_NAME:
        return evaluate_name(e, term, locals);
    case NNREF_TERM_USE:
        return evaluate_use(e, term, locals);
    case NNREF_TERM_LIST:
        return evaluate_list(e, term, locals);
    case NNREF_TERM_FOR:
        return evaluate_for(e, term, locals);
    case NNREF_TERM_IF:
        return evaluate_if(e, term, locals);
    case NNREF_TERM_SIGN:
        return evaluate_sign(e, term, locals);
    case NNREF_TERM_TEXT:
        return evaluate_text(e, term, locals);
    case NNREF_TERM_GIVEN:
        return evaluate_given(e, term, locals);
    default:
        return evaluate_function(e, term, locals);
    }
}

nnref_datum nnref_term_evaluate(nnref_evaluator *e, const nnref_term *term, const nnref_binding *locals)
{
    nnref_datum value = nnref_reckoner_spend(&e->reckoner, 1) ? evaluate_kind(e, term, locals) : nnref_datum_fault("");

    if (nnref_reckoner_spent(&e->reckoner))
        value = nnref_datum_fault("");
    if (is_fault(value) && !e->culprit)
        e->culprit = term;
    return value;
}
