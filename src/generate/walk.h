/* Changes to a draft are numbered by walking through all of them. The walk makes the one that it is asked for. */
#ifndef NNREF_GENERATE_WALK_H
#define NNREF_GENERATE_WALK_H

#include "generate/draft.h"

typedef struct nnref_walk {
    nnref_draft *d;
    size_t left; /* changes before the wanted one */
    bool made;
    bool on_data; /* only a run can tell whether the change broke a rule */
} nnref_walk;

/* Whether the wanted change is among the next `count`; if so, `left` says which. */
static inline bool nnref_among(nnref_walk *w, size_t count)
{
    if (w->made)
        return false;
    w->made = w->left < count;
    w->left -= w->made ? 0 : count;
    return w->made;
}

#endif
