#include "edit/operations/registry.h"

#include "edit/course/operations.h"
#include "edit/crop/operations.h"
#include "edit/geo/operations.h"
#include "edit/particles/operations.h"
#include "edit/scatter/operations.h"
#include "edit/sim/operations.h"

#include <glib/gi18n-lib.h>

/* X(name) stands for dio_name_operation. */
#define OPERATIONS(X)                                                                              \
    X(add)                                                                                         \
    X(rename)                                                                                      \
    X(delete)                                                                                      \
    X(duplicate)                                                                                   \
    X(instance)                                                                                    \
    X(make_unique)                                                                                 \
    X(group)                                                                                       \
    X(ungroup)                                                                                     \
    X(reorder)                                                                                     \
    X(move_into)                                                                                   \
    X(wrap)                                                                                        \
    X(drop_to_surface)                                                                             \
    X(repeat)                                                                                      \
    X(place_pivot)                                                                                 \
    X(align)                                                                                       \
    X(distribute)                                                                                  \
    X(add_state)                                                                                   \
    X(share_state)                                                                                 \
    X(unshare_state)                                                                               \
    X(make_materials_physical)                                                                     \
    X(convert_material)                                                                            \
    X(paint)                                                                                       \
    X(show_camera)                                                                                 \
    X(add_program)                                                                                 \
    X(add_uniform)                                                                                 \
    X(add_define)                                                                                  \
    X(add_needed_uniforms)                                                                         \
    X(add_shader)                                                                                  \
    X(extract_shader)                                                                              \
    X(embed_shader)                                                                                \
    X(make_lod)                                                                                    \
    X(generate_levels)                                                                             \
    X(embed)                                                                                       \
    X(extract)                                                                                     \
    X(add_other_scenes)                                                                            \
    X(relink_files)                                                                                \
    X(collect_files)                                                                               \
    X(add_key)                                                                                     \
    X(drive)                                                                                       \
    X(connect)                                                                                     \
    X(disconnect)                                                                                  \
    X(new_clip)                                                                                    \
    X(duplicate_clip)                                                                              \
    X(activate_clip)                                                                               \
    X(delete_clip)                                                                                 \
    DIO_PARTICLES_OPERATIONS(X)                                                                    \
    DIO_SIM_OPERATIONS(X)                                                                          \
    DIO_COURSE_OPERATIONS(X)                                                                       \
    DIO_CROP_OPERATIONS(X)                                                                         \
    DIO_GEO_OPERATIONS(X)                                                                          \
    DIO_SCATTER_OPERATIONS(X)

#define DECLARE(name) extern const DioOperation dio_##name##_operation;
#define LIST(name) &dio_##name##_operation,

OPERATIONS(DECLARE)

const DioOperation *const *dio_operation_list(void)
{
    static const DioOperation *const operations[] = {OPERATIONS(LIST) NULL};
    return operations;
}

const DioOperation *dio_operation_find(const char *name, GError **error)
{
    for (const DioOperation *const *operation = dio_operation_list(); *operation; operation++)
        if (g_str_equal((*operation)->name, name))
            return *operation;
    dio_fail(error, DIO_ERROR_NOT_FOUND, _("there is no operation “%s”"), name);
    return NULL;
}
