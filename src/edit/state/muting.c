#include "edit/state/muting.h"

/* By this revision, panels tell an edit from a frame of playback. */
static void announce(DioDocument *self)
{
    dio_document_get_graph(self)->edit_revision++;
    dio_document_update(self);
}

void dio_document_mute(DioDocument *self, DioStateSet *set, DioEntry entry, gboolean muted)
{
    dio_state_set_mute(set, entry, muted);
    announce(self);
}

void dio_document_unmute(DioDocument *self, const GPtrArray *sets)
{
    for (guint i = 0; i < sets->len; i++)
        dio_state_set_unmute_all(sets->pdata[i]);
    announce(self);
}
