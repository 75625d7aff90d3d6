/* Program and Shader. */
#include "formats/osg/classes/programs.h"

#include "formats/files.h"

#include <glib/gi18n-lib.h>

/* OpenGL's numbers, by DioGeometryPrimitive. */
static const double inputs[] = {0, 1, 4, 0xa, 0xc}, outputs[] = {0, 3, 5};

/* One that has no stage, or only a binary, is kept. */
static const DioType *choose_shader(const DioOsgRecord *record)
{
    const char *stage = dio_osg_record_get_word(record, "Type");
    const gboolean is_binary =
        dio_osg_record_find(record, "ShaderBinary") && !dio_osg_record_find(record, "ShaderSource");

    return *stage && !g_str_equal(stage, "UNDEFINED") && !is_binary ? &dio_shader_type : NULL;
}

static gboolean decode_source(const DioOsgRecord *record, DioObject *object)
{
    const DioOsgValue *lines = dio_osg_record_get(record, "ShaderSource");
    g_autoptr(GString) source = g_string_new(NULL);

    for (gsize i = 0; i < dio_osg_value_count(lines); i++)
        g_string_append_c(g_string_append(source, dio_osg_value_text(dio_osg_value_item(lines, i))),
                          '\n');
    dio_object_set_named(object, "source", &DIO_VALUE_STRING(source->str));
    return FALSE;
}

static void set_lines(DioOsgRecord *record, const char *source)
{
    dio_osg_record_reset(record, "ShaderSource");
    while (source && *source) {
        const gsize length = strcspn(source, "\n");

        dio_osg_record_append(record, "ShaderSource", dio_osg_text(source, (gssize) length));
        source += length + (source[length] == '\n');
    }
}

static void encode_source(DioObject *object, DioOsgRecord *record)
{
    set_lines(record, ((DioShader *) object)->source);
}

static void read_shader(DioOsgImport *import, DioOsgFrame *frame)
{
    g_auto(DioOsgValue) name = dio_osg_record_steal(frame->record, "FileName");

    dio_object_set_named(frame->object, "file",
                         &DIO_VALUE_FILE(dio_osg_find_file(import, dio_osg_value_text(&name))));
}

char *dio_osg_shader_load_source(const DioShader *shader, GError **error)
{
    if ((shader->source && *shader->source) || !shader->file || !*shader->file)
        return g_strdup(shader->source ? shader->source : "");

    g_autoptr(GBytes) bytes = dio_file_read(shader->file, NULL, error);
    gsize size;
    const char *text = dio_bytes_elements(bytes, 1, &size);

    return bytes ? g_strndup(text ? text : "", size) : NULL;
}

/* Only .osg can name a file. */
static void write_shader(DioOsgExport *export, DioOsgJob *job)
{
    const DioShader *self = (DioShader *) job->object;
    g_autoptr(GError) error = NULL;

    if (!self->file || !*self->file)
        return;
    if (export->syntax == &dio_osg_osg_syntax) {
        dio_osg_record_set(job->record, "FileName", dio_osg_export_path(export, self->file));
        return;
    }

    g_autofree char *source = dio_osg_shader_load_source(self, &error);
    if (!source)
        dio_osg_export_lose(export, self, _("its source is left out: %s"), error->message);
    else if (self->source && *self->source)
        dio_osg_export_lose(export, self, _("“%s” is left out"), "file");
    else {
        set_lines(job->record, source);
        dio_osg_export_lose(export, self, _("its source is written in place of its file’s name"));
    }
}

static void decode_primitive(const DioOsgRecord *record, const char *property,
                             const double *numbers, gsize count, gint32 *out)
{
    for (gsize i = 0; i < count; i++)
        if (numbers[i] == dio_osg_record_get_number(record, property))
            *out = (gint32) i;
}

static gboolean decode_program(const DioOsgRecord *record, DioObject *object)
{
    DioUserProgram *self = (DioUserProgram *) object;
    const DioOsgValue *list = dio_osg_record_get(record, "AttribBinding");
    const gsize count = dio_osg_value_count(list);

    decode_primitive(record, "GeometryInputType", inputs, G_N_ELEMENTS(inputs),
                     &self->geometry_input);
    decode_primitive(record, "GeometryOutputType", outputs, G_N_ELEMENTS(outputs),
                     &self->geometry_output);
    if (count == 0)
        return FALSE;

    char **strings = g_new0(char *, count + 1);
    for (gsize i = 0; i < count; i++) {
        const DioOsgValue *item = dio_osg_value_item(list, i);

        strings[i] = g_strdup_printf("%s=%.0f", dio_osg_value_text(dio_osg_value_item(item, 0)),
                                     dio_osg_value_number(dio_osg_value_item(item, 1), 0));
    }

    g_autoptr(GBytes) bindings = dio_bytes_take_strings(strings);
    dio_object_set_named(self, "bindings", &DIO_VALUE_ARRAY(STRING, bindings));
    return FALSE;
}

/* NOTHING unless @binding is name=location. */
static DioOsgValue parse_binding(const char *binding)
{
    g_auto(GStrv) sides = g_strsplit(binding ? binding : "", "=", 2);
    guint64 location;

    if (g_strv_length(sides) < 2 || !*g_strstrip(sides[0]) || strpbrk(sides[0], " \t\n\"{}") ||
        !g_ascii_string_to_unsigned(g_strstrip(sides[1]), 10, 0, G_MAXUINT32, &location, NULL))
        return dio_osg_nothing;
    return dio_osg_list(
        (DioOsgValue[]){dio_osg_text(sides[0], -1), dio_osg_number((double) location)}, 2);
}

DioOsgValue dio_osg_program_list_bindings(const DioUserProgram *program)
{
    DioOsgValue list = {DIO_OSG_LIST};
    gsize count;
    const char *const *bindings = dio_bytes_elements(program->bindings, sizeof *bindings, &count);

    for (gsize i = 0; i < count; i++) {
        const DioOsgValue item = parse_binding(bindings[i]);

        if (item.form != DIO_OSG_NOTHING)
            dio_osg_list_add(&list, item);
    }
    return list;
}

static void encode_program(DioObject *object, DioOsgRecord *record)
{
    const DioUserProgram *self = (DioUserProgram *) object;

    dio_osg_record_set(record, "GeometryInputType", dio_osg_number(inputs[self->geometry_input]));
    dio_osg_record_set(record, "GeometryOutputType",
                       dio_osg_number(outputs[self->geometry_output]));
    dio_osg_record_set(record, "AttribBinding", dio_osg_program_list_bindings(self));
}

static void read_program(DioOsgImport *import, DioOsgFrame *frame)
{
    dio_osg_link_typed(import, frame, "Shaders", "shaders");
}

static void write_program(DioOsgExport *export, DioOsgJob *job)
{
    const DioUserProgram *self = (DioUserProgram *) job->object;
    g_auto(DioOsgValue) bindings = dio_osg_program_list_bindings(self);
    gsize n_bindings;

    dio_bytes_elements(self->bindings, sizeof(char *), &n_bindings);
    if (dio_osg_value_count(&bindings) < n_bindings)
        dio_osg_export_lose(export, self, _("a binding that is not name=location is left out"));
    dio_osg_export_list(export, job, "Shaders", &self->shaders);
    dio_osg_bind_named_attributes(export, job);
}

static const DioOsgRow shader_rows[] = {
    {"Type", "stage", .words = "VERTEX FRAGMENT GEOMETRY TESSCONTROL TESSEVALUATION COMPUTE"},
    {"ShaderSource"},
    {NULL},
};

static const DioOsgRow program_rows[] = {
    {"GeometryVerticesOut", "geometry-vertices"},
    {"GeometryInputType"},
    {"GeometryOutputType"},
    {"AttribBinding"},
    {NULL},
};

const DioOsgMapping dio_osg_program_mappings[] = {
    {"osg::Program",
     &dio_program_type,
     {program_rows},
     .decode = decode_program,
     .encode = encode_program,
     .read = read_program,
     .write = write_program},
    {"osg::Shader",
     &dio_shader_type,
     {shader_rows},
     .decode = decode_source,
     .encode = encode_source,
     .choose = choose_shader,
     .read = read_shader,
     .write = write_shader},
    {NULL},
};
