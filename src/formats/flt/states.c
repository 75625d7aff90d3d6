#include "formats/flt/states.h"

#include "formats/flt/textures.h"

#include <glib/gi18n-lib.h>

/* OpenGL's numbers. */
enum {
    CULL_FACE = 0xb44,
    LIGHTING = 0xb50,
    BLEND = 0xbe2,
    TEXTURE_2D = 0xde1,
    OFFSET_POINT = 0x2a01,
    OFFSET_LINE = 0x2a02,
    LIGHT0 = 0x4000,
    OFFSET_FILL = 0x8037,
};
enum { TRANSPARENT_HINT = 2, TRANSPARENT_BIN = 10 };

#define SHADER_GLSL 2
#define SHADER_NAME_SIZE 1024
#define N_SAMPLERS 4

typedef struct {
    DioOsgRecord *record;
    guint32 modes[12]; /* each with its value */
    guint n_numbers;
} Set;

static Set set_new(void)
{
    return (Set){dio_osg_record_new_named("osg::StateSet")};
}

static void add_mode(Set *self, guint32 mode, gboolean is_on)
{
    self->modes[self->n_numbers++] = mode;
    self->modes[self->n_numbers++] = is_on;
}

static DioOsgValue pack_modes(const guint32 *modes, gsize count)
{
    return dio_osg_packed(DIO_OSG_UINT32, g_bytes_new(modes, count * sizeof *modes));
}

static DioOsgRecord *set_end(const Set *self)
{
    dio_osg_record_set(self->record, "ModeList", pack_modes(self->modes, self->n_numbers));
    return self->record;
}

/* Borrows @attribute. */
static DioOsgValue use(DioOsgRecord *attribute)
{
    const DioOsgValue pair[] = {dio_osg_object(dio_osg_record_ref(attribute)), dio_osg_number(0)};
    return dio_osg_list(pair, G_N_ELEMENTS(pair));
}

static void add_attribute(const Set *self, DioOsgRecord *attribute)
{
    dio_osg_record_append(self->record, "AttributeList", use(attribute));
}

/* Adds the next unit. @texture may be NULL. */
static void add_unit(const Set *self, const DioFltTexture *texture, gboolean has_environment)
{
    DioOsgValue attributes = {DIO_OSG_LIST};

    if (texture)
        dio_osg_list_add(&attributes, use(texture->texture));
    if (texture && texture->environment && has_environment)
        dio_osg_list_add(&attributes, use(texture->environment));
    dio_osg_record_append(self->record, "TextureAttributeList", attributes);
    dio_osg_record_append(self->record, "TextureModeList",
                          pack_modes((const guint32[]){TEXTURE_2D, TRUE}, texture ? 2 : 0));
}

static void set_bin(const Set *self, int number, const char *name)
{
    dio_osg_record_set_word(self->record, "RenderBinMode", "USE_RENDERBIN_DETAILS");
    dio_flt_set_number(self->record, "BinNumber", number);
    dio_flt_set_text(self->record, "BinName", name);
}

/* What tells apart the attributes in a scope's memo. */
typedef struct {
    enum { MATERIAL, PROGRAM, CULLING, BLENDING, OFFSET, DEPTH } kind;
    gint32 index;
    float color[4];
} Key;

static float get_opacity(const DioFltScope *self, gint32 material, const float *color)
{
    const DioFltBead *entry = dio_flt_get_entry(self, DIO_FLT_MATERIALS, material);
    const float own = entry ? dio_flt_float(entry, entry->opcode == DIO_FLT_MATERIAL ? 76 : 52) : 1;

    return CLAMP(own, 0, 1) * color[3];
}

/* The face's colour multiplies the ambient and diffuse ones. Without an entry those are white. */
static void fill_material(const DioFltScope *self, const Key *key, DioOsgRecord *record)
{
    static const char *const properties[] = {"Ambient", "Diffuse", "Specular", "Emission"};
    const DioFltBead *entry = dio_flt_get_entry(self, DIO_FLT_MATERIALS, key->index);
    const gboolean is_old = entry && entry->opcode == DIO_FLT_OLD_MATERIALS;
    float numbers[13] = {1, 1, 1, 1, 1, 1};

    if (entry) {
        g_autofree char *name = dio_flt_text(entry, is_old ? 60 : 8, 12);

        dio_flt_set_text(record, "Name", name);
        dio_flt_floats(entry, is_old ? 0 : 24, numbers, G_N_ELEMENTS(numbers));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(properties); i++) {
        float sides[9] = {TRUE};

        for (gsize c = 0; c < 3; c++)
            sides[1 + c] = sides[5 + c] = numbers[3 * i + c] * (i < 2 ? key->color[c] : 1);
        sides[4] = sides[8] = get_opacity(self, key->index, key->color);
        dio_osg_record_set(record, properties[i], dio_flt_numbers(sides, G_N_ELEMENTS(sides)));
    }

    const float shininess = CLAMP(numbers[12], 0, 128);
    dio_osg_record_set(record, "Shininess",
                       dio_flt_numbers((const float[]){TRUE, shininess, shininess}, 3));
}

static void fill_program(const DioFltScope *self, const Key *key, DioOsgRecord *record)
{
    const DioFltBead *entry = dio_flt_get_entry(self, DIO_FLT_SHADERS, key->index);
    const DioFltFile *owner = self->owners[DIO_FLT_SHADERS];
    const gboolean has_counts = owner->revision >= 1610;
    g_autofree char *title = dio_flt_text(entry, 12, SHADER_NAME_SIZE);
    gsize at = has_counts ? 1044 : 1036;

    dio_flt_set_text(record, "Name", title);
    for (gsize stage = 0; stage < 2; stage++) {
        guint32 left = has_counts ? dio_flt_u32(entry, 1036 + 4 * stage) : 1;

        for (; left > 0 && at < entry->size; left--, at += SHADER_NAME_SIZE) {
            g_autofree char *name = dio_flt_text(entry, at, SHADER_NAME_SIZE);
            if (!*name)
                continue;

            g_autofree char *path = dio_flt_find_path(owner, name);
            DioOsgRecord *shader = dio_osg_record_new_named("osg::Shader");
            dio_osg_record_set_word(shader, "Type", stage == 0 ? "VERTEX" : "FRAGMENT");
            dio_flt_set_text(shader, "FileName", path);
            dio_osg_record_append(record, "Shaders", dio_osg_object(shader));
        }
    }
}

static DioOsgRecord *get_attribute(const DioFltScope *self, const Key *key)
{
    static const char *const classes[] = {"osg::Material",  "osg::Program",       "osg::CullFace",
                                          "osg::BlendFunc", "osg::PolygonOffset", "osg::Depth"};
    DioOsgRecord *record = dio_flt_recall(self->states, key, sizeof *key);
    if (record)
        return record;

    record = dio_osg_record_new_named(classes[key->kind]);
    if (key->kind == MATERIAL) {
        fill_material(self, key, record);
    } else if (key->kind == PROGRAM) {
        fill_program(self, key, record);
    } else if (key->kind == OFFSET) {
        dio_flt_set_number(record, "Factor", -key->index);
        dio_flt_set_number(record, "Units", -1);
    } else if (key->kind == DEPTH) {
        dio_flt_set_number(record, "WriteMask", FALSE);
    }
    return dio_flt_remember(self->states, key, sizeof *key, record);
}

static void add_program(DioFltScope *self, const Set *set, gint32 index)
{
    const DioFltBead *entry = dio_flt_get_entry(self, DIO_FLT_SHADERS, index);

    if (entry && dio_flt_u32(entry, 8) != SHADER_GLSL) {
        dio_flt_leave_out(self, _("shaders that are not in GLSL"));
    } else if (entry) {
        add_attribute(set, get_attribute(self, &(Key){PROGRAM, index}));
        self->has_programs = TRUE;
    }
}

/* Returns whether the face blends, which a picture with holes makes it do. */
static gboolean add_textures(const DioFltScope *self, const Set *set, const DioFltStyle *style,
                             gboolean blends)
{
    for (guint layer = 0, n_units = 0; layer < DIO_FLT_N_LAYERS; layer++) {
        DioFltTexture *texture = dio_flt_get_texture(self, style->textures[layer]);
        if (!texture)
            continue;

        while (n_units++ < layer)
            add_unit(set, NULL, FALSE);
        add_unit(set, texture, !(style->bump_layers >> layer & 1));
        blends = blends || dio_flt_texture_is_translucent(texture, self);
    }
    return blends;
}

static void lift_subface(const DioFltScope *self, Set *set, int level)
{
    add_mode(set, OFFSET_FILL, TRUE);
    add_mode(set, OFFSET_LINE, TRUE);
    add_mode(set, OFFSET_POINT, TRUE);
    add_attribute(set, get_attribute(self, &(Key){OFFSET, level}));
    add_attribute(set, get_attribute(self, &(Key){DEPTH}));
    set_bin(set, level, "RenderBin");
}

static DioOsgRecord *make_state(DioFltScope *self, const DioFltStyle *style)
{
    Set set = set_new();
    gboolean blends = style->blends;

    add_mode(&set, LIGHTING, style->is_lit);
    if (style->is_lit || style->material >= 0) {
        Key key = {MATERIAL, style->material};

        memcpy(key.color, style->color, sizeof key.color);
        add_attribute(&set, get_attribute(self, &key));
        blends |= get_opacity(self, style->material, style->color) < 0.99f;
    }
    if (style->shader >= 0)
        add_program(self, &set, style->shader);
    if (style->sides != DIO_FLT_SIDES_UNSET)
        add_mode(&set, CULL_FACE, style->sides == DIO_FLT_SIDES_FRONT);
    if (style->sides == DIO_FLT_SIDES_FRONT)
        add_attribute(&set, get_attribute(self, &(Key){CULLING}));
    if (style->subface > 0)
        lift_subface(self, &set, style->subface);
    if (add_textures(self, &set, style, blends)) {
        add_mode(&set, BLEND, TRUE);
        add_attribute(&set, get_attribute(self, &(Key){BLENDING}));
        dio_flt_set_number(set.record, "RenderingHint", TRANSPARENT_HINT);
        set_bin(&set, TRANSPARENT_BIN, "DepthSortedBin");
    }
    return set_end(&set);
}

DioOsgRecord *dio_flt_get_state(DioFltScope *self, const DioFltStyle *style)
{
    DioOsgRecord *state = dio_flt_recall(self->states, style, sizeof *style);

    G_STATIC_ASSERT(sizeof(DioFltStyle) != sizeof(Key));
    return state ? state
                 : dio_flt_remember(self->states, style, sizeof *style, make_state(self, style));
}

DioOsgRecord *dio_flt_make_sprite_state(const DioFltScope *self, gint32 texture)
{
    const DioFltTexture *entry = dio_flt_get_texture(self, texture);
    if (!entry)
        return NULL;

    const Set set = set_new();
    add_unit(&set, entry, TRUE);
    return set_end(&set);
}

DioOsgRecord *dio_flt_make_light_state(gboolean is_on)
{
    Set set = set_new();

    add_mode(&set, LIGHT0 + DIO_FLT_LIGHT_NUMBER, is_on);
    return set_end(&set);
}

DioOsgRecord *dio_flt_make_root_state(const DioFltScope *self)
{
    if (!self->has_global_light && !self->has_programs)
        return NULL;

    DioOsgRecord *state =
        self->has_global_light ? dio_flt_make_light_state(TRUE) : set_new().record;
    /* Shaders that are written for OpenSceneGraph count on these. */
    for (gint32 unit = 0; self->has_programs && unit < N_SAMPLERS; unit++) {
        g_autoptr(DioOsgRecord) uniform = dio_osg_record_new_named("osg::Uniform");
        g_autofree char *name = g_strdup_printf("TextureUnit%d", unit);
        DioOsgRecord *value =
            dio_flt_make_array(DIO_OSG_INT32, 1, g_memdup2(&unit, sizeof unit), 1);

        dio_flt_set_text(uniform, "Name", name);
        dio_osg_record_set_word(uniform, "Type", "INT");
        dio_flt_set_number(uniform, "NumElements", 1);
        dio_osg_record_set(uniform, "Elements", dio_osg_object(value));
        dio_osg_record_append(state, "UniformList", use(uniform));
    }
    return state;
}
