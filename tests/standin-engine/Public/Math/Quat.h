#pragma once

struct FQuat
{
	double X = 0, Y = 0, Z = 0, W = 1;
};
