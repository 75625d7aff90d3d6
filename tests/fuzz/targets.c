#include "tests/fuzz/targets.h"
#include "edit/clipboard.h"
#include "engines/formula.h"
#include "formats/export/output.h"
#include "formats/image/image-file.h"
#include "formats/image/pixels.h"
#include "formats/project/project.h"
#include "formats/survey/metadata.h"
#include "formats/tileset/tileset.h"
#include "scene/image/mipmaps.h"
#include "tests/memory-files.h"
#include "translator/rewrite.h"

/* Whatever opens must evaluate, and save as a project that opens and saves the same again. */
static void exercise(DioScene *scene)
{
    dio_scene_check(scene, NULL);
    dio_scene_update(scene, 0);
    dio_scene_update(scene, 1.5);

    g_autoptr(GString) once = g_string_new(NULL), twice = g_string_new(NULL);
    g_autoptr(DioScene) again = dio_scene_new_bare(NULL);
    g_autoptr(GError) error = NULL;
    dio_project_write(scene, NULL, once);
    dio_project_parse(again, once->str, once->len, "saved", NULL, NULL, &error);
    g_assert_no_error(error);
    dio_project_write(again, NULL, twice);
    if (!scene->incomplete || !dio_path_is_project(scene->file))
        g_assert_cmpstr(once->str, ==, twice->str);
}

/* From memory and without resources, so that no input makes it read other files. */
static gboolean run_among(MemoryFiles *files, const char *data, gsize length, const char *folder,
                          const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, length);
    g_autoptr(DioSource) source = dio_source_new(path, bytes, &files->resolver);
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(DioScene) scene =
        dio_format_read(dio_format_for_path(path, NULL), source, NULL, problems, NULL, &error);
    if (!scene) {
        g_assert_true(g_str_has_prefix(error->message, path));
        return FALSE;
    }
    exercise(scene);
    if (!dio_path_is_project(path)) {
        G_GNUC_UNUSED g_autoptr(DioOutput) output = dio_output_new(scene, path, NULL, NULL, NULL);
    }

    /* What is kept may have any shape by now, and each syntax has to cope with it. */
    static const char *const others[] = {"other.osgb", "other.osgt", "other.osg", "other.ive"};
    g_autofree char *other = g_build_filename(folder, others[length % G_N_ELEMENTS(others)], NULL);
    G_GNUC_UNUSED g_autoptr(DioOutput) crossed = dio_output_new(scene, other, NULL, NULL, NULL);
    return TRUE;
}

static gboolean run_file(const char *data, gsize length, const char *folder, const char *name)
{
    g_autoptr(MemoryFiles) none = memory_files_new();
    return run_among(none, data, length, folder, name);
}

static gboolean run_project(const char *data, gsize length, const char *folder)
{
    return run_file(data, length, folder, "input.diorama");
}

static gboolean run_osg(const char *data, gsize length, const char *folder)
{
    return run_file(data, length, folder, "input.osg");
}

static gboolean run_osgt(const char *data, gsize length, const char *folder)
{
    return run_file(data, length, folder, "input.osgt");
}

static gboolean run_osgb(const char *data, gsize length, const char *folder)
{
    return run_file(data, length, folder, "input.osgb");
}

static gboolean run_ive(const char *data, gsize length, const char *folder)
{
    return run_file(data, length, folder, "input.ive");
}

static gboolean run_flt(const char *data, gsize length, const char *folder)
{
    return run_file(data, length, folder, "input.flt");
}

/* The content says whether it is .gltf or .glb. */
static gboolean run_gltf(const char *data, gsize length, const char *folder)
{
    return run_file(data, length, folder, "input.glb");
}

static gboolean run_obj(const char *data, gsize length, const char *folder)
{
    return run_file(data, length, folder, "input.obj");
}

static gboolean run_mtl(const char *data, gsize length, const char *folder)
{
    static const char model[] = "mtllib library.mtl\nv 0 0 0\nusemtl a\np 1\nusemtl b\np 1\n";
    g_autofree char *path = g_build_filename(folder, "library.mtl", NULL);
    g_autoptr(MemoryFiles) files = memory_files_new();

    memory_files_add(files, path, data, length);
    return run_among(files, model, strlen(model), folder, "input.obj");
}

static gboolean run_ply(const char *data, gsize length, const char *folder)
{
    return run_file(data, length, folder, "input.ply");
}

static gboolean run_stl(const char *data, gsize length, const char *folder)
{
    return run_file(data, length, folder, "input.stl");
}

static gboolean run_las(const char *data, gsize length, const char *folder)
{
    return run_file(data, length, folder, "input.las");
}

static gboolean run_metadata(const char *data, gsize length, const char *folder)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, length);
    g_autoptr(DioSource) source = dio_source_new("/metadata.xml", bytes, NULL);
    g_auto(DioSurveyMetadata) metadata = {0};
    guint line = 0;

    if (!dio_survey_metadata_read(&metadata, source, &line, NULL))
        return FALSE;
    g_assert_true(isfinite(metadata.origin.x) && isfinite(metadata.origin.y) &&
                  isfinite(metadata.origin.z));
    g_assert_true(!metadata.system || g_utf8_validate(metadata.system, -1, NULL));
    return metadata.system != NULL;
}

static gboolean run_tile(const char *data, gsize length, const char *folder)
{
    return run_file(data, length, folder, "input.cmpt");
}

static gboolean run_part(MemoryFiles *files, const char *data, gsize length, const char *folder,
                         const char *part)
{
    g_autofree char *path = g_build_filename(folder, "tileset.json", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, length);
    g_autoptr(DioSource) source = dio_source_new(path, bytes, &files->resolver);

    source->part = part;
    g_autoptr(DioScene) scene =
        dio_format_read(&dio_tileset_format, source, NULL, NULL, NULL, NULL);
    if (scene)
        exercise(scene);
    return scene != NULL;
}

/* Its pieces too, with a subtree in which everything is there. */
static gboolean run_tileset(const char *data, gsize length, const char *folder)
{
    static const char subtree[] = "{\"tileAvailability\": {\"constant\": 1},"
                                  "\"contentAvailability\": [{\"constant\": 1}],"
                                  "\"childSubtreeAvailability\": {\"constant\": 1}}";
    static const char *const parts[] = {"tile at=0", "tile at=1", "tile data=0"};
    g_autofree char *path = g_build_filename(folder, "0.0.0", NULL);
    g_autoptr(MemoryFiles) files = memory_files_new();

    memory_files_add(files, path, subtree, strlen(subtree));
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        run_part(files, data, length, folder, parts[i]);
    return run_part(files, data, length, folder, NULL);
}

static gboolean run_subtree(const char *data, gsize length, const char *folder)
{
    static const char tileset[] =
        "{\"root\": {\"boundingVolume\": {\"box\": [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]},"
        "\"geometricError\": 1, \"content\": {\"uri\": \"{level}.{x}.{y}.glb\"},"
        "\"implicitTiling\": {\"subdivisionScheme\": \"QUADTREE\", \"subtreeLevels\": 2,"
        "\"availableLevels\": 4, \"subtrees\": {\"uri\": \"{level}.{x}.{y}\"}}}}";
    g_autofree char *path = g_build_filename(folder, "0.0.0", NULL);
    g_autoptr(MemoryFiles) files = memory_files_new();

    memory_files_add(files, path, data, length);
    return run_part(files, tileset, strlen(tileset), folder, "tile at=0");
}

static gboolean run_clipboard(const char *data, gsize length, const char *folder)
{
    g_autofree char *text = g_strndup(data, length);
    g_autoptr(DioDocument) document = dio_document_new();
    dio_scene_release_files(dio_document_get_scene(document));
    g_clear_pointer(&dio_document_get_scene(document)->resources, dio_resources_unref);
    const gboolean pasted =
        dio_edit_paste(document, dio_document_get_primary(document), text, NULL);
    exercise(dio_document_get_scene(document));
    dio_document_undo(document);
    g_assert_cmpuint(dio_graph_count(dio_document_get_graph(document)), ==, 2);
    return pasted;
}

static gboolean run_image(const char *data, gsize length, const char *magic)
{
    /* Other kinds of picture are stb_image's to parse. */
    if (length < strlen(magic) || memcmp(data, magic, strlen(magic)) != 0)
        return FALSE;
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, length);
    g_autoptr(DioImage) image = dio_image_decode(bytes, NULL);
    g_autoptr(DioImage) stored = dio_image_open(bytes, NULL);
    g_auto(DioMipmaps) mipmaps = {0};
    g_auto(DioPixels) pixels = {0}, copy = {0};

    if (stored)
        dio_mipmaps_load(&mipmaps, stored, (DioMipmapOrder){1, .takes_blocks = TRUE});
    if (dio_pixels_from_file(bytes, 2, &pixels, NULL)) {
        g_autoptr(GBytes) file = dio_pixels_to_file(&pixels, NULL);
        g_assert_true(!file || dio_pixels_from_file(file, 0, &copy, NULL));
        g_assert_true(!file || g_bytes_get_size(copy.data) == g_bytes_get_size(pixels.data));
    }
    return image != NULL;
}

static gboolean run_sgi(const char *data, gsize length, const char *folder)
{
    return run_image(data, length, "\x01\xda");
}

static gboolean run_dds(const char *data, gsize length, const char *folder)
{
    return run_image(data, length, "DDS ");
}

static gboolean run_hdr(const char *data, gsize length, const char *folder)
{
    return run_image(data, length, "#?");
}

static gboolean run_ktx(const char *data, gsize length, const char *folder)
{
    return run_image(data, length, "\xabKTX 11\xbb\r\n\x1a\n");
}

static gboolean run_jpeg(const char *data, gsize length, const char *folder)
{
    return run_image(data, length, "\xff\xd8");
}

static gboolean run_formula(const char *data, gsize length, const char *folder)
{
    g_autofree char *text = g_utf8_make_valid(length ? data : "", (gssize) length);
    g_autoptr(DioFormula) formula =
        dio_formula_compile(text, (const char *const[]){"a", "b", NULL}, NULL);
    double results[DIO_FORMULA_MAX_RESULTS];
    dio_formula_calculate(text, results, NULL);
    return formula && dio_formula_evaluate(formula, (const double[]){2, -0.5}, results) > 0;
}

/* Nothing may move to a later line, or errors would stand in the wrong place. */
static gboolean run_glsl(const char *data, gsize length, const char *folder)
{
    g_autofree char *text = g_strndup(length ? data : "", length);
    DioGlslLayout layout = {DIO_GLSL_TRIANGLES, DIO_GLSL_TRIANGLES, 3};
    guint n_lines = 1;

    for (const char *at = text; *at; at++)
        n_lines += *at == '\n' || *at == '\r';
    dio_glsl_read_layout(text, &layout);
    for (DioGlslStage stage = 0; stage < DIO_N_GLSL_STAGES; stage++) {
        guint n_added, n_written = 0;
        g_autofree char *out =
            dio_glsl_rewrite(&(DioGlslSource){0, stage, "", text}, &layout, &n_added);

        for (const char *at = out; *at; at++)
            n_written += *at == '\n';
        g_assert_cmpuint(n_written, <=, n_added + n_lines);
    }
    return strstr(text, "main") != NULL;
}

const FuzzTarget fuzz_targets[] = {
    {"project", run_project},
    {"clipboard", run_clipboard},
    {"osg", run_osg},
    {"osgt", run_osgt},
    {"osgb", run_osgb},
    {"ive", run_ive},
    {"sgi", run_sgi},
    {"dds", run_dds},
    {"hdr", run_hdr},
    {"ktx", run_ktx},
    {"formula", run_formula},
    {"glsl", run_glsl},
    {"gltf", run_gltf},
    {"obj", run_obj},
    {"mtl", run_mtl},
    {"ply", run_ply},
    {"stl", run_stl},
    {"flt", run_flt},
    {"tileset", run_tileset},
    {"subtree", run_subtree},
    {"tile", run_tile},
    {"las", run_las},
    {"metadata", run_metadata},
    {"jpeg", run_jpeg},
    {NULL},
};
