/* An experiment as a scikit-learn script that prints the same numbers.
 *
 * The script reads the user's own files wherever pandas reads them as Ardoise does. Otherwise, and
 * for generated data, it reads a clean copy, whose name comes from its contents. Finding out means
 * reading the files again, so none of this belongs on the main thread. */
#pragma once

#include "experiment/results.h"

/* For a script kept in @folder, with paths relative to itself; or, with NULL, for one to show and
 * to paste, which is run in the folder of its data. */
char *ard_python_script (const ArdResults *results, const char *folder);
/* For a script that is run in any folder of this computer. Its data is as for a NULL @folder. */
char *ard_python_absolute_script (const ArdResults *results);

/* Writes the clean copy, if that script needs one: in @folder or, with NULL, in the user's data
 * folder. */
bool ard_python_save_data (const ArdResults *results, const char *folder, GError **error);

/* Where that copy goes, or NULL where none is needed. */
char *ard_python_data_path (const ArdResults *results, const char *folder);

/* The script and its data, for a script at @path. */
bool ard_python_save (const ArdResults *results, const char *path, GError **error);
