/* Writing YAML whose scalars read back as what they were. Call these after nnref_yaml_enter(). */
#ifndef NNREF_FORMATS_YAML_EMIT_H
#define NNREF_FORMATS_YAML_EMIT_H

#include <stdbool.h>
#include <stdint.h>
#include <yaml.h>

typedef struct nnref_emitter {
    yaml_emitter_t yaml;
    bool bad_text;  /* a string was NULL or not UTF-8 */
    uint64_t lists; /* a bit for each open collection, the innermost lowest: whether it is a list */
} nnref_emitter;

typedef enum nnref_collection {
    NNREF_FLOW_LIST,
    NNREF_BLOCK_LIST,
    NNREF_FLOW_MAPPING,
    NNREF_BLOCK_MAPPING
} nnref_collection;

/* `made` is what libyaml's initializer of the event returned. */
void nnref_emit(nnref_emitter *out, int made, yaml_event_t *event);
void nnref_emit_scalar(nnref_emitter *out, const char *text, yaml_scalar_style_t style);
void nnref_emit_string(nnref_emitter *out, const char *text);
void nnref_emit_int(nnref_emitter *out, int64_t value);
void nnref_emit_float(nnref_emitter *out, double value);
/* Starts a collection, after its key unless that is NULL. */
void nnref_emit_open(nnref_emitter *out, const char *key, nnref_collection kind);
void nnref_emit_close(nnref_emitter *out);
void nnref_emit_pair(nnref_emitter *out, const char *key, const char *value);

#endif
