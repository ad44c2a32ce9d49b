/* Writing a part. Its outputs get a type and a shape but no values: a reference's own results are no test of it. */
#include <unistd.h>

#include "formats/onnx/write.h"
#include "harness/cut/part.h"

static nnref_tensor inferred_tensor(const harness_part *part, const char *name)
{
    const nnref_tensor *inferred =
        nnref_table_find(part->graph ? &part->test.tensors : &part->cutter->test->tensors, name);
    nnref_tensor tensor = inferred ? *inferred : (nnref_tensor){.name = name, .rank = NNREF_UNKNOWN};

    tensor.dim_names = NULL;
    return tensor;
}

static void add_case(const harness_part *part, const char *name, const nnref_call *call, const nnref_graph *graph,
                     const char *note)
{
    nnref_sample sample = {.size = sizeof sample,
                           .name = name,
                           .call = call,
                           .level = part->cutter->test->level,
                           .graph = graph,
                           .note = note,
                           .tosa_version = part->cutter->test->tosa_version};

    if (!harness_failed(part->session))
        nnref_batch_add_sample(part->session->batch, NULL, &sample, NNREF_CASE_YAML, NULL);
}

static void add_call_case(harness_part *part, const char *note)
{
    const nnref_node *node = harness_part_node(part, 0);
    nnref_tensor *inputs = NNREF_NEW(&part->session->arena, nnref_tensor, node->n_inputs);
    nnref_tensor *outputs = NNREF_NEW(&part->session->arena, nnref_tensor, node->n_outputs);
    nnref_call call = {sizeof call, node->op,       node->attrs, node->n_attrs,
                       inputs,      node->n_inputs, outputs,     node->n_outputs};

    for (size_t i = 0; inputs && i < node->n_inputs; i++) {
        inputs[i] = ((const harness_given *)nnref_table_find(&part->given, node->inputs[i].tensor))->tensor;
        inputs[i].name = node->inputs[i].argument;
    }
    for (size_t i = 0; outputs && i < node->n_outputs; i++) {
        outputs[i] = inferred_tensor(part, node->outputs[i].tensor);
        outputs[i].name = node->outputs[i].argument;
    }
    add_case(part, part->graph ? part->a_case.name : node->outputs[0].tensor, &call, NULL, note);
}

nnref_call harness_part_call(const harness_part *part)
{
    const nnref_tensor *output = NULL;
    nnref_tensor *outputs = NULL;
    nnref_call call = {sizeof call, harness_part_node(part, 0)->op, .inputs = part->a_case.inputs,
                       .n_inputs = part->a_case.n_inputs};

    for (size_t i = 0; (output = nnref_block_output(part->test.entry, i)); i++) {
        nnref_tensor inferred = inferred_tensor(part, output->name);
        NNREF_APPEND(&part->session->arena, outputs, call.n_outputs, &inferred);
    }
    call.outputs = outputs;
    return call;
}

void harness_add_graph_case(harness_part *part, const char *note)
{
    nnref_call call = harness_part_call(part);

    add_case(part, part->a_case.name, &call, part->graph, note);
}

void harness_add_onnx(harness_part *part, const char *note)
{
    harness_session *session = part->session;
    harness_cutter *c = part->cutter;

    if (!c->onnx)
        harness_check(session,
                      nnref_onnx_source_open(c->test->context, c->test->a_case->path, &c->onnx, &session->error));
    if (!harness_failed(session))
        nnref_write_onnx_model(session->batch, c->onnx,
                               &(nnref_onnx_part){part->test.entry, &part->test.tensors, note});
}

/* For `nnref compare`, which takes a file for each output, in order. So it is all of them or none. */
static harness_list add_results(const harness_part *part, const char *folder, const harness_dump *results, bool as_call)
{
    nnref_arena *arena = &part->session->arena;
    const nnref_node *node = harness_part_node(part, 0);
    const nnref_tensor *output = NULL;
    harness_list names = {0}, paths = {0};

    for (size_t i = 0; as_call && i < node->n_outputs; i++)
        harness_append(arena, &names, node->outputs[i].tensor);
    for (size_t i = 0; !as_call && (output = nnref_block_output(part->test.entry, i)); i++)
        harness_append(arena, &names, output->name);
    for (size_t i = 0; i < names.count; i++)
        if (!nnref_table_find(&results->tensors, names.items[i]))
            return paths;
    for (size_t i = 0; i < names.count; i++) {
        const char *file = nnref_arena_printf(arena, "device_%zu.npy", i);
        nnref_batch_add_tensor(part->session->batch, file,
                               harness_dump_tensor(part->cutter->test, results, names.items[i]), NULL);
        harness_append(arena, &paths, harness_path(arena, folder, file));
    }
    return paths;
}

/* The model that was replaced may have had more inputs. */
static void remove_old_inputs(harness_session *session, const char *folder, size_t first)
{
    nnref_names read = {0};

    for (size_t i = 0; i < session->sources.count; i++)
        harness_first_visit(&session->arena, &read, session->sources.items[i]);
    for (size_t i = first;; i++) {
        const char *path = nnref_arena_printf(&session->arena, "%s/" NNREF_ONNX_DATA_SET "/input_%zu.pb", folder, i);
        if (!harness_first_visit(&session->arena, &read, path) || session->arena.failed || unlink(path) != 0)
            return;
    }
}

bool harness_part_lacks(const harness_part *part)
{
    for (size_t i = 0; i < part->count; i++)
        if (part->cutter->operators[part->places[i]].lacks)
            return true;
    return part->graph && nnref_result_verdict(part->test.result) == NNREF_UNSUPPORTED;
}

bool harness_check_writable(const harness_cutter *c)
{
    const char *version = c->test->tosa_version;

    return !version || !nnref_after_word(version, "0.") ||
           harness_fail(c->test->session,
                        "a case is written as TOSA 1.0.2 or later, so none can be cut out of a graph of TOSA %s",
                        version);
}

bool harness_write_part(harness_part *part, const char *folder, const char *note, const harness_dump *results,
                        harness_part_files *files)
{
    harness_session *session = part->session;
    const char *yaml = harness_path(&session->arena, folder, "case.yaml");
    bool is_onnx = part->cutter->is_onnx, has_yaml = !is_onnx || !harness_part_lacks(part);
    bool as_call = has_yaml && harness_is_call(part);
    const char *model = is_onnx ? harness_path(&session->arena, folder, NNREF_ONNX_MODEL_FILE) : NULL;
    bool replaces_model = model && access(model, F_OK) == 0;

    if (!has_yaml && access(yaml, F_OK) == 0)
        return harness_fail(session, "%s would be read in place of the new model; remove it, or choose another folder",
                            yaml);
    if (!harness_open_batch(session, folder))
        return false;
    if (has_yaml)
        (as_call ? add_call_case : harness_add_graph_case)(part, note);
    *files = (harness_part_files){has_yaml ? yaml : NULL, model, add_results(part, folder, results, as_call)};
    if (is_onnx) {
        harness_add_onnx(part, note);
        nnref_write_onnx_inputs(session->batch, part->a_case.inputs, part->a_case.n_inputs);
    }
    if (!harness_commit_batch(session))
        return false;
    if (replaces_model)
        remove_old_inputs(session, folder, part->a_case.n_inputs);
    return true;
}
