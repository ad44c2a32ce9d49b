/* Pairing a dump's items with tensors by their names. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "harness/dump/parts.h"

static void add_name(dump_pairing *p, const char *name)
{
    if (name && nnref_names_add(&p->tensors, p->arena, name, p->names.count))
        harness_append(p->arena, &p->names, name);
}

void dump_index_model(dump_pairing *p)
{
    const harness_test *test = p->test;
    const nnref_node *node = NULL;
    const nnref_tensor *output = NULL;

    for (size_t i = 0; i < test->n_inputs; i++)
        add_name(p, test->inputs[i].name);
    for (size_t i = 0; (node = nnref_block_node(test->entry, i)); i++) {
        for (size_t k = 0; k < node->n_outputs; k++) {
            add_name(p, node->outputs[k].tensor);
            if (node->outputs[k].tensor)
                nnref_names_put(&p->producers, p->arena, node->outputs[k].tensor, i);
        }
    }
    for (size_t i = 0; (output = nnref_block_output(test->entry, i)); i++)
        add_name(p, output->name);
    for (size_t i = 0; i < test->tensors.count; i++) /* the caller's own, if any */
        add_name(p, ((const nnref_tensor *)test->tensors.items[i])->name);
}

const char *dump_tensor_called(const dump_pairing *p, const char *name)
{
    size_t index = nnref_names_find(&p->tensors, harness_proper_name(p->test, name));

    return index == NNREF_NOT_FOUND ? NULL : p->names.items[index];
}

nnref_tensor *dump_input(const dump_pairing *p, const char *name)
{
    for (size_t i = 0; i < p->test->n_inputs; i++)
        if (strcmp(p->test->inputs[i].name, name) == 0)
            return &p->test->inputs[i];
    return NULL;
}

/* How closely two names agree, best first. */
typedef enum spelling {
    EXACT,
    REPLACED, /* with '_' for each character that is no letter or digit */
    LOOSE,    /* with one for each run of them, and none at either end */
    N_SPELLINGS
} spelling;

/* Some tools keep the characters beyond ASCII, and others replace them. */
static const char *spell(nnref_arena *arena, const char *name, spelling how, bool keeps_unicode)
{
    char *text = how == EXACT ? NULL : nnref_arena_alloc(arena, strlen(name) + 1, 1);
    size_t length = 0;

    if (!text)
        return name;
    for (const char *c = name; *c; c++) {
        if (nnref_is_letter(*c) || isdigit((unsigned char)*c) || (keeps_unicode && (unsigned char)*c >= 0x80))
            text[length++] = *c;
        else if (how == REPLACED || (length && text[length - 1] != '_'))
            text[length++] = '_';
    }
    if (how == LOOSE && length && text[length - 1] == '_')
        text[length - 1] = '\0';
    return text;
}

/* What a spelling of a name can mean. */
typedef struct meaning {
    const char *tensor, *other; /* `other` is NULL unless it is ambiguous */
} meaning;

typedef struct dictionary {
    nnref_table spellings[N_SPELLINGS]; /* of meaning */
} dictionary;

static void define_as(nnref_arena *arena, nnref_table *table, const char *text, const char *tensor)
{
    meaning *known = nnref_table_find(table, text);

    if (known && !known->other && strcmp(known->tensor, tensor) != 0)
        known->other = tensor;
    else if (!known && text[0])
        nnref_table_add(arena, table, text, &(meaning){tensor}, sizeof(meaning));
}

static void define(nnref_arena *arena, dictionary *d, const char *name, const char *tensor)
{
    for (spelling how = EXACT; how < N_SPELLINGS; how++) {
        define_as(arena, &d->spellings[how], spell(arena, name, how, true), tensor);
        define_as(arena, &d->spellings[how], spell(arena, name, how, false), tensor);
    }
}

/* ExecuTorch's locations are JSON, and MLIR's, which LiteRT's converter writes, are loc("NAME"(...)). */
static const char *name_in(nnref_arena *arena, const char *location)
{
    static const char *const marks[] = {"\"node_name\": \"", "loc(\""};

    for (size_t i = 0; i < NNREF_COUNT(marks); i++)
        if (strstr(location, marks[i]))
            return harness_up_to(arena, strstr(location, marks[i]) + strlen(marks[i]), "\"");
    return location;
}

typedef struct dictionaries {
    nnref_names files; /* whole names of files, for a place in the pairing's `names` */
    dictionary tensors, locations;
} dictionaries;

/* A layer that became several operators has the result of the last. */
static void define_locations(const dump_pairing *p, dictionary *d)
{
    const nnref_node *node = NULL;
    nnref_names seen = {0};
    size_t count = 0;

    while (nnref_block_node(p->test->entry, count))
        count++;
    while (count-- > 0) {
        node = nnref_block_node(p->test->entry, count);
        if (!node->location || !node->n_outputs || !node->outputs[0].tensor || harness_is_constant(node))
            continue;
        const char *name = name_in(p->arena, node->location);
        if (nnref_names_add(&seen, p->arena, name, 0))
            define(p->arena, d, name, node->outputs[0].tensor);
    }
}

static void define_file(const dump_pairing *p, dictionaries *d, const char *file, const char *tensor)
{
    if (harness_has_name(&p->tensors, tensor))
        nnref_names_put(&d->files, p->arena, harness_escape_file(p->arena, file),
                        nnref_names_find(&p->tensors, tensor));
}

/* Of the files that mean the same, a later one has the last word. */
static void define_files(const dump_pairing *p, dictionaries *d)
{
    static const char *const suffixes[] = {".npy", ".bin", ".pb"};
    const harness_test *test = p->test;
    const nnref_tensor *port = NULL;

    for (size_t i = 0, position = 0; (port = nnref_block_input(test->entry, i)); i++) /* as in an ONNX data set */
        if (!port->data)
            define_file(p, d, nnref_arena_printf(p->arena, "input_%zu.pb", position++), port->name);
    for (size_t i = 0; (port = nnref_block_output(test->entry, i)); i++)
        define_file(p, d, nnref_arena_printf(p->arena, "output_%zu.pb", i), port->name);
    for (size_t i = 0; i < p->names.count; i++) /* as `nnref run` writes them, however long */
        for (size_t k = 0; k < NNREF_COUNT(suffixes); k++)
            define_file(p, d, nnref_arena_printf(p->arena, "%s%s", p->names.items[i], suffixes[k]), p->names.items[i]);
    for (size_t i = 0; i < test->a_case->n_output_files; i++)
        define_file(p, d, test->a_case->output_files[i], test->a_case->output_names[i]);
}

static const char *unescaped(nnref_arena *arena, const char *name)
{
    char *text = nnref_arena_alloc(arena, strlen(name) + 1, 1);

    for (char *to = text; to && *name; name++) {
        bool is_escape = name[0] == '%' && isxdigit((unsigned char)name[1]) && isxdigit((unsigned char)name[2]);
        *to++ = (char)(is_escape ? strtol((char[]){name[1], name[2], 0}, NULL, 16) : *name);
        name += is_escape ? 2 : 0;
    }
    return text ? text : "";
}

/* If a text ends with a word and digits, cuts both off and returns the number; else -1. */
static long cut_number(char *text, const char *word)
{
    size_t end = strlen(text), digits = end;

    while (digits && isdigit((unsigned char)text[digits - 1]))
        digits--;
    if (digits == end || digits < strlen(word) || strncmp(text + digits - strlen(word), word, strlen(word)) != 0)
        return -1;
    text[digits - strlen(word)] = '\0';
    return strtol(text + digits, NULL, 10);
}

/* What an item's name says. */
typedef struct clue {
    const char *name;
    size_t output;   /* of the operator that it names */
    bool is_operand; /* it only repeats an operator's input or weight */
} clue;

/* OpenVINO's names are #ORDER_TYPE_NODE[_iterN]_outN, or _inN and _blbN for the operands. */
static clue clue_of_blob(nnref_arena *arena, const char *stem)
{
    const char *type = stem[0] == '#' ? strchr(stem, '_') : NULL, *rest = type ? strchr(type + 1, '_') : NULL;
    char *node = rest ? nnref_arena_copy(arena, rest + 1, strlen(rest), 1) : NULL;

    if (!node)
        return (clue){stem};
    if (cut_number(node, "_in") >= 0 || cut_number(node, "_blb") >= 0)
        return (clue){node, .is_operand = true};
    long output = cut_number(node, "_out");
    cut_number(node, "_iter");
    return (clue){node, output > 0 ? (size_t)output : 0};
}

static clue clue_of_file(nnref_arena *arena, const char *file)
{
    const char *suffix = nnref_tensor_suffix(file);
    const char *stem = nnref_arena_printf(arena, "%.*s", (int)(strlen(file) - (suffix ? strlen(suffix) : 0)), file);

    return nnref_has_suffix(file, ".ieb") ? clue_of_blob(arena, stem) : (clue){stem};
}

static meaning look_up(const dump_pairing *p, const dictionaries *d, clue c)
{
    const char *const names[] = {c.name, unescaped(p->arena, c.name)};

    if (!c.output && dump_tensor_called(p, c.name))
        return (meaning){dump_tensor_called(p, c.name)};
    for (spelling how = EXACT; how < N_SPELLINGS; how++) {
        for (size_t i = 0; i < 2 * NNREF_COUNT(names); i++) {
            const dictionary *in = i < NNREF_COUNT(names) ? &d->tensors : &d->locations;
            const char *name = names[how == EXACT ? i % 2 : 1];
            const meaning *found = nnref_table_find(&in->spellings[how], spell(p->arena, name, how, true));
            if (found && (!c.output || found->other))
                return *found;
            const nnref_node *node =
                found ? nnref_block_node(p->test->entry, nnref_names_find(&p->producers, found->tensor)) : NULL;
            if (node && c.output < node->n_outputs)
                return (meaning){node->outputs[c.output].tensor};
        }
    }
    return (meaning){0};
}

/* LiteRT's interpreter hands out the weights with all the other tensors. */
static bool is_constant(const dump_pairing *p, const char *name)
{
    const nnref_tensor *tensor = nnref_block_tensor(p->test->entry, name);

    return tensor && tensor->data && !dump_tensor_called(p, name);
}

/* `label` is what is left of the item's path. */
static meaning meaning_of(const dump_pairing *p, const dictionaries *d, dump_item *item, const char *label)
{
    const char *inner = item->stored.name;

    if (inner && harness_has_name(&p->tensors, inner))
        return (meaning){p->names.items[nnref_names_find(&p->tensors, inner)]};
    if (item->stored.is_member) {
        item->is_ignored = is_constant(p, label);
        return item->is_ignored ? (meaning){0} : look_up(p, d, (clue){label});
    }
    if (harness_has_name(&d->files, label))
        return (meaning){p->names.items[nnref_names_find(&d->files, label)]};
    if (inner && look_up(p, d, (clue){inner}).tensor)
        return look_up(p, d, (clue){inner});
    clue c = clue_of_file(p->arena, label);
    item->is_ignored = c.is_operand || is_constant(p, c.name);
    return item->is_ignored ? (meaning){0} : look_up(p, d, c);
}

/* NULL if the item has not so many folders. The slashes of a name in an archive are no folders. */
static const char *without_folders(const dump_item *item, size_t count)
{
    const char *label = item->label;

    if (item->stored.is_member)
        return count ? NULL : item->stored.name;
    for (; label && count > 0; count--)
        label = strchr(label, '/') ? strchr(label, '/') + 1 : NULL;
    return label;
}

/* `taken` has the tensors that better names have claimed. */
static bool settle(dump_pairing *p, dump_item *item, meaning m, const nnref_names *taken)
{
    const nnref_tensor *input = dump_input(p, m.tensor);

    if (m.other)
        return harness_fail(p->test->session, "%s could stand for '%s' or for '%s'; say which with --map",
                            item->stored.file.path, m.tensor, m.other);
    item->is_ignored = input && input->data && dump_item_of(p, m.tensor);
    if (item->is_ignored || harness_has_name(taken, m.tensor))
        return true;
    item->is_by_name = true;
    return dump_pair(p, item, m.tensor);
}

/* Subfolders may be part of a tensor's name, or not. Whole paths come first, and then ever shorter ends of them. */
bool dump_pair_by_name(dump_pairing *p, bool inputs_only)
{
    dictionaries d = {0};
    nnref_names taken = {0};
    bool is_deeper = true;

    for (size_t i = 0; i < p->names.count; i++)
        define(p->arena, &d.tensors, p->names.items[i], p->names.items[i]);
    define_locations(p, &d.locations);
    define_files(p, &d);
    for (size_t depth = 0; is_deeper && !p->arena->failed; depth++) {
        is_deeper = false;
        for (size_t i = 0; i < p->count; i++)
            if (p->items[i].tensor)
                nnref_names_put(&taken, p->arena, p->items[i].tensor, 0);
        for (dump_item *item = p->items; item && item < p->items + p->count; item++) {
            const char *label = dump_is_free(item) ? without_folders(item, depth) : NULL;
            meaning m = label ? meaning_of(p, &d, item, label) : (meaning){0};
            is_deeper |= label != NULL;
            if (m.tensor && (!inputs_only || dump_input(p, m.tensor)) && !settle(p, item, m, &taken))
                return false;
        }
    }
    return !p->arena->failed;
}
