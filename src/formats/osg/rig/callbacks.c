/* The classes of osgAnimation that dissolve: callbacks, stacked elements and animations. */
#include "formats/osg/kept.h"
#include "formats/osg/rig/reading.h"
#include "scene/nodes/transform.h"
#include "scene/rig/rigged-mesh.h"
#include "scene/state/attributes.h"

enum { MANAGER, STACK, UPDATE_SKELETON, MORPH, MATERIAL, AUTOMATIC, ELEMENT, ANIMATION };

static void free_deformation(gpointer deformation)
{
    dio_osg_deformation_clear(deformation);
    g_free(deformation);
}

DioOsgRigs *dio_osg_get_rigs(DioOsgReader *reader)
{
    const GDestroyNotify free_array = (GDestroyNotify) g_array_unref;

    if (!reader->rigs) {
        reader->rigs = g_new(DioOsgRigs, 1);
        *reader->rigs = (DioOsgRigs){
            .callbacks = g_hash_table_new_full(NULL, NULL, dio_object_unref, free_array),
            .meshes = g_hash_table_new_full(NULL, NULL, dio_object_unref, free_deformation),
            .joints = g_hash_table_new(NULL, NULL),
            .inputs = g_hash_table_new_full(NULL, NULL, NULL, free_array),
            .animated = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        };
    }
    return reader->rigs;
}

void dio_osg_rigs_free(DioOsgRigs *self)
{
    g_hash_table_unref(self->callbacks);
    g_hash_table_unref(self->meshes);
    g_hash_table_unref(self->joints);
    g_hash_table_unref(self->inputs);
    g_hash_table_unref(self->animated);
    g_free(self);
}

void dio_osg_rigs_replace(DioOsgRigs *self, gpointer object, gpointer successor)
{
    GArray *callbacks = g_hash_table_lookup(self->callbacks, object);

    if (callbacks && !g_hash_table_contains(self->callbacks, successor)) {
        g_hash_table_insert(self->callbacks, dio_object_ref(successor), g_array_ref(callbacks));
        g_hash_table_remove(self->callbacks, object);
    }
}

static void append_item(GArray **items, const DioOsgItem *item)
{
    if (!*items) {
        *items = g_array_new(FALSE, TRUE, sizeof(DioOsgItem));
        g_array_set_clear_func(*items, (GDestroyNotify) dio_osg_item_clear);
    }
    g_array_set_size(*items, (*items)->len + 1);
    dio_osg_item_copy(item, &g_array_index(*items, DioOsgItem, (*items)->len - 1));
}

/* Its place in dio_osg_rig_classes, or -1. */
static int classify(const DioOsgClass *klass)
{
    for (int i = 0; i <= ANIMATION; i++)
        if (klass == &dio_osg_rig_classes[i])
            return i;
    return -1;
}

static gboolean suits(const DioOsgItem *callback, const DioOsgFrame *frame)
{
    const DioOsgClass *owner = frame->item.klass;

    switch (classify(callback->klass)) {
    case MANAGER:
        return owner->role == DIO_ROLE_NODE;
    case STACK:
    case UPDATE_SKELETON:
        return owner->type == &dio_transform_type && !(owner->flags & DIO_CLASS_KEPT);
    case MORPH:
        return owner->holds == DIO_ROLE_DRAWABLE;
    case MATERIAL:
        return owner->type == &dio_material_type;
    case AUTOMATIC:
        return owner->type == &dio_rigged_mesh_type;
    default:
        return FALSE;
    }
}

/* Adds @callback and those nested in it to @chain. */
static gboolean flatten(const DioOsgItem *callback, const DioOsgFrame *frame, GArray **chain)
{
    if (!suits(callback, frame))
        return FALSE;

    const GArray *parts = ((DioOsgAnimated *) callback->draft)->parts;
    append_item(chain, callback);
    for (guint i = 0; parts && i < parts->len; i++) {
        const DioOsgItem *part = &g_array_index(parts, DioOsgItem, i);
        if (classify(part->klass) < ELEMENT && !flatten(part, frame, chain))
            return FALSE;
    }
    return TRUE;
}

gboolean dio_osg_take_rig_callbacks(DioOsgReader *reader, DioOsgFrame *frame)
{
    static const char prefix[] = "osgAnimation::";
    g_autoptr(GArray) chain = NULL;

    if (!dio_osg_enter(reader))
        return FALSE;
    while (dio_osg_more(reader)) {
        g_auto(DioOsgItem) item = {0};

        if (!dio_osg_at_object(reader) ||
            (strncmp(reader->lexer.text, prefix, strlen(prefix)) != 0 &&
             !dio_osg_lexer_is(&reader->lexer, "Use")))
            return FALSE;
        if (!dio_osg_read_item(reader, DIO_ROLE_OTHER, TRUE, &item, NULL) ||
            !flatten(&item, frame, &chain)) {
            reader->has_strays = TRUE;
            return FALSE;
        }
    }

    if (frame->item.klass->type == &dio_rigged_mesh_type)
        return TRUE;

    GHashTable *callbacks = chain ? dio_osg_get_rigs(reader)->callbacks : NULL;
    if (!callbacks || g_hash_table_contains(callbacks, frame->item.object))
        return FALSE;
    g_hash_table_insert(callbacks, dio_object_ref(frame->item.object), g_steal_pointer(&chain));
    return TRUE;
}

void dio_osg_read_rig_callbacks(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    if (!dio_osg_take_rig_callbacks(reader, frame))
        dio_osg_keep_instead(reader, frame);
}

static void clear_draft(gpointer draft)
{
    DioOsgAnimated *self = draft;

    g_free(self->name);
    g_clear_pointer(&self->parts, g_array_unref);
    g_clear_pointer(&self->tracks, g_array_unref);
    g_bytes_unref(self->target_names);
}

static gboolean adopt(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgItem *item)
{
    const int own = classify(frame->item.klass), part = classify(item->klass);

    if (own < ELEMENT && ((part >= 0 && part < ELEMENT) || (part == ELEMENT && own == STACK) ||
                          (part == ANIMATION && own == MANAGER)))
        append_item(&((DioOsgAnimated *) frame->item.draft)->parts, item);
    else
        frame->declined = TRUE;
    return TRUE;
}

static void finish(DioOsgReader *reader, DioOsgFrame *frame)
{
    DioOsgAnimated *self = frame->item.draft;

    self->class_name = g_intern_string(frame->name);
    frame->declined = classify(frame->item.klass) == MANAGER && !self->parts;
}

static void read_name(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioOsgAnimated *self = frame->item.draft;

    g_free(self->name);
    self->name = dio_osg_read_string(reader);
}

static void read_numbers(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioOsgAnimated *self = frame->item.draft;
    DioMat4 matrix;

    if (row->argument < 16) {
        self->has_numbers = dio_osg_read_numbers(reader, self->numbers, (gsize) row->argument);
        return;
    }
    dio_osg_read_matrix(reader, &matrix);
    memcpy(self->numbers, matrix.m, sizeof matrix.m);
    self->has_numbers = TRUE;
}

static void read_number(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    dio_osg_read_numbers(reader, G_STRUCT_MEMBER_P(frame->item.draft, row->argument), 1);
}

static void read_play_mode(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    ((DioOsgAnimated *) frame->item.draft)->play_mode =
        dio_osg_read_choice(reader, DIO_OSG_PLAY_WORDS) + 1;
}

static void read_target_names(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioOsgAnimated *self = frame->item.draft;

    g_bytes_unref(self->target_names);
    self->target_names = dio_osg_read_strings(reader);
}

static void clear_track(gpointer data)
{
    DioOsgTrack *self = data;

    g_free(self->name);
    g_free(self->target);
    g_bytes_unref(self->keys);
}

/* From a name such as Vec3CubicBezierChannel, or the earliest files' "Quat". */
static void set_track_class(DioOsgTrack *self, const char *name)
{
    static const struct {
        const char *prefix;
        DioKind kind;
    } kinds[] = {{"Float", DIO_KIND_DOUBLE}, {"Double", DIO_KIND_DOUBLE},
                 {"Vec2", DIO_KIND_VEC2},    {"Vec3", DIO_KIND_VEC3},
                 {"Vec4", DIO_KIND_VEC4},    {"Quat", DIO_KIND_ROTATION},
                 {"Matrix", DIO_KIND_MATRIX}};

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_has_prefix(name, kinds[i].prefix))
            self->kind = kinds[i].kind;
    self->how = strstr(name, "Step")    ? DIO_INTERPOLATION_STEP
                : strstr(name, "Cubic") ? DIO_INTERPOLATION_CUBIC
                                        : DIO_INTERPOLATION_LINEAR;
}

/* .osgt has a block around each matrix. */
static GBytes *read_keys(DioOsgReader *reader, DioKind kind)
{
    if (kind != DIO_KIND_MATRIX)
        return dio_osg_read_list(reader, DIO_KIND_DOUBLE);

    GByteArray *keys = g_byte_array_new();
    for (const gboolean entered = dio_osg_enter(reader); entered && dio_osg_more(reader);) {
        double time;
        DioMat4 matrix;

        if (!dio_osg_lexer_take_numbers(&reader->lexer, &time, 1)) {
            dio_osg_lexer_skip(&reader->lexer);
            continue;
        }
        dio_osg_read_matrix(reader, &matrix);
        g_byte_array_append(keys, (guint8 *) &time, sizeof time);
        g_byte_array_append(keys, (guint8 *) &matrix, sizeof matrix);
    }
    return g_byte_array_free_to_bytes(keys);
}

static void read_track_property(DioOsgReader *reader, DioOsgTrack *track)
{
    DioOsgLexer *lexer = &reader->lexer;
    const int key = dio_osg_words_find("name,Name target,TargetName Keyframes,KeyFrameContainer",
                                       lexer->text, lexer->length);

    dio_osg_lexer_skip(lexer);
    if (key == 0 || key == 1) {
        char **member = key == 0 ? &track->name : &track->target;
        g_free(*member);
        *member = dio_osg_read_string(reader);
    } else if (key == 2) {
        if (lexer->token == DIO_TOKEN_STRING) {
            g_autofree char *type = dio_osg_read_string(reader);
            set_track_class(track, type);
        }
        g_bytes_unref(track->keys);
        track->keys = read_keys(reader, track->kind);
    }
}

static gboolean read_track(DioOsgReader *reader, DioOsgFrame *frame)
{
    DioOsgAnimated *self = frame->item.draft;
    g_autofree char *type = dio_osg_lexer_dup(&reader->lexer);
    DioOsgTrack track = {g_strdup(""), g_strdup("")};

    dio_osg_lexer_skip(&reader->lexer);
    set_track_class(&track, type);
    for (const gboolean entered = g_str_has_suffix(type, "Channel") && dio_osg_enter(reader);
         entered && dio_osg_more(reader);)
        read_track_property(reader, &track);

    if (!self->tracks) {
        self->tracks = g_array_new(FALSE, FALSE, sizeof track);
        g_array_set_clear_func(self->tracks, clear_track);
    }
    if (track.kind && track.keys)
        g_array_append_val(self->tracks, track);
    else
        clear_track(&track);
    return TRUE;
}

static void read_tracks(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    for (const gboolean entered = dio_osg_enter(reader); entered && dio_osg_more(reader);)
        read_track(reader, frame);
}

static const DioOsgRow named_rows[] = {
    {{"name", "Name"}, .read = read_name},
    {{NULL, "UserDataContainer"}, .read = dio_osg_read_obsolete},
    {{NULL}},
};

static const DioOsgRow callback_rows[] = {
    {{"NestedCallback", "NestedCallback"}, .read = dio_osg_read_members},
    {{NULL, "Animations"}, .read = dio_osg_read_members},
    {{NULL, "StackedTransforms"}, .read = dio_osg_read_members},
    {{NULL, "TargetNames"}, .read = read_target_names},
    {{NULL}},
};

static const DioOsgRow element_rows[] = {
    {{"Matrix", "Matrix"}, .read = read_numbers, .argument = 16},
    {{"translate", "Translate"}, .read = read_numbers, .argument = 3},
    {{"quaternion", "Quaternion"}, .read = read_numbers, .argument = 4},
    {{"axis", "Axis"}, .read = read_numbers, .argument = 3},
    {{"angle", "Angle"}, .read = read_number, .argument = offsetof(DioOsgAnimated, angle)},
    {{"scale", "Scale"}, .read = read_numbers, .argument = 3},
    {{NULL}},
};

static const DioOsgRow animation_rows[] = {
    {{"duration", "Duration"}, .read = read_number, .argument = offsetof(DioOsgAnimated, duration)},
    {{"playmode", "PlayMode"}, .read = read_play_mode},
    {{NULL, "Channels"}, .read = read_tracks},
    {{NULL}},
};

#define PART(own_rows)                                                                             \
    DIO_ROLE_PART, .rows = {named_rows, own_rows}, .flags = DIO_CLASS_HAS_PARTS,                   \
                   .draft_size = sizeof(DioOsgAnimated), .clear_draft = clear_draft,               \
                   .adopt = adopt, .finish = finish

const DioOsgClass dio_osg_rig_classes[] = {
    [MANAGER] = {DIO_OSG_BASIC_MANAGER " osgAnimation::TimelineAnimationManager",
                 PART(callback_rows)},
    [STACK] = {DIO_OSG_STACKED " osgAnimation::UpdateBone", PART(callback_rows)},
    [UPDATE_SKELETON] = {"osgAnimation::UpdateSkeleton", PART(callback_rows)},
    [MORPH] = {"osgAnimation::UpdateMorph", PART(callback_rows)},
    [MATERIAL] = {DIO_OSG_UPDATE_MATERIAL, PART(callback_rows)},
    /* Those that the geometry's constructor makes. */
    [AUTOMATIC] = {"osgAnimation::UpdateRigGeometry osgAnimation::UpdateMorphGeometry "
                   "osgAnimation::RigComputeBoundingBoxCallback",
                   PART(callback_rows)},
    [ELEMENT] = {DIO_OSG_ELEMENT_WORDS, PART(element_rows)},
    [ANIMATION] = {"osgAnimation::Animation", PART(animation_rows), .read_other = read_track},
    {NULL},
};
