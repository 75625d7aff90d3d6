/* Drawing with cairo in the theme's colours and font, for the timeline and the canvas. */
#pragma once

#include <adwaita.h>

typedef struct {
    GtkWidget *widget;
    cairo_t *cr;
    PangoLayout *layout;
    GdkRGBA text, view, window, accent;
} DioPainter;

/* Also fills the widget with the colour of a view. */
void dio_painter_init(DioPainter *self, GtkWidget *widget, cairo_t *cr);
void dio_painter_clear(DioPainter *self);

void dio_painter_use(const DioPainter *self, GdkRGBA color, double alpha);
void dio_painter_fill(const DioPainter *self, double x, double y, double width, double height);
/* Adds it to the path. */
void dio_painter_round_rectangle(const DioPainter *self, double x, double y, double width,
                                 double height, double radius);
/* One line of plain text, centred on @y and shortened to @width. It starts at @x, or with a
 * negative @width ends there. Returns how wide it is. */
double dio_painter_text(const DioPainter *self, const char *text, double x, double y, double width);
/* A symbolic icon, 16 pixels square, from its top left corner. */
void dio_painter_icon(const DioPainter *self, const char *name, double x, double y, GdkRGBA color);
/* The rubber band of a box selection. */
void dio_painter_band(const DioPainter *self, double x0, double y0, double x1, double y1);
/* Dim, wrapped text in the middle of the rectangle, saying what to do next. */
void dio_painter_hint(const DioPainter *self, const char *text, double x, double y, double width,
                      double height);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioPainter, dio_painter_clear)
