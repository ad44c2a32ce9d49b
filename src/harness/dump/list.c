/* Listing the tensors of a dump. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "formats/tensors/blocks.h"
#include "harness/dump/parts.h"

/* Something is amiss with a file in a folder. That matters only if the file is paired. */
static void add_unreadable(dump_pairing *p, nnref_loader *loader, const char *path, const char *label)
{
    dump_item item = {.stored.file.path = path, .loader = loader, .label = label, .file = path};

    item.status = loader->status;
    item.problem = nnref_arena_text(p->arena, loader->error.message);
    loader->status = NNREF_OK;
    NNREF_APPEND(p->arena, p->items, p->count, &item);
}

/* `label` is NULL for a file that was not found in a folder. */
static void add_items(dump_pairing *p, nnref_loader *loader, const nnref_stored_list *list, const char *path,
                      const char *label)
{
    for (size_t i = 0; i < list->count; i++) {
        dump_item item = {list->items[i], loader, label, label ? path : NULL};
        if (list->is_archive)
            item.label = label ? nnref_arena_printf(p->arena, "%s#%s", label, item.stored.name) : item.stored.name;
        else if (!label)
            item.label = harness_name_of(path);
        NNREF_APPEND(p->arena, p->items, p->count, &item);
    }
}

static bool is_output_file(const harness_test *test, const char *label)
{
    for (size_t i = 0; i < test->a_case->n_output_files; i++)
        if (strcmp(label, harness_escape_file(test->arena, test->a_case->output_files[i])) == 0)
            return true;
    return false;
}

/* Most JSON in a folder is no tensor. Files of formats that nnref lacks deserve a warning. */
static bool may_hold_tensors(const dump_pairing *p, nnref_loader *loader, const char *path, const char *label)
{
    nnref_file file;

    if (is_output_file(p->test, label) || nnref_has_suffix(path, ".dat") || nnref_has_suffix(path, ".pt"))
        return true;
    if (!nnref_has_suffix(path, ".json"))
        return nnref_tensor_suffix(path) != NULL;
    bool is_polygraphy = nnref_loader_read(loader, path, &file) && nnref_is_polygraphy(&file);
    loader->status = NNREF_OK;
    return is_polygraphy;
}

static bool add_found_file(dump_pairing *p, nnref_loader *loader, const char *path, const char *label)
{
    nnref_stored_list list;

    if (!may_hold_tensors(p, loader, path, label))
        return true;
    if (nnref_list_tensors(loader, path, &list))
        add_items(p, loader, &list, path, label);
    else if (loader->status == NNREF_UNREADABLE && !list.is_archive)
        add_unreadable(p, loader, path, label);
    else
        return false;
    return true;
}

static bool add_folder(dump_pairing *p, nnref_loader *loader, const char *top)
{
    harness_list labels = {0}; /* of the folders */
    nnref_names seen = {0};

    harness_append(p->arena, &labels, "");
    harness_first_visit(p->arena, &seen, top);
    for (size_t at = 0; at < labels.count; at++) {
        const char *folder = at ? harness_path(p->arena, top, labels.items[at]) : top;
        harness_list names = {0};
        if (!harness_list_folder(p->arena, folder, &names))
            return harness_fail(p->test->session, "%s: %s", folder, strerror(errno));
        for (size_t i = 0; i < names.count; i++) {
            const char *path = harness_path(p->arena, folder, names.items[i]);
            const char *label = harness_path(p->arena, labels.items[at], names.items[i]);
            if (!harness_is_folder(path) && !add_found_file(p, loader, path, label))
                return false;
            if (harness_is_folder(path) && names.items[i][0] != '.' && harness_first_visit(p->arena, &seen, path))
                harness_append(p->arena, &labels, label);
        }
    }
    return true;
}

/* The order is that of a test folder's ofm_name, or else the graph's. */
static const char *output_at(const harness_test *test, size_t position)
{
    const nnref_case *a_case = test->a_case;
    const nnref_tensor *output = nnref_block_output(test->entry, position);

    if (a_case->n_output_files)
        return position < a_case->n_output_files ? a_case->output_names[position] : NULL;
    return output ? output->name : NULL;
}

static bool fail_no_tensor(const dump_pairing *p, const char *name)
{
    harness_infer(p->test); /* for the nearest name */
    return harness_fail_no_tensor(p->test, name);
}

static bool pair_in_order(dump_pairing *p, dump_item *item, size_t position)
{
    const char *output = output_at(p->test, position);

    if (!output)
        return harness_fail(p->test->session, "%s has %zu output%s, so %s is one file too many", p->test->a_case->path,
                            position, harness_plural(position), item->stored.file.path);
    return harness_has_name(&p->tensors, output) ? dump_pair(p, item, output) : fail_no_tensor(p, output);
}

static bool add_binding(dump_pairing *p, nnref_loader *loader, const char *tensor, const char *path)
{
    nnref_stored_list list;

    if (!nnref_list_tensors(loader, path, &list) || !nnref_choose_tensor(loader, path, tensor, &list))
        return false;
    add_items(p, loader, &list, path, NULL);
    return !p->arena->failed && dump_pair(p, &p->items[p->count - 1], tensor);
}

/* A file goes by the name in it, if that is a tensor's. Else its only tensor is the next output. */
static bool add_file(dump_pairing *p, nnref_loader *loader, const char *path, size_t *position)
{
    nnref_stored_list list;

    if (strchr(path, '=') && !strchr(path, '#') && access(path, F_OK) != 0)
        return fail_no_tensor(p, harness_up_to(p->arena, path, "="));
    if (!nnref_list_tensors(loader, path, &list))
        return false;
    add_items(p, loader, &list, path, NULL);
    const char *name = list.items[0].name;
    if (list.count > 1 || (name && harness_has_name(&p->tensors, name)))
        return true;
    return !p->arena->failed && pair_in_order(p, &p->items[p->count - 1], (*position)++);
}

static bool add_path(dump_pairing *p, const char *path, size_t *position)
{
    nnref_loader *loader = harness_new_loader(p->test->session);
    size_t tensor = 0;
    const char *file = harness_split_binding(p->arena, &p->tensors, path, &tensor);
    const char *sign = strchr(path, '=');
    const char *by_alias = sign ? dump_tensor_called(p, harness_up_to(p->arena, path, "=")) : NULL;
    bool done = false;

    if (!loader)
        return false;
    if (file)
        done = add_binding(p, loader, p->names.items[tensor], file);
    else if (by_alias)
        done = add_binding(p, loader, by_alias, sign + 1);
    else if (harness_is_folder(path))
        done = add_folder(p, loader, path);
    else
        done = add_file(p, loader, path, position);
    return harness_check_loader(p->test->session, loader) && done;
}

static bool has_block_scaled(const dump_pairing *p)
{
    for (size_t i = 0; i < p->names.count; i++) {
        const nnref_tensor *declared = nnref_block_tensor(p->test->entry, p->names.items[i]);
        if (declared && nnref_has_blocks(declared))
            return true;
    }
    return false;
}

/* The scales of a block-scaled tensor are read with its values. A tensor of the model may have such a name too. */
static void ignore_scales(dump_pairing *p)
{
    nnref_names scales = {0};

    for (size_t i = 0; i < p->count; i++)
        nnref_names_put(&scales, p->arena, nnref_scales_of(p->arena, &p->items[i].stored), i);
    for (dump_item *item = p->items; item < p->items + p->count; item++) {
        const char *path = item->stored.file.path;
        const char *name = item->stored.is_member ? item->stored.name : nnref_loader_stem(item->loader, path, false);
        if (!item->tensor && harness_has_name(&scales, path) && !dump_tensor_called(p, name))
            item->is_ignored = true;
    }
}

bool dump_list(dump_pairing *p, const harness_list *paths, const nnref_tensor *arrays, size_t n_arrays)
{
    size_t position = 0;

    for (size_t i = 0; i < paths->count; i++)
        if (!add_path(p, paths->items[i], &position))
            return false;
    if (has_block_scaled(p))
        ignore_scales(p);
    for (size_t i = 0; i < n_arrays; i++) {
        const char *name = arrays[i].name;
        dump_item item = {{name, {name}, .tensor = arrays[i], .is_member = true}, .label = name};
        NNREF_APPEND(p->arena, p->items, p->count, &item);
    }
    return !harness_failed(p->test->session);
}
