/* Shaped text in any script. */
#pragma once

#include "scene/part.h"

typedef enum {
    DIO_TEXT_WORLD,  /* in `plane` */
    DIO_TEXT_FACING, /* turned to the screen */
    DIO_TEXT_LABEL,  /* turned to the screen at its place in the world, by `pixel-size` */
    DIO_TEXT_SCREEN, /* the same over the picture: x and y from 0 to 1 from the bottom left */
} DioTextPlacement;

typedef enum { DIO_TEXT_XZ, DIO_TEXT_XY, DIO_TEXT_YZ } DioTextPlane;
typedef enum { DIO_TEXT_LEFT, DIO_TEXT_CENTER, DIO_TEXT_RIGHT } DioTextAlign;
typedef enum { DIO_TEXT_BASELINE, DIO_TEXT_TOP, DIO_TEXT_MIDDLE, DIO_TEXT_BOTTOM } DioTextAnchor;

typedef struct DioTextLayout DioTextLayout;

typedef struct {
    DioNode node;
    char *text;
    char *font; /* a Pango description without a size: "Sans Bold" */
    double size, pixel_size;
    DioColor color;
    gint32 placement, plane, align, anchor;
    DioVec3 position;
    DioRotation rotation;  /* after `plane` */
    double wrap_width;     /* in the unit of its size; 0 does not wrap */
    double line_spacing;   /* 1 is the font's own */
    DioTextLayout *layout; /* cache */
} DioText;

extern const DioType dio_text_type;

/* The size that its placement goes by, in metres or pixels. */
static inline double dio_text_get_size(const DioText *self)
{
    return self->placement >= DIO_TEXT_LABEL ? self->pixel_size : self->size;
}

/* In ems in XY: a quad for each glyph, and if there is any, a last one around the lines. A quad's
 * first texture coordinates are the glyph's first curve and number of curves, its second the point
 * on the outline: see scene/text/glyphs.h. Borrowed until object.revision changes. */
const DioSurface *dio_text_get_surface(DioText *self);
