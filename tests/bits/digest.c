/* Generates and runs the suite, and prints a line for each run:
 *
 *   CASE VARIANT libm|exact INPUTS PLAIN PORTABLE BEST
 *
 * The last four are hashes: of the call, and of the result by each kind of kernel. An operator without cases gets
 * "none OP REASON". Usage: digest SEED MOST_CASES [OP...] */
#include <inttypes.h>
#include <nnref/nnref.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/number.h"
#include "core/random.h"
#include "libm_calls.h"

enum { PLAIN, PORTABLE, BEST, KERNELS };

static void *need(void *memory)
{
    if (!memory) {
        fputs("digest: a call into the library failed\n", stderr);
        exit(2);
    }
    return memory;
}

static void mix(uint64_t *hash, uint64_t value)
{
    *hash ^= value;
    *hash = nnref_random_next(hash);
}

static void mix_text(uint64_t *hash, const char *text)
{
    for (; text && *text; text++)
        mix(hash, (unsigned char)*text);
    mix(hash, 0);
}

/* By value, since elements are stored in the host's byte order. */
static void mix_elements(uint64_t *hash, const void *data, size_t size, size_t count)
{
    mix(hash, count);
    for (size_t i = 0; i < count; i++)
        mix(hash, nnref_load_bits(data, size, (int64_t)i));
}

static void mix_tensor(uint64_t *hash, const nnref_tensor *tensor)
{
    size_t size = nnref_dtype_size(tensor->dtype);

    mix_text(hash, tensor->name);
    mix(hash, tensor->dtype);
    mix_elements(hash, tensor->shape, sizeof *tensor->shape, tensor->rank > 0 ? (size_t)tensor->rank : 0);
    if (tensor->data && size)
        mix_elements(hash, tensor->data, size, tensor->bytes / size);
}

static void mix_attr(uint64_t *hash, const nnref_attr *attr)
{
    mix_text(hash, attr->name);
    for (size_t i = 0; i < attr->count; i++) {
        if (attr->kind == NNREF_ATTR_STRING)
            mix_text(hash, ((const char *const *)attr->values)[i]);
        else if (attr->kind == NNREF_ATTR_TENSOR)
            mix_tensor(hash, &((const nnref_tensor *)attr->values)[i]);
        else
            mix(hash, nnref_load_bits(attr->values, sizeof(int64_t), (int64_t)i));
    }
}

static uint64_t hash_call(const nnref_call *call)
{
    uint64_t hash = 0;

    for (size_t i = 0; i < call->n_attrs; i++)
        mix_attr(&hash, &call->attrs[i]);
    for (size_t i = 0; i < call->n_inputs; i++)
        mix_tensor(&hash, &call->inputs[i]);
    for (size_t i = 0; i < call->n_outputs; i++)
        mix_tensor(&hash, &call->outputs[i]);
    return hash;
}

static uint64_t hash_run(const nnref_context *context, const nnref_graph *graph, const nnref_call *call)
{
    nnref_request request = {sizeof request, call->inputs, call->n_inputs, .mode = call->mode};
    nnref_result *result = NULL;
    nnref_status status =
        graph ? nnref_graph_run(context, graph, &request, &result) : nnref_run(context, call, &result);
    uint64_t hash = status;

    need(status == NNREF_OK || status == NNREF_ILLEGAL ? result : NULL);
    for (size_t i = 0; i < nnref_result_finding_count(result); i++) {
        mix_text(&hash, nnref_result_finding(result, i)->rule);
        mix_text(&hash, nnref_result_finding(result, i)->message);
    }
    for (size_t i = 0; status == NNREF_OK && i < nnref_result_output_count(result); i++)
        mix_tensor(&hash, nnref_result_output(result, i));
    nnref_result_free(result);
    return hash;
}

static void print_run(nnref_context *const *contexts, const nnref_sample *sample, const char *variant, nnref_call call,
                      nnref_mode mode)
{
    call.mode = mode;
    libm_was_called = false;
    uint64_t plain = hash_run(contexts[PLAIN], sample->graph, &call);
    printf("%s %s %s %016" PRIx64 " %016" PRIx64, sample->name, variant, libm_was_called ? "libm" : "exact",
           hash_call(&call), plain);
    for (int i = PORTABLE; i < KERNELS; i++)
        printf(" %016" PRIx64, hash_run(contexts[i], sample->graph, &call));
    putchar('\n');
}

/* What processors treat differently: zeros and infinities of both signs, and NaNs that are negative, signalling or
 * have a payload. The generator's own NaNs are all the same. */
static uint64_t odd_code(nnref_dtype dtype, uint64_t dice)
{
    const nnref_format *t = &nnref_dtypes[dtype];
    uint64_t sign = UINT64_C(1) << (t->bits - 1), infinity = (sign - 1) >> t->frac << t->frac;
    const uint64_t magnitudes[] = {0, 0, 0, 0, infinity, infinity, infinity + 1, sign - 1};

    return (dice & sign) | magnitudes[dice % NNREF_COUNT(magnitudes)];
}

static bool has_odd_values(const nnref_tensor *tensor)
{
    return nnref_dtype_is_float(tensor->dtype) && tensor->bytes > nnref_dtype_size(tensor->dtype);
}

/* A copy with an odd value in about one element of `rarity`. */
static void *with_odd_values(const nnref_tensor *tensor, uint64_t rarity, uint64_t *dice)
{
    size_t size = nnref_dtype_size(tensor->dtype);
    void *data = memcpy(need(malloc(tensor->bytes)), tensor->data, tensor->bytes);

    for (size_t i = 0; i < tensor->bytes / size; i++)
        if (nnref_random_next(dice) % rarity == 0)
            nnref_store_bits(data, size, (int64_t)i, odd_code(tensor->dtype, nnref_random_next(dice)));
    return data;
}

static void print_odd_run(nnref_context *const *contexts, const nnref_sample *sample, uint64_t dice)
{
    nnref_call call = *sample->call;
    nnref_tensor *inputs = need(calloc(call.n_inputs + 1, sizeof *inputs));
    uint64_t rarity = UINT64_C(1) << nnref_random_next(&dice) % 6;
    bool any = false;

    for (size_t i = 0; i < call.n_inputs; i++) {
        inputs[i] = call.inputs[i];
        if (has_odd_values(&inputs[i]))
            inputs[i].data = with_odd_values(&inputs[i], rarity, &dice);
        any |= has_odd_values(&inputs[i]);
    }
    call.inputs = inputs;
    if (any)
        print_run(contexts, sample, "odd-values", call, NNREF_MODE_REFERENCE);
    for (size_t i = 0; i < call.n_inputs; i++)
        if (has_odd_values(&inputs[i]))
            free(inputs[i].data);
    free(inputs);
}

static bool has_values(const nnref_call *call)
{
    for (size_t i = 0; i < call->n_inputs; i++)
        if (!call->inputs[i].data && nnref_tensor_count(&call->inputs[i]) != 0)
            return false;
    return true;
}

static void print_case(nnref_context *const *contexts, const nnref_sample *sample, uint64_t index)
{
    if (has_values(sample->call))
        print_run(contexts, sample, "reference", *sample->call, NNREF_MODE_REFERENCE);
    if (sample->expect != NNREF_VALID)
        return;
    if (nnref_dtype_is_float(sample->expected[0].dtype))
        print_run(contexts, sample, "precise", *sample->call, NNREF_MODE_PRECISE);
    print_odd_run(contexts, sample, index);
}

static void print_operator(nnref_context *const *contexts, const char *op, uint64_t seed, uint64_t most_cases)
{
    nnref_generator *generator = NULL;

    for (int i = 0; i < KERNELS; i++)
        nnref_context_set_string(contexts[i], "tosa_version",
                                 nnref_op_versions(nnref_op_find(op)).first ? "1.1" : "1.0.2");
    nnref_generator_new(contexts[0], &(nnref_suite){sizeof(nnref_suite), op, seed}, &generator);
    if (nnref_generator_obstacle(need(generator)))
        printf("none %s %s\n", op, nnref_generator_obstacle(generator));
    for (uint64_t i = 0; i < nnref_generator_count(generator) && i < most_cases; i++) {
        nnref_sample *sample = NULL;
        nnref_generate(generator, i, &sample);
        print_case(contexts, need(sample), i);
        nnref_sample_free(sample);
    }
    nnref_generator_free(generator);
}

int main(int argc, char **argv)
{
    nnref_context *contexts[KERNELS];

    if (argc < 3)
        return 2;
    uint64_t seed = strtoull(argv[1], NULL, 10), most_cases = strtoull(argv[2], NULL, 10);
    for (int i = 0; i < KERNELS; i++)
        contexts[i] = need(nnref_context_new(NULL));
    nnref_context_set_int(contexts[PLAIN], "plain", 1);
    nnref_context_set_int(contexts[PORTABLE], "cpu_level", 0);
    for (int i = 3; i < argc; i++)
        print_operator(contexts, argv[i], seed, most_cases);
    for (size_t i = 0; argc == 3 && nnref_op_at(i); i++)
        print_operator(contexts, nnref_op_name(nnref_op_at(i)), seed, most_cases);
    for (int i = 0; i < KERNELS; i++)
        nnref_context_free(contexts[i]);
    return fflush(stdout) != 0 || ferror(stdout);
}
