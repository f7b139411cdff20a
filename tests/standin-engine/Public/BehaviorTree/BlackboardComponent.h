#pragma once

#include "BehaviorTree/BlackboardData.h"
#include "Components/ActorComponent.h"
#include "BlackboardComponent.generated.h"

/** A wrong name or type fails in silence. */
UCLASS()
class UBlackboardComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UBlackboardData* GetBlackboardAsset() const { return BlackboardAsset; }
	FBlackboard::FKey GetKeyID(const FName& KeyName) const { return BlackboardAsset->GetKeyID(KeyName); }
	TSubclassOf<UBlackboardKeyType> GetKeyType(FBlackboard::FKey KeyID) const { return BlackboardAsset->GetKeyType(KeyID); }
	UObject* GetValueAsObject(const FName& KeyName) const;
	FVector GetValueAsVector(const FName& KeyName) const;
	float GetValueAsFloat(const FName& KeyName) const;
	int32 GetValueAsInt(const FName& KeyName) const;
	bool GetValueAsBool(const FName& KeyName) const;
	void SetValueAsObject(const FName& KeyName, UObject* ObjectValue);
	void SetValueAsVector(const FName& KeyName, FVector VectorValue);
	void SetValueAsFloat(const FName& KeyName, float FloatValue);
	void SetValueAsInt(const FName& KeyName, int32 IntValue);
	void SetValueAsBool(const FName& KeyName, bool BoolValue);
	bool IsVectorValueSet(const FName& KeyName) const;
	void ClearValue(const FName& KeyName) { StandInValues.Remove(KeyName); }

protected:
	UPROPERTY()
	TObjectPtr<UBlackboardData> BlackboardAsset;

private:
	struct FStandInValue
	{
		TWeakObjectPtr<UObject> Object;
		FVector Vector{MAX_flt, MAX_flt, MAX_flt};
		double Number = 0;
	};
	FStandInValue StandInRead(FName KeyName, const UClass* Type) const;
	void StandInWrite(FName KeyName, const UClass* Type, const FStandInValue& Value);
	TMap<FName, FStandInValue> StandInValues;
};
