/* Prints the flatbuffer of a TOSA graph in JSON, for seeds that `nnref generate` does not write. */
#include <stdio.h>

#include "formats/json.h"
#include "formats/tosa/encode.h"

int main(int argc, char **argv)
{
    nnref_loader *loader = nnref_loader_new(NULL);
    nnref_file file;
    nnref_json root;
    nnref_tosa_graph graph = {0};
    nnref_flat_list bytes = {0};

    if (!loader)
        return 1;
    if (argc == 2 && nnref_loader_read(loader, argv[1], &file) && nnref_json_parse(loader, &file, &root)) {
        nnref_flat_document document = {loader, &file, &nnref_tosa_schema, root.value};
        if (nnref_flat_decode(&document, &nnref_tosa_graph_table, &graph))
            bytes = nnref_flat_encode(&loader->arena, &nnref_tosa_schema, &nnref_tosa_graph_table, &graph);
        nnref_arena_free(&document.scratch);
        json_object_put(root.value);
    }
    bool done = bytes.items && fwrite(bytes.items, 1, bytes.count, stdout) == bytes.count;
    if (!done)
        fprintf(stderr, "usage: encode_tosa GRAPH.json\n%s\n", loader->error.message);
    nnref_loader_free(loader);
    return !done;
}
