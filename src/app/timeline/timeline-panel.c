#include "app/timeline/timeline-panel.h"

#include "app/inspector/number-entry.h"
#include "app/timeline/clip-button.h"
#include "app/timeline/sheet-actions.h"
#include "app/timeline/tool-bar.h"

#include <glib/gi18n-lib.h>

#define DIO_TYPE_TIMELINE (dio_timeline_get_type())
G_DECLARE_FINAL_TYPE(DioTimeline, dio_timeline, DIO, TIMELINE, GtkBox)

struct _DioTimeline {
    GtkBox parent_instance;
    DioSheet *sheet;
    GtkWidget *repeat, *key_bar, *count, *time, *value, *scrollbar;
    DioGesture gesture;
};

G_DEFINE_FINAL_TYPE(DioTimeline, dio_timeline, GTK_TYPE_BOX)

static double get_selected_value(const DioSheet *sheet)
{
    return dio_sheet_get_key_value(sheet->selected.track, sheet->selected.index, sheet->curve);
}

static void on_sheet_changed(DioTimeline *self)
{
    const DioKeySummary *selected = &self->sheet->selected;
    const DioKeyframes *track = dio_sheet_get_track(self->sheet, self->sheet->row);
    const char *const repeats[] = {_("Plays Once"), _("Loops"), _("Swings")};

    gtk_widget_set_sensitive(self->repeat, track != NULL);
    gtk_menu_button_set_label(GTK_MENU_BUTTON(self->repeat),
                              repeats[track ? track->loop : DIO_LOOP_ONCE]);
    if (selected->count == 0 && gtk_widget_get_focus_child(self->key_bar))
        gtk_widget_grab_focus(GTK_WIDGET(self->sheet));
    gtk_widget_set_visible(self->key_bar, selected->count > 0);
    if (selected->count == 0)
        return;

    g_autofree char *count = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%'u key", "%'u keys", selected->count), selected->count);
    gtk_label_set_text(GTK_LABEL(self->count), count);
    dio_number_entry_set_value(DIO_NUMBER_ENTRY(self->time), selected->from, FALSE);
    dio_number_entry_set_value(DIO_NUMBER_ENTRY(self->value), get_selected_value(self->sheet),
                               FALSE);
    gtk_widget_set_visible(self->value, self->sheet->shows_curves &&
                                            dio_track_count_curves(selected->track) > 0);
}

/* The entries show the earliest selected key, and the others keep their distance from it. */
static void on_key_edited(DioTimeline *self, const DioValueEdit *edit, DioEditPhase input,
                          DioNumberEntry *entry)
{
    DioSheet *sheet = self->sheet;

    g_autoptr(GError) error = NULL;
    DioKeyMove move = {.scale = 1, .curve = sheet->curve};

    sheet->selected = dio_key_set_summarize(sheet->keys);
    if (GTK_WIDGET(entry) == self->time)
        move.offset = dio_number_entry_get_value(entry) - sheet->selected.from;
    else if (sheet->selected.count > 0)
        move.rise = dio_number_entry_get_value(entry) - get_selected_value(sheet);

    dio_gesture_begin(&self->gesture, sheet->document, input, _("Move Keys"));
    dio_gesture_end(&self->gesture, sheet->document, input,
                    !edit || dio_edit_move_keys(sheet->document, sheet->keys, NULL, &move, &error));
    dio_editor_report(sheet->editor, error);
}

static GtkWidget *add_entry(DioTimeline *self, const char *name, DioUnit unit)
{
    GtkWidget *entry =
        dio_box_add(self->key_bar, dio_number_entry_new(name, (DioNumberStyle){.unit = unit}));
    g_object_set(entry, "width-request", 72, "hexpand", FALSE, "valign", GTK_ALIGN_CENTER,
                 "tooltip-text", name, NULL);
    g_signal_connect_swapped(entry, "edited", G_CALLBACK(on_key_edited), self);
    return entry;
}

static GtkWidget *make_bar(DioTimeline *self, DioEditor *editor)
{
    GtkWidget *bar = dio_tool_bar_new();
    g_autoptr(GMenu) easings = dio_sheet_easing_menu_new();
    g_autoptr(GMenu) repeats = dio_sheet_repeat_menu_new();

    dio_tool_bar_add(bar, TRUE, "keys.view::keys", NULL, _("Dope Sheet"),
                     _("Show when each track has keys"));
    dio_tool_bar_add(bar, TRUE, "keys.view::curves", NULL, _("Curves"),
                     _("Show how the current track’s values change"));
    gtk_box_append(GTK_BOX(bar), gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    dio_clip_button_add(bar, editor);
    self->repeat = dio_tool_bar_add_menu(
        bar, repeats, NULL, _("Repeat Track"),
        _("What the current track does after its last key, here and in exported files"));
    dio_tool_bar_add(bar, FALSE, "editor.add-key", "dio-key-add-symbolic", NULL,
                     _("Key the Selection"));

    self->key_bar = dio_box_add(bar, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    gtk_widget_set_visible(self->key_bar, FALSE);
    gtk_box_append(GTK_BOX(self->key_bar), gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    self->count = dio_box_add(self->key_bar, dio_short_label_new(NULL, "dim-label"));
    self->time = add_entry(self, _("Key time"), DIO_UNIT_SECONDS);
    self->value = add_entry(self, _("Key value"), DIO_UNIT_NONE);
    dio_tool_bar_add_menu(self->key_bar, easings, NULL, _("Easing"),
                          _("The way from each selected key to the next"));
    dio_tool_bar_add(self->key_bar, FALSE, "keys.delete", "user-trash-symbolic", NULL,
                     _("Delete Keys"));

    dio_tool_bar_add_spring(bar);
    dio_tool_bar_add(bar, TRUE, "editor.all-tracks", NULL, _("Whole Scene"),
                     _("Show every track, not only those of the selection"));
    dio_tool_bar_add(bar, FALSE, "keys.fit", "zoom-fit-best-symbolic", NULL, _("Fit the Keys"));
    return bar;
}

static void on_scroll_changed(DioTimeline *self, GtkAdjustment *scroll)
{
    const gboolean needed = gtk_adjustment_get_upper(scroll) > gtk_adjustment_get_page_size(scroll);
    /* Hiding it would change the layout while that is being made. */
    gtk_widget_set_opacity(self->scrollbar, needed);
    gtk_widget_set_can_target(self->scrollbar, needed);
}

static void dio_timeline_class_init(DioTimelineClass *klass)
{
}

static void dio_timeline_init(DioTimeline *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
}

GtkWidget *dio_timeline_panel_new(DioEditor *editor)
{
    DioTimeline *self = g_object_new(DIO_TYPE_TIMELINE, NULL);
    GtkWidget *overlay = gtk_overlay_new();

    self->sheet = DIO_SHEET(dio_sheet_new(editor));
    self->scrollbar = g_object_new(GTK_TYPE_SCROLLBAR, "orientation", GTK_ORIENTATION_VERTICAL,
                                   "adjustment", self->sheet->scroll, "halign", GTK_ALIGN_END,
                                   "margin-top", DIO_SHEET_RULER, NULL);
    gtk_overlay_set_child(GTK_OVERLAY(overlay),
                          g_object_new(ADW_TYPE_BIN, "child", self->sheet, NULL));
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->scrollbar);

    dio_widget_report_input_to(GTK_WIDGET(self), editor);
    dio_sheet_actions_add(self->sheet, GTK_WIDGET(self));
    /* In a narrow window the bar scrolls, so that selecting a key never widens the pane. */
    gtk_box_append(GTK_BOX(self),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", make_bar(self, editor),
                                "hscrollbar-policy", GTK_POLICY_EXTERNAL, "vscrollbar-policy",
                                GTK_POLICY_NEVER, NULL));
    gtk_box_append(GTK_BOX(self), overlay);
    g_signal_connect_object(self->sheet, "changed", G_CALLBACK(on_sheet_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->sheet->scroll, "changed", G_CALLBACK(on_scroll_changed), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
