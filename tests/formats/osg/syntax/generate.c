/* Makes records of any class. */
#include "support.h"

#include "formats/osg/schema/wire.h"

#include <math.h>
#include <stdlib.h>

#define N_ELEMENTS 2

typedef struct {
    GRand *rand;
    guint depth;
} Generator;

/* What stands where a class is asked for, if not the first concrete one. */
static const char *const stand_ins[][2] = {
    {"osg::Object", "osg::IntValueObject"},
    {"osg::Array", "osg::Vec3Array"},
    {"osg::Node", "osg::Group"},
    {"osg::Drawable", "osg::Geometry"},
    {"osg::Callback", "osg::NodeCallback"},
    {"osg::PrimitiveSet", "osg::DrawArrays"},
    {"osg::Texture", "osg::Texture2D"},
    {"osg::StateAttribute", "osg::LineWidth"},
    {"osg::BufferData", "osg::FloatArray"},
    {"osg::BufferObject", "osg::VertexBufferObject"},
};

/* Values that chance would not find, as numbers or a text. "" leaves the default. The first row
 * that matches counts. */
static const char *const fixed[][2] = {
    {"*.Class", ""},
    {"*.Unknown", ""},
    {"*.BufferObject", ""},
    {"*DrawCallback", ""},
    {"*.ScalarPrinter", ""},
    {"*.AudioStreams", ""},
    {"osg::StateSet.*Callback", ""},
    {"osgManipulator::*.DefaultGeometry", ""},
    {"osgManipulator::*.TransformUpdating", ""},
    {"*BoundingBox", "-1 -2 -3 4 5 6"},
    {"*.Axis", "0 1 0"},
    {"osg::Billboard.Normal", "1 0 0"},
    {"*.DatabasePath", "folder/"},
    {"*.AzimRange", "-0.5 0.5 0.25"},
    {"*.ElevationRange", "-0.5 0.5 0.25"},
    {"*.Operand?_*", "0x303"},
    {"osg::AutoTransform.MinimumScale", "0.03125"},
    {"osg::AutoTransform.MaximumScale", "4"},
    {"osg::Sequence.Mode", "0"},
    {"*.Font", ""},
    {"*.LightingMap", ""},
    {"*.UseDisplayList", ""},
    {"*.SupportsDisplayList", ""},
    {"*.WRAP_?", "0x2901"},
    {"*.M??_FILTER", "0x2600"},
    {"*.M??Filter", "0x2600"},
    {"*.InternalFormatMode", "1"},
    {"*.Swizzle", "BGR1"},
    {"*.Binding", "4"},
    {"*.CenterMode", "2"},
    {"*.TextureDepth", "2"},
    {"osg::Image*.Storage", "0"},
    {"osg::Image*.Size", "2 2 1"},
    {"osg::Image*.PixelFormat", "0x1909"},
    {"osg::Image*.InternalTextureFormat", "0x1909"},
    {"osg::Image*.DataType", "0x1401"},
    {"osg::Image*.Packing", "1"},
    {"osg::Image*.Data", "10 20 30 40 25"},
    {"osg::Image*.Mipmaps", "4"},
    {"osg::Image*.WriteHint", "1"},
    {"osg::Image*.File", ""},
    {"osg::Image*.RowLength", ""},
    {"osg::Image*.AllocationMode", ""},
    {"osg::ImageSequence.Images", ""},
    {"osg::Material.Shininess", "0 12 24"},
    {"osg::PolygonMode.Mode", "0 0x1b00 0x1b01"},
    {"osg::HeightField.Area", "2 1"},
    {"osg::Uniform.Type", "0x1406"},
    {"osg::Uniform.NumElements", "2"},
    {"osg::StateSet.ModeList", "0xb44 3 0xbe2 4"},
    {"osg::StateSet.RenderingHint", "2"},
    {"osg::ProxyNode.LoadingExternalReferenceMode", "2"},
    {"osg::Camera.ClearMask", "0x500"},
    {"osg::Camera.Implicit*", "3"},
    {"osgText::*.Text", "72 233 32 34"},
};

static DioOsgRecord *generate_record(Generator *self, const DioOsgClass *klass);

static double generate_number(Generator *self, const DioOsgType *type)
{
    /* The last of a state's flags is INHERIT, which takes an attribute away. */
    if (type->kind == DIO_OSG_TYPE_FLAGS)
        return type->words[g_rand_int_range(self->rand, 0, (gint32) type->n_words - 1)].number;
    if (type->n_words > 0)
        return type->words[g_rand_int_range(self->rand, 0, (gint32) type->n_words)].number;
    if (type->scalar == DIO_OSG_BOOL)
        return g_rand_boolean(self->rand);
    if (type->scalar >= DIO_OSG_FLOAT)
        return g_rand_int_range(self->rand, 1, 16) / 16.0;
    return g_rand_int_range(self->rand, 1, 6);
}

static DioOsgValue generate_object(Generator *self, const DioOsgClass *holds)
{
    guint n_classes;
    const DioOsgClass *const *classes = dio_osg_class_list(&n_classes);

    for (guint i = 0; i < G_N_ELEMENTS(stand_ins); i++)
        if (g_str_equal(holds->name, stand_ins[i][0]))
            return dio_osg_object(generate_record(self, dio_osg_class_find(stand_ins[i][1])));
    for (guint i = 0; i < n_classes; i++)
        if (!classes[i]->is_abstract && dio_osg_class_extends(classes[i], holds))
            return dio_osg_object(generate_record(self, classes[i]));
    return dio_osg_nothing;
}

static DioOsgValue generate_value(Generator *self, const DioOsgWire *steps, const DioOsgType *type);

static int compare_items(gconstpointer a, gconstpointer b)
{
    const DioOsgValue *first = dio_osg_value_item(a, 0), *second = dio_osg_value_item(b, 0);
    return strcmp(dio_osg_value_text(first), dio_osg_value_text(second));
}

/* Many lists are maps, so their keys are made to rise. */
static DioOsgValue generate_list(Generator *self, const DioOsgWire *wire)
{
    const DioOsgType *type = wire->type, *element = type->members[0];
    const gboolean is_raw = !wire->inner;
    const guint count = wire->kind == DIO_OSG_WIRE_MASK ? 128 : N_ELEMENTS;
    DioOsgValue list = {DIO_OSG_LIST};

    if (type->form != DIO_OSG_PACKED) {
        const gboolean is_keyed =
            element->kind == DIO_OSG_TYPE_TUPLE && element->members[0]->form != DIO_OSG_TEXT;
        for (guint i = 0; i < (is_keyed ? 1 : count); i++)
            dio_osg_list_add(&list, generate_value(self, wire->inner, element));
        qsort(list.items, list.length, sizeof *list.items, compare_items);
        return list;
    }

    const gsize size = (gsize) count * type->width * dio_osg_scalar_size(type->scalar);
    gpointer numbers = g_malloc(size);
    for (guint i = 0; i < count; i++) {
        g_auto(DioOsgValue) value = is_raw ? dio_osg_number(generate_number(self, element))
                                           : generate_value(self, wire->inner, element);
        for (guint j = 0; j < type->width; j++)
            dio_osg_scalar_set(type->scalar, numbers, (gsize) i * type->width + j,
                               j == 0 && type->width > 1 ? i + 1 : dio_osg_value_number(&value, j));
    }
    return dio_osg_packed(type->scalar, g_bytes_new_take(numbers, size));
}

static DioOsgValue generate_leaf(Generator *self, const DioOsgWire *wire)
{
    double numbers[DIO_OSG_MAX_WIDTH] = {0};
    const DioOsgType *type = wire->type;
    char text[32];

    if (type->kind == DIO_OSG_TYPE_OBJECT)
        return generate_object(self, type->holds);
    if (type->kind == DIO_OSG_TYPE_LIST)
        return generate_list(self, wire);
    if (type->form == DIO_OSG_TEXT) {
        g_snprintf(text, sizeof text,
                   type->kind == DIO_OSG_TYPE_FILE   ? "file%u.none"
                   : wire->kind == DIO_OSG_WIRE_WORD ? "word%u"
                                                     : "some text %u",
                   g_rand_int(self->rand) % 1000000);
        return dio_osg_text(g_strcmp0(type->label, "Domain") == 0 ? "DISK" : text, -1);
    }

    for (guint i = 0; i < type->width; i++)
        numbers[i] = generate_number(self, type);
    if (g_strcmp0(type->label, "TextureTile") == 0)
        numbers[2] = numbers[0] * numbers[1];
    return type->width > 1 ? dio_osg_numbers(numbers, type->width) : dio_osg_number(*numbers);
}

/* Gives the tag of @steps the last key of one of their cases. */
static void choose_case(Generator *self, const DioOsgWire *steps, const DioOsgType *type,
                        DioOsgValue *whole)
{
    const DioOsgWire *chosen = NULL;
    gint32 seen = 0;

    for (const DioOsgWire *wire = steps; wire; wire = wire->next)
        if (wire->kind == DIO_OSG_WIRE_WHEN && *wire->text != '!' && *wire->text != '0' &&
            g_rand_int_range(self->rand, 0, ++seen) == 0)
            chosen = wire;
    if (!chosen)
        return;

    const char *bar = strrchr(chosen->text, '|'), *key = bar ? bar + 1 : chosen->text;
    dio_osg_wire_set_part(chosen, type, whole,
                          chosen->type->form == DIO_OSG_TEXT
                              ? dio_osg_text(key, -1)
                              : dio_osg_number(g_ascii_strtod(key, NULL)));
}

static void fill(Generator *self, const DioOsgWire *steps, const DioOsgType *type,
                 DioOsgValue *whole)
{
    gboolean has_chosen = FALSE;

    for (const DioOsgWire *wire = steps; wire; wire = wire->next) {
        if (wire->kind == DIO_OSG_WIRE_WHEN) {
            if (!has_chosen)
                choose_case(self, wire, type, whole);
            has_chosen = TRUE;

            if (!dio_osg_wire_is_there(wire, type, whole, DIO_OSG_VERSION))
                continue;
        }
        if (wire->kind < DIO_OSG_WIRE_LABEL)
            dio_osg_wire_set_part(wire, type, whole, generate_leaf(self, wire));
        else if (wire->kind != DIO_OSG_WIRE_SKIP)
            fill(self, wire->inner, type, whole);
    }
}

static DioOsgValue generate_value(Generator *self, const DioOsgWire *steps, const DioOsgType *type)
{
    DioOsgValue value = dio_osg_type_new_value(type);

    fill(self, steps, type, &value);
    return value;
}

static gboolean set_fixed(DioOsgRecord *record, const DioOsgProperty *property)
{
    g_autofree char *name = g_strconcat(record->klass->name, ".", property->name, NULL);
    const DioOsgType *type = property->type;
    double numbers[DIO_OSG_MAX_WIDTH] = {0};
    guint row = 0, count = 0;

    while (row < G_N_ELEMENTS(fixed) && !g_pattern_match_simple(fixed[row][0], name))
        row++;
    if (row == G_N_ELEMENTS(fixed) || !*fixed[row][1])
        return row < G_N_ELEMENTS(fixed);
    if (type->form == DIO_OSG_TEXT) {
        dio_osg_record_set_value(record, property, dio_osg_text(fixed[row][1], -1));
        return TRUE;
    }

    char *end;
    for (const char *at = fixed[row][1]; *at; at = end)
        numbers[count++] = g_ascii_strtod(at, &end);

    g_auto(DioOsgValue) all = dio_osg_numbers(numbers, count);
    dio_osg_record_set_value(
        record, property,
        type->form == DIO_OSG_PACKED
            ? dio_osg_packed(type->scalar, dio_osg_value_pack(&all, type->scalar))
        : count > 1 ? dio_osg_value_copy(&all)
                    : dio_osg_number(*numbers));
    return TRUE;
}

static DioOsgValue new_named(Generator *self, const char *name)
{
    return dio_osg_object(generate_record(self, dio_osg_class_find(name)));
}

/* Leaves only the elements of an array, which is all that its short notation has. */
static void set_array(Generator *self, DioOsgRecord *record, const char *name, const char *klass)
{
    DioOsgValue array = new_named(self, klass);

    dio_osg_record_reset(array.record, "Name");
    dio_osg_record_reset(array.record, "Binding");
    dio_osg_record_set(record, name, array);
}

static void set_list(DioOsgRecord *record, const char *name, DioOsgValue item)
{
    dio_osg_record_set(record, name, dio_osg_list(&item, 1));
}

static void reconcile_state_set(Generator *self, DioOsgRecord *record)
{
    static const guint32 mode[] = {0xde1, 1};
    const DioOsgValue pair[] = {new_named(self, "osg::TexEnv"), dio_osg_number(2)};
    const DioOsgValue entry = dio_osg_list(pair, 2);

    set_list(record, "TextureAttributeList", dio_osg_list(&entry, 1));
    set_list(record, "TextureModeList",
             dio_osg_packed(DIO_OSG_UINT32, g_bytes_new(mode, sizeof mode)));
}

/* The first two of a paged node's children are there, and a file stands for the third. */
static void add_loaded_names(DioOsgValue *names)
{
    g_auto(DioOsgValue) old = *names;

    *names = dio_osg_nothing;
    for (guint i = 0; i < N_ELEMENTS; i++)
        dio_osg_list_add(names, dio_osg_text("", 0));
    dio_osg_list_add(names, dio_osg_value_copy(&old.items[0]));
}

static void reconcile_paged(DioOsgRecord *record)
{
    static const float pairs[] = {0, 10, 10, 20, 20, 30};
    DioOsgValue *data = dio_osg_record_find(record, "RangeDataList");

    add_loaded_names(&data->items[0]);
    dio_osg_value_clear(&data->items[1]);
    data->items[1] = dio_osg_packed(DIO_OSG_FLOAT, g_bytes_new(pairs, sizeof pairs));
    dio_osg_record_set(record, "RangeList", dio_osg_value_copy(&data->items[1]));
}

/* Makes properties agree with each other. */
static void reconcile(Generator *self, DioOsgRecord *record)
{
    static const char *const arrays[][3] = {
        {"osg::Uniform", "Elements", "osg::FloatArray"},
        {"osg::HeightField", "Heights", "osg::FloatArray"},
        {"osg::TriangleMesh", "Vertices", "osg::Vec3Array"},
        {"osg::TriangleMesh", "Indices", "osg::UIntArray"},
        {"osgAnimation::MorphGeometry", "VertexData", "osg::Vec3Array"},
        {"osgAnimation::MorphGeometry", "NormalData", "osg::Vec3Array"},
    };
    const DioOsgClass *klass = record->klass;

    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
        if (dio_osg_class_is_a(klass, arrays[i][0]))
            set_array(self, record, arrays[i][1], arrays[i][2]);
    if (self->depth > 1)
        return;

    if (klass->role == DIO_OSG_ROLE_ATTRIBUTE) {
        dio_osg_record_set(record, "UpdateCallback",
                           new_named(self, "osgAnimation::UpdateMaterial"));
        dio_osg_record_set(record, "EventCallback",
                           new_named(self, "osgAnimation::UpdateMaterial"));
    }
    if (klass->role == DIO_OSG_ROLE_STATE_SET)
        reconcile_state_set(self, record);
    if (dio_osg_class_is_a(klass, "osg::PagedLOD"))
        reconcile_paged(record);
    if (dio_osg_class_is_a(klass, "osg::ProxyNode"))
        add_loaded_names(dio_osg_record_find(record, "FileNames"));
    for (guint i = 0; dio_osg_class_is_a(klass, "osg::Material") && i < record->n_entries; i++)
        if (record->entries[i].value.form == DIO_OSG_NUMBERS)
            record->entries[i].value.numbers[0] = 0;
}

static const DioOsgField *find_field(const DioOsgClass *klass, const DioOsgProperty *property)
{
    for (guint i = 0; i < klass->n_fields; i++)
        if (klass->fields[i].property == property &&
            dio_osg_field_is_in(&klass->fields[i], DIO_OSG_VERSION))
            return &klass->fields[i];
    return NULL;
}

static DioOsgRecord *generate_record(Generator *self, const DioOsgClass *klass)
{
    DioOsgRecord *record = dio_osg_record_new(klass);
    const gboolean is_whole = self->depth++ == 0;
    const gboolean is_data = dio_osg_class_is_a(klass, "osg::Array") ||
                             dio_osg_class_is_a(klass, "osg::Image") ||
                             dio_osg_class_is_a(klass, "osg::Uniform");

    for (guint i = 0; i < klass->n_properties; i++) {
        const DioOsgProperty *property = klass->properties[i];
        const DioOsgField *field = find_field(klass, property);
        const gboolean is_wanted = is_whole || g_str_equal(property->name, "Name") ||
                                   g_str_equal(property->name, "vector");

        if (((is_wanted || is_data) && set_fixed(record, property)) || !is_wanted || !field)
            continue;
        for (int tries = 0; tries < 20 && !dio_osg_record_find(record, property->name); tries++)
            dio_osg_record_set_value(record, property,
                                     generate_value(self, field->wire, property->type));
    }
    reconcile(self, record);
    self->depth--;
    return record;
}

DioOsgRecord *support_generate(const DioOsgClass *klass, GRand *rand)
{
    Generator self = {rand};
    return generate_record(&self, klass);
}

/* Takes @value. */
static DioOsgRecord *new_holder(const char *klass, const char *name, DioOsgValue value)
{
    DioOsgRecord *holder = dio_osg_record_new_named(klass);

    if (dio_osg_class_find_property(holder->klass, name)->type->kind == DIO_OSG_TYPE_LIST)
        dio_osg_record_append(holder, name, value);
    else
        dio_osg_record_set(holder, name, value);
    return holder;
}

DioOsgRecord *support_hang(DioOsgRecord *record)
{
    /* The first row that matches counts. The last two columns are for a state set's lists. */
    static const struct {
        const char *klass, *holder, *property;
        gboolean is_pair, is_in_unit;
    } places[] = {
        {"osg::Drawable", "osg::Geode", "Drawables"},
        {"osg::StateSet", "osg::Group", "StateSet"},
        {"osg::Texture", "osg::StateSet", "TextureAttributeList", TRUE, TRUE},
        {"osg::TexEnv", "osg::StateSet", "TextureAttributeList", TRUE, TRUE},
        {"osg::TexEnvCombine", "osg::StateSet", "TextureAttributeList", TRUE, TRUE},
        {"osg::TexEnvFilter", "osg::StateSet", "TextureAttributeList", TRUE, TRUE},
        {"osg::TexGen", "osg::StateSet", "TextureAttributeList", TRUE, TRUE},
        {"osg::TexMat", "osg::StateSet", "TextureAttributeList", TRUE, TRUE},
        {"osg::PointSprite", "osg::StateSet", "TextureAttributeList", TRUE, TRUE},
        {"osg::StateAttribute", "osg::StateSet", "AttributeList", TRUE},
        {"osg::Uniform", "osg::StateSet", "UniformList", TRUE},
        {"osg::Image", "osg::Texture2D", "Image"},
        {"osg::Shader", "osg::Program", "Shaders"},
        {"osg::Shape", "osg::ShapeDrawable", "Shape"},
        {"osg::PrimitiveSet", "osg::Geometry", "PrimitiveSetList"},
        {"osg::Array", "osg::Geometry", "VertexAttribArrayList"},
        {"osg::NodeCallback", "osg::Group", "CullCallback"},
        {"osg::AnimationPath", "osg::AnimationPathCallback", "AnimationPath"},
        {"osg::UserDataContainer", "osg::Group", "UserDataContainer"},
        {"osgParticle::Operator", "osgParticle::ModularProgram", "Operators"},
        {"osgParticle::Counter", "osgParticle::ModularEmitter", "Counter"},
        {"osgParticle::Placer", "osgParticle::ModularEmitter", "Placer"},
        {"osgParticle::Shooter", "osgParticle::ModularEmitter", "Shooter"},
        {"osg::Object", "osg::DefaultUserDataContainer", "UDC_UserObjects"},
    };
    DioOsgValue value = dio_osg_object(record);
    guint row = 0;

    if (record->klass->role == DIO_OSG_ROLE_NODE)
        return record;
    while (!dio_osg_class_is_a(record->klass, places[row].klass))
        row++;
    if (places[row].is_pair)
        value = dio_osg_list((DioOsgValue[]){value, dio_osg_number(0)}, 2);
    if (places[row].is_in_unit)
        value = dio_osg_list((DioOsgValue[]){value}, 1);
    return support_hang(new_holder(places[row].holder, places[row].property, value));
}
