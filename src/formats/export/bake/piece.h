/* The arrays of one geometry as they are exported, and the changes that stand in for state. */
#pragma once

#include "scene/crop/cropping.h"
#include "scene/geometry/geometry.h"

/* The arrays are a DioSurface's, and owned. Fronts are anticlockwise. Without normals it is flat;
 * the colours multiply the finish's; every set of coordinates that the finish uses is there. */
typedef struct {
    GBytes *positions, *normals, *colors, *uv_sets[DIO_N_UNITS];
    GBytes *triangles, *lines, *points;
    DioVec3 origin;        /* of the positions; the node that carries the mesh stands there */
    DioGeometry *geometry; /* NULL for text */
    guint n_vertices;
    guint finish;    /* its place in the palette */
    gboolean is_cut; /* its vertices are no longer the geometry's */
} DioBakedPiece;

void dio_baked_piece_init(DioBakedPiece *self, const DioSurface *surface);
/* It shares the arrays of @other. */
void dio_baked_piece_init_copy(DioBakedPiece *self, const DioBakedPiece *other);
void dio_baked_piece_clear(DioBakedPiece *self);
gboolean dio_baked_piece_equal(const DioBakedPiece *a, const DioBakedPiece *b);
static inline gboolean dio_baked_piece_is_empty(const DioBakedPiece *self)
{
    return !self->triangles && !self->lines && !self->points;
}

/* These two are FALSE without colours. */
gboolean dio_baked_piece_has_one_color(const DioBakedPiece *self, DioColor *color);
gboolean dio_baked_piece_has_translucent_color(const DioBakedPiece *self);

/* Counts its positions from @origin, and returns how far that puts one off at most. */
double dio_baked_piece_move_origin(DioBakedPiece *self, DioVec3 origin);
/* Leaves what @crops keep of it, where its shape stands at @world. That may be nothing. */
void dio_baked_piece_crop(DioBakedPiece *self, const DioCropping *crops, const DioMat4 *world);
/* Turns the triangles over. */
void dio_baked_piece_reverse(DioBakedPiece *self);
/* Replaces the triangles by their edges, but for @inner_edges, or by their corners. */
void dio_baked_piece_outline(DioBakedPiece *self, GBytes *inner_edges, gboolean corners);

/* OpenGL's texture coordinates: each of s, t, r and q from @set or a plane, and then @matrix. */
typedef struct {
    guint set;
    gboolean generated[4];
    DioVec4 planes[4];
    DioMat4 matrix;
} DioUvRecipe;

/* Makes them its only set. */
void dio_baked_piece_compute_uvs(DioBakedPiece *self, const DioUvRecipe *recipe);
/* Fills what is missing of the first @n_used sets with zeros, which is what OpenGL draws with, and
 * any gaps after them. Drops the later ones of a solid, which only repeat the first. */
void dio_baked_piece_settle_uvs(DioBakedPiece *self, guint n_used);
