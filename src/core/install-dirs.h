/* Where the files that come with the program are: in the build tree, or under whatever prefix it
 * is in now, so that an installation can be moved. */
#pragma once

typedef enum {
    DIO_DIR_TOOL,       /* diorama-tool */
    DIO_DIR_HELPERS,    /* programs that only Diorama runs */
    DIO_DIR_TRANSLATOR, /* one of those, which is built in a folder of its own */
    DIO_DIR_LOCALE,
    DIO_DIR_SETTINGS, /* the compiled GSettings schema */
    DIO_DIR_EXAMPLES,
    DIO_DIR_MANUAL,
    DIO_N_DIRS
} DioInstallDir;

/* The absolute path of a folder, which the caller frees. Any thread may call it. */
char *dio_find_install_dir(DioInstallDir place);
