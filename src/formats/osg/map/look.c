/* Making a project look the same in OpenSceneGraph: what its Context implies is spelled out, and
 * its lights and environments become numbered lights and modes. */
#include "formats/osg/classes/attachments.h"
#include "formats/osg/classes/planes.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/nodes/environment.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/light.h"
#include "scene/nodes/proxy.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

void dio_osg_imply_mode(DioStateSet *set, DioMode mode, gboolean on)
{
    if (set->modes[mode] == DIO_MODE_UNSET)
        set->modes[mode] = dio_mode_entry(on ? DIO_STATE_ON : 0);
}

static DioStateSet *copy_state(const DioStateSet *set)
{
    return set ? dio_osg_recast((gpointer) set, &dio_state_set_type)
               : dio_object_new(&dio_state_set_type);
}

/* Sets what @inner implies, wherever @outer would give something else. Returns whether it did. */
static gboolean spell_out(DioStateSet *set, const DioState *inner, const DioState *outer)
{
    gboolean changed = FALSE;
    int number, outer_number;

    for (DioMode mode = 0; mode < DIO_N_MODES; mode++) {
        /* The lights are switched on one by one, since some get a scope. */
        if (mode >= DIO_MODE_LIGHT0 && mode < DIO_MODE_UNIT0)
            continue;

        const gboolean on = dio_state_is_on(inner, mode);
        if (inner->modes[mode] == DIO_MODE_UNSET && on != dio_state_is_on(outer, mode)) {
            dio_osg_imply_mode(set, mode, on);
            changed = TRUE;
        }
    }

    const DioBin bin = dio_state_get_bin(inner, &number);
    if (inner->bin_flags == DIO_MODE_UNSET &&
        (bin != dio_state_get_bin(outer, &outer_number) || number != outer_number)) {
        set->bin = bin;
        set->bin_number = number;
        /* What is only implied lies in no other bin. */
        set->bin_nested = dio_state_get_bin_path(outer).depth == 0;
        changed = TRUE;
    }
    return changed;
}

DioObject *dio_osg_replace_state_set(DioOsgExport *export, DioObject *object)
{
    const DioPhysicalMaterial *physical =
        object->graph ? dio_osg_find_physical((DioStateSet *) object) : NULL;
    const gboolean implies = export->state && export->job &&
                             dio_object_get_state_set(export->job->object) == (gpointer) object;
    if (!physical && !implies)
        return NULL;

    g_autoptr(DioObject) copy = DIO_OBJECT(copy_state((DioStateSet *) object));
    if (physical)
        dio_osg_spell_out_physical((DioStateSet *) copy, physical);
    if (!implies)
        return g_steal_pointer(&copy);

    /* A shared set is written once, so it must not count on what its first user inherits. */
    g_auto(DioState) top = {0}, alone = {0};
    dio_state_init(&top, export->state->context, NULL);
    dio_state_init_copy(&alone, &top);
    dio_state_enter(&alone, export->job->object, NULL);

    gboolean changed = spell_out((DioStateSet *) copy, export->state, export->outer_state);
    if (object->n_users > 1)
        changed |= spell_out((DioStateSet *) copy, &alone, &top);
    return changed || physical ? g_steal_pointer(&copy) : NULL;
}

typedef struct {
    DioOsgExport *export;
    GHashTable *seen;
    GPtrArray *lights; /* each followed by its Environment, or by the scene */
    guint taken;       /* a bit for each number */
} Census;

static void find_lights(Census *self, DioNode *node, gpointer scope)
{
    if (!(node->traits & DIO_TRAIT_LIGHT))
        return;
    if (!g_hash_table_add(self->seen, node)) {
        if (dio_object_is_a(node, &dio_light_type) && node->object.n_users > 1)
            dio_osg_export_lose(self->export, node, _("it shines from only one of its places"));
        return;
    }

    if (dio_object_is_a(node, &dio_light_source_type))
        self->taken |= 1U << (((DioLightSource *) node)->number % DIO_N_LIGHTS);
    if (dio_object_is_a(node, &dio_light_type) && ((DioLight *) node)->on) {
        g_ptr_array_add(self->lights, node);
        g_ptr_array_add(self->lights, scope);
    }

    const DioLinks *children = dio_node_get_children(node);
    for (guint i = 0; i < children->length; i++)
        find_lights(self, dio_links_target(children, i),
                    dio_object_is_a(node, &dio_environment_type) ? node : scope);
}

static guint look_up(DioOsgExport *export, gconstpointer object)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(export->lights, object));
}

typedef struct {
    gboolean has_light_0; /* which replaces the headlight */
    gboolean has_own;     /* lights for the whole scene, which dim it */
} Lighting;

static Lighting number_lights(DioOsgExport *export)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) lights = g_ptr_array_new();
    Census census = {export, seen, lights};
    DioNode *root = dio_scene_get_root(export->scene);

    dio_node_refresh(root);
    find_lights(&census, root, export->scene);
    if (dio_scene_get_context(export->scene)->implicit_modes)
        g_hash_table_insert(export->lights, export->scene, GUINT_TO_POINTER(census.taken & ~1U));
    for (guint i = 0, number = 1; i < lights->len; i += 2) {
        gpointer light = lights->pdata[i], scope = lights->pdata[i + 1];

        while (census.taken & 1U << number)
            number++;
        if (number >= DIO_N_LIGHTS) {
            dio_osg_export_lose(export, light, _("OpenSceneGraph has only %d lights"),
                                DIO_N_LIGHTS);
            continue;
        }
        census.taken |= 1U << number;
        g_hash_table_insert(export->lights, light, GUINT_TO_POINTER(number + 1));
        g_hash_table_insert(export->lights, scope,
                            GUINT_TO_POINTER(look_up(export, scope) | 1U << number));
    }
    return (Lighting){census.taken & 1, g_ptr_array_find(lights, export->scene, NULL)};
}

static void switch_lights_on(DioOsgExport *export, gconstpointer scope, DioStateSet *set)
{
    for (guint number = 0; number < DIO_N_LIGHTS; number++) {
        if (look_up(export, scope) & 1U << number)
            dio_osg_imply_mode(set, DIO_MODE_LIGHT0 + number, TRUE);
    }
}

DioObject *dio_osg_replace_light(DioOsgExport *export, DioObject *object)
{
    const DioLight *light = (DioLight *) object;
    const guint number = look_up(export, light);
    if (number == 0)
        return dio_osg_recast(object, &dio_group_type);

    DioLightSource *source = dio_osg_recast(object, &dio_light_source_type);
    const DioColor color = light->color;
    const double by = light->intensity;
    const gboolean is_point = dio_object_is_a(light, &dio_point_light_type);
    const gboolean is_spot = dio_object_is_a(light, &dio_spot_light_type);

    if (light->shadows)
        dio_osg_export_lose(export, object, _("“%s” is left out"), "shadows");
    if (is_point && ((DioPointLight *) light)->range > 0)
        dio_osg_export_lose(export, object, _("“%s” is left out"), "range");
    source->number = (gint32) number - 1;
    source->ambient = light->ambient;
    source->diffuse = source->specular = (DioColor){color.r * by, color.g * by, color.b * by, 1};
    source->position = is_point ? (DioVec4){0, 0, 0, 1} : (DioVec4){0, 0, 1, 0};
    source->direction = dio_vec3(0, 0, -1);
    source->attenuation = is_point ? ((DioPointLight *) light)->attenuation : dio_vec3(1, 0, 0);
    source->cutoff = is_spot ? MIN(((DioSpotLight *) light)->cutoff, 90) : 180;
    source->exponent = is_spot ? MIN(((DioSpotLight *) light)->exponent, 128) : 0;
    return DIO_OBJECT(source);
}

DioObject *dio_osg_replace_environment(DioOsgExport *export, DioObject *object)
{
    DioObject *group = dio_osg_recast(object, &dio_group_type);
    g_autoptr(DioObject) set = DIO_OBJECT(copy_state(dio_object_get_state_set(object)));
    DioObject *fog = dio_links_target(&((DioEnvironment *) object)->fog, 0);

    switch_lights_on(export, object, (DioStateSet *) set);
    if (fog && !dio_state_set_find((DioStateSet *) set, dio_entry_of(&dio_fog_type, 0)))
        dio_object_link(set, "attributes", fog);
    if (fog)
        dio_osg_imply_mode((DioStateSet *) set, DIO_MODE_FOG, TRUE);
    dio_object_link(group, "state", set);
    return group;
}

/* The viewer's own is replaced by one that shines as ours does. */
static DioObject *make_headlight(const DioContext *context, gboolean is_dimmed)
{
    DioLightSource *self = dio_object_new(&dio_light_source_type);
    const DioHeadlight light = dio_context_get_headlight(context, is_dimmed);

    dio_object_set_named(self, "name", &DIO_VALUE_STRING(DIO_OSG_HEADLIGHT));
    self->number = 0;
    self->absolute = TRUE;
    self->position = (DioVec4){light.from.x, light.from.y, light.from.z, 0};
    self->ambient = (DioColor){0, 0, 0, 1};
    self->diffuse = (DioColor){light.diffuse, light.diffuse, light.diffuse, 1};
    self->specular = (DioColor){light.specular, light.specular, light.specular, 1};
    return DIO_OBJECT(self);
}

static gboolean colors_equal(DioColor a, DioColor b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

/* Returns whether it added anything. */
static gboolean add_lighting(DioStateSet *set, const DioContext *context, const DioContext *viewer)
{
    const guint before = set->attributes.length;

    if ((context->per_pixel || !colors_equal(context->ambient, viewer->ambient)) &&
        !dio_state_set_find(set, dio_entry_of(&dio_light_model_type, 0))) {
        DioLightModel *model = dio_object_new(&dio_light_model_type);

        model->ambient = context->ambient;
        model->two_sided = model->local_viewer = context->per_pixel;
        dio_object_link(set, "attributes", model);
        dio_object_unref(model);
    }
    /* The viewer's material would take all of that ambient light. */
    if (context->per_pixel && !dio_state_set_find(set, dio_entry_of(&dio_material_type, 0))) {
        DioMaterial *material = dio_object_new(&dio_material_type);

        material->color_tracking = DIO_TRACK_DIFFUSE;
        dio_object_link(set, "attributes", material);
        dio_object_unref(material);
    }
    return set->attributes.length > before;
}

DioObject *dio_osg_make_root(DioOsgExport *export)
{
    DioContext *context = dio_scene_get_context(export->scene);
    DioNode *root = dio_scene_get_root(export->scene);
    g_autoptr(DioObject) viewer_object = dio_object_new(&dio_context_type);
    g_autoptr(DioObject) set_object = DIO_OBJECT(copy_state(dio_object_get_state_set(context)));
    DioContext *viewer = (DioContext *) viewer_object;
    DioStateSet *set = (DioStateSet *) set_object;
    g_auto(DioState) ours = {0}, theirs = {0};

    dio_context_use_osg_defaults(viewer);
    dio_state_init(&ours, context, NULL);
    dio_state_init(&theirs, viewer, NULL);
    gboolean needed = spell_out(set, &ours, &theirs) || dio_object_get_state_set(context);
    needed |= add_lighting(set, context, viewer);

    const Lighting lighting = number_lights(export);
    const gboolean has_headlight = context->headlight && !lighting.has_light_0;
    switch_lights_on(export, export->scene, set);
    if (!has_headlight && !lighting.has_light_0)
        dio_osg_imply_mode(set, DIO_MODE_LIGHT0, FALSE);

    if (!colors_equal(context->background, viewer->background))
        dio_osg_export_lose(export, context, _("the background is left to the viewer"));
    if (context->lighting_image && *context->lighting_image)
        dio_osg_export_lose(export, context, _("“%s” is left out"), "lighting-image");
    if (context->per_pixel)
        dio_osg_export_lose(export, context,
                            _("lighting is per vertex in OpenSceneGraph, not per pixel"));
    needed |= !context->headlight || look_up(export, export->scene);

    g_autoptr(DioObject) group = dio_object_new(&dio_group_type);
    g_autoptr(DioObject) headlight =
        has_headlight ? make_headlight(context, lighting.has_own) : NULL;
    if (needed && headlight && (lighting.has_own || context->per_pixel))
        dio_object_link(group, "children", headlight);
    if (needed)
        dio_object_link(group, "state", set);
    dio_object_link(group, "children", root);
    dio_osg_place_world_planes(export, group);
    dio_osg_place_monitors(export, group, headlight);
    return dio_object_ref(needed || g_hash_table_size(export->placed) > 0 ? group
                                                                          : DIO_OBJECT(root));
}
