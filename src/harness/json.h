/* Building a JSON document. Each function adds a member to an object or, if `key` is NULL, an item to an array. */
#ifndef NNREF_CLI_JSON_H
#define NNREF_CLI_JSON_H

#include <json.h>

#include "harness/text.h"

/* Takes over `value`, and returns it. NULL is JSON's null. */
json_object *cli_json_add(json_object *parent, const char *key, json_object *value);
json_object *cli_json_object(json_object *parent, const char *key);
json_object *cli_json_array(json_object *parent, const char *key);
/* NULL gives null. Bytes that are not UTF-8 become \xNN. */
void cli_json_text(json_object *parent, const char *key, const char *text);
void cli_json_list(json_object *parent, const char *key, const cli_list *list);
void cli_json_bool(json_object *parent, const char *key, bool value);
void cli_json_int(json_object *parent, const char *key, int64_t value);
/* A negative value gives null. */
void cli_json_index(json_object *parent, const char *key, int64_t value);
/* Values that are not finite become "NaN", "Infinity" and "-Infinity". */
void cli_json_real(json_object *parent, const char *key, double value);
/* Gives an object the members "dtype" and "shape". */
void cli_json_describe(json_object *object, const nnref_tensor *tensor);

#endif
