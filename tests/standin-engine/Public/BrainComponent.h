#pragma once

#include "Components/ActorComponent.h"
#include "BrainComponent.generated.h"

class AAIController;
class UBlackboardComponent;

UCLASS(Abstract)
class UBrainComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	AAIController* GetAIOwner() const;
	UBlackboardComponent* GetBlackboardComponent();
	virtual void RestartLogic() {}
	virtual void StopLogic(const FString& Reason) {}
};
