/* A LOD's ranges as bars whose ends can be dragged, with the camera marked and gaps flagged. */
#include "app/inspector/previews.h"

#include "app/inspector/controls.h"
#include "edit/compose/lod.h"
#include "edit/state/value-edit.h"
#include "scene/explain/lod-gaps.h"
#include "scene/walk/census.h"

#include <glib/gi18n-lib.h>

#define MAX_BARS 64
#define MAX_GAPS 12
#define BAR_PITCH 20
#define MARGIN 6
#define GRIP 6
/* A range that ends past this is meant to have no end. */
#define ENDLESS 1e8

typedef struct {
    DioEditor *editor;
    DioObject *lod; /* owned */
    GtkWidget *area, *camera, *gaps, *counts;
    guint32 revision; /* of the LOD, when its triangles were counted */
    double extent;
    double measure; /* negative where there is no camera to measure from */
    DioGesture gesture;
    GPtrArray *dragged; /* the use whose range is held */
    guint end;
    DioVec2 ranges[MAX_BARS]; /* as they were when the drag began */
} Bars;

static const DioLod *get_lod(const Bars *self)
{
    return (const DioLod *) self->lod;
}

static guint count_bars(const Bars *self)
{
    return self->lod ? MIN(get_lod(self)->group.children.length, MAX_BARS) : 0;
}

/* By the square root, since near ranges are short and far ones long. */
static double to_x(const Bars *self, double measure)
{
    const double width = gtk_widget_get_width(self->area) - 2 * MARGIN;
    return MARGIN + width * sqrt(CLAMP(measure / self->extent, 0, 1));
}

/* To two significant figures, or three near the start of a decade. */
static double from_x(const Bars *self, double x)
{
    const double share = MAX(x - MARGIN, 0) / (gtk_widget_get_width(self->area) - 2 * MARGIN);
    const double measure = share * share * self->extent;

    if (measure < self->extent / 1e4)
        return 0;

    const double digits = 1 - floor(log10(measure / 2));
    return digits > 0 ? round(measure * pow(10, digits)) / pow(10, digits)
                      : round(measure / pow(10, -digits)) * pow(10, -digits);
}

static void use_color(const Bars *self, cairo_t *cr, const char *name, double alpha)
{
    const GdkRGBA color = dio_widget_get_color(self->area, name);
    cairo_set_source_rgba(cr, color.red, color.green, color.blue, color.alpha * alpha);
}

static void draw_bar(const Bars *self, cairo_t *cr, guint index)
{
    const DioVec2 range = dio_lod_get_range(get_lod(self), index);
    const gboolean showing = range.x <= self->measure && self->measure < range.y;
    const double left = to_x(self, range.x), right = MAX(to_x(self, range.y), left + 2);
    const double top = MARGIN + index * BAR_PITCH, width = gtk_widget_get_width(self->area);
    g_autoptr(PangoLayout) name = gtk_widget_create_pango_layout(
        self->area, dio_object_get_label(dio_links_target(&get_lod(self)->group.children, index)));
    int text_width, text_height;

    use_color(self, cr, showing ? "accent_bg_color" : "window_fg_color", showing ? 0.5 : 0.2);
    cairo_rectangle(cr, left, top, right - left, BAR_PITCH - 3);
    cairo_fill(cr);
    use_color(self, cr, showing ? "accent_color" : "window_fg_color", showing ? 1 : 0.5);
    cairo_rectangle(cr, left, top, 2, BAR_PITCH - 3);
    if (range.y < self->extent)
        cairo_rectangle(cr, right - 2, top, 2, BAR_PITCH - 3);
    cairo_fill(cr);

    pango_layout_get_pixel_size(name, &text_width, &text_height);
    use_color(self, cr, "window_fg_color", 1);
    /* Inside the bar, or else beside it where there is room. */
    const double x = left + text_width + 10 < right   ? left + 6
                     : right + text_width + 4 < width ? right + 4
                                                      : left - text_width - 4;
    cairo_move_to(cr, MAX(x, MARGIN), top + (BAR_PITCH - 3 - text_height) / 2.0);
    pango_cairo_show_layout(cr, name);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const Bars *self = data;

    if (!self->lod)
        return;

    g_autoptr(GArray) gaps = dio_lod_find_gaps(get_lod(self));
    use_color(self, cr, "error_color", 0.3);
    for (guint i = 0; i < gaps->len; i++) {
        const DioVec2 gap = g_array_index(gaps, DioVec2, i);
        cairo_rectangle(cr, to_x(self, gap.x), 0, MAX(to_x(self, gap.y) - to_x(self, gap.x), 2),
                        height);
    }
    cairo_fill(cr);
    for (guint i = 0; i < count_bars(self); i++)
        draw_bar(self, cr, i);
    if (self->measure < 0)
        return;

    const double x = round(to_x(self, self->measure));
    use_color(self, cr, "warning_color", 1);
    cairo_rectangle(cr, x - 1, 0, 2, height);
    cairo_move_to(cr, x - 5, 0);
    cairo_line_to(cr, x + 5, 0);
    cairo_line_to(cr, x, MARGIN);
    cairo_fill(cr);
}

/* The use whose range has an end at the point, and through @end which one; or NULL. */
static DioUse *find_end(const Bars *self, double x, double y, guint *end)
{
    const double index = floor((y - MARGIN) / BAR_PITCH);

    if (index < 0 || index >= count_bars(self) ||
        !dio_document_owns(dio_editor_get_document(self->editor), self->lod))
        return NULL;

    const DioVec2 range = dio_lod_get_range(get_lod(self), (guint) index);
    const double to_start = fabs(x - to_x(self, range.x)), to_end = fabs(x - to_x(self, range.y));
    *end = to_end <= to_start;
    return MIN(to_start, to_end) <= GRIP
               ? dio_links_at(&get_lod(self)->group.children, (guint) index)->use
               : NULL;
}

static void on_motion(Bars *self, double x, double y)
{
    guint end;
    gtk_widget_set_cursor_from_name(
        self->area, self->dragged || find_end(self, x, y, &end) ? "ew-resize" : NULL);
}

static void on_drag_begin(Bars *self, double x, double y, GtkGesture *gesture)
{
    DioUse *use = find_end(self, x, y, &self->end);

    self->dragged = use ? dio_objects_new_one(use) : NULL;
    for (guint i = 0; i < count_bars(self); i++)
        self->ranges[i] = dio_lod_get_range(get_lod(self), i);
    gtk_gesture_set_state(gesture, use ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
}

/* The other children's ends attract, so that closing a gap leaves no sliver. */
static double snap(const Bars *self, double x)
{
    for (guint i = 0; i < count_bars(self); i++) {
        const DioVec2 range = self->ranges[i];
        const double other = self->end ? range.x : range.y;
        if (dio_links_at(&get_lod(self)->group.children, i)->use != self->dragged->pdata[0] &&
            other < ENDLESS && fabs(to_x(self, other) - x) <= GRIP)
            return other;
    }
    return from_x(self, x);
}

/* Each step starts from the ranges of before the drag, so a level that it has run over comes back.
 */
static gboolean drag_to(Bars *self, DioDocument *document, double wanted, gboolean alone)
{
    DioLodUse *use = self->dragged->pdata[0];

    for (guint i = 0; i < count_bars(self); i++)
        if (!dio_edit_set_named(document, dio_links_at(&get_lod(self)->group.children, i)->use,
                                "range", &DIO_VALUE(VEC2, .vec2 = self->ranges[i]), NULL))
            return FALSE;

    const DioVec2 before = use->range;
    const DioVec2 range = self->end ? (DioVec2){before.x, MAX(wanted, before.x)}
                                    : (DioVec2){MIN(wanted, before.y), before.y};
    return dio_edit_set_named(document, use, "range", &DIO_VALUE(VEC2, .vec2 = range), NULL) &&
           (alone || dio_edit_join_ranges(document, use, before, NULL));
}

static void on_drag_update(Bars *self, double dx, double dy, GtkGestureDrag *gesture)
{
    DioDocument *document = dio_editor_get_document(self->editor);
    double x;

    if (!self->dragged || !gtk_gesture_drag_get_start_point(gesture, &x, NULL))
        return;

    const GdkModifierType held =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));

    dio_gesture_begin(&self->gesture, document, DIO_PHASE_DRAG, _("Set Range"));
    dio_gesture_end(&self->gesture, document, DIO_PHASE_DRAG,
                    drag_to(self, document, snap(self, x + dx), (held & GDK_SHIFT_MASK) != 0));
}

static void on_drag_end(Bars *self)
{
    if (!self->dragged)
        return;
    g_clear_pointer(&self->dragged, g_ptr_array_unref);
    dio_gesture_end(&self->gesture, dio_editor_get_document(self->editor), DIO_PHASE_FINISH, TRUE);
}

static void bars_free(gpointer data)
{
    Bars *self = data;

    g_clear_pointer(&self->lod, dio_object_unref);
    g_free(self);
}

static GtkWidget *create_bars(DioEditor *editor)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *motion = gtk_event_controller_motion_new();
    Bars *self = g_new0(Bars, 1);

    self->editor = editor;
    self->area = dio_box_add(
        box, g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL));
    self->counts = dio_box_add(box, dio_long_label_new("dio-note"));
    self->camera = dio_box_add(box, dio_short_label_new("", "dio-note"));
    self->gaps = dio_box_add(box, dio_long_label_new("dio-caution"));
    g_object_set_data_full(G_OBJECT(box), "dio-bars", self, bars_free);

    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);
    gtk_widget_add_css_class(self->area, "dio-lod-bars");
    dio_control_describe(
        self->area, _("Ranges"),
        _("Drag the end of a bar to change its range; with Shift, its neighbour stays"));
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(self->area, "unmap", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(drag));
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    gtk_widget_add_controller(self->area, motion);
    return box;
}

static double find_extent(const Bars *self)
{
    double extent = 0;

    for (guint i = 0; i < count_bars(self); i++) {
        const DioVec2 range = dio_lod_get_range(get_lod(self), i);
        extent = MAX(extent, range.y < ENDLESS ? range.y : range.x < ENDLESS ? range.x * 2 : 0);
    }
    return extent > 0 ? extent * 1.2 : 100;
}

static void describe_gaps(Bars *self, const DioMat4 *world)
{
    g_autoptr(GArray) gaps = dio_lod_find_gaps(get_lod(self));
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < MIN(gaps->len, MAX_GAPS); i++) {
        g_autofree char *from =
            dio_lod_describe(get_lod(self), g_array_index(gaps, DioVec2, i).x, world);
        g_autofree char *to =
            dio_lod_describe(get_lod(self), g_array_index(gaps, DioVec2, i).y, world);
        g_string_append(text, i ? "\n" : "");
        g_string_append_printf(text, _("Gap: nothing shows from %s to %s"), from, to);
    }
    gtk_label_set_label(GTK_LABEL(self->gaps), text->str);
    gtk_widget_set_visible(self->gaps, gaps->len > 0);
}

static void describe_counts(Bars *self)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint64 most = 0;

    for (guint i = 0; i < count_bars(self); i++) {
        DioNode *level = dio_links_target(&get_lod(self)->group.children, i);
        const guint64 triangles = dio_node_count_triangles(level);
        g_autofree char *count = g_strdup_printf("%'" G_GUINT64_FORMAT, triangles);

        g_string_append(text, i ? "\n" : "");
        g_string_append_printf(
            text, g_dngettext(GETTEXT_PACKAGE, "%s: %s triangle", "%s: %s triangles", triangles),
            dio_object_get_label(level), count);
        if (triangles < most)
            g_string_append_printf(text, " (%.0f%%)", 100.0 * (double) triangles / (double) most);
        most = MAX(most, triangles);
    }
    gtk_label_set_label(GTK_LABEL(self->counts), text->str);
}

/* FALSE unless the LOD is on @path. */
static gboolean find_world(const Bars *self, DioPath *path, const DioView *view, DioMat4 *out)
{
    while (path && DIO_OBJECT(dio_path_get_node(path)) != self->lod)
        path = path->parent;
    if (!path)
        return FALSE;
    dio_node_refresh(DIO_NODE(self->lod));
    dio_path_get_world(path, view, out);
    return TRUE;
}

static void refresh_bars(GtkWidget *box, DioObject *lod, DioPath *path)
{
    Bars *self = g_object_get_data(G_OBJECT(box), "dio-bars");
    const gboolean is_counted = lod && lod == self->lod && lod->revision == self->revision;

    if (lod)
        dio_object_ref(lod);
    g_clear_pointer(&self->lod, dio_object_unref);
    self->lod = lod;
    gtk_widget_set_visible(box, count_bars(self) > 0);
    if (count_bars(self) == 0)
        return;
    if (!is_counted)
        describe_counts(self);
    self->revision = lod->revision;
    if (!self->dragged)
        self->extent = find_extent(self);

    const DioView *view = dio_editor_get_view(self->editor);
    const gboolean has_view = view && view->height > 0;
    DioMat4 matrix;
    const DioMat4 *world = find_world(self, path, has_view ? view : NULL, &matrix) ? &matrix : NULL;

    self->measure = world && has_view ? dio_lod_measure(get_lod(self), view, world) : -1;

    /* A small model is seen from less than a tenth. */
    g_autofree char *measure = dio_lod_describe(
        get_lod(self), self->measure < 1 ? self->measure : round(self->measure * 10) / 10, world);
    g_autofree char *text = g_strdup_printf(get_lod(self)->measure == DIO_LOD_PIXEL_SIZE
                                                ? _("Size on screen: %s")
                                                : _("Distance to the camera: %s"),
                                            measure);

    gtk_label_set_label(GTK_LABEL(self->camera), text);
    gtk_widget_set_visible(self->camera, self->measure >= 0);
    describe_gaps(self, world);
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self->area),
                                        (int) count_bars(self) * BAR_PITCH + 2 * MARGIN - 3);
    gtk_widget_queue_draw(self->area);
}

static void refresh_bars_of_use(GtkWidget *box, DioObject *use, DioPath *path)
{
    const DioLink *link = use ? ((DioUse *) use)->link : NULL;
    refresh_bars(box, link ? link->owner : NULL, path);
}

const DioPreview dio_lod_preview = {&dio_lod_type, create_bars, refresh_bars};
const DioPreview dio_lod_use_preview = {&dio_lod_use_type, create_bars, refresh_bars_of_use};
