#include "formats/osg/classes/picture.h"

#include "formats/image/pixels.h"

#include <glib/gi18n-lib.h>

/* What a KTX file says as well. */
static const char *const pixel_keys[] = {
    "Size", "InternalTextureFormat", "PixelFormat", "DataType", "Data", "Mipmaps",
};

/* OpenSceneGraph chooses the reader of an embedded file by its name. */
static const struct {
    const char *mark, *extensions;
} file_kinds[] = {
    {"\x89PNG", "png"},
    {"\xff\xd8\xff", "jpg jpeg"},
    {"DDS ", "dds"},
};
#define KTX_MARK "\xabKTX"

static gboolean starts_with(GBytes *file, const char *mark)
{
    gsize size;
    const char *bytes = g_bytes_get_data(file, &size);
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

static guint32 get_count(const DioOsgValue *value, gsize index)
{
    guint32 count;

    dio_osg_scalar_set(DIO_OSG_UINT32, &count, 0, dio_osg_value_number(value, index));
    return count;
}

/* Returns one reference, or NULL. */
static GBytes *make_file(const DioOsgRecord *image, GError **error)
{
    const DioOsgValue *size = dio_osg_record_get(image, "Size");
    g_auto(DioPixels) pixels = {
        get_count(size, 0),
        get_count(size, 1),
        get_count(size, 2),
        get_count(dio_osg_record_get(image, "InternalTextureFormat"), 0),
        get_count(dio_osg_record_get(image, "PixelFormat"), 0),
        get_count(dio_osg_record_get(image, "DataType"), 0),
        get_count(dio_osg_record_get(image, "Packing"), 0),
        dio_osg_value_pack(dio_osg_record_get(image, "Data"), DIO_OSG_UINT8),
        dio_osg_value_pack(dio_osg_record_get(image, "Mipmaps"), DIO_OSG_UINT32),
    };

    if (!pixels.data)
        return dio_osg_value_pack(dio_osg_record_get(image, "File"), DIO_OSG_UINT8);
    return dio_pixels_to_file(&pixels, error);
}

void dio_osg_read_picture(DioOsgImport *import, DioOsgFrame *frame, const char *property,
                          const char *key, const DioField *file, const DioField *data)
{
    DioOsgRecord *image = dio_osg_record_get_record(frame->record, property);
    g_autoptr(GError) error = NULL;
    GBytes *embedded = NULL;

    if (!dio_osg_record_is(image, "osg::Image") || dio_osg_record_find(image, "Class"))
        return;

    const gboolean is_shared =
        g_hash_table_lookup_extended(import->converted, image, NULL, (gpointer *) &embedded);
    if (!is_shared)
        embedded = make_file(image, &error);
    if (error) {
        dio_osg_problem(import, frame, _("an image in the file cannot be read: %s"),
                        error->message);
        return;
    }
    if (!is_shared) {
        g_ptr_array_add(import->held, dio_osg_record_ref(image));
        g_hash_table_insert(import->converted, image, embedded);
    }

    const char *name = dio_osg_record_get_text(image, "FileName");
    DioOsgValue note[] = {dio_osg_object(dio_osg_record_recast(image, image->klass)),
                          dio_osg_number(is_shared)};
    if (embedded) {
        dio_object_set(frame->object, data, &DIO_VALUE_ARRAY(BYTE, embedded));
        dio_osg_record_reset(note[0].record, "File");
        for (gsize i = 0; i < G_N_ELEMENTS(pixel_keys); i++)
            dio_osg_record_reset(note[0].record, pixel_keys[i]);
    } else if (*name) {
        dio_object_set(frame->object, file, &DIO_VALUE_FILE(dio_osg_find_file(import, name)));
        dio_osg_record_reset(note[0].record, "FileName");
    } else {
        /* A program fills it in. */
        dio_osg_value_clear(note);
        return;
    }
    dio_osg_note(frame, key, dio_osg_list(note, 2));
    dio_osg_record_reset(frame->record, property);
}

static void set_pixels(DioOsgExport *export, gconstpointer owner, DioOsgRecord *image, GBytes *file)
{
    g_auto(DioPixels) pixels = {0};
    g_autoptr(GError) error = NULL;
    const guint32 packing = get_count(dio_osg_record_get(image, "Packing"), 0);

    if (!dio_pixels_from_file(file, starts_with(file, KTX_MARK) ? packing : 0, &pixels, &error)) {
        dio_osg_export_lose(export, owner, _("an image in the file cannot be read: %s"),
                            error->message);
        dio_osg_record_reset(image, "Storage");
        return;
    }
    dio_osg_record_set_word(image, "Storage", "INLINE_DATA");
    dio_osg_record_set(image, "Size",
                       dio_osg_numbers((double[]){pixels.width, pixels.height, pixels.depth}, 3));
    dio_osg_record_set(image, "InternalTextureFormat", dio_osg_number(pixels.internal_format));
    dio_osg_record_set(image, "PixelFormat", dio_osg_number(pixels.format));
    dio_osg_record_set(image, "DataType", dio_osg_number(pixels.type));
    dio_osg_record_set(image, "Packing", dio_osg_number(pixels.packing));
    dio_osg_record_set(image, "Data", dio_osg_packed(DIO_OSG_UINT8, g_steal_pointer(&pixels.data)));
    dio_osg_record_set(image, "Mipmaps",
                       dio_osg_packed(DIO_OSG_UINT32, g_steal_pointer(&pixels.mipmaps)));
}

void dio_osg_adapt_image(DioOsgExport *export, gconstpointer owner, DioOsgRecord *image)
{
    if (export->syntax != &dio_osg_osgt_syntax)
        return;

    g_auto(DioOsgValue) file = dio_osg_record_steal(image, "File");
    if (file.form == DIO_OSG_PACKED)
        set_pixels(export, owner, image, file.packed);
}

/* Gives the image a name that fits its @file. FALSE if OpenSceneGraph could not tell what it is. */
static gboolean name_file(DioOsgRecord *image, GBytes *file)
{
    const char *name = dio_osg_record_get_text(image, "FileName"), *dot = strrchr(name, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot + 1 : "", -1);

    for (gsize i = 0; i < G_N_ELEMENTS(file_kinds); i++) {
        g_auto(GStrv) known = g_strsplit(file_kinds[i].extensions, " ", -1);

        if (!starts_with(file, file_kinds[i].mark))
            continue;
        if (!g_strv_contains((const char *const *) known, extension)) {
            g_autofree char *better = g_strconcat(*name ? name : "picture", ".", known[0], NULL);
            dio_osg_record_set(image, "FileName", dio_osg_text(better, -1));
        }
        return TRUE;
    }
    /* Any other kind is what the file that it came from called it. */
    return *extension && !starts_with(file, KTX_MARK) &&
           g_str_equal(dio_osg_record_get_word(image, "Storage"), "INLINE_FILE");
}

/* For .osg, which cannot embed one. Pixels, and files of other kinds, go into a KTX file. */
static void put_beside(DioOsgExport *export, gconstpointer owner, DioOsgRecord *image, GBytes *data)
{
    const gboolean is_known = name_file(image, data) || starts_with(data, KTX_MARK);
    g_autofree char *name =
        g_strdelimit(g_strdup(dio_osg_record_get_text(image, "FileName")), "\\", '/');
    char *stem = strrchr(name, '/') ? strrchr(name, '/') + 1 : name, *dot = strrchr(stem, '.');
    g_autofree char *extension =
        g_strdup(is_known && dot && !starts_with(data, KTX_MARK) ? dot : ".ktx");
    g_auto(DioPixels) pixels = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = is_known ? g_bytes_ref(data)
                             : dio_pixels_from_file(data, 0, &pixels, &error)
                                 ? dio_pixels_to_file(&pixels, &error)
                                 : NULL;

    dio_osg_record_reset(image, "Storage");
    if (!file) {
        dio_osg_export_lose(export, owner, _("an image in the file cannot be read: %s"),
                            error->message);
        return;
    }
    if (dot)
        *dot = '\0';
    dio_osg_record_set(
        image, "FileName",
        dio_osg_text(dio_output_add_file(export->output, *stem ? stem : "picture", extension, file),
                     -1));
}

static void embed(DioOsgExport *export, gconstpointer owner, DioOsgRecord *image, GBytes *data)
{
    if (export->syntax == &dio_osg_osg_syntax) {
        put_beside(export, owner, image, data);
        return;
    }
    if (!name_file(image, data)) {
        set_pixels(export, owner, image, data);
        return;
    }
    dio_osg_record_set_word(image, "Storage", "INLINE_FILE");
    dio_osg_record_set(image, "File", dio_osg_packed(DIO_OSG_UINT8, g_bytes_ref(data)));
    dio_osg_adapt_image(export, owner, image);
}

void dio_osg_write_picture(DioOsgExport *export, DioOsgJob *job, const char *property,
                           const char *key, const char *file, GBytes *data)
{
    if (data && g_bytes_get_size(data) == 0)
        data = NULL;
    if (!data && !(file && *file))
        return;

    g_auto(DioOsgValue) note = dio_osg_get_kept(export, job->object, key);
    const DioOsgRecord *kept = dio_osg_record_at(&note, 0);
    gconstpointer identity = data ? (gconstpointer) data : g_intern_string(file);
    DioOsgRecord *image = g_hash_table_lookup(export->parts, identity);

    if (!dio_osg_record_is(kept, "osg::Image"))
        kept = NULL;
    if (!image || (kept && dio_osg_value_number(dio_osg_value_item(&note, 1), 0) == 0)) {
        image = kept ? dio_osg_record_recast(kept, kept->klass)
                     : dio_osg_record_new_named("osg::Image");
        g_hash_table_insert(export->parts, (gpointer) identity, image);
        if (file && *file)
            dio_osg_record_set(image, "FileName", dio_osg_export_path(export, file));
        if (!kept)
            dio_osg_record_set_word(image, "WriteHint", data ? "STORE_INLINE" : "EXTERNAL_FILE");
        if (data)
            embed(export, job->object, image, data);
        else if (g_str_has_prefix(dio_osg_record_get_word(image, "Storage"), "INLINE"))
            dio_osg_record_reset(image, "Storage");
    }
    dio_osg_record_set(job->record, property, dio_osg_object(dio_osg_record_ref(image)));
}
