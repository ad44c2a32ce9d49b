#include "core/job.h"

#include <math.h>
#include <string.h>

#include "base/words.h"
#include "core/array.h"
#include "core/helpers.h"

nnref_status nnref_job_begin(nnref_job *job, const nnref_context *context, const nnref_tables *tables)
{
    context = nnref_context_or_default(context);
    *job = (nnref_job){.context = context, .tables = tables, .site.node = -1};
    job->arena.allocator = job->scratch.allocator = context->allocator;
    job->max_memory = nnref_context_get_int(context, "max_memory");
    job->result = nnref_result_new(&context->allocator);
    job->status = job->result ? NNREF_OK : NNREF_NO_MEMORY;
    fegetenv(&job->callers_fenv);
    fesetenv(FE_DFL_ENV);
    return job->status;
}

nnref_status nnref_job_end(nnref_job *job, nnref_result **result)
{
    nnref_status status = nnref_job_status(job);

    if (job->result)
        job->result->status = status;
    if (result)
        *result = job->result;
    else
        nnref_result_free(job->result);
    nnref_helpers_free(job->helpers);
    nnref_job_tidy(job);
    nnref_spares_free(&job->spares, &job->context->allocator);
    nnref_arena_free(&job->scratch);
    nnref_arena_free(&job->arena);
    fesetenv(&job->callers_fenv);
    return status;
}

nnref_status nnref_job_status(nnref_job *job)
{
    /* This overrides other failures, whose findings or message may have been lost. */
    if (job->result && (job->arena.failed || job->scratch.failed || job->result->arena.failed)) {
        job->status = NNREF_NO_MEMORY;
        job->result->message = "out of memory";
    }
    return job->status;
}

nnref_status nnref_job_fail(nnref_job *job, nnref_status status, const char *format, ...)
{
    va_list values;

    if (nnref_job_status(job))
        return job->status;
    job->status = status;
    va_start(values, format);
    job->result->message = nnref_arena_vprintf(&job->result->arena, format, values);
    va_end(values);
    return nnref_job_status(job);
}

nnref_status nnref_job_require_legal(nnref_job *job)
{
    if (nnref_job_status(job) || job->result->verdict <= NNREF_CONDITIONAL)
        return job->status;
    const nnref_finding *worst = job->result->findings;
    while (worst->verdict != job->result->verdict)
        worst++;
    return nnref_job_fail(job, NNREF_ILLEGAL, "%s: %s%s%s [%s]", nnref_verdict_name(worst->verdict),
                          worst->op ? worst->op : "", worst->op ? ": " : "", worst->message, worst->rule);
}

/* Of 0.30, nnref knows only what single operators say. */
nnref_tosa_version nnref_job_version(const nnref_job *job)
{
    if (job->site.version)
        return job->site.version;
    return job->context->tosa_version > NNREF_TOSA_1_0 ? job->context->tosa_version : NNREF_TOSA_1_0;
}

bool nnref_job_has_rule(const nnref_job *job, const char *rule)
{
    const nnref_rule *row = job->tables->find_rule(rule);

    return !row || nnref_versions_have(row->versions, nnref_job_version(job));
}

/* A rule of TOSA's is cited by the section of the operator that broke it. TOSA does not define the nn.* operators that
 * share the rule. */
static const char *source_of(const nnref_job *job, const nnref_rule *rule)
{
    nnref_arena *arena = &job->result->arena;
    const nnref_site *site = &job->site;
    const char *section = site->op ? nnref_after_word(site->op, "tosa.") : NULL;

    if (!site->op || !nnref_after_word(rule->source, "TOSA"))
        return rule->source;
    if (!section)
        return nnref_arena_printf(arena, "nnref's definition of %s", site->op);
    return nnref_arena_printf(arena, "TOSA %s %.31s", nnref_tosa_version_name(nnref_job_version(job)),
                              nnref_recase(arena, section, NNREF_UPPER_CASE));
}

nnref_finding *nnref_job_add_finding(nnref_job *job, nnref_verdict verdict, const char *argument)
{
    nnref_result *result = job->result;
    nnref_arena *arena = &result->arena;
    nnref_finding finding = {
        .verdict = verdict,
        .op = nnref_arena_text(arena, job->site.op),
        .argument = nnref_arena_text(arena, argument),
        .block = nnref_arena_text(arena, job->site.block),
        .node = job->site.node,
        .tensor = nnref_arena_text(arena, job->site.tensor),
        .location = nnref_arena_text(arena, job->site.location),
    };

    if (!NNREF_APPEND(arena, result->findings, result->n_findings, &finding))
        return NULL;
    if (verdict > result->verdict)
        result->verdict = verdict;
    return &result->findings[result->n_findings - 1];
}

static nnref_finding *add_finding(nnref_job *job, const char *id, bool open, const char *argument, const char *message)
{
    const nnref_rule *rule = job->tables->find_rule(id);

    if (!rule) {
        nnref_job_fail(job, NNREF_BAD_ARGUMENT, "a fault in nnref: no rule is called %s", id);
        return NULL;
    }
    nnref_finding *finding = nnref_job_add_finding(job, open ? NNREF_CONDITIONAL : rule->verdict, argument);
    if (finding) {
        finding->rule = rule->id;
        finding->message = message;
        finding->source = source_of(job, rule);
    }
    return finding;
}

nnref_finding *nnref_job_report(nnref_job *job, const char *rule, const char *argument, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    const char *message = nnref_arena_vprintf(&job->result->arena, format, values);
    va_end(values);
    if (job->afterword)
        message = nnref_arena_printf(&job->result->arena, "%s%s", message, job->afterword);
    job->afterword = NULL;
    return add_finding(job, rule, false, argument, message);
}

void nnref_job_condition(nnref_job *job, const char *rule, const char *argument, const char *condition)
{
    add_finding(job, rule, true, argument, nnref_arena_text(&job->result->arena, condition));
}

static bool is_same_warning(const nnref_warning *a, const nnref_warning *b)
{
    return a->tensor && b->tensor && strcmp(a->tensor, b->tensor) == 0 && strcmp(a->message, b->message) == 0;
}

void nnref_job_warn(nnref_job *job, const char *id, const char *tensor, const char *format, ...)
{
    nnref_result *result = job->result;
    va_list values;

    va_start(values, format);
    nnref_warning warning = {id, nnref_arena_text(&result->arena, tensor),
                             nnref_arena_vprintf(&result->arena, format, values)};
    va_end(values);
    /* A comparison may run an operator several times in a row. */
    if (!result->n_warnings || !is_same_warning(&warning, &result->warnings[result->n_warnings - 1]))
        NNREF_APPEND(&result->arena, result->warnings, result->n_warnings, &warning);
}

nnref_rounding nnref_job_rounding(nnref_job *job, nnref_rounding rounding)
{
    int chosen = job->context->kernels;

    if (rounding.kernels == NNREF_KERNELS_LITERT) {
        rounding.kernels = chosen ? chosen : NNREF_KERNELS_REFERENCE;
        job->took_kernels = true;
    }
    if (rounding.kernels == NNREF_KERNELS_XNNPACK && rounding.undelegated)
        rounding.kernels = NNREF_KERNELS_OPTIMIZED;
    return rounding;
}

nnref_status nnref_job_afford(nnref_job *job, double steps, double bytes)
{
    const char *who = job->site.op ? job->site.op : "the run";

    if ((double)job->memory + bytes > (double)job->max_memory)
        return nnref_job_fail(job, NNREF_LIMIT, "%s needs %.0f bytes of memory; the limit (max-memory) is %" PRId64,
                              who, (double)job->memory + bytes, job->max_memory);
    if (job->work + steps > (double)job->context->max_work)
        return nnref_job_fail(job, NNREF_LIMIT, "%s takes %.3g steps; the limit (max-work) is %" PRId64, who,
                              job->work + steps, job->context->max_work);
    return nnref_job_status(job);
}

nnref_status nnref_job_charge(nnref_job *job, double steps)
{
    nnref_status status = nnref_job_afford(job, steps, 0);

    job->done = job->work;
    job->work += steps;
    return status ? status : nnref_job_progress(job, 0);
}

nnref_status nnref_job_progress(nnref_job *job, double steps)
{
    const nnref_context *context = job->context;

    job->done = fmin(job->done + steps, job->work);
    if (context->progress && !context->progress(context->progress_user, job->done, fmax(job->total, job->work)))
        return nnref_job_fail(job, NNREF_CANCELLED, "cancelled");
    return nnref_job_status(job);
}

bool nnref_keep_going(void *user, double done, double total)
{
    (void)done;
    (void)total;
    return nnref_job_progress(user, 0) == NNREF_OK;
}

bool nnref_import(void *ours, size_t our_size, const void *theirs, size_t first_size)
{
    enum { LARGEST_STRUCT = 4096 };
    size_t size;

    if (!theirs)
        return false;
    memcpy(&size, theirs, sizeof size);
    if (size < first_size || size > LARGEST_STRUCT)
        return false;
    for (size_t i = our_size; i < size; i++) /* a newer caller must not be silently ignored */
        if (((const unsigned char *)theirs)[i] != 0)
            return false;
    memset(ours, 0, our_size);
    memcpy(ours, theirs, size < our_size ? size : our_size);
    return true;
}
