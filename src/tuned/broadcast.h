/* Reading an operand as if it had the output's shape. */
#ifndef NNREF_TUNED_BROADCAST_H
#define NNREF_TUNED_BROADCAST_H

#include "tuned/drivers.h"

/* The output's axes, innermost first, with neighbours joined if the operand has both or neither. */
typedef struct nnref_broadcast {
    const nnref_view *view;
    int rank;
    int64_t size[NNREF_MAX_RANK], stride[NNREF_MAX_RANK];
} nnref_broadcast;

void nnref_broadcast_begin(nnref_broadcast *b, const nnref_view *operand, const nnref_view *output);
/* The operand's elements for `count` outputs from `first` on: in place if they are dense there, else in the buffer. */
const char *nnref_broadcast_read(const nnref_broadcast *b, int64_t first, int64_t count, char *buffer);

/* Whether each run of `length` outputs has the same elements: one, or a short innermost row. */
static inline bool nnref_broadcast_repeats(const nnref_broadcast *b, int64_t length)
{
    return b->view->count == 1 || (b->stride[0] && b->size[0] == b->view->count && length % b->size[0] == 0);
}

#endif
