/* Where in the written text the rest of each object belongs. */
#include "formats/gltf/write/restorer.h"

static void clear_note(gpointer data)
{
    g_clear_pointer(&((DioGltfNote *) data)->rest, g_variant_unref);
}

static GHashTable *new_table(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

DioGltfRestoring *dio_gltf_restoring_new(void)
{
    DioGltfRestoring *self = g_new(DioGltfRestoring, 1);

    *self = (DioGltfRestoring){
        .notes = g_array_new(FALSE, FALSE, sizeof(DioGltfNote)),
        .roots = g_ptr_array_new(),
        .models = g_ptr_array_new(),
        .seen = g_hash_table_new(NULL, NULL),
        .numbered = new_table((GDestroyNotify) g_array_unref),
        .offsets = new_table(NULL),
        .refused = new_table(NULL),
        .renumbered = g_hash_table_new(NULL, NULL),
        .required = new_table(NULL),
        .led = new_table((GDestroyNotify) g_variant_unref),
    };
    g_array_set_clear_func(self->notes, clear_note);
    return self;
}

void dio_gltf_restoring_free(DioGltfRestoring *self)
{
    GHashTable *tables[] = {self->seen,       self->numbered, self->offsets, self->refused,
                            self->renumbered, self->required, self->led,     self->clips};

    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        g_clear_pointer(&tables[i], g_hash_table_unref);
    g_array_unref(self->notes);
    g_ptr_array_unref(self->roots);
    g_ptr_array_unref(self->models);
    g_free(self);
}

static void add_note(DioGltfWriter *self, DioGltfNote note)
{
    note.rest = dio_gltf_get_kept(note.object, "json", DIO_TREE_PROPERTIES);
    dio_gltf_add_model(self, note.object);
    if (note.rest || note.list == DIO_GLTF_ANIMATIONS)
        g_array_append_val(self->restoring->notes, note);
}

void dio_gltf_note_near(DioGltfWriter *self, DioGltfList list, gconstpointer object, guint node,
                        gsize count)
{
    const guint index = self->counts[list] - 1;

    if (!dio_gltf_has_kept(object))
        return;
    if (dio_gltf_was(object, dio_gltf_list_name(list))) {
        dio_gltf_register(self, object, list == DIO_GLTF_NODES ? node : index);
        add_note(self, (DioGltfNote){list, dio_gltf_get_start(self, list, index), object, NULL,
                                     dio_gltf_get_members(list), node, count});
    }
}

void dio_gltf_note_primitive(DioGltfWriter *self, gsize start, const DioBakedPiece *piece)
{
    if (dio_gltf_was(piece->geometry, "primitives"))
        add_note(self, (DioGltfNote){DIO_GLTF_MESHES, start, DIO_OBJECT(piece->geometry), NULL,
                                     dio_gltf_primitive_members, 0, piece->n_vertices});
}

static void restore_note(DioGltfWriter *self, DioGltfNote note)
{
    const GString *list = self->lists[note.list];
    DioJsonScanner scanner;
    DioJsonMember object;

    dio_json_scan_start(&scanner, list->str + note.start, list->len - note.start, "", NULL);
    dio_json_skip_value(&scanner, &object);

    /* The list may grow meanwhile. */
    g_autofree char *text = g_strndup(object.value, object.value_length);
    object.value = text;
    dio_gltf_merge(self, &note, &object);
    if (note.list == DIO_GLTF_ANIMATIONS)
        dio_gltf_restore_channels(self, &note, &object);
}

gboolean dio_gltf_restore(DioGltfWriter *self, GError **error)
{
    const GArray *notes = self->restoring->notes;

    dio_gltf_restore_files(self);
    for (guint i = 0; i < notes->len; i++) {
        if (!dio_output_goes_on(self->output, error))
            return FALSE;
        restore_note(self, g_array_index(notes, DioGltfNote, i));
    }
    dio_gltf_restore_assets(self);
    dio_gltf_lose_clips(self);
    return TRUE;
}
