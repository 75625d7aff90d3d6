#include "edit/shading/site.h"

#include "scene/explain/leaf.h"

/* The search follows each change of selection, and a scene may have a billion paths. */
#define MAX_VISITS 2000
#define MAX_USES 16

typedef struct {
    const DioScene *scene;
    gconstpointer wanted; /* NULL for any program */
    guint n_visits;
} Search;

GPtrArray *dio_scene_list_programs(const DioScene *scene)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *programs = g_ptr_array_new();
    GHashTableIter iter;
    const DioObject *object;

    g_hash_table_iter_init(&iter, dio_scene_get_graph(scene)->rolls[DIO_ROLL_FILED]);
    while (g_hash_table_iter_next(&iter, (gpointer *) &object, NULL))
        for (const DioLink *link = object->type == &dio_shader_type ? object->users : NULL; link;
             link = link->next_user)
            if (link->owner->type == &dio_program_type && g_hash_table_add(seen, link->owner))
                g_ptr_array_add(programs, link->owner);
    g_ptr_array_sort(programs, dio_object_compare_ids);
    return programs;
}

GPtrArray *dio_scene_list_all_programs(const DioScene *scene)
{
    GPtrArray *programs = g_ptr_array_new();

    for (guint i = 0; i < dio_scene_count_graphs(scene); i++)
        g_ptr_array_extend_and_steal(
            programs,
            dio_scene_list_programs((DioScene *) dio_scene_get_nth_graph(scene, i)->head));
    return programs;
}

DioObject *dio_site_get_program(const DioExplanation *site)
{
    return (DioObject *) dio_state_get(&site->state, &dio_program_type);
}

/* @holder is a node or a geometry. */
static gboolean suits(const Search *self, const DioState *outer, gconstpointer holder)
{
    g_auto(DioState) state = {0};

    dio_state_init_copy(&state, outer);
    dio_state_enter(&state, holder, NULL);

    const DioUserProgram *program = dio_state_get(&state, &dio_program_type);
    return program && (self->wanted ? program == self->wanted : program->shaders.length > 0);
}

/* @state is that inside the node of @path. */
static DioExplanation *search(Search *self, DioPath *path, const DioState *state)
{
    DioNode *node = dio_path_get_node(path);
    const DioLinks *geometry = dio_node_get_geometry(node), *children = dio_node_get_children(node);
    DioExplanation *site = NULL;

    for (guint i = 0; i < geometry->length && self->n_visits++ < MAX_VISITS; i++)
        if (suits(self, state, dio_links_target(geometry, i)))
            return dio_explanation_new(self->scene, path, dio_links_target(geometry, i));
    for (guint i = 0; !site && i < children->length && self->n_visits++ < MAX_VISITS; i++) {
        g_autoptr(DioPath) child = dio_path_new_child(path, dio_links_at(children, i));
        g_auto(DioState) inner = {0};

        dio_state_init_copy(&inner, state);
        dio_state_enter(&inner, dio_path_get_node(child), NULL);
        site = search(self, child, &inner);
    }
    return site;
}

/* With no @wanted, it is the program in effect on @path if there is one. */
static DioExplanation *find(const DioScene *scene, DioPath *path, gconstpointer wanted)
{
    g_autoptr(DioPath) leaf = dio_path_extend_to_leaf(path);
    g_autoptr(DioExplanation) here = dio_explanation_new(scene, leaf, NULL);
    const DioObject *own = dio_site_get_program(here);
    const gboolean is_shape = dio_node_get_geometry(dio_path_get_node(leaf))->length > 0;
    DioExplanation *site =
        search(&(Search){scene, wanted || is_shape ? wanted : own}, leaf, &here->state);

    return site ? site : own && (!wanted || own == wanted) ? g_steal_pointer(&here) : NULL;
}

DioExplanation *dio_path_find_site(const DioScene *scene, DioPath *path)
{
    return find(scene, path, NULL);
}

DioExplanation *dio_program_find_site(const DioScene *scene, gconstpointer program, DioPath *near)
{
    DioExplanation *site = near ? find(scene, near, program) : NULL;

    if (site)
        return site;

    g_autoptr(GPtrArray) uses = dio_path_find_all(scene, program, MAX_USES);
    if (uses->len == 0)
        g_ptr_array_add(uses, dio_path_new_root(scene));
    for (guint i = 0; !site && i < uses->len; i++)
        site = find(scene, uses->pdata[i], program);
    return site ? site : dio_explanation_new(scene, uses->pdata[0], NULL);
}
