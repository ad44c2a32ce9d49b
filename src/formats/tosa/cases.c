/* A case from a graph file alone, or from a test's desc.json. */
#include <string.h>
#include <unistd.h>

#include "base/words.h"
#include "formats/readers.h"
#include "formats/tosa/builder.h"
#include "formats/tosa/descriptor.h"
#include "formats/writers.h"

/* Fills in the graph, and its inputs as declared. */
static bool start_case(nnref_loader *loader, const nnref_file *file, json_object *json, nnref_case *a_case, bool *known)
{
    const nnref_tensor *input;
    nnref_tosa_version version = 0;

    a_case->graph = nnref_tosa_read_graph(loader, file, json, &version);
    a_case->is_tosa_file = true;
    a_case->tosa_version = version > NNREF_TOSA_1_0 ? nnref_tosa_version_name(version) : NULL;
    *known = version != 0;
    for (size_t i = 0; (input = nnref_block_input(nnref_graph_block(a_case->graph, 0), i)); i++)
        NNREF_APPEND(&loader->arena, a_case->inputs, a_case->n_inputs, input);
    return a_case->graph != NULL;
}

static bool add_graph_case(nnref_loader *loader, const nnref_file *file, json_object *json)
{
    nnref_case a_case = {.name = nnref_loader_stem(loader, file->path, false), .path = file->path};
    bool known;

    return start_case(loader, file, json, &a_case, &known) && nnref_loader_add_case(loader, &a_case, NULL);
}

static bool read_tosa_file(nnref_json desc, const char *name, nnref_case *a_case, bool *known)
{
    nnref_file file;
    nnref_json graph = {0};

    if (!nnref_loader_read(desc.loader, nnref_loader_beside(desc.loader, desc.path, name), &file))
        return nnref_loader_blame(desc.loader, desc.path, NNREF_NOWHERE);
    if (nnref_has_suffix(name, ".json") && !nnref_tosa_is_binary(&file) &&
        !nnref_json_parse(desc.loader, &file, &graph))
        return false;
    bool done = start_case(desc.loader, &file, graph.value, a_case, known);
    json_object_put(graph.value);
    return done;
}

static bool check_pairs(nnref_json desc, const nnref_tosa_files *list)
{
    if (list->n_names == list->n_files)
        return true;
    return nnref_json_refuse(desc, "%s has %zu entries, but %s has %zu", list->names_key, list->n_names,
                             list->files_key, list->n_files);
}

/* In the JSON spelling of a test, desc.json still says NAME.npy. NULL if neither file is there. */
static const char *find_values(nnref_json desc, const char *file)
{
    const char *path = nnref_loader_beside(desc.loader, desc.path, file);

    if (access(path, F_OK) == 0)
        return path;
    if (!nnref_has_suffix(path, ".npy"))
        return NULL;
    path = nnref_arena_printf(&desc.loader->arena, "%.*s.json", (int)(strlen(path) - strlen(".npy")), path);
    return access(path, F_OK) == 0 ? path : NULL;
}

static bool read_input(nnref_json desc, const char *file, nnref_tensor *input)
{
    const char *path = find_values(desc, file);
    nnref_tensor declared = *input;

    if (!path || declared.dtype == NNREF_TOSA_FOREIGN_TYPE)
        return true;
    return nnref_loader_read_tensor(desc.loader, path, &declared, input);
}

static bool refuse_input(nnref_json desc, const nnref_case *a_case, const char *name)
{
    nnref_guess guess = {name};

    for (size_t i = 0; i < a_case->n_inputs; i++)
        nnref_guess_offer(&guess, a_case->inputs[i].name);
    if (!guess.best)
        return nnref_json_refuse(desc, "ifm_name has \"%s\", but the graph has no inputs", name);
    return nnref_json_refuse(desc, "ifm_name has \"%s\", which is no input of the graph; the nearest is \"%s\"", name,
                             guess.best);
}

static bool read_inputs(nnref_json desc, const nnref_tosa_files *list, nnref_case *a_case)
{
    nnref_loader *loader = desc.loader;
    nnref_tensor *inputs = (nnref_tensor *)a_case->inputs;
    nnref_names places = {0};
    const char *const *names = list->names;
    bool *given = NNREF_LOADER_NEW(loader, bool, a_case->n_inputs);

    if (!given || !check_pairs(desc, list))
        return false;
    for (size_t i = 0; i < a_case->n_inputs; i++)
        if (!nnref_names_put(&places, &loader->arena, inputs[i].name, i))
            return false;
    for (size_t i = 0; i < list->n_names; i++) {
        size_t at = nnref_names_find(&places, names[i]);
        if (at == NNREF_NOT_FOUND)
            return refuse_input(desc, a_case, names[i]);
        if (given[at])
            return nnref_json_refuse(desc, "ifm_name has \"%s\" twice", names[i]);
        given[at] = true;
        if (!read_input(desc, list->files[i], &inputs[at]))
            return false;
    }
    return true;
}

static bool read_expectation(nnref_json desc, nnref_case *a_case)
{
    nnref_trail step;
    nnref_json failure = nnref_json_member(desc, "expected_failure", &step);

    a_case->expect = json_object_get_boolean(failure.value) ? NNREF_ERROR : NNREF_VALID;
    return !failure.value || nnref_json_expect(failure, json_type_boolean);
}

/* Arm's tests have no expected values, but those of `nnref generate` do. */
static bool read_expected(nnref_json desc, nnref_case *a_case)
{
    nnref_loader *loader = desc.loader;
    nnref_tensor *expected = NNREF_LOADER_NEW(loader, nnref_tensor, a_case->n_output_files);

    a_case->expected = expected;
    for (size_t i = 0; expected && i < a_case->n_output_files; i++) {
        const nnref_tensor *declared = nnref_block_tensor(nnref_graph_block(a_case->graph, 0), a_case->output_names[i]);
        const char *path =
            find_values(desc, nnref_arena_printf(&loader->arena, NNREF_EXPECTED_PREFIX "%s", a_case->output_files[i]));
        if (path && declared && !nnref_loader_read_tensor(loader, path, declared, &expected[a_case->n_expected++]))
            return false;
    }
    return expected != NULL;
}

static bool add_desc_case(nnref_json desc)
{
    nnref_tosa_descriptor d;
    bool known = false;

    if (!nnref_tosa_read_descriptor(desc, true, &d))
        return false;
    nnref_case c = {.name = nnref_loader_folder_name(desc.loader, desc.path),
                    .path = desc.path,
                    .output_names = d.outputs.names,
                    .output_files = d.outputs.files,
                    .n_output_files = d.outputs.n_files,
                    .variable_names = d.variables.names,
                    .variable_files = d.variables.files,
                    .n_variable_files = d.variables.n_files};
    return read_tosa_file(desc, d.tosa_file, &c, &known) && (!known || read_inputs(desc, &d.inputs, &c)) &&
           check_pairs(desc, &d.outputs) && check_pairs(desc, &d.variables) && read_expectation(desc, &c) &&
           (!known || read_expected(desc, &c)) && nnref_tosa_read_compliance(desc, &c) &&
           nnref_loader_add_case(desc.loader, &c, NULL);
}

bool nnref_read_tosa_graph(nnref_loader *loader, const nnref_file *file)
{
    return add_graph_case(loader, file, NULL);
}

bool nnref_read_tosa_desc(nnref_loader *loader, const nnref_file *file)
{
    nnref_json root;

    if (!nnref_json_parse(loader, file, &root))
        return false;
    bool ok = add_desc_case(root);
    json_object_put(root.value);
    return ok;
}

bool nnref_read_tosa_json(nnref_loader *loader, const nnref_file *file)
{
    nnref_json root;
    bool ok;

    if (!nnref_json_parse(loader, file, &root))
        return false;
    if (json_object_object_get(root.value, "tosa_file"))
        ok = add_desc_case(root);
    else if (json_object_is_type(json_object_object_get(root.value, "version"), json_type_object) ||
             json_object_object_get(root.value, "regions"))
        ok = add_graph_case(loader, file, root.value);
    else
        ok = nnref_json_refuse(root, "neither a TOSA test (it has no \"tosa_file\") nor a graph (no \"regions\")");
    json_object_put(root.value);
    return ok;
}
