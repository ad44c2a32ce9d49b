/* A case from a model alone, or one from each test_data_set_N of a test folder. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "formats/json.h"
#include "formats/onnx/model.h"
#include "formats/readers.h"

/* Gives the case the model's inputs, as declared. */
static nnref_tensor *start_case(const nnref_onnx_model *model, const char *name, nnref_case *a_case)
{
    *a_case = (nnref_case){name, model->file->path, model->graph};
    while (nnref_block_input(model->block, a_case->n_inputs))
        a_case->n_inputs++;
    nnref_tensor *inputs = NNREF_LOADER_NEW(model->loader, nnref_tensor, a_case->n_inputs);
    for (size_t i = 0; inputs && i < a_case->n_inputs; i++)
        inputs[i] = *nnref_block_input(model->block, i);
    a_case->inputs = inputs;
    return inputs;
}

static bool add_model_case(const nnref_onnx_model *model, const char *name)
{
    nnref_case a_case;

    return start_case(model, name, &a_case) && nnref_loader_add_case(model->loader, &a_case, NULL);
}

bool nnref_read_onnx_model(nnref_loader *loader, const nnref_file *file)
{
    nnref_onnx_model model;

    return nnref_onnx_read_model(loader, file, &model) &&
           add_model_case(&model, nnref_loader_stem(loader, file->path, false));
}

/* The inputs or the outputs of a data set. */
typedef struct ports {
    const char *word;
    nnref_tensor *tensors; /* those with `data` have a default, and are passed over when files are taken in order */
    size_t count;
} ports;

/* Reads WORD_0.pb and so on. A file goes to the tensor whose name it holds or, failing that, to the next in order. */
static bool read_files(nnref_loader *loader, const char *folder, ports p)
{
    bool *given = NNREF_LOADER_NEW(loader, bool, p.count);
    nnref_names index = {0};

    for (size_t i = p.count; i-- > 0;)
        nnref_names_put(&index, &loader->arena, p.tensors[i].name, i);
    for (size_t n = 0, next = 0; given; n++) {
        const char *path = nnref_arena_printf(&loader->arena, "%s/%s_%zu.pb", folder, p.word, n);
        nnref_tensor tensor;
        nnref_file file;
        if (access(path, F_OK) != 0)
            return true;
        if (!nnref_loader_read(loader, path, &file) ||
            !nnref_read_onnx_tensor(loader, &file, &(nnref_tensor){0}, &tensor))
            return false;
        while (next < p.count && p.tensors[next].data)
            next++;
        size_t at = nnref_names_find(&index, tensor.name);
        at = at == NNREF_NOT_FOUND || given[at] ? next : at;
        if (at == p.count)
            return nnref_loader_refuse(loader, path, "the model has no %s left for this file", p.word);
        tensor.name = p.tensors[at].name;
        p.tensors[at] = tensor;
        given[at] = true;
    }
    return false;
}

/* A data set has expected values for every output, or for none. */
static bool read_expected(const nnref_onnx_model *model, const char *folder, const nnref_attr *tolerance,
                          nnref_case *a_case)
{
    nnref_loader *loader = model->loader;
    nnref_names seen = {0};
    const char *missing = NULL;
    size_t count = 0;

    while (nnref_block_output(model->block, count))
        count++;
    nnref_tensor *outputs = NNREF_LOADER_NEW(loader, nnref_tensor, count);
    nnref_criterion *criteria = NNREF_LOADER_NEW(loader, nnref_criterion, count);
    for (size_t i = 0; outputs && i < count; i++)
        outputs[i].name = nnref_block_output(model->block, i)->name;
    if (!outputs || !criteria || !read_files(loader, folder, (ports){"output", outputs, count}))
        return false;
    for (size_t i = 0; i < count; i++) {
        const char *name = outputs[i].name;
        missing = missing || outputs[i].data ? missing : name;
        if (!outputs[i].data || nnref_names_find(&seen, name) != NNREF_NOT_FOUND)
            continue;
        nnref_names_put(&seen, &loader->arena, name, i);
        criteria[a_case->n_criteria++] = (nnref_criterion){name, "tolerance", tolerance, 2};
        outputs[a_case->n_expected++] = outputs[i];
    }
    a_case->expected = outputs;
    a_case->criteria = criteria;
    return !missing || !a_case->n_expected || nnref_loader_refuse(loader, folder, "output '%s' has no file", missing);
}

static bool add_data_set(const nnref_onnx_model *model, const char *name, const char *set, const nnref_attr *tolerance)
{
    const char *folder = nnref_loader_beside(model->loader, model->file->path, set);
    nnref_case a_case;
    nnref_tensor *inputs = start_case(model, name, &a_case);

    return inputs && read_files(model->loader, folder, (ports){"input", inputs, a_case.n_inputs}) &&
           read_expected(model, folder, tolerance, &a_case) && nnref_loader_add_case(model->loader, &a_case, NULL);
}

static bool read_number(nnref_json root, const char *key, double *number)
{
    nnref_trail step;
    nnref_json json = nnref_json_member(root, key, &step);

    if (!json.value)
        return true;
    *number = json_object_get_double(json.value);
    bool is_number =
        json_object_is_type(json.value, json_type_int) || json_object_is_type(json.value, json_type_double);
    return (is_number && *number >= 0) || nnref_json_refuse(json, "expected a number, not negative");
}

/* Those of ONNX's test runner, which a data.json beside the model may change. */
static const nnref_attr *read_tolerance(const nnref_onnx_model *model)
{
    nnref_loader *loader = model->loader;
    const char *path = nnref_loader_beside(loader, model->file->path, "data.json");
    double *values = nnref_arena_copy(&loader->arena, (double[]){1e-3, 1e-7}, 2, sizeof(double));
    nnref_file file;
    nnref_json root;

    if (!values)
        return NULL;
    if (access(path, F_OK) == 0) {
        if (!nnref_loader_read(loader, path, &file) || !nnref_json_parse(loader, &file, &root))
            return NULL;
        bool done = read_number(root, "rtol", &values[0]) && read_number(root, "atol", &values[1]);
        json_object_put(root.value);
        if (!done)
            return NULL;
    }
    nnref_attr params[] = {{"rtol", NNREF_ATTR_FLOAT, 1, &values[0]}, {"atol", NNREF_ATTR_FLOAT, 1, &values[1]}};
    return nnref_arena_copy(&loader->arena, params, NNREF_COUNT(params), sizeof *params);
}

static int is_data_set(const struct dirent *entry)
{
    static const char prefix[] = "test_data_set_";
    const char *number = strncmp(entry->d_name, prefix, strlen(prefix)) == 0 ? entry->d_name + strlen(prefix) : "";

    return *number && !number[strspn(number, "0123456789")];
}

static int by_number(const struct dirent **a, const struct dirent **b)
{
    int longer = (int)strlen((*a)->d_name) - (int)strlen((*b)->d_name);

    return longer ? longer : strcmp((*a)->d_name, (*b)->d_name);
}

static bool add_data_sets(const nnref_onnx_model *model, const char *name)
{
    nnref_loader *loader = model->loader;
    const nnref_attr *tolerance = read_tolerance(model);
    const char **sources = loader->sources, *folder = nnref_loader_beside(loader, model->file->path, ".");
    size_t n_sources = loader->n_sources;
    struct dirent **sets = NULL;
    int count = tolerance ? scandir(folder, &sets, is_data_set, by_number) : 0;
    bool done = tolerance && (count >= 0 || nnref_loader_refuse(loader, folder, "%s", strerror(errno)));

    for (int i = 0; i < count; i++) {
        const char *set = sets[i]->d_name;
        nnref_file again; /* the model's files are sources of every case */
        for (size_t k = 0; done && i > 0 && k < n_sources; k++)
            done = nnref_loader_read(loader, sources[k], &again);
        done = done && add_data_set(model, count > 1 ? nnref_loader_join(loader, name, set) : name, set, tolerance);
        free(sets[i]);
    }
    free((void *)sets);
    return done && (count > 0 || add_model_case(model, name));
}

bool nnref_read_onnx_test(nnref_loader *loader, const nnref_file *file)
{
    const char *name = nnref_loader_folder_name(loader, file->path);
    nnref_onnx_model model;

    if (!nnref_onnx_read_model(loader, file, &model))
        return false;
    /* The files of a model that cannot run may hold what nnref cannot read. */
    return model.partial ? add_model_case(&model, name) : add_data_sets(&model, name);
}
