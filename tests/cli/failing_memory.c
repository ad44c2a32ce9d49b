/* Linked into copies of the programs: nnref's own request for memory number FAIL_REQUEST fails. If there are fewer,
 * their number is printed at the end. Requests inside libyaml, json-c and the C library go past. */
#include <json.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static atomic_long requests;
static long failing;

/* The program's children are left alone. */
__attribute__((constructor)) static void start(void)
{
    const char *number = getenv("FAIL_REQUEST");

    failing = number ? strtol(number, NULL, 10) : 0;
    unsetenv("FAIL_REQUEST");
}

__attribute__((destructor)) static void finish(void)
{
    if (requests < failing)
        fprintf(stderr, "%ld requests\n", (long)requests);
}

#define FAILING(type, name, parameters, arguments)                                                                     \
    type real_##name parameters __asm__("__real_" #name);                                                              \
    type failing_##name parameters __asm__("__wrap_" #name);                                                           \
    type failing_##name parameters                                                                                     \
    {                                                                                                                  \
        return ++requests == failing ? NULL : real_##name arguments;                                                   \
    }

/* clang-format off */
FAILING(void *, malloc, (size_t bytes), (bytes))
FAILING(void *, calloc, (size_t count, size_t size), (count, size))
FAILING(FILE *, open_memstream, (char **text, size_t *size), (text, size))
FAILING(json_object *, json_object_new_object, (void), ())
FAILING(json_object *, json_object_new_array_ext, (int size), (size))
FAILING(json_object *, json_object_new_string, (const char *text), (text))
/* clang-format on */
