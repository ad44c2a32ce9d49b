/* Paths and folders. */
#ifndef NNREF_HARNESS_PATHS_H
#define NNREF_HARNESS_PATHS_H

#include "harness/text.h"

/* `file` itself if it is absolute, or if there is no folder. */
const char *harness_path(nnref_arena *arena, const char *folder, const char *file);
const char *harness_name_of(const char *path);
const char *harness_folder_of(nnref_arena *arena, const char *path);
/* The name that a batch gives to a file. */
const char *harness_escape_file(nnref_arena *arena, const char *file);
bool harness_is_folder(const char *path);
/* Adds a file or folder to `seen`. False if it is there already, by whatever path. */
bool harness_first_visit(nnref_arena *arena, nnref_names *seen, const char *path);
bool harness_is_yaml(const char *path);
/* The sorted names in a folder, without "." and "..". False, with errno set, if it cannot be read. */
bool harness_list_folder(nnref_arena *arena, const char *folder, harness_list *names);

#endif
