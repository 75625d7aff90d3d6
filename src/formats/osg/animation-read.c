#include "core/wire.h"
#include "engines/keyframes.h"
#include "formats/osg/animation.h"
#include "formats/osg/kept.h"
#include "formats/osg/rig/reading.h"
#include "scene/nodes/transform.h"

/* The draft of both classes: a callback takes over its path's points. */
typedef struct {
    GBytes *points;
    int loop; /* DioLoop + 1; 0 is the default */
    double pivot[3], offset, speed;
    gboolean has_speed;
} Path;

enum { PIVOT, OFFSET, SPEED };

static void path_clear(gpointer self)
{
    g_bytes_unref(((Path *) self)->points);
}

static void read_loop(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    ((Path *) frame->item.draft)->loop = dio_osg_read_choice(reader, DIO_OSG_LOOP_WORDS) + 1;
}

/* .osgt has words and braces between the same numbers. */
static GBytes *read_labelled_points(DioOsgReader *reader)
{
    GByteArray *points = g_byte_array_new();

    for (const gboolean entered = dio_osg_enter(reader); entered && dio_osg_more(reader);) {
        double numbers[11] = {0};

        if (!dio_osg_lexer_take(&reader->lexer, "Time")) {
            dio_osg_lexer_skip(&reader->lexer);
        } else if (dio_osg_read_numbers(reader, numbers, 1)) {
            g_autoptr(GBytes) pose = dio_osg_read_list(reader, DIO_KIND_DOUBLE);
            if (pose && g_bytes_get_size(pose) == sizeof numbers - sizeof(double)) {
                memcpy(numbers + 1, g_bytes_get_data(pose, NULL), g_bytes_get_size(pose));
                g_byte_array_append(points, (guint8 *) numbers, sizeof numbers);
            }
        }
    }
    return g_byte_array_free_to_bytes(points);
}

static void read_points(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Path *self = frame->item.draft;

    g_bytes_unref(self->points);
    self->points = reader->syntax == DIO_OSG ? dio_osg_read_list(reader, DIO_KIND_DOUBLE)
                                             : read_labelled_points(reader);
}

static void read_setting(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Path *self = frame->item.draft;

    if (row->argument == PIVOT)
        dio_osg_read_numbers(reader, self->pivot, 3);
    else if (row->argument == OFFSET)
        dio_osg_read_numbers(reader, &self->offset, 1);
    else
        self->has_speed = dio_osg_read_numbers(reader, &self->speed, 1);
}

static gboolean adopt_path(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgItem *item)
{
    Path *self = frame->item.draft;
    const Path *path = item->draft;

    if (item->klass != &dio_osg_animation_classes[1] || !path->points || self->points) {
        frame->declined = TRUE;
    } else {
        self->points = g_bytes_ref(path->points);
        self->loop = path->loop;
    }
    return TRUE;
}

/* A callback that is paused, inverted or chained to another is kept as it is. */
static gboolean decline(DioOsgReader *reader, DioOsgFrame *frame)
{
    frame->declined = TRUE;
    return FALSE;
}

static void finish_callback(DioOsgReader *reader, DioOsgFrame *frame)
{
    const Path *self = frame->item.draft;
    frame->declined = !self->points || g_bytes_get_size(self->points) < sizeof(DioOsgControlPoint);
}

static const DioOsgRow callback_rows[] = {
    {{NULL, "AnimationPath"}, .read = dio_osg_read_members},
    {{"pivotPoint", "PivotPoint"}, .read = read_setting, .argument = PIVOT},
    {{"timeOffset", "TimeOffset"}, .read = read_setting, .argument = OFFSET},
    {{"timeMultiplier", "TimeMultiplier"}, .read = read_setting, .argument = SPEED},
    {{NULL}},
};

static const DioOsgRow path_rows[] = {
    {{"ControlPoints", "TimeControlPointMap"}, .read = read_points},
    {{"LoopMode", "LoopMode"}, .read = read_loop},
    {{NULL}},
};

const DioOsgClass dio_osg_animation_classes[] = {
    {"AnimationPathCallback", DIO_ROLE_PART, .rows = {dio_osg_part_rows, callback_rows},
     .flags = DIO_CLASS_HAS_PARTS, .draft_size = sizeof(Path), .clear_draft = path_clear,
     .read_other = decline, .adopt = adopt_path, .finish = finish_callback},
    {"AnimationPath", DIO_ROLE_PART, .rows = {dio_osg_part_rows, path_rows},
     .draft_size = sizeof(Path), .clear_draft = path_clear},
    {NULL},
};

void dio_osg_path_draft_clear(gpointer draft)
{
    dio_osg_item_clear(draft);
}

gboolean dio_osg_frame_has_path(const DioOsgFrame *frame)
{
    return frame->item.klass->clear_draft == dio_osg_path_draft_clear &&
           ((DioOsgItem *) frame->item.draft)->klass;
}

/* The writer says this of every Transform that has a path, so it need not be kept. */
static void forget_variance(DioOsgReader *reader, const DioOsgFrame *frame)
{
    if (g_str_equal(reader->kept->str + frame->first_kept, DIO_OSG_DYNAMIC "\n"))
        g_string_truncate(reader->kept, frame->first_kept);
}

void dio_osg_read_callback(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    if (frame->item.klass->clear_draft == dio_osg_path_draft_clear &&
        !dio_osg_frame_has_path(frame) &&
        dio_osg_read_part(reader, &dio_osg_animation_classes[0], frame->item.draft)) {
        forget_variance(reader, frame);
        return;
    }
    dio_osg_lexer_seek(&reader->lexer, frame->key_mark);
    dio_osg_lexer_next(&reader->lexer);
    dio_osg_read_rig_callbacks(reader, frame, row);
}

int dio_osg_compare_times(gconstpointer a, gconstpointer b, gpointer unused)
{
    const double first = *(const double *) a, second = *(const double *) b;
    return (first > second) - (first < second);
}

gsize dio_osg_sort_by_time(gpointer items, gsize count, gsize size)
{
    guint8 *bytes = items;
    gsize kept = 0;

    while (kept + 1 < count &&
           dio_osg_compare_times(bytes + kept * size, bytes + (kept + 1) * size, NULL) < 0)
        kept++;
    if (kept + 1 >= count)
        return count;

    kept = 0;
    g_qsort_with_data(items, (int) count, size, dio_osg_compare_times, NULL);
    for (gsize i = 0; i < count; i++) {
        if (i + 1 == count ||
            dio_osg_compare_times(bytes + i * size, bytes + (i + 1) * size, NULL) != 0)
            memmove(bytes + size * kept++, bytes + i * size, size);
    }
    return kept;
}

/* One member of every point. */
static GBytes *gather(const DioOsgControlPoint *points, gsize count, gsize offset, gsize size)
{
    guint8 *values = g_malloc_n(count, size);
    for (gsize i = 0; i < count; i++)
        memcpy(values + i * size, (const guint8 *) &points[i] + offset, size);
    return g_bytes_new_take(values, count * size);
}

static gboolean is_constant(const DioOsgControlPoint *points, gsize count, gsize offset, gsize size)
{
    for (gsize i = 1; i < count; i++) {
        if (memcmp((const guint8 *) &points[i] + offset, (const guint8 *) points + offset, size) !=
            0)
            return FALSE;
    }
    return TRUE;
}

static DioKeyframes *make_keyframes(DioOsgReader *reader, const Path *path, double span)
{
    DioKeyframes *self = dio_osg_create(reader, &dio_keyframes_type);

    self->interpolation = DIO_INTERPOLATION_LINEAR;
    self->loop = path->loop ? path->loop - 1 : DIO_LOOP_LOOP;
    self->speed = path->has_speed ? path->speed : 1;
    self->start = path->offset;

    /* Keyframes wait for their start, where a loop of OpenSceneGraph's is already under way. */
    const double period = (self->loop == DIO_LOOP_SWING ? 2 : 1) * span / fabs(self->speed);
    if (self->loop != DIO_LOOP_ONCE && self->start > 0 && isnormal(period))
        self->start = fmod(self->start, period) - period;
    return self;
}

void dio_osg_apply_path(DioOsgReader *reader, DioOsgFrame *frame)
{
    static const gsize offsets[] = {offsetof(DioOsgControlPoint, translation),
                                    offsetof(DioOsgControlPoint, rotation),
                                    offsetof(DioOsgControlPoint, scale)};
    const Path *path = ((DioOsgItem *) frame->item.draft)->draft;
    DioObject *transform = frame->item.object;
    if (!path)
        return;

    const DioValue pivot =
        DIO_VALUE(VEC3, .vec3 = {path->pivot[0], path->pivot[1], path->pivot[2]});
    gsize count = g_bytes_get_size(path->points) / sizeof(DioOsgControlPoint);
    g_autofree DioOsgControlPoint *points =
        g_memdup2(g_bytes_get_data(path->points, NULL), count * sizeof *points);
    count = dio_osg_sort_by_time(points, count, sizeof *points);

    if (transform->extra)
        dio_object_set_named(transform, "matrix", &DIO_VALUE(MATRIX, .matrix = dio_mat4_identity));
    if (transform->extra || dio_vec3_length(pivot.vec3) > 0)
        dio_object_set_named(transform, "pivot", &pivot);

    /* The same three are a Transform's first fields. A path that stands still keeps one. */
    for (gsize i = G_N_ELEMENTS(offsets); i-- > 0;) {
        const DioField *field = &dio_transform_type.fields[i];
        const gsize size = dio_kind_size(field->kind);

        memcpy(G_STRUCT_MEMBER_P(transform, field->offset), (guint8 *) points + offsets[i], size);
        if (is_constant(points, count, offsets[i], size) &&
            (i > 0 || dio_object_get_wires_in(transform)))
            continue;

        DioKeyframes *keys = make_keyframes(reader, path, points[count - 1].time - points->time);
        dio_keyframes_take_keys(keys, field->kind,
                                dio_osg_share(reader, gather(points, count, 0, sizeof(double))),
                                gather(points, count, offsets[i], size));
        dio_wire_connect(dio_port(keys, "value"), (DioPort){transform, field, DIO_WHOLE});
    }
}
