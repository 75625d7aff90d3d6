/* Ground under many pictures, as one mesh under one. Pictures of surveys are cut into charts, whose
 * seams would stop any simplification; a picture from above has none. */
#include "formats/tileset/write/lump.h"
#include "formats/tileset/write/pictures.h"

#define MIN_SIDE 128
#define MAX_SIDE 1024
/* Of the surface, how much must show from above. A town has about twice as much wall as ground. */
#define MIN_SHOWN 0.2
/* And how many layers there may be. */
#define MAX_LAYERS 1.6
#define WELD_STEPS 8192

/* It has twice the pixels of the picture each way. */
typedef struct {
    DioAabb box;
    guint width, height;
    guint8 (*pixels)[4]; /* alpha is 0 where nothing is drawn */
    float *heights;
    double area, flat_area; /* of what is drawn; and of that from above, in pixels */
} Canvas;

typedef struct {
    const DioImage *image;
    const DioSampler *sampler;
    DioColor color;
    gboolean has_colors;
} Brush;

static gsize wrap(double at, guint size, DioWrap mode)
{
    if (mode == DIO_WRAP_MIRROR)
        at = 1 - fabs(at - 2 * floor(at / 2) - 1);
    else if (mode == DIO_WRAP_REPEAT)
        at -= floor(at);
    return at > 0 ? (gsize) MIN(at * size, size - 1) : 0;
}

static void paint(const Brush *brush, DioLumpVertex *const corners[3], const double weights[3],
                  guint8 *pixel)
{
    double u = 0, v = 0, tint[] = {brush->color.r, brush->color.g, brush->color.b};

    for (guint k = 0; k < 3; k++) {
        u += weights[k] * corners[k]->uv_sets[0][0];
        v += weights[k] * corners[k]->uv_sets[0][1];
    }

    const DioImage *image = brush->image;
    const guint8 *texel =
        image->pixels + 4 * (wrap(v, image->height, brush->sampler->wrap_t) * image->width +
                             wrap(u, image->width, brush->sampler->wrap_s));
    for (guint c = 0; c < 3; c++) {
        if (brush->has_colors)
            tint[c] *= weights[0] * corners[0]->color[c] + weights[1] * corners[1]->color[c] +
                       weights[2] * corners[2]->color[c];
        pixel[c] = tint[c] > 0 ? (guint8) lround(texel[c] * MIN(tint[c], 1)) : 0;
    }
    pixel[3] = G_MAXUINT8;
}

/* The corners' X and Y are in pixels. */
static void draw_triangle(Canvas *self, const Brush *brush, DioLumpVertex *const corners[3])
{
    const float *a = corners[0]->position, *b = corners[1]->position, *c = corners[2]->position;
    const double size =
        (double) (b[0] - a[0]) * (c[1] - a[1]) - (double) (c[0] - a[0]) * (b[1] - a[1]);
    const int left = (int) fmax(ceil(fminf(a[0], fminf(b[0], c[0])) - 0.5), 0);
    const int right = (int) fmin(fmaxf(a[0], fmaxf(b[0], c[0])) - 0.5, self->width - 1);
    const int bottom = (int) fmax(ceil(fminf(a[1], fminf(b[1], c[1])) - 0.5), 0);
    const int top = (int) fmin(fmaxf(a[1], fmaxf(b[1], c[1])) - 0.5, self->height - 1);

    self->flat_area += fabs(size) / 2;
    for (int y = bottom; size != 0 && y <= top; y++) {
        for (int x = left; x <= right; x++) {
            const double dx = x + 0.5 - a[0], dy = y + 0.5 - a[1];
            const double of_b = (dx * (c[1] - a[1]) - dy * (c[0] - a[0])) / size;
            const double of_c = (dy * (b[0] - a[0]) - dx * (b[1] - a[1])) / size;
            const double weights[] = {1 - of_b - of_c, of_b, of_c};
            const float height = (float) (weights[0] * a[2] + of_b * b[2] + of_c * c[2]);
            const gsize at = (gsize) y * self->width + x;

            if (weights[0] < -1e-6 || of_b < -1e-6 || of_c < -1e-6 ||
                (self->pixels[at][3] && height <= self->heights[at]))
                continue;
            self->heights[at] = height;
            paint(brush, corners, weights, self->pixels[at]);
        }
    }
}

static void draw_patch(Canvas *self, const DioPatch *patch, const DioImage *image)
{
    const DioFinishMap *map = &patch->finish->maps[DIO_MAP_BASE_COLOR];
    const Brush brush = {image, &map->texture->sampler, patch->finish->color,
                         patch->piece.colors != NULL};
    const DioVec3 size = dio_vec3_sub(self->box.max, self->box.min);
    g_auto(DioLump) lump;
    DioMat4 mapping;

    dio_lump_init(&lump, DIO_PATCH_TRIANGLES, self->box.min);
    dio_lump_add(&lump, patch);
    dio_finish_map_get_matrix(map, &mapping);

    const guint32 *indices = (const guint32 *) lump.indices->data;
    for (guint i = 0; i < lump.indices->len; i += 3) {
        const DioVec3 from = dio_vec3_from_floats(dio_lump_at(&lump, indices[i])->position);
        const DioVec3 b = dio_vec3_from_floats(dio_lump_at(&lump, indices[i + 1])->position);
        const DioVec3 c = dio_vec3_from_floats(dio_lump_at(&lump, indices[i + 2])->position);

        self->area +=
            dio_vec3_length(dio_vec3_cross(dio_vec3_sub(b, from), dio_vec3_sub(c, from))) / 2;
    }
    for (guint i = 0; i < lump.vertices->len; i++) {
        DioLumpVertex *vertex = dio_lump_at(&lump, i);
        const float *given = vertex->uv_sets[map->uv_set];
        const DioVec3 uv = dio_mat4_transform_point(&mapping, dio_vec3(given[0], given[1], 0));

        vertex->uv_sets[0][0] = (float) uv.x, vertex->uv_sets[0][1] = (float) uv.y;
        vertex->position[0] *= (float) (self->width / size.x);
        vertex->position[1] *= (float) (self->height / size.y);
    }
    for (guint i = 0; i < lump.indices->len; i += 3)
        draw_triangle(self, &brush,
                      (DioLumpVertex *[]){dio_lump_at(&lump, indices[i]),
                                          dio_lump_at(&lump, indices[i + 1]),
                                          dio_lump_at(&lump, indices[i + 2])});
}

static int compare_textures(gconstpointer left, gconstpointer right, gpointer numbers)
{
    const DioPatch *a = *(const DioPatch *const *) left, *b = *(const DioPatch *const *) right;

    return GPOINTER_TO_INT(g_hash_table_lookup(numbers, a->finish->maps->texture)) -
           GPOINTER_TO_INT(g_hash_table_lookup(numbers, b->finish->maps->texture));
}

/* By picture, so that each is decoded once and only one is held. FALSE if one cannot be. */
static gboolean draw(Canvas *self, const DioCargo *sheets)
{
    const double pixel = (self->box.max.x - self->box.min.x) / self->width;
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) patches = g_ptr_array_new();
    g_autoptr(DioImage) image = NULL;
    const DioTexture *decoded = NULL;

    for (guint i = 0; i < sheets->patches->len; i++) {
        g_ptr_array_add(patches, dio_cargo_at(sheets, i));
        g_hash_table_insert(numbers, (gpointer) dio_cargo_at(sheets, i)->finish->maps->texture,
                            GINT_TO_POINTER(i));
    }
    g_ptr_array_sort_with_data(patches, compare_textures, numbers);
    for (guint i = 0; i < patches->len; i++) {
        const DioPatch *patch = patches->pdata[i];
        const DioTexture *texture = patch->finish->maps[DIO_MAP_BASE_COLOR].texture;
        double area;

        if (texture != decoded) {
            const double scale = dio_patch_measure_texel(patch, &area) / pixel;

            g_clear_pointer(&image, dio_image_unref);
            image = dio_tile_texture_decode(texture, dio_tile_texture_count_texels(texture) *
                                                         (scale > 0 ? 2 * scale * scale : 1));
            decoded = texture;
        }
        if (!image)
            return FALSE;
        draw_patch(self, patch, image);
    }
    return TRUE;
}

static gboolean shows_enough(const Canvas *self)
{
    const DioVec3 size = dio_vec3_sub(self->box.max, self->box.min);
    const gsize count = (gsize) self->width * self->height;
    double shown = 0;

    for (gsize i = 0; i < count; i++)
        shown += self->pixels[i][3] != 0;
    return shown * MAX_LAYERS >= self->flat_area &&
           shown / (double) count * size.x * size.y >= MIN_SHOWN * self->area;
}

/* Returns the mean of what is drawn in each four pixels, for the caller to free. */
static guint8 *halve(const guint8 *pixels, guint width, guint height)
{
    const gsize half = (width + 1) / 2;
    guint8 *out = g_malloc0_n(half * ((height + 1) / 2), 4);

    for (gsize i = 0; i < half * ((height + 1) / 2); i++) {
        guint sums[4] = {0};

        for (gsize k = 0; k < 4; k++) {
            const gsize x = MIN(i % half * 2 + k % 2, width - 1),
                        y = MIN(i / half * 2 + k / 2, height - 1);
            const guint8 *pixel = pixels + 4 * (y * width + x);

            for (guint c = 0; pixel[3] && c < 4; c++)
                sums[c] += c < 3 ? pixel[c] : 1;
        }
        for (guint c = 0; sums[3] && c < 4; c++)
            out[4 * i + c] = c < 3 ? (guint8) ((sums[c] + sums[3] / 2) / sums[3]) : G_MAXUINT8;
    }
    return out;
}

/* Gives the empty pixels the colours around them, so that no edge turns dark. */
static void fill(guint8 *pixels, guint width, guint height)
{
    if (width == 1 && height == 1)
        return;

    g_autofree guint8 *half = halve(pixels, width, height);
    fill(half, (width + 1) / 2, (height + 1) / 2);
    for (gsize i = 0; i < (gsize) width * height; i++)
        if (!pixels[4 * i + 3])
            memcpy(pixels + 4 * i, half + 4 * (i / width / 2 * ((width + 1) / 2) + i % width / 2),
                   4);
}

/* A power of two, which every viewer makes mipmaps for. */
static guint choose_side(double length, double texel)
{
    const double wanted = texel > 0 ? length / (2 * texel) : MAX_SIDE;

    return 1u << lround(log2(CLAMP(wanted, MIN_SIDE, MAX_SIDE)));
}

static DioImage *take_picture(const DioCargo *sheets, const DioAabb *box)
{
    const double texel = dio_cargo_measure_texel(sheets);
    const guint width = choose_side(box->max.x - box->min.x, texel);
    const guint height = choose_side(box->max.y - box->min.y, texel);
    g_autofree gpointer pixels = g_malloc0_n((gsize) 4 * width * height, 4);
    g_autofree float *heights = g_new(float, (gsize) 4 * width * height);
    Canvas canvas = {*box, 2 * width, 2 * height, pixels, heights};

    if (!draw(&canvas, sheets) || !shows_enough(&canvas))
        return NULL;

    guint8 *picture = halve(pixels, canvas.width, canvas.height);
    fill(picture, width, height);
    return dio_image_new_take(width, height, 3, picture);
}

gboolean dio_cargo_drape(const DioCargo *sheets, gsize target, DioCargo *out)
{
    const DioAabb box = dio_cargo_measure(sheets, NULL);
    const DioVec3 size = dio_vec3_sub(box.max, box.min);
    g_autoptr(DioImage) image = size.x > 0 && size.y > 0 ? take_picture(sheets, &box) : NULL;
    const DioTexture *texture = image ? dio_cargo_add_picture(out, image, NULL) : NULL;

    if (!texture)
        return FALSE;

    const DioFinish *first = dio_cargo_at(sheets, 0)->finish;
    DioFinish *finish = dio_cargo_keep(out, g_new(DioFinish, 1), g_free);
    g_auto(DioLump) lump;

    *finish = (DioFinish){.color = {1, 1, 1, 1},
                          .roughness = first->roughness,
                          .emission_strength = 1,
                          .unlit = first->unlit,
                          .maps[DIO_MAP_BASE_COLOR] = {texture, .scale = {1, 1}}};
    dio_lump_init(&lump, DIO_PATCH_TRIANGLES, dio_aabb_center(&box));
    for (guint i = 0; i < sheets->patches->len; i++) {
        dio_lump_add(&lump, dio_cargo_at(sheets, i));
        finish->two_sided |= dio_cargo_at(sheets, i)->finish->two_sided;
    }
    dio_lump_weld(&lump, dio_vec3_length(size) / WELD_STEPS);
    dio_lump_simplify(&lump, target);
    for (guint i = 0; i < lump.vertices->len; i++) {
        DioLumpVertex *vertex = dio_lump_at(&lump, i);

        vertex->uv_sets[0][0] = (float) (vertex->position[0] / size.x + 0.5);
        vertex->uv_sets[0][1] = (float) (vertex->position[1] / size.y + 0.5);
    }
    lump.has_colors = FALSE;
    lump.n_uv_sets = 1;
    if (lump.has_normals)
        dio_lump_smooth(&lump);
    dio_lump_finish(&lump, finish, out);
    return TRUE;
}
