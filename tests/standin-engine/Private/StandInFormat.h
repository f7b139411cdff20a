#pragma once

#include "CoreMinimal.h"

#include <stdarg.h>

FString StandInFormat(const TCHAR* Format, va_list Arguments);
