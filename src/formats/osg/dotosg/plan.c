/* Parsing the spellings. A mistake in them is a bug, and ends the program. */
#include "formats/osg/dotosg/plan.h"

#include <stdlib.h>

/* By DioDotOptions. */
#define OPTION_WORDS "hex counted word braced number"
/* Files may leave these out of a class's name. */
#define OPTIONAL_LIBRARIES "osg osgParticle osgShadow osgSim osgText"

typedef struct {
    GHashTable *classes;              /* by their names in files */
    const DioDotSpelling **spellings; /* by the class's number, as are the plans */
    DioDotPlan **plans;
} Index;

typedef struct {
    const char *at;
    const DioOsgClass *klass;
    const DioOsgType *tuple; /* within a block's rows */
} Parser;

static void add_name(Index *self, const char *name, const DioOsgClass *klass)
{
    if (!g_hash_table_contains(self->classes, name))
        g_hash_table_insert(self->classes, g_strdup(name), (gpointer) klass);
}

static gpointer make_index(gpointer unused)
{
    Index *self = g_new(Index, 1);
    guint n_classes;

    dio_osg_class_list(&n_classes);
    *self = (Index){g_hash_table_new(g_str_hash, g_str_equal),
                    g_new0(const DioDotSpelling *, n_classes), g_new0(DioDotPlan *, n_classes)};
    for (const DioDotSpelling *spelling = dio_dot_spellings; spelling->klass; spelling++) {
        const DioOsgClass *klass = dio_osg_class_find(spelling->klass);
        const gsize library = strcspn(spelling->klass, ":");
        g_auto(GStrv) others =
            g_strsplit(spelling->other_names ? spelling->other_names : "", " ", 0);

        if (!klass)
            g_error("the schema has no class %s", spelling->klass);
        self->spellings[klass->number] = spelling;
        if (!(spelling->traits & DIO_DOT_ABSTRACT) &&
            dio_osg_words_find(OPTIONAL_LIBRARIES, klass->name, library) >= 0)
            add_name(self, klass->name + library + strlen("::"), klass);
        for (char **name = others; *name; name++)
            add_name(self, *name, klass);
    }
    return self;
}

static Index *get_index(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_index, NULL);
}

const DioOsgClass *dio_dot_find_class(const char *name)
{
    const DioOsgClass *klass = g_hash_table_lookup(
        get_index()->classes, g_str_has_prefix(name, "osg::") ? name + strlen("osg::") : name);
    return klass || !strchr(name, ':') ? klass : dio_osg_class_find(name);
}

static gboolean accept(Parser *self, char sign)
{
    if (*self->at != sign)
        return FALSE;
    self->at++;
    return TRUE;
}

/* A name may have :: in it. The result lasts. */
static const char *take_name(Parser *self)
{
    const char *start = self->at;

    for (self->at += strcspn(self->at, " ,=+@:(){}"); g_str_has_prefix(self->at, "::");)
        self->at += 2 + strcspn(self->at + 2, " ,=+@:(){}");

    g_autofree char *name = g_strndup(start, self->at - start);
    return g_intern_string(name);
}

static guint take_count(Parser *self)
{
    char *end;
    const guint count = (guint) strtoul(self->at, &end, 10);

    self->at = end;
    return count;
}

static gboolean is_spelled_alike(const char *key, const char *name)
{
    for (;; key++, name++) {
        key += *key == '_';
        name += *name == '_';
        if (!*key || g_ascii_tolower(*key) != g_ascii_tolower(*name))
            return !*key && !*name;
    }
}

static DioDotTarget aim_at_property(const Parser *self, const char *name)
{
    for (guint i = 0; i < self->klass->n_properties; i++) {
        const DioOsgProperty *property = self->klass->properties[i];
        if (is_spelled_alike(name, property->name))
            return (DioDotTarget){property, property->type,
                                  dio_osg_class_get_default(self->klass, property)};
    }
    return (DioDotTarget){0};
}

static DioDotTarget parse_target(Parser *self)
{
    if (accept(self, '#')) {
        const guint member = take_count(self);
        g_assert(self->tuple && member < self->tuple->n_members);
        return (DioDotTarget){.type = self->tuple->members[member], .member = member};
    }

    const char *name = take_name(self);
    DioDotTarget target = aim_at_property(self, name);
    if (!target.property)
        g_error("%s has no property %s", self->klass->name, name);
    if (accept(self, '@')) {
        target.first = take_count(self);
        target.count = accept(self, 'x') ? take_count(self) : 1;
    }
    return target;
}

static const DioDotStyle *find_style(const char *name)
{
    static const DioDotStyle *const lists[] = {
        dio_dot_general_styles,   dio_dot_node_styles,      dio_dot_geometry_styles,
        dio_dot_state_styles,     dio_dot_attribute_styles, dio_dot_shader_styles,
        dio_dot_animation_styles, dio_dot_kit_styles,
    };

    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const DioDotStyle *style = lists[i]; style->name; style++)
            if (g_str_equal(style->name, name))
                return style;
    g_error("there is no style %s", name);
}

static const DioOsgWord *parse_words(Parser *self, const DioOsgType *type)
{
    GArray *words = g_array_new(TRUE, TRUE, sizeof(DioOsgWord));

    for (double next = 0; !accept(self, ')'); accept(self, ' ')) {
        DioOsgWord word = {take_name(self)};
        const gboolean is_given = accept(self, '=');
        const char *other = is_given ? take_name(self) : word.word;

        if (is_given && (g_ascii_isdigit(other[0]) || other[0] == '-'))
            word.number = g_ascii_strtod(other, NULL);
        else if (!type || (type->kind != DIO_OSG_TYPE_ENUM && type->kind != DIO_OSG_TYPE_FLAGS) ||
                 !dio_osg_type_find_word(type, other, strlen(other), &word.number))
            word.number = next;
        next = word.number + 1;
        g_array_append_val(words, word);
    }
    return (DioOsgWord *) (gpointer) g_array_free(words, FALSE);
}

static DioDotPlan *plan_new(void)
{
    DioDotPlan *self = g_new0(DioDotPlan, 1);

    self->rows = g_ptr_array_new();
    self->bare_rows = g_ptr_array_new();
    self->keys = g_array_new(FALSE, FALSE, sizeof(DioDotKey));
    self->guest = dio_osg_class_find("osg::Object");
    return self;
}

static const DioOsgType *get_element_type(const DioOsgType *type)
{
    return type->kind == DIO_OSG_TYPE_LIST ? type->members[0] : type;
}

static void parse_rows(Parser *self, DioDotPlan *plan);

static void parse_details(Parser *self, DioDotRow *row)
{
    const DioOsgType *type = row->targets[0].type;

    if (type && get_element_type(type)->kind == DIO_OSG_TYPE_OBJECT)
        row->holds = get_element_type(type)->holds;
    if (row->options & DIO_DOT_BARE && accept(self, '(')) {
        row->holds = dio_osg_class_find(take_name(self));
        accept(self, ')');
    } else if (accept(self, '(')) {
        row->words = parse_words(self, type);
    }
    if (type && accept(self, '{')) {
        Parser inner = {self->at, self->klass, get_element_type(type)};
        DioDotPlan *plan = plan_new();

        parse_rows(&inner, plan);
        row->inner = plan;
        self->at = inner.at;
    }
}

static void add_row(DioDotPlan *plan, DioDotRow *row)
{
    const DioDotStyle *style = row->style;

    g_ptr_array_add(plan->rows, row);
    if (row->options & DIO_DOT_BARE)
        g_ptr_array_add(plan->bare_rows, row);
    if (row->options & DIO_DOT_MEMBERS && row->holds->role != DIO_OSG_ROLE_OTHER)
        plan->guest = row->holds;
    if (style->read_other)
        plan->other = row;
    if (style->adopt)
        plan->adopter = row;

    gsize i = 0;
    while (plan->finishes[i] && plan->finishes[i] != style->finish)
        i++;
    g_assert(i + 1 < DIO_DOT_MAX_FINISHES);
    plan->finishes[i] = style->finish;
}

static void parse_row(Parser *self, DioDotPlan *plan)
{
    DioDotRow *row = g_new0(DioDotRow, 1);

    row->options = accept(self, '!') ? DIO_DOT_ALWAYS : accept(self, '?') ? DIO_DOT_NEVER : 0;
    row->options |= accept(self, '*') ? DIO_DOT_BARE : 0;
    row->style = find_style(row->options & DIO_DOT_BARE ? "bare" : "plain");
    row->key = "";
    for (gboolean more = !(row->options & DIO_DOT_BARE) && !accept(self, '-'); more;
         more = accept(self, ',')) {
        const char *key = take_name(self);

        g_array_append_val(plan->keys, ((DioDotKey){key, strlen(key), row}));
        row->key = *row->key ? row->key : key;
    }

    if (row->options & DIO_DOT_BARE || accept(self, '=')) {
        do
            row->targets[row->n_targets++] = parse_target(self);
        while (row->n_targets < DIO_DOT_MAX_TARGETS && accept(self, '+'));
    } else if (!self->tuple) {
        row->targets[0] = aim_at_property(self, row->key);
        row->n_targets = row->targets[0].property != NULL;
    }

    while (accept(self, ':')) {
        const char *name = take_name(self);
        const int option = dio_osg_words_find(OPTION_WORDS, name, strlen(name));

        if (option >= 0)
            row->options |= 1U << option;
        else
            row->style = find_style(name);
    }
    if (row->style == find_style("members"))
        row->options |= DIO_DOT_BARE | DIO_DOT_MEMBERS;
    if (row->style == find_style("plain") && row->n_targets == 0)
        g_error("%s has no property %s", self->klass->name, row->key);
    parse_details(self, row);
    add_row(plan, row);
}

static void parse_rows(Parser *self, DioDotPlan *plan)
{
    while (*self->at && !accept(self, '}'))
        if (!accept(self, ' '))
            parse_row(self, plan);
}

/* Adds the rows that @klass has from @ancestor and its bases. */
static void add_rows(DioDotPlan *plan, const DioOsgClass *klass, const DioOsgClass *ancestor)
{
    const DioDotSpelling *spelling = get_index()->spellings[ancestor->number];
    const DioOsgClass *base =
        spelling && spelling->base ? dio_osg_class_find(spelling->base) : ancestor->parent;

    if (base)
        add_rows(plan, klass, base);
    if (spelling) {
        parse_rows(&(Parser){spelling->rows, klass}, plan);
        plan->traits |= spelling->traits & DIO_DOT_POSITIONAL;
    }
    if (spelling && spelling->own_rows && klass == ancestor)
        parse_rows(&(Parser){spelling->own_rows, klass}, plan);
}

const DioDotPlan *dio_dot_get_plan(const DioOsgClass *klass)
{
    const Index *index = get_index();
    DioDotPlan **slot = &index->plans[klass->number];

    if (g_once_init_enter(slot)) {
        const DioDotSpelling *spelling = index->spellings[klass->number];
        DioDotPlan *plan = plan_new();

        plan->spelling = spelling && !(spelling->traits & DIO_DOT_ABSTRACT) ? spelling : NULL;
        if (klass->role == DIO_OSG_ROLE_STATE_SET)
            plan->guest = dio_osg_class_find("osg::StateAttribute");
        add_rows(plan, klass, klass);
        g_once_init_leave(slot, plan);
    }
    return *slot;
}
