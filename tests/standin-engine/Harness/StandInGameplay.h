#pragma once

#include "BehaviorTree/BehaviorTreeTypes.h"

class AActor;
class AAIController;
class UAnimMontage;
class UBehaviorTree;
class UBTTask_BlackboardBase;
class UBTTaskNode;
class UEnvQuery;
class USkeletalMeshComponent;

struct FStandInMeshState
{
	/** How often the animation graph has run. */
	int32 PoseTicks = 0;
	int32 MontagesStarted = 0;
	/** Whether the physics bodies follow a pose of this frame. */
	bool bHasFreshHitboxes = false;
	/** What the budget allocator holds, if it holds the mesh. */
	float Significance = 0;
	bool bIsThrottled = false;
};

struct FStandInMontageSettings
{
	float LengthSeconds = 1;
	FName Group = "DefaultGroup";
	float BlendOutSeconds = 0;
	/** Each section's start, and the section that follows it. */
	TArray<TPair<float, int32>> Sections{{0.f, INDEX_NONE}};
};

enum class EStandInNotify
{
	/** Runs after the update, with the frame's others. */
	Queued,
	/** Runs inside the update, as a Montage Notify does. */
	BranchingPoint,
	/** Queued, and belongs to an animation in the montage. */
	InSegment
};

/** One item that a query generates: an actor, or else a location. */
struct FStandInQueryItem
{
	FVector Location{0, 0, 0};
	AActor* Actor = nullptr;
	float Score = 1;
	/** Whether it fails one of the query's filters. */
	bool bIsRejected = false;
};

/** Makes the assets that an editor would, which last for the process, and reads what the engine keeps to itself. */
namespace StandInGameplay
{
UAnimMontage* MakeMontage(float LengthSeconds, float RootMotionCmPerSecond = 0);
UAnimMontage* MakeMontageWith(const FStandInMontageSettings& Settings);
void AddNotify(UAnimMontage* Montage, float Seconds, EStandInNotify Kind, TFunction<void()> Notify);
FStandInMeshState Inspect(const USkeletalMeshComponent* Mesh);
/** Calls once, as the mesh next finishes its bones, which is when the engine fires notifies. */
void QueueNotify(USkeletalMeshComponent* Mesh, TFunction<void()> Notify);
int32 CountSignificantObjects(const UWorld* World);

using FGenerator = TFunction<TArray<FStandInQueryItem>(const AActor& Querier, const TMap<FName, float>& Parameters)>;
UEnvQuery* MakeQuery(FName Name, FGenerator Generate, double ExecutionSeconds = 0);
/** A Development build keeps it unless told not to. A Shipping build never does. */
void KeepQueryDebugData(bool bKeeps);
int32 CountRuns(const UEnvQuery* Query);
int32 CountRunningQueries(UWorld* World);

/** Each key is a name and a subclass of UBlackboardKeyType. */
UBlackboardData* MakeBlackboard(std::initializer_list<TPair<FName, UClass*>> Keys);
UBehaviorTree* MakeTree(UBlackboardData* Blackboard, std::initializer_list<UBTTaskNode*> Sequence);
void SelectKey(UBTTask_BlackboardBase* Task, FName KeyName);
/** InProgress until the tree's sequence has ended. */
EBTNodeResult::Type GetTreeResult(const AAIController* Controller);

/** Makes every path go by these corners, and takes the ground away in a pit, which paths know nothing of. */
void ShapeLevel(UWorld* World, const TArray<FVector>& Corners, const FBox& Pit);
int32 CountPathSearches(UWorld* World);
bool CanBeSeen(const AActor* Pawn);
bool IsInvoker(const AActor* Actor);
/** Includes actors that were destroyed without unregistering, until the engine next reads them. */
int32 CountInvokers(UWorld* World);
bool HasNavmeshAt(UWorld* World, const FVector& Location);
}
