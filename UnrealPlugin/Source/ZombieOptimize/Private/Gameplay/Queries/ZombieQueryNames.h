#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "UObject/ObjectKey.h"

class AActor;
class FZombieHandles;
class UEnvQuery;

/** The numbers by which the core's cache knows templates, parameters and actors. */
class FZombieQueryNames
{
public:
	explicit FZombieQueryNames(FZombieHandles& InHandles);

	uint64 NumberTemplate(const UEnvQuery& Query);
	const TArray<FString>& GetTemplateNames() const { return TemplateNames; }
	uint64 NumberParameter(FName Name);

	/** Holds the actor's handle until it is dropped. A null or destroyed actor gives null. */
	ZoptHandle HoldActor(AActor* Actor);
	/** Returns the handle that was held, or null. */
	ZoptHandle DropActor(const AActor& Actor);
	void DropDestroyedActors(TFunctionRef<void(ZoptHandle)> OnDropped);
	const TSet<ZoptHandle>& GetHeldActors() const { return HeldActors; }

private:
	FZombieHandles& Handles;
	TMap<TObjectKey<UEnvQuery>, uint64> Templates;
	TArray<FString> TemplateNames;
	TMap<FName, uint64> Parameters;
	TSet<ZoptHandle> HeldActors;
};
