/* A tree of typed properties: what a file holds and Diorama has no field for. It is a GVariant, so
 * it is immutable and shared. These are its only nodes. */
#pragma once

#include <glib.h>

#define DIO_TREE_NOTHING G_VARIANT_TYPE_UNIT
#define DIO_TREE_BOOL G_VARIANT_TYPE_BOOLEAN
#define DIO_TREE_NUMBER G_VARIANT_TYPE_DOUBLE /* may be infinite or NaN */
#define DIO_TREE_NUMBERS G_VARIANT_TYPE("ad") /* a vector or a matrix: two or more */
#define DIO_TREE_TEXT G_VARIANT_TYPE_BYTESTRING
/* The name of a scalar (bool, int8, uint8, int16, uint16, int32, uint32, float or double), and any
 * number of them, packed in this machine's byte order. */
#define DIO_TREE_PACKED G_VARIANT_TYPE("(say)")
/* An index into the `foreign-objects` of the object that has the tree. */
#define DIO_TREE_OBJECT G_VARIANT_TYPE_HANDLE
#define DIO_TREE_LIST G_VARIANT_TYPE("av")
#define DIO_TREE_PROPERTIES G_VARIANT_TYPE_VARDICT /* in order; every tree starts with one */

/* Lists and properties within one another, counting the top. A GVariant holds little more. */
#define DIO_MAX_TREE_DEPTH 40

/* Whether @tree has only those nodes, and is not too deep. NULL is the empty tree. */
gboolean dio_tree_is_valid(GVariant *tree);
/* Bit for bit. Either may be NULL. */
gboolean dio_tree_equal(GVariant *a, GVariant *b);

/* Returns one reference to the child at @index of a list or of properties. @key, if given, is set
 * to its name, which the caller frees, or to NULL in a list. */
GVariant *dio_tree_get_child(GVariant *node, gsize index, char **key);

typedef struct {
    const char *name;
    gsize size;
    gboolean is_signed, is_real;
} DioTreeScalar;

/* NULL if there is none of that name. */
const DioTreeScalar *dio_tree_find_scalar(const char *name);
/* Returns one reference to the elements of a packed @node. They need not be aligned. */
GBytes *dio_tree_get_packed(GVariant *node, const DioTreeScalar **scalar);
double dio_tree_scalar_get(const DioTreeScalar *self, gconstpointer elements, gsize index);
/* FALSE if @number does not fit. */
gboolean dio_tree_scalar_set(const DioTreeScalar *self, gpointer elements, gsize index,
                             double number);
