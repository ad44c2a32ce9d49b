/* The values of tensors during a run: counted references, and counted against the limit on memory. */
#ifndef NNREF_CORE_ARRAY_H
#define NNREF_CORE_ARRAY_H

#include "core/job.h"
#include "core/number.h"

typedef struct nnref_array {
    nnref_view view;
    nnref_dtype declared;      /* differs from the view's type where a precise run holds fp64 */
    struct nnref_array *owner; /* of the data, if another array; for a temporary, the one before it */
    size_t references;
    int64_t bytes;   /* of data in this allocation */
    size_t capacity; /* of the whole allocation */
    int64_t shape[];
} nnref_array;

/* Each of these gives one reference, or NULL with the job failed. */

/* Has the type and shape of `like`, and unset elements. */
nnref_array *nnref_array_new(nnref_job *job, const nnref_view *like);
nnref_array *nnref_array_copy(nnref_job *job, const nnref_view *view);
/* Shares the view's data, which lies in `owner` or, if that is NULL, outlives the job. */
nnref_array *nnref_array_share(nnref_job *job, const nnref_view *view, nnref_array *owner);
/* Gives up a reference, for one allocation that outlives the job and is freed by nnref_release(). */
nnref_array *nnref_array_detach(nnref_job *job, nnref_array *array);

/* Gives an array that shares no data yet that of another, which has as many elements of its type. */
void nnref_array_adopt(nnref_array *array, nnref_array *source);

/* These accept NULL. The last leaves NULL in place of each reference. */
nnref_array *nnref_array_hold(nnref_array *array);
void nnref_array_drop(nnref_job *job, nnref_array *array);
void nnref_arrays_drop(nnref_job *job, nnref_array **arrays, size_t count);

void nnref_spares_free(nnref_spares *spares, const nnref_allocator *allocator);

/* Unset memory for a kernel, 64-byte aligned, until nnref_job_tidy(). NULL with the job failed. */
void *nnref_temporary(nnref_job *job, int64_t count, size_t size);
/* A temporary tensor with the shape of `like`. Its data is NULL on failure. */
nnref_view nnref_temporary_like(nnref_job *job, const nnref_view *like, nnref_dtype dtype);
void nnref_drop_temporaries(nnref_job *job);
/* Frees the temporaries and the scratch arena's contents. */
void nnref_job_tidy(nnref_job *job);

#endif
