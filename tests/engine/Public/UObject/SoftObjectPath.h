#pragma once

#include "UObject/SoftObjectPtr.h"
