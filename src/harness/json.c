#include "harness/json.h"

#include <math.h>

static int refuse_to_format(json_object *object, struct printbuf *text, int level, int flags)
{
    (void)object, (void)text, (void)level, (void)flags;
    return -1;
}

static void mark_incomplete(json_object *parent)
{
    if (parent)
        json_object_set_serializer(parent, refuse_to_format, NULL, NULL);
}

static bool insert(json_object *parent, const char *key, json_object *value)
{
    return parent && (key ? json_object_object_add(parent, key, value) : json_object_array_add(parent, value)) == 0;
}

json_object *harness_json_add(json_object *parent, const char *key, json_object *value)
{
    if (value && insert(parent, key, value))
        return value;
    json_object_put(value);
    mark_incomplete(parent);
    return NULL;
}

void harness_json_null(json_object *parent, const char *key)
{
    if (!insert(parent, key, NULL))
        mark_incomplete(parent);
}

json_object *harness_json_object(json_object *parent, const char *key)
{
    return harness_json_add(parent, key, json_object_new_object());
}

json_object *harness_json_array(json_object *parent, const char *key)
{
    return harness_json_add(parent, key, json_object_new_array_ext(1));
}

void harness_json_text(json_object *parent, const char *key, const char *text)
{
    nnref_arena arena = {0};

    if (text)
        harness_json_add(parent, key, json_object_new_string(harness_escape(&arena, text, false)));
    else
        harness_json_null(parent, key);
    if (arena.failed)
        mark_incomplete(parent);
    nnref_arena_free(&arena);
}

void harness_json_list(json_object *parent, const char *key, const harness_list *list)
{
    json_object *array = harness_json_array(parent, key);

    for (size_t i = 0; i < list->count; i++)
        harness_json_text(array, NULL, list->items[i]);
}

void harness_json_bool(json_object *parent, const char *key, bool value)
{
    harness_json_add(parent, key, json_object_new_boolean(value));
}

void harness_json_int(json_object *parent, const char *key, int64_t value)
{
    harness_json_add(parent, key, json_object_new_int64(value));
}

void harness_json_index(json_object *parent, const char *key, int64_t value)
{
    if (value < 0)
        harness_json_null(parent, key);
    else
        harness_json_int(parent, key, value);
}

const char *harness_spell_nonfinite(double value)
{
    if (isnan(value))
        return "NaN";
    return value < 0 ? "-Infinity" : "Infinity";
}

void harness_json_real(json_object *parent, const char *key, double value)
{
    if (isfinite(value))
        harness_json_add(parent, key, json_object_new_double(value));
    else
        harness_json_text(parent, key, harness_spell_nonfinite(value));
}

void harness_json_describe(json_object *object, const nnref_tensor *tensor)
{
    harness_json_text(object, "dtype", nnref_dtype_name(tensor->dtype));
    if (tensor->rank < 0) {
        harness_json_null(object, "shape");
        return;
    }
    json_object *shape = harness_json_array(object, "shape");
    for (int32_t axis = 0; axis < tensor->rank; axis++) {
        if (tensor->shape[axis] != NNREF_UNKNOWN)
            harness_json_int(shape, NULL, tensor->shape[axis]);
        else
            harness_json_text(shape, NULL,
                              tensor->dim_names && tensor->dim_names[axis] ? tensor->dim_names[axis] : "?");
    }
}

void harness_json_tensor_file(json_object *parent, const char *key, const nnref_tensor *tensor, const char *file)
{
    json_object *item = harness_json_object(parent, key);

    harness_json_text(item, "name", tensor->name);
    harness_json_describe(item, tensor);
    harness_json_text(item, "file", file);
}

const char *harness_json_format(json_object *document, int flags)
{
    return document ? json_object_to_json_string_ext(document, flags) : NULL;
}
