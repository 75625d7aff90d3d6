#include "translator/rewrite.h"

#include "translator/built-ins.h"
#include "translator/tokens.h"

#include <stdlib.h>

/* The oldest versions with implicit conversions, and with everything in NEWER_EXTENSIONS. */
#define LEAST_VERSION 120
#define NEWER_VERSION 150

#define NEWER_EXTENSIONS                                                                           \
    "GL_EXT_gpu_shader4 GL_EXT_geometry_shader4 GL_ARB_geometry_shader4 GL_EXT_texture_array "     \
    "GL_ARB_texture_query_lod GL_ARB_uniform_buffer_object GL_ARB_gpu_shader5"
/* All that these bring is there without them. */
#define SPARE_EXTENSIONS                                                                           \
    "GL_EXT_gpu_shader4 GL_EXT_geometry_shader4 GL_ARB_geometry_shader4 GL_EXT_texture_array "     \
    "GL_ARB_draw_instanced GL_EXT_draw_instanced GL_ARB_draw_buffers GL_EXT_draw_buffers "         \
    "GL_ARB_compatibility GL_EXT_texture_rectangle GL_NV_texture_rectangle"
#define QUALIFIERS "varying attribute uniform in out invariant flat smooth noperspective centroid"
#define PRECISIONS "lowp mediump highp"

static const struct {
    const char *name, *strip;
} primitives[] = {
    [DIO_GLSL_POINTS] = {"points", "points"},
    [DIO_GLSL_LINES] = {"lines", "line_strip"},
    [DIO_GLSL_TRIANGLES] = {"triangles", "triangle_strip"},
    [DIO_GLSL_LINES_ADJACENCY] = {"lines_adjacency", ""},
    [DIO_GLSL_TRIANGLES_ADJACENCY] = {"triangles_adjacency", ""},
};

typedef struct {
    DioGlslStage stage;
    guint n_vertices;  /* that a geometry stage takes */
    guint version;     /* as the source says it */
    gboolean is_es;    /* by its version */
    gboolean is_newer; /* compiled as NEWER_VERSION or later */
    GHashTable *known; /* the names that are declared */
    GString *prelude;  /* their declarations, on one line */
    gboolean needs_types;
} Rewriter;

void dio_glsl_read_layout(const char *text, DioGlslLayout *layout)
{
    g_autoptr(GArray) tokens = dio_tokens_new(text);

    for (const DioToken *token = dio_tokens_first(tokens); token->length; token++) {
        if (!dio_token_is(token, "layout"))
            continue;
        const DioToken *first = token;
        while (token[1].length && !dio_token_is(token, ")"))
            token++;
        const gboolean is_input = dio_token_is(token + 1, "in");
        for (const DioToken *word = first; word < token; word++) {
            for (guint i = 0; i < G_N_ELEMENTS(primitives); i++) {
                if (!dio_token_is(word, is_input ? primitives[i].name : primitives[i].strip))
                    continue;
                *(is_input ? &layout->input : &layout->output) = i;
                *(is_input ? &layout->says_input : &layout->says_output) = TRUE;
            }
        }
    }
}

/* Takes out the lines that would contradict the header, or move the line numbers. */
static void read_directives(Rewriter *self, DioToken *token)
{
    for (DioToken *end; token->length; token = end) {
        end = dio_token_skip_line(token);
        if (!dio_token_is(token, "#") || end - token < 3)
            continue;

        if (dio_token_is(token + 1, "version")) {
            self->version = (guint) MIN(strtoul(token[2].start, NULL, 10), G_MAXUINT16);
            self->is_es = self->version == 100 || dio_token_is(token + 3, "es");
            dio_token_erase(token, end);
        } else if (dio_token_is(token + 1, "extension")) {
            self->is_newer |= dio_token_is_among(token + 2, NEWER_EXTENSIONS);
            if (dio_token_is_among(token + 2, SPARE_EXTENSIONS))
                dio_token_erase(token, end);
        } else if (dio_token_is_among(token + 1, "line pragma")) {
            dio_token_erase(token, end);
        }
    }
}

/* Some drivers let a source declare newer inputs and outputs than its version has. */
static gboolean declares_newer(const DioToken *first)
{
    for (const DioToken *token = first; token->length; token++) {
        const gboolean starts_statement =
            token == first || dio_token_is_among(token - 1, "; }") ||
            (token->starts_line && !dio_token_is_among(token - 1, "( , const"));
        if (starts_statement && dio_token_is_among(token, "in out flat") &&
            dio_token_is_word(token + 1))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_prefix(const DioToken *token, const char *prefix)
{
    return token->length > strlen(prefix) && strncmp(token->start, prefix, strlen(prefix)) == 0;
}

static const DioGlslBuiltIn *find_built_in(const DioToken *token, gboolean *is_input)
{
    const gsize skip = strlen(DIO_GL_PREFIX);

    if (!has_prefix(token, DIO_GL_PREFIX))
        return NULL;
    return dio_glsl_built_in_find(token->start + skip, token->length - skip, is_input);
}

/* Returns its new name, borrowed; NULL if the stage has no such thing. What may not be written is
 * declared as a uniform. */
static const char *declare(Rewriter *self, const DioGlslBuiltIn *built_in, gboolean is_input)
{
    const gboolean is_written = !is_input && built_in->writers >> self->stage & 1;

    if (is_input ? self->stage != DIO_GLSL_GEOMETRY
                 : !is_written && !(built_in->readers >> self->stage & 1))
        return NULL;

    g_autofree char *name = g_strconcat(DIO_OWN_PREFIX, built_in->name, is_input ? "In" : "", NULL);
    const char *known = g_hash_table_lookup(self->known, name);
    if (known)
        return known;

    self->needs_types |= !built_in->type || g_str_has_prefix(built_in->type, DIO_OWN_PREFIX);
    if (is_input && built_in->length) {
        /* Arrays of arrays are too new, so the use becomes dio_NameIn[vertex].at[index]. */
        g_string_append_printf(self->prelude, "struct %ss { %s at[%u]; }; uniform %ss %s[%u];",
                               name, built_in->type, built_in->length, name, name,
                               self->n_vertices);
    } else if (built_in->type) {
        const guint length = is_input ? self->n_vertices : built_in->length;
        g_string_append_printf(self->prelude, "%s%s %s", is_written ? "" : "uniform ",
                               built_in->type, name);
        if (length)
            g_string_append_printf(self->prelude, "[%u]", length);
        g_string_append_c(self->prelude, ';');
    }
    g_hash_table_add(self->known, name);
    return g_steal_pointer(&name);
}

static void declare_named(Rewriter *self, const char *name)
{
    declare(self, dio_glsl_built_in_find(name, strlen(name), NULL), FALSE);
}

/* The bracket that closes the one at @token; NULL if that is none, or is far from closed. */
static DioToken *find_closing(DioToken *token)
{
    enum { MAX_TOKENS = 256 };
    int depth = 0;

    for (guint i = 0; i < MAX_TOKENS && token[i].length; i++) {
        depth += dio_token_is(&token[i], "[") - dio_token_is(&token[i], "]");
        if (depth <= 0)
            return i ? &token[i] : NULL;
    }
    return NULL;
}

static void replace_with_number(DioToken *token, guint number)
{
    g_autofree char *text = g_strdup_printf("%u", number);
    dio_token_replace(token, text);
}

static void rename_built_in(Rewriter *self, DioToken *token, const DioGlslBuiltIn *built_in,
                            gboolean is_input)
{
    const char *name = declare(self, built_in, is_input);
    DioToken *closing = name && is_input && built_in->length ? find_closing(token + 1) : NULL;

    if (name)
        dio_token_replace(token, name);
    if (closing)
        dio_token_replace(closing, "].at");
}

/* gl_in[i].gl_Name, and gl_in.length() */
static void rewrite_gl_in(Rewriter *self, DioToken *token)
{
    DioToken *closing = find_closing(token + 1);
    const DioGlslBuiltIn *member =
        closing && dio_token_is(closing + 1, ".") ? find_built_in(closing + 2, NULL) : NULL;

    if (member && member->is_per_vertex) {
        rename_built_in(self, token, member, TRUE);
        dio_token_erase(closing + 1, closing + 3);
    } else if (dio_token_is(token + 1, ".") && dio_token_is(token + 2, "length")) {
        dio_token_replace(token, declare(self, dio_glsl_built_in_find("Position", 8, NULL), TRUE));
    }
}

/* Erases the statement at @token if it only declares a built-in again, or gives a precision that
 * the version does not know. */
static void erase_declaration(const Rewriter *self, DioToken *token)
{
    DioToken *name = token;
    gboolean is_input;

    while (name - token < 8 && dio_token_is_among(name, QUALIFIERS " " PRECISIONS))
        name++;
    const gboolean is_block = name > token && dio_token_is(name, "gl_PerVertex");
    const gboolean is_again =
        name > token && name->length &&
        (find_built_in(name, &is_input) || find_built_in(name + 1, &is_input));
    const DioGlslBuiltIn *type = find_built_in(name, NULL);
    const gboolean is_precision = dio_token_is(token, "precision") && !self->is_es &&
                                  dio_token_is_among(token + 1, PRECISIONS);

    if (!is_block && !is_precision && (!is_again || (type && !type->type)))
        return;
    while (is_block && name->length && !dio_token_is(name, "}"))
        dio_token_replace(name++, "");
    while (name->length && !dio_token_is(name, ";"))
        dio_token_replace(name++, "");
    dio_token_erase(token, name->length ? name + 1 : name);
}

/* EXT_gpu_shader4 and EXT_texture_array put the kind of texture in a function's name. */
static void rename_texture_function(DioToken *token)
{
    static GRegex *regex;
    g_autofree char *name = g_strndup(token->start, token->length);
    g_autoptr(GMatchInfo) match = NULL;

    if (!regex)
        regex = g_regex_new("^(texelFetch|textureSize|texture|shadow)(?:[123]D|Cube|Buffer)"
                            "(?:Rect|Array)?((?:Proj)?(?:Lod|Grad)?(?:Offset)?)(?:ARB|EXT)?$",
                            0, 0, NULL);
    if (!g_regex_match(regex, name, 0, &match))
        return;

    g_autofree char *verb = g_match_info_fetch(match, 1), *manner = g_match_info_fetch(match, 2);
    g_autofree char *newer =
        g_strconcat(g_str_equal(verb, "shadow") ? "DIO_SHADOW_" : "",
                    g_str_equal(verb, "shadow") ? "texture" : verb, manner, NULL);
    if (!g_str_equal(verb, "shadow") || strstr(name, "Array") || strstr(name, "Cube"))
        dio_token_replace(token, newer);
}

static void join_unsigned(DioToken *token)
{
    dio_token_replace(token, "");
    dio_token_replace(token + 1, "uint");
}

static void rewrite_for_newer(const Rewriter *self, DioToken *token)
{
    const gboolean is_call = dio_token_is(token + 1, "(");

    if (dio_token_is(token, "varying") && dio_token_is_among(token + 1, "in out"))
        dio_token_replace(token, "");
    else if (dio_token_is(token, "varying") && self->stage == DIO_GLSL_GEOMETRY)
        dio_token_replace(token, "out");
    else if (dio_token_is(token, "unsigned") && dio_token_is(token + 1, "int"))
        join_unsigned(token);
    else if (dio_token_is(token, "texture") && !is_call)
        dio_token_replace(token, "texture" DIO_RENAMED_SUFFIX);
    else if (is_call && (has_prefix(token, "tex") || has_prefix(token, "shadow")))
        rename_texture_function(token);
}

/* Macros may not start with GL_, but OpenSceneGraph's own do. From its definition on, such a one
 * has another name. */
static void rename_macro(Rewriter *self, DioToken *token, gboolean is_defined)
{
    g_autofree char *name = g_strdup_printf("DIO_%.*s", (int) token->length, token->start);

    if (!is_defined && !g_hash_table_contains(self->known, name))
        return;
    dio_token_replace(token, name);
    g_hash_table_add(self->known, g_steal_pointer(&name));
}

static void rewrite_word(Rewriter *self, DioToken *token)
{
    gboolean is_input;
    const DioGlslBuiltIn *built_in = find_built_in(token, &is_input);

    if (built_in) {
        rename_built_in(self, token, built_in, is_input);
    } else if (dio_token_is(token, "ftransform") && self->stage == DIO_GLSL_VERTEX) {
        declare_named(self, "ModelViewProjectionMatrix");
        declare_named(self, "Vertex");
    } else if (dio_token_is(token, "gl_in") && self->stage == DIO_GLSL_GEOMETRY) {
        rewrite_gl_in(self, token);
    } else if (dio_token_is(token, "gl_VerticesIn") && self->stage == DIO_GLSL_GEOMETRY) {
        replace_with_number(token, self->n_vertices);
    } else if (dio_token_is_among(token, "gl_MaxLights gl_MaxClipPlanes gl_MaxClipDistances "
                                         "gl_MaxTextureUnits gl_MaxTextureCoords")) {
        replace_with_number(token, 8);
    } else if (dio_token_is_among(token, "gl_InstanceIDARB gl_InstanceIDEXT")) {
        replace_with_number(token, 0);
    } else if (dio_token_is(token, "__VERSION__")) {
        replace_with_number(token, self->version);
    } else if (dio_token_is_among(token, "$OSG_GLSL_VERSION $OSG_PRECISION_FLOAT") ||
               (dio_token_is_among(token, PRECISIONS) && !self->is_es)) {
        dio_token_replace(token, "");
    } else if (dio_token_is_among(token, "$OSG_VARYING_IN $OSG_VARYING_OUT")) {
        dio_token_replace(token, "varying");
    } else if (dio_token_is(token, "samplerRect")) {
        dio_token_replace(token, "sampler2DRect");
    } else if (dio_token_is(token, "textureRect") && dio_token_is(token + 1, "(")) {
        dio_token_replace(token, "texture2DRect");
    } else if (self->is_newer) {
        rewrite_for_newer(self, token);
    }
}

static void rewrite_tokens(Rewriter *self, DioToken *first)
{
    gboolean in_directive = FALSE, starts_statement = TRUE;
    int depth = 0;

    for (DioToken *token = first; token->length; token++) {
        if (token->starts_line && !(token > first && dio_token_is(token - 1, "\\")))
            in_directive = dio_token_is(token, "#");
        if (!in_directive && !token->replacement) {
            if (starts_statement && depth == 0)
                erase_declaration(self, token);
            if (!token->replacement) {
                depth += dio_token_is(token, "{") - dio_token_is(token, "}");
                starts_statement = dio_token_is_among(token, "; }");
            }
        }
        if (!token->replacement && has_prefix(token, "GL_"))
            rename_macro(self, token, in_directive && dio_token_is(token - 1, "define"));
        if (dio_token_is_word(token) && !token->replacement)
            rewrite_word(self, token);
    }
}

static void append_header(const Rewriter *self, const DioGlslLayout *layout, GString *out)
{
    if (self->is_es)
        g_string_append_printf(out, "#version %u%s\n", self->version,
                               self->version > 100 ? " es" : "");
    else if (self->is_newer)
        g_string_append_printf(out, "#version %u compatibility\n",
                               MAX(self->version, NEWER_VERSION));
    else
        g_string_append(out, "#version " G_STRINGIFY(
                                 LEAST_VERSION) "\n"
                                                "#extension GL_ARB_texture_rectangle : enable\n"
                                                "#extension GL_ARB_shader_texture_lod : enable\n");
    if (self->stage == DIO_GLSL_VERTEX)
        g_string_append(out, "#define ftransform() (dio_ModelViewProjectionMatrix * dio_Vertex)\n");
    g_string_append(out, "#define DIO_SHADOW_texture(map, at) vec4(texture(map, at))\n");

    if (self->is_es)
        g_string_append(out, "precision highp float;");
    if (self->stage == DIO_GLSL_GEOMETRY && !layout->says_input)
        g_string_append_printf(out, "layout(%s) in;", primitives[layout->input].name);
    if (self->stage == DIO_GLSL_GEOMETRY && !layout->says_output)
        g_string_append_printf(out, "layout(%s, max_vertices = %u) out;",
                               primitives[layout->output].strip, MAX(layout->max_vertices, 1));
    g_string_append_printf(out, "%s%s\n", self->needs_types ? dio_glsl_built_in_types : "",
                           self->prelude->str);
}

char *dio_glsl_rewrite(const DioGlslSource *source, const DioGlslLayout *layout, guint *n_added)
{
    g_autoptr(GArray) defines = dio_tokens_new(source->defines);
    g_autoptr(GArray) tokens = dio_tokens_new(source->text);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) prelude = g_string_new(NULL);
    GString *out = g_string_new(NULL);
    Rewriter self = {
        .stage = source->stage,
        .n_vertices = dio_glsl_count_vertices(layout->input),
        .version = 110,
        .known = known,
        .prelude = prelude,
    };

    read_directives(&self, dio_tokens_first(tokens));
    self.is_newer |= self.version > LEAST_VERSION || self.stage == DIO_GLSL_GEOMETRY ||
                     declares_newer(dio_tokens_first(tokens));
    self.is_newer &= !self.is_es;
    rewrite_tokens(&self, dio_tokens_first(defines));
    rewrite_tokens(&self, dio_tokens_first(tokens));

    append_header(&self, layout, out);
    dio_tokens_print(defines, out);
    *n_added = 0;
    for (gsize i = 0; i < out->len; i++)
        *n_added += out->str[i] == '\n';
    dio_tokens_print(tokens, out);
    return g_string_free(out, FALSE);
}
