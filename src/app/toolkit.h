/* What has changed in GTK and libadwaita since the oldest versions that we support.
 *
 * Each dialog is modal and returns at once. @object is an engine object or NULL, kept until the
 * callback. Texts are plain. */
#pragma once

#include <gtk/gtk.h>

/* Unless the user has chosen a renderer, draws without OpenGL. Figures arrive as finished pixels,
 * so it has little to do, and on a classroom computer with no graphics driver it would cost a
 * second at launch and most of each frame. Call it before any thread starts. */
void ard_prefer_software_drawing (void);

/* Not called if the user gives up. @paths ends with NULL, and is never empty. */
typedef void (*ArdChosenFunc) (GtkWindow *parent, const char *const *paths, const void *object);

/* CSV files, several at once, and experiments if @with_experiments. @folder may be NULL. */
void ard_choose_files (GtkWindow *parent, const char *title, const char *folder,
                       bool with_experiments, ArdChosenFunc chosen, const void *object);
/* One path to write to, which ends with @extension, dot included. @name lacks it. */
void ard_choose_destination (GtkWindow *parent, const char *title, const char *folder,
                             const char *name, const char *extension, ArdChosenFunc chosen,
                             const void *object);

typedef enum
{
  ARD_ANSWER_CANCEL,
  ARD_ANSWER_DISCARD,
  ARD_ANSWER_ACCEPT,
} ArdAnswer;

typedef struct
{
  const char *heading;
  const char *body;
  const char *buttons[3]; /* by answer, with mnemonics; NULL for none */
} ArdQuestion;

typedef void (*ArdAnswerFunc) (GtkWindow *parent, ArdAnswer answer, const void *object);

/* @answered may be NULL. */
void ard_ask (GtkWindow *parent, const ArdQuestion *question, ArdAnswerFunc answered,
              const void *object);
void ard_tell (GtkWindow *parent, const char *heading, const char *body);
