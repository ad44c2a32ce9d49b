/* Settings, and the cases that they apply to: from a file, or from one call. */
#include "functions.h" /* first, for Python.h */

#include <string.h>

#include "harness/search.h"
#include "harness/sut/call.h"

static void set_word(py_scope *s, const char *name, const char *word)
{
    cli_settings *own = &s->settings;
    const struct {
        const char *name, **member;
    } overrides[] = {{"level", &own->level},
                     {"profiles", &own->profiles},
                     {"extensions", &own->extensions},
                     {"dim_params", &own->dim_params}};

    if (nnref_context_set_string(s->context, name, word) != NNREF_OK)
        py_raise(s, NNREF_BAD_ARGUMENT, cli_format(&s->arena, "%s cannot be '%s'", name, word), NULL);
    for (size_t i = 0; i < NNREF_COUNT(overrides); i++)
        if (strcmp(name, overrides[i].name) == 0)
            *overrides[i].member = word;
}

static void set_number(py_scope *s, const char *name, int64_t number)
{
    if (nnref_context_set_int(s->context, name, number) != NNREF_OK)
        py_raise(s, NNREF_BAD_ARGUMENT, cli_format(&s->arena, "%s cannot be %lld", name, (long long)number), NULL);
}

void py_read_settings(py_scope *s, PyObject *tuple)
{
    PyObject *options = py_item(tuple, 0), *target = py_item(tuple, 1), *tolerance = py_item(tuple, 2);

    s->context = cli_need(nnref_context_new(NULL));
    nnref_context_set_progress(s->context, py_poll_signals, NULL);
    for (size_t i = 0; i < py_length(options); i++) {
        const char *name = py_read_text(s, py_item(py_item(options, i), 0));
        PyObject *value = py_item(py_item(options, i), 1);
        if (PyLong_Check(value))
            set_number(s, name, py_read_int(value));
        else
            set_word(s, name, py_read_text(s, value));
    }
    s->settings.dynamic = nnref_context_get_int(s->context, "dynamic") > 0;
    s->settings.target = target == Py_None ? NULL : py_scope_of(target)->target;
    s->settings.strict = py_item(tuple, 3) == Py_True;
    if (tolerance == Py_None)
        return;
    nnref_criterion *criterion = CLI_NEW(&s->arena, nnref_criterion, 1);
    *criterion = (nnref_criterion){NULL, py_read_text(s, py_item(tolerance, 0)),
                                   py_read_attrs(s, py_item(tolerance, 1)), py_length(py_item(tolerance, 1))};
    s->settings.tolerance = criterion;
}

cli_subject *py_open_subject(py_scope *s, PyObject *args)
{
    py_read_settings(s, py_item(args, 0));
    cli_subject_open(&s->subject, s->context, &s->settings, py_scope_of(py_item(args, 1))->a_case);
    return &s->subject;
}

PyObject *native_load_target(py_scope *s, PyObject *args)
{
    nnref_error error;
    nnref_status status = nnref_target_load(py_read_text(s, py_item(args, 0)), &s->target, &error);

    if (status != NNREF_OK)
        py_raise(s, status, error.message, NULL);
    return s->handle;
}

PyObject *native_load(py_scope *s, PyObject *args)
{
    const char *path = py_read_text(s, py_item(args, 1));
    nnref_error error;

    py_read_settings(s, py_item(args, 0));
    py_release_gil(s);
    nnref_status status = nnref_cases_load(s->context, path, &s->cases, &error);
    py_take_gil(s);
    if (status != NNREF_OK)
        py_raise(s, status, error.message, NULL);
    return s->handle;
}

PyObject *native_pick(py_scope *s, PyObject *args)
{
    s->a_case = nnref_cases_at(py_scope_of(py_item(args, 0))->cases, (size_t)py_read_int(py_item(args, 1)));
    if (s->a_case && py_item(args, 2) == Py_False) {
        nnref_case *copy = cli_need(nnref_arena_copy(&s->arena, s->a_case, 1, sizeof *copy));
        copy->path = NULL;
        s->a_case = copy;
    }
    return s->a_case ? s->handle : Py_None;
}

/* The criteria of Arm's and ONNX's tests hold only for their own data. */
static bool has_own_tolerance(const nnref_case *a_case)
{
    return a_case->single && a_case->n_criteria && (!a_case->path || cli_is_yaml(a_case->path));
}

static void inherit(nnref_case *a_case, const nnref_case *parent)
{
    a_case->level = parent->level;
    a_case->tosa_version = parent->tosa_version;
    a_case->target = parent->target;
    a_case->criteria = parent->criteria;
    a_case->n_criteria = has_own_tolerance(parent) ? parent->n_criteria : 0;
}

PyObject *native_make(py_scope *s, PyObject *args)
{
    nnref_call call = py_read_call(s, py_item(args, 1));
    nnref_tensor *inputs = (nnref_tensor *)call.inputs;
    nnref_case *a_case = CLI_NEW(&s->arena, nnref_case, 1);

    if (nnref_graph_from_call(NULL, &call, &s->graph) != NNREF_OK) {
        nnref_status status = nnref_validate(NULL, &call, &s->result); /* for the message */
        py_raise(s, status, nnref_result_message(s->result), NULL);
    }
    for (size_t i = 0; i < call.n_inputs; i++)
        inputs[i].name = nnref_block_input(nnref_graph_block(s->graph, 0), i)->name;
    *a_case = (nnref_case){.name = py_read_text(s, py_item(args, 0)),
                           .graph = s->graph,
                           .single = true,
                           .inputs = inputs,
                           .n_inputs = call.n_inputs,
                           .expect = (nnref_verdict)py_read_int(py_item(args, 2))};
    if (py_item(args, 3) != Py_None)
        inherit(a_case, py_scope_of(py_item(args, 3))->a_case);
    s->a_case = a_case;
    return s->handle;
}

static PyObject *declared(py_scope *s, const nnref_tensor *(*at)(const nnref_block *, size_t))
{
    size_t count = 0;

    while (at(s->subject.entry, count))
        count++;
    PyObject *tensors = py_new_tuple(s, count);
    for (size_t i = 0; i < count; i++) {
        nnref_tensor bare = *at(s->subject.entry, i);
        bare.data = NULL;
        py_set_item(tensors, i, py_tensor(s, &bare));
    }
    return tensors;
}

PyObject *native_describe(py_scope *s, PyObject *args)
{
    const cli_subject *subject = py_open_subject(s, args);
    const nnref_case *a_case = subject->a_case;
    const char *name = cli_subject_op(subject);
    const nnref_op *op = name ? nnref_op_find(name) : NULL;

    return py_build(s, "OyOsOOi", py_text(s, a_case->name), a_case->path, py_text(s, op ? nnref_op_name(op) : name),
                    nnref_verdict_name(a_case->expect), declared(s, nnref_block_input), declared(s, nnref_block_output),
                    nnref_graph_variable(a_case->graph, 0) != NULL);
}

PyObject *native_inputs(py_scope *s, PyObject *args)
{
    const cli_subject *subject = py_open_subject(s, args);

    return py_tensors(s, subject->inputs, subject->a_case->n_inputs);
}

const char *py_make_call(py_scope *s, bool settled, nnref_call *call)
{
    const char *problem = sut_make_call(&s->subject, s->subject.a_case->expect <= NNREF_CONDITIONAL, call);

    if (!problem && !settled)
        call->n_attrs = sut_only_node(&s->subject)->n_attrs;
    return problem;
}

PyObject *native_call(py_scope *s, PyObject *args)
{
    cli_subject *subject = py_open_subject(s, args);
    nnref_call call;
    const char *problem = py_make_call(s, true, &call);

    if (problem)
        py_raise(s, NNREF_BAD_ARGUMENT, problem, NULL);
    PyObject *tensors = py_new_tuple(s, call.n_outputs);
    for (size_t i = 0; i < call.n_outputs; i++)
        py_set_item(tensors, i, py_text(s, sut_only_node(subject)->outputs[i].tensor));
    return py_build(s, "OO", py_call(s, &call), tensors);
}

/* Of the settings, the file has only the level. */
static void run_as_saved(py_scope *s, const nnref_sample *sample)
{
    nnref_context_set_string(s->context, "level", sample->level ? sample->level : "8K");
    nnref_context_set_string(s->context, "profiles", "all");
    nnref_context_set_string(s->context, "extensions", "all");
    nnref_context_set_string(s->context, "tosa_version", "1.0.2");
    py_release_gil(s);
    nnref_status status = nnref_run(s->context, sample->call, &s->result);
    py_take_gil(s);
    if (!cli_has_verdict(status))
        py_raise(s, status, nnref_result_message(s->result), NULL);
    if ((status == NNREF_OK) != (s->subject.a_case->expect <= NNREF_CONDITIONAL))
        py_raise(s, NNREF_BAD_ARGUMENT, "as one operator, and with no setting but the level, it has another verdict",
                 NULL);
}

/* Gives a sample what a run of its call found: the values, or the broken rules. */
static void expect_result(py_scope *s, nnref_sample *sample)
{
    size_t count = nnref_result_output_count(s->result);
    nnref_tensor *expected = CLI_NEW(&s->arena, nnref_tensor, count);
    nnref_names seen = {0};
    cli_list rules = {0};

    for (size_t i = 0; i < count; i++)
        expected[i] = *nnref_result_output(s->result, i);
    for (size_t i = 0; i < nnref_result_finding_count(s->result); i++) {
        const nnref_finding *finding = nnref_result_finding(s->result, i);
        if (finding->verdict != NNREF_VALID && !cli_has_name(&seen, finding->rule))
            cli_append(&s->arena, &rules, finding->rule);
        cli_put_name(&s->arena, &seen, finding->rule, i);
    }
    sample->expected = nnref_result_status(s->result) == NNREF_OK ? expected : NULL;
    sample->rules = rules.items;
    sample->n_rules = rules.count;
    sample->expect = nnref_result_verdict(s->result);
}

static void write_sample(py_scope *s, const char *folder, const nnref_sample *sample)
{
    const nnref_case *a_case = s->subject.a_case;
    nnref_error error;
    nnref_status status = nnref_batch_open(folder, &s->batch, &error);

    if (status == NNREF_OK) {
        for (size_t i = 0; i < a_case->n_sources; i++)
            nnref_batch_protect(s->batch, a_case->sources[i], NULL);
        nnref_batch_add_sample(s->batch, NULL, sample, NNREF_CASE_YAML_INLINE, NULL);
        status = nnref_batch_commit(s->batch, &error);
    }
    if (status != NNREF_OK)
        py_raise(s, status, error.message, NULL);
}

PyObject *native_save(py_scope *s, PyObject *args)
{
    const nnref_case *a_case = py_open_subject(s, args)->a_case;
    const nnref_criterion *own = has_own_tolerance(a_case) ? a_case->criteria : NULL;
    nnref_call call;
    nnref_sample sample = {sizeof sample, a_case->name, .call = &call,
                           .level = s->settings.level ? s->settings.level : a_case->level,
                           .criterion = s->settings.tolerance ? s->settings.tolerance : own};
    const char *problem = py_make_call(s, false, &call);

    if (problem)
        py_raise(s, NNREF_BAD_ARGUMENT, problem, NULL);
    run_as_saved(s, &sample);
    expect_result(s, &sample);
    write_sample(s, py_read_text(s, py_item(args, 2)), &sample);
    return Py_None;
}
