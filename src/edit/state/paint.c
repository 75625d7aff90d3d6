#include "edit/state/paint.h"

#include "edit/animation/keying.h"
#include "edit/state/state-edit.h"
#include "scene/nodes/proxy.h"
#include "scene/state/physical-material.h"

#include <glib/gi18n-lib.h>

/* Past this many objects one overriding material is better than editing each. */
#define MAX_SURVEYED 1000
#define MAX_COMPARED 32

typedef struct {
    GHashTable *links_in; /* for each object met, how many links lead to it from the others */
    GPtrArray *materials;
    guint n_holders; /* of materials, the node included */
    gboolean draws;
    gboolean has_bare_geometry; /* which would take its material from above the node */
    gboolean incomplete;
} Survey;

static void survey_clear(Survey *self)
{
    g_clear_pointer(&self->links_in, g_hash_table_unref);
    g_clear_pointer(&self->materials, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

static DioLink *find_material(gconstpointer holder)
{
    const DioStateSet *set = dio_state_is_held_by(holder) ? dio_object_get_state_set(holder) : NULL;
    return set ? dio_state_set_find(set, dio_entry_of(&dio_material_type, 0)) : NULL;
}

static gboolean holds_state(const DioObject *object)
{
    return dio_object_is_a(object, &dio_node_type) || dio_object_is_a(object, &dio_geometry_type);
}

/* As particles do. A material on such a leaf is not there to be painted. */
static gboolean has_own_colors(const DioObject *object)
{
    const DioNodeClass *klass =
        dio_object_is_a(object, &dio_node_type) ? object->type->klass : NULL;

    return klass && klass->get_part && !klass->geometry;
}

static void visit(Survey *self, DioObject *object, gboolean covered)
{
    if (has_own_colors(object))
        return;

    const guint links_in = GPOINTER_TO_UINT(g_hash_table_lookup(self->links_in, object));

    g_hash_table_insert(self->links_in, object, GUINT_TO_POINTER(links_in + 1));
    if (links_in > 0) {
        self->has_bare_geometry |= !covered && holds_state(object) && !find_material(object);
        return;
    }
    if (holds_state(object) && find_material(object)) {
        covered = TRUE;
        self->n_holders++;
    }
    if (object->type == &dio_material_type || object->type == &dio_physical_material_type)
        g_ptr_array_add(self->materials, object);
    if (dio_object_is_a(object, &dio_geometry_type)) {
        self->draws = TRUE;
        self->has_bare_geometry |= !covered;
    }
    self->incomplete |= object->type == &dio_proxy_type;

    for (DioLinkIter i = {object}; !self->incomplete && dio_link_iter_next(&i);) {
        self->incomplete = g_hash_table_size(self->links_in) > MAX_SURVEYED;
        if (dio_link_is_owning(i.link))
            visit(self, i.link->target, covered);
    }
}

static void survey_take(Survey *self, DioNode *node)
{
    const DioLink *own = find_material(node);

    *self = (Survey){g_hash_table_new(NULL, NULL), g_ptr_array_new()};
    if (own && ((DioAttributeUse *) own->use)->override) {
        self->draws = TRUE;
        g_hash_table_insert(self->links_in, node, GUINT_TO_POINTER(1));
        visit(self, own->owner, TRUE);
    } else {
        visit(self, &node->object, FALSE);
    }
    self->draws |= self->incomplete;
}

/* Whether every way up from @object passes through @node. */
static gboolean is_only_below(const Survey *self, const DioObject *object, const DioNode *node,
                              GHashTable *checked)
{
    if (object == &node->object || !g_hash_table_add(checked, (gpointer) object))
        return TRUE;
    if (GPOINTER_TO_UINT(g_hash_table_lookup(self->links_in, object)) < object->n_users)
        return FALSE;
    for (const DioLink *link = object->users; link; link = link->next_user)
        if (!is_only_below(self, link->owner, node, checked))
            return FALSE;
    return TRUE;
}

static gboolean owns_its_materials(const Survey *self, const DioNode *node)
{
    g_autoptr(GHashTable) checked = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < self->materials->len; i++)
        if (!is_only_below(self, self->materials->pdata[i], node, checked))
            return FALSE;
    return !self->incomplete;
}

const DioField *dio_paint_field(const DioType *type)
{
    return dio_type_find_field(type, type == &dio_material_type ? "diffuse" : "base-color");
}

static const DioField *field_of(gconstpointer material)
{
    return dio_paint_field(DIO_OBJECT(material)->type);
}

static gboolean tracks_diffuse(const DioMaterial *material)
{
    return material->object.type == &dio_material_type &&
           (material->color_tracking == DIO_TRACK_DIFFUSE ||
            material->color_tracking == DIO_TRACK_AMBIENT_AND_DIFFUSE);
}

static gboolean are_of_one_kind(const GPtrArray *materials)
{
    for (guint i = 1; i < materials->len; i++)
        if (field_of(materials->pdata[i]) != field_of(materials->pdata[0]))
            return FALSE;
    return TRUE;
}

static void peek_first(const Survey *self, DioValue *out)
{
    if (self->materials->len > 0)
        dio_object_peek(self->materials->pdata[0], field_of(self->materials->pdata[0]), out);
    else
        dio_object_peek_default(dio_material_type.info->prototype,
                                dio_paint_field(&dio_material_type), out);
}

GPtrArray *dio_paint_list_materials(const GPtrArray *nodes)
{
    g_auto(Survey) survey;
    survey_take(&survey, nodes->pdata[0]);

    if (nodes->len > 1 || survey.materials->len == 0 || !are_of_one_kind(survey.materials) ||
        !owns_its_materials(&survey, nodes->pdata[0]))
        return NULL;
    for (guint i = 0; i < survey.materials->len; i++)
        if (tracks_diffuse(survey.materials->pdata[i]))
            return NULL;
    return dio_objects_new_from(survey.materials);
}

gboolean dio_paint_peek(const GPtrArray *nodes, DioValue *color, DioMixed *mixed)
{
    g_autoptr(GPtrArray) materials = g_ptr_array_new();
    gboolean unknown = FALSE;

    for (guint i = 0; i < MIN(nodes->len, MAX_COMPARED); i++) {
        g_auto(Survey) survey;
        survey_take(&survey, nodes->pdata[i]);
        if (i == 0 && !survey.draws)
            return FALSE;
        if (i == 0)
            peek_first(&survey, color);
        unknown |= survey.incomplete;
        g_ptr_array_extend(materials, survey.materials, NULL, NULL);
    }
    for (guint i = 0; i < materials->len; i++)
        unknown |= tracks_diffuse(materials->pdata[i]);

    DioValue first;
    if (unknown || !are_of_one_kind(materials))
        *mixed = DIO_MIXED_ALL;
    else
        *mixed =
            materials->len ? dio_objects_peek(materials, field_of(materials->pdata[0]), &first) : 0;
    return TRUE;
}

static gboolean paint_material(DioDocument *self, DioMaterial *material, const DioValueEdit *edit,
                               GError **error)
{
    const DioField *field = field_of(material);
    DioValue color;
    dio_object_peek(material, field, &color);

    /* An ambient colour that went with the diffuse one still does. */
    const gboolean with_ambient =
        material->object.type == &dio_material_type &&
        (material->color_tracking == DIO_TRACK_AMBIENT_AND_DIFFUSE ||
         dio_value_equal(&color, &DIO_VALUE(COLOR, .color = material->front.ambient)));
    dio_value_edit_apply(edit, field->hard, &color);
    if (tracks_diffuse(material) &&
        !dio_edit_set_named(self, material, "color-tracking",
                            &DIO_VALUE(ENUM, .integer = DIO_TRACK_OFF), error))
        return FALSE;
    if (with_ambient && !dio_edit_set_named(self, material, "ambient", &color, error))
        return FALSE;
    return dio_edit_set_shown(self, material, field, &color, error);
}

/* Adds to @set a copy of @model that shares its maps. */
static DioLink *link_copy(DioDocument *self, DioStateSet *set, const DioPhysicalMaterial *model,
                          GError **error)
{
    g_autoptr(DioObject) copy = dio_object_copy_values(model);

    dio_edit_adopt(self, copy);
    for (DioMapRole role = 0; role < DIO_N_MAPS; role++) {
        DioTexture *texture = dio_map_get_texture(&model->maps[role]);
        const DioField *field = dio_object_find_field(copy, dio_map_role_get_field(role));
        if (texture && !dio_edit_link(self, copy, field, 0, texture, error))
            return NULL;
    }
    return dio_edit_link(self, set, dio_object_find_field(set, "attributes"), DIO_APPEND, copy,
                         error);
}

/* The link to a material on @node that nothing else uses, made like the first of @survey if there
 * is none. */
static DioLink *ensure_own_material(DioDocument *self, DioNode *node, const Survey *survey,
                                    GError **error)
{
    const DioStateSet *old = dio_node_get_state(node);

    if (old && old->object.n_users > 1 &&
        !dio_edit_make_unique(self, dio_links_at(&node->state, 0), error))
        return NULL;

    DioStateSet *set = dio_edit_ensure_state(self, node, error);
    if (!set)
        return NULL;

    DioLink *link = dio_state_set_find(set, dio_entry_of(&dio_material_type, 0));
    if (link)
        return link->target->n_users > 1 ? dio_edit_make_unique(self, link, error) : link;

    /* A physical material's maps and finish would be lost under a plain one. */
    gpointer first = survey->materials->len ? survey->materials->pdata[0] : NULL;
    if (dio_object_is_a(first, &dio_physical_material_type))
        return link_copy(self, set, first, error);

    DioValue model;
    peek_first(survey, &model);
    link = dio_edit_add_attribute(self, set, &dio_material_type, 0, error);
    return link && dio_edit_set(self, link->target, field_of(link->target), &model, error) ? link
                                                                                           : NULL;
}

static gboolean paint_node(DioDocument *self, DioNode *node, const DioValueEdit *edit,
                           GHashTable *painted, GError **error)
{
    g_auto(Survey) survey;
    survey_take(&survey, node);
    if (!survey.draws)
        return TRUE;

    const gboolean in_place = owns_its_materials(&survey, node);
    if (!in_place || survey.has_bare_geometry) {
        const gboolean has_others =
            survey.incomplete || survey.n_holders > (find_material(node) ? 1u : 0u);
        const DioLink *link = ensure_own_material(self, node, &survey, error);
        if (!link || (!in_place && has_others &&
                      !dio_edit_set_named(self, link->use, "override",
                                          &DIO_VALUE(BOOL, .boolean = TRUE), error)))
            return FALSE;
        if (!in_place)
            g_ptr_array_set_size(survey.materials, 0);
        g_ptr_array_add(survey.materials, link->target);
    }
    for (guint i = 0; i < survey.materials->len; i++)
        if (g_hash_table_add(painted, survey.materials->pdata[i]) &&
            !paint_material(self, survey.materials->pdata[i], edit, error))
            return FALSE;
    return TRUE;
}

gboolean dio_edit_paint(DioDocument *self, const GPtrArray *nodes, const DioValueEdit *edit,
                        GError **error)
{
    g_autoptr(GHashTable) painted = g_hash_table_new(NULL, NULL);
    gboolean succeeded = TRUE;

    dio_document_begin(self, _("Set Colour"));
    for (guint i = 0; succeeded && i < nodes->len; i++)
        succeeded = paint_node(self, nodes->pdata[i], edit, painted, error);
    return dio_document_end(self, succeeded);
}
