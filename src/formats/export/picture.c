#include "formats/export/picture.h"

#include "formats/image/image-file.h"

#include <gio/gio.h>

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

static gboolean starts_with(GBytes *contents, const char *signature)
{
    return contents && g_bytes_get_size(contents) > strlen(signature) &&
           memcmp(g_bytes_get_data(contents, NULL), signature, strlen(signature)) == 0;
}

static char *make_stem(const DioOutput *output, const DioTexture *texture, guint number)
{
    g_autofree char *model = dio_output_get_stem(output);

    if (texture->data)
        return texture->sampler.object.name ? g_strdup(texture->sampler.object.name)
                                            : g_strdup_printf("%s-texture-%u", model, number + 1);
    char *stem = g_path_get_basename(texture->file);
    if (strrchr(stem, '.'))
        *strrchr(stem, '.') = '\0';
    return stem;
}

static GBytes *read_own_bytes(const DioTexture *texture)
{
    g_autoptr(GFile) file = texture->data ? NULL : g_file_new_for_path(texture->file);
    return file ? g_file_load_bytes(file, NULL, NULL, NULL) : g_bytes_ref(texture->data);
}

DioPicture *dio_pictures_get(GHashTable *pictures, const DioOutput *output, const DioFinishMap *map,
                             GError **error)
{
    const DioTexture *texture = map->texture;
    const DioImage *image = dio_texture_get_image(texture, NULL);
    DioPicture *self = g_hash_table_lookup(pictures, dio_finish_map_tag(map, image));
    if (self)
        return self;

    g_autoptr(GBytes) own = map->drops_alpha ? NULL : read_own_bytes(texture);
    const gboolean is_jpeg = starts_with(own, "\xFF\xD8\xFF");
    DioImage kept = *image;
    kept.channels -= map->drops_alpha && kept.channels % 2 == 0;
    GBytes *contents = is_jpeg || starts_with(own, "\x89PNG\r\n\x1A\n")
                           ? g_bytes_ref(own)
                           : dio_image_encode_png(&kept, error);
    if (!contents)
        return NULL;

    const guint number = g_hash_table_size(pictures);
    self = g_new(DioPicture, 1);
    *self = (DioPicture){contents, is_jpeg, make_stem(output, texture, number), number};
    g_hash_table_insert(pictures, dio_finish_map_tag(map, image), self);
    return self;
}
