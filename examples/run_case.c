/* Runs every case of a file and prints its outputs, or why it cannot run.
 * Build it with: cc run_case.c $(pkg-config --cflags --libs nnref-formats) */
#include <nnref/formats.h>
#include <stdio.h>

static void print_tensor(const nnref_tensor *tensor)
{
    printf("  %s (%s):", tensor->name, nnref_dtype_name(tensor->dtype));
    for (int64_t i = 0; i < nnref_tensor_count(tensor); i++)
        printf(" %.17g", nnref_tensor_get(tensor, i));
    printf("\n");
}

static bool run(const nnref_case *a_case)
{
    nnref_result *result;
    nnref_status status = nnref_case_run(NULL, a_case, &result);

    printf("%s: %s\n", a_case->name, nnref_status_name(status));
    for (size_t i = 0; status == NNREF_OK && i < nnref_result_output_count(result); i++)
        print_tensor(nnref_result_output(result, i));
    if (status != NNREF_OK)
        printf("  %s\n", nnref_result_message(result));
    nnref_result_free(result);
    return status == NNREF_OK;
}

int main(int argc, char **argv)
{
    nnref_cases *cases;
    nnref_error error;
    bool all_ran = true;

    if (argc != 2) {
        fprintf(stderr, "usage: run_case CASE\n");
        return 2;
    }
    if (nnref_cases_load(NULL, argv[1], &cases, &error) != NNREF_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    for (size_t i = 0; i < nnref_cases_count(cases); i++)
        all_ran &= run(nnref_cases_at(cases, i));
    nnref_cases_free(cases);
    return !all_ran;
}
