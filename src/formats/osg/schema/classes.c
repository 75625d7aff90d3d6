/* Parses the statements of the notation. */
#include "formats/osg/schema/notation.h"

#include <string.h>

#define MAX_FIELDS 80
#define LAST_VERSION G_MAXUINT16

/* A class that is being parsed. */
typedef struct {
    DioOsgClass *klass;
    const DioOsgProperty *properties[DIO_OSG_MAX_PROPERTIES];
    const DioOsgValue *defaults[DIO_OSG_MAX_PROPERTIES];
    DioOsgField fields[MAX_FIELDS];
} Draft;

static const char *const role_roots[] = {
    [DIO_OSG_ROLE_OTHER] = "osg::Object",       [DIO_OSG_ROLE_NODE] = "osg::Node",
    [DIO_OSG_ROLE_DRAWABLE] = "osg::Drawable",  [DIO_OSG_ROLE_ATTRIBUTE] = "osg::StateAttribute",
    [DIO_OSG_ROLE_STATE_SET] = "osg::StateSet",
};

static void parse_base(DioOsgNotation *self, Draft *draft)
{
    const DioOsgClass *base = dio_osg_notation_get_class(self, dio_osg_notation_take(self));
    const gboolean is_never = g_str_equal(dio_osg_notation_take(self), "never");
    const guint since = is_never ? LAST_VERSION : dio_osg_notation_take_version(self);

    for (guint i = 0; i < base->n_fields; i++)
        if (base->fields[i].owner == base)
            draft->fields[i].since = (guint16) MAX(base->fields[i].since, since);
}

/* Returns whether files have it here. */
static gboolean parse_options(DioOsgNotation *self, DioOsgField *field)
{
    for (;;) {
        if (dio_osg_notation_accept(self, "since"))
            field->since = (guint16) dio_osg_notation_take_version(self);
        else if (dio_osg_notation_accept(self, "until"))
            field->until = (guint16) dio_osg_notation_take_version(self);
        else if (dio_osg_notation_accept(self, "optional"))
            field->presence = DIO_OSG_PRESENCE_OPTIONAL;
        else if (dio_osg_notation_accept(self, "always"))
            field->presence = DIO_OSG_PRESENCE_ALWAYS;
        else if (dio_osg_notation_accept(self, "as"))
            field->name = dio_osg_notation_take(self);
        else if (dio_osg_notation_accept(self, "old"))
            field->is_old = TRUE;
        else
            return !dio_osg_notation_accept(self, "unplaced");
    }
}

static void parse_property(DioOsgNotation *self, Draft *draft)
{
    DioOsgClass *klass = draft->klass;
    const char *name = dio_osg_notation_take(self);
    DioOsgField field = {dio_osg_class_find_property(klass, name), name, klass,
                         .until = LAST_VERSION};
    const DioOsgType *type;

    if (dio_osg_notation_accept(self, "=")) {
        DioOsgValue *value = dio_osg_notation_new(self, sizeof *value);
        *value = dio_osg_notation_parse_default(self, field.property->type);
        draft->defaults[field.property->number] = value;
        return;
    }

    const gboolean is_placed = parse_options(self, &field);
    field.wire = dio_osg_notation_parse_sequence(self, &type);
    if (!field.property) {
        DioOsgProperty *property = dio_osg_notation_new(self, sizeof *property);

        *property = (DioOsgProperty){name, type, field.is_old ? G_MAXUINT : klass->n_properties,
                                     dio_osg_notation_accept(self, "=")
                                         ? dio_osg_notation_parse_default(self, type)
                                         : dio_osg_type_new_value(type)};
        property->name_length = strlen(name);
        field.property = property;
        if (!field.is_old) {
            g_assert(klass->n_properties < DIO_OSG_MAX_PROPERTIES);
            draft->properties[klass->n_properties] = property;
            draft->defaults[klass->n_properties++] = &property->initial;
        }
    }

    g_assert(field.property->type->form == type->form && klass->n_fields < MAX_FIELDS);
    if (is_placed)
        draft->fields[klass->n_fields++] = field;
}

static void inherit(Draft *draft, const DioOsgClass *parent)
{
    DioOsgClass *klass = draft->klass;

    g_assert(parent->n_fields > 0);
    klass->parent = parent;
    klass->role = parent->role;
    klass->n_properties = parent->n_properties;
    klass->n_fields = parent->n_fields;
    memcpy(draft->properties, parent->properties, parent->n_properties * sizeof(gpointer));
    memcpy(draft->defaults, parent->defaults, parent->n_properties * sizeof(gpointer));
    memcpy(draft->fields, parent->fields, parent->n_fields * sizeof *parent->fields);
}

static gboolean is_at_statement(const DioOsgNotation *self)
{
    if (self->at == self->tokens->len)
        return TRUE;

    const char *next = self->tokens->pdata[self->at];
    return g_ascii_islower(*next) && !g_str_equal(next, "base") && !g_str_equal(next, "vector");
}

static void end_statement(DioOsgNotation *self)
{
    if (!dio_osg_notation_accept(self, "\n"))
        g_error("the schema has a stray %s", dio_osg_notation_take(self));
}

static void parse_class(DioOsgNotation *self, gboolean is_abstract)
{
    DioOsgClass *klass = dio_osg_notation_get_class(self, dio_osg_notation_take(self));
    Draft draft;

    draft.klass = klass;
    klass->is_abstract = is_abstract;
    klass->number = self->class_list->len;
    klass->properties = draft.properties;
    g_ptr_array_add(self->class_list, klass);
    if (dio_osg_notation_accept(self, ":"))
        inherit(&draft, dio_osg_notation_get_class(self, dio_osg_notation_take(self)));
    for (guint i = 0; i < G_N_ELEMENTS(role_roots); i++)
        if (g_str_equal(klass->name, role_roots[i]))
            klass->role = (DioOsgRole) i;

    for (end_statement(self); !is_at_statement(self); end_statement(self)) {
        if (dio_osg_notation_accept(self, "base"))
            parse_base(self, &draft);
        else
            parse_property(self, &draft);
    }
    klass->properties = g_memdup2(draft.properties, klass->n_properties * sizeof(gpointer));
    klass->defaults = g_memdup2(draft.defaults, klass->n_properties * sizeof(gpointer));
    klass->fields = g_memdup2(draft.fields, klass->n_fields * sizeof *draft.fields);
}

static void parse_word_type(DioOsgNotation *self, DioOsgTypeKind kind)
{
    char *name = self->tokens->pdata[self->at++];
    DioOsgType *type = g_memdup2(dio_osg_notation_parse_words(self, kind), sizeof *type);

    /* OpenGL's own names are unsigned. */
    if (g_str_equal(name, "gl"))
        type->scalar = DIO_OSG_UINT32;
    g_hash_table_insert(self->word_types, name, type);
}

void dio_osg_notation_parse_all(DioOsgNotation *self)
{
    while (self->at < self->tokens->len) {
        const gboolean is_abstract = dio_osg_notation_accept(self, "abstract");

        if (dio_osg_notation_accept(self, "class")) {
            parse_class(self, is_abstract);
        } else if (dio_osg_notation_accept(self, "enum")) {
            parse_word_type(self, DIO_OSG_TYPE_ENUM);
        } else if (dio_osg_notation_accept(self, "flags")) {
            parse_word_type(self, DIO_OSG_TYPE_FLAGS);
        } else if (dio_osg_notation_accept(self, "library")) {
            self->library = dio_osg_notation_take(self);
            end_statement(self);
        } else if (dio_osg_notation_accept(self, "define")) {
            while (*dio_osg_notation_take(self) != '\n')
                continue;
        } else {
            end_statement(self);
        }
    }
    /* Every class that is mentioned is described. */
    g_assert(self->class_list->len == g_hash_table_size(self->classes));
}
