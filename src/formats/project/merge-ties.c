/* Fields that say how to read others. One side's new indices do not fit the other's new colours. */
#include "formats/project/merge-private.h"
#include "scene/needs.h"

#include <glib/gi18n-lib.h>

/* Among followers: every array of values that the type has. */
#define ARRAYS "*"

static const struct {
    const char *type, *lead, *follower;
} ties[] = {
    {"Mesh", "indices", ARRAYS},
    {"Mesh", "run-lengths", ARRAYS},
    {"Mesh", "origin", "positions"},
    {"Mesh", "normal-binding", "normals"},
    {"Mesh", "color-binding", "colors"},
    {"RiggedMesh", "influences", "joint-numbers"},
    {"RiggedMesh", "influences", "joint-weights"},
    {"RiggedMesh", "joint-numbers", "joint-weights"},
    {"RiggedShape", "weights", "weights"},
    {"HeightField", "columns", "heights"},
    {"Keyframes", "times", ARRAYS},
    {"Object", "foreign-objects", "foreign-objects"},
    {"Object", "foreign-objects", "foreign-properties"},
};

static gboolean is_array(const DioField *field)
{
    return field->flags & DIO_FIELD_MULTI && !dio_field_is_reference(field);
}

static gboolean embeds(const DioType *type, const DioField *file, const DioField *data)
{
    return file->kind == DIO_KIND_FILE &&
           dio_object_find_embedding(type->info->prototype, file) == data;
}

static gboolean follows(const DioType *type, const DioField *field, const DioField *lead)
{
    if (lead->flags & DIO_FIELD_RETYPES)
        return field->kind == DIO_KIND_VARIANT || is_array(field);
    for (gsize i = 0; i < G_N_ELEMENTS(ties); i++)
        if (g_str_equal(ties[i].lead, lead->name) &&
            (g_str_equal(ties[i].follower, ARRAYS) ? is_array(field)
                                                   : g_str_equal(ties[i].follower, field->name)) &&
            dio_type_is_a(type, dio_type_find(ties[i].type)))
            return TRUE;
    return embeds(type, lead, field) || embeds(type, field, lead);
}

static json_object *get(const DioMergePlace *place, DioMergeSide side, const DioField *field)
{
    return place->sides[side] ? json_object_object_get(place->sides[side], field->name) : NULL;
}

static gboolean alone_changed(const DioMergePlace *place, DioMergeSide side, const DioField *field)
{
    json_object *own = get(place, side, field);
    return !json_object_equal(own, get(place, DIO_MERGE_BASE, field)) &&
           !json_object_equal(own, get(place, dio_merge_side_get_other(side), field));
}

/* Whether what is new in @tree has an index into `foreign-objects`. */
static gboolean refers_anew(json_object *tree, json_object *base)
{
    json_object_iter entry;

    if (!json_object_is_type(tree, json_type_object))
        return FALSE;
    json_object_object_foreachC(tree, entry)
    {
        json_object *old = NULL;
        json_object_object_get_ex(base, entry.key, &old);
        if (!json_object_equal(entry.val, old) &&
            strstr(json_object_to_json_string(entry.val), "\"$object\""))
            return TRUE;
    }
    return FALSE;
}

/* A field that follows @lead and that @side has changed, or NULL. */
static const DioField *find_clash(const DioMergePlace *place, const DioType *type,
                                  const DioField *lead, DioMergeSide side)
{
    for (guint i = 0; i < type->info->n_fields; i++) {
        const DioField *field = type->info->fields[i];
        if (follows(type, field, lead) && alone_changed(place, side, field) &&
            (field->kind != DIO_KIND_TREE ||
             refers_anew(get(place, side, field), get(place, DIO_MERGE_BASE, field))))
            return field;
    }
    return NULL;
}

static void take_ours(const DioMergePlace *place, const DioType *type, const DioField *lead)
{
    for (guint i = 0; i < type->info->n_fields; i++) {
        const DioField *field = type->info->fields[i];
        json_object *ours = get(place, DIO_MERGE_OURS, field);

        if (field != lead && !follows(type, field, lead))
            continue;
        json_object_object_del(place->sides[DIO_MERGE_THEIRS], field->name);
        if (ours)
            json_object_object_add(place->sides[DIO_MERGE_THEIRS], field->name,
                                   json_object_get(ours));
    }
}

void dio_merge_ties(const DioMergePlace *place, const DioType *type, DioProblems *conflicts)
{
    for (guint i = 0; i < type->info->n_fields; i++) {
        const DioField *lead = type->info->fields[i];

        for (DioMergeSide side = DIO_MERGE_OURS; side < DIO_N_MERGE_SIDES; side++) {
            const DioField *other =
                alone_changed(place, side, lead)
                    ? find_clash(place, type, lead, dio_merge_side_get_other(side))
                    : NULL;
            if (!other)
                continue;
            dio_problems_add(conflicts, NULL, 0, NULL,
                             _("%s: our change to %s and their change to %s do not go together"),
                             place->name, (side == DIO_MERGE_OURS ? lead : other)->name,
                             (side == DIO_MERGE_OURS ? other : lead)->name);
            take_ours(place, type, lead);
        }
    }
}
