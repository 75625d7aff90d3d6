/* The dialog of Export Picture, Export Frames and Export Orthophoto. */
#pragma once

#include "app/viewport/export/export-job.h"

/* For frames it also asks for a range, a rate, and pictures or video. */
void dio_export_dialog_present(DioViewport *viewport, DioExportKind kind);
