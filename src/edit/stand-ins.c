#include "edit/stand-ins.h"
#include "engines/clip.h"
#include "scene/rig/skin.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

#define PREFIX "diorama-stand-in:"

/* Ids alone cannot tell documents apart: every import numbers its objects the same way. */
static const char *get_mark(DioDocument *document)
{
    if (!g_object_get_data(G_OBJECT(document), PREFIX)) {
        g_autofree char *token = g_uuid_string_random();
        g_object_set_data_full(G_OBJECT(document), PREFIX, g_strconcat(PREFIX, token, NULL),
                               g_free);
    }
    return g_object_get_data(G_OBJECT(document), PREFIX);
}

void dio_stand_in_mark(DioObject *copy, DioDocument *document, const DioObject *original)
{
    const char *mark = dio_document_owns(document, original) ? get_mark(document) : PREFIX;

    dio_object_set_named(copy, "name", &DIO_VALUE_STRING(mark));
}

gboolean dio_object_is_stand_in(const DioObject *self)
{
    if (!self->name || !g_str_has_prefix(self->name, PREFIX) || self->type == &dio_clip_type)
        return FALSE;
    for (const DioLink *link = self->users; link; link = link->next_user)
        if (dio_link_is_owning(link) && g_strcmp0(link->owner->name, self->name) != 0)
            return FALSE;
    return TRUE;
}

static DioObject *find_original(const DioObject *self, DioDocument *document)
{
    DioObject *original = g_str_equal(self->name, get_mark(document))
                              ? dio_graph_find(dio_document_get_graph(document), self->id)
                              : NULL;

    if (!original || original->type != self->type)
        return NULL;
    for (const DioWire *wire = dio_object_get_wires_out(self); wire; wire = wire->next_out)
        if (dio_object_get_kind(original, wire->source.field) !=
            dio_object_get_kind(self, wire->source.field))
            return NULL;
    return original;
}

static const DioLink *find_follower(const DioObject *self)
{
    for (const DioLink *link = self->users; link; link = link->next_user)
        if ((dio_link_get_field(link)->flags & DIO_FIELD_WEAK) &&
            !(dio_link_get_field(link)->flags & DIO_FIELD_TRANSIENT) &&
            !dio_link_is_dormant_wire(link))
            return link;
    return NULL;
}

void dio_stand_in_resolve(DioObject *self, DioDocument *document, DioClone *clone)
{
    DioObject *original = find_original(self, document);

    if (original)
        dio_clone_substitute(clone, self, original);
    if (g_str_equal(self->name, get_mark(document)))
        return;
    for (const DioLink *link; (link = find_follower(self));)
        dio_object_splice(link->owner, dio_link_get_field(link), 0,
                          dio_object_get_links(link->owner, dio_link_get_field(link))->length, NULL,
                          0);
}

const char *dio_stand_ins_describe_loss(DioScene *scene, DioDocument *document)
{
    g_autoptr(GPtrArray) objects = dio_graph_list(dio_scene_get_graph(scene), &dio_object_type);
    const char *loss = NULL;

    for (guint i = 0; i < objects->len; i++) {
        const DioObject *object = objects->pdata[i];

        if (!dio_object_is_stand_in(object) || find_original(object, document))
            continue;
        if (find_follower(object) &&
            dio_object_is_a(find_follower(object)->owner, &dio_texture_type))
            return _("Pasted without the camera that it shows, which is not in this project");
        if (find_follower(object) && dio_object_is_a(find_follower(object)->owner, &dio_skin_type))
            return _("Pasted in its rest shape: its joints are not in this project");
        if (find_follower(object))
            return _("Pasted without the path, surface or source that it follows, which is not in "
                     "this project");
        loss = _("Pasted without its connections from objects that are not in this project");
    }
    return loss;
}
