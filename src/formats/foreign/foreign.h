/* The formats that assimp reads. The helper process does so, and hands over a project. */
#pragma once

#include "formats/foreign/protocol.h"
#include "formats/formats.h"

/* A DioFormat's `read`. The format's options are its DioForeignQuirks. */
gboolean dio_foreign_read(const DioReading *reading, GError **error);
