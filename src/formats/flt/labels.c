#include "formats/flt/labels.h"

#include "core/number.h"

typedef enum { INT8, INT16, UINT16, INT32, FLOAT, DOUBLE, FLAG } Form;

/* One that is 0 is not set. */
typedef struct {
    const char *key;
    guint at;
    Form form;
    guint bit; /* of a flag */
} Code;

static const Code header_codes[] = {
    {"projection", 92, INT32},
    {"south-west-x", 132, DOUBLE},
    {"south-west-y", 140, DOUBLE},
    {"origin-latitude", 220, DOUBLE},
    {"origin-longitude", 228, DOUBLE},
    {"lambert-upper-latitude", 236, DOUBLE},
    {"lambert-lower-latitude", 244, DOUBLE},
    {"ellipsoid", 268, INT32},
    {"utm-zone", 276, INT16},
    {NULL},
};
static const Code group_codes[] = {
    {"priority", 12, INT16},
    {"effect-1", 20, INT16},
    {"effect-2", 22, INT16},
    {"significance", 24, INT16},
    {"layer", 26, INT8},
    {"last-frame-duration", 40, FLOAT},
    {NULL},
};
static const Code object_codes[] = {
    {"hidden-by-day", 12, FLAG, 0},   {"hidden-at-dusk", 12, FLAG, 1},
    {"hidden-at-night", 12, FLAG, 2}, {"not-illuminated", 12, FLAG, 3},
    {"flat-shaded", 12, FLAG, 4},     {"shadow", 12, FLAG, 5},
    {"priority", 16, INT16},          {"transparency", 18, UINT16},
    {"effect-1", 20, INT16},          {"effect-2", 22, INT16},
    {"significance", 24, INT16},      {NULL},
};
static const Code face_codes[] = {
    {"ir-color", 12, INT32},    {"face-priority", 16, INT16}, {"surface", 32, INT16},
    {"feature", 34, INT16},     {"ir-material", 36, INT32},   {"terrain", 44, FLAG, 0},
    {"footprint", 44, FLAG, 4}, {"roofline", 44, FLAG, 6},    {NULL},
};
static const Code lod_codes[] = {
    {"effect-1", 32, INT16},          {"effect-2", 34, INT16},          {"additive", 36, FLAG, 2},
    {"transition-range", 64, DOUBLE}, {"significant-size", 72, DOUBLE}, {NULL},
};
static const Code light_point_codes[] = {{"surface", 12, INT16}, {"feature", 14, INT16}, {NULL}};
static const Code appearance_codes[] = {{"surface", 268, INT16}, {"feature", 270, INT16}, {NULL}};

static const Code *const codes[DIO_FLT_N_OPCODES] = {
    [DIO_FLT_HEADER] = header_codes,
    [DIO_FLT_GROUP] = group_codes,
    [DIO_FLT_OBJECT] = object_codes,
    [DIO_FLT_FACE] = face_codes,
    [DIO_FLT_MESH] = face_codes,
    [DIO_FLT_LOD] = lod_codes,
    [DIO_FLT_LIGHT_POINT] = light_point_codes,
    [DIO_FLT_APPEARANCE] = appearance_codes,
};

static double get_code(const DioFltBead *bead, const Code *code)
{
    const gsize at = code->at + (bead->opcode == DIO_FLT_MESH ? 4 : 0);

    switch (code->form) {
    case INT8:
        return dio_flt_u8(bead, at);
    case INT16:
        return dio_flt_i16(bead, at, 0);
    case UINT16:
        return dio_flt_u16(bead, at);
    case INT32:
        return dio_flt_i32(bead, at, 0);
    case FLOAT:
        return dio_osg_widen(dio_flt_float(bead, at));
    case DOUBLE:
        return dio_flt_double(bead, at);
    default:
        return (dio_flt_u32(bead, at) & DIO_FLT_BIT(code->bit)) != 0;
    }
}

static DioOsgRecord *get_container(DioOsgRecord *record)
{
    if (!dio_osg_record_find(record, "UserDataContainer"))
        dio_osg_record_set(
            record, "UserDataContainer",
            dio_osg_object(dio_osg_record_new_named("osg::DefaultUserDataContainer")));
    return dio_osg_record_get_record(record, "UserDataContainer");
}

void dio_flt_add_user_value(DioOsgRecord *record, const char *key, const char *value)
{
    DioOsgRecord *entry = dio_osg_record_new_named("osg::StringValueObject");

    dio_flt_set_text(entry, "Name", key);
    dio_flt_set_text(entry, "Value", value);
    dio_osg_record_append(get_container(record), "UDC_UserObjects", dio_osg_object(entry));
}

/* Each line is a description, as in OpenSceneGraph. */
static void add_comment(DioOsgRecord *record, const DioFltBead *comment)
{
    g_autofree char *text = dio_flt_text(comment, 4, comment->size);

    for (const char *line = text; *line;) {
        const gsize length = strcspn(line, "\r\n");

        dio_osg_record_append(get_container(record), "UDC_Descriptions",
                              dio_osg_text(line, (gssize) length));
        line += length;
        line += *line == '\r';
        line += *line == '\n';
    }
}

void dio_flt_annotate(DioOsgRecord *record, const DioFltBead *bead)
{
    for (const DioFltBead *note = bead->notes.first; note; note = note->next)
        if (note->opcode == DIO_FLT_COMMENT)
            add_comment(record, note);
    for (const Code *code = codes[bead->opcode]; code && code->key; code++) {
        const double value = get_code(bead, code);
        if (value == 0)
            continue;

        g_autoptr(GString) text = g_string_new(NULL);
        dio_append_double(text, value);
        dio_flt_add_user_value(record, code->key, text->str);
    }
}

DioOsgRecord *dio_flt_begin_labelled(const DioFltScope *self, const char *klass,
                                     const DioFltBead *bead)
{
    DioOsgRecord *record = dio_flt_begin(self, klass, bead);
    g_autofree char *name = dio_flt_name(bead);

    dio_flt_set_text(record, "Name", name);
    dio_flt_annotate(record, bead);
    return record;
}

void dio_flt_sign_annotations(const DioFltBead *bead, GString *out)
{
    for (const Code *code = codes[bead->opcode]; code && code->key; code++) {
        const double value = get_code(bead, code);

        g_string_append_c(out, (char) (value != 0));
        if (value != 0)
            g_string_append_len(out, (const char *) &value, sizeof value);
    }
    for (const DioFltBead *note = bead->notes.first; note; note = note->next)
        if (note->opcode == DIO_FLT_COMMENT)
            g_string_append_len(out, (const char *) note->data, note->size);
}

char *dio_flt_get_true_name(const DioFltBead *face, gboolean one_of_many)
{
    static const char *const words[] = {"", "p", "f", "m", "face", "poly", "polygon", "mesh"};
    char *name = dio_flt_name(face);
    gsize end = strlen(name);

    while (end > 0 && (g_ascii_isdigit(name[end - 1]) || name[end - 1] == '_'))
        end--;

    gsize start = name[end] ? end : 0;
    while (start > 0 && name[start - 1] != '_')
        start--;
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        if (strlen(words[i]) == end - start &&
            g_ascii_strncasecmp(words[i], name + start, end - start) == 0)
            *name = '\0';
    if (one_of_many)
        name[end] = '\0';
    return name;
}
