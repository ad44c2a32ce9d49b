/* The steps of opening a dump: listing its tensors, pairing them with the model's, and undoing how they are stored. */
#ifndef NNREF_HARNESS_DUMP_PARTS_H
#define NNREF_HARNESS_DUMP_PARTS_H

#include "formats/tensors/stored.h"
#include "harness/dump.h"

/* One tensor of a dump: a file, a member of an archive, or an array in memory. */
typedef struct dump_item {
    nnref_stored stored;
    nnref_loader *loader; /* NULL for an array */
    const char *label;    /* what a map calls it, wherever the dump lies: its path in the folder, or its name */
    const char *file;     /* the file that it is in, if that was found in a folder */
    nnref_status status;  /* with `problem`, of the last reading that failed */
    const char *problem;
    nnref_tensor read;    /* the last reading of a file that states its type and shape; no type if there was none */
    nnref_dtype read_for; /* the type that was expected then */
    const char *tensor;   /* the model's tensor that it stands for, or NULL */
    bool is_by_name;      /* so paired, and not by the user or by its values */
    bool is_taken;        /* an input has its values */
    bool is_ignored;      /* it stands for none, and needs no warning */
} dump_item;

typedef struct dump_storage {
    harness_layout layout;
    int64_t pad_to; /* at least 1 */
    nnref_dtype compute_type;
} dump_storage;

typedef struct dump_pairing {
    harness_test *test;
    nnref_arena *arena;
    dump_item *items;
    size_t count;
    nnref_names tensors; /* every tensor that an item can stand for, inputs too; its place in `names` */
    harness_list names;
    nnref_names producers; /* the operator that makes each */
    nnref_names paired;    /* a tensor's item */
    harness_layout own_layout;
    dump_storage storage; /* as the options have it */
    /* NULL, or an input's item that only another storage fits. It was read so, to find a hint, and must get no pass. */
    const dump_item *misfit;
} dump_pairing;

/* list.c */

/* Lists the items of the paths and the arrays. Those of NAME=FILE, and of files in order, are paired at once. */
bool dump_list(dump_pairing *p, const harness_list *paths, const nnref_tensor *arrays, size_t n_arrays);

/* pairs.c */

/* A tensor that has an item already is a failure. */
bool dump_pair(dump_pairing *p, dump_item *item, const char *tensor);
void dump_unpair(dump_pairing *p, dump_item *item);
/* NULL if the tensor has none. */
dump_item *dump_item_of(const dump_pairing *p, const char *tensor);

static inline bool dump_is_free(const dump_item *item)
{
    return !item->tensor && !item->is_ignored;
}

/* names.c */

/* Fills `tensors`, `names` and `producers`, without inferring anything. */
void dump_index_model(dump_pairing *p);
/* The tensor that has this name, or this second name, as a LiteRT tensor has its index; else NULL. */
const char *dump_tensor_called(const dump_pairing *p, const char *name);
/* The input of this name, or NULL. */
nnref_tensor *dump_input(const dump_pairing *p, const char *name);
bool dump_pair_by_name(dump_pairing *p, bool inputs_only);

/* map.c: the files of --map and --save-map. */

bool dump_pair_by_map(dump_pairing *p, const char *path);
bool dump_save_map(const dump_pairing *p, const char *path);

/* storage.c. `like` is the model's tensor. */

harness_layout dump_own_layout(const harness_test *test);
/* Whether an item can be read, and then has the tensor's shape. If so, gives its type. It records no failure. */
bool dump_fits(const dump_pairing *p, dump_item *item, const nnref_tensor *like, dump_storage storage,
               nnref_dtype *dtype);
/* The same, and whether its type is the tensor's or the compute type. */
bool dump_is_stored_as(const dump_pairing *p, dump_item *item, const nnref_tensor *like, dump_storage storage);
/* The storages to try: each layout of each compute type, starting with the options'. */
enum { DUMP_LAYOUTS = 2, DUMP_COMPUTE_TYPES = 3, DUMP_MOST_PADDING = 1024 };
dump_storage dump_other_storage(const dump_pairing *p, size_t type, size_t layout);
/* Reads an item, in the model's layout and without padding. One of another shape or type comes as it is. If it cannot
 * be read, the item has the problem, and no failure is recorded. */
bool dump_read(const dump_pairing *p, dump_item *item, const nnref_tensor *like, dump_storage storage,
               nnref_tensor *tensor);

/* values.c */

void dump_pair_by_values(dump_pairing *p);

/* open.c */

/* All that harness_open_dump() does, but for reading the tensors. */
bool dump_open(dump_pairing *p, harness_test *test, const harness_list *paths, const nnref_tensor *arrays,
               size_t n_arrays);
/* Reads the inputs that the dump gives once more, into a copy of the test's. NULL if that fails. */
nnref_tensor *dump_read_inputs(const dump_pairing *p, dump_storage storage);
/* Records the problem of an item that cannot be read. */
bool dump_fail_on(const dump_pairing *p, const dump_item *item);
/* Reads the paired items. Returns NULL, or the first that cannot be read. */
const dump_item *dump_read_all(const dump_pairing *p, dump_storage storage, harness_dump *dump);

#endif
