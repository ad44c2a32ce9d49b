/* Running the suspects of a failure again, with a candidate planted in them. */
#ifndef NNREF_DIAGNOSE_REPLAY_H
#define NNREF_DIAGNOSE_REPLAY_H

#include "diagnose/experiment.h"

/* Its lists of arrays have a reference or NULL for each wire of the block. */
typedef struct nnref_replay {
    nnref_sandbox *sandbox;
    const nnref_block *block;
    const int64_t *span;
    size_t count, wire;    /* the last node gives that wire */
    nnref_array **sources; /* what the span reads and does not compute; the caller's */
    nnref_view actual;
    bool wrong_shape;
    nnref_mode mode;
    bool is_smooth; /* as in an experiment */
    /* These are set by nnref_replay_begin(). */
    nnref_array **right, **varied, *right_result;
    nnref_step_log *logs; /* for each place in the span */
} nnref_replay;

typedef struct nnref_outcome {
    nnref_array *value; /* a reference; NULL if the candidate changed nothing, or could not run */
    nnref_cause_text text;
    size_t node;       /* the first that it changed */
    nnref_bound bound; /* of the last operator, as it was run */
    bool is_late;      /* it would have passed the deadline or a limit */
} nnref_outcome;

/* Begins a copy of `like`. nnref_replay_end() is due even if this is false. */
bool nnref_replay_begin(nnref_replay *r, const nnref_replay *like, nnref_mode mode);
void nnref_replay_end(nnref_replay *r);
/* Computes and keeps the right values, which a span of several nodes needs. With `logs`, it keeps each step's too. */
bool nnref_replay_right(nnref_replay *r, bool logs);
nnref_outcome nnref_replay_run(nnref_replay *r, const nnref_candidate *candidate);
/* Validates a node on its right inputs. The experiment lasts until the sandbox is reset. */
bool nnref_replay_examine(nnref_replay *r, size_t place, nnref_experiment *e);

/* A part of a case that can stand for the whole: some indices of the output's axes, and the inputs that they need. */
typedef struct nnref_crop {
    nnref_array **sources;
    nnref_array *actual;
    int64_t *kept[NNREF_MAX_RANK]; /* NULL for a whole axis */
    /* NULL, or for an axis of which any indices can be had apart: the axis of each source that goes with it, or -1. */
    int32_t *source_axes[NNREF_MAX_RANK];
} nnref_crop;

/* Crops the case around some of its wrong elements, until a run takes little time or no axis is left that can be
 * cropped. `time` is that of a whole run, and `right` its result. nnref_crop_end() is due in any case. */
bool nnref_crop_begin(nnref_crop *crop, const nnref_replay *whole, double time, const nnref_view *right,
                      const bool *wrong);
void nnref_crop_end(nnref_crop *crop, const nnref_replay *whole);
/* As nnref_replay_run(), for a candidate that does not go by positions. A variant may copy an operand, even in fp64, so
 * if a source is huge and the crop shows how, it runs on one slab of the case at a time. `right` is the result without
 * the candidate. */
nnref_outcome nnref_run_in_slabs(nnref_replay *whole, const nnref_crop *crop, const nnref_candidate *candidate,
                                 const nnref_view *right);
/* Where an element of the cropped output lies in the whole one. */
int64_t nnref_crop_index(const nnref_crop *crop, const nnref_view *whole, int64_t index);

#endif
