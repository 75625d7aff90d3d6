/* Whether the section plane, clip planes, a Crop or a Scissor take a part away, or some of it. */
#pragma once

#include "scene/explain/subject.h"
#include "scene/walk/cuts.h"

DioFinding dio_examine_planes(const DioSubject *subject, const DioCuts *cuts);
DioFinding dio_examine_crops(const DioSubject *subject);
/* For the node at @path, whose @visit has DIO_ABSENCE_CROPPED. */
DioFinding dio_explain_cropping(const DioVisit *visit, DioPath *path);
DioFinding dio_examine_scissor(const DioSubject *subject, const DioCuts *cuts);
