// Ken Perlin's improved noise of 2002, in floats, as Codea computes it.
#pragma once

// From -1 to 1 where no coordinate is negative.
float rt_noise(const float point[3]);
