#include "formats/tosa/compliance.h"

#include "base/words.h"

static bool read_parameter(nnref_json json, const char *name, nnref_attr *param)
{
    union {
        int64_t integer;
        double real;
    } *value = nnref_loader_alloc(json.loader, 1, sizeof *value);

    if (!value)
        return false;
    *param = (nnref_attr){nnref_arena_text(&json.loader->arena, name), NNREF_ATTR_INT, 1, value};
    if (json_object_is_type(json.value, json_type_boolean)) {
        value->integer = json_object_get_boolean(json.value);
        return true;
    }
    if (json_object_is_type(json.value, json_type_int))
        return nnref_json_integer(json, INT64_MIN, INT64_MAX, &value->integer);
    param->kind = NNREF_ATTR_FLOAT;
    return nnref_json_number(json, &value->real);
}

static bool read_parameters(nnref_json info, nnref_criterion *criterion)
{
    json_object_iter member;
    nnref_trail step;

    if (!nnref_json_expect(info, json_type_object))
        return false;
    nnref_attr *params = NNREF_LOADER_NEW(info.loader, nnref_attr, (size_t)json_object_object_length(info.value));
    if (!params)
        return false;
    criterion->params = params;
    json_object_object_foreachC(info.value, member)
    {
        if (!read_parameter(nnref_json_member(info, member.key, &step), member.key, &params[criterion->n_params++]))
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
    nnref_criterion *criteria =
        NNREF_LOADER_NEW(json.loader, nnref_criterion, (size_t)json_object_object_length(json.value));
    if (!criteria)
        return false;
    a_case->criteria = criteria;
    json_object_object_foreachC(json.value, member)
    {
        nnref_criterion *criterion = &criteria[a_case->n_criteria++];
        criterion->tensor = nnref_arena_text(&json.loader->arena, member.key);
        if (!read_criterion(nnref_json_member(json, member.key, &step), criterion))
            return false;
    }
    return true;
}
