#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>

#ifdef G_OS_UNIX
#include <sys/resource.h>
#include <unistd.h>
#endif

GQuark
ard_error_quark (void)
{
  return g_quark_from_static_string ("ard-error");
}

#ifdef G_OS_UNIX
/* What already counts against a cap on address space; 0 where the system does not tell. */
static double
mapped_bytes (void)
{
  g_autofree char *pages = NULL;

  g_file_get_contents ("/proc/self/statm", &pages, NULL, NULL);
  return pages != NULL ? g_ascii_strtod (pages, NULL) * (double)sysconf (_SC_PAGESIZE) : 0;
}
#endif

/* The most that one piece of work may take: half of what the process can have. */
static double
memory_allowance (void)
{
  double bytes = 8e9;
#ifdef G_OS_UNIX
  struct rlimit limit;
  static const int caps[] = { RLIMIT_AS, RLIMIT_DATA };

  bytes = (double)sysconf (_SC_PHYS_PAGES) * (double)sysconf (_SC_PAGESIZE);
  for (size_t i = 0; i < G_N_ELEMENTS (caps); i++)
    if (getrlimit (caps[i], &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
      bytes = fmin (
          bytes, fmax ((double)limit.rlim_cur - (caps[i] == RLIMIT_AS ? mapped_bytes () : 0), 0));
#endif
  return bytes / 2;
}

bool
ard_check_memory (double bytes, GError **error)
{
  if (bytes < 16e6)
    return true;

  double allowance = memory_allowance ();
  if (bytes <= allowance)
    return true;

  g_autofree char *needed = g_format_size ((guint64)MIN (bytes, 1e18));
  g_autofree char *available = g_format_size ((guint64)allowance);
  return ard_fail (error, ARD_ERROR_LIMIT,
                   _ ("This needs about %s of memory, and this computer can spare %s. Use fewer "
                      "rows or columns."),
                   needed, available);
}
