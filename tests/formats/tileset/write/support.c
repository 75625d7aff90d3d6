#include "support.h"

#include "formats/image/image-file.h"
#include "formats/json-text.h"
#include "scene/walk/walk.h"

#include <glib/gstdio.h>

const char *rewrite(const char *folder, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);

    g_unlink(path);
    return common_write(folder, name, text);
}

const char *write_scene(const char *folder, const char *name, const char *objects)
{
    g_autofree char *text = common_project(objects, "");
    g_autofree char *file = g_strconcat(name, ".diorama", NULL);

    return rewrite(folder, file, text);
}

void append_grid(GString *text, double x, double y, double side, guint cells, double peak)
{
    const guint row = cells + 1;

    g_string_append(text, "'type': 'Mesh', 'mode': 'triangles', 'positions': [");
    for (guint j = 0; j < row; j++)
        for (guint i = 0; i < row; i++)
            g_string_append_printf(text, "%s[%g, %g, %g]", i + j ? "," : "", x + side * i / cells,
                                   y + side * j / cells, 2 * i == cells && i == j ? peak : 0);
    g_string_append(text, "], 'uv': [");
    for (guint j = 0; j < row; j++)
        for (guint i = 0; i < row; i++)
            g_string_append_printf(text, "%s[%g, %g]", i + j ? "," : "", (double) i / cells,
                                   (double) j / cells);
    g_string_append(text, "], 'indices': [");
    for (guint i = 0; i < cells * cells; i++) {
        const guint a = i / cells * row + i % cells, b = a + row;
        g_string_append_printf(text, "%s%u,%u,%u,%u,%u,%u", i ? "," : "", a, a + 1, b + 1, a, b + 1,
                               b);
    }
    g_string_append(text, "]");
}

static void write_tile(const char *folder, const char *name, guint below, int x, int y, int side)
{
    g_autoptr(GString) text = g_string_new("'m': {");

    append_grid(text, x, y, side, CELLS, 0);
    g_string_append_printf(
        text,
        "}, 't': {'type': 'Texture', 'file': 'ground.png'},"
        "'look': {'type': 'StateSet', 'attributes': ['t'], 'modes': {'lighting': 'off'}},"
        "'s': {'type': 'Shape', 'geometry': ['m'], 'state': 'look'},"
        "'world': {'type': 'LOD', 'paged': true, 'children': [{'use': 's', 'range': [%d, 1e9]}",
        below ? side : 0);
    for (guint i = 0; below && i < 4; i++)
        g_string_append_printf(text, ", {'use': 'p%u', 'range': [0, %d]}", i, side);
    g_string_append(text, "]}");
    for (int i = 0; below && i < 4; i++) {
        g_autofree char *inner = g_strdup_printf("%s%d", name, i);

        g_string_append_printf(text, ", 'p%d': {'type': 'Proxy', 'file': '%s.diorama'}", i, inner);
        write_tile(folder, inner, below - 1, x + i % 2 * side / 2, y + i / 2 * side / 2, side / 2);
    }
    write_scene(folder, name, text->str);
}

/* Red in the south, and blue in the north. */
static void write_picture(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "ground.png", NULL);
    guint8(*pixels)[4] = g_malloc0_n((gsize) TEXELS * TEXELS, 4);

    for (guint i = 0; i < TEXELS * TEXELS; i++)
        pixels[i][i < TEXELS * TEXELS / 2 ? 0 : 2] = pixels[i][3] = 255;

    g_autoptr(DioImage) image = dio_image_new_take(TEXELS, TEXELS, 3, *pixels);
    g_assert_true(dio_image_save_png(image, path, NULL));
}

const char *write_survey(const char *folder, guint n_blocks, guint depth)
{
    g_autoptr(GString) text = g_string_new("'world': {'type': 'Group', 'children': [");

    write_picture(folder);
    for (guint i = 0; i < n_blocks; i++)
        g_string_append_printf(text, "%s'b%u'", i ? "," : "", i);
    g_string_append(text, "]}");
    for (int i = 0; i < (int) n_blocks; i++) {
        g_autofree char *name = g_strdup_printf("b%d", i);
        const int x = i % 3 * BLOCK, y = i / 3 * BLOCK;

        g_string_append_printf(
            text,
            ", '%s': {'type': 'Proxy', 'file': '%s.diorama', 'center': [%d, %d, 0], 'radius': %d}",
            name, name, x + BLOCK / 2, y + BLOCK / 2, BLOCK);
        write_tile(folder, name, depth, x, y, BLOCK);
    }
    return write_scene(folder, "survey", text->str);
}

char *convert(const char *from, const char *to, const DioExportRequest *request, GError **error)
{
    g_autoptr(DioScene) scene = dio_scene_load(from, NULL, NULL, error);
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioOutput) output =
        scene
            ? dio_output_make(scene, to, request ? request : &(DioExportRequest){0}, losses, error)
            : NULL;

    if (!output || !dio_output_commit(output, NULL, error))
        return NULL;

    GString *text = g_string_new(NULL);
    for (guint i = 0; i < dio_problems_count(losses); i++)
        g_string_append_printf(text, "%s\n", dio_problems_get(losses, i)->message);
    return g_string_free(text, FALSE);
}

static void content_free(gpointer data)
{
    Content *self = data;

    g_free(self->file);
    g_array_unref(self->vertices);
    g_free(self);
}

static gboolean add_vertices(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Content *self = data;
    DioParts i;

    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);) {
        const DioSurface *surface = i.part.surface;
        const float *positions = g_bytes_get_data(surface->positions, NULL);
        DioMat4 storage;
        const DioMat4 *matrix = dio_surface_place(surface, i.part.matrix, &storage);

        self->n_triangles += dio_surface_count_triangles(surface);
        for (gsize j = 0; j < surface->n_vertices; j++) {
            const DioVec3 at =
                dio_mat4_transform_point(matrix, dio_vec3_from_floats(positions + 3 * j));
            g_array_append_val(self->vertices, at);
        }
    }
    return TRUE;
}

static json_object *get(json_object *object, const char *key)
{
    return json_object_object_get(object, key);
}

static double get_number(json_object *array, gsize index)
{
    return json_object_get_double(json_object_array_get_idx(array, index));
}

typedef struct {
    GPtrArray *contents;
    const char *folder;
    double error;
    guint depth;
    DioMat4 transform;
} Reading;

static DioAabb read_json(Reading above, const char *path);

static DioAabb read_mesh(const Reading *self, const char *path, gboolean is_leaf)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DioScene) scene = dio_scene_load(path, NULL, NULL, &error);
    Content *content = g_new(Content, 1);
    DioAabb box = DIO_AABB_EMPTY;

    g_assert_no_error(error);
    *content = (Content){g_strdup(path), self->error, self->depth,
                         is_leaf,        0,           g_array_new(FALSE, FALSE, sizeof(DioVec3))};
    g_ptr_array_add(self->contents, content);
    dio_stage_walk(&(DioStage){scene}, NULL, add_vertices, content);
    for (guint i = 0; i < content->vertices->len; i++) {
        DioVec3 *at = &g_array_index(content->vertices, DioVec3, i);

        dio_aabb_add_point(&box, *at);
        *at = dio_mat4_transform_point(&self->transform, *at);
    }
    g_assert_true(is_leaf ? self->error == 0 : self->error > 0);
    return box;
}

/* Returns the box of all the vertices at and below it. */
static DioAabb read_tile(Reading self, json_object *tile)
{
    const double error = json_object_get_double(get(tile, "geometricError"));
    json_object *volume = get(get(tile, "boundingVolume"), "box"),
                *children = get(tile, "children");
    const char *uri = json_object_get_string(get(get(tile, "content"), "uri"));
    g_autofree char *name = g_uri_unescape_string(uri, NULL);
    g_autofree char *path = name ? g_canonicalize_filename(name, self.folder) : NULL;
    DioAabb box = DIO_AABB_EMPTY;

    g_assert_cmpfloat(error, <=, self.error);
    self.error = error;
    for (gsize i = 0; get(tile, "transform") && i < 16; i++)
        self.transform.m[i] = get_number(get(tile, "transform"), i);
    if (path && g_str_has_suffix(path, ".json")) {
        g_assert_null(children);
        box = read_json(self, path);
    } else if (path) {
        box = read_mesh(&self, path, !children);
        self.depth++;
    }
    for (gsize i = 0; children && i < json_object_array_length(children); i++) {
        const DioAabb inner = read_tile(self, json_object_array_get_idx(children, i));
        dio_aabb_add(&box, &inner);
    }

    const double sides[][3] = {{box.min.x, box.min.y, box.min.z},
                               {box.max.x, box.max.y, box.max.z}};
    for (gsize c = 0; c < 3; c++) {
        const double middle = get_number(volume, c), half = get_number(volume, 3 + 4 * c);

        g_assert_cmpfloat_with_epsilon(sides[0][c] - (middle - half), 0.002, 0.002);
        g_assert_cmpfloat_with_epsilon(middle + half - sides[1][c], 0.002, 0.002);
    }
    return box;
}

static DioAabb read_json(Reading above, const char *path)
{
    g_autoptr(json_object) json = json_object_from_file(path);
    g_autofree char *folder = g_path_get_dirname(path);

    g_assert_nonnull(json);
    g_assert_cmpstr(json_object_get_string(get(get(json, "asset"), "version")), ==, "1.1");
    g_assert_cmpstr(json_object_get_string(get(get(json, "root"), "refine")), ==, "REPLACE");
    above.folder = folder;
    return read_tile(above, get(json, "root"));
}

GPtrArray *read_tileset(const char *path)
{
    GPtrArray *contents = g_ptr_array_new_with_free_func(content_free);

    read_json((Reading){contents, NULL, HUGE_VAL, 0, dio_mat4_identity}, path);
    return contents;
}

guint count_leaf_triangles(const GPtrArray *contents)
{
    guint count = 0;

    for (guint i = 0; i < contents->len; i++) {
        const Content *content = contents->pdata[i];
        count += content->is_leaf ? content->n_triangles : 0;
    }
    return count;
}
