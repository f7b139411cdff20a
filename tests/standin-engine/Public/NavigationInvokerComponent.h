#pragma once

#include "Components/ActorComponent.h"
#include "NavigationInvokerComponent.generated.h"

UCLASS()
class UNavigationInvokerComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UNavigationInvokerComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	void SetGenerationRadii(const float GenerationRadius, const float RemovalRadius)
	{
		TileGenerationRadius = GenerationRadius;
		TileRemovalRadius = RemovalRadius;
	}
	float GetGenerationRadius() const { return TileGenerationRadius; }
	void Activate(bool bReset = false) override;
	void Deactivate() override;

protected:
	float TileGenerationRadius = 3000;
	float TileRemovalRadius = 5000;
};
