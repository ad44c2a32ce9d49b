/* Files marked as a draft of 1.0.0 let a branch or loop use the tensors of the blocks around it; Arm's LSTM example
 * does. This rewrites the decoded file so that each block has its own: constants are repeated in it, and other tensors
 * become further arguments. */
#include <string.h>

#include "formats/tosa/builder.h"

#define MAX_NESTING 256

/* A declaration; one of `tensor` and `shape` is set. */
typedef struct origin {
    const char *name;
    const nnref_tosa_tensor *tensor;
    const nnref_tosa_shape *shape;
    const nnref_tosa_operator *constant; /* NULL, or the operator that gives its value */
} origin;

typedef struct scope {
    const struct scope *outer;
    size_t depth;
    nnref_tosa_block *block;
    origin *origins;
    nnref_names names;
} scope;

/* What the two blocks of one operator take from outside. */
typedef struct captures {
    nnref_names seen;
    nnref_flat_list tensors, shapes, constants, arguments;
} captures;

static bool enter(nnref_tosa_builder *b, nnref_tosa_target *target, const scope *outer, scope *s);

static origin *find(const scope *s, const char *name)
{
    size_t at = nnref_names_find(&s->names, name);

    return at == NNREF_NOT_FOUND ? NULL : &s->origins[at];
}

static bool index_scope(const nnref_tosa_builder *b, scope *s)
{
    const nnref_tosa_tensor *tensors = s->block->tensors.items;
    const nnref_tosa_shape *shapes = s->block->shapes.items;
    const nnref_tosa_operator *operators = s->block->operators.items;
    size_t n_tensors = s->block->tensors.count;
    size_t count = n_tensors + s->block->shapes.count;

    s->origins = nnref_flat_alloc(b->document, count, sizeof *s->origins);
    if (!s->origins)
        return false;
    for (size_t i = 0; i < count; i++) {
        s->origins[i] = i < n_tensors ? (origin){tensors[i].name, &tensors[i]}
                                      : (origin){shapes[i - n_tensors].name, NULL, &shapes[i - n_tensors]};
        if (!nnref_tosa_put_name(b, &s->names, s->origins[i].name, i))
            return false;
    }
    for (size_t i = 0; i < s->block->operators.count; i++) {
        const char *name = nnref_tosa_constant_name(&operators[i]);
        origin *found = name ? find(s, name) : NULL;
        if (found)
            found->constant = &operators[i];
    }
    return true;
}

static bool push(const nnref_tosa_builder *b, nnref_flat_list *list, const void *item, size_t size)
{
    char *items = nnref_arena_grow(&b->document->scratch, (void *)list->items, list->count, size);

    if (!items)
        return nnref_tosa_check(b, NNREF_NO_MEMORY);
    memcpy(items + size * list->count++, item, size);
    list->items = items;
    return true;
}

static bool extend(const nnref_tosa_builder *b, nnref_flat_list *list, nnref_flat_list more, size_t size)
{
    if (!more.count)
        return true;
    char *items = nnref_flat_alloc(b->document, list->count + more.count, size);
    if (!items)
        return false;
    if (list->count)
        memcpy(items, list->items, list->count * size);
    memcpy(items + list->count * size, more.items, more.count * size);
    *list = (nnref_flat_list){items, list->count + more.count};
    return true;
}

static bool note_use(const nnref_tosa_builder *b, const scope *s, const char *name, captures *c)
{
    const origin *o = NULL;

    if (find(s, name) || nnref_names_find(&c->seen, name) != NNREF_NOT_FOUND)
        return true;
    for (s = s->outer; s && !o; s = s->outer)
        o = find(s, name);
    if (!nnref_tosa_put_name(b, &c->seen, name, 0))
        return false;
    if (!o) /* the validator will say so */
        return true;
    return (o->tensor ? push(b, &c->tensors, o->tensor, sizeof *o->tensor)
                      : push(b, &c->shapes, o->shape, sizeof *o->shape)) &&
           (o->constant ? push(b, &c->constants, o->constant, sizeof *o->constant)
                        : push(b, &c->arguments, (const void *)&o->name, sizeof o->name));
}

static bool note_uses(const nnref_tosa_builder *b, const scope *s, nnref_flat_list names, captures *c)
{
    for (size_t i = 0; i < names.count; i++)
        if (!note_use(b, s, ((const char *const *)names.items)[i], c))
            return false;
    return true;
}

static bool collect(const nnref_tosa_builder *b, const scope *s, captures *c)
{
    const nnref_tosa_operator *operators = s->block->operators.items;

    for (size_t i = 0; i < s->block->operators.count; i++)
        if (!note_uses(b, s, operators[i].inputs, c))
            return false;
    return note_uses(b, s, s->block->outputs, c);
}

static bool supply(const nnref_tosa_builder *b, nnref_tosa_block *block, const captures *c)
{
    return extend(b, &block->tensors, c->tensors, sizeof(nnref_tosa_tensor)) &&
           extend(b, &block->shapes, c->shapes, sizeof(nnref_tosa_shape)) &&
           extend(b, &block->operators, c->constants, sizeof(nnref_tosa_operator)) &&
           extend(b, &block->inputs, c->arguments, sizeof(const char *));
}

/* A loop has as many results as arguments, so its body hands the new ones on unchanged. */
static bool carry(const nnref_tosa_builder *b, nnref_tosa_operator *loop, nnref_tosa_block *body, const captures *c)
{
    nnref_flat_list results = {0};

    for (size_t i = 0; i < c->arguments.count; i++) {
        const char *name = nnref_arena_printf(&b->document->scratch, "%s after %.200s",
                                              ((const char *const *)c->arguments.items)[i], body->name);
        if (!push(b, &results, (const void *)&name, sizeof name))
            return false;
    }
    return extend(b, &body->outputs, c->arguments, sizeof(const char *)) &&
           extend(b, &loop->outputs, results, sizeof(const char *));
}

static bool close_operator(nnref_tosa_builder *b, const scope *s, nnref_tosa_operator *op)
{
    const nnref_flat_value *graphs = op->attribute.items;
    scope inner[2];
    captures c = {0};

    if ((op->op != NNREF_TOSA_OP_COND_IF && op->op != NNREF_TOSA_OP_WHILE_LOOP) || op->attribute_type != op->op ||
        !graphs)
        return true;
    for (size_t i = 0; i < 2; i++) {
        size_t at = nnref_names_find(&b->target_names, graphs[i].text);
        if (at == NNREF_NOT_FOUND || b->targets[at].entered || s->depth == MAX_NESTING)
            return true;
        if (!enter(b, &b->targets[at], s, &inner[i]) || !collect(b, &inner[i], &c))
            return false;
    }
    return supply(b, inner[0].block, &c) && supply(b, inner[1].block, &c) &&
           extend(b, &op->inputs, c.arguments, sizeof(const char *)) &&
           (op->op == NNREF_TOSA_OP_COND_IF || carry(b, op, inner[1].block, &c));
}

/* Inner blocks come first: what they need from further out becomes a use in this block. */
static bool enter(nnref_tosa_builder *b, nnref_tosa_target *target, const scope *outer, scope *s)
{
    nnref_tosa_operator *operators = (nnref_tosa_operator *)target->block->operators.items;

    target->entered = true;
    *s = (scope){outer, outer ? outer->depth + 1 : 0, (nnref_tosa_block *)target->block};
    if (!index_scope(b, s))
        return false;
    for (size_t i = 0; i < s->block->operators.count; i++)
        if (!close_operator(b, s, &operators[i]))
            return false;
    return true;
}

bool nnref_tosa_close_blocks(nnref_tosa_builder *b, nnref_tosa_target *entry)
{
    scope s;

    return enter(b, entry, NULL, &s);
}
