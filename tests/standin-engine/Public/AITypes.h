#pragma once

#include "Templates/SubclassOf.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class UNavigationQueryFilter;

struct FAIRequestID
{
	FAIRequestID(uint32 InRequestID = MAX_uint32)
		: RequestID(InRequestID)
	{
	}
	uint32 GetID() const { return RequestID; }
	operator uint32() const { return RequestID; }
	static const FAIRequestID CurrentRequest;

private:
	uint32 RequestID;
};

struct FAIMoveRequest
{
	FAIMoveRequest(const AActor* InGoalActor)
		: GoalActor(InGoalActor)
		, bMoveToActor(true)
	{
	}
	FAIMoveRequest(const FVector& InGoalLocation)
		: GoalLocation(InGoalLocation)
	{
	}
	FAIMoveRequest& SetNavigationFilter(TSubclassOf<UNavigationQueryFilter> Filter) { return *this; }
	FAIMoveRequest& SetCanStrafe(bool bStrafe) { return *this; }
	FAIMoveRequest& SetRequireNavigableEndLocation(bool bRequire)
	{
		bRequireNavigableEndLocation = bRequire;
		return *this;
	}
	FAIMoveRequest& SetProjectGoalLocation(bool bProject)
	{
		bProjectGoalOnNavigation = bProject;
		return *this;
	}
	FAIMoveRequest& SetAcceptanceRadius(float Radius)
	{
		AcceptanceRadius = Radius;
		return *this;
	}
	bool IsValid() const { return !bMoveToActor || GoalActor.IsValid(); }
	FVector GetDestination() const;

protected:
	TWeakObjectPtr<const AActor> GoalActor;
	FVector GoalLocation{0, 0, 0};
	bool bMoveToActor = false;
	bool bRequireNavigableEndLocation = true;
	bool bProjectGoalOnNavigation = true;
	float AcceptanceRadius = -1;
};
