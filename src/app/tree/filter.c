#include "app/tree/filter.h"

#include "core/text.h"
#include "scene/state/state-set.h"

#include <glib/gi18n-lib.h>

/* Thirty doubling groups have a billion paths. */
#define MOST_REVISITS 200000

typedef struct Word Word;
typedef gboolean (*Test)(const Word *word, DioObject *object);

struct Word {
    Test test;
    gboolean in_geometry; /* a Shape also passes if one of its geometries does */
    char *text;           /* case-folded */
    GHashTable *types;    /* the set of types that it names */
    DioDocument *document;
};

typedef struct {
    GArray *words, *found;
    GHashTable *seen; /* a node with several users, to whether it has a match in or below it */
    GPtrArray *trail; /* the links down to the node being visited */
    DioPath *listed;  /* the deepest of them that is in `found`; borrowed */
    guint n_revisits;
} Search;

static gboolean contains(const char *text, const char *folded_part)
{
    if (!text)
        return FALSE;
    if (!g_str_is_ascii(text)) {
        g_autofree char *folded = g_utf8_casefold(dio_text_show(text), -1);
        return strstr(folded, folded_part) != NULL;
    }
    gsize length = strlen(folded_part);
    for (; *text; text++)
        if (g_ascii_tolower(*text) == *folded_part &&
            !g_ascii_strncasecmp(text, folded_part, length))
            return TRUE;
    return length == 0;
}

static gboolean test_type(const Word *word, DioObject *object)
{
    return g_hash_table_contains(word->types, object->type);
}

static gboolean test_name(const Word *word, DioObject *object)
{
    return contains(dio_object_get_label(object), word->text) || test_type(word, object);
}

static gboolean test_state(const Word *word, DioObject *object)
{
    DioStateSet *set = dio_object_get_state_set(object);

    if (!set || !*word->text || contains(set->object.name, word->text))
        return set != NULL;
    for (guint i = 0; i < set->attributes.length; i++) {
        DioObject *attribute = dio_links_target(&set->attributes, i);
        if (test_type(word, attribute) || contains(attribute->name, word->text))
            return TRUE;
    }
    for (guint mode = 0; mode < DIO_N_MODES; mode++)
        if (set->modes[mode] != DIO_MODE_UNSET &&
            (contains(dio_mode_keys[mode].name, word->text) ||
             contains(_(dio_mode_keys[mode].label), word->text)))
            return TRUE;
    return FALSE;
}

/* A word that is still being typed passes whatever it could become. */
static gboolean test_condition(const Word *word, DioObject *object)
{
    return (object->n_users > 1 && g_str_has_prefix("shared", word->text)) ||
           (dio_object_get_wires_in(object) && g_str_has_prefix("driven", word->text)) ||
           (object->flags & DIO_OBJECT_HIDDEN && g_str_has_prefix("hidden", word->text)) ||
           (object->flags & DIO_OBJECT_LOCKED && g_str_has_prefix("locked", word->text)) ||
           (g_str_has_prefix("problem", word->text) &&
            dio_document_has_problem(word->document, object));
}

static gboolean names_type(const Word *word, const DioType *type)
{
    if (word->test == test_name)
        return g_ascii_strcasecmp(type->name, word->text) == 0;
    return contains(type->name, word->text) ||
           (type->label && contains(_(type->label), word->text));
}

static void word_init(Word *self, DioDocument *document, const char *text)
{
    static const struct {
        const char *prefix;
        Test test;
        gboolean in_geometry;
    } kinds[] = {
        {"type:", test_type, TRUE},
        {"state:", test_state, TRUE},
        {"is:", test_condition, FALSE},
        {"", test_name, FALSE},
    };
    guint kind = 0, n_types;
    const DioType *const *types = dio_type_list(&n_types);

    while (!g_str_has_prefix(text, kinds[kind].prefix))
        kind++;
    *self =
        (Word){kinds[kind].test, kinds[kind].in_geometry,
               g_strdup(text + strlen(kinds[kind].prefix)), g_hash_table_new(NULL, NULL), document};
    for (guint i = 0; i < n_types; i++)
        if (names_type(self, types[i]))
            g_hash_table_add(self->types, (gpointer) types[i]);
}

static void word_clear(gpointer data)
{
    Word *self = data;
    g_free(self->text);
    g_hash_table_unref(self->types);
}

static gboolean passes(const Word *word, DioNode *node)
{
    if (word->test(word, &node->object))
        return TRUE;
    if (!word->in_geometry)
        return FALSE;

    const DioLinks *geometry = dio_node_get_geometry(node);
    for (guint i = 0; i < geometry->length; i++)
        if (word->test(word, dio_links_target(geometry, i)))
            return TRUE;
    return FALSE;
}

/* Paths are made only for what is listed. */
static void list_trail(Search *self)
{
    for (guint depth = self->listed->depth + 1; depth < self->trail->len; depth++) {
        DioFound found = {dio_path_new_child(self->listed, self->trail->pdata[depth]), FALSE};
        g_array_append_val(self->found, found);
        self->listed = found.path;
    }
    g_array_index(self->found, DioFound, self->found->len - 1).matches = TRUE;
}

static void visit(Search *self, DioLink *link, gboolean again)
{
    DioNode *node = DIO_NODE(link->target);
    gboolean shared = node->object.n_users > 1;
    guint n_passed = 0, n_found = self->found->len;
    gpointer has_match = NULL;

    if (shared && g_hash_table_lookup_extended(self->seen, node, NULL, &has_match)) {
        if (!has_match)
            return;
        again = TRUE;
    }
    if (again && ++self->n_revisits > MOST_REVISITS)
        return;
    g_ptr_array_add(self->trail, link);
    while (n_passed < self->words->len && passes(&g_array_index(self->words, Word, n_passed), node))
        n_passed++;
    if (n_passed == self->words->len)
        list_trail(self);

    const DioLinks *children = dio_node_get_children(node);
    for (guint i = 0; i < children->length; i++)
        visit(self, dio_links_at(children, i), again);
    if (shared && !again)
        g_hash_table_insert(self->seen, node, self->found->len > n_found ? node : NULL);
    g_ptr_array_set_size(self->trail, (int) self->trail->len - 1);
    if (self->listed->link == link && self->listed->parent)
        self->listed = self->listed->parent;
}

static void found_clear(gpointer data)
{
    dio_path_unref(((DioFound *) data)->path);
}

GArray *dio_filter_nodes(DioDocument *document, const char *query)
{
    g_autofree char *folded = g_utf8_casefold(query, -1);
    g_auto(GStrv) texts = g_strsplit(folded, " ", 0);
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(Word));

    g_array_set_clear_func(words, word_clear);
    for (char **text = texts; *text; text++) {
        if (**text) {
            g_array_set_size(words, words->len + 1);
            word_init(&g_array_index(words, Word, words->len - 1), document, *text);
        }
    }
    if (words->len == 0)
        return NULL;

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) trail = g_ptr_array_new();
    DioFound root = {dio_path_new_root(dio_document_get_scene(document)), FALSE};
    Search search = {words, g_array_new(FALSE, FALSE, sizeof(DioFound)), seen, trail, root.path};

    g_array_set_clear_func(search.found, found_clear);
    g_array_append_val(search.found, root);
    visit(&search, root.path->link, FALSE);
    if (search.found->len == 1 && !g_array_index(search.found, DioFound, 0).matches)
        g_array_set_size(search.found, 0);
    return search.found;
}
