/* A file that is read in slices, so that memory does not grow with it. Slices are cut one after
 * another, parsed on every core, and then used in the order of the file. */
#pragma once

#include "formats/formats.h"
#include "formats/mesh/cursor.h"
#include "formats/mesh/joiner.h"

typedef struct {
    DioScene *scene;
    DioProblems *problems;
    GCancellable *cancellable;
    const DioSource *source;
    const char *path; /* the source's, as is the size */
    guint64 size;
    guint line; /* of the start of the slice in use, from 1; 0 in what is not text */

    gint64 offset;
    gboolean is_at_end; /* all that is left is in `ahead` */
    DioPile ahead;
    gsize n_skipped;  /* of `ahead` */
    gboolean is_part; /* it leaves remarks to the reading of the whole */
    GHashTable *remarks;
} DioMeshFile;

/* What a reader has parsed from one line. */
typedef struct {
    guint32 kind, count;
    guint32 line;   /* from 0 in its slice */
    guint32 offset; /* in its slice */
} DioStatement;

/* All but `bytes` is for the reader to fill, and starts empty. */
typedef struct {
    DioPile bytes;
    gsize element, first_row, n_rows;
    guint n_lines;
    DioPile statements, numbers, integers;
    DioJoiner joiner;
} DioSlice;

typedef struct {
    /* How many of the first @size bytes can be parsed by themselves; with 0 it is offered more.
     * What is left when the file ends is the last slice, and text then gets a line break. */
    gsize (*cut)(gpointer reader, DioSlice *slice, const char *bytes, gsize size);
    /* Runs on several threads at once. */
    void (*parse)(gconstpointer reader, DioSlice *slice);
    gboolean (*use)(gpointer reader, DioSlice *slice, GError **error);
    /* Slices take so little work that a few at a time will do, which saves memory. */
    gboolean is_thrifty;
} DioSlicing;

/* Borrows what @reading points to. */
void dio_mesh_file_init(DioMeshFile *self, const DioReading *reading);
void dio_mesh_file_clear(DioMeshFile *self);
/* Says that it is text, which may start with a byte order mark. */
gboolean dio_mesh_file_start_text(DioMeshFile *self, GError **error);

/* The next bytes, borrowed until the next call. @size is how many are wanted, and becomes how many
 * there are. NULL on failure. */
const char *dio_mesh_file_peek(DioMeshFile *self, gsize *size, GError **error);
/* Passes over bytes that were peeked at. */
void dio_mesh_file_skip(DioMeshFile *self, gsize size);
/* Reads the rest. */
gboolean dio_mesh_file_read(DioMeshFile *self, const DioSlicing *slicing, gpointer reader,
                            GError **error);
/* A `cut` after the last whole line. */
gsize dio_cut_lines(gpointer reader, DioSlice *slice, const char *bytes, gsize size);
/* The same, but not after a line that a backslash continues. */
gsize dio_cut_continued_lines(gpointer reader, DioSlice *slice, const char *bytes, gsize size);

/* These take a line of the file, or 0. The first three set @error and return FALSE. */
gboolean dio_mesh_file_fail(const DioMeshFile *self, guint line, GError **error, const char *format,
                            ...) G_GNUC_PRINTF(4, 5);
/* @cursor is where a number should have been. */
gboolean dio_mesh_file_fail_number(const DioMeshFile *self, DioCursor cursor, GError **error);
gboolean dio_mesh_file_fail_short(const DioMeshFile *self, GError **error);
/* Lists what the scene lacks of the file, once for each text. */
void dio_mesh_file_remark(DioMeshFile *self, guint line, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void dio_mesh_file_leave_out(DioMeshFile *self, guint line, DioWord what);

static inline DioCursor dio_mesh_file_get_cursor(const DioMeshFile *self, const DioSlice *slice,
                                                 const DioStatement *statement)
{
    return (DioCursor){(const char *) slice->bytes.data + statement->offset,
                       self->line + statement->line};
}

static inline void dio_slice_add_statement(DioSlice *self, guint kind, gsize count,
                                           const DioCursor *cursor)
{
    *DIO_PILE_ADD(&self->statements, DioStatement, 1) = (DioStatement){
        kind, (guint32) count, cursor->line, (guint32) (cursor->at - (char *) self->bytes.data)};
}

static inline gboolean dio_slice_holds(const DioSlice *self, const DioCursor *cursor)
{
    return cursor->at < (const char *) self->bytes.data + self->bytes.size;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioMeshFile, dio_mesh_file_clear)
