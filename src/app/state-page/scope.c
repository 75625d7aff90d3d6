#include "app/state-page/scope.h"

#include "app/inspector/controls.h"
#include "app/inspector/pick-list.h"
#include "edit/state/state-edit.h"
#include "edit/state/value-edit.h"
#include "scene/explain/describe.h"
#include "scene/state/physical-material.h"

#include <glib/gi18n-lib.h>

/* In place of an entry, among the choices. */
enum { WIREFRAME = -1, PHYSICAL_MATERIAL = -2 };

GPtrArray *dio_state_scope_widen(const DioStateScope *self, gconstpointer holder)
{
    return self->nodes && self->nodes->pdata[0] == holder ? g_ptr_array_ref(self->nodes)
                                                          : dio_objects_new_one((gpointer) holder);
}

void dio_state_scope_add(DioStateScope *self, DioEntry entry, gboolean on)
{
    g_autoptr(GError) error = NULL;

    if (self->holders &&
        dio_edit_add_entry(dio_editor_get_document(self->editor), self->holders, entry, on, &error))
        self->fresh = entry;
    dio_editor_report(self->editor, error);
}

void dio_state_scope_mute(DioStateScope *self, const DioStateSet *set, DioEntry entry,
                          gboolean muted)
{
    if (!g_ptr_array_find(self->muted, set, NULL))
        g_ptr_array_add(self->muted, dio_object_ref((gpointer) set));
    dio_state_set_mute((DioStateSet *) set, entry, muted);
    dio_document_update(dio_editor_get_document(self->editor));
    dio_editor_refresh_commands(self->editor);
}

guint dio_state_scope_count_muted(const DioStateScope *self)
{
    guint count = 0;

    for (guint i = 0; i < self->muted->len; i++) {
        const GArray *entries = ((const DioStateSet *) self->muted->pdata[i])->muted;
        count += entries ? entries->len : 0;
    }
    return count;
}

void dio_state_scope_unmute_all(DioStateScope *self)
{
    for (guint i = 0; i < self->muted->len; i++)
        dio_state_set_unmute_all(self->muted->pdata[i]);
    g_ptr_array_set_size(self->muted, 0);
    dio_document_update(dio_editor_get_document(self->editor));
}

static void on_entry_chosen(gpointer data, const DioPicked *chosen)
{
    DioStateScope *self = data;
    g_autoptr(GError) error = NULL;
    DioDocument *document = dio_editor_get_document(self->editor);

    if (chosen->number >= 0)
        dio_state_scope_add(self, (DioEntry) chosen->number, chosen->pointer != NULL);
    else if (self->holders && chosen->number == WIREFRAME)
        dio_edit_add_wireframe(document, self->holders, &error);
    else if (self->holders && dio_edit_add_physical_material(document, self->holders, &error))
        self->fresh = dio_entry_of(&dio_material_type, 0);
    dio_editor_report(self->editor, error);
}

static void offer_entry(DioPickList *picks, const DioState *state, DioEntry entry)
{
    g_autofree char *name = dio_describe_entry(entry);
    DioPicked chosen = {(int) entry};

    if (entry == DIO_ENTRY_BIN) {
        dio_pick_list_add(picks, "view-list-ordered-symbolic", name,
                          _("When it is drawn, and in what order"), chosen);
    } else if (dio_entry_is_mode(entry)) {
        /* One adds a mode in order to change it. */
        const gboolean on = !dio_state_is_on(state, entry);
        g_autofree char *label = g_strdup_printf(on ? _("%s: On") : _("%s: Off"), name);
        chosen.pointer = on ? state : NULL;
        dio_pick_list_add(picks, "dio-state-mode-symbolic", label, NULL, chosen);
    } else {
        const DioType *type = dio_entry_get_type(entry);
        dio_pick_list_add(picks, dio_type_get_icon(type), name,
                          type->description ? _(type->description) : NULL, chosen);
        if (entry == dio_entry_of(&dio_polygon_mode_type, 0))
            dio_pick_list_add(picks, dio_type_get_icon(type), _("Wireframe"),
                              _("A Polygon Mode that draws both sides as lines"),
                              (DioPicked){WIREFRAME});
    }
}

/* It is also offered where there is a classic one to replace. */
static void offer_physical_material(DioPickList *picks, const DioStateSet *set)
{
    const DioType *type = &dio_physical_material_type;
    const DioLink *link = set ? dio_state_set_find(set, dio_entry_of(&dio_material_type, 0)) : NULL;

    if (!link || link->target->type != type)
        dio_pick_list_add(picks, dio_type_get_icon(type), _(type->label), _(type->description),
                          (DioPicked){PHYSICAL_MATERIAL});
}

void dio_state_scope_offer_entries(DioStateScope *self, const DioState *state, GtkWidget *anchor)
{
    const DioStateSet *set = dio_object_get_state_set(self->holders->pdata[0]);
    DioPickList *picks = dio_pick_list_new(on_entry_chosen, self);
    g_autoptr(GArray) entries = dio_entry_list();

    /* The higher texture units are seldom wanted, and come last. */
    for (int unit = 0; unit < DIO_N_UNITS; unit++) {
        for (guint i = 0; i < entries->len; i++) {
            const DioEntry entry = g_array_index(entries, DioEntry, i);
            if (MAX(dio_entry_get_unit(entry), 0) == unit &&
                (self->holders->len > 1 || !dio_state_set_has_entry(set, entry)))
                offer_entry(picks, state, entry);
            if (unit == 0 && entry == dio_entry_of(&dio_material_type, 0))
                offer_physical_material(picks, set);
        }
    }
    dio_pick_list_popup(picks, anchor);
}
