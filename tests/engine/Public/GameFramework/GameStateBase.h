#pragma once

#include "GameFramework/Info.h"
#include "GameStateBase.generated.h"

UCLASS()
class AGameStateBase : public AInfo
{
	GENERATED_BODY()

public:
	AGameStateBase(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	virtual bool HasBegunPlay() const { return bReplicatedHasBegunPlay; }
	virtual void HandleBeginPlay();
	void PostInitializeComponents() override;

protected:
	virtual void OnRep_ReplicatedHasBegunPlay();
	UPROPERTY(ReplicatedUsing = OnRep_ReplicatedHasBegunPlay)
	bool bReplicatedHasBegunPlay = false;
};
