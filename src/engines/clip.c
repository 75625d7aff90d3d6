#include "engines/clip.h"

#include "core/error.h"

#include <glib/gi18n-lib.h>

static int compare_clips(gconstpointer a, gconstpointer b)
{
    const DioClip *first = *(DioClip *const *) a, *second = *(DioClip *const *) b;
    return (first->order > second->order) - (first->order < second->order);
}

GPtrArray *dio_clip_list(const DioGraph *graph)
{
    GPtrArray *clips = dio_graph_list(graph, &dio_clip_type);
    g_ptr_array_sort(clips, compare_clips);
    return clips;
}

DioClip *dio_clips_find_active(const GPtrArray *clips, const char *group)
{
    for (guint i = 0; i < clips->len; i++) {
        DioClip *clip = clips->pdata[i];
        if (clip->active && g_strcmp0(clip->group, group) == 0)
            return clip;
    }
    return NULL;
}

GPtrArray *dio_clips_steal_active(GPtrArray *clips)
{
    GPtrArray *active = g_ptr_array_new();
    for (guint i = 0; i < clips->len;) {
        if (((DioClip *) clips->pdata[i])->active)
            g_ptr_array_add(active, g_ptr_array_steal_index(clips, i));
        else
            i++;
    }
    return active;
}

char *dio_clips_join_names(const GPtrArray *clips)
{
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < clips->len; i++)
        if (DIO_OBJECT(clips->pdata[i])->name)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   dio_object_get_label(clips->pdata[i]));
    return g_string_free(names, names->len == 0);
}

GPtrArray *dio_clip_get_tracks(const DioClip *self)
{
    const DioField *field = dio_type_find_field(&dio_keyframes_type, "clip");
    GPtrArray *tracks = g_ptr_array_new();
    for (const DioLink *link = self->object.users; link; link = link->next_user)
        if (dio_link_get_field(link) == field)
            g_ptr_array_add(tracks, link->owner);
    g_ptr_array_sort(tracks, dio_object_compare_ids);
    return tracks;
}

DioClip *dio_keyframes_get_clip(const DioKeyframes *self)
{
    return dio_links_target(dio_object_get_links(self, dio_object_find_field(self, "clip")), 0);
}

static void name_target(DioLink *link, DioPort target)
{
    const char *component =
        target.component == DIO_WHOLE
            ? NULL
            : dio_kind_component_name(dio_object_get_kind(target.object, target.field),
                                      target.component);
    g_autofree char *name = g_strjoin(".", target.field->name, component, NULL);
    dio_object_set_named(link->use, "field", &DIO_VALUE_STRING(name));
}

void dio_clip_add_track(DioClip *self, DioKeyframes *track, DioPort target)
{
    if (dio_keyframes_get_clip(track) != self)
        dio_object_link(track, "clip", self);
    name_target(dio_object_link(track, "targets", target.object), target);
}

static void connect_directly(gpointer data, DioPort source, DioPort target)
{
    dio_wire_connect(source, target);
}

static void disconnect_directly(gpointer data, DioPort target)
{
    dio_wire_disconnect(dio_wire_find(target));
}

static void relink_directly(gpointer data, gpointer owner, const DioField *field,
                            DioLink *const *links, guint n_links)
{
    dio_object_splice(owner, field, 0, dio_object_get_links(owner, field)->length, links, n_links);
}

static void set_active_directly(gpointer data, DioClip *clip, gboolean active)
{
    dio_object_set_named(clip, "active", &DIO_VALUE(BOOL, .boolean = active));
}

/* Wires the targets that are free, or remembers and breaks every wire. */
static void switch_track(DioKeyframes *track, gboolean on, const DioClipEdits *edits, gpointer data)
{
    const DioField *field = dio_object_find_field(track, "targets");
    const DioLinks *targets = dio_object_get_links(track, field);
    const DioPort source = dio_port(track, "value");
    g_autoptr(GPtrArray) waiting = g_ptr_array_new_with_free_func((GDestroyNotify) dio_link_unref);

    for (guint i = 0; i < targets->length; i++) {
        const DioLink *link = dio_links_at(targets, i);
        g_autofree char *id =
            g_strconcat(link->target->id, ".", ((DioClipTarget *) link->use)->field, NULL);
        DioPort target;

        if (on && dio_port_parse(track->object.graph, id, &target, NULL) &&
            !dio_wire_find(target) && dio_wire_may_connect(source, target, NULL))
            edits->connect(data, source, target);
        else
            g_ptr_array_add(waiting, dio_link_new_like(track, field, link->target, link));
    }

    for (DioWire *wire = dio_object_get_wires_out(track), *next; wire && !on; wire = next) {
        next = wire->next_out;
        if (dio_port_equal(wire->source, source)) {
            DioLink *link = dio_link_new(track, field, wire->target.object);
            name_target(link, wire->target);
            g_ptr_array_add(waiting, link);
            edits->disconnect(data, wire->target);
        }
    }

    if (waiting->len != targets->length)
        edits->relink(data, track, field, (DioLink *const *) waiting->pdata, waiting->len);
}

static void switch_clip(DioClip *self, gboolean on, const DioClipEdits *edits, gpointer data)
{
    g_autoptr(GPtrArray) tracks = dio_clip_get_tracks(self);
    for (guint i = 0; i < tracks->len; i++)
        switch_track(tracks->pdata[i], on, edits, data);
    edits->set_active(data, self, on);
}

static const DioClipEdits direct = {connect_directly, disconnect_directly, relink_directly,
                                    set_active_directly};

void dio_clip_switch(DioClip *self, gboolean on)
{
    switch_clip(self, on, &direct, NULL);
}

void dio_clip_activate(DioClip *self, const DioClipEdits *edits, gpointer data)
{
    g_autoptr(GPtrArray) clips = dio_clip_list(self->object.graph);

    edits = edits ? edits : &direct;
    for (guint i = 0; i < clips->len; i++) {
        DioClip *other = clips->pdata[i];
        if (other != self && other->active && g_strcmp0(other->group, self->group) == 0)
            switch_clip(other, FALSE, edits, data);
    }
    switch_clip(self, TRUE, edits, data);
}

gboolean dio_clip_select(DioGraph *graph, const char *name_or_place, GError **error)
{
    g_autoptr(GPtrArray) clips = dio_clip_list(graph);
    guint64 place = 0;

    while (place < clips->len && g_strcmp0(DIO_OBJECT(clips->pdata[place])->name, name_or_place))
        place++;
    if (place == clips->len)
        g_ascii_string_to_unsigned(name_or_place, 10, 0, G_MAXUINT, &place, NULL);
    if (place < clips->len) {
        dio_clip_activate(clips->pdata[place], NULL, NULL);
        return TRUE;
    }

    /* Animation that is in no clip counts as the first. */
    if (clips->len == 0 && g_str_equal(name_or_place, "0"))
        return TRUE;
    return dio_fail(error, DIO_ERROR_NOT_FOUND,
                    g_dngettext(GETTEXT_PACKAGE, "There is no clip “%s”: the scene has %u clip",
                                "There is no clip “%s”: the scene has %u clips", clips->len),
                    name_or_place, clips->len);
}

static const DioField clip_fields[] = {
    {DIO_FIELD("active", BOOL, DioClip, active), .label = N_("Active"),
     .tooltip = N_("Whether its Keyframes are the ones that play"),
     .flags = DIO_FIELD_FIXED | DIO_FIELD_HIDDEN},
    {DIO_FIELD("order", INT, DioClip, order), .label = N_("Order"),
     .tooltip = N_("Clips with lower numbers are listed first"), .flags = DIO_FIELD_FIXED},
    {DIO_FIELD("group", STRING, DioClip, group), .label = N_("Clip Group"),
     .tooltip = N_("One clip of each group plays; an embedded model’s clips are a group"),
     .flags = DIO_FIELD_FIXED | DIO_FIELD_HIDDEN},
    {0},
};

const DioType dio_clip_type = {
    DIO_TYPE("Clip", DioClip, &dio_object_type),
    .label = N_("Clip"),
    .description = N_("A named set of Keyframes; one clip plays at a time"),
    .icon = "dio-clip-symbolic",
    .flags = DIO_TYPE_INTERNAL | DIO_TYPE_INDEXED,
    .fields = clip_fields,
};

static const DioField target_fields[] = {
    {DIO_FIELD("field", STRING, DioClipTarget, field), .label = N_("Field"),
     .tooltip = N_("The field or component to drive"), .flags = DIO_FIELD_FIXED},
    {0},
};

const DioType dio_clip_target_type = {
    DIO_TYPE("ClipTarget", DioClipTarget, &dio_use_type),
    .label = N_("Clip Target"),
    .description = N_("A field that Keyframes drive while their clip is active"),
    .icon = "dio-clip-symbolic",
    .flags = DIO_TYPE_INTERNAL,
    .fields = target_fields,
};
