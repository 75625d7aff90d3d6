#include "formats/loaders.h"
#include "core/error.h"
#include "engines/clip.h"
#include "formats/formats.h"
#include "formats/image/image-file.h"
#include "formats/sound/sound-file.h"
#include "scene/models.h"
#include "scene/shader/shader.h"
#include "scene/shader/translation.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

static gpointer read_image(const DioNeed *need, GCancellable *cancellable, GError **error)
{
    return need->data ? dio_image_open(need->data, error) : dio_image_open_file(need->path, error);
}

static gpointer verify_image(const DioNeed *need, GCancellable *cancellable, GError **error)
{
    g_autoptr(DioImage) image = read_image(need, cancellable, error);
    return image && dio_image_verify(image, error) ? g_steal_pointer(&image) : NULL;
}

static gpointer read_sound(const DioNeed *need, GCancellable *cancellable, GError **error)
{
    return need->data ? dio_samples_decode(need->data, error) : dio_samples_load(need->path, error);
}

static gpointer read_shader(const DioNeed *need, GCancellable *cancellable, GError **error)
{
    g_autoptr(DioSource) source = dio_source_open(need->path, NULL, error);

    if (!source)
        return NULL;

    /* One byte past the limit is enough for the program to be refused. */
    const gsize size = (gsize) MIN(source->size, DIO_MAX_PROGRAM_BYTES + 1);
    g_autofree char *text = g_malloc(size + 1);
    const gssize length = dio_source_read(source, text, size, 0);
    if (length < 0) {
        dio_fail(error, DIO_ERROR_NOT_FOUND, "%s: %s", need->path, g_strerror(errno));
        return NULL;
    }
    return g_utf8_make_valid(text, length);
}

static gboolean choose_clip(DioScene *scene, const char *clip, GError **error)
{
    if (dio_clip_select(dio_scene_get_graph(scene), clip, NULL))
        return TRUE;

    g_autoptr(GPtrArray) clips = dio_clip_list(dio_scene_get_graph(scene));
    g_autoptr(GString) names = g_string_new(NULL);
    if (clips->len == 0)
        return dio_fail(error, DIO_ERROR_NOT_FOUND, _("There is no clip “%s”: the file has none"),
                        clip);
    for (guint i = 0; i < clips->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", dio_object_get_label(clips->pdata[i]));
    return dio_fail(error, DIO_ERROR_NOT_FOUND, _("There is no clip “%s”: the file has %s"), clip,
                    names->str);
}

static gpointer read_model(const DioNeed *need, GCancellable *cancellable, GError **error)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene =
        dio_scene_read_part(need->path, need->part, NULL, problems, cancellable, error);

    if (!scene || (need->variant && !choose_clip(scene, need->variant, error)))
        return NULL;
    scene->problems = g_steal_pointer(&problems);
    return g_steal_pointer(&scene);
}

#define LOADERS(for_images)                                                                        \
    {                                                                                              \
        {&dio_image_kind, for_images}, {&dio_samples_kind, read_sound},                            \
            {&dio_model_kind, read_model}, {&dio_shader_text_kind, read_shader},                   \
        {                                                                                          \
            0                                                                                      \
        }                                                                                          \
    }

const DioLoader dio_whole_loaders[] = LOADERS(read_image);
const DioLoader dio_verifying_loaders[] = LOADERS(verify_image);
