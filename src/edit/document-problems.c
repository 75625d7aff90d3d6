/* Keeps a document's list of problems current, in proportion to what changes. */
#include "core/addresses.h"
#include "edit/document-private.h"

static void add_problem(DioDocument *self, const DioProblem *problem)
{
    dio_problems_add_copy(self->problems, problem, NULL);
    if (problem->object)
        g_hash_table_add(self->troubled, problem->object);
}

static void list_problems(DioDocument *self)
{
    g_clear_pointer(&self->problems, dio_problems_free);
    self->problems = dio_problems_new();
    g_hash_table_remove_all(self->troubled);
    for (guint i = 0; i < dio_problems_count(self->found); i++) {
        const DioProblem *problem = dio_problems_get(self->found, i);
        if (!problem->object || !(problem->object->flags & DIO_OBJECT_PARKED))
            add_problem(self, problem);
    }
    g_autoptr(GPtrArray) objects = dio_set_list_by_address(self->checked);
    g_ptr_array_sort(objects, dio_object_compare_ids);
    for (guint k = 0; k < objects->len; k++) {
        const DioProblems *problems = g_hash_table_lookup(self->checked, objects->pdata[k]);
        for (guint i = 0; i < dio_problems_count(problems); i++)
            add_problem(self, dio_problems_get(problems, i));
    }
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
    list_problems(self);
}

void dio_document_problems_init(DioDocument *self, DioProblems *found)
{
    self->found = found;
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

gboolean dio_document_problems_update(DioDocument *self, const DioChangeSet *changes)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    gboolean differs = FALSE;
    for (guint i = 0; i < changes->length; i++) {
        const DioChange *change = &changes->changes[i];
        const gboolean comes_or_goes =
            change->kind == DIO_CHANGE_CREATE || change->kind == DIO_CHANGE_REMOVE;
        if (comes_or_goes && dio_problems_count(self->found) > 0)
            differs = TRUE;
        if ((change->object->type->check || (comes_or_goes && change->object->extra)) &&
            g_hash_table_add(done, change->object))
            differs = check_again(self, change->object) || differs;
    }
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
