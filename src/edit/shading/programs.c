#include "edit/shading/programs.h"

#include "edit/compose/references.h"
#include "edit/shading/site.h"
#include "edit/state/state-edit.h"
#include "scene/explain/leaf.h"
#include "scene/geometry/mesh.h"
#include "scene/geometry/solids.h"
#include "scene/models.h"
#include "scene/shader/job.h"
#include "scene/state/physical-material.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

/* Of a Plane that is to carry a wave. */
#define WAVE_SEGMENTS 64

static gboolean is_set_alike(const DioStateSet *set, const DioObject *attribute)
{
    const DioLink *link =
        attribute->type == &dio_uniform_type
            ? dio_state_set_find(set, dio_entry_of_name(&dio_uniform_type, attribute->name))
            : NULL;

    return link &&
           ((const DioUniform *) link->target)->type == ((const DioUniform *) attribute)->type;
}

static gboolean put_all(DioDocument *self, gpointer holder, const GPtrArray *attributes,
                        GError **error)
{
    DioStateSet *set = dio_edit_ensure_state(self, holder, error);

    for (guint i = 0; set && i < attributes->len; i++)
        if (!is_set_alike(set, attributes->pdata[i]) &&
            !dio_edit_put_attribute(self, set, attributes->pdata[i], 0, error))
            return FALSE;
    return set != NULL;
}

/* Only vertices move, so a Plane needs some; and a Mesh must not be culled by its box at rest. */
static gboolean fit_to_wave(DioDocument *self, DioObject *object, GError **error)
{
    const gboolean is_plane = object->type == &dio_plane_type;

    if ((!is_plane && object->type != &dio_mesh_type) || !dio_document_owns(self, object))
        return TRUE;

    const DioField *field = dio_object_find_field(object, is_plane ? "segments" : "reach");
    if (dio_object_is_driven(object, field) || !dio_object_is_default(object, field))
        return TRUE;
    return dio_edit_set_named(self, object, field->name,
                              is_plane ? &DIO_VALUE(INT, .integer = WAVE_SEGMENTS)
                                       : &DIO_VALUE(DOUBLE, .number = DIO_WAVE_HEIGHT),
                              error);
}

static gboolean shows_texture(const DioObject *texture, const DioObject *material)
{
    return texture ? texture->type == &dio_texture_type
                   : dio_object_is_a(material, &dio_physical_material_type) &&
                         dio_map_get_texture(
                             &((const DioPhysicalMaterial *) material)->maps[DIO_MAP_BASE_COLOR]);
}

/* Whether @state has a texture on unit 0, or else every material among @objects comes with one. */
static gboolean is_textured(const DioState *state, const GPtrArray *objects)
{
    gboolean found = FALSE;

    if (shows_texture(dio_state_get(state, &dio_texture_type),
                      dio_state_get(state, &dio_material_type)))
        return TRUE;
    for (guint i = 0; i < objects->len; i++) {
        if (!dio_object_is_a(objects->pdata[i], &dio_state_set_type))
            continue;

        const DioLink *texture =
            dio_state_set_find(objects->pdata[i], dio_entry_of(&dio_texture_type, 0));
        const DioLink *material =
            dio_state_set_find(objects->pdata[i], dio_entry_of(&dio_material_type, 0));
        if (shows_texture(texture ? texture->target : NULL, material ? material->target : NULL))
            found = TRUE;
        else if (material)
            return FALSE;
    }
    return found;
}

gboolean dio_edit_put_program(DioDocument *self, const GPtrArray *holders, const DioState *state,
                              DioTemplate template, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) below = g_ptr_array_new();

    for (guint i = 0; i < holders->len; i++)
        dio_object_collect(holders->pdata[i], below, seen);

    g_autoptr(GPtrArray) attributes = dio_template_instantiate(template, is_textured(state, below));
    DioObject *program = attributes->pdata[0];
    g_autofree char *name = program->name;
    gboolean succeeded = TRUE;

    dio_document_begin(self, _("Add Program"));
    program->name = dio_document_make_name(self, name);
    for (guint i = 0; succeeded && i < holders->len; i++)
        succeeded = put_all(self, holders->pdata[i], attributes, error);
    for (guint i = 0; succeeded && template == DIO_TEMPLATE_WAVE && i < below->len; i++)
        succeeded = fit_to_wave(self, below->pdata[i], error);
    return dio_document_end(self, succeeded);
}

/* The state inside what @path wraps. The caller frees it. */
static DioExplanation *explain_inside(DioDocument *self, DioPath *path)
{
    g_autoptr(DioPath) leaf = dio_path_extend_to_leaf(path);
    const DioLinks *geometry = dio_node_get_geometry(dio_path_get_node(leaf));

    return dio_explanation_new(dio_document_get_scene(self), leaf,
                               geometry->length == 1 ? dio_links_target(geometry, 0) : NULL);
}

/* Borrowed. */
static gpointer find_holder(DioDocument *self, DioPath *path)
{
    g_autoptr(DioExplanation) inside = explain_inside(self, path);
    const DioClaim *claim = dio_explanation_get_winner(inside, dio_entry_of(&dio_program_type, 0));

    return claim && claim->path && claim->path->depth >= path->depth &&
                   dio_document_owns(self, claim->offer.holder)
               ? (gpointer) claim->offer.holder
               : dio_path_get_node(path);
}

gboolean dio_edit_add_program(DioDocument *self, const GPtrArray *paths, DioTemplate template,
                              GError **error)
{
    g_autoptr(DioExplanation) inside = explain_inside(self, dio_paths_get_primary(paths));
    g_autoptr(GPtrArray) holders = g_ptr_array_sized_new(paths->len);

    for (guint i = 0; i < paths->len; i++)
        g_ptr_array_add(holders, find_holder(self, paths->pdata[i]));
    return dio_edit_put_program(self, holders, &inside->state, template, error);
}

DioObject *dio_edit_add_shader(DioDocument *self, gpointer program, DioShaderStage stage,
                               GError **error)
{
    const DioLinks *shaders = &((const DioUserProgram *) program)->shaders;
    g_autoptr(DioObject) shader = dio_object_new(&dio_shader_type);
    const char *source = dio_stage_get_template(stage);

    /* A stage has one main(); its further shaders hold functions. */
    for (guint i = 0; i < shaders->length; i++)
        if (((const DioShader *) dio_links_target(shaders, i))->stage == (gint32) stage)
            source = "#version 120\n\n";
    ((DioShader *) shader)->stage = stage;
    dio_object_set_named(shader, "source", &DIO_VALUE_STRING(source));

    dio_document_begin(self, _("Add Shader"));
    dio_edit_adopt(self, shader);
    const DioLink *link = dio_edit_link(self, program, dio_object_find_field(program, "shaders"),
                                        DIO_APPEND, shader, error);
    return dio_document_end(self, link != NULL) ? link->target : NULL;
}

gboolean dio_edit_remove_shader(DioDocument *self, gpointer program, gconstpointer shader,
                                GError **error)
{
    const DioLinks *shaders = &((const DioUserProgram *) program)->shaders;
    g_autoptr(GPtrArray) links = g_ptr_array_new();

    for (guint i = 0; i < shaders->length; i++)
        if (dio_links_target(shaders, i) == shader)
            g_ptr_array_add(links, dio_links_at(shaders, i));
    dio_document_begin(self, _("Remove Shader"));
    return dio_document_end(self,
                            dio_edit_unlink(self, (DioLink **) links->pdata, links->len, error));
}

/* Most of the work is in the shader that has the uniforms, and otherwise in the fragment shader. */
static guint weigh(gpointer shader)
{
    g_autoptr(GError) error = NULL;
    const char *text = dio_shader_get_text(shader, &error);

    return (text && strstr(text, "uniform ") ? 2 : 0) +
           (((const DioShader *) shader)->stage == DIO_STAGE_FRAGMENT);
}

DioObject *dio_shaders_find_main(const GPtrArray *shaders)
{
    DioObject *chosen = shaders->pdata[0];

    for (guint i = 1; i < shaders->len; i++)
        if (weigh(shaders->pdata[i]) > weigh(chosen))
            chosen = shaders->pdata[i];
    return chosen;
}

static gboolean has_file(const DioShader *self)
{
    return self->file && *self->file;
}

gboolean dio_shader_hides_file(gconstpointer shader)
{
    const DioShader *self = shader;
    return has_file(self) && self->source && *self->source;
}

static gboolean set_both(DioDocument *self, gpointer shader, const char *source, const char *file,
                         GError **error)
{
    return dio_edit_set_named(self, shader, "source", &DIO_VALUE_STRING(source), error) &&
           dio_edit_set_named(self, shader, "file", &DIO_VALUE_FILE(file), error);
}

gboolean dio_edit_set_source(DioDocument *self, gpointer shader, const char *text, GError **error)
{
    /* An empty source would bring the file's text back. */
    const char *source = !*text && has_file(shader) ? "\n" : text;

    return dio_edit_set_named(self, shader, "source", &DIO_VALUE_STRING(source), error);
}

/* The caller frees it. */
static char *copy_text(gpointer shader, GError **error)
{
    GError *failure = NULL;

    dio_object_load_files(shader);

    const char *text = dio_shader_get_text(shader, &failure);
    if (!failure)
        return g_strdup(text);
    g_propagate_error(error, failure);
    return NULL;
}

static gboolean write_file(DioDocument *self, const char *path, const char *text, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);

    if (dio_document_is_in_file(self, path))
        return dio_fail(error, DIO_ERROR_REFUSED, _("That is the project’s own file"));
    if (!g_file_replace_contents(file, text, strlen(text), NULL, FALSE, G_FILE_CREATE_NONE, NULL,
                                 NULL, error))
        return FALSE;
    dio_resources_forget(dio_document_get_scene(self)->resources, path);
    return TRUE;
}

gboolean dio_edit_extract_shader(DioDocument *self, gpointer shader, const char *path,
                                 GError **error)
{
    g_autofree char *text = copy_text(shader, error);
    g_autofree char *held = g_strdup(path);

    if (!text || !dio_edit_check_owned(self, shader, error) || !write_file(self, held, text, error))
        return FALSE;
    dio_object_refile(shader);
    dio_document_begin(self, _("Move Shader to File"));
    return dio_document_end(self, set_both(self, shader, NULL, held, error));
}

gboolean dio_edit_embed_shader(DioDocument *self, gpointer shader, GError **error)
{
    g_autofree char *text = copy_text(shader, error);

    if (!text)
        return FALSE;
    dio_document_begin(self, _("Embed Shader"));
    return dio_document_end(self, set_both(self, shader, text, NULL, error));
}

gboolean dio_edit_revert_shader(DioDocument *self, gpointer shader, GError **error)
{
    dio_document_begin(self, _("Revert Shader"));
    return dio_document_end(
        self, dio_edit_set_named(self, shader, "source", &DIO_VALUE_STRING(NULL), error));
}

guint dio_problems_find_line(const DioProblems *self, guint index)
{
    const DioProblem *problem = dio_problems_get(self, index);
    guint n_before = 0;

    if (problem->line > 0 || !dio_object_is_a(problem->object, &dio_shader_type))
        return problem->line;

    /* A shader's problems are its errors, in their order. */
    for (guint i = 0; i < index; i++)
        n_before += dio_problems_get(self, i)->object == problem->object;
    for (const DioLink *link = problem->object->users; link; link = link->next_user) {
        g_autoptr(DioTranslation) translation = link->owner->type == &dio_program_type
                                                    ? dio_program_translate(link->owner, NULL)
                                                    : NULL;

        for (guint i = 0; translation && i < translation->n_errors; i++)
            if (dio_program_find_culprit(link->owner, &translation->errors[i]) == problem->object &&
                n_before-- == 0)
                return translation->errors[i].line;
    }
    return 0;
}
