#include "formats/tosa/json.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#define MAX_DEPTH 64

/* About what json-c allocates for a value, an array and an object. */
#define VALUE_BYTES 72
#define ARRAY_BYTES 160
#define OBJECT_BYTES 800

static nnref_place place_of(const char *text, size_t offset)
{
    nnref_place place = {1, 1};

    for (size_t i = 0; i < offset; i++)
        place = text[i] == '\n' ? (nnref_place){place.line + 1, 1} : (nnref_place){place.line, place.column + 1};
    return place;
}

/* json-c builds the whole tree, and takes no limit of its own. */
static bool check_size(nnref_loader *loader, const nnref_file *file)
{
    uint64_t bytes = 0;

    if (file->size >= INT_MAX)
        return nnref_loader_fail(loader, NNREF_LIMIT, file->path, NNREF_NOWHERE, "JSON must be under 2 GiB");
    for (size_t i = 0; i < file->size; i++) {
        unsigned char c = file->bytes[i];
        bytes += (c == ',') * VALUE_BYTES + (c == '[') * ARRAY_BYTES + (c == '{') * OBJECT_BYTES;
    }
    return bytes <= loader->max_memory ||
           nnref_loader_fail(loader, NNREF_LIMIT, file->path, NNREF_NOWHERE,
                             "parsing it takes about %" PRIu64 " bytes; the memory limit is %" PRIu64, bytes,
                             loader->max_memory);
}

static bool check_parse(nnref_json root, json_tokener *tokener, const char *text, size_t size)
{
    enum json_tokener_error error = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);
    const char *problem = json_tokener_error_desc(error);

    if (error == json_tokener_error_depth)
        return nnref_loader_fail(root.loader, NNREF_LIMIT, root.path, place_of(text, end),
                                 "JSON is nested more than %d deep", MAX_DEPTH);
    if (error == json_tokener_continue)
        problem = "the file ends too early";
    else if (error == json_tokener_success && end < size)
        problem = "text follows the end";
    else if (error == json_tokener_success)
        return nnref_json_expect(root, json_type_object);
    return nnref_loader_fail(root.loader, NNREF_UNREADABLE, root.path, place_of(text, end), "not valid UTF-8 JSON: %s",
                             problem);
}

bool nnref_json_parse(nnref_loader *loader, const nnref_file *file, nnref_json *root)
{
    size_t bom = file->size >= 3 && memcmp(file->bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    const char *text = (const char *)file->bytes + bom;

    *root = (nnref_json){loader, file->path};
    if (!check_size(loader, file))
        return false;
    json_tokener *tokener = json_tokener_new_ex(MAX_DEPTH);
    if (!tokener)
        return nnref_loader_check(loader, file->path, NNREF_NO_MEMORY);
    root->value = json_tokener_parse_ex(tokener, text, (int)(file->size - bom));
    bool ok = check_parse(*root, tokener, text, file->size - bom);
    json_tokener_free(tokener);
    if (!ok)
        json_object_put(root->value);
    return ok;
}

nnref_json nnref_json_member(nnref_json object, const char *name, nnref_trail *step)
{
    *step = (nnref_trail){object.trail, name};
    return (nnref_json){object.loader, object.path, json_object_object_get(object.value, name), step};
}

nnref_json nnref_json_item(nnref_json array, size_t index, nnref_trail *step)
{
    *step = (nnref_trail){array.trail, NULL, index};
    return (nnref_json){array.loader, array.path, json_object_array_get_idx(array.value, index), step};
}

bool nnref_json_expect(nnref_json json, json_type type)
{
    static const char *const names[] = {
        [json_type_null] = "nothing",    [json_type_boolean] = "true or false", [json_type_double] = "a number",
        [json_type_int] = "an integer",  [json_type_object] = "an object",      [json_type_array] = "a list",
        [json_type_string] = "a string",
    };
    json_type found = json_object_get_type(json.value);

    if (found == type)
        return true;
    bool brief = found != json_type_null && found != json_type_object && found != json_type_array;
    return NNREF_JSON_REFUSE(json, "expected %s, found %.60s", names[type],
                             brief ? json_object_to_json_string(json.value) : names[found]);
}

bool nnref_json_integer(nnref_json json, int64_t low, int64_t high, int64_t *number)
{
    if (!nnref_json_expect(json, json_type_int))
        return false;
    *number = json_object_get_int64(json.value);
    if (*number < low || *number > high || json_object_get_uint64(json.value) > INT64_MAX)
        return NNREF_JSON_REFUSE(json, "%s is outside %" PRId64 " to %" PRId64, json_object_get_string(json.value), low,
                                 high);
    return true;
}

/* json-c saturates a number that it cannot hold, and says nothing. */
static bool saturated(json_object *value)
{
    if (json_object_is_type(value, json_type_int))
        return json_object_get_int64(value) == INT64_MIN || json_object_get_uint64(value) == UINT64_MAX;
    return isinf(json_object_get_double(value)) && strpbrk(json_object_get_string(value), "0123456789");
}

bool nnref_json_number(nnref_json json, double *number)
{
    if (!json_object_is_type(json.value, json_type_int) && !nnref_json_expect(json, json_type_double))
        return false;
    *number = json_object_get_double(json.value);
    return !saturated(json.value) || NNREF_JSON_REFUSE(json, "the number is too large to read");
}

bool nnref_json_text(nnref_json json, const char **text)
{
    if (!nnref_json_expect(json, json_type_string))
        return false;
    *text = json_object_get_string(json.value);
    return strlen(*text) == (size_t)json_object_get_string_len(json.value) ||
           NNREF_JSON_REFUSE(json, "holds a zero byte");
}
