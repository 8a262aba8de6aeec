/* The engine's errors. Each message is a translated sentence that names the cause. */
#pragma once

#include <glib.h>

#define ARD_ERROR (ard_error_quark ())
GQuark ard_error_quark (void);

typedef enum
{
  ARD_ERROR_CANCELLED,
  ARD_ERROR_NOT_FOUND, /* a data file is not where it should be */
  ARD_ERROR_FILE,      /* unreadable, empty, or not a text table */
  ARD_ERROR_ENCODING,  /* the bytes are not text in the chosen encoding */
  ARD_ERROR_SYNTAX,    /* other import options may read it */
  ARD_ERROR_LIMIT,     /* past a stated limit, or too large for this computer */
  ARD_ERROR_INVALID,   /* a setting that makes no sense, or not for this data */
  ARD_ERROR_NO_TARGET, /* the data has no column of the target's name */
} ArdError;

/* Sets @error and returns false. */
#define ard_fail(error, code, ...) (g_set_error (error, ARD_ERROR, code, __VA_ARGS__), false)
/* Sets @error and returns NULL. */
#define ard_fail_null(error, code, ...) (g_set_error (error, ARD_ERROR, code, __VA_ARGS__), NULL)

/* Refuses, before it starts, work that needs about @bytes when the computer does not have them. */
bool ard_check_memory (double bytes, GError **error);
