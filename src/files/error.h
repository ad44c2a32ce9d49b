/* Writing an nnref_error. */
#ifndef NNREF_FILES_ERROR_H
#define NNREF_FILES_ERROR_H

#include <nnref/formats.h>

#include "base/arena.h"

/* Writes "PATH:LINE:COLUMN: message" as one line without control characters. `error` and `path` may be NULL. */
void nnref_error_vset(nnref_error *error, const char *path, nnref_place place, const char *format, va_list values)
    NNREF_PRINTF(4, 0);
/* The same without a place. Returns `status`. */
nnref_status nnref_error_set(nnref_error *error, nnref_status status, const char *path, const char *format, ...)
    NNREF_PRINTF(4, 5);

/* The greatest length up to `most` at which `text` can be cut without splitting a UTF-8 character. */
size_t nnref_clip_length(const char *text, size_t most);

#endif
