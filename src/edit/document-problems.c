/* Keeps a document's list of problems current, in proportion to what changes. */
#include "core/addresses.h"
#include "edit/document-private.h"
#include "edit/edit.h"
#include "edit/left-out.h"
#include "edit/shading/programs.h"
#include "edit/shading/site.h"
#include "formats/left-out.h"
#include "scene/paging/pager.h"
#include "scene/shader/job.h"

#include <glib/gi18n-lib.h>

static void add_problem(DioDocument *self, const DioProblem *problem)
{
    dio_problems_add_copy(self->problems, problem, NULL);
    if (problem->object)
        g_hash_table_add(self->troubled, problem->object);
}

/* While a model is open, what was left out of it shows as the problems that reading it found, with
 * their places and objects. */
static void list_found(DioDocument *self)
{
    g_autoptr(GHashTable) listed = dio_scene_collect_left_out(self->scene);
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < dio_problems_count(self->found); i++) {
        const DioProblem *problem = dio_problems_get(self->found, i);
        if (problem->object && problem->object->flags & DIO_OBJECT_PARKED)
            continue;

        char *line = self->model ? dio_left_out_describe(problem, self->model) : NULL;
        const gboolean is_dismissed = line && g_hash_table_contains(self->left_out, line) &&
                                      !g_hash_table_contains(listed, line);
        if (!is_dismissed)
            add_problem(self, problem);
        if (line)
            g_hash_table_add(shown, line);
    }
    dio_scene_list_left_out(self->scene, shown, self->problems);
}

static guint count_paging_problems(const DioDocument *self)
{
    const DioProblems *problems = dio_scene_get_paging_problems(self->scene);
    return problems ? dio_problems_count(problems) : 0;
}

static void list_problems(DioDocument *self)
{
    g_clear_pointer(&self->problems, dio_problems_free);
    self->problems = dio_problems_new();
    g_hash_table_remove_all(self->troubled);
    list_found(self);
    g_autoptr(GPtrArray) objects = dio_set_list_by_address(self->checked);
    g_ptr_array_sort(objects, dio_object_compare_ids);
    for (guint k = 0; k < objects->len; k++) {
        const DioProblems *problems = g_hash_table_lookup(self->checked, objects->pdata[k]);
        for (guint i = 0; i < dio_problems_count(problems); i++)
            add_problem(self, dio_problems_get(problems, i));
    }
    self->n_paging_problems = count_paging_problems(self);
    for (guint i = 0; i < self->n_paging_problems; i++)
        add_problem(self, dio_problems_get(dio_scene_get_paging_problems(self->scene), i));
}

gboolean dio_document_problems_follow_paging(DioDocument *self)
{
    if (self->n_paging_problems == count_paging_problems(self))
        return FALSE;
    list_problems(self);
    return TRUE;
}

static gboolean check_again(DioDocument *self, DioObject *object)
{
    const gboolean had_any = g_hash_table_remove(self->checked, object);
    g_autoptr(DioProblems) problems = dio_problems_new();
    if (dio_document_owns(self, object))
        dio_scene_check_object(object, problems);
    if (dio_problems_count(problems) == 0)
        return had_any;
    g_hash_table_insert(self->checked, object, g_steal_pointer(&problems));
    return TRUE;
}

static gboolean imports_defines(const DioUserProgram *program)
{
    for (guint i = 0; i < program->shaders.length; i++) {
        const DioShader *shader = dio_links_target(&program->shaders, i);
        if (shader->object.type == &dio_shader_type &&
            dio_shader_text_imports(dio_shader_get_text(shader, NULL)))
            return TRUE;
    }
    return FALSE;
}

/* A program's problems name its shaders, but are kept under the program, whose check finds them. */
static gboolean check_programs(DioDocument *self, gboolean only_importing)
{
    g_autoptr(GPtrArray) programs = dio_scene_list_programs(self->scene);
    gboolean differs = FALSE;

    for (guint i = 0; i < programs->len; i++) {
        const DioUserProgram *program = programs->pdata[i];

        if (only_importing && !imports_defines(program))
            continue;
        for (guint k = 0; k < program->shaders.length; k++)
            differs = check_again(self, dio_links_target(&program->shaders, k)) || differs;
        differs = check_again(self, programs->pdata[i]) || differs;
    }
    return differs;
}

void dio_document_check_programs(DioDocument *self)
{
    if (!check_programs(self, FALSE))
        return;
    list_problems(self);
    g_signal_emit_by_name(self, "problems-changed");
}

void dio_document_problems_recheck(DioDocument *self)
{
    g_autoptr(DioProblems) all = dio_problems_new();
    dio_scene_check(self->scene, all);
    g_hash_table_remove_all(self->checked);
    for (guint i = 0; i < dio_problems_count(all); i++) {
        const DioProblem *problem = dio_problems_get(all, i);
        DioObject *object = problem->object ? problem->object : &self->scene->object;
        if (!g_hash_table_contains(self->checked, object))
            g_hash_table_insert(self->checked, object, dio_problems_new());
        dio_problems_add_copy(g_hash_table_lookup(self->checked, object), problem, NULL);
    }
    check_programs(self, FALSE);
    list_problems(self);
}

void dio_document_problems_init(DioDocument *self, DioProblems *found)
{
    const char *file = self->scene->file;

    self->found = found;
    self->left_out = dio_scene_collect_left_out(self->scene);
    if (file && g_hash_table_size(self->left_out) > 0 && !dio_path_is_project(file))
        self->model = g_strdup(file);
    self->checked = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) dio_problems_free);
    self->troubled = g_hash_table_new(NULL, NULL);
    dio_document_problems_recheck(self);
}

void dio_document_problems_clear(DioDocument *self)
{
    dio_problems_free(self->found);
    dio_problems_free(self->problems);
    g_hash_table_unref(self->checked);
    g_hash_table_unref(self->troubled);
    g_hash_table_unref(self->left_out);
    g_free(self->model);
}

static gboolean check_users(DioDocument *self, const DioObject *shader, GHashTable *done)
{
    gboolean differs = FALSE;

    for (const DioLink *link = shader->users; link; link = link->next_user)
        if (g_hash_table_add(done, link->owner))
            differs = check_again(self, link->owner) || differs;
    return differs;
}

gboolean dio_document_problems_update(DioDocument *self, const DioChangeSet *changes)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    gboolean differs = FALSE, defines_may_differ = changes->kinds & 1 << DIO_CHANGE_SPLICE;
    for (guint i = 0; i < changes->length; i++) {
        const DioChange *change = &changes->changes[i];
        const gboolean comes_or_goes =
            change->kind == DIO_CHANGE_CREATE || change->kind == DIO_CHANGE_REMOVE;
        if ((comes_or_goes && dio_problems_count(self->found) > 0) ||
            change->object == &self->scene->object)
            differs = TRUE;
        if ((change->object->type->check || (comes_or_goes && change->object->extra)) &&
            g_hash_table_add(done, change->object))
            differs = check_again(self, change->object) || differs;
        if (change->object->type == &dio_shader_type)
            differs = check_users(self, change->object, done) || differs;
        defines_may_differ |= change->object->type == &dio_define_type ||
                              change->object->type == &dio_attribute_use_type;
    }
    if (defines_may_differ)
        differs = check_programs(self, TRUE) || differs;
    if (differs)
        list_problems(self);
    return differs;
}

const DioProblems *dio_document_get_problems(DioDocument *self)
{
    return self->problems;
}

gboolean dio_document_has_problem(DioDocument *self, gconstpointer object)
{
    return g_hash_table_contains(self->troubled, object);
}

gboolean dio_document_has_left_out(DioDocument *self)
{
    return !dio_object_is_default(self->scene, dio_left_out_field());
}

void dio_edit_inherit_left_out(DioDocument *self, const DioScene *embedded)
{
    g_auto(DioValue) lines = {0};

    dio_left_out_join(self->scene, embedded, NULL, &lines);
    dio_edit_set(self, self->scene, dio_left_out_field(), &lines, NULL);
}

gboolean dio_edit_dismiss_left_out(DioDocument *self, GError **error)
{
    dio_document_begin(self, _("Dismiss"));
    return dio_document_end(self, dio_edit_set(self, self->scene, dio_left_out_field(),
                                               &DIO_VALUE_ARRAY(STRING, NULL), error));
}
