#include "app/state-page/scope.h"

#include "app/inspector/controls.h"
#include "app/inspector/pick-list.h"
#include "edit/operations/registry.h"
#include "edit/shading/programs.h"
#include "edit/state/muting.h"
#include "edit/state/named-slots.h"
#include "edit/state/state-edit.h"
#include "edit/state/stencils.h"
#include "edit/state/value-edit.h"
#include "scene/explain/describe.h"
#include "scene/explain/leaf.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

/* In place of an entry, among the choices. A rival's pointer is its type. */
enum {
    WIREFRAME = -1,
    FIRST_STENCIL = -10,
    FIRST_TEMPLATE = -100,
    FIRST_RIVAL = -200 /* plus its texture unit */
};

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

void dio_state_scope_add_like(DioStateScope *self, DioEntry slot, gconstpointer model)
{
    g_autoptr(GError) error = NULL;

    if (self->holders && dio_edit_add_entry_like(dio_editor_get_document(self->editor),
                                                 self->holders, slot, model, &error))
        self->fresh = slot;
    dio_editor_report(self->editor, error);
}

void dio_state_scope_mute(DioStateScope *self, const DioStateSet *set, DioEntry entry,
                          gboolean muted)
{
    if (!g_ptr_array_find(self->muted, set, NULL))
        g_ptr_array_add(self->muted, dio_object_ref((gpointer) set));
    dio_document_mute(dio_editor_get_document(self->editor), (DioStateSet *) set, entry, muted);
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
    dio_document_unmute(dio_editor_get_document(self->editor), self->muted);
    g_ptr_array_set_size(self->muted, 0);
}

static void add_program(DioStateScope *self, DioTemplate template, GError **error)
{
    DioDocument *document = dio_editor_get_document(self->editor);
    g_autoptr(DioPath) leaf = dio_path_extend_to_leaf(dio_document_get_primary(document));
    g_autoptr(DioExplanation) here =
        dio_explanation_new(dio_document_get_scene(document), leaf, NULL);

    if (dio_edit_put_program(document, self->holders, &here->state, template, error))
        dio_editor_show_source(self->editor, NULL, 0);
}

static void on_entry_chosen(gpointer data, const DioPicked *chosen)
{
    DioStateScope *self = data;
    g_autoptr(GError) error = NULL;
    DioDocument *document = dio_editor_get_document(self->editor);
    DioEntry entry = (DioEntry) chosen->number;

    if (!self->holders)
        return;
    if (chosen->number >= 0 && dio_entry_is_slot(entry) && dio_entry_get_unit(entry) < 0)
        entry = dio_holder_find_free_slot(self->holders->pdata[0], dio_entry_get_type(entry));
    if (chosen->number >= 0)
        dio_state_scope_add(self, entry, chosen->pointer != NULL);
    else if (chosen->number == WIREFRAME)
        dio_edit_add_wireframe(document, self->holders, &error);
    else if (chosen->number >= FIRST_STENCIL)
        dio_edit_add_stencil(document, self->holders, chosen->number - FIRST_STENCIL, &error);
    else if (chosen->number >= FIRST_TEMPLATE)
        add_program(self, chosen->number - FIRST_TEMPLATE, &error);
    else if (dio_edit_add_rival(document, self->holders, chosen->pointer,
                                chosen->number - FIRST_RIVAL, &error))
        self->fresh = dio_entry_of(chosen->pointer, chosen->number - FIRST_RIVAL);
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

static void offer_stencils(DioPickList *picks)
{
    const char *icon = dio_type_get_icon(&dio_stencil_type);

    dio_pick_list_add(picks, icon, _("Stencil: Mark"),
                      _("Makes it an unseen window, which is drawn first"),
                      (DioPicked){FIRST_STENCIL + DIO_STENCIL_PRESET_MARK});
    dio_pick_list_add(picks, icon, _("Stencil: Only Where Marked"),
                      _("Shows it only through such a window"),
                      (DioPicked){FIRST_STENCIL + DIO_STENCIL_PRESET_MARKED});
}

/* The other types that fill @slot. They are also offered where there is something to replace. */
static void offer_rivals(DioPickList *picks, const DioStateSet *set, DioEntry slot)
{
    const DioLink *link = set ? dio_state_set_find(set, slot) : NULL;
    const int unit = MAX(dio_entry_get_unit(slot), 0);
    guint n_types;
    const DioType *const *types = dio_type_list(&n_types);

    for (guint i = 0; i < n_types; i++) {
        const DioType *type = types[i];

        if (!dio_type_is_a(type, &dio_attribute_type) || (link && link->target->type == type) ||
            dio_attribute_type_get_class(type)->rival != dio_entry_get_type(slot))
            continue;

        g_autofree char *label = unit > 0 ? g_strdup_printf(_("%s (Unit %d)"), _(type->label), unit)
                                          : g_strdup(_(type->label));
        dio_pick_list_add(picks, dio_type_get_icon(type), label, _(type->description),
                          (DioPicked){FIRST_RIVAL + unit, type});
    }
}

/* The operation's items are in the order of the templates. */
static void offer_programs(DioPickList *picks, gboolean with_none)
{
    const DioMenuItem *items = dio_operation_find("add-program", NULL)->items;

    for (int i = 0; i < DIO_N_TEMPLATES; i++)
        dio_pick_list_add(picks, items[i].icon, _(items[i].label), _(items[i].hint),
                          (DioPicked){FIRST_TEMPLATE + i});
    if (with_none)
        dio_pick_list_add(picks, dio_program_type.icon, _("Program: None"),
                          _("One without shaders, which brings back the fixed pipeline"),
                          (DioPicked){(int) dio_entry_of(&dio_program_type, 0)});
}

void dio_state_scope_offer_entries(DioStateScope *self, const DioState *state, GtkWidget *anchor)
{
    const DioStateSet *set = dio_object_get_state_set(self->holders->pdata[0]);
    DioPickList *picks = dio_pick_list_new(on_entry_chosen, self);
    g_autoptr(GArray) entries = dio_entry_list();
    const DioEntry program = dio_entry_of(&dio_program_type, 0);

    /* The higher texture units are seldom wanted, and come last. */
    for (int unit = 0; unit < DIO_N_UNITS; unit++) {
        for (guint i = 0; i < entries->len; i++) {
            const DioEntry entry = g_array_index(entries, DioEntry, i);
            if (MAX(dio_entry_get_unit(entry), 0) != unit || entry == program)
                continue;
            /* After the other attributes, so that a search for "texture" finds the Texture. */
            if (entry == DIO_ENTRY_OF_MODE(0))
                offer_programs(picks, !dio_state_set_has_entry(set, program));
            if (self->holders->len > 1 || !dio_state_set_has_entry(set, entry))
                offer_entry(picks, state, entry);
            if (entry == dio_entry_of(&dio_stencil_type, 0))
                offer_stencils(picks);
            if (dio_entry_is_slot(entry))
                offer_rivals(picks, set, entry);
        }
    }
    dio_pick_list_popup(picks, anchor);
}
