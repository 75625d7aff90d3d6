#include "edit/state/convert.h"

#include "core/wire.h"
#include "edit/state/state-edit.h"
#include "scene/state/physical-material.h"

#include <glib/gi18n-lib.h>

#define TEXTURE_SLOT dio_entry_of(&dio_texture_type, 0)
#define MATRIX_SLOT dio_entry_of(&dio_tex_matrix_type, 0)

static gpointer find_in_set(gconstpointer set, DioEntry slot)
{
    const DioLink *link = dio_state_set_find(set, slot);
    return link ? link->target : NULL;
}

/* A physical material for @classic as it looks in @set. Returns one reference. */
static gpointer make_physical(const DioMaterial *classic, const DioStateSet *set)
{
    DioPhysicalMaterial *physical = dio_physical_material_from_classic(classic);
    const DioTexture *texture = find_in_set(set, TEXTURE_SLOT);
    const DioTexMatrix *matrix = find_in_set(set, MATRIX_SLOT);
    const DioImage *image = texture ? dio_texture_get_image(texture, NULL) : NULL;
    DioMap *map = &physical->maps[DIO_MAP_BASE_COLOR];

    if (image && dio_image_is_translucent(image))
        physical->alpha_mode = DIO_ALPHA_BLEND;
    if (texture && matrix) {
        map->offset = matrix->offset;
        map->angle = matrix->angle;
        map->scale = matrix->scale;
    }
    return physical;
}

/* Gives @set the colour map as its texture, placed as the material placed it. */
static gboolean move_map_to_set(DioDocument *self, const DioMap *map, DioStateSet *set,
                                GError **error)
{
    DioTexture *texture = dio_map_get_texture(map);
    DioMat4 placement;

    if (!texture || find_in_set(set, TEXTURE_SLOT) == texture)
        return TRUE;
    DioLink *link = dio_edit_add_attribute(self, set, &dio_texture_type, 0, error);
    if (!link || !dio_edit_replace(self, link, texture, error))
        return FALSE;

    dio_map_get_matrix(map, &placement);
    if (dio_mat4_near(&placement, &dio_mat4_identity, 0))
        return TRUE;
    link = dio_edit_add_attribute(self, set, &dio_tex_matrix_type, 0, error);
    return link &&
           dio_edit_set_named(self, link->target, "offset", &DIO_VALUE(VEC2, .vec2 = map->offset),
                              error) &&
           dio_edit_set_named(self, link->target, "angle", &DIO_VALUE(DOUBLE, .number = map->angle),
                              error) &&
           dio_edit_set_named(self, link->target, "scale", &DIO_VALUE(VEC2, .vec2 = map->scale),
                              error);
}

/* @made holds the replacements so far, by the texture that they took: users with one texture go on
 * sharing a material. */
static gboolean convert_use(DioDocument *self, DioLink *link, GHashTable *made, GError **error)
{
    DioStateSet *set = (DioStateSet *) link->owner;
    gconstpointer old = link->target;
    const gboolean is_classic = link->target->type == &dio_material_type;
    gpointer texture = is_classic ? find_in_set(set, TEXTURE_SLOT) : NULL;
    const gboolean is_shareable = !texture || !find_in_set(set, MATRIX_SLOT);
    DioObject *replacement = is_shareable ? g_hash_table_lookup(made, texture) : NULL;

    if (!replacement) {
        g_autoptr(DioObject) fresh =
            is_classic ? make_physical(old, set) : (gpointer) dio_physical_material_to_classic(old);
        fresh->name = g_strdup(link->target->name);
        dio_edit_adopt(self, fresh);
        replacement = fresh;
        if (is_shareable)
            g_hash_table_insert(made, texture, replacement);
        if (texture && !dio_edit_link(self, fresh, dio_object_find_field(fresh, "base-color-map"),
                                      0, texture, error))
            return FALSE;
    }
    return (is_classic ||
            move_map_to_set(self, &((const DioPhysicalMaterial *) old)->maps[DIO_MAP_BASE_COLOR],
                            set, error)) &&
           dio_edit_replace(self, link, replacement, error);
}

gboolean dio_edit_convert_material(DioDocument *self, gpointer material, GError **error)
{
    g_autoptr(GPtrArray) uses = g_ptr_array_new();
    g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
    gboolean is_wired = dio_object_get_wires_in(material) || dio_object_get_wires_out(material);
    gboolean succeeded = TRUE;

    if (!dio_edit_check_owned(self, material, error))
        return FALSE;
    for (DioLink *link = DIO_OBJECT(material)->users; link; link = link->next_user) {
        is_wired |= dio_link_is_dormant_wire(link);
        if (dio_link_get_field(link)->target == &dio_attribute_type)
            g_ptr_array_add(uses, link);
    }
    if (is_wired)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("“%s” has keys or connections. Remove them before converting it"),
                        dio_object_get_label(material));

    dio_document_begin(self, _("Convert Material"));
    for (guint i = 0; succeeded && i < uses->len; i++)
        succeeded = convert_use(self, uses->pdata[i], made, error);
    return dio_document_end(self, succeeded);
}

gboolean dio_edit_make_materials_physical(DioDocument *self, const GPtrArray *nodes, GError **error)
{
    g_autoptr(GPtrArray) objects = g_ptr_array_new(), materials = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    gboolean succeeded = TRUE;

    for (guint i = 0; i < nodes->len; i++)
        dio_object_collect(nodes->pdata[i], objects, seen);
    for (guint i = 0; i < objects->len; i++)
        if (DIO_OBJECT(objects->pdata[i])->type == &dio_material_type)
            g_ptr_array_add(materials, objects->pdata[i]);
    if (materials->len == 0)
        return dio_fail(error, DIO_ERROR_REFUSED, _("The selection has no classic material"));

    dio_document_begin(self, _("Make Materials Physical"));
    for (guint i = 0; succeeded && i < materials->len; i++)
        succeeded = dio_edit_convert_material(self, materials->pdata[i], error);
    return dio_document_end(self, succeeded);
}
