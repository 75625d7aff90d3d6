#include "formats/flt/beads.h"

#include "core/error.h"
#include "core/limits.h"
#include "formats/files.h"
#include "formats/flt/kinds.h"

#include <glib/gi18n-lib.h>

#define HEAD_SIZE 4
#define BEADS_IN_BLOCK 256
#define N_OLD_MATERIALS 64
#define OLD_MATERIAL_SIZE 184
/* Some of Creator's own models end with a pop in the other byte order. */
#define SWAPPED_POP 0x0b00

typedef struct {
    DioFltFile *file;
    const guint8 *data;
    gsize size, at;
    DioFltBead *spare; /* the rest of the latest block */
    gsize n_beads;
    GPtrArray *levels;
    DioFltBead *current; /* what ancillary records and a push belong to */
    gboolean has_matrix; /* it has */
    guint subface;
    gsize skipping; /* how many extensions are open */
    gboolean is_done;
    GHashTable *definitions; /* the latest, by number */
    GPtrArray *early;        /* the instances that came before any */
    GError *error;
} Parser;

static gboolean refuse(Parser *self, DioError code, gsize place, const char *message)
{
    return dio_fail(&self->error, code, _("%s: at byte %zu: %s"), self->file->source->path, place,
                    message);
}

static void leave_out(const Parser *self, const char *what)
{
    if (!g_hash_table_contains(self->file->left_out, what))
        g_hash_table_add(self->file->left_out, g_strdup(what));
}

static DioFltBead *keep(Parser *self, const DioFltBead *bead)
{
    if (self->n_beads++ % BEADS_IN_BLOCK == 0) {
        self->spare = g_new(DioFltBead, BEADS_IN_BLOCK);
        g_ptr_array_add(self->file->memory, self->spare);
    }
    *self->spare = *bead;
    return self->spare++;
}

static void append(DioFltList *list, DioFltBead *bead)
{
    *(list->last ? &list->last->next : &list->first) = bead;
    list->last = bead;
}

static guint peek_u16(const Parser *self, gsize at)
{
    return at + 2 <= self->size ? (guint) self->data[at] << 8 | self->data[at + 1] : 0;
}

static gboolean take_piece(Parser *self, DioFltBead *out)
{
    const gboolean is_swapped = peek_u16(self, self->at) == SWAPPED_POP;

    *out =
        (DioFltBead){self->data + self->at, is_swapped ? HEAD_SIZE : peek_u16(self, self->at + 2),
                     is_swapped ? DIO_FLT_POP : peek_u16(self, self->at), self->subface,
                     MIN(self->at, G_MAXUINT32)};
    if (self->size - self->at < MAX(out->size, HEAD_SIZE))
        return refuse(self, DIO_ERROR_SYNTAX, self->at, _("the file is cut short"));
    if (out->size < HEAD_SIZE)
        return refuse(self, DIO_ERROR_SYNTAX, self->at, _("a record has no length"));
    self->at += out->size;
    return TRUE;
}

static gboolean take(Parser *self, DioFltBead *out)
{
    if (!take_piece(self, out))
        return FALSE;
    if (peek_u16(self, self->at) != DIO_FLT_CONTINUATION)
        return TRUE;

    g_autoptr(GByteArray) joined = g_byte_array_append(g_byte_array_new(), out->data, out->size);
    for (DioFltBead piece; peek_u16(self, self->at) == DIO_FLT_CONTINUATION;) {
        if (!take_piece(self, &piece))
            return FALSE;
        if (joined->len + piece.size > DIO_MAX_ARRAY_BYTES)
            return refuse(self, DIO_ERROR_LIMIT, out->place,
                          _("an array is too large: the limit is 1 GiB"));
        g_byte_array_append(joined, piece.data + HEAD_SIZE, piece.size - HEAD_SIZE);
    }
    out->size = joined->len;
    out->data = g_byte_array_free(g_steal_pointer(&joined), FALSE);
    g_ptr_array_add(self->file->memory, (gpointer) out->data);
    return TRUE;
}

static double get_scale(const DioFltFile *file)
{
    static const double metres[] = {1, 1000, 1, 1, 0.3048, 0.0254, 1, 1, 1852};
    const guint unit = dio_flt_u8(file->header, 62);
    const double scale = unit < G_N_ELEMENTS(metres) ? metres[unit] : 1;
    /* Whole coordinates count in multiples or in parts of the unit. */
    const int factor = file->revision < 13 ? dio_flt_i16(file->header, 60, 1) : 1;

    return factor < 0 ? scale / -factor : scale * MAX(factor, 1);
}

static gboolean read_header(Parser *self)
{
    DioFltFile *file = self->file;
    DioFltBead header;

    /* Pictures, elevations and music have the same extension. */
    if (peek_u16(self, 0) != DIO_FLT_HEADER || peek_u16(self, 2) < 16)
        return dio_fail(&self->error, DIO_ERROR_SYNTAX, _("%s: it is not an OpenFlight file"),
                        file->source->path);
    if (!take(self, &header))
        return FALSE;
    self->current = file->header = keep(self, &header);
    file->revision = dio_flt_u32(&header, 12);
    file->scale = get_scale(file);
    return TRUE;
}

static void add_entry(Parser *self, const DioFltBead *bead, const DioFltKind *kind)
{
    GHashTable *palette = self->file->palettes[kind->palette];

    if (bead->opcode == DIO_FLT_OLD_MATERIALS) {
        DioFltBead one = {.size = OLD_MATERIAL_SIZE, .opcode = bead->opcode, .place = bead->place};

        for (gsize i = 0; i < N_OLD_MATERIALS; i++) {
            if (!dio_flt_holds(bead, HEAD_SIZE + i * one.size, one.size))
                break;
            one.data = bead->data + HEAD_SIZE + i * one.size;
            g_hash_table_insert(palette, GSIZE_TO_POINTER(i), keep(self, &one));
        }
        return;
    }

    const gboolean has_short_name = bead->opcode == DIO_FLT_TEXTURE && self->file->revision < 14;
    const gint32 index =
        kind->index_at ? dio_flt_i32(bead, has_short_name ? 84 : kind->index_at, -1) : 0;
    g_hash_table_insert(palette, GINT_TO_POINTER(index), keep(self, bead));
}

static void add_primary(Parser *self, DioFltBead *bead)
{
    const GPtrArray *levels = self->levels;
    DioFltBead *parent = levels->len ? levels->pdata[levels->len - 1] : self->file->header;
    gpointer number = GUINT_TO_POINTER(dio_flt_u16(bead, 6));

    self->current = bead;
    self->has_matrix = FALSE;
    if (bead->opcode == DIO_FLT_DEFINITION) {
        g_hash_table_insert(self->definitions, number, bead);
        g_ptr_array_add(self->file->definitions, bead);
        return;
    }
    append(&parent->children, bead);
    if (bead->opcode != DIO_FLT_INSTANCE)
        return;
    bead->definition = g_hash_table_lookup(self->definitions, number);
    if (!bead->definition)
        g_ptr_array_add(self->early, bead);
}

static void add(Parser *self, const DioFltBead *bead)
{
    const DioFltKind *kind = dio_flt_get_kind(bead->opcode);

    if (kind->role == DIO_FLT_ROLE_UNKNOWN) {
        g_autofree char *what = g_strdup_printf(_("records with the opcode %u"), bead->opcode);
        leave_out(self, what);
        return;
    }
    if (kind->left_out && !self->file->has[bead->opcode])
        leave_out(self, _(kind->left_out));
    self->file->has[bead->opcode] = TRUE;
    self->has_matrix |= bead->opcode == DIO_FLT_MATRIX;

    if (kind->role == DIO_FLT_ROLE_NODE || kind->role == DIO_FLT_ROLE_UNNAMED)
        add_primary(self, keep(self, bead));
    else if (kind->role == DIO_FLT_ROLE_NOTE)
        append(&self->current->notes, keep(self, bead));
    else if (kind->role == DIO_FLT_ROLE_ENTRY)
        add_entry(self, bead, kind);
    else if (kind->role == DIO_FLT_ROLE_STEP && !self->has_matrix)
        leave_out(self, _("moves that come without their matrix"));
}

static void skip_vertices(Parser *self, const DioFltBead *palette)
{
    const gsize start = self->at - MIN(palette->size, self->at), total = dio_flt_u32(palette, 4);

    if (total > self->size - start) {
        refuse(self, DIO_ERROR_SYNTAX, start, _("the file is cut short"));
        return;
    }
    /* Not every writer gets the total right, so each vertex is checked where it is used. */
    self->file->vertices = (DioFltBead){self->data + start, MIN(self->size - start, G_MAXUINT32)};
    self->at = MAX(self->at, start + total);
}

static void push(Parser *self, const DioFltBead *bead)
{
    if (self->levels->len == DIO_MAX_DEPTH) {
        g_autofree char *message =
            g_strdup_printf(_("objects are nested more than %d deep"), DIO_MAX_DEPTH);
        refuse(self, DIO_ERROR_LIMIT, bead->place, message);
    }
    g_ptr_array_add(self->levels, self->current);
}

static void pop(Parser *self, const DioFltBead *bead)
{
    GPtrArray *levels = self->levels;

    if (levels->len == 0) {
        refuse(self, DIO_ERROR_SYNTAX, bead->place, _("a level ends that has not begun"));
        return;
    }

    const DioFltBead *closed = g_ptr_array_remove_index(levels, levels->len - 1);
    self->current = levels->len ? levels->pdata[levels->len - 1] : self->file->header;
    self->is_done = levels->len == 0 && closed == self->file->header;
}

static void handle(Parser *self, const DioFltBead *bead)
{
    if (bead->opcode == DIO_FLT_PUSH_EXTENSION || bead->opcode == DIO_FLT_PUSH_ATTRIBUTE) {
        leave_out(self, _("extensions"));
        self->skipping++;
    } else if (bead->opcode == DIO_FLT_POP_EXTENSION || bead->opcode == DIO_FLT_POP_ATTRIBUTE) {
        self->skipping -= self->skipping > 0;
    } else if (self->skipping > 0) {
        return;
    } else if (bead->opcode == DIO_FLT_PUSH) {
        push(self, bead);
    } else if (bead->opcode == DIO_FLT_POP) {
        pop(self, bead);
    } else if (bead->opcode == DIO_FLT_PUSH_SUBFACE) {
        self->subface += self->subface < DIO_MAX_DEPTH;
    } else if (bead->opcode == DIO_FLT_POP_SUBFACE) {
        self->subface -= self->subface > 0;
    } else if (bead->opcode == DIO_FLT_VERTEX_PALETTE) {
        skip_vertices(self, bead);
    } else {
        add(self, bead);
    }
}

static gboolean is_only_padding_left(const Parser *self)
{
    for (gsize at = self->at; at < self->size; at++)
        if (self->data[at] != 0)
            return FALSE;
    return TRUE;
}

static void parse(Parser *self)
{
    if (!read_header(self))
        return;
    for (DioFltBead bead; !self->error && !self->is_done && !is_only_padding_left(self);) {
        if (self->n_beads > DIO_MAX_OBJECTS) {
            g_autofree char *message =
                g_strdup_printf(_("there are more than %d objects"), DIO_MAX_OBJECTS);
            refuse(self, DIO_ERROR_LIMIT, self->at, message);
        } else if (take(self, &bead)) {
            handle(self, &bead);
        }
    }
    if (!self->error && (self->levels->len > 0 || self->skipping > 0))
        refuse(self, DIO_ERROR_SYNTAX, self->at, _("the file is cut short"));
    if (!is_only_padding_left(self))
        leave_out(self, _("what follows the end of the hierarchy"));
    for (guint i = 0; i < self->early->len; i++) {
        DioFltBead *instance = self->early->pdata[i];
        instance->definition =
            g_hash_table_lookup(self->definitions, GUINT_TO_POINTER(dio_flt_u16(instance, 6)));
    }
}

DioFltFile *dio_flt_file_read(const DioSource *source, GCancellable *cancellable, GError **error)
{
    GBytes *bytes = dio_source_read_all(source, cancellable, error);
    if (!bytes)
        return NULL;

    g_autoptr(DioFltFile) self = g_new0(DioFltFile, 1);
    self->source = source;
    self->bytes = bytes;
    self->definitions = g_ptr_array_new();
    self->left_out = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->memory = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < DIO_FLT_N_PALETTES; i++)
        self->palettes[i] = g_hash_table_new(NULL, NULL);

    g_autoptr(GPtrArray) levels = g_ptr_array_new(), early = g_ptr_array_new();
    g_autoptr(GHashTable) definitions = g_hash_table_new(NULL, NULL);
    Parser parser = {self, .levels = levels, .definitions = definitions, .early = early};

    parser.data = g_bytes_get_data(bytes, &parser.size);
    parse(&parser);
    if (!parser.error)
        return g_steal_pointer(&self);
    g_propagate_error(error, parser.error);
    return NULL;
}

void dio_flt_file_free(DioFltFile *self)
{
    for (guint i = 0; i < DIO_FLT_N_PALETTES; i++)
        g_hash_table_unref(self->palettes[i]);
    g_clear_pointer(&self->nodes, g_hash_table_unref);
    g_hash_table_unref(self->left_out);
    g_ptr_array_unref(self->definitions);
    g_ptr_array_unref(self->memory);
    g_bytes_unref(self->bytes);
    g_free(self);
}

static void index_children(GHashTable *nodes, const DioFltBead *parent)
{
    for (DioFltBead *bead = parent->children.first; bead; bead = bead->next) {
        g_autofree char *name = dio_flt_name(bead);

        if (!g_hash_table_contains(nodes, name))
            g_hash_table_insert(nodes, g_steal_pointer(&name), bead);
        index_children(nodes, bead);
    }
}

const DioFltBead *dio_flt_file_find_node(DioFltFile *self, const char *name)
{
    if (!self->nodes) {
        self->nodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        index_children(self->nodes, self->header);
        for (guint i = 0; i < self->definitions->len; i++)
            index_children(self->nodes, self->definitions->pdata[i]);
    }
    return g_hash_table_lookup(self->nodes, name);
}

const DioFltBead *dio_flt_find_note(const DioFltBead *self, DioFltOpcode opcode)
{
    const DioFltBead *found = NULL;

    for (const DioFltBead *note = self->notes.first; note; note = note->next)
        if (note->opcode == opcode)
            found = note;
    return found;
}

char *dio_flt_text(const DioFltBead *self, gsize at, gsize length)
{
    if (at >= self->size)
        return g_strdup("");
    return g_strndup((const char *) self->data + at, MIN(length, self->size - at));
}

char *dio_flt_name(const DioFltBead *self)
{
    const DioFltBead *id = dio_flt_find_note(self, DIO_FLT_LONG_ID);
    const gboolean has_own =
        self->opcode == DIO_FLT_HEADER || dio_flt_get_kind(self->opcode)->role == DIO_FLT_ROLE_NODE;

    return id ? dio_flt_text(id, HEAD_SIZE, id->size)
              : dio_flt_text(self, HEAD_SIZE, has_own ? 8 : 0);
}
