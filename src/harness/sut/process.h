/* The implementation's process. It answers by exiting or, to stay for the next case, on descriptor 3. */
#ifndef NNREF_CLI_SUT_PROCESS_H
#define NNREF_CLI_SUT_PROCESS_H

#include <sys/types.h>

#include "harness/text.h"

enum { SUT_CHANNEL = 3 };

/* All zeros is no process. */
typedef struct sut_process {
    pid_t id;
    int channel, log;
    char tail[1024]; /* the end of what it printed for this case */
    size_t n_tail;
} sut_process;

typedef enum sut_ending { SUT_ANSWERED, SUT_SIGNALLED, SUT_TIMED_OUT, SUT_INTERRUPTED, SUT_NOT_STARTED } sut_ending;

typedef struct sut_reply {
    sut_ending ending;
    int number; /* the answer, the signal, or errno */
} sut_reply;

/* Tells a waiting process that the next case is ready, or else starts `words`; and waits for the answer. */
sut_reply sut_process_ask(sut_process *p, const cli_list *words, double seconds);
/* The last line that it printed for this case; may be empty. */
const char *sut_process_last_line(const sut_process *p, nnref_arena *arena);
/* Gives a waiting process a moment to leave, then kills its group. */
void sut_process_stop(sut_process *p);

#endif
