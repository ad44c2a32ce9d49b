#include "formats/tosa/document.h"

#include <string.h>

/* Files that share nothing expand less than tenfold; the floor leaves room for those that share long strings. */
#define BUDGET_FACTOR 16
#define BUDGET_FLOOR (16U << 20)

static const char *spell_trail(nnref_arena *arena, const nnref_trail *trail)
{
    const char *text = "";

    for (; trail; trail = trail->up)
        text = trail->name ? nnref_arena_printf(arena, "%s%s%s", trail->up ? "." : "", trail->name, text)
                           : nnref_arena_printf(arena, "[%zu]%s", trail->index, text);
    return text;
}

bool nnref_trail_refuse(nnref_loader *loader, const char *path, const nnref_trail *trail, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    const char *message = nnref_arena_vprintf(&loader->arena, format, values);
    va_end(values);
    return nnref_loader_refuse(loader, path, "%s%s%s", spell_trail(&loader->arena, trail), trail ? ": " : "", message);
}

void nnref_tosa_document_init(nnref_tosa_document *document, nnref_loader *loader, const nnref_file *file,
                              struct json_object *json)
{
    uint64_t budget = BUDGET_FLOOR + BUDGET_FACTOR * (uint64_t)file->size;

    *document = (nnref_tosa_document){.loader = loader, .file = file, .json = json, .budget = budget};
}

bool nnref_tosa_spend(nnref_tosa_document *document, uint64_t bytes)
{
    if (bytes > document->budget)
        return nnref_loader_fail(document->loader, NNREF_LIMIT, document->file->path, NNREF_NOWHERE,
                                 "its shared parts expand to more than %d times its size", BUDGET_FACTOR);
    document->budget -= bytes;
    return true;
}

void *nnref_tosa_alloc(nnref_tosa_document *document, size_t count, size_t size)
{
    if (!nnref_tosa_spend(document, (uint64_t)count * size))
        return NULL;
    void *items = nnref_arena_alloc(&document->scratch, count, size ? size : 1);
    if (!items)
        nnref_loader_check(document->loader, document->file->path, NNREF_NO_MEMORY);
    return items;
}

const char *nnref_tosa_feature(nnref_tosa_document *document, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    const char *feature = nnref_arena_vprintf(&document->scratch, format, values);
    va_end(values);
    if (!document->feature)
        document->feature = feature;
    return feature;
}

void nnref_tosa_store(void *record, const nnref_tosa_field *field, const nnref_tosa_value *value)
{
    size_t size = sizeof value->list;

    if (field->kind < NNREF_TOSA_TEXT)
        size = sizeof value->number;
    else if (field->kind == NNREF_TOSA_TEXT)
        size = sizeof value->text;
    memcpy((char *)record + field->offset, value, size);
}

nnref_tosa_value nnref_tosa_absent(const nnref_tosa_field *field)
{
    if (field->kind < NNREF_TOSA_TEXT)
        return (nnref_tosa_value){.number = field->fallback};
    if (field->kind == NNREF_TOSA_TEXT)
        return (nnref_tosa_value){.text = ""};
    return (nnref_tosa_value){.list = {NULL, 0}};
}

size_t nnref_tosa_item_size(const nnref_tosa_field *field)
{
    if (field->kind == NNREF_TOSA_TABLES)
        return field->table->size;
    return field->kind == NNREF_TOSA_INTS ? sizeof(int64_t) : sizeof(const char *);
}
