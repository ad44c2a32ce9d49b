/* The process that holds a plug-in. It is a command like any other, whose folder has the call as case.yaml. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "harness/sut/call.h"
#include "harness/sut/process.h"
#include "harness/sut/sut.h"

enum { UNWRITTEN = 0xA5 };

typedef nnref_answer entry_fn(const nnref_call *call, nnref_plugin_host *host);

typedef struct host {
    nnref_plugin_host offered; /* first, so that the callback's argument leads here */
    nnref_arena arena;
    nnref_tensor *outputs;
    size_t n_outputs;
} host;

/* Each buffer is an allocation of its own, so that a memory checker sees a plug-in overrun it. */
static void *give_buffer(nnref_tensor *output)
{
    int64_t count = output->dtype ? nnref_tensor_count(output) : -1;

    output->bytes = count < 0 ? 0 : (size_t)count * nnref_dtype_size(output->dtype);
    output->data = count < 0 ? NULL : malloc(output->bytes ? output->bytes : 1);
    return output->data ? memset(output->data, UNWRITTEN, output->bytes) : NULL;
}

static void *resize_output(nnref_plugin_host *offered, size_t index, int32_t rank, const int64_t *shape)
{
    host *h = (host *)offered;

    if (index >= h->n_outputs || rank < 0 || rank > NNREF_MAX_RANK || (rank && !shape))
        return NULL;
    nnref_tensor *output = &h->outputs[index];
    free(output->data);
    *output = cli_copy_tensor(&h->arena, &(nnref_tensor){output->name, output->dtype, rank, shape});
    return give_buffer(output);
}

static nnref_call call_of(host *h, const nnref_case *a_case)
{
    const nnref_block *entry = nnref_graph_block(a_case->graph, 0);
    const nnref_node *node = nnref_block_node(entry, 0);
    nnref_tensor *inputs = CLI_NEW(&h->arena, nnref_tensor, node->n_inputs);

    h->n_outputs = node->n_outputs;
    h->outputs = CLI_NEW(&h->arena, nnref_tensor, node->n_outputs);
    for (size_t i = 0; i < node->n_inputs; i++) {
        inputs[i] = cli_copy_tensor(&h->arena, &a_case->inputs[i]); /* aligned, unlike a mapped file */
        inputs[i].name = node->inputs[i].argument;
    }
    for (size_t i = 0; i < node->n_outputs; i++) {
        h->outputs[i] = *nnref_block_tensor(entry, node->outputs[i].tensor);
        h->outputs[i].name = node->outputs[i].argument;
        give_buffer(&h->outputs[i]);
    }
    nnref_call call = {sizeof call, NULL, NULL, 0, inputs, node->n_inputs, h->outputs, h->n_outputs};
    sut_settle_attrs(&h->arena, node, &call);
    return call;
}

static bool write_outputs(host *h, const char *folder, nnref_error *error)
{
    nnref_batch *batch = NULL;
    bool done = nnref_batch_open(folder, &batch, error) == NNREF_OK;

    for (size_t i = 0; done && i < h->n_outputs; i++)
        if (h->outputs[i].data)
            nnref_batch_add_tensor(batch, cli_format(&h->arena, "output%zu.npy", i), &h->outputs[i], NULL);
    done = done && nnref_batch_commit(batch, error) == NNREF_OK;
    nnref_batch_free(batch);
    return done;
}

static int answer_case(entry_fn *run, const char *folder)
{
    host h = {{sizeof h.offered, resize_output}};
    nnref_cases *cases = NULL;
    nnref_error error;
    int answer = NNREF_ANSWER_UNSUPPORTED;
    bool sound = nnref_cases_load(NULL, folder, &cases, &error) == NNREF_OK;

    if (sound) {
        nnref_call call = call_of(&h, nnref_cases_at(cases, 0));
        answer = (int)run(&call, &h.offered);
        sound = answer != NNREF_ANSWER_COMPUTED || write_outputs(&h, folder, &error);
    }
    if (!sound)
        (void)fprintf(stderr, "%s\n", error.message);
    for (size_t i = 0; i < h.n_outputs; i++)
        free(h.outputs[i].data);
    nnref_cases_free(cases);
    nnref_arena_free(&h.arena);
    return sound ? answer : EXIT_TROUBLE;
}

int cli_sut_worker(const char *library, const char *folder)
{
    void *handle = dlopen(library, RTLD_NOW), *symbol = handle ? dlsym(handle, "nnref_plugin_run") : NULL;
    entry_fn *run = NULL;
    char next = 0;

    if (!symbol) {
        (void)fprintf(stderr, "%s\n", dlerror());
        return EXIT_TROUBLE;
    }
    if (!folder)
        return EXIT_WELL;
    memcpy(&run, &symbol, sizeof run);
    (void)setvbuf(stdout, NULL, _IONBF, 0); /* its last words should survive a crash */
    do
        (void)dprintf(SUT_CHANNEL, "%d\n", answer_case(run, folder));
    while (read(SUT_CHANNEL, &next, 1) == 1);
    return EXIT_WELL;
}
