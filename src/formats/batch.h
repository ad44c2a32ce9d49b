/* What the writers of a batch's files need from it. */
#ifndef NNREF_FORMATS_BATCH_H
#define NNREF_FORMATS_BATCH_H

#include <nnref/formats.h>
#include <stdio.h>

#include "base/arena.h"

/* Room for any result of nnref_escape_file_name(). */
enum { NNREF_FILE_NAME_SIZE = 256 };

typedef struct nnref_bytes {
    const void *at;
    size_t count;
} nnref_bytes;

/* Writes a file's content. A failure shows in ferror(). */
typedef void nnref_write_fn(FILE *stream, const void *content);
nnref_write_fn nnref_write_bytes;

/* Whether files can be added. The batch may be NULL. */
bool nnref_batch_is_open(nnref_batch *batch);
/* Makes a subfolder, which takes the files that follow; NULL goes back to the batch's own. False after a failure. */
bool nnref_batch_enter(nnref_batch *batch, const char *subfolder);
/* Adds a file, unless something has failed. The second takes any path, and does not escape it. */
void nnref_batch_write(nnref_batch *batch, const char *file, nnref_write_fn *write_content, const void *content);
void nnref_batch_write_at(nnref_batch *batch, const char *path, nnref_write_fn *write_content, const void *content);
/* Records a failure, unless there is one already. `file` is a name in the folder, or NULL. Always false. */
bool nnref_batch_fail(nnref_batch *batch, nnref_status status, const char *file, const char *format, ...)
    NNREF_PRINTF(4, 5);
/* The first failure, or NNREF_OK. The batch may be NULL. */
nnref_status nnref_batch_status(const nnref_batch *batch, nnref_error *error);

#endif
