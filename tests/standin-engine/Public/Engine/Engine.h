#pragma once

#include "Engine/World.h"

struct FWorldContext
{
	void SetCurrentWorld(UWorld* InWorld) { ThisCurrentWorld = InWorld; }
	UWorld* World() const { return ThisCurrentWorld; }

private:
	UWorld* ThisCurrentWorld = nullptr;
};

class UEngine
{
public:
	FWorldContext& CreateNewWorldContext(EWorldType::Type WorldType) { return *WorldList.Add_GetRef(MakeUnique<FWorldContext>()); }
	void DestroyWorldContext(UWorld* InWorld)
	{
		WorldList.RemoveAll([&](const TUniquePtr<FWorldContext>& Context) { return Context->World() == InWorld; });
	}

private:
	TArray<TUniquePtr<FWorldContext>> WorldList;
};

extern UEngine* GEngine;
