#pragma once

#include "Containers/ArrayView.h"
#include "Containers/Map.h"
#include "Containers/StringConv.h"
#include "CoreGlobals.h"
#include "Delegates/Delegate.h"
#include "HAL/PlatformTime.h"
#include "Internationalization/Text.h"
#include "Math/Transform.h"
#include "Misc/Optional.h"
#include "Templates/SharedPointer.h"
