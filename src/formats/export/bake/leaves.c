/* Shapes, text, cameras and lights. */
#include "formats/export/bake/baker.h"

#include "formats/export/hash.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/light.h"
#include "scene/nodes/transform.h"
#include "scene/rig/rigged-shape.h"

#include <glib/gi18n-lib.h>

/* A label is given the size that it has in a picture this high which frames the scene. */
#define LABEL_PICTURE 720
#define LABEL_FOV 40
/* In metres, or as a share of a larger mesh's size. */
#define CLOSE_ENOUGH 1e-4

typedef struct {
    const DioNode *leaf;
    const DioState *state;
    gsize mirrored;
} MadeKey;

static guint hash_made(gconstpointer key)
{
    return dio_hash_memory(key, sizeof(MadeKey));
}

static gboolean made_equal(gconstpointer a, gconstpointer b)
{
    const MadeKey *x = a, *y = b;
    return x->leaf == y->leaf && x->state == y->state && x->mirrored == y->mirrored;
}

static guint hash_mesh(gconstpointer key)
{
    const DioBakedMesh *mesh = key;
    guint hash = g_direct_hash(mesh->source);

    for (guint i = 0; i < mesh->n_pieces; i++)
        hash = hash * 31 + mesh->pieces[i].finish +
               (mesh->pieces[i].is_cut ? dio_hash_bytes(mesh->pieces[i].positions) : 0);
    return hash;
}

static gboolean meshes_equal(gconstpointer a, gconstpointer b)
{
    const DioBakedMesh *x = a, *y = b;

    if (x->source != y->source || x->n_pieces != y->n_pieces)
        return FALSE;
    for (guint i = 0; i < x->n_pieces; i++)
        if (!dio_baked_piece_equal(&x->pieces[i], &y->pieces[i]))
            return FALSE;
    return TRUE;
}

void dio_baker_init_leaves(DioBaker *self)
{
    self->made = g_hash_table_new_full(hash_made, made_equal, g_free, NULL);
    self->mesh_places = g_hash_table_new(hash_mesh, meshes_equal);
    dio_lettering_init(&self->lettering);
}

void dio_baker_clear_leaves(DioBaker *self)
{
    g_hash_table_unref(self->made);
    g_hash_table_unref(self->mesh_places);
    dio_lettering_clear(&self->lettering);
}

gboolean dio_node_is_aimed(const DioNode *node)
{
    return dio_object_is_a(node, &dio_camera_type) || dio_object_is_a(node, &dio_light_type) ||
           dio_object_is_a(node, &dio_light_source_type);
}

/* Keeps the piece after the last of @mesh, if there is anything in it. */
static void keep_piece(DioBakedMesh *mesh)
{
    if (dio_baked_piece_is_empty(&mesh->pieces[mesh->n_pieces]))
        dio_baked_piece_clear(&mesh->pieces[mesh->n_pieces]);
    else
        mesh->n_pieces++;
}

void dio_bake_check_precision(const DioBake *self, const DioBakedPiece *piece, double scale,
                              double error_size)
{
    const DioAabb *box = piece->geometry ? &dio_geometry_get_surface(piece->geometry)->box : NULL;

    if (box && error_size > CLOSE_ENOUGH &&
        error_size > CLOSE_ENOUGH * scale * dio_vec3_distance(box->min, box->max))
        dio_output_lose(self->output, piece->geometry,
                        _("it lies so far out that its vertices lose precision"));
}

static void add_surface(DioBaker *self, const MadeKey *key, const DioSpot *spot,
                        const DioPart *part, DioBakedMesh *mesh)
{
    DioGeometry *geometry = part->geometry;
    const DioSurface *surface = part->surface;
    DioBakedPiece *piece = &mesh->pieces[mesh->n_pieces];

    if (!part->shows) {
        dio_output_lose(self->output, part->source, _("it does not show, so it is left out"));
        return;
    }
    dio_baker_check(self, part->source, NULL);
    dio_baked_piece_init(piece, surface);
    piece->geometry = geometry;
    dio_baked_piece_crop(piece, spot->crops, &spot->world);
    if (self->bake->flags & DIO_BAKE_LOOKS && !dio_baked_piece_is_empty(piece))
        dio_palette_dress(&self->bake->palette, piece, surface,
                          dio_baker_enter(self, key->state, geometry), (gboolean) key->mirrored);
    /* A mesh has one origin, and a skin has no use for the place of its node. */
    const DioVec3 origin = mesh->source->object.type == &dio_rigged_shape_type
                               ? dio_vec3(0, 0, 0)
                               : mesh->pieces->origin;
    dio_bake_check_precision(self->bake, piece, 1,
                             dio_geometry_get_rig_rounding(geometry) +
                                 dio_baked_piece_move_origin(piece, origin));
    keep_piece(mesh);
}

static void add_text(DioBaker *self, const DioSpot *spot, const DioPart *part, DioBakedMesh *mesh)
{
    DioBakedPiece *piece = &mesh->pieces[mesh->n_pieces];

    dio_lettering_make_piece(&self->lettering, part->surface, piece);
    dio_baked_piece_crop(piece, spot->crops, &spot->world);
    piece->finish = dio_palette_add_plain(&self->bake->palette, *part->color);
    keep_piece(mesh);
}

static DioBakedMesh *make_mesh(DioBaker *self, DioNode *leaf, const MadeKey *key,
                               const DioSpot *spot)
{
    DioParts i;

    dio_parts_init(&i, leaf, NULL, &dio_mat4_identity);
    i.posed = !(self->bake->flags & DIO_BAKE_MOTION);
    gboolean has_part = dio_parts_next(&i);
    DioBakedMesh *mesh = g_malloc0(sizeof *mesh + i.count * sizeof(DioBakedPiece));
    mesh->source = leaf;
    for (; has_part; has_part = dio_parts_next(&i)) {
        if (i.part.role == DIO_ROLE_SURFACE)
            add_surface(self, key, spot, &i.part, mesh);
        else
            add_text(self, spot, &i.part, mesh);
    }
    return mesh;
}

/* The place of the mesh, or DIO_NO_INDEX if it would be empty. */
static guint get_mesh(DioBaker *self, DioNode *leaf, const DioSpot *spot)
{
    const MadeKey key = {leaf, spot->state, dio_mat4_determinant(&spot->world) < 0};
    gpointer place = GUINT_TO_POINTER(DIO_NO_INDEX);

    /* A crop cuts each use in its own way. */
    if (!spot->crops && g_hash_table_lookup_extended(self->made, &key, NULL, &place))
        return GPOINTER_TO_UINT(place);

    DioBakedMesh *mesh = make_mesh(self, leaf, &key, spot);
    gpointer equal;
    place = GUINT_TO_POINTER(DIO_NO_INDEX);
    if (g_hash_table_lookup_extended(self->mesh_places, mesh, NULL, &equal)) {
        place = equal;
        dio_baked_mesh_free(mesh);
    } else if (mesh->n_pieces == 0) {
        dio_baked_mesh_free(mesh);
    } else {
        place = GUINT_TO_POINTER(self->bake->meshes->len);
        g_hash_table_insert(self->mesh_places, mesh, place);
        g_ptr_array_add(self->bake->meshes, mesh);
    }
    if (!spot->crops)
        g_hash_table_insert(self->made, g_memdup2(&key, sizeof key), place);
    return GPOINTER_TO_UINT(place);
}

/* The placing of a leaf that has no geometry, and so a matrix of its own. What turns to the eye is
 * placed as it is seen from the front. */
static gboolean place_leaf(DioBaker *self, DioNode *node, const DioSpot *spot, DioPlacing *out)
{
    const double radius = dio_scene_get_root(self->output->scene)->bound.radius;
    const double distance = dio_view_fit_distance(radius > 0 ? radius : 1, LABEL_FOV, 1, 1) /
                            MAX(dio_mat4_max_scale(&spot->world), 1e-30);
    DioView view;
    DioParts i;

    if (dio_node_follows_eye(node)) {
        dio_output_lose(self->output, node, _("it is fixed to the screen, so it is left out"));
        return FALSE;
    }
    if (dio_node_has_own(node, DIO_TRAIT_VIEW_DEPENDENT))
        dio_output_lose(self->output, node, _("it no longer turns towards the eye"));
    dio_view_init(&view, dio_vec3_sub(node->bound.center, dio_vec3(0, distance, 0)),
                  node->bound.center, dio_vec3(0, 0, 1), LABEL_FOV, LABEL_PICTURE, LABEL_PICTURE);
    dio_parts_init(&i, node, &view, &dio_mat4_identity);
    if (!dio_parts_next(&i) || dio_mat4_max_scale(i.part.matrix) == 0)
        return FALSE;
    *out = dio_placing_from_matrix(i.part.matrix);
    return TRUE;
}

/* Whether what it draws is made anew for each moment, and so is no mesh. */
static gboolean is_fleeting(const DioNode *node)
{
    return dio_node_get_class(node)->get_part && dio_node_get_class(node)->follow;
}

static gboolean keeps_stage(DioBaker *self, const DioNode *node)
{
    if (!(self->bake->flags & DIO_BAKE_STAGE))
        dio_output_lose(self->output, node, _("the format has no cameras or lights"));
    return self->bake->flags & DIO_BAKE_STAGE;
}

/* The mesh of a @leaf that has this @placing of its own, under only the crops that cut it. */
static guint get_cropped_mesh(DioBaker *self, DioNode *leaf, DioSpot spot,
                              const DioPlacing *placing)
{
    DioMat4 own;

    if (dio_cropping_classify_node(spot.crops, leaf, &spot.world) == DIO_REGION_KEPT)
        spot.crops = NULL;
    if (spot.crops && self->bake->flags & DIO_BAKE_MOTION &&
        leaf->object.type == &dio_rigged_shape_type) {
        dio_output_lose(self->output, leaf, _("it is rigged, so it is not cropped"));
        spot.crops = NULL;
    }
    if (spot.crops) {
        dio_placing_to_matrix(placing, &own);
        dio_mat4_multiply(&spot.world, &own, &spot.world);
    }
    return get_mesh(self, leaf, &spot);
}

void dio_baker_add_leaf(DioBaker *self, DioNode *node, const DioSpot *spot, gboolean shares_node)
{
    static const char *const kept[] = {"mask", NULL};
    const DioNodeClass *klass = dio_node_get_class(node);
    DioPlacing placing = DIO_PLACING_IDENTITY;
    guint mesh = DIO_NO_INDEX;

    if (is_fleeting(node)) {
        dio_output_lose_kind(self->output, node, _(node->object.type->label));
        return;
    }
    if (klass->get_part && !klass->geometry) {
        if (!place_leaf(self, node, spot, &placing))
            return;
        mesh = get_cropped_mesh(self, node, *spot, &placing);
        shares_node = FALSE;
    } else if (klass->get_part) {
        mesh = get_cropped_mesh(self, node, *spot, &placing);
        if (mesh != DIO_NO_INDEX)
            placing.translation =
                ((DioBakedMesh *) self->bake->meshes->pdata[mesh])->pieces->origin;
        shares_node = shares_node && dio_vec3_length(placing.translation) == 0;
    } else if (!dio_node_is_aimed(node)) {
        dio_output_lose_kind(self->output, node, _(node->object.type->label));
        return;
    } else if (!keeps_stage(self, node)) {
        return;
    } else if (dio_object_is_a(node, &dio_light_type) && !((const DioLight *) node)->on) {
        dio_output_lose(self->output, node, _("it does not show, so it is left out"));
        return;
    }
    dio_baker_check(self, node, kept);

    /* A node's space is either aimed or not, so a camera cannot share one with other children. */
    const DioNode *above = dio_bake_get_node(self->bake, spot->parent)->source;
    const gboolean is_extra =
        dio_node_is_aimed(node) && dio_object_is_a(above, &dio_transform_type);
    if (is_extra && dio_node_is_joint(above))
        shares_node = FALSE;
    const guint index = shares_node && above ? spot->parent
                                             : dio_baker_add_node(self, spot->parent,
                                                                  is_extra ? NULL : node, &placing);
    dio_bake_get_node(self->bake, index)->carried = node;
    dio_bake_get_node(self->bake, index)->mesh = mesh;
    if (mesh != DIO_NO_INDEX && node->object.type == &dio_rigged_shape_type)
        dio_baker_add_rig(self, index);
}

void dio_baker_add_light_source(DioBaker *self, DioNode *node, const DioSpot *spot)
{
    const DioLightSource *light = (const DioLightSource *) node;
    const DioVec4 at = light->position;
    const DioVec3 xyz = {at.x, at.y, at.z},
                  along = at.w == 0 ? dio_vec3_scale(xyz, -1) : light->direction;
    const DioVec3 origin = at.w == 0 ? dio_vec3(0, 0, 0) : dio_vec3_scale(xyz, 1 / at.w);
    DioPlacing placing = DIO_PLACING_IDENTITY;

    if (!keeps_stage(self, node))
        return;
    if (light->absolute) {
        dio_output_lose(self->output, node, _("it is fixed to the screen, so it is left out"));
        return;
    }
    if (dio_vec3_length(along) > 0) {
        DioMat4 view;
        dio_mat4_look_at(dio_vec3(0, 0, 0), along, dio_vec3(0, 0, 1), &view);
        placing = dio_placing_from_matrix(&view);
        placing.rotation.w = -placing.rotation.w;
        placing.scale = dio_vec3(1, 1, 1);
    }
    placing.translation = origin;
    const guint index = dio_baker_add_node(self, spot->parent, NULL, &placing);
    dio_bake_get_node(self->bake, index)->carried = node;
}
