#pragma once

#include "Modules/ModuleManager.h"
