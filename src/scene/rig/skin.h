/* The joints that bend a RiggedShape's meshes. */
#pragma once

#include "core/link.h"

#define DIO_MAX_JOINTS 65536

/* `joints` are weak references to Transforms of the same file. Shapes may share a Skin. */
typedef struct {
    DioObject object;
    DioLinks joints;
} DioSkin;

/* The data of each link in `joints`. Vertices name a joint by `number`, not by its place in the
 * list, so that deleting one joint leaves the others alone. A number that no link has stays in the
 * pose that the mesh was modelled in. */
typedef struct {
    DioUse use;
    gint32 number;
    DioMat4 inverse_bind; /* from the mesh's space to the joint's */
} DioJointUse;

extern const DioType dio_skin_type, dio_joint_use_type;

/* For readers: appends the Transform @joint, numbered by its place. NULL is the identity. */
void dio_skin_add_joint(DioSkin *self, gpointer joint, const DioMat4 *inverse_bind);

static inline const DioJointUse *dio_skin_get_use(const DioSkin *self, guint index)
{
    return (const DioJointUse *) dio_links_at(&self->joints, index)->use;
}

/* Whether a Skin lists @node. */
gboolean dio_node_is_joint(gconstpointer node);
