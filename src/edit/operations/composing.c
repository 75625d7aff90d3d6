/* The operations on levels of detail, proxies and the files that a project refers to. */
#include "edit/compose/lod.h"
#include "edit/compose/proxies.h"
#include "edit/compose/references.h"
#include "edit/compose/scenes.h"
#include "edit/exporting.h"
#include "edit/operations/operation.h"

#include <glib/gi18n-lib.h>

static gboolean make_lod(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                         GError **error)
{
    return dio_edit_make_lod(targets->document, targets->paths, error);
}

const DioOperation dio_make_lod_operation = {
    .name = "make-lod",
    .label = N_("Make LOD"),
    .description =
        N_("Makes a LOD of the nodes, or of a group’s children named _lod0, _lod1 and so on"),
    .run = make_lod,
    .items =
        DIO_MENU_ITEMS({DIO_MENU_LEVELS, .icon = "dio-lod-symbolic",
                        .hint = N_("Of the selection, or of nodes named _lod0, _lod1 and so on")}),
};

typedef struct {
    DioObject object;
    DioLevelPlan plan;
} Simplifying;

static DioChore *generate_levels(const DioTargets *targets, gconstpointer arguments, GError **error)
{
    return dio_generating_new(targets->document, targets->paths,
                              ((const Simplifying *) arguments)->plan, error);
}

const DioOperation dio_generate_levels_operation = {
    .name = "generate-levels",
    .label = N_("Generate LOD Levels"),
    .description = N_("Puts each node in a LOD with simplified copies of itself"),
    .parameters = DIO_PARAMETERS(
        Simplifying,
        {DIO_FIELD("count", INT, Simplifying, plan.count), .label = N_("Levels to Add"),
         .tooltip = N_("One that is hardly simpler than the one before is left out"),
         .initial = {2}, .hard = {1, DIO_MAX_GENERATED_LEVELS}},
        {DIO_FIELD("first-ratio", DOUBLE, Simplifying, plan.first),
         .label = N_("Ratio of the First"),
         .tooltip = N_("The share of the triangles that the first new level keeps"),
         .initial = {0.3}, .hard = {0.001, 0.95}},
        {DIO_FIELD("last-ratio", DOUBLE, Simplifying, plan.last), .label = N_("Ratio of the Last"),
         .tooltip = N_("The share that the last one keeps; those between fall by equal factors"),
         .initial = {0.08}, .hard = {0.0001, 0.95}}),
    .verb = N_("_Generate"),
    .least = 1,
    .prepare = generate_levels,
    .doing = N_("Simplifying…"),
    .items = DIO_MENU_ITEMS({DIO_MENU_LEVELS, .label = N_("Generate LOD Levels…"),
                             .icon = "dio-lod-symbolic",
                             .hint = N_("Simplified copies for the distance")}),
};

static gboolean embed(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                      GError **error)
{
    guint count;

    if (!dio_edit_embed(targets->document, targets->paths, &count, error))
        return FALSE;
    outcome->message = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Embedded %u proxy", "Embedded %u proxies", count), count);
    return TRUE;
}

const DioOperation dio_embed_operation = {
    .name = "embed",
    .label = N_("Embed"),
    .description = N_("Replaces each proxy at or below the nodes by a copy of what it shows"),
    .least = 1,
    .run = embed,
    .items = DIO_MENU_ITEMS({DIO_MENU_PROXIES, .label = N_("Embed Proxies")}),
};

typedef struct {
    DioObject object;
    char *file;
    gboolean replace;
} Extracting;

static gboolean extract(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                        GError **error)
{
    const Extracting *self = arguments;
    const char *file = self->file ? self->file : "";
    g_autofree char *name = g_filename_display_basename(file);

    if (!self->replace && g_file_test(file, G_FILE_TEST_EXISTS))
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” exists, and replace=true is not given"),
                        name);
    /* Nothing would be left of a model but the part. */
    if (!dio_document_get_path(targets->document) &&
        dio_document_has_source(targets->document, file))
        return dio_fail(error, DIO_ERROR_CYCLE,
                        _("That is the project’s own file, which would then include itself"));

    outcome->losses = dio_problems_new();
    outcome->message = g_strdup_printf(_("Extracted to “%s”"), name);
    return dio_edit_extract_to_file(targets->document, targets->paths, file, outcome->losses,
                                    error);
}

const DioOperation dio_extract_operation = {
    .name = "extract",
    .label = N_("Extract to File"),
    .description = N_("Writes the nodes to a file, and puts a proxy of that in their place"),
    .parameters =
        DIO_PARAMETERS(Extracting,
                       {DIO_FIELD("file", FILE, Extracting, file), .label = N_("File"),
                        .tooltip = N_("The file to write, in the format that its extension names"),
                        .flags = DIO_FIELD_REQUIRED},
                       {DIO_FIELD("replace", BOOL, Extracting, replace), .label = N_("Replace"),
                        .tooltip = N_("Whether it may replace a file that exists")}),
    .least = 1,
    .run = extract,
    .items = DIO_MENU_ITEMS({DIO_MENU_PROXIES, .label = N_("Extract to File…")}),
};

static gboolean add_other_scenes(const DioTargets *targets, gconstpointer arguments,
                                 DioOutcome *outcome, GError **error)
{
    return dio_edit_add_other_scenes(targets->document, error);
}

const DioOperation dio_add_other_scenes_operation = {
    .name = "add-other-scenes",
    .label = N_("Add Other Scenes"),
    .description = N_("Adds the nodes that nothing uses to the root, whatever the targets"),
    .takes = &dio_object_type,
    .run = add_other_scenes,
    .items = DIO_MENU_ITEMS(
        {DIO_MENU_PROXIES, .hint = N_("Those that a glTF file has besides its default one")}),
};

typedef struct {
    DioObject object;
    char *folder;
} Relinking;

static DioChore *relink_files(const DioTargets *targets, gconstpointer arguments, GError **error)
{
    const char *folder = ((const Relinking *) arguments)->folder;
    return dio_finding_new(targets->document, folder ? folder : "", error);
}

const DioOperation dio_relink_files_operation = {
    .name = "relink-files",
    .label = N_("Find Missing Files"),
    .description =
        N_("Looks for every missing file by name in and below a folder, whatever the targets"),
    .parameters = DIO_PARAMETERS(Relinking, {DIO_FIELD("folder", FILE, Relinking, folder),
                                             .label = N_("Folder"), .tooltip = N_("Where to look"),
                                             .flags = DIO_FIELD_REQUIRED}),
    .takes = &dio_object_type,
    .prepare = relink_files,
    .doing = N_("Looking for the missing files…"),
    .items = DIO_MENU_ITEMS({DIO_MENU_FILES, .label = N_("Find Missing Files…")}),
};

static DioChore *collect_files(const DioTargets *targets, gconstpointer arguments, GError **error)
{
    return dio_collecting_new(targets->document, error);
}

const DioOperation dio_collect_files_operation = {
    .name = "collect-files",
    .label = N_("Collect Files Beside Project"),
    .description =
        N_("Copies every file from outside the project’s folder beside it, whatever the targets"),
    .takes = &dio_object_type,
    .prepare = collect_files,
    .doing = N_("Copying files…"),
    .items = DIO_MENU_ITEMS({DIO_MENU_FILES}),
};
