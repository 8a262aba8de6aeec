/* One short message at a time, to lay over a view. Its texts are plain.
 *
 * It stands in for AdwToastOverlay, which in libadwaita 1.2 uses a toast after freeing it when it
 * has faded out before it has slid in. */
#pragma once

#include <gtk/gtk.h>

#define ARD_TYPE_TOAST (ard_toast_get_type ())
G_DECLARE_FINAL_TYPE (ArdToast, ard_toast, ARD, TOAST, GtkBox)

/* Shows @text for a moment, or until ard_toast_dismiss(). Clicks go through it. */
void ard_toast_say (ArdToast *self, const char *text);
void ard_toast_dismiss (ArdToast *self);

/* Between those messages, shows @text and a button for @cancel_action, until every hold has been
 * released. */
void ard_toast_hold (ArdToast *self, const char *text, const char *cancel_action);
void ard_toast_release (ArdToast *self);
