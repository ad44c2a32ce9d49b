#include "prepared_support.h"

#include <stdio.h>
#include <stdlib.h>

#include "graph/prepared.h"
#include "ops/traits.h"

enum { RUNS = 4 }; /* the third prepares, and the fourth only uses that */

static nnref_graph *graph_of(const subject *s)
{
    nnref_graph *graph = nnref_graph_new(NULL);
    nnref_block *block = nnref_graph_add_block(graph, "main");
    nnref_edge edges[2 * MOST_TENSORS];
    char names[2 * MOST_TENSORS][24];

    for (size_t i = 0; i < s->n_inputs + s->n_outputs; i++) {
        bool is_output = i >= s->n_inputs;
        nnref_tensor tensor = is_output ? s->outputs[i - s->n_inputs] : s->inputs[i];
        (void)snprintf(names[i], sizeof names[i], "t%zu", i);
        edges[i] = (nnref_edge){tensor.name, names[i]};
        tensor.name = names[i];
        tensor.data = is_output || s->varies[i] ? NULL : tensor.data;
        nnref_block_add_tensor(block, &tensor);
        if (is_output)
            nnref_block_add_output(block, names[i]);
        else if (s->varies[i])
            nnref_block_add_input(block, names[i]);
    }
    nnref_block_add_node(block, &(nnref_node){sizeof(nnref_node), s->op, s->attrs, s->n_attrs, edges, s->n_inputs,
                                              edges + s->n_inputs, s->n_outputs});
    return graph;
}

/* Each run has the elements in another order, and at another address. */
static nnref_result *run(const subject *s, nnref_instance *instance, size_t number)
{
    nnref_tensor inputs[MOST_TENSORS];
    nnref_request request = {sizeof request, inputs};
    nnref_result *result;

    for (size_t i = 0; i < s->n_inputs; i++) {
        if (!s->varies[i])
            continue;
        nnref_tensor *input = &inputs[request.n_inputs++];
        *input = s->inputs[i];
        size_t count = (size_t)nnref_tensor_count(input), size = nnref_dtype_size(input->dtype);
        size_t cut = count ? number % count * size : 0, rest = count * size - cut;
        input->name = NULL;
        input->data = malloc(count * size + (count == 0));
        assert_non_null(input->data);
        if (count) {
            memcpy(input->data, (char *)s->inputs[i].data + cut, rest);
            memcpy((char *)input->data + rest, s->inputs[i].data, cut);
        }
    }
    nnref_instance_run(instance, &request, &result);
    for (size_t i = 0; i < request.n_inputs; i++)
        free(inputs[i].data);
    return result;
}

void prepared_agree(trial *t, const subject *s, tally *counts)
{
    nnref_graph *graph = graph_of(s);
    nnref_context *context = nnref_context_new(NULL);
    nnref_result *expected[RUNS];
    bool has_kernel = true;

    nnref_context_set_int(context, "plain", 1);
    for (size_t i = 0; i < RUNS; i++) {
        nnref_instance *fresh = nnref_instance_new(context, graph);
        expected[i] = run(s, fresh, i);
        nnref_instance_free(fresh);
    }
    nnref_context_set_int(context, "plain", 0);
    for (int64_t level = 0; nnref_cpu_level_name(level); level++) {
        nnref_context_set_int(context, "cpu_level", level);
        nnref_context_set_int(context, "threads", TRIAL_PICK(t, 1, 2, 5));
        nnref_instance *instance = nnref_instance_new(context, graph);
        for (size_t i = 0; i < RUNS; i++) {
            nnref_result *actual = run(s, instance, i);
            if (!trial_same_results(expected[i], actual))
                fail_msg("%s, seed %" PRIu64 ", level %" PRId64 ": run %zu differs", s->op, t->seed, level, i + 1);
            nnref_result_free(actual);
        }
        has_kernel &= instance->memo.nodes && nnref_has_prepared_kernel(&instance->memo.nodes[0]);
        nnref_instance_free(instance);
    }
    counts->legal += expected[RUNS - 1]->status == NNREF_OK;
    counts->with_kernel += has_kernel;
    for (size_t i = 0; i < RUNS; i++)
        nnref_result_free(expected[i]);
    nnref_context_free(context);
    nnref_graph_free(graph);
    trial_end(t);
}

void subject_add_choice(trial *t, subject *s, const char *name, const char *const *choices, int64_t count)
{
    s->attrs[s->n_attrs++] = (nnref_attr){name, NNREF_ATTR_STRING, 1, &choices[trial_between(t, 0, count - 1)]};
}

void subject_add_litert_attrs(trial *t, subject *s)
{
    static const char *const kernels[] = {"REFERENCE", "OPTIMIZED", "XNNPACK", "MICRO"};
    static const char *const activations[] = {"NONE", "RELU", "RELU_N1_TO_1", "RELU6"};

    if (nnref_op_field(nnref_op_find(s->op), "kernels"))
        subject_add_choice(t, s, "kernels", kernels, NNREF_COUNT(kernels));
    if (nnref_op_field(nnref_op_find(s->op), "fused_activation"))
        subject_add_choice(t, s, "fused_activation", activations, NNREF_COUNT(activations));
}
