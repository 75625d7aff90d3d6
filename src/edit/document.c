/* A document's life, and how it tells of changes. */
#include "edit/document-private.h"
#include "edit/task.h"
#include "edit/wrapper.h"
#include "formats/formats.h"
#include "scene/nodes/group.h"
#include "scene/nodes/proxy.h"
#include "scene/paging/pager.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(DioDocument, dio_document, G_TYPE_OBJECT)

enum { PROP_TITLE = 1, PROP_PATH, PROP_MODIFIED, N_PROPS };
enum { CHANGED, UPDATED, HISTORY_CHANGED, PROBLEMS_CHANGED, N_SIGNALS };

static GParamSpec *properties[N_PROPS];
static guint signals[N_SIGNALS];

static void finalize(GObject *object)
{
    DioDocument *self = DIO_DOCUMENT(object);
    g_clear_pointer(&self->drafter, dio_drafter_free);
    dio_history_clear(self);
    dio_document_problems_clear(self);
    g_object_unref(self->selection);
    dio_names_free(self->names);
    dio_object_unref(self->scene);
    g_free(self->path);
    g_free(self->title);
    g_free(self->etag);
    g_free(self->source);
    G_OBJECT_CLASS(dio_document_parent_class)->finalize(object);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    DioDocument *self = DIO_DOCUMENT(object);
    if (id == PROP_MODIFIED)
        g_value_set_boolean(value, dio_document_get_modified(self));
    else
        g_value_set_string(value, id == PROP_TITLE ? dio_document_get_title(self) : self->path);
}

static guint add_signal(const char *name, guint n_pointers)
{
    return g_signal_new(name, DIO_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                        G_TYPE_NONE, n_pointers, G_TYPE_POINTER);
}

static void dio_document_class_init(DioDocumentClass *klass)
{
    const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    G_OBJECT_CLASS(klass)->get_property = get_property;
    properties[PROP_TITLE] = g_param_spec_string("title", NULL, NULL, NULL, flags);
    properties[PROP_PATH] = g_param_spec_string("path", NULL, NULL, NULL, flags);
    properties[PROP_MODIFIED] = g_param_spec_boolean("modified", NULL, NULL, FALSE, flags);
    g_object_class_install_properties(G_OBJECT_CLASS(klass), N_PROPS, properties);
    signals[CHANGED] = add_signal("changed", 1);
    signals[UPDATED] = add_signal("updated", 0);
    signals[HISTORY_CHANGED] = add_signal("history-changed", 0);
    add_signal("paged", 0);
    add_signal("notice", 1);
    signals[PROBLEMS_CHANGED] = add_signal("problems-changed", 0);
    add_signal("draft-failed", 1);
}

static void keep_selected(DioDocument *self)
{
    dio_scene_keep_pages(self->scene, dio_selection_get_paths(self->selection));
}

static void dio_document_init(DioDocument *self)
{
    self->selection = dio_selection_new();
    dio_history_init(self);
}

/* Takes both. */
static DioDocument *document_new(DioScene *scene, DioProblems *found)
{
    DioDocument *self = g_object_new(DIO_TYPE_DOCUMENT, NULL);
    self->scene = scene;
    self->names = dio_names_new(dio_scene_get_graph(scene));
    dio_document_problems_init(self, found);
    dio_scene_update(scene, 0);
    g_signal_connect_object(self->selection, "changed", G_CALLBACK(keep_selected), self,
                            G_CONNECT_SWAPPED);
    return self;
}

DioDocument *dio_document_new(void)
{
    g_autoptr(DioResources) resources = dio_formats_new_resources();
    return document_new(dio_scene_new(resources), dio_problems_new());
}

/* Takes @scene, which was read from @path, and @found. */
static DioDocument *adopt_scene(DioScene *scene, const char *path, DioProblems *found,
                                const char *etag)
{
    const DioType *top = dio_scene_get_root(scene)->object.type;
    if (dio_path_is_project(path) ? !dio_type_is_a(top, &dio_group_type) : top != &dio_group_type)
        dio_scene_add_wrapper(scene);
    DioDocument *self = document_new(scene, found);
    self->source = g_strdup(scene->file);
    self->source_is_unread = scene->incomplete;
    self->title = dio_file_get_title(scene->file ? scene->file : path);
    if (dio_path_is_project(path) && !scene->incomplete) {
        self->path = g_strdup(scene->file);
        self->etag = g_strdup(etag);
    }
    return self;
}

DioDocument *dio_document_open(const char *path, GCancellable *cancellable, GError **error)
{
    g_autofree char *etag = dio_file_read_etag(path);
    g_autoptr(DioResources) resources = dio_formats_new_resources();
    g_autoptr(DioProblems) found = dio_problems_new();
    DioScene *scene = dio_scene_read(path, resources, found, cancellable, error);
    if (!scene)
        return NULL;
    if (!dio_scene_load_files(scene, cancellable, error)) {
        dio_object_unref(scene);
        return NULL;
    }
    return adopt_scene(scene, path, g_steal_pointer(&found), etag);
}

DioDocument *dio_document_new_for_scene(DioScene *scene)
{
    g_autofree char *etag = dio_file_read_etag(scene->file);
    return adopt_scene(dio_object_ref(scene), scene->file, dio_problems_new(), etag);
}

static gpointer open_in_thread(gpointer path, GCancellable *cancellable, GError **error)
{
    return dio_document_open(path, cancellable, error);
}

void dio_document_open_async(const char *path, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, g_strdup(path), g_free);
    g_task_set_return_on_cancel(task, TRUE);
    dio_task_make(task, open_in_thread, g_object_unref);
}

DioDocument *dio_document_open_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

void dio_document_forget_path(DioDocument *self)
{
    g_clear_pointer(&self->path, g_free);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_PATH]);
}

static void replace_string(char **place, const char *text)
{
    g_free(*place);
    *place = g_strdup(text);
}

void dio_document_set_origin(DioDocument *self, const char *path, const char *title,
                             const char *etag)
{
    replace_string(&self->path, path);
    replace_string(&self->scene->file, path);
    replace_string(&self->title, title);
    replace_string(&self->etag, etag);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_PATH]);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_TITLE]);
}

DioScene *dio_document_get_scene(DioDocument *self)
{
    return self->scene;
}

DioGraph *dio_document_get_graph(DioDocument *self)
{
    return dio_scene_get_graph(self->scene);
}

DioSelection *dio_document_get_selection(DioDocument *self)
{
    return self->selection;
}

const GPtrArray *dio_document_get_selected(DioDocument *self)
{
    return dio_selection_get_paths(self->selection);
}

DioPath *dio_document_get_primary(DioDocument *self)
{
    return dio_selection_get_primary(self->selection);
}

const char *dio_document_get_path(DioDocument *self)
{
    return self->path;
}

const char *dio_document_get_title(DioDocument *self)
{
    return self->title ? self->title : _("Untitled");
}

gboolean dio_document_get_modified(DioDocument *self)
{
    return self->saved_position != self->position;
}

gboolean dio_document_owns(DioDocument *self, gconstpointer object)
{
    if (dio_object_is_a(object, &dio_use_type)) {
        const DioLink *link = ((const DioUse *) object)->link;
        object = link ? link->owner : NULL;
    }
    return object && ((const DioObject *) object)->graph == dio_document_get_graph(self);
}

void dio_document_set_time(DioDocument *self, double time)
{
    self->time = time;
    dio_document_update(self);
}

double dio_document_get_time(DioDocument *self)
{
    return self->time;
}

void dio_document_tell_of_paging(DioDocument *self)
{
    const guint64 revision = dio_scene_get_paging_revision(self->scene);

    if (revision != self->paging_revision) {
        self->paging_revision = revision;
        g_signal_emit_by_name(self, "paged");
        dio_selection_prune(self->selection);
    }
    if (dio_document_problems_follow_paging(self))
        g_signal_emit(self, signals[PROBLEMS_CHANGED], 0);
}

void dio_document_update(DioDocument *self)
{
    dio_scene_update(self->scene, self->time);
    dio_document_tell_of_paging(self);
    g_signal_emit(self, signals[UPDATED], 0);
}

void dio_document_emit_history(DioDocument *self)
{
    g_signal_emit(self, signals[HISTORY_CHANGED], 0);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MODIFIED]);
}

/* A proxy with another file shows other children, which panels learn of as a splice. */
static void add_proxy_change(GArray *changes, DioObject *proxy, guint n_before)
{
    const DioChange change = {DIO_CHANGE_SPLICE,
                              dio_object_ref(proxy),
                              dio_object_find_field(proxy, "content"),
                              0,
                              n_before,
                              dio_node_get_children(DIO_NODE(proxy))->length};
    g_array_append_val(changes, change);
}

void dio_document_swap(DioDocument *self, DioJournalEntry *entry)
{
    DioObject *object = entry->object;
    DioProxy *proxy = entry->kind == DIO_CHANGE_SET && dio_object_is_a(object, &dio_proxy_type)
                          ? (DioProxy *) object
                          : NULL;
    const guint n_shown = proxy ? proxy->content.length : 0;
    const gboolean names =
        entry->kind == DIO_CHANGE_CREATE ||
        (entry->kind == DIO_CHANGE_SET && entry->field == dio_object_type.fields);
    if (names && object->graph)
        dio_names_count(self->names, object->name, -1);
    dio_saving_preserve(self, object);
    const DioChange change = dio_journal_swap(entry, dio_document_get_graph(self));
    if (names && object->graph)
        dio_names_count(self->names, object->name, 1);

    dio_object_ref(object);
    g_array_append_val(self->changes, change);
    const gboolean shows_another = proxy && !proxy->resolved;
    /* The rest of the operation may measure what it shows. */
    dio_object_load_files(object);
    if (shows_another)
        add_proxy_change(self->changes, object, n_shown);
}

void dio_document_emit_changes(DioDocument *self)
{
    if (self->changes->len == 0)
        return;
    g_autoptr(GArray) changes = self->changes;
    self->changes = dio_changes_new();
    DioChangeSet set = {(DioChange *) changes->data, changes->len};
    for (guint i = 0; i < set.length; i++)
        set.kinds |= 1u << set.changes[i].kind;

    dio_scene_update(self->scene, self->time);
    if (set.kinds & (1u << DIO_CHANGE_SPLICE | 1u << DIO_CHANGE_REMOVE))
        dio_selection_prune(self->selection);
    const gboolean problems_changed = dio_document_problems_update(self, &set);
    g_signal_emit(self, signals[CHANGED], 0, &set);
    if (problems_changed)
        g_signal_emit(self, signals[PROBLEMS_CHANGED], 0);
    dio_document_tell_of_paging(self);
    g_signal_emit(self, signals[UPDATED], 0);
}

char *dio_document_make_name(DioDocument *self, const char *name)
{
    return dio_names_make(self->names, name);
}
