/* What the compiler cannot check of the rows' traits, and of the filters that name arguments. */
#include "diagnose/experiment.h"
#include "families/norm.h"
#include "families/resize.h"
#include "families/window.h"
#include "vectors.h"

/* Variants read an operator's attributes as the struct that its trait names. */
static void a_trait_comes_with_its_attributes(void **state)
{
    static const struct {
        unsigned trait;
        size_t tosa_size, nn_size;
    } promises[] = {
        {NNREF_WINDOW, sizeof(nnref_tosa_window_attrs), sizeof(nnref_nn_window_attrs)},
        {NNREF_RESIZE, sizeof(nnref_tosa_resize_attrs), sizeof(nnref_nn_resize_attrs)},
        {NNREF_SCALING, sizeof(nnref_rescale_attrs), sizeof(nnref_scaling_attrs)},
        {NNREF_SOFTMAX, 0, sizeof(nnref_softmax_attrs)},
    };
    const nnref_op *op = NULL;

    (void)state;
    for (size_t i = 0; (op = nnref_op_at(i)) != NULL; i++) {
        size_t size = op->signature.schema ? op->signature.schema->size : 0;
        for (size_t k = 0; k < NNREF_COUNT(promises); k++) {
            size_t promised = nnref_op_is_tosa(op) ? promises[k].tosa_size : promises[k].nn_size;
            if (nnref_op_is(op, promises[k].trait) && size != promised)
                fail_msg("%s has other attributes than its traits promise", op->name);
        }
    }
}

static void every_variant_applies_to_some_operator(void **state)
{
    const nnref_variant *variant = NULL;

    (void)state;
    for (size_t i = 0; (variant = nnref_variant_at(i)) != NULL; i++) {
        size_t matches = 0;
        for (size_t k = 0; nnref_op_at(k); k++)
            matches += nnref_op_matches(nnref_op_at(k), &variant->ops);
        if (matches == 0)
            fail_msg("%s applies to no operator", variant->id);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_trait_comes_with_its_attributes),
                                       cmocka_unit_test(every_variant_applies_to_some_operator)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
