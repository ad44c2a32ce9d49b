/* Reducing failures, and writing cases that replay them. */
#include <string.h>

#include "harness/sut/station.h"

/* Each trial of a hang may take the whole timeout. */
enum { MOST_TRIALS_OF_A_HANG = 20 };

typedef struct reduction {
    harness_session *session; /* of the whole run */
    harness_station *station;
    harness_group *group;
    const char *folder;
    harness_test original;
} reduction;

/* Closes a test and its session. A lack of memory there would change the result, so it fails the whole run. */
static void close_trial(const reduction *r, harness_session *session, harness_test *test)
{
    if (session && harness_failed(session) && session->status == NNREF_NO_MEMORY)
        r->session->arena.failed = true;
    if (test->result && nnref_result_status(test->result) == NNREF_NO_MEMORY)
        r->session->arena.failed = true;
    harness_test_close(test);
    harness_close(session);
}

static bool fails_alike(void *user, const nnref_sample *candidate)
{
    const reduction *r = user;
    const nnref_case *first = r->original.a_case;
    harness_test test = {0};

    if (harness_interrupted(r->session))
        return false;
    harness_session *session = harness_need(r->session, harness_open(r->session));
    nnref_case *a_case =
        session ? harness_case_of_call(session, first->name, candidate->call, first->expect, first) : NULL;
    if (a_case) {
        a_case->n_criteria = a_case->n_criteria ? 1 : 0; /* the file that is written has room for one */
        if (harness_test_open(&test, session, a_case))
            harness_ask(r->station, &test);
    }
    bool alike = test.cause && strcmp(test.cause, r->group->cause) == 0 && strcmp(test.detail, r->group->detail) == 0;
    close_trial(r, session, &test);
    return alike;
}

/* All three parts are nnref's own words, and together they are unique. */
static const char *name_of(nnref_arena *arena, const harness_group *group)
{
    char *name = (char *)nnref_arena_printf(arena, "%s-%s%s%s", group->op, group->cause, *group->detail ? "-" : "",
                                            group->detail);

    for (char *c = strchr(name, ' '); c; c = strchr(c, ' '))
        *c = '-';
    return name;
}

static void write_case(const reduction *r, nnref_sample sample)
{
    nnref_arena *arena = &r->session->arena;

    sample.name = name_of(arena, r->group);
    sample.description = nnref_arena_printf(arena, "fails with the cause %s", r->group->cause);
    sample.level = r->original.level;
    sample.tosa_version = r->original.tosa_version;
    sample.criterion = harness_tolerance(&r->original);
    nnref_batch_add_sample(r->session->batch, sample.name, &sample, NNREF_CASE_YAML_INLINE, NULL);
    r->group->shrunk = harness_path(arena, r->folder, nnref_arena_printf(arena, "%s/case.yaml", sample.name));
    r->group->shrunk_size = harness_count_elements(sample.call->inputs, sample.call->n_inputs);
}

static const nnref_case *find_case(const nnref_cases *cases, const harness_group *group)
{
    const nnref_case *a_case = NULL;

    for (size_t i = 0; (a_case = nnref_cases_at(cases, i)); i++) {
        nnref_place place = nnref_case_place(a_case, NULL);
        if (place.line == group->place.line && place.column == group->place.column &&
            strcmp(a_case->name, group->name) == 0)
            return a_case;
    }
    return NULL;
}

/* Fails in `own`, a session for this group alone. */
static bool shrink_group(reduction *r, harness_session *own)
{
    nnref_shrinking how = {sizeof how, fails_alike, r, strcmp(r->group->cause, "timeout") ? 0 : MOST_TRIALS_OF_A_HANG};
    nnref_sample *shrunk = NULL;
    nnref_call call;

    own->arena.failed |= nnref_cases_load(own->options.context, r->group->path, &own->cases, NULL) == NNREF_NO_MEMORY;
    const nnref_case *a_case = find_case(own->cases, r->group);
    if (!a_case)
        return harness_fail(own, "its file has changed");
    /* A default that is spelt out would only lengthen the result. */
    if (!harness_test_open(&r->original, own, a_case) || !harness_make_call(&r->original, false, &call))
        return false;
    if (!fails_alike(r, &(nnref_sample){.call = &call}))
        return harness_fail(own, "it did not fail in the same way again, as one operator");
    nnref_status status = nnref_shrink(r->original.context, &call, &how, &shrunk);
    if (status == NNREF_OK)
        write_case(r, *shrunk);
    nnref_sample_free(shrunk);
    return harness_require_ok(own, status, nnref_status_name(status));
}

void harness_shrink(harness_session *session, harness_station *station, const nnref_table *groups, const char *folder)
{
    if (!harness_open_batch(session, folder))
        return;
    for (size_t i = 0; i < groups->count && !harness_interrupted(session); i++) {
        reduction r = {.session = session, .station = station, .group = groups->items[i], .folder = folder};
        harness_session *own = harness_need(session, harness_open(session));
        harness_show_progress(session, (double)i, (double)groups->count);
        if (own && !shrink_group(&r, own) && harness_failed(own))
            r.group->not_shrunk = nnref_arena_text(&session->arena, own->message);
        close_trial(&r, own, &r.original);
    }
    if (harness_commit_batch(session))
        return;
    for (size_t i = 0; i < groups->count; i++)
        ((harness_group *)groups->items[i])->shrunk = NULL;
}
