/* A block-scaled tensor as files have it, in the layout of Arm's tools: its values, packed without gaps, and apart from
 * them its scales. */
#ifndef NNREF_FORMATS_TENSORS_BLOCKS_H
#define NNREF_FORMATS_TENSORS_BLOCKS_H

#include "files/loader.h"

typedef struct nnref_block_parts {
    nnref_tensor values, scales;
} nnref_block_parts;

static inline bool nnref_has_blocks(const nnref_tensor *tensor)
{
    return nnref_dtype_blocks(tensor->dtype).size > 0;
}

/* The types and shapes of the parts of a tensor whose sizes are all known, without data. One that is illegal, since its
 * last axis does not hold whole blocks, has a flat list of scales. */
nnref_block_parts nnref_block_parts_like(nnref_arena *arena, const nnref_tensor *tensor);
/* The same with data, unless the arena has failed. */
nnref_block_parts nnref_block_parts_of(nnref_arena *arena, const nnref_tensor *tensor);
/* Gives a tensor of known type and shape the data of its parts. */
bool nnref_join_parts(nnref_loader *loader, const char *path, nnref_place place, const nnref_block_parts *parts,
                      nnref_tensor *tensor);

/* NAME_scale.npy for NAME.npy, and FILE#NAME_scale for a member of an archive. */
const char *nnref_scales_path(nnref_arena *arena, const char *path, bool is_member);
/* The values as their file has them: if they are narrower than a byte, as bytes, with a shorter last axis. The first
 * gives only the type and shape. */
nnref_tensor nnref_packed_like(nnref_arena *arena, const nnref_tensor *values);
nnref_tensor nnref_packed_values(nnref_arena *arena, const nnref_tensor *values);
/* Makes a tensor, whose type is set, from what its two files hold. The values may be packed or not. */
bool nnref_join_files(nnref_loader *loader, const char *path, nnref_block_parts parts, nnref_tensor *tensor);

#endif
