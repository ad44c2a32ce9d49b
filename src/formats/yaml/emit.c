#include "formats/yaml/emit.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "files/yaml/number.h"

void nnref_emit(nnref_emitter *out, int made, yaml_event_t *event)
{
    if (!made)
        out->bad_text = true;
    else if (out->bad_text || out->yaml.error)
        yaml_event_delete(event);
    else
        yaml_emitter_emit(&out->yaml, event);
}

void nnref_emit_scalar(nnref_emitter *out, const char *text, yaml_scalar_style_t style)
{
    yaml_event_t event;

    nnref_emit(out, text && yaml_scalar_event_initialize(&event, NULL, NULL, (yaml_char_t *)text, -1, 1, 1, style),
               &event);
}

/* libyaml quotes what its syntax demands, but not a string that would read as a number, a null or a merge key. */
void nnref_emit_string(nnref_emitter *out, const char *text)
{
    nnref_yaml_node plain = {.text = text, .kind = NNREF_YAML_PLAIN};
    bool safe = text && !nnref_yaml_is_null(&plain) && nnref_yaml_number_of(&plain).kind == NNREF_YAML_NO_NUMBER &&
                !strchr("0123456789+-.<", *text);

    nnref_emit_scalar(out, text, safe ? YAML_ANY_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

void nnref_emit_int(nnref_emitter *out, int64_t value)
{
    char text[24];

    (void)snprintf(text, sizeof text, "%" PRId64, value);
    nnref_emit_scalar(out, text, YAML_PLAIN_SCALAR_STYLE);
}

static bool reads_as(const char *text, double value)
{
    nnref_yaml_node plain = {.text = text, .kind = NNREF_YAML_PLAIN};
    nnref_yaml_number number = nnref_yaml_number_of(&plain);

    return number.kind == NNREF_YAML_FLOAT && nnref_yaml_number_to_double(&number) == value;
}

void nnref_emit_float(nnref_emitter *out, double value)
{
    char text[40];

    if (!isfinite(value)) {
        (void)snprintf(text, sizeof text, "%s%s", signbit(value) ? "-" : "", isnan(value) ? ".nan" : ".inf");
    } else {
        (void)snprintf(text, sizeof text, value == trunc(value) && fabs(value) < 1e15 ? "%.1f" : "%.15g", value);
        if (!reads_as(text, value))
            (void)snprintf(text, sizeof text, "%.17g", value);
        if (!reads_as(text, value))
            (void)snprintf(text, sizeof text, "%a", value);
    }
    nnref_emit_scalar(out, text, YAML_PLAIN_SCALAR_STYLE);
}

void nnref_emit_open(nnref_emitter *out, const char *key, nnref_collection kind)
{
    yaml_event_t event;

    if (key)
        nnref_emit_string(out, key);
    bool is_list = kind == NNREF_FLOW_LIST || kind == NNREF_BLOCK_LIST,
         flows = kind == NNREF_FLOW_LIST || kind == NNREF_FLOW_MAPPING;
    out->lists = out->lists << 1 | is_list;
    int made = is_list
                   ? yaml_sequence_start_event_initialize(&event, NULL, NULL, 1,
                                                          flows ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE)
                   : yaml_mapping_start_event_initialize(&event, NULL, NULL, 1,
                                                         flows ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE);
    nnref_emit(out, made, &event);
}

void nnref_emit_close(nnref_emitter *out)
{
    yaml_event_t event;

    nnref_emit(out,
               out->lists & 1 ? yaml_sequence_end_event_initialize(&event) : yaml_mapping_end_event_initialize(&event),
               &event);
    out->lists >>= 1;
}

void nnref_emit_pair(nnref_emitter *out, const char *key, const char *value)
{
    nnref_emit_string(out, key);
    nnref_emit_string(out, value);
}
