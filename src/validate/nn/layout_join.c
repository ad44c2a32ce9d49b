/* The framework layers that join tensors, or cut one up. */
#include "families/layout.h"
#include "validate/checks.h"

/* A validator whose inputs are the list alone, without the scales and zero points before it. */
static nnref_validator of_list(nnref_validator *v)
{
    enum { LIST = 4 };
    nnref_validator list = *v;
    nnref_dtype dtype = v->out[0].dtype;

    nnref_fail_if(v, v->in[0].name && (dtype == NNREF_BOOL || dtype == NNREF_FP8E4M3 || dtype == NNREF_FP8E5M2),
                  "quant.type", v->in[0].name, "%s tensors cannot be requantized", nnref_type_text(dtype));
    list.in += LIST;
    list.n_in -= LIST;
    return list;
}

void nnref_check_nn_concat(nnref_validator *v)
{
    nnref_validator list = of_list(v);

    if (list.n_in && nnref_resolve_axis(&list, &((nnref_layout_attrs *)v->attrs)->axis))
        nnref_check_concat(&list);
}

static void infer_part(nnref_validator *v, size_t slot, nnref_dim size)
{
    nnref_infer(v, slot, v->in[0].rank, v->in[0].dim)[((const nnref_layout_attrs *)v->attrs)->axis] = size;
}

static void split_by_sizes(nnref_validator *v, nnref_dim whole)
{
    const nnref_operand *sizes = &v->in[1];
    nnref_dim sum = nnref_dim_of(0);

    if (nnref_fail_unless(v, nnref_is(v, sizes->dim[0], (int64_t)v->n_out), "split.count", "sizes",
                          "sizes has %s values for %zu outputs", nnref_dim_text(v, sizes->dim[0]), v->n_out))
        return;
    for (size_t i = 0; i < v->n_out; i++) {
        nnref_dim size = nnref_operand_dim(v, sizes, (int64_t)i);
        if (nnref_fail_unless(v, nnref_at_least(v, size, 0), "split.size", "sizes", "sizes[%zu] is %s", i,
                              nnref_dim_text(v, size)))
            size = nnref_dim_poison();
        infer_part(v, i, size);
        sum = nnref_dim_add(v, sum, size);
    }
    nnref_fail_unless(v, nnref_eq(v, sum, whole), "split.size", "sizes", "sizes add up to %s, but the axis has size %s",
                      nnref_dim_text(v, sum), nnref_dim_text(v, whole));
}

static void split_evenly(nnref_validator *v, nnref_dim whole, bool smaller_last)
{
    int64_t parts = (int64_t)v->n_out;
    nnref_dim size = nnref_dim_div(v, nnref_dim_affine(v, whole, 1, smaller_last ? parts - 1 : 0), nnref_dim_of(parts));
    nnref_dim last = smaller_last ? nnref_dim_sub(v, whole, nnref_dim_affine(v, size, parts - 1, 0)) : size;
    nnref_claim fits =
        smaller_last ? nnref_at_least(v, last, 0) : nnref_is(v, nnref_dim_mod(v, whole, nnref_dim_of(parts)), 0);

    if (nnref_fail_unless(v, fits, "split.size", "input", "size %s cannot be cut into %" PRId64 " parts of %s",
                          nnref_dim_text(v, whole), parts, nnref_dim_text(v, size)))
        return;
    for (size_t i = 0; i < v->n_out; i++)
        infer_part(v, i, i + 1 < v->n_out ? size : last);
}

void nnref_check_nn_split(nnref_validator *v)
{
    nnref_layout_attrs *a = v->attrs;
    bool counted = a->num_outputs.count != 0;

    if (!v->n_out || !nnref_resolve_axis(v, &a->axis) ||
        nnref_fail_if(v, counted && v->in[1].name, "split.count", "sizes", "sizes is given beside num_outputs") ||
        nnref_fail_if(v, counted && a->num_outputs.at[0] != (int64_t)v->n_out, "split.count", "num_outputs",
                      "num_outputs is %" PRId64 ", but there are %zu outputs", a->num_outputs.at[0], v->n_out))
        return;
    if (v->in[1].name)
        split_by_sizes(v, v->in[0].dim[a->axis]);
    else
        split_evenly(v, v->in[0].dim[a->axis], counted);
}

static bool has_length(nnref_validator *v, const char *name, nnref_ints list, size_t boxes, int32_t rank)
{
    return !nnref_fail_if(v, list.count != boxes * (size_t)rank, "layout.length", name,
                          "%s has %zu values, not %zu times the rank %" PRId32, name, list.count, boxes, rank);
}

/* False after a finding. */
static bool check_box(nnref_validator *v, size_t box, int32_t axis, int64_t origin, nnref_dim size, nnref_dim whole)
{
    nnref_claim inside =
        nnref_both(v, nnref_at_least(v, size, 0), nnref_le(v, nnref_dim_affine(v, size, 1, origin), whole));

    return !nnref_fail_unless(v, origin < 0 ? nnref_claim_of(false) : inside, "box.bounds", "origins",
                              "box %zu, with origin %" PRId64 " and size %s on axis %" PRId32 ", is not inside 0 to %s",
                              box, origin, nnref_dim_text(v, size), axis, nnref_dim_text(v, whole));
}

void nnref_check_splitter(nnref_validator *v)
{
    const nnref_layout_attrs *a = v->attrs;
    const nnref_operand *input = &v->in[0];
    bool has_origins = has_length(v, "origins", a->origins, v->n_out, input->rank);

    if (!has_length(v, "sizes", a->sizes, v->n_out, input->rank) || !has_origins)
        return;
    for (size_t box = 0, at = 0; box < v->n_out; box++) {
        nnref_dim *out = nnref_infer(v, box, input->rank, NULL);
        for (int32_t i = 0; i < input->rank; i++, at++)
            if (check_box(v, box, i, a->origins.at[at], nnref_dim_of(a->sizes.at[at]), input->dim[i]))
                out[i] = nnref_dim_of(a->sizes.at[at]);
    }
}

static bool have_one_rank(nnref_validator *v)
{
    for (size_t i = 1; i < v->n_in; i++)
        if (nnref_fail_if(v, v->in[i].rank != v->in[0].rank, "concat.rank", v->in[i].name,
                          "tensor %zu is %s, but tensor 0 is %s", i, nnref_shape_text(v, &v->in[i]),
                          nnref_shape_text(v, &v->in[0])))
            return false;
    return true;
}

/* The size along `axis` of the smallest tensor that holds every box. */
static nnref_dim extent(nnref_validator *list, int32_t axis)
{
    const int64_t *origin = ((const nnref_layout_attrs *)list->attrs)->origins.at + axis;
    nnref_dim end = nnref_dim_affine(list, list->in[0].dim[axis], 1, *origin);

    for (size_t box = 1; box < list->n_in; box++) {
        origin += list->in[0].rank;
        end = nnref_dim_max(list, end, nnref_dim_affine(list, list->in[box].dim[axis], 1, *origin));
    }
    return end;
}

void nnref_check_merger(nnref_validator *v)
{
    const nnref_layout_attrs *a = v->attrs;
    nnref_validator list = of_list(v);

    if (!list.n_in || !have_one_rank(&list))
        return;
    int32_t rank = list.in[0].rank;
    if (!has_length(v, "origins", a->origins, list.n_in, rank) ||
        (a->shape.count && !has_length(v, "shape", a->shape, 1, rank)))
        return;
    nnref_dim *out = nnref_infer(v, 0, rank, NULL);
    for (int32_t i = 0; i < rank; i++) {
        out[i] = a->shape.count ? nnref_dim_of(a->shape.at[i]) : extent(&list, i);
        for (size_t box = 0; box < list.n_in; box++)
            if (!check_box(v, box, i, a->origins.at[box * (size_t)rank + (size_t)i], list.in[box].dim[i],
                           a->shape.count ? out[i] : nnref_dim_poison()))
                out[i] = nnref_dim_poison();
    }
    v->steps = (double)list.n_in;
}
