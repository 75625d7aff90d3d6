/* Wavefront OBJ. An object is a Transform, and so is a group within it; each has a mesh for each of
 * its materials. */
#include "formats/mesh/mesh-formats.h"
#include "formats/mesh/mtl.h"
#include "formats/mesh/obj-lines.h"
#include "formats/mesh/soup.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioMeshFile *file;
    DioSoup *soup;
    DioMtl *materials;
    char *object_name, *group_name, *material_name;
    guint32 smoothing; /* the normal of a corner that has none */

    /* These are made when a face needs them. */
    gpointer object;
    GHashTable *shapes;     /* of the object, by the names of their groups */
    DioSoupPart *parts[2];  /* for faces without and with normals, which cannot share a mesh */
    DioJoiner part_numbers; /* by PartKey */
    GHashTable *smoothing_groups;

    DioPile corners;
    gsize n_uvs_needed, n_normals_needed;
} Reader;

typedef struct {
    gpointer shape, state;
    gsize has_normals;
} PartKey;

static DioSoupPart *find_part(Reader *self, gboolean has_normals)
{
    DioSoup *soup = self->soup;
    const char *group = g_str_equal(self->group_name, self->object_name) ? "" : self->group_name;

    if (!self->object)
        self->object =
            dio_soup_add_node(soup, dio_scene_get_root(self->file->scene), self->object_name);

    PartKey key = {g_hash_table_lookup(self->shapes, group),
                   dio_mtl_get(self->materials, self->material_name), has_normals};
    if (!key.shape) {
        key.shape = dio_soup_add_shape(soup, dio_soup_add_node(soup, self->object, group));
        g_hash_table_insert(self->shapes, g_strdup(group), key.shape);
    }

    const guint32 number = dio_joiner_add(&self->part_numbers, &key, sizeof key);
    return number < soup->parts->len ? soup->parts->pdata[number]
                                     : dio_soup_add_part(soup, key.shape, key.state);
}

static void add_white(DioPile *colors, gsize count)
{
    while (DIO_PILE_COUNT(colors, float) < 4 * count)
        *DIO_PILE_ADD(colors, float, 1) = DIO_SOUP_FULL;
}

/* From Y up. Subtracting from zero leaves no negative zero. */
static void add_position(Reader *self, const double *numbers, guint count)
{
    DioSoup *soup = self->soup;

    if (count >= 6) {
        add_white(&soup->colors, soup->n_positions);
        dio_soup_add_floats(
            soup, &soup->colors,
            (const double[]){numbers[3], numbers[4], numbers[5], count > 6 ? numbers[6] : 1}, 4);
    }
    dio_soup_add_position(soup, dio_vec3(numbers[0], 0 - numbers[2], numbers[1]));
}

/* The place of an attribute, given its @index in the file and how many there are so far. */
static inline guint32 locate(gint32 index, gsize count, gsize *n_needed, guint32 fallback)
{
    if (index > 0) {
        if (G_UNLIKELY((gsize) index > count))
            *n_needed = MAX(*n_needed, (gsize) index);
        return (guint32) index - 1;
    }
    if (index < 0 && (gsize) -index > count)
        *n_needed = G_MAXSIZE;
    return index < 0 && (gsize) -index <= count ? (guint32) (count + index) : fallback;
}

/* Inline, so that the loops are unrolled for triangles. @vertices has room for @count. */
G_ALWAYS_INLINE static inline gboolean add_corners(Reader *self, const DioStatement *statement,
                                                   gsize count, guint32 *vertices,
                                                   const DioObjCorner *corners, GError **error)
{
    DioSoup *soup = self->soup;
    const gsize n_positions = soup->n_positions;
    const gsize n_uvs = DIO_PILE_COUNT(&soup->uvs, float[2]);
    const gsize n_normals = DIO_PILE_COUNT(&soup->normals, float[3]);
    const gboolean is_face = statement->kind == DIO_OBJ_FACE && count >= 3;
    const guint line = self->file->line + statement->line;
    gboolean has_normals = TRUE;

    if (count == 0)
        return TRUE;
#pragma GCC unroll 3
    for (gsize i = 0; i < count; i++)
        has_normals &= corners[i].normal != 0;

    const guint32 made_normal = is_face ? self->smoothing : DIO_SOUP_NONE;
#pragma GCC unroll 3
    for (gsize i = 0; i < count; i++) {
        const gint64 index = corners[i].position;
        const gint64 position = index < 0 ? (gint64) n_positions + index : index - 1;

        if (position < 0)
            return dio_soup_fail_corner(soup, line, (double) index, error);
        dio_soup_need(soup, position, line);
        vertices[i] = dio_soup_get_vertex(
            soup, (DioSoupVertex){position,
                                  locate(corners[i].uv, n_uvs, &self->n_uvs_needed, DIO_SOUP_NONE),
                                  has_normals ? locate(corners[i].normal, n_normals,
                                                       &self->n_normals_needed, DIO_SOUP_NONE)
                                              : made_normal,
                                  position});
    }
    if (!has_normals && made_normal != DIO_SOUP_NONE)
        soup->has_smooth = has_normals = TRUE;
    if (!self->parts[has_normals])
        self->parts[has_normals] = find_part(self, has_normals);

    const gsize width = is_face ? count : statement->kind == DIO_OBJ_POINTS ? 1 : MIN(count, 2);
    for (gsize i = 0; i + width <= count; i++)
        dio_soup_add_face(soup, self->parts[has_normals], vertices + i, width);
    return TRUE;
}

static gboolean add_element(Reader *self, const DioStatement *statement,
                            const DioObjCorner *corners, GError **error)
{
    guint32 triangle[3];

    if (statement->kind == DIO_OBJ_FACE && statement->count == 3)
        return add_corners(self, statement, 3, triangle, corners, error);
    self->corners.size = 0;
    return add_corners(self, statement, statement->count,
                       DIO_PILE_ADD(&self->corners, guint32, statement->count), corners, error);
}

static void set_smoothing(Reader *self, DioWord name)
{
    if (name.length == 0 || dio_word_is_among(name, "off 0 null")) {
        self->smoothing = DIO_SOUP_NONE;
        return;
    }

    char *key = g_strndup(name.text, name.length);
    gpointer number = g_hash_table_lookup(self->smoothing_groups, key);
    if (!number)
        number = GUINT_TO_POINTER(g_hash_table_size(self->smoothing_groups) + 1);
    g_hash_table_insert(self->smoothing_groups, key, number);
    self->smoothing = DIO_SOUP_SMOOTH + GPOINTER_TO_UINT(number);
}

static void set_name(Reader *self, char **name, DioCursor *cursor)
{
    g_free(*name);
    *name = dio_unquote(dio_cursor_take_rest(cursor));
    self->parts[0] = self->parts[1] = NULL;
}

static void use_other(Reader *self, DioCursor cursor)
{
    const guint line = cursor.line;
    const DioWord keyword = dio_cursor_take_word(&cursor);

    cursor.continues = TRUE;
    if (dio_word_is(keyword, "s")) {
        set_smoothing(self, dio_cursor_take_word(&cursor));
    } else if (dio_word_is(keyword, "usemtl")) {
        set_name(self, &self->material_name, &cursor);
    } else if (dio_word_is(keyword, "g")) {
        set_name(self, &self->group_name, &cursor);
    } else if (dio_word_is(keyword, "o")) {
        set_name(self, &self->object_name, &cursor);
        *self->group_name = '\0';
        self->object = NULL;
        g_hash_table_remove_all(self->shapes);
    } else if (dio_word_is(keyword, "mtllib")) {
        g_autofree char *names = dio_cursor_take_rest(&cursor);
        dio_mtl_read(self->materials, names, line);
    } else if (!dio_word_is_among(dio_cursor_take_word(&cursor), "off (null)")) {
        dio_mesh_file_leave_out(self->file, line, keyword);
    }
}

static gboolean use_slice(gpointer reader, DioSlice *slice, GError **error)
{
    Reader *self = reader;
    DioSoup *soup = self->soup;
    const DioStatement *statements = slice->statements.data;
    const double *numbers = slice->numbers.data;
    const DioObjCorner *corners = slice->integers.data;

    if (self->file->line == 1)
        dio_mtl_read_heading(self->materials, slice->bytes.data, slice->bytes.size);
    for (gsize i = 0; i < DIO_PILE_COUNT(&slice->statements, DioStatement); i++) {
        const DioStatement *statement = &statements[i];

        switch ((DioObjKind) statement->kind) {
        case DIO_OBJ_POSITION:
            add_position(self, numbers, statement->count);
            break;
        case DIO_OBJ_UV:
            dio_soup_add_floats(soup, &soup->uvs,
                                (const double[]){numbers[0], statement->count > 1 ? numbers[1] : 0},
                                2);
            break;
        case DIO_OBJ_NORMAL:
            dio_soup_add_floats(soup, &soup->normals,
                                (const double[]){numbers[0], 0 - numbers[2], numbers[1]}, 3);
            break;
        case DIO_OBJ_POINTS:
        case DIO_OBJ_LINE:
        case DIO_OBJ_FACE:
            if (!add_element(self, statement, corners, error))
                return FALSE;
            break;
        case DIO_OBJ_OTHER:
            use_other(self, dio_mesh_file_get_cursor(self->file, slice, statement));
            break;
        case DIO_OBJ_BAD_NUMBER:
            return dio_mesh_file_fail_number(
                self->file, dio_mesh_file_get_cursor(self->file, slice, statement), error);
        }
        if (statement->kind <= DIO_OBJ_NORMAL)
            numbers += statement->count;
        else if (statement->count > 0)
            corners += statement->count;
    }
    return dio_soup_check_size(soup, error);
}

/* Positions alone are a cloud of points, to which attributes belong if there are as many. */
static void add_cloud(Reader *self)
{
    DioSoup *soup = self->soup;
    const gsize count = soup->n_positions;
    const struct {
        DioPile *pool;
        gsize size;
        DioWord keyword;
    } attributes[] = {{&soup->uvs, sizeof(float[2]), {"vt", 2}},
                      {&soup->normals, sizeof(float[3]), {"vn", 2}}};

    for (gsize i = 0; i < G_N_ELEMENTS(attributes); i++) {
        if (attributes[i].pool->size > 0 &&
            attributes[i].pool->size != count * attributes[i].size) {
            dio_mesh_file_leave_out(self->file, 0, attributes[i].keyword);
            dio_pile_clear(attributes[i].pool);
        }
    }
    if (soup->colors.size > 0)
        add_white(&soup->colors, count);
    find_part(self, FALSE)->takes_all = TRUE;
}

static gboolean finish(Reader *self, GError **error)
{
    DioSoup *soup = self->soup;

    if (soup->parts->len == 0)
        add_cloud(self);
    if (self->n_uvs_needed > DIO_PILE_COUNT(&soup->uvs, float[2]) ||
        self->n_normals_needed > DIO_PILE_COUNT(&soup->normals, float[3]))
        dio_mesh_file_remark(self->file, 0, "%s",
                             _("faces refer to normals or texture coordinates that are not there"));
    dio_mtl_finish(self->materials);
    return dio_soup_finish(soup, error);
}

gboolean dio_obj_read(const DioReading *reading, GError **error)
{
    static const DioSlicing slicing = {dio_cut_continued_lines, dio_obj_parse, use_slice};
    g_auto(DioMeshFile) file = {0};
    g_auto(DioSoup) soup = {0};

    dio_mesh_file_init(&file, reading);
    if (!dio_mesh_file_start_text(&file, error))
        return FALSE;
    dio_soup_init(&soup, &file);
    soup.first_number = 1;

    g_autoptr(DioMtl) materials = dio_mtl_new(&file);
    g_autoptr(GHashTable) shapes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader self = {&file,
                   &soup,
                   materials,
                   g_strdup(""),
                   g_strdup(""),
                   g_strdup(""),
                   DIO_SOUP_NONE,
                   .shapes = shapes,
                   .smoothing_groups = groups};
    const gboolean is_read =
        dio_mesh_file_read(&file, &slicing, &self, error) && finish(&self, error);

    g_free(self.object_name);
    g_free(self.group_name);
    g_free(self.material_name);
    dio_joiner_clear(&self.part_numbers);
    dio_pile_clear(&self.corners);
    return is_read;
}
