/* An OpenFlight file as the tree of its records. Those are called beads here, as they once were in
 * the format, since a record is an OpenSceneGraph object. */
#pragma once

#include "core/maths.h"
#include "core/source.h"

#include <float.h>
#include <gio/gio.h>

typedef enum {
    DIO_FLT_HEADER = 1,
    DIO_FLT_GROUP = 2,
    DIO_FLT_OLD_LOD = 3,
    DIO_FLT_OBJECT = 4,
    DIO_FLT_FACE = 5,
    DIO_FLT_OLD_VERTEX = 7,
    DIO_FLT_OLD_SHADED_VERTEX = 8,
    DIO_FLT_OLD_NORMAL_VERTEX = 9,
    DIO_FLT_PUSH = 10,
    DIO_FLT_POP = 11,
    DIO_FLT_DOF = 14,
    DIO_FLT_PUSH_SUBFACE = 19,
    DIO_FLT_POP_SUBFACE = 20,
    DIO_FLT_PUSH_EXTENSION = 21,
    DIO_FLT_POP_EXTENSION = 22,
    DIO_FLT_CONTINUATION = 23,
    DIO_FLT_COMMENT = 31,
    DIO_FLT_COLOR_PALETTE = 32,
    DIO_FLT_LONG_ID = 33,
    DIO_FLT_MATRIX = 49,
    DIO_FLT_MULTITEXTURE = 52,
    DIO_FLT_UV_LIST = 53,
    DIO_FLT_REPLICATE = 60,
    DIO_FLT_INSTANCE = 61,
    DIO_FLT_DEFINITION = 62,
    DIO_FLT_EXTERNAL = 63,
    DIO_FLT_TEXTURE = 64,
    DIO_FLT_OLD_MATERIALS = 66,
    DIO_FLT_VERTEX_PALETTE = 67,
    DIO_FLT_VERTEX = 68,
    DIO_FLT_VERTEX_NORMAL = 69,
    DIO_FLT_VERTEX_NORMAL_UV = 70,
    DIO_FLT_VERTEX_UV = 71,
    DIO_FLT_VERTEX_LIST = 72,
    DIO_FLT_LOD = 73,
    DIO_FLT_MESH = 84,
    DIO_FLT_VERTEX_POOL = 85,
    DIO_FLT_PRIMITIVE = 86,
    DIO_FLT_MORPH_LIST = 89,
    DIO_FLT_SWITCH = 96,
    DIO_FLT_LIGHT_SOURCE = 101,
    DIO_FLT_LIGHT = 102,
    DIO_FLT_LIGHT_POINT = 111,
    DIO_FLT_MATERIAL = 113,
    DIO_FLT_PUSH_ATTRIBUTE = 122,
    DIO_FLT_POP_ATTRIBUTE = 123,
    DIO_FLT_APPEARANCE = 128,
    DIO_FLT_ANIMATION = 129,
    DIO_FLT_INDEXED_LIGHT_POINT = 130,
    DIO_FLT_LIGHT_POINT_SYSTEM = 131,
    DIO_FLT_INDEXED_STRING = 132,
    DIO_FLT_SHADER = 133,
    DIO_FLT_N_OPCODES = 160,
} DioFltOpcode;

typedef enum {
    DIO_FLT_COLORS, /* one entry, 0, with all of them */
    DIO_FLT_MATERIALS,
    DIO_FLT_TEXTURES,
    DIO_FLT_LIGHTS,
    DIO_FLT_APPEARANCES,
    DIO_FLT_ANIMATIONS,
    DIO_FLT_SHADERS,
    DIO_FLT_N_PALETTES,
} DioFltPalette;

/* The format counts the bits of a word from the highest. */
#define DIO_FLT_BIT(number) (0x80000000u >> (number))

typedef struct DioFltBead DioFltBead;

typedef struct {
    DioFltBead *first, *last;
} DioFltList;

/* Offsets into it count from its opcode, as in the specification. */
struct DioFltBead {
    const guint8 *data; /* with its continuations joined */
    guint32 size;
    guint16 opcode;
    guint16 subface; /* how many faces it lies on */
    guint32 place;   /* in the file; it saturates */
    DioFltBead *next;
    DioFltList children;
    DioFltList notes;             /* its ancillary records */
    const DioFltBead *definition; /* of an instance; may be NULL */
};

/* Read-only. It owns its beads. */
typedef struct {
    const DioSource *source;
    GBytes *bytes;
    guint32 revision; /* 11 to 14, and then 1420 for 14.2 */
    double scale;     /* metres in its unit */
    DioFltBead *header;
    DioFltBead vertices;                      /* the vertex palette; its size may be 0 */
    GHashTable *palettes[DIO_FLT_N_PALETTES]; /* beads by index */
    GPtrArray *definitions;
    GHashTable *nodes; /* by name, once one has been sought */
    gboolean has[DIO_FLT_N_OPCODES];
    GHashTable *left_out; /* the set of what it holds that no bead stands for, in words */
    GPtrArray *memory;
} DioFltFile;

/* Borrows @source. Returns what dio_flt_file_free() frees. */
DioFltFile *dio_flt_file_read(const DioSource *source, GCancellable *cancellable, GError **error);
void dio_flt_file_free(DioFltFile *self);
/* The first with that name, or NULL. */
const DioFltBead *dio_flt_file_find_node(DioFltFile *self, const char *name);

/* Its last ancillary record of that kind, or NULL. */
const DioFltBead *dio_flt_find_note(const DioFltBead *self, DioFltOpcode opcode);
/* These are the caller's to free. Text ends at a NUL, after @length bytes, or with the bead. */
char *dio_flt_text(const DioFltBead *self, gsize at, gsize length);
char *dio_flt_name(const DioFltBead *self);

/* Older revisions have shorter records. What lies past the end is 0, or @absent. */

static inline gboolean dio_flt_holds(const DioFltBead *self, gsize at, gsize length)
{
    return at + length <= self->size;
}

static inline guint dio_flt_u8(const DioFltBead *self, gsize at)
{
    return dio_flt_holds(self, at, 1) ? self->data[at] : 0;
}

static inline guint dio_flt_u16(const DioFltBead *self, gsize at)
{
    return dio_flt_holds(self, at, 2) ? (guint) self->data[at] << 8 | self->data[at + 1] : 0;
}

static inline guint32 dio_flt_u32(const DioFltBead *self, gsize at)
{
    guint32 word = 0;

    if (dio_flt_holds(self, at, sizeof word))
        memcpy(&word, self->data + at, sizeof word);
    return GUINT32_FROM_BE(word);
}

static inline int dio_flt_i16(const DioFltBead *self, gsize at, int absent)
{
    return dio_flt_holds(self, at, 2) ? (gint16) dio_flt_u16(self, at) : absent;
}

static inline gint32 dio_flt_i32(const DioFltBead *self, gsize at, gint32 absent)
{
    return dio_flt_holds(self, at, 4) ? (gint32) dio_flt_u32(self, at) : absent;
}

/* These keep within a float's range, and give 0 for what is no number. */
static inline double dio_flt_limit(double number)
{
    return isnan(number) ? 0 : CLAMP(number, -FLT_MAX, FLT_MAX);
}

static inline float dio_flt_float(const DioFltBead *self, gsize at)
{
    const guint32 bits = dio_flt_u32(self, at);
    float number;

    memcpy(&number, &bits, sizeof number);
    return isfinite(number) ? number : (float) dio_flt_limit(number);
}

static inline double dio_flt_double(const DioFltBead *self, gsize at)
{
    const guint64 bits = (guint64) dio_flt_u32(self, at) << 32 | dio_flt_u32(self, at + 4);
    double number;

    memcpy(&number, &bits, sizeof number);
    return dio_flt_limit(number);
}

static inline DioVec3 dio_flt_point(const DioFltBead *self, gsize at, double scale)
{
    return dio_vec3(dio_flt_limit(dio_flt_double(self, at) * scale),
                    dio_flt_limit(dio_flt_double(self, at + 8) * scale),
                    dio_flt_limit(dio_flt_double(self, at + 16) * scale));
}

/* Of the oldest revisions. */
static inline DioVec3 dio_flt_whole_point(const DioFltBead *self, gsize at, double scale)
{
    return dio_vec3(dio_flt_i32(self, at, 0) * scale, dio_flt_i32(self, at + 4, 0) * scale,
                    dio_flt_i32(self, at + 8, 0) * scale);
}

static inline void dio_flt_floats(const DioFltBead *self, gsize at, float *out, gsize count)
{
    for (gsize i = 0; i < count; i++)
        out[i] = dio_flt_float(self, at + 4 * i);
}

/* The file has alpha first and red last. */
static inline void dio_flt_packed_color(const DioFltBead *self, gsize at, float rgba[4])
{
    const guint32 word = dio_flt_u32(self, at);

    for (guint i = 0; i < 4; i++)
        rgba[i] = (float) (word >> 8 * i & 0xff) / 255;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioFltFile, dio_flt_file_free)
