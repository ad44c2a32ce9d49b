/* Threads that load sources and test their cases, while the calling thread hears of them in order. */
#ifndef NNREF_HARNESS_WORKERS_H
#define NNREF_HARNESS_WORKERS_H

#include "harness/sut/sut.h"

typedef struct harness_listener {
    /* On any thread, while the case is loaded: makes an item of a test, or gives NULL if memory is short. The test of
     * an unreadable source has no case. */
    void *(*on_test)(void *user, const char *source, harness_test *test);
    /* On the calling thread, for each source in turn: takes over the items. One is NULL if its test did not finish. */
    void (*on_source)(void *user, const char *source, void **items, size_t count);
    void *user;
} harness_listener;

/* Tests every case under the paths, on `sut` or, if that is NULL, on nnref itself. The listener must leave the session
 * alone. */
bool harness_test_paths(harness_session *session, const harness_list *paths, harness_sut *sut,
                        const harness_listener *listener);

#endif
