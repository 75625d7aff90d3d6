#include "app/commands/gestures.h"

#include <glib/gi18n-lib.h>

const DioGestureHelp dio_pointer_gestures[] = {
    {N_("Getting Around")},
    {N_("Orbit"), N_("Middle drag, or Alt+drag")},
    {N_("Pan"), N_("Shift+middle drag, or Alt+Shift+drag")},
    {N_("Zoom"), N_("Wheel, or Alt+Ctrl+drag")},
    {N_("Fly"), N_("Right button with W, A, S, D, Q, E")},
    {N_("View from a side"), N_("Click an axis in the corner")},

    {N_("Touchpad")},
    {N_("Orbit"), N_("Two fingers")},
    {N_("Pan"), N_("Shift+two fingers")},
    {N_("Zoom"), N_("Pinch, or Ctrl+two fingers")},

    {N_("Selecting")},
    {N_("Select a model"), N_("Click")},
    {N_("Go one part deeper"), N_("Double-click")},
    {N_("Select the shape itself"), N_("Ctrl+click")},
    {N_("Add or remove"), N_("Shift+click")},
    {N_("Select what is behind"), N_("Alt+click")},
    {N_("Select with a box"), N_("Drag")},
    {N_("Context menu"), N_("Right-click")},

    {N_("Paths and Points")},
    {N_("Move a point, or choose it"), N_("Drag, or click")},
    {N_("Insert a point"), N_("Drag a ring between two")},
    {N_("Make a tangent automatic"), N_("Double-click its handle")},
    {N_("Close a path"), N_("Click its first point")},

    {N_("While Dragging")},
    {N_("Go finer"), N_("Shift")},
    {N_("Snap"), N_("Ctrl")},
    {N_("Cancel"), N_("Esc")},

    {N_("Scene Tree")},
    {N_("Rename"), N_("Double-click")},
    {N_("Put in a group"), N_("Drag onto it")},
    {N_("Change the order"), N_("Drag between rows")},

    {N_("Fields")},
    {N_("Scrub a number"), N_("Drag sideways")},
    {N_("Reset, copy or drive"), N_("Right-click")},
    {N_("Set or remove a key"), N_("Click the diamond")},

    {N_("Timeline")},
    {N_("Scrub"), N_("Drag in the ruler")},
    {N_("Add a key"), N_("Double-click a track")},
    {N_("Copy keys"), N_("Ctrl+drag")},
    {N_("Move between frames"), N_("Alt+drag")},
    {N_("Zoom"), N_("Ctrl+wheel")},
    {N_("Pan"), N_("Shift+wheel, or middle drag")},

    {N_("Connections")},
    {N_("Wire"), N_("Drag from a dot")},
    {N_("Add an engine that fits"), N_("Click a free dot")},
    {N_("Move or remove a wire"), N_("Drag its input end")},
    {N_("Show components"), N_("Double-click a row")},
    {N_("Zoom"), N_("Wheel")},
    {N_("Pan"), N_("Middle drag, or Alt+drag")},
    {0},
};

const DioGestureHelp dio_key_gestures[] = {
    {N_("Window")},
    {N_("Main menu"), N_("F10")},
    {N_("Context menu"), N_("Shift+F10")},
    {N_("Move a divider"), N_("F8, then the arrows")},

    {N_("Viewport")},
    {N_("Move, turn or scale by a step"), N_("Arrows, Page Up, Page Down")},
    {N_("The same by a tenth"), N_("Shift+arrows")},
    {N_("Orbit"), N_("Ctrl+arrows")},
    {N_("Pan"), N_("Ctrl+Shift+arrows")},

    {N_("Paths and Points")},
    {N_("Draw higher or lower"), N_("Page Up, Page Down")},
    {N_("Take back the last point"), N_("Backspace")},
    {N_("Stop drawing"), N_("Enter, or Esc")},
    {N_("Delete the chosen point"), N_("Delete")},

    {N_("Scene Tree")},
    {N_("Expand or collapse"), N_("Right, Left")},
    {N_("The same for all below"), N_("Shift+Right, Shift+Left")},
    {N_("Select the first match"), N_("Enter in the filter")},

    {N_("Fields")},
    {N_("Step a number"), N_("Up, Down")},
    {N_("Discard what was typed"), N_("Esc")},
    {N_("Copy the value"), N_("Ctrl+Alt+C")},
    {N_("Paste the value"), N_("Ctrl+Alt+V")},
    {N_("Reset the value"), N_("Ctrl+Alt+R")},

    {N_("Timeline")},
    {N_("Go from key to key"), N_("Ctrl+Left, Ctrl+Right")},
    {N_("Add a key"), N_("I")},
    {N_("Move keys"), N_("Left, Right")},
    {N_("Stretch keys"), N_("Shift+Left, Shift+Right")},
    {N_("Tilt a tangent"), N_("Shift+Up, Shift+Down")},
    {N_("Zoom"), N_("Plus, Minus")},
    {N_("Pan"), N_("Page Up, Page Down")},

    {N_("Connections")},
    {N_("Go from row to row"), N_("Arrows")},
    {N_("Wire the row"), N_("Enter")},
    {N_("Move boxes"), N_("Shift+arrows")},
    {0},
};
