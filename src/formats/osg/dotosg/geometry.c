/* Arrays and primitive sets, which .osg has in notations of their own. */
#include "core/limits.h"
#include "formats/osg/dotosg/read.h"
#include "formats/osg/dotosg/write.h"
#include "formats/osg/record/indices.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The first spelling of each is the class's name. */
#define ARRAY_NAMES                                                                                \
    "FloatArray Vec2Array,Vec2fArray Vec3Array,Vec3fArray Vec4Array,Vec4fArray "                   \
    "Vec4ubArray,UByte4Array,UVec4bArray ByteArray ShortArray IntArray UByteArray UShortArray "    \
    "UIntArray DoubleArray Vec2dArray Vec3dArray Vec4dArray Vec2bArray,Byte2Array "                \
    "Vec3bArray,Byte3Array Vec4bArray,Byte4Array Vec2sArray,Short2Array Vec3sArray,Short3Array "   \
    "Vec4sArray,Short4Array "                                                                      \
    "Vec2ubArray,UByte2Array Vec3ubArray,UByte3Array Vec2usArray Vec3usArray Vec4usArray "         \
    "Vec2iArray Vec3iArray Vec4iArray Vec2uiArray Vec3uiArray Vec4uiArray"
#define N_ARRAYS 32
#define N_LEGIBLE_ARRAYS 21 /* OpenSceneGraph reads only the first ones */

/* Bytes from index arrays, for each of the file. */
#define MAX_EXPANSION 16

typedef enum { ARRAYS, LENGTHS, ELEMENTS } SetKind;
#define SET_NAMES                                                                                  \
    "DrawArrays DrawArrayLengths,DrawArraysLength DrawElementsUByte DrawElementsUShort "           \
    "DrawElementsUInt"
#define N_SETS 5

/* By their numbers. */
enum { BIND_UNDEFINED = -1, BIND_OFF, BIND_PER_VERTEX = 4 };
#define BINDINGS                                                                                   \
    "OFF,BIND_OFF OVERALL,BIND_OVERALL PER_PRIMITIVE_SET,BIND_PER_PRIMITIVE_SET "                  \
    "PER_PRIMITIVE,BIND_PER_PRIMITIVE PER_VERTEX,BIND_PER_VERTEX"

/* The arrays with a binding come first, and have a note each. */
static const struct {
    const char *property, *key;
    guint width; /* where the file names no class */
} slots[] = {
    {"NormalArray", "Normal", 3},
    {"ColorArray", "Color", 4},
    {"SecondaryColorArray", "SecondaryColor", 4},
    {"FogCoordArray", "FogCoord", 1},
    {"VertexArray", "Vertex", 3},
    {"TexCoordArrayList", "TexCoord", 2},
    {"VertexAttribArrayList", "VertexAttrib", 4},
};
enum { SLOT_VERTICES = 4, SLOT_COORDINATES, SLOT_ATTRIBUTES };

/* What a frame keeps for `later`: a LIST of these. */
enum { LATE_WHAT, LATE_SLOT, LATE_UNIT, LATE_VALUE };
typedef enum { LATE_INDICES, LATE_BINDING, LATE_NORMALIZE } Late;

/* An array's class or a primitive set's, with the properties that are set for each. */
typedef struct {
    const DioOsgClass *klass;
    const DioOsgProperty *vector, *binding, *mode, *first, *count;
} Kind;

/* The arrays, and then the sets. */
static gpointer make_kinds(gpointer unused)
{
    Kind *kinds = g_new(Kind, N_ARRAYS + N_SETS);

    for (int i = 0; i < N_ARRAYS + N_SETS; i++) {
        g_autoptr(GString) name = g_string_new("osg::");
        dio_osg_words_append(name, ARRAY_NAMES " " SET_NAMES, i);

        const DioOsgClass *klass = dio_osg_class_find(name->str);
        kinds[i] = (Kind){klass,
                          dio_osg_class_find_property(klass, "vector"),
                          dio_osg_class_find_property(klass, "Binding"),
                          dio_osg_class_find_property(klass, "Mode"),
                          dio_osg_class_find_property(klass, "First"),
                          dio_osg_class_find_property(klass, "Count")};
    }
    return kinds;
}

static const Kind *get_kinds(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_kinds, NULL);
}

static int find_kind(const DioOsgClass *klass)
{
    for (int i = 0; i < N_ARRAYS + N_SETS; i++)
        if (get_kinds()[i].klass == klass)
            return i;
    return -1;
}

static void add_elements(DioOsgRecord *record, const DioOsgProperty *property, DioOsgValue elements)
{
    if (g_bytes_get_size(elements.packed) > 0)
        dio_osg_record_add_entry(record, property, elements);
    else
        dio_osg_value_clear(&elements);
}

DioOsgValue dio_dot_read_array(DioOsgScanner *scanner, guint width)
{
    DioOsgLexer *lexer = &scanner->lexer;
    int index = (int) width - 1;

    if (dio_osg_at_reference(scanner))
        return dio_dot_read_object(scanner, NULL);
    if (dio_osg_lexer_take(lexer, "Use"))
        return dio_dot_read_use(scanner);

    g_autofree char *id = dio_osg_lexer_take(lexer, "UniqueID") ? dio_dot_take_id(scanner) : NULL;
    if (lexer->token == DIO_TOKEN_WORD && !dio_osg_lexer_is_numeric(lexer)) {
        index = dio_osg_words_find(ARRAY_NAMES, lexer->text, lexer->length);
        if (index < 0)
            dio_osg_report(scanner->reading, lexer->line,
                           _("“%.*s” is no class, and its block was left out"),
                           (int) MIN(lexer->length, 40), lexer->text);
        dio_osg_lexer_next(lexer);
    }
    if (index < 0) {
        if (dio_osg_scan_enter(scanner))
            dio_osg_scan_leave(scanner);
        return dio_osg_nothing;
    }

    const Kind *kind = &get_kinds()[index];
    const DioOsgValue elements =
        dio_osg_scan_list(scanner, kind->vector->type->scalar, kind->vector->type->width, 0);
    DioOsgRecord *array = dio_osg_begin(scanner->reading, kind->klass, lexer->line);

    add_elements(array, kind->vector, elements);
    dio_osg_end(scanner->reading);
    if (id)
        dio_dot_define(scanner, g_steal_pointer(&id), array);
    return dio_osg_object(array);
}

static guint find_slot(const DioDotRow *row)
{
    guint slot = 0;

    while (!g_str_equal(slots[slot].property, row->targets[0].property->name))
        slot++;
    return slot;
}

/* NOTHING if what stands there is not an array. */
static DioOsgValue read_checked_array(DioDotFrame *frame, const DioDotRow *row, guint width)
{
    const gboolean is_shared = dio_osg_lexer_is(frame->lexer, "Use") || frame->scanner->resolve;
    const guint line = frame->lexer->line;
    DioOsgValue array = dio_dot_read_array(frame->scanner, width);

    if (is_shared && array.form != DIO_OSG_NOTHING &&
        !(array.form == DIO_OSG_RECORD && dio_osg_class_is_a(array.record->klass, "osg::Array"))) {
        dio_osg_report(frame->scanner->reading, line,
                       _("the object that ends here does not belong in the %s of a %s"), row->key,
                       dio_osg_get_short_name(frame->record));
        dio_osg_value_clear(&array);
    }
    return array;
}

static int read_slot_unit(DioDotFrame *frame, guint slot)
{
    return slot >= SLOT_COORDINATES ? dio_dot_read_unit(frame) : 0;
}

static void read_slot(DioDotFrame *frame, const DioDotRow *row)
{
    const guint slot = find_slot(row);

    /* Some exporters leave out the unit, and OpenSceneGraph then passes over the array. */
    if (slot >= SLOT_COORDINATES && !dio_osg_lexer_is_numeric(frame->lexer)) {
        dio_osg_keep_unknown(frame->scanner, frame->record, row->key, FALSE,
                             dio_dot_read_array(frame->scanner, slots[slot].width));
        return;
    }

    const int unit = read_slot_unit(frame, slot);
    DioOsgValue array = read_checked_array(frame, row, slots[slot].width);

    if (array.form == DIO_OSG_NOTHING || unit < 0) {
        dio_osg_value_clear(&array);
    } else if (slot < SLOT_COORDINATES) {
        dio_dot_set(frame, &row->targets[0], array);
    } else {
        DioOsgValue *item = dio_dot_edit_item(frame->record, slots[slot].property, (guint) unit);
        dio_osg_value_clear(item);
        *item = array;
    }
}

/* Takes @value. */
static void put_off(DioDotFrame *frame, Late what, guint slot, int unit, DioOsgValue value)
{
    const DioOsgValue late[] = {dio_osg_number(what), dio_osg_number(slot), dio_osg_number(unit),
                                value};
    dio_osg_list_add(&frame->later, dio_osg_list(late, G_N_ELEMENTS(late)));
}

static void read_indices(DioDotFrame *frame, const DioDotRow *row)
{
    const guint slot = find_slot(row);
    const int unit = read_slot_unit(frame, slot);

    put_off(frame, LATE_INDICES, slot, unit, read_checked_array(frame, row, 1));
}

static void read_binding(DioDotFrame *frame, const DioDotRow *row)
{
    const guint slot = find_slot(row);
    const int unit = read_slot_unit(frame, slot);
    const int binding = dio_osg_words_find(BINDINGS, frame->lexer->text, frame->lexer->length);

    if (frame->lexer->token != DIO_TOKEN_WORD)
        return;
    if (binding < 0)
        dio_osg_report_bad_word(frame->scanner);
    else if (slot == SLOT_ATTRIBUTES)
        put_off(frame, LATE_BINDING, slot, unit, dio_osg_number(binding));
    else
        frame->notes[slot] = binding;
    dio_osg_lexer_next(frame->lexer);
}

static void read_normalize(DioDotFrame *frame, const DioDotRow *row)
{
    const int unit = dio_dot_read_unit(frame);
    double normalize;

    if (dio_dot_read_bool(frame, &normalize))
        put_off(frame, LATE_NORMALIZE, SLOT_ATTRIBUTES, unit, dio_osg_number(normalize));
}

/* Makes the array in @place one that nothing else uses. */
static DioOsgRecord *make_own(DioOsgValue *place)
{
    if (place->record->refs > 1) {
        DioOsgRecord *copy = dio_osg_record_recast(place->record, place->record->klass);

        dio_osg_value_clear(place);
        *place = dio_osg_object(copy);
    }
    return place->record;
}

/* An array that is bound in two ways becomes two. */
static void bind_array(DioOsgValue *place, int binding, gboolean normalize)
{
    DioOsgRecord *array = place->record;
    const DioOsgValue *old = dio_osg_record_find(array, "Binding");
    if (!old && !normalize) {
        dio_osg_record_add_entry(array, get_kinds()->binding, dio_osg_number(binding));
    } else if (!old || old->number != binding ||
               (dio_osg_record_find(array, "Normalize") != NULL) != normalize) {
        array = old ? make_own(place) : array;
        dio_osg_record_set(array, "Binding", dio_osg_number(binding));
        dio_osg_record_set(array, "Normalize", dio_osg_number(normalize));
    }
}

static void apply_indices(DioDotFrame *frame, DioOsgValue *place, const DioOsgRecord *indices)
{
    DioDotReader *reader = (DioDotReader *) frame->scanner;
    DioOsgReading *reading = frame->scanner->reading;
    const DioOsgValue *picks = dio_osg_record_find(indices, "vector");
    const DioOsgValue *elements = dio_osg_record_find(place->record, "vector");

    if (!picks || !elements || reading->error)
        return;

    const guint width = dio_osg_class_find_property(place->record->klass, "vector")->type->width;
    const DioOsgValue vector =
        dio_osg_apply_indices(reading, elements, width, picks, indices->place);

    /* With Use, a few bytes can ask for a large array again and again. */
    reader->expanded += (gint64) g_bytes_get_size(vector.packed);
    if (reader->expanded > DIO_MAX_ARRAY_BYTES + MAX_EXPANSION * reading->size)
        dio_osg_refuse(reading, DIO_ERROR_LIMIT, frame->lexer->line,
                       _("an array is too large: the limit is 1 GiB"));
    dio_osg_record_set(make_own(place), "vector", vector);
}

/* What was last put off for one array, or NOTHING. */
static const DioOsgValue *find_late(const DioDotFrame *frame, Late what, guint slot, guint unit)
{
    for (guint i = frame->later.length; i-- > 0;) {
        const DioOsgValue *late = frame->later.items[i].items;

        if (late[LATE_WHAT].number == what && late[LATE_SLOT].number == slot &&
            late[LATE_UNIT].number == unit)
            return &late[LATE_VALUE];
    }
    return &dio_osg_nothing;
}

static void finish_array(DioDotFrame *frame, DioOsgValue *place, guint slot, guint unit)
{
    const DioOsgRecord *indices = dio_osg_value_record(find_late(frame, LATE_INDICES, slot, unit));

    if (indices)
        apply_indices(frame, place, indices);
    if (slot == SLOT_ATTRIBUTES)
        bind_array(place, (int) find_late(frame, LATE_BINDING, slot, unit)->number,
                   find_late(frame, LATE_NORMALIZE, slot, unit)->number != 0);
    else
        bind_array(place, slot < SLOT_VERTICES ? frame->notes[slot] : BIND_PER_VERTEX, FALSE);
}

/* A binding, or indices, may come before or after their array. */
static void finish_geometry(DioDotFrame *frame)
{
    for (guint slot = 0; slot < G_N_ELEMENTS(slots); slot++) {
        DioOsgValue *value = dio_osg_record_find(frame->record, slots[slot].property);
        const gboolean is_list = slot >= SLOT_COORDINATES;

        for (guint unit = 0; value && unit < (is_list ? value->length : 1); unit++) {
            DioOsgValue *place = is_list ? &value->items[unit] : value;
            if (place->form == DIO_OSG_RECORD)
                finish_array(frame, place, slot, unit);
        }
    }
}

static double to_count(double number)
{
    return (guint32) CLAMP(number, 0, G_MAXINT32);
}

/* The number of instances comes last, if at all. */
static DioOsgValue read_set(DioDotFrame *frame, const DioDotRow *row, int index)
{
    const Kind *kind = &get_kinds()[N_ARRAYS + index];
    const gsize n_own = index >= ELEMENTS ? 1 : 2;
    double mode = 0, numbers[3] = {0};
    DioOsgRecord *set = dio_osg_begin(frame->scanner->reading, kind->klass, frame->lexer->line);

    dio_osg_lexer_next(frame->lexer);
    const gboolean has_mode = dio_dot_read_word(frame, row, kind->mode->type, &mode);
    dio_osg_record_set_value(set, kind->mode, dio_osg_number(mode));
    if (index == ARRAYS)
        dio_osg_scan_numbers(frame->scanner, numbers, n_own);
    else
        dio_osg_lexer_take_numbers(frame->lexer, numbers, n_own);
    if (dio_osg_lexer_take_numbers(frame->lexer, numbers + 2, 1))
        dio_osg_record_set(set, "NumInstances", dio_osg_number(to_count(numbers[2])));
    if (index < ELEMENTS && numbers[0] > 0)
        dio_osg_record_set_value(set, kind->first, dio_osg_number(to_count(numbers[0])));

    /* Indices that are too large for their class still mean what they say. */
    if (index == ARRAYS)
        dio_osg_record_set_value(set, kind->count, dio_osg_number(to_count(numbers[1])));
    else
        add_elements(set, kind->vector,
                     dio_osg_scan_list(frame->scanner,
                                       index == LENGTHS ? DIO_OSG_INT32 : DIO_OSG_UINT32, 1,
                                       (gsize) to_count(numbers[n_own - 1])));
    dio_osg_end(frame->scanner->reading);
    if (has_mode)
        return dio_osg_object(set);
    dio_osg_record_unref(set);
    return dio_osg_nothing;
}

static void read_sets(DioDotFrame *frame, const DioDotRow *row)
{
    DioOsgLexer *lexer = frame->lexer;

    for (const gboolean entered = dio_osg_scan_enter(frame->scanner);
         entered && dio_osg_scan_more(frame->scanner);) {
        const int index = dio_osg_words_find(SET_NAMES, lexer->text, lexer->length);
        const DioOsgValue set = index >= 0 ? read_set(frame, row, index) : dio_osg_nothing;

        if (set.form != DIO_OSG_NOTHING)
            dio_dot_append(frame, &row->targets[0], set);
        if (index >= 0)
            continue;
        if (lexer->token == DIO_TOKEN_WORD && lexer->starts_line &&
            !dio_osg_lexer_is_numeric(lexer))
            dio_osg_report_bad_word(frame->scanner);
        dio_osg_lexer_skip(lexer);
    }
}

static gboolean can_write_set(const DioOsgRecord *set)
{
    return set && find_kind(set->klass) >= N_ARRAYS && *dio_osg_record_get_word(set, "Mode");
}

static void write_set(DioOsgPrinter *printer, const DioOsgRecord *set)
{
    const int index = find_kind(set->klass) - N_ARRAYS;
    const DioOsgValue *list = dio_osg_record_get(set, "vector");
    const DioOsgValue *instances = dio_osg_record_find(set, "NumInstances");

    dio_osg_print_line(printer, set->klass->name + strlen("osg::"));
    dio_osg_print_word(printer, dio_osg_record_get_word(set, "Mode"));
    if (index < ELEMENTS)
        dio_osg_print_number(printer, DIO_OSG_INT32, dio_osg_record_get_number(set, "First"));
    dio_osg_print_number(printer, DIO_OSG_INT32,
                         index == ARRAYS ? dio_osg_record_get_number(set, "Count")
                                         : (double) dio_osg_value_count(list));
    if (instances)
        dio_osg_print_number(printer, DIO_OSG_INT32, instances->number);
    if (index != ARRAYS)
        dio_osg_print_list(printer, DIO_OSG_UINT32, list, 12);
    dio_dot_lose_others(printer, set, "Mode vector First Count NumInstances BufferObject");
}

static void write_sets(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *sets = dio_dot_take_entry(job, &row->targets[0]);
    guint count = 0;

    if (!sets)
        return;
    for (guint i = 0; i < sets->length; i++)
        count += can_write_set(dio_osg_value_record(&sets->items[i]));
    dio_osg_print_line(job->printer, row->key);
    dio_osg_print_count(job->printer, count);
    dio_osg_print_open(job->printer);
    for (guint i = 0; i < sets->length; i++) {
        const DioOsgRecord *set = dio_osg_value_record(&sets->items[i]);

        if (can_write_set(set))
            write_set(job->printer, set);
        else if (set)
            dio_osg_lose_property(job->printer->writing, set, NULL);
    }
    dio_osg_print_close(job->printer);
}

/* As floats, which is the nearest that OpenSceneGraph reads. */
static DioOsgValue convert(const DioOsgValue *elements, DioOsgScalar scalar, gboolean normalize)
{
    const int bits = 8 * (int) dio_osg_scalar_size(scalar) - (scalar == DIO_OSG_INT32);
    const double full = normalize ? ldexp(1, bits) - 1 : 1;
    const gsize count = dio_osg_value_count(elements);
    float *floats = g_new(float, count);

    for (gsize i = 0; i < count; i++)
        floats[i] = (float) (dio_osg_value_number(elements, i) / full);
    return dio_osg_packed(DIO_OSG_FLOAT, g_bytes_new_take(floats, count * sizeof *floats));
}

static void write_elements(DioOsgPrinter *printer, DioOsgRecord *array, gboolean is_color)
{
    const int index = find_kind(array->klass);
    const DioOsgType *type =
        index >= 0 ? get_kinds()[index].vector->type : get_kinds()->vector->type;
    const DioOsgValue *elements = dio_osg_record_get(array, "vector");
    const gboolean is_legible = index >= 0 && index < N_LEGIBLE_ARRAYS;
    g_auto(DioOsgValue) floats = dio_osg_nothing;

    if (!dio_dot_write_id(printer, array, "Array"))
        return;
    if (!is_legible) {
        floats =
            convert(elements, type->scalar, is_color || dio_osg_record_find(array, "Normalize"));
        dio_osg_lose_property(printer->writing, array, NULL);
    }
    dio_osg_print_word(printer,
                       get_kinds()[is_legible ? index : (int) type->width - 1].klass->name +
                           strlen("osg::"));
    dio_osg_print_count(printer, dio_osg_value_count(elements) / type->width);
    dio_osg_print_list(printer, is_legible ? type->scalar : DIO_OSG_FLOAT,
                       is_legible ? elements : &floats, type->width > 1 ? type->width : 8);
    dio_dot_lose_others(printer, array, "vector Binding Normalize BufferObject");
}

void dio_dot_write_array(DioOsgPrinter *printer, DioOsgRecord *array)
{
    write_elements(printer, array, FALSE);
}

static void start_line(DioDotJob *job, guint slot, guint unit, const char *suffix)
{
    dio_osg_print_line(job->printer, slots[slot].key);
    g_string_append(job->printer->writing->out, suffix);
    if (slot >= SLOT_COORDINATES)
        dio_osg_print_count(job->printer, unit);
}

static void write_bound_array(DioDotJob *job, DioOsgRecord *array, guint slot, guint unit)
{
    GString *out = job->printer->writing->out;
    const int binding = (int) dio_osg_record_get_number(array, "Binding");

    if (slot < SLOT_VERTICES || slot == SLOT_ATTRIBUTES) {
        start_line(job, slot, unit, "Binding");
        dio_osg_words_append(g_string_append_c(out, ' '), BINDINGS, MAX(binding, BIND_OFF));
    } else if (binding != BIND_PER_VERTEX && binding != BIND_UNDEFINED) {
        dio_osg_lose_property(job->printer->writing, array, "Binding");
    }
    /* OpenGL decides for the others. */
    if (slot == SLOT_ATTRIBUTES && dio_osg_record_find(array, "Normalize")) {
        start_line(job, slot, unit, "Normalize");
        dio_osg_print_word(job->printer, "TRUE");
    }
    start_line(job, slot, unit, "Array");
    write_elements(job->printer, array, strstr(slots[slot].key, "Color") != NULL);
}

static void write_slot(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *value = dio_dot_take_entry(job, &row->targets[0]);
    if (!value)
        return;

    const guint slot = find_slot(row);
    const gboolean is_list = slot >= SLOT_COORDINATES;
    for (guint unit = 0; unit < (is_list ? value->length : 1); unit++) {
        DioOsgRecord *array = dio_osg_value_record(is_list ? &value->items[unit] : value);

        if (array && find_kind(array->klass) >= 0 && unit < DIO_DOT_MAX_UNITS)
            write_bound_array(job, array, slot, unit);
        else if (array)
            dio_osg_lose_property(job->printer->writing, array, NULL);
    }
}

const DioDotStyle dio_dot_geometry_styles[] = {
    {"sets", read_sets, write_sets}, {"array", read_slot, write_slot, finish_geometry},
    {"indices", read_indices},       {"binding", read_binding},
    {"normalize", read_normalize},   {NULL},
};
