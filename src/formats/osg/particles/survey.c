#include "formats/osg/particles/survey.h"

#include "core/wire.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/nodes/shape.h"
#include "scene/tie.h"

gboolean dio_osg_was_a(gconstpointer object, const char *ancestor)
{
    const DioOsgClass *klass = object ? dio_osg_get_own_class(object) : NULL;
    return klass && dio_osg_class_is_a(klass, ancestor);
}

DioObject *dio_osg_find_system(gconstpointer site)
{
    DioObject *system = dio_osg_get_kept_object(site, "ParticleSystem");
    return dio_osg_was_a(system, OSG_PARTICLE("ParticleSystem")) ? system : NULL;
}

static DioObject *get_parent(gconstpointer node)
{
    const DioLink *use = dio_node_choose_use(node);
    return use ? use->owner : NULL;
}

gboolean dio_osg_may_move(gconstpointer node)
{
    while ((node = get_parent(node)))
        if (dio_node_get_class(node)->place && dio_object_get_wires_in(node))
            return TRUE;
    return FALSE;
}

gboolean dio_osg_stands_in_world(gconstpointer node)
{
    DioMat4 world;

    dio_node_find_world(node, &world);
    return dio_mat4_near(&world, &dio_mat4_identity, 1e-9) && !dio_osg_may_move(node);
}

/* In the tree, and no child of an effect that sets itself up anew for a system from outside. */
static gboolean takes_part(const DioObject *node)
{
    const DioObject *parent = get_parent(node);

    if (dio_osg_was_a(parent, OSG_PARTICLE("ParticleEffect")) && dio_osg_find_system(parent))
        return FALSE;
    while (parent) {
        node = parent;
        parent = get_parent(node);
    }
    return node == DIO_OBJECT(dio_scene_get_root((DioScene *) node->graph->head));
}

static DioOsgRecord *get_record(DioOsgSystemSurvey *self, DioObject *object);

static DioOsgValue resolve(DioObject *target, gpointer data)
{
    if (g_str_equal(dio_osg_peek_string(target, "foreign-class"), DIO_OSG_FILE))
        return dio_osg_text("", -1);
    return dio_osg_object(dio_osg_record_ref(get_record(data, target)));
}

/* Any other library's object is only an osg::Object here. */
static DioOsgRecord *get_record(DioOsgSystemSurvey *self, DioObject *object)
{
    DioOsgRecord *record = g_hash_table_lookup(self->records, object);
    if (record)
        return record;

    const DioOsgClass *klass = dio_osg_get_own_class(object);
    const gboolean is_ours = klass && dio_osg_class_has_particles(klass);

    record = is_ours ? dio_osg_record_new(klass) : dio_osg_record_new_named("osg::Object");
    g_hash_table_insert(self->records, object, record);
    if (is_ours)
        dio_osg_restore_with(object, record, resolve, self);
    return record;
}

static void find_frame(const DioObject *program, DioMat4 *out)
{
    g_auto(DioOsgValue) note = dio_osg_get_kept(NULL, program, DIO_OSG_FRAME_NOTE);

    if (note.form == DIO_OSG_NUMBERS && dio_osg_may_move(program))
        dio_osg_value_numbers(&note, out->m, 16);
    else
        dio_node_find_world(DIO_NODE(program), out);
}

static DioParticles *read_effect(DioOsgSystemSurvey *self, DioObject *site,
                                 const DioOsgRecord *system)
{
    const DioObject *picture = dio_osg_get_kept_object(site, DIO_OSG_PICTURE_NOTE);
    const gboolean has_file = picture && dio_object_find_field(picture, "file");
    DioParticles *particles = dio_osg_read_effect(get_record(self, site), system);
    g_autoptr(DioObject) state =
        dio_osg_new_particle_state(has_file ? dio_osg_peek_string(picture, "file") : NULL);

    if (particles)
        dio_object_link(particles, "state", state);
    self->has_template |= dio_osg_effect_has_template(get_record(self, site));
    return particles;
}

/* FALSE if the classes at @site are not all known. */
static gboolean add_outlet(DioOsgSystemSurvey *self, DioObject *site, const DioOsgRecord *system)
{
    const DioOsgRecord *record = get_record(self, site);
    const gboolean is_effect = dio_osg_class_is_a(record->klass, OSG_PARTICLE("ParticleEffect"));
    const DioOsgOutlet outlet = {
        site,
        is_effect ? read_effect(self, site, system) : dio_osg_read_emitter(record, system),
        is_effect ? !system : dio_osg_record_get_number(record, "ReferenceFrame") != 0,
    };
    if (!outlet.particles)
        return FALSE;

    g_array_append_val(self->outlets, outlet);
    for (guint i = 0; i < self->programs->len; i++) {
        DioObject *program = self->programs->pdata[i];
        DioMat4 frame;

        if (!dio_osg_was_a(program, OSG_PARTICLE("Program")))
            continue;
        find_frame(program, &frame);
        self->is_exact &=
            dio_osg_read_program(get_record(self, program), &frame,
                                 is_effect ? dio_osg_record_get(system, "DefaultParticleTemplate")
                                           : dio_osg_get_template(record, system),
                                 outlet.particles);
    }
    return TRUE;
}

static void survey_system(DioOsgSystemSurvey *self, DioObject *system)
{
    const DioOsgRecord *record = get_record(self, system);
    g_autoptr(GPtrArray) users = g_ptr_array_new();
    g_autoptr(GPtrArray) sites = g_ptr_array_new();
    /* Its shaders need the arrays that OpenSceneGraph gives them. */
    gboolean is_known = dio_osg_record_get_number(record, "UseShaders") == 0;
    gboolean is_updated = FALSE;

    for (const DioLink *use = system->users; use; use = use->next_user)
        if (use->owner->graph && dio_object_is_a(use->owner, &dio_node_type) &&
            takes_part(use->owner))
            g_ptr_array_add(users, use->owner);
    g_ptr_array_sort(users, dio_object_compare_ids);
    for (guint i = 0; i < users->len; i++) {
        DioObject *user = users->pdata[i];
        const gboolean is_effect = dio_osg_was_a(user, OSG_PARTICLE("ParticleEffect"));
        const gboolean is_updater = dio_osg_was_a(user, OSG_PARTICLE("ParticleSystemUpdater"));

        if (i > 0 && user == users->pdata[i - 1])
            continue;
        is_updated |= is_effect || is_updater;
        if (user->type == &dio_particles_type)
            g_ptr_array_add(self->nodes, user);
        else if (user->type == &dio_shape_type)
            g_ptr_array_add(self->shapes, user);
        else if (is_effect || dio_osg_was_a(user, OSG_PARTICLE("ModularEmitter")))
            g_ptr_array_add(sites, user);
        else if (is_updater || dio_osg_was_a(user, OSG_PARTICLE("Program")))
            g_ptr_array_add(self->programs, user);
        else
            self->is_exact = FALSE;
    }
    for (guint i = 0; is_known && is_updated && i < sites->len; i++)
        is_known = add_outlet(self, sites->pdata[i], record);
    if (!is_known)
        g_array_set_size(self->outlets, 0);
}

static void clear_outlet(gpointer outlet)
{
    dio_object_unref(((DioOsgOutlet *) outlet)->particles);
}

void dio_osg_system_survey_init(DioOsgSystemSurvey *self, DioObject *subject)
{
    *self = (DioOsgSystemSurvey){
        .outlets = g_array_new(FALSE, FALSE, sizeof(DioOsgOutlet)),
        .programs = g_ptr_array_new(),
        .shapes = g_ptr_array_new(),
        .nodes = g_ptr_array_new(),
        .records = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) dio_osg_record_unref),
        .is_exact = TRUE,
    };
    g_array_set_clear_func(self->outlets, clear_outlet);
    if (dio_osg_was_a(subject, OSG_PARTICLE("ParticleSystem"))) {
        survey_system(self, subject);
        return;
    }

    const DioLinks *children = dio_node_get_children(DIO_NODE(subject));
    add_outlet(self, subject, NULL);
    for (guint i = 0; i < children->length; i++) {
        DioObject *child = dio_links_target(children, i);

        if (child->type == &dio_particles_type && dio_osg_has_kept(child, DIO_OSG_EFFECT_NOTE))
            g_ptr_array_add(self->nodes, child);
    }
}

void dio_osg_system_survey_clear(DioOsgSystemSurvey *self)
{
    g_array_unref(self->outlets);
    g_ptr_array_unref(self->programs);
    g_ptr_array_unref(self->shapes);
    g_ptr_array_unref(self->nodes);
    g_hash_table_unref(self->records);
}
