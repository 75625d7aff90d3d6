/* Binary STL: triangles in the world, with Z up, in metres. */
#include "core/error.h"
#include "formats/export/export.h"
#include "formats/export/losses.h"
#include "formats/stream/joining.h"
#include "formats/stream/usage.h"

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

static gboolean make_fragment(DioBake *bake, DioFragment *out, GError **error)
{
    if (!dio_bake_for_each_instance(bake, MAX_TRIANGLES, add_instance, bake, error))
        return FALSE;
    g_string_append_len(out->sections[0], bake->output->bytes->str,
                        (gssize) bake->output->bytes->len);
    return TRUE;
}

const DioJoinery dio_stl_joinery = {0, make_fragment};

static DioJoining *start_joining(DioOutput *output, GError **error)
{
    g_autoptr(GError) refusal = NULL;

    dio_fail(&refusal, DIO_ERROR_LIMIT, _("%s: the format cannot count so many triangles"),
             output->path);
    return dio_joining_start(output, (guint64) (G_MAXUINT32 - MAX_TRIANGLES) * RECORD_SIZE, refusal,
                             error);
}

/* One that began with “solid” would be taken for the text form. */
static void put_header(DioOutput *output, gboolean is_joined)
{
    char header[HEADER_SIZE + sizeof(guint32)] = "";
    g_autofree char *origin = dio_output_format_origin(output);
    g_autofree char *place =
        origin ? g_strdup_printf("; %s at %s", dio_scene_get_context(output->scene)->crs, origin)
               : NULL;

    g_snprintf(header, HEADER_SIZE, DIO_GENERATOR "%s, in metres", is_joined ? DIO_FROM_TILES : "");
    if (place && strlen(header) + strlen(place) < HEADER_SIZE)
        g_strlcat(header, place, HEADER_SIZE);
    g_string_append_len(output->bytes, header, sizeof header);
    dio_output_lose_place(output);
}

gboolean dio_export_stl(DioOutput *output, GError **error)
{
    DioJoining *joining = NULL;

    if (dio_output_has_tiles(output) && !(joining = start_joining(output, error)))
        return FALSE;

    g_autoptr(DioBake) bake = dio_bake_new(output, 0, error);
    put_header(output, joining != NULL);
    if (!bake || !dio_bake_for_each_instance(bake, MAX_TRIANGLES, add_instance, bake, error))
        return FALSE;
    /* What one mesh loses is listed field by field. */
    if (joining || bake->meshes->len > 1 || bake->nodes->len > 2)
        dio_output_lose(output, NULL,
                        _("The file holds only triangles: no names, groups, colours or textures"));

    const guint64 size = output->bytes->len - HEADER_SIZE - sizeof(guint32) +
                         (joining ? dio_joining_get_joint(joining)->sizes[0] : 0);
    const guint32 count = GUINT32_TO_LE(size / RECORD_SIZE);
    memcpy(output->bytes->str + HEADER_SIZE, &count, sizeof count);
    if (!joining)
        return TRUE;
    dio_joining_open(joining, TRUE);
    dio_joining_put(joining, output->bytes->str, output->bytes->len);
    dio_joining_put_data(joining, 0);
    return dio_joining_close(joining, error);
}
