/* Kept systems and effects into Particles. */
#include "formats/osg/map/stand-ins.h"
#include "formats/osg/particles/survey.h"
#include "scene/nodes/shape.h"
#include "scene/opaque.h"
#include "scene/tie.h"

#include <glib/gi18n-lib.h>

/* The name of the node that absolute emitters under a transform emit from. */
#define ORIGIN "World Origin"

typedef struct {
    DioOsgImport *import;
    GHashTable *nodes; /* by a system that is mapped: an owned GPtrArray of its Particles */
    GPtrArray *sites;  /* owned: the kept nodes that are to become Groups */
    GPtrArray *shapes; /* owned: those that have such a system */
    DioObject *origin; /* NULL until it is needed */
    gint32 n_made;
} Reader;

static DioOsgValue refer_to(DioObject *object)
{
    DioOsgRecord *record = dio_osg_record_new_named("osg::Object");

    record->object = dio_object_ref(object);
    return dio_osg_object(record);
}

static DioObject *get_origin(Reader *self)
{
    DioScene *scene = self->import->scene;
    DioObject *root = DIO_OBJECT(dio_scene_get_root(scene));

    if (self->origin)
        return self->origin;
    if (root->type != &dio_group_type || root->has_rare) {
        DioObject *top = dio_osg_create(self->import, &dio_group_type);

        dio_object_link(top, "children", root);
        dio_object_link(scene, "root", top);
        root = top;
    }

    const DioLinks *children = dio_node_get_children(DIO_NODE(root));
    for (guint i = 0; i < children->length; i++)
        if (g_strcmp0(DIO_OBJECT(dio_links_target(children, i))->name, ORIGIN) == 0)
            return self->origin = dio_links_target(children, i);
    self->origin = dio_osg_create(self->import, &dio_group_type);
    dio_object_set_named(self->origin, "name", &DIO_VALUE_STRING(ORIGIN));
    dio_object_link(root, "children", self->origin);
    return self->origin;
}

/* Ends its being kept for want of an implementation. */
static void remember_class(DioOsgImport *import, DioObject *object, const char *foreign_class)
{
    const DioOsgClass *klass = dio_osg_get_kept_class(object);

    if (!klass)
        return;
    dio_osg_set_note(import, object, "class", dio_osg_text(klass->name, -1));
    dio_object_set_named(object, "foreign-class", &DIO_VALUE_STRING(foreign_class));
}

/* Alike forces of one system are one object. */
static void share_forces(DioParticles *particles, const DioParticles *before)
{
    const DioField *field = dio_object_find_field(particles, "forces");

    for (guint i = 0; i < MIN(particles->forces.length, before->forces.length); i++) {
        DioObject *force = dio_links_target(&before->forces, i);

        if (dio_osg_are_alike(dio_links_target(&particles->forces, i), force)) {
            g_autoptr(DioLink) link = dio_link_new(particles, field, force);
            dio_object_splice(particles, field, i, 1, &link, 1);
        }
    }
}

static void take_outlets(Reader *self, const DioOsgSystemSurvey *survey, gboolean stands_at_site)
{
    GHashTableIter iter;
    gpointer object, record;

    for (guint i = 0; i < survey->outlets->len; i++) {
        const DioOsgOutlet *outlet = &g_array_index(survey->outlets, DioOsgOutlet, i);
        DioParticles *particles = outlet->particles;

        if (i > 0)
            share_forces(particles, outlet[-1].particles);
        particles->seed = self->n_made++;
        dio_osg_adopt(self->import, DIO_OBJECT(particles));
        if (outlet->is_absolute && !dio_osg_stands_in_world(outlet->site))
            dio_object_link(particles, "source", get_origin(self));
        else if (!stands_at_site)
            dio_object_link(particles, "source", outlet->site);
    }
    for (g_hash_table_iter_init(&iter, survey->records);
         g_hash_table_iter_next(&iter, &object, &record);)
        if (!dio_osg_record_is(record, "osg::Object") && !dio_object_is_a(object, &dio_node_type))
            remember_class(self->import, object, DIO_OSG_HELPER);
}

static void read_system(Reader *self, DioObject *system)
{
    g_auto(DioOsgSystemSurvey) survey;
    const DioField *state = dio_object_find_field(system, "state");
    DioStateSet *set = dio_object_get_state_set(system);
    gboolean is_state_taken = FALSE;
    DioValue mask;

    dio_osg_system_survey_init(&survey, system);
    if (survey.outlets->len == 0 || survey.shapes->len == 0)
        return;

    GPtrArray *nodes = g_ptr_array_new();
    g_hash_table_insert(self->nodes, system, nodes);
    take_outlets(self, &survey, FALSE);
    dio_object_peek_authored(system, dio_object_find_field(system, "mask"), &mask);
    for (guint i = 0; i < survey.outlets->len; i++) {
        DioParticles *particles = g_array_index(survey.outlets, DioOsgOutlet, i).particles;

        dio_object_set_named(particles, "name", &DIO_VALUE_STRING(system->name));
        dio_object_set_named(particles, "mask", &mask);
        if (set && !dio_node_get_state(&particles->node)) {
            dio_object_link(particles, "state", set);
            is_state_taken = TRUE;
        }
        dio_osg_set_note(self->import, particles, DIO_OSG_SYSTEM_NOTE, refer_to(system));
        g_ptr_array_add(nodes, particles);
    }
    if (is_state_taken)
        dio_object_splice(system, state, 0, 1, NULL, 0);
    for (guint i = 0; i < survey.shapes->len; i++)
        g_ptr_array_add(self->shapes, dio_object_ref(survey.shapes->pdata[i]));
    if (!survey.is_exact)
        dio_osg_notice(self->import,
                       &(DioOsgFrame){g_hash_table_lookup(survey.records, system), nodes->pdata[0]},
                       _("these particles move otherwise in OpenSceneGraph: a program’s times or "
                         "a third party’s class are only kept"));
}

static void read_own_effect(Reader *self, DioObject *effect)
{
    g_auto(DioOsgSystemSurvey) survey;

    dio_osg_system_survey_init(&survey, effect);
    if (survey.outlets->len == 0)
        return;

    DioParticles *particles = g_array_index(survey.outlets, DioOsgOutlet, 0).particles;
    take_outlets(self, &survey, TRUE);
    dio_osg_set_note(self->import, particles, DIO_OSG_EFFECT_NOTE, dio_osg_number(TRUE));
    dio_object_link(effect, "children", particles);
    g_ptr_array_add(self->sites, dio_object_ref(effect));
}

/* A name at its default is not kept, and one whose file is missing is only text. */
static void note_picture(DioOsgImport *import, DioObject *effect)
{
    DioObject *picture = dio_osg_get_kept_object(effect, "TextureFileName");

    if (!picture) {
        g_autoptr(DioOsgRecord) record =
            dio_osg_peek_kept(effect, dio_osg_get_own_class(effect)->name);
        const char *path =
            dio_osg_find_file(import, dio_osg_record_get_text(record, "TextureFileName"));

        if (!*path)
            return;
        picture = dio_osg_create(import, &dio_opaque_type);
        dio_object_set_named(picture, "foreign-class", &DIO_VALUE_STRING(DIO_OSG_FILE));
        dio_object_set_named(picture, "file", &DIO_VALUE_FILE(path));
        if (dio_source_has(import->reading.source, path))
            dio_osg_set_note(import, effect, "TextureFileName", refer_to(picture));
    }
    dio_osg_set_note(import, effect, DIO_OSG_PICTURE_NOTE, refer_to(picture));
}

/* Gives a kept node what a survey will need of it. */
static void prepare(DioOsgImport *import, DioObject *node)
{
    DioMat4 frame;

    if (dio_osg_was_a(node, OSG_PARTICLE("ParticleEffect")) &&
        !dio_osg_has_kept(node, DIO_OSG_PICTURE_NOTE))
        note_picture(import, node);
    if (dio_osg_was_a(node, OSG_PARTICLE("Program")) && dio_osg_may_move(node)) {
        dio_graph_evaluate(node->graph);
        dio_node_find_world(DIO_NODE(node), &frame);
        dio_osg_set_note(import, node, DIO_OSG_FRAME_NOTE, dio_osg_numbers(frame.m, 16));
    }
}

/* Whether it refers to systems, and all of them are mapped. */
static gboolean is_done_with(const Reader *self, const DioObject *node)
{
    guint count = 0;

    for (DioLinkIter i = {node}; dio_link_iter_next(&i);) {
        if (g_hash_table_contains(self->nodes, i.link->target))
            count++;
        else if (dio_osg_was_a(i.link->target, OSG_PARTICLE("ParticleSystem")))
            return FALSE;
    }
    return count > 0;
}

static DioObject *make_group(DioOsgImport *import, DioObject *old)
{
    g_autoptr(DioObject) group = dio_osg_recast(old, &dio_group_type);

    dio_graph_add(dio_scene_get_graph(import->scene), group, DIO_ID_SERIAL);
    dio_osg_succeed(group, old);
    return group;
}

/* The counter, placer and shooter of an emitter that takes no part have not been surveyed. */
static void remember_parts(DioOsgImport *import, DioObject *object)
{
    for (DioLinkIter i = {object}; dio_link_iter_next(&i);) {
        DioObject *part = i.link->target;
        const char *name = dio_object_get_foreign_class(part);

        if (part->type == &dio_opaque_type && name &&
            g_str_has_prefix(name, DIO_OSG_PARTICLE_PREFIX)) {
            remember_class(import, part, DIO_OSG_HELPER);
            remember_parts(import, part);
        }
    }
}

static void replace_site(DioOsgImport *import, DioObject *site)
{
    const char *label = dio_osg_get_own_class(site)->name + strlen(DIO_OSG_PARTICLE_PREFIX);

    remember_parts(import, site);
    remember_class(import, site, "");
    if (!site->name) {
        dio_object_set_named(site, "name", &DIO_VALUE_STRING(label));
        dio_osg_set_note(import, site, DIO_OSG_LABEL_NOTE, dio_osg_text(label, -1));
    }
    make_group(import, site);
}

/* As a Geode with text does, it becomes a Group of nodes. */
static void replace_shape(const Reader *self, DioObject *shape)
{
    const DioLinks *geometry = &((DioShape *) shape)->geometry;
    DioObject *group = make_group(self->import, shape);

    dio_osg_set_note(self->import, group, "drawable", dio_osg_nothing);
    dio_osg_set_note(self->import, group, "class", dio_osg_text("osg::Geode", -1));
    for (guint i = 0; i < geometry->length; i++) {
        const GPtrArray *nodes = g_hash_table_lookup(self->nodes, dio_links_target(geometry, i));

        for (guint at = 0; nodes && at < nodes->len; at++)
            dio_object_link(group, "children", nodes->pdata[at]);
        if (!nodes) {
            DioObject *single = dio_osg_create(self->import, &dio_shape_type);

            dio_object_link(single, "geometry", dio_links_target(geometry, i));
            dio_object_link(group, "children", single);
        }
    }
}

void dio_osg_read_particles(DioOsgImport *import)
{
    g_autoptr(GPtrArray) all = dio_graph_list(dio_scene_get_graph(import->scene), &dio_object_type);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    g_autoptr(GHashTable) nodes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
    g_autoptr(GPtrArray) sites = g_ptr_array_new_with_free_func(dio_object_unref);
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func(dio_object_unref);
    Reader self = {import, nodes, sites, shapes};

    for (guint i = 0; i < all->len; i++) {
        DioObject *object = all->pdata[i];
        const DioOsgClass *klass = object->has_rare ? dio_osg_get_kept_class(object) : NULL;

        if (klass && dio_osg_class_has_particles(klass) && klass->role != DIO_OSG_ROLE_OTHER &&
            object->type == dio_osg_mapping_for_role(klass->role)->type)
            g_ptr_array_add(kept, object);
    }
    for (guint i = 0; i < kept->len; i++)
        if (dio_object_is_a(kept->pdata[i], &dio_node_type))
            prepare(import, kept->pdata[i]);
    for (guint i = 0; i < kept->len; i++) {
        DioObject *object = kept->pdata[i];

        if (object->type == &dio_opaque_geometry_type)
            read_system(&self, object);
        else if (dio_osg_was_a(object, OSG_PARTICLE("ParticleEffect")) &&
                 !dio_osg_has_kept(object, "ParticleSystem"))
            read_own_effect(&self, object);
    }
    for (guint i = 0; i < kept->len; i++)
        if (dio_object_is_a(kept->pdata[i], &dio_node_type) && is_done_with(&self, kept->pdata[i]))
            g_ptr_array_add(sites, dio_object_ref(kept->pdata[i]));

    /* Either may be listed twice. */
    for (guint i = 0; i < sites->len; i++)
        if (DIO_OBJECT(sites->pdata[i])->graph)
            replace_site(import, sites->pdata[i]);
    for (guint i = 0; i < shapes->len; i++)
        if (DIO_OBJECT(shapes->pdata[i])->graph)
            replace_shape(&self, shapes->pdata[i]);
}
