#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise
#include <stdlib.h>
#include <sys/mman.h>

#include "cli/app.h"

enum { HUGE_PAGE = 2 << 20 };

static void *allocate(void *user, size_t bytes)
{
    void *memory;

    (void)user;
    if (bytes < HUGE_PAGE)
        return malloc(bytes);
    if (posix_memalign(&memory, HUGE_PAGE, bytes))
        return NULL;
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

static void release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

void cli_use_huge_pages(nnref_context *context)
{
    nnref_context_set_allocator(context, allocate, release, NULL);
}
