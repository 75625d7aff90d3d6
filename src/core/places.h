/* Where the files that come with the program are: in the build tree, or under whatever prefix it
 * is in now, so that an installation can be moved. */
#pragma once

typedef enum {
    DIO_PLACE_TOOL,    /* diorama-tool */
    DIO_PLACE_HELPERS, /* programs that only Diorama runs */
    DIO_PLACE_LOCALE,
    DIO_PLACE_SETTINGS, /* the compiled GSettings schema */
    DIO_PLACE_EXAMPLES,
    DIO_PLACE_MANUAL,
    DIO_N_PLACES
} DioPlace;

/* The absolute path of a folder, which the caller frees. Any thread may call it. */
char *dio_find_place(DioPlace place);
