#include "scene/explain/turn.h"

#include "scene/explain/subject.h"

DioTurn dio_turn_find(DioWalk *walk, const DioVisit *visit, const DioState *state)
{
    const DioPath *path = dio_walk_get_whole_path(walk);
    const DioNodePass *pass = visit->pass;
    DioTurn turn = {.order = DIO_PASS_WITHIN,
                    .is_coated = dio_path_find_coating(path) != NULL,
                    .bin = dio_state_get_bin_path(state)};
    const DioPath *innermost = NULL;

    for (const DioPath *above = path->parent; pass && above; above = above->parent) {
        if (!dio_node_get_class(dio_path_get_node(above))->get_pass)
            continue;
        turn.is_vague = innermost != NULL;
        innermost = innermost ? innermost : above;
    }
    if (!innermost)
        return turn;

    turn.has_own_eye = !pass->shares_depths;
    if (pass->order != DIO_PASS_WITHIN || turn.is_vague) {
        turn.camera = innermost->link->target;
        turn.camera_hash = innermost->hash;
        turn.order = pass->order;
        turn.rank = pass->rank;
        turn.clears_depth = pass->clears_depth;
    }
    return turn;
}

int dio_turn_compare(const DioTurn *a, const DioTurn *b)
{
    if (!dio_turn_shares_camera(a, b)) {
        if (a->is_vague || b->is_vague)
            return 0;
        return a->order != b->order ? (int) a->order - (int) b->order
                                    : (a->rank > b->rank) - (a->rank < b->rank);
    }
    if (a->is_coated || b->is_coated)
        return 0;

    /* Bins that differ only in how they sort are one bin. */
    DioBinPath other = b->bin;
    other.order = a->bin.order;
    return dio_bin_path_compare(&a->bin, &other);
}
