/* The rows' functions for a node's descriptions and its values by name. */
#pragma once

#include "formats/osg/classes.h"

void dio_osg_read_descriptions(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row);
void dio_osg_write_descriptions(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);
void dio_osg_read_user_data(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row);
void dio_osg_write_user_data(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row);
