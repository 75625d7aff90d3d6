/* The editor for an array: its length, which unfolds into a page of its elements. */
#include "app/inspector/value-editor-private.h"

#include "app/inspector/pager.h"

G_STATIC_ASSERT(DIO_PAGE_SIZE < DIO_MAX_PARTS);

/* The parts are the editors of the page's elements, each in a line with its index and button. */
#define ADD_BUTTON (DIO_MAX_PARTS - 1)

static void finish_array(DioValueEditor *self)
{
    for (guint i = 0; i < DIO_PAGE_SIZE && self->parts[i]; i++)
        dio_value_editor_finish(DIO_VALUE_EDITOR(self->parts[i]));
}

static void on_element_edited(DioValueEditor *self, const DioValueEdit *edit, DioEditPhase input,
                              GtkWidget *editor)
{
    DioValueEdit own = {0};

    if (edit) {
        own = *edit;
        own.in_array = TRUE;
        own.element = self->first + dio_value_editor_find_part(self, editor);
    }
    dio_value_editor_emit(self, edit ? &own : NULL, input);
}

static void on_remove(DioValueEditor *self, GtkWidget *button)
{
    finish_array(self);
    on_element_edited(self, &(DioValueEdit){DIO_VALUE_EDIT_REMOVE}, DIO_PHASE_ONCE,
                      gtk_widget_get_prev_sibling(button));
}

static void add_line(DioValueEditor *self, guint index)
{
    GtkWidget *line = dio_box_add(self->body, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    g_autofree char *name = g_strdup_printf(_("%s, line %u"), self->name, index + 1);

    gtk_widget_add_css_class(dio_box_add(line, gtk_label_new(NULL)), "dio-index");
    self->parts[index] =
        dio_box_add(line, dio_value_editor_new(name, self->field, self->value.kind, FALSE));
    g_signal_connect_swapped(self->parts[index], "edited", G_CALLBACK(on_element_edited), self);
    dio_box_add(line, dio_small_button_new("list-remove-symbolic", _("Remove Item"),
                                           G_CALLBACK(on_remove), self));
}

/* Bytes are a whole file, which any edit would spoil. */
static gboolean is_fixed(const DioValueEditor *self)
{
    return self->read_only || self->value.kind == DIO_KIND_BYTE;
}

static void show_line(DioValueEditor *self, guint index)
{
    if (!self->parts[index])
        add_line(self, index);

    GtkWidget *editor = self->parts[index];
    g_autofree char *number = g_strdup_printf("%" G_GSIZE_FORMAT, self->first + index);
    DioValue element;

    dio_value_peek_element(&self->value, self->first + index, &element);
    dio_value_editor_set_value(DIO_VALUE_EDITOR(editor), &element, 0);
    dio_value_editor_set_read_only(DIO_VALUE_EDITOR(editor), is_fixed(self));
    gtk_label_set_label(GTK_LABEL(gtk_widget_get_prev_sibling(editor)), number);
    gtk_widget_set_visible(gtk_widget_get_next_sibling(editor), !is_fixed(self));
}

static void show_array(DioValueEditor *self)
{
    const gulong length = dio_value_get_length(&self->value);
    const gboolean open = self->body && gtk_widget_get_visible(self->body);
    g_autofree char *count =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'lu item", "%'lu items", length), length);
    g_autofree char *size = self->value.kind == DIO_KIND_BYTE ? g_format_size(length) : NULL;

    dio_picker_set_text(self->control,
                        self->mixed ? _("Mixed")
                        : size      ? size
                                    : count,
                        self->mixed || !length);
    gtk_widget_set_visible(self->parts[ADD_BUTTON], !is_fixed(self));
    if (!self->body)
        return;
    self->first = dio_pager_set_length(self->pager, open ? length : 0);
    for (guint i = 0; open && i < DIO_PAGE_SIZE; i++) {
        const gboolean used = self->first + i < length;
        if (used)
            show_line(self, i);
        if (self->parts[i])
            gtk_widget_set_visible(gtk_widget_get_parent(self->parts[i]), used);
    }
}

static void on_turned(gpointer self)
{
    finish_array(self);
    dio_value_editor_update(self);
}

static void set_open(DioValueEditor *self, gboolean open)
{
    if (!self->body) {
        GtkWidget *box = self->drawer ? self->drawer : GTK_WIDGET(self);
        self->body = dio_box_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
        self->pager = dio_box_add(box, dio_pager_new(on_turned, self));
    }
    gtk_widget_set_visible(self->body, open);
    gtk_accessible_update_state(GTK_ACCESSIBLE(self->control), GTK_ACCESSIBLE_STATE_EXPANDED, open,
                                -1);
    on_turned(self);
}

static void on_fold(DioValueEditor *self)
{
    set_open(self, !self->body || !gtk_widget_get_visible(self->body));
}

static void on_add(DioValueEditor *self)
{
    set_open(self, TRUE);
    dio_pager_show(self->pager, dio_value_get_length(&self->value));
    dio_value_editor_emit(
        self, &(DioValueEdit){DIO_VALUE_EDIT_INSERT, .in_array = TRUE, .element = G_MAXSIZE},
        DIO_PHASE_ONCE);
}

static void build_array(DioValueEditor *self)
{
    GtkWidget *head = dio_box_add(GTK_WIDGET(self), gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2));
    g_autofree char *add = g_strdup_printf(_("Add to %s"), self->name);

    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    self->control = dio_box_add(head, dio_picker_new(NULL, TRUE, G_CALLBACK(on_fold), self));
    self->parts[ADD_BUTTON] =
        dio_box_add(head, dio_small_button_new("list-add-symbolic", add, G_CALLBACK(on_add), self));
}

const DioEditorKind dio_array_editor = {build_array, show_array, finish_array};
