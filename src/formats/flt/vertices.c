#include "formats/flt/vertices.h"

#include "core/limits.h"

#include <glib/gi18n-lib.h>

#define NO_COLOR 0x2000
#define PACKED_COLOR 0x1000
#define STEPS_FOR_VERTEX 16

/* The bits of a pool's mask. */
enum { HAS_POSITION, HAS_COLOR_INDEX, HAS_COLOR, HAS_NORMAL, HAS_UV };

/* Returns @count more, zeroed, or NULL if the file is refused. */
static DioFltVertex *extend(const DioFltScope *self, const DioFltBead *bead, GArray *out,
                            gsize count)
{
    const guint start = out->len;

    if (start + count > DIO_MAX_ARRAY_BYTES / sizeof(DioFltVertex))
        dio_osg_refuse(self->reader->reading, DIO_ERROR_LIMIT, bead->place,
                       _("an array is too large: the limit is 1 GiB"));
    if (!dio_flt_spend(self, STEPS_FOR_VERTEX * (gint64) count) || count == 0)
        return NULL;
    g_array_set_size(out, start + count);
    return memset(&g_array_index(out, DioFltVertex, start), 0, count * sizeof(DioFltVertex));
}

static void give_up(const DioFltScope *self, GArray *out)
{
    g_array_set_size(out, 0);
    dio_flt_leave_out(self, _("faces and lights whose vertices are not in the file"));
}

static gsize read_normal(const DioFltBead *bead, gsize at, DioFltVertex *out)
{
    dio_flt_floats(bead, at, out->normal, 3);
    out->has_normal = TRUE;
    return at + 12;
}

static gsize read_uv(const DioFltBead *bead, gsize at, guint layer, DioFltVertex *out)
{
    dio_flt_floats(bead, at, out->uv[layer], 2);
    out->layers |= 1 << layer;
    return at + 8;
}

static void read_color_index(const DioFltScope *self, gint32 index, DioFltVertex *out)
{
    out->has_color = index >= 0;
    if (out->has_color)
        dio_flt_get_color(self, index, out->color);
}

static gboolean read_shared(const DioFltScope *self, gsize offset, DioFltVertex *out)
{
    const DioFltBead *palette = &self->file->vertices;
    const guint opcode = dio_flt_u16(palette, offset), size = dio_flt_u16(palette, offset + 2);
    gsize at = 32;

    if (opcode < DIO_FLT_VERTEX || opcode > DIO_FLT_VERTEX_UV || size < at ||
        !dio_flt_holds(palette, offset, size))
        return FALSE;

    const DioFltBead bead = {palette->data + offset, size};
    const guint flags = dio_flt_u16(&bead, 6);

    out->position = dio_flt_point(&bead, 8, self->file->scale);
    if (opcode == DIO_FLT_VERTEX_NORMAL || opcode == DIO_FLT_VERTEX_NORMAL_UV)
        at = read_normal(&bead, at, out);
    if (opcode == DIO_FLT_VERTEX_UV || opcode == DIO_FLT_VERTEX_NORMAL_UV)
        at = read_uv(&bead, at, 0, out);
    if (flags & PACKED_COLOR) {
        dio_flt_packed_color(&bead, at, out->color);
        out->has_color = TRUE;
    } else if (!(flags & NO_COLOR)) {
        /* Before 15.1 the index is a short one, at the start. */
        read_color_index(self, dio_flt_i32(&bead, at + 4, dio_flt_i16(&bead, 4, -1)), out);
    }
    return TRUE;
}

static void read_old(const DioFltScope *self, const DioFltBead *bead, DioFltVertex *out)
{
    gsize at = 16;

    out->position = dio_flt_whole_point(bead, 4, self->file->scale);
    if (bead->opcode != DIO_FLT_OLD_VERTEX) {
        read_color_index(self, dio_flt_i16(bead, 18, -1), out);
        at = 20;
    }
    if (bead->opcode == DIO_FLT_OLD_NORMAL_VERTEX) {
        for (gsize i = 0; i < 3; i++, at += 4)
            out->normal[i] = (float) dio_flt_i32(bead, at, 0) / (1 << 30);
        out->has_normal = TRUE;
    }
    if (dio_flt_holds(bead, at, 8))
        read_uv(bead, at, 0, out);
}

/* @stride is in vertices: a morphing one has two sets of coordinates. */
static void read_layers(const DioFltBead *list, DioFltVertex *vertices, gsize count, gsize stride)
{
    const guint32 mask = dio_flt_u32(list, 4);

    for (gsize i = 0, at = 8; i < count && at < list->size; i++)
        for (guint layer = 1; layer < DIO_FLT_N_LAYERS; layer++)
            if (mask & DIO_FLT_BIT(layer - 1))
                at = read_uv(list, at, layer, &vertices[i]) + 8 * (stride - 1);
}

static gboolean read_list(const DioFltScope *self, const DioFltBead *list, GArray *out)
{
    const gsize stride = list->opcode == DIO_FLT_MORPH_LIST ? 2 : 1;
    const gsize count = (list->size - 4) / (4 * stride);
    const DioFltBead *layers = dio_flt_find_note(list, DIO_FLT_UV_LIST);
    DioFltVertex *vertices = extend(self, list, out, count);

    for (gsize i = 0; vertices && i < count; i++)
        if (!read_shared(self, dio_flt_u32(list, 4 + 4 * stride * i), &vertices[i]))
            return FALSE;
    if (vertices && layers)
        read_layers(layers, vertices, count, stride);
    return TRUE;
}

void dio_flt_list_vertices(const DioFltScope *self, const DioFltBead *owner, GArray *out)
{
    g_array_set_size(out, 0);
    for (const DioFltBead *note = owner->notes.first; note; note = note->next) {
        const gboolean is_vertex =
            note->opcode >= DIO_FLT_OLD_VERTEX && note->opcode <= DIO_FLT_OLD_NORMAL_VERTEX;
        DioFltVertex *vertex = is_vertex ? extend(self, note, out, 1) : NULL;

        if (vertex)
            read_old(self, note, vertex);
    }
    for (const DioFltBead *list = owner->children.first; list; list = list->next) {
        if ((list->opcode == DIO_FLT_VERTEX_LIST || list->opcode == DIO_FLT_MORPH_LIST) &&
            !read_list(self, list, out)) {
            give_up(self, out);
            return;
        }
    }
}

static gsize measure_pooled(guint32 mask)
{
    static const guint8 sizes[] = {24, 4, 4, 12};
    gsize size = 0;

    for (guint bit = 0; bit < HAS_UV + DIO_FLT_N_LAYERS; bit++)
        if (mask & DIO_FLT_BIT(bit))
            size += bit < HAS_UV ? sizes[bit] : 8;
    return size;
}

static void read_pooled(const DioFltScope *self, const DioFltBead *pool, gsize at,
                        DioFltVertex *out)
{
    const guint32 mask = dio_flt_u32(pool, 8);

    if (mask & DIO_FLT_BIT(HAS_POSITION)) {
        out->position = dio_flt_point(pool, at, self->file->scale);
        at += 24;
    }
    if (mask & DIO_FLT_BIT(HAS_COLOR_INDEX)) {
        read_color_index(self, dio_flt_i32(pool, at, 0) & 0xffffff, out);
        out->color[3] = (float) dio_flt_u8(pool, at) / 255;
        at += 4;
    }
    if (mask & DIO_FLT_BIT(HAS_COLOR)) {
        dio_flt_packed_color(pool, at, out->color);
        out->has_color = TRUE;
        at += 4;
    }
    if (mask & DIO_FLT_BIT(HAS_NORMAL))
        at = read_normal(pool, at, out);
    for (guint layer = 0; layer < DIO_FLT_N_LAYERS; layer++)
        if (mask & DIO_FLT_BIT(HAS_UV + layer))
            at = read_uv(pool, at, layer, out);
}

void dio_flt_pick_vertices(const DioFltScope *self, const DioFltBead *pool,
                           const DioFltBead *primitive, GArray *out)
{
    const gsize width = dio_flt_u16(primitive, 6), count = dio_flt_u32(primitive, 8);

    g_array_set_size(out, 0);
    if (!pool || (width != 1 && width != 2 && width != 4) ||
        !dio_flt_holds(primitive, 12, count * width)) {
        give_up(self, out);
        return;
    }

    const gsize size = measure_pooled(dio_flt_u32(pool, 8));
    DioFltVertex *vertices = extend(self, primitive, out, count);
    for (gsize i = 0; vertices && i < count; i++) {
        const gsize at = 12 + i * width;
        const gsize index = width == 1   ? dio_flt_u8(primitive, at)
                            : width == 2 ? dio_flt_u16(primitive, at)
                                         : dio_flt_u32(primitive, at);

        if (index >= dio_flt_u32(pool, 4) || !dio_flt_holds(pool, 12 + index * size, size)) {
            give_up(self, out);
            return;
        }
        read_pooled(self, pool, 12 + index * size, &vertices[i]);
    }
}
