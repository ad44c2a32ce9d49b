/* The checks that every operator gets from its ports: arity, ranks, sizes and declared outputs. */
#include "validate/signature.h"

#include "base/words.h"
#include "validate/checks.h"

static void report_extra(nnref_validator *v, const nnref_port *ports, const char *role, const char *name, size_t index)
{
    nnref_guess guess = {.word = name};

    for (const nnref_port *port = ports; name && port->name; port++)
        nnref_guess_offer(&guess, port->name);
    if (!name)
        nnref_job_report(v->job, "argument.unknown", NULL, "%s number %zu is one too many", role, index + 1);
    else if (guess.best && strcmp(guess.best, name) == 0)
        nnref_job_report(v->job, "argument.unknown", name, "%s %s is given twice", role, name);
    else
        nnref_job_report(v->job, "argument.unknown", name, "there is no %s %s%s%s", role, name,
                         guess.best ? "; the nearest is " : "", guess.best ? guess.best : "");
}

/* Puts the given operands in the ports' order. */
static nnref_operand *arrange(nnref_validator *v, const nnref_port *ports, const char *role, const nnref_operand *given,
                              size_t count, size_t *slots, size_t *n_slots)
{
    size_t fixed = 0, listed = 0;
    const nnref_port *previous = NULL;

    while (ports[fixed].name && !(ports[fixed].flags & NNREF_PORT_LIST))
        fixed++;
    nnref_operand *operands = NNREF_NEW(&v->job->scratch, nnref_operand, fixed + count);
    for (size_t i = 0; operands && i < fixed; i++)
        operands[i].rank = NNREF_UNKNOWN;
    for (size_t i = 0; operands && i < count; i++) {
        const nnref_port *port = nnref_port_find(ports, given[i].name, previous);
        bool in_list = port && port->flags & NNREF_PORT_LIST;
        slots[i] = SIZE_MAX;
        if (!port || (!in_list && operands[port - ports].name)) {
            report_extra(v, ports, role, given[i].name, i);
            continue;
        }
        slots[i] = in_list ? fixed + listed : (size_t)(port - ports);
        operands[slots[i]] = given[i];
        operands[slots[i]].name = port->name;
        operands[slots[i]].item = in_list ? listed++ : 0;
        previous = port;
    }
    *n_slots = operands ? fixed + listed : 0;
    nnref_fail_if(v, v->level && listed > (size_t)v->level->max_tensor_list_size, "level.list_size", ports[fixed].name,
                  "%s has %zu tensors; level %s allows %" PRId64, ports[fixed].name, listed, v->level->name,
                  v->level->max_tensor_list_size);
    return operands;
}

static bool has_all(nnref_validator *v, const nnref_port *ports, const char *role, const nnref_operand *operands,
                    size_t count)
{
    bool complete = true;

    for (size_t i = 0; ports[i].name; i++)
        complete &= !nnref_fail_if(v, !(ports[i].flags & NNREF_PORT_OPTIONAL) && (i >= count || !operands[i].name),
                                   "argument.missing", ports[i].name, "%s %s is missing", role, ports[i].name);
    return complete;
}

/* Gives an operand `rank` sizes about which nothing is known, or nothing more should be said. */
static void blank(nnref_validator *v, nnref_operand *operand, int32_t rank, bool poison)
{
    nnref_dim *dim = NNREF_NEW(&v->job->scratch, nnref_dim, (size_t)nnref_max(rank, 0));

    for (int32_t i = 0; dim && i < rank; i++)
        dim[i] = poison ? nnref_dim_poison() : nnref_dim_fresh(v->job, operand->tensor, i, 1);
    operand->rank = dim ? rank : NNREF_UNKNOWN;
    operand->dim = dim;
    operand->values = (nnref_view){0};
    operand->elements = NULL;
    operand->poisoned = poison;
}

static bool has_legal_rank(nnref_validator *v, const nnref_port *port, const nnref_operand *operand)
{
    int32_t most = port->max_rank;

    if (v->level && most >= NNREF_MAX_RANK - 1)
        most += (int32_t)v->level->max_rank - NNREF_MAX_RANK;
    if (operand->rank < 0 || (operand->rank >= port->min_rank && operand->rank <= most))
        return true;
    if (v->level && port->revised && operand->rank >= port->revised->min_rank && operand->rank <= v->level->max_rank)
        v->job->afterword =
            nnref_text(v, "; tosa_version %s takes it", nnref_tosa_version_name(port->revised->versions.first));
    if (port->min_rank == most)
        nnref_job_report(v->job, "operand.rank", port->name, "%s has rank %" PRId32 ", not %" PRId32, port->name,
                         operand->rank, most);
    else
        nnref_job_report(v->job, "operand.rank", port->name, "%s has rank %" PRId32 ", outside %" PRId32 " to %" PRId32,
                         port->name, operand->rank, port->min_rank, most);
    return false;
}

/* Unknown sizes are taken to be in range here: a run checks them, and listing them would bury the real conditions. */
bool nnref_check_sizes(nnref_validator *v, const nnref_operand *operand)
{
    int64_t least = v->level && operand->dtype != NNREF_SHAPE ? 1 : 0;
    const nnref_format *t = &nnref_dtypes[operand->dtype];
    int64_t bytes = nnref_max(1, v->level ? nnref_div_ceil(t->bits, 8) : t->size);
    bool overflow = false;

    for (int32_t i = 0; i < operand->rank; i++) {
        if (!nnref_dim_known(operand->dim[i]))
            continue;
        if (nnref_fail_if(v, operand->dim[i].value < least, "tensor.empty", operand->name, "%s has shape %s",
                          operand->name, nnref_shape_text(v, operand)))
            return false;
        overflow |= __builtin_mul_overflow(bytes, nnref_max(operand->dim[i].value, 1), &bytes);
    }
    if (nnref_fail_if(v, overflow, "size.overflow", operand->name, "the size of %s, %s, overflows", operand->name,
                      nnref_shape_text(v, operand)))
        return false;
    nnref_fail_if(v, v->level && bytes >> v->level->max_log2_size, "level.tensor_size", operand->name,
                  "%s has %" PRId64 " bytes; level %s allows less than 2^%" PRId64, operand->name, bytes,
                  v->level->name, v->level->max_log2_size);
    return true;
}

/* A last axis of unknown size is a condition. */
static void check_blocks(nnref_validator *v, const nnref_operand *operand)
{
    int64_t size = nnref_dtypes[operand->dtype].blocks.size;

    if (!size || operand->rank < 0 ||
        nnref_fail_if(v, !v->level, "type.combination", operand->name, "%s is %s, which only TOSA's operators take",
                      operand->name, nnref_type_text(operand->dtype)))
        return;
    if (operand->rank == 0) { /* also in a version that lacks the rule, since it lacks the types */
        nnref_fail_if(v, true, "block.whole", operand->name, "%s is block-scaled, but has rank 0", operand->name);
        return;
    }
    nnref_dim last = operand->dim[operand->rank - 1];
    if (nnref_fail_unless(v, nnref_is(v, nnref_dim_mod(v, last, nnref_dim_of(size)), 0), "block.whole", operand->name,
                          "%s has shape %s, whose last size is no multiple of its blocks' %" PRId64, operand->name,
                          nnref_shape_text(v, operand), size))
        nnref_suggest_size(v, operand, operand->rank - 1, nnref_dim_affine(v, nnref_dim_div_up(v, last, size), size, 0),
                           NULL);
}

/* An output's blocks mostly come from an input's, and need no second finding. */
static void check_all_blocks(nnref_validator *v)
{
    for (size_t i = 0; i < v->n_in; i++)
        check_blocks(v, &v->in[i]);
    for (size_t i = v->first_finding; i < v->job->result->n_findings; i++)
        if (v->job->result->findings[i].verdict == NNREF_ERROR)
            return;
    for (size_t i = 0; i < v->n_out; i++)
        check_blocks(v, &v->out[i]);
}

static void check_parameter(nnref_validator *v, const nnref_port *port, nnref_operand *operand)
{
    if (port->flags & NNREF_PORT_CONSTANT && !operand->constant && !operand->poisoned) {
        v->job->result->needs |= NNREF_EXT_DYNAMIC;
        nnref_fail_if(v, !(v->job->context->accepted & NNREF_EXT_DYNAMIC), "operand.constant", port->name,
                      "%s is not a constant, which needs EXT-DYNAMIC", port->name);
    }
    if (port->flags & NNREF_PORT_SINGLE && operand->rank == 1 &&
        nnref_fail_unless(v, nnref_is(v, operand->dim[0], 1), "operand.single", port->name, "%s has shape %s, not [1]",
                          port->name, nnref_shape_text(v, operand))) {
        nnref_suggest_size(v, operand, 0, nnref_dim_of(1), NULL);
        blank(v, operand, 1, true);
    }
}

/* False if the input's rank stays unknown, so that the operator's own rules cannot run. */
static bool check_input(nnref_validator *v, const nnref_port *port, nnref_operand *operand)
{
    bool fixed_rank = port->min_rank == port->max_rank;

    if (!operand->name && port->flags & NNREF_PORT_OPTIONAL)
        return true;
    nnref_check_version(v, port->versions, "version.argument", port->name, port->name);
    if (!(port->flags & NNREF_PORT_PARAMETER)) {
        operand->values = (nnref_view){0};
        operand->elements = NULL;
    }
    if (operand->name && operand->rank < 0 && port->flags & NNREF_PORT_UNRANKED)
        return true;
    if (!has_legal_rank(v, port, operand)) {
        if (fixed_rank || operand->rank < port->min_rank)
            blank(v, operand, fixed_rank ? port->min_rank : NNREF_UNKNOWN, true);
        else if (!nnref_check_sizes(v, operand))
            blank(v, operand, operand->rank, true);
    } else if (operand->rank < 0 && fixed_rank) {
        blank(v, operand, port->min_rank, operand->poisoned || !operand->name);
    } else if (!nnref_check_sizes(v, operand)) {
        blank(v, operand, operand->rank, true);
    }
    if (!operand->name)
        operand->name = port->name;
    if (operand->rank < 0 && !operand->poisoned && operand->dtype)
        nnref_job_condition(v->job, "operand.rank", port->name,
                            nnref_text(v, "the shape of %s suits the operator", port->name));
    check_parameter(v, port, operand);
    return operand->rank >= 0;
}

/* Later operators were written for the declared output, so that is what they see, with its gaps filled in. */
static void merge_output(nnref_validator *v, const nnref_port *port, const nnref_operand *declared, nnref_operand *out)
{
    nnref_dim *dim = (nnref_dim *)out->dim;
    bool ranked = has_legal_rank(v, port, declared->rank >= 0 ? declared : out);
    double inferred_count = nnref_known_count(out);

    if (declared->dtype)
        out->dtype = declared->dtype;
    if (ranked && nnref_fail_unless(v, nnref_same_dims(v, declared, out), "output.shape", port->name,
                                    "%s is declared as %s, but the arguments give %s", port->name,
                                    nnref_shape_text(v, declared), nnref_shape_text(v, out)))
        nnref_suggest_shape(v, out, out->rank, out->dim, NULL);
    for (int32_t i = 0; i < declared->rank; i++) {
        if (!nnref_dim_is_poison(declared->dim[i]))
            dim[i] = declared->dim[i];
        else if (declared->rank != out->rank)
            dim[i] = out->poisoned ? nnref_dim_poison() : nnref_dim_fresh(v->job, NULL, i, v->level != NULL);
    }
    if (declared->rank >= 0)
        out->rank = declared->rank;
    if (!nnref_check_sizes(v, out))
        nnref_infer(v, (size_t)(out - v->out), out->rank, NULL);
    if (nnref_known_count(out) != inferred_count)
        out->elements = NULL;
    out->poisoned = !out->dtype || (out->poisoned && out->rank < 0);
}

static bool prepare_outputs(nnref_validator *v, const nnref_port *ports, bool poisoned)
{
    v->out = NNREF_NEW(&v->job->scratch, nnref_operand, v->n_out);
    for (size_t i = 0; v->out && i < v->n_out; i++)
        v->out[i] = (nnref_operand){.name = nnref_port_at(ports, i)->name,
                                    .item = v->declared[i].item,
                                    .rank = NNREF_UNKNOWN,
                                    .dim = NNREF_NEW(&v->job->scratch, nnref_dim, NNREF_MAX_RANK),
                                    .poisoned = poisoned};
    return !nnref_job_status(v->job);
}

static void offer_stride_hint(nnref_validator *v)
{
    nnref_result *result = v->job->result;
    nnref_finding *last = NULL;

    for (size_t i = v->first_finding; i < result->n_findings; i++) {
        nnref_finding *f = &result->findings[i];
        if (f->verdict > NNREF_CONDITIONAL && strcmp(f->rule, "window.inexact") != 0)
            return;
        last = f->verdict > NNREF_CONDITIONAL ? f : last;
    }
    if (last)
        last->hint = nnref_arena_text(&result->arena, v->stride_hint);
}

/* An operator of a later version is checked by that version's rules. Those before 1.0 have no levels. */
static const nnref_schema *choose_version(nnref_validator *v, const nnref_signature *signature)
{
    nnref_tosa_version wanted = v->job->context->tosa_version;
    bool is_former = signature->former && nnref_versions_have(signature->former->versions, wanted);

    v->job->site.version = is_former ? wanted : 0;
    if (!nnref_check_version(v, signature->versions, "version.operator", NULL, "this operator"))
        v->job->site.version = signature->versions.first;
    if (!is_former)
        return signature->schema;
    v->level = &nnref_levels[NNREF_LEVEL_NONE];
    return signature->former;
}

static const nnref_port *port_in_force(const nnref_validator *v, const nnref_port *ports, size_t slot)
{
    return nnref_port_in(nnref_port_at(ports, slot), nnref_job_version(v->job));
}

void nnref_validate_operator(nnref_validator *v, const nnref_signature *signature, const nnref_arguments *arguments)
{
    v->first_finding = v->job->result->n_findings;
    bool usable = nnref_bind_attrs(v, choose_version(v, signature), arguments->attrs, arguments->n_attrs),
         unranked = false;

    v->in = arrange(v, signature->inputs, "input", arguments->inputs, arguments->n_inputs, arguments->input_slots,
                    &v->n_in);
    v->declared = arrange(v, signature->outputs, "output", arguments->outputs, arguments->n_outputs,
                          arguments->output_slots, &v->n_out);
    if (nnref_job_status(v->job))
        return;
    has_all(v, signature->outputs, "output", v->declared, v->n_out);
    usable &= has_all(v, signature->inputs, "input", v->in, v->n_in) || v->n_in > 0;
    for (size_t i = 0; i < v->n_in; i++) {
        if (!check_input(v, port_in_force(v, signature->inputs, i), &v->in[i])) {
            usable = false;
            unranked |= !v->in[i].poisoned && v->in[i].dtype;
        }
    }
    if (!prepare_outputs(v, signature->outputs, !unranked))
        return;
    v->steps = 1;
    nnref_check_types(v, signature);
    if (usable && !nnref_job_status(v->job))
        signature->check(v);
    nnref_check_quantization(v, signature);
    if (!signature->inputs->name && v->n_out == 1 && !v->declared[0].dtype && v->out[0].dtype) {
        v->declared[0].dtype = v->out[0].dtype; /* an operator without inputs has only now found its type */
        nnref_check_types(v, signature);
    }
    for (size_t i = 0; i < v->n_out; i++)
        merge_output(v, port_in_force(v, signature->outputs, i), &v->declared[i], &v->out[i]);
    check_all_blocks(v);
    if (v->stride_hint && !nnref_job_status(v->job))
        offer_stride_hint(v);
}
