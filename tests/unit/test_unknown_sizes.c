/* With sizes put in, the verdict and the shapes for unknown sizes are those for known ones: for every vector of one
 * operator, with some sizes made unknown and then changed. */
#include <string.h>

#include "disguises.h"

static disguise_tally tally;

static void unknown_sizes_foretell_known_ones(void **state)
{
    (void)state;
    for (size_t i = 0; vectors_at(i); i++)
        try_disguises(vectors_at(i), &tally);
    print_message("%d verdicts compared, %d of them refusals; %d undecided, %d past the size limits; "
                  "%d unknown output sizes, %d of them opaque\n",
                  tally.compared, tally.refused, tally.undecided, tally.past_limits, tally.sizes, tally.opaque_sizes);
    assert_int_equal(tally.faults, 0);
    assert_true(tally.undecided + tally.past_limits < tally.compared / 50 && tally.opaque_sizes < tally.sizes / 20);
}

/* Those without inputs have no size to make unknown. Those that need a graph have vectors with unknown sizes. */
static void every_operator_took_part(void **state)
{
    static const char exempt[] = "tosa.const_shape tosa.const tosa.variable_read tosa.variable_write tosa.variable "
                                 "tosa.cond_if tosa.while_loop nn.constant nn.if nn.loop nn.scan";

    (void)state;
    for (size_t op = 0; nnref_op_at(op); op++)
        if (op >= TALLY_OPS || (!tally.varied[op] && !strstr(exempt, nnref_op_name(nnref_op_at(op)))))
            fail_msg("no size of %s was made unknown", nnref_op_name(nnref_op_at(op)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unknown_sizes_foretell_known_ones),
        cmocka_unit_test(every_operator_took_part),
    };

    return cmocka_run_group_tests(tests, vectors_load, vectors_free);
}
