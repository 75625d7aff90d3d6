/* The materials of an MTL file. */
#include "formats/export/obj/writer.h"
#include "formats/export/picture.h"

#include <glib/gi18n-lib.h>

const DioFinishMap *dio_obj_get_first_map(const DioFinish *finish)
{
    for (guint role = 0; role < DIO_N_MAPS; role++)
        if (finish->maps[role].texture)
            return &finish->maps[role];
    return NULL;
}

static gboolean lie_alike(const DioFinishMap *a, const DioFinishMap *b)
{
    return a->angle == b->angle && a->offset.x == b->offset.x && a->offset.y == b->offset.y &&
           a->scale.x == b->scale.x && a->scale.y == b->scale.y;
}

/* Whether a scale and an offset lead from the coordinates of @first to those of @map. */
static gboolean can_follow(const DioFinishMap *map, const DioFinishMap *first)
{
    return map->uv_set == first->uv_set &&
           (lie_alike(map, first) ||
            (map->angle == 0 && first->angle == 0 && first->scale.x != 0 && first->scale.y != 0));
}

static gboolean put_map(DioObjWriter *self, GString *out, const char *keyword,
                        const DioFinish *finish, DioMapRole role, GError **error)
{
    const DioFinishMap *map = &finish->maps[role], *first = dio_obj_get_first_map(finish);
    const DioTexture *texture = map->texture;
    DioPicture *picture = dio_pictures_get(self->pictures, self->output, map, error);

    if (!picture)
        return FALSE;
    if (!picture->file && !self->fragment)
        picture->file = dio_output_add_file(self->output, picture->stem,
                                            dio_picture_get_extension(picture), picture->contents);
    const DioWrap s = texture->sampler.wrap_s, t = texture->sampler.wrap_t;
    const gboolean clamps = s >= DIO_WRAP_CLAMP_TO_EDGE && t >= DIO_WRAP_CLAMP_TO_EDGE;
    if (!clamps && (s != DIO_WRAP_REPEAT || t != DIO_WRAP_REPEAT))
        dio_output_lose(self->output, texture, _("it repeats both ways"));
    g_string_append_printf(out, "\n%s%s", keyword, clamps ? " -clamp on" : "");
    if (role == DIO_MAP_NORMAL && finish->normal_strength != 1)
        dio_obj_put_fixed(g_string_append(out, " -bm"), finish->normal_strength, 6);
    if (!lie_alike(map, first)) {
        const DioVec3 scale = {map->scale.x / first->scale.x, map->scale.y / first->scale.y, 1};

        dio_obj_put_vector(out, " -s", scale, 6);
        dio_obj_put_vector(out, " -o",
                           dio_vec3(map->offset.x - scale.x * first->offset.x,
                                    map->offset.y - scale.y * first->offset.y, 0),
                           6);
    }
    if (self->fragment)
        dio_put_mark(g_string_append_c(out, ' '), DIO_MARK_PICTURE,
                     dio_fragment_add_picture(self->fragment, picture->contents));
    else
        g_string_append_printf(out, " %s", picture->file);
    return TRUE;
}

static void put_color(GString *out, const char *keyword, DioColor color)
{
    dio_obj_put_vector(out, keyword, dio_vec3(color.r, color.g, color.b), 6);
}

static gboolean put_material(DioObjWriter *self, GString *out, const DioFinish *finish,
                             GError **error)
{
    static const char *const keywords[DIO_N_MAPS] = {
        [DIO_MAP_BASE_COLOR] = "map_Kd", [DIO_MAP_NORMAL] = "norm", [DIO_MAP_EMISSION] = "map_Ke"};
    const DioFinishMap *first = dio_obj_get_first_map(finish);

    put_color(out, "\nKa", finish->color);
    put_color(out, "\nKd", finish->color);
    put_color(out, "\nKs", finish->specular);
    put_color(out, "\nKe", finish->emission);
    dio_obj_put_fixed(g_string_append(out, "\nNs"), finish->shininess, 6);
    dio_obj_put_fixed(g_string_append(out, "\nd"),
                      finish->alpha_mode == DIO_ALPHA_BLEND ? finish->color.a : 1, 6);
    g_string_append(out, finish->unlit ? "\nillum 0" : "\nillum 2");
    if (finish->is_physical) {
        dio_obj_put_fixed(g_string_append(out, "\nPr"), finish->roughness, 6);
        dio_obj_put_fixed(g_string_append(out, "\nPm"), finish->metallic, 6);
    }
    if (!finish->two_sided)
        dio_output_lose(self->output, NULL, _("Back faces are no longer culled"));
    if (finish->alpha_mode == DIO_ALPHA_MASK)
        dio_output_lose(self->output, NULL, _("Cut-out surfaces are blended instead"));

    for (guint role = 0; role < DIO_N_MAPS; role++) {
        const DioFinishMap *map = &finish->maps[role];
        if (!map->texture)
            continue;
        if (!keywords[role] || !can_follow(map, first))
            dio_output_lose(self->output, map->texture, _("the format has no place for this map"));
        else if (!put_map(self, out, keywords[role], finish, role, error))
            return FALSE;
    }

    const DioFinishMap *color = &finish->maps[DIO_MAP_BASE_COLOR];
    return !color->texture || finish->alpha_mode == DIO_ALPHA_OPAQUE ||
           !dio_image_is_translucent(dio_texture_get_image(color->texture, NULL)) ||
           put_map(self, out, "map_d", finish, DIO_MAP_BASE_COLOR, error);
}

gboolean dio_obj_put_materials(DioObjWriter *self, GString *out, GError **error)
{
    const GPtrArray *finishes = self->bake->palette.finishes;
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < finishes->len; i++) {
        const DioFinish *finish = finishes->pdata[i];
        g_autofree char *stem =
            dio_obj_make_word(finish->name && *finish->name ? finish->name : "Material");
        char *name =
            self->fragment ? dio_obj_number_name(self, stem, DIO_OBJ_MATERIALS) : g_strdup(stem);

        for (guint number = i + 1; g_hash_table_contains(taken, name); number++) {
            g_free(name);
            name = g_strdup_printf("%s.%u", stem, number);
        }
        g_hash_table_add(taken, name);
        g_ptr_array_add(self->names, name);
        g_string_append_printf(out, "\n\nnewmtl %s", name);
        if (!put_material(self, out, finish, error))
            return FALSE;
    }
    return TRUE;
}
