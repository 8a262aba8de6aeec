#include "app/application.h"
#include "app/toolkit.h"
#include "base/files.h"
#include "base/locale.h"
#include "experiment/lane.h"

int
main (int argc, char **argv)
{
  ard_survive_file_size_limit ();
  ard_prefer_software_drawing ();
  ard_locale_init ();
  g_autoptr (ArdApplication) application = ard_application_new ();
  int status = g_application_run (G_APPLICATION (application), argc, argv);
  ard_lanes_drain ();
  return status;
}
