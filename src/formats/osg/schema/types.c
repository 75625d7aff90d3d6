/* Parses sequences into their layouts and their types, and defaults into values. */
#include "formats/osg/schema/notation.h"

#include <stdlib.h>
#include <string.h>

#define MAX_MEMBERS 16
#define MAX_STEPS 48
#define MAX_WORDS 256

/* A sequence that is being parsed. */
typedef struct {
    const DioOsgType *members[MAX_MEMBERS];
    guint n_members;
    DioOsgWire *placed[MAX_STEPS]; /* the steps that have a slot */
    guint n_placed;
    const char *label;
    guint tag;
    gboolean has_layout; /* a binary file has more than the values */
} Scope;

static const DioOsgType a_double = {DIO_OSG_TYPE_NUMBER, DIO_OSG_NUMBER, DIO_OSG_DOUBLE, 1};
static const DioOsgType a_byte = {DIO_OSG_TYPE_NUMBER, DIO_OSG_NUMBER, DIO_OSG_UINT8, 1};
static const DioOsgType a_character = {DIO_OSG_TYPE_NUMBER, DIO_OSG_NUMBER, DIO_OSG_UINT32, 1};

static const char *const scalar_names[] = {"bool", "char", "uchar", "short", "ushort",
                                           "int",  "uint", "float", "double"};

static const struct {
    const char *token;
    DioOsgWireKind kind;
    DioOsgTypeKind type;
    const DioOsgType *element;
    const char *holds;
} simple_steps[] = {
    {"string", DIO_OSG_WIRE_STRING, DIO_OSG_TYPE_TEXT},
    {"file", DIO_OSG_WIRE_STRING, DIO_OSG_TYPE_FILE},
    {"word", DIO_OSG_WIRE_WORD, DIO_OSG_TYPE_TEXT},
    {"characters", DIO_OSG_WIRE_CHARACTERS, DIO_OSG_TYPE_LIST, &a_character},
    {"bytes", DIO_OSG_WIRE_BYTES, DIO_OSG_TYPE_LIST, &a_byte},
    {"mask", DIO_OSG_WIRE_MASK, DIO_OSG_TYPE_LIST, &a_byte},
    {"anything", DIO_OSG_WIRE_LIST, DIO_OSG_TYPE_LIST},
    {"image", DIO_OSG_WIRE_IMAGE, DIO_OSG_TYPE_OBJECT, NULL, "osg::Image"},
    {"array", DIO_OSG_WIRE_ARRAY, DIO_OSG_TYPE_OBJECT, NULL, "osg::Array"},
    {"primitives", DIO_OSG_WIRE_PRIMITIVES, DIO_OSG_TYPE_OBJECT, NULL, "osg::PrimitiveSet"},
};

static const struct {
    const char *token;
    DioOsgWireKind kind;
    DioOsgBraces braces;
} openers[] = {
    {"[", DIO_OSG_WIRE_LIST, DIO_OSG_BRACES_ALWAYS},
    {"some[", DIO_OSG_WIRE_LIST, DIO_OSG_BRACES_UNLESS_EMPTY},
    {"bare[", DIO_OSG_WIRE_LIST, DIO_OSG_BRACES_TEXT_UNLESS_EMPTY},
    {"{", DIO_OSG_WIRE_BLOCK},
    {"text{", DIO_OSG_WIRE_TEXT_BLOCK},
    {"text(", DIO_OSG_WIRE_TEXT_ONLY},
    {"flag(", DIO_OSG_WIRE_FLAG},
    {"when(", DIO_OSG_WIRE_WHEN},
    {"or(", DIO_OSG_WIRE_WHEN},
    {"since(", DIO_OSG_WIRE_VERSIONS},
    {"until(", DIO_OSG_WIRE_VERSIONS},
    {"skip(", DIO_OSG_WIRE_SKIP},
};

static const DioOsgWire *parse_steps(DioOsgNotation *self, Scope *scope);

static DioOsgType *new_type(DioOsgNotation *self, DioOsgType model)
{
    return dio_osg_notation_keep(self, g_memdup2(&model, sizeof model));
}

static DioOsgWire *new_wire(DioOsgNotation *self, DioOsgWire model)
{
    return dio_osg_notation_keep(self, g_memdup2(&model, sizeof model));
}

static gboolean is_numeric(const DioOsgType *type)
{
    return type->form == DIO_OSG_NUMBER || type->form == DIO_OSG_NUMBERS;
}

static DioOsgType list_of(DioOsgNotation *self, const DioOsgType *element)
{
    DioOsgType type = {DIO_OSG_TYPE_LIST, DIO_OSG_LIST};

    if (!element)
        return type;
    if (is_numeric(element))
        type = (DioOsgType){DIO_OSG_TYPE_LIST, DIO_OSG_PACKED, element->scalar, element->width};
    type.members = dio_osg_notation_keep(self, g_memdup2(&element, sizeof(gpointer)));
    type.n_members = 1;
    return type;
}

const DioOsgType *dio_osg_notation_parse_words(DioOsgNotation *self, DioOsgTypeKind kind)
{
    DioOsgType type = {kind, DIO_OSG_NUMBER,
                       kind == DIO_OSG_TYPE_ENUM ? DIO_OSG_INT32 : DIO_OSG_UINT32, 1};
    DioOsgWord words[MAX_WORDS];
    double number = 0;

    while (!dio_osg_notation_accept(self, ")") && !dio_osg_notation_accept(self, "\n")) {
        char *word = self->tokens->pdata[self->at++], *equals = strchr(word, '=');

        /* An abbreviation's tokens can be met twice. */
        if (equals) {
            word = dio_osg_notation_keep(self, g_strndup(word, (gsize) (equals - word)));
            number = (double) g_ascii_strtoll(equals + 1, NULL, 0);
        }
        g_assert(type.n_words < MAX_WORDS);
        words[type.n_words++] = (DioOsgWord){word, number++};
    }
    type.words = dio_osg_notation_keep(self, g_memdup2(words, type.n_words * sizeof *words));
    return new_type(self, type);
}

static DioOsgWire *place(Scope *scope, DioOsgWire *wire, guint member)
{
    g_assert(scope->n_placed < MAX_STEPS);
    wire->slot = member;
    return scope->placed[scope->n_placed++] = wire;
}

static DioOsgWire *add_value(DioOsgNotation *self, Scope *scope, DioOsgWireKind kind,
                             DioOsgType type)
{
    g_assert(scope->n_members < MAX_MEMBERS);
    type.label = g_steal_pointer(&scope->label);
    scope->members[scope->n_members] = new_type(self, type);

    DioOsgWire *wire = new_wire(self, (DioOsgWire){kind, .type = scope->members[scope->n_members]});
    return place(scope, wire, scope->n_members++);
}

static const DioOsgType *finish_scope(DioOsgNotation *self, Scope *scope)
{
    DioOsgType type = {DIO_OSG_TYPE_TUPLE, DIO_OSG_NUMBERS, scope->members[0]->scalar};
    guint offsets[MAX_MEMBERS];

    if (scope->n_members == 1)
        return scope->members[0];
    for (guint i = 0; i < scope->n_members; i++) {
        offsets[i] = type.width;
        type.width += scope->members[i]->width;
        if (!is_numeric(scope->members[i]))
            type.form = DIO_OSG_LIST;
        if (scope->members[i]->scalar != type.scalar) {
            type.scalar = DIO_OSG_DOUBLE;
            scope->has_layout = TRUE;
        }
    }

    if (type.form == DIO_OSG_LIST)
        type.width = 0;
    g_assert(type.width <= DIO_OSG_MAX_WIDTH);
    for (guint i = 0; type.form == DIO_OSG_NUMBERS && i < scope->n_placed; i++)
        scope->placed[i]->slot = offsets[scope->placed[i]->slot];
    type.n_members = scope->n_members;
    type.members =
        dio_osg_notation_keep(self, g_memdup2(scope->members, type.n_members * sizeof(gpointer)));
    return new_type(self, type);
}

static DioOsgWire *parse_list(DioOsgNotation *self, Scope *scope, DioOsgBraces braces)
{
    Scope inner = {0};
    const DioOsgWire *steps = parse_steps(self, &inner);
    const DioOsgType *element = finish_scope(self, &inner);
    DioOsgWire *wire = add_value(self, scope, DIO_OSG_WIRE_LIST, list_of(self, element));

    wire->inner = steps;
    wire->braces = braces;
    wire->is_plain = is_numeric(element) && !inner.has_layout;
    return wire;
}

static DioOsgWire *parse_group(DioOsgNotation *self, Scope *scope, const char *token,
                               DioOsgWireKind kind)
{
    DioOsgWire *wire = new_wire(self, (DioOsgWire){kind, .until = G_MAXUINT});
    const gboolean is_alternative = g_str_equal(token, "or(");

    scope->has_layout = TRUE;
    if (kind == DIO_OSG_WIRE_SKIP) {
        wire->inner = dio_osg_notation_parse_sequence(self, &wire->type);
        return wire;
    }

    if (kind == DIO_OSG_WIRE_VERSIONS)
        *(*token == 's' ? &wire->since : &wire->until) = dio_osg_notation_take_version(self);
    if (kind == DIO_OSG_WIRE_WHEN) {
        wire->text = dio_osg_notation_take(self);
        wire->type = scope->members[scope->tag];
        place(scope, wire, scope->tag);
    }
    scope->n_members -= is_alternative;
    wire->inner = parse_steps(self, scope);

    const guint last = scope->n_members - 1;
    if (kind == DIO_OSG_WIRE_FLAG)
        place(scope, wire, last)->type = scope->members[last];
    if (is_alternative) {
        DioOsgType flat = list_of(self, &a_double);
        flat.label = scope->members[last]->label;
        scope->members[last] = new_type(self, flat);
    }
    return wire;
}

static DioOsgWire *parse_value(DioOsgNotation *self, Scope *scope, const char *token)
{
    const char *name = token + (*token == '*' || *token == '&');
    DioOsgType type = {DIO_OSG_TYPE_OBJECT, DIO_OSG_RECORD};

    for (guint i = 0; i < G_N_ELEMENTS(scalar_names); i++) {
        if (*token != *scalar_names[i] || !g_str_has_prefix(token, scalar_names[i]) ||
            g_ascii_isalpha(token[strlen(scalar_names[i])]))
            continue;

        const guint width = (guint) strtoul(token + strlen(scalar_names[i]), NULL, 10);
        type = (DioOsgType){DIO_OSG_TYPE_NUMBER, width > 1 ? DIO_OSG_NUMBERS : DIO_OSG_NUMBER,
                            (DioOsgScalar) i, MAX(width, 1)};
        return add_value(self, scope, DIO_OSG_WIRE_NUMBERS, type);
    }

    for (guint i = 0; i < G_N_ELEMENTS(simple_steps); i++) {
        if (!g_str_equal(name, simple_steps[i].token))
            continue;
        if (simple_steps[i].holds)
            type.holds = dio_osg_notation_get_class(self, simple_steps[i].holds);
        else if (simple_steps[i].type == DIO_OSG_TYPE_LIST)
            type = list_of(self, simple_steps[i].element);
        else
            type = (DioOsgType){simple_steps[i].type, DIO_OSG_TEXT};
        return add_value(self, scope, simple_steps[i].kind, type);
    }

    if (name != token) {
        type.holds = dio_osg_notation_get_class(self, name);
        return add_value(self, scope, DIO_OSG_WIRE_OBJECT, type);
    }

    const DioOsgType *words =
        g_str_equal(token, "enum(")    ? dio_osg_notation_parse_words(self, DIO_OSG_TYPE_ENUM)
        : g_str_equal(token, "flags(") ? dio_osg_notation_parse_words(self, DIO_OSG_TYPE_FLAGS)
                                       : g_hash_table_lookup(self->word_types, token);
    if (!words)
        g_error("the schema has no type %s", token);
    return add_value(self, scope, DIO_OSG_WIRE_NUMBERS, *words);
}

static DioOsgWire *parse_step(DioOsgNotation *self, Scope *scope)
{
    if (dio_osg_notation_accept(self, "tag"))
        scope->tag = scope->n_members;

    const gboolean is_hex = dio_osg_notation_accept(self, "hex");
    const char *token = dio_osg_notation_take(self);
    const gsize last = strlen(token) - 1;

    if (token[last] == ':') {
        scope->label = dio_osg_notation_keep(self, g_strndup(token, last));
        return new_wire(self, (DioOsgWire){DIO_OSG_WIRE_LABEL, .text = scope->label});
    }
    for (guint i = 0; !g_ascii_isalnum(token[last]) && i < G_N_ELEMENTS(openers); i++) {
        if (!g_str_equal(token, openers[i].token))
            continue;
        return openers[i].kind == DIO_OSG_WIRE_LIST
                   ? parse_list(self, scope, openers[i].braces)
                   : parse_group(self, scope, token, openers[i].kind);
    }

    DioOsgWire *wire = parse_value(self, scope, token);
    wire->is_hex = is_hex;
    if (*token != '&')
        return wire;

    const DioOsgWire *block = new_wire(self, (DioOsgWire){DIO_OSG_WIRE_TEXT_BLOCK, wire});
    return place(scope, new_wire(self, (DioOsgWire){DIO_OSG_WIRE_FLAG, block, .type = wire->type}),
                 wire->slot);
}

/* Takes the bracket that ends them, but not the end of a statement or the start of a default. */
static const DioOsgWire *parse_steps(DioOsgNotation *self, Scope *scope)
{
    const DioOsgWire *first = NULL, **link = &first;

    for (;;) {
        const char next = *(const char *) self->tokens->pdata[self->at];
        if (strchr(")]}=\n", next)) {
            self->at += next != '=' && next != '\n';
            return first;
        }

        DioOsgWire *wire = parse_step(self, scope);
        *link = wire;
        link = &wire->next;
    }
}

const DioOsgWire *dio_osg_notation_parse_sequence(DioOsgNotation *self, const DioOsgType **type)
{
    Scope scope = {0};
    const DioOsgWire *steps = parse_steps(self, &scope);

    g_assert(scope.n_members > 0);
    *type = finish_scope(self, &scope);
    return steps;
}

/* Fills @out with the type's width. */
static void parse_numbers(DioOsgNotation *self, const DioOsgType *type, double *out)
{
    for (guint i = 0; i < type->n_members; out += type->members[i++]->width)
        parse_numbers(self, type->members[i], out);

    for (guint i = 0; type->n_members == 0 && i < type->width; i++) {
        const char *token = dio_osg_notation_take(self);

        if (!g_ascii_isalpha(*token))
            out[i] = g_ascii_strtod(token, NULL);
        else if (type->scalar == DIO_OSG_BOOL)
            out[i] = g_str_equal(token, "TRUE");
        else if (!dio_osg_type_find_word(type, token, strlen(token), &out[i]))
            g_error("the schema has no word %s", token);
        if (type->scalar == DIO_OSG_FLOAT)
            out[i] = dio_osg_widen((float) out[i]);
    }
}

DioOsgValue dio_osg_notation_parse_default(DioOsgNotation *self, const DioOsgType *type)
{
    double numbers[DIO_OSG_MAX_WIDTH] = {0};
    DioOsgValue value = dio_osg_nothing;

    if (is_numeric(type)) {
        parse_numbers(self, type, numbers);
        return type->width > 1 ? dio_osg_numbers(numbers, type->width) : dio_osg_number(*numbers);
    }
    if (type->form == DIO_OSG_TEXT) {
        const char *token = dio_osg_notation_take(self);
        return dio_osg_text(token + 1, (gssize) strlen(token) - 2);
    }
    if (type->form == DIO_OSG_PACKED && dio_osg_notation_accept(self, "[")) {
        GByteArray *all = g_byte_array_new();
        while (!dio_osg_notation_accept(self, "]")) {
            parse_numbers(self, type->members[0], numbers);
            g_byte_array_append(all, (guint8 *) numbers, type->width * sizeof *numbers);
        }
        return dio_osg_packed(DIO_OSG_DOUBLE, g_byte_array_free_to_bytes(all));
    }
    for (guint i = 0; type->kind == DIO_OSG_TYPE_TUPLE && i < type->n_members; i++)
        dio_osg_list_add(&value, dio_osg_notation_parse_default(self, type->members[i]));
    return value;
}
