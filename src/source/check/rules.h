// The checks that need only a program's text. Each adds what it finds.
#pragma once
#include "source/check/survey.h"

// objc, Codea 4, devices, the network, and behaviour that depends on the program's age.
void rt_check_features(const RtSurvey *survey, RtFindings *findings);
// Globals that are called or indexed while nothing has defined them. Returns true if every run meets one. With
// `lacks_dependency`, reports only those.
bool rt_check_undefined(RtSurvey *survey, bool lacks_dependency, RtFindings *findings);
// Each line that would fail in Codea because it uses `reticle` without testing for it.
void rt_check_for_codea(RtSurvey *survey, RtFindings *findings);
