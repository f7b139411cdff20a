#pragma once

#include "Net/Core/PropertyConditions/PropertyConditions.h"
#include "UObject/CoreNet.h"
#include "UObject/UnrealType.h"

struct FDoRepLifetimeParams
{
	ELifetimeCondition Condition = COND_None;
	ELifetimeRepNotifyCondition RepNotifyCondition = REPNOTIFY_OnChanged;
	bool bIsPushBased = false;
	/** Stands for a fast array: it is sent only where it differs from what the connection is thought to have. */
	bool bStandInIsDeltaSerialized = false;
};

void StandInReplicateProperty(TArray<FLifetimeProperty>& Properties, const UClass* Class, FName Name, const FDoRepLifetimeParams& Params);

inline FProperty* GetReplicatedProperty(const UClass* CallingClass, const UClass* PropClass, const FName& PropName)
{
	FProperty* Property = PropClass->FindPropertyByName(PropName);
	check(Property && Property->HasAnyPropertyFlags(CPF_Net));
	return Property;
}

#define DOREPLIFETIME_ACTIVE_OVERRIDE(Class, Field, bIsActive) \
	{ \
		static const FProperty* const Property = GetReplicatedProperty(StaticClass(), Class::StaticClass(), #Field); \
		UE::Net::Private::FNetPropertyConditionManager::Get().SetPropertyActiveOverride(this, Property->RepIndex, bIsActive); \
	}
#define DOREPLIFETIME_WITH_PARAMS(Class, Field, Params) \
	{ \
		static_assert(std::is_base_of_v<Class, ThisClass> && !std::is_void_v<decltype(this->Field)>); \
		StandInReplicateProperty(OutLifetimeProps, Class::StaticClass(), #Field, Params); \
	}
#define DOREPLIFETIME_WITH_PARAMS_FAST(Class, Field, Params) DOREPLIFETIME_WITH_PARAMS(Class, Field, Params)
#define DOREPLIFETIME_CONDITION_NOTIFY(Class, Field, Condition, Notify) \
	DOREPLIFETIME_WITH_PARAMS(Class, Field, (FDoRepLifetimeParams{Condition, Notify}))
#define DOREPLIFETIME_CONDITION(Class, Field, Condition) DOREPLIFETIME_CONDITION_NOTIFY(Class, Field, Condition, REPNOTIFY_OnChanged)
#define DOREPLIFETIME(Class, Field) DOREPLIFETIME_CONDITION(Class, Field, COND_None)
#define RESET_REPLIFETIME_CONDITION(Class, Field, Condition) DOREPLIFETIME_CONDITION(Class, Field, Condition)
#define RESET_REPLIFETIME(Class, Field) DOREPLIFETIME(Class, Field)
#define DISABLE_REPLICATED_PROPERTY(Class, Field) DOREPLIFETIME_CONDITION(Class, Field, COND_Never)
