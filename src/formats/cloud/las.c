#include "formats/cloud/las.h"

#include "core/error.h"
#include "formats/cloud/las-frame.h"
#include "formats/cloud/records.h"

#include <glib/gi18n-lib.h>

/* Places in a point's record, in every format. */
enum { X = 0, Y = 4, Z = 8, INTENSITY = 12, RETURNS = 14 };
#define WAVE_SIZE 29

typedef enum { BY_HEIGHT, BY_INTENSITY, IN_8_BITS, IN_16_BITS } Palette;

typedef struct {
    DioPointFile file;
    const DioLasHeader *header;
    const DioLasFrame *frame;
} Las;

static DioVec3 get_coordinates(const DioLasHeader *header, const guint8 *record)
{
    return (DioVec3){(gint32) dio_las_u32(record + X) * header->scale.x + header->offset.x,
                     (gint32) dio_las_u32(record + Y) * header->scale.y + header->offset.y,
                     (gint32) dio_las_u32(record + Z) * header->scale.z + header->offset.z};
}

static void get_positions(const DioPointFile *file, const guint8 *records, gsize count,
                          DioVec3 *out)
{
    const Las *self = (const Las *) file;

    for (gsize i = 0; i < count; i++)
        out[i] = get_coordinates(self->header, records + i * file->size);
    dio_las_frame_apply(self->frame, out, count);
}

static void get_values(const DioPointFile *file, const guint8 *records, gsize count, double *out)
{
    for (gsize i = 0; i < count; i++)
        out[i] = dio_las_u16(records + i * file->size + INTENSITY);
}

/* Whether any point has something in these bytes. Place 0 stands for what its format lacks. */
static gboolean is_used(const DioPointFile *file, gsize place, gsize size)
{
    guint bits = 0;

    for (gsize i = 0; place > 0 && i < size; i++)
        bits |= file->summary.used[place + i];
    return bits != 0;
}

static int get_palette(const DioPointFile *file)
{
    const gsize color = ((const Las *) file)->header->layout->color;
    const guint8 *used = file->summary.used + color;

    if (is_used(file, color, 6))
        return used[1] | used[3] | used[5] ? IN_16_BITS : IN_8_BITS;
    return file->summary.values.y > file->summary.values.x ? BY_INTENSITY : BY_HEIGHT;
}

static double get_share(double number, DioVec2 range)
{
    return range.y > range.x ? CLAMP((number - range.x) / (range.y - range.x), 0, 1) : 0.5;
}

/* From blue through green to yellow, ever lighter. */
static void shade_by_height(const DioPointFile *file, const guint8 *records, gsize count,
                            float *out)
{
    static const float stops[][3] = {
        {0.2f, 0.25f, 0.65f}, {0.1f, 0.55f, 0.65f}, {0.35f, 0.75f, 0.35f}, {1, 0.9f, 0.3f}};
    const gsize last = G_N_ELEMENTS(stops) - 1;
    g_autofree DioVec3 *positions = g_new(DioVec3, count);

    get_positions(file, records, count, positions);
    for (gsize i = 0; i < count; i++) {
        const double place = get_share(positions[i].z, file->summary.heights) * (double) last;
        const gsize stop = MIN((gsize) place, last - 1);

        for (gsize k = 0; k < 3; k++)
            out[4 * i + k] = stops[stop][k] + (float) (place - (double) stop) *
                                                  (stops[stop + 1][k] - stops[stop][k]);
    }
}

static void get_colors(const DioPointFile *file, const guint8 *records, gsize count, float *out)
{
    const Palette palette = (Palette) get_palette(file);
    const gsize color = ((const Las *) file)->header->layout->color;
    const float full = palette == IN_8_BITS ? G_MAXUINT8 : G_MAXUINT16;

    if (palette == BY_HEIGHT)
        shade_by_height(file, records, count, out);
    for (gsize i = 0; i < count; i++, records += file->size, out += 4) {
        /* The darkest still shows against a dark background. */
        if (palette == BY_INTENSITY)
            out[0] = out[1] = out[2] =
                (float) (0.3 +
                         0.7 * get_share(dio_las_u16(records + INTENSITY), file->summary.values));
        for (gsize k = 0; palette >= IN_8_BITS && k < 3; k++)
            out[k] = (float) dio_las_u16(records + color + 2 * k) / full;
        out[3] = 1;
    }
}

/* The attributes that any point has, but for what it shows. */
static void list_left_out(const Las *self, DioMeshFile *remarks)
{
    const DioPointFile *file = &self->file;
    const DioLasLayout *layout = self->header->layout;
    const gboolean is_extended = layout->is_extended;
    const struct {
        const char *name;
        gboolean is_there;
    } attributes[] = {
        {_("intensity"), get_palette(file) != BY_INTENSITY && is_used(file, INTENSITY, 2)},
        {_("return numbers and flags"), is_used(file, RETURNS, is_extended ? 2 : 1)},
        {_("classification"), is_used(file, is_extended ? 16 : 15, 1)},
        {_("scan angle"), is_extended ? is_used(file, 18, 2) : is_used(file, 16, 1)},
        {_("user data"), is_used(file, 17, 1)},
        {_("point source"), is_used(file, is_extended ? 20 : 18, 2)},
        {_("GPS time"), is_used(file, layout->time, 8)},
        {_("near infrared"), is_used(file, layout->infrared, 2)},
        {_("waveforms"), is_used(file, layout->wave, WAVE_SIZE)},
        {_("extra bytes"), file->size > layout->size},
    };
    g_autoptr(GString) names = g_string_new(NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(attributes); i++)
        if (attributes[i].is_there)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", attributes[i].name);
    if (names->len > 0)
        dio_mesh_file_remark(remarks, 0, _("these attributes of its points are left out: %s"),
                             names->str);
}

/* The middle of the header's box, unless the first point shows that to be wrong. */
static gboolean find_middle(const Las *self, DioVec3 *out, GError **error)
{
    const DioAabb *box = &self->header->box;
    g_autofree guint8 *record = g_malloc(self->file.size);

    if (!dio_point_file_fetch(&self->file, &self->file.records, 0, 1, record, error))
        return FALSE;
    *out = get_coordinates(self->header, record);

    const double across = dio_vec3_distance(box->min, box->max);
    if (dio_vec3_distance(*out, dio_aabb_center(box)) <= across &&
        across <= G_MAXINT32 * dio_vec3_length(self->header->scale))
        *out = dio_aabb_center(box);
    return TRUE;
}

static gboolean read_las(const DioReading *reading, GError **error)
{
    g_auto(DioMeshFile) remarks = {0};
    g_auto(DioLasHeader) header = {0};
    g_auto(DioLasFrame) frame = {0};
    DioVec3 middle, origin;
    const gboolean is_part = dio_points_get_part_origin(reading, &origin);

    dio_mesh_file_init(&remarks, reading);
    if (!dio_las_header_read(&header, &remarks, error))
        return FALSE;

    Las self = {{reading,
                 {reading->source, header.start, header.count},
                 header.size,
                 .get_positions = get_positions,
                 .get_values = get_values,
                 .get_colors = get_colors,
                 .get_palette = get_palette},
                &header,
                &frame};
    if (!find_middle(&self, &middle, error))
        return FALSE;
    dio_las_frame_init(&frame, &header, &remarks, middle, is_part ? &origin : NULL);
    self.file.origin = frame.origin;
    if (!frame.geographic)
        self.file.step = fabs(header.scale.x * frame.units.x) * dio_mat4_max_scale(&frame.matrix);
    if (!dio_point_file_read(&self.file, error))
        return FALSE;
    list_left_out(&self, &remarks);
    if (frame.crs && !is_part)
        dio_context_set_place(dio_scene_get_context(reading->scene), frame.crs, frame.origin);
    return TRUE;
}

gboolean dio_laz_refuse(const char *path, GError **error)
{
    return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                    _("%s: its points are compressed (LAZ), and Diorama reads only plain LAS; "
                      "unpack it with “laszip -i IN.laz -o OUT.las” or “pdal translate IN.laz "
                      "OUT.las”"),
                    path);
}

const DioFormat dio_las_format = {".las", N_("LAS Point Cloud"), read_las, .up = DIO_UP_Z};
