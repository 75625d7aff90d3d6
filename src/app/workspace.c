#include "app/workspace.h"

#include "app/connections/connections-panel.h"
#include "app/disk-notice.h"
#include "app/files/files-page.h"
#include "app/history/history-page.h"
#include "app/inspector/inspector.h"
#include "app/problems/problems-panel.h"
#include "app/settings.h"
#include "app/shaders/programs-notice.h"
#include "app/shaders/shader-panel.h"
#include "app/state-page/state-page.h"
#include "app/timeline/timeline-panel.h"
#include "app/timeline/transport.h"
#include "app/tree/tree.h"
#include "app/viewport/viewport.h"
#include "edit/animation/clips.h"

#include <glib/gi18n-lib.h>

/* Of the window's height. */
#define SOURCE_SHARE 0.48

typedef enum { LEFT, BOTTOM, RIGHT, N_SIDES } Side;

typedef struct {
    Side side;
    GtkPaned *paned;
    GtkWidget *box, *tab_bar;
    GtkStack *stack;
    gboolean sized; /* it has been given its remembered size */
} Pane;

struct _DioWorkspace {
    AdwBin parent_instance;
    DioEditor *editor;
    GtkWidget *viewport;
    AdwToastOverlay *toasts;
    Pane panes[N_SIDES];
    gboolean has_made_room; /* for source; after that, the user's size stands */
};

G_DEFINE_FINAL_TYPE(DioWorkspace, dio_workspace, ADW_TYPE_BIN)

static const struct {
    const char *size_key, *shown_key;
} sides[N_SIDES] = {
    [LEFT] = {"left-pane-size", "left-pane-shown"},
    [BOTTOM] = {"bottom-pane-size", "bottom-pane-shown"},
    [RIGHT] = {"right-pane-size", "right-pane-shown"},
};

static const struct {
    const char *name, *title;
    Side side;
    GtkWidget *(*create)(DioEditor *editor);
} panels[] = {
    {"scene", N_("Scene"), LEFT, dio_tree_new},
    {"files", N_("Files"), LEFT, dio_files_page_new},
    {"fields", N_("Fields"), RIGHT, dio_inspector_new},
    {"state", N_("State"), RIGHT, dio_state_page_new},
    {"history", N_("History"), RIGHT, dio_history_page_new},
    {"connections", N_("Connections"), BOTTOM, dio_connections_panel_new},
    {"timeline", N_("Timeline"), BOTTOM, dio_timeline_panel_new},
    {"shaders", N_("Shaders"), BOTTOM, dio_shader_panel_new},
    {"problems", N_("Problems"), BOTTOM, dio_problems_panel_new},
};

static void set_pane_shown(Pane *pane, gboolean shown)
{
    if (shown == gtk_widget_get_visible(pane->box))
        return;
    gtk_widget_set_visible(pane->box, shown);
    g_settings_set_boolean(dio_get_settings(), sides[pane->side].shown_key, shown);
}

static void on_show_panel(DioWorkspace *self, const char *name)
{
    for (Pane *pane = self->panes; pane < self->panes + N_SIDES; pane++) {
        if (gtk_stack_get_child_by_name(pane->stack, name)) {
            gtk_stack_set_visible_child_name(pane->stack, name);
            set_pane_shown(pane, TRUE);
        }
    }
}

static gboolean is_pane_shown(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return gtk_widget_get_visible(DIO_WORKSPACE(data)->panes[command->argument].box);
}

static gboolean toggle_pane(DioEditor *editor, const DioCommand *command, gpointer data,
                            GError **error)
{
    set_pane_shown(&DIO_WORKSPACE(data)->panes[command->argument],
                   !is_pane_shown(editor, command, data));
    return TRUE;
}

static gboolean show_panel(DioEditor *editor, const DioCommand *command, gpointer data,
                           GError **error)
{
    dio_editor_show_panel(editor, command->name + strlen("show-"));
    return TRUE;
}

static gboolean show_shaders(DioEditor *editor, const DioCommand *command, gpointer data,
                             GError **error)
{
    dio_editor_show_source(editor, NULL, 0);
    return TRUE;
}

static gboolean has_shaders(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return gtk_widget_get_visible(
        gtk_stack_get_child_by_name(DIO_WORKSPACE(data)->panes[BOTTOM].stack, "shaders"));
}

static gboolean take_focus(GtkWidget *area)
{
    if (!gtk_widget_get_mapped(area) ||
        !(gtk_widget_grab_focus(area) || gtk_widget_child_focus(area, GTK_DIR_TAB_FORWARD)))
        return FALSE;
    /* On to a control, which has a name to be read out. */
    if (GTK_IS_SCROLLED_WINDOW(gtk_root_get_focus(gtk_widget_get_root(area))))
        gtk_widget_child_focus(area, GTK_DIR_TAB_FORWARD);
    return TRUE;
}

/* Goes round the viewport and the panes that are shown, by the command's argument. */
static gboolean cycle_focus(DioEditor *editor, const DioCommand *command, gpointer data,
                            GError **error)
{
    enum { N_AREAS = N_SIDES + 1 };
    DioWorkspace *self = data;
    GtkWidget *focus = gtk_window_get_focus(dio_editor_get_window(editor));
    int area = N_SIDES; /* the viewport */

    for (Side side = LEFT; side < N_SIDES; side++)
        if (focus && gtk_widget_is_ancestor(focus, self->panes[side].box))
            area = side;
    do
        area = (area + command->argument + N_AREAS) % N_AREAS;
    while (area != N_SIDES && !take_focus(gtk_stack_get_visible_child(self->panes[area].stack)) &&
           !take_focus(self->panes[area].tab_bar));
    if (area == N_SIDES)
        gtk_widget_grab_focus(GTK_WIDGET(self));
    return TRUE;
}

/* A GtkPaned would take F6 for itself, and it knows only its own two halves. */
static gboolean on_key_captured(GtkEventController *controller, guint key, guint code,
                                GdkModifierType state, DioWorkspace *self)
{
    return key == GDK_KEY_F6 &&
           dio_editor_handle_key(self->editor, gtk_event_controller_get_current_event(controller));
}

static const DioCommand pane_commands[] = {
    {"left-pane", N_("Left Pane"), DIO_SECTION_PANELS, "F9", toggle_pane, NULL, is_pane_shown,
     LEFT},
    {"bottom-pane", N_("Bottom Pane"), DIO_SECTION_PANELS, "<Control>F9", toggle_pane, NULL,
     is_pane_shown, BOTTOM},
    {"right-pane", N_("Right Pane"), DIO_SECTION_PANELS, "<Shift>F9", toggle_pane, NULL,
     is_pane_shown, RIGHT},
    {"next-pane", N_("Go to Next Pane"), DIO_SECTION_PANELS, "F6", cycle_focus, .argument = 1},
    {"previous-pane", N_("Go to Previous Pane"), DIO_SECTION_PANELS, "<Shift>F6", cycle_focus,
     .argument = -1},
};

static const DioCommand panel_commands[] = {
    {"show-scene", N_("Show Scene"), DIO_SECTION_PANELS, "<Alt>1", show_panel},
    {"show-files", N_("Show Files"), DIO_SECTION_PANELS, "<Alt>2", show_panel},
    {"show-fields", N_("Show Fields"), DIO_SECTION_PANELS, "<Alt>3", show_panel},
    {"show-state", N_("Show State"), DIO_SECTION_PANELS, "<Alt>4", show_panel},
    {"show-history", N_("Show History"), DIO_SECTION_PANELS, "<Alt>5", show_panel},
    {"show-connections", N_("Show Connections"), DIO_SECTION_PANELS, "<Alt>6", show_panel},
    {"show-timeline", N_("Show Timeline"), DIO_SECTION_PANELS, "<Alt>7", show_panel},
    {"show-problems", N_("Show Problems"), DIO_SECTION_PANELS, "<Alt>8", show_panel},
    {"show-shaders", N_("Show Shaders"), DIO_SECTION_PANELS, "<Alt>9", show_shaders, has_shaders},
};

static int get_pane_size(const Pane *pane)
{
    return pane->side == BOTTOM ? gtk_widget_get_height(pane->box)
                                : gtk_widget_get_width(pane->box);
}

/* A GtkPaned counts from its start, so a pane first gets its size as a request. Once that is
 * allocated the divider stays where it is, and the request goes so that the pane can shrink. */
static gboolean pin_divider(GtkWidget *box, GdkFrameClock *clock, gpointer data)
{
    Pane *pane = data;

    if (get_pane_size(pane) == 0)
        return G_SOURCE_CONTINUE;
    gtk_paned_set_position(pane->paned, gtk_paned_get_position(pane->paned));
    gtk_widget_set_size_request(box, -1, -1);
    pane->sized = TRUE;
    return G_SOURCE_REMOVE;
}

static void remember_size(Pane *pane)
{
    if (pane->sized && get_pane_size(pane) > 0)
        dio_settings_set_size(sides[pane->side].size_key, get_pane_size(pane));
}

/* Puts a new pane on @side of @centre, and returns the two together. */
static GtkWidget *add_pane(DioWorkspace *self, Side side, GtkWidget *centre)
{
    Pane *pane = &self->panes[side];
    int size = g_settings_get_int(dio_get_settings(), sides[side].size_key);
    GtkWidget *tabs = gtk_stack_switcher_new();

    pane->side = side;
    pane->stack = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE,
                               "vhomogeneous", FALSE, NULL);
    gtk_stack_switcher_set_stack(GTK_STACK_SWITCHER(tabs), pane->stack);
    gtk_widget_remove_css_class(tabs, "linked");
    gtk_widget_set_hexpand(tabs, FALSE);
    pane->tab_bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_widget_add_css_class(pane->tab_bar, "tab-bar");
    gtk_box_append(GTK_BOX(pane->tab_bar), tabs);

    pane->box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(pane->box, "pane");
    gtk_box_append(GTK_BOX(pane->box), pane->tab_bar);
    gtk_box_append(GTK_BOX(pane->box), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_box_append(GTK_BOX(pane->box), GTK_WIDGET(pane->stack));
    gtk_widget_set_size_request(pane->box, side == BOTTOM ? -1 : size, side == BOTTOM ? size : -1);
    gtk_widget_set_visible(pane->box,
                           g_settings_get_boolean(dio_get_settings(), sides[side].shown_key));
    gtk_widget_add_tick_callback(pane->box, pin_divider, pane, NULL);

    pane->paned = g_object_new(
        GTK_TYPE_PANED, "orientation",
        side == BOTTOM ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL, "start-child",
        side == LEFT ? pane->box : centre, "end-child", side == LEFT ? centre : pane->box,
        "resize-start-child", side != LEFT, "resize-end-child", side == LEFT, "shrink-start-child",
        FALSE, "shrink-end-child", FALSE, NULL);
    g_signal_connect_swapped(pane->box, "unmap", G_CALLBACK(remember_size), pane);
    return GTK_WIDGET(pane->paned);
}

static GtkWidget *make_panel(DioEditor *editor, GtkWidget *(*create)(DioEditor *editor))
{
    GtkWidget *panel = create(editor);
    /* So that a panel need not take a reference of its own. */
    g_object_set_data_full(G_OBJECT(panel), "editor", g_object_ref(editor), g_object_unref);
    return panel;
}

/* Source needs more lines than the other panels at the bottom do. */
static void on_show_source(DioWorkspace *self)
{
    const Pane *pane = &self->panes[BOTTOM];
    const int lowest = (int) (gtk_widget_get_height(GTK_WIDGET(pane->paned)) * (1 - SOURCE_SHARE));

    if (pane->sized && !self->has_made_room && gtk_paned_get_position(pane->paned) > lowest)
        gtk_paned_set_position(pane->paned, lowest);
    self->has_made_room = TRUE;
}

static void update_problem_count(DioWorkspace *self)
{
    GtkStack *stack = self->panes[BOTTOM].stack;
    guint count =
        dio_problems_count(dio_document_get_problems(dio_editor_get_document(self->editor)));
    g_autofree char *title =
        count ? g_strdup_printf(_("Problems (%u)"), count) : g_strdup(_("Problems"));

    gtk_stack_page_set_title(
        gtk_stack_get_page(stack, gtk_stack_get_child_by_name(stack, "problems")), title);
}

static gboolean dio_workspace_grab_focus(GtkWidget *widget)
{
    GtkWidget *viewport = DIO_WORKSPACE(widget)->viewport;

    if (!gtk_widget_grab_focus(viewport) && !gtk_widget_child_focus(viewport, GTK_DIR_TAB_FORWARD))
        gtk_root_set_focus(gtk_widget_get_root(widget), NULL);
    return TRUE;
}

/* By default Tab would grab the focus, and so pass over the left pane. */
static gboolean dio_workspace_focus(GtkWidget *widget, GtkDirectionType direction)
{
    return gtk_widget_child_focus(adw_bin_get_child(ADW_BIN(widget)), direction);
}

static void dio_workspace_class_init(DioWorkspaceClass *klass)
{
    GTK_WIDGET_CLASS(klass)->focus = dio_workspace_focus;
    GTK_WIDGET_CLASS(klass)->grab_focus = dio_workspace_grab_focus;
}

static void dio_workspace_init(DioWorkspace *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_captured), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

AdwToastOverlay *dio_workspace_get_toasts(DioWorkspace *self)
{
    return self->toasts;
}

GtkWidget *dio_workspace_new(DioEditor *editor)
{
    DioWorkspace *self = g_object_new(DIO_TYPE_WORKSPACE, NULL);
    DioDocument *document = dio_editor_get_document(editor);

    self->editor = editor;
    self->viewport = make_panel(editor, dio_viewport_new);
    self->toasts = g_object_new(ADW_TYPE_TOAST_OVERLAY, "child", self->viewport, NULL);
    GtkWidget *content = GTK_WIDGET(self->toasts);
    for (Side side = LEFT; side < N_SIDES; side++)
        content = add_pane(self, side, content);

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_set_vexpand(content, TRUE);
    gtk_box_append(GTK_BOX(box), dio_disk_notice_new(editor));
    gtk_box_append(GTK_BOX(box), dio_programs_notice_new(editor));
    gtk_box_append(GTK_BOX(box), content);
    adw_bin_set_child(ADW_BIN(self), box);
    gtk_box_append(GTK_BOX(self->panes[BOTTOM].tab_bar), make_panel(editor, dio_transport_new));
    for (gsize i = 0; i < G_N_ELEMENTS(panels); i++) {
        GtkWidget *panel = make_panel(editor, panels[i].create);
        GtkStackPage *page = gtk_stack_add_titled(self->panes[panels[i].side].stack, panel,
                                                  panels[i].name, _(panels[i].title));

        /* A panel that hides itself takes its tab along. */
        g_object_bind_property(panel, "visible", page, "visible", G_BINDING_SYNC_CREATE);
    }

    dio_editor_add_commands(editor, pane_commands, G_N_ELEMENTS(pane_commands), self);
    dio_editor_add_commands(editor, panel_commands, G_N_ELEMENTS(panel_commands), self);
    g_signal_connect_object(editor, "show-panel", G_CALLBACK(on_show_panel), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(editor, "show-source", G_CALLBACK(on_show_source), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "problems-changed", G_CALLBACK(update_problem_count), self,
                            G_CONNECT_SWAPPED);
    update_problem_count(self);
    if (dio_problems_count(dio_document_get_problems(document)) > 0)
        gtk_stack_set_visible_child_name(self->panes[BOTTOM].stack, "problems");
    else if (dio_document_get_clips(document)->len > 0)
        gtk_stack_set_visible_child_name(self->panes[BOTTOM].stack, "timeline");
    return GTK_WIDGET(self);
}
