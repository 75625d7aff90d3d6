#include "app/inspector/stop-graph.h"

#include "app/inspector/controls.h"

/* In pixels. */
#define MARGIN 6
#define CURVE_HEIGHT 44
#define GRADIENT_HEIGHT 24
#define KEY_RADIUS 3.5

DioVec2 dio_stop_graph_get_scale(const DioStopGraph *self)
{
    const double height = MAX(gtk_widget_get_height(self->area) - 2 * MARGIN, 1);

    return (DioVec2){MAX(gtk_widget_get_width(self->area) - 2 * MARGIN, 1),
                     self->is_gradient ? 0 : height / (self->span.max - self->span.min)};
}

DioVec2 dio_stop_graph_read(const DioStopGraph *self, double x, double y)
{
    const DioVec2 scale = dio_stop_graph_get_scale(self);

    return (DioVec2){(x - MARGIN) / scale.x,
                     scale.y > 0 ? self->span.max - (y - MARGIN) / scale.y : 0};
}

static DioVec2 locate(const DioStopGraph *self, DioStop stop)
{
    const DioVec2 scale = dio_stop_graph_get_scale(self);
    const double value = CLAMP(stop.values[0], self->span.min, self->span.max);

    return (DioVec2){MARGIN + CLAMP(stop.place, 0, 1) * scale.x,
                     self->is_gradient ? gtk_widget_get_height(self->area) / 2.0
                                       : MARGIN + (self->span.max - value) * scale.y};
}

static void use_color(cairo_t *cr, GdkRGBA color, double alpha)
{
    cairo_set_source_rgba(cr, color.red, color.green, color.blue, color.alpha * alpha);
}

/* Calls @visit for both ends, and the stops between them. */
static void trace(const DioStopGraph *self,
                  void (*visit)(const DioStopGraph *self, DioStop stop, gpointer data),
                  gpointer data)
{
    visit(self, dio_stops_sample(self->stops, 0), data);
    for (guint i = 0; i < self->stops->len; i++)
        if (dio_stops_at(self->stops, i).place > 0 && dio_stops_at(self->stops, i).place <= 1)
            visit(self, dio_stops_at(self->stops, i), data);
    visit(self, dio_stops_sample(self->stops, 1), data);
}

static void add_corner(const DioStopGraph *self, DioStop stop, gpointer cr)
{
    const DioVec2 point = locate(self, stop);
    cairo_line_to(cr, point.x, point.y);
}

static void add_color(const DioStopGraph *self, DioStop stop, gpointer pattern)
{
    cairo_pattern_add_color_stop_rgb(pattern, stop.place, stop.values[0], stop.values[1],
                                     stop.values[2]);
}

static void draw_top_value(const DioStopGraph *self, cairo_t *cr, int width)
{
    g_autofree char *top = g_strdup_printf("%g", self->span.max);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(self->area, top);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    int text_width;

    pango_attr_list_insert(attributes, pango_attr_scale_new(0.8));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_get_pixel_size(layout, &text_width, NULL);
    cairo_move_to(cr, (width - text_width) / 2.0, 0);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void draw_curve(const DioStopGraph *self, cairo_t *cr, int width)
{
    const GdkRGBA text = dio_widget_get_color(self->area, NULL);
    const GdkRGBA accent = dio_widget_get_color(self->area, "accent_color");
    const DioVec2 one = locate(self, (DioStop){0, {1}});

    use_color(cr, text, dio_adjust_alpha(0.15));
    cairo_rectangle(cr, MARGIN, floor(one.y), width - 2 * MARGIN, 1);
    cairo_fill(cr);
    use_color(cr, text, dio_adjust_alpha(0.55));
    if (self->span.max != 1)
        draw_top_value(self, cr, width);

    trace(self, add_corner, cr);
    use_color(cr, accent, 1);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke_preserve(cr);
    add_corner(self, (DioStop){1, {0}}, cr);
    add_corner(self, (DioStop){0, {0}}, cr);
    use_color(cr, accent, 0.18);
    cairo_fill(cr);
}

static void draw_gradient(const DioStopGraph *self, cairo_t *cr, int width)
{
    cairo_pattern_t *pattern = cairo_pattern_create_linear(MARGIN, 0, width - MARGIN, 0);

    trace(self, add_color, pattern);
    cairo_set_source(cr, pattern);
    cairo_paint(cr);
    cairo_pattern_destroy(pattern);
}

static void draw_key(const DioStopGraph *self, cairo_t *cr, guint index)
{
    const DioVec2 point = locate(self, dio_stops_at(self->stops, index));
    const gboolean is_chosen = self->shows_chosen && index == self->chosen;

    cairo_arc(cr, point.x, point.y, KEY_RADIUS + is_chosen, 0, 2 * G_PI);
    if (!self->is_gradient) {
        use_color(cr, dio_widget_get_color(self->area, is_chosen ? NULL : "accent_color"), 1);
        cairo_fill(cr);
        return;
    }
    /* Dark around light shows on any colour. */
    cairo_set_source_rgba(cr, 0, 0, 0, 0.75);
    cairo_set_line_width(cr, 3);
    cairo_stroke_preserve(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_set_line_width(cr, 1.2);
    cairo_stroke_preserve(cr);
    use_color(cr, dio_widget_get_color(self->area, "accent_bg_color"), is_chosen);
    cairo_fill(cr);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const DioStopGraph *self = data;

    (self->is_gradient ? draw_gradient : draw_curve)(self, cr, width);
    /* More keys than pixels would only blot it. */
    for (guint i = 0; i < self->stops->len; i++)
        if (self->stops->len < (guint) width || i == self->chosen)
            draw_key(self, cr, i);
}

void dio_stop_graph_init(DioStopGraph *self, gboolean is_gradient)
{
    self->is_gradient = is_gradient;
    self->area = g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP,
                              "focusable", TRUE, "hexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                              "content-height", is_gradient ? GRADIENT_HEIGHT : CURVE_HEIGHT, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);
    gtk_widget_add_css_class(self->area, "dio-stops");
}
