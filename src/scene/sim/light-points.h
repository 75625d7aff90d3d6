/* Many small lights in one node, drawn as dots whose size is in pixels. Each field of a
 * DioLightPoint is set once for the node, and may have an array that sets it for each point. */
#pragma once

#include "scene/geometry/geometry.h"
#include "scene/tie.h"

/* The most that it places along a path. */
#define DIO_MAX_PATH_LIGHTS 1000000
/* After the transparent bin, as in OpenSceneGraph. */
#define DIO_LIGHT_POINTS_BIN 20

typedef enum {
    DIO_SECTOR_NONE,
    DIO_SECTOR_AZIMUTH,
    DIO_SECTOR_ELEVATION,
    DIO_SECTOR_AZIMUTH_ELEVATION,
    DIO_SECTOR_CONE,
    DIO_SECTOR_DIRECTIONAL,
} DioSectorShape;

/* Where a light is seen from. Angles are degrees. */
typedef struct {
    DioVec3 azimuth, elevation; /* from, to, and the fade beyond */
    DioVec3 direction;
    DioVec2 cone; /* from the axis to the edge, and the fade */
    DioVec4 lobe; /* its whole width and height, its roll, and the fade */
    gint32 shape; /* DioSectorShape */
} DioSector;

typedef struct {
    DioSector sector;
    DioColor color;
    double intensity, radius;
    DioVec2 pulses; /* the first of the node's that it blinks by, and how many; −1 for the rest */
    double phase, start;
    gboolean on, additive;
} DioLightPoint;

/* The members of a DioLightPoint. */
typedef enum {
    DIO_LIGHT_ON,
    DIO_LIGHT_COLOR,
    DIO_LIGHT_INTENSITY,
    DIO_LIGHT_RADIUS,
    DIO_LIGHT_ADDITIVE,
    DIO_LIGHT_SECTOR,
    DIO_LIGHT_AZIMUTH,
    DIO_LIGHT_ELEVATION,
    DIO_LIGHT_DIRECTION,
    DIO_LIGHT_CONE,
    DIO_LIGHT_LOBE,
    DIO_LIGHT_PULSES,
    DIO_LIGHT_PHASE,
    DIO_LIGHT_START,
    DIO_N_LIGHT_COLUMNS
} DioLightColumnId;

typedef struct {
    const char *shared, *own; /* the names of the node's field, and of the array */
    gsize offset, size;       /* in a DioLightPoint */
} DioLightColumn;

extern const DioLightColumn dio_light_columns[DIO_N_LIGHT_COLUMNS];

typedef enum { DIO_BLINKING_ON, DIO_BLINKING_OFF, DIO_BLINKING_RANDOM } DioBlinking;

/* One dimmer for several nodes. */
typedef struct {
    DioObject object;
    double intensity;
    gint32 blinking; /* DioBlinking */
} DioLightSystem;

typedef struct {
    DioNode node;
    GBytes *positions; /* DioVec3 */
    DioLinks path;     /* weak */
    double spacing;
    DioVec2 offset;
    DioLightPoint shared;
    GBytes *own[DIO_N_LIGHT_COLUMNS];
    double min_size, max_size, distance;
    GBytes *pulse_times, *pulse_colors; /* double, DioColor */
    double phase_step;
    gboolean sprite;
    DioLinks system;
    double time;

    /* Caches. */
    DioTie tie;
    GBytes *places;
    double shown_time;
    struct DioLightSurfaces *surfaces;
} DioLightPoints;

extern const DioType dio_light_points_type, dio_light_system_type;

/* Where its lights stand: its `positions`, and then those along its path. Borrowed until it next
 * changes. */
const DioVec3 *dio_light_points_get_places(DioLightPoints *self, gsize *count);
void dio_light_points_get(const DioLightPoints *self, gsize index, DioLightPoint *out);

/* The pulses that @point blinks by: returns how many, from *@first on. */
gsize dio_light_points_find_pulses(const DioLightPoints *self, const DioLightPoint *point,
                                   gsize *first);
/* Returns how long one lasts. A pulse without a colour of its own is on and off in turn. */
double dio_light_points_get_pulse(const DioLightPoints *self, gsize index, DioColor *color);
