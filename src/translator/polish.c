#include "translator/polish.h"

#include "translator/built-ins.h"
#include "translator/variables.h"

#define WHOLE "(?![\\w.\\[])"

/* SPIRV-Cross has one way to write each thing, and brackets every inner product. */
static const char *const changes[][2] = {
    {"^void main\\(\\)", "void dio_main()"},
    {"\\bEmitVertex\\(\\)", "dio_emit()"},
    {"\\bsampler1D(Shadow)?\\b", "sampler2D\\1"},
    {"\\b(tex\\w+)\\((?=" DIO_LINE_PREFIX ")", "dio_line_\\1("},
    {"\\b(tex\\w+)\\((?=" DIO_RECTANGLE_PREFIX ")", "dio_rectangle_\\1("},
};

/* The usual ways to the eye's space hold for merged shapes too, and meet the fixed pipeline's
 * depths exactly. */
static const char *const idioms[][2] = {
    {"\\bdio_ModelViewMatrix \\* dio_Vertex" WHOLE, "dio_eye_vertex"},
    {"\\bdio_NormalMatrix \\* dio_Normal" WHOLE, "dio_eye_normal"},
    {"(\\bdio_ModelViewProjectionMatrix|(?<!\\w)\\(dio_ProjectionMatrix \\* dio_ModelViewMatrix\\))"
     " \\* dio_Vertex" WHOLE "|\\bdio_ProjectionMatrix \\* \\(dio_eye_vertex\\)" WHOLE,
     "dio_clip_vertex"},
};

/* The renderer computes these arrays. To build all of one, and then index it by a variable, can
 * keep a driver's compiler busy for minutes. */
#define COMPUTED_ELEMENT                                                                           \
    "\\b(dio_(?:TextureMatrix\\w*|TextureEnvColor|\\w+Plane[STRQ]|\\w+LightProduct))"              \
    "(\\[((?:[^][]++|(?2))*+)\\])"

static void replace(GString *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *changed = g_regex_replace(regex, text->str, -1, 0, replacement, 0, NULL);

    if (changed)
        g_string_assign(text, changed);
}

static gboolean has(const GString *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text->str, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

/* Moves the directives at the start of @text to @out. A newer context may have what they ask for
 * without them. */
static const char *take_directives(const char *text, GString *out)
{
    const char *end = text;

    while (*end == '#' || *end == '\n')
        end += strcspn(end, "\n") + (strchr(end, '\n') != NULL);
    g_string_append_len(out, text, end - text);
    replace(out, "^#version .*\n", "");
    g_string_replace(out, ": require", ": enable", 0);
    return end;
}

/* Declarations outside functions start at the margin. */
static void strip_declarations(GString *text, DioGlslStage stage)
{
    replace(text, "^struct dio_\\w+\n\\{\n[^}]*\\};\n", "");
    replace(text, "^(uniform )?\\w+ dio_\\w+(\\[\\d+\\])?( = .*)?;\n", "");
    replace(text, "^(uniform [^=\n]*) = .*;$", "\\1;");
    if (stage == DIO_GLSL_VERTEX)
        replace(text, "^in ", "");
    else if (stage == DIO_GLSL_FRAGMENT)
        replace(text, "^out ", "");
}

/* Puts the renderer's own in the place of OpenSceneGraph's uniforms or attributes. */
static void supply(GString *text, const GArray *variables)
{
    for (guint i = 0; i < variables->len; i++) {
        const DioGlslVariable *variable = &g_array_index(variables, DioGlslVariable, i);
        if (!variable->is_built_in)
            continue;

        const DioGlslBuiltIn *built_in = dio_glsl_built_in_find_osg(variable->name);
        g_autofree char *declaration = g_strdup_printf("^(uniform )?\\w+ %s;\n", variable->symbol);
        g_autofree char *use = g_strdup_printf("(?<!\\.)\\b%s\\b", variable->symbol);
        const gboolean is_widened = g_str_equal(built_in->type, "vec3") && variable->rows == 4;
        g_autofree char *own = g_str_equal(built_in->type, variable->type)
                                   ? g_strconcat(DIO_OWN_PREFIX, built_in->name, NULL)
                                   : g_strdup_printf("%s(" DIO_OWN_PREFIX "%s%s)", variable->type,
                                                     built_in->name, is_widened ? ", 1.0" : "");
        replace(text, declaration, "");
        replace(text, use, own);
    }
}

/* What nothing reads may be of a type that OpenGL ES lacks. */
static void drop_unused_samplers(GString *text, const DioSpirv *module)
{
    for (guint i = 0; i < module->globals->len; i++) {
        const guint32 variable = g_array_index(module->globals, guint32, i);
        const DioSpirvId *id = &module->ids[variable];
        const guint32 type = dio_spirv_strip_arrays(module, dio_spirv_get_type(module, variable));
        const SpvOp op = dio_spirv_get_op(module, type);

        if (id->symbol && !id->is_used && (op == SpvOpTypeSampledImage || op == SpvOpTypeImage)) {
            g_autofree char *line = g_strdup_printf("^.*uniform .* %s\\b.*\n", id->symbol);
            replace(text, line, "");
        }
    }
}

/* That a camera's textures can show. */
#define N_COLORS 4

/* The output at @location, or else that one of those without any, in their order; 0 if none is. */
static guint32 find_color(const DioSpirv *module, int location)
{
    guint32 found = 0;
    int n_unplaced = 0;

    for (guint i = 0; i < module->globals->len; i++) {
        const guint32 variable = g_array_index(module->globals, guint32, i);
        const DioSpirvId *id = &module->ids[variable];

        if (dio_spirv_get_storage(module, variable) != SpvStorageClassOutput || !id->symbol ||
            !id->is_used)
            continue;
        if (id->location == location)
            return variable;
        if (id->location < 0 && n_unplaced++ == location)
            found = variable;
    }
    return found;
}

/* An array of outputs gives its element @index, or else its last. */
static void append_output(GString *text, const DioSpirv *module, guint32 color, int index)
{
    static const char *const rest[] = {", 0.0, 0.0, 1.0", ", 0.0, 1.0", ", 1.0", ""};
    const char *symbol = module->ids[color].symbol;
    const guint32 type = dio_spirv_get_type(module, color);
    const guint32 element = dio_spirv_strip_arrays(module, type);
    const gboolean is_vector = dio_spirv_get_op(module, element) == SpvOpTypeVector;

    g_string_append_printf(text, "vec4(%s", symbol);
    if (element != type)
        g_string_append_printf(text, "[%d < %s.length() ? %d : %s.length() - 1]", index, symbol,
                               index, symbol);
    g_string_append_printf(text, "%s)", rest[is_vector ? module->ids[element].words[3] - 1 : 0]);
}

static void append_colors(GString *text, const DioSpirv *module)
{
    const guint32 first = find_color(module, 0);
    const gboolean has_data = has(text, "\\bdio_FragData\\b");

    g_string_append(text, "vec4 dio_get_color(int index)\n{\n    return ");
    for (int i = N_COLORS; i-- > 0;) {
        const guint32 own = find_color(module, i);

        if (i > 0)
            g_string_append_printf(text, "index == %d ? ", i);
        if (own || first)
            append_output(text, module, own ? own : first, own ? 0 : i);
        else if (has_data)
            g_string_append_printf(text, "dio_FragData[%d]", i);
        else
            g_string_append(text, "dio_FragColor");
        g_string_append(text, i > 0 ? " : " : ";\n}\n");
    }
}

/* The bits of the elements that the index at @at may be. */
static guint8 read_index(const char *at)
{
    return at[0] == '[' && at[1] >= '0' && at[1] <= '7' && at[2] == ']' ? 1u << (at[1] - '0')
                                                                        : 0xff;
}

static void read_traits(DioGlslUnit *unit, const GString *text, DioGlslStage stage)
{
    DioGlslCode *code = &unit->stages[stage];

    for (const char *at = text->str; (at = strstr(at, DIO_OWN_PREFIX));) {
        const char *name = at + strlen(DIO_OWN_PREFIX);
        gboolean is_input;

        for (at = name; g_ascii_isalnum(*at) || *at == '_';)
            at++;
        const DioGlslBuiltIn *built_in = dio_glsl_built_in_find(name, at - name, &is_input);
        if (!built_in)
            continue;
        code->traits |= built_in->traits;
        if (g_str_has_prefix(name, "MultiTexCoord"))
            unit->uv_sets |= 1u << (at[-1] - '0');
        else if (g_str_equal(built_in->name, "TexCoord") && !is_input)
            code->coordinates |= read_index(at);
    }
    if (has(text, "\\b(discard|gl_FragDepth)\\b"))
        code->traits |= DIO_GLSL_CUTS_OUT;
    if (has(text, "\\bgl_PrimitiveID"))
        code->traits |= DIO_GLSL_READS_MODEL;
    if (stage == DIO_GLSL_GEOMETRY || has(text, "\\bdio_Position\\b(?! = dio_clip_vertex;)"))
        code->traits |= DIO_GLSL_MOVES_VERTICES;
}

void dio_glsl_polish(DioGlslUnit *unit, const DioSpirv *module, const char *text)
{
    GString *extensions = g_string_new(NULL);
    GString *out = g_string_new(take_directives(text, extensions));

    strip_declarations(out, module->stage);
    drop_unused_samplers(out, module);
    supply(out, unit->uniforms);
    if (module->stage == DIO_GLSL_VERTEX)
        supply(out, unit->attributes);
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++)
        replace(out, changes[i][0], changes[i][1]);
    for (gsize i = 0; i < G_N_ELEMENTS(idioms); i++)
        replace(out, idioms[i][0], idioms[i][1]);
    read_traits(unit, out, module->stage);
    replace(out, COMPUTED_ELEMENT, "\\1_at(\\3)");
    if (module->stage == DIO_GLSL_FRAGMENT)
        append_colors(out, module);

    unit->stages[module->stage].text = g_string_free(out, FALSE);
    unit->stages[module->stage].extensions = g_string_free(extensions, FALSE);
}
