#include "harness/json.h"

#include <math.h>

#include "cli/app.h"

json_object *cli_json_add(json_object *parent, const char *key, json_object *value)
{
    if ((key ? json_object_object_add(parent, key, value) : json_object_array_add(parent, value)) != 0)
        cli_out_of_memory();
    return value;
}

json_object *cli_json_object(json_object *parent, const char *key)
{
    return cli_json_add(parent, key, cli_need(json_object_new_object()));
}

json_object *cli_json_array(json_object *parent, const char *key)
{
    return cli_json_add(parent, key, cli_need(json_object_new_array_ext(1)));
}

void cli_json_text(json_object *parent, const char *key, const char *text)
{
    nnref_arena arena = {0};

    cli_json_add(parent, key, text ? cli_need(json_object_new_string(cli_escape(&arena, text, false))) : NULL);
    nnref_arena_free(&arena);
}

void cli_json_list(json_object *parent, const char *key, const cli_list *list)
{
    json_object *array = cli_json_array(parent, key);

    for (size_t i = 0; i < list->count; i++)
        cli_json_text(array, NULL, list->items[i]);
}

void cli_json_bool(json_object *parent, const char *key, bool value)
{
    cli_json_add(parent, key, cli_need(json_object_new_boolean(value)));
}

void cli_json_int(json_object *parent, const char *key, int64_t value)
{
    cli_json_add(parent, key, cli_need(json_object_new_int64(value)));
}

void cli_json_index(json_object *parent, const char *key, int64_t value)
{
    cli_json_add(parent, key, value < 0 ? NULL : cli_need(json_object_new_int64(value)));
}

void cli_json_real(json_object *parent, const char *key, double value)
{
    if (isnan(value))
        cli_json_text(parent, key, "NaN");
    else if (isinf(value))
        cli_json_text(parent, key, value < 0 ? "-Infinity" : "Infinity");
    else
        cli_json_add(parent, key, cli_need(json_object_new_double(value)));
}

void cli_json_describe(json_object *object, const nnref_tensor *tensor)
{
    cli_json_text(object, "dtype", nnref_dtype_name(tensor->dtype));
    if (tensor->rank < 0) {
        cli_json_add(object, "shape", NULL);
        return;
    }
    json_object *shape = cli_json_array(object, "shape");
    for (int32_t axis = 0; axis < tensor->rank; axis++) {
        if (tensor->shape[axis] != NNREF_UNKNOWN)
            cli_json_int(shape, NULL, tensor->shape[axis]);
        else
            cli_json_text(shape, NULL, tensor->dim_names && tensor->dim_names[axis] ? tensor->dim_names[axis] : "?");
    }
}
