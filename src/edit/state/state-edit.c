#include "edit/state/state-edit.h"

#include "core/error.h"
#include "edit/state/named-slots.h"
#include "edit/state/references.h"
#include "edit/state/value-edit.h"
#include "scene/explain/describe.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioEntry entry;
    DioStateFlags flag;
    gboolean raised;
    guint unit;
    gboolean makes_set;
    const DioType *type;    /* of a new attribute */
    const DioObject *model; /* whose values it starts with; or NULL */
} Request;

typedef gboolean (*SetEdit)(DioDocument *self, DioStateSet *set, const Request *request,
                            GError **error);

const DioField *dio_holder_get_state_field(gconstpointer holder)
{
    return dio_object_find_field(holder, "state");
}

DioStateSet *dio_edit_ensure_state(DioDocument *self, gpointer holder, GError **error)
{
    DioStateSet *set = dio_object_get_state_set(holder);

    if (set)
        return set;
    dio_document_begin(self, _("Add State Set"));
    set = dio_edit_create(self, &dio_state_set_type);
    const DioLink *link =
        dio_edit_link(self, holder, dio_holder_get_state_field(holder), 0, set, error);
    return dio_document_end(self, link != NULL) ? set : NULL;
}

static gboolean set_mode(DioDocument *self, DioStateSet *set, DioMode mode, guint8 entry,
                         GError **error)
{
    DioValue modes = {.kind = DIO_KIND_TABLE};

    memcpy(modes.table, set->modes, DIO_TABLE_SIZE);
    modes.table[mode] = entry;
    return dio_edit_set_named(self, set, "modes", &modes, error);
}

static gboolean set_bool(DioDocument *self, gpointer object, const char *name, gboolean value,
                         GError **error)
{
    return dio_edit_set_named(self, object, name, &DIO_VALUE(BOOL, .boolean = value), error);
}

static gboolean set_bin(DioDocument *self, DioStateSet *set, DioBin bin, int number, GError **error)
{
    return dio_edit_set_named(self, set, "bin", &DIO_VALUE(ENUM, .integer = bin), error) &&
           dio_edit_set_named(self, set, "bin-number", &DIO_VALUE(INT, .integer = number), error);
}

static DioAttributeUse *use_of(const DioLink *link)
{
    return (DioAttributeUse *) link->use;
}

static guint modes_of(const DioLink *link, DioMode *first)
{
    return dio_attribute_get_modes(link->target, use_of(link)->unit, first);
}

static gboolean switch_modes_on(DioDocument *self, DioStateSet *set, const DioLink *link,
                                GError **error)
{
    const gboolean implied = dio_scene_get_context(dio_document_get_scene(self))->implicit_modes;
    DioMode first;
    const guint n = modes_of(link, &first);

    for (guint mode = first; mode < first + n; mode++) {
        const guint8 entry = set->modes[mode];
        if (entry == DIO_MODE_UNSET && implied)
            continue;

        const DioStateFlags flags = entry == DIO_MODE_UNSET ? 0 : dio_mode_entry_flags(entry);
        if (!set_mode(self, set, mode, dio_mode_entry(flags | DIO_STATE_ON), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_switched_on(const DioStateSet *set, DioMode mode)
{
    return set->modes[mode] != DIO_MODE_UNSET &&
           dio_mode_entry_flags(set->modes[mode]) & DIO_STATE_ON;
}

static gboolean unset_modes(DioDocument *self, DioStateSet *set, const DioLink *link,
                            GError **error)
{
    DioMode first;
    const guint n = modes_of(link, &first);

    for (guint mode = first; mode < first + n; mode++)
        if (is_switched_on(set, mode) && !set_mode(self, set, mode, DIO_MODE_UNSET, error))
            return FALSE;
    return TRUE;
}

DioLink *dio_edit_put_attribute(DioDocument *self, DioStateSet *set, gpointer attribute, guint unit,
                                GError **error)
{
    const DioType *type = DIO_OBJECT(attribute)->type;
    g_autofree char *label = g_strdup_printf(_("Add %s"), _(type->label));
    const DioField *field = dio_object_find_field(set, "attributes");

    dio_document_begin(self, label);
    dio_edit_adopt(self, attribute);
    g_autoptr(DioLink) link = dio_link_new(set, field, attribute);
    dio_object_set_named(link->use, "unit", &DIO_VALUE(INT, .integer = (int) unit));

    /* Another kind of texture has another mode. */
    DioLink *old = dio_state_set_find(set, dio_attribute_link_get_slot(link));
    const gboolean succeeded =
        (!old || old->target->type == type || unset_modes(self, set, old, error)) &&
        dio_edit_splice(self, set, field, set->attributes.length, 0, &link, 1, error) &&
        (!old || dio_edit_unlink(self, &old, 1, error)) && switch_modes_on(self, set, link, error);
    return dio_document_end(self, succeeded) ? link : NULL;
}

DioLink *dio_edit_add_attribute(DioDocument *self, DioStateSet *set, const DioType *type,
                                guint unit, GError **error)
{
    g_autoptr(DioObject) attribute =
        dio_attribute_new_for_slot(type, dio_holder_find_free_slot(set, type));

    return dio_edit_put_attribute(self, set, attribute, unit, error);
}

gboolean dio_state_set_has_entry(const DioStateSet *self, DioEntry entry)
{
    if (!self)
        return FALSE;
    if (entry == DIO_ENTRY_BIN)
        return self->bin != DIO_BIN_INHERIT;
    return dio_entry_is_mode(entry) ? self->modes[entry] != DIO_MODE_UNSET
                                    : dio_state_set_find(self, entry) != NULL;
}

GPtrArray *dio_holders_list_entry(const GPtrArray *holders, DioEntry entry)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *objects = dio_objects_new();

    for (guint i = 0; i < holders->len; i++) {
        DioStateSet *set = dio_object_get_state_set(holders->pdata[i]);
        if (!dio_state_set_has_entry(set, entry))
            continue;

        DioObject *object =
            !dio_entry_is_slot(entry) ? &set->object : dio_state_set_find(set, entry)->target;
        if ((objects->len == 0 || object->type == DIO_OBJECT(objects->pdata[0])->type) &&
            g_hash_table_add(seen, object))
            g_ptr_array_add(objects, dio_object_ref(object));
    }
    return objects;
}

static gboolean add_to_set(DioDocument *self, DioStateSet *set, const Request *request,
                           GError **error)
{
    const DioEntry entry = request->entry;

    if (dio_state_set_has_entry(set, entry))
        return TRUE;
    if (entry == DIO_ENTRY_BIN)
        return set_bin(self, set, DIO_BIN_DEPTH_SORTED, DIO_TRANSPARENT_BIN, error);
    if (dio_entry_is_mode(entry))
        return set_mode(self, set, entry, dio_mode_entry(request->raised ? DIO_STATE_ON : 0),
                        error);

    g_autoptr(DioObject) attribute =
        request->model ? dio_object_copy_values(request->model)
                       : dio_attribute_new_for_slot(dio_entry_get_type(entry), entry);
    return dio_edit_put_attribute(self, set, attribute, MAX(dio_entry_get_unit(entry), 0), error) !=
           NULL;
}

static gboolean flag_mode(DioDocument *self, DioStateSet *set, DioMode mode, const Request *request,
                          GError **error)
{
    if (set->modes[mode] == DIO_MODE_UNSET)
        return TRUE;

    const DioStateFlags others = dio_mode_entry_flags(set->modes[mode]) & ~request->flag;
    return set_mode(self, set, mode, dio_mode_entry(others | (request->raised ? request->flag : 0)),
                    error);
}

static gboolean flag_in_set(DioDocument *self, DioStateSet *set, const Request *request,
                            GError **error)
{
    const gboolean override = request->flag == DIO_STATE_OVERRIDE;

    if (dio_entry_is_mode(request->entry))
        return flag_mode(self, set, request->entry, request, error);
    if (request->flag == DIO_STATE_ON)
        return TRUE;
    if (request->entry == DIO_ENTRY_BIN)
        return set->bin == DIO_BIN_INHERIT ||
               set_bool(self, set, override ? "bin-override" : "bin-protected", request->raised,
                        error);

    const DioLink *link = dio_state_set_find(set, request->entry);
    if (!link)
        return TRUE;

    DioMode first;
    const guint n = modes_of(link, &first);
    for (guint mode = first; mode < first + n; mode++)
        if (is_switched_on(set, mode) && !flag_mode(self, set, mode, request, error))
            return FALSE;
    return set_bool(self, link->use, override ? "override" : "protected", request->raised, error);
}

static gboolean remove_from_set(DioDocument *self, DioStateSet *set, const Request *request,
                                GError **error)
{
    dio_state_set_mute(set, request->entry, FALSE);
    if (dio_entry_is_mode(request->entry))
        return set_mode(self, set, request->entry, DIO_MODE_UNSET, error);
    if (request->entry == DIO_ENTRY_BIN)
        return set_bin(self, set, DIO_BIN_INHERIT, 0, error) &&
               set_bool(self, set, "bin-nested", TRUE, error) &&
               set_bool(self, set, "bin-override", FALSE, error) &&
               set_bool(self, set, "bin-protected", FALSE, error);

    DioLink *link = dio_state_set_find(set, request->entry);
    return !link || (unset_modes(self, set, link, error) && dio_edit_unlink(self, &link, 1, error));
}

gboolean dio_edit_move_modes(DioDocument *self, DioStateSet *set, DioMode from, DioMode to,
                             guint count, GError **error)
{
    gboolean succeeded = TRUE;

    dio_document_begin(self, _("Change State"));
    for (guint i = 0; succeeded && from != to && i < count; i++)
        succeeded = set_mode(self, set, to + i, set->modes[from + i], error) &&
                    set_mode(self, set, from + i, DIO_MODE_UNSET, error);
    return dio_document_end(self, succeeded);
}

static gboolean move_in_set(DioDocument *self, DioStateSet *set, const Request *request,
                            GError **error)
{
    const DioLink *link = dio_state_set_find(set, request->entry);

    if (!link || use_of(link)->unit == (int) request->unit)
        return TRUE;

    const DioType *type = link->target->type;
    if (dio_state_set_find(set, dio_entry_of(type, request->unit)))
        return dio_fail(error, DIO_ERROR_REFUSED, _("%s is already set on texture unit %u"),
                        _(type->label), request->unit);

    DioMode from, to;
    const guint n = modes_of(link, &from);
    dio_attribute_type_get_modes(type, request->unit, &to);
    return dio_edit_move_modes(self, set, from, to, n, error) &&
           dio_edit_set_named(self, link->use, "unit",
                              &DIO_VALUE(INT, .integer = (int) request->unit), error);
}

/* @action is a translated verb. Leaves its transaction open. */
static gboolean begin_on_sets(DioDocument *self, const GPtrArray *holders, const char *action,
                              SetEdit edit, const Request *request, GError **error)
{
    g_autofree char *entry = dio_describe_entry(request->entry);
    /* Translators: an action and a state entry, as in "Remove: Fog". */
    g_autofree char *label = g_strdup_printf(_("%s: %s"), action, entry);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);

    dio_document_begin(self, label);
    for (guint i = 0; i < holders->len; i++) {
        gpointer holder = holders->pdata[i];
        if (!dio_edit_check_owned(self, holder, error))
            return FALSE;
        if (request->makes_set && !dio_edit_ensure_state(self, holder, error))
            return FALSE;

        DioStateSet *set = dio_object_get_state_set(holder);
        if (set && g_hash_table_add(done, set) && !edit(self, set, request, error))
            return FALSE;
    }
    return TRUE;
}

gboolean dio_edit_add_entry(DioDocument *self, const GPtrArray *holders, DioEntry entry,
                            gboolean on, GError **error)
{
    const Request request = {entry, .raised = on, .makes_set = TRUE};
    return dio_document_end(
        self, begin_on_sets(self, holders, _("Add State"), add_to_set, &request, error));
}

gboolean dio_edit_add_entry_like(DioDocument *self, const GPtrArray *holders, DioEntry slot,
                                 gconstpointer model, GError **error)
{
    const Request request = {slot, .makes_set = TRUE, .model = model};
    return dio_document_end(
        self, begin_on_sets(self, holders, _("Add State"), add_to_set, &request, error));
}

static gboolean add_rival_to_set(DioDocument *self, DioStateSet *set, const Request *request,
                                 GError **error)
{
    return dio_edit_add_attribute(self, set, request->type, request->unit, error) != NULL;
}

gboolean dio_edit_add_rival(DioDocument *self, const GPtrArray *holders, const DioType *type,
                            guint unit, GError **error)
{
    const Request request = {dio_entry_of(type, unit), .unit = unit, .makes_set = TRUE,
                             .type = type};
    return dio_document_end(
        self, begin_on_sets(self, holders, _("Add State"), add_rival_to_set, &request, error));
}

static gboolean add_wireframe_to_set(DioDocument *self, DioStateSet *set, const Request *request,
                                     GError **error)
{
    const DioValue lines = DIO_VALUE(ENUM, .integer = DIO_FILL_LINE);
    const DioLink *link = dio_edit_add_attribute(self, set, &dio_polygon_mode_type, 0, error);

    return link && dio_edit_set_named(self, link->target, "front", &lines, error) &&
           dio_edit_set_named(self, link->target, "back", &lines, error);
}

gboolean dio_edit_add_wireframe(DioDocument *self, const GPtrArray *holders, GError **error)
{
    const Request request = {dio_entry_of(&dio_polygon_mode_type, 0), .makes_set = TRUE};
    return dio_document_end(
        self, begin_on_sets(self, holders, _("Add State"), add_wireframe_to_set, &request, error));
}

gboolean dio_edit_flag_entry(DioDocument *self, const GPtrArray *holders, DioEntry entry,
                             DioStateFlags flag, gboolean raised, GError **error)
{
    const Request request = {entry, flag, raised};
    return dio_document_end(
        self, begin_on_sets(self, holders, _("Change State"), flag_in_set, &request, error));
}

static gboolean is_blank(const DioObject *object)
{
    const DioTypeInfo *info = object->type->info;

    for (guint i = 0; i < info->n_fields; i++)
        if (!dio_object_is_default(object, info->fields[i]))
            return FALSE;
    return !dio_object_get_kept(object) && !dio_object_get_wires_in(object) &&
           !dio_object_get_wires_out(object);
}

gboolean dio_edit_remove_entry(DioDocument *self, const GPtrArray *holders, DioEntry entry,
                               GError **error)
{
    gboolean succeeded =
        begin_on_sets(self, holders, _("Remove State"), remove_from_set, &(Request){entry}, error);

    for (guint i = 0; succeeded && i < holders->len; i++) {
        const DioObject *set = DIO_OBJECT(dio_object_get_state_set(holders->pdata[i]));
        if (set && set->n_users == 1 && is_blank(set)) {
            DioLink *link = set->users;
            succeeded = dio_edit_unlink(self, &link, 1, error);
        }
    }
    return dio_document_end(self, succeeded);
}

gboolean dio_edit_move_to_unit(DioDocument *self, const GPtrArray *holders, DioEntry slot,
                               guint unit, GError **error)
{
    const Request request = {slot, .unit = unit};
    return dio_document_end(
        self, begin_on_sets(self, holders, _("Change Unit"), move_in_set, &request, error));
}

gboolean dio_edit_share_state(DioDocument *self, const GPtrArray *holders, GError **error)
{
    gpointer first = holders->pdata[0];

    dio_document_begin(self, _("Share State"));
    DioStateSet *set = dio_edit_ensure_state(self, first, error);
    return dio_document_end(
        self, set && dio_edit_assign(self, holders, dio_holder_get_state_field(first), set, error));
}
