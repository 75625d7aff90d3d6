#include "formats/diff.h"
#include "core/tree.h"
#include "core/wire.h"
#include "formats/lines.h"
#include "formats/project/json-value.h"
#include "formats/project/tree-json.h"

#include <glib/gi18n-lib.h>

#define MAX_SPELLED_ELEMENTS 16

typedef struct {
    const char *files[2];
    GString *out;
} Diff;

static void report(Diff *self, const char *name, const char *key, const char *before,
                   const char *after)
{
    if (g_strcmp0(before, after) != 0)
        g_string_append_printf(self->out, "%s.%s: %s → %s\n", name, key,
                               before ? before : _("nothing"), after ? after : _("nothing"));
}

static char *spell(const DioField *field, const DioValue *value, const char *file)
{
    GString *text = g_string_new(NULL);
    dio_value_append_json(text, field, value, file);
    return g_string_free(text, FALSE);
}

static void diff_long_arrays(Diff *self, const char *name, const DioField *field,
                             const DioValue values[2])
{
    const gsize lengths[2] = {dio_value_get_length(&values[0]), dio_value_get_length(&values[1])};
    if (lengths[0] != lengths[1] || values[0].kind != values[1].kind) {
        g_string_append_printf(self->out, _("%s.%s: %zu → %zu elements\n"), name, field->name,
                               lengths[0], lengths[1]);
        return;
    }
    gsize count = 0;
    for (gsize i = 0; i < lengths[0]; i++) {
        DioValue before, after;
        dio_value_peek_element(&values[0], i, &before);
        dio_value_peek_element(&values[1], i, &after);
        if (dio_value_equal(&before, &after) || count++ >= MAX_SPELLED_ELEMENTS)
            continue;
        g_autofree char *key = g_strdup_printf("%s[%zu]", field->name, i);
        g_autofree char *old = spell(field, &before, self->files[0]),
                        *now = spell(field, &after, self->files[1]);
        report(self, name, key, old, now);
    }
    if (count > MAX_SPELLED_ELEMENTS)
        g_string_append_printf(self->out, _("%s.%s: %zu of %zu elements differ\n"), name,
                               field->name, count, lengths[0]);
}

static char *spell_property(GVariant *tree, const char *key)
{
    g_autoptr(GVariant) value = tree ? g_variant_lookup_value(tree, key, NULL) : NULL;
    if (!value)
        return NULL;
    GString *text = g_string_new(NULL);
    dio_tree_append_json(text, value, NULL);
    return g_string_free(text, FALSE);
}

/* Property by property. FALSE if that shows nothing, as when only their order differs. */
static gboolean diff_trees(Diff *self, const char *name, const DioField *field,
                           const DioValue values[2])
{
    const gsize start = self->out->len;
    g_autofree char *owner = g_strjoin(".", name, field->name, NULL);
    for (int side = 0; side < 2; side++) {
        for (gsize i = 0; values[side].tree && i < g_variant_n_children(values[side].tree); i++) {
            g_autofree char *key = NULL;
            g_variant_unref(dio_tree_get_child(values[side].tree, i, &key));
            g_autofree char *before = spell_property(values[0].tree, key),
                            *after = spell_property(values[1].tree, key);
            if (side == 0 || !before)
                report(self, owner, key, before, after);
        }
    }
    return self->out->len > start;
}

static void report_lines(Diff *self, const char *name, const DioField *field, char sign,
                         char *const *lines, guint first, guint end)
{
    for (guint i = first; i < end; i++) {
        g_autofree char *line = g_utf8_make_valid(lines[i], -1);
        g_string_append_printf(self->out, "%s.%s:%u: %c %s\n", name, field->name, i + 1, sign,
                               line);
    }
}

/* FALSE unless the values are texts of several lines. */
static gboolean diff_lines(Diff *self, const char *name, const DioField *field,
                           const DioValue values[2])
{
    if (!(field->flags & DIO_FIELD_MULTILINE) || values[0].is_array)
        return FALSE;

    g_auto(GStrv) before = g_strsplit(dio_value_get_string(&values[0]), "\n", -1);
    g_auto(GStrv) after = g_strsplit(dio_value_get_string(&values[1]), "\n", -1);
    if (g_strv_length(before) <= 1 && g_strv_length(after) <= 1)
        return FALSE;

    g_autoptr(GArray) hunks = dio_lines_compare(before, after);
    for (guint i = 0; i < hunks->len; i++) {
        const DioHunk *hunk = &g_array_index(hunks, DioHunk, i);

        report_lines(self, name, field, '-', before, hunk->first, hunk->end);
        report_lines(self, name, field, '+', after, hunk->later_first, hunk->later_end);
    }
    return TRUE;
}

static void diff_value(Diff *self, const char *name, const DioObject *const objects[2],
                       const DioField *field)
{
    DioValue values[2];
    dio_object_peek_authored(objects[0], field, &values[0]);
    dio_object_peek_authored(objects[1], field, &values[1]);
    if (field->kind != DIO_KIND_FILE && dio_value_equal(&values[0], &values[1]))
        return;
    if (field->kind == DIO_KIND_TREE && diff_trees(self, name, field, values))
        return;
    if (diff_lines(self, name, field, values))
        return;
    if (values[0].is_array && MAX(dio_value_get_length(&values[0]),
                                  dio_value_get_length(&values[1])) > MAX_SPELLED_ELEMENTS) {
        diff_long_arrays(self, name, field, values);
        return;
    }
    g_autofree char *before = spell(field, &values[0], self->files[0]),
                    *after = spell(field, &values[1], self->files[1]);
    report(self, name, field->name, before, after);
}

static void diff_objects(Diff *self, const char *name, const DioObject *const objects[2]);

static void free_queue(gpointer queue)
{
    g_queue_free(queue);
}

static void report_link(Diff *self, const char *name, const char *sign, const DioLink *link)
{
    g_string_append_printf(self->out, "%s.%s: %s %s\n", name, dio_link_get_field(link)->name, sign,
                           dio_object_get_handle(link->target));
}

static void diff_lists(Diff *self, const char *name, const DioField *field, const DioLinks *before,
                       const DioLinks *after)
{
    /* An id to the places that it had, since one object may be used several times. */
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_queue);
    g_autofree gboolean *stays = g_new0(gboolean, before->length + 1);
    for (guint i = 0; i < before->length; i++) {
        char *id = dio_links_at(before, i)->target->id;
        if (!g_hash_table_contains(places, id))
            g_hash_table_insert(places, id, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(places, id), GUINT_TO_POINTER(i));
    }

    gboolean reordered = FALSE;
    for (guint i = 0, last = 0; i < after->length; i++) {
        const DioLink *link = dio_links_at(after, i);
        GQueue *queue = g_hash_table_lookup(places, link->target->id);
        if (!queue || g_queue_is_empty(queue)) {
            report_link(self, name, "+", link);
            continue;
        }
        const guint place = GPOINTER_TO_UINT(g_queue_pop_head(queue));
        const DioUse *old_use = dio_links_at(before, place)->use;
        stays[place] = TRUE;
        reordered = reordered || place < last;
        last = place;
        if (old_use && link->use) {
            g_autofree char *use = g_strdup_printf("%s.%s[%s]", name, field->name,
                                                   dio_object_get_handle(link->target));
            diff_objects(self, use, (const DioObject *[]){&old_use->object, &link->use->object});
        }
    }
    for (guint i = 0; i < before->length; i++)
        if (!stays[i])
            report_link(self, name, "-", dio_links_at(before, i));
    if (reordered)
        g_string_append_printf(self->out, _("%s.%s: in another order\n"), name, field->name);
}

static void diff_links(Diff *self, const char *name, const DioObject *const objects[2],
                       const DioField *field)
{
    const DioLinks *before = dio_object_get_links(objects[0], field),
                   *after = dio_object_get_links(objects[1], field);
    const DioObject *old = dio_links_target(before, 0), *now = dio_links_target(after, 0);
    const gboolean starts_alike = g_strcmp0(old ? old->id : NULL, now ? now->id : NULL) == 0;
    if (!(field->flags & DIO_FIELD_MULTI) && !starts_alike)
        g_string_append_printf(self->out, "%s.%s: %s → %s\n", name, field->name,
                               old ? dio_object_get_handle(old) : _("nothing"),
                               now ? dio_object_get_handle(now) : _("nothing"));
    else if (!starts_alike || before->length > 1 || after->length > 1 ||
             (old && dio_links_at(before, 0)->use))
        diff_lists(self, name, field, before, after);
}

static void diff_wires(Diff *self, const DioObject *const objects[2], const DioField *field)
{
    for (int component = DIO_WHOLE; component < 4; component++) {
        const DioWire *before = dio_wire_find((DioPort){DIO_OBJECT(objects[0]), field, component});
        const DioWire *after = dio_wire_find((DioPort){DIO_OBJECT(objects[1]), field, component});
        g_autofree char *old_id = before ? dio_port_to_id(before->source) : NULL,
                        *new_id = after ? dio_port_to_id(after->source) : NULL;
        if (g_strcmp0(old_id, new_id) == 0)
            continue;
        g_autofree char *target = dio_port_describe((after ? after : before)->target);
        g_autofree char *old = before ? dio_port_describe(before->source) : NULL,
                        *now = after ? dio_port_describe(after->source) : NULL;
        g_string_append_printf(self->out, _("%s: driven by %s → %s\n"), target,
                               old ? old : _("nothing"), now ? now : _("nothing"));
    }
}

static void diff_kept(Diff *self, const char *name, const DioObject *const objects[2])
{
    GTree *trees[2] = {dio_object_get_kept(objects[0]), dio_object_get_kept(objects[1])};
    for (int side = 0; side < 2; side++) {
        for (GTreeNode *node = trees[side] ? g_tree_node_first(trees[side]) : NULL; node;
             node = g_tree_node_next(node)) {
            const char *key = g_tree_node_key(node),
                       *other = trees[!side] ? g_tree_lookup(trees[!side], key) : NULL;
            if (side == 0)
                report(self, name, key, g_tree_node_value(node), other);
            else if (!other)
                report(self, name, key, NULL, g_tree_node_value(node));
        }
    }
}

static void diff_objects(Diff *self, const char *name, const DioObject *const objects[2])
{
    const DioTypeInfo *info = objects[1]->type->info;
    report(self, name, "type", objects[0]->type->name, objects[1]->type->name);
    for (guint i = 0; i < info->n_fields; i++) {
        const DioField *field = info->fields[i];
        if (objects[0]->type != objects[1]->type &&
            dio_object_find_field(objects[0], field->name) != field)
            continue;
        if (dio_field_is_authored(field) &&
            !(dio_object_is_default(objects[0], field) && dio_object_is_default(objects[1], field)))
            (dio_field_is_reference(field) ? diff_links : diff_value)(self, name, objects, field);
        if (dio_object_is_driven(objects[0], field) || dio_object_is_driven(objects[1], field))
            diff_wires(self, objects, field);
    }
    diff_kept(self, name, objects);
}

/* A new object, as it differs from a fresh one of its type. */
static void report_added(Diff *self, const DioObject *object)
{
    g_string_append_printf(self->out, "+ %s (%s)\n", dio_object_get_handle(object),
                           object->type->name);
    g_autoptr(DioObject) fresh = dio_object_new(object->type);
    fresh->name = g_strdup(object->name);
    diff_objects(self, dio_object_get_handle(object), (const DioObject *[]){fresh, object});
}

void dio_scene_diff(const DioScene *before, const DioScene *after, GString *out)
{
    Diff self = {{before->file, after->file}, out};
    diff_objects(&self, _("project"), (const DioObject *[]){&before->object, &after->object});
    g_autoptr(GPtrArray) old = dio_graph_list(dio_scene_get_graph(before), &dio_object_type);
    g_autoptr(GPtrArray) now = dio_graph_list(dio_scene_get_graph(after), &dio_object_type);
    for (guint i = 0; i < old->len; i++) {
        const DioObject *object = old->pdata[i];
        if (!dio_graph_find(dio_scene_get_graph(after), object->id))
            g_string_append_printf(out, "- %s (%s)\n", dio_object_get_handle(object),
                                   object->type->name);
    }
    for (guint i = 0; i < now->len; i++) {
        const DioObject *object = now->pdata[i],
                        *earlier = dio_graph_find(dio_scene_get_graph(before), object->id);
        if (earlier)
            diff_objects(&self, dio_object_get_handle(object),
                         (const DioObject *[]){earlier, object});
        else
            report_added(&self, object);
    }
}
