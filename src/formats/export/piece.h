/* The arrays of one geometry as they are exported, and the changes that stand in for state. */
#pragma once

#include "scene/geometry/geometry.h"

/* The arrays are a DioSurface's, and owned. Fronts are anticlockwise. Without normals it is flat;
 * the colours multiply the finish's; every set of coordinates that the finish uses is there. */
typedef struct {
    GBytes *positions, *normals, *colors, *uv_sets[DIO_N_UNITS];
    GBytes *triangles, *lines, *points;
    DioVec3 origin;        /* of the positions; the node that carries the mesh stands there */
    DioGeometry *geometry; /* NULL for text */
    guint n_vertices;
    guint finish; /* its place in the palette */
} DioPiece;

void dio_piece_init(DioPiece *self, const DioSurface *surface);
void dio_piece_clear(DioPiece *self);
gboolean dio_piece_equal(const DioPiece *a, const DioPiece *b);
static inline gboolean dio_piece_is_empty(const DioPiece *self)
{
    return !self->triangles && !self->lines && !self->points;
}

/* These two are FALSE without colours. */
gboolean dio_piece_has_one_color(const DioPiece *self, DioColor *color);
gboolean dio_piece_has_translucent_color(const DioPiece *self);

/* Counts its positions from @origin, and returns how far that puts one off at most. */
double dio_piece_move_origin(DioPiece *self, DioVec3 origin);
/* Turns the triangles over. */
void dio_piece_reverse(DioPiece *self);
/* Replaces the triangles by their edges, but for @inner_edges, or by their corners. */
void dio_piece_outline(DioPiece *self, GBytes *inner_edges, gboolean corners);

/* OpenGL's texture coordinates: each of s, t, r and q from @set or a plane, and then @matrix. */
typedef struct {
    guint set;
    gboolean generated[4];
    DioVec4 planes[4];
    DioMat4 matrix;
} DioUvRecipe;

/* Makes them its only set. */
void dio_piece_compute_uvs(DioPiece *self, const DioUvRecipe *recipe);
/* Fills what is missing of the first @n_used sets with zeros, which is what OpenGL draws with, and
 * any gaps after them. Drops the later ones of a solid, which only repeat the first. */
void dio_piece_settle_uvs(DioPiece *self, guint n_used);
