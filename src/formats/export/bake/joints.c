/* A DOFTransform as up to three nodes: into its frame, its own motion, and back. */
#include "formats/export/bake/baker.h"
#include "scene/sim/dof.h"

#include <glib/gi18n-lib.h>

static guint add_unless_identity(DioBaker *self, guint parent, const DioMat4 *matrix)
{
    return dio_mat4_near(matrix, &dio_mat4_identity, 0)
               ? parent
               : dio_baker_add_matrix(self, parent, NULL, matrix);
}

static gboolean may_move(const DioBaker *self, const DioDof *dof, DioDofMotion motion)
{
    const DioFreedom *freedom = &dof->freedoms[motion];
    const gboolean has_rate =
        freedom->rate[0] != 0 || freedom->rate[1] != 0 || freedom->rate[2] != 0;

    return dio_baker_is_driven(self, dof, dio_dof_get_field(motion, FALSE)) ||
           (dof->animated && has_rate);
}

guint dio_baker_add_joint(DioBaker *self, DioNode *node, guint parent)
{
    const DioDof *dof = (const DioDof *) node;
    const DioPlacing own = {dio_dof_get_shown(dof, DIO_DOF_MOVE), dio_dof_get_turn(dof),
                            dio_dof_get_shown(dof, DIO_DOF_SCALE)};
    DioMat4 frame, put;

    dio_dof_get_frame(dof, &frame);
    if (!dio_mat4_invert(&frame, &put))
        frame = put = dio_mat4_identity;

    const guint index =
        dio_baker_add_node(self, add_unless_identity(self, parent, &frame), node, &own);

    if (!(self->bake->flags & DIO_BAKE_MOTION) && dio_dof_runs(dof))
        dio_output_lose(self->output, NULL, _("Nothing moves: the file holds the present moment"));
    for (DioDofMotion motion = 0; motion < DIO_N_DOF_MOTIONS; motion++)
        if (self->bake->flags & DIO_BAKE_MOTION && may_move(self, dof, motion))
            dio_baker_add_mover(self, node, 0, (DioMove) (DIO_MOVE_TRANSLATION + motion), index);
    return add_unless_identity(self, index, &put);
}
