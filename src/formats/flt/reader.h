/* Turning beads into the records that OpenSceneGraph would hold. A function that makes a record
 * returns one reference, and a node's is complete. Nothing fails by returning: once the reading has
 * its error, loops just end. */
#pragma once

#include "formats/flt/beads.h"
#include "formats/osg/record/syntax.h"

typedef struct {
    DioOsgReading *reading;
    gint64 budget; /* steps of work that are left; each file that is read adds to them */
    guint depth;
    GHashTable *left_out; /* a set of texts */
    GHashTable *textures; /* by bead; see textures.h */
    GHashTable *files;    /* the other files by path, and NULL for those that do not open */
    GHashTable *copies;   /* what has been made of those; a memo */
    GHashTable *alike;    /* the set of its keys for which a proxy will do */
    GPtrArray *sources;
} DioFltReader;

/* One file, with the palettes that it is read with. */
typedef struct DioFltScope DioFltScope;
struct DioFltScope {
    DioFltReader *reader;
    const DioFltFile *file;
    const DioFltBead *only;   /* the one node that is read, or NULL for all */
    const DioFltScope *outer; /* that of the file which refers to it, or NULL */
    const DioFltFile *owners[DIO_FLT_N_PALETTES];
    GHashTable *instances; /* records by definition, and NULL while one is being made */
    GHashTable *states;    /* a memo */
    GHashTable *paths;     /* of external references, by name */
    DioOsgRecord *system;  /* the light point system that is being read, or NULL; borrowed */
    gboolean has_global_light, has_programs;
};

static inline gboolean dio_flt_has_failed(const DioFltScope *self)
{
    return self->reader->reading->error != NULL;
}

/* Adds the steps that @file is worth. */
void dio_flt_grant(DioFltReader *self, const DioFltFile *file);
/* FALSE, with the file refused, if there are not that many @steps left. */
gboolean dio_flt_spend(const DioFltScope *self, gint64 steps);
/* Lists @what as not imported, once. */
void dio_flt_leave_out(const DioFltScope *self, const char *what);

/* A memo holds records by keys of plain bytes. It copies keys, and takes records. */
GHashTable *dio_flt_memo_new(void);
/* Borrowed; NULL if there is none. The first serves any table whose keys are GBytes. */
gpointer dio_flt_recall(GHashTable *memo, gconstpointer key, gsize size);
DioOsgRecord *dio_flt_remember(GHashTable *memo, gconstpointer key, gsize size,
                               DioOsgRecord *record);

/* The entry of a palette, or NULL. */
const DioFltBead *dio_flt_get_entry(const DioFltScope *self, DioFltPalette palette, gint32 index);
/* White for an index that the palette lacks. */
void dio_flt_get_color(const DioFltScope *self, gint32 index, float rgba[4]);
/* The path that @name means in @file. The caller frees it. */
char *dio_flt_find_path(const DioFltFile *file, const char *name);

/* Opens a node or a drawable. No other may be opened before dio_flt_end(). */
DioOsgRecord *dio_flt_begin(const DioFltScope *self, const char *klass, const DioFltBead *bead);
/* Takes @member into the list @property of the open @record. */
void dio_flt_add(const DioFltScope *self, DioOsgRecord *record, const char *property,
                 DioOsgRecord *member);
/* Returns @record. */
DioOsgRecord *dio_flt_end(const DioFltScope *self, DioOsgRecord *record);

void dio_flt_set_number(DioOsgRecord *record, const char *property, double number);
void dio_flt_set_text(DioOsgRecord *record, const char *property, const char *text);
void dio_flt_set_vec3(DioOsgRecord *record, const char *property, DioVec3 vector);
/* Of at most 16. */
DioOsgValue dio_flt_numbers(const float *numbers, guint count);
/* Takes @elements, which g_free() frees. */
DioOsgRecord *dio_flt_make_array(DioOsgScalar scalar, guint width, gpointer elements, gsize count);
