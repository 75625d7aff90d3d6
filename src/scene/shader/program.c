#include "scene/shader/shader.h"

#include "core/graph.h"
#include "scene/needs.h"
#include "scene/shader/job.h"
#include "scene/shader/translator.h"

#include <glib/gi18n-lib.h>

static const DioChoice inputs[] = {
    {"points", N_("Points")},
    {"lines", N_("Lines")},
    {"triangles", N_("Triangles")},
    {"lines-adjacency", N_("Lines with Neighbours")},
    {"triangles-adjacency", N_("Triangles with Neighbours")},
    {NULL},
};

static const DioChoice outputs[] = {
    {"points", N_("Points")},
    {"line-strip", N_("Line Strip")},
    {"triangle-strip", N_("Triangle Strip")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("shaders", REFERENCE, DioUserProgram, shaders), .label = N_("Shaders"),
     .tooltip = N_("Its stages; the fixed pipeline does those that it lacks"),
     .effect = DIO_EFFECT_LOOK, .flags = DIO_FIELD_MULTI, .target = &dio_shader_type},
    {DIO_FIELD("bindings", STRING, DioUserProgram, bindings), .label = N_("Attribute Bindings"),
     .tooltip = N_("Which vertex attribute each input reads, as name=location"),
     .effect = DIO_EFFECT_LOOK, .flags = DIO_FIELD_MULTI | DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD("geometry-input", ENUM, DioUserProgram, geometry_input),
     .label = N_("Geometry Input"),
     .tooltip = N_("What a geometry shader takes, unless it says so itself"),
     .effect = DIO_EFFECT_LOOK, .choices = inputs, .initial = {DIO_GEOMETRY_TRIANGLES},
     .flags = DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD("geometry-output", ENUM, DioUserProgram, geometry_output),
     .label = N_("Geometry Output"),
     .tooltip = N_("What a geometry shader makes, unless it says so itself"),
     .effect = DIO_EFFECT_LOOK, .choices = outputs, .initial = {DIO_GEOMETRY_TRIANGLES},
     .flags = DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD("geometry-vertices", INT, DioUserProgram, geometry_vertices),
     .label = N_("Geometry Vertices"),
     .tooltip = N_("The most vertices that a geometry shader makes, unless it says so itself"),
     .effect = DIO_EFFECT_LOOK, .initial = {1}, .hard = {0, 1024},
     .flags = DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD("time", DOUBLE, DioUserProgram, time), .label = N_("Time"),
     .tooltip = N_("The scene’s time, which shaders read as osg_SimulationTime"),
     .unit = DIO_UNIT_SECONDS, .flags = DIO_FIELD_TIME | DIO_FIELD_FIXED | DIO_FIELD_HIDDEN},
    {0},
};

int dio_user_program_find_binding(const DioUserProgram *self, const char *name)
{
    const gsize length = strlen(name);
    gsize count;
    const char *const *bindings = dio_bytes_elements(self->bindings, sizeof *bindings, &count);

    for (gsize i = 0; i < count; i++) {
        const char *binding = bindings[i];
        guint64 location;
        if (binding && strncmp(binding, name, length) == 0 && binding[length] == '=' &&
            g_ascii_string_to_unsigned(binding + length + 1, 10, 0, G_MAXINT, &location, NULL))
            return (int) location;
    }
    return -1;
}

/* By its text alone, which also holds while that does not compile. */
static gboolean reads_time(const DioUserProgram *self)
{
    for (guint i = 0; i < self->shaders.length; i++) {
        const DioShader *shader = dio_links_target(&self->shaders, i);
        const char *text =
            dio_object_is_a(shader, &dio_shader_type) ? dio_shader_get_text(shader, NULL) : "";
        if (strstr(text, "osg_SimulationTime") || strstr(text, "osg_FrameTime") ||
            strstr(text, "osg_FrameNumber"))
            return self->object.n_users > 0;
    }
    return FALSE;
}

/* The picture changes, but no look does, so nothing is resolved again. */
static void evaluate(DioObject *object)
{
    if (object->graph && reads_time((DioUserProgram *) object))
        object->graph->revision++;
}

static double rests_until(DioObject *object, double now)
{
    return reads_time((DioUserProgram *) object) ? now : HUGE_VAL;
}

static void check(DioObject *object, DioProblems *problems)
{
    const DioUserProgram *self = (const DioUserProgram *) object;

    if (!dio_has_translator())
        return;
    for (guint i = 0; i < self->shaders.length; i++)
        dio_object_load_files(dio_links_target(&self->shaders, i));

    g_autoptr(DioTranslation) translation = dio_program_translate(self, NULL);
    dio_program_report(self, translation, problems);
}

const DioType dio_program_type = {
    DIO_TYPE("Program", DioUserProgram, &dio_attribute_type),
    .label = N_("Program"),
    .description = N_("Draws with shaders written in GLSL"),
    .icon = "dio-program-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(.flags = DIO_ATTRIBUTE_HAS_PARTS),
    .evaluate = evaluate,
    .check = check,
    .rests_until = rests_until,
};

void dio_shader_register_types(void)
{
    dio_type_register(&dio_shader_type);
    dio_attribute_register(&dio_program_type);
    dio_attribute_register(&dio_uniform_type);
    dio_attribute_register(&dio_define_type);
}
