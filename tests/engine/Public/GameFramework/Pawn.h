#pragma once

#include "GameFramework/Actor.h"
#include "Pawn.generated.h"

class AController;
class APlayerState;

UCLASS()
class APawn : public AActor
{
	GENERATED_BODY()

public:
	APawn(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	UPROPERTY(Replicated)
	TObjectPtr<AController> Controller;

	AController* GetController() const { return Controller; }
	template <class T>
	T* GetController() const
	{
		return Cast<T>((UObject*)GetController());
	}
	APlayerState* GetPlayerState() const { return PlayerState; }
	virtual bool IsPlayerControlled() const { return PlayerState != nullptr; }
	virtual bool IsLocallyControlled() const;
	virtual void PossessedBy(AController* NewController);
	virtual void UnPossessed();
	void Destroyed() override;

private:
	UPROPERTY(Replicated)
	TObjectPtr<APlayerState> PlayerState;
};
