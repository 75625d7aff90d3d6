/* Textures whose one picture holds several slices, which OpenSceneGraph wants apart. */
#include "formats/image/decoders.h"
#include "formats/image/image-file.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

static gboolean has_data(const DioTexture *texture)
{
    return texture->data && g_bytes_get_size(texture->data) > 0;
}

/* Returns one reference, or NULL. */
static DioImage *decode(DioOsgExport *export, const DioTexture *texture)
{
    g_autoptr(GError) error = NULL;
    DioImage *image = has_data(texture) ? dio_image_decode(texture->data, &error)
                                        : dio_image_load(texture->file, &error);

    if (!image)
        dio_osg_export_lose(export, texture, _("its picture cannot be cut into slices: %s"),
                            error->message);
    return image;
}

/* Embeds in @texture @count slices of @image, each of @height rows, from slice number @first. */
static void embed_slices(gpointer texture, const DioImage *image, guint height, guint first,
                         guint count)
{
    const DioImage part = {image->width, height * count, image->channels,
                           .pixels = image->pixels + (gsize) first * height * image->width * 4};
    g_auto(DioPixels) pixels = {0};

    dio_pixels_take_samples(&pixels, part.width, part.height, part.channels, 1,
                            dio_image_pack(&part));
    pixels.height = height;
    pixels.depth = count;

    g_autoptr(GBytes) file = dio_pixels_to_file(&pixels, NULL);
    dio_object_set_named(texture, "data", &DIO_VALUE_ARRAY(BYTE, file));
}

DioObject *dio_osg_replace_volume(DioOsgExport *export, DioObject *object)
{
    const DioTexture3D *self = (DioTexture3D *) object;
    const gboolean is_array = object->type == &dio_texture_array_type;

    if ((is_array ? ((DioTextureArray *) self)->layers.length > 0 : self->slices == 0) ||
        (!has_data(&self->texture) && !(self->texture.file && *self->texture.file)))
        return NULL;

    g_autoptr(DioImage) image = decode(export, &self->texture);
    if (!image)
        return NULL;

    const guint count =
        CLAMP(self->slices > 0 ? (guint) self->slices : image->slices, 1, image->height);
    if (!is_array && count == MAX(image->slices, 1))
        return NULL;

    DioTexture3D *copy = dio_osg_recast(object, object->type);
    copy->slices = 0;
    dio_object_set_named(copy, "file", &DIO_VALUE_FILE(""));
    dio_object_set_named(copy, "data", &DIO_VALUE_ARRAY(BYTE, NULL));
    if (!is_array)
        embed_slices(copy, image, image->height / count, 0, count);
    for (guint i = 0; is_array && i < count; i++) {
        g_autoptr(DioObject) layer = dio_object_new(&dio_texture_type);

        embed_slices(layer, image, image->height / count, i, 1);
        dio_object_link(copy, "layers", layer);
    }
    return DIO_OBJECT(copy);
}
