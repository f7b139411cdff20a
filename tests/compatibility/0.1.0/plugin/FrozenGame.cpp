#include "FrozenGame.h"

#include "Animation/ZombieAnimationComponent.h"
#include "Animation/ZombieUpdateRateComponent.h"
#include "Navigation/BTTask_ZombieStartMove.h"
#include "Navigation/ZombieNavigationComponent.h"
#include "Navigation/ZombieSiteComponent.h"
#include "Queries/BTTask_ZombieCachedQuery.h"
#include "StandInSession.h"
#include "StandInTest.h"
#include "Targeting/ZombieTargetingComponent.h"
#include "ZombieOptimizeManager.h"
#include "ZombieOptimizeSettings.h"
#include "ZombieRecordingLibrary.h"
#include "ZombieWaveSubsystem.h"

// These are only compiled: each names what a game could, with the types that it had.
namespace Frozen
{
void UseLOD(AFrozenZombie& Zombie, UZombieOptimizeManager& Manager)
{
	UZombieLODComponent& LOD = *Zombie.GetZombieLOD();
	LOD.OnLODChanged.AddDynamic(&Zombie, &AFrozenZombie::OnLOD);
	LOD.OnGradeChanged.AddDynamic(&Zombie, &AFrozenZombie::OnGrade);
	LOD.SetAttacking(LOD.IsAttacking());
	LOD.SetGiant(LOD.IsGiant());
	LOD.SetMelee(LOD.IsMelee());
	LOD.SetMarksChanges(LOD.MarksChanges());
	LOD.SetAllowsStreaming(LOD.AllowsStreaming() && LOD.IsMovementStreamed());
	LOD.SetGameBits(LOD.GetGameBits() + LOD.GetRank());
	for (const EZombieOptimizeGrade Grade : {EZombieOptimizeGrade::Grade0, EZombieOptimizeGrade::Grade1, EZombieOptimizeGrade::Grade2,
			 EZombieOptimizeGrade::Grade3, EZombieOptimizeGrade::Grade4, EZombieOptimizeGrade::Invisible, LOD.GetGrade()})
	{
		LOD.PinGrade(Grade);
	}
	for (const EZombieOptimizeLOD Level : {EZombieOptimizeLOD::LOD0, EZombieOptimizeLOD::LOD1, EZombieOptimizeLOD::LOD2,
			 EZombieOptimizeLOD::LOD3, EZombieOptimizeLOD::Invisible, LOD.GetLOD(), LOD.GetDrawLOD()})
	{
		Manager.CountZombiesInLOD(Level);
	}
	LOD.MarkChanged();
	Manager.AddAnchor(&Zombie);
	Manager.RemoveAnchor(&Zombie);
	Manager.ReloadSettings();
}

void UseAnimation(AFrozenZombie& Zombie, UZombieUpdateRateComponent& UpdateRate, const FZombieMontageEvent& Event)
{
	UZombieAnimationComponent& Animation = *Zombie.GetZombieAnimation();
	Animation.SetInCombat(Animation.IsPoseKeptFresh());
	Animation.RequestPose(Animation.GetSignificance());
	Animation.RefreshPoseNow();
	UpdateRate.SetAnimationOverridden(UZombieAnimationComponent::RefreshPosesAlong(&Zombie, FVector::ZeroVector, FVector::ZeroVector) > 0);

	UZombieMontageComponent& Montages = *Zombie.GetZombieMontages();
	Montages.OnMontageEvent.AddDynamic(&Zombie, &AFrozenZombie::OnMontage);
	Montages.HitReactions.Add(Event.Montage);
	Montages.TaggedMontages.FindOrAdd(Event.Tag).Montages.Add(Event.Montage);
	Montages.bMarksAttacks = Event.Kind == EZombieMontageKind::Attack && Montages.PlayAttack(Event.Montage, Event.PlayRate);
	Montages.bClientsIgnoreRootMotion = Event.Kind == EZombieMontageKind::Hit && Montages.PlayHitReaction();
	Montages.PlayTagged(Event.Tag, Event.Kind == EZombieMontageKind::Tagged ? Event.Index : Event.Sequence);
}

void UseStatus(AFrozenZombie& Zombie, UZombieHitSubsystem& Hits)
{
	UZombieStatusComponent& Status = *Zombie.GetZombieStatus();
	Status.OnStatusChanged.AddDynamic(&Zombie, &AFrozenZombie::OnStatus);
	Status.SetHealth(Status.GetHealth());
	Status.SetStatusTags(Status.GetStatusTags());
	Status.SetEquipment(Status.GetEquipment());

	FZombieHitDetails Hit;
	Hit.Zombie = Hit.Attacker = &Zombie;
	Hit.Location = Hit.Direction;
	Hit.Damage = 1.0f;
	Hit.Tag = FGameplayTag();
	Hits.OnHit.AddDynamic(&Zombie, &AFrozenZombie::OnHit);
	Hits.ReportHit(Hit);
}

void UseAI(AFrozenZombie& Zombie, UZombieWaveSubsystem& Waves, UZombieSiteComponent& Site, UBTTask_ZombieStartMove&)
{
	UZombieTargetingComponent& Targeting = *Zombie.GetZombieTargeting();
	Targeting.OnTargetChanged.AddDynamic(&Zombie, &AFrozenZombie::OnTarget);
	Targeting.TargetKey = NAME_None;
	Targeting.SetWaveZombie(Targeting.PerceivedBy.IsEmpty());

	UZombieNavigationComponent& Navigation = *Zombie.GetZombieNavigation();
	Navigation.OnMoveRequestEnded.AddDynamic(&Zombie, &AFrozenZombie::OnFlag);
	Navigation.JoinWave(Waves.BeginWave({FVector::ZeroVector}, 10));
	Navigation.MoveToLocation(FVector::ZeroVector);
	Navigation.MoveToActor(Targeting.GetTarget(), 50.0f);
	Navigation.CancelMoveRequest();
	Waves.EndWave(Waves.BeginWave({}));
	Waves.AddFollower(&Zombie);
	Waves.RemoveFollower(&Zombie);
	Waves.SetAttackable(&Zombie, Navigation.IsWaitingToMove());
	Site.Kind = Site.RangeCm > 0.0f ? EZombieSiteKind::Building : EZombieSiteKind::Spawner;
	Site.SetCanSpawn(true);
	Site.RefreshSite();
}

void UseQueries(AFrozenZombie& Zombie, UZombieQueryCache& Cache, UBTTask_ZombieCachedQuery& Task, FZombieQueryFinishedSignature OnFinished)
{
	Task.Sharing.bWideRange = Task.Sharing.bSameMainTarget = Task.Sharing.bSameAlternateTarget = Task.bUpdateBBOnFail;
	Task.Sharing.bSimilarApproach = true;
	Task.MainTargetKey = Task.AlternateTargetKey;
	FZombieQueryRequest Request;
	Request.Query = Task.EQSRequest.QueryTemplate;
	Request.RunMode = EEnvQueryRunMode::AllMatching;
	Request.Parameters.Reset();
	Request.Sharing = Task.Sharing;
	Request.MainTarget = Request.AlternateTarget = &Zombie;
	Cache.CancelQuery(Cache.K2_RunQuery(&Zombie, Request, OnFinished));
	Cache.RunQuery(&Zombie, Request,
		FZombieQueryFinished::CreateLambda([&Cache](const FZombieQueryResult& Result)
			{ Cache.ClearArea(Result.Location, Result.bSucceeded && Result.bWasReused && Result.Actor ? 1.0f : Cache.CountEntries()); }));
}

void UseNode(UZombieReplicationGraphNode& Node, AActor* Actor, APlayerController* Player, UNetReplicationGraphConnection& Manager)
{
	FZombieNetSettings Settings;
	Settings.WithRateHz(Settings.RateHz).WithPriority(Settings.Priority).WithDistanceScale(Settings.DistanceScale);
	Settings.WithStarvationScale(Settings.StarvationScale).WithBias(Settings.Bias).WithLingerFrames(Settings.LingerFrames);
	Settings.bOverrideRate = Settings.bOverrideCullDistance = Settings.bOverridePriority = Settings.CullDistanceCm > 0.0f;
	Settings.bOverrideDistanceScale = Settings.bOverrideStarvationScale = Settings.bOverrideBias = Settings.bOverrideLingerFrames;
	for (const EZombieNetRoute Route : {EZombieNetRoute::Automatic, EZombieNetRoute::Always, EZombieNetRoute::Owner, EZombieNetRoute::Attached})
	{
		Node.SetActorRoute(Actor, Route);
	}
	Node.SetActorTeam(Actor, 1, true);
	Node.SetActorDependsOn(Actor, Player);
	Node.SetActorSettings(Actor, Settings);
	Node.SetActorSettingsForConnection(Actor, Player, Settings);
	Node.SetActorVisibilityForConnection(Actor, Player, Node.HasFallenBack() ? EZombieNetVisibility::ByRoute : EZombieNetVisibility::Shown);
	Node.SetConnectionTeams(Player, {1});
	Node.SetConnectionBudget(Player, {.MaxSendsPerFrame = 1, .MaxBytesPerSecond = 2, .MaxEntersPerFrame = 3});
	Node.ConfigureClass.BindLambda([](const UClass*, FZombieClassRule&) {});
	Node.NotifyRemoteFunction(Actor, nullptr);
	Node.Replicate(Manager, [] {});
}

bool UseSettingsAndRecording(UZombieOptimizeSettings& Settings, const UObject* Context, FString Path, FString Error)
{
	Settings.bUpdateSignificanceManager = Settings.SaturationFilesKept > 0 && Settings.ClassRules[0].ActorClass.IsNull();
	Settings.bEnableReplicationGraph = Settings.ReplicationGraphClass.IsNull();
	return UZombieRecordingLibrary::StartRecording(Context, Path, Path, Error) && UZombieRecordingLibrary::StopRecording(Context) &&
		UZombieRecordingLibrary::SaveRecentPast(Context, Path, Path, Error) && UZombieRecordingLibrary::IsWritingRecording(Path);
}
}

TEST(AGameWrittenForTheFirstReleaseStillWorks)
{
	FStandInSession Session({.GraphClass = UFrozenGraph::StaticClass()});
	const FStandInClient& Client = Session.Join();
	AFrozenZombie* Zombie = Session.Spawn<AFrozenZombie>({20000, 0, 0});
	Session.Spawn<AFrozenPlayer>({100, 0, 0});
	Session.Tick(20);
	REQUIRE(Client.Find(Zombie));
	EXPECT_EQ(UZombieOptimizeManager::GetZombieOptimizeManager(Zombie)->CountZombies(), 1);

	Client.Find(Zombie)->GetZombieStatus()->OnDeathChanged.AddDynamic(Client.Find(Zombie), &AFrozenZombie::OnFlag);
	Zombie->GetZombieStatus()->SetDead(true);
	Session.Tick(5);
	EXPECT(Client.Find(Zombie)->bLastFlag && Client.Find(Zombie)->GetZombieStatus()->IsDead());

	UZombieReplicationGraphNode& Node = UZombieReplicationGraph::Find(Zombie)->GetZombieNode();
	Node.SetActorVisibilityForConnection(Zombie, Client.GetController(), EZombieNetVisibility::Hidden);
	Session.Tick(5);
	EXPECT(!Client.Find(Zombie));
}
