#include "AIController.h"
#include "Animation/AnimInstance.h"
#include "EnvironmentQuery/EnvQueryManager.h"
#include "GameFramework/Character.h"
#include "GameFramework/GameStateBase.h"
#include "IAnimationBudgetAllocator.h"
#include "Navigation/PathFollowingComponent.h"
#include "NavigationSystem.h"
#include "SignificanceManager.h"
#include "SkeletalMeshComponentBudgeted.h"
#include "StandInGameplay.h"
#include "StandInSession.h"
#include "StandInTest.h"

#include <pthread.h>

TEST(AClientsServerTimeLagsByTheOneWayDelay)
{
	FStandInSession Session;
	Session.Tick(300);
	FStandInClient& Client = Session.Join({.Link = {.OneWayLatencySeconds = 0.2}});
	Session.Tick(60);
	EXPECT_BETWEEN(Session.GetWorld()->GetTimeSeconds() - Client.GetWorld()->GetGameState()->GetServerWorldTimeSeconds(), 0.1, 0.3);
}

TEST(AnUnrenderedMeshDoesWhatItsTickOptionSays)
{
	FStandInSession Session;
	USkeletalMeshComponent* Mesh = Session.Spawn<ACharacter>()->GetMesh();
	Mesh->SetAnimInstanceClass(UAnimInstance::StaticClass());
	Mesh->VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::OnlyTickMontagesWhenNotRendered;
	Mesh->GetAnimInstance()->Montage_Play(StandInGameplay::MakeMontage(2), 2);
	Session.Tick(15);
	EXPECT_BETWEEN(Mesh->GetAnimInstance()->Montage_GetPosition(nullptr), 0.99, 1.01);
	EXPECT_EQ(StandInGameplay::Inspect(Mesh).PoseTicks, 0);
	Mesh->VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPose;
	Session.Tick();
	EXPECT(StandInGameplay::Inspect(Mesh).PoseTicks == 1 && !StandInGameplay::Inspect(Mesh).bHasFreshHitboxes);
	Mesh->VisibilityBasedAnimTickOption = EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones;
	Session.Tick();
	EXPECT(StandInGameplay::Inspect(Mesh).bHasFreshHitboxes);
}

TEST(TheAnimationBudgetNeedsBothSwitches)
{
	FStandInSession Session({.NetMode = NM_Standalone});
	auto* Mesh = NewObject<USkeletalMeshComponentBudgeted>(Session.Spawn<AActor>());
	Mesh->RegisterComponent();
	StandInTest::SetConsoleVariable(TEXT("a.Budget.BudgetMs"), 0);
	IAnimationBudgetAllocator::Get(Session.GetWorld())->SetEnabled(true);
	Session.Tick();
	EXPECT(!StandInGameplay::Inspect(Mesh).bIsThrottled);
	StandInTest::SetConsoleVariable(TEXT("a.Budget.Enabled"), 1);
	Session.Tick();
	EXPECT(StandInGameplay::Inspect(Mesh).bIsThrottled);
}

TEST(SignificanceIsEvaluatedOnAnotherThread)
{
	FStandInSession Session;
	AActor* Actor = Session.Spawn<AActor>();
	USignificanceManager* Manager = USignificanceManager::Get(Session.GetWorld());
	Manager->RegisterObject(Actor, NAME_None,
		[GameThread = pthread_self()](auto*, const FTransform&) { return pthread_equal(GameThread, pthread_self()) ? 1.f : 2.f; });
	Manager->Update(MakeArrayView(&FTransform::Identity, 1));
	EXPECT_EQ(Manager->GetSignificance(Actor), 2);
}

TEST(AQueryEndsFramesLaterOrInsideItsAbort)
{
	FStandInSession Session;
	const UEnvQuery* Query = StandInGameplay::MakeQuery("Spot", [](const AActor&, const auto&) { return TArray<FStandInQueryItem>{{}}; });
	TArray<bool> Successes;
	const auto Record =
		FQueryFinishedSignature::CreateLambda([&](TSharedPtr<FEnvQueryResult> Result) { Successes.Add(Result->IsSuccessful()); });
	FEnvQueryRequest Request(Query, Session.Spawn<AActor>());
	Request.Execute(EEnvQueryRunMode::SingleResult, Record);
	UEnvQueryManager::GetCurrent(Session.GetWorld())->AbortQuery(Request.Execute(EEnvQueryRunMode::SingleResult, Record));
	Session.Tick(2);
	EXPECT(Successes == TArray<bool>{false});
	Session.Tick();
	EXPECT((Successes == TArray<bool>{false, true}));
}

TEST(AMoveFailsUntilAnInvokersTilesAreBuilt)
{
	FStandInSession Session;
	ACharacter* Character = Session.Spawn<ACharacter>();
	AAIController* Controller = Session.Spawn<AAIController>();
	Controller->Possess(Character);
	UNavigationSystemV1::RegisterNavigationInvoker(*Character, 3000, 5000);
	Session.Tick(2);
	EXPECT_EQ(Controller->MoveToLocation({900, 0, 0}), EPathFollowingRequestResult::Failed);
	Session.Tick(40);
	EXPECT_EQ(Controller->MoveToLocation({900, 0, 0}), EPathFollowingRequestResult::RequestSuccessful);
	Session.Tick(100);
	EXPECT_BETWEEN(Character->GetActorLocation().X, 840, 900);
}
