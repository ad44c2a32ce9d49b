#include "core/array.h"

#include "base/resources.h"

enum { DATA_ALIGNMENT = 64 };

/* malloc gives large blocks back to the system, and then each page of the next one costs a fault. So a few are kept.
 * A huge one must fit closely, and is never held beside a new block, so it adds little to the peak. */
enum { SMALLEST_SPARE = 32 << 10, HUGE_SPARE = 64 << 20, MOST_WASTE = 4 };

void nnref_spares_free(nnref_spares *spares, const nnref_allocator *allocator)
{
    while (spares->count)
        nnref_release(allocator, spares->blocks[--spares->count]);
}

static nnref_array *take_spare(nnref_spares *spares, size_t index)
{
    nnref_array *array = spares->blocks[index];

    spares->blocks[index] = spares->blocks[--spares->count];
    return array;
}

static bool fits(size_t capacity, size_t bytes)
{
    return capacity >= bytes && (capacity > HUGE_SPARE ? capacity - capacity / 8 : capacity / MOST_WASTE) <= bytes;
}

/* The best fit. Failing that, the spares that are too small or huge make way for a new block. */
static nnref_array *find_spare(nnref_job *job, size_t bytes)
{
    nnref_spares *spares = &job->spares;
    size_t best = spares->count;
    double held = (double)job->memory + (double)bytes;

    for (size_t i = 0; i < spares->count; i++) {
        size_t capacity = spares->blocks[i]->capacity;
        held += (double)capacity;
        if (fits(capacity, bytes) && (best == spares->count || capacity <= spares->blocks[best]->capacity))
            best = i;
    }
    if (best < spares->count)
        return take_spare(spares, best);
    for (size_t i = spares->count; i-- > 0;)
        if (spares->blocks[i]->capacity < bytes || spares->blocks[i]->capacity > HUGE_SPARE ||
            held > (double)job->max_memory)
            nnref_release(&job->context->allocator, take_spare(spares, i));
    return NULL;
}

static nnref_array *new_block(nnref_job *job, size_t bytes)
{
    nnref_array *array = bytes >= SMALLEST_SPARE ? find_spare(job, bytes) : NULL;

    if (array)
        return array;
    array = nnref_allocate(&job->context->allocator, bytes);
    nnref_ask_for_pages(array, bytes);
    if (array)
        array->capacity = bytes;
    return array;
}

static void release_block(nnref_job *job, nnref_array *array)
{
    nnref_spares *spares = &job->spares;

    if (array->capacity >= SMALLEST_SPARE && spares->count < NNREF_COUNT(spares->blocks))
        spares->blocks[spares->count++] = array;
    else
        nnref_release(&job->context->allocator, array);
}

static nnref_array *allocate(nnref_job *job, const nnref_view *view, double data_bytes)
{
    size_t head = sizeof(nnref_array) + (size_t)view->rank * sizeof(int64_t);

    if (nnref_job_afford(job, 0, data_bytes))
        return NULL;
    nnref_array *array = NULL;
    if (data_bytes < (double)(PTRDIFF_MAX / 2))
        array = new_block(job, head + DATA_ALIGNMENT + (size_t)data_bytes);
    if (!array) {
        nnref_job_fail(job, NNREF_NO_MEMORY, "out of memory for %.0f bytes", data_bytes);
        return NULL;
    }
    *array =
        (nnref_array){*view, view->dtype, .references = 1, .bytes = (int64_t)data_bytes, .capacity = array->capacity};
    for (int32_t i = 0; i < view->rank; i++)
        array->shape[i] = view->shape[i];
    char *data = (char *)array + head;
    array->view.shape = array->shape;
    array->view.data = data + (-(uintptr_t)data % DATA_ALIGNMENT);
    job->memory += array->bytes;
    job->peak_memory = nnref_max(job->peak_memory, job->memory);
    return array;
}

nnref_array *nnref_array_new(nnref_job *job, const nnref_view *like)
{
    return allocate(job, like, (double)like->count * nnref_dtypes[like->dtype].size);
}

nnref_array *nnref_array_copy(nnref_job *job, const nnref_view *view)
{
    nnref_array *array = nnref_array_new(job, view);

    if (array && view->count)
        memcpy(array->view.data, view->data, nnref_view_bytes(view));
    return array;
}

nnref_array *nnref_array_share(nnref_job *job, const nnref_view *view, nnref_array *owner)
{
    nnref_array *array = allocate(job, view, 0);

    if (array && view->count) {
        array->view.data = view->data;
        array->owner = nnref_array_hold(owner && owner->owner ? owner->owner : owner);
    }
    return array;
}

void nnref_array_adopt(nnref_array *array, nnref_array *source)
{
    array->view.data = source->view.data;
    array->owner = nnref_array_hold(source->owner ? source->owner : source);
}

/* One that is alone in sharing all of another's data gives way to that one. */
nnref_array *nnref_array_detach(nnref_job *job, nnref_array *array)
{
    nnref_array *owner = array->owner;

    if (array->references == 1 && owner && owner->references == 1 && owner->bytes &&
        owner->view.dtype == array->view.dtype && owner->view.rank == array->view.rank &&
        owner->view.count == array->view.count) {
        memcpy(owner->shape, array->shape, (size_t)array->view.rank * sizeof *array->shape);
        owner->declared = array->declared;
        array->owner = NULL;
        nnref_array_drop(job, array);
        return owner;
    }
    if (array->references > 1 || array->bytes == 0) {
        nnref_array *copy = nnref_array_copy(job, &array->view);
        if (copy)
            copy->declared = array->declared;
        nnref_array_drop(job, array);
        array = copy;
    }
    return array;
}

nnref_array *nnref_array_hold(nnref_array *array)
{
    if (array)
        array->references++;
    return array;
}

void nnref_array_drop(nnref_job *job, nnref_array *array)
{
    while (array && --array->references == 0) {
        nnref_array *owner = array->owner;
        job->memory -= array->bytes;
        release_block(job, array);
        array = owner;
    }
}

void nnref_arrays_drop(nnref_job *job, nnref_array **arrays, size_t count)
{
    for (size_t i = 0; arrays && i < count; i++) {
        if (!arrays[i])
            continue;
        nnref_array_drop(job, arrays[i]);
        arrays[i] = NULL;
    }
}

void *nnref_temporary(nnref_job *job, int64_t count, size_t size)
{
    nnref_array *array = allocate(job, &(nnref_view){0}, (double)count * (double)size);

    if (!array)
        return NULL;
    array->owner = job->temporaries;
    job->temporaries = array;
    return array->view.data;
}

nnref_view nnref_temporary_like(nnref_job *job, const nnref_view *like, nnref_dtype dtype)
{
    nnref_view view = *like;

    view.dtype = dtype;
    view.data = nnref_temporary(job, like->count, nnref_dtypes[dtype].size);
    return view;
}

void nnref_drop_temporaries(nnref_job *job)
{
    nnref_array_drop(job, job->temporaries);
    job->temporaries = NULL;
}

void nnref_job_tidy(nnref_job *job)
{
    nnref_drop_temporaries(job);
    nnref_arena_reset(&job->scratch);
}
