/* For figures that show a part of a whole: one group of a per-group model, one page of a long list,
 * one panel among several. */
#pragma once

#include "plot/toolkit.h"

/* The control "group", where the model is per group. Both return the part of its pipeline that is
 * chosen, or NULL where @result is NULL or has no outcome. */
const ArdPart *ard_controls_add_part (ArdControls *controls, const ArdModelResult *result);
const ArdPart *ard_controls_part (const ArdControls *controls, const ArdModelResult *result);
/* A level of @groups for people; @group is as in ArdPart. */
const char *ard_group_name (const ArdColumn *groups, int32_t group);
/* @label, with the group after it unless @groups is NULL. The text is the picture's. */
const char *ard_group_title (ArdCanvas *canvas, const char *label, const ArdColumn *groups,
                             int32_t group);

typedef struct
{
  size_t first, count;
} ArdPage;

/* The control "page", where @total items take more than one page of at most @size. The pages are of
 * nearly equal length, and it starts on that of item @initial. */
void ard_controls_add_page (ArdControls *controls, size_t total, size_t size, size_t initial);
ArdPage ard_controls_page (const ArdControls *controls, size_t total, size_t size);
/* @format, translated, with the page's first and last item and the total. The picture's. */
const char *ard_page_describe (ArdCanvas *canvas, ArdPage page, size_t total, const char *format);

/* Says in a footnote why a model that was fitted is missing among the others, if its analysis
 * failed. */
void ard_note_failed_analysis (ArdCanvas *canvas);

#define ARD_SHARED_TITLE (ard_label_height (ARD_TEXT_BODY) + 2) /* the room that one takes */

/* Cuts off @area the titles of axes that all its panels share. Either may be NULL. */
void ard_draw_shared_titles (ArdCanvas *canvas, ArdRect *area, const char *x, const char *y);
