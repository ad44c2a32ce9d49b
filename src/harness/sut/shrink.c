#include "harness/sut/shrink.h"

#include <nnref/generate.h>
#include <string.h>

#include "harness/search.h"
#include "cli/progress.h"

/* Each trial of a hang may take the whole timeout. */
enum { MOST_TRIALS_OF_A_HANG = 20 };

typedef struct reduction {
    cli_app *app;
    sut_seat *seat;
    sut_group *group;
    cli_subject *original;
    const nnref_criterion *criterion; /* NULL for the operator's own bound */
} reduction;

/* The case's own tolerance goes with it. The criteria of Arm's tests hold only for their data. */
static const nnref_criterion *criterion_of(const cli_subject *subject)
{
    const nnref_case *a_case = subject->a_case;

    if (subject->settings->tolerance)
        return subject->settings->tolerance;
    return a_case->single && a_case->n_criteria && cli_is_yaml(a_case->path) ? a_case->criteria : NULL;
}

static sut_attempt try_graph(const reduction *r, const nnref_call *call, const nnref_graph *graph, cli_subject *subject,
                             nnref_case *a_case)
{
    nnref_arena *arena = &subject->arena;
    nnref_tensor *inputs = CLI_NEW(arena, nnref_tensor, call->n_inputs);

    for (size_t i = 0; i < call->n_inputs; i++) {
        inputs[i] = call->inputs[i];
        inputs[i].name = nnref_block_input(nnref_graph_block(graph, 0), i)->name;
    }
    a_case->inputs = subject->inputs = inputs;
    a_case->n_inputs = call->n_inputs;
    return sut_try(r->seat, subject);
}

static bool fails_alike(const reduction *r, const nnref_call *call)
{
    const nnref_case *first = r->original->a_case;
    nnref_graph *graph = NULL;
    cli_subject subject;

    if (cli_interrupted() || nnref_graph_from_call(r->original->context, call, &graph) != NNREF_OK)
        return false;
    nnref_case a_case = {first->name,
                         first->path,
                         graph,
                         true,
                         .criteria = r->criterion,
                         .n_criteria = r->criterion != NULL,
                         .expect = first->expect,
                         .level = first->level,
                         .target = first->target};
    cli_subject_open(&subject, r->original->context, r->original->settings, &a_case);
    sut_attempt a = try_graph(r, call, graph, &subject, &a_case);
    bool alike =
        a.state == CLI_FAILED && strcmp(a.cause, r->group->cause) == 0 && strcmp(a.detail, r->group->detail) == 0;
    nnref_result_free(a.result);
    cli_subject_close(&subject);
    nnref_graph_free(graph);
    return alike;
}

static bool same_failure(void *user, const nnref_sample *candidate)
{
    return fails_alike(user, candidate->call);
}

/* All three parts are nnref's own words, and together they are unique. */
static const char *name_of(nnref_arena *arena, const sut_group *group)
{
    char *name =
        (char *)cli_format(arena, "%s-%s%s%s", group->op, group->cause, *group->detail ? "-" : "", group->detail);

    for (char *c = strchr(name, ' '); c; c = strchr(c, ' '))
        *c = '-';
    return name;
}

static const char *out_folder(const cli_app *app)
{
    return cli_value(app, OPT_OUT) ? cli_value(app, OPT_OUT) : "shrunk";
}

static void write_case(const reduction *r, const nnref_sample *shrunk)
{
    nnref_arena *arena = &r->app->arena;
    nnref_sample sample = {sizeof sample,
                           name_of(arena, r->group),
                           cli_format(arena, "fails with the cause %s", r->group->cause),
                           shrunk->call,
                           shrunk->expected,
                           shrunk->rules,
                           shrunk->n_rules,
                           r->original->settings->level ? r->original->settings->level : r->original->a_case->level,
                           r->criterion,
                           shrunk->expect};

    nnref_batch_add_sample(r->app->batch, sample.name, &sample, NNREF_CASE_YAML_INLINE, NULL);
    r->group->shrunk = cli_path(arena, out_folder(r->app), cli_format(arena, "%s/case.yaml", sample.name));
    r->group->shrunk_size = sut_call_size(shrunk->call);
}

/* The call as the case gives it: a default that is spelt out would only lengthen the result. */
static const char *call_to_shrink(cli_subject *subject, nnref_call *call)
{
    const char *problem = sut_make_call(subject, subject->a_case->expect <= NNREF_CONDITIONAL, call);

    if (!problem)
        call->n_attrs = sut_only_node(subject)->n_attrs;
    return problem;
}

/* Returns NULL, or why not. */
static const char *shrink_subject(reduction *r)
{
    nnref_shrinking how = {sizeof how, same_failure, r, strcmp(r->group->cause, "timeout") ? 0 : MOST_TRIALS_OF_A_HANG};
    nnref_sample *shrunk = NULL;
    nnref_call call;
    const char *problem = call_to_shrink(r->original, &call);

    if (problem)
        return cli_format(&r->app->arena, "%s", problem);
    if (!fails_alike(r, &call))
        return "it did not fail in the same way again, as one operator";
    nnref_status status = nnref_shrink(r->original->context, &call, &how, &shrunk);
    if (status == NNREF_OK)
        write_case(r, shrunk);
    nnref_sample_free(shrunk);
    return status == NNREF_OK ? NULL : nnref_status_name(status);
}

static const nnref_case *find_case(const nnref_cases *cases, const sut_group *group)
{
    const nnref_case *a_case = NULL;

    for (size_t i = 0; cases && (a_case = nnref_cases_at(cases, i)); i++) {
        nnref_place place = nnref_case_place(a_case, NULL);
        if (place.line == group->place.line && place.column == group->place.column &&
            strcmp(a_case->name, group->name) == 0)
            return a_case;
    }
    return NULL;
}

static const char *shrink_case(reduction *r, const cli_settings *settings, const nnref_case *a_case)
{
    cli_subject subject;

    for (size_t i = 0; i < a_case->n_sources; i++)
        nnref_batch_protect(r->app->batch, a_case->sources[i], NULL);
    cli_subject_open(&subject, r->app->context, settings, a_case);
    r->original = &subject;
    r->criterion = criterion_of(&subject);
    const char *problem = shrink_subject(r);
    r->original = NULL;
    cli_subject_close(&subject);
    return problem;
}

bool sut_shrink_groups(cli_app *app, const cli_settings *settings, sut_seat *seat, sut_groups *groups)
{
    nnref_cases *cases = NULL;

    if (!cli_open_batch(app, out_folder(app)))
        return false;
    for (size_t i = 0; i < groups->count && !cli_interrupted(); i++) {
        reduction r = {app, seat, &groups->items[i]};
        cli_show_progress((double)i, (double)groups->count);
        nnref_cases_load(app->context, r.group->path, &cases, NULL);
        const nnref_case *a_case = find_case(cases, r.group);
        r.group->not_shrunk = a_case ? shrink_case(&r, settings, a_case) : "its file has changed";
        nnref_cases_free(cases);
    }
    if (cli_commit_batch(app))
        return true;
    for (size_t i = 0; i < groups->count; i++)
        groups->items[i].shrunk = NULL;
    return false;
}
