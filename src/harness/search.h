/* Finding cases, and choosing among them. */
#ifndef NNREF_HARNESS_SEARCH_H
#define NNREF_HARNESS_SEARCH_H

#include "harness/session.h"

/* A file or test folder to load. */
typedef struct harness_source {
    const char *path;
    const char *problem; /* NULL, or why it cannot be searched */
    bool named;          /* by the user, and not found by a search */
} harness_source;

/* Searches files and folders, in the order given and then by name. Returns the number of sources. */
size_t harness_find_sources(nnref_arena *arena, const harness_list *paths, harness_source **sources);
/* What to load for one file: the file, its folder, or NULL if it holds no case of its own. */
const char *harness_source_of(nnref_arena *arena, const char *file, bool named);
/* Suites keep their target profiles beside their cases. A search passes over those that do not load as cases. */
bool harness_is_profile(const char *path);

/* Whether the options' case name and shard allow a case of a source. */
bool harness_is_chosen(const harness_options *options, const char *source, const nnref_case *a_case);
/* False if the shard has none of a source's cases, which spares loading it. */
bool harness_shard_has_source(const harness_options *options, const char *source);
/* The only case of a file that the options allow. */
const nnref_case *harness_load_one_case(harness_session *session, const char *path);

#endif
