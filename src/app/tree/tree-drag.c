#include "app/tree/tree-drag.h"

#include "app/tree/tree-row.h"
#include "edit/clipboard.h"
#include "edit/structure.h"

#include <glib/gi18n-lib.h>

#define ACTIONS (GDK_ACTION_MOVE | GDK_ACTION_COPY | GDK_ACTION_LINK)
/* The list scrolls while the pointer is this near an end, faster the nearer it is. */
#define SCROLL_MARGIN 36.0
#define SCROLL_PIXELS_A_SECOND 900.0
#define EXPAND_DELAY (G_USEC_PER_SEC * 3 / 4)

typedef enum { BEFORE, INTO, AFTER } Place;
static const char *const styles[] = {"drop-before", "drop-into", "drop-after"};

typedef struct {
    GtkWidget *list;
    DioEditor *editor;
    DioTreeModel *model;
    GtkDropTarget *target;

    DioTreeRow *row; /* weak: the one with the indicator */
    Place place;
    gint64 since, last_frame;
    double y;
    guint tick;
} Dragging;

/* Weak: the document whose rows are being dragged, in any window. */
static DioDocument *origin;

static DioSelection *get_selection(const Dragging *self)
{
    return dio_editor_get_selection(self->editor);
}

static GdkContentProvider *on_prepare(GtkDragSource *source, double x, double y, Dragging *self)
{
    DioTreeRow *row = dio_tree_row_pick(self->list, y);

    if (!row || GTK_IS_TEXT(gtk_widget_pick(self->list, x, y, GTK_PICK_DEFAULT)))
        return NULL;

    /* The selection stays as it is, so that the inspector's fields can take the drop. */
    DioPath *path = dio_tree_row_get_path(row);
    g_autoptr(GPtrArray) paths = NULL;
    if (dio_selection_contains(get_selection(self), path)) {
        paths = dio_selection_get_tops(get_selection(self));
    } else {
        paths = dio_paths_new();
        g_ptr_array_add(paths, dio_path_ref(path));
    }
    DioDrag drag = {paths, DIO_OBJECT(dio_path_get_node(path)), NULL};
    return gdk_content_provider_new_typed(DIO_TYPE_DRAG, &drag);
}

static void on_drag_begin(GtkDragSource *source, GdkDrag *drag, Dragging *self)
{
    g_auto(GValue) value = G_VALUE_INIT;

    g_value_init(&value, DIO_TYPE_DRAG);
    gdk_content_provider_get_value(gdk_drag_get_content(drag), &value, NULL);

    const DioDrag *dragged = g_value_get_boxed(&value);
    guint count = dragged->paths->len;
    g_autofree char *text =
        count == 1
            ? g_strdup(dio_object_get_label(dragged->object))
            : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u node", "%'u nodes", count), count);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END,
                                    "max-width-chars", 30, NULL);

    gtk_widget_add_css_class(label, "dragged-nodes");
    gtk_drag_icon_set_child(GTK_DRAG_ICON(gtk_drag_icon_get_for_drag(drag)), label);
    gdk_drag_set_hotspot(drag, -16, -16);
    g_set_weak_pointer(&origin, dio_editor_get_document(self->editor));
}

static void on_drag_end(Dragging *self)
{
    g_clear_weak_pointer(&origin);
}

static void indicate(Dragging *self, DioTreeRow *row, Place place)
{
    if (row == self->row && place == self->place)
        return;
    if (self->row)
        gtk_widget_remove_css_class(GTK_WIDGET(self->row), styles[self->place]);
    if (row)
        gtk_widget_add_css_class(GTK_WIDGET(row), styles[place]);
    g_set_weak_pointer(&self->row, row);
    self->place = place;
    self->since = g_get_monotonic_time();
}

static gboolean takes_children(const Dragging *self, const DioPath *path)
{
    DioNode *node = dio_path_get_node(path);
    return dio_object_is_a(node, &dio_group_type) &&
           dio_document_owns(dio_editor_get_document(self->editor), node);
}

/* Shows where a drop at the pointer would go. Below the last row, that is the end of the root. */
static void aim(Dragging *self)
{
    DioTreeRow *row = dio_tree_row_pick(self->list, self->y);
    graphene_rect_t bounds;

    if (!row || !gtk_widget_compute_bounds(GTK_WIDGET(row), self->list, &bounds)) {
        indicate(self, dio_tree_row_find(self->list, 0), INTO);
        return;
    }

    DioPath *path = dio_tree_row_get_path(row);
    guint position = dio_tree_row_get_position(row);
    double edge = takes_children(self, path) ? 0.25 : 0.5;
    double fraction = (self->y - bounds.origin.y) / bounds.size.height;
    Place place = fraction < edge ? BEFORE : fraction < 1 - edge ? INTO : AFTER;

    if (place == AFTER && edge < 0.5 && dio_tree_model_is_expanded(self->model, position))
        indicate(self, dio_tree_row_find(self->list, position + 1), BEFORE);
    else
        indicate(self, row, path->parent ? place : INTO);
}

static gboolean on_tick(GtkWidget *list, GdkFrameClock *clock, gpointer data)
{
    Dragging *self = data;
    GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list));
    gint64 now = g_get_monotonic_time();
    double seconds = (double) (now - self->last_frame) / G_USEC_PER_SEC;
    double speed = (MAX(0, self->y - gtk_widget_get_height(list) + SCROLL_MARGIN) -
                    MAX(0, SCROLL_MARGIN - self->y)) /
                   SCROLL_MARGIN;

    self->last_frame = now;
    aim(self);
    if (speed != 0)
        gtk_adjustment_set_value(adjustment,
                                 gtk_adjustment_get_value(adjustment) +
                                     speed * SCROLL_PIXELS_A_SECOND * MIN(seconds, 0.1));
    if (self->row && self->place == INTO && now - self->since > EXPAND_DELAY &&
        !dio_tree_model_is_expanded(self->model, dio_tree_row_get_position(self->row))) {
        g_autoptr(DioPath) path = dio_path_ref(dio_tree_row_get_path(self->row));
        dio_tree_model_set_expanded(self->model, path, TRUE, FALSE);
        self->since = now;
    }
    return G_SOURCE_CONTINUE;
}

/* Rows only, and not the inspector's fields. */
static gboolean on_accept(Dragging *self)
{
    return origin != NULL;
}

static gboolean is_from_elsewhere(const Dragging *self)
{
    return origin && origin != dio_editor_get_document(self->editor);
}

/* Some window systems tell of the modifiers only by the actions they leave. */
static DioDrop get_manner(const Dragging *self)
{
    GdkDrop *drop = gtk_drop_target_get_current_drop(self->target);
    GdkDevice *keyboard = gdk_seat_get_keyboard(gdk_device_get_seat(gdk_drop_get_device(drop)));
    GdkModifierType keys = keyboard ? gdk_device_get_modifier_state(keyboard) : 0;

    if (is_from_elsewhere(self))
        return DIO_DROP_COPY;
    if (gdk_drop_get_actions(drop) == GDK_ACTION_LINK || keys & GDK_ALT_MASK ||
        (keys & GDK_CONTROL_MASK && keys & GDK_SHIFT_MASK))
        return DIO_DROP_INSTANCE;
    return gdk_drop_get_actions(drop) == GDK_ACTION_COPY || keys & GDK_CONTROL_MASK ? DIO_DROP_COPY
                                                                                    : DIO_DROP_MOVE;
}

static GdkDragAction on_motion(Dragging *self, double x, double y)
{
    static const GdkDragAction actions[] = {[DIO_DROP_MOVE] = GDK_ACTION_MOVE,
                                            [DIO_DROP_COPY] = GDK_ACTION_COPY,
                                            [DIO_DROP_INSTANCE] = GDK_ACTION_LINK};

    self->y = y;
    aim(self);
    if (!self->tick) {
        self->last_frame = g_get_monotonic_time();
        self->tick = gtk_widget_add_tick_callback(self->list, on_tick, self, NULL);
    }
    return actions[get_manner(self)];
}

static void on_leave(Dragging *self)
{
    if (self->tick)
        gtk_widget_remove_tick_callback(self->list, self->tick);
    self->tick = 0;
    indicate(self, NULL, INTO);
}

static gboolean on_drop(Dragging *self, const GValue *value, double x, double y)
{
    const GPtrArray *paths = ((const DioDrag *) g_value_get_boxed(value))->paths;
    g_autoptr(GError) error = NULL;

    self->y = y;
    aim(self);
    g_autoptr(DioPath) path = self->row ? dio_path_ref(dio_tree_row_get_path(self->row)) : NULL;
    Place place = self->place;
    on_leave(self);
    /* Letting go where the drag began is a change of mind, not a cycle. */
    if (!path || (place == INTO && paths->len == 1 && dio_path_equal(path, paths->pdata[0])))
        return FALSE;

    guint index = place == INTO ? DIO_APPEND : dio_link_get_index(path->link) + (place == AFTER);
    DioDocument *document = dio_editor_get_document(self->editor);
    DioPath *parent = place == INTO ? path : path->parent;

    if (is_from_elsewhere(self))
        dio_edit_drop_from(document, origin, paths, parent, index, &error);
    else
        dio_edit_drop(document, (DioPath *const *) paths->pdata, paths->len, parent, index,
                      get_manner(self), &error);
    dio_editor_report(self->editor, error);
    return TRUE;
}

static void dragging_free(gpointer data)
{
    Dragging *self = data;
    g_clear_weak_pointer(&self->row);
    g_free(self);
}

void dio_tree_drag_attach(GtkListView *list, DioEditor *editor, DioTreeModel *model)
{
    Dragging *self = g_new0(Dragging, 1);
    GtkDragSource *source = gtk_drag_source_new();

    *self =
        (Dragging){GTK_WIDGET(list), editor, model, gtk_drop_target_new(DIO_TYPE_DRAG, ACTIONS)};
    g_object_set_data_full(G_OBJECT(list), "dragging", self, dragging_free);

    gtk_drag_source_set_actions(source, ACTIONS);
    g_signal_connect(source, "prepare", G_CALLBACK(on_prepare), self);
    g_signal_connect(source, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(source, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(self->list, GTK_EVENT_CONTROLLER(source));

    g_signal_connect_swapped(self->target, "accept", G_CALLBACK(on_accept), self);
    g_signal_connect_swapped(self->target, "enter", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(self->target, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(self->target, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect_swapped(self->target, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(self->list, GTK_EVENT_CONTROLLER(self->target));
}
