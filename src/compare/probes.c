#include "compare/probes.h"

#include "core/random.h"

bool nnref_samples_reach(nnref_array *const *samples, size_t first, int64_t index, double exact, double moved)
{
    double distance = fabs(moved) / (2 * NNREF_STRETCH);

    for (size_t k = 0; k < NNREF_SAMPLES; k++)
        if (!(fabs(nnref_load_real(&samples[(first + k) % NNREF_SAMPLES]->view, index) - exact) < distance))
            return true;
    return false;
}

size_t nnref_sample_for(double value)
{
    return (size_t)(nnref_random_next(&(uint64_t){(uint64_t)nnref_real(value).i}) % NNREF_SAMPLES);
}

void nnref_change_sample(nnref_job *job, nnref_array **sample, int64_t index, nnref_value value)
{
    if ((*sample)->references > 1) {
        nnref_array *own = nnref_array_copy(job, &(*sample)->view);
        if (!own)
            return;
        own->declared = (*sample)->declared;
        nnref_array_drop(job, *sample);
        *sample = own;
    }
    nnref_store(&(*sample)->view, index, value);
}
