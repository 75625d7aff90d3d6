#include "formats/formats.h"
#include "core/error.h"
#include "core/install-dirs.h"
#include "engines/engines.h"
#include "formats/export/output.h"
#include "formats/files.h"
#include "formats/foreign/helper.h"
#include "formats/left-out.h"
#include "formats/loaders.h"
#include "formats/project/project.h"
#include "formats/survey/survey.h"
#include "formats/tileset/tileset.h"
#include "scene/shader/translator.h"

#include <glib/gi18n-lib.h>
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
    dio_set_translator(dio_helper_translate);
}

/* What a clone made without Git LFS has in place of a large file. */
static gboolean is_lfs_pointer(const DioSource *source)
{
    static const char mark[] = "version https://git-lfs";
    char start[sizeof mark] = "";

    return source->size < 1024 && dio_source_read(source, start, strlen(mark), 0) > 0 &&
           g_str_equal(start, mark);
}

static gboolean check_content(const DioSource *source, GError **error)
{
    const char *path = source->name;

    if (source->size == 0)
        return dio_fail(error, DIO_ERROR_SYNTAX, _("%s: the file is empty"), path);
    if (is_lfs_pointer(source))
        return dio_fail(error, DIO_ERROR_SYNTAX,
                        _("%s: it is only a Git LFS pointer; run “git lfs pull” to get the file"),
                        path);
    return TRUE;
}

DioScene *dio_format_read(const DioFormat *self, const DioSource *source, DioResources *resources,
                          DioProblems *problems, GCancellable *cancellable, GError **error)
{
    if (!check_content(source, error))
        return NULL;

    g_autoptr(DioScene) scene = dio_scene_new_bare(resources);
    g_autoptr(DioProblems) found = dio_problems_new();

    scene->file = g_strdup(source->path);
    const gboolean opened =
        self->read(&(DioReading){self, source, scene, found, cancellable}, error);
    /* Only a project writes back what it could not read. */
    if (opened && self != &dio_project_format)
        dio_scene_note_left_out(scene, found);
    dio_problems_take(problems, found);
    if (!opened)
        return NULL;
    dio_scene_complete(scene);
    return g_steal_pointer(&scene);
}

DioScene *dio_scene_read(const char *path, DioResources *resources, DioProblems *problems,
                         GCancellable *cancellable, GError **error)
{
    return dio_scene_read_part(path, NULL, resources, problems, cancellable, error);
}

static DioScene *read_folder(const char *path, DioResources *resources, DioProblems *problems,
                             GCancellable *cancellable, GError **error)
{
    g_autofree char *located = dio_file_locate(path);

    if (!located) {
        dio_fail(error, DIO_ERROR_UNSUPPORTED,
                 _("%s: this folder holds neither a survey, with tiles such as "
                   "Data/Tile_1/Tile_1.osgb, nor a tileset.json"),
                 path);
        return NULL;
    }
    if (!g_file_test(located, G_FILE_TEST_IS_DIR))
        return dio_scene_read(located, resources, problems, cancellable, error);

    g_autoptr(DioSource) source = dio_survey_open_bare(located);
    return dio_format_read(&dio_survey_format, source, resources, problems, cancellable, error);
}

DioScene *dio_scene_read_part(const char *path, const char *part, DioResources *resources,
                              DioProblems *problems, GCancellable *cancellable, GError **error)
{
    if (!(part && *part) && g_file_test(path, G_FILE_TEST_IS_DIR))
        return read_folder(path, resources, problems, cancellable, error);

    g_autoptr(DioSource) source = dio_source_open(path, &dio_disk_resolver, error);
    if (!source)
        return NULL;

    /* A tile may have any name. */
    const DioFormat *format =
        dio_part_is_tile(part) ? &dio_tileset_format : dio_format_for_path(path, error);
    if (!format)
        return NULL;
    source->part = part && *part ? part : NULL;
    return dio_format_read(format, source, resources, problems, cancellable, error);
}

DioResources *dio_formats_new_resources(void)
{
    return dio_resources_new(dio_whole_loaders);
}

static DioScene *load(const DioLoader *loaders, const char *path, DioProblems *problems,
                      GCancellable *cancellable, GError **error)
{
    g_autoptr(DioResources) resources = dio_resources_new(loaders);
    g_autoptr(DioScene) scene = dio_scene_read(path, resources, problems, cancellable, error);
    if (!scene)
        return NULL;
    if (dio_path_is_project(path))
        dio_scene_list_left_out(scene, NULL, problems);
    if (!dio_scene_load_files(scene, cancellable, error))
        return NULL;
    dio_scene_check(scene, problems);
    dio_scene_update(scene, 0);
    return g_steal_pointer(&scene);
}

DioScene *dio_scene_load(const char *path, DioProblems *problems, GCancellable *cancellable,
                         GError **error)
{
    return load(dio_whole_loaders, path, problems, cancellable, error);
}

DioScene *dio_scene_verify(const char *path, DioProblems *problems, GCancellable *cancellable,
                           GError **error)
{
    return load(dio_verifying_loaders, path, problems, cancellable, error);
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
