/* Edits to programs and their shaders. Each is one undo step, and changes nothing when it fails. */
#pragma once

#include "edit/edit.h"
#include "edit/shading/templates.h"

/* Gives @paths one new program with its uniforms. Where what a node wraps has a program, the new
 * one takes that one's place. Uniforms that are set there already keep their values. */
gboolean dio_edit_add_program(DioDocument *self, const GPtrArray *paths, DioTemplate template,
                              GError **error);
/* The same for nodes and geometries as they are given; @state is what is in effect on the first. */
gboolean dio_edit_put_program(DioDocument *self, const GPtrArray *holders, const DioState *state,
                              DioTemplate template, GError **error);

/* Returns the new Shader, borrowed, or NULL. */
DioObject *dio_edit_add_shader(DioDocument *self, gpointer program, DioShaderStage stage,
                               GError **error);
/* Only from @program: another one that shares the shader keeps it. */
gboolean dio_edit_remove_shader(DioDocument *self, gpointer program, gconstpointer shader,
                                GError **error);

/* Whether it names a file, and has a source of its own that goes before that. */
gboolean dio_shader_hides_file(gconstpointer shader);
/* Gives the shader a source of its own, and leaves any file as it is. */
gboolean dio_edit_set_source(DioDocument *self, gpointer shader, const char *text, GError **error);
/* Writes its text to @path, which it reads from then on. Undo leaves the file as written. */
gboolean dio_edit_extract_shader(DioDocument *self, gpointer shader, const char *path,
                                 GError **error);
/* Makes its text its own source, and forgets the file. */
gboolean dio_edit_embed_shader(DioDocument *self, gpointer shader, GError **error);
/* Drops the source that hides its file. */
gboolean dio_edit_revert_shader(DioDocument *self, gpointer shader, GError **error);

/* Lists the programs' problems anew. It is no edit: call it when the driver has refused one. */
void dio_document_check_programs(DioDocument *self);
/* The line of problem @index in its Shader's text, whether or not that is in a file; or 0. */
guint dio_problems_find_line(const DioProblems *self, guint index);

/* Of a program's @shaders, which are not none, the one to show first. Borrowed. */
DioObject *dio_shaders_find_main(const GPtrArray *shaders);
