/* Every operator gives the same once it is prepared, on the generator's cases. */
#include <nnref/generate.h>

#include "ops/traits.h"
#include "prepared_support.h"

static bool take_call(trial *t, const nnref_call *call, subject *s)
{
    const nnref_port *ports = nnref_op_find(call->op)->signature.inputs, *port = NULL;

    if (call->n_inputs > MOST_TENSORS || call->n_outputs > MOST_TENSORS || call->n_attrs + 2 > MOST_ATTRS)
        return false;
    *s = (subject){call->op, .n_attrs = call->n_attrs, .n_inputs = call->n_inputs, .n_outputs = call->n_outputs};
    for (size_t i = 0; i < call->n_attrs; i++)
        s->attrs[i] = call->attrs[i];
    for (size_t i = 0; i < call->n_outputs; i++)
        s->outputs[i] = call->outputs[i];
    for (size_t i = 0; i < call->n_inputs; i++) {
        s->inputs[i] = call->inputs[i];
        port = nnref_port_find(ports, call->inputs[i].name, port);
        s->varies[i] = i == 0 || trial_one_in(t, port && port->flags & NNREF_PORT_PARAMETER ? 30 : 4);
    }
    if (trial_one_in(t, 2))
        subject_add_litert_attrs(t, s);
    return true;
}

static tally try_generated(const nnref_op *op, uint64_t count)
{
    nnref_generator *generator = NULL;
    tally counts = {0};
    subject s;

    assert_int_equal(nnref_generator_new(NULL, &(nnref_suite){sizeof(nnref_suite), op->name}, &generator), NNREF_OK);
    for (uint64_t i = 0; i < count && !nnref_generator_obstacle(generator); i++) {
        nnref_sample *sample = NULL;
        trial t = trial_begin(i);
        nnref_generate(generator, i, &sample);
        if (sample && sample->call && sample->expect == NNREF_VALID && take_call(&t, sample->call, &s))
            prepared_agree(&t, &s, &counts);
        nnref_sample_free(sample);
    }
    nnref_generator_free(generator);
    return counts;
}

/* The generator's layers are mostly floats with the channels first, so test_tuned_prepared.c has its own. */
static void generated_cases_agree(void **state)
{
    const nnref_op *op = NULL;
    int legal = 0;

    (void)state;
    for (size_t i = 0; (op = nnref_op_at(i)) != NULL; i++) {
        bool needs_kernel = op->prepare && !nnref_op_is(op, NNREF_SUM);
        tally counts = try_generated(op, needs_kernel ? 20 : 4);
        if (needs_kernel && !counts.with_kernel)
            fail_msg("%s is never prepared", op->name);
        legal += counts.legal;
    }
    assert_true(legal > 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(generated_cases_agree)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
