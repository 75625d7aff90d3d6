#include "app/connections/canvas.h"
#include "edit/animation/wiring.h"
#include "engines/engines.h"

#include <glib/gi18n-lib.h>

#define MIN_ZOOM 0.05
#define MAX_ZOOM 2.0
/* Fitting by itself stops where text would be hard to read. */
#define LEGIBLE_ZOOM 0.8
#define MARGIN 10
#define REACH 9

G_DEFINE_FINAL_TYPE(DioCanvas, dio_canvas, GTK_TYPE_DRAWING_AREA)

DioVec2 dio_canvas_to_diagram(const DioCanvas *self, double x, double y)
{
    return (DioVec2){self->origin.x + x / self->zoom, self->origin.y + y / self->zoom};
}

GdkRectangle dio_canvas_from_diagram(const DioCanvas *self, DioVec2 point)
{
    return (GdkRectangle){(int) ((point.x - self->origin.x) * self->zoom),
                          (int) ((point.y - self->origin.y) * self->zoom), 1, 1};
}

void dio_canvas_reveal(DioCanvas *self, DioVec2 point)
{
    const DioVec2 before = self->origin, reach = {DIO_BOX_WIDTH / 2.0 + MARGIN, DIO_BOX_ROW};

    self->origin.x = fmin(
        fmax(before.x, point.x + reach.x - gtk_widget_get_width(GTK_WIDGET(self)) / self->zoom),
        point.x - reach.x);
    self->origin.y = fmin(
        fmax(before.y, point.y + reach.y - gtk_widget_get_height(GTK_WIDGET(self)) / self->zoom),
        point.y - reach.y);
    self->follows &= self->origin.x == before.x && self->origin.y == before.y;
}

static void fit(DioCanvas *self, double min_zoom)
{
    const double width = gtk_widget_get_width(GTK_WIDGET(self)),
                 height = gtk_widget_get_height(GTK_WIDGET(self));
    DioVec2 min, max;

    if (dio_diagram_get_extent(self->diagram, &min, &max)) {
        const DioVec2 size = {max.x - min.x + 2 * MARGIN, max.y - min.y + 2 * MARGIN};
        self->zoom = fmax(fmin(fmin(width / size.x, height / size.y), 1), min_zoom);
        /* In the middle, or from its top left corner where it is too large. */
        self->origin = (DioVec2){round(min.x - MARGIN - MAX(width / self->zoom - size.x, 0) / 2),
                                 round(min.y - MARGIN - MAX(height / self->zoom - size.y, 0) / 2)};

        /* The first box is the selected node's, and has to be in view. */
        const DioDiagramBox *first = self->diagram->boxes->pdata[0];
        self->origin.x = MAX(
            self->origin.x, round(first->position.x + DIO_BOX_WIDTH + MARGIN - width / self->zoom));
        if (first->position.y + DIO_BOX_TITLE > self->origin.y + height / self->zoom)
            self->origin.y = first->position.y - MARGIN;
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void dio_canvas_fit(DioCanvas *self)
{
    fit(self, MIN_ZOOM);
    self->follows = self->zoom >= LEGIBLE_ZOOM;
}

static void follow(DioCanvas *self)
{
    if (self->follows)
        fit(self, LEGIBLE_ZOOM);
}

void dio_canvas_zoom(DioCanvas *self, double factor, DioVec2 about)
{
    const DioVec2 point = dio_canvas_to_diagram(self, about.x, about.y);

    self->zoom = CLAMP(self->zoom * factor, MIN_ZOOM, MAX_ZOOM);
    self->origin = (DioVec2){point.x - about.x / self->zoom, point.y - about.y / self->zoom};
    self->follows = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean is_in_view(DioCanvas *self, const DioDiagramBox *box)
{
    const DioVec2 end = dio_canvas_to_diagram(self, gtk_widget_get_width(GTK_WIDGET(self)),
                                              gtk_widget_get_height(GTK_WIDGET(self)));
    return box->position.x >= self->origin.x && box->position.x + DIO_BOX_WIDTH <= end.x &&
           box->position.y >= self->origin.y && box->position.y + DIO_BOX_TITLE <= end.y;
}

void dio_canvas_select(DioCanvas *self, DioDiagramBox *box)
{
    for (guint i = 0; i < self->diagram->boxes->len; i++)
        ((DioDiagramBox *) self->diagram->boxes->pdata[i])->selected =
            self->diagram->boxes->pdata[i] == box;
    self->wire.object = NULL;
    self->cursor = (DioPort){box ? box->object : NULL};
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void dio_canvas_inspect(DioCanvas *self, DioDiagramBox *box)
{
    DioSelection *selection = dio_editor_get_selection(self->editor);
    const DioPath *primary = dio_selection_get_primary(selection);

    dio_canvas_select(self, box);
    if (dio_document_owns(self->document, box->object))
        dio_selection_inspect(selection,
                              primary && primary->link->target == box->object ? NULL : box->object);
}

/* Go to Source and a new engine both inspect it: it is then selected here, and in view. */
static void reveal_inspected(DioCanvas *self)
{
    DioDiagramBox *box = dio_diagram_find(
        self->diagram, dio_selection_get_inspected(dio_editor_get_selection(self->editor)));
    if (box == self->revealed)
        return;

    self->revealed = box;
    if (!box || box->selected)
        return;
    dio_canvas_select(self, box);
    if (!is_in_view(self, box)) {
        self->origin =
            (DioVec2){box->position.x +
                          (DIO_BOX_WIDTH - gtk_widget_get_width(GTK_WIDGET(self)) / self->zoom) / 2,
                      box->position.y - MARGIN};
        self->follows = FALSE;
    }
}

void dio_canvas_show(DioCanvas *self, const DioScope *scope, gboolean afresh)
{
    if (!g_hash_table_contains(scope->members, self->wire.object))
        self->wire.object = NULL;

    const gboolean grew = dio_diagram_update(self->diagram, scope);
    /* Until the user takes charge of the view, a new wire may move the boxes into its order. */
    const gboolean tangled = self->follows && !afresh && dio_diagram_runs_backwards(self->diagram);

    if (afresh || tangled)
        dio_diagram_lay_out(self->diagram);
    if (afresh) {
        dio_canvas_select(self, NULL);
        self->revealed = NULL;
        self->follows = TRUE;
    }
    if (grew || afresh || tangled)
        follow(self);
    reveal_inspected(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

gboolean dio_canvas_shows_output(DioPort port)
{
    return !dio_object_is_engine(port.object) || port.field->flags & DIO_FIELD_OUTPUT;
}

gboolean dio_canvas_would_take(const DioCanvas *self, DioPort port)
{
    const DioCanvasHit *held = &self->drag.held;
    DioPort source = held->as_source ? held->port : port,
            target = held->as_source ? port : held->port;

    /* Dropping it will ask which component. */
    if (dio_port_needs_part(source, target))
        source.component = 0;
    else if (dio_port_needs_part(target, source))
        target.component = 0;

    if (!held->as_source && !dio_canvas_shows_output(port))
        return FALSE;
    /* In a large diagram, a cycle is found only when the wire is dropped. */
    return self->diagram->boxes->len <= DIO_SCOPE_GLANCE
               ? dio_wire_may_connect(source, target, NULL)
               : dio_wire_fits(source, target, NULL);
}

DioCanvasHit dio_canvas_pick(const DioCanvas *self, DioVec2 point)
{
    DioCanvasHit hit = {dio_diagram_pick(self->diagram, point)};
    const gboolean inside = hit.box != NULL;

    /* The dots stick out of the box. */
    for (int side = -1; side <= 1 && !hit.box; side += 2)
        hit.box = dio_diagram_pick(self->diagram, (DioVec2){point.x + side * REACH, point.y});
    if (!hit.box)
        return hit;

    const double x = point.x - hit.box->position.x;
    const double row = floor((point.y - hit.box->position.y - DIO_BOX_TITLE) / DIO_BOX_ROW);
    if (row >= 0 && row < hit.box->rows->len) {
        hit.port = g_array_index(hit.box->rows, DioPort, (guint) row);
        hit.as_source = x > DIO_BOX_WIDTH / 2.0;
        hit.on_socket = hit.as_source
                            ? x >= DIO_BOX_WIDTH - REACH && dio_canvas_shows_output(hit.port)
                            : x <= REACH && dio_field_can_be_driven(hit.port.field);
    }
    return inside || hit.on_socket ? hit : (DioCanvasHit){0};
}

void dio_canvas_shape_wire(DioVec2 from, DioVec2 to, DioVec2 curve[4])
{
    const double slack = CLAMP(fabs(to.x - from.x) / 2, 24, 120);
    /* One that runs backwards hangs below the boxes, or it would seem to join those between. */
    const double sag = CLAMP(from.x - to.x, 0, DIO_WIRE_SAG);

    curve[0] = from;
    curve[1] = (DioVec2){from.x + slack, from.y + sag};
    curve[2] = (DioVec2){to.x - slack, to.y + sag};
    curve[3] = to;
}

static gboolean passes_by(const DioVec2 curve[4], DioVec2 point, double reach)
{
    const int n_steps =
        (int) fmin(hypot(curve[3].x - curve[0].x, curve[3].y - curve[0].y) / 2 + 32, 2000);

    if (point.y < MIN(curve[0].y, curve[3].y) - reach ||
        point.y > MAX(curve[1].y, curve[2].y) + reach)
        return FALSE;
    for (int i = 0; i <= n_steps; i++) {
        const double t = (double) i / n_steps, s = 1 - t;
        const double weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
        DioVec2 offset = point;
        for (int k = 0; k < 4; k++)
            offset =
                (DioVec2){offset.x - weights[k] * curve[k].x, offset.y - weights[k] * curve[k].y};
        if (hypot(offset.x, offset.y) <= reach)
            return TRUE;
    }
    return FALSE;
}

DioPort dio_canvas_pick_wire(const DioCanvas *self, DioVec2 point)
{
    for (guint i = 0; i < self->diagram->boxes->len; i++) {
        const DioDiagramBox *box = self->diagram->boxes->pdata[i];
        for (DioWire *wire = dio_object_get_wires_in(box->object); wire; wire = wire->next_in) {
            DioVec2 from, to, curve[4];
            if (!dio_diagram_locate(self->diagram, wire->source, TRUE, &from) ||
                !dio_diagram_locate(self->diagram, wire->target, FALSE, &to))
                continue;
            dio_canvas_shape_wire(from, to, curve);
            if (passes_by(curve, point, 5 / self->zoom))
                return wire->target;
        }
    }
    return (DioPort){0};
}

static void dio_canvas_finalize(GObject *object)
{
    dio_diagram_free(DIO_CANVAS(object)->diagram);
    g_object_unref(DIO_CANVAS(object)->editor);
    G_OBJECT_CLASS(dio_canvas_parent_class)->finalize(object);
}

static void dio_canvas_class_init(DioCanvasClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_canvas_finalize;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_GRID);
    g_signal_new("pin", DIO_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_POINTER, G_TYPE_BOOLEAN);
    g_signal_new("unpin", DIO_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    g_signal_new("settled", DIO_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void dio_canvas_init(DioCanvas *self)
{
    self->diagram = dio_diagram_new();
    self->zoom = 1;
    self->follows = TRUE;

    g_object_set(self, "hexpand", TRUE, "vexpand", TRUE, "focusable", TRUE, "content-height", 40,
                 NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "dio-drawn");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Connections canvas"), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   _("The arrow keys go through its boxes and rows"), -1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), dio_canvas_draw, NULL, NULL);
    g_signal_connect(self, "resize", G_CALLBACK(follow), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(dio_canvas_cancel_drag), NULL);
    dio_canvas_add_controllers(self);
}

GtkWidget *dio_canvas_new(DioEditor *editor)
{
    DioCanvas *self = g_object_new(DIO_TYPE_CANVAS, NULL);
    self->editor = g_object_ref(editor);
    self->document = dio_editor_get_document(editor);
    return GTK_WIDGET(self);
}
