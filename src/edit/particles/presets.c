#include "edit/particles/presets.h"

#include "edit/add.h"
#include "edit/particles/sprites.h"
#include "edit/placement.h"
#include "edit/state/state-edit.h"
#include "edit/state/value-edit.h"
#include "formats/project/json-value.h"
#include "scene/explain/explanation.h"
#include "scene/explain/leaf.h"
#include "scene/particles/forces.h"
#include "scene/particles/particles.h"
#include "scene/state/attributes.h"
#include "scene/state/physical-material.h"

#include <glib/gi18n-lib.h>

const DioChoice dio_particle_preset_choices[] = {
    {"smoke", N_("Smoke")},     {"fire", N_("Fire")},
    {"sparks", N_("Sparks")},   {"spray", N_("Spray")},
    {"rain", N_("Rain")},       {"trail", N_("Trail")},
    {"plain", N_("Particles")}, {NULL},
};

#define MAX_FORCES 2

/* Fields are written as "name=JSON name=JSON". Every curve is one straight line, which is all that
 * OpenSceneGraph's files can hold. None adds its light, which would turn white against a sky. */
typedef struct {
    const char *fields;
    struct {
        const DioType *type;
        const char *fields;
    } forces[MAX_FORCES];
    DioSprite sprite;
    gboolean fits_parent; /* its sizes are for a carrier with a radius of 1 */
    double line_width;
} Preset;

static const Preset presets[DIO_N_PRESETS] = {
    [DIO_PRESET_SMOKE] =
        {"rate=18 lifetime=6 head-start=6 shape=\"disc\" radius=[0,0.12] speed=[0.6,0.9] "
         "tilt=[0,16] size=1.8 sizes=[[0,0.2],[1,1]] color=[1,1,1,0.55] opacities=[[0,1],[1,0]] "
         "colors=[[0,0.38,0.37,0.36],[1,0.8,0.8,0.82]] spin-from=[0,0,-50] spin-to=[0,0,50]",
         {{&dio_acceleration_type, "acceleration=[0,0,0.25]"},
          {&dio_drag_type, "linear=0.45 wind=[0.3,0,0]"}},
         DIO_SPRITE_PUFF},
    [DIO_PRESET_FIRE] =
        {"rate=110 lifetime=1.1 head-start=1.1 shape=\"disc\" radius=[0,0.35] speed=[0.6,1.5] "
         "tilt=[0,10] size=0.7 sizes=[[0,1],[1,0.45]] color=[1,1,1,0.75] opacities=[[0,1],[1,0]] "
         "colors=[[0,1,0.92,0.4],[1,1,0.05,0]] spin-from=[0,0,-200] spin-to=[0,0,200]",
         {{&dio_acceleration_type, "acceleration=[0,0,1]"}},
         DIO_SPRITE_PUFF},
    [DIO_PRESET_SPARKS] =
        {"rate=220 lifetime=1.1 head-start=1.1 speed=[3,7] tilt=[0,55] form=\"streak\" size=0.5 "
         "sizes=[[0,1],[1,0.4]] opacities=[[0,1],[1,0.2]] colors=[[0,1,0.85,0.45],[1,1,0.2,0]]",
         {{&dio_acceleration_type, ""}, {&dio_drag_type, "linear=0.6"}},
         .line_width = 2},
    [DIO_PRESET_SPRAY] =
        {"rate=2000 lifetime=1.25 head-start=1.25 shape=\"disc\" radius=[0,0.04] speed=[5.4,6.6] "
         "tilt=[1,11] size=0.09 sizes=[[0,0.35],[1,1]] color=[0.88,0.94,1,0.75] "
         "opacities=[[0,1],[1,0.15]]",
         {{&dio_acceleration_type, ""}, {&dio_drag_type, "linear=0.2"}},
         DIO_SPRITE_DOT},
    [DIO_PRESET_RAIN] =
        {"rate=7000 lifetime=2 head-start=2 space=\"eye\" shape=\"box\" extent=[24,24,16] "
         "speed=[8,10] tilt=[172,174] heading=[0,10] form=\"streak\" size=0.7 "
         "color=[0.75,0.82,0.92,0.4]"},
    [DIO_PRESET_TRAIL] =
        {"rate=12 spacing=0.12 lifetime=5 head-start=5 speed=[0.02,0.1] tilt=[0,180] size=2.4 "
         "sizes=[[0,0.25],[1,1]] color=[1,1,1,0.5] opacities=[[0,1],[1,0]] spin-from=[0,0,-40] "
         "spin-to=[0,0,40]",
         .sprite = DIO_SPRITE_PUFF, .fits_parent = TRUE},
    [DIO_PRESET_PLAIN] = {"head-start=2 opacities=[[0,1],[1,0]]", .sprite = DIO_SPRITE_DOT},
};

static void set_fields(gpointer object, const char *fields)
{
    g_auto(GStrv) words = g_strsplit_set(fields, " =", 0);

    for (char **word = words; *word; word += 2) {
        const DioField *field = dio_object_find_field(object, word[0]);
        g_auto(DioValue) value = {0};
        g_autoptr(GError) error = NULL;

        dio_value_parse_json(object, field, word[1], NULL, &value, &error);
        g_assert_no_error(error);
        dio_object_set(object, field, &value);
    }
}

/* Returns one reference. */
static DioParticles *make_particles(const Preset *preset, double scale)
{
    DioParticles *self = dio_object_new(&dio_particles_type);
    g_autoptr(DioObject) state = dio_object_new(&dio_state_set_type);
    DioStateSet *set = (DioStateSet *) state;

    set_fields(self, preset->fields);
    self->size *= scale;
    self->emission.spacing *= scale;
    self->emission.speed =
        (DioVec2){self->emission.speed.x * scale, self->emission.speed.y * scale};
    for (guint i = 0; i < MAX_FORCES && preset->forces[i].type; i++) {
        g_autoptr(DioObject) force = dio_object_new(preset->forces[i].type);
        set_fields(force, preset->forces[i].fields);
        dio_object_link(self, "forces", force);
    }
    set->modes[DIO_MODE_LIGHTING] = dio_mode_entry(0);
    set->modes[DIO_MODE_BLEND] = dio_mode_entry(DIO_STATE_ON);
    set->bin = DIO_BIN_DEPTH_SORTED;
    set->bin_number = DIO_TRANSPARENT_BIN;
    dio_object_link(self, "state", set);
    return self;
}

/* Takes @attribute, which is NULL after an error. */
static gboolean put(DioDocument *self, DioStateSet *set, gpointer attribute, GError **error)
{
    g_autoptr(DioObject) own = attribute;

    return own && dio_edit_put_attribute(self, set, own, 0, error);
}

/* Otherwise the colour of a model that they are in, now or later, would replace their own. */
static gboolean keep_colors(DioDocument *self, DioStateSet *set, GError **error)
{
    g_autoptr(DioObject) material = dio_object_new(&dio_material_type);

    ((DioMaterial *) material)->color_tracking = DIO_TRACK_DIFFUSE;

    const DioLink *link = dio_edit_put_attribute(self, set, material, 0, error);
    return link && dio_edit_set_named(self, link->use, "protected",
                                      &DIO_VALUE(BOOL, .boolean = TRUE), error);
}

/* From what the Particles at @path inherit. */
static gboolean shield(DioDocument *self, DioPath *path, const Preset *preset, gboolean is_carried,
                       GError **error)
{
    g_autoptr(DioExplanation) here = dio_explanation_new(dio_document_get_scene(self), path, NULL);
    g_autoptr(GPtrArray) holders = dio_objects_new_one(dio_path_get_node(path));
    const DioMode texturing = dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE, 0);
    const gboolean is_textured = !preset->sprite && dio_state_is_on(&here->state, texturing);
    const gboolean is_painted = is_carried || !dio_state_shows_vertex_colors(&here->state) ||
                                dio_state_get_physical_material(&here->state);

    return (!is_textured || dio_edit_add_entry(self, holders, texturing, FALSE, error)) &&
           (!is_painted || keep_colors(self, dio_node_get_state(holders->pdata[0]), error));
}

static gboolean dress(DioDocument *self, DioStateSet *set, const Preset *preset, GError **error)
{
    if (preset->line_width > 0) {
        DioLineWidth *width = dio_object_new(&dio_line_width_type);
        width->width = preset->line_width;
        if (!put(self, set, width, error))
            return FALSE;
    }
    return !preset->sprite ||
           put(self, set, dio_sprite_get_texture(self, preset->sprite, error), error);
}

/* The Transform that moves what is at @at. Borrowed, or NULL. */
static DioPath *find_carrier(DioDocument *self, DioPath *at)
{
    while (at && !dio_document_owns(self, dio_path_get_node(at)))
        at = at->parent;

    DioPath *carrier = at ? dio_path_find_transform(at) : NULL;
    return carrier && !dio_object_is_a(dio_node_get_only_leaf(dio_path_get_node(carrier)),
                                       &dio_particles_type)
               ? carrier
               : NULL;
}

/* Its radius in the world, to one figure, without any particles that it has already. */
static double measure(DioPath *carrier)
{
    const DioLinks *children = dio_node_get_children(dio_path_get_node(carrier));
    double radius = 0;
    DioMat4 world;

    dio_path_get_inner_world(carrier, NULL, &world);
    for (guint i = 0; i < children->length; i++) {
        DioNode *child = dio_links_target(children, i);
        if (!dio_object_is_a(dio_node_get_only_leaf(child), &dio_particles_type))
            radius = fmax(radius, dio_bound_transform(dio_node_get_bound(child), &world).radius);
    }
    if (!(radius > 1e-3 && radius < 1e6))
        return 1;

    const double unit = pow(10, floor(log10(radius)));
    return round(radius / unit) * unit;
}

static gboolean insert_into(DioDocument *self, DioPath *parent, DioNode *node, GError **error)
{
    g_autoptr(GPtrArray) links = g_ptr_array_new();

    dio_edit_adopt(self, node);
    g_ptr_array_add(links, dio_edit_link(self, dio_path_get_node(parent),
                                         dio_group_children_field(), DIO_APPEND, node, error));
    if (links->pdata[0])
        dio_edit_select_links(self, parent, links);
    return links->pdata[0] != NULL;
}

gboolean dio_edit_add_particles(DioDocument *self, DioPath *at, DioParticlePreset which,
                                const DioView *view, GError **error)
{
    const Preset *preset = &presets[which];
    const char *name = _(dio_particle_preset_choices[which].label);
    DioPath *place = which == DIO_PRESET_RAIN ? NULL : at, *carrier = find_carrier(self, place);
    g_autoptr(DioObject) particles =
        DIO_OBJECT(make_particles(preset, carrier && preset->fits_parent ? measure(carrier) : 1));
    g_autoptr(DioObject) transform = dio_object_new(&dio_transform_type);
    g_autofree char *label = g_strdup_printf(_("Add %s"), name);
    DioNode *node = DIO_NODE(transform);

    dio_object_link(transform, "children", particles);
    transform->name = dio_document_make_name(self, name);
    if (view && !carrier)
        dio_edit_bring_into_view(self, place, view, node);

    dio_document_begin(self, label);
    if (!(carrier ? insert_into(self, carrier, node, error)
                  : dio_edit_add_nodes(self, place, &node, 1, error)))
        return dio_document_end(self, FALSE);

    g_autoptr(DioPath) path = dio_path_extend_to_leaf(dio_document_get_primary(self));
    DioStateSet *set = dio_node_get_state(DIO_NODE(particles));
    return dio_document_end(self, dress(self, set, preset, error) &&
                                      shield(self, path, preset, carrier != NULL, error));
}
