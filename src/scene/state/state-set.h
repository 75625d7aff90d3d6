/* A shareable part of the render state: modes, attributes and a render bin. */
#pragma once

#include "scene/geometry/geometry.h"

typedef enum {
    DIO_UNIT_MODE_TEXTURE,
    DIO_UNIT_MODE_CUBE_MAP,
    DIO_UNIT_MODE_GEN_S,
    DIO_UNIT_MODE_GEN_T,
    DIO_UNIT_MODE_GEN_R,
    DIO_UNIT_MODE_GEN_Q,
    DIO_UNIT_MODE_TEXTURE_1D,
    DIO_UNIT_MODE_TEXTURE_3D,
    DIO_UNIT_MODE_RECTANGLE,
    DIO_N_UNIT_MODES
} DioUnitMode;

#define DIO_N_LIGHTS 8
#define DIO_N_CLIP_PLANES 8

typedef enum {
    DIO_MODE_LIGHTING,
    DIO_MODE_BLEND,
    DIO_MODE_DEPTH_TEST,
    DIO_MODE_CULL_FACE,
    DIO_MODE_FOG,
    DIO_MODE_ALPHA_TEST,
    DIO_MODE_NORMALIZE,
    DIO_MODE_RESCALE_NORMAL,
    DIO_MODE_STIPPLE,
    DIO_MODE_POLYGON_OFFSET,
    DIO_MODE_POLYGON_OFFSET_LINE,
    DIO_MODE_POLYGON_OFFSET_POINT,
    DIO_MODE_STENCIL_TEST,
    DIO_MODE_SCISSOR_TEST,
    DIO_MODE_LOGIC_OP,
    DIO_MODE_LINE_STIPPLE,
    DIO_MODE_POINT_SPRITE,
    DIO_MODE_CLIP_PLANE0,
    DIO_MODE_LIGHT0 = DIO_MODE_CLIP_PLANE0 + DIO_N_CLIP_PLANES,
    DIO_MODE_UNIT0 = DIO_MODE_LIGHT0 + DIO_N_LIGHTS,
    DIO_N_MODES = DIO_MODE_UNIT0 + DIO_N_UNITS * DIO_N_UNIT_MODES
} DioMode;

static inline DioMode dio_mode_of_unit(DioUnitMode mode, guint unit)
{
    return (DioMode) (DIO_MODE_UNIT0 + unit * DIO_N_UNIT_MODES + mode);
}

typedef enum {
    DIO_STATE_ON = 1 << 0,
    DIO_STATE_OVERRIDE = 1 << 1,
    DIO_STATE_PROTECTED = 1 << 2
} DioStateFlags;

/* An entry of `modes` is 0 for unset, or else its DioStateFlags plus 1. */
#define DIO_MODE_UNSET 0
static inline guint8 dio_mode_entry(DioStateFlags flags)
{
    return (guint8) (flags + 1);
}
static inline DioStateFlags dio_mode_entry_flags(guint8 entry)
{
    return (DioStateFlags) (entry - 1);
}

/* Names and labels by DioMode. */
extern const DioChoice dio_mode_keys[];

typedef enum {
    DIO_BIN_INHERIT,
    DIO_BIN_STATE_SORTED,
    DIO_BIN_DEPTH_SORTED,
    DIO_BIN_TRAVERSAL_ORDER
} DioBin;

struct DioStateSet {
    DioObject object;
    guint8 modes[DIO_TABLE_SIZE];
    DioLinks attributes;
    gint32 bin; /* DioBin */
    gint32 bin_number;
    gboolean bin_nested, bin_override, bin_protected;
    GArray *muted; /* of DioEntry, or NULL; not part of the document */
};

/* The data of each attribute's link. */
typedef struct {
    DioUse use;
    gint32 unit;
    gboolean override, is_protected; /* `override`, `protected` */
} DioAttributeUse;

extern const DioType dio_state_set_type, dio_attribute_use_type;

/* The state set of a node, a geometry or a context, or a set itself; NULL if it has none. Borrowed.
 */
DioStateSet *dio_object_get_state_set(gconstpointer self);
