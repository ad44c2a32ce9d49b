#include "formats/tosa/descriptor.h"

static bool read_text(nnref_json json, const char **text)
{
    if (!nnref_json_text(json, text))
        return false;
    *text = nnref_arena_text(&json.loader->arena, *text);
    return true;
}

static bool read_texts(nnref_json desc, const char *key, const char ***texts, size_t *count)
{
    nnref_trail steps[2];
    nnref_json json = nnref_json_member(desc, key, &steps[0]);

    if (!json.value)
        return true;
    if (!nnref_json_expect(json, json_type_array))
        return false;
    *count = json_object_array_length(json.value);
    *texts = NNREF_LOADER_NEW(desc.loader, const char *, *count);
    for (size_t i = 0; *texts && i < *count; i++)
        if (!read_text(nnref_json_item(json, i, &steps[1]), &(*texts)[i]))
            return false;
    return *texts != NULL;
}

static bool read_files(nnref_json desc, const char *names_key, const char *files_key, nnref_tosa_files *list)
{
    *list = (nnref_tosa_files){.names_key = names_key, .files_key = files_key};
    return read_texts(desc, names_key, &list->names, &list->n_names) &&
           read_texts(desc, files_key, &list->files, &list->n_files);
}

bool nnref_tosa_read_descriptor(nnref_json desc, bool needs_graph, nnref_tosa_descriptor *descriptor)
{
    nnref_trail step;
    nnref_json graph = nnref_json_member(desc, "tosa_file", &step);
    json_object *requirements = json_object_object_get(desc.value, "test_requirements");

    *descriptor = (nnref_tosa_descriptor){
        .bounds_file_required = json_object_get_boolean(json_object_object_get(requirements, "bounds_file_required"))};
    if ((graph.value || needs_graph) && !read_text(graph, &descriptor->tosa_file))
        return false;
    return read_files(desc, "ifm_name", "ifm_file", &descriptor->inputs) &&
           read_files(desc, "ofm_name", "ofm_file", &descriptor->outputs) &&
           read_files(desc, "variable_name", "variable_file", &descriptor->variables);
}
