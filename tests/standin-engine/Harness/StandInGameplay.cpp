#include "StandInGameplay.h"

#include "AIController.h"
#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "BehaviorTree/BehaviorTree.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType.h"
#include "BehaviorTree/BlackboardData.h"
#include "BehaviorTree/Tasks/BTTask_BlackboardBase.h"
#include "EnvironmentQuery/EnvQuery.h"
#include "EnvironmentQuery/EnvQueryManager.h"
#include "Gameplay/StandInWorldSystems.h"
#include "NavigationSystem.h"
#include "SignificanceManager.h"
#include "SkeletalMeshComponentBudgeted.h"

template <class T>
static T* MakeAsset(FName Name = NAME_None)
{
	T* Asset = NewObject<T>(GetTransientPackage(), Name);
	Asset->AddToRoot();
	return Asset;
}

UAnimMontage* StandInGameplay::MakeMontage(float LengthSeconds, float RootMotionCmPerSecond)
{
	UAnimMontage* Montage = MakeAsset<UAnimMontage>();
	Montage->SequenceLength = LengthSeconds;
	Montage->StandInRootMotionSpeed = RootMotionCmPerSecond;
	return Montage;
}

UAnimMontage* StandInGameplay::MakeMontageWith(const FStandInMontageSettings& Settings)
{
	UAnimMontage* Montage = MakeMontage(Settings.LengthSeconds);
	Montage->StandInGroup = Settings.Group;
	Montage->StandInBlendOutSeconds = Settings.BlendOutSeconds;
	Montage->StandInSections = Settings.Sections;
	return Montage;
}

void StandInGameplay::AddNotify(UAnimMontage* Montage, float Seconds, EStandInNotify Kind, TFunction<void()> Notify)
{
	UAnimSequenceBase* Track = Montage;
	if (Kind == EStandInNotify::InSegment)
	{
		Track = MakeMontage(Montage->GetPlayLength());
		Montage->SlotAnimTracks.AddDefaulted_GetRef().AnimTrack.AnimSegments.AddDefaulted_GetRef().AnimReference = Track;
	}
	Track->StandInNotifies.Add({Seconds, Kind == EStandInNotify::BranchingPoint, MoveTemp(Notify)});
}

FStandInMeshState StandInGameplay::Inspect(const USkeletalMeshComponent* Mesh)
{
	const auto* Budgeted = Cast<USkeletalMeshComponentBudgeted>(Mesh);
	return {Mesh->StandInPoseTicks, Mesh->GetAnimInstance() ? Mesh->GetAnimInstance()->StandInMontagesStarted : 0,
		Mesh->StandInHitboxFrame == GFrameCounter, Budgeted && Budgeted->bStandInIsRegistered ? Budgeted->StandInSignificance : 0,
		Mesh->StandInExternalTickRate > 1};
}

void StandInGameplay::QueueNotify(USkeletalMeshComponent* Mesh, TFunction<void()> Notify)
{
	Mesh->StandInNotify = MoveTemp(Notify);
}

int32 StandInGameplay::CountSignificantObjects(const UWorld* World)
{
	return USignificanceManager::Get(World)->ManagedObjects.Num();
}

UEnvQuery* StandInGameplay::MakeQuery(FName Name, FGenerator Generate, double ExecutionSeconds)
{
	UEnvQuery* Query = MakeAsset<UEnvQuery>(Name);
	Query->StandInExecutionSeconds = ExecutionSeconds;
	Query->StandInGenerate = [Generate](const AActor& Querier, const TMap<FName, float>& Parameters)
	{
		TArray<FEnvQueryItem> Items;
		for (const FStandInQueryItem& Generated : Generate(Querier, Parameters))
		{
			FEnvQueryItem& Item = Items.AddDefaulted_GetRef();
			Item.Score = Generated.Score;
			Item.bIsDiscarded = Generated.bIsRejected;
			Item.bStandInIsActor = Generated.Actor != nullptr;
			Item.StandInActor = Generated.Actor;
			Item.StandInLocation = Generated.Location;
		}
		return Items;
	};
	return Query;
}

void StandInGameplay::KeepQueryDebugData([[maybe_unused]] bool bKeeps)
{
#if USE_EQS_DEBUGGER
	FEnvQueryInstance::bDebuggingInfoEnabled = bKeeps;
#endif
}

int32 StandInGameplay::CountRuns(const UEnvQuery* Query)
{
	return Query->StandInRuns;
}

int32 StandInGameplay::CountRunningQueries(UWorld* World)
{
	return UEnvQueryManager::GetCurrent(World)->RunningQueries.Num();
}

UBlackboardData* StandInGameplay::MakeBlackboard(std::initializer_list<TPair<FName, UClass*>> Keys)
{
	UBlackboardData* Blackboard = MakeAsset<UBlackboardData>();
	for (const auto& [Name, Type] : Keys)
	{
		Blackboard->Keys.Add({Name, NewObject<UBlackboardKeyType>(Blackboard, Type)});
	}
	return Blackboard;
}

UBehaviorTree* StandInGameplay::MakeTree(UBlackboardData* Blackboard, std::initializer_list<UBTTaskNode*> Sequence)
{
	UBehaviorTree* Tree = MakeAsset<UBehaviorTree>();
	Tree->BlackboardAsset = Blackboard;
	for (UBTTaskNode* Task : Sequence)
	{
		Tree->StandInTasks.Add(Task);
	}
	return Tree;
}

void StandInGameplay::SelectKey(UBTTask_BlackboardBase* Task, FName KeyName)
{
	Task->BlackboardKey.SelectedKeyName = KeyName;
}

EBTNodeResult::Type StandInGameplay::GetTreeResult(const AAIController* Controller)
{
	return CastChecked<UBehaviorTreeComponent>(Controller->GetBrainComponent())->StandInResult;
}

void StandInGameplay::ShapeLevel(UWorld* World, const TArray<FVector>& Corners, const FBox& Pit)
{
	UNavigationSystemV1::GetCurrent(World)->StandInCorners = Corners;
	World->StandInMissingGround.Add("Pit", {Pit});
}

int32 StandInGameplay::CountPathSearches(UWorld* World)
{
	return UNavigationSystemV1::GetCurrent(World)->StandInSearches;
}

bool StandInGameplay::CanBeSeen(const AActor* Pawn)
{
	return !UStandInWorldSystems::Of(Pawn->GetWorld())->UnseenActors.Contains(Pawn);
}

bool StandInGameplay::IsInvoker(const AActor* Actor)
{
	return UNavigationSystemV1::GetCurrent(Actor->GetWorld())->Invokers.Contains(Actor);
}

int32 StandInGameplay::CountInvokers(UWorld* World)
{
	return UNavigationSystemV1::GetCurrent(World)->Invokers.Num();
}

bool StandInGameplay::HasNavmeshAt(UWorld* World, const FVector& Location)
{
	return UNavigationSystemV1::GetCurrent(World)->StandInHasNavmeshAt(Location);
}
