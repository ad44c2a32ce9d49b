/* Validating, running and comparing a case. The reports are the nnref command's own, as JSON with the text added. */
#include "functions.h" /* first, for Python.h */

#include <string.h>

#include "report/comparison.h"
#include "harness/outcome.h"
#include "cli/commands/validate.h"
#include "report/findings.h"

/* The third argument has an item for each input: a tensor, or None for the case's own. */
static cli_subject *open_with_inputs(py_scope *s, PyObject *args)
{
    cli_subject *subject = py_open_subject(s, args);

    for (size_t i = 0; i < subject->a_case->n_inputs; i++) {
        PyObject *given = py_item(py_item(args, 2), i);
        if (given != Py_None)
            subject->inputs[i] = *py_read_tensors(s, py_build(s, "(O)", given));
    }
    return subject;
}

static void start_report(py_scope *s)
{
    s->json = cli_need(json_object_new_object());
    s->out.stream = cli_need(open_memstream(&s->text, &s->text_size));
}

static PyObject *end_report(py_scope *s)
{
    py_check(fflush(s->out.stream) == 0 && !ferror(s->out.stream));
    cli_json_text(s->json, "text", s->text);
    return py_text(s, cli_need((void *)json_object_to_json_string_ext(s->json, JSON_C_TO_STRING_PLAIN)));
}

static _Noreturn void raise_result(py_scope *s)
{
    start_report(s);
    cli_json_text(s->json, "verdict", nnref_verdict_name(nnref_result_verdict(s->result)));
    cli_json_findings(s->json, s->subject.a_case, s->result);
    cli_print_findings(&s->out, s->subject.a_case, s->result);
    py_raise(s, nnref_result_status(s->result), nnref_result_message(s->result), end_report(s));
}

PyObject *native_validate(py_scope *s, PyObject *args)
{
    cli_subject *subject = open_with_inputs(s, args);
    nnref_request request = cli_subject_request(subject);

    py_release_gil(s);
    nnref_status status = nnref_graph_validate(subject->context, subject->a_case->graph, &request, &s->result);
    py_take_gil(s);
    if (!cli_has_verdict(status))
        raise_result(s);
    start_report(s);
    cli_json_validation(s->json, subject, s->result);
    cli_print_validation(&s->out, subject, s->result);
    return end_report(s);
}

/* A device's outputs exist wherever its operators ran, so a comparison keeps only the target's compute type. */
static cli_subject *open_to_compare(py_scope *s, PyObject *args)
{
    cli_subject *subject = open_with_inputs(s, args);

    nnref_context_set_reviewer(subject->context, NULL, NULL, NULL);
    return subject;
}

PyObject *native_infer(py_scope *s, PyObject *args)
{
    cli_subject *subject = open_to_compare(s, args);

    py_release_gil(s);
    nnref_status status = cli_subject_infer(subject, &s->result);
    py_take_gil(s);
    if (status != NNREF_OK)
        raise_result(s);
    return py_tensors(s, subject->made, subject->n_made);
}

PyObject *native_compare(py_scope *s, PyObject *args)
{
    cli_subject *subject = open_to_compare(s, args);
    const nnref_tensor *actual = py_read_tensors(s, py_item(args, 3));
    size_t count = py_length(py_item(args, 3));
    uint64_t flags = py_item(args, 4) == Py_True ? NNREF_TRIAL_PARTIAL : 0;

    py_release_gil(s);
    nnref_status status = cli_subject_compare(subject, actual, count, flags, &s->result);
    py_take_gil(s);
    if (status != NNREF_OK && status != NNREF_MISMATCH)
        raise_result(s);
    start_report(s);
    cli_json_text(s->json, "verdict", status == NNREF_OK ? "pass" : "fail");
    cli_json_findings(s->json, subject->a_case, s->result);
    cli_json_comparisons(s->json, subject, s->result);
    cli_print_findings(&s->out, subject->a_case, s->result);
    cli_print_comparisons(&s->out, subject, s->result, false);
    cli_line(&s->out, "%s: %s", status == NNREF_OK ? "pass" : "fail", cli_summarize_comparisons(subject, s->result));
    return end_report(s);
}

PyObject *native_instance(py_scope *s, PyObject *args)
{
    const cli_subject *subject = py_open_subject(s, args);

    s->instance = cli_need(nnref_instance_new(subject->context, subject->a_case->graph));
    return s->handle;
}

PyObject *native_run(py_scope *s, PyObject *args)
{
    const cli_subject *subject = open_with_inputs(s, args);
    nnref_instance *instance = py_item(args, 4) == Py_None ? NULL : py_scope_of(py_item(args, 4))->instance;
    nnref_request request = cli_subject_request(subject);

    request.mode = py_read_int(py_item(args, 3));
    py_release_gil(s);
    nnref_status status = instance ? nnref_instance_run(instance, &request, &s->result)
                                   : nnref_graph_run(subject->context, subject->a_case->graph, &request, &s->result);
    py_take_gil(s);
    if (status != NNREF_OK)
        raise_result(s);
    return py_outputs(s);
}

PyObject *native_test(py_scope *s, PyObject *args)
{
    cli_subject *subject = py_open_subject(s, args);
    cli_app app = {.options = CLI_NEW(&s->arena, cli_list, N_OPTIONS)};

    py_release_gil(s);
    cli_outcome outcome = cli_test_case(&app, subject);
    s->text = outcome.text;
    py_take_gil(s);
    return py_build(s, "sO",
                    outcome.state == CLI_SKIPPED ? "skipped"
                    : s->text                    ? "failed"
                                                 : "passed",
                    py_text(s, s->text ? s->text : ""));
}
