/* A file that holds points as records of one size, such as LAS and most binary PLY. Its format says
 * what a record means, and the rest is written once: a Shape with every point, or, where there are
 * too many for that, paged levels of detail over an index in the user's cache. */
#pragma once

#include "formats/formats.h"

/* Records that follow one another in a file. */
typedef struct {
    const DioSource *source; /* borrowed */
    gint64 start;
    guint64 count;
} DioRecords;

/* What colours and the list of losses go by. Plain data, which an index keeps. */
typedef struct {
    guint8 used[80];         /* the bits that any record sets, in its first bytes */
    DioVec2 heights, values; /* from and to, without the rarest */
    DioVec3 middle;
} DioPointSummary;

/* A DioFormat's `options`, where they are not NULL. */
typedef struct {
    guint64 most_whole;    /* points; more are paged */
    guint32 bucket_points; /* about as many as each core sorts at once for an index */
} DioPointLimits;

/* A format's own struct starts with this. Any thread may call the functions. */
typedef struct DioPointFile DioPointFile;
struct DioPointFile {
    const DioReading *reading;
    DioRecords records;
    gsize size;     /* of one */
    double step;    /* the metres that positions are rounded to; or 0 */
    DioVec3 origin; /* whatever the format takes off its coordinates: it is kept in parts' names */
    DioPointSummary summary; /* filled by reading */

    /* In the world; they are finite. */
    void (*get_positions)(const DioPointFile *self, const guint8 *records, gsize count,
                          DioVec3 *out);
    /* These are optional. Values are what the format scales its colours by. */
    void (*get_values)(const DioPointFile *self, const guint8 *records, gsize count, double *out);
    void (*get_colors)(const DioPointFile *self, const guint8 *records, gsize count, float *out);
    void (*get_normals)(const DioPointFile *self, const guint8 *records, gsize count, float *out);
    /* A number for how `used` makes it colour points. */
    int (*get_palette)(const DioPointFile *self);
};

/* Whether a reading of so many points is paged. */
gboolean dio_points_are_paged(const DioReading *reading, guint64 count);
/* Whether the reading is of a part; the `origin` that the whole had is then in @out. */
gboolean dio_points_get_part_origin(const DioReading *reading, DioVec3 *out);
/* Says that there is no such part, and returns FALSE. */
gboolean dio_points_fail_part(const DioReading *reading, GError **error);

/* Gives the reading's scene its root, with the points or the part that is asked for. */
gboolean dio_point_file_read(DioPointFile *self, GError **error);
