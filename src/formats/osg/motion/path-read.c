/* An AnimationPathCallback becomes Keyframes that are wired to its Transform. */
#include "formats/osg/motion/reading.h"

#define POINT_SIZE (sizeof(DioOsgPoint) / sizeof(double))
#define N_FIELDS G_N_ELEMENTS(dio_osg_point_offsets)
/* A path with more points is taken apart only once, however many callbacks use it. */
#define FEW_POINTS 32

/* What a path's `is_used` says. */
enum { UNSEEN, CHECKED, READ };

/* The values of each field, or only one where it does not change; and then the times. */
typedef struct {
    GBytes *of[N_FIELDS + 1];
} Columns;

static gboolean is_finite(const DioOsgValue *value)
{
    const gboolean is_flat = value->form == DIO_OSG_PACKED && value->scalar == DIO_OSG_DOUBLE;
    const double *flat = is_flat ? g_bytes_get_data(value->packed, NULL) : NULL;

    for (gsize i = 0, count = dio_osg_value_count(value); i < count; i++)
        if (!(fabs(flat ? flat[i] : dio_osg_value_number(value, i)) < 1e100))
            return FALSE;
    return TRUE;
}

gboolean dio_osg_path_is_plain(const DioOsgRecord *callback)
{
    DioOsgRecord *path = dio_osg_record_get_record(callback, "AnimationPath");
    const DioOsgValue *points = path ? dio_osg_record_find(path, "TimeControlPointMap") : NULL;

    for (guint i = 0; i < callback->n_entries; i++)
        if (!is_finite(&callback->entries[i].value))
            return FALSE;
    if (points && path->is_used == UNSEEN && dio_osg_value_count(points) >= POINT_SIZE &&
        is_finite(points))
        path->is_used = CHECKED;
    return points && path->is_used != UNSEEN && !dio_osg_record_find(callback, "Pause") &&
           !dio_osg_record_find(callback, "UseInverseMatrix");
}

static double get_number(const DioOsgRecord *record, const char *name, double initial)
{
    const DioOsgValue *value = dio_osg_record_find(record, name);
    return value ? dio_osg_value_number(value, 0) : initial;
}

static DioLoop get_loop(const DioOsgRecord *path)
{
    const char *word =
        dio_osg_record_find(path, "LoopMode") ? dio_osg_record_get_word(path, "LoopMode") : "LOOP";
    DioLoop loop = DIO_LOOP_SWING;

    while (loop > DIO_LOOP_ONCE && !g_str_equal(word, dio_osg_loop_words[loop]))
        loop--;
    return loop;
}

/* One member of every point. */
static GBytes *gather(const DioOsgPoint *points, gsize count, gsize offset, gsize size)
{
    guint8 *values = g_malloc_n(count, size);

    for (gsize i = 0; i < count; i++)
        memcpy(values + i * size, (const guint8 *) &points[i] + offset, size);
    return g_bytes_new_take(values, count * size);
}

static gboolean is_constant(const DioOsgPoint *points, gsize count, gsize offset, gsize size)
{
    const guint8 *first = (const guint8 *) points + offset;

    for (gsize i = 1; i < count; i++)
        if (memcmp(first + i * sizeof *points, first, size) != 0)
            return FALSE;
    return TRUE;
}

static Columns make_columns(DioOsgImport *import, const DioOsgRecord *path)
{
    gsize size;
    g_autofree DioOsgPoint *points = g_bytes_unref_to_data(
        dio_osg_value_pack(dio_osg_record_get(path, "TimeControlPointMap"), DIO_OSG_DOUBLE), &size);
    const gsize count = dio_osg_sort_by_time(points, size / sizeof *points, sizeof *points);
    gboolean moves = FALSE;
    Columns self;

    /* A path that stands still keeps the Keyframes of its translation. */
    for (gsize i = N_FIELDS; i-- > 0;) {
        const gsize offset = dio_osg_point_offsets[i];

        size = dio_kind_size(dio_transform_type.fields[i].kind);
        const gboolean changes = (i == 0 && !moves) || !is_constant(points, count, offset, size);
        self.of[i] = gather(points, changes ? count : 1, offset, size);
        moves |= changes;
    }
    self.of[N_FIELDS] = dio_osg_share(import, gather(points, count, 0, sizeof(double)));
    return self;
}

/* Returns one reference to each. */
static Columns get_columns(DioOsgImport *import, DioOsgRecord *path)
{
    const gboolean is_long = dio_osg_value_count(dio_osg_record_get(path, "TimeControlPointMap")) >
                             FEW_POINTS * POINT_SIZE;
    Columns self;

    if (is_long && path->is_used == READ) {
        for (gsize i = 0; i <= N_FIELDS; i++)
            self.of[i] = g_bytes_ref(g_hash_table_lookup(import->converted, (char *) path + i));
        return self;
    }
    self = make_columns(import, path);
    path->is_used = READ;
    if (is_long)
        g_ptr_array_add(import->held, dio_osg_record_ref(path));
    for (gsize i = 0; is_long && i <= N_FIELDS; i++)
        g_hash_table_insert(import->converted, (char *) path + i, g_bytes_ref(self.of[i]));
    return self;
}

/* Whether the record has other properties than the NULL-terminated @names. */
static gboolean has_others(const DioOsgRecord *record, const char *const *names)
{
    for (guint i = 0; i < record->n_entries; i++)
        if (!g_strv_contains(names, record->entries[i].property->name))
            return TRUE;
    return FALSE;
}

static gboolean is_usual(const DioOsgRecord *callback, const DioOsgRecord *path)
{
    static const char *const implemented[] = {
        "AnimationPath", "PivotPoint",     "TimeOffset", "TimeControlPointMap",
        "LoopMode",      "TimeMultiplier", NULL};

    return !has_others(callback, implemented) && !has_others(path, implemented);
}

/* Nearly every file says DYNAMIC, as the writer does unless told. */
static void take_variance(DioOsgFrame *frame)
{
    if (!g_str_equal(dio_osg_record_get_word(frame->record, "DataVariance"), "DYNAMIC"))
        dio_osg_note(frame, "variance",
                     dio_osg_number(dio_osg_record_get_number(frame->record, "DataVariance")));
    dio_osg_record_reset(frame->record, "DataVariance");
}

/* Changes the @driven fields of @pose to give @matrix, if that can be done. */
static gboolean fit_rest(DioPose *pose, const gboolean *driven, const DioMat4 *matrix)
{
    DioPose own = *pose;
    DioVec3 translation, scale;
    DioQuat q;
    DioMat4 again;

    dio_mat4_decompose(matrix, &translation, &q, &scale);
    if (driven[0])
        own.translation = dio_mat4_transform_point(matrix, own.pivot);
    if (driven[2])
        own.scale = scale;
    if (driven[1]) {
        const double by = sqrt(fabs(q.x) > 0 ? scale.y / own.scale.y : scale.x / own.scale.x);
        own.rotation = (DioRotation){q.x * by, q.y * by, q.z * by, q.w * by};
    }

    const DioPose said = dio_osg_get_rest_pose(own);
    dio_pose_to_matrix(&said, &again);
    for (gsize i = 0; i < 16; i++)
        if (!(fabs(again.m[i] - matrix->m[i]) <= 1e-14 * (matrix->m[i] != 0 ? 1 : 0.01)))
            return FALSE;
    if (!isfinite(own.rotation.x + own.rotation.w) && driven[1])
        return FALSE;
    *pose = own;
    return TRUE;
}

/* Makes the authored @pose say what the note `rest` does and drops that, or else completes it. */
static void settle_rest(DioOsgFrame *frame, DioPose *pose, const gboolean *driven,
                        const DioOsgPoint *first)
{
    for (DioOsgNote *note = frame->notes; note < frame->notes + frame->n_notes; note++) {
        if (!g_str_equal(note->key, "rest"))
            continue;
        if (dio_osg_record_is(frame->record, "osg::MatrixTransform") &&
            fit_rest(pose, driven, (const DioMat4 *) (note->value.numbers + 1))) {
            dio_osg_value_clear(&note->value);
            *note = frame->notes[--frame->n_notes];
        } else {
            note->value.numbers[0] = dio_osg_digest_path(first, pose->pivot);
        }
    }
}

gboolean dio_osg_read_path(DioOsgImport *import, DioOsgFrame *frame, const DioOsgRecord *callback)
{
    DioOsgRecord *path = dio_osg_record_get_record(callback, "AnimationPath");
    DioTransform *transform = (DioTransform *) frame->object;

    if (path->is_used == READ)
        dio_osg_note(frame, "shared", dio_osg_number(TRUE));
    take_variance(frame);

    const Columns columns = get_columns(import, path);
    g_autoptr(GBytes) times = columns.of[N_FIELDS];
    gsize count;
    const double *first = dio_bytes_elements(times, sizeof(double), &count);
    const DioLoop loop = get_loop(path);
    const double speed = get_number(callback, "TimeMultiplier", 1);
    const double offset = get_number(callback, "TimeOffset", 0);
    const double start = dio_osg_get_start(offset, loop, first[count - 1] - *first, speed);
    DioOsgPoint point = {*first};
    gboolean driven[N_FIELDS];

    for (gsize i = 0; i < N_FIELDS; i++) {
        const gsize size = dio_kind_size(dio_transform_type.fields[i].kind);
        gsize length;

        memcpy((char *) &point + dio_osg_point_offsets[i], g_bytes_get_data(columns.of[i], &length),
               size);
        driven[i] = length > size || (count == 1 && i == 0);
    }

    DioPose pose = {point.translation, point.scale, {0, 0, 0}, point.rotation, dio_mat4_identity};
    if (dio_osg_record_find(callback, "PivotPoint")) {
        pose.pivot = dio_osg_get_vec3(callback, "PivotPoint");
        dio_object_set_named(transform, "pivot", &DIO_VALUE(VEC3, .vec3 = pose.pivot));
    }
    settle_rest(frame, &pose, driven, &point);
    transform->translation = pose.translation;
    transform->rotation = pose.rotation;
    transform->scale = pose.scale;

    for (gsize i = N_FIELDS; i-- > 0;) {
        const DioField *field = &dio_transform_type.fields[i];
        g_autoptr(GBytes) values = columns.of[i];
        if (!driven[i])
            continue;

        DioKeyframes *keys = dio_osg_create(import, &dio_keyframes_type);
        keys->interpolation = DIO_INTERPOLATION_LINEAR;
        keys->loop = loop;
        keys->speed = speed;
        keys->start = start;
        dio_keyframes_take_keys(keys, field->kind, g_bytes_ref(times), g_steal_pointer(&values));
        dio_wire_connect(dio_port(keys, "value"), (DioPort){frame->object, field, DIO_WHOLE});
    }
    return is_usual(callback, path) && start == offset;
}
