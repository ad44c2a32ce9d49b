/* The one pass over a tensor's deviations that all of its statistics come from. */
#ifndef NNREF_COMPARE_SURVEY_H
#define NNREF_COMPARE_SURVEY_H

#include "compare/evidence.h"

typedef struct nnref_survey {
    nnref_statistics actual, reference;
    double count, weighted_count; /* of the elements that have a part in them: as many equal ones would count alike */
    double share, weighted_share; /* the root mean square of the shared part of a deviation, over the whole */
} nnref_survey;

/* If `shared` is set, the noise's deviations are only the elements' own parts so far, and that part is added to them.
 * `samples` is NULL, or room for the statistics of each. */
nnref_survey nnref_take_survey(const nnref_evidence *e, const nnref_view *shared, nnref_statistics *samples);

/* The same as a stream of errors goes by, which it turns into deviations. The stream lasts as long as the job's scratch
 * memory; NULL with the job failed. */
nnref_error_stream *nnref_survey_stream(nnref_job *job, const nnref_evidence *e);
nnref_survey nnref_survey_of_stream(const nnref_error_stream *stream);

#endif
