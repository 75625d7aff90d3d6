/* The operations on programs, their shaders, and what they read. */
#include "edit/operations/operation.h"
#include "edit/shading/programs.h"
#include "edit/shading/uniforms.h"
#include "edit/state/named-slots.h"

#include <glib/gi18n-lib.h>

#define MAX_LENGTH 4096

typedef struct {
    DioObject object;
    gint32 template;
} Programming;

static gboolean add_program(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                            GError **error)
{
    return dio_edit_add_program(targets->document, targets->paths,
                                ((const Programming *) arguments)->template, error);
}

#define TEMPLATE(name, label, text)                                                                \
    {                                                                                              \
        DIO_MENU_ADD_PROGRAMS, "add-program-" name, label,                                         \
            .arguments = "template=" name, .icon = "dio-program-symbolic", .hint = (text)          \
    }

const DioOperation dio_add_program_operation = {
    .name = "add-program",
    .label = N_("Add Program"),
    .description = N_("Gives the nodes a program from a template, with the uniforms that it reads"),
    .parameters = DIO_PARAMETERS(
        Programming, {DIO_FIELD("template", ENUM, Programming, template), .label = N_("Template"),
                      .tooltip = N_("What it starts as"), .choices = dio_template_choices}),
    .least = 1,
    .run = add_program,
    .items = DIO_MENU_ITEMS(
        TEMPLATE("lit", N_("Program: Lit and Textured"),
                 N_("Shaders for a material, a texture and a highlight")),
        TEMPLATE("plain", N_("Program: Plain Colour"), N_("The least that shaders can be")),
        TEMPLATE("wave", N_("Program: Wave"), N_("Shaders that move vertices with the time")),
        TEMPLATE("rim", N_("Program: Rim Light"), N_("Shaders that make the edges glow")),
        TEMPLATE("toon", N_("Program: Toon"), N_("Shaders for flat bands and inked edges"))),
};

typedef struct {
    DioObject object;
    char *name, *value;
    gint32 type, length;
} Declaring;

static void suggest_name(const DioTargets *targets, gpointer arguments, const DioType *type)
{
    const DioEntry slot =
        dio_holder_find_free_slot(dio_path_get_node(dio_paths_get_primary(targets->paths)), type);

    dio_object_set_named(arguments, "name", &DIO_VALUE_STRING(dio_entry_get_name(slot)));
}

static void suggest_uniform(const DioTargets *targets, gpointer arguments)
{
    suggest_name(targets, arguments, &dio_uniform_type);
}

static gboolean add_uniform(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                            GError **error)
{
    const Declaring *self = arguments;
    g_autoptr(DioObject) uniform = dio_uniform_new(self->name, self->type, self->length, NULL);
    g_autoptr(GPtrArray) nodes = dio_paths_get_nodes(targets->paths);

    return dio_edit_add_variable(targets->document, nodes, uniform, error);
}

const DioOperation dio_add_uniform_operation = {
    .name = "add-uniform",
    .label = N_("Add Uniform"),
    .description = N_("Gives the nodes a uniform, in place of one of its name"),
    .parameters = DIO_PARAMETERS(
        Declaring,
        {DIO_FIELD("name", STRING, Declaring, name), .label = N_("Name"),
         .tooltip = N_("As the shader spells it"), .flags = DIO_FIELD_REQUIRED},
        {DIO_FIELD("type", ENUM, Declaring, type), .label = N_("Type"),
         .tooltip = N_("As the shader declares it"), .choices = dio_uniform_type_choices},
        {DIO_FIELD("length", INT, Declaring, length), .label = N_("Array Length"),
         .tooltip = N_("How many elements it has; 0 is no array"), .hard = {0, MAX_LENGTH}}),
    .title = N_("Add Uniform"),
    .verb = N_("_Add"),
    .least = 1,
    .suggest = suggest_uniform,
    .run = add_uniform,
    .items = DIO_MENU_ITEMS({DIO_MENU_ADD_VARIABLES, .label = N_("Uniform…"),
                             .icon = "dio-uniform-symbolic",
                             .hint = N_("A value that programs read by its name")}),
};

static void suggest_define(const DioTargets *targets, gpointer arguments)
{
    suggest_name(targets, arguments, &dio_define_type);
}

static gboolean add_define(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                           GError **error)
{
    const Declaring *self = arguments;
    g_autoptr(DioObject) define = dio_object_new(&dio_define_type);
    g_autoptr(GPtrArray) nodes = dio_paths_get_nodes(targets->paths);

    define->name = g_strdup(self->name);
    dio_object_set_named(define, "value", &DIO_VALUE_STRING(self->value));
    return dio_edit_add_variable(targets->document, nodes, define, error);
}

const DioOperation dio_add_define_operation = {
    .name = "add-define",
    .label = N_("Add Define"),
    .description = N_("Gives the nodes a define, in place of one of its name"),
    .parameters =
        DIO_PARAMETERS(Declaring,
                       {DIO_FIELD("name", STRING, Declaring, name), .label = N_("Name"),
                        .tooltip = N_("As the shader spells it"), .flags = DIO_FIELD_REQUIRED},
                       {DIO_FIELD("value", STRING, Declaring, value), .label = N_("Value"),
                        .tooltip = N_("What the name stands for; it may be empty")}),
    .title = N_("Add Define"),
    .verb = N_("_Add"),
    .least = 1,
    .suggest = suggest_define,
    .run = add_define,
    .items = DIO_MENU_ITEMS({DIO_MENU_ADD_VARIABLES, .label = N_("Define…"),
                             .icon = "dio-uniform-symbolic",
                             .hint = N_("A macro for the programs that import it by its name")}),
};

static gboolean add_needed_uniforms(const DioTargets *targets, gconstpointer arguments,
                                    DioOutcome *outcome, GError **error)
{
    DioPath *path = dio_paths_get_primary(targets->paths);
    g_autoptr(DioExplanation) site =
        dio_path_find_site(dio_document_get_scene(targets->document), path);

    return site ? dio_edit_add_needed_uniforms(targets->document, site, NULL, error)
                : dio_fail(error, DIO_ERROR_REFUSED, _("No program is in effect on “%s”"),
                           dio_object_get_label(dio_path_get_node(path)));
}

const DioOperation dio_add_needed_uniforms_operation = {
    .name = "add-needed-uniforms",
    .label = N_("Add Needed Uniforms"),
    .description = N_("Sets the uniforms that the last node’s program reads and nothing sets"),
    .least = 1,
    .run = add_needed_uniforms,
    .items = DIO_MENU_ITEMS({DIO_MENU_ADD_VARIABLES, .label = N_("Needed Uniforms"),
                             .icon = "dio-uniform-symbolic",
                             .hint = N_("Those that the program reads and nothing sets")}),
};

/* In the order of DioShaderStage. */
static const DioChoice drawn_stages[] = {
    {"vertex", N_("Vertex")},
    {"fragment", N_("Fragment")},
    {"geometry", N_("Geometry")},
    {NULL},
};

typedef struct {
    DioObject object;
    gint32 stage;
} Staging;

static gboolean add_shader(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                           GError **error)
{
    for (guint i = 0; i < targets->others->len; i++)
        if (!dio_edit_add_shader(targets->document, targets->others->pdata[i],
                                 ((const Staging *) arguments)->stage, error))
            return FALSE;
    return TRUE;
}

const DioOperation dio_add_shader_operation = {
    .name = "add-shader",
    .label = N_("Add Shader"),
    .description = N_("Gives each program a new shader"),
    .parameters =
        DIO_PARAMETERS(Staging, {DIO_FIELD("stage", ENUM, Staging, stage), .label = N_("Stage"),
                                 .tooltip = N_("The step of drawing that it takes over"),
                                 .choices = drawn_stages}),
    .takes = &dio_program_type,
    .least = 1,
    .run = add_shader,
};

typedef struct {
    DioObject object;
    char *file;
    gboolean replace;
} Filing;

static gboolean is_one(const DioTargets *targets, GError **error)
{
    return targets->others->len == 1 ||
           dio_fail(error, DIO_ERROR_REFUSED, _("A file holds only one shader"));
}

static gboolean extract_shader(const DioTargets *targets, gconstpointer arguments,
                               DioOutcome *outcome, GError **error)
{
    const Filing *self = arguments;
    const char *file = self->file ? self->file : "";
    g_autofree char *name = g_filename_display_basename(file);

    if (!self->replace && g_file_test(file, G_FILE_TEST_EXISTS))
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” exists, and replace=true is not given"),
                        name);
    return dio_edit_extract_shader(targets->document, targets->others->pdata[0], file, error);
}

const DioOperation dio_extract_shader_operation = {
    .name = "extract-shader",
    .label = N_("Move Shader to File"),
    .description = N_("Writes a shader’s source to a file, which it reads from then on"),
    .parameters =
        DIO_PARAMETERS(Filing,
                       {DIO_FIELD("file", FILE, Filing, file), .label = N_("File"),
                        .tooltip = N_("The file to write"), .flags = DIO_FIELD_REQUIRED},
                       {DIO_FIELD("replace", BOOL, Filing, replace), .label = N_("Replace"),
                        .tooltip = N_("Whether it may replace a file that exists")}),
    .takes = &dio_shader_type,
    .applies = is_one,
    .least = 1,
    .run = extract_shader,
};

static gboolean embed_shader(const DioTargets *targets, gconstpointer arguments,
                             DioOutcome *outcome, GError **error)
{
    for (guint i = 0; i < targets->others->len; i++)
        if (!dio_edit_embed_shader(targets->document, targets->others->pdata[i], error))
            return FALSE;
    return TRUE;
}

const DioOperation dio_embed_shader_operation = {
    .name = "embed-shader",
    .label = N_("Embed Shader"),
    .description = N_("Makes the text of each shader’s file its own source"),
    .takes = &dio_shader_type,
    .least = 1,
    .run = embed_shader,
};
