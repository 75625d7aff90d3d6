#include "app/inspector/value-editor-private.h"

#include "app/inspector/number-entry.h"

G_DEFINE_FINAL_TYPE(DioValueEditor, dio_value_editor, GTK_TYPE_BOX)

static guint edited_signal;

void dio_value_editor_update(DioValueEditor *self)
{
    const gboolean was_showing = self->showing;

    self->showing = TRUE;
    self->kind->show(self);
    self->showing = was_showing;
}

void dio_value_editor_emit(DioValueEditor *self, const DioValueEdit *edit, DioEditPhase input)
{
    if (self->showing || self->read_only)
        return;
    /* An array may be huge, and its owner is about to make the same copy. */
    if (edit && !self->value.is_array)
        dio_value_edit_apply(edit, self->field->hard, &self->value);
    if (edit && edit->kind == DIO_VALUE_EDIT_REPLACE && !edit->in_array)
        self->mixed = 0;
    else if (edit && edit->kind == DIO_VALUE_EDIT_COMPONENT && !edit->in_array &&
             edit->number.operation == DIO_NUMBER_SET)
        self->mixed &= ~(1u << edit->part);
    if (edit && !self->value.is_array)
        dio_value_editor_update(self);
    g_signal_emit(self, edited_signal, 0, edit, input);
    if (self->value.is_array)
        dio_value_editor_update(self);
}

void dio_value_editor_replace(DioValueEditor *self, const DioValue *value, DioEditPhase input)
{
    dio_value_editor_emit(self, &(DioValueEdit){DIO_VALUE_EDIT_REPLACE, value}, input);
}

guint dio_value_editor_find_part(DioValueEditor *self, gconstpointer widget)
{
    guint index = 0;

    while (index < DIO_MAX_PARTS - 1 && self->parts[index] != widget)
        index++;
    return index;
}

static void on_number_edited(DioValueEditor *self, const DioValueEdit *edit, DioEditPhase input,
                             GtkWidget *entry)
{
    DioValueEdit own = {0};

    if (edit) {
        own = *edit;
        own.part = dio_value_editor_find_part(self, entry);
    }
    self->started = FALSE;
    dio_value_editor_emit(self, edit ? &own : NULL, input);
}

static char *name_component(const DioValueEditor *self, guint component, const char *axis)
{
    if (self->value.kind == DIO_KIND_MATRIX)
        return g_strdup_printf(_("%s, row %u, column %u"), self->name, component % 4 + 1,
                               component / 4 + 1);
    if (self->field->keys)
        return g_strdup_printf("%s %s", self->name, _(self->field->keys[component].label));
    return axis ? g_strdup_printf("%s %c", self->name, g_ascii_toupper(*axis))
                : g_strdup(self->name);
}

GtkWidget *dio_value_editor_add_number(DioValueEditor *self, guint component, DioRange soft)
{
    const DioKind kind = self->value.kind;
    const guint n = dio_kind_components(kind);
    DioNumberStyle style = {
        .unit = kind == DIO_KIND_ROTATION ? DIO_UNIT_DEGREES : self->field->unit,
        .hard = self->field->hard,
        .soft = soft,
        .integer = kind == DIO_KIND_INT || kind == DIO_KIND_BYTE || kind == DIO_KIND_INDEX,
    };

    if (self->field->keys)
        style.prefix = _(self->field->keys[component].label);
    else if (n > 1 && kind != DIO_KIND_MATRIX)
        style.axis =
            dio_kind_component_name(kind == DIO_KIND_COLOR ? kind : DIO_KIND_VEC4, (int) component);

    g_autofree char *name = name_component(self, component, style.axis);
    self->parts[component] = dio_number_entry_new(name, style);
    g_signal_connect_swapped(self->parts[component], "edited", G_CALLBACK(on_number_edited), self);
    return self->parts[component];
}

void dio_value_editor_show_numbers(DioValueEditor *self)
{
    for (guint i = 0; i < DIO_MAX_PARTS && self->parts[i]; i++) {
        DioNumberEntry *entry = DIO_NUMBER_ENTRY(self->parts[i]);
        dio_number_entry_set_value(entry, dio_value_get_component(&self->value, i),
                                   (self->mixed >> i & 1) != 0);
        dio_number_entry_set_read_only(entry, self->read_only);
    }
}

void dio_value_editor_finish_numbers(DioValueEditor *self)
{
    for (guint i = 0; i < DIO_MAX_PARTS && self->parts[i]; i++)
        dio_number_entry_finish(DIO_NUMBER_ENTRY(self->parts[i]));
}

static void build_numbers(DioValueEditor *self)
{
    const guint n = dio_kind_components(self->value.kind);
    const guint rows = self->value.kind == DIO_KIND_MATRIX ? 4 : 1;
    GtkWidget *grid =
        dio_box_add(GTK_WIDGET(self), g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE,
                                                   "column-spacing", 2, "row-spacing", 2, NULL));

    for (guint i = 0; i < n; i++)
        gtk_grid_attach(GTK_GRID(grid), dio_value_editor_add_number(self, i, self->field->soft),
                        (int) (i / rows), (int) (i % rows), 1, 1);
    self->wide = n > 2;
}

const DioEditorKind dio_number_editor = {build_numbers, dio_value_editor_show_numbers,
                                         dio_value_editor_finish_numbers};

void dio_value_editor_pop_up(DioValueEditor *self, GtkWidget *child)
{
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", child, "has-arrow", FALSE, NULL);

    gtk_widget_add_css_class(popover, "dio-inspector");
    g_set_weak_pointer(&self->popover, popover);
    dio_popover_show_once(GTK_POPOVER(popover), self->control);
}

static const DioEditorKind *choose_kind(const DioField *field, DioKind kind, gboolean is_array)
{
    static const DioEditorKind *const kinds[DIO_N_KINDS] = {
        [DIO_KIND_BOOL] = &dio_bool_editor,   [DIO_KIND_ENUM] = &dio_enum_editor,
        [DIO_KIND_MASK] = &dio_mask_editor,   [DIO_KIND_COLOR] = &dio_color_editor,
        [DIO_KIND_STRING] = &dio_line_editor, [DIO_KIND_FILE] = &dio_file_editor,
        [DIO_KIND_TABLE] = &dio_table_editor,
    };

    if (is_array)
        return field->flags & (DIO_FIELD_CURVE | DIO_FIELD_GRADIENT) ? &dio_stops_editor
                                                                     : &dio_array_editor;
    if (kind == DIO_KIND_STRING &&
        (field->flags & (DIO_FIELD_MULTILINE | DIO_FIELD_MULTI)) == DIO_FIELD_MULTILINE)
        return &dio_text_editor;
    return kinds[kind] ? kinds[kind] : &dio_number_editor;
}

static void dio_value_editor_dispose(GObject *object)
{
    DioValueEditor *self = DIO_VALUE_EDITOR(object);

    self->showing = TRUE;
    g_clear_weak_pointer(&self->popover);
    G_OBJECT_CLASS(dio_value_editor_parent_class)->dispose(object);
}

static void dio_value_editor_finalize(GObject *object)
{
    DioValueEditor *self = DIO_VALUE_EDITOR(object);

    dio_value_clear(&self->value);
    g_free(self->name);
    G_OBJECT_CLASS(dio_value_editor_parent_class)->finalize(object);
}

static void dio_value_editor_class_init(DioValueEditorClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dio_value_editor_dispose;
    G_OBJECT_CLASS(klass)->finalize = dio_value_editor_finalize;
    edited_signal = g_signal_new("edited", DIO_TYPE_VALUE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_INT);
}

static void dio_value_editor_init(DioValueEditor *self)
{
    gtk_box_set_spacing(GTK_BOX(self), 2);
    gtk_widget_set_hexpand(GTK_WIDGET(self), TRUE);
    gtk_widget_add_css_class(GTK_WIDGET(self), "dio-value");
}

GtkWidget *dio_value_editor_new(const char *name, const DioField *field, DioKind kind,
                                gboolean is_array)
{
    static const DioField plain_field = {0};
    DioValueEditor *self = g_object_new(DIO_TYPE_VALUE_EDITOR, NULL);

    self->field = field ? field : &plain_field;
    self->name = g_strdup(name);
    self->kind = choose_kind(self->field, kind, is_array);
    dio_value_init(&self->value, kind, is_array);
    self->kind->build(self);
    if (self->control)
        dio_control_describe(self->control, name, NULL);
    dio_value_editor_update(self);
    return GTK_WIDGET(self);
}

void dio_value_editor_set_value(DioValueEditor *self, const DioValue *value, DioMixed mixed)
{
    /* Arrays are immutable, and too long to compare. */
    if (mixed == self->mixed && (value->is_array ? value->array == self->value.array
                                                 : dio_value_equal(value, &self->value)))
        return;
    dio_value_clear(&self->value);
    dio_value_copy(value, &self->value);
    self->mixed = mixed;
    dio_value_editor_update(self);
}

const DioValue *dio_value_editor_get_value(DioValueEditor *self)
{
    return &self->value;
}

void dio_value_editor_set_read_only(DioValueEditor *self, gboolean read_only)
{
    if (self->read_only == read_only)
        return;
    self->read_only = read_only;
    dio_widget_set_class(GTK_WIDGET(self), "read-only", read_only);
    dio_value_editor_update(self);
}

void dio_value_editor_finish(DioValueEditor *self)
{
    if (self->kind->finish)
        self->kind->finish(self);
    if (self->popover)
        gtk_popover_popdown(GTK_POPOVER(self->popover));
    self->started = FALSE;
}

gboolean dio_value_editor_is_wide(DioValueEditor *self)
{
    return self->wide;
}

void dio_value_editor_set_drawer(DioValueEditor *self, GtkWidget *box)
{
    self->drawer = box;
}
