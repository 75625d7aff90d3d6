#include "formats/survey/survey.h"
#include "core/error.h"
#include "core/parallel.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/survey/metadata.h"
#include "scene/geo/place.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/transform.h"

#include <glib/gi18n-lib.h>

#define DATA "Data"
#define METADATA "metadata.xml"
#define TILE_EXTENSION ".osgb"

typedef struct {
    char *name;
    char *root; /* NULL if it has other tiles, but not that */
    DioBound bound;
} Block;

static void clear_block(gpointer block)
{
    g_free(((Block *) block)->name);
    g_free(((Block *) block)->root);
}

static gboolean is_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static gboolean is_tile(const char *name)
{
    const char *extension = strrchr(name, '.');
    return extension && g_ascii_strcasecmp(extension, TILE_EXTENSION) == 0;
}

/* The path of what @folder has under @name in any letter case, or NULL. If it had to look through
 * the folder, it notes in the optional @has_tiles what it saw. */
static char *find(const char *folder, const char *name, GFileTest kind, gboolean *has_tiles)
{
    g_autofree char *exact = g_build_filename(folder, name, NULL);
    if (g_file_test(exact, kind))
        return g_steal_pointer(&exact);

    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        if (has_tiles)
            *has_tiles |= is_tile(entry);
        if (g_ascii_strcasecmp(entry, name) != 0)
            continue;

        g_autofree char *path = g_build_filename(folder, entry, NULL);
        if (g_file_test(path, kind))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* Returns how many of them have a root, and stops at @most of those. */
static guint add_blocks(const char *folder, guint most, GArray *blocks)
{
    g_autoptr(GDir) entries = folder ? g_dir_open(folder, 0, NULL) : NULL;
    guint count = 0;

    g_array_set_size(blocks, 0);
    for (const char *name; entries && count < most && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *tile = g_strconcat(name, TILE_EXTENSION, NULL);
        gboolean has_tiles = FALSE;
        char *root = *name == '.' ? NULL : find(path, tile, G_FILE_TEST_IS_REGULAR, &has_tiles);

        if (root || has_tiles)
            g_array_append_vals(blocks, &(Block){g_strdup(name), root, DIO_BOUND_EMPTY}, 1);
        count += root != NULL;
    }
    return count;
}

static int compare_blocks(gconstpointer a, gconstpointer b)
{
    return strcmp(((const Block *) a)->name, ((const Block *) b)->name);
}

/* Those in the Data of @folder, or else in itself. NULL if none has a root. */
static GArray *list_blocks(const char *folder, guint most)
{
    g_autofree char *data = find(folder, DATA, G_FILE_TEST_IS_DIR, NULL);
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(Block));

    g_array_set_clear_func(blocks, clear_block);
    if (!add_blocks(data, most, blocks) && !add_blocks(folder, most, blocks))
        return NULL;
    g_array_sort(blocks, compare_blocks);
    return g_steal_pointer(&blocks);
}

char *dio_survey_locate(const char *folder)
{
    g_autoptr(GArray) blocks = list_blocks(folder, 1);
    if (!blocks)
        return NULL;

    g_autofree char *name = g_path_get_basename(folder), *above = g_path_get_dirname(folder);
    g_autofree char *data = find(folder, DATA, G_FILE_TEST_IS_DIR, NULL);
    const gboolean is_data = !data && g_ascii_strcasecmp(name, DATA) == 0;
    char *metadata = find(folder, METADATA, G_FILE_TEST_IS_REGULAR, NULL);

    if (!metadata && (data || is_data))
        metadata = find(data ? data : above, METADATA, G_FILE_TEST_IS_REGULAR, NULL);
    return metadata ? metadata : g_strdup(is_data ? above : folder);
}

DioSource *dio_survey_open_bare(const char *folder)
{
    static const char nothing[] = "<ModelMetadata/>";
    g_autoptr(GBytes) bytes = g_bytes_new_static(nothing, strlen(nothing));

    return dio_source_new(folder, bytes, &dio_disk_resolver);
}

typedef struct {
    GArray *blocks;
    GCancellable *cancellable;
} Measuring;

/* With a bound, a block is paged like any tile, so that thousands stay within the budget. One that
 * cannot be read gets none, and its proxy then says why. */
static void measure_block(guint index, gpointer data)
{
    const Measuring *self = data;
    Block *block = &g_array_index(self->blocks, Block, index);

    if (!block->root || g_cancellable_is_cancelled(self->cancellable))
        return;
    g_autoptr(DioScene) tile = dio_scene_read(block->root, NULL, NULL, self->cancellable, NULL);
    if (!tile)
        return;
    dio_node_refresh(dio_scene_get_root(tile));
    block->bound = dio_node_get_bound(dio_scene_get_root(tile));
}

static void add_proxy(const DioReading *reading, gpointer parent, Block *block)
{
    if (!block->root) {
        dio_problems_add(reading->problems, NULL, 0, NULL,
                         _("The block “%s” is left out: it has no root tile, %s%s"),
                         dio_text_show(block->name), dio_text_show(block->name), TILE_EXTENSION);
        return;
    }

    DioProxy *proxy = dio_graph_create(dio_scene_get_graph(reading->scene), &dio_proxy_type);
    dio_object_set_named(proxy, "name", &DIO_VALUE_STRING(block->name));
    dio_object_set_named(proxy, "file", &DIO_VALUE_FILE(block->root));
    if (block->bound.radius > 0 && isfinite(block->bound.radius)) {
        proxy->center = block->bound.center;
        proxy->radius = block->bound.radius;
    }
    dio_object_link(parent, "children", proxy);
}

static void read_place(const DioReading *reading, DioContext *context)
{
    g_auto(DioSurveyMetadata) metadata = {0};
    g_autoptr(GError) error = NULL;
    guint line = 0;

    if (dio_survey_metadata_read(&metadata, reading->source, &line, &error))
        dio_context_set_place(context, metadata.system, metadata.origin);
    else
        dio_problems_add(reading->problems, reading->source->name, line, NULL,
                         _("The survey has no place: %s"), error->message);
}

/* The tiles are in the system's units and along its axes. Returns the node that is so. */
static gpointer add_conversion(DioScene *scene, DioContext *context)
{
    g_autoptr(DioPlace) place = dio_place_new_for_context(context, NULL);
    DioMat4 matrix;

    if (!place || !dio_place_get_offsets_to_world(place, &matrix) ||
        dio_mat4_near(&matrix, &dio_mat4_identity, 0))
        return dio_scene_get_root(scene);

    DioTransform *transform = dio_graph_create(dio_scene_get_graph(scene), &dio_transform_type);
    dio_object_set_named(transform, "name", &DIO_VALUE_STRING(_("Blocks")));
    dio_transform_set_matrix(transform, &matrix);
    dio_object_link(dio_scene_get_root(scene), "children", transform);
    context->normalize = TRUE;
    return transform;
}

static gboolean read_survey(const DioReading *reading, GError **error)
{
    const char *path = reading->source->path;
    g_autofree char *folder = is_folder(path) ? g_strdup(path) : g_path_get_dirname(path);
    g_autoptr(GArray) blocks = list_blocks(folder, G_MAXUINT);
    DioScene *scene = reading->scene;

    if (!blocks)
        return dio_fail(error, DIO_ERROR_NOT_FOUND,
                        _("%s: there are no blocks of a survey beside it, such as "
                          "Data/Tile_1/Tile_1.osgb"),
                        reading->source->name);
    dio_parallel_for(blocks->len, measure_block, &(Measuring){blocks, reading->cancellable});
    if (g_cancellable_set_error_if_cancelled(reading->cancellable, error))
        return FALSE;

    dio_scene_complete(scene);
    DioContext *context = dio_scene_get_context(scene);
    g_autofree char *title = dio_file_get_title(path);
    dio_object_set_named(dio_scene_get_root(scene), "name", &DIO_VALUE_STRING(title));
    dio_context_use_osg_defaults(context);
    read_place(reading, context);

    gpointer parent = add_conversion(scene, context);
    for (guint i = 0; i < blocks->len; i++)
        add_proxy(reading, parent, &g_array_index(blocks, Block, i));
    return TRUE;
}

const DioFormat dio_survey_format = {".xml", N_("Survey"), read_survey, .up = DIO_UP_Z,
                                     .index_name = METADATA};
