#include "app/timeline/pen.h"

#include "app/inspector/controls.h"

#include <math.h>

#define ICON_SIZE 16

void dio_pen_init(DioPen *self, GtkWidget *widget, cairo_t *cr)
{
    *self = (DioPen){
        widget,
        cr,
        gtk_widget_create_pango_layout(widget, NULL),
        .text = dio_widget_get_color(widget, NULL),
        .view = dio_widget_get_color(widget, "view_bg_color"),
        .window = dio_widget_get_color(widget, "window_bg_color"),
        .accent = dio_widget_get_color(widget, "accent_bg_color"),
    };
    pango_layout_set_ellipsize(self->layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_single_paragraph_mode(self->layout, TRUE);
    pango_layout_set_auto_dir(self->layout, FALSE);

    dio_pen_use(self, self->view, 1);
    cairo_paint(cr);
}

void dio_pen_clear(DioPen *self)
{
    g_clear_object(&self->layout);
}

void dio_pen_use(const DioPen *self, GdkRGBA color, double alpha)
{
    cairo_set_source_rgba(self->cr, color.red, color.green, color.blue,
                          color.alpha * dio_adjust_alpha(alpha));
}

void dio_pen_fill(const DioPen *self, double x, double y, double width, double height)
{
    cairo_rectangle(self->cr, x, y, width, height);
    cairo_fill(self->cr);
}

void dio_pen_round_rectangle(const DioPen *self, double x, double y, double width, double height,
                             double radius)
{
    cairo_new_sub_path(self->cr);
    cairo_arc(self->cr, x + width - radius, y + radius, radius, -G_PI_2, 0);
    cairo_arc(self->cr, x + width - radius, y + height - radius, radius, 0, G_PI_2);
    cairo_arc(self->cr, x + radius, y + height - radius, radius, G_PI_2, G_PI);
    cairo_arc(self->cr, x + radius, y + radius, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(self->cr);
}

double dio_pen_text(const DioPen *self, const char *text, double x, double y, double width)
{
    int used, height;

    pango_layout_set_width(self->layout, (int) (fabs(width) * PANGO_SCALE));
    pango_layout_set_text(self->layout, text, -1);
    pango_layout_get_pixel_size(self->layout, &used, &height);
    cairo_move_to(self->cr, round(width < 0 ? x - used : x), round(y - height / 2.0));
    pango_cairo_show_layout(self->cr, self->layout);
    cairo_new_path(self->cr);
    return used;
}

void dio_pen_icon(const DioPen *self, const char *name, double x, double y, GdkRGBA color)
{
    GtkSnapshot *snapshot = gtk_snapshot_new();

    dio_widget_snapshot_icon(self->widget, snapshot, name,
                             &(GdkRectangle){(int) x, (int) y, ICON_SIZE, ICON_SIZE}, color);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    if (node)
        gsk_render_node_draw(node, self->cr);
}

void dio_pen_band(const DioPen *self, double x0, double y0, double x1, double y1)
{
    cairo_rectangle(self->cr, round(x0) + 0.5, round(y0) + 0.5, round(x1 - x0), round(y1 - y0));
    dio_pen_use(self, self->accent, 0.15);
    cairo_fill_preserve(self->cr);
    dio_pen_use(self, self->accent, 1);
    cairo_set_line_width(self->cr, 1);
    cairo_stroke(self->cr);
}

void dio_pen_hint(const DioPen *self, const char *text, double x, double y, double width,
                  double height)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(self->widget, text);
    const double wrap = CLAMP(width - 24, 1, 520);
    int used;

    pango_layout_set_width(layout, (int) (wrap * PANGO_SCALE));
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    pango_layout_get_pixel_size(layout, NULL, &used);
    dio_pen_use(self, self->text, 0.6);
    cairo_move_to(self->cr, round(x + (width - wrap) / 2), round(y + (height - used) / 2));
    pango_cairo_show_layout(self->cr, layout);
    cairo_new_path(self->cr);
}
