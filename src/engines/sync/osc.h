/* Values as Open Sound Control packets, and back. */
#pragma once

#include "core/value.h"

#define DIO_OSC_MAX_TEXT 4096

typedef struct DioOscMessage DioOscMessage;

/* @address is printable ASCII. Both are borrowed for the call. */
typedef void (*DioOscFunc)(const char *address, const DioOscMessage *message, gpointer data);

/* Passes each message of a packet to @func, also those in bundles, whose time tags are ignored.
 * FALSE at the first malformed part. */
gboolean dio_osc_unpack(const guint8 *packet, gsize size, DioOscFunc func, gpointer data);
guint dio_osc_count_arguments(const DioOscMessage *self);
/* Reads a value of @kind from argument @first on. FALSE where the arguments make none; otherwise
 * @out is the caller's to clear. */
gboolean dio_osc_read(const DioOscMessage *self, guint first, DioKind kind, DioValue *out);

/* Switches and whole numbers go as int32, and the rest as float32 unless @doubles. Returns one
 * reference. */
GBytes *dio_osc_pack(const char *address, const DioValue *value, gboolean doubles);
