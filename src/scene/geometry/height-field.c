#include "scene/geometry/builder.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("columns", INT, DioHeightField, columns), .label = N_("Columns"),
     .tooltip = N_("How many heights make a row"), .effect = DIO_EFFECT_BOUNDS, .initial = {8},
     .hard = {2, 65536}},
    {DIO_FIELD("spacing", VEC2, DioHeightField, spacing), .label = N_("Spacing"),
     .tooltip = N_("Between columns, and between rows"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES, .initial = {1, 1}},
    {DIO_FIELD("heights", FLOAT, DioHeightField, heights), .label = N_("Heights"),
     .tooltip = N_("Row by row; with fewer than two rows, it is level"),
     .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_METRES, .flags = DIO_FIELD_MULTI},
    {0},
};

typedef struct {
    const float *heights;
    gsize count;
    int columns, rows;
} Grid;

static double height_at(const Grid *grid, int column, int row)
{
    const gsize index = (gsize) row * grid->columns + column;
    return index < grid->count ? grid->heights[index] : 0;
}

static void tessellate(const DioGeometry *geometry, DioSurface *surface)
{
    const DioHeightField *self = (const DioHeightField *) geometry;
    DioBuilder builder;
    dio_builder_init(&builder);
    Grid grid = {.columns = self->columns};
    grid.heights = dio_bytes_elements(self->heights, sizeof(float), &grid.count);
    const gsize rows_given = (grid.count + grid.columns - 1) / grid.columns;
    grid.rows = rows_given >= 2 ? (int) rows_given : MIN(grid.columns, 64);
    for (int row = 0; row < grid.rows; row++) {
        for (int column = 0; column < grid.columns; column++) {
            const int left = MAX(column - 1, 0), right = MIN(column + 1, grid.columns - 1),
                      below = MAX(row - 1, 0), above = MIN(row + 1, grid.rows - 1);
            const DioVec3 along = {(right - left) * self->spacing.x, 0,
                                   height_at(&grid, right, row) - height_at(&grid, left, row)};
            const DioVec3 across = {0, (above - below) * self->spacing.y,
                                    height_at(&grid, column, above) -
                                        height_at(&grid, column, below)};
            dio_builder_add_vertex(
                &builder,
                dio_vec3(column * self->spacing.x, row * self->spacing.y,
                         height_at(&grid, column, row)),
                dio_vec3_cross(along, across),
                (DioVec2){column / (grid.columns - 1.0), row / (grid.rows - 1.0)});
        }
    }
    dio_builder_close_grid(&builder, grid.columns, grid.rows);
    dio_builder_finish(&builder, &self->solid, surface);
}

const DioType dio_height_field_type = {
    DIO_TYPE("HeightField", DioHeightField, &dio_solid_type),
    .label = N_("Height Field"),
    .description = N_("Terrain from a grid of heights"),
    .icon = "dio-height-field-symbolic",
    .fields = fields,
    .klass = &(const DioGeometryClass){tessellate},
};
