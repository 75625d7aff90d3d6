#include "edit/cut.h"

#include "edit/structure.h"

#include <glib/gi18n-lib.h>

#define LOOSE_ENDS "dio-loose-ends"

/* A field of an object that stays, which referred to one that was cut or was driven by it. */
typedef struct {
    char *cut, *kept; /* ids */
    const DioType *cut_type, *kept_type;
    DioPort source, target; /* without objects; a reference has no source field */
} LooseEnd;

static void clear_end(gpointer data)
{
    g_free(((LooseEnd *) data)->cut);
    g_free(((LooseEnd *) data)->kept);
}

static void note(GArray *ends, const DioClone *cut, DioPort source, DioPort target)
{
    if (!target.object->id || g_hash_table_contains(cut->copies, target.object))
        return;

    LooseEnd end = {g_strdup(source.object->id),
                    g_strdup(target.object->id),
                    source.object->type,
                    target.object->type,
                    source,
                    target};
    end.source.object = end.target.object = NULL;
    g_array_append_val(ends, end);
}

static GArray *list_ends(const GPtrArray *paths)
{
    GArray *ends = g_array_new(FALSE, FALSE, sizeof(LooseEnd));
    g_auto(DioClone) cut;

    g_array_set_clear_func(ends, clear_end);
    dio_clone_init(&cut);
    for (guint i = 0; i < paths->len; i++)
        dio_clone_add(&cut, dio_path_get_node(paths->pdata[i]));
    dio_clone_add_used(&cut, TRUE);
    for (guint i = 0; i < cut.originals->len; i++) {
        DioObject *object = cut.originals->pdata[i];

        for (const DioWire *wire = dio_object_get_wires_out(object); wire; wire = wire->next_out)
            note(ends, &cut, wire->source, wire->target);
        for (const DioLink *link = object->users; link; link = link->next_user) {
            const DioField *field = dio_link_get_field(link);

            if ((field->flags & (DIO_FIELD_WEAK | DIO_FIELD_MULTI | DIO_FIELD_HIDDEN)) ==
                DIO_FIELD_WEAK)
                note(ends, &cut, (DioPort){object}, (DioPort){link->owner, field});
        }
    }
    return ends;
}

gboolean dio_edit_cut(DioDocument *self, const GPtrArray *paths, GError **error)
{
    g_autoptr(GArray) ends = list_ends(paths);

    dio_document_begin(self, _("Cut"));
    if (!dio_document_end(self, dio_edit_delete_paths(self, paths, error)))
        return FALSE;
    g_object_set_data_full(G_OBJECT(self), LOOSE_ENDS, g_steal_pointer(&ends),
                           (GDestroyNotify) g_array_unref);
    return TRUE;
}

void dio_document_forget_cut(DioDocument *self)
{
    g_object_set_data(G_OBJECT(self), LOOSE_ENDS, NULL);
}

void dio_edit_mend_cut(DioDocument *self, const DioGraph *pasted, const DioClone *clone)
{
    g_autoptr(GArray) ends = g_object_steal_data(G_OBJECT(self), LOOSE_ENDS);

    for (guint i = 0; ends && i < ends->len; i++) {
        const LooseEnd *end = &g_array_index(ends, LooseEnd, i);
        const DioObject *original = dio_graph_find(pasted, end->cut);
        DioPort source = end->source, target = end->target;

        source.object = original ? dio_clone_get(clone, original) : NULL;
        target.object = dio_graph_find(dio_document_get_graph(self), end->kept);
        if (!source.object || source.object->type != end->cut_type || !target.object ||
            target.object->type != end->kept_type)
            continue;
        /* A field that is in use again, as after an undo, stays as it is. */
        if (!source.field && dio_object_get_links(target.object, target.field)->length == 0)
            dio_edit_link(self, target.object, target.field, 0, source.object, NULL);
        else if (source.field && !dio_wire_find(target) &&
                 dio_wire_may_connect(source, target, NULL))
            dio_edit_connect(self, source, target, NULL);
    }
}
