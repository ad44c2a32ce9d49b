/* A case's `says` and `omits`. The lines that they are looked for in are part of the format of case files, so they do
 * not follow the reports that the commands print. */
#include <string.h>

#include "formats/case_run.h"
#include "formats/tensors/elements.h"

static size_t count_in(const char *line, const char *text)
{
    size_t count = 0;

    for (const char *at = strstr(line, text); at; at = strstr(at + 1, text))
        count++;
    return count;
}

static const char *finding_line(nnref_arena *arena, const nnref_finding *f)
{
    const char *line = nnref_arena_printf(arena, "%s: %s [%s]", nnref_verdict_name(f->verdict), f->message, f->rule);

    for (size_t i = 0; i < f->n_fixes; i++)
        line = nnref_arena_printf(arena, "%s %s %s%s", line, i ? "or" : "Legal with", f->fixes[i].text,
                                  i + 1 < f->n_fixes ? "" : ".");
    return f->hint ? nnref_arena_printf(arena, "%s Hint: %s.", line, f->hint) : line;
}

static size_t count_in_report(nnref_arena *arena, const nnref_case *a_case, const nnref_result *result,
                              const char *text)
{
    const nnref_finding *finding;
    const nnref_tensor *output;
    size_t count = 0;

    for (size_t i = 0; (finding = nnref_result_finding(result, i)); i++)
        if (!finding->target || a_case->target) /* a case cannot foresee what a target that it does not name says */
            count += count_in(finding_line(arena, finding), text);
    for (size_t i = 0; (output = nnref_result_output(result, i)); i++) {
        const char *shape = output->rank < 0 ? "[...]" : nnref_sizes_text(arena, output);
        count += count_in(nnref_arena_printf(arena, "%s is %s", output->name, shape), text);
    }
    for (size_t i = 0; nnref_result_profile(result, i); i++)
        count += count_in(nnref_arena_printf(arena, "needs %s", nnref_result_profile(result, i)), text);
    return count;
}

const char *nnref_case_report_flaw(nnref_arena *arena, const nnref_case *a_case, const nnref_result *result)
{
    for (size_t i = 0; i < a_case->n_says; i++) {
        size_t count = count_in_report(arena, a_case, result, a_case->says[i]);
        if (count != 1)
            return nnref_arena_printf(arena, "expected the report to say '%s' once, not %zu times", a_case->says[i],
                                      count);
    }
    for (size_t i = 0; i < a_case->n_omits; i++)
        if (count_in_report(arena, a_case, result, a_case->omits[i]))
            return nnref_arena_printf(arena, "expected the report to omit '%s'", a_case->omits[i]);
    return NULL;
}
