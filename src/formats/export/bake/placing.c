#include "formats/export/bake/placing.h"

/* A cosine between axes that is only the rounding of a file's numbers. */
#define SQUARE_ENOUGH 1e-5
#define MAX_SWEEPS 30

DioPlacing dio_placing_from_matrix(const DioMat4 *matrix)
{
    DioPlacing self;
    dio_mat4_decompose(matrix, &self.translation, &self.rotation, &self.scale);
    return self;
}

/* The turn about axis @k that makes the other two columns of @matrix square to each other; FALSE if
 * they are within @tolerance already. */
static gboolean find_turn(const DioMat4 *matrix, gsize k, double tolerance, DioQuat *turn)
{
    const DioVec3 a = dio_mat4_column(matrix, (k + 1) % 3),
                  b = dio_mat4_column(matrix, (k + 2) % 3);
    const double aa = dio_vec3_dot(a, a), bb = dio_vec3_dot(b, b), ab = dio_vec3_dot(a, b);

    if (!(ab * ab > tolerance * tolerance * aa * bb))
        return FALSE;
    const double angle = aa == bb ? G_PI / 4 : atan(2 * ab / (aa - bb)) / 2;
    *turn = dio_quat_from_axis(dio_vec3(k == 0, k == 1, k == 2), DIO_DEGREES(angle));
    return TRUE;
}

/* Jacobi's singular value decomposition: matrix · V has square axes, for a rotation V. */
guint dio_placing_split(const DioMat4 *matrix, DioPlacing out[2])
{
    DioPlacing inner = DIO_PLACING_IDENTITY, step = DIO_PLACING_IDENTITY;
    DioMat4 square = *matrix, turn;
    guint n_turns = 0;

    for (gsize i = 0, idle = 0; idle < 3 && i < (gsize) 3 * MAX_SWEEPS; i++) {
        if (!find_turn(&square, i % 3, n_turns ? 1e-14 : SQUARE_ENOUGH, &step.rotation)) {
            idle++;
            continue;
        }
        idle = 0;
        n_turns++;
        dio_placing_to_matrix(&step, &turn);
        dio_mat4_multiply(&square, &turn, &square);
        inner.rotation = dio_quat_multiply(inner.rotation, step.rotation);
    }
    out[0] = dio_placing_from_matrix(&square);
    out[1] = inner;
    out[1].rotation.w = -inner.rotation.w;
    return n_turns ? 2 : 1;
}
