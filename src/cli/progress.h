/* Long runs: the progress line, and signals that must wait until unfinished files are gone. */
#ifndef NNREF_CLI_PROGRESS_H
#define NNREF_CLI_PROGRESS_H

#include <nnref/context.h>

/* Starts the clock, and makes calls with this context show their progress and stop at a held signal. */
void cli_watch(nnref_context *context);
/* Draws the line if standard error is a terminal and the program has run for a while. One thread at a time. */
void cli_show_progress(double done, double total);
void cli_clear_progress(void);

/* From now on, a signal that would end the program only cancels its work. */
void cli_hold_signals(void);
bool cli_interrupted(void);
/* Ends the program by the signal that was held, if any: that is how a shell knows to stop its loop. */
void cli_release_signals(void);

#endif
