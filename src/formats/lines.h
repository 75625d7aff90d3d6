/* Comparing and merging texts of several lines, such as a shader's source. */
#pragma once

#include <glib.h>

/* Lines of the earlier text that the later one has others in place of. They count from 0, and
 * either run may be empty. */
typedef struct {
    guint first, end;
    guint later_first, later_end;
} DioHunk;

/* Returns the DioHunks between two NULL-terminated lists of lines, in order, for the caller to
 * unref. Where they differ over thousands of lines, that is one hunk. */
GArray *dio_lines_compare(char *const *earlier, char *const *later);

/* Returns @base with the changes of both sides, for the caller to free. Where those overlap or
 * touch, it returns NULL, and sets @clash to that line of @base, counting from 1. */
char *dio_lines_merge(const char *base, const char *ours, const char *theirs, guint *clash);
