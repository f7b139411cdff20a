#pragma once

#include "CoreMinimal.h"
#include "EnvironmentQuery/EnvQueryTypes.h"
#include "Subsystems/WorldSubsystem.h"
#include "ZombieQueryCache.generated.h"

class UEnvQuery;

/** When a query may use another zombie's answer. Queries that differ in this share nothing. */
USTRUCT(BlueprintType)
struct FZombieQuerySharing
{
	GENERATED_BODY()

	/** Shares over the wide range of Project Settings, not the narrow one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	bool bWideRange = false;

	/** Both must have the same main target, and not a null one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	bool bSameMainTarget = false;

	/** Both must have the same alternate target, and not a null one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	bool bSameAlternateTarget = false;

	/** Both must close on the same main target from a like direction, with the asker the farther from it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	bool bSimilarApproach = false;
};

USTRUCT(BlueprintType)
struct FZombieQueryRequest
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	TObjectPtr<UEnvQuery> Query = nullptr;

	/** Single Best Item gives neighbours the same item. The other modes hand out, in turn, those that score near the best. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	TEnumAsByte<EEnvQueryRunMode::Type> RunMode = EEnvQueryRunMode::SingleResult;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	TArray<FEnvNamedValue> Parameters;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	FZombieQuerySharing Sharing;

	/** An answer is not reused once its target has moved by the range. The query itself finds its target through its contexts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	TObjectPtr<AActor> MainTarget = nullptr;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zombie Optimize")
	TObjectPtr<AActor> AlternateTarget = nullptr;
};

USTRUCT(BlueprintType)
struct FZombieQueryResult
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	bool bSucceeded = false;

	/** Whether it came from another zombie's query. */
	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	bool bWasReused = false;

	/** Null if the item is a point. */
	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	TObjectPtr<AActor> Actor = nullptr;

	UPROPERTY(BlueprintReadOnly, Category = "Zombie Optimize")
	FVector Location = FVector::ZeroVector;
};

DECLARE_DELEGATE_OneParam(FZombieQueryFinished, const FZombieQueryResult&);
DECLARE_DYNAMIC_DELEGATE_OneParam(FZombieQueryFinishedSignature, const FZombieQueryResult&, Result);

/** Runs a server's environment queries, and lets a zombie use the answer that a neighbour has or is about to get. */
UCLASS()
class ZOMBIEOPTIMIZE_API UZombieQueryCache : public UWorldSubsystem
{
	GENERATED_BODY()

public:
	/**
	 * Calls back once. If that was inside this call, as for a reused answer, it returns 0, and otherwise a number for CancelQuery.
	 * A querier that is not an active zombie runs its query without the cache.
	 */
	int64 RunQuery(AActor* Querier, const FZombieQueryRequest& Request, FZombieQueryFinished OnFinished);

	/** Calls back once. If that was inside this call, as for a reused answer, it returns 0, and otherwise a number for Cancel Query. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize", meta = (DisplayName = "Run Cached Query"))
	int64 K2_RunQuery(AActor* Querier, const FZombieQueryRequest& Request, FZombieQueryFinishedSignature OnFinished);

	/** The query does not call back. A zombie that waited for it runs its own. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void CancelQuery(int64 QueryId);

	/** Drops the answers that were given in a sphere or that point into it, as where a wall was built. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Zombie Optimize")
	void ClearArea(FVector Center, float RadiusCm);

	/** Counts the answers held, the queries that run and the questions that wait. It visits each. */
	UFUNCTION(BlueprintPure, Category = "Zombie Optimize")
	int32 CountEntries() const;

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;
};
