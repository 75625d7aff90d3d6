#include "formats/flt/faces.h"

#include "formats/flt/labels.h"

#include <glib/gi18n-lib.h>

/* Places in a face. */
enum {
    AFTER_NAME = 12,
    DRAW_TYPE = 18,
    IS_WHITE = 19,
    OLD_COLOR_INDEX = 20,
    TEMPLATE = 25,
    DETAIL_TEXTURE = 26,
    TEXTURE = 28,
    MATERIAL = 30,
    TRANSPARENCY = 40,
    FLAGS = 44,
    LIGHT_MODE = 48,
    PACKED_COLOR = 56,
    COLOR_INDEX = 68,
    SHADER = 78,
};
enum { ONE_SIDED, TWO_SIDED, CLOSED_WIRE, OPEN_WIRE, OUTLINED, FIRST_LIGHT = 8, LAST_LIGHT = 10 };
enum { BLENDED = 1, AXIAL_BILLBOARD, POINT_BILLBOARD = 4 };
enum { FLAT, GOURAUD, LIT, LIT_GOURAUD };

#define FEW_FACES 32
#define HAS_PACKED_COLOR DIO_FLT_BIT(3)
#define IS_HIDDEN DIO_FLT_BIT(5)

/* A mesh has a word more after its name, and is otherwise laid out as a face. */
static DioFltBead get_fields(const DioFltBead *face)
{
    const guint32 shift = face->opcode == DIO_FLT_MESH ? 4 : 0;
    return (DioFltBead){face->data + shift, face->size - shift};
}

static guint get_byte(const DioFltBead *face, gsize at)
{
    const DioFltBead fields = get_fields(face);
    return dio_flt_u8(&fields, at);
}

static gboolean is_billboard(const DioFltBead *face)
{
    return get_byte(face, TEMPLATE) == AXIAL_BILLBOARD ||
           get_byte(face, TEMPLATE) == POINT_BILLBOARD;
}

static gboolean is_hidden(const DioFltBead *face)
{
    const DioFltBead fields = get_fields(face);
    return (dio_flt_u32(&fields, FLAGS) & IS_HIDDEN) != 0;
}

static gboolean is_lit(const DioFltBead *face)
{
    return get_byte(face, LIGHT_MODE) == LIT || get_byte(face, LIGHT_MODE) == LIT_GOURAUD;
}

static void read_color(const DioFltScope *scope, const DioFltBead *fields, float rgba[4])
{
    if (dio_flt_u8(fields, IS_WHITE) && dio_flt_i16(fields, TEXTURE, -1) >= 0)
        rgba[0] = rgba[1] = rgba[2] = 1;
    else if (dio_flt_u32(fields, FLAGS) & HAS_PACKED_COLOR)
        dio_flt_packed_color(fields, PACKED_COLOR, rgba);
    else if (scope->file->revision < 1510)
        dio_flt_get_color(scope, dio_flt_i16(fields, OLD_COLOR_INDEX, -1), rgba);
    else
        dio_flt_get_color(scope, dio_flt_i32(fields, COLOR_INDEX, -1), rgba);
    rgba[3] = 1 - (float) dio_flt_u16(fields, TRANSPARENCY) / G_MAXUINT16;
}

static void read_layers(const DioFltScope *scope, const DioFltBead *face, DioFltStyle *style)
{
    const DioFltBead *layers = dio_flt_find_note(face, DIO_FLT_MULTITEXTURE);
    gsize at = 8;

    for (guint layer = 1; layer < DIO_FLT_N_LAYERS; layer++) {
        style->textures[layer] = -1;
        if (!layers || !(dio_flt_u32(layers, 4) & DIO_FLT_BIT(layer - 1)))
            continue;

        style->textures[layer] = (gint16) dio_flt_i16(layers, at, -1);
        if (dio_flt_u16(layers, at + 2) != 0) {
            style->bump_layers |= 1 << layer;
            dio_flt_leave_out(scope, _("the effects of texture layers, such as bumps"));
        }
        at += 8;
    }
}

static void read_style(DioFltFaces *self, const DioFltBead *face)
{
    const DioFltBead fields = get_fields(face);
    const guint draw_type = dio_flt_u8(&fields, DRAW_TYPE);
    DioFltStyle style = {
        .textures = {(gint16) dio_flt_i16(&fields, TEXTURE, -1)},
        .material = (gint16) dio_flt_i16(&fields, MATERIAL, -1),
        .shader = (gint16) dio_flt_i16(&fields, SHADER, -1),
        .subface = face->subface,
        .is_lit = is_lit(face),
        .blends = dio_flt_u8(&fields, TEMPLATE) == BLENDED || is_billboard(face) ||
                  dio_flt_u16(&fields, TRANSPARENCY) > 0,
        .sides = draw_type == ONE_SIDED   ? DIO_FLT_SIDES_FRONT
                 : draw_type == TWO_SIDED ? DIO_FLT_SIDES_BOTH
                                          : DIO_FLT_SIDES_UNSET,
    };

    read_color(self->scope, &fields, self->color);
    read_layers(self->scope, face, &style);
    if (style.is_lit || style.material >= 0)
        memcpy(style.color, self->color, sizeof style.color);
    if (dio_flt_i16(&fields, DETAIL_TEXTURE, -1) >= 0 && style.textures[0] >= 0)
        dio_flt_leave_out(self->scope, _("detail textures"));
    if (draw_type == OUTLINED)
        dio_flt_leave_out(self->scope, _("the outlines of faces"));
    self->state = dio_flt_get_state(self->scope, &style);
}

static gboolean is_named_as(const DioFltFaces *self, const DioFltBead *face, const char *other)
{
    g_autofree char *name = dio_flt_get_true_name(face, self->are_many);
    return g_str_equal(name, other);
}

/* Whether it differs from the latest face only in a name that does not matter, if at all. */
static gboolean is_like_latest(const DioFltFaces *self, const DioFltBead *face)
{
    const DioFltBead *latest = self->face;

    return latest && !face->notes.first && !latest->notes.first && face->size >= AFTER_NAME &&
           face->size == latest->size && face->opcode == latest->opcode &&
           face->subface == latest->subface &&
           memcmp(face->data + AFTER_NAME, latest->data + AFTER_NAME, face->size - AFTER_NAME) ==
               0 &&
           is_named_as(self, face, self->shape->name);
}

static DioFltShape *shape_new(const DioFltFaces *self, const DioFltBead *face)
{
    DioFltShape *shape = g_new(DioFltShape, 1);

    *shape = (DioFltShape){face, dio_flt_get_true_name(face, self->are_many), 0,
                           g_ptr_array_new_with_free_func((GDestroyNotify) dio_flt_batch_free)};
    return shape;
}

static DioFltShape *find_shape(const DioFltFaces *self, const DioFltBead *face)
{
    g_autofree char *name = dio_flt_get_true_name(face, self->are_many);
    g_autoptr(GString) key = g_string_new(name);

    g_string_append_c(g_string_append_c(key, 0), (char) is_hidden(face));
    dio_flt_sign_annotations(face, key);

    DioFltShape *shape = dio_flt_recall(self->shapes, key->str, key->len);
    if (!shape) {
        shape = shape_new(self, face);
        g_hash_table_insert(self->shapes, g_bytes_new(key->str, key->len), shape);
    }
    return shape;
}

static DioFltBatch *find_batch(DioFltFaces *self, const DioFltLayout *layout)
{
    const struct {
        const DioFltShape *shape;
        DioFltLayout layout;
    } key = {self->shape, *layout};

    if (!self->batch || memcmp(&self->batch->layout, layout, sizeof *layout) != 0)
        self->batch = dio_flt_recall(self->batches, &key, sizeof key);
    if (!self->batch || dio_flt_batch_is_full(self->batch)) {
        self->batch = dio_flt_batch_new(layout);
        g_ptr_array_add(self->shape->batches, self->batch);
        g_hash_table_insert(self->batches, g_bytes_new(&key, sizeof key), self->batch);
    }
    return self->batch;
}

/* Gives each vertex the colour and the normal that it is drawn with, and adds them. */
static void add_figure(DioFltFaces *self, DioFltFigure figure)
{
    const guint mode = get_byte(self->face, LIGHT_MODE);
    const gboolean is_gouraud = mode == GOURAUD || mode == LIT_GOURAUD;
    DioFltLayout layout = {self->state, dio_flt_figure_count_corners(figure), is_lit(self->face)};
    const float *normal = (const float[]){0, 0, 1};

    if (self->vertices->len < layout.n_corners)
        return;
    for (guint i = 0; i < self->vertices->len; i++) {
        DioFltVertex *vertex = &g_array_index(self->vertices, DioFltVertex, i);

        if (!is_gouraud || !vertex->has_color)
            memcpy(vertex->color, self->color, sizeof vertex->color);
        if (layout.has_normals && vertex->has_normal)
            normal = vertex->normal;
        else
            memcpy(vertex->normal, normal, sizeof vertex->normal);
        layout.layers |= vertex->layers;
    }
    dio_flt_batch_add(find_batch(self, &layout), self->scope, figure, self->vertices);
}

static void add_face(DioFltFaces *self)
{
    const guint type = get_byte(self->face, DRAW_TYPE);

    dio_flt_list_vertices(self->scope, self->face, self->vertices);
    if ((type >= FIRST_LIGHT && type <= LAST_LIGHT) || self->vertices->len == 1)
        add_figure(self, DIO_FLT_POINTS);
    else if (type == OPEN_WIRE || self->vertices->len == 2)
        add_figure(self, DIO_FLT_OPEN_LINE);
    else
        add_figure(self, type == CLOSED_WIRE ? DIO_FLT_CLOSED_LINE : DIO_FLT_POLYGON);
}

static void add_mesh(DioFltFaces *self)
{
    static const DioFltFigure figures[] = {DIO_FLT_POINTS, DIO_FLT_STRIP, DIO_FLT_FAN,
                                           DIO_FLT_QUAD_STRIP, DIO_FLT_POLYGON};
    const DioFltBead *pool = dio_flt_find_note(self->face, DIO_FLT_VERTEX_POOL);

    for (const DioFltBead *bead = self->face->children.first; bead; bead = bead->next) {
        const guint type = dio_flt_u16(bead, 4);

        if (bead->opcode != DIO_FLT_PRIMITIVE)
            continue;
        dio_flt_pick_vertices(self->scope, pool, bead, self->vertices);
        add_figure(self, figures[type < G_N_ELEMENTS(figures) ? type : 0]);
    }
}

DioFltFaces dio_flt_faces_start(DioFltScope *scope, const DioFltBead *first, const DioFltBead *end)
{
    guint count = 0;

    for (; first != end && count <= FEW_FACES; first = first->next)
        count += dio_flt_is_face(first);
    return (DioFltFaces){scope, count > FEW_FACES};
}

DioFltShape *dio_flt_faces_add(DioFltFaces *self, const DioFltBead *face, gboolean may_join)
{
    const gboolean is_alike = is_like_latest(self, face);

    if (!self->vertices) {
        const GDestroyNotify free_key = (GDestroyNotify) g_bytes_unref;

        self->vertices = g_array_new(FALSE, FALSE, sizeof(DioFltVertex));
        self->shapes = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, free_key, NULL);
        self->batches = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, free_key, NULL);
    }
    /* Each billboard is sorted by its own depth. */
    may_join = may_join && !is_billboard(face) && !dio_flt_find_note(face, DIO_FLT_MATRIX);
    if (!is_alike)
        read_style(self, face);
    if (!is_alike || !may_join) {
        self->shape = may_join ? find_shape(self, face) : shape_new(self, face);
        self->batch = NULL;
    }
    self->face = face;
    if (face->opcode == DIO_FLT_MESH)
        add_mesh(self);
    else
        add_face(self);
    return self->shape->n_faces++ == 0 ? self->shape : NULL;
}

void dio_flt_faces_clear(DioFltFaces *self)
{
    g_clear_pointer(&self->vertices, g_array_unref);
    g_clear_pointer(&self->shapes, g_hash_table_unref);
    g_clear_pointer(&self->batches, g_hash_table_unref);
}

gboolean dio_flt_shape_is_anonymous(const DioFltShape *self)
{
    return !*self->name && !is_hidden(self->face) &&
           !dio_flt_find_note(self->face, DIO_FLT_COMMENT) &&
           !dio_flt_find_note(self->face, DIO_FLT_MATRIX);
}

static void set_state(DioOsgRecord *record, DioOsgRecord *state)
{
    dio_osg_record_set(record, "StateSet", dio_osg_object(dio_osg_record_ref(state)));
}

/* The state that all its batches have, or NULL. */
static DioOsgRecord *find_common_state(const DioFltShape *self)
{
    DioOsgRecord *state = NULL;

    for (guint i = 0; i < self->batches->len; i++) {
        const DioFltBatch *batch = self->batches->pdata[i];

        if (state && batch->layout.state != state)
            return NULL;
        state = batch->layout.state;
    }
    return state;
}

static void turn_to_eye(DioOsgRecord *record, const DioFltBead *face, gsize n_drawables)
{
    const gsize size = n_drawables * sizeof(DioVec3);

    dio_osg_record_set(record, "PositionList",
                       dio_osg_packed(DIO_OSG_DOUBLE, g_bytes_new_take(g_malloc0(size), size)));
    if (get_byte(face, TEMPLATE) == POINT_BILLBOARD)
        dio_osg_record_set_word(record, "Mode", "POINT_ROT_WORLD");
}

DioOsgRecord *dio_flt_shape_end(DioFltShape *self, const DioFltScope *scope,
                                const DioFltBead *parent)
{
    g_autoptr(GPtrArray) drawables = g_ptr_array_new();
    DioOsgRecord *common = find_common_state(self);
    const DioFltBead *face = self->face;

    for (guint i = 0; i < self->batches->len && !dio_flt_has_failed(scope); i++) {
        DioFltBatch *batch = self->batches->pdata[i];
        if (batch->indices->len == 0)
            continue;

        DioOsgRecord *geometry = dio_flt_begin(scope, "osg::Geometry", face);
        dio_flt_batch_fill(batch, geometry);
        if (!common)
            set_state(geometry, batch->layout.state);
        g_ptr_array_add(drawables, dio_flt_end(scope, geometry));
    }

    DioOsgRecord *record = dio_flt_begin_labelled(
        scope, is_billboard(face) ? "osg::Billboard" : "osg::Geode", parent ? parent : face);
    if (parent)
        dio_flt_annotate(record, face);
    else if (self->n_faces > 1)
        dio_flt_set_text(record, "Name", self->name);
    if (common)
        set_state(record, common);
    if (is_hidden(face))
        dio_flt_set_number(record, "NodeMask", 0);
    if (is_billboard(face))
        turn_to_eye(record, face, drawables->len);
    for (guint i = 0; i < drawables->len; i++)
        dio_flt_add(scope, record, "Drawables", drawables->pdata[i]);
    g_ptr_array_unref(self->batches);
    g_free(self->name);
    g_free(self);
    return dio_flt_end(scope, record);
}
