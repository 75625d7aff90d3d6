#include "edit/animation/clips.h"

#include <glib/gi18n-lib.h>

/* The document keeps the sorted list, which panels ask for at every change. */
#define CACHE "dio-clips"
#define LAST_GROUP "dio-clip-group"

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

/* Keyframes that drive @node, in any clip or none; or NULL. */
static const DioKeyframes *find_track(const DioObject *node)
{
    for (const DioWire *wire = dio_object_get_wires_in(node); wire; wire = wire->next_in)
        if (wire->source.object->type == &dio_keyframes_type)
            return (const DioKeyframes *) wire->source.object;

    /* A model may have very many users, and is seldom keyed. */
    for (const DioLink *link = node->n_users <= 1 ? node->users : NULL; link;
         link = link->next_user)
        if (dio_link_is_dormant_wire(link) && link->owner->type == &dio_keyframes_type)
            return (const DioKeyframes *) link->owner;
    return NULL;
}

/* The same for its morph weights and other parts too. */
static const DioKeyframes *find_track_of_parts(const DioObject *node)
{
    const DioKeyframes *track = find_track(node);

    for (DioLinkIter i = {node};
         !track && !dio_object_is_a(node, &dio_group_type) && dio_link_iter_next(&i);)
        track = find_track(i.link->target);
    return track;
}

/* Whether the node @at, or a node above it, is keyed; @group is then that of the keys. */
static gboolean find_group(DioDocument *self, const DioPath *at, const char **group)
{
    for (const DioPath *path = at; path; path = path->parent) {
        const DioKeyframes *track = dio_document_owns(self, path->link->target)
                                        ? find_track_of_parts(path->link->target)
                                        : NULL;

        if (track) {
            *group = dio_keyframes_get_clip(track) ? dio_keyframes_get_clip(track)->group : NULL;
            return TRUE;
        }
    }
    return FALSE;
}

DioClip *dio_document_find_active_clip(DioDocument *self, const DioPath *at)
{
    const GPtrArray *clips = dio_document_get_clips(self);
    const char *group = g_object_get_data(G_OBJECT(self), LAST_GROUP);
    const gboolean is_keyed = find_group(self, at, &group);
    DioClip *clip = dio_clips_find_active(clips, group);

    for (guint i = 0; !clip && !is_keyed && i < clips->len; i++)
        clip = ((DioClip *) clips->pdata[i])->active ? clips->pdata[i] : NULL;
    return clip;
}

DioClip *dio_document_get_active_clip(DioDocument *self)
{
    return dio_document_find_active_clip(self, dio_document_get_primary(self));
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
    g_object_set_data_full(G_OBJECT(self), LAST_GROUP, g_strdup(clip->group), g_free);
    dio_document_begin(self, _("Switch Clip"));
    dio_clip_activate(clip, &edits, self);
    dio_document_commit(self);
}

static void join(DioDocument *self, DioKeyframes *track, DioClip *clip)
{
    dio_edit_link(self, track, dio_object_find_field(track, "clip"), 0, clip, NULL);
}

void dio_edit_join_active_clip(DioDocument *self, DioKeyframes *track, gconstpointer driven)
{
    g_autoptr(GPtrArray) paths =
        dio_path_find_all(dio_document_get_scene(self), driven, driven ? 1 : 0);
    const char *group = NULL;

    find_group(self, paths->len ? paths->pdata[0] : dio_document_get_primary(self), &group);
    DioClip *clip = dio_clips_find_active(dio_document_get_clips(self), group);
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

DioClip *dio_edit_gather_clip(DioDocument *self)
{
    g_autoptr(GPtrArray) tracks = list_loose_tracks(self);
    dio_document_begin(self, _("New Clip"));
    DioClip *clip = create_clip(self);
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

DioClip *dio_edit_add_clip(DioDocument *self, DioClip *model, gboolean copy)
{
    g_autoptr(GPtrArray) loose = list_loose_tracks(self);

    dio_document_begin(self, copy ? _("Duplicate Clip") : _("New Clip"));
    if (!model && loose->len > 0)
        model = dio_edit_gather_clip(self);
    DioClip *clip = create_clip(self);
    dio_edit_set_named(self, clip, "group", &DIO_VALUE_STRING(model ? model->group : NULL), NULL);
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

static gboolean share_group(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(((const DioClip *) a)->group, ((const DioClip *) b)->group) == 0;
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
    guint heir;
    if (ok && was_active &&
        g_ptr_array_find_with_equal_func((GPtrArray *) clips, clip, share_group, &heir))
        dio_edit_activate_clip(self, clips->pdata[heir]);
    ok = dio_document_end(self, ok);
    forget_clips(self);
    return ok;
}

GPtrArray *dio_document_list_keyed_clips(DioDocument *self)
{
    const GPtrArray *clips = dio_document_get_clips(self);
    GPtrArray *keyed = g_ptr_array_new();

    /* Only Keyframes refer to a clip. */
    for (guint i = 0; i < clips->len; i++)
        if (DIO_OBJECT(clips->pdata[i])->users)
            g_ptr_array_add(keyed, clips->pdata[i]);
    return keyed;
}

void dio_edit_delete_emptied_clips(DioDocument *self, const GPtrArray *keyed)
{
    g_autoptr(GPtrArray) left = dio_document_list_keyed_clips(self);

    for (guint i = 0; left->len < keyed->len && i < keyed->len; i++) {
        DioClip *clip = keyed->pdata[i];

        if (!clip->object.users &&
            !(clip->active && g_ptr_array_find_with_equal_func(left, clip, share_group, NULL)))
            dio_edit_delete_clip(self, clip, NULL);
    }
}

static gboolean are_namesakes(gconstpointer a, gconstpointer b)
{
    return share_group(a, b) && g_strcmp0(DIO_OBJECT(a)->name, DIO_OBJECT(b)->name) == 0;
}

/* Takes the clips that have a namesake among @own out of @members, and out of the document. */
static void join_namesakes(DioDocument *self, GPtrArray *members, const GPtrArray *own,
                           DioClip *active)
{
    g_autoptr(GPtrArray) unclaimed = g_ptr_array_new();

    /* The first switch takes the wires from the new Keyframes, and the second gives some back. */
    g_ptr_array_extend(unclaimed, (GPtrArray *) own, NULL, NULL);
    dio_edit_activate_clip(self, active);
    for (guint i = 0, index; i < members->len;) {
        if (!g_ptr_array_find_with_equal_func(unclaimed, members->pdata[i], are_namesakes,
                                              &index)) {
            i++;
            continue;
        }

        DioClip *clip = g_ptr_array_steal_index(members, i),
                *namesake = g_ptr_array_steal_index(unclaimed, index);
        g_autoptr(GPtrArray) tracks = dio_clip_get_tracks(clip);
        for (guint k = 0; k < tracks->len; k++)
            join(self, tracks->pdata[k], namesake);
        dio_edit_delete(self, clip, NULL);
    }
    dio_edit_activate_clip(self, active);
}

/* Gives @members a group that none of @others is in. */
static void set_apart(DioDocument *self, const GPtrArray *members, GPtrArray *others,
                      const char *name)
{
    DioClip probe = {.group = g_strdup(name)};

    for (guint number = 2; g_ptr_array_find_with_equal_func(others, &probe, share_group, NULL);
         number++) {
        g_free(probe.group);
        probe.group = g_strdup_printf("%s %u", name, number);
    }
    for (guint i = 0; i < members->len; i++)
        dio_edit_set_named(self, members->pdata[i], "group", &DIO_VALUE_STRING(probe.group), NULL);
    g_free(probe.group);
}

/* @members, of one group, go to the end of @own unless they are merged. */
static void merge_group(DioDocument *self, GPtrArray *members, GPtrArray *own, GPtrArray *taken,
                        const char *origin, gboolean rejoin)
{
    const DioClip *first = members->pdata[0];
    DioClip *active = dio_clips_find_active(own, first->group);
    gboolean known = FALSE;

    for (guint i = 0; rejoin && active && i < members->len; i++)
        known |= g_ptr_array_find_with_equal_func(own, members->pdata[i], are_namesakes, NULL);

    if (known)
        join_namesakes(self, members, own, active);
    else if (!rejoin || g_ptr_array_find_with_equal_func(own, first, share_group, NULL))
        set_apart(self, members, taken, first->group ? first->group : origin);

    for (guint i = 0; i < members->len; i++) {
        if (own->len > 0 && ((DioClip *) members->pdata[i])->order < get_next_order(own))
            dio_edit_set_named(self, members->pdata[i], "order",
                               &DIO_VALUE(INT, .integer = get_next_order(own)), NULL);
        g_ptr_array_add(own, members->pdata[i]);
    }
}

void dio_edit_merge_clips(DioDocument *self, const GPtrArray *arrived, const char *origin,
                          gboolean rejoin)
{
    if (arrived->len == 0)
        return;

    g_autoptr(GPtrArray) own = dio_clip_list(dio_document_get_graph(self)),
                         waiting = g_ptr_array_new();
    for (guint i = 0; i < arrived->len; i++) {
        g_ptr_array_remove(own, arrived->pdata[i]);
        g_ptr_array_add(waiting, arrived->pdata[i]);
    }

    dio_document_begin(self, _("Add"));
    while (waiting->len > 0) {
        g_autoptr(GPtrArray) members = g_ptr_array_new(), taken = g_ptr_array_copy(own, NULL, NULL);
        gconstpointer first = waiting->pdata[0];

        for (guint index; g_ptr_array_find_with_equal_func(waiting, first, share_group, &index);)
            g_ptr_array_add(members, g_ptr_array_steal_index(waiting, index));
        g_ptr_array_extend(taken, waiting, NULL, NULL);
        merge_group(self, members, own, taken, origin, rejoin);
    }
    forget_clips(self);
    dio_document_commit(self);
}
