#include "formats/export/holdings.h"

#include "core/tree.h"
#include "scene/geo/coordinates.h"
#include "scene/nodes/proxy.h"
#include "scene/opaque.h"
#include "scene/scatter/scatter.h"

#include <glib/gi18n-lib.h>

/* A row's terms for one field. */
typedef struct {
    const DioHolding *row;
    const DioField *gate; /* may be NULL */
    guint32 choices;      /* a bit for each of the gate's; 0 is any but its default */
} Terms;

/* A field that is not always held. */
typedef struct {
    const DioField *field;
    GArray *terms;
} Doubt;

/* The rows, looked up for one type, so that an object costs only its doubtful fields. */
typedef struct {
    gboolean is_known;
    GArray *doubts;
} Plan;

typedef struct {
    const DioObject *object; /* of a link's data, the link's owner */
    const DioField *field;   /* NULL for all of it */
    gboolean is_part;        /* of a node that is lost */
} Finding;

typedef struct {
    const DioHoldings *holdings;
    GHashTable *listed, *whole, *plans;
    GArray *findings;
} Audit;

static void clear_doubt(gpointer doubt)
{
    g_array_unref(((Doubt *) doubt)->terms);
}

static void free_plan(gpointer plan)
{
    g_array_unref(((Plan *) plan)->doubts);
    g_free(plan);
}

static gboolean row_names(const DioHolding *row, const DioField *field)
{
    const DioType *parent = row->type->parent;
    const gboolean is_own = !parent || dio_type_find_field(parent, field->name) != field;

    for (const char *at = row->fields; *at; at += *at == ' ') {
        const gsize length = strcspn(at, " ");
        const char *star = memchr(at, '*', length);

        if (star ? is_own && strncmp(at, field->name, (gsize) (star - at)) == 0
                 : strncmp(at, field->name, length) == 0 && !field->name[length])
            return TRUE;
        at += length;
    }
    return FALSE;
}

static Terms read_terms(const DioHolding *row, const DioType *type)
{
    Terms terms = {row};
    if (!row->when)
        return terms;

    g_auto(GStrv) words = g_strsplit_set(row->when, "=,", -1);
    terms.gate = dio_type_find_field(type, words[0]);
    g_assert(terms.gate);
    for (char **word = words + 1; *word; word++) {
        const int choice = terms.gate->choices ? dio_choices_find(terms.gate->choices, *word)
                                               : g_str_equal(*word, "true");
        g_assert(choice >= 0);
        terms.choices |= 1U << choice;
    }
    return terms;
}

static void add_doubt(Plan *plan, const GPtrArray *rows, const DioType *type, const DioField *field)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Terms));

    for (guint i = 0; i < rows->len; i++) {
        const DioHolding *row = rows->pdata[i];
        if (!row_names(row, field))
            continue;
        if (!row->when && !row->test)
            return;

        const Terms terms = read_terms(row, type);
        g_array_append_val(all, terms);
    }
    g_array_append_vals(plan->doubts, &(Doubt){field, g_steal_pointer(&all)}, 1);
}

static const Plan *get_plan(const Audit *self, const DioType *type)
{
    Plan *plan = g_hash_table_lookup(self->plans, type);
    if (plan)
        return plan;

    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    plan = g_new(Plan, 1);
    *plan = (Plan){FALSE, g_array_new(FALSE, FALSE, sizeof(Doubt))};
    g_array_set_clear_func(plan->doubts, clear_doubt);
    g_hash_table_insert(self->plans, (gpointer) type, plan);
    for (gsize i = 0; i < DIO_MAX_HOLDING_TABLES && self->holdings->tables[i]; i++) {
        for (const DioHolding *row = self->holdings->tables[i]; row->type; row++) {
            if (!dio_type_is_a(type, row->type))
                continue;
            g_ptr_array_add(rows, (gpointer) row);
            plan->is_known |= row->type == type || g_str_equal(row->fields, "*");
        }
    }
    for (guint i = 0; i < type->info->n_fields; i++)
        if (dio_field_is_authored(type->info->fields[i]))
            add_doubt(plan, rows, type, type->info->fields[i]);
    return plan;
}

static gboolean meets(const DioObject *object, const DioField *field, const Terms *terms)
{
    DioValue value;

    if (terms->choices) {
        dio_object_peek_authored(object, terms->gate, &value);
        if (!(terms->choices >> value.integer & 1))
            return FALSE;
    } else if (terms->gate && dio_object_is_default(object, terms->gate)) {
        return FALSE;
    }
    return !terms->row->test || terms->row->test(object, field);
}

static void audit_fields(const Audit *self, const DioObject *object, const DioObject *named)
{
    const GArray *doubts = get_plan(self, object->type)->doubts;

    for (guint i = 0; i < doubts->len; i++) {
        const Doubt *doubt = &g_array_index(doubts, Doubt, i);
        gboolean is_safe = (doubt->field->flags & DIO_FIELD_RARE && !object->has_rare) ||
                           dio_object_is_default(object, doubt->field);

        for (guint k = 0; !is_safe && k < doubt->terms->len; k++)
            is_safe = meets(object, doubt->field, &g_array_index(doubt->terms, Terms, k));
        if (!is_safe)
            g_array_append_vals(self->findings, &(Finding){named, doubt->field}, 1);
    }
}

/* Whether nothing uses @object but leaves that the format has nothing like, such as particles.
 * One that has geometry is written as a plain shape. */
static gboolean goes_with_node(const Audit *self, const DioObject *object)
{
    if (object->n_users == 0 || dio_object_is_a(object, &dio_node_type))
        return FALSE;
    for (const DioLink *link = object->users; link; link = link->next_user) {
        const DioObject *user = link->owner;
        const gboolean is_lost = dio_object_is_a(user, &dio_node_type)
                                     ? !dio_node_get_class(DIO_NODE(user))->children &&
                                           !dio_node_get_class(DIO_NODE(user))->geometry &&
                                           !get_plan(self, user->type)->is_known
                                     : dio_link_is_owning(link) && goes_with_node(self, user);
        if (!is_lost)
            return FALSE;
    }
    return TRUE;
}

static void audit_object(const Audit *self, const DioObject *object)
{
    if (g_hash_table_contains(self->whole, object))
        return;
    if (goes_with_node(self, object)) {
        g_array_append_vals(self->findings, &(Finding){object, .is_part = TRUE}, 1);
        return;
    }
    if (!get_plan(self, object->type)->is_known) {
        if (!g_hash_table_contains(self->listed, object))
            g_array_append_vals(self->findings, &(Finding){object}, 1);
        return;
    }
    audit_fields(self, object, object);
    for (DioLinkIter i = {object}; object->type->use_type && dio_link_iter_next(&i);)
        if (i.link->use)
            audit_fields(self, DIO_OBJECT(i.link->use), object);
}

static int compare_findings(gconstpointer a, gconstpointer b)
{
    return dio_object_compare_ids(&((const Finding *) a)->object, &((const Finding *) b)->object);
}

static gboolean is_place(const Finding *finding)
{
    return finding->object->type == &dio_context_type &&
           g_str_has_prefix(finding->field->name, "crs") &&
           !dio_object_is_default(finding->object, dio_object_find_field(finding->object, "crs"));
}

static void lose_place(DioOutput *output, const DioObject *context)
{
    g_autofree char *place = dio_context_describe_place((const DioContext *) context);
    dio_output_lose(output, context, _("its place on Earth is not kept: %s"), place);
}

static void report(const Audit *self, DioOutput *output)
{
    g_array_sort(self->findings, compare_findings);
    for (guint i = 0; i < self->findings->len; i++) {
        const Finding *finding = &g_array_index(self->findings, Finding, i);

        if (finding->is_part)
            dio_output_lose(output, finding->object, _("it is left out with its node"));
        else if (finding->field && is_place(finding))
            lose_place(output, finding->object);
        else if (finding->field)
            dio_output_lose(output, finding->object, _("the field “%s” is not kept"),
                            _(finding->field->label));
        else
            dio_output_lose_kind(output, finding->object, _(finding->object->type->label));
    }
    g_array_set_size(self->findings, 0);
}

/* Whether a model that is read whole is the first of a tree of tiles. */
static gboolean is_tile(const DioScene *scene)
{
    return dio_scene_get_root(scene)->traits & DIO_TRAIT_PAGED && scene->file &&
           !dio_path_is_project(scene->file);
}

void dio_output_lose_unheld(DioOutput *output, const DioHoldings *holdings, GHashTable *listed,
                            GHashTable *whole)
{
    g_autoptr(GHashTable) plans = g_hash_table_new_full(NULL, NULL, NULL, free_plan);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    g_autoptr(GPtrArray) scenes = g_ptr_array_new();
    g_autoptr(GHashTable) tile_plans = g_hash_table_new_full(NULL, NULL, NULL, free_plan);
    const Audit plain = {holdings, listed, whole, plans, findings};
    const Audit of_tiles = {holdings->of_tiles, listed, whole, tile_plans, findings};

    g_ptr_array_add(scenes, output->scene);
    for (guint i = 0; i < scenes->len; i++) {
        const DioScene *scene = scenes->pdata[i];
        const Audit *audit =
            holdings->of_tiles && (output->branch || is_tile(scene)) ? &of_tiles : &plain;

        DioIdIter iter = {&dio_scene_get_graph(scene)->objects};
        for (DioObject *object; (object = dio_id_iter_next(&iter));) {
            DioScene *shown = object->type == &dio_proxy_type ? ((DioProxy *) object)->scene : NULL;

            /* A Proxy does not show its file's Context. */
            if ((i == 0 && !output->branch) || object->type != &dio_context_type)
                audit_object(audit, object);
            if (shown && (!holdings->inlines || holdings->inlines(object)) &&
                g_hash_table_add(seen, shown))
                g_ptr_array_add(scenes, shown);
        }
        report(audit, output);
    }
}

/* OpenSceneGraph's own start with a capital. dio_output_lose_all_kept() sees to other formats'. */
gboolean dio_object_keeps_only(const DioObject *self, const char *const *keys)
{
    GVariant *tree = dio_object_get_foreign_properties(self);

    for (gsize i = 0; i < g_variant_n_children(tree); i++) {
        g_autofree char *key = NULL;

        g_variant_unref(dio_tree_get_child(tree, i, &key));
        if (*key != '.' && !g_ascii_islower(*key) && !g_strv_contains(keys, key))
            return FALSE;
    }
    return TRUE;
}

static gboolean has_only_notes(const DioObject *object, const DioField *field)
{
    return dio_object_keeps_only(object, (const char *const[]){NULL});
}

const DioHolding dio_common_holdings[] = {
    /* The first is only for the editor, and the second goes with the properties that name them. */
    {&dio_object_type, "canvas foreign-objects"},
    {&dio_object_type, "foreign-properties", .test = has_only_notes},
    {&dio_opaque_type, "name foreign-class foreign-properties file"},
    /* By the places that they give. */
    {&dio_scatter_type, "surface path size count spacing seed turn scale-range"},
    {&dio_scatter_type, "align steepest", "surface"},
    {&dio_scatter_type, "align facing offset both-sides", "path"},
    {NULL},
};
