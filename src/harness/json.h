/* Building a JSON document. Each function adds a member to an object or, if `key` is NULL, an item to an array. If
 * memory is short, the parent is marked so that harness_json_format() fails; a parent that is NULL is passed over. */
#ifndef NNREF_HARNESS_JSON_H
#define NNREF_HARNESS_JSON_H

#include <json.h>

#include "harness/text.h"

/* Takes over a new value, which is NULL if memory was short. Returns it, or NULL. */
json_object *harness_json_add(json_object *parent, const char *key, json_object *value);
void harness_json_null(json_object *parent, const char *key);
json_object *harness_json_object(json_object *parent, const char *key);
json_object *harness_json_array(json_object *parent, const char *key);
/* NULL gives null. Bytes that are not UTF-8 become \xNN. */
void harness_json_text(json_object *parent, const char *key, const char *text);
void harness_json_list(json_object *parent, const char *key, const harness_list *list);
void harness_json_bool(json_object *parent, const char *key, bool value);
void harness_json_int(json_object *parent, const char *key, int64_t value);
/* A negative value gives null. */
void harness_json_index(json_object *parent, const char *key, int64_t value);
/* Values that are not finite become "NaN", "Infinity" and "-Infinity". */
void harness_json_real(json_object *parent, const char *key, double value);
const char *harness_spell_nonfinite(double value);
/* Gives an object the members "dtype" and "shape". */
void harness_json_describe(json_object *object, const nnref_tensor *tensor);
/* An object with those, "name" and "file". */
void harness_json_tensor_file(json_object *parent, const char *key, const nnref_tensor *tensor, const char *file);

/* The text, which lasts as long as the document; NULL if memory was short. `flags` are json-c's. */
const char *harness_json_format(json_object *document, int flags);

#endif
