/* Parses many JSON values, a piece of the list on each core. */
#pragma once

#include "formats/json-text.h"

#include <gio/gio.h>

/* Gets one parsed member, borrowed. Those of one @piece come in order, on one thread. */
typedef gboolean (*DioJsonTake)(const DioJsonMember *member, json_object *json, guint piece,
                                gpointer data, GError **error);

/* How many pieces the DioMembers in @members are cut into; at least one. */
guint dio_json_count_pieces(const GArray *members);
/* The error is that of the first member to have one. @name is for messages. */
gboolean dio_json_parse_pieces(const GArray *members, const char *name, DioJsonTake take,
                               gpointer data, GCancellable *cancellable, GError **error);
/* The same on this thread alone, as piece 0. */
gboolean dio_json_parse_each(const GArray *members, const char *name, DioJsonTake take,
                             gpointer data, GCancellable *cancellable, GError **error);
