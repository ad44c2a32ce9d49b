/* A desc.json's `meta.compliance`: how each output is to be judged. */
#include <string.h>

#include "base/words.h"
#include "formats/tosa/descriptor.h"

static bool read_parameter(nnref_json json, const char *name, nnref_criterion *criterion)
{
    nnref_arena *arena = &json.loader->arena;
    bool whole = json_object_is_type(json.value, json_type_boolean) || json_object_is_type(json.value, json_type_int);
    int64_t integer = json_object_get_int64(json.value);
    double real = 0;

    if (!whole && !nnref_json_number(json, &real))
        return false;
    nnref_attr param = {nnref_arena_text(arena, name), whole ? NNREF_ATTR_INT : NNREF_ATTR_FLOAT, 1,
                        nnref_arena_copy(arena, whole ? (void *)&integer : &real, 1, sizeof real)};
    return NNREF_APPEND(arena, criterion->params, criterion->n_params, &param);
}

static bool read_parameters(nnref_json info, nnref_criterion *criterion)
{
    json_object_iter member;
    nnref_trail step;

    if (!nnref_json_expect(info, json_type_object))
        return false;
    json_object_object_foreachC(info.value, member)
    {
        if (!read_parameter(nnref_json_member(info, member.key, &step), member.key, criterion))
            return false;
    }
    return true;
}

/* Mode ULP becomes "tosa.ulp", and its parameters are in "ulp_info". */
static bool read_criterion(nnref_json json, nnref_criterion *criterion)
{
    nnref_arena *arena = &json.loader->arena;
    nnref_trail step;
    const char *mode;

    if (!nnref_json_expect(json, json_type_object) || !nnref_json_text(nnref_json_member(json, "mode", &step), &mode))
        return false;
    const char *lower = nnref_recase(arena, mode, NNREF_LOWER_CASE);
    criterion->mode = nnref_arena_printf(arena, "tosa.%s", lower);
    nnref_json info = nnref_json_member(json, nnref_arena_printf(arena, "%s_info", lower), &step);
    return !info.value || read_parameters(info, criterion);
}

/* The scales of a block-scaled output have an entry of their own, but are judged with its values. */
static nnref_names find_scales(nnref_json tensors)
{
    nnref_names scales = {0};
    json_object_iter member;

    json_object_object_foreachC(tensors.value, member)
    {
        json_object *name = json_object_object_get(member.val, "scale_tensor_name");
        if (json_object_is_type(name, json_type_string) && strcmp(json_object_get_string(name), member.key) != 0)
            nnref_names_put(&scales, &tensors.loader->arena, json_object_get_string(name), 0);
    }
    return scales;
}

bool nnref_tosa_read_compliance(nnref_json desc, nnref_case *a_case)
{
    static const char *const way[] = {"meta", "compliance", "tensors"};
    nnref_trail steps[NNREF_COUNT(way)];
    nnref_trail step;
    nnref_json json = desc;
    json_object_iter member;

    for (size_t i = 0; i < NNREF_COUNT(way); i++) {
        json = nnref_json_member(json, way[i], &steps[i]);
        if (!json.value)
            return true;
        if (!nnref_json_expect(json, json_type_object))
            return false;
    }
    nnref_names scales = find_scales(json);
    json_object_object_foreachC(json.value, member)
    {
        if (nnref_names_find(&scales, member.key) != NNREF_NOT_FOUND)
            continue;
        nnref_criterion criterion = {nnref_arena_text(&json.loader->arena, member.key)};
        if (!read_criterion(nnref_json_member(json, member.key, &step), &criterion) ||
            !NNREF_APPEND(&json.loader->arena, a_case->criteria, a_case->n_criteria, &criterion))
            return false;
    }
    return true;
}
