#include "formats/tileset/write/pictures.h"

#include "formats/image/image-file.h"

#define QUALITY 85
#define MIN_TEXELS 16

static DioImage *open_image(const DioTexture *self)
{
    const DioImage *image = dio_texture_get_image(self, NULL);

    if (image)
        return dio_image_ref(image);
    return self->data ? dio_image_open(self->data, NULL) : NULL;
}

static double count_texels(const DioImage *image)
{
    return image ? (double) image->width * image->height : 0;
}

double dio_tile_texture_count_texels(const DioTexture *self)
{
    g_autoptr(DioImage) image = open_image(self);
    return count_texels(image);
}

DioImage *dio_tile_texture_decode(const DioTexture *self, double texels)
{
    g_autoptr(DioImage) image = open_image(self);
    const double excess = count_texels(image) / fmax(texels, MIN_TEXELS);

    return image ? dio_image_get_level(image, excess > 1 ? (guint) ceil(log2(excess) / 2) : 0, NULL)
                 : NULL;
}

/* Takes @data, which may be NULL. */
static DioTexture *add_texture(DioCargo *self, GBytes *data, const DioSampler *like)
{
    if (!data)
        return NULL;

    DioTexture *texture = dio_object_new(&dio_texture_type);
    texture->data = data;
    texture->sampler.wrap_s = like ? like->wrap_s : DIO_WRAP_CLAMP_TO_EDGE;
    texture->sampler.wrap_t = like ? like->wrap_t : DIO_WRAP_CLAMP_TO_EDGE;
    texture->sampler.min_filter = like ? like->min_filter : DIO_FILTER_LINEAR_MIPMAP_LINEAR;
    texture->sampler.mag_filter = like ? like->mag_filter : DIO_FILTER_LINEAR;
    return dio_cargo_keep(self, texture, dio_object_unref);
}

DioTexture *dio_cargo_add_picture(DioCargo *self, const DioImage *image, const DioSampler *like)
{
    return add_texture(self,
                       image->translucent ? dio_image_encode_png(image, NULL)
                                          : dio_image_encode_jpeg(image, QUALITY, NULL),
                       like);
}

DioTexture *dio_cargo_add_reduced(DioCargo *self, const DioTexture *texture, double texels)
{
    /* One that was made here need not lose quality again. */
    if (!dio_object_get_scene(texture) && dio_tile_texture_count_texels(texture) <= texels)
        return add_texture(self, g_bytes_ref(texture->data), &texture->sampler);

    g_autoptr(DioImage) image = dio_tile_texture_decode(texture, texels);
    return image ? dio_cargo_add_picture(self, image, &texture->sampler) : NULL;
}
