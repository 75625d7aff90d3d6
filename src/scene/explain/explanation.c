#include "scene/explain/explanation.h"

#include "core/text.h"
#include "scene/explain/describe.h"
#include "scene/explain/fleeting.h"
#include "scene/explain/leaf.h"
#include "scene/explain/physical-notes.h"
#include "scene/explain/primitive-notes.h"
#include "scene/explain/programs.h"
#include "scene/explain/values.h"
#include "scene/opaque.h"
#include "scene/state/attributes.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

gboolean dio_state_shows_vertex_colors(const DioState *self)
{
    const DioMaterial *material = dio_state_get_classic_material(self);

    if (!material)
        return TRUE;
    if (!dio_state_is_on(self, DIO_MODE_LIGHTING))
        return !self->context->per_pixel || material->color_tracking != DIO_TRACK_OFF;
    return material->color_tracking == DIO_TRACK_DIFFUSE ||
           material->color_tracking == DIO_TRACK_AMBIENT_AND_DIFFUSE;
}

static void set_rival(DioClaim *self, const DioClaim *rival)
{
    self->rival = rival ? rival->offer.holder : NULL;
    self->rival_path = rival ? rival->path : NULL;
}

/* Gives the offers made since the last call their @path. */
static void add_claims(GArray *claims, const GArray *offers, DioPath *path)
{
    for (guint i = claims->len; i < offers->len; i++)
        g_array_append_vals(claims, &(DioClaim){g_array_index(offers, DioOffer, i), path}, 1);
}

/* @claims are by entry, and then from the root down. */
static void judge(GArray *claims)
{
    DioClaim *leader = NULL;

    for (guint i = 0; i < claims->len; i++) {
        DioClaim *claim = &g_array_index(claims, DioClaim, i);

        if (leader && leader->offer.entry != claim->offer.entry)
            leader = NULL;
        if (claim->offer.result == DIO_OFFER_MUTED) {
            claim->fate = DIO_FATE_MUTED;
        } else if (claim->offer.result == DIO_OFFER_OVERRIDDEN) {
            claim->fate = DIO_FATE_OVERRIDDEN;
            set_rival(claim, leader);
        } else {
            if (leader) {
                leader->fate = DIO_FATE_REPLACED;
                set_rival(leader, claim);
                claim->resisted = (leader->offer.flags & DIO_STATE_OVERRIDE) != 0;
                set_rival(claim, claim->resisted ? leader : NULL);
            }
            leader = claim;
        }
    }
}

static int compare_claims(gconstpointer a, gconstpointer b)
{
    const DioClaim *left = a, *right = b;

    return dio_entry_compare(&left->offer.entry, &right->offer.entry);
}

/* A ClipNode from a file switches its modes on twice: by itself, and in its state set. */
static void drop_echoes(GArray *claims)
{
    for (guint i = claims->len; i-- > 1;) {
        const DioOffer *own = &g_array_index(claims, DioClaim, i - 1).offer;
        const DioOffer *next = &g_array_index(claims, DioClaim, i).offer;

        if (!own->set && own->entry == next->entry && own->holder == next->holder &&
            own->result == next->result && next->flags & DIO_STATE_ON)
            g_array_remove_index(claims, i - 1);
    }
}

DioExplanation *dio_explanation_new(const DioScene *scene, DioPath *path, DioGeometry *geometry)
{
    DioExplanation *self = g_new0(DioExplanation, 1);
    g_autoptr(GArray) offers = g_array_new(FALSE, FALSE, sizeof(DioOffer));
    g_autoptr(GPtrArray) steps = dio_path_list_steps(path);

    self->path = dio_path_ref(path);
    self->geometry = geometry;
    self->claims = g_array_new(FALSE, FALSE, sizeof(DioClaim));
    dio_state_init(&self->state, dio_scene_get_context(scene), offers);
    add_claims(self->claims, offers, NULL);
    for (guint i = 0; i < steps->len; i++) {
        dio_state_enter(&self->state, dio_path_get_node(steps->pdata[i]), offers);
        add_claims(self->claims, offers, steps->pdata[i]);
    }
    if (geometry) {
        dio_state_enter(&self->state, geometry, offers);
        add_claims(self->claims, offers, path);
    }
    /* The sort is stable. */
    g_array_sort(self->claims, compare_claims);
    drop_echoes(self->claims);
    judge(self->claims);
    return self;
}

void dio_explanation_free(DioExplanation *self)
{
    dio_path_unref(self->path);
    dio_state_clear(&self->state);
    g_array_unref(self->claims);
    g_free(self);
}

const DioClaim *dio_explanation_get_claims(const DioExplanation *self, DioEntry entry,
                                           guint *n_claims)
{
    const DioClaim *first = NULL;

    *n_claims = 0;
    for (guint i = 0; i < self->claims->len; i++) {
        const DioClaim *claim = &g_array_index(self->claims, DioClaim, i);
        if (claim->offer.entry == entry && ++*n_claims == 1)
            first = claim;
    }
    return first;
}

const DioClaim *dio_explanation_get_winner(const DioExplanation *self, DioEntry entry)
{
    guint n_claims;
    const DioClaim *claims = dio_explanation_get_claims(self, entry, &n_claims);

    for (guint i = 0; i < n_claims; i++)
        if (claims[i].fate == DIO_FATE_IN_EFFECT)
            return &claims[i];
    return NULL;
}

/* Whether a mode or the bin is worth listing where nothing claims it. */
static gboolean matters(const DioExplanation *self, DioEntry entry)
{
    if (entry == DIO_MODE_LIGHTING)
        return TRUE;
    if (entry == DIO_ENTRY_BIN)
        return dio_state_get_bin(&self->state, NULL) != DIO_BIN_STATE_SORTED;
    /* The other lights are on for a LightSource to use, and mean nothing until one does. */
    if (entry > DIO_MODE_LIGHT0 && entry < DIO_MODE_UNIT0)
        return FALSE;
    return dio_state_is_on(&self->state, entry);
}

GArray *dio_explanation_list(const DioExplanation *self)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(DioEntry));
    guint n_claims;

    for (guint i = 0; i < self->claims->len; i++) {
        const DioClaim *claim = &g_array_index(self->claims, DioClaim, i);
        if (i == 0 || claim->offer.entry != claim[-1].offer.entry)
            g_array_append_val(entries, claim->offer.entry);
    }
    for (DioEntry entry = 0; entry <= DIO_ENTRY_BIN; entry++)
        if (!dio_explanation_get_claims(self, entry, &n_claims) && matters(self, entry))
            g_array_append_val(entries, entry);
    g_array_sort(entries, dio_entry_compare);
    return entries;
}

static char *describe_bin(DioBin bin, int number)
{
    const DioField *field = dio_type_find_field(&dio_state_set_type, "bin");
    return g_strdup_printf("%d · %s", number, _(field->choices[bin].label));
}

char *dio_explanation_describe_value(const DioExplanation *self, DioEntry entry)
{
    if (dio_entry_is_mode(entry))
        return g_strdup(dio_state_is_on(&self->state, entry) ? _("On") : _("Off"));
    if (entry == DIO_ENTRY_BIN) {
        int number;
        const DioBin bin = dio_state_get_bin(&self->state, &number);
        return describe_bin(bin, number);
    }

    const DioObject *attribute = dio_state_get_slot(&self->state, entry);
    return attribute ? dio_describe_attribute(attribute) : g_strdup(_("None"));
}

static char *describe_unclaimed(const DioState *state, DioEntry entry)
{
    g_auto(DioState) bare = {0};

    dio_state_init(&bare, state->context, NULL);
    if (entry == DIO_MODE_ALPHA_TEST && dio_state_get_bin(state, NULL) == DIO_BIN_DEPTH_SORTED &&
        !dio_state_get(state, &dio_alpha_func_type))
        return g_strdup(_("Implied by the sorted bin"));
    if (entry == DIO_ENTRY_BIN && dio_state_get_bin(state, NULL) != DIO_BIN_STATE_SORTED)
        return g_strdup(_("Implied by transparency"));
    if (entry == DIO_MODE_LIGHT0)
        return g_strdup(dio_state_get_physical_material(state)
                            ? _("Only for a Light Source: no headlight reaches a physical material")
                            : _("The headlight, or a Light Source. Other lights need no mode"));
    if (entry >= DIO_N_MODES || dio_state_is_on(state, entry) == dio_state_is_on(&bare, entry))
        return g_strdup(_("The scene’s default"));

    char *followed =
        dio_state_get_physical_material(state) ? dio_physical_describe_mode(entry) : NULL;
    if (followed)
        return followed;

    const DioEntry user = dio_state_find_user(state, entry);
    if (user != DIO_ENTRY_NONE) {
        g_autofree char *name = dio_describe_entry(user);
        return g_strdup_printf(_("Implied by %s"), name);
    }
    return g_strdup(_("Implied by transparency"));
}

static char *describe_image_trouble(gconstpointer attribute)
{
    const gboolean cube = dio_object_is_a(attribute, &dio_cube_map_type);
    const guint n_images =
        cube ? DIO_N_FACES : (guint) dio_object_is_a(attribute, &dio_texture_type);
    guint n_slices;

    if (!cube && n_images > 0 &&
        (dio_texture_get_camera(attribute) || dio_texture_get_slices(attribute, &n_slices)))
        return NULL;
    if (dio_object_is_a(attribute, &dio_texture_array_type) &&
        ((const DioTextureArray *) attribute)->layers.length > 0)
        return g_strdup(_("No effect: one of its layers has no image"));
    for (guint i = 0; i < n_images; i++) {
        g_autoptr(GError) error = NULL;
        if (cube ? dio_cube_map_get_image(attribute, i, &error)
                 : dio_texture_get_image(attribute, &error))
            continue;
        if (!error)
            return g_strdup(cube ? _("No effect: it has no image")
                                 : _("No effect: it has no image, and shows no camera"));

        const char *file = cube ? ((const DioCubeMap *) attribute)->files[i]
                                : ((const DioTexture *) attribute)->file;
        g_autofree char *name = g_filename_display_name(file ? file : "");
        return g_strdup_printf(_("No effect: its image %s is missing or cannot be read: %s"), name,
                               dio_text_show(error->message));
    }
    return NULL;
}

static char *describe_material_trouble(const DioExplanation *self, const DioMaterial *material)
{
    if (!self->geometry || !dio_geometry_get_surface(self->geometry)->colors)
        return NULL;
    if (!dio_state_is_on(&self->state, DIO_MODE_LIGHTING) &&
        dio_state_shows_vertex_colors(&self->state))
        return g_strdup(_("No effect: with lighting off, the vertex colours show"));
    return material->color_tracking == DIO_TRACK_OFF
               ? NULL
               : g_strdup(_("The geometry’s vertex colours replace part of it"));
}

static char *describe_missing_coordinates(const DioExplanation *self, DioEntry slot)
{
    const int unit = dio_entry_get_unit(slot);

    if (!self->geometry || dio_entry_get_type(slot) != &dio_texture_type ||
        dio_state_is_on(&self->state, dio_mode_of_unit(DIO_UNIT_MODE_GEN_S, unit)))
        return NULL;

    const DioSurface *surface = dio_geometry_get_surface(self->geometry);
    if (((guint) unit < surface->n_uv_sets && surface->uv_sets[unit]) ||
        (unit == 0 && surface->uvw) ||
        (surface->points && dio_state_is_on(&self->state, DIO_MODE_POINT_SPRITE)))
        return NULL;
    return g_strdup_printf(
        _("No pattern: the geometry has no texture coordinates. Add “%s” to make some"),
        _(dio_tex_gen_type.label));
}

static char *describe_attribute_trouble(const DioExplanation *self, DioEntry slot)
{
    gconstpointer attribute = dio_state_get_slot(&self->state, slot);
    char *trouble = dio_primitive_describe_trouble(self, slot);

    if (trouble)
        return trouble;
    if (dio_program_describe_trouble(&self->state, slot, self->geometry != NULL, &trouble))
        return trouble ? trouble : describe_image_trouble(attribute);
    if (dio_state_get_physical_material(&self->state) &&
        (slot == dio_entry_of(&dio_material_type, 0) ||
         slot == dio_entry_of(&dio_light_model_type, 0) || dio_entry_get_unit(slot) >= 0))
        return dio_physical_describe_trouble(&self->state, slot, self->geometry);

    trouble = dio_object_is_a(attribute, &dio_material_type)
                  ? describe_material_trouble(self, attribute)
                  : describe_image_trouble(attribute);
    DioMode first;
    const guint n = dio_attribute_get_modes(attribute, MAX(dio_entry_get_unit(slot), 0), &first);

    if (trouble || n == 0)
        return trouble;
    for (guint i = 0; i < n; i++)
        if (dio_state_is_on(&self->state, first + i))
            return describe_missing_coordinates(self, slot);
    return g_strdup_printf(_("No effect: the mode “%s” is off"), _(dio_mode_keys[first].label));
}

char *dio_explanation_describe_note(const DioExplanation *self, DioEntry entry)
{
    if (!dio_explanation_get_winner(self, entry))
        return describe_unclaimed(&self->state, entry);
    if (!dio_entry_is_slot(entry))
        return NULL;
    return describe_attribute_trouble(self, entry);
}

char *dio_claim_describe_value(const DioClaim *self)
{
    if (dio_entry_is_mode(self->offer.entry))
        return g_strdup(self->offer.flags & DIO_STATE_ON ? _("On") : _("Off"));
    if (self->offer.entry == DIO_ENTRY_BIN)
        return describe_bin((DioBin) self->offer.set->bin, self->offer.set->bin_number);
    return dio_describe_attribute(self->offer.attribute);
}

static char *describe_holder(const DioObject *holder, const DioPath *path)
{
    if (!path)
        return g_strdup(_("Scene Settings"));
    if (holder == path->link->target)
        return dio_describe_instance(path);

    g_autofree char *place = dio_describe_geometry_place(holder);
    /* Translators: a type and a name, as in "Material of Wing". */
    return g_strdup_printf(_("%s of %s"), place ? place : dio_object_get_label(holder),
                           dio_object_get_label(path->link->target));
}

static void append_kept(GString *text, const DioObject *holder, const DioPath *path)
{
    const DioStateSet *set = dio_object_get_state_set(holder);
    g_autoptr(GPtrArray) classes = g_ptr_array_new_with_free_func(g_free);

    for (DioLinkIter i = {DIO_OBJECT(set)}; set && dio_link_iter_next(&i);) {
        g_autofree char *name =
            dio_object_is_opaque(i.link->target) ? dio_describe_class(i.link->target) : NULL;
        if (name && !g_ptr_array_find_with_equal_func(classes, name, g_str_equal, NULL))
            g_ptr_array_add(classes, g_steal_pointer(&name));
    }
    if (classes->len == 0)
        return;
    g_ptr_array_add(classes, NULL);

    g_autofree char *list = g_strjoinv(", ", (char **) classes->pdata);
    g_autofree char *where = describe_holder(holder, path);
    g_string_append(text, text->len ? "\n" : "");
    g_string_append_printf(text, _("Kept from the file but not drawn, on “%s”: %s"), where, list);
}

static void append_coats(GString *text, const DioPath *path)
{
    DioNode *node = dio_path_get_node(path);
    DioStateSet *const *coats;

    if (!dio_node_get_class(node)->get_coats ||
        dio_node_get_class(node)->get_coats(node, &coats) == 0)
        return;

    g_autofree char *name = dio_describe_instance(path);
    g_string_append(text, text->len ? "\n" : "");
    /* Translators: a name and a type, such as Outline. */
    g_string_append_printf(
        text, _("“%s” (%s) draws it twice, under overrides of its own that are not listed"), name,
        _(node->object.type->label));
}

char *dio_explanation_describe_kept(const DioExplanation *self)
{
    g_autoptr(GPtrArray) steps = dio_path_list_steps(self->path);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < steps->len; i++) {
        append_kept(text, DIO_OBJECT(dio_path_get_node(steps->pdata[i])), steps->pdata[i]);
        append_coats(text, steps->pdata[i]);
    }
    if (self->geometry)
        append_kept(text, &self->geometry->object, self->path);
    dio_fleeting_append_notes(self, text);
    return g_string_free(text, text->len == 0);
}

char *dio_claim_describe_holder(const DioClaim *self)
{
    return describe_holder(self->offer.holder, self->path);
}

char *dio_claim_describe_fate(const DioClaim *self)
{
    if (self->fate == DIO_FATE_MUTED)
        return g_strdup(_("Muted"));
    if (!self->rival)
        return NULL;

    g_autofree char *rival = describe_holder(self->rival, self->rival_path);
    if (self->fate == DIO_FATE_IN_EFFECT)
        return g_strdup_printf(_("Protected from the override of “%s”"), rival);
    if (self->fate == DIO_FATE_OVERRIDDEN)
        return g_strdup_printf(_("Lost to the override of “%s”"), rival);
    return g_strdup_printf(self->offer.flags & DIO_STATE_OVERRIDE
                               ? _("Replaced by “%s”, which is protected")
                               : _("Replaced by “%s”, further down"),
                           rival);
}
