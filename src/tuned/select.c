#include "tuned/select.h"

const nnref_tuned *nnref_tuned_select(const nnref_context *context)
{
    (void)context;
    return NULL;
}
