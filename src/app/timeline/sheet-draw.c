#include "app/timeline/pen.h"
#include "app/timeline/sheet.h"

#include <glib/gi18n-lib.h>

#define KEY_RADIUS 5.5
/* Keys closer than this many pixels are drawn as one, so that the work follows the width. */
#define CROWDED 2

static const GdkRGBA key_color = {0.96f, 0.66f, 0.13f, 1};
static const GdkRGBA recording_color = {0.88f, 0.11f, 0.14f, 1};
static const GdkRGBA curve_colors[] = {
    {0.89f, 0.29f, 0.31f, 1},
    {0.27f, 0.68f, 0.30f, 1},
    {0.26f, 0.53f, 0.93f, 1},
    {0.60f, 0.60f, 0.62f, 1},
};

typedef struct {
    DioSheet *sheet;
    DioPen *pen;
    cairo_t *cr;
    double width, height;
} View;

/* 1, 2 or 5 times a power of ten, and at least @least. */
static double round_step(double least)
{
    const double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void label_tick(const View *view, double number, double x, double y)
{
    g_autofree char *text = g_strdup_printf("%.9g", number + 0.0);
    dio_pen_use(view->pen, view->pen->text, 0.65);
    dio_pen_text(view->pen, text, x, y, 100);
}

static void draw_time_grid(const View *view)
{
    DioSheet *self = view->sheet;
    const double step = round_step(dio_sheet_x_to_time(self, DIO_SHEET_NAMES + 56) - self->left);
    double from, to;

    for (int i = 0; i < view->width / 8; i++) {
        const double tick = floor(self->left / step) * 5 + i,
                     x = round(dio_sheet_time_to_x(self, tick * step / 5));
        const gboolean major = fmod(tick, 5) == 0;
        if (x > view->width)
            break;
        dio_pen_use(view->pen, view->pen->text, 0.25);
        dio_pen_fill(view->pen, x, major ? 4 : DIO_SHEET_RULER - 4, 1,
                     major ? DIO_SHEET_RULER - 4 : 4);
        if (major) {
            dio_pen_use(view->pen, view->pen->text, 0.07);
            dio_pen_fill(view->pen, x, DIO_SHEET_RULER, 1, view->height);
            label_tick(view, tick / 5 * step, x + 4, DIO_SHEET_RULER / 2.0 - 1);
        }
    }

    if (dio_playback_get_range(self->playback, &from, &to) && self->playback->looping) {
        const double start = round(dio_sheet_time_to_x(self, from)),
                     end = round(dio_sheet_time_to_x(self, to));
        dio_pen_use(view->pen, view->pen->accent, 0.7);
        dio_pen_fill(view->pen, start, DIO_SHEET_RULER - 2, end - start, 2);
        dio_pen_use(view->pen, view->pen->text, 0.04);
        dio_pen_fill(view->pen, 0, DIO_SHEET_RULER, start, view->height);
        dio_pen_fill(view->pen, end, DIO_SHEET_RULER, view->width, view->height);
    }
}

static void draw_value_grid(const View *view)
{
    DioSheet *self = view->sheet;
    const double step = round_step(self->top - dio_sheet_y_to_value(self, DIO_SHEET_RULER + 24));

    for (int i = 0; i < view->height / 24; i++) {
        const double value = (ceil(self->bottom / step) + i) * step,
                     y = round(dio_sheet_value_to_y(self, value));
        dio_pen_use(view->pen, view->pen->text, value == 0 ? 0.2 : 0.07);
        dio_pen_fill(view->pen, 0, y, view->width, 1);
        label_tick(view, value, DIO_SHEET_NAMES + 3, y < DIO_SHEET_RULER + 14 ? y + 7 : y - 7);
    }
}

static void draw_key(const View *view, DioVec2 at, double radius, GdkRGBA color, gboolean selected)
{
    const double x = round(at.x) + 0.5;

    cairo_move_to(view->cr, x - radius, at.y);
    cairo_line_to(view->cr, x, at.y - radius);
    cairo_line_to(view->cr, x + radius, at.y);
    cairo_line_to(view->cr, x, at.y + radius);
    cairo_close_path(view->cr);
    dio_pen_use(view->pen, selected ? view->pen->accent : color, 1);
    cairo_fill_preserve(view->cr);
    dio_pen_use(view->pen, view->pen->text, selected ? 1 : 0.35);
    cairo_set_line_width(view->cr, 1);
    cairo_stroke(view->cr);
}

static void draw_handles(const View *view, guint index, DioVec2 key)
{
    for (DioSides side = DIO_SIDE_REACHING; side <= DIO_SIDE_LEAVING; side++) {
        DioVec2 end;
        if (!dio_sheet_locate_handle(view->sheet, index, side, &end))
            continue;
        dio_pen_use(view->pen, view->pen->text, 0.8);
        cairo_set_line_width(view->cr, 1);
        cairo_move_to(view->cr, key.x, key.y);
        cairo_line_to(view->cr, end.x, end.y);
        cairo_stroke(view->cr);
        cairo_arc(view->cr, end.x, end.y, 3.5, 0, 2 * G_PI);
        cairo_fill(view->cr);
    }
}

static void draw_keys(const View *view, guint row, guint curve, GdkRGBA color)
{
    DioSheet *self = view->sheet;
    DioKeyframes *track = self->tracks->pdata[row];
    const gboolean current = !self->shows_curves || curve == self->curve;
    guint index, end, next, ignored;

    dio_sheet_find_keys(self, track, DIO_SHEET_NAMES - KEY_RADIUS, view->width + KEY_RADIUS, &index,
                        &end);
    const gboolean crowded = end > index + view->width / CROWDED / 2;
    for (; index < end; index = next) {
        const DioVec2 at = dio_sheet_locate_key(self, row, index, curve);
        const gboolean selected = current && dio_key_set_contains(self->keys, track, index);

        next = index + 1;
        if (crowded) {
            dio_sheet_find_keys(self, track, at.x + CROWDED, at.x, &next, &ignored);
            next = MAX(next, index + 1);
            dio_pen_use(view->pen, selected ? view->pen->accent : color, 1);
            dio_pen_fill(view->pen, round(at.x), round(at.y) - 3, CROWDED, 6);
            continue;
        }
        if (selected)
            draw_handles(view, index, at);
        draw_key(view, at, current ? KEY_RADIUS : 3, color, selected);
    }
}

/* A bar from the first key to the last, which goes on faintly where the track repeats. */
static void draw_dope_row(const View *view, guint row)
{
    DioSheet *self = view->sheet;
    DioKeyframes *track = self->tracks->pdata[row];
    const guint n_keys = dio_keyframes_count(track);
    if (n_keys == 0)
        return;

    const DioVec2 first = dio_sheet_locate_key(self, row, 0, 0),
                  last = dio_sheet_locate_key(self, row, n_keys - 1, 0);
    dio_pen_use(view->pen, key_color, 0.4);
    dio_pen_fill(view->pen, first.x, first.y - 2, last.x - first.x, 4);
    if (track->loop != DIO_LOOP_ONCE)
        dio_pen_fill(view->pen, last.x, first.y - 1, MAX(view->width - last.x, 0), 1);
    draw_keys(view, row, 0, key_color);

    /* A track on a clock of its own, or in a later round, is not where the playhead is. */

    const double x =
        dio_sheet_time_to_x(self, dio_track_to_timeline(track, dio_track_get_key_time(track)));
    dio_pen_use(view->pen, view->pen->accent, 0.6);
    dio_pen_fill(view->pen, round(x), first.y - 8, 1, 16);
}

static GdkRGBA get_curve_color(DioKeyframes *track, guint curve)
{
    return dio_track_count_curves(track) > 1 ? curve_colors[curve] : key_color;
}

static void draw_curve(const View *view, DioKeyframes *track, guint curve)
{
    DioSheet *self = view->sheet;
    g_auto(DioValue) value = {0};

    dio_value_init(&value, dio_keyframes_get_kind(track), FALSE);
    for (int x = DIO_SHEET_NAMES; x <= view->width && dio_track_count_curves(track) > 0; x++) {
        const double key_time = dio_track_from_timeline(track, dio_sheet_x_to_time(self, x));
        const double *times = dio_keyframes_get_times(track);
        const guint n_keys = dio_keyframes_count(track);

        dio_keyframes_sample(track,
                             n_keys && key_time > times[0]
                                 ? dio_loop_fold(track->loop, key_time, times[0], times[n_keys - 1])
                                 : key_time,
                             &value);
        cairo_line_to(view->cr, x,
                      dio_sheet_value_to_y(self, dio_value_get_component(&value, curve)));
    }
    dio_pen_use(view->pen, get_curve_color(track, curve), curve == self->curve ? 1 : 0.5);
    cairo_set_line_width(view->cr, curve == self->curve ? 2 : 1);
    cairo_stroke(view->cr);
    draw_keys(view, self->row, curve, get_curve_color(track, curve));
}

static void draw_curves(const View *view, DioKeyframes *track)
{
    const guint n_curves = dio_track_count_curves(track), current = view->sheet->curve;

    if (n_curves > 0)
        draw_value_grid(view);
    for (guint curve = 0; curve < n_curves; curve++)
        if (curve != current)
            draw_curve(view, track, curve);
    if (current < MAX(n_curves, 1))
        draw_curve(view, track, current);
}

static void draw_grips(const View *view)
{
    DioSheet *self = view->sheet;
    const double left = round(dio_sheet_time_to_x(self, self->selected.from)) - DIO_SHEET_GRIP;
    const double right = round(dio_sheet_time_to_x(self, self->selected.to)) + DIO_SHEET_GRIP;

    dio_pen_use(view->pen, view->pen->accent, 0.06);
    dio_pen_fill(view->pen, left, DIO_SHEET_RULER, right - left, view->height);
    dio_pen_use(view->pen, view->pen->accent, 0.55);
    dio_pen_fill(view->pen, left - 1, DIO_SHEET_RULER, 3, view->height);
    dio_pen_fill(view->pen, right - 1, DIO_SHEET_RULER, 3, view->height);
}

static void draw_name(const View *view, guint row, DioKeyframes *track)
{
    DioSheet *self = view->sheet;
    const double y = dio_sheet_row_to_y(self, row);
    const guint n_chips = row == self->row ? dio_sheet_count_chips(self) : 0;
    const double end = DIO_SHEET_NAMES - 4.0 - n_chips * DIO_SHEET_CHIP;
    g_autofree char *name = dio_track_describe(track);

    dio_pen_use(view->pen, view->pen->text, dio_object_get_wires_out(track) ? 1 : 0.5);
    dio_pen_text(view->pen, name, 10, y, end - 12);

    for (guint curve = 0; curve < n_chips; curve++) {
        const double x = end + curve * DIO_SHEET_CHIP;
        const char letter[] = {
            g_ascii_toupper(*dio_kind_component_name(dio_keyframes_get_kind(track), (int) curve)),
            0};
        dio_pen_use(view->pen, curve_colors[curve], 1);
        if (curve == self->curve) {
            dio_pen_round_rectangle(view->pen, x, y - 8, DIO_SHEET_CHIP, 16, 4);
            cairo_fill(view->cr);
            cairo_set_source_rgb(view->cr, 1, 1, 1);
        }
        dio_pen_text(view->pen, letter, x + 4, y, DIO_SHEET_CHIP);
    }
}

static void draw_playhead(const View *view)
{
    DioSheet *self = view->sheet;
    const double x = round(dio_sheet_time_to_x(self, dio_document_get_time(self->document)));

    dio_pen_use(view->pen, self->playback->auto_key ? recording_color : view->pen->accent, 1);
    dio_pen_fill(view->pen, x, 0, 1, view->height);
    cairo_move_to(view->cr, x - 5, 0);
    cairo_line_to(view->cr, x + 6, 0);
    cairo_line_to(view->cr, x + 0.5, 8);
    cairo_fill(view->cr);
}

static void clip_to(const View *view, double x, double y)
{
    cairo_restore(view->cr);
    cairo_save(view->cr);
    cairo_rectangle(view->cr, x, y, view->width, view->height);
    cairo_clip(view->cr);
}

static void draw_names(const View *view, guint first, guint end)
{
    DioSheet *self = view->sheet;

    for (guint row = first; row < end; row++) {
        DioKeyframes *track = dio_sheet_get_track(self, row);
        if (!track)
            continue;
        dio_pen_use(view->pen, row == self->row ? view->pen->accent : view->pen->text,
                    row == self->row ? 0.15 : row % 2 * 0.03);
        dio_pen_fill(view->pen, 0, dio_sheet_row_to_y(self, row) - DIO_SHEET_ROW / 2.0,
                     self->shows_curves ? DIO_SHEET_NAMES : view->width, DIO_SHEET_ROW);
        draw_name(view, row, track);
    }

    dio_pen_use(view->pen, view->pen->text, 0.6);
    if (self->truncated && self->tracks->len > 0)
        dio_pen_text(view->pen, _("Select less to see the rest"), 10,
                     dio_sheet_row_to_y(self, self->tracks->len), DIO_SHEET_NAMES - 14);
}

void dio_sheet_draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    DioSheet *self = DIO_SHEET(area);
    g_auto(DioPen) pen = {0};
    const View view = {self, &pen, cr, width, height};
    const guint first = MAX(dio_sheet_y_to_row(self, DIO_SHEET_RULER), 0);
    const guint end = MIN((guint) MAX(dio_sheet_y_to_row(self, height), 0) + 1, self->tracks->len);
    DioKeyframes *current = dio_sheet_get_track(self, self->row);

    dio_pen_init(&pen, GTK_WIDGET(self), cr);
    dio_pen_use(&pen, pen.window, 1);
    dio_pen_fill(&pen, 0, 0, width, DIO_SHEET_RULER);
    dio_pen_use(&pen, pen.text, 0.15);
    dio_pen_fill(&pen, 0, DIO_SHEET_RULER - 1, width, 1);
    dio_pen_fill(&pen, DIO_SHEET_NAMES - 1, 0, 1, height);
    dio_pen_use(&pen, pen.text, 0.65);
    dio_pen_text(&pen, _("Seconds"), DIO_SHEET_NAMES - 8, DIO_SHEET_RULER / 2.0 - 1, -100);

    cairo_save(cr);
    clip_to(&view, 0, DIO_SHEET_RULER);
    draw_names(&view, first, end);
    clip_to(&view, DIO_SHEET_NAMES, 0);
    draw_time_grid(&view);
    draw_playhead(&view);

    clip_to(&view, DIO_SHEET_NAMES, DIO_SHEET_RULER);
    if (dio_sheet_has_grips(self))
        draw_grips(&view);
    for (guint row = first; row < end && !self->shows_curves; row++)
        if (dio_sheet_get_track(self, row))
            draw_dope_row(&view, row);
    if (self->shows_curves && current)
        draw_curves(&view, current);
    if (self->drag.gesture == DIO_SHEET_BAND && self->drag.moved)
        dio_pen_band(&pen, self->drag.start.x, self->drag.start.y, self->drag.now.x,
                     self->drag.now.y);
    if (self->tracks->len == 0)
        dio_pen_hint(&pen,
                     _("No keys here yet. Click the ◇ beside a field, move to another time, "
                       "and change the field."),
                     DIO_SHEET_NAMES, DIO_SHEET_RULER, width - DIO_SHEET_NAMES,
                     height - DIO_SHEET_RULER);
    cairo_restore(cr);
}
