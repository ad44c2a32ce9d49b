/* The geometry that every layout operator reduces to. */
#ifndef NNREF_CORE_BOX_H
#define NNREF_CORE_BOX_H

#include <nnref/tensor.h>

/* A box of elements, at `offset` and with these strides in the source and in the destination. */
typedef struct nnref_box {
    int32_t rank;
    int64_t size[2 * NNREF_MAX_RANK];
    struct {
        int64_t offset, stride[2 * NNREF_MAX_RANK];
    } from, to;
} nnref_box;

#endif
