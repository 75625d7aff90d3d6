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
