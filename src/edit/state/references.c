#include "edit/state/references.h"

#include "edit/state/named-slots.h"
#include "edit/state/state-edit.h"
#include "scene/explain/describe.h"
#include "scene/explain/leaf.h"
#include "scene/nodes/transform.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

static void begin_setting(DioDocument *self, const DioField *field)
{
    g_autofree char *label = g_strdup_printf(_("Set %s"), _(field->label));
    dio_document_begin(self, label);
}

static gboolean assign_one(DioDocument *self, gpointer owner, const DioField *field,
                           gpointer target, GError **error)
{
    const DioLinks *links = dio_object_get_links(owner, field);

    if (field->flags & DIO_FIELD_MULTI)
        return dio_edit_link(self, owner, field, DIO_APPEND, target, error) != NULL;
    if (dio_links_target(links, 0) == target)
        return TRUE;
    if (target)
        return dio_edit_link(self, owner, field, 0, target, error) != NULL;

    DioLink *link = dio_links_at(links, 0);
    return dio_edit_unlink(self, &link, 1, error);
}

gboolean dio_edit_assign(DioDocument *self, const GPtrArray *owners, const DioField *field,
                         gpointer target, GError **error)
{
    gboolean succeeded = TRUE;

    begin_setting(self, field);
    for (guint i = 0; succeeded && i < owners->len; i++)
        succeeded = assign_one(self, owners->pdata[i], field, target, error);
    return dio_document_end(self, succeeded);
}

/* Borrowed. */
static DioObject *create(DioDocument *self, const DioType *type)
{
    g_autoptr(DioObject) object = type == &dio_clip_plane_type
                                      ? dio_clip_plane_new_placed(dio_document_get_graph(self))
                                      : dio_object_new(type);
    dio_edit_adopt(self, object);
    return object;
}

gboolean dio_edit_assign_new(DioDocument *self, const GPtrArray *owners, const DioField *field,
                             const DioType *type, GError **error)
{
    gboolean succeeded = TRUE;

    begin_setting(self, field);
    /* An attribute in a state set does nothing without its modes. */
    if (field == dio_type_find_field(&dio_state_set_type, "attributes"))
        for (guint i = 0; succeeded && i < owners->len; i++)
            succeeded = dio_edit_add_attribute(self, owners->pdata[i], type, 0, error) != NULL;
    else
        succeeded = dio_edit_assign(self, owners, field, create(self, type), error);
    return dio_document_end(self, succeeded);
}

gboolean dio_edit_shift_link(DioDocument *self, DioLink *link, gboolean later, GError **error)
{
    const DioField *field = dio_link_get_field(link);
    const DioLinks *links = dio_object_get_links(link->owner, field);
    const guint index = dio_link_get_index(link);

    if (later ? index + 1 == links->length : index == 0)
        return TRUE;

    const guint first = later ? index : index - 1;
    const DioLink *a = dio_links_at(links, first), *b = dio_links_at(links, first + 1);
    g_autoptr(DioLink) earlier = dio_link_new_like(link->owner, field, b->target, b);
    g_autoptr(DioLink) after = dio_link_new_like(link->owner, field, a->target, a);

    begin_setting(self, field);
    return dio_document_end(self, dio_edit_splice(self, link->owner, field, first, 2,
                                                  (DioLink *[]){earlier, after}, 2, error));
}

gboolean dio_reference_takes_file(const DioField *field)
{
    return !(field->flags & DIO_FIELD_WEAK) && !(field->target->flags & DIO_TYPE_ABSTRACT) &&
           dio_type_find_field(field->target, "file");
}

gboolean dio_edit_assign_file(DioDocument *self, const GPtrArray *owners, const DioField *field,
                              const char *path, GError **error)
{
    begin_setting(self, field);

    DioObject *target = dio_edit_create(self, field->target);
    return dio_document_end(
        self, dio_edit_set_named(self, target, "file", &DIO_VALUE_FILE(path), error) &&
                  dio_edit_assign(self, owners, field, target, error));
}

gboolean dio_edit_retarget(DioDocument *self, DioLink *link, gpointer target, GError **error)
{
    if (link->target == target)
        return TRUE;

    g_autoptr(DioLink) fresh =
        dio_link_new_like(link->owner, dio_link_get_field(link), target, link);
    begin_setting(self, dio_link_get_field(link));
    return dio_document_end(self, dio_edit_splice(self, link->owner, dio_link_get_field(link),
                                                  dio_link_get_index(link), 0, &fresh, 1, error) &&
                                      dio_edit_unlink(self, &link, 1, error));
}

gboolean dio_edit_unshare_reference(DioDocument *self, const GPtrArray *owners,
                                    const DioField *field, GError **error)
{
    gboolean succeeded = TRUE;

    dio_document_begin(self, _("Make Unique"));
    for (guint i = 0; succeeded && i < owners->len; i++) {
        const DioLinks *links = dio_object_get_links(owners->pdata[i], field);
        if (links->length > 0 && dio_links_at(links, 0)->target->n_users > 1)
            succeeded = dio_edit_make_unique(self, dio_links_at(links, 0), error) != NULL;
    }
    return dio_document_end(self, succeeded);
}

char *dio_describe_choice(gconstpointer object)
{
    const DioObject *self = object;
    const DioObject *owner = self->n_users == 1 ? self->users->owner : NULL;

    if ((!self->name || !*self->name) && dio_object_is_a(owner, &dio_transform_type) &&
        owner->name && g_str_has_prefix(owner->name, _(self->type->label)) &&
        dio_node_get_only_leaf(DIO_NODE(owner)) == object)
        return g_strdup(dio_object_get_label(owner));
    return dio_describe_identity(object);
}
