/* Whether the section plane, clip planes or a Scissor take a part away, or some of it. */
#pragma once

#include "scene/explain/subject.h"
#include "scene/walk/cuts.h"

DioFinding dio_examine_planes(const DioSubject *subject, const DioCuts *cuts);
DioFinding dio_examine_scissor(const DioSubject *subject, const DioCuts *cuts);
