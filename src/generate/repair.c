/* Making a draft legal with the fixes that the validator suggests. */
#include "core/tensor.h"
#include "generate/draft.h"

enum { ROUNDS = 8 };

bool nnref_rule_set_has(const nnref_rule_set *set, const char *id)
{
    for (size_t i = 0; i < set->count; i++)
        if (strcmp(set->ids[i], id) == 0)
            return true;
    return false;
}

/* A target's rules are not in the table, and all count as one. */
static const char *static_id(const nnref_finding *finding)
{
    const nnref_rule *rule = nnref_rule_find(finding->rule);

    return rule ? rule->id : "target";
}

nnref_rule_set nnref_broken_rules(const nnref_result *result)
{
    nnref_rule_set set = {0};
    const nnref_finding *finding;

    for (size_t i = 0; set.count < NNREF_COUNT(set.ids) && (finding = nnref_result_finding(result, i)); i++) {
        const char *id = nnref_result_verdict(result) > NNREF_CONDITIONAL ? static_id(finding) : NULL;
        if (id && !nnref_rule_set_has(&set, id))
            set.ids[set.count++] = id;
    }
    return set;
}

bool nnref_breaks_exactly(const nnref_result *result, const nnref_rule_set *rules)
{
    nnref_rule_set broken = nnref_broken_rules(result);

    for (size_t i = 0; i < broken.count; i++)
        if (!nnref_rule_set_has(rules, broken.ids[i]))
            return false;
    return broken.count == rules->count;
}

bool nnref_is_fatal(nnref_status status)
{
    return status == NNREF_NO_MEMORY || status == NNREF_CANCELLED || status == NNREF_UNREADABLE;
}

/* An edit of single elements leaves a block with several scales, which no file could hold. */
static void share_scales(nnref_draft *d, nnref_tensor *tensor)
{
    nnref_view view = nnref_view_of(tensor);

    if (!nnref_is_block_scaled(view.dtype) || !view.data || nnref_find_stray(&view) < 0)
        return;
    view = nnref_draft_write(d, tensor);
    nnref_convert(&view, &view);
}

nnref_status nnref_draft_check(nnref_draft *d, bool run)
{
    nnref_call call = nnref_draft_call(d);

    for (size_t i = 0; i < d->in.count; i++)
        share_scales(d, &d->in.at[i]);
    nnref_result_free(d->result);
    d->result = NULL;
    if (d->arena->failed)
        return NNREF_NO_MEMORY;
    return run ? nnref_run(d->context, &call, &d->result) : nnref_validate(d->context, &call, &d->result);
}

static nnref_tensor *edited_tensor(const nnref_tensors *list, const nnref_edit *edit)
{
    size_t item = edit->item;

    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->at[i].name, edit->name) == 0 && item-- == 0)
            return &list->at[i];
    return NULL;
}

static void apply_edit(nnref_draft *d, const nnref_edit *edit)
{
    const nnref_field *field = nnref_op_field(d->op, edit->name);
    nnref_tensor *tensor = edited_tensor(&d->in, edit);

    tensor = tensor ? tensor : edited_tensor(&d->out, edit);
    if (field && edit->kind == NNREF_EDIT_ATTR)
        nnref_draft_set_ints(d, field->name, edit->values, (int64_t)edit->count);
    else if (field && edit->kind == NNREF_EDIT_ATTR_TYPE)
        nnref_draft_set_text(d, field->name, nnref_dtype_name(edit->dtype));
    else if (tensor && edit->kind == NNREF_EDIT_SHAPE)
        nnref_draft_reshape(d, tensor, (int32_t)edit->count, edit->values);
    else if (tensor && edit->kind == NNREF_EDIT_TYPE)
        nnref_draft_retype(d, tensor, edit->dtype);
}

nnref_status nnref_draft_repair(nnref_draft *d, const nnref_rule_set *kept, size_t preference)
{
    const nnref_finding *finding;
    bool fixed = true;

    for (int round = 0; fixed && round < ROUNDS; round++) {
        nnref_status status = nnref_draft_check(d, false);
        if (status != NNREF_ILLEGAL)
            return status;
        bool done = true;
        fixed = false;
        for (size_t i = 0; (finding = nnref_result_finding(d->result, i)); i++) {
            if (finding->verdict <= NNREF_CONDITIONAL || (kept->count && nnref_rule_set_has(kept, static_id(finding))))
                continue;
            const nnref_fix *fix = finding->n_fixes ? &finding->fixes[preference % finding->n_fixes] : NULL;
            for (size_t k = 0; fix && k < fix->n_edits; k++)
                apply_edit(d, &fix->edits[k]);
            fixed |= fix != NULL;
            done = false;
        }
        if (done)
            return NNREF_OK;
    }
    return NNREF_ILLEGAL;
}

void nnref_draft_forget_shapes(nnref_draft *d)
{
    for (size_t i = 0; i < d->out.count; i++)
        d->out.at[i].rank = NNREF_UNKNOWN;
}
