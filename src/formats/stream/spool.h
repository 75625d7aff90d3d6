/* The work of one conversion: a hidden folder beside its file, with a log of records that only
 * grows. What a killed run has appended is there for the next. Any thread may use it. */
#pragma once

#include "formats/stream/fragment.h"

typedef struct DioSpool DioSpool;

typedef struct {
    guint8 bytes[16];
} DioDigest;

/* A record has the sections of a fragment, and then these. */
enum { DIO_SECTION_TAGS = DIO_N_SECTIONS, DIO_SECTION_PICTURES, DIO_N_STORED };

typedef enum { DIO_RECORD_FRAGMENT = 1, DIO_RECORD_PICTURE, DIO_RECORD_TILE } DioRecordKind;

/* The head of one. */
typedef struct {
    guint64 kind; /* DioRecordKind */
    DioDigest key;
    guint64 sizes[DIO_N_STORED], counts[DIO_N_SECTIONS];
} DioSpoolRecord;

DioDigest dio_digest(gconstpointer data, gsize size);

/* Opens that of the file at the absolute @path, and empties it unless it has this @fingerprint. */
DioSpool *dio_spool_open(const char *path, const char *fingerprint, GCancellable *cancellable,
                         GError **error);
/* With @keeps, what a later run can use stays on the disk. Otherwise the folder goes. */
void dio_spool_close(DioSpool *self, gboolean keeps);
/* Removes the unfinished work for the file at @path. It waits a while for whoever has that open. */
void dio_spool_discard(const char *path);
/* The folder of the file at @path, for the caller to free. It is there while work is unfinished. */
char *dio_spool_get_folder(const char *path);
/* Where the work may have a file or a folder of files called @name. The caller frees it. */
char *dio_spool_get_path(const DioSpool *self, const char *name);

/* Returns the record's place, which is never 0; or 0 with @error. @sections are DIO_N_STORED. */
guint64 dio_spool_append(DioSpool *self, const DioSpoolRecord *head, const void *const *sections,
                         GError **error);
/* The same for @fragment. Its pictures are records of their own, whose places it lists. @added
 * gets the size of what is new. */
guint64 dio_spool_add_fragment(DioSpool *self, const DioFragment *fragment, guint64 *added,
                               GError **error);
/* The place of the last picture or tile with @key, or 0. */
guint64 dio_spool_find(DioSpool *self, const DioDigest *key);
gboolean dio_spool_read_head(const DioSpool *self, guint64 place, DioSpoolRecord *out,
                             GError **error);
/* Replaces the content of @out by a section of the record with that @head. */
gboolean dio_spool_read(const DioSpool *self, guint64 place, const DioSpoolRecord *head,
                        guint section, GString *out, GError **error);
