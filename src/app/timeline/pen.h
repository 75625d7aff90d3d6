/* Drawing with cairo in the theme's colours and font, for the timeline and the canvas. */
#pragma once

#include <adwaita.h>

typedef struct {
    GtkWidget *widget;
    cairo_t *cr;
    PangoLayout *layout;
    GdkRGBA text, view, window, accent;
} DioPen;

/* Also fills the widget with the colour of a view. */
void dio_pen_init(DioPen *self, GtkWidget *widget, cairo_t *cr);
void dio_pen_clear(DioPen *self);

void dio_pen_use(const DioPen *self, GdkRGBA color, double alpha);
void dio_pen_fill(const DioPen *self, double x, double y, double width, double height);
/* Adds it to the path. */
void dio_pen_round_rectangle(const DioPen *self, double x, double y, double width, double height,
                             double radius);
/* One line of plain text, centred on @y and shortened to @width. It starts at @x, or with a
 * negative @width ends there. Returns how wide it is. */
double dio_pen_text(const DioPen *self, const char *text, double x, double y, double width);
/* A symbolic icon, 16 pixels square, from its top left corner. */
void dio_pen_icon(const DioPen *self, const char *name, double x, double y, GdkRGBA color);
/* The rubber band of a box selection. */
void dio_pen_band(const DioPen *self, double x0, double y0, double x1, double y1);
/* Dim, wrapped text in the middle of the rectangle, saying what to do next. */
void dio_pen_hint(const DioPen *self, const char *text, double x, double y, double width,
                  double height);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioPen, dio_pen_clear)
