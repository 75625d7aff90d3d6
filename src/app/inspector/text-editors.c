/* Editors for a line of text, for several lines, and for a file's path. */
#include "app/inspector/value-editor-private.h"

#include "app/dialogs.h"
#include "core/text.h"
#include "engines/sound/sound.h"

/* The caller frees it. */
static char *get_shown(const DioValueEditor *self)
{
    return dio_text_take_shown(g_strdup(self->mixed ? "" : dio_value_get_string(&self->value)));
}

static void commit_line(DioValueEditor *self)
{
    if (!self->typed)
        return;

    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->control)));
    self->typed = FALSE;
    /* What is shown need not be the value's own bytes, which stay unless it has changed. */
    g_autofree char *shown = get_shown(self);
    if (self->mixed || !g_str_equal(text, shown))
        dio_value_editor_replace(self, &DIO_VALUE_STRING(text), DIO_PHASE_ONCE);
}

static void on_line_changed(DioValueEditor *self)
{
    self->typed |= !self->showing;
}

/* The keys then belong to the window again: Ctrl+Z undoes the edit, and Space plays. */
static void release_focus(DioValueEditor *self)
{
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void on_line_activate(DioValueEditor *self)
{
    commit_line(self);
    release_focus(self);
    gtk_editable_set_position(GTK_EDITABLE(self->control), 0);
}

static gboolean on_line_key(DioValueEditor *self, guint key)
{
    if (key != GDK_KEY_Escape)
        return FALSE;
    self->typed = FALSE;
    dio_value_editor_update(self);
    release_focus(self);
    return TRUE;
}

static void add_controllers(DioValueEditor *self, GCallback leave)
{
    GtkEventController *focus = gtk_event_controller_focus_new();
    GtkEventController *keys = gtk_event_controller_key_new();

    g_signal_connect_swapped(focus, "leave", leave, self);
    gtk_widget_add_controller(self->control, focus);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_line_key), self);
    gtk_widget_add_controller(self->control, keys);
}

static void build_line(DioValueEditor *self)
{
    self->control =
        dio_box_add(GTK_WIDGET(self), g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars",
                                                   3, "max-width-chars", 8, NULL));
    g_signal_connect_swapped(self->control, "changed", G_CALLBACK(on_line_changed), self);
    g_signal_connect_swapped(self->control, "activate", G_CALLBACK(on_line_activate), self);
    add_controllers(self, G_CALLBACK(commit_line));
}

static void show_line(DioValueEditor *self)
{
    GtkEditable *entry = GTK_EDITABLE(self->control);
    g_autofree char *text = get_shown(self);

    gtk_editable_set_editable(entry, !self->read_only);
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), self->mixed          ? _("Mixed")
                                                     : self->field->label ? _(self->field->label)
                                                                          : "");
    if (self->typed || g_str_equal(text, gtk_editable_get_text(entry)))
        return;

    const gboolean selected = gtk_editable_get_selection_bounds(entry, NULL, NULL);
    const int position = gtk_editable_get_position(entry);
    gtk_editable_set_text(entry, text);
    if (gtk_widget_get_focus_child(self->control))
        gtk_editable_select_region(entry, selected ? 0 : position, selected ? -1 : position);
}

const DioEditorKind dio_line_editor = {build_line, show_line, commit_line};

static GtkTextBuffer *get_buffer(DioValueEditor *self)
{
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->control));
}

static char *get_text(DioValueEditor *self)
{
    GtkTextIter start, end;

    gtk_text_buffer_get_bounds(get_buffer(self), &start, &end);
    return gtk_text_buffer_get_text(get_buffer(self), &start, &end, FALSE);
}

/* Each key shows in the scene at once, and all of them are one step. */
static void on_text_changed(DioValueEditor *self)
{
    if (self->showing)
        return;

    g_autofree char *text = get_text(self);
    const DioEditPhase input = self->started ? DIO_PHASE_MORE : DIO_PHASE_ONCE;
    self->typed = self->started = TRUE;
    dio_value_editor_replace(self, &DIO_VALUE_STRING(text), input);
}

static void finish_text(DioValueEditor *self)
{
    self->typed = self->started = FALSE;
    if (!self->showing)
        dio_value_editor_update(self);
}

static void build_text(DioValueEditor *self)
{
    self->control = g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab",
                                 FALSE, NULL);
    dio_box_add(GTK_WIDGET(self),
                g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->control, "hexpand", TRUE,
                             "min-content-height", 58, "overflow", GTK_OVERFLOW_HIDDEN, NULL));
    g_signal_connect_swapped(get_buffer(self), "changed", G_CALLBACK(on_text_changed), self);
    add_controllers(self, G_CALLBACK(finish_text));
    self->wide = TRUE;
}

static void show_text(DioValueEditor *self)
{
    g_autofree char *text = get_shown(self);
    g_autofree char *old = get_text(self);

    gtk_text_view_set_editable(GTK_TEXT_VIEW(self->control), !self->read_only);
    if (!self->typed && !g_str_equal(text, old))
        gtk_text_buffer_set_text(get_buffer(self), text, -1);
}

const DioEditorKind dio_text_editor = {build_text, show_text, finish_text};

static gboolean take_file(DioValueEditor *self, GFile *file)
{
    const char *path = file ? g_file_peek_path(file) : NULL;

    if (path)
        dio_value_editor_replace(self, &DIO_VALUE_FILE(path), DIO_PHASE_ONCE);
    return path != NULL;
}

static void on_file_chosen(GListModel *files, GtkFileFilter *filter, gpointer data)
{
    DioValueEditor *self = data;
    g_autoptr(GFile) file = g_list_model_get_item(files, 0);

    /* Finishing the editor withdraws the question. */
    if (self->started)
        take_file(self, file);
}

static void add_sound_filters(GtkFileChooser *chooser)
{
    static const char *const suffixes[] = {"wav", "ogg", "oga", "flac"};
    g_autoptr(GtkFileFilter) sounds = gtk_file_filter_new(), all = gtk_file_filter_new();

    gtk_file_filter_set_name(sounds, _("Sounds"));
    for (guint i = 0; i < G_N_ELEMENTS(suffixes); i++)
        gtk_file_filter_add_suffix(sounds, suffixes[i]);
    gtk_file_filter_set_name(all, _("All Files"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, sounds);
    gtk_file_chooser_add_filter(chooser, all);
}

static void on_file_clicked(DioValueEditor *self)
{
    const char *path = dio_value_get_string(&self->value);
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
    GtkFileChooser *chooser =
        dio_chooser_new(window, _("Choose a File"), GTK_FILE_CHOOSER_ACTION_OPEN, _("_Choose"),
                        *path ? path : NULL);

    if (self->field == dio_type_find_field(&dio_sound_type, "file"))
        add_sound_filters(chooser);
    self->started = TRUE;
    dio_chooser_run(chooser, on_file_chosen, self);
}

static gboolean on_file_dropped(DioValueEditor *self, const GValue *value)
{
    return take_file(self, g_value_get_object(value));
}

static void build_file(DioValueEditor *self)
{
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);

    self->control = dio_box_add(
        GTK_WIDGET(self), dio_picker_new(gtk_image_new_from_icon_name("document-open-symbolic"),
                                         FALSE, G_CALLBACK(on_file_clicked), self));
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_file_dropped), self);
    gtk_widget_add_controller(self->control, GTK_EVENT_CONTROLLER(target));
}

static void show_file(DioValueEditor *self)
{
    const char *path = dio_value_get_string(&self->value);
    const gboolean named = *path && !self->mixed;
    g_autofree char *base = g_filename_display_basename(path);
    g_autofree char *whole = g_filename_display_name(path);

    dio_picker_set_text(self->control,
                        named         ? base
                        : self->mixed ? _("Mixed")
                                      : _("Choose…"),
                        !named);
    dio_widget_set_tooltip(self->control, named ? whole : _("Choose a file, or drop one here"));
    gtk_widget_set_sensitive(self->control, !self->read_only);
}

const DioEditorKind dio_file_editor = {build_file, show_file};
