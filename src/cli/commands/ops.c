/* nnref ops: the operators, from the library's own table. */
#include <inttypes.h>
#include <string.h>

#include "cli/commands/commands.h"

static const char *const role_names[] = {
    [NNREF_ROLE_INPUT] = "inputs", [NNREF_ROLE_ATTRIBUTE] = "attributes", [NNREF_ROLE_OUTPUT] = "outputs"};

static harness_list choices_of(nnref_arena *arena, const nnref_argument *argument)
{
    harness_list choices = {0};

    for (size_t i = 0; argument->choices && argument->choices[i]; i++)
        harness_append(arena, &choices, argument->choices[i]);
    return choices;
}

/* A type row's profiles, or its extensions. */
static harness_list needs_of(nnref_arena *arena, const nnref_op *op, size_t row, const char *prefix)
{
    harness_list needs = {0};
    const char *need = NULL;

    for (size_t i = 0; (need = nnref_op_type_needs(op, row, i)); i++)
        if (strncmp(need, prefix, strlen(prefix)) == 0)
            harness_append(arena, &needs, need);
    return needs;
}

/* Such as " (since TOSA 1.1)"; empty for what every version has. */
static const char *versions_text(nnref_arena *arena, nnref_versions versions)
{
    if (versions.first)
        return nnref_arena_printf(arena, " (since TOSA %s)", nnref_tosa_version_name(versions.first));
    return versions.last ? nnref_arena_printf(arena, " (until TOSA %s)", nnref_tosa_version_name(versions.last)) : "";
}

static void json_versions(json_object *object, nnref_versions versions)
{
    harness_json_text(object, "since", nnref_tosa_version_name(versions.first));
    harness_json_text(object, "until", nnref_tosa_version_name(versions.last));
}

static void print_ranks(report_writer *out, const nnref_argument *argument)
{
    if (argument->min_rank == argument->max_rank)
        report_put(out, ", rank %" PRId32, argument->min_rank);
    else if (argument->max_rank < NNREF_MAX_RANK)
        report_put(out, ", rank %" PRId32 " to %" PRId32, argument->min_rank, argument->max_rank);
    else if (argument->min_rank > 0)
        report_put(out, ", rank %" PRId32 " or more", argument->min_rank);
    else
        report_put(out, ", any rank");
}

static void print_argument(cli_app *app, const nnref_argument *argument)
{
    report_writer *out = &app->out;
    harness_list choices = choices_of(app->arena, argument);

    report_put(out, "  %-14s %s", argument->name, argument->is_list ? "list of " : "");
    if (argument->length > 1)
        report_put(out, "%" PRId32 " ", argument->length);
    if (argument->length == 1 && strcmp(argument->type, "ints") == 0)
        report_put(out, "int");
    else
        report_put(out, "%s", choices.count ? harness_join(app->arena, &choices, " | ") : argument->type);
    if (argument->role != NNREF_ROLE_ATTRIBUTE)
        print_ranks(out, argument);
    if (argument->is_constant)
        report_put(out, ", constant");
    if (argument->fallback && argument->role != NNREF_ROLE_OUTPUT)
        report_put(out, ", %s%s", argument->fallback[0] ? "default " : "optional", argument->fallback);
    if (argument->summary)
        report_put(out, ": %s", argument->summary);
    report_line(out, "%s", versions_text(app->arena, argument->versions));
}

static int column_width(const nnref_op *op, size_t column)
{
    size_t width = 9;

    for (size_t row = 0; nnref_op_type(op, row, 0) != NNREF_NO_TYPE; row++) {
        const char *type = nnref_dtype_name(nnref_op_type(op, row, column));
        width = type && strlen(type) > width ? strlen(type) : width;
    }
    return (int)width;
}

static void print_types(cli_app *app, const nnref_op *op)
{
    report_writer *out = &app->out;

    report_raw(out, "\ntypes\n ");
    for (size_t column = 0; nnref_op_type_column(op, column); column++)
        report_put(out, " %-*s", column_width(op, column), nnref_op_type_column(op, column));
    report_line(out, " needs");
    for (size_t row = 0; nnref_op_type(op, row, 0) != NNREF_NO_TYPE; row++) {
        harness_list profiles = needs_of(app->arena, op, row, "PRO-"), needs = needs_of(app->arena, op, row, "EXT-");
        report_put(out, " ");
        for (size_t column = 0; nnref_op_type_column(op, column); column++) {
            const char *type = nnref_dtype_name(nnref_op_type(op, row, column));
            report_put(out, " %-*s", column_width(op, column), type ? type : "-");
        }
        report_line(out, " %s%s%s%s", harness_join(app->arena, &profiles, " or "),
                    profiles.count && needs.count ? ", " : "",
                    profiles.count || needs.count ? harness_join(app->arena, &needs, ", ") : "-",
                    versions_text(app->arena, nnref_op_type_versions(op, row)));
    }
}

static void print_op(cli_app *app, const nnref_op *op)
{
    nnref_argument argument = {.size = sizeof argument};
    const char *heading = NULL;

    report_styled(&app->out, REPORT_BOLD, "%s", nnref_op_name(op));
    report_line(&app->out, ": %s%s", nnref_op_summary(op), versions_text(app->arena, nnref_op_versions(op)));
    for (size_t i = 0; nnref_op_argument(op, i, &argument); i++) {
        if (heading != role_names[argument.role]) {
            heading = role_names[argument.role];
            report_end_line(&app->out);
            report_line(&app->out, "%s", heading);
        }
        print_argument(app, &argument);
    }
    if (nnref_op_type_column(op, 0))
        print_types(app, op);
    if (nnref_op_accuracy(op)) {
        report_raw(&app->out, "\naccuracy\n");
        report_line(&app->out, "  %s", nnref_op_accuracy(op));
    }
}

static void json_argument(nnref_arena *arena, json_object *object, const nnref_argument *argument)
{
    harness_json_text(object, "name", argument->name);
    harness_json_text(object, "type", argument->type);
    harness_json_bool(object, "required", !argument->fallback);
    harness_json_text(object, "default", argument->fallback && argument->fallback[0] ? argument->fallback : NULL);
    json_versions(object, argument->versions);
    if (argument->role == NNREF_ROLE_ATTRIBUTE) {
        harness_list choices = choices_of(arena, argument);
        harness_json_text(object, "summary", argument->summary);
        harness_json_list(object, "choices", &choices);
        harness_json_index(object, "length", argument->length ? argument->length : -1);
        return;
    }
    harness_json_int(object, "min_rank", argument->min_rank);
    harness_json_index(object, "max_rank", argument->max_rank < NNREF_MAX_RANK ? argument->max_rank : -1);
    harness_json_bool(object, "list", argument->is_list);
    harness_json_bool(object, "constant", argument->is_constant);
}

static void json_type_row(nnref_arena *arena, json_object *object, const nnref_op *op, size_t row)
{
    harness_list profiles = needs_of(arena, op, row, "PRO-"), extensions = needs_of(arena, op, row, "EXT-");
    json_object *types = harness_json_object(object, "types");

    for (size_t column = 0; nnref_op_type_column(op, column); column++)
        harness_json_text(types, nnref_op_type_column(op, column), nnref_dtype_name(nnref_op_type(op, row, column)));
    harness_json_list(object, "profiles", &profiles);
    harness_json_list(object, "extensions", &extensions);
    json_versions(object, nnref_op_type_versions(op, row));
}

static void json_op(nnref_arena *arena, json_object *object, const nnref_op *op)
{
    nnref_argument argument = {.size = sizeof argument};
    json_object *groups[NNREF_COUNT(role_names)] = {0};

    harness_json_text(object, "name", nnref_op_name(op));
    harness_json_text(object, "summary", nnref_op_summary(op));
    harness_json_text(object, "accuracy", nnref_op_accuracy(op));
    json_versions(object, nnref_op_versions(op));
    for (size_t role = NNREF_ROLE_INPUT; role <= NNREF_ROLE_OUTPUT; role++)
        groups[role] = harness_json_array(object, role_names[role]);
    for (size_t i = 0; nnref_op_argument(op, i, &argument); i++)
        json_argument(arena, harness_json_object(groups[argument.role], NULL), &argument);
    json_object *rows = harness_json_array(object, "type_rows");
    for (size_t row = 0; nnref_op_type(op, row, 0) != NNREF_NO_TYPE; row++)
        json_type_row(arena, harness_json_object(rows, NULL), op, row);
}

bool cli_ops(cli_app *app)
{
    const char *name = app->operands.count ? app->operands.items[0] : NULL;
    const nnref_op *chosen = name ? nnref_op_find(name) : NULL, *op = NULL;

    if (name && !chosen)
        return cli_fail(app, "there is no operator '%s'; the nearest is '%s'", name,
                        nnref_op_name(nnref_op_nearest(name)));
    json_object *ops = harness_json_array(app->json, "ops");
    for (size_t i = 0; (op = nnref_op_at(i)); i++) {
        if (chosen && op != chosen)
            continue;
        if (app->json)
            json_op(app->arena, harness_json_object(ops, NULL), op);
        else if (chosen)
            print_op(app, op);
        else
            report_line(&app->out, "%-28s %s%s", nnref_op_name(op), nnref_op_summary(op),
                        versions_text(app->arena, nnref_op_versions(op)));
    }
    return true;
}
