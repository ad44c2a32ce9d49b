#include "report/summary.h"

#include <string.h>

enum { MOST_GROUPS = 300, MOST_PARTNERS = 6, MOST_SHOWN = 50, MOST_SHOWN_ALIKE = 2, MOST_LISTED = 500 };

static json_object *first_wrong(json_object *a_case)
{
    json_object *tensors = report_get(a_case, "tensors");

    for (size_t i = 0; i < report_length(tensors); i++)
        if (report_is_wrong(report_at(tensors, i)))
            return report_at(tensors, i);
    return NULL;
}

/* A cause that leaves wrong elements unexplained does not name a failure, nor does that of another tensor's warning. */
static json_object *best_cause(json_object *a_case)
{
    json_object *wrong = first_wrong(a_case);
    json_object *cause = report_at(report_get(wrong ? wrong : a_case, "causes"), 0);

    return report_number(cause, "explained") == 1 ? cause : NULL;
}

const char *report_cause_of(json_object *a_case, bool untested)
{
    json_object *wrong = first_wrong(a_case);

    if (untested)
        return "not-tested";
    if (report_get(a_case, "cause"))
        return report_string(a_case, "cause");
    if (best_cause(a_case))
        return report_string(best_cause(a_case), "id");
    if (wrong)
        return report_flag(wrong, "follows") ? "echo" : "unexplained";
    if (report_length(report_get(a_case, "warnings")))
        return report_string(report_at(report_get(a_case, "warnings"), 0), "id");
    return report_get(a_case, "cause") ? report_string(a_case, "cause") : "verdict"; /* --sut gives one */
}

static const char *op_of(json_object *a_case)
{
    if (report_get(a_case, "op"))
        return report_string(a_case, "op");
    return report_get(a_case, "case") ? "(graphs)" : "(unreadable)";
}

static report_group *group_for(report_tally *t, report_groups *groups, const char *name)
{
    if (groups->count >= MOST_GROUPS && !cli_has_name(&groups->names, name))
        name = "(others)";
    if (!cli_has_name(&groups->names, name)) {
        groups->items = cli_need(nnref_arena_grow(&t->arena, groups->items, groups->count, sizeof *groups->items));
        groups->items[groups->count] = (report_group){cli_format(&t->arena, "%s", name)};
        cli_put_name(&t->arena, &groups->names, groups->items[groups->count].name, groups->count);
        groups->count++;
    }
    return &groups->items[nnref_names_find(&groups->names, name)];
}

static void add_partner(report_tally *t, report_group *group, const char *name)
{
    for (size_t i = 0; i < group->partners.count; i++)
        if (group->partners.items[i] == name)
            return;
    if (group->partners.count < MOST_PARTNERS)
        cli_append(&t->arena, &group->partners, name);
    else
        group->more_partners = true;
}

static void count_warning(report_tally *t, json_object *a_case, const char *op)
{
    json_object *warnings = report_get(a_case, "warnings"), *cause = best_cause(a_case);
    nnref_arena scratch = {0};
    cli_list ids = {0};

    for (size_t i = 0; i < report_length(warnings); i++) {
        const char *id = report_string(report_at(warnings, i), "id");
        bool known = false;
        for (size_t k = 0; k < ids.count; k++)
            known |= strcmp(ids.items[k], id) == 0;
        if (!known)
            cli_append(&scratch, &ids, id);
    }
    if (cause)
        cli_append(&scratch, &ids, report_string(cause, "id"));
    report_group *group = group_for(t, &t->warnings, cli_join(&scratch, &ids, ", "));
    if (!group->counts[REPORT_PASSED]++)
        group->message = cli_format(&t->arena, "%s: %s", report_string(a_case, "case"),
                                    report_string(cause ? cause : report_at(warnings, 0), "message"));
    add_partner(t, group, op);
    nnref_arena_free(&scratch);
}

void report_count(report_tally *t, json_object *a_case, bool untested)
{
    report_status status = report_status_of(a_case);
    report_group *op = group_for(t, &t->ops, op_of(a_case));

    t->total.counts[status]++;
    t->untested += untested;
    t->verdict_only += report_flag(a_case, "verdict_only");
    op->counts[status]++;
    if (status == REPORT_PASSED && report_length(report_get(a_case, "warnings")))
        count_warning(t, a_case, op->name);
    if (status != REPORT_FAILED)
        return;
    report_group *cause = group_for(t, &t->causes, report_cause_of(a_case, untested));
    if (!cause->counts[status]++)
        cause->message = cli_format(&t->arena, "%s",
                                    best_cause(a_case) ? report_string(best_cause(a_case), "message")
                                                       : report_string(a_case, "reason"));
    add_partner(t, op, cause->name);
    add_partner(t, cause, op->name);
}

static json_object *array_at(json_object **array)
{
    return *array ? *array : (*array = cli_need(json_object_new_array()));
}

/* Every cause gets an example. What room is left goes to the first cases of each operator with each cause. */
static void show(report_tally *t, json_object *a_case, report_group *cause)
{
    if (cause->example && report_length(t->shown) >= MOST_SHOWN)
        return;
    nnref_arena scratch = {0};
    const char *kind = cli_format(&scratch, "%s %s", cause->name, op_of(a_case));
    size_t alike = cli_has_name(&t->kinds, kind) ? nnref_names_find(&t->kinds, kind) : 0;
    if (alike < MOST_SHOWN_ALIKE) {
        cli_put_name(&t->arena, &t->kinds, cli_format(&t->arena, "%s", kind), alike + 1);
        cli_json_add(array_at(&t->shown), NULL, json_object_get(a_case));
        cause->example = cause->example ? cause->example : report_length(t->shown);
    }
    nnref_arena_free(&scratch);
}

void report_keep(report_tally *t, json_object *a_case, bool untested)
{
    static const char *const keys[] = {"path", "case", "status", "reason"};
    report_status status = report_status_of(a_case);

    if (status == REPORT_FAILED)
        show(t, a_case, group_for(t, &t->causes, report_cause_of(a_case, untested)));
    if (status == REPORT_PASSED || t->n_listed[status] == MOST_LISTED)
        return;
    t->n_listed[status]++;
    json_object *row = cli_json_object(array_at(&t->listed), NULL);
    for (size_t i = 0; i < NNREF_COUNT(keys); i++)
        cli_json_add(row, keys[i], json_object_get(report_get(a_case, keys[i])));
    cli_json_text(row, "cause", report_cause_of(a_case, untested));
}

void report_tally_free(report_tally *t)
{
    json_object_put(t->comparison);
    json_object_put(t->shown);
    json_object_put(t->listed);
    nnref_arena_free(&t->arena);
}
