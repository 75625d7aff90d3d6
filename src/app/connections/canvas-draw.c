#include "app/connections/canvas.h"
#include "app/inspector/controls.h"
#include "app/timeline/pen.h"
#include "edit/animation/wiring.h"
#include "engines/engines.h"

#include <glib/gi18n-lib.h>

#define GRID 24
#define CORNER 6
#define PADDING 10
/* Below this zoom nothing could be read, so only boxes and wires are drawn. */
#define DETAIL_ZOOM 0.4

typedef struct {
    DioCanvas *canvas;
    DioPen *pen;
    cairo_t *cr;
    DioVec2 min, max; /* of what is in view */
} View;

static GdkRGBA get_kind_color(DioKind kind)
{
    switch (kind) {
    case DIO_KIND_BOOL:
        return (GdkRGBA){0.88f, 0.33f, 0.55f, 1};
    case DIO_KIND_INT:
    case DIO_KIND_ENUM:
    case DIO_KIND_MASK:
    case DIO_KIND_INDEX:
    case DIO_KIND_BYTE:
        return (GdkRGBA){0.13f, 0.66f, 0.64f, 1};
    case DIO_KIND_FLOAT:
    case DIO_KIND_DOUBLE:
        return (GdkRGBA){0.33f, 0.70f, 0.30f, 1};
    case DIO_KIND_COLOR:
        return (GdkRGBA){0.90f, 0.70f, 0.05f, 1};
    case DIO_KIND_ROTATION:
        return (GdkRGBA){0.68f, 0.40f, 0.86f, 1};
    case DIO_KIND_MATRIX:
        return (GdkRGBA){0.62f, 0.47f, 0.35f, 1};
    case DIO_KIND_STRING:
    case DIO_KIND_FILE:
        return (GdkRGBA){0.96f, 0.47f, 0.16f, 1};
    default:
        return (GdkRGBA){0.29f, 0.55f, 0.95f, 1};
    }
}

static gboolean is_in_view(const View *view, DioVec2 a, DioVec2 b, double margin)
{
    return MAX(a.x, b.x) + margin >= view->min.x && MIN(a.x, b.x) - margin <= view->max.x &&
           MAX(a.y, b.y) + margin >= view->min.y && MIN(a.y, b.y) - margin <= view->max.y;
}

static gboolean is_wiring(const View *view)
{
    return view->canvas->drag.gesture == DIO_CANVAS_WIRE && view->canvas->drag.moved;
}

static void draw_grid(const View *view, int width, int height)
{
    const DioCanvas *self = view->canvas;
    const double step = GRID * self->zoom;

    for (int row = 0; row * step < height + step && self->zoom >= DETAIL_ZOOM; row++)
        for (int column = 0; column * step < width + step; column++)
            cairo_rectangle(view->cr,
                            round(column * step - fmod(self->origin.x * self->zoom, step)),
                            round(row * step - fmod(self->origin.y * self->zoom, step)), 1, 1);
    dio_pen_use(view->pen, view->pen->text, 0.2);
    cairo_fill(view->cr);
}

/* A wire that converts changes colour on the way. */
static void draw_wire(const View *view, DioVec2 from, DioVec2 to, DioKind given, DioKind taken,
                      gboolean selected)
{
    const GdkRGBA ends[] = {get_kind_color(given), get_kind_color(taken)};
    DioVec2 curve[4];

    dio_canvas_shape_wire(from, to, curve);
    cairo_move_to(view->cr, curve[0].x, curve[0].y);
    cairo_curve_to(view->cr, curve[1].x, curve[1].y, curve[2].x, curve[2].y, curve[3].x,
                   curve[3].y);
    if (selected) {
        dio_pen_use(view->pen, view->pen->text, 0.9);
        cairo_set_line_width(view->cr, 5);
        cairo_stroke_preserve(view->cr);
    }

    dio_pen_use(view->pen, ends[0], 1);
    if (!gdk_rgba_equal(&ends[0], &ends[1])) {
        cairo_pattern_t *colors = cairo_pattern_create_linear(from.x, from.y, to.x, to.y);
        for (int i = 0; i < 2; i++)
            cairo_pattern_add_color_stop_rgb(colors, i, ends[i].red, ends[i].green, ends[i].blue);
        cairo_set_source(view->cr, colors);
        cairo_pattern_destroy(colors);
    }
    cairo_set_line_width(view->cr, MAX(2, 1 / view->canvas->zoom));
    cairo_stroke(view->cr);
}

static void draw_wires(const View *view, const DioDiagramBox *box)
{
    const DioCanvas *self = view->canvas;

    for (DioWire *wire = dio_object_get_wires_in(box->object); wire; wire = wire->next_in) {
        DioVec2 from, to;
        if (is_wiring(view) && dio_port_equal(wire->target, self->drag.lifted))
            continue;
        if (dio_diagram_locate(self->diagram, wire->source, TRUE, &from) &&
            dio_diagram_locate(self->diagram, wire->target, FALSE, &to) &&
            is_in_view(view, from, to, DIO_WIRE_SAG))
            draw_wire(view, from, to, dio_port_get_kind(wire->source),
                      dio_port_get_kind(wire->target), dio_port_equal(wire->target, self->wire));
    }
}

static gboolean gives(DioPort port)
{
    DioWire *wire = dio_object_get_wires_out(port.object);
    while (wire && !dio_port_equal(wire->source, port))
        wire = wire->next_out;
    return wire != NULL;
}

/* Round for one value and square for an array; filled while it is wired. */
static void draw_socket(const View *view, DioPort port, double x, double y, gboolean as_source)
{
    const gboolean sought = is_wiring(view) && view->canvas->drag.held.as_source != as_source;
    const gboolean lit = sought && dio_canvas_would_take(view->canvas, port);
    const gboolean wired = as_source ? gives(port) : dio_wire_find(port) != NULL;
    const GdkRGBA color = get_kind_color(dio_port_get_kind(port));
    const double r = DIO_PORT_RADIUS;

    if (lit) {
        dio_pen_use(view->pen, color, 0.35);
        cairo_arc(view->cr, x, y, 2 * r, 0, 2 * G_PI);
        cairo_fill(view->cr);
    }
    if (port.field->flags & DIO_FIELD_MULTI)
        cairo_rectangle(view->cr, x - r + 0.5, y - r + 0.5, 2 * r - 1, 2 * r - 1);
    else
        cairo_arc(view->cr, x, y, r - 0.5, 0, 2 * G_PI);
    dio_pen_use(view->pen, wired || lit ? color : view->pen->view, 1);
    cairo_fill_preserve(view->cr);
    dio_pen_use(view->pen, color, is_wiring(view) && !lit && !wired ? 0.25 : 1);
    cairo_set_line_width(view->cr, 1.5);
    cairo_stroke(view->cr);
}

static void draw_value(const View *view, DioPort port, double left, double right, double y)
{
    DioValue value;
    dio_object_peek(port.object, port.field, &value);

    if (value.kind == DIO_KIND_COLOR && !value.is_array && port.component == DIO_WHOLE) {
        dio_pen_round_rectangle(view->pen, right - 36.5, y - 5.5, 36, 11, 3);
        cairo_set_source_rgba(view->cr, value.color.r, value.color.g, value.color.b, value.color.a);
        cairo_fill_preserve(view->cr);
        dio_pen_use(view->pen, view->pen->text, 0.3);
        cairo_set_line_width(view->cr, 1);
        cairo_stroke(view->cr);
    } else {
        g_autofree char *text = dio_port_get_value_text(port);
        dio_pen_use(view->pen, view->pen->text, 0.65);
        dio_pen_text(view->pen, text, right, y, MIN(left - right, -1));
    }
}

static void draw_row(const View *view, const DioDiagramBox *box, guint row)
{
    const DioPort port = g_array_index(box->rows, DioPort, row);
    const double x = box->position.x,
                 y = box->position.y + DIO_BOX_TITLE + (row + 0.5) * DIO_BOX_ROW;
    const gboolean unfit = is_wiring(view) && !dio_canvas_would_take(view->canvas, port);

    /* The diagram catches up with a change of value type before the next frame. */
    if (port.component != DIO_WHOLE &&
        !dio_kind_component_name(dio_object_get_kind(port.object, port.field), port.component))
        return;
    if (dio_port_equal(view->canvas->cursor, port) ||
        (is_wiring(view) && !unfit &&
         dio_port_equal(dio_canvas_pick(view->canvas, view->canvas->drag.now).port, port))) {
        dio_pen_use(view->pen, view->pen->accent, 0.2);
        dio_pen_fill(view->pen, x, y - DIO_BOX_ROW / 2.0, DIO_BOX_WIDTH, DIO_BOX_ROW);
    }

    g_autofree char *label = dio_port_get_label(port);
    const double left = x + PADDING + (port.component == DIO_WHOLE ? 0 : PADDING);
    dio_pen_use(view->pen, view->pen->text, unfit ? 0.4 : 1);
    draw_value(view, port, left + dio_pen_text(view->pen, label, left, y, DIO_BOX_WIDTH * 0.6) + 6,
               x + DIO_BOX_WIDTH - PADDING, y);

    if (dio_field_can_be_driven(port.field))
        draw_socket(view, port, x, y, FALSE);
    if (dio_canvas_shows_output(port) || gives(port))
        draw_socket(view, port, x + DIO_BOX_WIDTH, y, TRUE);
}

static void draw_title(const View *view, const DioDiagramBox *box)
{
    const DioPen *pen = view->pen;
    const double x = box->position.x, y = box->position.y + DIO_BOX_TITLE / 2.0,
                 end = x + DIO_BOX_WIDTH - DIO_BOX_EXPANDER / 2.0;
    const gboolean troubled = dio_document_has_problem(view->canvas->document, box->object);
    g_autofree char *title = dio_object_get_title(box->object);

    dio_pen_icon(pen, troubled ? "dialog-warning-symbolic" : dio_type_get_icon(box->object->type),
                 x + 6, y - 8,
                 troubled ? dio_widget_get_color(pen->widget, "warning_color") : pen->text);
    dio_pen_use(pen, pen->text, 1);
    dio_pen_text(pen, title, x + 27, y, DIO_BOX_WIDTH - 27 - DIO_BOX_EXPANDER);

    if (box->has_more) {
        const double drop = box->expanded ? -2 : 2;
        cairo_move_to(view->cr, end - 4, y - drop);
        cairo_line_to(view->cr, end, y + drop);
        cairo_line_to(view->cr, end + 4, y - drop);
        cairo_set_line_width(view->cr, 1.5);
        cairo_stroke(view->cr);
    }
}

static void draw_box(const View *view, const DioDiagramBox *box)
{
    const DioPen *pen = view->pen;
    const double x = box->position.x, y = box->position.y, height = dio_diagram_box_get_height(box);
    const gboolean is_engine = dio_object_is_engine(box->object),
                   detailed = view->canvas->zoom >= DETAIL_ZOOM;

    if (!is_in_view(view, box->position, (DioVec2){x + DIO_BOX_WIDTH, y + height}, 10) ||
        !dio_document_owns(view->canvas->document, box->object))
        return;
    if (!detailed) {
        dio_pen_use(pen, is_engine || box->selected ? pen->accent : pen->text,
                    box->selected ? 1 : 0.35);
        dio_pen_fill(pen, x, y, DIO_BOX_WIDTH, height);
        return;
    }

    dio_pen_round_rectangle(pen, x + 0.5, y + 0.5, DIO_BOX_WIDTH - 1, height - 1, CORNER);
    dio_pen_use(pen, pen->window, 1);
    cairo_fill_preserve(view->cr);
    cairo_save(view->cr);
    cairo_path_t *outline = cairo_copy_path(view->cr);
    cairo_clip(view->cr);
    dio_pen_use(pen, is_engine ? pen->accent : pen->text, is_engine ? 0.25 : 0.12);
    dio_pen_fill(pen, x, y, DIO_BOX_WIDTH, DIO_BOX_TITLE - 1);
    cairo_restore(view->cr);
    cairo_append_path(view->cr, outline);
    cairo_path_destroy(outline);
    dio_pen_use(pen, box->selected ? pen->accent : pen->text, box->selected ? 1 : 0.25);
    cairo_set_line_width(view->cr, box->selected ? 2 : 1);
    cairo_stroke(view->cr);

    draw_title(view, box);
    for (guint row = 0; row < box->rows->len; row++)
        draw_row(view, box, row);
}

static void draw_drag(const View *view)
{
    const DioCanvasDrag *drag = &view->canvas->drag;
    DioVec2 end;

    if (drag->gesture == DIO_CANVAS_BAND && drag->moved)
        dio_pen_band(view->pen, drag->start.x, drag->start.y, drag->now.x, drag->now.y);
    if (is_wiring(view) &&
        dio_diagram_locate(view->canvas->diagram, drag->held.port, drag->held.as_source, &end)) {
        const DioKind kind = dio_port_get_kind(drag->held.port);
        draw_wire(view, drag->held.as_source ? end : drag->now,
                  drag->held.as_source ? drag->now : end, kind, kind, FALSE);
    }
}

void dio_canvas_draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    DioCanvas *self = DIO_CANVAS(area);
    const GPtrArray *boxes = self->diagram->boxes;
    g_auto(DioPen) pen = {0};
    const View view = {self, &pen, cr, self->origin, dio_canvas_to_diagram(self, width, height)};

    dio_pen_init(&pen, GTK_WIDGET(self), cr);
    if (boxes->len == 0) {
        dio_pen_hint(&pen,
                     _("Nothing is wired. Select a node or drag one here, then drag from the "
                       "dot beside a field to choose what drives it."),
                     0, 0, width, height);
        return;
    }

    draw_grid(&view, width, height);
    cairo_scale(cr, self->zoom, self->zoom);
    cairo_translate(cr, -round(self->origin.x), -round(self->origin.y));
    for (guint i = 0; i < boxes->len; i++)
        draw_wires(&view, boxes->pdata[i]);
    for (guint i = 0; i < boxes->len; i++)
        draw_box(&view, boxes->pdata[i]);
    draw_drag(&view);
}
