#include "formats/json-pieces.h"
#include "core/parallel.h"

#define PIECE_BYTES (256 << 10)
/* Each call of json-c takes the C library's one lock on locales, so small values share a call. */
#define BATCH_BYTES 2048

typedef struct {
    const DioJsonMember *from, *to;
    GError *error;
} Piece;

typedef struct {
    const char *name;
    DioJsonTake take;
    gpointer data;
    GCancellable *cancellable;
    Piece *pieces;
} Parse;

/* The end of those members from @from on that fit into @bytes; there is at least one. */
static const DioJsonMember *find_end(const DioJsonMember *from, const DioJsonMember *to,
                                     gsize bytes)
{
    gsize size = from->value_length;
    for (from++; from < to && (size += from->key_length + from->value_length + 1) <= bytes;)
        from++;
    return from;
}

/* NULL where one of them is faulty: parsed by itself, it will tell where. */
static json_object *parse_batch(json_tokener *tokener, const DioJsonMember *from,
                                const DioJsonMember *to)
{
    char text[BATCH_BYTES + 2], *end = text;
    for (const DioJsonMember *member = from; member < to; member++) {
        *end++ = member == from ? '[' : ',';
        memcpy(end, member->value, member->value_length);
        end += member->value_length;
    }
    *end++ = ']';

    g_autoptr(json_object) list = NULL;
    return dio_json_parse(tokener, text, end - text, NULL, 0, &list, NULL) &&
                   json_object_array_length(list) == (gsize) (to - from)
               ? g_steal_pointer(&list)
               : NULL;
}

static gboolean take_batch(const Parse *self, json_tokener *tokener, const DioJsonMember *from,
                           const DioJsonMember *to, guint piece, GError **error)
{
    g_autoptr(json_object) list = to - from > 1 ? parse_batch(tokener, from, to) : NULL;
    for (const DioJsonMember *member = from; member < to; member++) {
        g_autoptr(json_object) alone = NULL;
        if (!list && !dio_json_parse(tokener, member->value, member->value_length, self->name,
                                     member->line, &alone, error))
            return FALSE;
        if (!self->take(member, list ? json_object_array_get_idx(list, member - from) : alone,
                        piece, self->data, error))
            return FALSE;
    }
    return TRUE;
}

static void parse_piece(guint index, gpointer data)
{
    const Parse *self = data;
    Piece *piece = &self->pieces[index];
    g_autoptr(json_tokener) tokener = dio_tokener_new();
    for (const DioJsonMember *from = piece->from, *to; from < piece->to; from = to) {
        to = find_end(from, piece->to, BATCH_BYTES);
        if (g_cancellable_set_error_if_cancelled(self->cancellable, &piece->error) ||
            !take_batch(self, tokener, from, to, index, &piece->error))
            return;
    }
}

static GArray *cut(const GArray *members, gsize bytes)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    for (guint done = 0; done < members->len;) {
        const DioJsonMember *from = &g_array_index(members, DioJsonMember, done);
        const Piece piece = {from, find_end(from, from + (members->len - done), bytes)};
        g_array_append_val(pieces, piece);
        done += piece.to - from;
    }
    return pieces;
}

guint dio_json_count_pieces(const GArray *members)
{
    g_autoptr(GArray) pieces = cut(members, PIECE_BYTES);
    return MAX(pieces->len, 1);
}

static gboolean run(Parse *self, const GArray *members, gsize piece_bytes, GError **error)
{
    g_autoptr(GArray) pieces = cut(members, piece_bytes);
    self->pieces = (Piece *) pieces->data;
    dio_parallel_for(pieces->len, parse_piece, self);

    gboolean succeeded = TRUE;
    for (guint i = 0; i < pieces->len; i++) {
        if (self->pieces[i].error)
            g_propagate_error(succeeded ? error : NULL, self->pieces[i].error);
        succeeded = succeeded && !self->pieces[i].error;
    }
    return succeeded;
}

gboolean dio_json_parse_pieces(const GArray *members, const char *name, DioJsonTake take,
                               gpointer data, GCancellable *cancellable, GError **error)
{
    return run(&(Parse){name, take, data, cancellable}, members, PIECE_BYTES, error);
}

gboolean dio_json_parse_each(const GArray *members, const char *name, DioJsonTake take,
                             gpointer data, GCancellable *cancellable, GError **error)
{
    return run(&(Parse){name, take, data, cancellable}, members, G_MAXSIZE, error);
}
