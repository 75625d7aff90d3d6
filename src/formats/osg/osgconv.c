/* The binary formats are converted from and to .osgt by OpenSceneGraph's own program. */
#include "formats/osg/osg.h"
#include "formats/osg/reader.h"
#include "formats/osg/writer.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* Every digit; missing pictures keep their names; .ive leaves the files of proxies alone. */
#define OPTIONS                                                                                    \
    "precision 17 ForceReadingImage useOriginalExternalReferences noWriteExternalReferenceFiles"

/* A private folder, which is removed with what it holds. */
typedef char Scratch;

static void scratch_remove(Scratch *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);

    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(folder);
    g_free(folder);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_remove)

static GSubprocessLauncher *make_launcher(const char *scratch, const char *file)
{
    GSubprocessLauncher *launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_autofree char *beside = g_path_get_dirname(file);
    g_autofree char *search =
        g_strjoin(G_SEARCHPATH_SEPARATOR_S, beside, g_getenv("OSG_FILE_PATH"), NULL);

    g_subprocess_launcher_set_cwd(launcher, scratch);
    g_subprocess_launcher_setenv(launcher, "OSG_FILE_PATH", search, TRUE);
    /* It would otherwise flatten and merge the graph. */
    g_subprocess_launcher_setenv(launcher, "OSG_OPTIMIZER", "OFF", TRUE);
    /* It would fetch any URL that the file names; curl refuses this proxy before it connects. */
    g_subprocess_launcher_setenv(launcher, "OSG_CURL_PROXY", "none://none", TRUE);
    g_subprocess_launcher_unsetenv(launcher, "no_proxy");
    g_subprocess_launcher_unsetenv(launcher, "NO_PROXY");
    return launcher;
}

/* @file is the user's, for messages and for finding what it refers to. */
static gboolean convert(const char *scratch, const char *from, const char *to, const char *file,
                        GCancellable *cancellable, GError **error)
{
    g_autofree char *program = g_find_program_in_path("osgconv");
    if (!program)
        return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                        _("%s: this format needs the program osgconv, which is in the package "
                          "“openscenegraph”"),
                        file);

    g_autoptr(GSubprocessLauncher) launcher = make_launcher(scratch, file);
    g_autoptr(GSubprocess) process =
        g_subprocess_launcher_spawn(launcher, error, program, "-O", OPTIONS, from, to, NULL);
    g_autoptr(GBytes) said = NULL;

    if (!process)
        return FALSE;
    if (!g_subprocess_communicate(process, NULL, cancellable, &said, NULL, error)) {
        g_subprocess_force_exit(process);
        g_subprocess_wait(process, NULL, NULL);
        return FALSE;
    }
    if (g_subprocess_get_successful(process) && g_file_test(to, G_FILE_TEST_IS_REGULAR))
        return TRUE;

    const gsize length = MIN(g_bytes_get_size(said), 300);
    g_autofree char *message =
        g_utf8_make_valid(length ? g_bytes_get_data(said, NULL) : "", (gssize) length);
    return dio_fail(error, DIO_ERROR_SYNTAX, _("%s: osgconv could not convert it: %s"), file,
                    g_strstrip(g_strdelimit(message, "\n", ' ')));
}

static gboolean read_binary(DioScene *scene, DioProblems *problems, GCancellable *cancellable,
                            GError **error)
{
    g_autoptr(Scratch) scratch = g_dir_make_tmp("diorama-XXXXXX", error);
    if (!scratch)
        return FALSE;

    g_autofree char *text = g_build_filename(scratch, "scene.osgt", NULL);
    return convert(scratch, scene->file, text, scene->file, cancellable, error) &&
           dio_osg_read_file(scene, text, problems, cancellable, error);
}

static gboolean write_binary(DioScene *scene, const char *path, GString *out, DioProblems *losses,
                             GError **error)
{
    g_autoptr(Scratch) scratch = g_dir_make_tmp("diorama-XXXXXX", error);
    if (!scratch)
        return FALSE;

    g_autofree char *name = g_strconcat("scene", dio_format_for_path(path, NULL)->extension, NULL);
    g_autofree char *text = g_build_filename(scratch, "scene.osgt", NULL);
    g_autofree char *binary = g_build_filename(scratch, name, NULL);
    g_autoptr(GString) content = g_string_new(NULL);
    g_autofree char *bytes = NULL;
    gsize length;

    dio_osg_write_scene(scene, DIO_OSGT, path, content, losses);
    if (!g_file_set_contents(text, content->str, (gssize) content->len, error) ||
        !convert(scratch, text, binary, path, NULL, error) ||
        !g_file_get_contents(binary, &bytes, &length, error))
        return FALSE;
    g_string_append_len(out, bytes, (gssize) length);
    return TRUE;
}

const DioFormat dio_osgb_format = {".osgb", N_("OpenSceneGraph binary"), read_binary, write_binary};
const DioFormat dio_ive_format = {".ive", N_("OpenSceneGraph, older binary"), read_binary,
                                  write_binary};
