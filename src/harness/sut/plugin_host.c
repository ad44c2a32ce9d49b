/* The process that holds a plug-in. It is a command like any other, whose folder has the call as case.yaml. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "harness/sut/station.h"

enum { UNWRITTEN = 0xA5, ANSWER_TROUBLE = 2 };

typedef nnref_answer entry_fn(const nnref_call *call, nnref_plugin_host *host);

typedef struct host {
    nnref_plugin_host offered; /* first, so that the callback's argument leads here */
    nnref_arena *arena;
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
    *output = harness_copy_tensor(h->arena, &(nnref_tensor){output->name, output->dtype, rank, shape});
    return give_buffer(output);
}

static nnref_call call_of(host *h, const nnref_case *a_case)
{
    const nnref_block *entry = nnref_graph_block(a_case->graph, 0);
    const nnref_node *node = nnref_block_node(entry, 0);
    nnref_tensor *inputs = NNREF_NEW(h->arena, nnref_tensor, node->n_inputs);

    h->outputs = NNREF_NEW(h->arena, nnref_tensor, node->n_outputs);
    if (!inputs || !h->outputs)
        return (nnref_call){0};
    h->n_outputs = node->n_outputs;
    for (size_t i = 0; i < node->n_inputs; i++) {
        inputs[i] = harness_copy_tensor(h->arena, &a_case->inputs[i]); /* aligned, unlike a mapped file */
        inputs[i].name = node->inputs[i].argument;
    }
    for (size_t i = 0; i < node->n_outputs; i++) {
        h->outputs[i] = *nnref_block_tensor(entry, node->outputs[i].tensor);
        h->outputs[i].name = node->outputs[i].argument;
        give_buffer(&h->outputs[i]);
    }
    return harness_call_of(h->arena, node, inputs, h->outputs);
}

static int answer_case(harness_session *session, entry_fn *run, const char *folder)
{
    host h = {.offered = {sizeof h.offered, resize_output}, .arena = &session->arena};

    if (!harness_check(session, nnref_cases_load(NULL, folder, &session->cases, &session->error)))
        return ANSWER_TROUBLE;
    nnref_call call = call_of(&h, nnref_cases_at(session->cases, 0));
    int answer = harness_failed(session) ? ANSWER_TROUBLE : (int)run(&call, &h.offered);
    bool writing = answer == NNREF_ANSWER_COMPUTED && harness_open_batch(session, folder);
    for (size_t i = 0; i < h.n_outputs; i++) {
        if (writing && h.outputs[i].data)
            nnref_batch_add_tensor(session->batch, nnref_arena_printf(h.arena, "output%zu.npy", i), &h.outputs[i],
                                   NULL);
        free(h.outputs[i].data);
    }
    if (writing)
        harness_commit_batch(session);
    return harness_failed(session) ? ANSWER_TROUBLE : answer;
}

bool harness_host_plugin(const char *library, const char *folder, FILE *log)
{
    void *handle = dlopen(library, RTLD_NOW), *symbol = handle ? dlsym(handle, "nnref_plugin_run") : NULL;
    entry_fn *run = NULL;
    char next = 0;

    if (!symbol)
        (void)fprintf(log, "%s\n", dlerror());
    if (!symbol || !folder)
        return symbol != NULL;
    memcpy(&run, &symbol, sizeof run);
    do {
        harness_session *session = harness_open(NULL);
        int answer = session ? answer_case(session, run, folder) : ANSWER_TROUBLE;
        if (!session || harness_failed(session))
            (void)fprintf(log, "%s\n", session ? session->message : "out of memory");
        harness_close(session);
        (void)dprintf(HARNESS_CHANNEL, "%d\n", answer);
    } while (read(HARNESS_CHANNEL, &next, 1) == 1);
    return true;
}
