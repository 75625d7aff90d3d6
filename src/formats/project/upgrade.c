#include "formats/osg/classes/planes.h"
#include "formats/osg/migrate/migrate.h"
#include "formats/osg/migrate/revive.h"
#include "formats/project/private.h"
#include "scene/context.h"
#include "scene/state/state-set.h"
#include "scene/state/textures.h"

/* Ends the nesting of each bin that lies within another. @seen has 1 for an object that has been
 * met outside any bin, and 2 for one that has been met within one. */
static void unnest_bins(DioObject *holder, gboolean is_within, GHashTable *seen)
{
    DioStateSet *set = dio_object_get_state_set(holder);

    if (holder->n_users > 1 && GPOINTER_TO_INT(g_hash_table_lookup(seen, holder)) > is_within)
        return;
    if (holder->n_users > 1)
        g_hash_table_insert(seen, holder, GINT_TO_POINTER(1 + is_within));
    if (set && set->bin != DIO_BIN_INHERIT) {
        set->bin_nested &= !is_within;
        is_within = TRUE;
    }
    for (DioLinkIter i = {holder}; dio_link_iter_next(&i);)
        if (dio_link_is_owning(i.link) && (dio_object_is_a(i.link->target, &dio_node_type) ||
                                           dio_object_is_a(i.link->target, &dio_geometry_type)))
            unnest_bins(i.link->target, is_within, seen);
}

static gboolean has_bins(const DioScene *scene)
{
    DioIdIter iter = {&dio_scene_get_graph(scene)->objects};

    for (DioObject *object; (object = dio_id_iter_next(&iter));)
        if (dio_object_is_a(object, &dio_state_set_type) &&
            ((DioStateSet *) object)->bin != DIO_BIN_INHERIT)
            return TRUE;
    return FALSE;
}

static void put_generators_at_first_shape(const DioScene *scene)
{
    DioIdIter iter = {&dio_scene_get_graph(scene)->objects};

    for (DioObject *object; (object = dio_id_iter_next(&iter));)
        if (object->type == &dio_tex_gen_type && object->users &&
            object->users->owner->type == &dio_state_set_type)
            dio_osg_put_planes_at_first_shape(object);
}

void dio_project_revive(DioScene *scene, const char *name, DioProblems *problems)
{
    if (dio_osg_may_revive(scene))
        dio_osg_migrate(scene, name, problems);
}

void dio_project_upgrade(DioScene *scene, gboolean has_foreign, const char *name,
                         DioProblems *problems)
{
    const DioContext *context = dio_scene_get_context(scene);

    if (has_foreign)
        dio_osg_migrate(scene, name, problems);

    /* Bins did not nest, and planes stood in the world. A scene that came from OpenSceneGraph
     * always meant both as that does. */
    if (context && !context->per_pixel && !context->implicit_modes) {
        put_generators_at_first_shape(scene);
        return;
    }
    if (dio_scene_get_root(scene) && has_bins(scene)) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        const DioStateSet *top = context ? dio_object_get_state_set(context) : NULL;

        unnest_bins(DIO_OBJECT(dio_scene_get_root(scene)), top && top->bin != DIO_BIN_INHERIT,
                    seen);
    }
}
