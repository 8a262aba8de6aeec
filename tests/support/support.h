/* What many tests need. Paths are good until the test ends. */
#pragma once

#include <glib.h>

/* A file of this project, such as "data/examples/iris.csv". */
const char *test_source_path (const char *relative);

/* A file under $ARDOISE_TEST_DATA. Without that variable, skips the test and returns NULL. */
const char *test_external_path (const char *relative);

/* A new file in a folder that is removed after the test. With NULL @contents, only its path. */
const char *test_write_file (const char *name, const char *contents);
