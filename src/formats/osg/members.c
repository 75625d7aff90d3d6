/* The objects within an object: children, drawables, attributes and the state set. */
#include "formats/osg/kept.h"
#include "formats/osg/rig/reading.h"
#include "scene/geometry/geometry.h"
#include "scene/nodes/shape.h"
#include "scene/opaque.h"

#include <glib/gi18n-lib.h>

gpointer dio_osg_create(DioOsgReader *self, const DioType *type)
{
    return dio_graph_create(dio_scene_get_graph(self->scene), type);
}

void dio_osg_replace(DioOsgReader *self, DioOsgFrame *frame, gpointer object)
{
    if (self->rigs)
        dio_osg_rigs_replace(self->rigs, frame->item.object, object);
    dio_object_unref(frame->item.object);
    frame->item.object = dio_object_ref(object);
}

gpointer dio_osg_retype(DioOsgReader *self, DioOsgFrame *frame, const DioType *type)
{
    DioGraph *graph = dio_scene_get_graph(self->scene);
    g_autoptr(DioObject) object = dio_osg_recast(frame->item.object, type);

    dio_graph_remove(graph, frame->item.object);
    dio_graph_add(graph, object, DIO_ID_SERIAL);
    dio_osg_replace(self, frame, object);
    return frame->item.object;
}

/* An unknown class takes its role from where it is first met. Elsewhere, another object stands in
 * for it, so that it is still written once. */
static void give_role(DioOsgReader *self, DioOsgItem *item, DioOsgRole role)
{
    const DioOsgClass *klass = dio_osg_class_for_role(role);
    DioObject *alias = dio_osg_create(self, klass->type);

    dio_object_set_named(alias, "foreign-class", &DIO_VALUE_STRING(DIO_OSG_ALIAS));
    dio_object_link(alias, "foreign-objects", item->object);
    dio_object_unref(item->object);
    *item = (DioOsgItem){klass, dio_object_ref(alias), NULL, item->height + 1};
}

static gboolean adopt(DioOsgReader *self, DioOsgFrame *frame, const DioOsgItem *item)
{
    const DioOsgClass *klass = frame->item.klass;
    const DioOsgRole role = item->klass->role;
    DioObject *object = frame->item.object;

    if (klass->adopt && klass->adopt(self, frame, item))
        return TRUE;

    if (role == DIO_ROLE_STATE_SET && klass->role != DIO_ROLE_PART) {
        const DioField *field = dio_object_find_field(object, "state");
        if (!field)
            return FALSE;
        self->has_strays |= !dio_object_is_default(object, field);
        dio_object_link(object, "state", item->object);
        return TRUE;
    }
    if ((role == DIO_ROLE_DRAWABLE || role == DIO_ROLE_NODE) &&
        (klass->holds == DIO_ROLE_NODE || klass->holds == role)) {
        g_ptr_array_add(self->members, dio_object_ref(item->object));
        return TRUE;
    }
    return FALSE;
}

/* FALSE, with the object in @item, if the frame has no place for it. */
static gboolean read_and_adopt(DioOsgReader *self, DioOsgFrame *frame, DioOsgItem *item,
                               const DioOsgFrame **open)
{
    const DioOsgClass *klass = frame->item.klass;
    const gboolean is_use = self->syntax == DIO_OSGT || dio_osg_lexer_is(&self->lexer, "Use");

    if (!dio_osg_read_item(self, klass->holds ? klass->holds : DIO_ROLE_OTHER,
                           klass->flags & DIO_CLASS_HAS_PARTS, item, open))
        return !open || !*open;

    if (is_use && klass->holds && item->klass == dio_osg_class_for_role(DIO_ROLE_OTHER))
        give_role(self, item, klass->holds);
    if (!adopt(self, frame, item))
        return FALSE;
    frame->item.height = MAX(frame->item.height, item->height + 1);
    return TRUE;
}

void dio_osg_read_member(DioOsgReader *self, DioOsgFrame *frame)
{
    const DioOsgMark mark = dio_osg_lexer_mark(&self->lexer);
    g_auto(DioOsgItem) item = {0};
    const DioOsgFrame *open = NULL;

    if (read_and_adopt(self, frame, &item, frame->item.klass->holds ? NULL : &open))
        return;

    if (item.klass && item.klass->role == DIO_ROLE_PART) {
        dio_osg_lexer_seek(&self->lexer, mark);
        dio_osg_keep_object(self, frame);
    } else {
        dio_osg_keep_item(self, frame, &item, open);
    }
    g_string_append_c(self->kept, '\n');
}

void dio_osg_read_members(DioOsgReader *self, DioOsgFrame *frame, const DioOsgRow *row)
{
    if (!dio_osg_enter(self))
        return;

    while (dio_osg_more(self)) {
        g_auto(DioOsgItem) item = {0};

        if (!dio_osg_at_object(self)) {
            dio_osg_lexer_skip(&self->lexer);
        } else if (!read_and_adopt(self, frame, &item, NULL)) {
            dio_osg_problem(self, _("the object that ends here does not belong in the %s of a %s"),
                            row->keys[self->syntax], frame->name);
            self->has_strays = TRUE;
        }
    }
}

guint dio_osg_count_members(const DioOsgReader *self, const DioOsgFrame *frame)
{
    return self->members->len - frame->first_member;
}

const DioLinks *dio_osg_link_members(DioOsgReader *self, DioOsgFrame *frame, const char *name)
{
    DioObject *owner = frame->item.object;
    const DioField *field = dio_object_find_field(owner, name);
    const DioLinks *links = dio_object_get_links(owner, field);
    const guint count = dio_osg_count_members(self, frame);
    DioLink *one, **added = count > 1 ? g_new(DioLink *, count) : &one;

    /* One splice, so that the list has no room to spare. */
    for (guint i = 0; i < count; i++)
        added[i] = dio_link_new(owner, field, self->members->pdata[frame->first_member + i]);
    dio_object_splice(owner, field, links->length, 0, added, count);
    for (guint i = 0; i < count; i++)
        dio_link_unref(added[i]);
    if (count > 1)
        g_free(added);
    g_ptr_array_set_size(self->members, (int) frame->first_member);
    return links;
}

void dio_osg_wrap_drawables(DioOsgReader *self, DioOsgFrame *frame)
{
    gboolean wrapped = FALSE;

    for (guint i = frame->first_member; i < self->members->len; i++) {
        DioObject *member = self->members->pdata[i];
        if (!dio_object_is_a(member, &dio_geometry_type))
            continue;

        DioShape *shape = dio_osg_create(self, dio_osg_shape_type_for(&self->members->pdata[i], 1));
        dio_object_link(shape, "geometry", member);
        dio_object_unref(member);
        self->members->pdata[i] = dio_object_ref(shape);
        wrapped = TRUE;
    }
    frame->item.height += wrapped;
}
