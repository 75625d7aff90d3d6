#include "edit/transform/visibility.h"

static void set_flag(DioNode *node, DioObjectFlags flag, gboolean on)
{
    if (flag == DIO_OBJECT_HIDDEN)
        dio_node_set_hidden(node, on);
    else if (on)
        node->object.flags |= flag;
    else
        node->object.flags &= ~flag;
}

gboolean dio_paths_have_flag(const GPtrArray *paths, DioObjectFlags flag)
{
    for (guint i = 0; i < paths->len; i++) {
        if (!(dio_path_get_node(paths->pdata[i])->object.flags & flag))
            return FALSE;
    }
    return paths->len > 0;
}

void dio_edit_toggle_flag(DioDocument *self, const GPtrArray *paths, DioObjectFlags flag)
{
    const gboolean on = !dio_paths_have_flag(paths, flag);

    for (guint i = 0; i < paths->len; i++)
        set_flag(dio_path_get_node(paths->pdata[i]), flag, on);
    dio_document_update(self);
}

void dio_edit_toggle_node_flag(DioDocument *self, DioNode *node, DioObjectFlags flag)
{
    set_flag(node, flag, !(node->object.flags & flag));
    dio_document_update(self);
}

void dio_edit_clear_flag(DioDocument *self, DioObjectFlags flag)
{
    DioIdIter iter = {&dio_document_get_graph(self)->objects};

    for (DioObject *object; (object = dio_id_iter_next(&iter));) {
        if (object->flags & flag)
            set_flag(DIO_NODE(object), flag, FALSE);
    }
    dio_document_update(self);
}
