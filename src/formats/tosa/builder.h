/* Turns a decoded file into an nnref_graph. */
#ifndef NNREF_FORMATS_TOSA_BUILDER_H
#define NNREF_FORMATS_TOSA_BUILDER_H

#include "formats/tosa/schema.h"

/* Stands in for an element type that nnref lacks. TOSA has no unsigned types, so it means nothing else. */
#define NNREF_TOSA_FOREIGN_TYPE NNREF_UINT8

/* A tensor or shape of the block that is being built. */
typedef struct nnref_tosa_symbol {
    nnref_tensor tensor;  /* as declared, without values */
    nnref_flat_list data; /* as packed in the file */
    const char *variable; /* the variable that it stands for, or NULL */
    const char *feature;  /* NULL, or what makes its operators unsupported */
    bool is_input, is_constant;
} nnref_tosa_symbol;

typedef struct nnref_tosa_target {
    const char *name; /* in the nnref_graph */
    const nnref_tosa_block *block;
    bool entered; /* by captures.c */
} nnref_tosa_target;

typedef struct nnref_tosa_builder {
    nnref_flat_document *document;
    nnref_graph *graph;
    bool draft;    /* the file says that it is TOSA 1.1 */
    bool reported; /* an operator of the entry block is marked unsupported */
    nnref_tosa_target *targets;
    nnref_names target_names, variables;

    /* The block that is being built. */
    nnref_block *block;
    bool is_entry;
    nnref_tosa_symbol *symbols;
    nnref_names symbol_names;
} nnref_tosa_builder;

/* graph.c: reads a flatbuffer or, given `json`, the parsed JSON spelling. `*known` is false if the file's version is
 * not one that nnref reads; the graph then holds nothing but that finding. */
const nnref_graph *nnref_tosa_read_graph(nnref_loader *loader, const nnref_file *file, struct json_object *json,
                                         bool *known);
/* Records "PATH: block NAME: message" as unreadable. Always false. */
bool nnref_tosa_refuse(const nnref_tosa_builder *b, const char *format, ...) NNREF_PRINTF(2, 3);
/* As nnref_loader_check(). */
bool nnref_tosa_check(const nnref_tosa_builder *b, nnref_status status);
bool nnref_tosa_put_name(const nnref_tosa_builder *b, nnref_names *names, const char *name, size_t number);

/* tensors.c */
bool nnref_tosa_add_tensors(nnref_tosa_builder *b, const nnref_tosa_block *block);
/* NULL if the block does not declare it. */
nnref_tosa_symbol *nnref_tosa_find_symbol(const nnref_tosa_builder *b, const char *name);
/* The output of a CONST or CONST_SHAPE; NULL for another operator, or a malformed one. */
const char *nnref_tosa_constant_name(const nnref_tosa_operator *op);
nnref_tosa_symbol *nnref_tosa_constant_of(const nnref_tosa_builder *b, const nnref_tosa_operator *op);
/* Gives a tensor of known type and size the values in `data`, which it borrows unless they need unpacking. */
bool nnref_tosa_unpack(const nnref_tosa_builder *b, nnref_flat_list data, nnref_tensor *tensor);

/* operators.c */
bool nnref_tosa_add_operator(nnref_tosa_builder *b, const nnref_tosa_operator *op, size_t index);

/* captures.c */
bool nnref_tosa_close_blocks(nnref_tosa_builder *b, nnref_tosa_target *entry);

/* draft.c: NULL, or what a 1.0.2 operator is given that only the 1.1 draft allows. */
const char *nnref_tosa_draft_use(const nnref_tosa_builder *b, const nnref_node *node);

#endif
