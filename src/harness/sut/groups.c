#include "harness/sut/groups.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static sut_group *group_of(sut_groups *groups, const char *op, const sut_attempt *failure)
{
    nnref_arena *arena = &groups->arena;
    const char *key = cli_format(arena, "%s %s %s", failure->cause, op, failure->detail);
    size_t index = nnref_names_find(&groups->keys, key);

    if (index != NNREF_NOT_FOUND)
        return &groups->items[index];
    groups->items = cli_need(nnref_arena_grow(arena, groups->items, groups->count, sizeof *groups->items));
    groups->items[groups->count] = (sut_group){cli_format(arena, "%s", failure->cause), cli_format(arena, "%s", op),
                                               cli_format(arena, "%s", failure->detail)};
    cli_put_name(arena, &groups->keys, key, groups->count);
    return &groups->items[groups->count++];
}

/* Threads finish in any order, and the choice must not depend on it. */
static bool precedes(const nnref_case *a_case, int64_t size, const sut_group *group)
{
    if (size != group->size)
        return size < group->size;
    int order = strcmp(a_case->path, group->path);
    return (order ? order : strcmp(a_case->name, group->name)) < 0;
}

void sut_groups_add(sut_groups *groups, const cli_subject *subject, const sut_attempt *failure)
{
    const nnref_case *a_case = subject->a_case;
    const nnref_node *node = sut_only_node(subject);
    const nnref_op *op = node ? nnref_op_find(node->op) : NULL;
    sut_group *group = group_of(groups, op ? nnref_op_name(op) : "graph", failure);

    if (group->count++ && !precedes(a_case, failure->size, group))
        return;
    group->path = cli_format(&groups->arena, "%s", a_case->path);
    group->name = cli_format(&groups->arena, "%s", a_case->name);
    group->place = nnref_case_place(a_case, NULL);
    group->size = failure->size;
}

static int compare_groups(const void *left, const void *right)
{
    const sut_group *a = left, *b = right;
    int order = strcmp(a->cause, b->cause);

    order = order ? order : strcmp(a->op, b->op);
    return order ? order : strcmp(a->detail, b->detail);
}

void sut_groups_sort(sut_groups *groups)
{
    if (groups->count)
        qsort(groups->items, groups->count, sizeof *groups->items, compare_groups);
}

static void json_group(json_object *item, const sut_group *group)
{
    cli_json_text(item, "cause", group->cause);
    cli_json_text(item, "op", group->op);
    cli_json_text(item, "detail", *group->detail ? group->detail : NULL);
    cli_json_int(item, "count", (int64_t)group->count);
    cli_json_text(item, "path", group->path);
    cli_json_text(item, "case", group->name);
    cli_json_int(item, "elements", group->size);
    cli_json_text(item, "shrunk", group->shrunk);
    cli_json_index(item, "shrunk_elements", group->shrunk ? group->shrunk_size : -1);
    cli_json_text(item, "not_shrunk", group->not_shrunk);
}

static void print_group(const cli_out *out, const sut_group *group)
{
    cli_put(out, CLI_PLAIN, "%7zu  ", group->count);
    cli_put(out, CLI_BOLD, "%s", group->cause);
    cli_line(out, " in %s%s%s", group->op, *group->detail ? ", " : "", group->detail);
    cli_line(out, "         smallest: %s: %s (%" PRId64 " input elements)", group->path, group->name, group->size);
    if (group->shrunk)
        cli_line(out, "         shrunk to %" PRId64 ": %s", group->shrunk_size, group->shrunk);
    if (group->not_shrunk)
        cli_line(out, "         not shrunk: %s", group->not_shrunk);
}

void sut_groups_report(cli_app *app, const sut_groups *groups)
{
    json_object *array = app->json ? cli_json_array(app->json, "groups") : NULL;

    if (!array && groups->count)
        cli_line(&app->out, "Failures by cause:");
    for (size_t i = 0; i < groups->count; i++) {
        if (array)
            json_group(cli_json_object(array, NULL), &groups->items[i]);
        else
            print_group(&app->out, &groups->items[i]);
    }
}
