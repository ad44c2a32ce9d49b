/* Reading folders, and finding the cases in them. */
#ifndef NNREF_CLI_FOLDERS_H
#define NNREF_CLI_FOLDERS_H

#include "harness/text.h"

bool cli_is_folder(const char *path);
bool cli_is_yaml(const char *path);
/* The sorted names in a folder, without "." and "..". False, with errno set, if it cannot be read. */
bool cli_list_folder(nnref_arena *arena, const char *folder, cli_list *names);

/* A file or test folder to load. */
typedef struct cli_source {
    const char *path;
    const char *problem; /* NULL, or why it cannot be searched */
    bool found;          /* by a search, and not named by the user */
} cli_source;

/* Searches files and folders, in the order given and then by name. Returns the number of sources. */
size_t cli_find_sources(nnref_arena *arena, const cli_list *paths, cli_source **sources);

#endif
