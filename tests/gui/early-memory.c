/* GLib allocates its first table of quarks as it loads, and abandons it on purpose once GTK has
 * filled it. Its stack has no name to suppress, so LeakSanitizer is told to pass over whatever the
 * libraries allocate before the program starts. */

void __lsan_disable (void) __attribute__ ((weak)); /* NOLINT(bugprone-reserved-identifier) */
void __lsan_enable (void) __attribute__ ((weak));  /* NOLINT(bugprone-reserved-identifier) */

static void
before_libraries (void)
{
  if (__lsan_disable)
    __lsan_disable ();
}

__attribute__ ((used,
                section (".preinit_array"))) static void (*const first) (void) = before_libraries;

[[gnu::constructor]] static void
after_libraries (void)
{
  if (__lsan_enable)
    __lsan_enable ();
}
