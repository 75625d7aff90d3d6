/* One entry of `objects` into an object whose references are still ids. */
#include "formats/osg/migrate/migrate.h"
#include "formats/project/private.h"

#include <glib/gi18n-lib.h>

static void clear_object(gpointer data)
{
    DioReadObject *self = data;
    g_clear_pointer(&self->object, dio_object_unref);
    json_object_put(self->json);
}

static void clear_link(gpointer data)
{
    json_object_put(((DioPendingLink *) data)->use);
}

void dio_object_reader_init(DioObjectReader *self, const char *name, const char *file,
                            GHashTable *arrays, DioTreePool *trees)
{
    *self = (DioObjectReader){name,
                              file,
                              arrays,
                              trees,
                              g_string_chunk_new(1 << 12),
                              g_array_new(FALSE, FALSE, sizeof(DioReadObject)),
                              g_array_new(FALSE, FALSE, sizeof(DioPendingLink)),
                              dio_problems_new()};
    g_array_set_clear_func(self->objects, clear_object);
    g_array_set_clear_func(self->links, clear_link);
}

void dio_object_reader_clear(DioObjectReader *self)
{
    g_string_chunk_free(self->ids);
    g_array_unref(self->objects);
    g_array_unref(self->links);
    dio_problems_free(self->problems);
}

static void keep(DioObject *object, const char *key, json_object *json)
{
    dio_object_keep(object, key,
                    json_object_to_json_string_ext(json, JSON_C_TO_STRING_PLAIN |
                                                             JSON_C_TO_STRING_NOSLASHESCAPE));
}

/* All of them, or none. */
static gboolean read_links(DioObjectReader *self, DioObject *object, const DioField *field,
                           json_object *json, guint line)
{
    const gboolean is_list = (field->flags & DIO_FIELD_MULTI) != 0;
    if (is_list != json_object_is_type(json, json_type_array) ||
        dio_object_is_a(object, &dio_use_type))
        return !json;
    const guint before = self->links->len;
    for (gsize i = 0; i < (is_list ? json_object_array_length(json) : json != NULL); i++) {
        json_object *item = is_list ? json_object_array_get_idx(json, i) : json;
        const char *id = dio_json_get_link_id(item);
        if (!id) {
            g_array_set_size(self->links, before);
            return FALSE;
        }
        json_object *use =
            json_object_is_type(item, json_type_object) ? json_object_get(item) : NULL;
        const DioPendingLink link = {object, field, g_string_chunk_insert(self->ids, id), use,
                                     line};
        g_array_append_val(self->links, link);
    }
    return TRUE;
}

static void report(DioObjectReader *self, DioObject *object, const char *key, guint line,
                   const char *cause, gboolean is_notice)
{
    /* All that an unknown type holds is unknown, and has been reported as one. */
    GTree *kept = dio_object_get_kept(object);
    if (kept && g_tree_lookup(kept, "type") && object->type != &dio_scene_type)
        return;
    const DioLink *link = dio_object_is_a(object, &dio_use_type) ? ((DioUse *) object)->link : NULL;
    DioObject *named = link ? link->owner : object;
    DioProblem *problem =
        named->id ? dio_problems_add(self->problems, self->name, line, named, "%s.%s: %s",
                                     named->id, key, cause)
                  : dio_problems_add(self->problems, self->name, line, NULL, "%s: %s", key, cause);
    if (problem)
        problem->is_notice = is_notice;
}

static gboolean read_value(DioObjectReader *self, DioObject *object, const DioField *field,
                           json_object *json, DioValue *out, GError **error)
{
    if (field->kind != DIO_KIND_TREE)
        return dio_value_from_json(object, field, json, self->file, self->arrays, object, out,
                                   error);
    *out = DIO_VALUE(TREE, .tree = dio_tree_pool_read(self->trees, json, error));
    return out->tree != NULL;
}

void dio_object_reader_set(DioObjectReader *self, DioObject *object, const char *key,
                           json_object *json, guint line)
{
    const DioField *field = dio_object_find_field(object, key);
    self->has_foreign |= *key == 'f' && g_str_has_prefix(key, DIO_OSG_OLD_KEY);
    self->has_foreign_class |= *key == 'f' && g_str_equal(key, "foreign-class");
    if (!field && g_str_equal(key, DIO_OSG_OLD_KEY)) {
        keep(object, key, json);
        return;
    }
    if (!field || (field->flags & DIO_FIELD_TRANSIENT)) {
        report(self, object, key, line, _("no such field is known; it is kept as it is"), TRUE);
        keep(object, key, json);
        return;
    }
    if (dio_field_is_reference(field)) {
        if (read_links(self, object, field, json, line))
            return;
        report(self, object, key, line,
               field->flags & DIO_FIELD_MULTI ? _("expected a list of ids") : _("expected an id"),
               FALSE);
        keep(object, key, json);
        return;
    }

    g_auto(DioValue) value = {0};
    g_autoptr(GError) error = NULL;
    if (read_value(self, object, field, json, &value, &error)) {
        dio_object_set(object, field, &value);
        return;
    }
    report(self, object, key, line, error->message, FALSE);
    if (field->kind != DIO_KIND_TABLE || !json_object_is_type(json, json_type_object))
        keep(object, key, json);
}

void dio_object_reader_set_all(DioObjectReader *self, DioObject *object, json_object *json,
                               const char *except, guint line)
{
    const DioField *retypes = object->type->info->retypes;
    json_object *value_type;
    if (retypes && json_object_object_get_ex(json, retypes->name, &value_type))
        dio_object_reader_set(self, object, retypes->name, value_type, line);

    json_object_iter entry;
    json_object_object_foreachC(json, entry)
    {
        if (!g_str_equal(entry.key, except) && !(retypes && g_str_equal(entry.key, retypes->name)))
            dio_object_reader_set(self, object, entry.key, entry.val, line);
    }
}

static const DioType *find_type(json_object *json)
{
    json_object *name =
        json_object_is_type(json, json_type_object) ? json_object_object_get(json, "type") : NULL;
    const DioType *type = json_object_is_type(name, json_type_string)
                              ? dio_type_find(json_object_get_string(name))
                              : NULL;
    if (!type || (type->flags & DIO_TYPE_ABSTRACT) || type == &dio_scene_type ||
        dio_type_is_a(type, &dio_use_type))
        return NULL;
    return type;
}

gboolean dio_object_reader_add(DioObjectReader *self, const DioJsonMember *member,
                               json_object *json, GError **error)
{
    g_autofree char *id = dio_json_member_get_key(member, self->name, error);
    if (!id)
        return FALSE;

    DioReadObject entry = {.line = member->line};
    const DioType *type = find_type(json);
    if (type) {
        entry.object = dio_object_new(type);
        entry.object->id = g_steal_pointer(&id);
        dio_object_reader_set_all(self, entry.object, json, "type", member->line);
    } else {
        entry.id = g_string_chunk_insert(self->ids, id);
        entry.json = json_object_get(json);
    }
    g_array_append_val(self->objects, entry);
    return TRUE;
}
