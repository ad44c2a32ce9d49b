/* Takes the place of npz.c in nnref-tosa-model. Arm's model reads no .npz files, and loading libzip would take longer
 * than most of Arm's tests do. */
#include "formats/tensors/stored.h"

bool nnref_list_npz(nnref_loader *loader, const nnref_file *file, nnref_stored_list *list)
{
    (void)list;
    return nnref_loader_refuse(loader, file->path, "this program reads no .npz files; `nnref run` does");
}
