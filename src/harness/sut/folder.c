#include "harness/sut/folder.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    if (place->level > 0)
        (void)remove(path);
    return 0;
}

void sut_clear_folder(const char *folder, bool whole)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    if (whole)
        (void)remove(folder);
}

static const char *commit(nnref_arena *arena, nnref_batch *batch)
{
    nnref_error error;
    bool done = nnref_batch_commit(batch, &error) == NNREF_OK;

    nnref_batch_free(batch);
    return done ? NULL : cli_format(arena, "%s", error.message);
}

const char *sut_write_sample(nnref_arena *arena, const char *folder, const nnref_sample *sample,
                             nnref_case_format format)
{
    nnref_batch *batch = NULL;

    nnref_batch_open(folder, &batch, NULL);
    nnref_batch_add_sample(batch, NULL, sample, format, NULL);
    return commit(arena, batch);
}

typedef struct writer {
    nnref_arena *arena;
    nnref_batch *batch;
    size_t n_files;
} writer;

static void put_tensor(json_object *parent, const char *key, const nnref_tensor *tensor, const char *file)
{
    json_object *item = cli_json_object(parent, key);

    cli_json_text(item, "name", tensor->name);
    cli_json_describe(item, tensor);
    cli_json_text(item, "file", file);
}

static void put_input(writer *w, json_object *parent, const char *key, const nnref_tensor *tensor)
{
    const char *file = cli_format(w->arena, "input%zu.npy", w->n_files++);

    put_tensor(parent, key, tensor, file);
    nnref_batch_add_tensor(w->batch, file, tensor, NULL);
}

static bool takes_list(const char *op_name, const nnref_attr *attr)
{
    const nnref_op *op = nnref_op_find(op_name);
    nnref_argument argument = {.size = sizeof argument};

    for (size_t i = 0; op && attr->count == 1 && nnref_op_argument(op, i, &argument); i++)
        if (argument.role == NNREF_ROLE_ATTRIBUTE && strcmp(argument.name, attr->name) == 0)
            return cli_ends_with(argument.type, "s"); /* ints, floats, bytes */
    return attr->count != 1;
}

static void put_attr(writer *w, json_object *attrs, const char *op, const nnref_attr *attr)
{
    bool list = takes_list(op, attr);
    json_object *parent = list ? cli_json_array(attrs, attr->name) : attrs;
    const char *key = list ? NULL : attr->name;

    for (size_t i = 0; i < attr->count; i++) {
        if (attr->kind == NNREF_ATTR_INT)
            cli_json_int(parent, key, ((const int64_t *)attr->values)[i]);
        else if (attr->kind == NNREF_ATTR_FLOAT)
            cli_json_real(parent, key, ((const double *)attr->values)[i]);
        else if (attr->kind == NNREF_ATTR_STRING)
            cli_json_text(parent, key, ((const char *const *)attr->values)[i]);
        else
            put_input(w, parent, key, (const nnref_tensor *)attr->values + i);
    }
}

static bool save(const char *path, json_object *document)
{
    FILE *stream = fopen(path, "w");

    if (!stream)
        return false;
    bool written = fprintf(stream, "%s\n", json_object_to_json_string(document)) > 0;
    return fclose(stream) == 0 && written;
}

const char *sut_write_json(nnref_arena *arena, const char *folder, const nnref_call *call)
{
    json_object *document = cli_need(json_object_new_object());
    const char *path = cli_path(arena, folder, "call.json");
    writer w = {arena};

    nnref_batch_open(folder, &w.batch, NULL);
    cli_json_text(document, "op", call->op);
    json_object *attrs = cli_json_object(document, "attrs");
    json_object *inputs = cli_json_array(document, "inputs"), *outputs = cli_json_array(document, "outputs");
    for (size_t i = 0; i < call->n_inputs; i++)
        put_input(&w, inputs, NULL, &call->inputs[i]);
    for (size_t i = 0; i < call->n_attrs; i++)
        put_attr(&w, attrs, call->op, &call->attrs[i]);
    for (size_t i = 0; i < call->n_outputs; i++)
        put_tensor(outputs, NULL, &call->outputs[i], cli_format(arena, "output%zu.npy", i));
    const char *problem = commit(arena, w.batch);
    if (!problem && !save(path, document))
        problem = cli_format(arena, "%s: %s", path, strerror(errno));
    json_object_put(document);
    return problem;
}
