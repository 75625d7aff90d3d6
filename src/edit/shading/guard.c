#include "edit/shading/guard.h"

#include "scene/nodes/proxy.h"
#include "scene/shader/shader.h"

#include <glib/gstdio.h>

#define KEY "dio-program-guard"

struct _DioProgramGuard {
    GObject parent_instance;
    DioDocument *document; /* owns this */
    DioProgramsMode mode;
    char *marker;  /* the path for the present sources; NULL if there are none */
    char *written; /* that of the trial under way, or NULL */
    gboolean is_stale;
};

G_DEFINE_FINAL_TYPE(DioProgramGuard, dio_program_guard, G_TYPE_OBJECT)

static guint changed_signal;

static int compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *) a, *(const char *const *) b);
}

/* Borrowed and sorted, in an array that the caller owns. */
static GPtrArray *list_sources(const DioScene *scene)
{
    GPtrArray *texts = g_ptr_array_new();

    for (guint i = 0; i < dio_scene_count_graphs(scene); i++) {
        GHashTableIter iter;
        DioObject *object;

        g_hash_table_iter_init(&iter, dio_scene_get_nth_graph(scene, i)->rolls[DIO_ROLL_FILED]);
        while (g_hash_table_iter_next(&iter, (gpointer *) &object, NULL)) {
            if (object->type == &dio_shader_type)
                g_ptr_array_add(texts, (gpointer) dio_shader_get_text((DioShader *) object, NULL));
        }
    }
    g_ptr_array_sort(texts, compare_texts);
    return texts;
}

static const char *get_marker(DioProgramGuard *self)
{
    if (!self->is_stale)
        return self->marker;

    g_autoptr(GPtrArray) texts = list_sources(dio_document_get_scene(self->document));
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < texts->len; i++)
        g_checksum_update(sum, texts->pdata[i], (gssize) strlen(texts->pdata[i]) + 1);
    g_clear_pointer(&self->marker, g_free);
    if (texts->len > 0)
        self->marker = g_build_filename(g_get_user_state_dir(), "diorama", "programs-on-trial",
                                        g_checksum_get_string(sum), NULL);
    self->is_stale = FALSE;
    return self->marker;
}

static void mark_stale(DioProgramGuard *self)
{
    self->is_stale = TRUE;
}

static void on_changed(DioProgramGuard *self, const DioChangeSet *set)
{
    for (guint i = 0; i < set->length && !self->is_stale; i++)
        self->is_stale = set->changes[i].object->type == &dio_shader_type ||
                         set->changes[i].object->type == &dio_proxy_type;
}

gboolean dio_program_guard_begin_trial(DioProgramGuard *self)
{
    const char *marker = self->mode == DIO_PROGRAMS_ON ? get_marker(self) : NULL;

    if (!marker || g_strcmp0(marker, self->written) == 0)
        return marker != NULL;

    /* Where it cannot be written, programs run unguarded. */
    g_autofree char *folder = g_path_get_dirname(marker);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(marker, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    dio_program_guard_end_trial(self);
    self->written = g_strdup(marker);
    return TRUE;
}

void dio_program_guard_end_trial(DioProgramGuard *self)
{
    if (self->written)
        g_unlink(self->written);
    g_clear_pointer(&self->written, g_free);
}

DioProgramsMode dio_program_guard_get_mode(DioProgramGuard *self)
{
    return self->mode;
}

void dio_program_guard_set_mode(DioProgramGuard *self, DioProgramsMode mode)
{
    if (mode == self->mode)
        return;
    self->mode = mode;
    g_signal_emit(self, changed_signal, 0);
}

static void dio_program_guard_finalize(GObject *object)
{
    g_free(DIO_PROGRAM_GUARD(object)->marker);
    g_free(DIO_PROGRAM_GUARD(object)->written);
    G_OBJECT_CLASS(dio_program_guard_parent_class)->finalize(object);
}

static void dio_program_guard_class_init(DioProgramGuardClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_program_guard_finalize;
    changed_signal = g_signal_new("changed", DIO_TYPE_PROGRAM_GUARD, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void dio_program_guard_init(DioProgramGuard *self)
{
    self->is_stale = TRUE;
}

DioProgramGuard *dio_program_guard_get(DioDocument *document)
{
    DioProgramGuard *self = g_object_get_data(G_OBJECT(document), KEY);

    if (self)
        return self;
    self = g_object_new(DIO_TYPE_PROGRAM_GUARD, NULL);
    self->document = document;
    if (get_marker(self) && g_file_test(self->marker, G_FILE_TEST_EXISTS))
        self->mode = DIO_PROGRAMS_SUSPECTED;
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    /* Reading a file again is no edit, but has the problems listed anew. */
    g_signal_connect_object(document, "problems-changed", G_CALLBACK(mark_stale), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "paged", G_CALLBACK(mark_stale), self, G_CONNECT_SWAPPED);
    g_object_set_data_full(G_OBJECT(document), KEY, self, g_object_unref);
    return self;
}
