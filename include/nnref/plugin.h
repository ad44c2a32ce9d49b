/* The entry point of a shared library that `nnref test --sut` tests. A plug-in links nothing of nnref's. */
#ifndef NNREF_PLUGIN_H
#define NNREF_PLUGIN_H

#include <nnref/call.h>
#include <string.h>

/** What an implementation says to a call. A command gives the same numbers as its exit status. With either of the
 *  last two, the last line that it printed is shown as the reason. */
typedef enum nnref_answer {
    NNREF_ANSWER_COMPUTED = 0,    /**< the outputs are written */
    NNREF_ANSWER_REFUSED = 65,    /**< the call is illegal */
    NNREF_ANSWER_UNSUPPORTED = 77 /**< it lacks the operator, a type or a feature; the case is skipped */
} nnref_answer;

/** What nnref offers a plug-in during one call. */
typedef struct nnref_plugin_host {
    size_t size; /**< sizeof(nnref_plugin_host) in the nnref that is running */
    /** Gives output `index` of the call another shape and a new buffer, which it returns; NULL if there is no such
     *  output or buffer. A library that works out its own output sizes says so here, and has them checked too. */
    void *(*resize_output)(struct nnref_plugin_host *host, size_t index, int32_t rank, const int64_t *shape);
} nnref_plugin_host;

/** Computes one operator. The plug-in defines it; nnref calls it from one thread of a process of its own.
 *
 *  Tensors have their arguments' names, and every input has values. Attributes have their defaults filled in, and the
 *  kind and spelling that `nnref ops OP` shows. Each output has the type and shape that nnref expects, and a buffer of
 *  0xA5 bytes. An illegal call may break any of this, and its outputs may have no shape and no buffer. */
NNREF_API nnref_answer nnref_plugin_run(const nnref_call *call, nnref_plugin_host *host);

/** The call's first input of this name, or NULL. */
static inline const nnref_tensor *nnref_plugin_input(const nnref_call *call, const char *name)
{
    for (size_t i = 0; i < call->n_inputs; i++)
        if (strcmp(call->inputs[i].name, name) == 0)
            return &call->inputs[i];
    return NULL;
}

/** The call's attribute of this name, or NULL. */
static inline const nnref_attr *nnref_plugin_attr(const nnref_call *call, const char *name)
{
    for (size_t i = 0; i < call->n_attrs; i++)
        if (strcmp(call->attrs[i].name, name) == 0)
            return &call->attrs[i];
    return NULL;
}

#endif
