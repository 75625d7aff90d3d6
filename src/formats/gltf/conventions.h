/* glTF's constants, and how its conventions map to Diorama's. The reader and the writer both go
 * through these, so a round trip neither adds nodes nor moves values.
 *
 * glTF is Y-up. No Transform carries the turn to Z-up: every vertex, normal, node, key, tangent and
 * inverse bind matrix is turned by itself, which only swaps and negates numbers.
 *
 * Cameras and lights look down their own -Z in both, so their space is not turned. A glTF node that
 * only carries one has an aimed rotation. Any other gets a child whose rotation is the aimed
 * identity, and the reader drops such a child again if it has no name. */
#pragma once

#include "core/maths.h"

typedef enum {
    DIO_GLTF_BYTE = 5120,
    DIO_GLTF_UNSIGNED_BYTE,
    DIO_GLTF_SHORT,
    DIO_GLTF_UNSIGNED_SHORT,
    DIO_GLTF_UNSIGNED_INT = 5125,
    DIO_GLTF_FLOAT,
} DioGltfComponent;

/* Primitive modes 0 to 6 are DioPrimitive's. */
#define DIO_GLTF_ARRAY_BUFFER 34962
#define DIO_GLTF_ELEMENT_ARRAY_BUFFER 34963

#define DIO_GLB_MAGIC 0x46546C67u
#define DIO_GLB_JSON_CHUNK 0x4E4F534Au
#define DIO_GLB_BINARY_CHUNK 0x004E4942u

/* glTF's numbers by DioFilter, and by DioWrap as far as DIO_WRAP_CLAMP_TO_EDGE. */
extern const int dio_gltf_filters[6], dio_gltf_wraps[3];

typedef enum { DIO_FROM_GLTF, DIO_TO_GLTF } DioGltfWay;

/* For positions, normals, translations and their slopes. Adding zero leaves no negative zero. */
static inline DioVec3 dio_gltf_turn_vector(DioVec3 v, DioGltfWay way)
{
    return way == DIO_FROM_GLTF ? dio_vec3(v.x, 0.0 - v.z, v.y) : dio_vec3(v.x, v.z, 0.0 - v.y);
}
/* The same in place, for @count of float[3]. */
void dio_gltf_turn_floats(float *vectors, gsize count, DioGltfWay way);
/* Its own inverse. */
static inline DioVec3 dio_gltf_turn_scale(DioVec3 scale)
{
    return dio_vec3(scale.x, scale.z, scale.y);
}
/* Both are linear, so they also serve for slopes. An aimed node's scale is not turned. */
DioQuat dio_gltf_turn_rotation(DioQuat rotation, DioGltfWay way);
DioQuat dio_gltf_aim_rotation(DioQuat rotation, DioGltfWay way);
void dio_gltf_turn_matrix(DioMat4 *matrix, DioGltfWay way);

/* glTF's V runs down from the top of a picture. In place, for @count of float[2]; its own inverse.
 */
void dio_gltf_flip_uvs(float *uvs, gsize count);
