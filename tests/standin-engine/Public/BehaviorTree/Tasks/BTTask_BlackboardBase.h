#pragma once

#include "BehaviorTree/BTTaskNode.h"
#include "BTTask_BlackboardBase.generated.h"

UCLASS(Abstract)
class UBTTask_BlackboardBase : public UBTTaskNode
{
	GENERATED_BODY()

public:
	UBTTask_BlackboardBase(const FObjectInitializer& ObjectInitializer)
		: Super(ObjectInitializer)
	{
	}
	void InitializeFromAsset(UBehaviorTree& Asset) override;
	FName GetSelectedBlackboardKey() const { return BlackboardKey.SelectedKeyName; }

protected:
	FBlackboardKeySelector BlackboardKey;
};
