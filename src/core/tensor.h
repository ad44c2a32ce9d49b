/* Checking and copying the tensors that callers describe. */
#ifndef NNREF_CORE_TENSOR_H
#define NNREF_CORE_TENSOR_H

#include "base/table.h"
#include "core/number.h"

/* Why the description cannot be used (a bad type or rank, a short buffer), or NULL. Sizes are the validator's job. */
const char *nnref_tensor_flaw(const nnref_tensor *tensor);
/* Copies the name, shape and dimension names; the data stays borrowed. */
nnref_tensor nnref_tensor_clone(nnref_arena *arena, const nnref_tensor *tensor);
/* The same for attributes and their values. */
const nnref_attr *nnref_attrs_clone(nnref_arena *arena, const nnref_attr *attrs, size_t count);

bool nnref_same_shape(const nnref_tensor *a, const nnref_tensor *b);

/* The same memory, with each float as the unsigned integer that is its code. */
nnref_view nnref_codes_of(const nnref_view *view);
/* The first element whose bytes hold no value of the type, such as 8 in an int4; -1 if there is none. */
int64_t nnref_find_stray(const nnref_view *view);

/* Copies the elements of one float tensor into another, rounding them. Blocks get the scales that they call for. */
void nnref_convert(const nnref_view *from, const nnref_view *to);

/* "[1, 2, 3]". A long list is cut short. */
const char *nnref_ints_text(nnref_arena *arena, const int64_t *values, size_t count);
/* The coordinates of an element, as nnref_ints_text() writes them. */
const char *nnref_index_text(nnref_arena *arena, const nnref_view *view, int64_t index);

#endif
