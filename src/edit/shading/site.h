/* Where a Program is at work: the state there decides its uniforms and defines. */
#pragma once

#include "scene/explain/explanation.h"
#include "scene/shader/shader.h"

/* The programs that have shaders, in @scene itself, borrowed and sorted by id, in an array that the
 * caller owns. It takes time in proportion to the objects that can name files. */
GPtrArray *dio_scene_list_programs(const DioScene *scene);
/* The same, followed by those that its proxies show. */
GPtrArray *dio_scene_list_all_programs(const DioScene *scene);

/* The Program in effect there, borrowed, or NULL. */
DioObject *dio_site_get_program(const DioExplanation *site);

/* The next two give the state of the first shape that a program draws, or else of the node that it
 * is in effect on. The caller frees it. */

/* For the program in effect on @path, or else the first one below it. NULL if there is none. */
DioExplanation *dio_path_find_site(const DioScene *scene, DioPath *path);
/* For @program, at or below @near if that is given and will do. Where it is in effect nowhere, the
 * result is the state of a node that uses it, or of the root. */
DioExplanation *dio_program_find_site(const DioScene *scene, gconstpointer program, DioPath *near);
