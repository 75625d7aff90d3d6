/* Writing back the objects that Particles came from, for as long as they give the same. */
#include "formats/osg/map/stand-ins.h"
#include "formats/osg/particles/survey.h"
#include "scene/nodes/shape.h"
#include "scene/opaque.h"

#include <glib/gi18n-lib.h>

static gboolean has_no_words(const DioObject *node)
{
    return dio_object_is_default(node, dio_object_find_field(node, "descriptions")) &&
           dio_object_is_default(node, dio_object_find_field(node, "user-data"));
}

static gboolean emits_as(DioParticles *particles, const DioOsgOutlet *outlet, gboolean is_inside)
{
    DioObject *source = dio_links_target(&particles->source, 0);
    DioStateSet *state = dio_node_get_state(&outlet->particles->node);

    if (!source && is_inside)
        source = outlet->site;
    return source && source->type == &dio_group_type &&
           (outlet->is_absolute ? dio_osg_stands_in_world(source) : source == outlet->site) &&
           dio_osg_are_alike(particles, outlet->particles) &&
           (!state || dio_osg_are_alike(dio_node_get_state(&particles->node), state)) &&
           has_no_words(DIO_OBJECT(particles));
}

/* Whether one drawable can stand for both. Parents that choose or place each child differ. */
static gboolean stand_together(const DioNode *a, const DioNode *b)
{
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
    guint count = 0;

    for (const DioLink *use = a->object.users; use; use = use->next_user)
        if (use->owner->graph && dio_link_is_owning(use))
            g_hash_table_add(parents, use->owner);
    for (const DioLink *use = b->object.users; use; use = use->next_user) {
        if (!use->owner->graph || !dio_link_is_owning(use))
            continue;
        if (use->use || !g_hash_table_contains(parents, use->owner))
            return FALSE;
        count++;
    }
    return count == g_hash_table_size(parents) && a->mask == b->mask &&
           g_strcmp0(a->object.name, b->object.name) == 0 &&
           dio_osg_are_alike(dio_node_get_state(a), dio_node_get_state(b));
}

/* A processor has no children, and an effect keeps others only beside its own system in a syntax
 * that has them. */
static gboolean has_own_children(DioOsgExport *export, DioObject *site)
{
    const DioLinks *children = dio_node_get_children(DIO_NODE(site));
    const gboolean is_effect = dio_osg_was_a(site, OSG_PARTICLE("ParticleEffect"));

    if (is_effect && !dio_osg_find_system(site))
        return children->length == 1 || dio_osg_export_is_complete(export);
    for (guint i = 0; i < children->length; i++)
        if (!is_effect || !dio_osg_has_kept(dio_links_target(children, i), DIO_OSG_LABEL_NOTE))
            return FALSE;
    return TRUE;
}

static gboolean is_unchanged(DioOsgExport *export, const DioOsgSystemSurvey *survey,
                             gboolean is_effect)
{
    const guint count = survey->nodes->len;
    g_autofree gboolean *taken = g_new0(gboolean, count);

    if (!dio_osg_holds_particles(export) || count == 0 || count != survey->outlets->len ||
        (survey->has_template && export->syntax != &dio_osg_osg_syntax))
        return FALSE;
    for (guint i = 0; i < survey->programs->len; i++)
        if (!has_own_children(export, survey->programs->pdata[i]))
            return FALSE;
    for (guint i = 0; i < count; i++) {
        const DioOsgOutlet *outlet = &g_array_index(survey->outlets, DioOsgOutlet, i);
        guint at = i;

        /* They are in the same order, unless their ids have changed. */
        while (taken[at] || !emits_as(survey->nodes->pdata[at], outlet, is_effect))
            if ((at = (at + 1) % count) == i)
                return FALSE;
        taken[at] = TRUE;
        if (!has_own_children(export, outlet->site) ||
            (i > 0 && !stand_together(survey->nodes->pdata[0], survey->nodes->pdata[i])))
            return FALSE;
    }

    const DioNode *first = survey->nodes->pdata[0];
    return !is_effect || (!first->object.name && first->mask == G_MAXUINT32);
}

/* The Particles in whose place the kept system or effect @subject is written, or NULL. */
static DioParticles *find_bearer(DioOsgExport *export, DioObject *subject)
{
    GHashTable *originals = dio_osg_get_particles(export)->originals;
    gpointer bearer = NULL;

    if (!subject || g_hash_table_lookup_extended(originals, subject, NULL, &bearer))
        return bearer;

    g_auto(DioOsgSystemSurvey) survey;
    dio_osg_system_survey_init(&survey, subject);
    if (is_unchanged(export, &survey, dio_object_is_a(subject, &dio_node_type)))
        bearer = survey.nodes->pdata[0];
    g_hash_table_insert(originals, subject, bearer);

    for (guint i = 0; bearer && i < survey.nodes->len; i++) {
        const DioLinks *forces = &((DioParticles *) survey.nodes->pdata[i])->forces;

        dio_osg_report_wires(export, survey.nodes->pdata[i]);
        for (guint at = 0; at < forces->length; at++)
            dio_osg_report_wires(export, dio_links_target(forces, at));
    }
    if (!bearer && !survey.is_exact && survey.nodes->len > 0)
        dio_osg_export_lose(export, survey.nodes->pdata[0],
                            _("what was only kept of its programs is left out"));
    return bearer;
}

static gboolean is_mapped_system(const DioObject *object)
{
    return object && object->type == &dio_opaque_geometry_type && !dio_osg_get_kept_class(object) &&
           dio_osg_was_a(object, OSG_PARTICLE("ParticleSystem"));
}

static gboolean is_own_effect(const DioObject *object)
{
    return object->type == &dio_group_type &&
           dio_osg_was_a(object, OSG_PARTICLE("ParticleEffect")) &&
           !dio_osg_has_kept(object, "ParticleSystem");
}

gboolean dio_osg_particles_are_original(DioOsgExport *export, DioObject *particles)
{
    DioObject *system = dio_osg_get_kept_object(particles, DIO_OSG_SYSTEM_NOTE);

    for (const DioLink *use = particles->users; use; use = use->next_user)
        if (use->owner->graph && particles->n_users == 1 && is_own_effect(use->owner))
            return DIO_OBJECT(find_bearer(export, use->owner)) == particles;
    return is_mapped_system(system) && find_bearer(export, system);
}

void dio_osg_prune_updater(DioOsgExport *export, DioOsgRecord *updater)
{
    g_auto(DioOsgValue) systems = dio_osg_record_steal(updater, "ParticleSystems");

    for (gsize i = 0; i < dio_osg_value_count(&systems); i++) {
        const DioOsgRecord *system = dio_osg_record_at(&systems, i);

        if (system && (!is_mapped_system(system->object) || find_bearer(export, system->object)))
            dio_osg_record_append(updater, "ParticleSystems",
                                  dio_osg_value_copy(&systems.items[i]));
    }
}

static DioObject *replace_particles(DioOsgExport *export, DioObject *particles)
{
    DioObject *system = dio_osg_get_kept_object(particles, DIO_OSG_SYSTEM_NOTE);

    if (!is_mapped_system(system) || !find_bearer(export, system))
        return NULL;

    DioObject *shape = dio_object_new(&dio_shape_type);
    if (DIO_OBJECT(find_bearer(export, system)) == particles)
        dio_object_link(shape, "geometry", system);
    return shape;
}

static DioObject *replace_system(DioOsgExport *export, DioObject *system)
{
    const DioNode *bearer = DIO_NODE(find_bearer(export, system));
    if (!bearer)
        return NULL;

    DioObject *copy = dio_osg_recast(system, system->type);
    dio_object_set_named(copy, "name", &DIO_VALUE_STRING(bearer->object.name));
    dio_object_set_named(copy, "mask", &DIO_VALUE(MASK, .mask = bearer->mask));
    if (dio_node_get_state(bearer) && !dio_object_get_state_set(system))
        dio_object_link(copy, "state", dio_node_get_state(bearer));
    return copy;
}

static gboolean serves_original(DioOsgExport *export, DioObject *site)
{
    if (is_own_effect(site))
        return find_bearer(export, site) != NULL;
    for (DioLinkIter i = {site}; dio_link_iter_next(&i);)
        if (is_mapped_system(i.link->target) && find_bearer(export, i.link->target))
            return TRUE;
    return FALSE;
}

static DioObject *replace_site(DioOsgExport *export, DioObject *site)
{
    if (!serves_original(export, site))
        return dio_osg_make_plain(site);

    g_auto(DioOsgValue) label = dio_osg_get_kept(NULL, site, DIO_OSG_LABEL_NOTE);
    DioObject *kept = dio_osg_recast(site, &dio_opaque_node_type);
    const DioLinks *children = &((DioGroup *) kept)->children;

    ((DioOpaqueNode *) kept)->show_children = TRUE;
    dio_object_set_named(kept, "foreign-class", &DIO_VALUE_STRING(dio_osg_get_variant(site)));
    if (g_strcmp0(site->name, dio_osg_value_text(&label)) == 0)
        dio_object_set_named(kept, "name", &DIO_VALUE_STRING(""));
    for (guint i = children->length; is_own_effect(site) && i-- > 0;)
        if (dio_links_target(children, i) == find_bearer(export, site))
            dio_object_splice(kept, dio_group_children_field(), i, 1, NULL, 0);
    return kept;
}

static DioObject *leave_out(DioOsgExport *export, DioObject *particles)
{
    const DioLinks *forces = &((DioParticles *) particles)->forces;
    DioObject *group = dio_osg_recast(particles, &dio_group_type);

    for (guint i = 0; particles->graph && i <= forces->length; i++) {
        const DioObject *lost = i == 0 ? particles : dio_links_target(forces, i - 1);
        dio_output_lose_kind(export->output, lost, _(lost->type->label));
    }
    dio_osg_forget(group);
    return group;
}

DioObject *dio_osg_replace_particles(DioOsgExport *export, DioObject *object)
{
    if (object->type == &dio_particles_type && !dio_osg_holds_particles(export))
        return leave_out(export, object);
    if (!object->has_rare || !object->graph)
        return NULL;
    if (object->type == &dio_particles_type)
        return replace_particles(export, object);
    if (is_mapped_system(object))
        return replace_system(export, object);
    if (object->type == &dio_group_type &&
        g_str_has_prefix(dio_osg_get_variant(object), DIO_OSG_PARTICLE_PREFIX))
        return replace_site(export, object);
    return NULL;
}
