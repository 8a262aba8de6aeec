/* libadwaita 1.2 uses a toast after freeing it if it has faded out before it has slid in, which
 * takes up to 200 ms longer. So the toast on show is reworded rather than replaced, and is
 * dismissed only after a delay. */
#include "app/toast.h"

#include <glib/gi18n.h>

constexpr int DISMISSAL_MILLISECONDS = 250;
constexpr int SHOWN_SECONDS = 3;
#define CURRENT_KEY "ard-current-toast"

typedef struct
{
  AdwToast *toast; /* the overlay's, or NULL */
  unsigned dismissal;
} Current;

static Current *
current_of (AdwToastOverlay *overlay)
{
  if (g_object_get_data (G_OBJECT (overlay), CURRENT_KEY) == NULL)
    g_object_set_data_full (G_OBJECT (overlay), CURRENT_KEY, g_new0 (Current, 1), g_free);
  return g_object_get_data (G_OBJECT (overlay), CURRENT_KEY);
}

/* An overlay also dismisses its toast as it is disposed of. */
static void
on_dismissed (AdwToast *toast, Current *current)
{
  g_signal_handlers_disconnect_by_data (toast, current);
  g_clear_handle_id (&current->dismissal, g_source_remove);
  current->toast = NULL;
}

void
ard_toast_show (AdwToastOverlay *overlay, const char *text, const char *cancel_action)
{
  Current *current = current_of (overlay);
  g_autofree char *markup = g_markup_escape_text (text, -1);

  g_clear_handle_id (&current->dismissal, g_source_remove);
  if (current->toast != NULL)
    g_object_ref (current->toast);
  else
    {
      current->toast = adw_toast_new ("");
      g_signal_connect (current->toast, "dismissed", G_CALLBACK (on_dismissed), current);
    }
  adw_toast_set_title (current->toast, markup);
  adw_toast_set_button_label (current->toast, cancel_action != NULL ? _ ("_Cancel") : NULL);
  adw_toast_set_action_name (current->toast, cancel_action);
  adw_toast_set_timeout (current->toast, cancel_action != NULL ? 0 : SHOWN_SECONDS);
  /* Adding it again starts its timeout afresh. */
  adw_toast_overlay_add_toast (overlay, current->toast);
}

static void
dismiss_now (void *data)
{
  Current *current = data;

  current->dismissal = 0;
  adw_toast_dismiss (current->toast);
}

void
ard_toast_dismiss (AdwToastOverlay *overlay)
{
  Current *current = current_of (overlay);

  if (current->toast != NULL && current->dismissal == 0)
    current->dismissal = g_timeout_add_once (DISMISSAL_MILLISECONDS, dismiss_now, current);
}
