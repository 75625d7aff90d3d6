/* The textures that are not read as a plain picture. */
#include "scene/image/source.h"
#include "scene/needs.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

/* As many as every OpenGL ES 3.0 driver takes. */
#define MAX_LAYERS 256
/* Of all the layers together; past that they are halved. */
#define MAX_STACKED_PIXELS (1u << 27)

static const DioField volume_fields[] = {
    {DIO_FIELD("slices", INT, DioTexture3D, slices), .label = N_("Slices"),
     .tooltip = N_("How many lie one above another in the image; 0 is as its file says"),
     .effect = DIO_EFFECT_LOOK, .hard = {0, G_MAXUINT16}, .soft = {0, 64}},
    {DIO_FIELD("wrap-r", ENUM, DioTexture3D, wrap_r), .label = N_("Wrap R"),
     .tooltip = N_("What lies beyond the first and the last slice"), .effect = DIO_EFFECT_LOOK,
     .choices = dio_wrap_choices},
    {0},
};

static const DioField array_fields[] = {
    {DIO_FIELD("layers", REFERENCE, DioTextureArray, layers), .label = N_("Layers"),
     .tooltip = N_("The textures whose images are its layers, in place of its own"),
     .effect = DIO_EFFECT_LOOK, .flags = DIO_FIELD_MULTI, .target = &dio_texture_type},
    {0},
};

static DioImage *get_layer(const DioTextureArray *self, guint index)
{
    return dio_texture_get_image(dio_links_target(&self->layers, index), NULL);
}

static gboolean is_stacked(const DioTextureArray *self, guint count)
{
    if (!self->stacked || self->stacked->len != count + 1)
        return FALSE;
    for (guint i = 0; i < count; i++)
        if (self->stacked->pdata[i] != get_layer(self, i))
            return FALSE;
    return TRUE;
}

typedef struct {
    DioImageSource source;
    GPtrArray *layers;
} Stack;

static DioImage *decode_stack(const DioImage *image, guint *halvings, GError **error)
{
    const GPtrArray *layers = ((const Stack *) image->source)->layers;
    const guint height = image->height / layers->len;
    const gsize size = (gsize) image->width * height * 4;
    g_autofree guint8 *pixels = g_malloc_n(layers->len, size);

    *halvings = 0;
    for (guint i = 0; i < layers->len; i++) {
        g_autoptr(DioImage) layer = dio_image_get_pixels(layers->pdata[i], error);

        if (!layer)
            return NULL;
        dio_image_resample(layer, image->width, height, &pixels[i * size]);
    }
    return dio_image_new_take(image->width, image->height, 4, g_steal_pointer(&pixels));
}

static void free_stack(DioImageSource *source)
{
    g_ptr_array_unref(((Stack *) source)->layers);
    g_free(source);
}

/* Each layer takes the size of the first. */
static DioImage *stack(const GPtrArray *layers)
{
    static const DioImageSourceClass klass = {decode_stack, .free = free_stack};
    const DioImage *first = layers->pdata[0];
    guint width = first->width, height = first->height;

    while ((guint64) width * height * layers->len > MAX_STACKED_PIXELS) {
        width = (width + 1) / 2;
        height = (height + 1) / 2;
    }

    Stack *self = g_new(Stack, 1);
    *self = (Stack){{&klass}, g_ptr_array_new_with_free_func((GDestroyNotify) dio_image_unref)};
    for (guint i = 0; i < layers->len; i++)
        g_ptr_array_add(self->layers, dio_image_ref(layers->pdata[i]));
    return dio_image_new_stored(width, height * layers->len, 4, &self->source);
}

static void forget_stack(DioTextureArray *self)
{
    if (self->stacked)
        dio_image_kind.free(g_ptr_array_steal_index(self->stacked, self->stacked->len - 1));
    g_clear_pointer(&self->stacked, g_ptr_array_unref);
}

static DioImage *get_stack(DioTextureArray *self, guint count)
{
    if (!is_stacked(self, count)) {
        forget_stack(self);
        for (guint i = 0; i < count; i++)
            if (!get_layer(self, i))
                return NULL;
        self->stacked = g_ptr_array_new_with_free_func((GDestroyNotify) dio_image_unref);
        for (guint i = 0; i < count; i++)
            g_ptr_array_add(self->stacked, dio_image_ref(get_layer(self, i)));
        g_ptr_array_add(self->stacked, stack(self->stacked));
    }
    return self->stacked->pdata[count];
}

DioImage *dio_texture_get_slices(const DioTexture *self, guint *n_slices)
{
    DioImage *image = dio_texture_get_image(self, NULL);

    *n_slices = 1;
    if (dio_object_is_a(self, &dio_texture_array_type) &&
        ((const DioTextureArray *) self)->layers.length) {
        *n_slices = MIN(((const DioTextureArray *) self)->layers.length, MAX_LAYERS);
        return get_stack((DioTextureArray *) self, *n_slices);
    }
    if (image && dio_object_is_a(self, &dio_texture_3d_type)) {
        const gint32 own = ((const DioTexture3D *) self)->slices;
        *n_slices = CLAMP(own > 0 ? (guint) own : image->slices, 1, image->height);
    }
    return image;
}

static void finalize_array(DioObject *object)
{
    forget_stack((DioTextureArray *) object);
}

const DioType dio_texture_1d_type = {
    DIO_TYPE("Texture1D", DioTexture, &dio_texture_type),
    .label = N_("1D Texture"),
    .description = N_("A ramp of colours: the first row of an image"),
    .icon = "dio-texture-symbolic",
    .klass = DIO_ATTRIBUTE_CLASS((DioMode) (DIO_MODE_UNIT0 + DIO_UNIT_MODE_TEXTURE_1D), 1,
                                 DIO_ATTRIBUTE_PER_UNIT, &dio_texture_type),
    .needs = &dio_texture_needs,
};

const DioType dio_texture_rectangle_type = {
    DIO_TYPE("TextureRectangle", DioTexture, &dio_texture_type),
    .label = N_("Rectangle Texture"),
    .description = N_("An image whose coordinates count its pixels"),
    .icon = "dio-texture-symbolic",
    .klass = DIO_ATTRIBUTE_CLASS((DioMode) (DIO_MODE_UNIT0 + DIO_UNIT_MODE_RECTANGLE), 1,
                                 DIO_ATTRIBUTE_PER_UNIT, &dio_texture_type),
    .needs = &dio_texture_needs,
};

const DioType dio_texture_3d_type = {
    DIO_TYPE("Texture3D", DioTexture3D, &dio_texture_type),
    .label = N_("3D Texture"),
    .description = N_("A volume of colours, as a stack of slices"),
    .icon = "dio-texture-symbolic",
    .fields = volume_fields,
    .klass = DIO_ATTRIBUTE_CLASS((DioMode) (DIO_MODE_UNIT0 + DIO_UNIT_MODE_TEXTURE_3D), 1,
                                 DIO_ATTRIBUTE_PER_UNIT, &dio_texture_type),
    .needs = &dio_texture_needs,
};

const DioType dio_texture_array_type = {
    DIO_TYPE("TextureArray", DioTextureArray, &dio_texture_3d_type),
    .label = N_("Texture Array"),
    .description = N_("Several images that a program chooses among"),
    .icon = "dio-texture-symbolic",
    .fields = array_fields,
    .klass = DIO_ATTRIBUTE_CLASS(0, 0, DIO_ATTRIBUTE_PER_UNIT | DIO_ATTRIBUTE_HAS_PARTS,
                                 &dio_texture_type),
    .needs = &dio_texture_needs,
    .finalize = finalize_array,
};
