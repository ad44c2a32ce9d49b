/* The folder through which a case goes to the implementation, and its outputs come back. */
#ifndef NNREF_CLI_SUT_FOLDER_H
#define NNREF_CLI_SUT_FOLDER_H

#include "harness/sut/call.h"

/* Removes what is in a folder and, if `whole`, the folder too. Links are not followed. */
void sut_clear_folder(const char *folder, bool whole);

/* These return NULL, or why they failed. */
const char *sut_write_sample(nnref_arena *arena, const char *folder, const nnref_sample *sample,
                             nnref_case_format format);
const char *sut_write_json(nnref_arena *arena, const char *folder, const nnref_call *call);

#endif
