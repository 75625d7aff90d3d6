#include "formats/export/bake/finish.h"

#include "formats/export/bake/state-losses.h"
#include "formats/export/hash.h"
#include "formats/export/picture.h"
#include "formats/gltf/kept.h"
#include "scene/explain/explanation.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

/* Half a step of an 8-bit alpha: glTF keeps what equals the cutoff, and “greater” does not. */
#define ALPHA_STEP (0.5 / 255)

static const DioColor white = {1, 1, 1, 1}, black = {0, 0, 0, 1};

static guint hash_finish(gconstpointer key)
{
    return dio_hash_memory(key, sizeof(DioFinish));
}

static gboolean finishes_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(DioFinish)) == 0;
}

static guint hash_texture(gconstpointer key)
{
    const DioTexture *texture = key;
    return texture->data ? dio_hash_bytes(texture->data) : g_str_hash(texture->file);
}

static gboolean textures_equal(gconstpointer a, gconstpointer b)
{
    const DioTexture *x = a, *y = b;
    const DioSampler *s = &x->sampler, *t = &y->sampler;

    if (x != y && (dio_gltf_has_kept(x) || dio_gltf_has_kept(y)) &&
        !dio_tree_equal(dio_object_get_foreign_properties(x), dio_object_get_foreign_properties(y)))
        return FALSE;
    return s->wrap_s == t->wrap_s && s->wrap_t == t->wrap_t && s->min_filter == t->min_filter &&
           s->mag_filter == t->mag_filter && dio_bytes_equal(x->data, y->data) &&
           (x->data || g_str_equal(x->file, y->file));
}

void dio_palette_init(DioPalette *self, DioOutput *output)
{
    *self = (DioPalette){output, g_ptr_array_new_with_free_func(g_free),
                         g_hash_table_new(hash_finish, finishes_equal),
                         g_hash_table_new(hash_texture, textures_equal), g_string_chunk_new(1024)};
}

void dio_palette_clear(DioPalette *self)
{
    g_hash_table_unref(self->places);
    g_hash_table_unref(self->textures);
    g_ptr_array_unref(self->finishes);
    g_string_chunk_free(self->names);
}

static DioColor clamp_color(DioColor color)
{
    return (DioColor){CLAMP(color.r, 0, 1), CLAMP(color.g, 0, 1), CLAMP(color.b, 0, 1),
                      CLAMP(color.a, 0, 1)};
}

static guint add_finish(DioPalette *self, DioFinish *finish)
{
    gpointer place;

    finish->name = finish->name ? g_string_chunk_insert_const(self->names, finish->name) : NULL;
    finish->color = clamp_color(finish->color);
    finish->emission = clamp_color(finish->emission);
    finish->specular = clamp_color(finish->specular);
    if (g_hash_table_lookup_extended(self->places, finish, NULL, &place))
        return GPOINTER_TO_UINT(place);
    DioFinish *copy = g_memdup2(finish, sizeof *finish);
    g_hash_table_insert(self->places, copy, GUINT_TO_POINTER(self->finishes->len));
    g_ptr_array_add(self->finishes, copy);
    return self->finishes->len - 1;
}

guint dio_palette_add_finish(DioPalette *self, const DioFinish *finish)
{
    DioFinish copy;

    return add_finish(self, memcpy(&copy, finish, sizeof copy));
}

static DioFinish make_matt(DioColor color)
{
    return (DioFinish){.color = color,
                       .emission = black,
                       .specular = black,
                       .roughness = 1,
                       .emission_strength = 1,
                       .normal_strength = 1,
                       .occlusion_strength = 1};
}

guint dio_palette_add_plain(DioPalette *self, DioColor color)
{
    DioFinish finish = make_matt(color);

    finish.unlit = finish.two_sided = TRUE;
    finish.alpha_mode = color.a < 1 ? DIO_ALPHA_BLEND : DIO_ALPHA_OPAQUE;
    return add_finish(self, &finish);
}

static const DioTexture *add_texture(DioPalette *self, const DioTexture *texture,
                                     gboolean needs_pixels)
{
    g_autoptr(GError) error = NULL;

    /* The other kinds, and a texture's camera, are listed with all else that a format lacks. */
    if (!texture || texture->sampler.object.type != &dio_texture_type ||
        dio_texture_get_camera(texture))
        return NULL;
    if (!dio_texture_get_image(texture, &error) &&
        (needs_pixels || !dio_picture_is_for_gltf(texture))) {
        if (error)
            dio_output_lose(self->output, texture, _("its picture is missing, so it is left out"));
        return NULL;
    }
    if (texture->sampler.wrap_s == DIO_WRAP_CLAMP_TO_BORDER ||
        texture->sampler.wrap_t == DIO_WRAP_CLAMP_TO_BORDER)
        dio_output_lose(self->output, texture, _("its edge takes the place of its border colour"));
    if (!g_hash_table_contains(self->textures, texture))
        g_hash_table_add(self->textures, (gpointer) texture);
    return g_hash_table_lookup(self->textures, texture);
}

const DioTexture *dio_palette_add_texture(DioPalette *self, const DioTexture *texture)
{
    return add_texture(self, texture, !self->is_for_gltf);
}

void dio_finish_map_get_matrix(const DioFinishMap *self, DioMat4 *out)
{
    dio_mat4_compose(dio_vec3(self->offset.x, self->offset.y, 0),
                     dio_quat_from_axis(dio_vec3(0, 0, 1), self->angle),
                     dio_vec3(self->scale.x, self->scale.y, 1), out);
}

void dio_palette_read_material(DioPalette *self, const DioPhysicalMaterial *material,
                               DioFinish *finish)
{
    *finish = make_matt(material->base_color);
    finish->name = material->object.name;
    finish->keeper = dio_object_get_foreign_properties(material) ? &material->object : NULL;
    finish->is_physical = TRUE;
    finish->emission = material->emission;
    finish->metallic = CLAMP(material->metallic, 0, 1);
    finish->roughness = CLAMP(material->roughness, 0, 1);
    finish->shininess = MIN(2 / pow(MAX(finish->roughness, 0.01), 4) - 2, 1000);
    finish->specular = (DioColor){0.5, 0.5, 0.5, 1};
    finish->emission_strength = MAX(material->emission_strength, 0);
    finish->normal_strength = material->normal_strength;
    finish->occlusion_strength = CLAMP(material->occlusion_strength, 0, 1);
    if (material->alpha_mode == DIO_ALPHA_MASK) {
        finish->alpha_mode = DIO_ALPHA_MASK;
        finish->alpha_cutoff = material->alpha_cutoff;
    }
    for (guint role = 0; role < DIO_N_MAPS; role++) {
        const DioMap *map = &material->maps[role];
        const DioTexture *texture = dio_palette_add_texture(self, dio_map_get_texture(map));
        if (texture)
            finish->maps[role] =
                (DioFinishMap){texture, map->offset, map->scale, map->angle, map->uv_set};
    }
}

static void read_classic(const DioState *state, DioBakedPiece *piece, DioFinish *finish)
{
    const DioMaterial *material = dio_state_get_classic_material(state);
    const gboolean lit = dio_state_is_on(state, DIO_MODE_LIGHTING);

    *finish = make_matt(material ? material->front.diffuse : (DioColor){0.8, 0.8, 0.8, 1});
    finish->name = material ? material->object.name : NULL;
    if (material && lit) {
        const DioColor specular = material->front.specular;
        finish->emission = material->front.emission;
        finish->specular = specular;
        finish->shininess = CLAMP(material->front.shininess, 0, 128);
        /* The roughness whose highlight is as wide as Blinn and Phong's. */
        if (specular.r > 0 || specular.g > 0 || specular.b > 0)
            finish->roughness = pow(2 / (finish->shininess + 2), 0.25);
    }

    if (!dio_state_shows_vertex_colors(state))
        g_clear_pointer(&piece->colors, g_bytes_unref);
    if (piece->colors && (material || !lit || !state->context->per_pixel))
        finish->color = white;
}

/* OpenSceneGraph's files often give a whole mesh its colour by its vertices. */
static void fold_color(DioBakedPiece *piece, DioFinish *finish)
{
    DioColor overall;

    /* A physical material multiplies in linear light, and its colours are glTF's as they are. */
    if (finish->is_physical || !dio_baked_piece_has_one_color(piece, &overall))
        return;
    finish->color = (DioColor){finish->color.r * overall.r, finish->color.g * overall.g,
                               finish->color.b * overall.b, finish->color.a * overall.a};
    g_clear_pointer(&piece->colors, g_bytes_unref);
}

static gboolean unit_is_on(const DioState *state, DioUnitMode mode, guint unit)
{
    return dio_state_is_on(state, dio_mode_of_unit(mode, unit));
}

/* Gives @piece the coordinates of @unit as its first set, and @map what can stay a transform. */
static void place_texture(const DioState *state, guint unit, DioBakedPiece *piece,
                          DioFinishMap *map)
{
    const DioTexMatrix *matrix = dio_state_get_at(state, &dio_tex_matrix_type, unit);
    const DioTexGen *gen = dio_state_get_at(state, &dio_tex_gen_type, unit);
    DioUvRecipe recipe = {.set = unit, .matrix = dio_mat4_identity};
    gboolean computed = unit > 0;

    for (guint i = 0; i < 4; i++) {
        recipe.generated[i] = unit_is_on(state, (DioUnitMode) (DIO_UNIT_MODE_GEN_S + i), unit);
        recipe.planes[i] = gen ? gen->planes[i] : (DioVec4){i == 0, i == 1, 0, 0};
        computed |= recipe.generated[i];
    }
    if (matrix && !computed && dio_mat4_near(&matrix->matrix, &dio_mat4_identity, 0)) {
        *map = (DioFinishMap){map->texture, matrix->offset, matrix->scale, matrix->angle};
    } else if (matrix || computed) {
        if (matrix)
            dio_tex_matrix_get(matrix, &recipe.matrix);
        dio_baked_piece_compute_uvs(piece, &recipe);
    }
}

/* Whether the texture of @unit is laid on in a way that depends on the eye. */
static const DioTexGen *find_eye_gen(const DioState *state, guint unit)
{
    const DioTexGen *gen = dio_state_get_at(state, &dio_tex_gen_type, unit);
    return gen && gen->mode != DIO_GEN_OBJECT_LINEAR &&
                   (unit_is_on(state, DIO_UNIT_MODE_GEN_S, unit) ||
                    unit_is_on(state, DIO_UNIT_MODE_GEN_T, unit))
               ? gen
               : NULL;
}

static void read_environment(DioPalette *self, const DioTexEnv *env, const DioImage *image,
                             DioBakedPiece *piece, DioFinish *finish)
{
    if (!env || env->mode == DIO_ENV_MODULATE)
        return;
    if (env->mode == DIO_ENV_REPLACE ||
        (env->mode == DIO_ENV_DECAL && !dio_image_is_translucent(image))) {
        const gboolean takes_alpha = env->mode == DIO_ENV_REPLACE && image->channels % 2 == 0;
        finish->color = (DioColor){1, 1, 1, takes_alpha ? 1 : finish->color.a};
        finish->emission = black;
        finish->unlit = TRUE;
        g_clear_pointer(&piece->colors, g_bytes_unref);
    } else {
        dio_output_lose(self->output, env, _("the texture multiplies the colour instead"));
    }
}

/* The first unit that model formats can hold becomes the colour map. */
static void read_units(DioPalette *self, const DioState *state, DioBakedPiece *piece,
                       DioFinish *finish)
{
    DioFinishMap *map = &finish->maps[DIO_MAP_BASE_COLOR];

    for (guint unit = 0; unit < DIO_N_UNITS; unit++) {
        const DioObject *cube = dio_state_get_at(state, &dio_cube_map_type, unit);
        const DioTexture *own = dio_state_get_at(state, &dio_texture_type, unit);

        if (cube && unit_is_on(state, DIO_UNIT_MODE_CUBE_MAP, unit)) {
            dio_output_lose(self->output, cube, _("cube maps are left out"));
        } else if (!own || !unit_is_on(state, DIO_UNIT_MODE_TEXTURE, unit)) {
            continue;
        } else if (find_eye_gen(state, unit)) {
            dio_output_lose(self->output, own,
                            _("its coordinates depend on the eye, so it is left out"));
        } else if (map->texture) {
            dio_output_lose(self->output, own, _("only the first texture of a surface is kept"));
        } else if (add_texture(self, own, TRUE)) {
            *map = (DioFinishMap){add_texture(self, own, TRUE), .scale = {1, 1}};
            place_texture(state, unit, piece, map);
            read_environment(self, dio_state_get_at(state, &dio_tex_env_type, unit),
                             dio_texture_get_image(own, NULL), piece, finish);
        }
    }
}

static void read_alpha(DioPalette *self, const DioState *state, const DioBakedPiece *piece,
                       DioFinish *finish)
{
    const DioAlphaFunc *test = dio_state_get(state, &dio_alpha_func_type);
    const DioTexture *texture = finish->maps[DIO_MAP_BASE_COLOR].texture;
    const gboolean blends = dio_state_is_on(state, DIO_MODE_BLEND);
    const gboolean tested = dio_state_is_on(state, DIO_MODE_ALPHA_TEST) &&
                            (test ? test->function != DIO_COMPARE_ALWAYS
                                  : dio_state_get_bin(state, NULL) == DIO_BIN_DEPTH_SORTED);
    const double reference = test ? CLAMP(test->reference, 0, 1) : 0;
    const DioCompareFunction function = test ? test->function : DIO_COMPARE_GREATER;

    /* Other programs pay for blending with sorting faults, so it is kept only where it shows. */
    if ((!blends && !tested) ||
        (!finish->is_physical && finish->color.a >= 1 &&
         !dio_baked_piece_has_translucent_color(piece) &&
         !(texture && dio_image_is_translucent(dio_texture_get_image(texture, NULL)))))
        return;

    const gboolean keeps_above = function == DIO_COMPARE_GREATER ||
                                 function == DIO_COMPARE_GEQUAL ||
                                 (function == DIO_COMPARE_NOTEQUAL && reference == 0);
    if (tested && (!keeps_above || (blends && reference > 0.1)))
        dio_output_lose(self->output, test, _("this alpha test is not kept"));
    if (blends) {
        finish->alpha_mode = DIO_ALPHA_BLEND;
        finish->alpha_cutoff = 0;
    } else if (keeps_above && (test || !finish->is_physical)) {
        finish->alpha_mode = DIO_ALPHA_MASK;
        finish->alpha_cutoff = reference + (function == DIO_COMPARE_GEQUAL ? 0 : ALPHA_STEP);
    }
}

static void complete_classic_maps(DioFinish *finish)
{
    DioFinishMap *map = &finish->maps[DIO_MAP_BASE_COLOR];

    map->drops_alpha = map->texture && finish->alpha_mode == DIO_ALPHA_OPAQUE &&
                       dio_image_is_translucent(dio_texture_get_image(map->texture, NULL));
    /* A classic texture multiplies the glow too. */
    if (dio_finish_glows(finish))
        finish->maps[DIO_MAP_EMISSION] = *map;
}

static void read_faces(const DioState *state, const DioSurface *surface, gboolean mirrored,
                       DioBakedPiece *piece, DioFinish *finish)
{
    const DioCullFace *cull = dio_state_get(state, &dio_cull_face_type);
    const DioFrontFace *front = dio_state_get(state, &dio_front_face_type);
    const DioPolygonMode *mode = dio_state_get(state, &dio_polygon_mode_type);
    const DioShadeModel *shade = dio_state_get(state, &dio_shade_model_type);
    const gboolean culls = dio_state_is_on(state, DIO_MODE_CULL_FACE);
    const DioFace culled = cull ? cull->face : DIO_FACE_BACK;
    const gboolean shows_backs = culls && culled == DIO_FACE_FRONT;
    const DioFill fill = !mode ? DIO_FILL_SOLID : shows_backs ? mode->back : mode->front;
    gboolean reversed = (front && front->clockwise) != shows_backs;

    /* Model formats keep fronts outside under a mirror, which OpenSceneGraph does not. */
    if (culls && mirrored && !state->context->flip_mirrored)
        reversed = !reversed;
    finish->two_sided = !culls;
    if (culls && culled == DIO_FACE_BOTH)
        g_clear_pointer(&piece->triangles, g_bytes_unref);
    else if (fill != DIO_FILL_SOLID)
        dio_baked_piece_outline(piece, piece->is_cut ? NULL : surface->inner_edges,
                                fill == DIO_FILL_POINT);
    else if (reversed)
        dio_baked_piece_reverse(piece);
    if (shade && shade->flat && piece->triangles)
        g_clear_pointer(&piece->normals, g_bytes_unref);
}

void dio_palette_dress(DioPalette *self, DioBakedPiece *piece, const DioSurface *surface,
                       const DioState *state, gboolean mirrored)
{
    const DioPhysicalMaterial *physical = dio_state_get_physical_material(state);
    DioFinish finish;

    if (physical)
        dio_palette_read_material(self, physical, &finish);
    else
        read_classic(state, piece, &finish);
    fold_color(piece, &finish);
    finish.unlit = !dio_state_is_on(state, DIO_MODE_LIGHTING);
    if (!physical)
        read_units(self, state, piece, &finish);
    read_alpha(self, state, piece, &finish);
    if (!physical)
        complete_classic_maps(&finish);
    read_faces(state, surface, mirrored, piece, &finish);
    dio_state_list_losses(state, piece, self->output);

    guint n_uv_sets = 0;
    for (guint role = 0; role < DIO_N_MAPS; role++)
        if (finish.maps[role].texture)
            n_uv_sets = MAX(n_uv_sets, finish.maps[role].uv_set + 1);
    dio_baked_piece_settle_uvs(piece, n_uv_sets);
    for (guint i = 0; i < DIO_N_LIGHTS && !finish.unlit; i++)
        *(dio_state_is_on(state, (DioMode) (DIO_MODE_LIGHT0 + i)) ? &self->lights_on
                                                                  : &self->lights_off) |= 1u << i;
    if (!dio_baked_piece_is_empty(piece))
        piece->finish = add_finish(self, &finish);
}
