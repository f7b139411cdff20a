#include "BehaviorTree/Blackboard/BlackboardKeyType_Bool.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Float.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Int.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Object.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Vector.h"
#include "BehaviorTree/BlackboardComponent.h"

FBlackboard::FKey UBlackboardData::GetKeyID(const FName& KeyName) const
{
	return FBlackboard::FKey(Keys.IndexOfByPredicate([&](const FBlackboardEntry& Entry) { return Entry.EntryName == KeyName; }));
}

TSubclassOf<UBlackboardKeyType> UBlackboardData::GetKeyType(FBlackboard::FKey KeyID) const
{
	return Keys.IsValidIndex(KeyID) ? Keys[KeyID].KeyType->GetClass() : nullptr;
}

void FBlackboardKeySelector::ResolveSelectedKey(const UBlackboardData& BlackboardAsset)
{
	if (SelectedKeyName.IsNone() && !bNoneIsAllowedValue && !BlackboardAsset.Keys.IsEmpty())
	{
		SelectedKeyName = BlackboardAsset.Keys[0].EntryName;
	}
	SelectedKeyID = BlackboardAsset.GetKeyID(SelectedKeyName);
	SelectedKeyType = BlackboardAsset.GetKeyType(SelectedKeyID);
}

UBlackboardComponent::FStandInValue UBlackboardComponent::StandInRead(FName KeyName, const UClass* Type) const
{
	return GetKeyType(GetKeyID(KeyName)) == Type ? StandInValues.FindRef(KeyName) : FStandInValue();
}

void UBlackboardComponent::StandInWrite(FName KeyName, const UClass* Type, const FStandInValue& Value)
{
	if (GetKeyType(GetKeyID(KeyName)) == Type)
	{
		StandInValues.Add(KeyName, Value);
	}
}

UObject* UBlackboardComponent::GetValueAsObject(const FName& KeyName) const
{
	return StandInRead(KeyName, UBlackboardKeyType_Object::StaticClass()).Object.Get();
}

FVector UBlackboardComponent::GetValueAsVector(const FName& KeyName) const
{
	return StandInRead(KeyName, UBlackboardKeyType_Vector::StaticClass()).Vector;
}

bool UBlackboardComponent::IsVectorValueSet(const FName& KeyName) const
{
	return GetValueAsVector(KeyName).X != MAX_flt;
}

float UBlackboardComponent::GetValueAsFloat(const FName& KeyName) const
{
	return float(StandInRead(KeyName, UBlackboardKeyType_Float::StaticClass()).Number);
}

int32 UBlackboardComponent::GetValueAsInt(const FName& KeyName) const
{
	return int32(StandInRead(KeyName, UBlackboardKeyType_Int::StaticClass()).Number);
}

bool UBlackboardComponent::GetValueAsBool(const FName& KeyName) const
{
	return StandInRead(KeyName, UBlackboardKeyType_Bool::StaticClass()).Number != 0;
}

void UBlackboardComponent::SetValueAsObject(const FName& KeyName, UObject* ObjectValue)
{
	StandInWrite(KeyName, UBlackboardKeyType_Object::StaticClass(), {.Object = ObjectValue});
}

void UBlackboardComponent::SetValueAsVector(const FName& KeyName, FVector VectorValue)
{
	StandInWrite(KeyName, UBlackboardKeyType_Vector::StaticClass(), {.Vector = VectorValue});
}

void UBlackboardComponent::SetValueAsFloat(const FName& KeyName, float FloatValue)
{
	StandInWrite(KeyName, UBlackboardKeyType_Float::StaticClass(), {.Number = FloatValue});
}

void UBlackboardComponent::SetValueAsInt(const FName& KeyName, int32 IntValue)
{
	StandInWrite(KeyName, UBlackboardKeyType_Int::StaticClass(), {.Number = double(IntValue)});
}

void UBlackboardComponent::SetValueAsBool(const FName& KeyName, bool BoolValue)
{
	StandInWrite(KeyName, UBlackboardKeyType_Bool::StaticClass(), {.Number = double(BoolValue)});
}
