#include "app/viewport/viewport-private.h"

#include "app/viewport/tape.h"
#include "scene/pick/markers.h"

struct _DioViewportMarks {
    GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE(DioViewportMarks, dio_viewport_marks, GTK_TYPE_WIDGET)

static const GdkRGBA plate_color = {0.08f, 0.08f, 0.1f, 0.78f}, white = {1, 1, 1, 1};

static void append_plate(GtkSnapshot *snapshot, const graphene_rect_t *bounds, float radius,
                         const GdkRGBA *fill, const GdkRGBA *edge)
{
    GskRoundedRect shape;

    gsk_rounded_rect_init_from_rect(&shape, bounds, radius);
    gtk_snapshot_push_rounded_clip(snapshot, &shape);
    gtk_snapshot_append_color(snapshot, fill, bounds);
    gtk_snapshot_pop(snapshot);
    if (edge)
        gtk_snapshot_append_border(snapshot, &shape, (float[]){1, 1, 1, 1},
                                   (GdkRGBA[]){*edge, *edge, *edge, *edge});
}

static void append_marker(DioViewport *self, const DioMarker *marker, GtkSnapshot *snapshot)
{
    static const GdkRGBA colors[] = {
        [DIO_MARKER_LIGHT] = {1, 0.9f, 0.5f, 1},    [DIO_MARKER_CAMERA] = {0.9f, 0.92f, 0.95f, 1},
        [DIO_MARKER_MISSING] = {1, 0.42f, 0.4f, 1}, [DIO_MARKER_SOUND] = {0.55f, 0.9f, 0.75f, 1},
        [DIO_MARKER_SENSOR] = {0.8f, 0.68f, 1, 1},  [DIO_MARKER_GUIDE] = {0.55f, 0.85f, 1, 1},
    };
    const int scale = gtk_widget_get_scale_factor(self->area), r = DIO_MARKER_RADIUS;
    DioVec2 at;

    /* Its handles take its place. */
    if (self->editing.path && dio_path_equal(marker->path, self->editing.path))
        return;
    if (!dio_marker_project(marker, &self->view, &at) || at.x < 0 || at.y < 0 ||
        at.x > self->view.width || at.y > self->view.height)
        return;

    const char *name = marker->kind == DIO_MARKER_MISSING ? "dialog-warning-symbolic"
                                                          : marker->path->link->target->type->icon;
    g_autoptr(GtkIconPaintable) icon = gtk_icon_theme_lookup_icon(
        gtk_icon_theme_get_for_display(gtk_widget_get_display(self->area)), name, NULL, 16, scale,
        GTK_TEXT_DIR_NONE, 0);
    const gboolean selected = dio_viewport_is_selected(self, marker->path);
    const GdkRGBA color = selected ? dio_selection_color : colors[marker->kind];

    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot,
                           &GRAPHENE_POINT_INIT(round(at.x / scale) - 8, round(at.y / scale) - 8));
    append_plate(snapshot, &GRAPHENE_RECT_INIT(8 - r, 8 - r, 2 * r, 2 * r), r, &plate_color,
                 selected ? &color : NULL);
    gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(icon), snapshot, 16, 16,
                                             (GdkRGBA[]){color, color, color, color}, 4);
    gtk_snapshot_restore(snapshot);
}

void dio_snapshot_append_label(GtkSnapshot *snapshot, PangoLayout *layout,
                               const graphene_rect_t *area, const GdkRGBA *color)
{
    int width, height;

    pango_layout_get_pixel_size(layout, &width, &height);
    append_plate(snapshot, area, 6, &plate_color, NULL);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot,
                           &GRAPHENE_POINT_INIT(area->origin.x + (area->size.width - width) / 2,
                                                area->origin.y + (area->size.height - height) / 2));
    gtk_snapshot_append_layout(snapshot, layout, color);
    gtk_snapshot_restore(snapshot);
}

static void append_amount(DioViewport *self, GtkSnapshot *snapshot)
{
    const int scale = gtk_widget_get_scale_factor(self->area);
    g_autofree char *text = self->gesture.kind == DIO_PRESS_KNOB
                                ? dio_knob_drag_describe(&self->gesture.knob)
                                : dio_gizmo_drag_describe(&self->gesture.drag);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(self->marks, text);
    int width, height;

    pango_layout_get_pixel_size(layout, &width, &height);

    const int right = gtk_widget_get_width(self->marks) - width - 14;
    const int bottom = gtk_widget_get_height(self->marks) - height - 10;
    const double x = MAX(MIN(round(self->gesture.last.x / scale) + 26, right), 14);
    const double y = MAX(MIN(round(self->gesture.last.y / scale) + 22, bottom), 10);

    dio_snapshot_append_label(snapshot, layout,
                              &GRAPHENE_RECT_INIT(x - 8, y - 4, width + 16, height + 8), &white);
}

static void append_box(DioViewport *self, GtkSnapshot *snapshot)
{
    const int scale = gtk_widget_get_scale_factor(self->area);
    const DioVec2 a = self->gesture.start, b = self->gesture.last;
    GdkRGBA fill = dio_selection_color;

    fill.alpha = 0.12f;
    append_plate(snapshot,
                 &GRAPHENE_RECT_INIT(round(MIN(a.x, b.x) / scale), round(MIN(a.y, b.y) / scale),
                                     round(fabs(a.x - b.x) / scale) + 1,
                                     round(fabs(a.y - b.y) / scale) + 1),
                 0, &fill, &dio_selection_color);
}

/* Dims what an exported picture would leave out. */
static void append_gate(DioViewport *self, GtkSnapshot *snapshot)
{
    static const GdkRGBA dim = {0, 0, 0, 0.5f};
    const float width = gtk_widget_get_width(self->marks),
                height = gtk_widget_get_height(self->marks);
    const float x = round(width * (1 - self->gate.x) / 2),
                y = round(height * (1 - self->gate.y) / 2);
    GskRoundedRect all;

    gsk_rounded_rect_init_from_rect(&all, &GRAPHENE_RECT_INIT(0, 0, width, height), 0);
    gtk_snapshot_append_border(snapshot, &all, (float[]){y, x, y, x},
                               (GdkRGBA[]){dim, dim, dim, dim});
}

static void dio_viewport_marks_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DioViewport *self = DIO_VIEWPORT(gtk_widget_get_ancestor(widget, DIO_TYPE_VIEWPORT));
    const GArray *markers = dio_viewport_get_markers(self);
    const DioPress *gesture = &self->gesture;
    DioSectionPlane plane;
    DioGizmo gizmo;

    if (self->camera)
        append_gate(self, snapshot);
    dio_viewport_snapshot_bones(self, snapshot);
    for (guint i = 0; markers && i < markers->len; i++)
        append_marker(self, &g_array_index(markers, DioMarker, i), snapshot);

    if (dio_viewport_is_taping(self)) {
        dio_viewport_snapshot_tape(self, snapshot);
    } else if (gesture->poser) {
        gizmo = gesture->drag.gizmo;
        if (gizmo.tool == DIO_TOOL_MOVE || gizmo.tool == DIO_TOOL_PIVOT)
            dio_viewport_get_gizmo(self, &gizmo);
        dio_gizmo_snapshot(&gizmo, gesture->drag.handle, &gesture->drag, snapshot);
    } else if (gesture->kind == DIO_PRESS_SECTION && gesture->dragging) {
        gizmo = gesture->drag.gizmo;
        if (gizmo.tool == DIO_TOOL_MOVE && dio_viewport_get_held_plane(self, &plane))
            gizmo = dio_section_get_gizmo(&plane, DIO_TOOL_MOVE, &self->view);
        dio_gizmo_snapshot(&gizmo, gesture->drag.handle, &gesture->drag, snapshot);
    } else if (gesture->kind == DIO_PRESS_KNOB && gesture->dragging) {
        if (self->hovered != DIO_HANDLE_NONE && dio_viewport_get_gizmo(self, &gizmo))
            dio_gizmo_snapshot(&gizmo, self->hovered, &gesture->knob.drag, snapshot);
    } else if (dio_viewport_get_gizmo(self, &gizmo)) {
        dio_gizmo_snapshot(&gizmo, self->hovered, NULL, snapshot);
    } else if (dio_viewport_get_held_plane(self, &plane)) {
        dio_viewport_snapshot_section(self, &plane, snapshot);
    }
    dio_viewport_snapshot_sketch(self, snapshot);
    if (gesture->kind == DIO_PRESS_BOX && gesture->dragging)
        append_box(self, snapshot);
    else if (gesture->poser || (gesture->dragging && (gesture->kind == DIO_PRESS_SECTION ||
                                                      gesture->kind == DIO_PRESS_KNOB)))
        append_amount(self, snapshot);
}

static void dio_viewport_marks_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    g_signal_emit_by_name(widget, "resized");
}

static void dio_viewport_marks_class_init(DioViewportMarksClass *klass)
{
    GTK_WIDGET_CLASS(klass)->snapshot = dio_viewport_marks_snapshot;
    GTK_WIDGET_CLASS(klass)->size_allocate = dio_viewport_marks_size_allocate;
    g_signal_new("resized", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void dio_viewport_marks_init(DioViewportMarks *self)
{
    gtk_widget_set_can_target(GTK_WIDGET(self), FALSE);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}
