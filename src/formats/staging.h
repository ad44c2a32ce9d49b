/* The folder .nnref-XXXXXX in which a batch writes its files. Its maker holds a lock in it, so one whose lock is free
 * was left by a process that was killed. */
#ifndef NNREF_FORMATS_STAGING_H
#define NNREF_FORMATS_STAGING_H

#include <stdbool.h>

typedef struct nnref_staging {
    const char *path;            /* NULL until it exists */
    int folder, lock, old_files; /* descriptors, or -1 */
} nnref_staging;

#define NNREF_STAGING_NAME ".nnref-XXXXXX"
#define NNREF_NO_STAGING ((nnref_staging){NULL, -1, -1, -1})

/* `path` ends with NNREF_STAGING_NAME, and is filled in and kept. False with errno set. */
bool nnref_staging_make(nnref_staging *staging, char *path);
/* The folder for the files that are replaced, which most batches never need. -1 with errno set. */
int nnref_staging_old_files(nnref_staging *staging);
/* Closes it, and removes it if it holds no file of the batch. */
void nnref_staging_remove(nnref_staging *staging);
/* Removes the abandoned ones in a folder. An old file whose replacement never arrived is put back. */
void nnref_staging_sweep(int folder);

#endif
