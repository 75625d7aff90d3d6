#include "edit/animation/clips.h"

#include <glib/gi18n-lib.h>

/* Finding the clips visits every object, so the document keeps the list. */
#define CACHE "dio-clips"

static void forget_clips(DioDocument *self)
{
    g_object_set_data(G_OBJECT(self), CACHE, NULL);
}

static void on_changed(DioDocument *self, const DioChangeSet *set)
{
    for (guint i = 0; i < set->length; i++) {
        if (set->changes[i].object->type == &dio_clip_type) {
            forget_clips(self);
            return;
        }
    }
}

/* A rollback removes a new clip without a signal. */
static gboolean are_present(DioDocument *self, const GPtrArray *clips)
{
    for (guint i = 0; i < clips->len; i++)
        if (!dio_document_owns(self, clips->pdata[i]))
            return FALSE;
    return TRUE;
}

const GPtrArray *dio_document_get_clips(DioDocument *self)
{
    GPtrArray *clips = g_object_get_data(G_OBJECT(self), CACHE);
    if (clips && are_present(self, clips))
        return clips;

    clips = dio_clip_list(dio_document_get_graph(self));
    for (guint i = 0; i < clips->len; i++)
        dio_object_ref(clips->pdata[i]);
    g_ptr_array_set_free_func(clips, dio_object_unref);
    g_object_set_data_full(G_OBJECT(self), CACHE, clips, (GDestroyNotify) g_ptr_array_unref);

    if (!g_signal_handler_find(self, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, on_changed, NULL))
        g_signal_connect(self, "changed", G_CALLBACK(on_changed), NULL);
    return clips;
}

static DioClip *find_active(const GPtrArray *clips)
{
    for (guint i = 0; i < clips->len; i++)
        if (((DioClip *) clips->pdata[i])->active)
            return clips->pdata[i];
    return NULL;
}

DioClip *dio_document_get_active_clip(DioDocument *self)
{
    return find_active(dio_document_get_clips(self));
}

/* dio_clip_activate() asks only for edits that it has found to be allowed. */
static void connect_wire(gpointer self, DioPort source, DioPort target)
{
    dio_edit_connect(self, source, target, NULL);
}

static void disconnect_wire(gpointer self, DioPort target)
{
    dio_edit_disconnect(self, target);
}

static void relink(gpointer self, gpointer owner, const DioField *field, DioLink *const *links,
                   guint n_links)
{
    dio_edit_splice(self, owner, field, 0, dio_object_get_links(owner, field)->length, links,
                    n_links, NULL);
}

static void set_active(gpointer self, DioClip *clip, gboolean active)
{
    dio_edit_set_named(self, clip, "active", &DIO_VALUE(BOOL, .boolean = active), NULL);
}

void dio_edit_activate_clip(DioDocument *self, DioClip *clip)
{
    static const DioClipEdits edits = {connect_wire, disconnect_wire, relink, set_active};
    dio_document_begin(self, _("Switch Clip"));
    dio_clip_activate(clip, &edits, self);
    dio_document_commit(self);
}

static void join(DioDocument *self, DioKeyframes *track, DioClip *clip)
{
    dio_edit_link(self, track, dio_object_find_field(track, "clip"), 0, clip, NULL);
}

void dio_edit_join_active_clip(DioDocument *self, DioKeyframes *track)
{
    DioClip *clip = dio_document_get_active_clip(self);
    if (clip)
        join(self, track, clip);
}

/* The order of a clip that is listed after all of @clips. */
static gint32 get_next_order(const GPtrArray *clips)
{
    const gint32 last = clips->len ? ((DioClip *) clips->pdata[clips->len - 1])->order : -1;
    return last < G_MAXINT32 - 1 ? last + 1 : G_MAXINT32 - 1;
}

static DioClip *create_clip(DioDocument *self)
{
    const GPtrArray *clips = dio_document_get_clips(self);
    const gint32 order = get_next_order(clips);
    g_autofree char *name = g_strdup_printf(_("Clip %d"), MAX(order, (int) clips->len) + 1);
    DioClip *clip = dio_edit_create(self, &dio_clip_type);

    dio_edit_set_named(self, clip, "name", &DIO_VALUE_STRING(name), NULL);
    dio_edit_set_named(self, clip, "order", &DIO_VALUE(INT, .integer = order), NULL);
    forget_clips(self);
    return clip;
}

/* The caller owns the array. */
static GPtrArray *list_loose_tracks(DioDocument *self)
{
    GPtrArray *tracks = dio_graph_list(dio_document_get_graph(self), &dio_keyframes_type);
    for (guint i = tracks->len; i-- > 0;)
        if (dio_keyframes_get_clip(tracks->pdata[i]))
            g_ptr_array_remove_index_fast(tracks, i);
    return tracks;
}

DioClip *dio_edit_ensure_clip(DioDocument *self)
{
    DioClip *clip = dio_document_get_active_clip(self);
    if (clip)
        return clip;

    g_autoptr(GPtrArray) tracks = list_loose_tracks(self);
    dio_document_begin(self, _("New Clip"));
    clip = create_clip(self);
    for (guint i = 0; i < tracks->len; i++)
        join(self, tracks->pdata[i], clip);
    set_active(self, clip, TRUE);
    dio_document_commit(self);
    return clip;
}

/* @track's clip is not active, so all that it drives is in its targets. */
static void copy_track(DioDocument *self, DioKeyframes *track, DioClip *into)
{
    const DioField *field = dio_object_find_field(track, "targets");
    const DioLinks *targets = dio_object_get_links(track, field);
    g_autoptr(DioObject) copy = dio_object_copy_values(track);

    dio_edit_adopt(self, copy);
    join(self, (DioKeyframes *) copy, into);
    for (guint i = 0; i < targets->length; i++) {
        g_autoptr(DioLink) link =
            dio_link_new_like(copy, field, dio_links_target(targets, i), dio_links_at(targets, i));
        dio_edit_splice(self, copy, field, i, 0, &link, 1, NULL);
    }
    for (DioWire *wire = dio_object_get_wires_in(track); wire; wire = wire->next_in)
        connect_wire(self, wire->source,
                     (DioPort){copy, wire->target.field, wire->target.component});
}

DioClip *dio_edit_add_clip(DioDocument *self, gboolean copy)
{
    g_autoptr(GPtrArray) loose = list_loose_tracks(self);

    dio_document_begin(self, copy ? _("Duplicate Clip") : _("New Clip"));
    DioClip *model = loose->len ? dio_edit_ensure_clip(self) : dio_document_get_active_clip(self);
    DioClip *clip = create_clip(self);
    dio_edit_activate_clip(self, clip);

    if (copy && model) {
        g_autoptr(GPtrArray) tracks = dio_clip_get_tracks(model);
        for (guint i = 0; i < tracks->len; i++)
            copy_track(self, tracks->pdata[i], clip);
        dio_edit_activate_clip(self, clip);
    }
    dio_document_commit(self);
    return clip;
}

gboolean dio_edit_delete_clip(DioDocument *self, DioClip *clip, GError **error)
{
    g_autoptr(GPtrArray) tracks = dio_clip_get_tracks(clip);
    const gboolean was_active = clip->active;
    gboolean ok = TRUE;

    dio_document_begin(self, _("Delete Clip"));
    for (guint i = 0; i < tracks->len && ok; i++)
        ok = !dio_document_owns(self, tracks->pdata[i]) ||
             dio_edit_delete(self, tracks->pdata[i], error);
    ok = ok && dio_edit_delete(self, clip, error);

    const GPtrArray *clips = dio_document_get_clips(self);
    if (ok && was_active && clips->len > 0)
        dio_edit_activate_clip(self, clips->pdata[0]);
    ok = dio_document_end(self, ok);
    forget_clips(self);
    return ok;
}

static gboolean have_one_name(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(DIO_OBJECT(a)->name, DIO_OBJECT(b)->name) == 0;
}

void dio_edit_merge_clips(DioDocument *self, const GPtrArray *arrived)
{
    if (arrived->len == 0)
        return;

    g_autoptr(GPtrArray) own = dio_clip_list(dio_document_get_graph(self));
    for (guint i = 0; i < arrived->len; i++)
        g_ptr_array_remove(own, arrived->pdata[i]);
    forget_clips(self);

    DioClip *active = find_active(own);
    const DioClip *playing = find_active(arrived);
    gint32 order = get_next_order(own);
    if (!active)
        return;

    /* The first switch takes the wires from the new Keyframes, and the second gives some back. */
    dio_document_begin(self, _("Add"));
    dio_edit_activate_clip(self, active);
    for (guint i = 0, index; i < arrived->len; i++) {
        DioClip *clip = arrived->pdata[i];
        DioClip *namesake = g_ptr_array_find_with_equal_func(own, clip, have_one_name, &index)
                                ? g_ptr_array_steal_index(own, index)
                                : NULL;
        g_autoptr(GPtrArray) tracks = dio_clip_get_tracks(clip);

        for (guint k = 0; k < tracks->len; k++) {
            if (namesake)
                join(self, tracks->pdata[k], namesake);
            else if (clip == playing)
                copy_track(self, tracks->pdata[k], active);
        }
        if (namesake)
            dio_edit_delete(self, clip, NULL);
        else
            dio_edit_set_named(self, clip, "order", &DIO_VALUE(INT, .integer = order), NULL);
        order += !namesake && order < G_MAXINT32 - 1;
    }
    dio_edit_activate_clip(self, active);
    dio_document_commit(self);
}
