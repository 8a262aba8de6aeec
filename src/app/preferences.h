/* What is remembered from one launch to the next, in the user's state folder. Main thread only. */
#pragma once

#include <glib.h>

/* The path of @name in that folder. */
char *ard_state_path (const char *name);

int ard_preference_get (const char *key, int fallback);
void ard_preference_set (const char *key, int value);

/* What was opened lately and is still there, newest first. Each entry stands for the files that
 * were opened together, and is valid UTF-8. */
GStrv ard_recent_list (void);
void ard_recent_add (const char *const *paths);
GStrv ard_recent_paths (const char *entry);
/* The names of its files, for people. */
char *ard_recent_title (const char *entry);
/* The folder of the newest entry, or NULL. */
char *ard_recent_folder (void);
