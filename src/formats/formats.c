#include "formats/formats.h"
#include "core/error.h"
#include "core/install-dirs.h"
#include "engines/clip.h"
#include "engines/engines.h"
#include "formats/export/output.h"
#include "formats/image/image-file.h"
#include "formats/left-out.h"
#include "formats/sound/sound-file.h"
#include "scene/resource-clips.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <signal.h>

void dio_init(void)
{
    g_autofree char *catalogues = dio_find_install_dir(DIO_DIR_LOCALE);
    bindtextdomain(GETTEXT_PACKAGE, catalogues);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    /* A save past the user's file size limit must fail with a message, not end the process. */
    signal(SIGXFSZ, SIG_IGN);
    dio_scene_register_types();
    dio_engines_register_types();
}

const DioFormat *dio_format_for_path(const char *path, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autoptr(GString) known = g_string_new(NULL);
    for (const DioFormat *const *format = dio_format_list(); *format; format++) {
        if (g_str_has_suffix(lower, (*format)->extension))
            return *format;
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", (*format)->extension);
    }
    if (g_str_has_suffix(lower, ".blend"))
        dio_fail(error, DIO_ERROR_UNSUPPORTED,
                 _("%s: Diorama and Blender exchange scenes as glTF (.glb)"), path);
    else
        dio_fail(error, DIO_ERROR_UNSUPPORTED, _("%s: the name does not end in one of %s"), path,
                 known->str);
    return NULL;
}

gboolean dio_path_is_project(const char *path)
{
    return dio_format_for_path(path, NULL) == dio_format_list()[0];
}

/* What a clone made without Git LFS has in place of a large file. */
static gboolean is_lfs_pointer(const char *path, gsize size)
{
    g_autofree char *text = NULL;
    return size < 1024 && g_file_get_contents(path, &text, NULL, NULL) &&
           g_str_has_prefix(text, "version https://git-lfs");
}

/* A pipe or a device could keep a reader waiting for ever. */
static gboolean check_readable(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return dio_fail(error, DIO_ERROR_NOT_FOUND, "%s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return dio_fail(error, DIO_ERROR_UNSUPPORTED, _("%s: it is not a regular file"), path);
    if (status.st_size == 0)
        return dio_fail(error, DIO_ERROR_SYNTAX, _("%s: the file is empty"), path);
    if (is_lfs_pointer(path, (gsize) status.st_size))
        return dio_fail(error, DIO_ERROR_SYNTAX,
                        _("%s: it is only a Git LFS pointer; run “git lfs pull” to get the file"),
                        path);
    return TRUE;
}

DioScene *dio_scene_read(const char *path, DioResources *resources, DioProblems *problems,
                         GCancellable *cancellable, GError **error)
{
    const DioFormat *format = check_readable(path, error) ? dio_format_for_path(path, error) : NULL;
    if (!format)
        return NULL;
    g_autoptr(DioScene) scene = dio_scene_new_bare(resources);
    scene->file = g_canonicalize_filename(path, NULL);
    g_autoptr(DioProblems) found = dio_problems_new();
    const gboolean opened = format->read(scene, found, cancellable, error);
    /* Only a project writes back what it could not read. */
    if (opened && !dio_path_is_project(path))
        dio_scene_note_left_out(scene, found);
    dio_problems_take(problems, found);
    if (!opened)
        return NULL;
    dio_scene_complete(scene);
    return g_steal_pointer(&scene);
}

static DioScene *load_for_proxy(const char *path, DioResources *resources, DioProblems *problems,
                                GError **error)
{
    return dio_scene_read(path, resources, problems, dio_resources_get_cancellable(resources),
                          error);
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

#define LOADER(decode_image)                                                                       \
    {                                                                                              \
        dio_image_load, decode_image, load_for_proxy, dio_samples_load, dio_samples_decode,        \
            g_cancellable_is_cancelled                                                             \
    }

static const DioLoader whole_loader = LOADER(dio_image_decode),
                       skimming_loader = LOADER(dio_image_skim);

static DioResources *new_resources(const DioLoader *loader)
{
    DioResources *resources = dio_resources_new(loader);
    dio_resources_set_clip_chooser(resources, choose_clip);
    return resources;
}

DioResources *dio_formats_new_resources(void)
{
    return new_resources(&whole_loader);
}

static DioScene *load(const DioLoader *loader, const char *path, DioProblems *problems,
                      GCancellable *cancellable, GError **error)
{
    g_autoptr(DioResources) resources = new_resources(loader);
    g_autoptr(DioScene) scene = dio_scene_read(path, resources, problems, cancellable, error);
    if (!scene)
        return NULL;
    if (dio_path_is_project(path))
        dio_scene_list_left_out(scene, NULL, problems);
    dio_resources_set_cancellable(resources, cancellable);
    dio_resources_preload_for(resources, scene);
    dio_scene_check(scene, problems);
    dio_scene_update(scene, 0);
    dio_resources_set_cancellable(resources, NULL);
    return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL
                                                                    : g_steal_pointer(&scene);
}

DioScene *dio_scene_load(const char *path, DioProblems *problems, GCancellable *cancellable,
                         GError **error)
{
    return load(&whole_loader, path, problems, cancellable, error);
}

DioScene *dio_scene_skim(const char *path, DioProblems *problems, GCancellable *cancellable,
                         GError **error)
{
    return load(&skimming_loader, path, problems, cancellable, error);
}

gboolean dio_scene_may_save_as(const DioScene *scene, const char *path, GError **error)
{
    /* A file that already includes itself may still be saved while it is being mended. */
    if (g_strcmp0(path, scene->file) != 0 && dio_scene_includes(scene, path))
        return dio_fail(error, DIO_ERROR_CYCLE,
                        _("%s: a proxy shows this file, so it would include itself"), path);
    return TRUE;
}

gboolean dio_scene_save(DioScene *scene, const char *path, DioProblems *losses, GError **error)
{
    g_autoptr(DioOutput) output = dio_output_new(scene, path, losses, NULL, error);
    return output && dio_output_commit(output, NULL, error);
}
