/* The catalogue of variants. docs/diagnosis.md describes each. */
#ifndef NNREF_DIAGNOSE_VARIANTS_H
#define NNREF_DIAGNOSE_VARIANTS_H

#include "diagnose/experiment.h"

extern const nnref_variant nnref_pool_variants[], nnref_product_variants[], nnref_window_variants[],
    nnref_rounding_variants[], nnref_parameter_variants[], nnref_layer_variants[], nnref_storage_variants[];

#endif
