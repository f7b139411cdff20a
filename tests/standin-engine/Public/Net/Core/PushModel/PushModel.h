#pragma once

class FName;
class UObject;

void StandInMarkPropertyDirty(const UObject* Object, FName PropertyName);

#define MARK_PROPERTY_DIRTY_FROM_NAME(Class, Property, Object) \
	{ \
		static const FName StandInName = GET_MEMBER_NAME_CHECKED(Class, Property); \
		StandInMarkPropertyDirty(Object, StandInName); \
	}
