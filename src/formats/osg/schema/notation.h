/* The notation of the .schema files, and the parts of its parser.
 *
 * A statement is a line, with those after it that are indented by eight spaces.
 *
 *     library NAME                    qualifies the class names that follow
 *     define NAME TOKENS              an abbreviation
 *     enum NAME WORDS                 each is the one before it plus one, or else WORD=NUMBER
 *     flags NAME WORDS
 *     [abstract] class NAME : PARENT
 *         base CLASS since N          files hold that ancestor's properties only from version N
 *         base CLASS never
 *         NAME = DEFAULT              what this class's constructor gives an inherited property
 *         NAME [OPTIONS] SEQUENCE [= DEFAULT]
 *
 * A property that is declared again has one more place in the file. The options are:
 *
 *     since N, until N    the versions that have it here
 *     optional            a binary file has a bool first, which says whether it is there
 *     always              the same, and it is written even at its default
 *     as NAME             what a text file calls it
 *     old                 it is turned into other properties: see upgrade.h
 *     unplaced            no file has it among the class's fields
 *
 * These steps of a sequence each give a value:
 *
 *     bool char uchar short ushort int uint float double    float3 is three; `hex` may come first
 *     enum(WORDS), flags(WORDS), or the name of either
 *     string, file        quoted in text; a file is a string that names one
 *     word                not quoted
 *     characters          PACKED uint32, from a string of Latin-1 or else an array
 *     bytes, mask         PACKED uint8; text has no count before a mask
 *     *CLASS              an object
 *     *image, *array, *primitives    an object in a notation of its own
 *     &CLASS, &image      short for flag(text{*CLASS})
 *     [SEQUENCE]          a count, and a block with that many
 *     some[SEQUENCE]      the same with no block if it is empty
 *     bare[SEQUENCE]      the same with a block only in text
 *     anything            a LIST that has no further type
 *
 * These only say where such steps are:
 *
 *     LABEL:              a word that only text has
 *     {SEQUENCE}          a block; text{SEQUENCE} is one only in text
 *     text(SEQUENCE)      only text has it
 *     flag(SEQUENCE)      after a bool, and only if its value is not empty
 *     since(N SEQUENCE), until(N SEQUENCE)
 *     when(A|B SEQUENCE)  only if the step after `tag` is one of those, or with ! if it is not
 *     or(A|B SEQUENCE)    another layout for the list of numbers that came last
 *     skip(SEQUENCE)      its value is not kept
 *
 * A sequence with one value is that value. One whose values are all numbers is flat NUMBERS, and
 * any other is a LIST with an item for each, which is zero or empty where a file does not have it.
 * A list of NUMBER or NUMBERS is PACKED.
 *
 * A default gives the numbers, words, 'texts' and [lists] in order, and leaves out objects. Without
 * one, a value is zero or empty. */
#pragma once

#include "formats/osg/schema/wire.h"

typedef struct {
    GPtrArray *tokens; /* "\n" ends each statement */
    guint at;
    const char *library;
    GHashTable *classes; /* by name */
    GPtrArray *class_list;
    GHashTable *word_types; /* by name */
    GPtrArray *memory;      /* everything that the schema points at */
} DioOsgNotation;

extern const char dio_osg_schema_source[];

/* A mistake in the notation is a bug, and ends the program. */

void dio_osg_notation_split(DioOsgNotation *self, const char *source);
const char *dio_osg_notation_take(DioOsgNotation *self);
/* Takes the next token if it is @token. */
gboolean dio_osg_notation_accept(DioOsgNotation *self, const char *token);
guint dio_osg_notation_take_version(DioOsgNotation *self);
/* Zeroed memory, and memory from GLib, that last as long as the schema. */
gpointer dio_osg_notation_new(DioOsgNotation *self, gsize size);
gpointer dio_osg_notation_keep(DioOsgNotation *self, gpointer memory);
/* The class exists from its first mention. */
DioOsgClass *dio_osg_notation_get_class(DioOsgNotation *self, const char *name);

const DioOsgType *dio_osg_notation_parse_words(DioOsgNotation *self, DioOsgTypeKind kind);
const DioOsgWire *dio_osg_notation_parse_sequence(DioOsgNotation *self, const DioOsgType **type);
DioOsgValue dio_osg_notation_parse_default(DioOsgNotation *self, const DioOsgType *type);
void dio_osg_notation_parse_all(DioOsgNotation *self);
