/* Giving all the machines of a comparison the value of a tensor. */
#include "compare/results.h"

void nnref_comparator_write(nnref_comparator *cmp, size_t wire, nnref_array *reference, nnref_array *precise,
                            nnref_array *const *samples)
{
    nnref_machine_write(&cmp->reference, cmp->entry, wire, nnref_array_hold(reference));
    nnref_machine_write(&cmp->precise, cmp->entry, wire, nnref_array_hold(precise));
    for (size_t k = 0; k < cmp->n_samples; k++)
        nnref_machine_write(&cmp->samples[k], cmp->entry, wire, nnref_array_hold(samples ? samples[k] : precise));
}

void nnref_comparator_adopt(nnref_comparator *cmp, size_t wire, nnref_dtype declared)
{
    const nnref_compared_wire *compared = &cmp->wires[wire];
    nnref_view view = nnref_view_of(compared->actual);
    nnref_array *supplied = nnref_array_share(cmp->job, &view, NULL);
    nnref_dtype held = nnref_compute_type_for(cmp->job, declared) ? cmp->job->context->compute_type : declared;
    const nnref_op *op = compared->writer != NNREF_NONE ? cmp->entry->nodes[compared->writer]->op : NULL;
    bool is_computed = compared->writer != NNREF_NONE && !(op && op->kind == NNREF_OP_CONSTANT);

    if (!supplied)
        return;
    supplied->declared = declared;
    nnref_comparator_write(cmp, wire, supplied, supplied, NULL);
    nnref_array_drop(cmp->job, supplied);
    *nnref_doubt_of(cmp, wire) = (nnref_doubt){0};
    if (is_computed && nnref_is_float(held) && nnref_dtypes[held].bits == 16)
        nnref_doubt_of(cmp, wire)->rounded_to = held;
}
