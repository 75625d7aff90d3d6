/* The dialog that asks how to add some model files, and then reads them in the background. */
#pragma once

#include "app/editor.h"

/* @files is a list of GFile, in which a folder stands for the models in it. */
void dio_add_dialog_present(DioEditor *editor, GListModel *files);
