#include "app/application.h"
#include "app/toolkit.h"
#include "base/locale.h"
#include "experiment/lane.h"

#include <signal.h>

int
main (int argc, char **argv)
{
#ifdef SIGXFSZ
  /* A limit on the size of files is then an error like a full disk. */
  signal (SIGXFSZ, SIG_IGN);
#endif
  ard_prefer_software_drawing ();
  ard_locale_init ();
  g_autoptr (ArdApplication) application = ard_application_new ();
  int status = g_application_run (G_APPLICATION (application), argc, argv);
  ard_lanes_drain ();
  return status;
}
