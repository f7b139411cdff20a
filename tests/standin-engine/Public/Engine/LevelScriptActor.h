#pragma once

#include "GameFramework/Actor.h"
#include "LevelScriptActor.generated.h"

UCLASS()
class ALevelScriptActor : public AActor
{
	GENERATED_BODY()

public:
	ALevelScriptActor(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get())
		: Super(ObjectInitializer)
	{
		bReplicates = true;
		bAlwaysRelevant = true;
	}
};
