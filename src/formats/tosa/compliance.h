/* A desc.json's `meta.compliance`: how each output is to be judged. */
#ifndef NNREF_FORMATS_TOSA_COMPLIANCE_H
#define NNREF_FORMATS_TOSA_COMPLIANCE_H

#include "formats/json.h"

/* Fills in the case's criteria. */
bool nnref_tosa_read_compliance(nnref_json desc, nnref_case *a_case);

#endif
