#include "formats/flt/textures.h"

#include "core/limits.h"
#include "formats/files.h"
#include "formats/image/image-file.h"

#include <glib/gi18n-lib.h>

/* Places in an .attr file. */
enum {
    MIN_FILTER = 28,
    MAG_FILTER = 32,
    WRAP = 36,
    WRAP_U = 40,
    WRAP_V = 44,
    ENVIRONMENT = 60,
    INTERNAL_FORMAT = 128,
    ATTRIBUTES_END = 132,
};
enum { WRAP_CLAMP = 1, WRAP_AS_BOTH = 3, WRAP_MIRROR = 4 };

/* OpenGL's numbers. */
enum {
    NEAREST = 0x2600,
    LINEAR,
    NEAREST_MIPMAP_NEAREST = 0x2700,
    LINEAR_MIPMAP_NEAREST,
    NEAREST_MIPMAP_LINEAR,
    LINEAR_MIPMAP_LINEAR,
    CLAMPED = 0x2900,
    REPEAT,
    MIRRORED_REPEAT = 0x8370,
};

char *dio_flt_find_picture(const DioFltFile *file, const DioFltBead *entry)
{
    g_autofree char *name = dio_flt_text(entry, 4, file->revision < 14 ? 80 : 200);
    return dio_flt_find_path(file, name);
}

static guint get_wrap(const DioFltBead *attributes, gsize at)
{
    const guint32 own = dio_flt_u32(attributes, at);
    const guint32 mode = own == WRAP_AS_BOTH ? dio_flt_u32(attributes, WRAP) : own;

    return mode == WRAP_CLAMP ? CLAMPED : mode == WRAP_MIRROR ? MIRRORED_REPEAT : REPEAT;
}

static void apply_attributes(DioFltTexture *self, const DioFltBead *attributes)
{
    static const guint16 filters[] = {
        NEAREST,
        LINEAR,
        LINEAR_MIPMAP_LINEAR,
        NEAREST_MIPMAP_NEAREST,
        NEAREST_MIPMAP_LINEAR,
        LINEAR_MIPMAP_NEAREST,
        LINEAR_MIPMAP_LINEAR,
        LINEAR_MIPMAP_LINEAR,
        LINEAR_MIPMAP_NEAREST,
        LINEAR_MIPMAP_NEAREST,
        LINEAR_MIPMAP_NEAREST,
        LINEAR_MIPMAP_NEAREST,
        LINEAR_MIPMAP_NEAREST,
    };
    static const guint16 formats[] = {0,      0x8046, 0x190a, 0x8050, 0x8056,
                                      0x8047, 0x8058, 0x805a, 0x804d, 0x8053};
    static const char *const environments[] = {"MODULATE", "BLEND", "DECAL", "REPLACE", "ADD"};
    const guint32 filter = dio_flt_u32(attributes, MIN_FILTER);
    const guint32 format = dio_flt_u32(attributes, INTERNAL_FORMAT);
    const guint32 environment = dio_flt_u32(attributes, ENVIRONMENT);

    dio_flt_set_number(self->texture, "WRAP_S", get_wrap(attributes, WRAP_U));
    dio_flt_set_number(self->texture, "WRAP_T", get_wrap(attributes, WRAP_V));
    if (filter < G_N_ELEMENTS(filters))
        dio_flt_set_number(self->texture, "MIN_FILTER", filters[filter]);
    if (dio_flt_u32(attributes, MAG_FILTER) == 0)
        dio_flt_set_number(self->texture, "MAG_FILTER", NEAREST);
    if (format > 0 && format < G_N_ELEMENTS(formats)) {
        dio_osg_record_set_word(self->texture, "InternalFormatMode", "USE_USER_DEFINED_FORMAT");
        dio_flt_set_number(self->texture, "InternalFormat", formats[format]);
    }
    if (environment > 0 && environment < G_N_ELEMENTS(environments)) {
        self->environment = dio_osg_record_new_named("osg::TexEnv");
        dio_osg_record_set_word(self->environment, "Mode", environments[environment]);
    }
}

static void read_attributes(DioFltTexture *self, const DioFltScope *scope)
{
    g_autofree char *name = g_strconcat(self->path, ".attr", NULL);
    g_autofree char *path = dio_source_find(scope->file->source, name, NULL);
    /* One that is found by its base name alone is another picture's. */
    g_autoptr(DioSource) source = g_ascii_strcasecmp(path, name) == 0
                                      ? dio_source_open_other(scope->file->source, path, NULL)
                                      : NULL;
    guint8 start[ATTRIBUTES_END];
    const gssize length = source ? dio_source_read(source, start, sizeof start, 0) : 0;

    if (length >= WRAP_V + 4)
        apply_attributes(self, &(DioFltBead){start, (guint32) length});
    else if (source)
        dio_flt_leave_out(scope, _(".attr files that are cut short"));
}

DioFltTexture *dio_flt_get_texture(const DioFltScope *self, gint32 index)
{
    const DioFltBead *entry = index < 0 ? NULL : dio_flt_get_entry(self, DIO_FLT_TEXTURES, index);
    DioFltTexture *texture = g_hash_table_lookup(self->reader->textures, entry);
    if (texture || !entry)
        return texture;

    DioOsgRecord *image = dio_osg_record_new_named("osg::Image");
    texture = g_new0(DioFltTexture, 1);
    texture->path = dio_flt_find_picture(self->owners[DIO_FLT_TEXTURES], entry);
    texture->texture = dio_osg_record_new_named("osg::Texture2D");
    dio_flt_set_text(image, "FileName", texture->path);
    dio_osg_record_set(texture->texture, "Image", dio_osg_object(image));
    dio_flt_set_number(texture->texture, "WRAP_S", REPEAT);
    dio_flt_set_number(texture->texture, "WRAP_T", REPEAT);
    read_attributes(texture, self);
    g_hash_table_insert(self->reader->textures, (gpointer) entry, texture);
    return texture;
}

/* Most of a database's pictures are JPEG, or SGI with one or three channels. */
static gboolean may_have_alpha(const DioSource *source)
{
    guint8 start[12];

    if (dio_source_read(source, start, sizeof start, 0) != sizeof start)
        return FALSE;
    if (start[0] == 0x01 && start[1] == 0xda)
        return start[11] % 2 == 0;
    return start[0] != 0xff || start[1] != 0xd8;
}

gboolean dio_flt_texture_is_translucent(DioFltTexture *self, const DioFltScope *scope)
{
    if (self->is_examined)
        return self->is_translucent;
    self->is_examined = TRUE;

    /* What is wrong with a picture is reported when the scene loads it. */
    g_autoptr(DioSource) source = dio_source_open_other(scope->file->source, self->path, NULL);
    if (!source || source->size > DIO_MAX_ARRAY_BYTES || !may_have_alpha(source))
        return FALSE;

    g_autoptr(GBytes) bytes =
        dio_source_read_all(source, scope->reader->reading->cancellable, NULL);
    g_autoptr(DioImage) image = bytes ? dio_image_open(bytes, NULL) : NULL;
    self->is_translucent = image && dio_image_is_translucent(image);
    return self->is_translucent;
}

void dio_flt_texture_free(DioFltTexture *self)
{
    g_clear_pointer(&self->environment, dio_osg_record_unref);
    dio_osg_record_unref(self->texture);
    g_free(self->path);
    g_free(self);
}
