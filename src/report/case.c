#include "report/case.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/report_files.h"

json_object *report_get(json_object *object, const char *key)
{
    return json_object_object_get(object, key);
}

size_t report_length(json_object *array)
{
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *report_at(json_object *array, size_t index)
{
    return index < report_length(array) ? json_object_array_get_idx(array, index) : NULL;
}

const char *report_string(json_object *object, const char *key)
{
    const char *text = json_object_get_string(report_get(object, key));

    return text ? text : "";
}

double report_number(json_object *object, const char *key)
{
    json_object *value = report_get(object, key);

    return value ? json_object_get_double(value) : NAN; /* it reads "NaN" and "Infinity" too */
}

bool report_flag(json_object *object, const char *key)
{
    return json_object_get_boolean(report_get(object, key));
}

const char *report_list(nnref_arena *arena, json_object *object, const char *key)
{
    json_object *array = report_get(object, key);
    cli_list items = {0};

    for (size_t i = 0; i < report_length(array); i++)
        cli_append(arena, &items, json_object_get_string(report_at(array, i)));
    return cli_format(arena, "[%s]", cli_join(arena, &items, ", "));
}

const char *report_value(nnref_arena *arena, json_object *tensor, json_object *element, const char *key)
{
    if (!json_object_is_type(report_get(element, key), json_type_double))
        return report_string(element, key);
    return cli_format(arena, "%.*g", strcmp(report_string(tensor, "dtype"), "fp64") == 0 ? 17 : 9,
                      report_number(element, key));
}

report_status report_status_of(json_object *a_case)
{
    const char *status = report_string(a_case, "status");

    if (strcmp(status, "passed") == 0)
        return REPORT_PASSED;
    return strcmp(status, "skipped") == 0 ? REPORT_SKIPPED : REPORT_FAILED;
}

bool report_is_wrong(json_object *tensor)
{
    return strcmp(report_string(tensor, "verdict"), "pass") != 0;
}

const char *report_describe(nnref_arena *arena, json_object *tensor)
{
    double wrong = report_number(tensor, "wrong_elements"), elements = report_number(tensor, "elements");

    if (wrong > 0)
        return cli_format(arena, "%.0f of %.0f elements %s wrong", wrong, elements, wrong == 1 ? "is" : "are");
    return report_is_wrong(tensor) ? report_string(tensor, "problem") : "every element is right";
}

static void free_summary(json_object *tensor, void *user)
{
    report_summary *summary = user;

    (void)tensor;
    nnref_arena_free(&summary->arena);
    free(summary);
}

void cli_report_attach(json_object *tensor, const nnref_comparison *c)
{
    if (!c->histogram)
        return;
    report_summary *summary = cli_need(calloc(1, sizeof *summary));
    memcpy(summary->histogram, c->histogram, sizeof summary->histogram);
    summary->maps = CLI_NEW(&summary->arena, nnref_heat_map, c->n_maps);
    summary->n_maps = c->n_maps;
    for (size_t i = 0; i < c->n_maps; i++) {
        const nnref_heat_map *map = &c->maps[i];
        summary->maps[i] = *map;
        summary->maps[i].cells = cli_need(
            nnref_arena_copy(&summary->arena, map->cells, (size_t)map->rows.count, (size_t)map->columns.count));
    }
    json_object_set_userdata(tensor, summary, free_summary);
}

const report_summary *report_summary_of(json_object *tensor)
{
    return json_object_get_userdata(tensor);
}

json_object *report_tensor_as_case(json_object *a_case, json_object *tensor)
{
    json_object *item = cli_need(json_object_new_object());
    nnref_arena arena = {0};

    cli_json_text(item, "path", report_string(a_case, "path"));
    cli_json_text(item, "case", report_string(tensor, "tensor"));
    cli_json_text(item, "op", report_get(tensor, "op") ? report_string(tensor, "op") : "(no operator)");
    cli_json_text(item, "status", report_is_wrong(tensor) ? "failed" : "passed");
    cli_json_text(item, "reason", report_describe(&arena, tensor));
    cli_json_add(item, "causes", json_object_get(report_get(tensor, "causes")));
    json_object *all = report_get(a_case, "warnings"), *own = cli_json_array(item, "warnings");
    for (size_t i = 0; i < report_length(all); i++)
        if (strcmp(report_string(report_at(all, i), "tensor"), report_string(tensor, "tensor")) == 0)
            cli_json_add(own, NULL, json_object_get(report_at(all, i)));
    cli_json_add(cli_json_array(item, "tensors"), NULL, json_object_get(tensor));
    nnref_arena_free(&arena);
    return item;
}
