/* Turns a decoded file into an nnref_graph. */
#ifndef NNREF_FORMATS_TOSA_BUILDER_H
#define NNREF_FORMATS_TOSA_BUILDER_H

#include <nnref/tables.h>

#include "formats/tosa/schema.h"

/* Stands in for an element type that nnref lacks. TOSA has no unsigned types, so it means nothing else. */
#define NNREF_TOSA_FOREIGN_TYPE NNREF_UINT8

/* A tensor or shape of the block that is being built. */
typedef struct nnref_tosa_symbol {
    nnref_tensor tensor;  /* as declared, without values */
    nnref_flat_list data; /* as packed in the file */
    nnref_flat_list scale_data;
    const char *variable; /* the variable that it stands for, or NULL */
    const char *feature;  /* NULL, or what makes its operators unsupported */
    bool is_input, is_constant;
} nnref_tosa_symbol;

/* A block of the file. */
typedef struct nnref_tosa_scope {
    const char *name; /* in the nnref_graph */
    const nnref_tosa_block *decoded;
    nnref_block *block;
    nnref_table symbols;
    bool is_listed;                       /* it is built, or waits for that... */
    struct nnref_tosa_scope *next;        /* ...before this one */
    const struct nnref_tosa_scope *outer; /* NULL, or the block whose tensors it may use */
    int depth;
} nnref_tosa_scope;

typedef struct nnref_tosa_builder {
    nnref_flat_document *document;
    nnref_graph *graph;
    bool may_capture; /* it is a draft of 1.0.0, whose blocks use the tensors around them, as Arm's LSTM example does */
    bool reported;    /* an operator of the entry block is marked unsupported */
    nnref_tosa_scope *scopes, *entry;
    nnref_tosa_scope *scope; /* that is being built */
    nnref_names scope_names, variables;
} nnref_tosa_builder;

/* graph.c: reads a flatbuffer or, given `json`, the parsed JSON spelling. `*version` is 0 if the file's version is
 * not one that nnref reads; the graph then holds nothing but that finding. */
const nnref_graph *nnref_tosa_read_graph(nnref_loader *loader, const nnref_file *file, struct json_object *json,
                                         nnref_tosa_version *version);

/* Records "PATH: block NAME: message" as unreadable. Always false. */
#define nnref_tosa_refuse(b, format, ...)                                                                              \
    nnref_loader_refuse((b)->document->loader, (b)->document->file->path, "block \"%s\": " format, (b)->scope->name,   \
                        __VA_ARGS__)

static inline bool nnref_tosa_check(const nnref_tosa_builder *b, nnref_status status)
{
    return nnref_loader_check(b->document->loader, b->document->file->path, status);
}

/* tensors.c */
bool nnref_tosa_add_tensors(nnref_tosa_builder *b);
/* NULL if neither the block nor an outer one declares it. */
nnref_tosa_symbol *nnref_tosa_find_symbol(const nnref_tosa_builder *b, const char *name);
/* The output of a CONST or CONST_SHAPE; NULL for another operator, or a malformed one. */
nnref_tosa_symbol *nnref_tosa_constant_of(const nnref_tosa_builder *b, const nnref_tosa_operator *op);
/* Gives a tensor of known type and size the values in `data`, which it borrows unless they need unpacking. */
bool nnref_tosa_unpack(const nnref_tosa_builder *b, nnref_flat_list data, nnref_tensor *tensor);
/* The same for a symbol's values and, if it is block-scaled, its scales. */
bool nnref_tosa_unpack_symbol(const nnref_tosa_builder *b, const nnref_tosa_symbol *symbol, nnref_tensor *tensor);

/* operators.c */
bool nnref_tosa_add_operator(nnref_tosa_builder *b, const nnref_tosa_operator *op, size_t index);

#endif
