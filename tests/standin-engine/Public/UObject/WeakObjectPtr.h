#pragma once

#include "StandIn/WeakReference.h"
#include "UObject/WeakObjectPtrTemplates.h"

struct FWeakObjectPtr : FStandInWeakReference
{
	using FStandInWeakReference::FStandInWeakReference;
};
