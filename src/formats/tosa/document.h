/* A graph file while it is decoded into the structs of schema.h and built. */
#ifndef NNREF_FORMATS_TOSA_DOCUMENT_H
#define NNREF_FORMATS_TOSA_DOCUMENT_H

#include "files/loader.h"
#include "formats/tosa/schema.h"

struct json_object;

typedef struct nnref_tosa_document {
    nnref_loader *loader;
    const nnref_file *file;
    struct json_object *json; /* the parsed file; NULL for a flatbuffer */
    nnref_arena scratch;      /* lasts until the graph is built. Byte vectors last as long as the loader */
    uint64_t budget;          /* bytes that may still be visited or made */
    const char *feature;      /* NULL, or the first thing seen that 1.0.2 lacks */
} nnref_tosa_document;

/* The way from the root to a value, innermost step first: a member's name or, without one, an index. */
typedef struct nnref_trail {
    const struct nnref_trail *up;
    const char *name;
    size_t index;
} nnref_trail;

/* Records "PATH: regions[0].name: message" as unreadable. Always false. */
bool nnref_trail_refuse(nnref_loader *loader, const char *path, const nnref_trail *trail, const char *format, ...)
    NNREF_PRINTF(4, 5);

void nnref_tosa_document_init(nnref_tosa_document *document, nnref_loader *loader, const nnref_file *file,
                              struct json_object *json);
/* Accounts for work. The parts of a flatbuffer can be shared, so a small file could stand for a vast graph. */
bool nnref_tosa_spend(nnref_tosa_document *document, uint64_t bytes);
/* Zeroed scratch memory, paid for from the budget. */
void *nnref_tosa_alloc(nnref_tosa_document *document, size_t count, size_t size);
/* Notes something that 1.0.2 lacks, and returns its description. */
const char *nnref_tosa_feature(nnref_tosa_document *document, const char *format, ...) NNREF_PRINTF(2, 3);

/* Stores a decoded field in its table's struct. */
void nnref_tosa_store(void *record, const nnref_tosa_field *field, const nnref_tosa_value *value);
/* The value of a field that the file leaves out. */
nnref_tosa_value nnref_tosa_absent(const nnref_tosa_field *field);
/* The size of a decoded item of INTS, TEXTS or TABLES. */
size_t nnref_tosa_item_size(const nnref_tosa_field *field);

/* Whether a file has the identifier of a TOSA flatbuffer. */
bool nnref_tosa_is_binary(const nnref_file *file);
/* The two decoders. */
bool nnref_tosa_decode_binary(nnref_tosa_document *document, const nnref_tosa_table *root, nnref_tosa_graph *graph);
bool nnref_tosa_decode_json(nnref_tosa_document *document, const nnref_tosa_table *root, nnref_tosa_graph *graph);

#endif
