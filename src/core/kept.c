#include "core/kept.h"

/* Smaller sources are quicker to derive from than to look up, and a batch of them could be very long. */
enum { SMALLEST_SOURCE = 256, ALIGNMENT = 64 };

/* They form a ring. The key follows the struct, and then come the data. */
typedef struct nnref_derived {
    struct nnref_derived *next;
    const void *source;
    size_t source_bytes, key_size;
    int64_t bytes;
    char *data;
} derived;

static bool is_constant(const nnref_kept *kept, const nnref_view *source)
{
    uintptr_t begin = (uintptr_t)source->data, end = begin + nnref_view_bytes(source);

    for (size_t i = 0; i < kept->n_constants; i++) {
        uintptr_t first = (uintptr_t)kept->constants[i].data;
        if (begin >= first && end <= first + nnref_view_bytes(&kept->constants[i]))
            return true;
    }
    return false;
}

/* A kernel asks in the same order in every run, so the search starts after the last answer. */
static derived *find(const nnref_kept *kept, const derived *wanted, const void *key)
{
    derived *d = kept->latest;

    while (d) {
        d = d->next;
        if (d->source == wanted->source && d->source_bytes == wanted->source_bytes && d->bytes == wanted->bytes &&
            d->key_size == wanted->key_size && memcmp(d + 1, key, d->key_size) == 0)
            return d;
        if (d == kept->latest)
            break;
    }
    return NULL;
}

const char *nnref_derive_once(const nnref_args *x, const nnref_view *source, const void *key, size_t key_size,
                              int64_t bytes, nnref_derive_fn *derive, const void *plan)
{
    nnref_kept *kept = x->job->kept;
    const nnref_allocator *allocator = &x->job->context->allocator;
    derived wanted = {
        .source = source->data, .source_bytes = nnref_view_bytes(source), .key_size = key_size, .bytes = bytes};

    if (!kept || wanted.source_bytes < SMALLEST_SOURCE || !is_constant(kept, source))
        return NULL;
    derived *d = find(kept, &wanted, key);
    if (d) {
        kept->latest = d;
        return d->data;
    }
    size_t head = sizeof *d + key_size;
    d = (double)bytes <= *kept->room ? nnref_allocate(allocator, head + ALIGNMENT + (size_t)bytes) : NULL;
    if (!d)
        return NULL;
    *d = wanted;
    memcpy(d + 1, key, key_size);
    d->data = (char *)d + head + (-((uintptr_t)d + head) % ALIGNMENT);
    if (!derive(x, plan, d->data) || nnref_job_status(x->job)) {
        nnref_release(allocator, d);
        return NULL;
    }
    *kept->room -= (double)bytes;
    d->next = kept->latest ? kept->latest->next : d;
    if (kept->latest)
        kept->latest->next = d;
    kept->latest = d;
    return d->data;
}

void nnref_kept_free(nnref_kept *kept, const nnref_allocator *allocator)
{
    derived *last = kept->latest, *d = last ? last->next : NULL;

    while (d) {
        derived *next = d == last ? NULL : d->next;
        *kept->room += (double)d->bytes;
        nnref_release(allocator, d);
        d = next;
    }
    kept->latest = NULL;
}
