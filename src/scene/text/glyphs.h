/* The outlines of every glyph used so far, as quadratic curves in one table that only grows, so
 * that text can be drawn sharp at any size. Any thread may use it. */
#pragma once

#include <pango/pango.h>

/* Fonts are loaded at this size in pixels, and outlines divided by it: their unit is the em. */
#define DIO_GLYPH_EM 128

/* With Y up. It turns back in neither X nor Y. Two RGBA texels in size. */
typedef struct {
    float start[2], control[2], end[2], padding[2];
} DioGlyphCurve;

typedef struct {
    guint first_curve, n_curves;
    float min[2], max[2];
} DioGlyph;

/* Takes the lock on the fonts and the table, and returns the context to lay text out with. */
PangoContext *dio_glyphs_lock(void);
void dio_glyphs_unlock(void);
/* Under the lock. */
DioGlyph dio_glyphs_get(PangoFont *font, PangoGlyph glyph);

/* These take the lock themselves. The caller owns the array, in which added elements are zero. */
guint dio_glyphs_count_curves(void);
GArray *dio_glyphs_copy_curves(void);
