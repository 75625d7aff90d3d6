/* The objects that make up a selection: the nodes, the data on their links, the one thing that a
 * group wraps, all the geometry and state of these, and the engines that drive them. */
#pragma once

#include "edit/edit.h"

/* Objects that are edited together, or listed together. */
typedef struct {
    const DioType *type;
    GPtrArray *objects; /* owns them */
    gboolean folded;    /* of less interest than the others */
    gboolean listed;    /* each of them has one row: see dio_object_get_listed_field() */
} DioSubjectPart;

/* Of DioSubjectPart, the most useful first; the caller owns the array. @subjects is not empty;
 * @paths, which leads to them, may be NULL. A few objects of one type under one subject are a part
 * each, and otherwise each type is one part. */
GArray *dio_subjects_list_parts(const GPtrArray *subjects, const GPtrArray *paths);

/* The field that stands for it in a list: its type's first, or a Uniform's value or elements. */
const DioField *dio_object_get_listed_field(gconstpointer self);

/* In how many places a change to @object shows: its users, counted up to the nearest nodes, where
 * each use of a leaf counts. */
guint dio_object_count_uses(gconstpointer self);

/* Gives each of @subjects its own copy of @object, which is among its parts. Where a subject
 * is shared itself, @paths must lead to the uses that are meant. */
gboolean dio_edit_unshare(DioDocument *self, const GPtrArray *subjects, const GPtrArray *paths,
                          gpointer object, GError **error);
