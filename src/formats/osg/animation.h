/* AnimationPathCallback, which is Keyframes wired to a Transform. */
#pragma once

#include "engines/keyframes.h"
#include "formats/osg/classes.h"

/* The draft of a transform: the callback that was read for it. */
void dio_osg_path_draft_clear(gpointer draft);
#define DIO_OSG_PATH_DRAFT .draft_size = sizeof(DioOsgItem), .clear_draft = dio_osg_path_draft_clear
/* Whether one has been read for the open object. */
gboolean dio_osg_frame_has_path(const DioOsgFrame *frame);
/* Its class's `finish`. */
void dio_osg_apply_path(DioOsgReader *reader, DioOsgFrame *frame);
/* The functions of the row for a node's update callback. */
void dio_osg_read_callback(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row);
void dio_osg_write_callback(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);

/* Whether a wire into @field is written as part of a path, and whether any is. */
gboolean dio_osg_path_takes(gconstpointer object, const DioField *field);
gboolean dio_osg_has_path(gconstpointer object);

/* Sorts items that start with their time, and leaves the last of equals, as OpenSceneGraph's map
 * does. Returns how many are left. */
gsize dio_osg_sort_by_time(gpointer items, gsize count, gsize size);

int dio_osg_compare_times(gconstpointer a, gconstpointer b, gpointer unused);
/* Appends enough times from @first to @last for motion that takes @seconds between them. */
void dio_osg_add_samples(GArray *times, double first, double last, double seconds);
/* Whether the value changes at once on reaching key @index. */
gboolean dio_osg_jumps_to(DioKeyframes *keys, guint index);

/* For motion that has no period of its own. */
#define DIO_OSG_FREE_RUNNING_SECONDS 12
#define DIO_OSG_DYNAMIC "DataVariance DYNAMIC"
#define DIO_OSG_LOOP_WORDS "NO_LOOPING LOOP SWING"

/* Laid out as the numbers of a line of .osg. */
typedef struct {
    double time;
    DioVec3 translation;
    DioRotation rotation;
    DioVec3 scale;
} DioOsgControlPoint;
