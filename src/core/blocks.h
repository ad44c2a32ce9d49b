/* Block-scaled tensors. Each element is a cell of two bytes, with the code of its value and that of its block's scale.
 * So it can be read or moved like any other element, and only writing needs the whole block. */
#ifndef NNREF_CORE_BLOCKS_H
#define NNREF_CORE_BLOCKS_H

#include "core/number.h"

enum { NNREF_BLOCK_SIZE = 32 };

static inline uint32_t nnref_cell_at(const nnref_view *view, int64_t index)
{
    return (uint32_t)nnref_load_bits(view->data, sizeof(uint16_t), index);
}

static inline void nnref_set_cell(const nnref_view *view, int64_t index, uint32_t cell)
{
    nnref_store_bits(view->data, sizeof(uint16_t), index, cell);
}

/* Only an illegal tensor ends inside a block. */
static inline int64_t nnref_block_length(const nnref_view *view, int64_t first)
{
    return nnref_min(NNREF_BLOCK_SIZE, view->count - first);
}

/* An element's value, without its scale. */
double nnref_unscaled_at(const nnref_view *view, int64_t index);
/* The scale of an element's block. In a tensor of plain floats, the one that it would have in `dtype`. */
double nnref_block_scale_at(const nnref_view *view, nnref_dtype dtype, int64_t index);

/* Stores the numbers of the block that starts at element `first`, under the scale that they call for. */
void nnref_store_block(const nnref_view *view, int64_t first, const double *numbers);
/* The same for the numbers that another tensor has there. It may be this one, after nnref_store() has given each
 * element a scale of its own. */
void nnref_quantize_block(const nnref_view *from, const nnref_view *to, int64_t first);

/* The first cell that holds no value of the type, or another scale than its block's first; -1 if there is none. */
int64_t nnref_find_stray_cell(const nnref_view *view);

#endif
