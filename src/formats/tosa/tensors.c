/* A block's tensors, shapes and variables, and the packing of their values. */
#include <inttypes.h>

#include "formats/tensors/blocks.h"
#include "formats/tensors/elements.h"
#include "formats/tosa/builder.h"

bool nnref_tosa_unpack(const nnref_tosa_builder *b, nnref_flat_list data, nnref_tensor *tensor)
{
    nnref_flat_document *d = b->document;
    uint64_t count = (uint64_t)nnref_tensor_count(tensor);
    size_t bits = nnref_tosa_packed_bits(tensor->dtype);
    size_t width = nnref_dtype_size(tensor->dtype);
    uint64_t needed = count / 8 * bits + (count % 8 * bits + 7) / 8;

    if (data.count < needed)
        return nnref_tosa_refuse(b, "\"%s\" has %zu bytes of data, but %" PRIu64 " elements of %s take %" PRIu64,
                                 tensor->name, data.count, count, nnref_dtype_name(tensor->dtype), needed);
    if (bits != 8 * width && !nnref_flat_spend(d, count * width))
        return false;
    return nnref_unpack_elements(d->loader, d->file->path, data.items ? data.items : "", bits, tensor);
}

bool nnref_tosa_unpack_symbol(const nnref_tosa_builder *b, const nnref_tosa_symbol *symbol, nnref_tensor *tensor)
{
    nnref_flat_document *d = b->document;

    if (!nnref_has_blocks(tensor))
        return nnref_tosa_unpack(b, symbol->data, tensor);
    nnref_block_parts parts = nnref_block_parts_like(&d->scratch, tensor);
    parts.scales.name = nnref_arena_printf(&d->scratch, "%s_scale", tensor->name);
    return !d->scratch.failed && nnref_tosa_unpack(b, symbol->data, &parts.values) &&
           nnref_tosa_unpack(b, symbol->scale_data, &parts.scales) &&
           nnref_flat_spend(d, parts.values.bytes * nnref_dtype_size(tensor->dtype)) &&
           nnref_join_parts(d->loader, d->file->path, NNREF_NOWHERE, &parts, tensor);
}

nnref_tosa_symbol *nnref_tosa_find_symbol(const nnref_tosa_builder *b, const char *name)
{
    nnref_tosa_symbol *symbol = NULL;

    for (const nnref_tosa_scope *scope = b->scope; scope && !symbol; scope = scope->outer)
        symbol = nnref_table_find(&scope->symbols, name);
    return symbol;
}

/* Large files keep their data after the flatbuffer; an offset of 0 or 1 means that this tensor does not. */
static bool find_data(const nnref_tosa_builder *b, const nnref_tosa_tensor *tensor, uint64_t offset, uint64_t size,
                      nnref_flat_list *data)
{
    const nnref_file *file = b->document->file;

    if (offset <= 1)
        return true;
    if (b->document->json)
        return nnref_tosa_refuse(b, "the data of \"%s\" is at an offset in a binary file; JSON does not hold it",
                                 tensor->name);
    if (offset > file->size || size > file->size - offset)
        return nnref_tosa_refuse(b,
                                 "the data of \"%s\", %" PRIu64 " bytes at %" PRIu64 ", lies past the end of the file",
                                 tensor->name, size, offset);
    *data = (nnref_flat_list){file->bytes + offset, (size_t)size};
    return true;
}

static bool has_scales(const nnref_tosa_tensor *tensor)
{
    return tensor->block_shape || tensor->scale_type || tensor->scale_data.count || tensor->scale_size;
}

/* Outside a block-scaled tensor, only the operators that the draft of 1.1 has removed take these. */
static bool is_part_of_blocks(nnref_dtype dtype)
{
    return dtype == NNREF_FP8E8M0 || dtype == NNREF_MXINT8 ||
           (nnref_dtype_is_float(dtype) && nnref_dtype_bits(dtype) < 8);
}

/* NNREF_NO_TYPE if no operator that nnref has takes the type. */
static nnref_dtype dtype_of(const nnref_tosa_tensor *tensor)
{
    nnref_dtype value_t = nnref_tosa_dtype(tensor->type);

    if (!has_scales(tensor))
        return is_part_of_blocks(value_t) ? NNREF_NO_TYPE : value_t;
    for (int i = 1; nnref_dtype_name((nnref_dtype)i); i++) {
        nnref_blocks blocks = nnref_dtype_blocks((nnref_dtype)i);
        if (blocks.size && blocks.size == tensor->block_shape && blocks.value_type == value_t &&
            blocks.scale_type == nnref_tosa_dtype(tensor->scale_type))
            return (nnref_dtype)i;
    }
    return NNREF_NO_TYPE;
}

static const char *feature_of(const nnref_tosa_builder *b, const nnref_tosa_tensor *tensor)
{
    const char *name = nnref_tosa_enum_name(NNREF_TOSA_ENUM_DTYPE, tensor->type);
    const char *scale_name = nnref_tosa_spec_name(NNREF_TOSA_ENUM_DTYPE, tensor->scale_type);

    if (!name)
        return nnref_flat_note(b->document, "type number %" PRId64, tensor->type);
    if (dtype_of(tensor))
        return NULL;
    if (!has_scales(tensor))
        return nnref_flat_note(b->document, "type %s outside a block-scaled tensor", name);
    return nnref_flat_note(b->document, "blocks of %" PRId64 " %s values with %s scales", tensor->block_shape, name,
                           scale_name);
}

static bool describe_tensor(const nnref_tosa_builder *b, const nnref_tosa_tensor *tensor, nnref_tosa_symbol *symbol)
{
    nnref_dtype dtype = dtype_of(tensor);

    if (tensor->shape.count > NNREF_MAX_RANK)
        return nnref_loader_limit(b->document->loader, b->document->file->path, "\"%s\" has rank %zu; the limit is %d",
                                  tensor->name, tensor->shape.count, NNREF_MAX_RANK);
    if (!tensor->type)
        return nnref_tosa_refuse(b, "\"%s\" has no type", tensor->name);
    symbol->tensor =
        (nnref_tensor){tensor->name, dtype ? dtype : NNREF_TOSA_FOREIGN_TYPE,
                       tensor->is_unranked ? NNREF_UNKNOWN : (int32_t)tensor->shape.count, tensor->shape.items};
    symbol->feature = feature_of(b, tensor);
    if (tensor->variable)
        symbol->variable = *tensor->variable_name ? tensor->variable_name : tensor->name;
    symbol->data = tensor->data;
    symbol->scale_data = tensor->scale_data;
    return find_data(b, tensor, (uint64_t)tensor->offset, (uint64_t)tensor->size, &symbol->data) &&
           find_data(b, tensor, (uint64_t)tensor->scale_offset, (uint64_t)tensor->scale_size, &symbol->scale_data);
}

static bool add_symbol(const nnref_tosa_builder *b, const nnref_tosa_symbol *symbol)
{
    const char *name = symbol->tensor.name;

    if (nnref_table_find(&b->scope->symbols, name))
        return nnref_tosa_refuse(b, "\"%s\" is declared twice", name);
    return nnref_flat_spend(b->document, sizeof *symbol) &&
           nnref_table_add(&b->document->scratch, &b->scope->symbols, name, symbol, sizeof *symbol);
}

static void mark_symbols(const nnref_tosa_builder *b, const nnref_tosa_block *block)
{
    const nnref_tosa_operator *operators = block->operators.items;
    const char *const *inputs = block->inputs.items;

    for (size_t i = 0; b->scope == b->entry && i < block->inputs.count; i++) {
        nnref_tosa_symbol *symbol = nnref_tosa_find_symbol(b, inputs[i]);
        if (symbol)
            symbol->is_input = true;
    }
    for (size_t i = 0; i < block->operators.count; i++) {
        nnref_tosa_symbol *symbol = nnref_tosa_constant_of(b, &operators[i]);
        if (symbol)
            symbol->is_constant = true;
    }
}

nnref_tosa_symbol *nnref_tosa_constant_of(const nnref_tosa_builder *b, const nnref_tosa_operator *op)
{
    if ((op->op != NNREF_TOSA_OP_CONST && op->op != NNREF_TOSA_OP_CONST_SHAPE) || op->outputs.count != 1)
        return NULL;
    return nnref_table_find(&b->scope->symbols, *(const char *const *)op->outputs.items);
}

static bool unpack_if_any(const nnref_tosa_builder *b, const nnref_tosa_symbol *symbol, nnref_tensor *tensor)
{
    if (!symbol->data.count || symbol->feature)
        return true;
    if (nnref_tensor_count(tensor) < 0)
        return nnref_tosa_refuse(b, "\"%s\" has data, but no definite shape", symbol->tensor.name);
    return nnref_tosa_unpack_symbol(b, symbol, tensor);
}

/* Every block repeats the variables; the first mention declares one. */
static bool add_variable(nnref_tosa_builder *b, const nnref_tosa_symbol *symbol)
{
    nnref_tensor variable = symbol->tensor;

    if (!nnref_names_add(&b->variables, &b->document->scratch, symbol->variable, 0))
        return true;
    variable.name = symbol->variable;
    return unpack_if_any(b, symbol, &variable) && nnref_flat_spend(b->document, variable.bytes) &&
           nnref_tosa_check(b, nnref_graph_add_variable(b->graph, &variable));
}

/* Only a constant's `data` counts: other tensors can carry stale copies. */
static bool declare(nnref_tosa_builder *b, const nnref_tosa_symbol *symbol)
{
    nnref_tensor tensor = symbol->tensor;

    if (symbol->is_input && symbol->is_constant && !unpack_if_any(b, symbol, &tensor))
        return false;
    if (!nnref_tosa_check(b, nnref_block_add_tensor(b->scope->block, &tensor)))
        return false;
    return !symbol->variable ||
           (add_variable(b, symbol) &&
            nnref_tosa_check(b, nnref_block_bind_variable(b->scope->block, tensor.name, symbol->variable)));
}

bool nnref_tosa_add_tensors(nnref_tosa_builder *b)
{
    const nnref_tosa_block *block = b->scope->decoded;
    const nnref_tosa_tensor *tensors = block->tensors.items;
    const nnref_tosa_shape *shapes = block->shapes.items;

    for (size_t i = 0; i < block->tensors.count; i++) {
        nnref_tosa_symbol symbol = {0};
        if (!describe_tensor(b, &tensors[i], &symbol) || !add_symbol(b, &symbol))
            return false;
    }
    for (size_t i = 0; i < block->shapes.count; i++)
        if (!add_symbol(b, &(nnref_tosa_symbol){{shapes[i].name, NNREF_SHAPE, 1, &shapes[i].rank}, shapes[i].data}))
            return false;
    mark_symbols(b, block);
    for (size_t i = 0; i < b->scope->symbols.count; i++)
        if (!declare(b, b->scope->symbols.items[i]))
            return false;
    return true;
}
