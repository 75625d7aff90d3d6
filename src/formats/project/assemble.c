/* Joins the objects that were read into one graph. */
#include "core/error.h"
#include "core/limits.h"
#include "core/parallel.h"
#include "formats/project/private.h"
#include "scene/opaque.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioScene *scene;
    DioGraph *graph;
    DioObjectReader *readers, *reader; /* all of them, and the last */
    GHashTable *unknown; /* id to DioReadObject, until its first use says what it stands in for */
    GHashTable *heights; /* object to 1 + the links below it; 0 while it is being measured */
    gboolean notes_all;  /* in `heights`; otherwise only what can be met twice */
    guint n_measured;
} Assembly;

#define REPORT(self, line, object, ...)                                                            \
    dio_problems_add((self)->reader->problems, (self)->reader->name, line, object, __VA_ARGS__)

static void add_objects(Assembly *self, GArray *entries, GPtrArray *twins)
{
    for (guint i = 0; i < entries->len; i++) {
        DioReadObject *entry = &g_array_index(entries, DioReadObject, i);
        const char *id = entry->object ? entry->object->id : entry->id;
        if (strchr(id, '.'))
            REPORT(self, entry->line, entry->object,
                   _("the id “%s” holds a dot, so no connection can name it"), id);
        if (dio_graph_find(self->graph, id) || g_hash_table_contains(self->unknown, id)) {
            REPORT(self, entry->line, entry->object,
                   _("the id “%s” is used twice; references mean the first"), id);
            g_ptr_array_add(twins, entry);
        } else if (entry->object) {
            dio_graph_add(self->graph, entry->object, DIO_ID_SERIAL);
        } else {
            g_hash_table_insert(self->unknown, (gpointer) id, entry);
        }
    }
}

/* @entry is NULL for an object that is not in the file at all. */
static DioObject *add_placeholder(Assembly *self, const DioType *type, const char *id,
                                  const DioReadObject *entry)
{
    g_autoptr(DioObject) object = dio_object_new(type);
    object->id = g_strdup(id);
    dio_graph_add(self->graph, object, DIO_ID_SERIAL);
    dio_object_keep(object, "type", DIO_MISSING_TYPE);
    if (!entry)
        return object;

    const gboolean is_object = json_object_is_type(entry->json, json_type_object);
    json_object *name = is_object ? json_object_object_get(entry->json, "type") : NULL;
    dio_object_keep(object, "type",
                    name ? json_object_to_json_string_ext(name, JSON_C_TO_STRING_NOSLASHESCAPE)
                         : "\"\"");
    DioProblem *problem =
        name ? REPORT(self, entry->line, object,
                      _("%s: the type “%s” is not known; it is kept as it is"), id,
                      json_object_get_string(name))
             : REPORT(self, entry->line, object, _("%s: expected an object with a \"type\""), id);
    if (problem)
        problem->is_notice = name != NULL;
    if (is_object)
        dio_object_reader_set_all(self->reader, object, entry->json, "type", entry->line);
    else
        self->scene->incomplete = TRUE;
    return object;
}

static DioObject *find_target(Assembly *self, const DioPendingLink *link)
{
    DioObject *target = link->target ? link->target : dio_graph_find(self->graph, link->id);
    if (target)
        return target;
    const DioReadObject *entry = g_hash_table_lookup(self->unknown, link->id);
    const DioType *type = link->field->target;
    while (type && !type->placeholder)
        type = type->parent;
    g_hash_table_remove(self->unknown, link->id);
    target = add_placeholder(self, type ? type->placeholder : &dio_opaque_type, link->id, entry);
    if (!entry)
        REPORT(self, link->line, target, _("%s.%s: there is no object “%s”"),
               link->owner->id ? link->owner->id : "", link->field->name, link->id);
    return target;
}

static void make_link(Assembly *self, DioPendingLink pending)
{
    DioObject *owner = pending.owner, *target = find_target(self, &pending);
    if (!dio_object_is_a(target, pending.field->target)) {
        REPORT(self, pending.line, owner->id ? owner : NULL, _("%s.%s: “%s” is not a %s"),
               owner->id ? owner->id : "", pending.field->name, pending.id,
               pending.field->target->name);
        self->scene->incomplete = TRUE;
        return;
    }
    g_autoptr(DioLink) link = dio_link_new(owner, pending.field, target);
    const guint length = dio_object_get_links(owner, pending.field)->length;
    const guint index = pending.field->flags & DIO_FIELD_MULTI ? length : 0;
    dio_object_splice(owner, pending.field, index, length - index, &link, 1);
    if (pending.use)
        dio_object_reader_set_all(self->reader, &dio_link_ensure_use(link)->object, pending.use,
                                  "use", pending.line);
}

static void look_up_targets(guint piece, gpointer data)
{
    const Assembly *self = data;
    const GArray *links = self->readers[piece].links;
    for (guint i = 0; i < links->len; i++) {
        DioPendingLink *link = &g_array_index(links, DioPendingLink, i);
        link->target = dio_graph_find(self->graph, link->id);
    }
}

/* Placeholders add links of their own meanwhile. */
static void make_links(Assembly *self, GArray *links)
{
    for (guint i = 0; i < links->len; i++)
        make_link(self, g_array_index(links, DioPendingLink, i));
    g_array_set_size(links, 0);
}

/* Cuts each link that closes a cycle. The result is past DIO_MAX_DEPTH for too deep a graph. */
static guint measure(Assembly *self, DioObject *object, guint depth)
{
    const gboolean noted = self->notes_all || object->n_users > 1;
    gpointer known;
    if (noted && g_hash_table_lookup_extended(self->heights, object, NULL, &known))
        return GPOINTER_TO_UINT(known);
    if (depth > DIO_MAX_DEPTH)
        return depth;

    guint height = 1;
    self->n_measured++;
    if (noted)
        g_hash_table_insert(self->heights, object, NULL);
    for (DioLinkIter i = {object}; height <= DIO_MAX_DEPTH + 1 && dio_link_iter_next(&i);) {
        if (!dio_link_is_owning(i.link))
            continue;
        const guint below = measure(self, i.link->target, depth + 1);
        height = MAX(height, below + 1);
        if (below > 0)
            continue;
        REPORT(self, 0, object, _("%s.%s: “%s” would contain itself, so it is left out here"),
               object->id, dio_link_get_field(i.link)->name, i.link->target->id);
        self->scene->incomplete = TRUE;
        dio_object_splice(object, dio_link_get_field(i.link), --i.index, 1, NULL, 0);
    }
    if (noted)
        g_hash_table_insert(self->heights, object, GUINT_TO_POINTER(height));
    return height;
}

/* FALSE for too deep a graph. */
static gboolean measure_all(Assembly *self)
{
    if (measure(self, &self->scene->object, 0) > DIO_MAX_DEPTH + 1)
        return FALSE;
    if (self->n_measured > dio_graph_count(self->graph))
        return TRUE;
    g_autoptr(GPtrArray) objects = dio_id_table_list_by_address(&self->graph->objects);
    for (guint i = 0; i < objects->len; i++) {
        DioObject *object = objects->pdata[i];
        if ((self->notes_all || object->n_users == 0) && measure(self, object, 1) > DIO_MAX_DEPTH)
            return FALSE;
    }
    return TRUE;
}

static gboolean break_cycles(Assembly *self, GError **error)
{
    gboolean fits = measure_all(self);
    /* What is left hangs from a ring that nothing else uses. */
    if (fits && self->n_measured <= dio_graph_count(self->graph)) {
        g_hash_table_remove_all(self->heights);
        self->notes_all = TRUE;
        self->n_measured = 0;
        fits = measure_all(self);
    }
    return fits || dio_fail(error, DIO_ERROR_LIMIT, _("%s: objects are nested more than %d deep"),
                            self->reader->name, DIO_MAX_DEPTH);
}

gboolean dio_project_assemble(DioScene *scene, DioObjectReader *readers, guint n_readers,
                              GError **error)
{
    g_autoptr(GHashTable) unknown = g_hash_table_new(g_str_hash, g_str_equal),
                          heights = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) twins = g_ptr_array_new();
    Assembly self = {scene,  dio_scene_get_graph(scene), readers, &readers[n_readers - 1], unknown,
                     heights};
    for (guint i = 0; i < n_readers; i++)
        add_objects(&self, readers[i].objects, twins);
    dio_parallel_for(n_readers - 1, look_up_targets, &self);
    for (guint i = 0; i < n_readers; i++)
        make_links(&self, readers[i].links);

    for (guint i = 0; i < n_readers && g_hash_table_size(unknown) > 0; i++) {
        for (guint j = 0; j < readers[i].objects->len; j++) {
            const DioReadObject *entry = &g_array_index(readers[i].objects, DioReadObject, j);
            if (!entry->object && g_hash_table_lookup(unknown, entry->id) == entry &&
                g_hash_table_remove(unknown, entry->id))
                add_placeholder(&self, &dio_opaque_type, entry->id, entry);
        }
    }
    /* Last, so that their new ids take none that the file uses. */
    for (guint i = 0; i < twins->len; i++) {
        const DioReadObject *entry = twins->pdata[i];
        if (entry->object)
            dio_graph_add(self.graph, entry->object, DIO_ID_SERIAL);
        else
            add_placeholder(&self, &dio_opaque_type, entry->id, entry);
    }
    make_links(&self, self.reader->links);
    return break_cycles(&self, error);
}
