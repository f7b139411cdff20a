#pragma once

#include "Engine/EngineTypes.h"
#include "Perception/AISense.h"
#include "AIPerceptionSystem.generated.h"

UCLASS()
class UAIPerceptionSystem : public UObject
{
	GENERATED_BODY()

public:
	static bool RegisterPerceptionStimuliSource(UObject* WorldContextObject, TSubclassOf<UAISense> Sense, AActor* Target);
};
