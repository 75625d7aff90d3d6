/* The oddities of osgAnimation: channels, influences, morph targets, and the earliest bones. */
#include "core/maths.h"
#include "formats/osg/dotosg/read.h"
#include "formats/osg/dotosg/write.h"

#include <glib/gi18n-lib.h>

enum { CHANNEL_TYPE, CHANNEL_NAME, CHANNEL_TARGET, CHANNEL_KEYS };
/* An early bone's pose is ten numbers, which its frame keeps for `later`. */
enum { POSE_POSITION = 0, POSE_ROTATION = 3, POSE_SCALE = 7, POSE_WIDTH = 10 };

#define LEGIBLE_CHANNELS                                                                           \
    "DoubleLinearChannel FloatLinearChannel Vec2LinearChannel Vec3LinearChannel "                  \
    "Vec4LinearChannel QuatSphericalLinearChannel"

typedef struct {
    const char *prefix;
    guint width;
    DioOsgScalar scalar;
} Keys;

/* NULL for a type that has no known keys. */
static const Keys *find_keys(const char *type)
{
    static const Keys kinds[] = {
        {"Double", 1, DIO_OSG_DOUBLE}, {"Float", 1, DIO_OSG_FLOAT}, {"Vec2", 2, DIO_OSG_FLOAT},
        {"Vec3", 3, DIO_OSG_FLOAT},    {"Vec4", 4, DIO_OSG_FLOAT},  {"Quat", 4, DIO_OSG_DOUBLE},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_has_prefix(type, kinds[i].prefix))
            return &kinds[i];
    return NULL;
}

/* The earliest files call every one Channel, and give the type here. */
static void read_keys(DioDotFrame *frame, DioOsgValue *channel)
{
    if (frame->lexer->token == DIO_TOKEN_STRING) {
        g_auto(DioOsgValue) kind = dio_osg_scan_string(frame->scanner);
        g_autofree char *type = g_strconcat(
            kind.text, g_str_equal(kind.text, "Quat") ? "Spherical" : "", "LinearChannel", NULL);
        dio_osg_value_set_item(channel, CHANNEL_TYPE, dio_osg_text(type, -1));
    }

    const char *type = channel->items[CHANNEL_TYPE].text;
    const Keys *keys = find_keys(type);
    const guint width = keys ? keys->width * (strstr(type, "Cubic") ? 3 : 1) : 0;
    dio_osg_value_set_item(channel, CHANNEL_KEYS,
                           dio_osg_scan_list(frame->scanner, DIO_OSG_DOUBLE, 1 + width, 0));
}

static gboolean read_channel(DioDotFrame *frame, const DioDotRow *row)
{
    DioOsgLexer *lexer = frame->lexer;
    const gsize suffix = strlen("Channel");
    const guint line = lexer->line;

    if (lexer->token != DIO_TOKEN_WORD || lexer->length < suffix ||
        memcmp(lexer->text + lexer->length - suffix, "Channel", suffix) != 0 ||
        !dio_osg_lexer_opens(lexer))
        return FALSE;

    g_auto(DioOsgValue) channel = dio_osg_type_new_value(row->targets[0].type->members[0]);
    dio_osg_value_set_item(&channel, CHANNEL_TYPE, dio_osg_scan_string(frame->scanner));
    for (const gboolean entered = dio_osg_scan_enter(frame->scanner);
         entered && dio_osg_scan_more(frame->scanner);) {
        const int member =
            1 + dio_osg_words_find("name target Keyframes", lexer->text, lexer->length);

        dio_osg_lexer_skip(lexer);
        if (member == CHANNEL_KEYS)
            read_keys(frame, &channel);
        else if (member != CHANNEL_TYPE)
            dio_osg_value_set_item(&channel, (guint) member, dio_osg_scan_string(frame->scanner));
    }
    if (find_keys(channel.items[CHANNEL_TYPE].text))
        dio_dot_append(frame, &row->targets[0], dio_osg_value_copy(&channel));
    else
        dio_osg_report(frame->scanner->reading, line,
                       _("“%.*s” is no class, and its block was left out"), 40,
                       channel.items[CHANNEL_TYPE].text);
    return TRUE;
}

static gboolean can_write_channel(const DioOsgValue *channel)
{
    const DioOsgValue *type = &channel->items[CHANNEL_TYPE];
    return dio_osg_words_find(LEGIBLE_CHANNELS, type->text, type->length) >= 0;
}

static void write_channel(DioOsgPrinter *printer, const DioOsgValue *members)
{
    const Keys *keys = find_keys(members[CHANNEL_TYPE].text);
    const gsize step = 1 + keys->width, count = dio_osg_value_count(&members[CHANNEL_KEYS]) / step;

    dio_osg_print_line(printer, members[CHANNEL_TYPE].text);
    dio_osg_print_open(printer);
    dio_osg_print_line(printer, "name");
    dio_osg_print_string(printer, members[CHANNEL_NAME].text);
    dio_osg_print_line(printer, "target");
    dio_osg_print_string(printer, members[CHANNEL_TARGET].text);
    dio_osg_print_line(printer, "Keyframes");
    dio_osg_print_count(printer, count);
    dio_osg_print_open(printer);
    for (gsize i = 0; i < count; i++) {
        dio_osg_print_line(printer, "key");
        dio_osg_print_numbers(printer, DIO_OSG_DOUBLE, &members[CHANNEL_KEYS], i * step, 1);
        dio_osg_print_numbers(printer, keys->scalar, &members[CHANNEL_KEYS], i * step + 1,
                              keys->width);
    }
    dio_osg_print_close(printer);
    dio_osg_print_close(printer);
}

static void write_count(DioDotJob *job, const DioDotRow *row, guint count)
{
    dio_osg_print_line(job->printer, row->key);
    dio_osg_print_count(job->printer, count);
}

static void write_channels(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *channels = dio_dot_take_value(job, &row->targets[0]);
    guint count = 0;

    for (guint i = 0; i < channels->length; i++)
        count += can_write_channel(&channels->items[i]);
    write_count(job, row, count);
    for (guint i = 0; i < channels->length; i++) {
        if (can_write_channel(&channels->items[i]))
            write_channel(job->printer, channels->items[i].items);
        else
            dio_dot_lose(job, channels->items[i].items[CHANNEL_TYPE].text);
    }
}

static void write_influences(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *influences = dio_dot_take_value(job, &row->targets[0]);

    write_count(job, row, influences->length);
    for (guint i = 0; i < influences->length; i++) {
        const DioOsgValue *bone = influences->items[i].items, *weights = bone + 1;

        /* OpenSceneGraph cannot read an empty string here. */
        dio_osg_print_line(job->printer, "osgAnimation::VertexInfluence");
        dio_osg_print_string(job->printer, bone->length > 0 ? bone->text : "Empty");
        dio_osg_print_count(job->printer, dio_osg_value_count(weights) / 2);
        dio_osg_print_open(job->printer);
        for (gsize at = 0; at + 1 < dio_osg_value_count(weights); at += 2) {
            dio_osg_print_line(job->printer, "");
            dio_osg_print_numbers(job->printer, DIO_OSG_INT32, weights, at, 1);
            dio_osg_print_numbers(job->printer, DIO_OSG_FLOAT, weights, at + 1, 1);
        }
        dio_osg_print_close(job->printer);
    }
}

/* OpenSceneGraph reads only a plain Geometry here, and no Use. */
static void write_source(DioDotJob *job, const DioDotRow *row)
{
    DioOsgRecord *source = dio_osg_value_record(dio_dot_take_value(job, &row->targets[0]));

    if (source && dio_osg_class_extends(source->klass, row->holds))
        dio_dot_write_as(job->printer, source, row->holds, DIO_DOT_UNSHARED);
    else if (source)
        dio_osg_lose_property(job->printer->writing, source, NULL);
}

static void read_morph_target(DioDotFrame *frame, const DioDotRow *row)
{
    const DioOsgType *type = row->targets[0].type->members[0];
    DioOsgValue target = dio_osg_type_new_value(type);

    target.items[0].number = 1;
    dio_dot_read_tuple(frame, row, &target);
    if (target.items[1].form == DIO_OSG_RECORD)
        dio_dot_append(frame, &row->targets[0], target);
    else
        dio_osg_value_clear(&target);
}

/* The shape before morphing is the geometry's own arrays, when it is read. */
static void take_unmorphed(DioDotJob *job, const char *name, const char *own_name)
{
    const DioOsgRecord *array = dio_osg_record_get_record(job->record, name);
    const DioOsgRecord *own = dio_osg_record_get_record(job->record, own_name);

    if (array && own &&
        dio_osg_value_equal(dio_osg_record_get(array, "vector"), dio_osg_record_get(own, "vector")))
        dio_dot_take(job, name);
}

static void write_morph_targets(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *targets = dio_dot_take_value(job, &row->targets[0]);

    take_unmorphed(job, "VertexData", "VertexArray");
    take_unmorphed(job, "NormalData", "NormalArray");
    dio_osg_print_line(job->printer, "num_morphTargets");
    dio_osg_print_count(job->printer, targets->length);
    for (guint i = 0; i < targets->length; i++) {
        dio_osg_print_line(job->printer, row->key);
        dio_dot_write_tuple(job, row, &targets->items[i]);
    }
}

/* The row's one word gives the place of its numbers in the pose. The matrix is set at once, since
 * the bones inside are complete before this one is. */
static void read_early_pose(DioDotFrame *frame, const DioDotRow *row)
{
    const guint first = (guint) row->words[0].number;
    DioMat4 matrix;

    if (frame->later.form == DIO_OSG_NOTHING)
        frame->later = dio_osg_numbers((double[]){0, 0, 0, 0, 0, 0, 1, 1, 1, 1}, POSE_WIDTH);

    const double *pose = frame->later.numbers, *q = pose + POSE_ROTATION, *s = pose + POSE_SCALE;
    dio_osg_scan_numbers(frame->scanner, frame->later.numbers + first,
                         first == POSE_ROTATION ? 4 : 3);
    if (!dio_osg_class_is_a(frame->record->klass, "osgAnimation::Bone"))
        return;
    dio_mat4_compose(dio_vec3(pose[0], pose[1], pose[2]),
                     dio_quat_normalize((DioQuat){q[0], q[1], q[2], q[3]}),
                     dio_vec3(s[0], s[1], s[2]), &matrix);
    dio_osg_record_set(frame->record, "Matrix", dio_osg_numbers(matrix.m, 16));
}

/* Such a bone is bound as it stands. */
static void bind_early_bone(DioDotFrame *frame)
{
    const DioOsgReading *reading = frame->scanner->reading;
    DioMat4 inside = dio_mat4_identity, inverse;

    for (guint i = reading->depth;
         i-- > 0 && !g_str_equal(reading->open[i]->klass->name, "osgAnimation::Skeleton");) {
        const DioOsgValue *value = dio_osg_record_find(reading->open[i], "Matrix");
        const DioMat4 inner = inside;
        DioMat4 outer;

        if (!value)
            continue;
        dio_osg_value_numbers(value, outer.m, 16);
        dio_mat4_multiply(&outer, &inner, &inside);
    }
    if (dio_mat4_invert(&inside, &inverse))
        dio_osg_record_set(frame->record, "InvBindMatrixInSkeletonSpace",
                           dio_osg_numbers(inverse.m, 16));
}

/* Its callback has no stack: the channels are added to the pose. */
static void finish_early_bone(DioDotFrame *frame)
{
    static const char *const stack[][2] = {
        {"osgAnimation::StackedMatrixElement", "bindmatrix"},
        {"osgAnimation::StackedTranslateElement", "position"},
        {"osgAnimation::StackedQuaternionElement", "quaternion"},
        {"osgAnimation::StackedScaleElement", "scale"},
    };
    DioOsgRecord *bone = frame->record, *callback;

    if (frame->later.form == DIO_OSG_NOTHING ||
        !dio_osg_class_is_a(bone->klass, "osgAnimation::Bone"))
        return;
    if (!dio_osg_record_find(bone, "InvBindMatrixInSkeletonSpace"))
        bind_early_bone(frame);

    callback = dio_osg_record_get_record(bone, "UpdateCallback");
    while (callback && !dio_osg_class_find_property(callback->klass, "StackedTransforms"))
        callback = dio_osg_record_get_record(callback, "NestedCallback");
    if (!callback || dio_osg_record_find(callback, "StackedTransforms"))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(stack); i++) {
        DioOsgRecord *element = dio_dot_make(frame, stack[i][0]);

        dio_osg_record_set(element, "Name", dio_osg_text(stack[i][1], -1));
        if (i == 0)
            dio_osg_record_set(element, "Matrix",
                               dio_osg_value_copy(dio_osg_record_get(bone, "Matrix")));
        dio_osg_record_append(callback, "StackedTransforms", dio_osg_object(element));
    }
}

const DioDotStyle dio_dot_animation_styles[] = {
    {"channels", dio_dot_skip_count, write_channels, .read_other = read_channel},
    {"influences", dio_dot_skip_count, write_influences},
    {"source", .write = write_source},
    {"morph-targets", read_morph_target, write_morph_targets},
    {"early-pose", read_early_pose, .finish = finish_early_bone},
    {NULL},
};
