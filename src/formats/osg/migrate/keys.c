#include "formats/osg/migrate/keys.h"

#include "core/wire.h"
#include "formats/osg/dotosg/dotosg.h"
#include "formats/osg/motion/common.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/transform.h"
#include "scene/state/state-set.h"
#include "scene/text/text.h"

/* The serial number of the one animation manager that version 1 wrote. */
#define OLD_MANAGER 1

static DioOsgValue take_text(DioOsgLexer *lexer)
{
    g_autofree char *text = dio_osg_lexer_dup(lexer);

    dio_osg_lexer_next(lexer);
    return dio_osg_text(text, -1);
}

static double take_number(DioOsgLexer *lexer)
{
    double number = 0;

    dio_osg_lexer_take_numbers(lexer, &number, 1);
    return number;
}

/* Borrowed. A new one is NOTHING. */
static DioOsgValue *get_note(DioOsgFrame *frame, const char *key)
{
    for (guint i = 0; i < frame->n_notes; i++)
        if (g_str_equal(frame->notes[i].key, key))
            return &frame->notes[i].value;
    frame->notes[frame->n_notes] = (DioOsgNote){key};
    return &frame->notes[frame->n_notes++].value;
}

static void take_font(DioOsgOldText *self, DioOsgLexer *lexer)
{
    dio_osg_record_set(self->frame.record, "Font", take_text(lexer));
}

static void take_bin(DioOsgOldText *self, DioOsgLexer *lexer)
{
    dio_osg_record_set(self->frame.record, "BinName", take_text(lexer));
}

/* The unit or -1, the mode's name or number, and its flags. .osg says the same in other words. */
static void take_mode(DioOsgOldText *self, DioOsgLexer *lexer)
{
    const double unit = take_number(lexer);
    g_auto(DioOsgValue) name = take_text(lexer);
    const int flags = (int) fmod(take_number(lexer), 8);
    g_autofree char *mode = g_strconcat(name.text, flags & DIO_STATE_OVERRIDE ? " OVERRIDE|" : " ",
                                        flags & DIO_STATE_PROTECTED ? "PROTECTED|" : "",
                                        flags & DIO_STATE_ON ? "ON" : "OFF", NULL);
    g_autofree char *text =
        unit < 0 ? g_strdup(mode)
                 : g_strdup_printf("textureUnit %d { %s }", (int) MIN(unit, DIO_N_UNITS - 1), mode);

    dio_osg_osg_read_properties(&self->import->reading, text, self->frame.record, NULL, NULL);
}

static void take_value_class(DioOsgOldText *self, DioOsgLexer *lexer)
{
    DioOsgValue *classes = get_note(&self->frame, "values");

    dio_osg_list_add(classes, take_text(lexer));
    g_auto(DioOsgValue) name = take_text(lexer);
    g_autofree char *whole = g_strconcat("osg::", name.text, NULL);
    dio_osg_list_add(classes, dio_osg_text(whole, -1));
}

static DioOsgRecord *get_container(DioOsgOldText *self)
{
    DioOsgValue *note = get_note(&self->frame, "container");

    if (note->form == DIO_OSG_NOTHING)
        *note = dio_osg_object(dio_osg_record_new_named("osg::DefaultUserDataContainer"));
    return note->record;
}

static DioOsgValue take_object(DioOsgOldText *self, DioOsgLexer *lexer)
{
    DioOsgValue value = self->resolve(lexer->text, lexer->length, self);

    if (value.form != DIO_OSG_RECORD)
        dio_osg_value_clear(&value);
    return value;
}

/* They followed the values. */
static void take_user_object(DioOsgOldText *self, DioOsgLexer *lexer)
{
    dio_osg_record_append(get_container(self), "UDC_UserObjects", take_object(self, lexer));
    dio_osg_list_add(get_note(&self->frame, "places"), dio_osg_number(G_MAXINT32));
}

static void take_user_data(DioOsgOldText *self, DioOsgLexer *lexer)
{
    dio_osg_record_set(get_container(self), "UDC_UserData", take_object(self, lexer));
}

static void take_priorities(DioOsgOldText *self, DioOsgLexer *lexer)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    DioOsgValue *priorities = get_note(&self->frame, "priorities");
    double number;

    take_number(lexer);
    dio_osg_lexer_take(lexer, "{");
    while (dio_osg_lexer_take_numbers(lexer, &number, 1))
        g_array_append_val(numbers, number);
    dio_osg_value_clear(priorities);
    *priorities = dio_osg_doubles((double *) (gpointer) numbers->data, numbers->len);
}

static void take_domain(DioOsgOldText *self, DioOsgLexer *lexer)
{
    const DioOsgValue name = take_text(lexer);
    const DioOsgValue domain[] = {name, dio_osg_number(take_number(lexer))};

    dio_osg_list_add(get_note(&self->frame, "domains"), dio_osg_list(domain, 2));
    if (get_note(&self->frame, "syntax")->form == DIO_OSG_NOTHING)
        *get_note(&self->frame, "syntax") = dio_osg_text(".osgt", -1);
}

/* A channel that drove nothing, by its name and its target's. */
static void take_channel(DioOsgOldText *self, DioOsgLexer *lexer)
{
    DioKeyframes *keys = (DioKeyframes *) self->frame.object;
    g_autofree char *type =
        dio_osg_channel_make_type(dio_keyframes_get_kind(keys), keys->interpolation);
    g_auto(DioOsgValue) name = take_text(lexer), target = take_text(lexer);
    DioOsgValue *note = get_note(&self->frame, "channel");

    dio_osg_value_clear(note);
    *note = dio_osg_channel_new(type ? type : "", name.text, target.text, dio_osg_nothing);
    dio_osg_list_add(note,
                     dio_osg_numbers((double[DIO_CHANNEL_NOTE_SIZE]){0}, DIO_CHANNEL_NOTE_SIZE));
}

/* The only one that was kept is ONCE. */
static void take_play_mode(DioOsgOldText *self, DioOsgLexer *lexer)
{
    const char *name = self->frame.object->name;
    DioOsgRecord *animation = dio_osg_record_new_named("osgAnimation::Animation");
    DioOsgValue *note = get_note(&self->frame, "animations");

    dio_osg_record_set(animation, "Name", dio_osg_text(name, -1));
    dio_osg_record_set_word(animation, "PlayMode", "ONCE");

    const DioOsgValue entry[] = {dio_osg_number(OLD_MANAGER), dio_osg_number(-1),
                                 dio_osg_object(animation)};
    dio_osg_value_clear(note);
    *note = dio_osg_list((DioOsgValue[]){dio_osg_text(name, -1), dio_osg_list(entry, 3)}, 2);
}

static const struct {
    const char *keys;
    const char *type; /* the name of the objects' type, or of an ancestor */
    void (*take)(DioOsgOldText *self, DioOsgLexer *lexer); /* NULL if it means nothing now */
} own_keys[] = {
    {"FontFile", "Text", take_font},
    {"Mode", "StateSet", take_mode},
    {"OtherBin", "StateSet", take_bin},
    {"UserValueClass", "Node", take_value_class},
    {"UserObject", "Node", take_user_object},
    {"UserDataObject", "Node", take_user_data},
    {"PriorityList", "LOD", take_priorities},
    {"#CustomDomain", "Context", take_domain},
    {"Channel", "Keyframes", take_channel},
    {"PlayMode", "Clip", take_play_mode},
    {"DatabasePath", "LOD"},
    {"DatabasePath", "Proxy"},
    {"value", "Switch"},
    {"bindQuaternion bindPosition bindScale", "Transform"},
};

char *dio_osg_take_old_keys(DioOsgOldText *self, const char *properties)
{
    GString *rest = g_string_new(NULL);
    DioOsgLexer lexer;

    for (dio_osg_lexer_init_text(&lexer, properties); lexer.token != DIO_TOKEN_END;) {
        DioOsgLexer own = lexer;
        gsize i = 0;

        do
            dio_osg_lexer_skip(&lexer);
        while (lexer.token != DIO_TOKEN_END && lexer.text[-1] != '\n');

        while (i < G_N_ELEMENTS(own_keys) &&
               !(dio_osg_words_find(own_keys[i].keys, own.text, own.length) >= 0 &&
                 dio_object_is_a(self->frame.object, dio_type_find(own_keys[i].type))))
            i++;
        if (i == G_N_ELEMENTS(own_keys)) {
            g_string_append_len(rest, own.text, lexer.text - own.text);
        } else if (own_keys[i].take) {
            dio_osg_lexer_next(&own);
            own_keys[i].take(self, &own);
        }
    }
    return g_string_free(rest, FALSE);
}

void dio_osg_finish_old(DioOsgOldText *self)
{
    DioOsgFrame *frame = &self->frame;
    DioObject *object = frame->object;

    if (object->type == &dio_lod_type && g_str_equal(self->variant, "PagedLOD"))
        dio_object_set_named(object, "paged", &DIO_VALUE(BOOL, .boolean = TRUE));
    if (object->type == &dio_text_type && dio_object_get_state_set(object))
        dio_osg_note(frame, "own-state", dio_osg_number(TRUE));
    /* A group that version 1 did not know had its children in the text. */
    if (dio_object_is_a(object, &dio_group_type) && dio_osg_record_find(frame->record, "Children"))
        dio_osg_link_children(self->import, frame);
}

static void note_callback(DioOsgImport *import, DioObject *object, const DioOsgClass *klass,
                          const char *name)
{
    g_autoptr(DioOsgRecord) callback = dio_osg_record_new(klass);
    DioOsgValue notes = dio_osg_get_kept(NULL, object, "callbacks");

    dio_osg_record_set(callback, "Name", dio_osg_text(name, -1));
    dio_osg_list_add(&notes,
                     dio_osg_make_callback_note(callback, (guint) dio_osg_value_count(&notes)));
    dio_osg_set_note(import, object, "callbacks", notes);
}

void dio_osg_note_old_callback(DioOsgOldText *self)
{
    const DioOsgClass *klass = dio_osg_class_find(self->variant);
    DioObject *object = self->frame.object;
    DioObject *root = DIO_OBJECT(dio_scene_get_root(self->import->scene));

    if (!klass || klass->role != DIO_OSG_ROLE_OTHER)
        return;
    if (!g_str_has_suffix(klass->name, "Manager")) {
        note_callback(self->import, object, klass, object->name);
    } else if (root && !dio_osg_has_kept(root, "manager")) {
        note_callback(self->import, root, klass, NULL);
        dio_osg_set_note(self->import, root, "manager", dio_osg_number(OLD_MANAGER));
    }
}
