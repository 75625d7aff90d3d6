#include "app/state-page/claim-row.h"

#include "app/inspector/controls.h"
#include "app/inspector/field-row.h"
#include "app/inspector/form.h"
#include "app/inspector/number-entry.h"
#include "app/inspector/previews.h"
#include "app/inspector/reference-editor.h"
#include "edit/state/convert.h"
#include "edit/state/parts.h"
#include "edit/state/state-edit.h"
#include "scene/explain/describe.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioStateScope *scope;
    DioEntry entry;
    DioStateFlags flags;
    /* Owned. */
    DioPath *path;
    DioObject *holder, *set, *attribute;

    GtkWidget *widget, *value, *link, *users, *override, *protect, *mute, *remove;
    GtkWidget *fate, *lost_value;
    /* The editor below, made when it first opens. */
    GtkWidget *drawer, *sharing, *preview, *unit, *form, *bin_rows[3];
    gboolean open, showing;
} Row;

static DioDocument *get_document(const Row *self)
{
    return dio_editor_get_document(self->scope->editor);
}

static void set_flag(Row *self, DioStateFlags flag, gboolean raised)
{
    g_autoptr(GPtrArray) holders = dio_state_scope_widen(self->scope, self->holder);
    g_autoptr(GError) error = NULL;

    dio_edit_flag_entry(get_document(self), holders, self->entry, flag, raised, &error);
    dio_editor_report(self->scope->editor, error);
}

static void on_toggled(Row *self, GtkToggleButton *button)
{
    const gboolean active = gtk_toggle_button_get_active(button);

    if (self->showing)
        return;
    if (GTK_WIDGET(button) == self->mute)
        dio_state_scope_mute(self->scope, (DioStateSet *) self->set, self->entry, active);
    else
        set_flag(self,
                 GTK_WIDGET(button) == self->override ? DIO_STATE_OVERRIDE : DIO_STATE_PROTECTED,
                 active);
}

static void on_remove(Row *self)
{
    g_autoptr(GPtrArray) holders = dio_state_scope_widen(self->scope, self->holder);
    g_autoptr(GError) error = NULL;

    dio_edit_remove_entry(get_document(self), holders, self->entry, &error);
    dio_editor_report(self->scope->editor, error);
}

static void on_link(Row *self)
{
    if (self->path)
        dio_selection_set_one(dio_editor_get_selection(self->scope->editor), self->path);
    else
        gtk_widget_activate_action(self->widget, "editor.scene-settings", NULL);
}

static void on_make_unique(Row *self)
{
    const gboolean in_geometry = dio_object_is_a(self->holder, &dio_geometry_type);
    g_autoptr(GPtrArray) subjects =
        dio_objects_new_one(in_geometry ? DIO_OBJECT(dio_path_get_node(self->path)) : self->holder);
    g_autoptr(GError) error = NULL;

    dio_edit_unshare(get_document(self), subjects, dio_document_get_selected(get_document(self)),
                     self->attribute, &error);
    dio_editor_report(self->scope->editor, error);
}

static void on_convert(Row *self)
{
    g_autoptr(GError) error = NULL;

    dio_edit_convert_material(get_document(self), self->attribute, &error);
    dio_editor_report(self->scope->editor, error);
}

static void add_convert_button(Row *self)
{
    const gboolean is_classic = self->attribute->type == &dio_material_type;
    const char *label = is_classic ? _("Convert to Physical") : _("Convert to Classic");
    GtkWidget *button =
        dio_box_add(self->drawer, dio_small_text_button_new(label, G_CALLBACK(on_convert), self));

    gtk_widget_set_halign(button, GTK_ALIGN_END);
    gtk_widget_add_css_class(button, "dio-link");
    dio_control_describe(
        button, label,
        is_classic ? _("Replace it everywhere with a metallic-roughness material, as in glTF")
                   : _("Replace it everywhere with an OpenSceneGraph material. Only the colour map "
                       "is kept"));
}

static void show_drawer(Row *self);

static void on_unit_edited(Row *self, const DioValueEdit *edit, DioEditPhase input)
{
    const guint unit = (guint) dio_number_entry_get_value(DIO_NUMBER_ENTRY(self->unit));
    g_autoptr(GError) error = NULL;

    /* The row changes place with its unit, so a drag takes effect at its end. */
    if (input == DIO_PHASE_DRAG || input == DIO_PHASE_CANCEL || !self->holder)
        return;

    g_autoptr(GPtrArray) holders = dio_state_scope_widen(self->scope, self->holder);
    if (dio_edit_move_to_unit(get_document(self), holders, self->entry, unit, &error))
        self->scope->fresh = dio_entry_of(self->attribute->type, unit);
    else
        show_drawer(self);
    dio_editor_report(self->scope->editor, error);
}

static void make_attribute_editor(Row *self)
{
    const DioType *type = self->attribute->type;
    const DioPreview *preview = dio_preview_find(type);

    self->sharing = dio_box_add(self->drawer, dio_sharing_new(G_CALLBACK(on_make_unique), self));
    if (self->entry == dio_entry_of(&dio_material_type, 0))
        add_convert_button(self);
    if (preview)
        self->preview = dio_box_add(self->drawer, preview->create(self->scope->editor));
    if (dio_attribute_type_is_per_unit(type)) {
        const DioNumberStyle style = {.hard = {0, DIO_N_UNITS - 1}, .integer = TRUE};
        self->unit = dio_number_entry_new(_("Texture Unit"), style);
        gtk_widget_add_css_class(self->unit, "dio-untailed");
        g_signal_connect_swapped(self->unit, "edited", G_CALLBACK(on_unit_edited), self);
        dio_box_add(self->drawer,
                    dio_line_new(dio_short_label_new(_("Texture Unit"), "dio-label"), self->unit));
    }
    self->form = dio_box_add(self->drawer, dio_form_new(self->scope->editor, type));
}

static void show_attribute_editor(Row *self, GPtrArray *attributes)
{
    DioObject *attribute = attributes ? self->attribute : NULL;
    const DioType *type = dio_form_get_object_type(DIO_FORM(self->form));
    const int unit = dio_entry_get_unit(self->entry);

    dio_form_set_objects(DIO_FORM(self->form), attributes);
    dio_form_refresh(DIO_FORM(self->form));
    if (self->preview)
        dio_preview_find(type)->refresh(self->preview, attribute, NULL);
    if (self->unit)
        dio_number_entry_set_value(DIO_NUMBER_ENTRY(self->unit), unit, FALSE);
    /* The line above counts the set's users, and this those of the attribute itself. */
    dio_sharing_set(self->sharing, attribute ? attribute->n_users : 0,
                    attribute && dio_document_owns(get_document(self), attribute));
}

static void show_bin_editor(Row *self, GPtrArray *sets)
{
    static const char *const names[] = {"bin", "bin-number", "bin-nested"};

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (!self->bin_rows[i])
            self->bin_rows[i] =
                dio_box_add(self->drawer,
                            dio_field_row_new(self->scope->editor,
                                              dio_type_find_field(&dio_state_set_type, names[i])));

        dio_field_row_set_objects(DIO_FIELD_ROW(self->bin_rows[i]), sets);
        dio_field_row_refresh(DIO_FIELD_ROW(self->bin_rows[i]));
    }
}

static GPtrArray *list_edited(const Row *self)
{
    /* An Environment's fog is in no state set. */
    if (!self->set)
        return dio_objects_new_one(self->attribute);

    g_autoptr(GPtrArray) holders = dio_state_scope_widen(self->scope, self->holder);
    return dio_holders_list_entry(holders, self->entry);
}

static void show_drawer(Row *self)
{
    const gboolean open = self->open && self->holder;
    g_autoptr(GPtrArray) edited = open ? list_edited(self) : NULL;

    if (open && self->form &&
        dio_form_get_object_type(DIO_FORM(self->form)) != self->attribute->type) {
        gtk_box_remove(GTK_BOX(self->widget), self->drawer);
        self->drawer = self->preview = self->unit = self->form = NULL;
    }

    if (open && !self->drawer) {
        self->drawer = dio_box_add(self->widget, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
        gtk_widget_add_css_class(self->drawer, "dio-claim-editor");
        if (self->attribute)
            make_attribute_editor(self);
    }
    if (!self->drawer)
        return;
    gtk_widget_set_visible(self->drawer, open);
    if (self->form)
        show_attribute_editor(self, edited);
    else
        show_bin_editor(self, edited);
}

static void show_value(Row *self)
{
    const gboolean is_mode = dio_entry_is_mode(self->entry);
    const gboolean on = (self->flags & DIO_STATE_ON) != 0;

    gtk_label_set_label(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(self->value))),
                        is_mode ? (on ? _("On") : _("Off"))
                                : (self->open ? _("Close") : _("Edit")));
    dio_widget_set_class(self->value, "on", is_mode && on);
}

static void on_value(Row *self)
{
    if (dio_entry_is_mode(self->entry)) {
        set_flag(self, DIO_STATE_ON, !(self->flags & DIO_STATE_ON));
        return;
    }
    self->open = !self->open;
    show_value(self);
    show_drawer(self);
}

static void describe_controls(Row *self, const char *holder)
{
    g_autofree char *entry = dio_describe_entry(self->entry);
    const struct {
        GtkWidget *control;
        const char *action, *tooltip;
    } controls[] = {
        {self->value, dio_entry_is_mode(self->entry) ? C_("verb", "Switch") : _("Edit"),
         dio_entry_is_mode(self->entry) ? _("Switch it on or off") : _("Show or hide its fields")},
        {self->link, _("Go to"), _("Go to what sets it")},
        {self->override, _("Override"), _("Override: wins over what is set below")},
        {self->protect, _("Protect"), _("Protected: withstands an override from above")},
        {self->mute, _("Mute"), _("Mute: see the scene without it. The document does not change")},
        {self->remove, _("Remove"), _("Remove")},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(controls); i++) {
        /* Translators: for screen readers, as in "Mute Fog on World". */
        g_autofree char *name =
            g_strdup_printf(_("%s %s on %s"), controls[i].action, entry, holder);
        dio_control_describe(controls[i].control, name, controls[i].tooltip);
    }
}

static void show_flags(Row *self, const DioClaim *claim)
{
    const gboolean editable = self->set && dio_document_owns(get_document(self), self->holder);
    const guint n_users = self->set ? self->set->n_users : 1;
    g_autofree char *users = g_strdup_printf("×%u", n_users);

    self->showing = TRUE;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->override),
                                 (self->flags & DIO_STATE_OVERRIDE) != 0);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->protect),
                                 (self->flags & DIO_STATE_PROTECTED) != 0);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->mute), claim->fate == DIO_FATE_MUTED);
    self->showing = FALSE;
    gtk_widget_set_sensitive(self->value, editable || self->entry >= DIO_N_MODES);
    gtk_widget_set_sensitive(self->override, editable);
    gtk_widget_set_sensitive(self->protect, editable);
    gtk_widget_set_sensitive(self->remove, editable);
    gtk_widget_set_sensitive(self->mute, self->set != NULL);
    gtk_label_set_label(GTK_LABEL(self->users), n_users > 1 ? users : "");
}

static void show_fate(Row *self, const DioClaim *claim, gboolean contested)
{
    const gboolean lost = claim->fate != DIO_FATE_IN_EFFECT;
    g_autofree char *fate = dio_claim_describe_fate(claim);
    g_autofree char *value =
        lost && self->entry >= DIO_N_MODES ? dio_claim_describe_value(claim) : NULL;

    gtk_label_set_label(GTK_LABEL(self->fate), fate ? fate : _("In effect"));
    gtk_label_set_label(GTK_LABEL(self->lost_value), value ? value : "");
    gtk_widget_set_visible(self->lost_value, value != NULL);
    gtk_widget_set_visible(self->fate, fate || contested);
    dio_widget_set_class(self->widget, "lost", lost);
}

static void let_go(Row *self)
{
    g_clear_pointer(&self->path, dio_path_unref);
    g_clear_pointer(&self->holder, dio_object_unref);
    g_clear_pointer(&self->set, dio_object_unref);
    g_clear_pointer(&self->attribute, dio_object_unref);
}

static DioObject *hold(gconstpointer object)
{
    return object ? dio_object_ref((gpointer) object) : NULL;
}

void dio_claim_row_show(GtkWidget *widget, const DioClaim *claim, gboolean contested)
{
    Row *self = g_object_get_data(G_OBJECT(widget), "dio-claim");

    let_go(self);
    gtk_widget_set_visible(widget, claim != NULL);
    if (claim) {
        g_autofree char *holder = dio_claim_describe_holder(claim);

        self->entry = claim->offer.entry;
        self->flags = claim->offer.flags;
        self->path = claim->path ? dio_path_ref(claim->path) : NULL;
        self->holder = hold(claim->offer.holder);
        self->set = hold(claim->offer.set);
        self->attribute = hold(claim->offer.attribute);
        if (self->scope->fresh == self->entry && self->holder == self->scope->holders->pdata[0])
            self->open = self->entry >= DIO_N_MODES;
        gtk_label_set_label(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(self->link))), holder);
        show_value(self);
        describe_controls(self, holder);
        show_flags(self, claim);
        show_fate(self, claim, contested);
    }
    show_drawer(self);
}

static GtkWidget *add_toggle(Row *self, GtkWidget *line, const char *icon)
{
    GtkWidget *button = dio_box_add(line, gtk_toggle_button_new());

    gtk_button_set_icon_name(GTK_BUTTON(button), icon);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_add_css_class(button, "dio-small");
    gtk_widget_add_css_class(button, "dio-flag");
    g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_toggled), self);
    return button;
}

static void row_free(gpointer self)
{
    let_go(self);
    g_free(self);
}

GtkWidget *dio_claim_row_new(DioStateScope *scope)
{
    Row *self = g_new0(Row, 1);

    self->scope = scope;
    self->widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(self->widget, "dio-claim");
    g_object_set_data_full(G_OBJECT(self->widget), "dio-claim", self, row_free);

    GtkWidget *line = dio_box_add(self->widget, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 1));
    self->value = dio_box_add(line, dio_small_text_button_new("", G_CALLBACK(on_value), self));
    gtk_widget_add_css_class(self->value, "dio-claim-value");
    g_object_set(gtk_button_get_child(GTK_BUTTON(self->value)), "xalign", 0.5f, "ellipsize",
                 PANGO_ELLIPSIZE_NONE, NULL);
    self->link = dio_box_add(line, dio_small_text_button_new("", G_CALLBACK(on_link), self));
    gtk_widget_add_css_class(self->link, "dio-link");
    self->users =
        dio_box_add(line, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0f, "hexpand", TRUE,
                                       "tooltip-text", _("Users of its state set"), NULL));
    gtk_widget_add_css_class(self->users, "dio-note");
    self->override = add_toggle(self, line, "dio-state-override-symbolic");
    self->protect = add_toggle(self, line, "dio-state-protected-symbolic");
    self->mute = add_toggle(self, line, "view-conceal-symbolic");
    self->remove = dio_box_add(line, dio_small_button_new("window-close-symbolic", _("Remove"),
                                                          G_CALLBACK(on_remove), self));
    self->fate = dio_box_add(self->widget, dio_long_label_new("dio-fate"));
    self->lost_value = dio_box_add(self->widget, dio_short_label_new("", "dio-fate"));
    return self->widget;
}
