/* The user's language and number format. */
#pragma once

/* Call it first in main(). ARDOISE_LOCALEDIR names translations that are not installed. */
void ard_locale_init (void);
