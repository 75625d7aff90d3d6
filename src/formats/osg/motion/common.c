#include "formats/osg/motion/common.h"

static double mix(double digest, double number)
{
    /* A project does not tell the two zeros apart. */
    const double plain = number == 0 ? 0 : number;
    guint64 bits;

    memcpy(&bits, &plain, sizeof bits);
    bits = (bits ^ bits >> 29 ^ (guint64) digest) * 0x9E3779B97F4A7C15u + 1;
    return (double) ((bits ^ bits >> 32) * 0xD6E8FEB86659FD93u >> 16);
}

double dio_osg_digest_numbers(double digest, const double *numbers, gsize count)
{
    for (gsize i = 0; i < count; i++)
        digest = mix(digest, numbers[i]);
    return digest;
}

/* Doubles or floats, a zero of either sign has no other bit set in its words. */
static double mix_words(double digest, const guint32 *words, gsize size)
{
    for (gsize i = 0; i < size / sizeof *words; i++)
        digest = mix(digest, words[i] << 1 ? words[i] : 0);
    return mix(digest, (double) size);
}

double dio_osg_digest_fields(gconstpointer object, const DioType *base)
{
    const DioTypeInfo *info = DIO_OBJECT(object)->type->info;
    double digest = 0;

    for (guint i = base->info->n_fields; i < info->n_fields; i++) {
        const DioField *field = info->fields[i];
        DioValue value;

        if (dio_field_is_reference(field) || !dio_field_is_authored(field) || field == info->time)
            continue;
        dio_object_peek_authored(object, field, &value);
        if (dio_kind_is_text(value.kind))
            continue;

        gsize size = dio_kind_size(value.kind);
        gconstpointer words =
            value.is_array ? dio_bytes_elements(value.array, 1, &size) : value.numbers;
        digest = mix_words(digest, words, size);
    }
    return digest;
}

double dio_osg_get_noted_number(gconstpointer object, const char *key, double fallback)
{
    g_auto(DioOsgValue) note = dio_osg_get_kept(NULL, object, key);
    return note.form == DIO_OSG_NUMBER ? note.number : fallback;
}

DioOsgValue dio_osg_describe_weight(const DioObject *weight)
{
    DioValue amount;

    dio_object_peek_authored(weight, dio_object_find_field(weight, "weight"), &amount);
    return dio_osg_list(
        (DioOsgValue[]){dio_osg_text(weight->name, -1), dio_osg_number(amount.number)}, 2);
}

DioOsgCallbackKind dio_osg_callback_get_kind(const DioOsgRecord *callback)
{
    static const char *const classes[] = {
        "osg::AnimationPathCallback",          "osgAnimation::AnimationManagerBase",
        "osgAnimation::UpdateMatrixTransform", "osgAnimation::UpdateSkeleton",
        "osgAnimation::UpdateMorph",           "osgAnimation::UpdateMaterial"};
    DioOsgCallbackKind kind = callback ? DIO_CALLBACK_PATH : DIO_CALLBACK_OTHER;

    while (kind < DIO_CALLBACK_OTHER && !dio_osg_class_is_a(callback->klass, classes[kind]))
        kind++;
    return kind;
}

GPtrArray *dio_osg_list_callbacks(const DioOsgRecord *record)
{
    GPtrArray *callbacks = g_ptr_array_new_with_free_func((GDestroyNotify) dio_osg_record_unref);

    for (DioOsgRecord *callback = dio_osg_record_get_record(record, "UpdateCallback"); callback;
         callback = dio_osg_record_get_record(callback, "NestedCallback"))
        g_ptr_array_add(callbacks, dio_osg_record_ref(callback));
    return callbacks;
}

DioOsgRecord *dio_osg_copy_without(const DioOsgRecord *record, const char *property)
{
    DioOsgRecord *copy = dio_osg_record_recast(record, record->klass);

    dio_osg_record_reset(copy, property);
    return copy;
}

void dio_osg_set_callbacks(DioOsgRecord *record, const GPtrArray *callbacks)
{
    DioOsgRecord *next = NULL;

    for (guint i = callbacks->len; i-- > 0;) {
        DioOsgRecord *callback = callbacks->pdata[i];

        if (dio_osg_record_get_record(callback, "NestedCallback") == next) {
            g_clear_pointer(&next, dio_osg_record_unref);
            next = dio_osg_record_ref(callback);
        } else {
            callback = dio_osg_record_recast(callback, callback->klass);
            dio_osg_record_set(callback, "NestedCallback", dio_osg_object(next));
            next = callback;
        }
    }
    dio_osg_record_set(record, "UpdateCallback", dio_osg_object(next));
}

/* What a record in a note refers to would be kept as objects, so the parts stand beside it. */
DioOsgValue dio_osg_make_callback_note(const DioOsgRecord *callback, guint place)
{
    DioOsgRecord *own = dio_osg_copy_without(callback, "NestedCallback");
    g_auto(DioOsgValue) parts = dio_osg_record_steal(own, "StackedTransforms");
    DioOsgValue note = dio_osg_list((DioOsgValue[]){dio_osg_number(place), dio_osg_object(own)}, 2);

    if (dio_osg_record_find(own, "AnimationPath"))
        dio_osg_list_add(&parts, dio_osg_record_steal(own, "AnimationPath"));
    dio_osg_record_reset(own, "Animations");
    for (gsize i = 0; i < dio_osg_value_count(&parts); i++) {
        const DioOsgRecord *part = dio_osg_record_at(&parts, i);
        dio_osg_list_add(
            &note, dio_osg_object(part ? dio_osg_copy_without(part, "TimeControlPointMap") : NULL));
    }
    return note;
}

DioOsgRecord *dio_osg_get_noted_callback(DioOsgExport *export, gconstpointer object,
                                         DioOsgCallbackKind kind, double *place)
{
    g_auto(DioOsgValue) notes = dio_osg_get_kept(export, object, "callbacks");

    for (gsize i = 0; i < dio_osg_value_count(&notes); i++) {
        const DioOsgValue *note = dio_osg_value_item(&notes, i);
        DioOsgRecord *callback = dio_osg_record_at(note, 1);

        if (dio_osg_callback_get_kind(callback) != kind)
            continue;
        for (gsize at = 2; at < note->length; at++) {
            const DioOsgValue *part = &note->items[at];

            if (kind == DIO_CALLBACK_STACK)
                dio_osg_record_append(callback, "StackedTransforms",
                                      part->form == DIO_OSG_RECORD ? dio_osg_value_copy(part)
                                                                   : dio_osg_nothing);
            else if (kind == DIO_CALLBACK_PATH &&
                     dio_osg_record_is(dio_osg_value_record(part), "osg::AnimationPath"))
                dio_osg_record_set(callback, "AnimationPath", dio_osg_value_copy(part));
        }
        if (place)
            *place = dio_osg_value_number(note->items, 0);
        return dio_osg_record_ref(callback);
    }
    return NULL;
}

typedef struct {
    const char *name;
    guint width;
} Placing;

#define MAX_REST 17

static const Placing *list_placings(const DioOsgRecord *record)
{
    static const Placing matrix[] = {{"Matrix", 16}, {NULL}};
    static const Placing pose[] = {
        {"Position", 3}, {"Attitude", 4}, {"Scale", 3}, {"PivotPoint", 3}, {NULL}};

    return dio_osg_record_is(record, "osg::PositionAttitudeTransform") ? pose : matrix;
}

DioOsgValue dio_osg_steal_rest(DioOsgRecord *record)
{
    double numbers[MAX_REST] = {0};
    guint count = 1;

    for (const Placing *part = list_placings(record); part->name; count += part++->width) {
        dio_osg_value_numbers(dio_osg_record_get(record, part->name), numbers + count, part->width);
        dio_osg_record_reset(record, part->name);
    }
    return dio_osg_numbers(numbers, count);
}

void dio_osg_restore_rest(DioOsgRecord *record, gconstpointer object, double digest)
{
    g_auto(DioOsgValue) note = dio_osg_get_kept(NULL, object, "rest");
    const Placing *part = list_placings(record);
    guint count = 1;

    for (const Placing *other = part; other->name; other++)
        count += other->width;
    if (note.form != DIO_OSG_NUMBERS || note.length != count || note.numbers[0] != digest ||
        !dio_osg_class_find_property(record->klass, part->name))
        return;
    for (count = 1; part->name; count += part++->width)
        dio_osg_record_set(record, part->name, dio_osg_numbers(note.numbers + count, part->width));
}

const gsize dio_osg_point_offsets[] = {offsetof(DioOsgPoint, translation),
                                       offsetof(DioOsgPoint, rotation),
                                       offsetof(DioOsgPoint, scale)};
const char *const dio_osg_loop_words[] = {"NO_LOOPING", "LOOP", "SWING"};

double dio_osg_digest_path(const DioOsgPoint *first, DioVec3 pivot)
{
    double numbers[(sizeof *first + sizeof pivot) / sizeof(double)];

    memcpy(numbers, first, sizeof *first);
    memcpy(numbers + sizeof *first / sizeof(double), &pivot, sizeof pivot);
    return dio_osg_digest_numbers(0, numbers, G_N_ELEMENTS(numbers));
}

DioPose dio_osg_get_rest_pose(DioPose authored)
{
    const DioRotation q = authored.rotation;
    const double square = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;

    if (fabs(square - 1) < 1e-4) {
        /* An axis of the turn keeps its length. */
        authored.scale.x *= q.y == 0 && q.z == 0 ? 1 : square;
        authored.scale.y *= q.x == 0 && q.z == 0 ? 1 : square;
        authored.scale.z *= q.x == 0 && q.y == 0 ? 1 : square;
    }
    return authored;
}

double dio_osg_get_start(double offset, DioLoop loop, double span, double speed)
{
    const double period = (loop == DIO_LOOP_SWING ? 2 : 1) * span / fabs(speed);

    return loop != DIO_LOOP_ONCE && offset > 0 && isnormal(period) ? fmod(offset, period) - period
                                                                   : offset;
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

DioOsgValue dio_osg_channel_new(const char *type, const char *name, const char *target,
                                DioOsgValue keys)
{
    return dio_osg_list((DioOsgValue[]){dio_osg_text(type, -1), dio_osg_text(name, -1),
                                        dio_osg_text(target, -1), keys},
                        4);
}

static const struct {
    const char *prefix;
    DioKind kind;
} channel_kinds[] = {{"Float", DIO_KIND_DOUBLE},  {"Double", DIO_KIND_DOUBLE},
                     {"Vec2", DIO_KIND_VEC2},     {"Vec3", DIO_KIND_VEC3},
                     {"Vec4", DIO_KIND_VEC4},     {"Vec4", DIO_KIND_COLOR},
                     {"Quat", DIO_KIND_ROTATION}, {"Matrix", DIO_KIND_MATRIX}};

/* What follows the prefix; NULL if the kind cannot go that way. */
static const char *get_suffix(DioKind kind, DioInterpolation how)
{
    if (how == DIO_INTERPOLATION_LINEAR)
        return kind == DIO_KIND_ROTATION ? "SphericalLinearChannel" : "LinearChannel";
    if (kind == DIO_KIND_MATRIX)
        return NULL;
    if (how == DIO_INTERPOLATION_STEP)
        return "StepChannel";
    return how == DIO_INTERPOLATION_CUBIC && kind != DIO_KIND_ROTATION ? "CubicBezierChannel"
                                                                       : NULL;
}

gboolean dio_osg_channel_parse_type(const char *type, DioKind *kind, DioInterpolation *how)
{
    for (gsize i = 0; i < G_N_ELEMENTS(channel_kinds); i++) {
        if (!g_str_has_prefix(type, channel_kinds[i].prefix))
            continue;
        *kind = channel_kinds[i].kind;
        for (*how = DIO_INTERPOLATION_STEP; *how <= DIO_INTERPOLATION_CUBIC; ++*how)
            if (g_strcmp0(get_suffix(*kind, *how), type + strlen(channel_kinds[i].prefix)) == 0)
                return TRUE;
    }
    return FALSE;
}

char *dio_osg_channel_make_type(DioKind kind, DioInterpolation how)
{
    for (gsize i = 0; i < G_N_ELEMENTS(channel_kinds) && get_suffix(kind, how); i++)
        if (channel_kinds[i].kind == kind)
            return g_strconcat(channel_kinds[i].prefix, get_suffix(kind, how), NULL);
    return NULL;
}
