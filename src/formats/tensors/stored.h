/* The tensors of a file, before they are read: how to read one may depend on what it is expected to be. */
#ifndef NNREF_FORMATS_TENSORS_STORED_H
#define NNREF_FORMATS_TENSORS_STORED_H

#include "formats/readers.h"

typedef struct nnref_stored {
    const char *name;          /* inside the file; NULL if it has none */
    nnref_file file;           /* its part of the file. In an archive, the path is FILE#NAME */
    nnref_tensor_reader *read; /* NULL if `tensor` has it already */
    nnref_tensor tensor;
    bool is_member; /* of an archive */
} nnref_stored;

typedef struct nnref_stored_list {
    nnref_stored *items;
    size_t count;
    bool is_archive; /* a format for many tensors, though it may hold just one */
} nnref_stored_list;

/* Lists a tensor file of any format. FILE#PART takes one tensor of an archive, or one run of Polygraphy's. */
bool nnref_list_tensors(nnref_loader *loader, const char *path, nnref_stored_list *list);
/* Cuts a list down to its only tensor, or to that of this name. */
bool nnref_choose_tensor(nnref_loader *loader, const char *path, const char *name, nnref_stored_list *list);
/* `like` is as nnref_tensor_load() takes it, but never NULL. */
bool nnref_read_stored(nnref_loader *loader, const nnref_stored *stored, const nnref_tensor *like,
                       nnref_tensor *tensor);
/* Where its scales are, if it holds the values of a block-scaled tensor. */
const char *nnref_scales_of(nnref_arena *arena, const nnref_stored *stored);
/* The ending that marks a path as that of a tensor file, such as ".npy"; else NULL. */
const char *nnref_tensor_suffix(const char *path);

/* The formats of archives. Each adds the file's tensors to the list. `number`, of a run, may be NULL. */
bool nnref_list_npz(nnref_loader *loader, const nnref_file *file, nnref_stored_list *list);
bool nnref_list_safetensors(nnref_loader *loader, const nnref_file *file, nnref_stored_list *list);
bool nnref_list_polygraphy(nnref_loader *loader, const nnref_file *file, const char *number, nnref_stored_list *list);
bool nnref_is_polygraphy(const nnref_file *file);

/* OpenVINO's blobs (*.ieb). Their text form keeps only six digits of each number. */
nnref_tensor_reader nnref_read_ieb;
bool nnref_is_binary_ieb(const nnref_file *file);

/* An archive's member, which still lacks its bytes and its reader. */
static inline nnref_stored nnref_member(nnref_loader *loader, const nnref_file *archive, const char *name)
{
    return (nnref_stored){nnref_arena_text(&loader->arena, name),
                          {nnref_arena_printf(&loader->arena, "%s#%s", archive->path, name)},
                          .is_member = true};
}

#endif
