#pragma once

#include "Engine/NetConnection.h"
#include "ChildConnection.generated.h"

UCLASS()
class UChildConnection : public UNetConnection
{
	GENERATED_BODY()

public:
	UPROPERTY()
	TObjectPtr<UNetConnection> Parent;

	UChildConnection* GetUChildConnection() override { return this; }
	int32 IsNetReady(bool Saturate) override { return Parent->IsNetReady(Saturate); }
};
