/* Paths, and files written whole or not at all. */
#pragma once

#include <glib.h>

/* The absolute path with every link followed, so that “..” means what the system takes it for. */
char *ard_path_resolve (const char *path);
/* The same for its folder alone: a file that is a link keeps its own name. */
char *ard_path_absolute (const char *path);

/* The absolute @path as seen from @folder, with forward slashes; or as it is, where @folder is NULL
 * or on another drive. */
char *ard_path_relative (const char *path, const char *folder);

/* Whether both paths lead to one file that exists. */
bool ard_same_file (const char *a, const char *b);

/* A text that changes whenever the file is written; NULL where there is no file. */
char *ard_file_version (const char *path);

/* For main(). A limit on the size of files is then an error, like a full disk. */
void ard_survive_file_size_limit (void);

/* Whatever happens, @path ends up with its old contents or the new ones, whole. A link is followed,
 * permissions are kept, and a read-only file is refused. A device or a pipe is written to. */
bool ard_write_file (const char *path, const void *contents, size_t length, GError **error);
