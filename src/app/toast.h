/* One short message at a time, at the foot of an overlay. */
#pragma once

#include <adwaita.h>

/* Says @text, which is plain, in place of the last message. It goes after a moment, unless it has a
 * button that cancels through @cancel_action. */
void ard_toast_show (AdwToastOverlay *overlay, const char *text, const char *cancel_action);
void ard_toast_dismiss (AdwToastOverlay *overlay);
