#include "edit/compose/file-moves.h"

#include "formats/formats.h"
#include "scene/models.h"
#include "scene/nodes/proxy.h"
#include "scene/shader/shader.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

static void move_clear(gpointer data)
{
    DioFileMove *self = data;

    g_free(self->from);
    g_free(self->to);
    g_clear_pointer(&self->needed, g_ptr_array_unref);
}

void dio_file_moves_clear(DioChore *chore)
{
    DioFileMoves *self = (DioFileMoves *) chore;

    g_array_unref(self->moves);
    dio_resources_unref(self->resources);
}

gpointer dio_file_moves_new(gsize size)
{
    DioFileMoves *self = g_malloc0(size);

    self->chore.clear = dio_file_moves_clear;
    self->moves = g_array_new(FALSE, FALSE, sizeof(DioFileMove));
    g_array_set_clear_func(self->moves, move_clear);
    self->resources = dio_formats_new_resources();
    return self;
}

DioFileMove *dio_file_moves_add(DioFileMoves *self, const char *from, const char *to,
                                const DioType *type)
{
    const DioFileMove move = {g_strdup(from), g_strdup(to), type};

    g_array_append_val(self->moves, move);
    return &g_array_index(self->moves, DioFileMove, self->moves->len - 1);
}

gboolean dio_file_moves_read(DioChore *chore, GCancellable *cancellable, GError **error)
{
    DioFileMoves *self = (DioFileMoves *) chore;
    g_autofree DioNeed *needs = g_new0(DioNeed, self->moves->len);
    guint count = 0;

    for (guint i = 0; i < self->moves->len; i++) {
        const DioFileMove *move = &g_array_index(self->moves, DioFileMove, i);

        if (move->to && move->type == &dio_proxy_type)
            needs[count++] = (DioNeed){&dio_model_kind, move->to};
        else if (move->to && dio_type_is_a(move->type, &dio_sampler_type))
            needs[count++] = (DioNeed){&dio_image_kind, move->to};
        else if (move->to && move->type == &dio_shader_type)
            needs[count++] = (DioNeed){&dio_shader_text_kind, move->to};
    }
    dio_resources_read_ahead(self->resources, needs, count, cancellable);
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

static gboolean would_include(DioDocument *self, const DioPort *use, const char *path)
{
    if (!dio_object_is_a(use->object, &dio_proxy_type) || !dio_document_get_path(self))
        return FALSE;

    const DioScene *scene = dio_proxy_get_scene((DioProxy *) use->object);
    return dio_document_is_in_file(self, path) ||
           (scene && dio_scene_includes(scene, dio_document_get_path(self)));
}

static gboolean point_at(DioDocument *self, const DioReference *reference, const char *path,
                         GError **error)
{
    g_autofree char *old_name = g_filename_display_basename(reference->path);
    g_autofree char *new_name = g_filename_display_basename(path);

    for (guint i = 0; i < reference->uses->len; i++) {
        const DioPort *use = reference->uses->pdata[i];

        if (!dio_edit_set(self, use->object, use->field, &DIO_VALUE_FILE(path), error))
            return FALSE;
        if (would_include(self, use, path))
            return dio_fail(error, DIO_ERROR_CYCLE, _("With %s, the project would include itself"),
                            new_name);
        if (g_strcmp0(use->object->name, old_name) == 0)
            dio_edit_set_named(self, use->object, "name", &DIO_VALUE_STRING(new_name), NULL);
    }
    return TRUE;
}

gboolean dio_file_moves_apply(DioFileMoves *self, DioDocument *document, const char *label,
                              GError **error)
{
    g_autoptr(GPtrArray) references = dio_list_references(document);
    g_autoptr(GHashTable) targets = g_hash_table_new(g_str_hash, g_str_equal);
    gboolean succeeded = TRUE;

    for (guint i = 0; i < self->moves->len; i++)
        g_hash_table_insert(targets, g_array_index(self->moves, DioFileMove, i).from,
                            g_array_index(self->moves, DioFileMove, i).to);
    dio_resources_merge(dio_document_get_scene(document)->resources, self->resources);

    dio_document_begin(document, label);
    for (guint i = 0; i < references->len && succeeded; i++) {
        const DioReference *reference = references->pdata[i];
        const char *target = g_hash_table_lookup(targets, reference->path);

        succeeded = !target || point_at(document, reference, target, error);
    }
    return dio_document_end(document, succeeded);
}
