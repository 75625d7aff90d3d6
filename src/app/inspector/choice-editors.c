/* Editors for what is picked rather than typed: bools, enums, masks and tables. */
#include "app/inspector/value-editor-private.h"

#include "app/inspector/pick-list.h"

#define MASK_BITS 32

static void on_toggled(DioValueEditor *self)
{
    const gboolean on = gtk_check_button_get_active(GTK_CHECK_BUTTON(self->control));
    dio_value_editor_replace(self, &DIO_VALUE(BOOL, .boolean = on), DIO_PHASE_ONCE);
}

static void build_bool(DioValueEditor *self)
{
    self->control = dio_box_add(GTK_WIDGET(self), gtk_check_button_new());
    gtk_widget_set_valign(self->control, GTK_ALIGN_CENTER);
    g_signal_connect_swapped(self->control, "toggled", G_CALLBACK(on_toggled), self);
}

static void show_bool(DioValueEditor *self)
{
    gtk_check_button_set_active(GTK_CHECK_BUTTON(self->control),
                                self->value.boolean && !self->mixed);
    gtk_check_button_set_inconsistent(GTK_CHECK_BUTTON(self->control), self->mixed != 0);
    gtk_widget_set_sensitive(self->control, !self->read_only);
}

const DioEditorKind dio_bool_editor = {build_bool, show_bool};

/* Each choice's `pointer` is @tag. */
static void offer_choices(DioValueEditor *self, GtkWidget *anchor, int current, gconstpointer tag,
                          DioPickListFunc chosen)
{
    DioPickList *picks = dio_pick_list_new(chosen, self);

    for (int i = 0; self->field->choices[i].name; i++) {
        dio_pick_list_add(picks, NULL, _(self->field->choices[i].label), NULL, (DioPicked){i, tag});
        if (i == current)
            dio_pick_list_mark(picks);
    }
    g_set_weak_pointer(&self->popover, GTK_WIDGET(picks));
    dio_pick_list_popup(picks, anchor);
}

static void on_enum_chosen(gpointer self, const DioPicked *chosen)
{
    dio_value_editor_replace(self, &DIO_VALUE(ENUM, .integer = chosen->number), DIO_PHASE_ONCE);
}

static void on_enum_clicked(DioValueEditor *self)
{
    offer_choices(self, self->control, self->mixed ? -1 : self->value.integer, NULL,
                  on_enum_chosen);
}

static void build_enum(DioValueEditor *self)
{
    self->control = dio_box_add(GTK_WIDGET(self),
                                dio_picker_new(NULL, TRUE, G_CALLBACK(on_enum_clicked), self));
}

static void show_enum(DioValueEditor *self)
{
    dio_picker_set_text(self->control,
                        self->mixed ? _("Mixed")
                                    : _(self->field->choices[self->value.integer].label),
                        self->mixed != 0);
    gtk_widget_set_sensitive(self->control, !self->read_only);
}

const DioEditorKind dio_enum_editor = {build_enum, show_enum};

static guint get_key(gpointer widget)
{
    return GPOINTER_TO_UINT(g_object_get_data(widget, "dio-key"));
}

static GtkWidget *with_key(GtkWidget *widget, guint key)
{
    g_object_set_data(G_OBJECT(widget), "dio-key", GUINT_TO_POINTER(key));
    return widget;
}

static void set_key(DioValueEditor *self, guint key, guint choice)
{
    dio_value_editor_emit(self, &(DioValueEdit){DIO_VALUE_EDIT_KEY, .part = key, .choice = choice},
                          DIO_PHASE_ONCE);
}

static void on_bit_toggled(DioValueEditor *self, GtkToggleButton *button)
{
    set_key(self, get_key(button), gtk_toggle_button_get_active(button));
}

static void on_mask_typed(DioValueEditor *self, GtkEditable *entry)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
    const gboolean hex = g_ascii_strncasecmp(text, "0x", 2) == 0;
    g_autoptr(GError) error = NULL;
    guint64 mask;

    if (g_ascii_string_to_unsigned(text + (hex ? 2 : 0), hex ? 16 : 10, 0, G_MAXUINT32, &mask,
                                   &error)) {
        dio_value_editor_replace(self, &DIO_VALUE(MASK, .mask = (guint32) mask), DIO_PHASE_ONCE);
        gtk_popover_popdown(GTK_POPOVER(self->popover));
    } else {
        gtk_widget_activate_action(GTK_WIDGET(self), "input.report", "s", error->message);
    }
}

static void on_mask_preset(DioValueEditor *self, GtkWidget *button)
{
    dio_value_editor_replace(self, &DIO_VALUE(MASK, .mask = get_key(button)), DIO_PHASE_ONCE);
}

static void show_mask(DioValueEditor *self)
{
    g_autofree char *text = g_strdup_printf("0x%08x", self->value.mask);

    dio_picker_set_text(self->control, self->mixed ? _("Mixed") : text, self->mixed != 0);
    gtk_widget_set_sensitive(self->control, !self->read_only);
    if (!self->popover)
        return;
    gtk_editable_set_text(GTK_EDITABLE(self->parts[0]), text);
    for (GtkWidget *bit = gtk_widget_get_first_child(self->body); bit;
         bit = gtk_widget_get_next_sibling(bit))
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(bit),
                                     (self->value.mask >> get_key(bit) & 1) != 0);
}

static void on_mask_clicked(DioValueEditor *self)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *line = dio_box_add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    const GCallback preset = G_CALLBACK(on_mask_preset);

    self->parts[0] = dio_box_add(line, g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, NULL));
    dio_control_describe(self->parts[0], _("Mask as a number"),
                         _("Decimal, or hexadecimal after 0x"));
    g_signal_connect_swapped(self->parts[0], "activate", G_CALLBACK(on_mask_typed), self);
    dio_box_add(line, with_key(dio_small_text_button_new(_("All"), preset, self), G_MAXUINT32));
    dio_box_add(line, with_key(dio_small_text_button_new(_("None"), preset, self), 0));

    self->body = dio_box_add(box, g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE,
                                               "column-spacing", 2, "row-spacing", 2, NULL));
    for (guint i = 0; i < MASK_BITS; i++) {
        g_autofree char *label = g_strdup_printf("%u", i);
        GtkWidget *bit = with_key(gtk_toggle_button_new_with_label(label), i);

        gtk_widget_add_css_class(bit, "dio-small");
        gtk_widget_add_css_class(bit, "dio-flag");
        g_signal_connect_swapped(bit, "toggled", G_CALLBACK(on_bit_toggled), self);
        gtk_grid_attach(GTK_GRID(self->body), bit, (int) i % 8, (int) i / 8, 1, 1);
    }
    dio_value_editor_pop_up(self, box);
    dio_value_editor_update(self);
}

static void build_mask(DioValueEditor *self)
{
    self->control = dio_box_add(GTK_WIDGET(self),
                                dio_picker_new(NULL, TRUE, G_CALLBACK(on_mask_clicked), self));
}

const DioEditorKind dio_mask_editor = {build_mask, show_mask};

static void on_table_choice(gpointer self, const DioPicked *chosen)
{
    set_key(self, GPOINTER_TO_UINT(chosen->pointer), (guint) chosen->number);
}

static void on_table_entry_clicked(DioValueEditor *self, GtkWidget *picker)
{
    const guint key = get_key(picker);
    offer_choices(self, picker, self->value.table[key], GUINT_TO_POINTER(key), on_table_choice);
}

static void on_table_key(gpointer data, const DioPicked *chosen)
{
    DioValueEditor *self = data;
    offer_choices(self, self->control, -1, GUINT_TO_POINTER(chosen->number), on_table_choice);
}

static void on_table_add(DioValueEditor *self)
{
    DioPickList *picks = dio_pick_list_new(on_table_key, self);

    for (int i = 0; self->field->keys[i].name; i++)
        if (self->value.table[i] == 0 || self->mixed)
            dio_pick_list_add(picks, NULL, _(self->field->keys[i].label), NULL, (DioPicked){i});
    g_set_weak_pointer(&self->popover, GTK_WIDGET(picks));
    dio_pick_list_popup(picks, self->control);
}

static void build_table(DioValueEditor *self)
{
    GtkWidget *widget = GTK_WIDGET(self);

    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    self->body = dio_box_add(widget, g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL));
    self->control = dio_box_add(widget, dio_picker_new(NULL, TRUE, G_CALLBACK(on_table_add), self));
    self->wide = TRUE;
}

/* Only keys that are away from the first choice have a line. */
static void show_table_key(DioValueEditor *self, guint key)
{
    GtkGrid *grid = GTK_GRID(self->body);
    GtkWidget *picker = gtk_grid_get_child_at(grid, 1, (int) key);
    const guint8 choice = self->mixed ? 0 : self->value.table[key];
    const char *label = _(self->field->keys[key].label);

    if (!picker && choice == 0)
        return;
    if (!picker) {
        picker =
            with_key(dio_picker_new(NULL, TRUE, G_CALLBACK(on_table_entry_clicked), self), key);
        dio_control_describe(picker, label, NULL);
        gtk_widget_set_margin_bottom(picker, 2);
        gtk_grid_attach(grid, dio_short_label_new(label, "dio-label"), 0, (int) key, 1, 1);
        gtk_grid_attach(grid, picker, 1, (int) key, 1, 1);
    }
    gtk_widget_set_visible(gtk_grid_get_child_at(grid, 0, (int) key), choice != 0);
    gtk_widget_set_visible(picker, choice != 0);
    dio_picker_set_text(picker, _(self->field->choices[choice].label), FALSE);
}

static void show_table(DioValueEditor *self)
{
    for (guint key = 0; self->field->keys[key].name; key++)
        show_table_key(self, key);
    dio_picker_set_text(self->control, self->mixed ? _("Mixed: set for all…") : _("Add…"), TRUE);
    gtk_widget_set_sensitive(GTK_WIDGET(self), !self->read_only);
}

const DioEditorKind dio_table_editor = {build_table, show_table};
