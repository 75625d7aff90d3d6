/* What Diorama and its helper process say to each other, over a socket. A message is a kind and a
 * list of byte strings. Each request gets one reply. */
#pragma once

#include <gio/gio.h>

/* The helper's end of the socket. */
#define DIO_HELPER_FD 3

typedef enum {
    /* Sends the absolute path of a model. The reply is the text of a project, then what was left
     * out, in sentences that each end with a zero. */
    DIO_HELPER_MODEL,
    /* Sends a compressed mesh, then a list of DioDracoArray. The reply is the elements of each. */
    DIO_HELPER_DRACO,
    DIO_HELPER_DONE,
    DIO_HELPER_FAILED, /* with a message for the user */
} DioHelperKind;

#define DIO_DRACO_INDICES G_MAXUINT32

typedef struct {
    guint32 id;          /* of an attribute, or DIO_DRACO_INDICES */
    guint32 width, size; /* the numbers in an element, and the bytes in a number */
    gboolean is_float, is_signed;
} DioDracoArray;

gboolean dio_helper_send(GSocket *socket, DioHelperKind kind, GBytes *const *parts, guint n_parts,
                         GCancellable *cancellable, GError **error);
/* The parts, of GBytes, in an array that the caller owns. A zero follows each in memory. */
GPtrArray *dio_helper_receive(GSocket *socket, DioHelperKind *kind, GCancellable *cancellable,
                              GError **error);
