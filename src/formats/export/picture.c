#include "formats/export/picture.h"

#include "formats/files.h"
#include "formats/image/image-file.h"

static void picture_free(gpointer data)
{
    DioPicture *self = data;
    g_bytes_unref(self->contents);
    g_free(self->stem);
    g_free(self);
}

GHashTable *dio_pictures_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, picture_free);
}

enum { PNG, JPEG };

static const DioPictureKind kinds[] = {
    [PNG] = {"\x89PNG\r\n\x1A\n", 0, "image/png", ".png"},
    [JPEG] = {"\xFF\xD8\xFF", 0, "image/jpeg", ".jpg"},
    {"WEBP", 8, "image/webp", ".webp", "EXT_texture_webp"},
    {"\xABKTX 20", 0, "image/ktx2", ".ktx2", "KHR_texture_basisu"},
    {"ftypavi", 4, "image/avif", ".avif", "EXT_texture_avif"},
    {"DDS ", 0, "image/vnd-ms.dds", ".dds", "MSFT_texture_dds"},
    {"", 0, "application/octet-stream", ".data"},
};

const DioPictureKind *dio_picture_find_kind(GBytes *contents)
{
    const DioPictureKind *kind = kinds;
    gsize size;
    const char *data = dio_bytes_elements(contents, 1, &size);

    while (*kind->signature &&
           (size <= kind->offset + strlen(kind->signature) ||
            memcmp(data + kind->offset, kind->signature, strlen(kind->signature)) != 0))
        kind++;
    return kind;
}

char *dio_picture_get_stem(const char *path)
{
    char *stem = g_path_get_basename(path);
    if (strrchr(stem, '.'))
        *strrchr(stem, '.') = '\0';
    return stem;
}

static char *make_stem(const DioOutput *output, const DioTexture *texture, guint number)
{
    g_autofree char *model = dio_output_get_stem(output);
    const char *name = texture->sampler.object.name;

    if (!texture->data)
        return dio_picture_get_stem(texture->file);
    if (!name)
        return g_strdup_printf("%s-texture-%u", model, number + 1);
    /* A picture is often named after the file that it was. */
    return g_regex_match_simple("^[^/]+\\.(png|jpe?g)$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0)
               ? dio_picture_get_stem(name)
               : g_strdup(name);
}

static GBytes *read_own_bytes(const DioTexture *texture)
{
    if (texture->data)
        return g_bytes_ref(texture->data);
    return texture->file && g_path_is_absolute(texture->file)
               ? dio_file_read(texture->file, NULL, NULL)
               : NULL;
}

gboolean dio_picture_is_for_gltf(const DioTexture *texture)
{
    g_autoptr(GBytes) own = read_own_bytes(texture);
    return *dio_picture_find_kind(own)->signature != '\0';
}

DioPicture *dio_pictures_get(GHashTable *pictures, const DioOutput *output, const DioFinishMap *map,
                             GError **error)
{
    const DioTexture *texture = map->texture;
    const DioImage *image = dio_texture_get_image(texture, NULL);
    gpointer key = dio_finish_map_tag(map, image ? (gconstpointer) image : texture);
    DioPicture *self = g_hash_table_lookup(pictures, key);
    if (self)
        return self;

    g_autoptr(GBytes) own = map->drops_alpha ? NULL : read_own_bytes(texture);
    const DioPictureKind *kind = dio_picture_find_kind(own);
    const gboolean is_jpeg = kind == &kinds[JPEG];
    const gboolean is_recoded = image && !is_jpeg && kind != &kinds[PNG];
    g_autoptr(DioImage) decoded = is_recoded ? dio_image_get_pixels(image, error) : NULL;
    GBytes *contents = NULL;
    /* Only its header was read when the scene was opened. */
    if (is_recoded && !decoded) {
        g_prefix_error(error, "%s: ", output->path);
        return NULL;
    }
    if (!decoded) {
        contents = own ? g_bytes_ref(own) : g_bytes_new(NULL, 0);
    } else {
        DioImage kept = *decoded;
        kept.channels -= map->drops_alpha && kept.channels % 2 == 0;
        contents = dio_image_encode_png(&kept, error);
    }
    if (!contents)
        return NULL;

    const guint number = g_hash_table_size(pictures);
    self = g_new(DioPicture, 1);
    *self = (DioPicture){contents, is_jpeg, make_stem(output, texture, number), number};
    g_hash_table_insert(pictures, key, self);
    return self;
}
