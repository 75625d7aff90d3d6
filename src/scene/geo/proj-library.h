/* PROJ, loaded when it is first needed: it brings some forty libraries, which would slow every
 * start. */
#pragma once

#include <glib.h>
#include <proj.h>

#define DIO_PROJ_FUNCTIONS(X)                                                                      \
    X(as_wkt)                                                                                      \
    X(context_create)                                                                              \
    X(context_destroy)                                                                             \
    X(context_get_database_path)                                                                   \
    X(context_set_enable_network)                                                                  \
    X(coordoperation_has_ballpark_transformation)                                                  \
    X(create)                                                                                      \
    X(create_crs_to_crs_from_pj)                                                                   \
    X(crs_get_coordinate_system)                                                                   \
    X(crs_get_sub_crs)                                                                             \
    X(cs_get_axis_count)                                                                           \
    X(cs_get_axis_info)                                                                            \
    X(destroy)                                                                                     \
    X(errno_reset)                                                                                 \
    X(get_name)                                                                                    \
    X(get_source_crs)                                                                              \
    X(get_type)                                                                                    \
    X(log_func)                                                                                    \
    X(normalize_for_visualization)                                                                 \
    X(trans)                                                                                       \
    X(trans_get_last_used_operation)

typedef struct {
#define DIO_PROJ_MEMBER(name) __typeof__(proj_##name) *(name);
    DIO_PROJ_FUNCTIONS(DIO_PROJ_MEMBER)
#undef DIO_PROJ_MEMBER
} DioProj;

/* Borrowed for good. Any thread may call it. */
const DioProj *dio_proj_load(GError **error);
