#include "core/prepared.h"

#include "core/kept.h"

void *nnref_prepared_memory(const nnref_args *x, double count, size_t size)
{
    enum { ALIGNMENT = 64 };
    double bytes = count * (double)size + ALIGNMENT, *room = x->job->kept->room;
    char *memory = bytes <= *room ? NNREF_NEW(&x->job->scratch, char, (size_t)bytes) : NULL;

    if (!memory)
        return NULL;
    *room -= bytes;
    return memory + (-(uintptr_t)memory % ALIGNMENT);
}
