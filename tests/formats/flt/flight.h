/* OpenFlight files, written as text.
 *
 * `OPCODE/SIZE` starts a record of zeros, and `AT:TYPE=VALUE,…` fills it from an offset. The types
 * are b, h and i for integers of 1, 2 and 4 bytes, f and d, and s for one word, in which | is a
 * line break. `{` and `}` push and pop a level, and `<` and `>` a subface. */
#pragma once

#include "../mesh/meshes.h"

#define HEADER_OF(revision) "1/324 4:s=db 12:i=" #revision " "
#define HEADER HEADER_OF(1610)
/* Red, green and blue. At full brightness their indices are 127, 255 and 383. */
#define COLORS "32/144 132:i=0xff0000ff,0xff00ff00,0xffff0000 "
/* A unit square that faces −Y, in red, green, no colour and blue; and a dent within it. */
#define CORNER(x, z) "70/64 8:d=" #x ",0," #z " 32:f=0,-1,0," #x "," #z " "
#define VERTICES                                                                                   \
    "67/8 4:i=328 " CORNER(0, 0) "56:i=127 " CORNER(1, 0) "6:h=0x1000 52:i=0xff00ff00 " CORNER(    \
        1, 1) "6:h=0x2000 " CORNER(0, 1) "56:i=383 " CORNER(0.5, 0.5)
#define START HEADER COLORS VERTICES
#define SQUARE "{ 72/20 4:i=8,72,136,200 } "
/* Red and unlit, without texture, material or shader. */
#define FACE "5/80 4:s=p1 26:h=-1,-1,-1 68:i=127 78:h=-1 "
#define PLAIN FACE SQUARE
#define MATRIX(x) "49/68 4:f=1,0,0,0,0,1,0,0,0,0,1,0," #x ",0,0,1 "

/* The caller unrefs it. */
GByteArray *assemble(const char *text);
/* Writes the file in the test's folder. */
void put_flight(const char *name, const char *text);
/* Returns one reference. Without @problems, nothing may be wrong or left out. */
DioScene *load_flight(const char *text, DioProblems *problems);
/* Checks that the file is refused with a message that has @part. */
void assert_flight_refused(const char *text, const char *part);

/* The scene as .osgt, with one space between words. The caller frees it. */
char *describe(DioScene *scene);
/* The same for a file that has no problem. */
char *describe_flight(const char *text);
guint count_objects(DioScene *scene, const DioType *type);

#define assert_says(text, part)                                                                    \
    g_assert_cmpstr(strstr((text), (part)) ? (part) : (text), ==, (part))
