/* Particles from their fields: where the system, its emitters and its programs stand. */
#include "formats/osg/map/stand-ins.h"
#include "formats/osg/particles/private.h"

#include <glib/gi18n-lib.h>

DioOsgParticles *dio_osg_get_particles(DioOsgExport *export)
{
    const GDestroyNotify free_record = (GDestroyNotify) dio_osg_record_unref;

    if (!export->particles) {
        export->particles = g_new(DioOsgParticles, 1);
        *export->particles = (DioOsgParticles){
            .originals = g_hash_table_new(NULL, NULL),
            .systems = g_hash_table_new_full(NULL, NULL, NULL, free_record),
            .sources = g_hash_table_new_full(NULL, NULL, NULL, free_record),
            .in_world = g_hash_table_new_full(NULL, NULL, free_record, NULL),
        };
    }
    return export->particles;
}

static DioOsgRecord *get_system(DioOsgExport *export, DioParticles *particles)
{
    GHashTable *systems = dio_osg_get_particles(export)->systems;

    if (!g_hash_table_contains(systems, particles))
        g_hash_table_insert(systems, particles, dio_osg_write_system(export, particles));
    return g_hash_table_lookup(systems, particles);
}

static DioOsgRecord *add_child(DioOsgRecord *group, const char *name)
{
    DioOsgRecord *child = dio_osg_record_new_named(name);

    dio_osg_record_append(group, "Children", dio_osg_object(child));
    return child;
}

/* All but its emitters. */
static void add_system(DioOsgExport *export, DioParticles *particles, DioOsgRecord *group)
{
    DioOsgRecord *system = get_system(export, particles);

    dio_osg_write_programs(export, particles, system, group);
    dio_osg_record_append(add_child(group, OSG_PARTICLE("ParticleSystemUpdater")),
                          "ParticleSystems", dio_osg_object(dio_osg_record_ref(system)));
    dio_osg_record_append(add_child(group, "osg::Geode"), "Drawables",
                          dio_osg_object(dio_osg_record_ref(system)));
}

/* The state stands on the Group, since version 161 has none on a system. */
void dio_osg_write_particles(DioOsgExport *export, DioOsgJob *job)
{
    DioParticles *particles = (DioParticles *) job->object;

    if (particles->source.length == 0)
        dio_osg_write_emitters(export, particles, get_system(export, particles), job->record);
    if (particles->space == DIO_PARTICLES_IN_WORLD)
        g_hash_table_insert(dio_osg_get_particles(export)->in_world,
                            dio_osg_record_ref(job->record), particles);
    else
        add_system(export, particles, job->record);
}

/* Those that are written from their fields, by id; NULL if there are none. */
static GPtrArray *list_followers(DioOsgExport *export, const DioObject *node)
{
    GPtrArray *followers = NULL;

    /* Weak links come last, and the first user's previous is the last. */
    for (const DioLink *use = node->users ? node->users->previous_user : NULL;
         use && dio_link_get_field(use)->flags & DIO_FIELD_WEAK;
         use = use == node->users ? NULL : use->previous_user) {
        DioObject *owner = use->owner;

        if (owner->type != &dio_particles_type || !owner->graph || owner->n_users == 0 ||
            ((DioParticles *) owner)->space == DIO_PARTICLES_AROUND_EYE ||
            dio_osg_particles_are_original(export, owner))
            continue;
        followers = followers ? followers : g_ptr_array_new();
        g_ptr_array_add(followers, owner);
    }
    if (followers)
        g_ptr_array_sort(followers, dio_object_compare_ids);
    return followers;
}

static gboolean moves_children(const DioOsgRecord *record)
{
    return dio_osg_class_is_a(record->klass, "osg::Transform");
}

/* The record, at or just below @own, that an emitter can join as a child; or NULL. A Transform with
 * a pivot is two. */
static DioOsgRecord *find_inside(DioOsgRecord *own)
{
    const DioOsgValue *children = dio_osg_record_get(own, "Children");
    DioOsgRecord *only = dio_osg_value_count(children) == 1 ? dio_osg_record_at(children, 0) : NULL;

    if (!moves_children(own))
        return dio_osg_record_is(own, "osg::Group") ? own : NULL;
    return only && moves_children(only) && only->object && !only->object->graph ? find_inside(only)
                                                                                : own;
}

DioOsgValue dio_osg_add_emitters(DioOsgExport *export, DioObject *node, DioOsgValue value)
{
    DioOsgRecord *own = dio_osg_value_record(&value);

    if (export->particles && dio_osg_record_is(own, OSG_PARTICLE("ParticleSystemUpdater")))
        dio_osg_prune_updater(export, own);

    g_autoptr(GPtrArray) followers =
        own && dio_osg_holds_particles(export) ? list_followers(export, node) : NULL;
    if (!followers)
        return value;

    GHashTable *sources = dio_osg_get_particles(export)->sources;
    DioOsgRecord *group = g_hash_table_lookup(sources, node);
    if (!group) {
        DioOsgRecord *inside = find_inside(own);

        group = inside ? dio_osg_record_ref(own) : dio_osg_record_new_named("osg::Group");
        g_hash_table_insert(sources, node, group);
        if (!inside) {
            dio_osg_record_append(group, "Children", dio_osg_value_copy(&value));
            dio_osg_record_set(group, "NodeMask", dio_osg_number(DIO_NODE(node)->mask));
        }
        for (guint i = 0; i < followers->len; i++)
            dio_osg_write_emitters(export, followers->pdata[i],
                                   get_system(export, followers->pdata[i]),
                                   inside ? inside : group);
    }
    dio_osg_value_clear(&value);
    return dio_osg_object(dio_osg_record_ref(group));
}

/* The search of the finished tree for the particles that stay in the world. */
typedef struct {
    DioOsgExport *export;
    GHashTable *found; /* by each record that was visited: some such particles in it, or NULL */
    GPtrArray *path;   /* from the top down to the record being visited */
    DioOsgRecord *top; /* NULL until it is needed */
} Search;

/* Where the system of the record at the end of the path is to stand: there, unless a transform is
 * above it. Otherwise it is at the top, or in its camera, in Groups with what it inherits. */
static DioOsgRecord *make_place(Search *self)
{
    DioOsgRecord **path = (DioOsgRecord **) self->path->pdata;
    guint first = self->path->len;
    gboolean is_moved = FALSE;

    for (; first > 0 && !dio_osg_class_is_a(path[first - 1]->klass, "osg::Camera"); first--)
        is_moved |= moves_children(path[first - 1]);
    if (!is_moved)
        return path[self->path->len - 1];
    if (first == 0 && !self->top)
        self->top = dio_osg_record_new_named("osg::Group");

    DioOsgRecord *place = first > 0 ? path[first - 1] : self->top;
    for (guint i = first; i < self->path->len; i++) {
        if (!dio_osg_record_find(path[i], "StateSet") && !dio_osg_record_find(path[i], "NodeMask"))
            continue;
        place = add_child(place, "osg::Group");
        dio_osg_record_set(place, "StateSet",
                           dio_osg_value_copy(dio_osg_record_get(path[i], "StateSet")));
        dio_osg_record_set(place, "NodeMask",
                           dio_osg_value_copy(dio_osg_record_get(path[i], "NodeMask")));
    }
    return place;
}

static DioParticles *visit(Search *self, DioOsgRecord *record)
{
    DioParticles *own = g_hash_table_lookup(self->export->particles->in_world, record);
    gpointer found = own;

    if (g_hash_table_lookup_extended(self->found, record, NULL, &found)) {
        if (found)
            dio_osg_export_lose(self->export, found, _("it emits from only one of its places"));
        return found;
    }

    const gsize count = dio_osg_value_count(dio_osg_record_get(record, "Children"));
    g_ptr_array_add(self->path, record);
    found = own;
    if (own)
        add_system(self->export, own, make_place(self));
    for (gsize i = 0; i < count; i++) {
        DioOsgRecord *child = dio_osg_record_at(dio_osg_record_get(record, "Children"), i);
        DioParticles *below = child ? visit(self, child) : NULL;

        found = found ? found : below;
    }
    g_ptr_array_remove_index(self->path, self->path->len - 1);
    g_hash_table_insert(self->found, record, found);
    return found;
}

void dio_osg_finish_particles(DioOsgExport *export, DioOsgValue *root)
{
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    Search search = {export, found, path};
    DioOsgParticles *self = export->particles;

    if (g_hash_table_size(self->in_world) > 0)
        visit(&search, root->record);
    if (search.top) {
        g_auto(DioOsgValue) places = dio_osg_record_steal(search.top, "Children");

        /* Emitters come before what moves their particles. */
        dio_osg_record_append(search.top, "Children", *root);
        for (gsize i = 0; i < dio_osg_value_count(&places); i++)
            dio_osg_record_append(search.top, "Children", dio_osg_value_copy(&places.items[i]));
        *root = dio_osg_object(search.top);
    }
    g_hash_table_unref(self->originals);
    g_hash_table_unref(self->systems);
    g_hash_table_unref(self->sources);
    g_hash_table_unref(self->in_world);
    g_clear_pointer(&export->particles, g_free);
}
