#include "app/shaders/source-view.h"

#include "app/inspector/controls.h"
#include "app/shaders/file-bar.h"
#include "app/shaders/scroller.h"
#include "core/text.h"
#include "edit/shading/programs.h"
#include "edit/shading/typing.h"

#include <glib/gi18n-lib.h>
#include <gtksourceview/gtksource.h>

#define ERROR_MARK "error"
#define MESSAGE "dio-message"
#define INDENT 4
#define ERROR_RGBA 0xe01b24ff

struct _DioSourceView {
    GtkBox parent_instance;
    DioEditor *editor;
    DioObject *shader;
    DioTyping *typing;
    GtkWidget *view, *file_bar;
    GtkTextBuffer *buffer;
    gboolean is_showing;   /* the buffer is being changed, and not by the user */
    gboolean follows_undo; /* the cursor goes to the next change that is shown */
};

G_DEFINE_FINAL_TYPE(DioSourceView, dio_source_view, GTK_TYPE_BOX)

static char *copy_text(DioSourceView *self)
{
    GtkTextIter start, end;

    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    return gtk_text_buffer_get_text(self->buffer, &start, &end, TRUE);
}

static void on_buffer_changed(DioSourceView *self)
{
    if (!self->is_showing)
        dio_typing_take(self->typing, copy_text(self));
}

/* Whether the text can be cut before @at: within neither a character nor a line's end. */
static gboolean is_boundary(const char *text, gsize at)
{
    return (text[at] & 0xc0) != 0x80 && !(at > 0 && text[at - 1] == '\r' && text[at] == '\n');
}

static void scroll_to_cursor(DioSourceView *self)
{
    gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(self->view),
                                 gtk_text_buffer_get_insert(self->buffer), 0.2, FALSE, 0, 0);
}

/* The errors take their room from the text, which may be where the cursor is. */
static void on_resized(DioSourceView *self)
{
    if (gtk_widget_has_focus(self->view))
        scroll_to_cursor(self);
}

/* Replaces only what differs, so that the cursor and the scrolling stay. */
static void show_text(DioSourceView *self, const char *text)
{
    g_autofree char *old = copy_text(self);
    const gsize old_length = strlen(old), length = strlen(text);
    gsize head = 0, tail = 0;
    GtkTextIter from, to;

    if (g_str_equal(old, text))
        return;
    while (old[head] == text[head])
        head++;
    while (!is_boundary(old, head) || !is_boundary(text, head))
        head--;
    while (head + tail < MIN(old_length, length) &&
           old[old_length - tail - 1] == text[length - tail - 1])
        tail++;
    while (!is_boundary(old, old_length - tail) || !is_boundary(text, length - tail))
        tail--;

    gtk_text_buffer_get_iter_at_mark(self->buffer, &from, gtk_text_buffer_get_insert(self->buffer));
    const int line = gtk_text_iter_get_line(&from), column = gtk_text_iter_get_line_offset(&from),
              cursor = gtk_text_iter_get_offset(&from);
    const int first = (int) g_utf8_strlen(old, (gssize) head),
              last = (int) g_utf8_strlen(old, (gssize) (old_length - tail));

    self->is_showing = TRUE;
    gtk_text_buffer_get_iter_at_offset(self->buffer, &from, first);
    gtk_text_buffer_get_iter_at_offset(self->buffer, &to, last);
    gtk_text_buffer_delete(self->buffer, &from, &to);
    gtk_text_buffer_insert(self->buffer, &from, text + head, (int) (length - head - tail));
    self->is_showing = FALSE;

    if (self->follows_undo) {
        gtk_text_buffer_place_cursor(self->buffer, &from);
        scroll_to_cursor(self);
    } else if (cursor >= first && (cursor < last || old_length == 0)) {
        gtk_text_buffer_get_iter_at_line_offset(self->buffer, &from, line, column);
        gtk_text_buffer_place_cursor(self->buffer, &from);
    }
}

void dio_source_view_refresh(DioSourceView *self)
{
    const DioShader *shader = (const DioShader *) self->shader;
    const gboolean is_owned = dio_document_owns(dio_editor_get_document(self->editor), shader);
    g_autofree char *text = dio_text_take_shown(g_strdup(dio_shader_get_text(shader, NULL)));
    /* Translators: for screen readers; %s is a stage, such as Vertex. */
    g_autofree char *name =
        g_strdup_printf(_("%s shader source"), _(dio_shader_stage_choices[shader->stage].label));

    if (!dio_typing_is_waiting(self->typing))
        show_text(self, text);
    gtk_text_view_set_editable(GTK_TEXT_VIEW(self->view), is_owned);
    dio_control_describe(self->view, name, NULL);
    dio_file_bar_refresh(DIO_FILE_BAR(self->file_bar));
}

void dio_source_view_finish(DioSourceView *self)
{
    if (self->typing)
        dio_typing_finish(self->typing);
}

guint dio_source_view_mark(DioSourceView *self, const DioProblems *problems)
{
    GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(self->buffer);
    const gboolean is_current = !dio_typing_is_waiting(self->typing);
    GtkTextIter start, end;
    guint count = 0;

    /* While newer text waits, the marks have moved with their lines and the numbers have not. */
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    if (is_current)
        gtk_source_buffer_remove_source_marks(buffer, &start, &end, ERROR_MARK);
    for (guint i = 0; i < dio_problems_count(problems); i++) {
        const DioProblem *problem = dio_problems_get(problems, i);

        count += problem->object == self->shader;
        if (problem->object != self->shader || problem->line == 0 || !is_current)
            continue;
        gtk_text_buffer_get_iter_at_line(self->buffer, &start, (int) problem->line - 1);
        g_object_set_data_full(
            G_OBJECT(gtk_source_buffer_create_source_mark(buffer, NULL, ERROR_MARK, &start)),
            MESSAGE, g_strdup(problem->message), g_free);
    }
    return count;
}

void dio_source_view_go_to(DioSourceView *self, guint line)
{
    GtkTextIter at;

    if (line > 0) {
        gtk_text_buffer_get_iter_at_line(self->buffer, &at, (int) line - 1);
        gtk_text_buffer_place_cursor(self->buffer, &at);
        gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(self->view),
                                     gtk_text_buffer_get_insert(self->buffer), 0, TRUE, 0, 0.5);
    }
    gtk_widget_grab_focus(self->view);
}

DioObject *dio_source_view_get_shader(DioSourceView *self)
{
    return self->shader;
}

/* The document's history is the only one, so its keys must not reach the text view's own. */
static gboolean on_key_captured(GtkEventController *keys, guint key, guint code,
                                GdkModifierType state, DioSourceView *self)
{
    GdkEvent *event = gtk_event_controller_get_current_event(keys);
    const gboolean undoes = gdk_key_event_matches(event, GDK_KEY_z, GDK_CONTROL_MASK);

    if (!undoes && !gdk_key_event_matches(event, GDK_KEY_y, GDK_CONTROL_MASK) &&
        !gdk_key_event_matches(event, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK))
        return GDK_EVENT_PROPAGATE;
    dio_source_view_finish(self);
    self->follows_undo = TRUE;
    dio_editor_run(self->editor, undoes ? "undo" : "redo");
    dio_source_view_refresh(self);
    self->follows_undo = FALSE;
    return GDK_EVENT_STOP;
}

static void follow_style(DioSourceView *self)
{
    const gboolean is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());

    gtk_source_buffer_set_style_scheme(
        GTK_SOURCE_BUFFER(self->buffer),
        gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                   is_dark ? "Adwaita-dark" : "Adwaita"));
}

static char *get_mark_tooltip(GtkSourceMarkAttributes *attributes, GObject *mark)
{
    return g_strdup(g_object_get_data(mark, MESSAGE));
}

static GdkPixbuf *make_dot(void)
{
    enum { SIZE = 32, RADIUS = 9 };
    GdkPixbuf *dot = gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, SIZE, SIZE);
    guchar *pixels = gdk_pixbuf_get_pixels(dot);

    gdk_pixbuf_fill(dot, ERROR_RGBA);
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            const double inside = RADIUS - hypot(x - (SIZE - 1) / 2.0, y - (SIZE - 1) / 2.0);
            pixels[y * gdk_pixbuf_get_rowstride(dot) + 4 * x + 3] =
                (guchar) (255 * CLAMP(inside, 0, 1));
        }
    }
    return dot;
}

static void make_view(DioSourceView *self)
{
    g_autoptr(GtkSourceBuffer) buffer = gtk_source_buffer_new(NULL);
    g_autoptr(GtkSourceMarkAttributes) errors = gtk_source_mark_attributes_new();
    g_autoptr(GdkPixbuf) dot = make_dot();

    self->buffer = GTK_TEXT_BUFFER(buffer);
    gtk_text_buffer_set_enable_undo(self->buffer, FALSE);
    gtk_source_buffer_set_language(buffer, gtk_source_language_manager_get_language(
                                               gtk_source_language_manager_get_default(), "glsl"));
    self->view = g_object_new(GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "monospace", TRUE,
                              "show-line-numbers", TRUE, "show-line-marks", TRUE, "auto-indent",
                              TRUE, "tab-width", INDENT, "insert-spaces-instead-of-tabs", TRUE,
                              "smart-backspace", TRUE, "smart-home-end",
                              GTK_SOURCE_SMART_HOME_END_BEFORE, "wrap-mode", GTK_WRAP_WORD_CHAR,
                              "left-margin", 4, "top-margin", 4, "bottom-margin", 4, NULL);
    gtk_widget_add_css_class(self->view, "dio-source-view");

    /* The gutter would draw a symbolic icon grey. */
    gtk_source_mark_attributes_set_pixbuf(errors, dot);
    gtk_source_mark_attributes_set_background(errors, &(GdkRGBA){0.88f, 0.11f, 0.14f, 0.2f});
    g_signal_connect(errors, "query-tooltip-text", G_CALLBACK(get_mark_tooltip), NULL);
    gtk_source_view_set_mark_attributes(GTK_SOURCE_VIEW(self->view), ERROR_MARK, errors, 0);
    g_signal_connect_object(buffer, "changed", G_CALLBACK(on_buffer_changed), self,
                            G_CONNECT_SWAPPED);
}

static void dio_source_view_dispose(GObject *object)
{
    DioSourceView *self = DIO_SOURCE_VIEW(object);

    self->is_showing = TRUE;
    g_clear_object(&self->typing);
    g_clear_pointer(&self->shader, dio_object_unref);
    G_OBJECT_CLASS(dio_source_view_parent_class)->dispose(object);
}

static void dio_source_view_class_init(DioSourceViewClass *klass)
{
    /* Here, so that a scene without programs does not pay for it. */
    gtk_source_init();
    G_OBJECT_CLASS(klass)->dispose = dio_source_view_dispose;
}

static void dio_source_view_init(DioSourceView *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();

    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    make_view(self);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_captured), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    g_signal_connect_object(focus, "leave", G_CALLBACK(dio_source_view_finish), self,
                            G_CONNECT_SWAPPED);
    gtk_widget_add_controller(self->view, focus);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(follow_style), self, G_CONNECT_SWAPPED);
    follow_style(self);
}

GtkWidget *dio_source_view_new(DioEditor *editor, gpointer shader)
{
    DioSourceView *self = g_object_new(DIO_TYPE_SOURCE_VIEW, NULL);

    self->editor = editor;
    self->shader = dio_object_ref(shader);
    self->typing = dio_typing_new(dio_editor_get_document(editor), shader);
    self->file_bar = dio_box_add(GTK_WIDGET(self), dio_file_bar_new(editor, shader));
    dio_box_add(GTK_WIDGET(self), dio_scroller_new(self->view));
    g_signal_connect_object(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)),
                            "notify::page-size", G_CALLBACK(on_resized), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(editor, "finish-typing", G_CALLBACK(dio_source_view_finish), self,
                            G_CONNECT_SWAPPED);
    dio_source_view_refresh(self);
    return GTK_WIDGET(self);
}
