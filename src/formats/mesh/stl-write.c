/* Binary STL: triangles in the world, with Z up, in metres. */
#include "formats/export/bake/bake.h"
#include "formats/export/export.h"

#include <glib/gi18n-lib.h>

#define HEADER_SIZE 80
#define RECORD_SIZE 50
/* A gigabyte. */
#define MAX_TRIANGLES 20000000

static char *put_vector(char *at, DioVec3 vector)
{
    const float numbers[] = {(float) vector.x, (float) vector.y, (float) vector.z};
    guint32 words[3];

    memcpy(words, numbers, sizeof words);
    for (guint i = 0; i < 3; i++)
        words[i] = GUINT32_TO_LE(words[i]);
    return (char *) memcpy(at, words, sizeof words) + sizeof words;
}

/* Returns how far floats put a vertex off at most. */
static double add_piece(GString *out, const DioBakedPiece *piece, const DioMat4 *world)
{
    const float *positions = g_bytes_get_data(piece->positions, NULL);
    const gboolean mirrored = dio_mat4_determinant(world) < 0;
    const gsize start = out->len;
    gsize count;
    const guint32 *corners = dio_bytes_elements(piece->triangles, 3 * sizeof(guint32), &count);
    char *at = g_string_set_size(out, start + count * RECORD_SIZE)->str + start;
    double error_size = 0;

    for (gsize i = 0; i < count; i++) {
        DioVec3 points[3];
        for (gsize c = 0; c < 3; c++)
            points[mirrored ? 2 - c : c] = dio_mat4_transform_point(
                world, dio_vec3_from_floats(positions + (gsize) 3 * corners[3 * i + c]));
        at = put_vector(at, dio_vec3_normalize(dio_vec3_cross(dio_vec3_sub(points[1], points[0]),
                                                              dio_vec3_sub(points[2], points[0]))));
        for (gsize c = 0; c < 3; c++) {
            const DioVec3 p = points[c];
            at = put_vector(at, p);
            error_size = MAX(error_size, fabs((float) p.x - p.x) + fabs((float) p.y - p.y) +
                                             fabs((float) p.z - p.z));
        }
        *at++ = 0;
        *at++ = 0;
    }
    return error_size;
}

static gboolean add_instance(gpointer data, const DioBakedNode *node, const DioMat4 *world,
                             GError **error)
{
    const DioBake *bake = data;
    const DioBakedMesh *mesh = bake->meshes->pdata[node->mesh];

    for (guint i = 0; i < mesh->n_pieces; i++) {
        if (mesh->pieces[i].lines || mesh->pieces[i].points)
            dio_output_lose(bake->output, mesh->source, _("its lines and points are left out"));
        dio_bake_check_precision(bake, &mesh->pieces[i], dio_mat4_max_scale(world),
                                 add_piece(bake->output->bytes, &mesh->pieces[i], world));
    }
    return TRUE;
}

gboolean dio_export_stl(DioOutput *output, GError **error)
{
    /* A header that began with “solid” would be taken for the text form. */
    static const char header[HEADER_SIZE + sizeof(guint32)] = DIO_GENERATOR ", in metres";

    g_autoptr(DioBake) bake = dio_bake_new(output, 0, error);
    g_string_append_len(output->bytes, header, sizeof header);
    if (!bake || !dio_bake_for_each_instance(bake, MAX_TRIANGLES, add_instance, bake, error))
        return FALSE;
    /* What one mesh loses is listed field by field. */
    if (bake->meshes->len > 1 || bake->nodes->len > 2)
        dio_output_lose(output, NULL,
                        _("The file holds only triangles: no names, groups, colours or textures"));

    const guint32 count = GUINT32_TO_LE((output->bytes->len - sizeof header) / RECORD_SIZE);
    memcpy(output->bytes->str + HEADER_SIZE, &count, sizeof count);
    return TRUE;
}
