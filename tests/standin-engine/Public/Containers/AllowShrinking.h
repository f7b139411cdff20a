#pragma once

#include "CoreTypes.h"

enum class EAllowShrinking : uint8
{
	No,
	Yes
};
