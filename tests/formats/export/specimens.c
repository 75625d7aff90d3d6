#include "specimens.h"

#include "engines/engines.h"
#include "formats/formats.h"
#include "formats/image/image-file.h"
#include "scene/geometry/geometry.h"
#include "scene/nodes/group.h"
#include "scene/state/attribute.h"

#include <glib/gstdio.h>

#define N_VERTICES 6
#define ARRAYS                                                                                     \
    "'positions': [[0,0,0], [1,0,0], [0,0,1], [1,1,1], [0,2,2], [1,0,3]],"                         \
    "'normals': [[0,1,0], [1,0,0], [0,0,1], [0,-1,0], [-1,0,0], [0,0,-1]],"                        \
    "'uv': [[0,0], [1,0], [0,1], [1,1], [0,2], [1,2]]"
#define COLORS ", 'colors': [[1,0,0,1], [0,1,0,1], [0,0,1,1], [1,1,0,1], [0,1,1,1], [1,0,1,1]]"
#define WORLD(children) "'world': {'type': 'Group', 'children': [" children "]},"
#define SHAPE(id, more)                                                                            \
    "'" id "': {'type': 'Shape', 'geometry': ['" id "-mesh']" more "},"                            \
    "'" id "-mesh': {'type': 'Mesh', " ARRAYS "},"
#define STATE(id, attributes) "'" id "': {'type': 'StateSet', 'attributes': [" attributes "]},"
#define PAINT(id, color) "'" id "': {'type': 'Material', 'diffuse': " color "},"
#define PICTURE(id, file) "'" id "': {'type': 'Texture', 'file': '" file "'},"
#define IT(more) "'it': {'type': '@'" more "},"
#define KEYS(id, more) "'" id "': {'type': 'Keyframes', 'times': [0, 1, 2], " more "},"
#define MOVER "'mover': {'type': 'Transform', 'children': ['a']}," SHAPE("a", "")
#define DRAWN(more) WORLD("'a'") "'a': {'type': 'Shape', 'geometry': ['it']}," IT(more)
#define THREE_CHILDREN(more)                                                                       \
    WORLD("'owner'")                                                                               \
    "'owner': {'type': '^', 'children': ['a', 'b', 'c']" more "}," SHAPE(                          \
        "a", "") "'b': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'},"            \
                 "'c': {'type': 'Shape', 'geometry': ['plane']}, 'plane': {'type': 'Plane'},"
#define RIG(skin)                                                                                  \
    WORLD("'hip', 'body'")                                                                         \
    "'hip': {'type': 'Transform', 'children': ['knee'], 'translation': [1, 0, 0]},"                \
    "'knee': {'type': 'Transform', 'rotation': [30, 0, 0]},"                                       \
    "'skin': {'type': 'Skin', 'joints': ['hip', {'use': 'knee', 'number': 1}]},"                   \
    "'body': {'type': 'RiggedShape', 'geometry': ['mesh'], 'weights': ['w']" skin "},"             \
    "'w': {'type': 'MorphWeight', 'weight': 0.5},"                                                 \
    "'mesh': {'type': 'RiggedMesh', " ARRAYS COLORS ", 'influences': 2,"                           \
    "  'joint-numbers': [0,1, 0,1, 0,1, 0,1, 0,1, 1,0],"                                           \
    "  'joint-weights': [1,0, 1,0, 1,0, 0,1, 0,1, 0.5,0.5],"                                       \
    "  'morph-positions': [[0,0,1], [0,1,0], [0,0,0], [0,0,0], [0,0,0], [2,0,0]]},"
#define SKINNED RIG(", 'skin': 'skin'")
#define TRACK(id, clip, field)                                                                     \
    KEYS(id, "'values': [5, 4, 9], 'clip': '" clip "',"                                            \
             "'targets': [{'use': 'mover', 'field': '" field "'}]")
/* The first rests, and has the name that an empty text is varied to. */
#define CLIPS                                                                                      \
    WORLD("'mover'")                                                                               \
    "'it': {'type': 'Clip', 'name': ' Bold'}, 'on': {'type': 'Clip', 'active': true},"             \
    "'other': {'type': 'Clip'}," MOVER TRACK("k0", "it", "translation.y")                          \
        KEYS("k1", "'values': [0, 1, 3], 'clip': 'on'") TRACK("k2", "other", "scale.z")
#define MIRRORED                                                                                   \
    WORLD("'mirror', 'b', 'c'")                                                                    \
    "'mirror': {'type': 'Transform', 'scale': [-1, 1, 1], 'children': ['a']},"                     \
    "'cull': {'type': 'CullFace'}," SHAPE("a", ", 'state': 'set'") SHAPE("b", "")                  \
        SHAPE("c", ", 'state': 'wood'") STATE("wood", "'p'") PICTURE("p", "one.png")               \
            STATE("set", "'glass', 'cull'") PAINT("glass", "[1,0,0,0.5]")

/* The second has the name that an empty text is varied to. */
#define SETS                                                                                       \
    WORLD("'it'")                                                                                  \
    "'it': {'type': 'MultiSwitch', 'sets': ['', ' Bold'], 'children': ["                           \
    "  {'use': 'a', 'on-in': [false]}, {'use': 'b', 'on-in': [true, false]}, 'b']}," SHAPE(        \
        "a", "") SHAPE("b", "")
/* Each kind of sector, and further lights that take the node's. */
#define LIGHTS                                                                                     \
    WORLD("'it', 'line', 'a'")                                                                     \
    "'line': {'type': 'Path', 'points': [[0,0,0], [0,8,0]]},"                                      \
    "'it': {'type': 'LightPoints', 'path': 'line', 'each-on': [true], 'pulses': [4, 2],"           \
    "  'pulse-times': [1, 2, 3, 4, 5, 6], 'each-sector': ['directional', 'azimuth', 'elevation',"  \
    "  'cone']}," SHAPE("a", "")

/* One state set above a rival, and below one that overrides. */
#define RIVALS                                                                                     \
    WORLD("'above', 'ruler'")                                                                      \
    "'above': {'type': 'Group', 'children': ['a'], 'state': 'it'},"                                \
    "'ruler': {'type': 'Group', 'children': ['b'], 'state': 'strong'}," SHAPE(                     \
        "a", ", 'state': 'weak'") SHAPE("b", ", 'state': 'it'") STATE("it", "'p'")                 \
        STATE("weak", "'q'") STATE("strong", "{'use': 'q', 'override': true}")                     \
            PICTURE("p", "one.png") PICTURE("q", "two.png")
#define COLORED(more)                                                                              \
    WORLD("'a'")                                                                                   \
    "'a': {'type': 'Shape', 'geometry': ['m'], 'state': 'set'},"                                   \
    "'m': {'type': 'Mesh', " ARRAYS COLORS "}," STATE("set", "'it'") IT(more)
#define GLASS PAINT("glass", "[1,0,0,0.5]") PICTURE("p", "one.png")
#define STATED(attributes) WORLD("'a'") SHAPE("a", ", 'state': 'set'") STATE("set", attributes)
#define TEXTURED(more) STATED("'glass', 'p', 'it'") GLASS IT(more)

/* In the objects, @ is the type and ^ the one whose links have it. The subject is the first object
 * of the type by id, or else the first data of a link. */
typedef struct {
    const char *type; /* with its subtypes; the first that fits is taken */
    const char *objects, *wires;
} Setting;

static const Setting settings[] = {
    {"RiggedShape", SKINNED},
    {"RiggedMesh", SKINNED},
    {"Skin", SKINNED},
    {"JointUse", SKINNED},
    {"MorphWeight", RIG("")},
    {"Clip", CLIPS, "'mover.translation.x': 'k1.value'"},
    {"ClipTarget", CLIPS, "'mover.translation.x': 'k1.value'"},
    {"Keyframes", WORLD("'mover'") MOVER KEYS("it", "'values': [0, 1, 3]")},
    {"Engine", WORLD("'mover'") MOVER IT("")},
    {"Context", MIRRORED},
    {"Crop", WORLD("'it'") "'a': {'type': 'Shape', 'geometry': ['ball']}, 'ball': {'type': "
                           "'Sphere', 'radius': 1, 'segments': 6}," IT(
                               ", 'children': ['a'], 'size': [1, 1, 1.5]")},
    {"Proxy", WORLD("'it'") IT(", 'file': 'one.diorama'")},
    {"Shape", WORLD("'it'") IT(", 'geometry': ['box']") "'box': {'type': 'Box'},"},
    {"Text", WORLD("'it'") IT(", 'text': 'I I I\\nL'")},
    {"LightSource", THREE_CHILDREN(", 'position': [0, 0, 5, 1], 'cutoff': 45")},
    {"OpaqueNode", THREE_CHILDREN(", 'show-children': true")},
    {"DOFTransform", THREE_CHILDREN(", 'translation': [1, 0, 0], 'rotation': [10, 20, 30],"
                                    "'animated': true, 'rotation-rate': [0, 0, 9]")},
    {"MultiSwitch", SETS},
    {"MultiSwitchUse", SETS},
    {"LightPoints", LIGHTS},
    {"Group", THREE_CHILDREN("")},
    {"ParticleForce",
     WORLD("'p', 'a'") IT("") SHAPE("a", "") "'p': {'type': 'Particles', 'forces': ['it']},"},
    {"Node", WORLD("'it', 'a'") IT("") SHAPE("a", "")},
    {"HeightField", DRAWN(", 'columns': 2, 'heights': [0, 1, 2, 4, 1, 0]")},
    {"Mesh", DRAWN(", " ARRAYS COLORS)},
    {"Geometry", DRAWN("")},
    {"StateSet",
     WORLD("'a'") SHAPE("a", ", 'state': 'it'") STATE("it", "'red'") PAINT("red", "[1,0,0,1]")},
    {"AttributeUse", RIVALS},
    {"Use", THREE_CHILDREN("")},
    {"Texture3D", STATED("'it'") IT(", 'file': 'one.png', 'slices': 1")},
    {"Texture", STATED("'it'") IT(", 'file': 'one.png'")},
    {"Shader",
     STATED("'p'")
         IT(", 'source': 'void main() {}\\n'") "'p': {'type': 'Program', 'shaders': ['it']},"},
    {"VertexAttribute", WORLD("'a'") "'a': {'type': 'Shape', 'geometry': ['m']},"
                                     "'m': {'type': 'Mesh', " ARRAYS ", 'attributes': ['it']}," IT(
                                         ", 'location': 6, 'values': [1, 2, 3, 4, 5, 6]")},
    {"Material",
     COLORED(", 'specular': [0.5,0.5,0.5,1], 'separate-back': true, 'back-shininess': 9")},
    {"PhysicalMaterial",
     COLORED(", 'base-color': [1,1,1,0.5], 'emission': [0.25,0.25,0.25,1],"
             "'base-color-map': 'p', 'metallic-roughness-map': 'q', 'normal-map': 'p',"
             "'occlusion-map': 'r', 'emission-map': 'p'") PICTURE("p", "one.png")
         PICTURE("q",
                 "two.png") "'r': {'type': 'Texture', 'file': 'two.png', 'wrap-s': 'mirror'},"},
    {"BlendFunc", TEXTURED(", 'separate-alpha': true, 'source-alpha': 'one'")},
    {"Attribute", TEXTURED("")},
    {"Object", WORLD("'a'") SHAPE("a", "") IT("")},
};

static void write_project(const char *folder, const char *name, const char *objects,
                          const char *wires)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *trimmed = g_strndup(objects, strlen(objects) - 1);
    g_autofree char *text = common_project(trimmed, wires ? wires : "");

    g_remove(path);
    common_write(folder, name, text);
}

const char *specimen_make_folder(void)
{
    const char *folder = common_new_folder();

    for (guint i = 0; i < 2; i++) {
        g_autofree char *path = g_build_filename(folder, i ? "two.png" : "one.png", NULL);
        guint8 *pixels = memset(g_malloc(16), 255, 16);
        DioImage *image = dio_image_new_take(2, 2, 3, pixels);

        pixels[i] = 0;
        g_assert_true(dio_image_save_png(image, path, NULL));
        dio_image_unref(image);
    }
    write_project(folder, "one.diorama", CLIPS, "'mover.translation.x': 'k1.value'");
    write_project(folder, "two.diorama", WORLD("'a', 'b'") SHAPE("a", "") SHAPE("b", ""), NULL);
    return folder;
}

static const DioType *find_owner(const DioType *use)
{
    guint count;
    const DioType *const *types = dio_type_list(&count);

    for (guint i = 0; i < count; i++)
        if (types[i]->use_type == use)
            return types[i];
    return use;
}

static void find_subject(Specimen *self, const DioType *type)
{
    g_autoptr(GPtrArray) all = dio_graph_list(dio_scene_get_graph(self->scene), &dio_object_type);

    for (guint i = 0; i < all->len; i++) {
        self->subject = self->named = all->pdata[i];
        if (self->subject->type == type)
            return;
        for (DioLinkIter at = {self->named}; dio_link_iter_next(&at);) {
            self->subject = DIO_OBJECT(at.link->use);
            if (self->subject && self->subject->type == type)
                return;
        }
    }
    g_error("no setting has a %s", type->name);
}

/* To the mover's place, or else to whatever its output fits in a new node. */
static void connect_engine(Specimen *self)
{
    DioGraph *graph = dio_scene_get_graph(self->scene);
    const DioTypeInfo *info = self->subject->type->info;
    DioPort source = {self->subject, NULL, DIO_WHOLE};

    for (guint i = 0; !source.field; i++)
        if (info->fields[i]->flags & DIO_FIELD_OUTPUT)
            source.field = info->fields[i];
    self->driven = dio_port(dio_graph_find(graph, "mover"), "translation");
    if (!dio_wire_fits(source, self->driven, NULL))
        self->driven = dio_port(dio_graph_find(graph, "a-mesh"), "positions");
    if (!dio_wire_fits(source, self->driven, NULL)) {
        self->driven = dio_port(dio_graph_create(graph, dio_type_find("Text")), "text");
        dio_object_link(dio_scene_get_root(self->scene), "children", self->driven.object);
    }
    g_assert_true(dio_wire_may_connect(source, self->driven, NULL));
    dio_wire_connect(source, self->driven);
    self->host = self->driven.object;
}

void specimen_init(Specimen *self, const DioType *type, const char *folder)
{
    const Setting *setting = settings;
    g_autofree char *path = g_build_filename(folder, "specimen.diorama", NULL);
    g_autoptr(GError) error = NULL;

    while (!dio_type_is_a(type, dio_type_find(setting->type)))
        setting++;

    g_autoptr(GString) objects = g_string_new(setting->objects);
    g_string_replace(objects, "@", type->name, 0);
    g_string_replace(objects, "^", find_owner(type)->name, 0);
    write_project(folder, "specimen.diorama", objects->str, setting->wires);
    *self = (Specimen){dio_scene_load(path, NULL, NULL, &error), .folder = folder};
    g_assert_no_error(error);
    dio_graph_set_epoch(dio_scene_get_graph(self->scene), 0);
    find_subject(self, type);
    dio_object_ref(self->subject);
    self->host = dio_graph_find(dio_scene_get_graph(self->scene), "body");
    if (dio_type_is_a(type, &dio_engine_type))
        connect_engine(self);
}

void specimen_clear(Specimen *self)
{
    g_clear_pointer(&self->subject, dio_object_unref);
    g_clear_pointer(&self->scene, dio_object_unref);
}

/* Empties a reference that has something, and gives an empty one something that shows. */
static void vary_links(const Specimen *self, const DioField *field)
{
    DioGraph *graph = dio_scene_get_graph(self->scene);
    const guint length = dio_object_get_links(self->subject, field)->length;

    if (length > 0) {
        dio_object_splice(self->subject, field, 0, length, NULL, 0);
        return;
    }

    /* Only a Texture refers to just any node, and it wants a camera. */
    const gboolean is_camera = field->target == &dio_node_type;
    const gboolean is_force = field->target == dio_type_find("ParticleForce");
    DioObject *target = dio_graph_create(graph, is_camera  ? dio_type_find("Camera")
                                                : is_force ? dio_type_find("Acceleration")
                                                           : field->target);
    g_autofree char *picture = g_build_filename(self->folder, "two.png", NULL);
    if (target->type == &dio_state_set_type) {
        gpointer material = dio_graph_create(graph, dio_type_find("Material"));

        dio_object_set_named(material, "emission", &DIO_VALUE(COLOR, .color = {0, 1, 0, 1}));
        dio_object_link(target, "attributes", material);
    }
    if (is_camera)
        dio_object_link(dio_scene_get_root(self->scene), "children", target);
    if (dio_object_find_field(target, "file"))
        dio_object_set_named(target, "file", &DIO_VALUE_FILE(picture));
    dio_object_link(self->subject, field->name, target);
}

/* Near enough to keep the object sound. Events, which never happen by default, happen soon. */
static double vary_number(const DioField *field, DioKind kind, double number, guint component)
{
    const gboolean is_whole =
        dio_kinds[kind].scalar != DIO_SCALAR_DOUBLE && dio_kinds[kind].scalar != DIO_SCALAR_FLOAT;
    const double step =
        is_whole ? (number < 0 ? 2 : 1) : 0.125 * (component + 1) + fabs(number) / 4;
    const double most = kind == DIO_KIND_COLOR || kind == DIO_KIND_VEC4F ? 1
                        : field->hard.min != field->hard.max             ? field->hard.max
                                                                         : HUGE_VAL;

    return number > 1e6 ? 0.75 : number + step <= most ? number + step : number - step;
}

/* @value borrows its text from @texts. */
static void vary_element(const Specimen *self, const DioField *field, DioValue *value,
                         GPtrArray *texts)
{
    const char *text = dio_kind_is_text(value->kind) ? dio_value_get_string(value) : NULL;

    if (value->kind == DIO_KIND_STRING) {
        /* So that an expression is still one, and a font is another. */
        value->string = g_strconcat(text, self->driven.object ? "+1" : " Bold", NULL);
    } else if (value->kind == DIO_KIND_FILE) {
        value->string =
            g_strconcat(self->folder, "/two", *text ? strrchr(text, '.') : ".png", NULL);
    } else if (value->kind == DIO_KIND_TREE) {
        value->tree = g_variant_ref_sink(g_variant_new_parsed("{'Flavour': <2.5>}"));
    } else if (value->kind == DIO_KIND_BOOL) {
        value->boolean = !value->boolean;
    } else if (value->kind == DIO_KIND_MASK) {
        value->mask = 0xf0;
    } else if (value->kind == DIO_KIND_MATRIX) {
        dio_mat4_from_translation(dio_vec3(0.25, 0.5, 0), &value->matrix);
    } else if (value->kind == DIO_KIND_TABLE) {
        for (guint i = 0; field->keys[i].name; i++)
            value->table[i] = (guint8) dio_choices_find(field->choices, "off");
    } else {
        for (guint i = 0; i < dio_kind_components(value->kind); i++)
            dio_value_set_component(
                value, i, vary_number(field, value->kind, dio_value_get_component(value, i), i));
    }
    if (text)
        g_ptr_array_add(texts, value->string);
}

/* Bytes are a picture. An empty array gets an element for each vertex. */
static void vary_array(const Specimen *self, const DioField *field, const DioValue *old,
                       DioValue *out, GPtrArray *texts)
{
    const gsize present = dio_value_get_length(old), length = present ? present : N_VERTICES;
    g_autofree DioValue *elements = g_new(DioValue, length);
    g_autofree char *picture = g_build_filename(self->folder, "two.png", NULL);
    g_autoptr(GFile) file = g_file_new_for_path(picture);

    if (old->kind == DIO_KIND_BYTE) {
        *out = DIO_VALUE_ARRAY(BYTE, g_file_load_bytes(file, NULL, NULL, NULL));
        return;
    }
    for (gsize i = 0; i < length; i++) {
        if (present)
            dio_value_peek_element(old, i, &elements[i]);
        else
            dio_value_init(&elements[i], old->kind, FALSE);
        if (old->kind == DIO_KIND_STRING)
            elements[i].string = (char *) "key=";
        if (!present || i == length - 1)
            vary_element(self, field, &elements[i], texts);
    }
    dio_value_splice(&(DioValue){old->kind, TRUE}, 0, 0, elements, length, out);
}

gboolean specimen_vary(Specimen *self, const DioField *field, guint number)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_auto(DioValue) array = {0};
    DioValue value;

    if (dio_field_is_reference(field)) {
        if (number == 0)
            vary_links(self, field);
        return number == 0;
    }
    dio_object_peek_authored(self->subject, field, &value);

    const gboolean is_choice = value.kind == DIO_KIND_ENUM && !value.is_array;
    const guint count = is_choice ? dio_choices_count(field->choices) : 2;
    if (number + 1 >= count)
        return FALSE;
    if (is_choice)
        value.integer = (gint32) (((guint) value.integer + number + 1) % count);
    else if (value.is_array)
        vary_array(self, field, &value, &array, texts);
    else
        vary_element(self, field, &value, texts);
    if (value.is_array)
        value = array;
    g_assert_true(dio_object_accepts(self->subject, field, &value, NULL));
    g_assert_true(dio_object_set(self->subject, field, &value));
    if (value.kind == DIO_KIND_TREE)
        dio_value_clear(&value);
    return TRUE;
}
