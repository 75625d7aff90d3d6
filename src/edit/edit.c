#include "edit/edit.h"
#include "edit/clone.h"
#include "edit/each.h"
#include "edit/journal.h"

#include <glib/gi18n-lib.h>

gboolean dio_edit_check_owned(DioDocument *self, gconstpointer object, GError **error)
{
    if (dio_document_owns(self, object))
        return TRUE;
    if (!DIO_OBJECT(object)->graph)
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” is no longer in the project"),
                        dio_object_get_label(object));
    return dio_fail(
        error, DIO_ERROR_REFUSED,
        _("“%s” belongs to a proxy’s file. Open that file, or embed the proxy, to edit it."),
        dio_object_get_label(object));
}

static void begin_changing(DioDocument *self, const DioField *field)
{
    g_autofree char *label =
        dio_document_in_transaction(self) ? NULL : g_strdup_printf(_("Change %s"), _(field->label));
    dio_document_begin(self, label);
}

/* Converting loses detail, so the variants and their wires are set aside while the type changes:
 * each entry of the journal is then exact in both directions. */
static void retype(DioDocument *self, DioObject *object, const DioField *field,
                   const DioValue *value)
{
    g_autoptr(GArray) wires = dio_object_list_wires(object);
    for (guint i = 0; i < wires->len; i++)
        dio_journal_wire(self, (DioPort){0}, g_array_index(wires, DioWire, i).target);

    g_autoptr(DioObject) converted = dio_object_copy_values(object);
    dio_object_set(converted, field, value);
    for (int after = FALSE; after <= TRUE; after++) {
        if (after)
            dio_journal_set(self, object, field, value);
        for (guint i = 0; i < object->type->info->n_fields; i++) {
            const DioField *variant = object->type->info->fields[i];
            if (variant->kind != DIO_KIND_VARIANT || !dio_field_is_authored(variant))
                continue;
            DioValue wanted;
            if (after)
                dio_object_peek_authored(converted, variant, &wanted);
            else
                dio_object_peek_default(object, variant, &wanted);
            dio_journal_set(self, object, variant, &wanted);
        }
    }

    for (guint i = 0; i < wires->len; i++) {
        const DioWire *wire = &g_array_index(wires, DioWire, i);
        if (dio_wire_fits(wire->source, wire->target, NULL))
            dio_journal_wire(self, wire->source, wire->target);
    }
}

gboolean dio_edit_set(DioDocument *self, gpointer object, const DioField *field,
                      const DioValue *value, GError **error)
{
    if (!dio_edit_check_owned(self, object, error))
        return FALSE;
    if (!dio_object_accepts(object, field, value, error)) {
        g_prefix_error(error, "%s: ", _(field->label));
        return FALSE;
    }
    DioValue present;
    dio_object_peek_authored(object, field, &present);
    if (dio_value_equal(&present, value))
        return TRUE;
    begin_changing(self, field);
    if (field->flags & DIO_FIELD_PLACES)
        dio_edit_keep_each_in_step(self, object, &present, value);
    if (field->flags & DIO_FIELD_RETYPES)
        retype(self, object, field, value);
    else
        dio_journal_set(self, object, field, value);
    return dio_document_end(self, TRUE);
}

gboolean dio_edit_set_named(DioDocument *self, gpointer object, const char *name,
                            const DioValue *value, GError **error)
{
    const DioField *field = dio_object_find_field(object, name);
    g_return_val_if_fail(field != NULL, FALSE);
    g_auto(DioValue) converted = {0};
    const gboolean converts =
        dio_value_convert(value, dio_object_get_kind(object, field), &converted);
    return dio_edit_set(self, object, field, converts ? &converted : value, error);
}

gboolean dio_edit_set_matrix(DioDocument *self, DioTransform *transform, const DioMat4 *matrix,
                             GError **error)
{
    DioPose before, pose;
    dio_transform_get_pose(transform, &before);
    pose = before;
    dio_pose_fit(&pose, matrix);
    const struct {
        const char *name;
        DioValue old, value;
    } parts[] = {
        {"translation", DIO_VALUE(VEC3, .vec3 = before.translation),
         DIO_VALUE(VEC3, .vec3 = pose.translation)},
        {"rotation", DIO_VALUE(ROTATION, .rotation = before.rotation),
         DIO_VALUE(ROTATION, .rotation = pose.rotation)},
        {"scale", DIO_VALUE(VEC3, .vec3 = before.scale), DIO_VALUE(VEC3, .vec3 = pose.scale)},
        {"matrix", DIO_VALUE(MATRIX, .matrix = before.residual),
         DIO_VALUE(MATRIX, .matrix = pose.residual)},
    };
    gboolean succeeded = TRUE;
    dio_document_begin(self, _("Move"));
    /* A driven value that stays must not replace the authored one. */
    for (guint i = 0; succeeded && i < G_N_ELEMENTS(parts); i++)
        if (!dio_value_equal(&parts[i].old, &parts[i].value))
            succeeded = dio_edit_set_named(self, transform, parts[i].name, &parts[i].value, error);
    return dio_document_end(self, succeeded);
}

static void adopt(DioDocument *self, DioObject *object)
{
    if (object->graph)
        return;
    dio_journal_toggle(self, object);
    for (DioLinkIter i = {object}; dio_link_iter_next(&i);)
        adopt(self, i.link->target);
}

void dio_edit_adopt(DioDocument *self, gpointer object)
{
    dio_document_begin(self, _("Add"));
    adopt(self, object);
    dio_document_commit(self);
}

gpointer dio_edit_create(DioDocument *self, const DioType *type)
{
    g_autoptr(DioObject) object = dio_object_new(type);
    dio_edit_adopt(self, object);
    return object;
}

static gboolean is_needed(const DioObject *object)
{
    for (const DioLink *link = object->users; link; link = link->next_user)
        if (dio_link_is_owning(link))
            return TRUE;
    if (!object->type->info->lazy)
        return FALSE;
    for (DioLinkIter i = {object}; dio_link_iter_next(&i);)
        if (dio_link_is_dormant_wire(i.link))
            return TRUE;
    return dio_object_get_wires_out(object) != NULL;
}

static void cut_users(DioDocument *self, const DioObject *object)
{
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    for (DioLink *link = object->users; link; link = link->next_user)
        if (!(dio_link_get_field(link)->flags & DIO_FIELD_TRANSIENT))
            g_ptr_array_add(links, link);
    if (links->len > 0)
        dio_journal_cut(self, (DioLink **) links->pdata, links->len);
}

/* Adds to @loose what may have lost its last use. */
static void remove_object(DioDocument *self, DioObject *object, GPtrArray *loose,
                          gboolean with_engines)
{
    for (const DioLink *link = object->users; with_engines && link; link = link->next_user)
        if (dio_link_is_dormant_wire(link))
            g_ptr_array_add(loose, link->owner);
    cut_users(self, object);
    while (dio_object_get_wires_in(object)) {
        const DioWire *wire = dio_object_get_wires_in(object);
        if (with_engines && wire->source.object->type->info->lazy)
            g_ptr_array_add(loose, wire->source.object);
        dio_journal_wire(self, (DioPort){0}, wire->target);
    }
    while (dio_object_get_wires_out(object))
        dio_journal_wire(self, (DioPort){0}, dio_object_get_wires_out(object)->target);
    dio_journal_toggle(self, object);
    for (DioLinkIter i = {object}; dio_link_iter_next(&i);)
        if (dio_link_is_owning(i.link))
            g_ptr_array_add(loose, i.link->target);
}

/* The journal keeps every object in @loose alive. */
static void sweep(DioDocument *self, GPtrArray *loose)
{
    for (guint i = 0; i < loose->len; i++) {
        DioObject *object = loose->pdata[i];
        if (object->graph && !is_needed(object))
            remove_object(self, object, loose, TRUE);
    }
}

void dio_edit_sweep(DioDocument *self, gpointer object)
{
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    g_ptr_array_add(loose, object);
    dio_document_begin(self, _("Delete"));
    sweep(self, loose);
    dio_document_commit(self);
}

static gboolean check_not_vital(DioDocument *self, const DioObject *object, GError **error)
{
    const DioScene *scene = dio_document_get_scene(self);
    if (object == (gconstpointer) dio_scene_get_root(scene) ||
        object == (gconstpointer) dio_scene_get_context(scene) || !object->id)
        return dio_fail(error, DIO_ERROR_REFUSED, _("A project cannot do without “%s”"),
                        dio_object_get_label(object));
    return TRUE;
}

gboolean dio_edit_delete(DioDocument *self, gpointer object, GError **error)
{
    if (!dio_edit_check_owned(self, object, error) || !check_not_vital(self, object, error))
        return FALSE;
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    dio_document_begin(self, _("Delete"));
    /* Taking one engine out of a chain leaves the rest to be wired again. */
    remove_object(self, object, loose, !DIO_OBJECT(object)->type->info->lazy);
    sweep(self, loose);
    return dio_document_end(self, TRUE);
}

gboolean dio_edit_splice(DioDocument *self, gpointer owner, const DioField *field, guint index,
                         guint n_removed, DioLink *const *added, guint n_added, GError **error)
{
    if (!dio_edit_check_owned(self, owner, error))
        return FALSE;
    for (guint i = 0; i < n_added; i++) {
        const gboolean stays = added[i]->owner == owner,
                       repeats = i > 0 && added[i]->target == added[i - 1]->target;
        if (!stays && !repeats &&
            !(dio_edit_check_owned(self, added[i]->target, error) &&
              dio_object_may_link(owner, field, added[i]->target, error)))
            return FALSE;
    }
    begin_changing(self, field);
    dio_journal_splice(self, owner, field, index, n_removed, added, n_added);
    return dio_document_end(self, TRUE);
}

DioLink *dio_edit_replace(DioDocument *self, DioLink *link, gpointer target, GError **error)
{
    if (link->target == target)
        return link;
    DioObject *old = link->target;
    const gboolean owned = dio_link_is_owning(link);
    g_autoptr(DioLink) added =
        dio_link_new_like(link->owner, dio_link_get_field(link), target, link);
    begin_changing(self, dio_link_get_field(link));
    const gboolean succeeded = dio_edit_splice(self, link->owner, dio_link_get_field(link),
                                               dio_link_get_index(link), 1, &added, 1, error);
    if (succeeded && owned)
        dio_edit_sweep(self, old);
    return dio_document_end(self, succeeded) ? added : NULL;
}

DioLink *dio_edit_link(DioDocument *self, gpointer owner, const DioField *field, guint index,
                       gpointer target, GError **error)
{
    const DioLinks *links = dio_object_get_links(owner, field);
    if (!(field->flags & DIO_FIELD_MULTI) && links->length > 0)
        return dio_edit_replace(self, dio_links_at(links, 0), target, error);
    g_autoptr(DioLink) link = dio_link_new(owner, field, target);
    return dio_edit_splice(self, owner, field, MIN(index, links->length), 0, &link, 1, error)
               ? link
               : NULL;
}

gboolean dio_edit_unlink(DioDocument *self, DioLink *const *links, guint n_links, GError **error)
{
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    for (guint i = 0; i < n_links; i++) {
        if (!links[i]->owner)
            continue;
        if (!dio_edit_check_owned(self, links[i]->target, error) ||
            !dio_edit_check_owned(self, links[i]->owner, error) ||
            (dio_link_is_owning(links[i]) && !check_not_vital(self, links[i]->target, error)))
            return FALSE;
        if (dio_link_is_owning(links[i]))
            g_ptr_array_add(loose, links[i]->target);
    }
    dio_document_begin(self, _("Remove"));
    dio_journal_cut(self, links, n_links);
    sweep(self, loose);
    return dio_document_end(self, TRUE);
}

DioLink *dio_edit_make_unique(DioDocument *self, DioLink *link, GError **error)
{
    if (!dio_edit_check_owned(self, link->target, error))
        return NULL;
    g_auto(DioClone) clone;
    dio_clone_init(&clone);
    dio_clone_add(&clone, link->target);
    dio_clone_add_used(&clone, FALSE);
    dio_document_begin(self, _("Make Unique"));
    dio_clone_into_document(&clone, self);
    DioLink *added = dio_edit_replace(self, link, dio_clone_get(&clone, link->target), error);
    return dio_document_end(self, added != NULL) ? added : NULL;
}

gboolean dio_edit_connect(DioDocument *self, DioPort source, DioPort target, GError **error)
{
    if (!dio_edit_check_owned(self, source.object, error) ||
        !dio_edit_check_owned(self, target.object, error) ||
        !dio_wire_may_connect(source, target, error))
        return FALSE;
    dio_document_begin(self, _("Connect"));
    dio_journal_wire(self, source, target);
    return dio_document_end(self, TRUE);
}

void dio_edit_disconnect(DioDocument *self, DioPort target)
{
    if (!dio_document_owns(self, target.object))
        return;
    dio_document_begin(self, _("Disconnect"));
    dio_journal_wire(self, (DioPort){0}, target);
    dio_document_commit(self);
}
