/* A small case that can stand for a large one. No operator says how it can be cropped. Instead, each way to crop the
 * inputs is tried, until one gives the same bits as the whole case has there. */
#include "diagnose/replay.h"

/* A case that takes this time is small enough. */
#define SHORT_TIME 5e5
enum { MOST_SOURCES = 16, MOST_WAYS = 64, MOST_KEPT = 16, SURVEYED = 4096, SLAB_ELEMENTS = 1 << 23 };

/* Some indices of an axis of the cropped output so far, in order. */
typedef struct selection {
    int32_t axis;
    int64_t count, at[MOST_KEPT];
} selection;

typedef struct cropping {
    nnref_crop *crop;
    const nnref_replay *whole;
    nnref_job *job;
    nnref_array *right, *wrong; /* cropped as `crop->actual` is */
    double time;
} cropping;

static nnref_array *gather(nnref_job *job, const nnref_array *from, int32_t axis, const selection *s)
{
    nnref_split split = nnref_split_at(&from->view, axis);
    size_t run = (size_t)split.right * nnref_dtypes[from->view.dtype].size;
    int64_t shape[NNREF_MAX_RANK];

    memcpy(shape, from->view.shape, (size_t)from->view.rank * sizeof *shape);
    shape[axis] = s->count;
    nnref_array *to = nnref_array_new(
        job, &(nnref_view){from->view.dtype, from->view.rank, shape, split.left * s->count * split.right});
    for (int64_t i = 0; to && run > 0 && i < split.left * s->count; i++)
        memcpy((char *)to->view.data + (size_t)i * run,
               (char *)from->view.data + (size_t)(i / s->count * split.length + s->at[i % s->count]) * run, run);
    if (to)
        to->declared = from->declared;
    return to;
}

static void select_index(selection *s, int64_t index)
{
    int64_t at = 0;

    while (at < s->count && s->at[at] < index)
        at++;
    if (at < s->count && s->at[at] == index)
        return;
    memmove(s->at + at + 1, s->at + at, (size_t)(s->count++ - at) * sizeof *s->at);
    s->at[at] = index;
}

/* Three in four are those of wrong elements, and the others are spread over the axis. */
static selection select_around_errors(const cropping *c, int32_t axis, int64_t count)
{
    nnref_split split = nnref_split_at(&c->wrong->view, axis);
    const bool *wrong = c->wrong->view.data;
    int64_t total = 0, seen = 0, taken = 0, wanted = count - count / 4;
    selection s = {axis};

    for (int64_t i = 0; i < c->wrong->view.count; i++)
        total += wrong[i];
    for (int64_t i = 0; i < c->wrong->view.count && taken < wanted; i++) {
        if (wrong[i] && seen++ >= (taken * total + taken * taken % total) / wanted) {
            select_index(&s, i / split.right % split.length);
            taken++;
        }
    }
    for (int64_t k = 0; s.count < count; k++)
        select_index(&s, k < count ? (split.length - 1) * ((3 * k + 1) % count) / (count - 1) : k - count);
    return s;
}

/* The first indices, which keep their positions. None unless a wrong element is among them. */
static selection select_start(const cropping *c, int32_t axis, int64_t count)
{
    nnref_split split = nnref_split_at(&c->wrong->view, axis);
    const bool *wrong = c->wrong->view.data;
    selection s = {axis};
    int64_t inside = 0;

    for (int64_t i = 0; i < split.left * count * split.right; i++)
        inside += wrong[i / (count * split.right) * split.length * split.right + i % (count * split.right)];
    while (inside >= MOST_KEPT && s.count < count)
        select_index(&s, s.count);
    return s;
}

/* The digits of `way` choose for each source an axis of this length, or none. False if `way` is past the last. */
static bool crop_sources(const cropping *c, const selection *s, int way, nnref_array **sources, int32_t *chosen)
{
    for (size_t wire = 0; wire < c->whole->block->n_wires; wire++) {
        nnref_array *source = c->crop->sources[wire];
        int32_t axes[NNREF_MAX_RANK + 1] = {-1};
        int choices = 1;
        for (int32_t i = 0; source && i < source->view.rank; i++)
            if (source->view.shape[i] == c->right->view.shape[s->axis])
                axes[choices++] = i;
        chosen[wire] = axes[way % choices];
        sources[wire] = way % choices ? gather(c->job, source, chosen[wire], s) : nnref_array_hold(source);
        way /= choices;
    }
    return way == 0;
}

static bool gives(cropping *c, nnref_array **sources, const nnref_array *right)
{
    nnref_replay like = *c->whole, r;
    nnref_experiment e;
    double start = like.sandbox->time;

    like.sources = sources;
    bool same = nnref_replay_begin(&r, &like, NNREF_MODE_REFERENCE);
    if (same && r.count == 1) /* a way that leaves the output as large as it was is not worth a run */
        same = nnref_replay_examine(&r, 0, &e) && nnref_experiment_time(&e) < c->time;
    same = same && nnref_replay_right(&r, false) && r.right_result->view.count == right->view.count &&
           r.right_result->view.dtype == right->view.dtype &&
           memcmp(r.right_result->view.data, right->view.data, nnref_view_bytes(&right->view)) == 0;
    nnref_replay_end(&r);
    c->time = same ? like.sandbox->time - start : c->time;
    return nnref_sandbox_reset(like.sandbox) && same;
}

static void replace(nnref_job *job, nnref_array **array, nnref_array *by)
{
    nnref_array_drop(job, *array);
    *array = by;
}

static bool adopt(cropping *c, selection *s, nnref_array **sources, nnref_array *right)
{
    nnref_crop *crop = c->crop;
    nnref_array *actual = gather(c->job, crop->actual, s->axis, s), *wrong = gather(c->job, c->wrong, s->axis, s);

    for (int64_t i = 0; crop->kept[s->axis] && i < s->count; i++)
        s->at[i] = crop->kept[s->axis][s->at[i]];
    int64_t *kept = nnref_arena_copy(&c->job->arena, s->at, (size_t)s->count, sizeof *kept);
    if (!actual || !wrong || !kept) {
        nnref_array_drop(c->job, actual);
        nnref_array_drop(c->job, wrong);
        return false;
    }
    crop->kept[s->axis] = kept;
    replace(c->job, &crop->actual, actual);
    replace(c->job, &c->wrong, wrong);
    replace(c->job, &c->right, nnref_array_hold(right));
    for (size_t wire = 0; wire < c->whole->block->n_wires; wire++)
        replace(c->job, &crop->sources[wire], nnref_array_hold(sources[wire]));
    return true;
}

static bool crop_axis(cropping *c, selection s)
{
    size_t wires = c->whole->block->n_wires;
    nnref_array **sources = NNREF_NEW(&c->job->arena, nnref_array *, wires);
    int32_t *axes = NNREF_NEW(&c->job->arena, int32_t, wires);
    nnref_array *right = sources && axes && s.count ? gather(c->job, c->right, s.axis, &s) : NULL;
    bool has_way = right != NULL, done = false;

    for (int way = 1; has_way && !done && way < MOST_WAYS; way++) {
        has_way = crop_sources(c, &s, way, sources, axes) && !nnref_job_status(c->job);
        done = has_way && gives(c, sources, right) && adopt(c, &s, sources, right);
        nnref_arrays_drop(c->job, sources, wires);
    }
    if (done && s.count == MOST_KEPT && s.at[s.count - 1] >= s.count)
        c->crop->source_axes[s.axis] = axes;
    nnref_array_drop(c->job, right);
    return nnref_sandbox_reset(c->whole->sandbox) && done;
}

/* A second round keeps fewer indices, if the first left much of the output. */
static bool crop_axes(cropping *c)
{
    bool cropped = false;

    for (int64_t count = MOST_KEPT; count > 1 && (count == MOST_KEPT || c->right->view.count > SURVEYED); count /= 8)
        for (int32_t axis = 0; axis < c->right->view.rank && c->time > SHORT_TIME; axis++)
            if (c->right->view.shape[axis] >= 2 * count)
                cropped |= crop_axis(c, select_around_errors(c, axis, count)) ||
                           (count == MOST_KEPT && crop_axis(c, select_start(c, axis, count)));
    return cropped;
}

bool nnref_crop_begin(nnref_crop *crop, const nnref_replay *whole, double time, const nnref_view *right,
                      const bool *wrong)
{
    nnref_job *job = &whole->sandbox->job;
    nnref_view marks = {NNREF_BOOL, right->rank, right->shape, right->count, (bool *)wrong};
    size_t sources = 0;

    *crop = (nnref_crop){0};
    for (size_t wire = 0; wire < whole->block->n_wires; wire++)
        sources += whole->sources[wire] != NULL;
    if (time <= SHORT_TIME || sources > MOST_SOURCES)
        return false;
    crop->sources = NNREF_NEW(&job->arena, nnref_array *, whole->block->n_wires);
    for (size_t wire = 0; crop->sources && wire < whole->block->n_wires; wire++)
        crop->sources[wire] = nnref_array_hold(whole->sources[wire]);
    crop->actual = nnref_array_share(job, &whole->actual, NULL);
    cropping c = {crop, whole, job, nnref_array_share(job, right, NULL), nnref_array_share(job, &marks, NULL), time};
    bool cropped = !nnref_job_status(job) && crop_axes(&c);
    nnref_array_drop(job, c.right);
    nnref_array_drop(job, c.wrong);
    return cropped;
}

void nnref_crop_end(nnref_crop *crop, const nnref_replay *whole)
{
    nnref_arrays_drop(&whole->sandbox->job, crop->sources, whole->block->n_wires);
    nnref_array_drop(&whole->sandbox->job, crop->actual);
}

int64_t nnref_crop_index(const nnref_crop *crop, const nnref_view *whole, int64_t index)
{
    const int64_t *shape = crop->actual->view.shape;
    int64_t at = 0, stride = 1;

    for (int32_t axis = whole->rank - 1; axis >= 0; index /= shape[axis], stride *= whole->shape[axis--])
        at += (crop->kept[axis] ? crop->kept[axis][index % shape[axis]] : index % shape[axis]) * stride;
    return at;
}

/* Some neighbouring indices of an axis. */
typedef struct slab {
    int64_t first, count;
} slab;

/* Copies a slab out of `whole` into `part`, or back. */
static void move_slab(const nnref_view *whole, int32_t axis, slab s, const nnref_view *part, bool back)
{
    nnref_split split = nnref_split_at(whole, axis);
    size_t size = (size_t)split.right * nnref_dtypes[whole->dtype].size, run = (size_t)s.count * size;

    for (int64_t i = 0; i < split.left; i++) {
        char *in_whole = (char *)whole->data + (size_t)(i * split.length + s.first) * size;
        char *in_part = (char *)part->data + (size_t)i * run;
        memcpy(back ? in_whole : in_part, back ? in_part : in_whole, run);
    }
}

static nnref_array *slab_of(nnref_job *job, const nnref_view *whole, int32_t axis, slab s)
{
    int64_t shape[NNREF_MAX_RANK];

    memcpy(shape, whole->shape, (size_t)whole->rank * sizeof *shape);
    shape[axis] = s.count;
    nnref_array *part = nnref_array_new(
        job, &(nnref_view){whole->dtype, whole->rank, shape, whole->count / whole->shape[axis] * s.count});
    if (part)
        move_slab(whole, axis, s, &part->view, false);
    return part;
}

static nnref_outcome run_slab(const nnref_replay *whole, const nnref_crop *crop, int32_t axis, slab s,
                              const nnref_candidate *candidate)
{
    nnref_job *job = &whole->sandbox->job;
    nnref_replay like = *whole, r = {0};
    nnref_array *actual = slab_of(job, &whole->actual, axis, s);
    nnref_outcome outcome = {.is_late = true};

    like.sources = NNREF_NEW(&job->arena, nnref_array *, whole->block->n_wires);
    for (size_t wire = 0; like.sources && wire < whole->block->n_wires; wire++) {
        nnref_array *source = whole->sources[wire];
        int32_t own = crop->source_axes[axis][wire];
        like.sources[wire] = own < 0 ? nnref_array_hold(source) : slab_of(job, &source->view, own, s);
        if (like.sources[wire])
            like.sources[wire]->declared = source->declared;
    }
    like.actual = actual ? actual->view : like.actual;
    if (!nnref_job_status(job) && nnref_replay_begin(&r, &like, whole->mode))
        outcome = nnref_replay_run(&r, candidate);
    nnref_replay_end(&r);
    nnref_arrays_drop(job, like.sources, whole->block->n_wires);
    nnref_array_drop(job, actual);
    return outcome;
}

/* The axis of the output that cuts the largest source, and into how many slabs. */
static int64_t count_slabs(const nnref_replay *whole, const nnref_crop *crop, int32_t *axis)
{
    int64_t largest = 0;

    for (int32_t i = 0; i < whole->actual.rank; i++) {
        for (size_t wire = 0; crop->source_axes[i] && wire < whole->block->n_wires; wire++) {
            if (crop->source_axes[i][wire] >= 0 && whole->sources[wire]->view.count > largest) {
                largest = whole->sources[wire]->view.count;
                *axis = i;
            }
        }
    }
    return largest > INT64_C(2) * SLAB_ELEMENTS ? nnref_div_ceil(largest, SLAB_ELEMENTS) : 1;
}

nnref_outcome nnref_run_in_slabs(nnref_replay *whole, const nnref_crop *crop, const nnref_candidate *candidate,
                                 const nnref_view *right)
{
    nnref_job *job = &whole->sandbox->job;
    int32_t axis = 0;
    int64_t slabs = count_slabs(whole, crop, &axis);

    if (slabs == 1 || whole->count > 1 || !right->data)
        return nnref_replay_run(whole, candidate);
    int64_t length = right->shape[axis], each = nnref_div_ceil(length, slabs);
    nnref_array *result = nnref_array_copy(job, right);
    nnref_outcome all = {.is_late = !result};
    for (int64_t first = 0; first < length && !all.is_late; first += each) {
        slab s = {first, nnref_min(each, length - first)};
        nnref_outcome o = run_slab(whole, crop, axis, s, candidate);
        if (o.value && o.value->view.dtype == right->dtype && o.value->view.count == right->count / length * s.count) {
            move_slab(&result->view, axis, s, &o.value->view, true);
            all = (nnref_outcome){result, o.text, o.node, o.bound};
        }
        all.is_late = o.is_late;
        nnref_array_drop(job, o.value);
    }
    if (all.value && !all.is_late)
        return all;
    nnref_array_drop(job, result);
    return (nnref_outcome){.is_late = all.is_late};
}
