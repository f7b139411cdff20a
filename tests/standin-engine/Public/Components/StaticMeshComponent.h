#pragma once

#include "Components/PrimitiveComponent.h"
#include "StaticMeshComponent.generated.h"

class UStaticMesh;

UCLASS()
class UStaticMeshComponent : public UPrimitiveComponent
{
	GENERATED_BODY()

public:
	UStaticMeshComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	virtual bool SetStaticMesh(UStaticMesh* NewMesh);
	TObjectPtr<UStaticMesh> GetStaticMesh() const { return StaticMesh; }

private:
	UPROPERTY()
	TObjectPtr<UStaticMesh> StaticMesh;
};
