#pragma once

#include "Components/ActorComponent.h"
#include "AIPerceptionComponent.generated.h"

UCLASS()
class UAIPerceptionComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	void OnRegister() override;
	/** Also stops others from perceiving its pawn. */
	void OnUnregister() override;
};
